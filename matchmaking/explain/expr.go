package explain

import (
	"iter"
	"slices"

	"github.com/classads-go/classads/classad"
)

// links returns the operands of a chain of &&, from left to right.
func links(x classad.Expr) []classad.Expr {
	var all []classad.Expr
	for pending := []classad.Expr{x}; len(pending) > 0; {
		x, pending = pending[len(pending)-1], pending[:len(pending)-1]
		if x.Op() == classad.OpAnd && len(all) < maxLinks {
			pending = append(pending, x.Arg(1), x.Arg(0))
		} else {
			all = append(all, x)
		}
	}
	return all
}

// maxLinks is past any chain that the parser accepts. It bounds the walk over a
// tree that was built to share its parts.
const maxLinks = 1 << 20

// maxRewriteHeight bounds the recursion of replace.
const maxRewriteHeight = 200

// replaceInClauses returns the chain x with part replaced in the chosen clauses.
// A clause that becomes true is dropped.
func replaceInClauses(x classad.Expr, chosen func(classad.Expr) bool, part, with classad.Expr) classad.Expr {
	all := links(x)
	if len(all) > maxChain { // it is one clause, of which part may be an operand
		chosen = func(classad.Expr) bool { return true }
	}
	var kept []classad.Expr
	for _, link := range all {
		if chosen(link) {
			if link = replace(link, part, with); link.Equal(alwaysTrue) {
				continue
			}
		}
		kept = append(kept, link)
	}
	if len(kept) == 0 {
		return alwaysTrue
	}
	x = kept[0]
	for _, link := range kept[1:] {
		x = classad.Binary(classad.OpAnd, x, link)
	}
	return x
}

var alwaysTrue = classad.Bool(true).Expr()

func replace(x, part, with classad.Expr) classad.Expr {
	switch {
	case x.Equal(part):
		return with.WithParens(x.Parens())
	case x.Height() <= part.Height() || x.Height() > maxRewriteHeight || x.Len() == 0:
		return x
	}
	args := slices.Collect(x.Args())
	for i, arg := range args {
		args[i] = replace(arg, part, with)
	}
	return x.WithArgs(args...)
}

// A scope is where a reference looks for its attribute.
type scope uint8

const (
	notAReference scope = iota
	inEither
	inMy
	inTarget
)

func scopeOf(x classad.Expr) scope {
	switch base := x.Arg(0); {
	case x.Op() == classad.OpRef && !isScopeName(x):
		return inEither
	case x.Op() != classad.OpSelect || !isScopeName(base):
		return notAReference
	case base.Name().Lower() == "my":
		return inMy
	}
	return inTarget
}

func isScopeName(x classad.Expr) bool {
	return x.Op() == classad.OpRef && (x.Name().Lower() == "my" || x.Name().Lower() == "target")
}

// renamed returns the reference x with another name, in the same scope.
func renamed(x classad.Expr, name string) classad.Expr {
	if x.Op() == classad.OpSelect {
		return classad.Select(x.Arg(0), classad.NewName(name))
	}
	return classad.Ref(classad.NewName(name))
}

func isComparison(op classad.Op) bool { return classad.OpEq <= op && op <= classad.OpGe }

// maxWalk is how many parts of a clause are searched for names and literals.
const maxWalk = 1000

func firstParts(x classad.Expr) iter.Seq[classad.Expr] {
	return func(yield func(classad.Expr) bool) {
		n := 0
		for part := range x.Walk() {
			if n++; n > maxWalk || !yield(part) {
				return
			}
		}
	}
}

// literal returns the value of an attribute that is written out, else undefined.
func literal(ad *classad.Ad, name string) classad.Value {
	x, _ := ad.Lookup(name)
	v, _ := x.Value()
	return v
}

func isUndefined(v classad.Value) bool { return v.Kind() == classad.UndefinedKind }

// number returns v as a float, or 0 if it is no number.
func number(v classad.Value) float64 {
	f, _ := v.Number()
	return f
}
