package main

import (
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/classads-go/classads/cmd/classad/internal/report"
	"github.com/classads-go/classads/internal/duration"
	"github.com/classads-go/classads/internal/words"
	"github.com/classads-go/classads/matchmaking/forecast"
	"github.com/classads-go/classads/matchmaking/policy"
	"github.com/classads-go/classads/matchmaking/simulate"
)

func (a *app) simulateCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "simulate [--config FILE] --slots FILE --jobs FILE [flags]",
		Short: "Show what a policy does over hours or days",
		Long: `Let time pass in a pool: jobs arrive, wait, run, are evicted and end. Show how
full the pool was, how long jobs waited, who got what share, and who starved.
The result is what HTCondor would do, unless you give --strict.

Every job needs a run time. Those from condor_history have theirs, and arrive
as they did. For others, give --runtime, or runtime= in --job.`,
		Example: `  classad simulate --machine cpus=8,memory=16G,count=4 --for 12h \
      --job owner=ann,count=500,runtime=1h \
      --job owner=bo,count=50,runtime=20m,rate=6/h
  classad simulate --slots slots.ads --jobs history.ads --html week.html
  classad simulate --slots slots.ads --jobs jobs.ads --runtime 'MaxRuntime / 2'`,
		Args:              exactArgs(0, "flags only, such as --config FILE"),
		ValidArgsFunction: cobra.NoFileCompletions,
	}
	configs, pool, timing := newConfigFlags(cmd), newPoolFlags(cmd), newTimeFlags(cmd)
	all := cmd.Flags().Bool("all", false, "list every submitter, group and size of job")
	asJSON := cmd.Flags().Bool("json", false, "print JSON, with every run of every job")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		s, err := a.readSimulation(pool, timing)
		if err != nil {
			return err
		}
		cfg, err := a.configOf(configs, s.Trial.State.Slots)
		if err != nil {
			return err
		}
		result, err := s.Run(cmd.Context(), cfg)
		if err != nil {
			return withRuntimeHint(err)
		}
		a.warnOfEach(result.NotFollowed)
		a.warnOfProblems(result.Problems)
		r := report.Report{
			Headline: qualified(result.Ignored(), simulationHeadline(result, s.Trial.Strict)),
			Results:  []*simulate.Result{result},
			Configs:  []string{configName(configs.paths...)},
			Asides:   asides(result.Caveats),
		}
		if *asJSON {
			err = a.writeResultJSON(result)
			a.stdout.WriteByte('\n')
		} else {
			r.Print(a.page, *all)
		}
		return errors.Join(err, timing.page.write(r))
	}
	return cmd
}

// readSimulation reads the pool and its workload.
func (a *app) readSimulation(pool *poolFlags, timing *timeFlags) (simulate.Simulation, error) {
	// Whether a dump is stale depends on the start, which is not known until the jobs are read.
	quiet := *pool
	quiet.nowGiven = func() bool { return true }
	trial, err := a.readTrial(&quiet, 1)
	s := simulate.Simulation{
		Trial: trial, Runtime: timing.runtime.expr, For: timing.length.value, Seed: timing.seed,
		Progress: a.showProgress,
	}
	if err == nil && !pool.nowGiven() {
		// The workload decides: a history starts with its first job.
		s.Trial.Now = time.Time{}
		a.warnIfStale(trial.State.Slots, s.Start())
	}
	return s, err
}

func (a *app) showProgress(p simulate.Progress) {
	const width = 20
	filled := int(p.Done * width)
	a.stderr.Progress("%s%s %s simulated, %s of %s ended",
		strings.Repeat("#", filled), strings.Repeat(".", width-filled),
		duration.Format(int64(p.Elapsed.Seconds())), words.Number(p.Ended), words.Count(p.Jobs, "job"))
}

func withRuntimeHint(err error) error {
	if errors.Is(err, simulate.ErrNoRuntime) {
		return fmt.Errorf("%w; give one with --runtime 30m or --runtime EXPR, or with runtime=30m in --job", err)
	}
	return err
}

func simulationHeadline(r *simulate.Result, strict bool) string {
	who := "HTCondor"
	if strict {
		who = "strict matching"
	}
	jobs := words.Count(len(r.Jobs), "job")
	if r.Total.Completed < len(r.Jobs) {
		jobs = words.Number(r.Total.Completed) + " of " + jobs
	} else if len(r.Jobs) > 1 {
		jobs = "all " + jobs
	}
	text := fmt.Sprintf("in %s %s would complete %s", duration.Format(r.Seconds), who, jobs)
	var rest []string
	for _, part := range []struct {
		jobs   int
		status string
	}{
		{r.Total.Running, "running"}, {r.Total.Idle, "idle"}, {r.Total.Held, "held"},
		{r.Total.Removed, "removed"}, {len(r.Jobs) - r.Total.Jobs, "yet to arrive"},
	} {
		if part.jobs > 0 {
			rest = append(rest, words.Number(part.jobs)+" "+part.status)
		}
	}
	if len(rest) > 0 {
		text += ", with " + words.List(rest)
	}
	return text + "."
}

// configName says which configuration a page is about.
func configName(paths ...string) string {
	if len(paths) == 0 {
		return "the default configuration"
	}
	return strings.Join(paths, ", ")
}

func (a *app) warnOfEach(gaps []policy.Gap) {
	for _, sentence := range asides(forecast.Caveats{NotFollowed: gaps}) {
		a.warn(sentence)
	}
}

// asides returns a sentence for each thing that is left out of account.
func asides(caveats forecast.Caveats) (sentences []string) {
	for _, alike := range groupBy(caveats.NotFollowed, policy.Gap.String) {
		sentences = append(sentences, alike[0].String())
	}
	return append(sentences, caveats.NotRead...)
}
