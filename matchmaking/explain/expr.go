package explain

import (
	"iter"
	"slices"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/matchmaking/internal/exprs"
)

// links returns the operands of a chain of &&.
func links(x classad.Expr) []classad.Expr { return exprs.Terms(x, classad.OpAnd) }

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
	return exprs.Join(classad.OpAnd, kept)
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

// inOtherAd turns MY.x into TARGET.x, and the reverse.
func inOtherAd(x classad.Expr) classad.Expr {
	other := "MY"
	if scopeOf(x) == inMy {
		other = "TARGET"
	}
	return classad.Select(classad.Ref(classad.NewName(other)), x.Name())
}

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

func isUndefined(v classad.Value) bool { return v.Kind() == classad.UndefinedKind }

func isNumber(v classad.Value) bool {
	return v.Kind() == classad.IntKind || v.Kind() == classad.RealKind
}

// number returns v as a float, or 0 if it is no number.
func number(v classad.Value) float64 {
	f, _ := v.Number()
	return f
}
