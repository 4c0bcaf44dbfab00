package judge

import (
	"slices"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/funcs"
	"github.com/classads-go/classads/matchmaking/internal/basis"
	"github.com/classads-go/classads/matchmaking/internal/exprs"
)

var (
	nameCountMatches = classad.NewName("countMatches")
	nameEvalInEach   = classad.NewName("evalInEachContext")
)

func isStandard(table *funcs.Table, name classad.Name) bool {
	return table == nil || table.Lookup(name) == funcs.Standard().Lookup(name)
}

// tooFewMatches finds the grounds for a clause such as
//
//	countMatches(MY.RequireGPUs, TARGET.AvailableGPUs) >= RequestGPUs
//
// and reports whether x is one. The grounds are that each element which fails the
// condition for this job fails it for the other too, and that the job wants more elements than remain.
func (h *hearing) tooFewMatches(from Side, x classad.Expr) bool {
	call := x.Arg(0)
	wantsMany := x.Op() == classad.OpGe || x.Op() == classad.OpGt
	if !wantsMany || !exprs.IsCall(call, nameCountMatches.Lower()) || call.Len() != 2 || !h.judge.countsAsStandard {
		return false
	}
	condition, isOwn := h.definitionOf(from, call.Arg(0))
	if !isOwn || condition.Height() >= maxClauses {
		return false
	}
	each := eachContext{h, from, call.Arg(1)}
	count, ok := each.countSurvivors(condition)
	if !ok {
		return false
	}
	wanted, ok := exprs.ExactNumber(h.Eval(from, x.Arg(1)))
	if !ok || wanted < count || wanted == count && x.Op() == classad.OpGe {
		return false
	}
	if from == JobSide {
		h.noteReference(call.Arg(0))
	}
	if h.isMeasure(&h.last) {
		m := basis.Measure{InJob: from == JobSide, Expr: x.Arg(1)}
		h.addFailedComparison(m, &h.last, exprs.Mirror(x.Op()), count)
	} else {
		h.groundsOfLast()
	}
	return true
}

// An eachContext evaluates expressions in each ad of a list.
type eachContext struct {
	*hearing
	from Side
	list classad.Expr
}

// values evaluates x in each ad. The plus sign leaves a number as it is, and keeps a
// reference from being taken for the name of a condition.
func (e eachContext) values(x classad.Expr) ([]classad.Value, bool) {
	if exprs.IsReference(x) {
		x = classad.Unary(classad.OpPlus, x)
	}
	values, ok := e.Eval(e.from, classad.Call(nameEvalInEach, x, e.list)).List()
	return values, ok && !e.last.IsOpaque()
}

// countSurvivors adds grounds for the ads that fail a condition, and counts the others.
func (e eachContext) countSurvivors(condition classad.Expr) (float64, bool) {
	var failed []bool
	for _, term := range exprs.Terms(condition, classad.OpAnd) {
		values, ok := e.values(classad.Binary(classad.OpAnd, term, classad.Bool(true).Expr()))
		if !ok || failed != nil && len(values) != len(failed) {
			return 0, false
		}
		reads := e.last
		var newlyFailed []int
		if failed == nil {
			failed = make([]bool, len(values))
		}
		for i, v := range values {
			if !v.IsTrue() && !failed[i] {
				failed[i], newlyFailed = true, append(newlyFailed, i)
			}
		}
		if len(newlyFailed) > 0 && !e.boundsFor(term, newlyFailed) {
			e.groundsOf(&reads)
		}
	}
	// The list itself must stay what it is.
	if _, ok := e.values(classad.Int(0).Expr()); !ok {
		return 0, false
	}
	e.groundsOfLast()
	return float64(len(slices.DeleteFunc(failed, func(failed bool) bool { return failed }))), true
}

// boundsFor adds a bound for each ad that fails a comparison with an attribute of the
// job, and reports whether term is one.
func (e eachContext) boundsFor(term classad.Expr, failed []int) bool {
	if !exprs.IsOrdering(term.Op()) {
		return false
	}
	for side, op := range [...]classad.Op{term.Op(), exprs.Mirror(term.Op())} {
		ref := term.Arg(side)
		if !e.isJobNumber(ref) {
			continue
		}
		found := e.last
		limits, ok := e.values(term.Arg(1 - side))
		if !ok || slices.ContainsFunc(failed, func(i int) bool { return !isExactAt(limits, i) }) {
			return false
		}
		e.groundsOfLast()
		// The name was sought in the slot before the job, and must stay absent there.
		e.grounds.SlotParts |= found.Parts
		for _, i := range failed {
			limit, _ := limits[i].Number()
			e.addFailedComparison(basis.Measure{InJob: true, Expr: ref}, &basis.Reads{}, op, limit)
		}
		return true
	}
	return false
}

func isExactAt(values []classad.Value, i int) bool {
	if i >= len(values) {
		return false
	}
	_, ok := exprs.ExactNumber(values[i])
	return ok
}

// isJobNumber reports whether a bare name reaches, from every ad of the list, a number
// that is written in the job.
func (e eachContext) isJobNumber(ref classad.Expr) bool {
	if exprs.ScopeOf(ref) != exprs.Either {
		return false
	}
	x, _ := e.job.Get(ref.Name())
	if v, ok := exprs.Scalar(x); !ok || !exprs.IsNumber(v) {
		return false
	}
	values, ok := e.values(ref)
	reached := 0
	for _, name := range e.last.Job {
		if name.Equal(ref.Name()) {
			reached++
		}
	}
	return ok && reached == len(values)
}
