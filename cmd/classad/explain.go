package main

import (
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/classads-go/classads/matchmaking"
	"github.com/classads-go/classads/matchmaking/explain"
	"github.com/classads-go/classads/matchmaking/forecast"
	"github.com/classads-go/classads/matchmaking/submit"
)

func (a *app) explainCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "explain [JOB] --slots FILE --jobs FILE [flags]",
		Short: "Say where a job starts, or why it is idle and what would help",
		Long: `Negotiate, and say where one job starts or why it stays idle: what turns each
slot away, which slots would take it once free, and any fix that is safe.
JOB is an id such as 12.0 or SCHEDD#12.0, a cluster's number, or a GlobalJobId.
Without it, the job is the first that --submit or --job makes.`,
		Example: `  classad explain 12.0 --config condor_config --slots slots.ads --jobs jobs.ads
  classad explain 12.0 --slots slots.ads --jobs jobs.ads --slot slot1@node7
  classad explain --submit run.sub --config condor_config --slots slots.ads
  classad explain 1.0 --machine cpus=8,memory=16G --job cpus=1,memory=20G`,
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

	cmd.Args = func(cmd *cobra.Command, args []string) error {
		if len(args) == 0 && !pool.submissions.isEmpty() {
			return nil
		}
		return exactArgs(1, "one job, such as 12.0")(cmd, args)
	}
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if len(args) > 0 {
			q.Job = args[0]
		}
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
		report, err := a.explain(cmd.Context(), trial, q)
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

// explain answers a question about the trial's pool. With no Job, it is about the
// first that the trial submits.
func (a *app) explain(ctx context.Context, trial forecast.Trial, q explain.Question) (*explain.Report, error) {
	var err error
	q.Policy, q.State, err = trial.Prepare(q.Config)
	if refusal, ok := errors.AsType[*submit.Refusal](err); ok {
		id := matchmaking.JobID(refusal.Job)
		cluster, _, _ := strings.Cut(id, ".")
		// One job that is refused takes its whole cluster with it.
		if asked, _, _ := strings.Cut(q.Job, "."); q.Job == "" || asked == cluster {
			answer := "The job never reaches the queue: " + strings.TrimSuffix(refusal.Error(), ".") + "."
			return &explain.Report{Job: id, Status: explain.Refused, Answer: answer}, nil
		}
	}
	if err != nil {
		return nil, err
	}
	if queued := len(trial.State.Jobs); q.Job == "" && queued < len(q.State.Jobs) {
		q.Job = q.State.JobIDs()[queued]
	}
	q.Progress = func(trial int) { a.stderr.Progress("trying fix %d", trial) }
	a.stderr.Progress("negotiating")
	return explain.Job(ctx, q)
}
