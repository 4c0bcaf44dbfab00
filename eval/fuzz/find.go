package fuzz

import (
	"context"
	"math/rand/v2"
	"time"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/eval"
	"github.com/classads-go/classads/eval/fuzz/internal/steer"
)

// A Search looks for a TARGET ad that makes an expression true: a job that gets
// past a cap, or one on which a policy and its rewrite differ. It steers by the
// attributes, constants, string lists and patterns that the expression meets, and
// by how near each comparison comes.
type Search struct {
	// Env evaluates. Its clock is read once, and a nil Rand follows Seed.
	Env eval.Env
	// My is the ad in which the expression is evaluated. It is never changed.
	My *classad.Ad
	// Sample, if not nil, is the ad to start from, such as a real job. What is found
	// is this ad with few changes.
	Sample *classad.Ad
	// Seed fixes the ads that are tried. Under go test -fuzz, let the engine choose it.
	Seed uint64
	// Tries is how many ads to try at most; 0 means [DefaultTries].
	Tries int
}

// DefaultTries is how many ads a [Search] tries unless it is told.
const DefaultTries = 100_000

// A Finding is the result of a [Search].
type Finding struct {
	// Target makes the expression true, and is shrunk. It is nil if no such ad was
	// found, which does not prove that there is none.
	Target *classad.Ad
	// Tried is how many ads were tried. One is enough if the expression reads
	// nothing of its target.
	Tried int
	// CutShort is set if nothing was found and some evaluation was cut short, as
	// by a reference cycle. The search could not judge such an ad.
	CutShort error
}

// Find looks for an ad with which goal is true, as a Requirements must be. It
// fails if ctx ends first, or if evaluations are cut short time after time.
func (s Search) Find(ctx context.Context, goal classad.Expr) (Finding, error) {
	if s.Tries <= 0 {
		s.Tries = DefaultTries
	}
	if s.Env.Now == nil {
		s.Env.Now = time.Now
	}
	now := s.Env.Now()
	s.Env.Now = func() time.Time { return now }
	if s.Env.Rand == nil {
		s.Env.Rand = rand.NewPCG(s.Seed, 1).Uint64
	}
	problem := steer.Problem{Env: s.Env, Goal: goal, My: s.My, Start: s.Sample, Seed: s.Seed, Tries: s.Tries}
	outcome, err := steer.Solve(ctx, problem)
	if outcome.Target != nil {
		outcome.Target = newTidier(goal, s.My).tidy(outcome.Target, s.Sample, func(target *classad.Ad) bool {
			if ctx.Err() != nil {
				return false
			}
			v, _ := s.Env.Eval(goal, s.My, target)
			return v.IsTrue()
		})
	}
	return Finding(outcome), err
}
