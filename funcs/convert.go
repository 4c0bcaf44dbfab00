package funcs

import (
	"math"
	"strconv"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/internal/ascii"
	"github.com/classads-go/classads/internal/timetext"
)

func typeFuncs() []Func {
	return []Func{
		kindTest("isUndefined", classad.UndefinedKind),
		kindTest("isError", classad.ErrorKind),
		kindTest("isBoolean", classad.BoolKind),
		kindTest("isInteger", classad.IntKind),
		kindTest("isReal", classad.RealKind),
		kindTest("isString", classad.StringKind),
		kindTest("isAbstime", classad.AbsTimeKind),
		kindTest("isReltime", classad.RelTimeKind),
		kindTest("isList", classad.ListKind),
		kindTest("isClassAd", classad.AdKind),
		defineOne("bool", convertToBool),
		defineOne("int", convertToInt),
		defineOne("real", convertToReal),
		defineOne("string", convertToString),
	}
}

func kindTest(name string, kind classad.Kind) Func {
	return defineOne(name, func(_ Context, v value) value { return classad.Bool(v.Kind() == kind) })
}

func convertToBool(_ Context, v value) value {
	if f, ok := v.Number(); ok {
		return classad.Bool(f != 0)
	}
	if seconds, ok := v.RelTime(); ok {
		return classad.Bool(math.Trunc(seconds) != 0)
	}
	switch s, ok := v.Text(); {
	case !ok:
		return rejected(v)
	case ascii.EqualFold(s, "true"):
		return classad.Bool(true)
	case ascii.EqualFold(s, "false"):
		return classad.Bool(false)
	}
	return classad.Undefined()
}

func convertToInt(ctx Context, v value) value {
	if n, ok := toInt(ctx, v); ok {
		return classad.Int(n)
	}
	return rejected(v)
}

func convertToReal(ctx Context, v value) value {
	if f, ok := v.Number(); ok {
		return classad.Real(f) // the usual case, which saves a call
	}
	if f, ok := toReal(ctx, v); ok {
		return classad.Real(f)
	}
	return rejected(v)
}

func convertToString(ctx Context, v value) value {
	if s, ok := toText(ctx, v); ok {
		return classad.String(s)
	}
	return rejected(v)
}

// toInt keeps all 64 bits of a string of digits, which HTCondor reads as a real.
func toInt(ctx Context, v value) (n int64, ok bool) {
	number := toNumber(ctx, v)
	if f, isReal := number.Real(); isReal {
		return truncate(f)
	}
	return number.Int()
}

// truncate drops the fraction, and reports whether an integer can hold the rest.
func truncate(f float64) (n int64, ok bool) {
	if -(1<<63) <= f && f < 1<<63 {
		return int64(f), true
	}
	return 0, false
}

// intOrError is the integer that holds f less its fraction, or error.
func intOrError(f float64) value {
	if n, ok := truncate(f); ok {
		return classad.Int(n)
	}
	return classad.Error()
}

func toReal(ctx Context, v value) (f float64, ok bool) { return toNumber(ctx, v).Number() }

// toNumber returns an integer for whatever is whole by its kind or its spelling,
// a real for any other number, and otherwise error.
func toNumber(ctx Context, v value) value {
	switch v.Kind() {
	case classad.IntKind, classad.RealKind:
		return v
	case classad.BoolKind:
		f, _ := v.Number()
		return classad.Int(int64(f))
	case classad.AbsTimeKind:
		unix, _, _ := v.AbsTime()
		return classad.Int(unix)
	case classad.RelTimeKind:
		seconds, _ := v.RelTime()
		return intOrError(seconds) // HTCondor's classad/value.cpp drops the fraction
	}
	if s, ok := readText(ctx, v); ok {
		return readNumber(ctx, s)
	}
	return classad.Error()
}

// toText converts anything but undefined and error to a string, which it pays
// to read only if it had to make it.
func toText(ctx Context, v value) (s string, ok bool) {
	const integerSteps, timeSteps = 2, 30
	switch v.Kind() {
	case classad.UndefinedKind, classad.ErrorKind:
		return "", false
	case classad.StringKind:
		return v.Text()
	case classad.IntKind:
		n, _ := v.Int()
		return strconv.FormatInt(n, 10), ctx.Charge(integerSteps, 0)
	case classad.AbsTimeKind:
		unix, offset, _ := v.AbsTime()
		return string(timetext.AppendAbs(nil, unix, offset)), ctx.Charge(timeSteps, 0)
	case classad.RelTimeKind:
		seconds, ok := toReal(ctx, v)
		return string(timetext.AppendRel(nil, seconds)), ok && ctx.Charge(timeSteps, 0)
	case classad.RealKind:
		f, _ := v.Real()
		v = classad.Real(f) // forget that it was written as relTime("...")
	}
	return printed(ctx, classad.Printer{HTCondor: true}, v.Expr())
}

// printed returns the text of x. Its length is unknown until it is written, so
// we pay for ever more room until it fits.
func printed(ctx Context, printer classad.Printer, x classad.Expr) (s string, ok bool) {
	const bytesPerPrintStep, stepsPerAttribute = 2, 10
	v, _ := x.Value()
	ad, _ := v.Ad()
	sorting := stepsPerAttribute * ad.Len()
	for room := 64; room > 0 && ctx.Charge(sorting+room/bytesPerPrintStep, room); room *= 2 {
		printer.MaxBytes = room
		if text, err := printer.Append(nil, x); err == nil {
			return string(text), true
		}
	}
	return "", false
}
