package main

import (
	"github.com/spf13/cobra"

	"github.com/classads-go/classads/matchmaking/policy"
)

func (a *app) negotiateCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "negotiate [--config FILE] --slots FILE --jobs FILE [flags]",
		Short: "Show which jobs a policy starts, and where",
		Long: `Run negotiation cycles and show which jobs start where, how full the machines
are, and why the other jobs wait. The result is what HTCondor would do, faults
included, unless you give --strict.

A knob that the configuration sets replaces what the slot ads say. --machine and
--job stand in for dumps of a real pool, or add to them.`,
		Example: `  classad negotiate --machine cpus=8,memory=16G --job cpus=2,memory=5G,count=6
  classad negotiate --config new.conf --slots slots.ads --jobs jobs.ads --all
  condor_q -long | classad negotiate --slots slots.ads --jobs - --json`,
		Args:              exactArgs(0, "flags only, such as --config FILE"),
		ValidArgsFunction: cobra.NoFileCompletions,
	}
	configs, pool := newConfigFlags(cmd), newPoolFlags(cmd)
	cycles := cmd.Flags().Int("cycles", 1, "run `N` cycles, or until nothing changes")
	all := cmd.Flags().Bool("all", false, "list every start, machine and idle job")
	asJSON := cmd.Flags().Bool("json", false, "print JSON")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		trial, err := a.readTrial(pool, *cycles)
		if err != nil {
			return err
		}
		cfg, err := a.configOf(configs, trial.State.Slots)
		if err != nil {
			return err
		}
		f, err := trial.Run(cmd.Context(), cfg)
		if err != nil {
			return err
		}
		a.warnOfGaps(f.NotFollowed)
		a.warnOfProblems(f.Problems)
		a.stderr.Progress("summing up")
		if *asJSON {
			return a.printForecastJSON(cmd.Context(), f, *cycles, *all)
		}
		return listing{a.page, *all}.forecast(cmd.Context(), f, trial.Strict)
	}
	return cmd
}

// warnOfGaps says what HTCondor does with whatever is not followed.
func (a *app) warnOfGaps(gaps []policy.Gap) {
	for _, gap := range gaps {
		a.warnOnce(gap.Warning())
	}
}
