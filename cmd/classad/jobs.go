package main

import (
	"errors"
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/internal/terminal"
	"github.com/classads-go/classads/matchmaking/submit"
	"github.com/classads-go/classads/matchmaking/submit/rules"
)

func (a *app) jobsCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "jobs [--config FILE] --submit FILE [flags]",
		Short: "Print the job ads that a schedd would queue for a submit file",
		Long: `Print the ads that condor_submit would make, as they are after the schedd's
transforms. No executable need exist, and nothing is run.

With --rules, print what each transform and submit requirement does with the
jobs. The exit status is 1 if the schedd would refuse them.`,
		Example: `  classad jobs --submit train.sub | classad query - --af ProcId RequestMemory
  classad jobs --config site.conf --job memory=3G,owner=alice --rules`,
		Args:              exactArgs(0, "flags only, such as --submit FILE"),
		ValidArgsFunction: cobra.NoFileCompletions,
	}
	configs, submissions, now := newConfigFlags(cmd), newSubmitFlags(cmd), nowFlag(cmd)
	formatName := cmd.Flags().String("format", "long", "print ads in `FORMAT`: long, new, json, jsonl or xml")
	showRules := cmd.Flags().Bool("rules", false, "print what the schedd's rules do, in place of the ads")
	cmd.MarkFlagsMutuallyExclusive("format", "rules")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		format, err := classad.ParseFormat(*formatName)
		if err != nil {
			return err
		}
		if submissions.isEmpty() {
			return errors.New("no jobs: give --submit FILE or --job cpus=1,memory=2G,count=10")
		}
		cfg, err := a.configOf(configs, nil)
		if err != nil {
			return err
		}
		jobs, err := a.readSubmissions(submissions)
		if err != nil {
			return err
		}
		result, err := submit.Schedd{Config: cfg, Now: now()}.Submit(cmd.Context(), jobs...)
		for _, w := range result.Warnings {
			a.warn(w)
		}
		refusal, refused := errors.AsType[*submit.Refusal](err)
		switch {
		case refused:
			if *showRules {
				a.printOutcomes(append(result.Jobs, refusal.Job), append(result.Outcomes, refusal.Outcome))
			}
			a.say("%v", err)
			return errNo
		case err != nil:
			return err
		case *showRules:
			a.printOutcomes(result.Jobs, result.Outcomes)
			return nil
		}
		return a.writeAds(result.Jobs, format)
	}
	return cmd
}

// printOutcomes prints what the rules did, once for each run of jobs that they
// treated alike.
func (a *app) printOutcomes(jobs []*classad.Ad, outcomes []*rules.Outcome) {
	attr := func(i int, name string) classad.Expr {
		x, _ := jobs[i].Lookup(name)
		return x
	}
	for first := 0; first < len(jobs); {
		last := first
		for last+1 < len(jobs) && attr(last+1, "ClusterId").Equal(attr(first, "ClusterId")) &&
			slices.EqualFunc(outcomes[first].Effects, outcomes[last+1].Effects, isSameEffect) {
			last++
		}
		a.page.Gap()
		if first == last {
			a.page.Heading("Job %v.%v", attr(first, "ClusterId"), attr(first, "ProcId"))
		} else {
			a.page.Heading("Jobs %v.%v-%v", attr(first, "ClusterId"), attr(first, "ProcId"), attr(last, "ProcId"))
		}
		a.printEffects(outcomes[first].Effects)
		first = last + 1
	}
}

func isSameEffect(a, b rules.Effect) bool {
	return a.Position == b.Position && a.Kind == b.Kind && a.Reason == b.Reason && a.Attr.Equal(b.Attr) &&
		a.Old.Equal(b.Old) && a.New.Equal(b.New)
}

func (a *app) printEffects(effects []rules.Effect) {
	if len(effects) == 0 {
		a.page.Item(terminal.Plain, "  ", "No rule changes or tests anything.")
	}
	for i, e := range effects {
		if i == 0 || e.Knob != effects[i-1].Knob {
			a.page.Item(terminal.Plain, "  ", "%s", e.Knob)
		}
		a.page.Item(terminal.Plain, "    ", "%v: %s", e.Position, describeEffect(e))
	}
}

func describeEffect(e rules.Effect) string {
	switch e.Kind {
	case rules.Added:
		return fmt.Sprintf("adds %v = %v", e.Attr, e.New)
	case rules.Changed:
		return fmt.Sprintf("changes %v from %v to %v", e.Attr, e.Old, e.New)
	case rules.Removed:
		return fmt.Sprintf("removes %v, which was %v", e.Attr, e.Old)
	case rules.NotApplied:
		return "does not apply, as its REQUIREMENTS are not true"
	case rules.Skipped:
		return "passes over " + e.Reason
	case rules.Warned:
		return "warns: " + e.Reason
	case rules.Refused:
		return "refuses: " + e.Reason
	}
	return "is met"
}
