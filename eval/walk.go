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
	case classad.OpRootRef:
		return (*Evaluator).rootReference
	case classad.OpSelect:
		return (*Evaluator).selection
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
	case classad.OpEq, classad.OpNe, classad.OpIs, classad.OpIsnt, classad.OpLt, classad.OpLe, classad.OpGt, classad.OpGe:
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

func (*Evaluator) literal(x classad.Expr) classad.Value {
	v, _ := x.Value()
	return v
}

func (e *Evaluator) compound(x classad.Expr) classad.Value { return written(x, e.at) }

func (e *Evaluator) unary(x classad.Expr) classad.Value {
	if !e.step() {
		return e.outOfSteps()
	}
	return operator.Unary(x.Op(), e.eval(x.Arg(0)))
}

func (e *Evaluator) arithmetic(x classad.Expr) classad.Value {
	if !e.step() {
		return e.outOfSteps()
	}
	a := e.eval(x.Arg(0))
	b, ok := x.Arg(1).Value()
	if !ok {
		b = e.eval(x.Arg(1))
	}
	return operator.Arithmetic(x.Op(), a, b)
}

func (e *Evaluator) bitwise(x classad.Expr) classad.Value {
	if !e.step() {
		return e.outOfSteps()
	}
	return operator.Binary(x.Op(), e.eval(x.Arg(0)), e.eval(x.Arg(1)))
}

func (e *Evaluator) not(x classad.Expr) operator.Truth {
	if !e.step() {
		return operator.TruthOf(e.outOfSteps())
	}
	return e.test(x.Arg(0)).Not()
}

func (e *Evaluator) and(x classad.Expr) operator.Truth {
	if !e.step() {
		return operator.TruthOf(e.outOfSteps())
	}
	t := e.test(x.Arg(0))
	if t.DecidesAnd() {
		return t
	}
	return t.And(e.test(x.Arg(1)))
}

func (e *Evaluator) or(x classad.Expr) operator.Truth {
	if !e.step() {
		return operator.TruthOf(e.outOfSteps())
	}
	t := e.test(x.Arg(0))
	if t.DecidesOr() {
		return t
	}
	return t.Or(e.test(x.Arg(1)))
}

func (e *Evaluator) comparison(x classad.Expr) operator.Truth {
	if !e.step() {
		return operator.TruthOf(e.outOfSteps())
	}
	a := e.eval(x.Arg(0))
	b, ok := x.Arg(1).Value()
	if !ok {
		b = e.eval(x.Arg(1))
	}
	if s, _ := a.Text(); len(s) >= bytesPerStep {
		if t, _ := b.Text(); !e.charge(min(len(s), len(t))/bytesPerStep, 0) {
			return operator.Error
		}
	}
	return operator.Compare(x.Op(), a, b)
}

// follow evaluates x, which a reference led to, in the scope where it was written.
func (e *Evaluator) follow(x classad.Expr, at int32) classad.Value {
	if x.Op() == classad.OpLiteral {
		return e.literal(x)
	}
	if !e.descend(x) {
		return classad.Error()
	}
	from := e.at
	e.at = at
	v := e.eval(x)
	e.at = from
	e.ascend(x)
	return v
}

func (e *Evaluator) conditional(x classad.Expr) classad.Value {
	if !e.step() {
		return e.outOfSteps()
	}
	switch condition := e.test(x.Arg(0)); condition {
	case operator.True:
		return e.eval(x.Arg(1))
	case operator.False:
		return e.eval(x.Arg(2))
	default:
		return condition.Value()
	}
}

func (e *Evaluator) elvis(x classad.Expr) classad.Value {
	if !e.step() {
		return e.outOfSteps()
	}
	if v := e.eval(x.Arg(0)); v.Kind() != classad.UndefinedKind {
		return v
	}
	return e.eval(x.Arg(1))
}

// within is follow for the other walks: it calls f in the binding's scope.
func (e *Evaluator) within(b binding, f func()) {
	if !e.descend(b.expr) {
		return
	}
	from := e.at
	e.at = b.at
	f()
	e.at = from
	e.ascend(b.expr)
}
