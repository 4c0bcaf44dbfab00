// Package series runs negotiation cycles one after another, each on the pool that
// the last one left. No job ends, no job arrives and no time passes between them.
package series

import (
	"context"
	"fmt"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/matchmaking"
	"github.com/classads-go/classads/matchmaking/internal/cycle"
)

// MaxCycles is the most cycles that a series runs.
const MaxCycles = 10_000

// A Series is the cycles that have run so far. Set Policy and Given, and call
// [Series.Run] or [Series.RunWhile].
type Series struct {
	Policy matchmaking.Policy
	Given  matchmaking.State

	// After, unless nil, is told of each cycle. It must not keep the result.
	After func(*matchmaking.Result)

	// Started has the starts of each cycle.
	Started [][]matchmaking.Start

	// Last is the result of the latest cycle. If Settled, it changed nothing, so that
	// every later one would be the same. The result that a run ends with stays good
	// whatever runs follow.
	Last    *matchmaking.Result
	Settled bool

	// Overruns are those of all cycles. So are Problems, but each is named once.
	Overruns []matchmaking.Overrun
	Problems []matchmaking.Problem

	// Work is what all cycles cost, in steps of evaluation.
	Work int64

	named map[string]bool
}

// Cycles returns how many cycles have run.
func (s *Series) Cycles() int { return len(s.Started) }

// Run goes on until the pool settles, or the given number of cycles has run in all.
func (s *Series) Run(ctx context.Context, cycles int) error {
	return s.RunWhile(ctx, func() bool { return s.Cycles() < cycles })
}

// RunWhile goes on until the pool settles, or more says not to run the next cycle.
// A run reads the ads once, so one long run costs far less than many short ones.
func (s *Series) RunWhile(ctx context.Context, more func() bool) error {
	if s.Settled || !more() {
		return nil
	}
	state := s.Given
	if s.Last != nil {
		state = s.Last.State()
	}
	var previous *cycle.Cycle
	var counted int64 // of its work
	for result, err := range s.Policy.Cycles(ctx, state) {
		if err != nil {
			return err
		}
		// A cycle that goes on from the last one keeps that one's count of work.
		if current := cycle.Of(result); current != previous {
			previous, counted = current, 0
		}
		s.Work += previous.Work() - counted
		counted = previous.Work()

		s.record(result)
		if s.Settled || !more() {
			break
		}
		if s.Cycles() >= MaxCycles {
			return fmt.Errorf("%w: the pool still changes after %d cycles", classad.ErrLimit, MaxCycles)
		}
	}
	return nil
}

func (s *Series) record(result *matchmaking.Result) {
	s.Last, s.Settled = result, result.Settled
	s.Started = append(s.Started, result.Started)
	s.Overruns = append(s.Overruns, result.Overruns...)
	s.addProblems(result.Problems)
	if s.After != nil {
		s.After(result)
	}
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
