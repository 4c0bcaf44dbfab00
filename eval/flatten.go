package eval

import (
	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/internal/operator"
)

// Flatten simplifies x as HTCondor does, for those who need its very text. What
// the ads define is folded in, as are the clock and random numbers; names that
// they lack remain. It reports whether all of x became a value, which a list or
// an ad written out in x never does. Flatten fails as [Env.Eval] does.
//
// Like HTCondor, it regroups sums and products, and takes a && true for a and
// a && false for false. That can change the value when a turns out to be no
// boolean, or a real is rounded. [Env.Partial] never does.
func (env Env) Flatten(x classad.Expr, my, target *classad.Ad) (flat classad.Expr, isValue bool, err error) {
	e := env.NewEvaluator()
	var t term
	if err := e.guard(x, my, target, func() { t = e.flattenWhole(x) }); err != nil {
		return classad.Error().Expr(), true, err
	}
	return t.expr(), !t.open, nil
}

// A term is a flattened expression: a value, a rest that could not be folded, or
// value op rest, kept apart so that further values can join the first.
type term struct {
	value classad.Value
	rest  classad.Expr
	open  bool       // there is a rest
	op    classad.Op // OpLiteral unless there are both
}

func remainder(x classad.Expr) term { return term{rest: x, open: true} }

func (t term) isSplit() bool { return t.op != classad.OpLiteral }

// expr returns a term that is not split.
func (t term) expr() classad.Expr {
	if t.open {
		return t.rest
	}
	return t.value.Expr()
}

// join puts a split term back together.
func (e *Evaluator) join(t term) term {
	if !t.isSplit() {
		return t
	}
	return remainder(e.prefix(t.value.Expr(), t.op, t.rest))
}

// prefix returns first op rest, grouped from the left as HTCondor's text reads.
// It stops at a division, which HTCondor regroups too: 2 * (a / b) is not 2 * a / b.
func (e *Evaluator) prefix(first classad.Expr, op classad.Op, rest classad.Expr) classad.Expr {
	isLink := rest.Op() == op || op == classad.OpAdd && rest.Op() == classad.OpSub
	if isLink && rest.Parens() == 0 && e.charge(1, 2*valueBytes) {
		return rest.WithArgs(e.prefix(first, op, rest.Arg(0)), rest.Arg(1))
	}
	return classad.Binary(op, first, rest)
}

func (e *Evaluator) flattenWhole(x classad.Expr) term { return e.join(e.flatten(x)) }

func (e *Evaluator) flatten(x classad.Expr) term {
	if !e.charge(1, valueBytes) {
		return term{value: classad.Error()}
	}
	var t term
	switch op := x.Op(); {
	case op == classad.OpLiteral:
		t.value, _ = x.Value()
	case op == classad.OpRef || op == classad.OpRootRef || op == classad.OpSelect:
		t = e.flattenReference(x)
	case op == classad.OpAd:
		t = e.flattenAd(x)
	case op == classad.OpCond:
		t = e.flattenConditional(x)
	case regroups(op):
		t = e.regroup(op, e.flatten(x.Arg(0)), e.flatten(x.Arg(1)))
	default:
		t = e.flattenOperands(x)
	}
	if t.open && x.Parens() > 0 {
		inner := e.join(t).expr()
		return remainder(inner.WithParens(inner.Parens() + x.Parens()))
	}
	return t
}

// flattenReference leaves a reference as it is unless it folds to a value.
func (e *Evaluator) flattenReference(x classad.Expr) term {
	t := remainder(x)
	switch b, base := e.resolve(x, true); {
	case b.found() && !b.whole && b.expr.Op() != classad.OpAd:
		e.within(b, func() { t = e.flatten(b.expr) })
	case base != classad.UndefinedKind && base < classad.ListKind:
		t = term{value: classad.Error()}
	}
	if t.open {
		return remainder(x.WithParens(0))
	}
	return t
}

func (e *Evaluator) flattenAd(x classad.Expr) term {
	v := written(x, e.at)
	ad, _ := v.Ad()
	var attrs []classad.Attr
	e.within(binding{at: e.enter(v)}, func() {
		for name, y := range ad.All() {
			attrs = append(attrs, classad.Attr{Name: name, Expr: e.flattenWhole(y).expr()})
		}
	})
	return remainder(classad.Nested(classad.NewAd(attrs...)).Expr())
}

func (e *Evaluator) flattenConditional(x classad.Expr) term {
	condition := e.flattenWhole(x.Arg(0))
	if !condition.open {
		switch operator.TruthOf(condition.value) {
		case operator.True:
			return e.flattenWhole(x.Arg(1))
		case operator.False:
			return e.flattenWhole(x.Arg(2))
		case operator.Error:
			return term{value: classad.Error()}
		}
		condition = remainder(x.Arg(0))
	}
	return remainder(classad.Cond(condition.expr(), e.flattenWhole(x.Arg(1)).expr(), e.flattenWhole(x.Arg(2)).expr()))
}

// flattenOperands folds x if all its operands fold. A list never does.
func (e *Evaluator) flattenOperands(x classad.Expr) term {
	if x.Op() == classad.OpCall && e.env.Funcs.Lookup(x.Name()) == nil {
		return term{value: classad.Error()}
	}
	open := x.Op() == classad.OpList
	operands := make([]classad.Expr, x.Len())
	for i := range operands {
		t := e.flattenWhole(x.Arg(i))
		operands[i], open = t.expr(), open || t.open
	}
	switch {
	case open:
		return remainder(x.WithParens(0).WithArgs(operands...))
	case x.Op() != classad.OpCall: // a function may look at how its arguments are written
		x = x.WithArgs(operands...)
	}
	return term{value: e.export(e.eval(x))}
}

// regroups reports whether HTCondor's classad/operators.cpp takes op to be
// commutative and associative.
func regroups(op classad.Op) bool {
	switch op {
	case classad.OpAdd, classad.OpMul, classad.OpAnd, classad.OpOr, classad.OpBitAnd, classad.OpBitOr, classad.OpBitXor:
		return true
	}
	return false
}

// regroup joins two terms with op, moving their values to the front.
func (e *Evaluator) regroup(op classad.Op, a, b term) term {
	if t, ok := e.absorb(op, &a, b); ok {
		return t
	}
	if t, ok := e.absorb(op, &b, a); ok {
		return t
	}
	if (a.isSplit() || b.isSplit()) && a.op != op && b.op != op {
		return remainder(classad.Binary(op, e.join(a).expr(), e.join(b).expr()))
	}
	var values []classad.Value
	var rests []classad.Expr
	for _, t := range [...]term{a, b} {
		if t.op != op {
			t = e.join(t)
		}
		if t.open {
			rests = append(rests, t.rest)
		}
		if !t.open || t.isSplit() {
			values = append(values, t.value)
		}
	}
	if len(values) == 2 {
		values[0] = operator.Binary(op, values[0], values[1])
	}
	if len(rests) == 2 {
		rests[0] = classad.Binary(op, rests[0], rests[1])
	}
	switch {
	case rests == nil:
		return term{value: values[0]}
	case values == nil:
		return remainder(rests[0])
	}
	return term{value: values[0], rest: rests[0], open: true, op: op}
}

// absorb simplifies && and || between a value and an open term. Where it cannot,
// it still turns a number into the boolean that it counts as.
func (e *Evaluator) absorb(op classad.Op, known *term, unknown term) (t term, ok bool) {
	truth := operator.TruthOf(known.value)
	if op != classad.OpAnd && op != classad.OpOr || known.open || !unknown.open || truth > operator.True {
		return term{}, false
	}
	known.value = truth.Value()
	if op == classad.OpAnd && truth == operator.True {
		return e.join(unknown), true
	}
	return *known, op == classad.OpAnd || truth == operator.True
}
