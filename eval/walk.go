package eval

import (
	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/internal/operator"
)

// eval evaluates x in the current scope. A list or an ad comes back with nothing
// inside it evaluated, tagged with the scope in which it was written.
func (e *Evaluator) eval(x classad.Expr) classad.Value {
	op := x.Op()
	if op == classad.OpLiteral {
		v, _ := x.Value()
		return v
	}
	if e.tracer != nil && e.tracer.wants(x) {
		return e.traced(x)
	}
	if e.steps--; e.steps < 0 {
		return e.outOfSteps()
	}
	switch op {
	case classad.OpRef:
		return e.valueOf(e.findUnscoped(x.Name()))
	case classad.OpRootRef:
		return e.valueOf(e.find(x.Name(), e.root))
	case classad.OpSelect:
		return e.selection(x)
	case classad.OpIndex:
		return e.subscript(x)
	case classad.OpList, classad.OpAd:
		return written(x, e.at)
	case classad.OpCall:
		return e.call(x)
	case classad.OpCond:
		return e.conditional(x)
	case classad.OpAnd:
		return e.and(x)
	case classad.OpOr:
		return e.or(x)
	case classad.OpElvis:
		return e.elvis(x)
	case classad.OpPlus, classad.OpNeg, classad.OpNot, classad.OpBitNot:
		return operator.Unary(op, e.eval(x.Arg(0)))
	}
	return e.binary(x)
}

// follow evaluates x, which a reference led to, in the scope where it was written.
func (e *Evaluator) follow(x classad.Expr, at int) classad.Value {
	if x.Op() == classad.OpLiteral {
		v, _ := x.Value()
		return v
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
	switch condition := operator.TruthOf(e.eval(x.Arg(0))); condition {
	case operator.True:
		return e.eval(x.Arg(1))
	case operator.False:
		return e.eval(x.Arg(2))
	default:
		return condition.Value()
	}
}

func (e *Evaluator) and(x classad.Expr) classad.Value {
	t := operator.TruthOf(e.eval(x.Arg(0)))
	if !t.DecidesAnd() {
		t = t.And(operator.TruthOf(e.eval(x.Arg(1))))
	}
	return t.Value()
}

func (e *Evaluator) or(x classad.Expr) classad.Value {
	t := operator.TruthOf(e.eval(x.Arg(0)))
	if !t.DecidesOr() {
		t = t.Or(operator.TruthOf(e.eval(x.Arg(1))))
	}
	return t.Value()
}

func (e *Evaluator) elvis(x classad.Expr) classad.Value {
	if v := e.eval(x.Arg(0)); v.Kind() != classad.UndefinedKind {
		return v
	}
	return e.eval(x.Arg(1))
}

func (e *Evaluator) binary(x classad.Expr) classad.Value {
	a, b := e.eval(x.Arg(0)), e.eval(x.Arg(1))
	if s, _ := a.Text(); len(s) >= bytesPerStep {
		if t, _ := b.Text(); !e.charge(min(len(s), len(t))/bytesPerStep, 0) {
			return classad.Error()
		}
	}
	return operator.Binary(x.Op(), a, b)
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
