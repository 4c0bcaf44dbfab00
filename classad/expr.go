package classad

import (
	"iter"
	"slices"
)

// An Expr is an expression tree. The zero Expr is the literal undefined.
// Expressions never change, and are safe to share between goroutines.
type Expr struct {
	_ [0]func() // == would compare operands by address; use Equal
	c cell
}

// Ref returns a reference to the attribute with the given name.
func Ref(name Name) Expr { return Expr{c: nameCell(OpRef, name)} }

// RootRef returns .name, a reference that starts at the outermost ad.
func RootRef(name Name) Expr { return Expr{c: nameCell(OpRootRef, name)} }

// Select returns base.name.
func Select(base Expr, name Name) Expr { return compose(OpSelect, []Expr{base, Ref(name)}) }

// Call returns a call of the named function.
func Call(name Name, args ...Expr) Expr {
	return compose(OpCall, append(append(make([]Expr, 0, len(args)+1), args...), Ref(name)))
}

// ListOf returns a list of the given expressions.
func ListOf(elements ...Expr) Expr { return compose(OpList, slices.Clone(elements)) }

// Index returns base[index].
func Index(base, index Expr) Expr { return compose(OpIndex, []Expr{base, index}) }

// Cond returns condition ? then : otherwise.
func Cond(condition, then, otherwise Expr) Expr {
	return compose(OpCond, []Expr{condition, then, otherwise})
}

// Unary applies a prefix operator. Any other op gives the literal error.
func Unary(op Op, operand Expr) Expr {
	if !op.IsUnary() {
		return Error().Expr()
	}
	return compose(op, []Expr{operand})
}

// Binary applies an infix operator. Any other op gives the literal error.
func Binary(op Op, left, right Expr) Expr {
	if !op.IsBinary() {
		return Error().Expr()
	}
	return compose(op, []Expr{left, right})
}

// compose takes ownership of operands. A name, if op has one, comes last.
func compose(op Op, operands []Expr) Expr {
	var summary summary
	for _, x := range operands {
		summary.add(x)
	}
	if op.isNamed() {
		operands = operands[:len(operands)-1]
	}
	return Expr{c: operandsCell(summary.head(op), summary.hash(op), operands)}
}

// Op returns what sort of expression x is.
func (x Expr) Op() Op { return x.c.op() }

// Value returns the value that a literal, a list or an ad spells, with nothing
// inside it evaluated. It reports false for any other expression.
func (x Expr) Value() (v Value, ok bool) {
	if op := x.Op(); op != OpLiteral && op != OpList && op != OpAd {
		return Value{}, false
	}
	x.c.head &^= spellingBits
	return Value{c: x.c}, true
}

// IsConstant reports whether x is a literal, or a list or ad of constants.
func (x Expr) IsConstant() bool { return x.Op() == OpLiteral || x.c.head&constantBit != 0 }

// Name returns the name in a reference, a selection or a call, else the zero Name.
func (x Expr) Name() Name {
	switch op := x.Op(); {
	case op == OpRef || op == OpRootRef:
		return x.c.name()
	case op.isNamed():
		return x.c.operand(x.c.count()).c.name()
	}
	return Name{}
}

func (x Expr) args() []Expr {
	if x.Op() < OpList {
		return nil
	}
	return x.c.operands()
}

// Len returns the number of operands, arguments or list elements.
func (x Expr) Len() int {
	if x.Op() < OpList {
		return 0
	}
	return x.c.count()
}

// Arg returns operand i, counting from 0, or undefined if there is none.
func (x Expr) Arg(i int) Expr {
	if x.Op() < OpList || uint(i) >= uint(x.c.count()) {
		return Expr{}
	}
	return x.c.operand(i)
}

// Args returns the operands, arguments or list elements, in order.
func (x Expr) Args() iter.Seq[Expr] { return slices.Values(x.args()) }

// Height returns the number of levels below x: 0 for a literal or a reference.
// It stops growing at about a million.
func (x Expr) Height() int {
	if x.Op() < OpAd {
		return 0
	}
	return int(x.c.head >> heightShift & maxHeight)
}

// Parens returns how many pairs of parentheses were written around x. They
// change how it prints and nothing else.
func (x Expr) Parens() int { return int(x.c.head >> parensShift & maxParens) }

// WithParens returns x inside exactly n pairs of parentheses. Printing adds a
// pair by itself wherever precedence needs one.
func (x Expr) WithParens(n int) Expr {
	x.c.head = x.c.head&^parensField | uint64(min(max(n, 0), maxParens))<<parensShift
	return x
}
