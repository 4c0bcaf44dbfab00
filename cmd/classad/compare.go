package main

import (
	"errors"
	"slices"

	"github.com/spf13/cobra"

	"github.com/classads-go/classads/matchmaking"
	"github.com/classads-go/classads/matchmaking/compare"
)

func (a *app) compareCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "compare OLD NEW --slots FILE --jobs FILE [flags]",
		Short: "Show what a change of configuration would do",
		Long: `Run two configurations on the same slots and jobs, and show the outcomes side by
side. A knob that only one of them sets takes its default in the other, so
deleting a line shows as a change.

With --for, --runtime or --html, time passes as in classad simulate.

As with diff, the exit status is 1 if there is a difference. It is 1 too if one
cannot be ruled out: a knob that is not followed differs, or a file is missing.`,
		Example: `  classad compare old.conf new.conf --slots slots.ads --jobs jobs.ads
  classad compare old.conf new.conf --slots slots.ads --jobs week.ads --for 7d
  git show HEAD:site.conf | classad compare - site.conf \
      --machine cpus=8,memory=16G,count=3 --job cpus=1,memory=3G,count=20`,
		Args: exactArgs(2, "two configuration files, OLD and NEW"),
	}
	reading, pool, timing := newReadingFlags(cmd), newPoolFlags(cmd), newTimeFlags(cmd)
	cycles := cmd.Flags().Int("cycles", compare.DefaultCycles, "run `N` cycles, or until nothing changes")
	all := cmd.Flags().Bool("all", false, "list every cycle, submitter and changed job")
	asJSON := cmd.Flags().Bool("json", false, "print JSON")
	cmd.RunE = func(cmd *cobra.Command, paths []string) error {
		if slices.Contains(paths, "") {
			return usageError(cmd, errors.New("a file name is empty"))
		}
		if timing.given() {
			return a.compareOverTime(cmd, timedComparison{paths, reading, pool, timing, *all, *asJSON})
		}
		trial, err := a.readTrial(pool, *cycles)
		if err != nil {
			return err
		}
		before, after, err := a.configPair(reading, paths[0], paths[1], trial.State.Slots)
		if err != nil {
			return err
		}
		c, err := compare.Configs(cmd.Context(), trial, before, after)
		if err != nil {
			return err
		}
		a.warnOfGaps(slices.Concat(c.Old.NotFollowed, c.New.NotFollowed))
		problems := distinctProblems(c.Old.Forecast.Problems, c.New.Forecast.Problems)
		a.warnOfProblems(problems)
		if *asJSON {
			err = a.printJSON(comparisonJSON{c.Same(), c, newProblemsJSON(problems)})
		} else {
			listing{a.page, *all}.comparison(c)
		}
		if err == nil && !c.Same() {
			return errNo
		}
		return err
	}
	return cmd
}

type comparisonJSON struct {
	Same bool `json:"same"`
	*compare.Comparison
	Problems []problemJSON `json:"problems"`
}

func distinctProblems(before, after []matchmaking.Problem) (problems []matchmaking.Problem) {
	for _, alike := range groupBy(slices.Concat(before, after), matchmaking.Problem.Error) {
		problems = append(problems, alike[0])
	}
	return problems
}
