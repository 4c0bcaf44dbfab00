package lint

import (
	"iter"
	"slices"

	"github.com/classads-go/classads/classad"
)

// parts returns x and its operands at every depth, each with its parent. A
// reference such as TARGET.Memory is one part. Nested ads, whose names have
// their own scope, are not entered.
func parts(x classad.Expr) iter.Seq2[classad.Expr, classad.Expr] {
	return func(yield func(part, parent classad.Expr) bool) {
		type link struct{ part, parent classad.Expr }
		for stack := append(make([]link, 0, 16), link{part: x}); len(stack) > 0; {
			top := stack[len(stack)-1]
			stack = stack[:len(stack)-1]
			if !yield(top.part, top.parent) {
				return
			}
			if _, isReference := asReference(top.part); isReference || top.part.IsConstant() {
				continue
			}
			for i := top.part.Len() - 1; i >= 0; i-- {
				stack = append(stack, link{top.part.Arg(i), top.part})
			}
		}
	}
}

// A scope is where a reference says to look.
type scope uint8

const (
	unscoped scope = iota
	inMy
	inTarget
)

// A reference is Name, MY.Name or TARGET.Name.
type reference struct {
	scope scope
	name  classad.Name
}

func asReference(x classad.Expr) (reference, bool) {
	if x.Op() == classad.OpRef {
		return reference{unscoped, x.Name()}, true
	}
	if x.Op() == classad.OpSelect && x.Arg(0).Op() == classad.OpRef {
		switch x.Arg(0).Name().Lower() {
		case "my":
			return reference{inMy, x.Name()}, true
		case "target":
			return reference{inTarget, x.Name()}, true
		}
	}
	return reference{}, false
}

// references returns the references written in x, from left to right.
func references(x classad.Expr) iter.Seq[reference] {
	return func(yield func(reference) bool) {
		for part := range parts(x) {
			if r, ok := asReference(part); ok && !yield(r) {
				return
			}
		}
	}
}

// mentions reports whether x has a reference to the name, given in lower case.
func mentions(x classad.Expr, name string) bool {
	for r := range references(x) {
		if r.name.Lower() == name {
			return true
		}
	}
	return false
}

func isIdentity(op classad.Op) bool   { return op == classad.OpIs || op == classad.OpIsnt }
func isArithmetic(op classad.Op) bool { return classad.OpAdd <= op && op <= classad.OpMod }
func isLogic(op classad.Op) bool {
	return op == classad.OpAnd || op == classad.OpOr || op == classad.OpNot
}

// isBare reports whether x is one of the operators, with no parentheses around it.
func isBare(x classad.Expr, ops ...classad.Op) bool {
	return x.Parens() == 0 && slices.Contains(ops, x.Op())
}

// literal returns the value of a literal, and false for a list or an ad too.
func literal(x classad.Expr) (classad.Value, bool) {
	v, _ := x.Value()
	return v, x.Op() == classad.OpLiteral
}

func isUndefined(x classad.Expr) bool {
	v, ok := literal(x)
	return ok && v.Kind() == classad.UndefinedKind
}

func text(x classad.Expr) (string, bool) {
	v, _ := x.Value()
	return v.Text()
}

func isNumber(v classad.Value) bool {
	return v.Kind() == classad.IntKind || v.Kind() == classad.RealKind
}

func asNumber(v classad.Value) float64 {
	f, _ := v.Number()
	return f
}

func has(ad *classad.Ad, name classad.Name) bool {
	_, ok := ad.Get(name)
	return ok
}

// underlay returns ad, with the attributes of defaults that it lacks.
func underlay(ad, defaults *classad.Ad) *classad.Ad {
	var lacking []classad.Attr
	for name, x := range defaults.All() {
		if !has(ad, name) {
			lacking = append(lacking, classad.Attr{Name: name, Expr: x})
		}
	}
	return ad.With(lacking...)
}
