package forecast

import (
	"context"
	"slices"
	"sync"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/matchmaking"
	"github.com/classads-go/classads/matchmaking/config"
	"github.com/classads-go/classads/matchmaking/internal/ads"
	"github.com/classads-go/classads/matchmaking/internal/series"
	"github.com/classads-go/classads/matchmaking/internal/triage"
)

// MaxCycles is the most cycles that a trial computes. It may ask for more, as
// long as the pool settles by then.
const MaxCycles = series.MaxCycles

// A Forecast is the outcome of a trial. Its methods work out the costlier parts
// on demand, and are safe to call from several goroutines.
type Forecast struct {
	Cycles []Cycle

	// Settled reports that the last cycle changed nothing, so that every later one
	// would be the same. A trial stops there.
	Settled bool

	// Slots are the static and partitionable slots after the last cycle.
	Slots []matchmaking.SlotUse

	// Held is how many jobs took no part for being on hold.
	Held int

	// Problems are the ads that were left out, each named once.
	Problems []matchmaking.Problem

	Caveats

	series series.Series
	triage *triage.Triage
	wastes groups[faultKey, wasteTally]
	usage  func() []Use

	firstShares []matchmaking.SubmitterUse

	mu   sync.Mutex
	idle []matchmaking.Idle // once asked for
}

// A Cycle is what one negotiation did.
type Cycle struct {
	Started []matchmaking.Start
}

// Preempted returns the jobs that the cycle's starts displaced.
func (c Cycle) Preempted() []string {
	var jobs []string
	for _, start := range c.Started {
		jobs = append(jobs, start.Preempted...)
	}
	return jobs
}

// Run negotiates under cfg until the pool settles or the trial's cycles are up.
func (t Trial) Run(ctx context.Context, cfg *config.Config) (*Forecast, error) {
	policy, state, err := t.prepare(ctx, cfg)
	if err != nil {
		return nil, err
	}
	f := &Forecast{
		Held:    countHeld(state.Jobs),
		Caveats: CaveatsOf(cfg, state),
		series:  series.Series{Policy: policy, Given: state},
		triage:  triage.New(policy, state),
	}
	s := &f.series
	s.After = f.record
	err = s.RunWhile(ctx, func() bool {
		more := s.Cycles() < max(t.Cycles, 1)
		if more && t.Progress != nil {
			t.Progress(s.Cycles() + 1)
		}
		return more
	})
	if err != nil {
		return nil, err
	}
	f.Settled, f.Problems, f.Slots = s.Settled, s.Problems, s.Last.Slots()
	f.usage = sync.OnceValue(func() []Use { return usage(f.Slots) })
	return f, nil
}

func (f *Forecast) record(cycle *matchmaking.Result) {
	f.Cycles = append(f.Cycles, Cycle{Started: cycle.Started})
	f.countWastes(cycle)
	if len(f.Cycles) == 1 {
		f.firstShares = cycle.Submitters()
	}
}

func countHeld(jobs []*classad.Ad) (n int) {
	for _, job := range jobs {
		if status, _ := ads.Literal(job, ads.JobStatus).Int(); status == ads.StatusHeld {
			n++
		}
	}
	return n
}

// State returns the pool after the last cycle.
func (f *Forecast) State() matchmaking.State { return f.series.Last.State() }

// Running returns the starts of all cycles, less those that were later preempted.
func (f *Forecast) Running() []matchmaking.Start {
	var running []matchmaking.Start
	displaced := map[string]bool{}
	for _, cycle := range slices.Backward(f.Cycles) {
		for _, start := range slices.Backward(cycle.Started) {
			if !displaced[start.Job] {
				running = append(running, start)
			}
			for _, job := range start.Preempted {
				displaced[job] = true
			}
		}
	}
	slices.Reverse(running)
	return running
}
