// Package exprs takes expressions apart and puts them together.
package exprs

import "github.com/classads-go/classads/classad"

// maxTerms is past any chain that the parser accepts. It bounds the walk over a
// tree that was built to share its parts.
const maxTerms = 1 << 20

// Terms returns the operands of a chain such as a && b && c, in order and
// whatever its parentheses. Any other x is its own only term.
func Terms(x classad.Expr, op classad.Op) []classad.Expr { return AppendTerms(nil, x, op) }

// AppendTerms appends the [Terms] of x to dst. For a chain of ordinary length it
// allocates nothing else.
func AppendTerms(dst []classad.Expr, x classad.Expr, op classad.Op) []classad.Expr {
	pending := append(make([]classad.Expr, 0, 16), x)
	for first := len(dst); len(pending) > 0; {
		x, pending = pending[len(pending)-1], pending[:len(pending)-1]
		if x.Op() == op && len(dst)-first < maxTerms {
			pending = append(pending, x.Arg(1), x.Arg(0))
		} else {
			dst = append(dst, x)
		}
	}
	return dst
}

// Join is the reverse of [Terms]. There must be a term.
func Join(op classad.Op, terms []classad.Expr) classad.Expr {
	x := terms[0]
	for _, term := range terms[1:] {
		x = classad.Binary(op, x, term)
	}
	return x
}

// IsComparison reports whether op is ==, <, =?= or one of their kin.
func IsComparison(op classad.Op) bool { return classad.OpEq <= op && op <= classad.OpGe }

// IsCall reports whether x calls the function, which is named in lower case.
func IsCall(x classad.Expr, name string) bool {
	return x.Op() == classad.OpCall && x.Name().Lower() == name
}

// Literal returns the value of an attribute that is written out, else undefined.
func Literal(ad *classad.Ad, name string) classad.Value {
	x, _ := ad.Lookup(name)
	v, _ := x.Value()
	return v
}

// Has reports whether an ad has the named attribute.
func Has(ad *classad.Ad, name classad.Name) bool {
	_, ok := ad.Get(name)
	return ok
}

// Attrs returns the attributes of an ad, in order.
func Attrs(ad *classad.Ad) []classad.Attr {
	attrs := make([]classad.Attr, 0, ad.Len())
	for name, x := range ad.All() {
		attrs = append(attrs, classad.Attr{Name: name, Expr: x})
	}
	return attrs
}

// IsIdentity reports whether op is =?= or =!=.
func IsIdentity(op classad.Op) bool { return op == classad.OpIs || op == classad.OpIsnt }

// IsOrdering reports whether op is <, <=, > or >=.
func IsOrdering(op classad.Op) bool { return classad.OpLt <= op && op <= classad.OpGe }

// IsArithmetic reports whether op is +, -, *, / or %, with two operands.
func IsArithmetic(op classad.Op) bool { return classad.OpAdd <= op && op <= classad.OpMod }

// IsLogic reports whether op is &&, || or !.
func IsLogic(op classad.Op) bool {
	return op == classad.OpAnd || op == classad.OpOr || op == classad.OpNot
}

// Scalar returns the value of x if it is a literal, and not a list or an ad.
func Scalar(x classad.Expr) (classad.Value, bool) {
	if x.Op() != classad.OpLiteral {
		return classad.Undefined(), false
	}
	return x.Value()
}

// Text returns the value of x if it is a string literal.
func Text(x classad.Expr) (string, bool) {
	v, _ := x.Value()
	return v.Text()
}

// IsUndefined reports whether x is the literal undefined.
func IsUndefined(x classad.Expr) bool {
	v, ok := Scalar(x)
	return ok && v.Kind() == classad.UndefinedKind
}

// IsNumber reports whether v is an integer or a real, and not a boolean.
func IsNumber(v classad.Value) bool {
	return v.Kind() == classad.IntKind || v.Kind() == classad.RealKind
}

// Float returns v as a float, or 0 if it is no number.
func Float(v classad.Value) float64 {
	f, _ := v.Number()
	return f
}
