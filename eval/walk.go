package eval

import (
	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/internal/operator"
)

// eval evaluates x in the current scope. A list or an ad comes back with nothing
// inside it evaluated, tagged with the scope in which it was written.
func (e *Evaluator) eval(x classad.Expr) classad.Value {
	op := x.Op()
	switch {
	case op == classad.OpLiteral:
		v, _ := x.Value()
		return v
	case givesTruth(op):
		return e.test(x).Value()
	case e.tracer != nil && e.tracer.wants(x):
		return e.traced(x)
	}
	if e.steps--; e.steps < 0 {
		return e.outOfSteps()
	}
	var b binding
	switch op {
	case classad.OpRef:
		b = e.findUnscoped(x.Name())
	case classad.OpRootRef:
		b = e.find(x.Name(), e.root, false)
	case classad.OpSelect:
		at := e.pronoun(x.Arg(0))
		if at == noScope {
			return e.selection(x)
		}
		b = e.find(x.Name(), at, false)
	case classad.OpIndex:
		return e.subscript(x)
	case classad.OpList, classad.OpAd:
		return written(x, e.at)
	case classad.OpCall:
		return e.call(x)
	case classad.OpCond:
		return e.conditional(x)
	case classad.OpElvis:
		return e.elvis(x)
	case classad.OpPlus, classad.OpNeg, classad.OpBitNot:
		return operator.Unary(op, e.eval(x.Arg(0)))
	default:
		return operator.Binary(op, e.eval(x.Arg(0)), e.eval(x.Arg(1)))
	}
	if b.expr.Op() == classad.OpLiteral && !b.whole { // nearly every attribute
		v, _ := b.expr.Value()
		return v
	}
	return e.valueOf(b)
}

// givesTruth reports whether op can only give a boolean, undefined or error.
func givesTruth(op classad.Op) bool {
	const ops uint64 = 1<<classad.OpNot | 1<<classad.OpAnd | 1<<classad.OpOr | 1<<classad.OpIs | 1<<classad.OpIsnt |
		1<<classad.OpEq | 1<<classad.OpNe | 1<<classad.OpLt | 1<<classad.OpLe | 1<<classad.OpGt | 1<<classad.OpGe
	return ops>>(op%64)&1 != 0
}

// test evaluates x as a condition. Policies are mostly logic and comparisons,
// whose results it passes on without making values of them.
func (e *Evaluator) test(x classad.Expr) operator.Truth {
	op := x.Op()
	switch {
	case !givesTruth(op):
		return operator.TruthOf(e.eval(x))
	case e.tracer != nil && e.tracer.wants(x):
		return operator.TruthOf(e.traced(x))
	}
	if e.steps--; e.steps < 0 {
		return operator.TruthOf(e.outOfSteps())
	}
	switch op {
	case classad.OpNot:
		return e.test(x.Arg(0)).Not()
	case classad.OpAnd:
		t := e.test(x.Arg(0))
		if t.DecidesAnd() {
			return t
		}
		return t.And(e.test(x.Arg(1)))
	case classad.OpOr:
		t := e.test(x.Arg(0))
		if t.DecidesOr() {
			return t
		}
		return t.Or(e.test(x.Arg(1)))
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
	return operator.Compare(op, a, b)
}

// follow evaluates x, which a reference led to, in the scope where it was written.
func (e *Evaluator) follow(x classad.Expr, at int32) classad.Value {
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
