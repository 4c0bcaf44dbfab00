package explain

import (
	"context"
	"fmt"
	"slices"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/matchmaking"
	"github.com/classads-go/classads/matchmaking/forecast"
)

// A world is all that decides a job's fate. A trial runs on an edited copy.
type world struct {
	policy matchmaking.Policy
	state  matchmaking.State
	cycles int

	id       string // as results name the job
	position int    // in state.Jobs
}

func (w *world) job() *classad.Ad { return w.state.Jobs[w.position] }

func (w *world) setJob(ad *classad.Ad) {
	w.state.Jobs = slices.Clone(w.state.Jobs)
	w.state.Jobs[w.position] = ad
}

// An outcome is what some cycles did, and what became of the job.
type outcome struct {
	last     *matchmaking.Result
	cycles   int
	given    []*classad.Ad // the slots before the last cycle
	settled  bool          // that changed nothing, so no later one will
	problems []matchmaking.Problem

	started  []Start // every job's
	overruns []matchmaking.Overrun
	wasted   []matchmaking.Waste

	start     *Start // the job's, if it still has that slot
	preemptor *Start // what last took a slot from it
}

// run negotiates for the world's number of cycles.
func (w *world) run(ctx context.Context) (*outcome, error) {
	o := new(outcome)
	return o, w.runUntil(ctx, o, w.cycles)
}

func (w *world) runUntil(ctx context.Context, o *outcome, cycles int) error {
	for o.cycles < cycles && !o.settled {
		if err := w.step(ctx, o); err != nil {
			return err
		}
	}
	return nil
}

// step runs one more cycle, unless it finds that the pool has settled.
func (w *world) step(ctx context.Context, o *outcome) error {
	state := w.state
	if o.last != nil {
		state = o.last.State()
		if o.settled = len(o.last.Started) == 0 && slices.EqualFunc(o.given, state.Slots, (*classad.Ad).Equal); o.settled {
			return nil
		}
	}
	if o.cycles == forecast.MaxCycles {
		return fmt.Errorf("%w: the pool still changes after %d cycles", classad.ErrLimit, forecast.MaxCycles)
	}
	result, err := w.policy.Negotiate(ctx, state)
	if err != nil {
		return err
	}
	if o.cycles++; o.cycles == 1 {
		o.problems = result.Problems
	}
	o.last, o.given = result, state.Slots
	o.overruns, o.wasted = append(o.overruns, result.Overruns...), result.Wasted
	for _, start := range result.Started {
		o.started = append(o.started, Start{o.cycles, start})
		if start.Job == w.id {
			o.start = &Start{o.cycles, start}
		} else if slices.Contains(start.Preempted, w.id) {
			o.start, o.preemptor = nil, &Start{o.cycles, start}
		}
	}
	return nil
}

// asGiven returns the slots before any cycle, ready to be asked about a job.
func (w *world) asGiven(ctx context.Context) (*matchmaking.Result, error) {
	return w.policy.Negotiate(ctx, matchmaking.State{Slots: w.state.Slots, Submitters: w.state.Submitters})
}

// size is the work of one cycle, in ads.
func (w *world) size() int { return len(w.state.Slots) + len(w.state.Jobs) }
