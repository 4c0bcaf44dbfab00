package classad

import (
	"iter"
	"slices"
)

// Walk returns x and every expression inside it, parents first and from left to
// right. It enters lists and nested ads.
func (x Expr) Walk() iter.Seq[Expr] {
	return func(yield func(Expr) bool) {
		for stack := append(make([]Expr, 0, 32), x); len(stack) > 0; {
			top := len(stack) - 1
			next := stack[top]
			if !yield(next) {
				return
			}
			stack = append(stack[:top], next.args()...)
			if next.Op() == OpAd {
				for _, value := range next.c.ad().All() {
					stack = append(stack, value)
				}
			}
			slices.Reverse(stack[top:])
		}
	}
}

// WithArgs returns x with other operands, arguments or list elements, and the
// same operator, name and parentheses. Only a list or a call may change their
// number; any other wrong count gives the literal error.
func (x Expr) WithArgs(args ...Expr) Expr {
	op := x.Op()
	switch {
	case op != OpList && op != OpCall && len(args) != x.Len():
		return Error().Expr()
	case op < OpList:
		return x
	}
	operands := append(make([]Expr, 0, len(args)+1), args...)
	if op.isNamed() {
		operands = append(operands, Ref(x.Name()))
	}
	return compose(op, operands).WithParens(x.Parens())
}
