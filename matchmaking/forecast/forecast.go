package forecast

import (
	"context"
	"fmt"
	"slices"
	"sync"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/matchmaking"
	"github.com/classads-go/classads/matchmaking/config"
	"github.com/classads-go/classads/matchmaking/internal/exprs"
)

// MaxCycles is the most cycles that a trial computes. It may ask for more, as
// long as the pool settles by then.
const MaxCycles = 10_000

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

	policy matchmaking.Policy
	last   *matchmaking.Result
	slot   func(name string) *classad.Ad // as before the first cycle

	overruns []matchmaking.Overrun
	wastes   wasteLog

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
	policy, state, err := t.Prepare(cfg)
	if err != nil {
		return nil, err
	}
	f := &Forecast{policy: policy, slot: slotFinder(state.Slots), Held: countHeld(state.Jobs)}
	f.wastes = wasteLog{env: policy.Env, predict: policy.Predict, jobs: state.Jobs, slot: f.slot}
	named := map[string]bool{}
	for n := 1; ; n++ {
		if t.Progress != nil {
			t.Progress(n)
		}
		result, err := policy.Negotiate(ctx, state)
		if err != nil {
			return nil, err
		}
		f.record(result, named)

		// Even with no start, a cycle may evict a job or reserve a retiring slot.
		f.Settled = len(result.Started) == 0 && sameState(state, result.State())
		switch {
		case f.Settled || n >= t.Cycles:
			f.last, f.Slots = result, result.Slots()
			return f, nil
		case n == MaxCycles:
			return nil, fmt.Errorf("%w: the pool still changes after %d cycles", classad.ErrLimit, MaxCycles)
		}
		state = result.State()
	}
}

func (f *Forecast) record(r *matchmaking.Result, named map[string]bool) {
	f.Cycles = append(f.Cycles, Cycle{Started: r.Started})
	f.overruns = append(f.overruns, r.Overruns...)
	f.wastes.add(r)
	known := len(f.Problems)
	for _, problem := range r.Problems {
		if !named[problem.Error()] {
			f.Problems = append(f.Problems, problem)
		}
	}
	// Two ads of one cycle can have the same name and fault, and both count.
	for _, problem := range f.Problems[known:] {
		named[problem.Error()] = true
	}
}

func countHeld(jobs []*classad.Ad) (n int) {
	const statusHeld = 5
	for _, job := range jobs {
		if status, _ := exprs.Literal(job, "JobStatus").Int(); status == statusHeld {
			n++
		}
	}
	return n
}

func sameState(a, b matchmaking.State) bool {
	same := func(a, b *classad.Ad) bool { return a == b || a.Equal(b) }
	return slices.EqualFunc(a.Slots, b.Slots, same) && slices.EqualFunc(a.Jobs, b.Jobs, same)
}

// State returns the pool after the last cycle.
func (f *Forecast) State() matchmaking.State { return f.last.State() }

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

// slotFinder returns a look-up by name, which builds its index when first used.
// Of two slots with one name it finds the first, as a cycle does.
func slotFinder(slots []*classad.Ad) func(name string) *classad.Ad {
	index := sync.OnceValue(func() map[string]*classad.Ad {
		index := make(map[string]*classad.Ad, len(slots))
		for _, slot := range slices.Backward(slots) {
			index[literalText(slot, "Name")] = slot
		}
		return index
	})
	return func(name string) *classad.Ad { return index()[name] }
}

func literalText(ad *classad.Ad, name string) string {
	text, _ := exprs.Literal(ad, name).Text()
	return text
}
