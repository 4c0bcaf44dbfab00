package fuzz

import (
	"context"
	"errors"
	"iter"
	"math"
	"slices"
	"time"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/eval"
	"github.com/classads-go/classads/eval/fuzz/internal/shape"
	"github.com/classads-go/classads/eval/oracle"
)

// A reduction is a disagreement that is being shrunk. It goes in rounds, so that
// the cuts of many reductions reach the peer in one batch.
type reduction struct {
	best       Disagreement
	repeatable bool // whether the original case was; see isRepeatable

	round    []Case // the cuts to try now
	improved bool   // whether one of them has become best

	// The remaining cuts of best, or nil before the first is taken.
	nextCut  func() (Case, bool)
	stopCuts func()
}

// A reduction tries few cuts at first, since an early one often works, and twice
// as many after each round in which none did.
const (
	fewestCuts = 16
	mostCuts   = 1024
)

// shrink is [Shrink] for disagreements. It first tries each operation of a case
// alone, which parts a fault from a known difference beside it.
func (r Runner) shrink(ctx context.Context, found []Disagreement) ([]Disagreement, error) {
	reductions := make([]*reduction, len(found))
	for i, d := range found {
		reductions[i] = &reduction{best: d, repeatable: isRepeatable(r.Env, d.Case), round: d.Case.operations(r.Env)}
		defer reductions[i].dropCuts()
	}
	for active := slices.Clone(reductions); len(active) > 0; {
		if err := r.tryRounds(ctx, active); err != nil {
			return nil, err
		}
		for _, red := range active {
			red.startRound()
		}
		active = slices.DeleteFunc(active, func(red *reduction) bool { return len(red.round) == 0 })
	}
	shrunk := make([]Disagreement, len(found))
	for i, red := range reductions {
		shrunk[i] = red.best
	}
	return shrunk, nil
}

// tryRounds puts the present round of each reduction to the peer.
func (r Runner) tryRounds(ctx context.Context, active []*reduction) error {
	var cuts []Case
	var owners []*reduction
	for _, red := range active {
		cuts = append(cuts, red.round...)
		owners = append(owners, slices.Repeat([]*reduction{red}, len(red.round))...)
	}
	err := r.ask(ctx, cuts, func(i int, theirs oracle.Reply) error {
		red := owners[i]
		if red.isSettled() {
			return nil
		}
		if cut, differ := r.compare(cuts[i], theirs); differ && red.prefers(cut) {
			red.adopt(r.Env, cut)
		}
		if red.isSettled() && red == owners[len(owners)-1] {
			return errStopped
		}
		return nil
	})
	if errors.Is(err, errStopped) {
		return nil
	}
	return err
}

// isSettled reports whether the rest of the round cannot matter.
func (red *reduction) isSettled() bool { return red.improved && red.best.Excuse == "" }

// prefers takes any cut that loses the excuse. Otherwise it takes the first of a
// round, and never slips into an excuse or from a wrong answer to a crash.
func (red *reduction) prefers(cut Disagreement) bool {
	switch wasExcused, isExcused := red.best.Excuse != "", cut.Excuse != ""; {
	case wasExcused != isExcused:
		return wasExcused
	case isExcused && red.best.Case.isOneOperation(): // Plainer literals are not worth more rounds.
		return false
	}
	return !red.improved && cut.symptom() == red.best.symptom()
}

// adopt passes over a cut that lays bare the clock or a random number, on which
// sound evaluators differ too.
func (red *reduction) adopt(env eval.Env, cut Disagreement) {
	if red.repeatable && !isRepeatable(env, cut.Case) {
		return
	}
	cut.Original, cut.Index = red.best.Original, red.best.Index
	red.best, red.improved = cut, true
}

// startRound takes the next cuts, of which there are none once best is smallest.
func (red *reduction) startRound() {
	size := min(2*len(red.round), mostCuts)
	if red.improved || red.nextCut == nil {
		red.dropCuts()
		red.nextCut, red.stopCuts = iter.Pull(red.best.Case.smaller)
		size = fewestCuts
	}
	red.round, red.improved = nil, false
	for range size {
		if cut, ok := red.nextCut(); ok {
			red.round = append(red.round, cut)
		}
	}
}

func (red *reduction) dropCuts() {
	if red.stopCuts != nil {
		red.stopCuts()
	}
}

// symptom is the sort of failure, or "" for an answer that merely differs.
func (d Disagreement) symptom() oracle.Type {
	for _, t := range [...]oracle.Type{d.Ours.Type, d.Theirs.Type} {
		if t == oracle.Crash || t == oracle.Syntax || t == oracle.Unencodable || t == oracle.BadRequest {
			return t
		}
	}
	return ""
}

// operations returns a case for each part of the expression and of the attributes
// that it names, innermost first: once with the values of its operands in their
// place, and once as written.
func (c Case) operations(env eval.Env) (cases []Case) {
	named := map[classad.NameKey]bool{}
	var visit func(x classad.Expr, my, target *classad.Ad)
	visit = func(x classad.Expr, my, target *classad.Ad) {
		if x.IsConstant() {
			return
		}
		if shape.IsAttribute(x) && !named[x.Name().Key()] {
			named[x.Name().Key()] = true
			mine, _ := my.Get(x.Name())
			visit(mine, my, target)
			theirs, _ := target.Get(x.Name())
			visit(theirs, target, my)
		}
		var values []classad.Expr
		for part := range parts(x) {
			visit(part, my, target)
			v, _ := env.Eval(part, my, target)
			values = append(values, v.Expr())
		}
		if len(values) > 0 && len(values) == x.Len() {
			folded := x.WithArgs(values...)
			cases = append(cases, Case{Op: c.Op, Expr: folded})
			if folded.Equal(x) {
				return
			}
		}
		cases = append(cases, Case{c.Op, x, my, target})
	}
	visit(c.Expr, c.My, c.Target)
	return cases
}

func (c Case) isOneOperation() bool {
	isOpen := func(x classad.Expr) bool { return !x.IsConstant() }
	operands := slices.Collect(c.Expr.Args())
	return c.My == nil && c.Target == nil && len(operands) > 0 && !slices.ContainsFunc(operands, isOpen)
}

// isRepeatable reports whether our answer is the same at two moments that differ
// in every field, and with the least and the greatest random numbers.
func isRepeatable(env eval.Env, c Case) bool {
	answer := func(now time.Time, bits uint64) oracle.Reply {
		return oracle.Answer(frozen(env, now, bits), c.Request())
	}
	early, late := time.Unix(0, 0), time.Date(2999, time.December, 31, 23, 59, 59, 0, time.UTC)
	return answer(early, 1).Equal(answer(late, math.MaxUint64))
}

// frozen returns env with a clock and random bits that never change.
func frozen(env eval.Env, now time.Time, bits uint64) eval.Env {
	env.Now = func() time.Time { return now }
	env.Rand = func() uint64 { return bits }
	return env
}
