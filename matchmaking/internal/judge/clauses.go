package judge

import (
	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/matchmaking/internal/ads"
	"github.com/classads-go/classads/matchmaking/internal/exprs"
	"github.com/classads-go/classads/matchmaking/internal/inventory"
	"github.com/classads-go/classads/matchmaking/internal/queue"
)

// An expression is taken apart only this far: the depth of its tree, and the references that are
// followed. What is left counts as one clause.
const (
	maxClauses  = 256
	maxFollowed = 8
)

// A failure is the first operand of && that is not true, followed through references
// to its own ad.
type failure struct {
	clause classad.Expr
	value  classad.Value

	// outer is the operand of the whole expression that led to clause, by way of the
	// followed references.
	outer    classad.Expr
	followed [maxFollowed]classad.Expr
	depth    int

	// erratic says that no clause failed when asked again, as can happen with random().
	erratic bool
}

// firstFailure takes apart x, which has just given a value that is not true. It leaves
// the reads of the failing clause in p.last.
func (p *Pair) firstFailure(from Side, x classad.Expr, value classad.Value) failure {
	f := failure{clause: x, value: value}
	for {
		if f.clause.Op() == classad.OpAnd && f.clause.Height() < maxClauses {
			f.erratic = f.erratic || !p.findFailingTerm(from, &f)
		}
		if f.depth == 0 {
			f.outer = f.clause
		}
		definition, ok := p.definitionOf(from, f.clause)
		if !ok || f.depth == maxFollowed || f.erratic {
			return f
		}
		f.followed[f.depth] = f.clause
		f.depth++
		f.clause = definition
		if definition.Op() != classad.OpAnd || definition.Height() >= maxClauses {
			f.value = p.Eval(from, definition)
			f.erratic = f.value.IsTrue()
		}
	}
}

func (p *Pair) findFailingTerm(from Side, f *failure) bool {
	var buf [16]classad.Expr
	for _, term := range exprs.AppendTerms(buf[:0], f.clause, classad.OpAnd) {
		if value := p.Eval(from, term); !value.IsTrue() {
			f.clause, f.value = term, value
			return true
		}
	}
	return false
}

// RefusesAll reports whether some clause of the slot's Requirements fails without
// looking at the job, as MY.Cpus > 0 does on a full slot.
func (j *Judge) RefusesAll(r *queue.Request, s *inventory.Slot) bool {
	p := &j.measuring
	p.open(j, r, s)
	p.blames = false
	var buf [16]classad.Expr
	pending := append(buf[:0], j.requirementsOf(s))
	for i := 0; i < len(pending) && i < maxClauses; i++ {
		x := pending[i]
		if definition, ok := p.definitionOf(SlotSide, x); ok {
			pending = append(pending, definition)
		} else if x.Op() == classad.OpAnd {
			pending = exprs.AppendTerms(pending, x, classad.OpAnd)
		} else if !p.Eval(SlotSide, x).IsTrue() && len(p.last.Job) == 0 && !p.last.Clock && !p.last.IsOpaque() {
			return true
		}
	}
	return false
}

// definitionOf returns the expression that x stands for, if x refers to its own ad.
// It does not follow a constant, since "Start" tells a user more than "false" does, nor
// an attribute that matchmaking may replace.
func (p *Pair) definitionOf(from Side, x classad.Expr) (classad.Expr, bool) {
	my, _ := p.ads(from)
	switch exprs.ScopeOf(x) {
	case exprs.Either:
	case exprs.My:
		if exprs.Has(my, x.Arg(0).Name()) {
			return classad.Expr{}, false // the ad has an attribute called MY
		}
	default:
		return classad.Expr{}, false
	}
	name := x.Name()
	definition, _ := my.Get(name)
	if definition.IsConstant() || queue.MayBeStanding(name) || ads.MayBeRewritten(name) {
		return classad.Expr{}, false
	}
	if from == SlotSide && (p.judge.inv.PartsOf(name) != 0 || p.partial.Slot().Family().HandsOut(name)) {
		return classad.Expr{}, false
	}
	return definition, true
}
