package eval

import (
	"math"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/internal/operator"
)

// rules say how to evaluate each sort of expression, for its value and as a
// condition. Policies are mostly logic and comparisons, and the second form passes
// their results on without making values of them. Tracing swaps in other rules,
// and so costs nothing when it is off.
type rules struct {
	value [math.MaxUint8 + 1]func(*Evaluator, classad.Expr) classad.Value
	truth [math.MaxUint8 + 1]func(*Evaluator, classad.Expr) operator.Truth
}

var plainRules = newRules()

func newRules() *rules {
	r := new(rules)
	for op := range classad.OpMod + 1 {
		r.value[op], r.truth[op] = valueRule(op), (*Evaluator).valueAsTruth
		if rule := truthRule(op); rule != nil {
			r.value[op], r.truth[op] = (*Evaluator).truthAsValue, rule
		}
	}
	return r
}

func valueRule(op classad.Op) func(*Evaluator, classad.Expr) classad.Value {
	switch op {
	case classad.OpLiteral:
		return (*Evaluator).literal
	case classad.OpList, classad.OpAd:
		return (*Evaluator).compound
	case classad.OpRef:
		return (*Evaluator).reference
	case classad.OpSelect:
		return (*Evaluator).selection
	case classad.OpRootRef:
		return (*Evaluator).rootReference
	case classad.OpIndex:
		return (*Evaluator).subscript
	case classad.OpCall:
		return (*Evaluator).call
	case classad.OpCond:
		return (*Evaluator).conditional
	case classad.OpElvis:
		return (*Evaluator).elvis
	case classad.OpPlus, classad.OpNeg, classad.OpBitNot:
		return (*Evaluator).unary
	case classad.OpAdd, classad.OpSub, classad.OpMul, classad.OpDiv, classad.OpMod:
		return (*Evaluator).arithmetic
	}
	return (*Evaluator).bitwise
}

// truthRule returns nil unless op can only give a boolean, undefined or error.
func truthRule(op classad.Op) func(*Evaluator, classad.Expr) operator.Truth {
	switch op {
	case classad.OpNot:
		return (*Evaluator).not
	case classad.OpAnd:
		return (*Evaluator).and
	case classad.OpOr:
		return (*Evaluator).or
	case classad.OpEq, classad.OpNe, classad.OpIs, classad.OpIsnt,
		classad.OpLt, classad.OpLe, classad.OpGt, classad.OpGe:
		return (*Evaluator).comparison
	}
	return nil
}

// eval evaluates x in the current scope. A list or an ad comes back with nothing
// inside it evaluated, tagged with the scope in which it was written.
func (e *Evaluator) eval(x classad.Expr) classad.Value { return e.rules.value[x.Op()](e, x) }

// test evaluates x as a condition.
func (e *Evaluator) test(x classad.Expr) operator.Truth { return e.rules.truth[x.Op()](e, x) }

func (e *Evaluator) valueAsTruth(x classad.Expr) operator.Truth { return operator.TruthOf(e.eval(x)) }

func (e *Evaluator) truthAsValue(x classad.Expr) classad.Value { return e.test(x).Value() }
