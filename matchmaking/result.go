package matchmaking

import (
	"context"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/matchmaking/internal/cycle"
)

// A Result is the outcome of a cycle. Its methods work out the costlier parts on demand,
// and are safe to call from several goroutines. The zero Result is that of an empty pool.
type Result struct {
	// Started are the jobs that got a slot, in the order in which they did.
	Started []Start

	// Problems are the ads that were left out.
	Problems []Problem

	// Wasted and Overruns are HTCondor's mistakes. Only a prediction has any.
	Wasted   []Waste
	Overruns []Overrun

	// Settled reports that the cycle changed nothing, so that the next would be the same.
	Settled bool

	handle
}

type handle = cycle.Handle

// Idle returns the jobs that the cycle did not start, in the order of the input,
// each with the reason that holds now. If ids are given, it returns only those.
//
// When no slot takes a job, the reason is the commonest in a sample of the slots
// that come nearest to it. For every slot's answer, see [Result.Candidates].
func (r *Result) Idle(ctx context.Context, ids ...string) ([]Idle, error) {
	return cycle.Of(r).Idle(ctx, ids)
}

// Candidates puts a job to the slots as the cycle left them, ignoring fair share,
// and returns their answers as [Pool.Candidates] does. In a prediction, a slot takes
// the job if both HTCondor's negotiator and its startd would.
func (r *Result) Candidates(ctx context.Context, job *classad.Ad, slots ...string) ([]Candidate, error) {
	return cycle.Of(r).Candidates(ctx, job, slots)
}

// Slots returns how full each slot is after the cycle. A dynamic slot counts
// towards its parent, and is not listed.
func (r *Result) Slots() []SlotUse { return cycle.Of(r).Slots() }

// Submitters describes those that have claims or idle jobs after the cycle, by name.
func (r *Result) Submitters() []SubmitterUse { return cycle.Of(r).Submitters() }

// Groups describes the accounting groups after the cycle, parents before children.
func (r *Result) Groups() []GroupUse { return cycle.Of(r).Groups() }

// State returns the pool after the cycle: slots split and claimed, started jobs
// running, and preempted ones idle. Ads that did not change are those of the input.
func (r *Result) State() State { return State(cycle.Of(r).Ads()) }
