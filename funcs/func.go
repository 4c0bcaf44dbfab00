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

	// Pure promises that the result depends on the arguments alone. Calls of a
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

// A Context is the evaluation that a function was called from. Package eval
// implements it.
type Context interface {
	// Now returns the time, in the local zone. It is the same throughout one
	// evaluation.
	Now() time.Time

	// Random returns uniformly distributed bits.
	Random() uint64

	// Charge pays for work and for memory before they are spent. If it reports
	// false the evaluation has been cut short, and the function should return.
	Charge(steps, bytes int) bool

	// Eval evaluates x where the call was written.
	Eval(x classad.Expr) classad.Value

	// Element evaluates element i of a list where the list was written. The
	// number of elements is list.Expr().Len().
	Element(list classad.Value, i int) classad.Value
}
