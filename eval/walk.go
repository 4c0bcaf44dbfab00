package eval

import (
	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/internal/host"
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
	op, operands := x.Op(), host.OperandsOf(x)
	return operator.Unary(op, e.eval(operands.At(0)))
}

func (e *Evaluator) arithmetic(x classad.Expr) classad.Value {
	if !e.step() {
		return e.outOfSteps()
	}
	op, operands := x.Op(), host.OperandsOf(x)
	a, right := e.eval(operands.At(0)), operands.At(1)
	if right.Op() == classad.OpLiteral { // the usual case, which needs no call
		return operator.Arithmetic(op, a, e.literal(right))
	}
	return operator.Arithmetic(op, a, e.eval(right))
}

func (e *Evaluator) bitwise(x classad.Expr) classad.Value {
	if !e.step() {
		return e.outOfSteps()
	}
	op, operands := x.Op(), host.OperandsOf(x)
	return operator.Binary(op, e.eval(operands.At(0)), e.eval(operands.At(1)))
}

func (e *Evaluator) not(x classad.Expr) operator.Truth {
	if !e.step() {
		return operator.TruthOf(e.outOfSteps())
	}
	operands := host.OperandsOf(x)
	return e.test(operands.At(0)).Not()
}

func (e *Evaluator) and(x classad.Expr) operator.Truth {
	if !e.step() {
		return operator.TruthOf(e.outOfSteps())
	}
	operands := host.OperandsOf(x)
	t := e.test(operands.At(0))
	if t.DecidesAnd() {
		return t
	}
	return t.And(e.test(operands.At(1)))
}

func (e *Evaluator) or(x classad.Expr) operator.Truth {
	if !e.step() {
		return operator.TruthOf(e.outOfSteps())
	}
	operands := host.OperandsOf(x)
	t := e.test(operands.At(0))
	if t.DecidesOr() {
		return t
	}
	return t.Or(e.test(operands.At(1)))
}

func (e *Evaluator) comparison(x classad.Expr) operator.Truth {
	if !e.step() {
		return operator.TruthOf(e.outOfSteps())
	}
	op, operands := x.Op(), host.OperandsOf(x)
	a := e.eval(operands.At(0))
	var b classad.Value
	if right := operands.At(1); right.Op() == classad.OpLiteral { // the usual case, which needs no call
		b = e.literal(right)
	} else {
		b = e.eval(right)
	}
	if b.Kind() != classad.StringKind {
		return operator.Compare(op, a, b)
	}
	s, isText := a.Text()
	t, _ := b.Text()
	if !isText {
		return operator.Compare(op, a, b)
	}
	if len(s) >= bytesPerStep && !e.charge(min(len(s), len(t))/bytesPerStep, 0) {
		return operator.Error
	}
	return operator.CompareStrings(op, s, t)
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
	operands := host.OperandsOf(x)
	switch condition := e.test(operands.At(0)); condition {
	case operator.True:
		return e.eval(operands.At(1))
	case operator.False:
		return e.eval(operands.At(2))
	default:
		return condition.Value()
	}
}

func (e *Evaluator) elvis(x classad.Expr) classad.Value {
	if !e.step() {
		return e.outOfSteps()
	}
	operands := host.OperandsOf(x)
	if v := e.eval(operands.At(0)); v.Kind() != classad.UndefinedKind {
		return v
	}
	return e.eval(operands.At(1))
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
