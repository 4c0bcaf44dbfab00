package eval

import (
	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/internal/operator"
)

// base evaluates the left side of x.name or x[i]. For an ad it returns the scope
// of its attributes; for anything else, noScope and the value.
func (e *Evaluator) base(x classad.Expr) (at int32, v classad.Value) {
	if at := e.pronoun(x); at != noScope {
		return at, v
	}
	if x.Op() != classad.OpRef {
		v = e.eval(x)
	} else if b := e.find(x.Name(), e.at, true); b.whole {
		return b.at, v
	} else {
		v = e.valueOf(b)
	}
	if v.Kind() == classad.AdKind {
		return e.enter(v), classad.Error()
	}
	return noScope, v
}

// selectFromBase evaluates base.name, whose step has been paid for.
func (e *Evaluator) selectFromBase(x classad.Expr) classad.Value {
	mark := len(e.scopes)
	at, v := e.base(x.Arg(0))
	if at != noScope {
		return e.leave(mark, e.valueOf(e.find(x.Name(), at, false)))
	}
	return e.selectFrom(v, x.Name())
}

func (e *Evaluator) selectFrom(v classad.Value, name classad.Name) classad.Value {
	switch v.Kind() {
	case classad.UndefinedKind:
		return v
	case classad.AdKind:
		mark := len(e.scopes)
		return e.leave(mark, e.valueOf(e.find(name, e.enter(v), false)))
	case classad.ListKind:
		return e.mapList(v, func(element classad.Value) classad.Value { return e.selectFrom(element, name) })
	}
	return classad.Error()
}

// subscript evaluates base[index].
func (e *Evaluator) subscript(x classad.Expr) classad.Value {
	if !e.step() {
		return e.outOfSteps()
	}
	mark := len(e.scopes)
	at, v := e.base(x.Arg(0))
	index := e.eval(x.Arg(1))
	if at != noScope {
		if name, ok := index.Text(); ok {
			return e.leave(mark, e.attribute(name, at))
		}
		v = classad.Bool(true) // like the ad, neither undefined nor error
	}
	if i, ok := index.Int(); ok && v.Kind() == classad.ListKind && 0 <= i && i < int64(v.Expr().Len()) {
		return e.leave(mark, e.element(v, int(i)))
	}
	return operator.Mismatch(v, index).Value()
}

// attribute evaluates ad["name"], which unlike ad.name looks in that ad alone.
func (e *Evaluator) attribute(name string, at int32) classad.Value {
	if !e.charge(2+len(name)/speltPerStep, 0) {
		return classad.Error()
	}
	if e.reads == nil && e.source == nil {
		x, _ := e.scopes[at].ad.Lookup(name)
		return e.follow(x, at)
	}
	if e.spelt.String() != name {
		e.spelt = classad.NewName(name)
	}
	x, _ := e.own(e.spelt, at)
	return e.follow(x, at)
}

// element evaluates an element of a list where the list was written.
func (e *Evaluator) element(list classad.Value, i int) classad.Value {
	return e.follow(list.Expr().Arg(i), e.scopeOf(list))
}

// mapList returns a list of what f makes of each element's value.
func (e *Evaluator) mapList(list classad.Value, f func(classad.Value) classad.Value) classad.Value {
	x := list.Expr()
	const stepsPerList, stepsPerElement = 8, 3
	if !e.charge(stepsPerList+stepsPerElement*x.Len(), 2*valueBytes*x.Len()) || !e.descend(x) {
		return classad.Error()
	}
	items := make([]classad.Value, x.Len())
	for i := range items {
		items[i] = f(e.element(list, i))
	}
	e.ascend(x)
	return classad.List(items...)
}

// resolve returns what name, .name or base.name leads to, without evaluating it.
// It also returns the kind of the base, which is an ad where there is none.
func (e *Evaluator) resolve(ref classad.Expr, fallBack bool) (b binding, base classad.Kind) {
	switch ref.Op() {
	case classad.OpRef:
		b = e.find(ref.Name(), e.at, fallBack)
	case classad.OpRootRef:
		b = e.find(ref.Name(), e.root, false)
	case classad.OpSelect:
		at, v := e.base(ref.Arg(0))
		if at == noScope {
			return binding{}, v.Kind()
		}
		b = e.find(ref.Name(), at, false)
	}
	return b, classad.AdKind
}
