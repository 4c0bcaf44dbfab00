package main

import (
	"errors"
	"slices"

	"github.com/spf13/cobra"

	"github.com/classads-go/classads/matchmaking"
	"github.com/classads-go/classads/matchmaking/explain"
)

func (a *app) explainCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "explain JOB --slots FILE --jobs FILE [flags]",
		Short: "Say where a job starts, or why it is idle and what would help",
		Long: `Negotiate, and say where one job starts or why it stays idle: what turns each
slot away, which slots would take it once free, and any fix that is safe.
JOB is an id such as 12.0 or SCHEDD#12.0, a cluster's number, or a GlobalJobId.`,
		Example: `  classad explain 12.0 --config condor_config --slots slots.ads --jobs jobs.ads
  classad explain 12.0 --slots slots.ads --jobs jobs.ads --slot slot1@node7
  classad explain 1.0 --machine cpus=8,memory=16G --job cpus=1,memory=20G`,
		Args:              exactArgs(1, "one job, such as 12.0"),
		ValidArgsFunction: cobra.NoFileCompletions,
	}
	configs, pool := newConfigFlags(cmd), newPoolFlags(cmd)
	var q explain.Question
	flags := cmd.Flags()
	flags.IntVar(&q.Cycles, "cycles", 1, "run `N` negotiation cycles")
	flags.StringVar(&q.Slot, "slot", "", "show the job and the slot `NAME` in full")
	flags.IntVar(&q.Trials, "trials", 0, "try at most `N` fixes, and look N cycles ahead")
	flags.BoolVar(&q.All, "all", false, "show every reason, uncut")
	asJSON := flags.Bool("json", false, "print JSON")

	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		switch {
		case q.Trials < 0:
			return errors.New("--trials must not be negative")
		case q.Trials == 0 && flags.Changed("trials"):
			q.Trials = -1
		}
		trial, err := a.readTrial(pool, q.Cycles)
		if err != nil {
			return err
		}
		q.Config, err = a.configOf(configs, trial.State.Slots)
		if err != nil {
			return err
		}
		q.Policy, q.State, err = trial.Prepare(q.Config)
		if err != nil {
			return err
		}
		q.Job = args[0]
		q.Progress = func(trial int) { a.stderr.Progress("trying fix %d", trial) }
		a.stderr.Progress("negotiating")
		report, err := explain.Job(cmd.Context(), q)
		if err != nil {
			return err
		}
		a.warnOfGaps(report.NotFollowed)
		a.warnOfProblems(slices.DeleteFunc(report.Problems, func(p matchmaking.Problem) bool {
			return p.Job == report.Job && report.Status == explain.Refused // the answer says so
		}))
		if *asJSON {
			return a.printJSON(report)
		}
		listing{a.page, q.All}.explanation(report)
		return nil
	}
	return cmd
}
