package main

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/classads-go/classads/cmd/classad/internal/report"
	"github.com/classads-go/classads/internal/duration"
	"github.com/classads-go/classads/internal/words"
	"github.com/classads-go/classads/matchmaking/compare"
	"github.com/classads-go/classads/matchmaking/policy"
	"github.com/classads-go/classads/matchmaking/simulate"
)

// A timedComparison is what compare is asked when any of the timeFlags is given.
type timedComparison struct {
	paths       []string
	reading     *configFlags
	pool        *poolFlags
	timing      *timeFlags
	all, asJSON bool
}

func (a *app) compareOverTime(cmd *cobra.Command, asked timedComparison) error {
	if cmd.Flags().Changed("cycles") {
		return usageError(cmd, errors.New("--cycles does not go with a comparison over time, whose length is --for"))
	}
	s, err := a.readSimulation(asked.pool, asked.timing)
	if err != nil {
		return err
	}
	before, after, err := a.configPair(asked.reading, asked.paths[0], asked.paths[1], s.Trial.State.Slots)
	if err != nil {
		return err
	}
	t, err := compare.OverTime(cmd.Context(), s, before, after)
	if err != nil {
		return withRuntimeHint(err)
	}
	caveats := caveatsOfBoth(t.Old.Caveats, t.New.Caveats, t.NotFollowed)
	a.warnOfEach(caveats.NotFollowed)
	a.warnOfProblems(distinctProblems(t.Old.Problems, t.New.Problems))
	r := report.Report{
		Headline: timedVerdict(t, caveats.Ignored()) + ".",
		Results:  []*simulate.Result{t.Old, t.New},
		Configs:  asked.paths,
		Asides:   asides(caveats),
	}
	switch {
	case asked.asJSON:
		err = a.printTimelinesJSON(t)
	case t.SameOutcome():
		a.page.Heading("%s", r.Headline)
		listing{a.page, asked.all}.differences(t.NotFollowed)
	default:
		r.Print(a.page, asked.all)
	}
	if err := errors.Join(err, asked.timing.page.write(r)); err != nil || t.Same() {
		return err
	}
	return errNo
}

// timedVerdict is the first sentence. It says "No difference" only with nothing left aside.
func timedVerdict(t *compare.Timelines, ignored string) string {
	completes := func(r *simulate.Result) string {
		return words.Count(r.Total.Completed, "job") + " in " + duration.Format(r.Seconds)
	}
	if t.SameOutcome() {
		return agreement("both complete "+completes(t.Old), t.Same(), ignored)
	}
	if len(t.Changed) == 0 {
		return qualified(ignored, "no job's course changes, but the priorities or the resources claimed differ")
	}
	against := "as the old one does"
	if t.Old.Seconds != t.New.Seconds {
		against = "against " + completes(t.Old)
	} else if t.Old.Total.Completed != t.New.Total.Completed {
		against = "against " + words.Number(t.Old.Total.Completed)
	}
	return qualified(ignored, fmt.Sprintf("the new configuration completes %s, %s, and changes the course of %s",
		completes(t.New), against, words.Count(len(t.Changed), "job")))
}

func (a *app) printTimelinesJSON(t *compare.Timelines) error {
	err := a.openJSON(struct {
		Same        bool                `json:"same"`
		Changed     []string            `json:"changed"`
		NotFollowed []policy.Difference `json:"not_followed"`
	}{t.Same(), neverNil(t.Changed), neverNil(t.NotFollowed)})
	if err != nil {
		return err
	}
	a.stdout.WriteString(`,"old":`)
	if err := a.writeResultJSON(t.Old); err != nil {
		return err
	}
	a.stdout.WriteString(`,"new":`)
	err = a.writeResultJSON(t.New)
	a.stdout.WriteString("}\n")
	return err
}
