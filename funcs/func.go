package funcs

import (
	"reflect"
	"time"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/internal/host"
)

// A Func is a function that expressions can call.
type Func struct {
	Name string

	// A call with fewer than MinArgs or more than MaxArgs arguments gives error
	// and evaluates none of them. MaxArgs may be [Variadic]; if it is left out, it
	// is the same as MinArgs. If both are left out, a call with arguments cuts
	// the evaluation short with a Go error that says so.
	MinArgs, MaxArgs int

	// Pure promises that the result depends only on the arguments and on what
	// the function asks of its Context, which notes each request. Calls of a
	// pure function may be folded or remembered; other calls never are.
	Pure bool

	// Call receives the arguments, with everything inside a list or an ad
	// evaluated too. Only MY and TARGET come as they are written, since they may
	// hold this very call. Call must not keep the slice or ctx.
	Call func(ctx Context, args []classad.Value) classad.Value

	// Lazy, if set in place of Call, receives the call itself and evaluates the
	// arguments that it needs with [Context.Eval].
	Lazy func(ctx Context, call classad.Expr) classad.Value

	// shallowCode is where Call's code is, if this package wrote it to take shallow
	// values. It is no flag, because a copy of a standard Func may get another Call.
	shallowCode uintptr

	direct
}

// direct holds a standard function's Call in a form that needs no slice, which
// halves the cost of calling it. Its fields are for package eval alone, and only
// the functions of [Standard] keep them.
type direct struct {
	OfOne func(ctx Context, x classad.Value) classad.Value
	OfTwo func(ctx Context, x, y classad.Value) classad.Value
}

// Variadic is the MaxArgs of a function that takes any number of arguments.
const Variadic = -1

// A Context is the evaluation that a function was called from, and a function's
// only way to attributes, the clock and randomness. Package eval implements it,
// and the standard functions take no other.
type Context interface {
	// Now returns the time, in the local zone. It is the same throughout one
	// evaluation.
	Now() time.Time

	// Zone returns the local zone, without reading the clock.
	Zone() *time.Location

	// Random returns uniformly distributed bits.
	Random() uint64

	// Charge pays for work and for memory before they are spent. A step is worth
	// about ten nanoseconds. If Charge reports false the evaluation has been cut
	// short, and the function should return. No budget covers math.MaxInt steps.
	Charge(steps, bytes int) bool

	// Eval evaluates x, an argument of the call, as it would be for [Func.Call].
	Eval(x classad.Expr) classad.Value

	// Fail cuts the evaluation short with a Go error that wraps err, and returns
	// the value error for the function to return. It is for a fault outside the
	// expression, such as a database that is down: isError cannot hide it.
	Fail(err error) classad.Value
}

func codeOf(call body) uintptr { return reflect.ValueOf(call).Pointer() }

// prepared returns f as the evaluator calls it, with shallow arguments.
func (f Func) prepared() *Func {
	if f.MaxArgs == 0 {
		f.MaxArgs = f.MinArgs
	}
	if f.Call == nil || codeOf(f.Call) == f.shallowCode {
		return &f
	}
	name, call := f.Name, f.Call
	f.Call = func(ctx Context, args []value) value {
		evaluation, ok := ctx.(host.Evaluation)
		if !ok {
			return call(ctx, args) // a test of the function, outside any evaluation
		}
		for i, arg := range args {
			if arg.Kind() >= classad.ListKind {
				args[i] = evaluation.Export(arg)
			}
		}
		if !ctx.Charge(0, 0) {
			return classad.Error()
		}
		outer := evaluation.Blame(name)
		v := call(ctx, args)
		evaluation.Blame(outer)
		return v
	}
	f.shallowCode = codeOf(f.Call)
	return &f
}
