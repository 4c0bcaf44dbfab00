// Package lull works out for how long an expression keeps its value while only the clock moves.
// A policy such as time() - QDate > 86400 then costs a few evaluations, and not one a minute.
package lull

import (
	"math"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/eval"
	"github.com/classads-go/classads/matchmaking/internal/ads"
	"github.com/classads-go/classads/matchmaking/internal/exprs"
)

// Forever is the lull of an expression that the clock does not affect. Times can be added to it.
const Forever = 1 << 60

// maxEvaluations bounds the work on one expression. Past it, the lull is a second.
const maxEvaluations = 400

var currentTime = classad.NewName("CurrentTime")

// An Analyst finds lulls. It is for one goroutine.
type Analyst struct {
	Evaluator *ads.Evaluator

	// Rate, unless nil, says by how much an attribute that is kept up to date grows in a
	// second: 0 if it stays as it is, and NaN if there is no telling.
	Rate func(classad.Name) float64

	reads eval.Reads
	left  int
}

// Eval returns the value of x, and a number of seconds, at least 1, before which it cannot change.
func (a *Analyst) Eval(x classad.Expr, my, target *classad.Ad) (classad.Value, int64) {
	a.left = maxEvaluations
	t := term{x, my, target}
	v, moves := a.eval(t)
	if !moves {
		return v, Forever
	}
	return v, int64(min(max(math.Ceil(a.lullOfMoving(t)), 1), Forever))
}

// A term is an expression and the ads that it is evaluated in.
type term struct {
	classad.Expr
	my, target *classad.Ad
}

func (t term) arg(i int) term { return term{t.Arg(i), t.my, t.target} }

// definition returns what a reference stands for.
func (t term) definition() (term, bool) {
	scope := exprs.ScopeOf(t.Expr)
	if x, ok := t.my.Get(t.Name()); ok && scope != exprs.Target {
		return term{x, t.my, t.target}, true
	}
	x, ok := t.target.Get(t.Name())
	return term{x, t.target, t.my}, ok && scope != exprs.My
}

func (t term) isChoice() bool {
	return t.Op() == classad.OpCond || exprs.IsCall(t.Expr, "ifthenelse") && t.Len() == 3
}

// eval returns a term's value, and whether that rests on anything that moves.
func (a *Analyst) eval(t term) (v classad.Value, moves bool) {
	if t.IsConstant() {
		v, _ = t.Value()
		return v, false
	}
	a.left--
	a.reads.Reset()
	v, _ = a.Evaluator.Eval(t.Expr, t.my, t.target, &a.reads) // one that is cut short gives error
	r := &a.reads
	if r.Clock || r.Impure || a.Rate != nil && (r.WholeMy || r.WholeTarget) {
		return v, true
	}
	for _, names := range [...][]classad.Name{r.My, r.Target} {
		for _, name := range names {
			if a.rateOf(name) != 0 {
				return v, true
			}
		}
	}
	return v, false
}

func (a *Analyst) rateOf(name classad.Name) float64 {
	if a.Rate == nil {
		return 0
	}
	return a.Rate(name)
}

// lull returns a term's value, and the time before which that stays the same.
func (a *Analyst) lull(t term) (classad.Value, float64) {
	v, moves := a.eval(t)
	if !moves {
		return v, math.Inf(1)
	}
	return v, a.lullOfMoving(t)
}

func (a *Analyst) lullOfMoving(t term) float64 {
	switch op := t.Op(); {
	case a.left <= 0:
		return 0
	case exprs.IsReference(t.Expr):
		if definition, ok := t.definition(); ok && a.rateOf(t.Name()) == 0 {
			return a.lullOfMoving(definition)
		}
		return 0
	case t.isChoice():
		branch, lasts := a.choose(t)
		_, branchLasts := a.lull(branch)
		return min(lasts, branchLasts)
	case op == classad.OpAnd || op == classad.OpOr:
		left, lasts := a.lull(t.arg(0))
		if truth, ok := left.Bool(); ok && truth == (op == classad.OpOr) {
			return lasts
		}
		_, rightLasts := a.lull(t.arg(1))
		return min(lasts, rightLasts)
	case exprs.IsComparison(op):
		return a.lullOfComparison(t)
	case op.IsUnary() || op.IsBinary():
		lasts := math.Inf(1)
		for i := range t.Len() {
			_, operandLasts := a.lull(t.arg(i))
			lasts = min(lasts, operandLasts)
		}
		return lasts
	}
	return 0
}

// choose returns the branch that a choice takes, and for how long it does.
func (a *Analyst) choose(t term) (term, float64) {
	condition, lasts := a.lull(t.arg(0))
	if condition.IsTrue() {
		return t.arg(1), lasts
	}
	return t.arg(2), lasts
}

func (a *Analyst) lullOfComparison(t term) float64 {
	left, right := a.trendOf(t.arg(0)), a.trendOf(t.arg(1))
	lasts := min(left.lasts, right.lasts)
	rate, slack := left.rate-right.rate, left.slack+right.slack
	if !left.isNumber || !right.isNumber || rate == 0 && slack == 0 {
		return lasts
	}
	gap := left.value - right.value
	switch {
	case math.Abs(gap) <= slack:
		return 0
	case gap*rate >= 0: // they are not closing in
		return lasts
	}
	const margin = 1e-3 // for the rounding of reals
	return min(lasts, (math.Abs(gap)-slack)/math.Abs(rate)-margin)
}

// A trend says that a value stays within slack of a straight line, for as long as it lasts. One
// that is no number stays no number.
type trend struct {
	isNumber                  bool
	value, rate, slack, lasts float64
}

func (t *trend) isFlat() bool { return t.rate == 0 && t.slack == 0 }

// rises reports whether the value goes up in a straight line, from 0 or more.
func (t *trend) rises() bool { return t.value >= 0 && t.rate > 0 && t.slack == 0 }

func (a *Analyst) trendOf(t term) trend {
	v, moves := a.eval(t)
	flat := trend{lasts: math.Inf(1)}
	flat.value, flat.isNumber = v.Number()
	if !moves {
		return flat
	}
	if a.left > 0 {
		if sloped, ok := a.slopeOf(t, flat); ok {
			return sloped
		}
	}
	flat.lasts = a.lullOfMoving(t)
	return flat
}

// slopeOf completes the trend of a term that moves, if the term is of a form that has one.
func (a *Analyst) slopeOf(t term, result trend) (trend, bool) {
	switch {
	case exprs.IsCall(t.Expr, "time"):
		result.rate = 1
		return result, true
	case exprs.IsReference(t.Expr):
		definition, isDefined := t.definition()
		result.rate = a.rateOf(t.Name())
		if isDefined && result.rate == 0 {
			return a.trendOf(definition), true
		}
		if t.Name().Equal(currentTime) {
			result.rate = 1
		}
		return result, result.isNumber && result.rate != 0 && !math.IsNaN(result.rate)
	case t.isChoice():
		branch, lasts := a.choose(t)
		chosen := a.trendOf(branch)
		chosen.lasts = min(chosen.lasts, lasts)
		return chosen, chosen.isNumber == result.isNumber
	case exprs.IsArithmetic(t.Op()):
		return combine(t.Op(), a.trendOf(t.arg(0)), a.trendOf(t.arg(1)), result)
	}
	return result, false
}

// combine completes the trend of an arithmetical operation from those of its operands.
func combine(op classad.Op, left, right, result trend) (trend, bool) {
	result.lasts = min(left.lasts, right.lasts)
	switch {
	case !left.isNumber || !right.isNumber:
	case op == classad.OpAdd:
		result.rate, result.slack = left.rate+right.rate, left.slack+right.slack
	case op == classad.OpSub:
		result.rate, result.slack = left.rate-right.rate, left.slack+right.slack
	case op == classad.OpMul && left.isFlat():
		result.rate, result.slack = right.rate*left.value, right.slack*math.Abs(left.value)
	case op == classad.OpMul && right.isFlat():
		result.rate, result.slack = left.rate*right.value, left.slack*math.Abs(right.value)
	case op == classad.OpDiv && right.isFlat() && right.value != 0:
		// Integers drop a fraction, both now and later.
		result.rate, result.slack = left.rate/right.value, left.slack/math.Abs(right.value)+2
	case op == classad.OpMod && right.isFlat() && right.value > 0 && left.rises():
		result.rate = left.rate
		result.lasts = min(result.lasts, (right.value-result.value)/left.rate)
	default:
		return result, false
	}
	return result, true
}
