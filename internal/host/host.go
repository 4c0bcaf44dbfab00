// Package host is what the evaluator offers to the standard functions, beyond
// the funcs.Context that every function gets.
//
// Inside an evaluation a list or an ad is shallow: its parts are evaluated only
// when they are needed, in the scope where they were written. The standard
// functions work on such values, as HTCondor's do. No value outside this module
// is shallow.
package host

import "github.com/classads-go/classads/classad"

// An Evaluation is the evaluation that a function was called from.
type Evaluation interface {
	// Shallow evaluates x, an argument of the call, where the call was written.
	Shallow(x classad.Expr) classad.Value

	// Export evaluates everything inside a shallow value.
	Export(v classad.Value) classad.Value

	// Blame names the function that any panic or failure from now on is reported
	// under, and returns the name that it replaces.
	Blame(name string) (outer string)

	// Parse parses an expression, and reports whether it could. Text that is past
	// one of the parser's limits also cuts the evaluation short.
	Parse(text string) (x classad.Expr, ok bool)

	// Follow is Shallow for an expression from elsewhere, such as one parsed from
	// a string. It counts as a reference towards the depth limit.
	Follow(x classad.Expr) classad.Value

	// FollowIn is Follow as if x were written inside ad, an ad value. Names that
	// neither ad nor the ads around it have are sought in the other party to the match.
	FollowIn(ad classad.Value, x classad.Expr) classad.Value

	// Element evaluates element i of a list where the list was written. The
	// number of elements is list.Expr().Len().
	Element(list classad.Value, i int) classad.Value

	// Own returns an attribute, unevaluated, of the innermost ad around the call.
	Own(name classad.Name) (x classad.Expr, ok bool)

	// Definition returns, unevaluated, the attribute that a reference (name,
	// .name or base.name) would lead to from the call.
	Definition(ref classad.Expr) (x classad.Expr, ok bool)

	// Unresolved returns the references that x, if written at the call, makes
	// to attributes outside the ad, such as "Memory" or "TARGET.Memory".
	Unresolved(x classad.Expr) []string
}

// Of returns the evaluation behind a funcs.Context that package eval made.
func Of(ctx any) Evaluation { return ctx.(Evaluation) }
