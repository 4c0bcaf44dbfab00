package funcs

import (
	"math"
	"math/bits"

	"github.com/classads-go/classads/classad"
)

func mathFuncs() []Func {
	return []Func{
		rounding("floor", floor),
		rounding("ceil", ceil),
		rounding("ceiling", ceil),
		rounding("round", roundToEven),
		define("pow", 2, 2, pow),
		define("quantize", 2, 2, quantize),
		{Name: "random", MaxArgs: 1, Call: random},
	}
}

// Called directly, each of these is one instruction. As values, math's own are
// far slower.
func floor(f float64) float64       { return math.Floor(f) }
func ceil(f float64) float64        { return math.Ceil(f) }
func roundToEven(f float64) float64 { return math.RoundToEven(f) }

func rounding(name string, round func(float64) float64) Func {
	return define(name, 1, 1, func(ctx Context, args []value) value {
		if n, ok := args[0].Int(); ok {
			return classad.Int(n)
		}
		f, ok := args[0].Real()
		if !ok {
			f, ok = toReal(ctx, args[0])
		}
		if !ok {
			return classad.Error()
		}
		return intOrError(round(f))
	})
}

func pow(ctx Context, args []value) value {
	base, baseOK := toReal(ctx, args[0])
	exponent, exponentOK := toReal(ctx, args[1])
	if !baseOK || !exponentOK || !ctx.Charge(powerSteps, 0) {
		return classad.Error()
	}
	if n, ok := args[1].Int(); ok && n >= 0 && args[0].Kind() == classad.IntKind {
		// As in HTCondor, even integers are raised as reals, and keep 53 bits.
		magnitude := power(math.Abs(base), exponent)
		if base < 0 && n%2 == 1 {
			magnitude = -magnitude
		}
		return intOrError(magnitude)
	}
	return classad.Real(power(base, exponent))
}

// quantize rounds up to a multiple of a step. Given a list, it picks the first
// element that is large enough, or else uses the last as the step.
func quantize(ctx Context, args []value) value {
	x, step := args[0], args[1]
	if isList(step) {
		var settled bool
		if step, settled = firstAtLeast(ctx, step, x); settled {
			return step
		}
	}
	n, isInt := x.Int()
	if unit, _ := step.Int(); isInt && unit != 0 {
		// This truncates and wraps as HTCondor does: quantize(-9, 8) is 0.
		return classad.Int((n + unit - 1) / unit * unit)
	}
	const negligible = 1e-8
	f, isNumber := toReal(ctx, x)
	switch unit, hasUnit := toReal(ctx, step); {
	case !isNumber || !hasUnit:
		return classad.Error()
	case math.Abs(unit) <= negligible:
		return x
	default:
		return classad.Real(math.Ceil(f/unit) * unit)
	}
}

// firstAtLeast settles on the first element that is at least x, or on error if
// it meets what is no number. Otherwise it returns the last element, or 0.
func firstAtLeast(ctx Context, list, x value) (v value, settled bool) {
	f, ok := toReal(ctx, x)
	if !ok {
		return classad.Error(), true
	}
	v = classad.Int(0)
	for v = range elements(ctx, list) {
		switch size, ok := toReal(ctx, v); {
		case !ok:
			return classad.Error(), true
		case size >= f:
			return v, true
		}
	}
	return v, false
}

func random(ctx Context, args []value) value {
	limit := classad.Real(1)
	if len(args) > 0 {
		limit = args[0]
	}
	if n, ok := limit.Int(); ok && n > 0 {
		scaled, _ := bits.Mul64(ctx.Random(), uint64(n))
		return classad.Int(int64(scaled))
	}
	if f, ok := limit.Real(); ok && f > 0 {
		return classad.Real(f * (float64(ctx.Random()>>11) / (1 << 53)))
	}
	return classad.Error()
}
