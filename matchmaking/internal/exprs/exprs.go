// Package exprs takes expressions apart and puts them together.
package exprs

import "github.com/classads-go/classads/classad"

// maxTerms is past any chain that the parser accepts. It bounds the walk over a
// tree that was built to share its parts.
const maxTerms = 1 << 20

// Terms returns the operands of a chain such as a && b && c, in order and
// whatever its parentheses. Any other x is its own only term.
func Terms(x classad.Expr, op classad.Op) []classad.Expr {
	var all []classad.Expr
	for pending := []classad.Expr{x}; len(pending) > 0; {
		x, pending = pending[len(pending)-1], pending[:len(pending)-1]
		if x.Op() == op && len(all) < maxTerms {
			pending = append(pending, x.Arg(1), x.Arg(0))
		} else {
			all = append(all, x)
		}
	}
	return all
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
