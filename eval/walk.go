package eval

import (
	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/internal/operator"
)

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
