package eval

import (
	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/internal/operator"
)

// Partial evaluates as much of x as my alone decides, and writes out the
// attributes that it does not: what is left is what my asks of a target. With my
// and any target ad, at any time, the result has the value that x has. Partial
// fails as [Env.Eval] does, even if the fault is in a part that no target reaches.
func (env Env) Partial(x classad.Expr, my *classad.Ad) (classad.Expr, error) {
	e := env.NewEvaluator()
	e.reads, e.pureOnly = new(Reads), true
	var rest classad.Expr
	if err := e.guard(x, my, noAttributes, func() { rest = e.partial(x) }); err != nil {
		return classad.Error().Expr(), err
	}
	return rest, nil
}

// The standard functions that evaluate their own arguments, yet use only their values.
var (
	ifThenElse = classad.NewName("ifThenElse")
	strcat     = classad.NewName("strcat")
)

// partial leaves lists and ads as they are written, since string() can show that.
func (e *Evaluator) partial(x classad.Expr) classad.Expr {
	if !e.charge(1, valueBytes) {
		return classad.Error().Expr()
	}
	var rest classad.Expr
	switch op := x.Op(); op {
	case classad.OpLiteral, classad.OpList, classad.OpAd:
		rest = x.WithParens(0)
	case classad.OpRef, classad.OpRootRef, classad.OpSelect:
		rest = e.partialReference(x)
	case classad.OpCall, classad.OpIndex:
		rest = e.partialCall(x)
	case classad.OpCond:
		rest = e.partialConditional(x)
	case classad.OpAnd, classad.OpOr:
		rest = e.partialLogic(x)
	case classad.OpElvis:
		rest = e.partialElvis(x)
	default:
		rest = e.partialOperands(x)
		if rest.Height() == 1 {
			rest = e.settle(rest)
		}
	}
	if rest.Height() > 0 && x.Parens() > 0 {
		return rest.WithParens(1)
	}
	return rest
}

// settle returns x's value if that is a literal that needs no target, else x.
func (e *Evaluator) settle(x classad.Expr) classad.Expr {
	e.reads.Reset()
	mark := len(e.scopes)
	v := e.leave(mark, e.eval(x))
	if v.Kind() >= classad.ListKind || !e.reads.onlyMy() {
		return x
	}
	return v.Expr()
}

func (e *Evaluator) partialReference(x classad.Expr) classad.Expr {
	e.reads.Reset()
	b, _ := e.resolve(x, true)
	inline := b.at == myScope && !b.whole && e.reads.onlyMy()
	if op := b.expr.Op(); !inline || op == classad.OpList || op == classad.OpAd {
		return e.settle(x.WithParens(0))
	}
	e.within(b, func() { x = e.partial(b.expr) })
	return x
}

func (e *Evaluator) partialOperands(x classad.Expr) classad.Expr {
	operands := make([]classad.Expr, x.Len())
	for i := range operands {
		operands[i] = e.partial(x.Arg(i))
	}
	return x.WithParens(0).WithArgs(operands...)
}

// partialCall leaves the arguments of a lazy function alone, since it may look at
// how they are written.
func (e *Evaluator) partialCall(x classad.Expr) classad.Expr {
	switch f := e.env.Funcs.Lookup(x.Name()); {
	case isIfThenElse(x) && f == standardIfThenElse:
		return e.partialConditional(x)
	case f == nil || f.Lazy == nil || f == standardFuncs.Lookup(strcat):
		x = e.partialOperands(x)
	}
	return e.settle(x.WithParens(0))
}

func (e *Evaluator) partialConditional(x classad.Expr) classad.Expr {
	condition := e.partial(x.Arg(0))
	v, known := condition.Value()
	switch truth := operator.TruthOf(v); {
	case !known:
		return x.WithParens(0).WithArgs(condition, e.partial(x.Arg(1)), e.partial(x.Arg(2)))
	case truth == operator.True:
		return e.partial(x.Arg(1))
	case truth == operator.False:
		return e.partial(x.Arg(2))
	default:
		return truth.Value().Expr()
	}
}

func (e *Evaluator) partialElvis(x classad.Expr) classad.Expr {
	left := e.partial(x.Arg(0))
	switch v, known := left.Value(); {
	case !known:
		return classad.Binary(classad.OpElvis, left, e.partial(x.Arg(1)))
	case v.Kind() == classad.UndefinedKind:
		return e.partial(x.Arg(1))
	}
	return left
}

func (e *Evaluator) partialLogic(x classad.Expr) classad.Expr {
	neutral, decides := operator.True, operator.Truth.DecidesAnd
	if x.Op() == classad.OpOr {
		neutral, decides = operator.False, operator.Truth.DecidesOr
	}
	left := e.partial(x.Arg(0))
	a, leftKnown := left.Value()
	if leftKnown && decides(operator.TruthOf(a)) {
		return operator.TruthOf(a).Value().Expr()
	}
	right := e.partial(x.Arg(1))
	b, rightKnown := right.Value()
	switch {
	case leftKnown && rightKnown:
		return operator.Binary(x.Op(), a, b).Expr()
	case leftKnown && operator.TruthOf(a) == neutral && truthRule(right.Op()) != nil:
		return right
	case rightKnown && operator.TruthOf(b) == neutral && truthRule(left.Op()) != nil:
		return left
	}
	return classad.Binary(x.Op(), left, right)
}

func isIfThenElse(x classad.Expr) bool {
	return x.Op() == classad.OpCall && x.Name().Equal(ifThenElse) && x.Len() == 3
}
