package funcs

import (
	"time"

	"github.com/classads-go/classads/classad"
)

// A Func is a function that expressions can call.
type Func struct {
	Name string

	// A call with fewer than MinArgs or more than MaxArgs arguments gives error
	// and evaluates none of them. MaxArgs may be [Variadic].
	MinArgs, MaxArgs int

	// Pure promises that the result depends only on the arguments and on what
	// the function asks of its Context, which notes each request. Calls of a
	// pure function may be folded or remembered; other calls never are.
	Pure bool

	// Call receives the evaluated arguments. It must not keep the slice or ctx.
	Call func(ctx Context, args []classad.Value) classad.Value

	// Lazy, if set in place of Call, receives the call itself and evaluates the
	// arguments that it needs with [Context.Eval].
	Lazy func(ctx Context, call classad.Expr) classad.Value
}

// Variadic is the MaxArgs of a function that takes any number of arguments.
const Variadic = -1

// A Context is the evaluation that a function was called from, and a function's
// only way to attributes, the clock and randomness. Package eval implements it.
type Context interface {
	// Now returns the time, in the local zone. It is the same throughout one
	// evaluation.
	Now() time.Time

	// Zone returns the local zone, without reading the clock.
	Zone() *time.Location

	// Random returns uniformly distributed bits.
	Random() uint64

	// Charge pays for work and for memory before they are spent. If it reports
	// false the evaluation has been cut short, and the function should return.
	// No budget covers math.MaxInt steps.
	Charge(steps, bytes int) bool

	// Parse parses an expression, and reports whether it could. Text that is past
	// one of the parser's limits also cuts the evaluation short.
	Parse(text string) (x classad.Expr, ok bool)

	// Eval evaluates x, an argument of the call, where the call was written.
	Eval(x classad.Expr) classad.Value

	// Follow is Eval for an expression from elsewhere, such as one parsed from a
	// string. It counts as a reference towards the depth limit.
	Follow(x classad.Expr) classad.Value

	// FollowIn is Follow as if x were written inside ad, an evaluated ad value.
	// Names that neither ad nor the ads around it have are sought in the other
	// party to the match.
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
