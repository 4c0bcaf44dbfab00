// Package series runs negotiation cycles one after another, each on the pool that
// the last one left. No job ends, no job arrives and no time passes between them.
package series

import (
	"context"
	"fmt"
	"slices"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/matchmaking"
)

// MaxCycles is the most cycles that a series runs.
const MaxCycles = 10_000

// A Series is the cycles that have run so far. Set the first two fields, and call
// [Series.Run] or [Series.Step].
type Series struct {
	Policy matchmaking.Policy
	Given  matchmaking.State

	// Started has the starts of each cycle.
	Started [][]matchmaking.Start

	// Last is the result of the latest cycle. If Settled, it changed nothing, so that
	// every later one would be the same.
	Last    *matchmaking.Result
	Settled bool

	// Overruns are those of all cycles. So are Problems, but each is named once.
	Overruns []matchmaking.Overrun
	Problems []matchmaking.Problem

	// Work is what all cycles cost, in units that do not depend on the machine.
	Work int

	named map[string]bool
}

// Cycles returns how many cycles have run.
func (s *Series) Cycles() int { return len(s.Started) }

// IsOver reports whether the pool has settled, or the given number of cycles has run.
func (s *Series) IsOver(cycles int) bool { return s.Settled || s.Cycles() >= cycles }

// Run steps until [Series.IsOver].
func (s *Series) Run(ctx context.Context, cycles int) error {
	for !s.IsOver(cycles) {
		if err := s.Step(ctx); err != nil {
			return err
		}
	}
	return nil
}

// Step runs one more cycle.
func (s *Series) Step(ctx context.Context) error {
	if s.Cycles() == MaxCycles {
		return fmt.Errorf("%w: the pool still changes after %d cycles", classad.ErrLimit, MaxCycles)
	}
	state := s.Given
	if s.Last != nil {
		state = s.Last.State()
	}
	result, err := s.Policy.Negotiate(ctx, state)
	if err != nil {
		return err
	}
	s.Last = result
	s.Started = append(s.Started, result.Started)
	s.Overruns = append(s.Overruns, result.Overruns...)
	s.addProblems(result.Problems)
	s.Work += work(state)

	// Even with no start, a cycle may evict a job or reserve a retiring slot.
	s.Settled = len(result.Started) == 0 && sameState(state, result.State())
	return nil
}

func (s *Series) addProblems(problems []matchmaking.Problem) {
	known := len(s.Problems)
	for _, problem := range problems {
		if !s.named[problem.Error()] {
			s.Problems = append(s.Problems, problem)
		}
	}
	if s.named == nil {
		s.named = map[string]bool{}
	}
	// Two ads of one cycle can have the same name and fault, and both count.
	for _, problem := range s.Problems[known:] {
		s.named[problem.Error()] = true
	}
}

func work(state matchmaking.State) int {
	attributes := 0
	for _, ad := range slices.Concat(state.Slots, state.Jobs) {
		attributes += ad.Len()
	}
	return attributes
}

func sameState(a, b matchmaking.State) bool {
	same := func(a, b *classad.Ad) bool { return a == b || a.Equal(b) }
	return slices.EqualFunc(a.Slots, b.Slots, same) && slices.EqualFunc(a.Jobs, b.Jobs, same)
}
