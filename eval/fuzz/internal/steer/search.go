// Package steer looks for a TARGET ad that makes an expression true.
//
// It takes the expression apart once, through the attributes of MY (goal.go). Each
// try then changes the present ad, mostly by working down from the value that is
// wanted (steer.go, guess.go), and keeps the change if the expression came nearer
// to true (measure.go). Only the evaluator decides that an ad is found.
package steer

import (
	"context"
	"fmt"
	"math"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/eval"
	"github.com/classads-go/classads/eval/fuzz/internal/operand"
	"github.com/classads-go/classads/internal/operator"
)

// A Problem is what to look for, and for how long.
type Problem struct {
	Env       eval.Env
	Goal      classad.Expr
	My, Start *classad.Ad
	Seed      uint64
	Tries     int
}

// An Outcome is how a search ended.
type Outcome struct {
	Target   *classad.Ad // nil if none was found
	Tried    int
	CutShort error // why the first evaluation that was cut short was
}

type search struct {
	Problem
	goal
	source    *operand.Source
	evaluator *eval.Evaluator

	target *classad.Ad
	// wild allows ads that are less like real ones, such as with values of odd types.
	wild bool
	// effort is how many more nodes the present try may steer.
	effort int

	cutShort error        // as in Outcome
	wasted   int          // the steps of all evaluations that were cut short
	stopped  func() error // the context's Err
}

// tameTries is the head start of ads that look real, which are the better evidence.
const tameTries = 5000

// Solve searches until it finds an ad or runs out of tries. It fails if ctx ends,
// or if evaluations are cut short so often that a search would mean nothing.
func Solve(ctx context.Context, p Problem) (Outcome, error) {
	if p.Start == nil {
		p.Start = classad.NewAd() // With no ad at all there would be no pairing.
	}
	s := &search{Problem: p, source: operand.Seeded(p.Seed), evaluator: p.Env.NewEvaluator(), target: p.Start}
	s.stopped = ctx.Err
	s.build(p.Goal)
	tried := 1
	found := s.isFound()
	for !found && tried < p.Tries && len(s.nodes) > 0 && s.failure() == nil {
		s.wild = tried > min(p.Tries/4, tameTries) && s.source.OneIn(2)
		var tries int
		tries, found = s.walk(min(pick(s, 8, 8, 32, 32, 128, 512), p.Tries-tried))
		tried += tries
	}
	if found {
		return Outcome{Target: s.target, Tried: tried}, nil
	}
	return Outcome{Tried: tried, CutShort: s.cutShort}, s.failure()
}

// mostWasted bounds the steps of evaluations that end in a spent budget or a cycle,
// so that a search of such a policy does not run for hours.
const mostWasted = 10 * eval.DefaultMaxSteps

func (s *search) failure() error {
	if s.wasted > mostWasted {
		return fmt.Errorf("the search gave up, since too many evaluations were cut short: %w", s.cutShort)
	}
	return s.stopped()
}

// evaluate gives error at once when the search has failed, so that a try ends quickly.
func (s *search) evaluate(x classad.Expr, target *classad.Ad) classad.Value {
	if s.failure() != nil {
		return classad.Error()
	}
	v, err := s.evaluator.Eval(x, s.My, target)
	if err != nil {
		s.wasted += s.evaluator.Steps()
		if s.cutShort == nil {
			s.cutShort = err
		}
	}
	return v
}

func (s *search) isFound() bool {
	return s.read(s.root).truth() == operator.True && s.evaluate(s.Goal, s.target).IsTrue()
}

// walk goes from the starting ad by small changes. Some walks keep only changes
// that do no harm, which closes in on a number. Others keep any, which explores.
func (s *search) walk(limit int) (tries int, found bool) {
	tolerance := pick(s, 0, 0, 1, math.Inf(1))
	s.target = s.Start
	gap := math.Inf(1)
	for tries < limit && s.failure() == nil {
		before := s.target
		s.change()
		tries++
		if s.isFound() {
			return tries, true
		}
		if after := s.read(s.root).toTrue; after <= gap+tolerance {
			gap = after
		} else {
			s.target = before
		}
	}
	return tries, false
}

// change steers the whole goal, or else disturbs some part of it.
func (s *search) change() {
	s.effort = 4 * len(s.nodes)
	if s.source.OneIn(2) {
		s.steer(s.root, classad.Bool(true))
		return
	}
	n := pick(s, s.nodes...)
	s.steer(n, s.another(n))
}

// another returns a value that n might have instead of its present one.
func (s *search) another(n *node) classad.Value {
	present := s.read(n).value
	if b, ok := present.Bool(); ok && !s.source.OneIn(4) {
		return classad.Bool(!b)
	}
	if number, ok := present.Int(); ok && !s.source.OneIn(4) {
		stride := int64(1) << s.source.Intn(pick(s, 2, 8, 32))
		return classad.Int(number + pick(s, stride, -stride))
	}
	sorts := s.usual[n.expr.Name().Key()]
	switch {
	case n.closed:
		return pick(s, n.outcomes...)
	case s.wild && s.source.OneIn(3):
		return s.source.Odd(operand.SortOf(present))
	case n.form == attribute && len(sorts) > 0 && s.source.OneIn(2):
		return s.source.Fresh(pick(s, sorts...))
	case s.source.OneIn(4):
		return classad.Undefined()
	}
	return s.source.Varied(present)
}

func pick[T any](s *search, choices ...T) T { return operand.Pick(s.source, choices...) }
