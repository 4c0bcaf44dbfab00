package funcs

import (
	"iter"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/internal/host"
)

// Short names for what every function mentions.
type (
	value = classad.Value
	body  = func(Context, []value) value
)

// define returns a pure function of evaluated arguments.
func define(name string, minArgs, maxArgs int, call body) Func {
	return Func{Name: name, MinArgs: minArgs, MaxArgs: maxArgs, Pure: true, Call: call, shallowCode: codeOf(call)}
}

// defineOne is define for a function of exactly one argument.
func defineOne(name string, call func(ctx Context, x value) value) Func {
	f := define(name, 1, 1, func(ctx Context, args []value) value { return call(ctx, args[0]) })
	f.OfOne = call
	return f
}

// defineTwo is define for a function of exactly two arguments.
func defineTwo(name string, call func(ctx Context, x, y value) value) Func {
	f := define(name, 2, 2, func(ctx Context, args []value) value { return call(ctx, args[0], args[1]) })
	f.OfTwo = call
	return f
}

// defineLazy returns a pure function that evaluates its own arguments.
func defineLazy(name string, minArgs, maxArgs int, lazy func(Context, classad.Expr) value) Func {
	return Func{Name: name, MinArgs: minArgs, MaxArgs: maxArgs, Pure: true, Lazy: lazy}
}

func isUndefined(v value) bool { return v.Kind() == classad.UndefinedKind }
func isError(v value) bool     { return v.Kind() == classad.ErrorKind }
func isList(v value) bool      { return v.Kind() == classad.ListKind }

// rejected is the usual result for an argument of the wrong type: undefined
// passes through, and all else is error.
func rejected(v value) value {
	if isUndefined(v) {
		return v
	}
	return classad.Error()
}

// propagated returns error if any argument is error, or else undefined if any
// is undefined.
func propagated(args []value) (v value, ok bool) {
	for _, arg := range args {
		if isError(arg) {
			return arg, true
		}
		ok = ok || isUndefined(arg)
	}
	return classad.Undefined(), ok
}

// textArg returns string argument i, having paid to read it, or fallback if the
// call has no such argument.
func textArg(ctx Context, args []value, i int, fallback string) (s string, ok bool) {
	if i >= len(args) {
		return fallback, true
	}
	return readText(ctx, args[i])
}

// readText returns the value of a string, having paid to read it.
func readText(ctx Context, v value) (s string, ok bool) {
	s, ok = v.Text()
	return s, ok && payToRead(ctx, len(s))
}

// Prices are set so that a step is about ten nanoseconds of work in every function.
const (
	// bytesPerStep is how much text one step pays to read or write.
	bytesPerStep = 8
	// bytesPerElement covers a list element and the slices it is gathered in.
	bytesPerElement = 64
)

func payToRead(ctx Context, n int) bool  { return n < bytesPerStep || ctx.Charge(n/bytesPerStep, 0) }
func payToWrite(ctx Context, n int) bool { return ctx.Charge(1+n/bytesPerStep, n) }

// elements evaluates a list's elements, paying for each. It stops early if the
// evaluation is cut short, after which no result matters.
func elements(ctx Context, list value) iter.Seq[value] {
	return func(yield func(value) bool) {
		const maxUnpaid = 64
		x, unpaid := list.Expr(), 0
		for i := range x.Len() {
			v, ok := x.Arg(i).Value()
			if !ok || v.Kind() >= classad.ListKind {
				v = host.Of(ctx).Element(list, i)
			}
			s, _ := v.Text()
			unpaid += 1 + len(s)/bytesPerStep
			if unpaid > maxUnpaid {
				if !ctx.Charge(unpaid, 0) {
					return
				}
				unpaid = 0
			}
			if !yield(v) {
				break
			}
		}
		ctx.Charge(unpaid, 0)
	}
}

// collect makes a list, paying for each item.
func collect(ctx Context, items iter.Seq[value]) value {
	const stepsPerList, stepsPerItem, hashedPerStep = 10, 4, 64
	list := make([]value, 0, 8)
	ctx.Charge(stepsPerList, 0)
	for item := range items {
		if s, _ := item.Text(); !ctx.Charge(stepsPerItem+len(s)/hashedPerStep, bytesPerElement) {
			return classad.Error()
		}
		list = append(list, item)
	}
	return classad.List(list...)
}

// A builder gathers a string, paying for each part before adding it.
type builder struct {
	ctx    Context
	text   []byte
	failed bool
}

func (b *builder) add(s string) {
	b.failed = b.failed || !payToWrite(b.ctx, len(s))
	if !b.failed {
		b.text = append(b.text, s...)
	}
}

func (b *builder) value() value {
	if b.failed {
		return classad.Error()
	}
	return classad.String(string(b.text))
}
