package funcs

import (
	"math"
	"math/big"
	"math/bits"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/internal/operator"
)

func mathFuncs() []Func {
	return []Func{
		rounding("floor", down),
		rounding("ceil", up),
		rounding("ceiling", up),
		rounding("round", toEven),
		defineTwo("pow", pow),
		defineTwo("quantize", quantize),
		{Name: "random", MaxArgs: 1, Call: random, shallowCode: codeOf(random)},
	}
}

// A direction is a way to round. Passing math.Floor or its kin instead would turn
// one instruction into a slow call.
type direction uint8

const (
	down direction = iota
	up
	toEven
)

func rounding(name string, way direction) Func {
	return defineOne(name, func(ctx Context, number value) value {
		if number.Kind() != classad.RealKind {
			number = toNumber(ctx, number)
		}
		f, isReal := number.Real()
		switch {
		case !isReal:
			return number
		case way == down:
			f = math.Floor(f)
		case way == up:
			f = math.Ceil(f)
		default:
			f = math.RoundToEven(f)
		}
		if n, ok := truncate(f); ok {
			return classad.Int(n)
		}
		return classad.Error()
	})
}

func pow(ctx Context, x, y value) value {
	m, isWhole := x.Int()
	if n, ok := y.Int(); ok && isWhole && n >= 0 {
		ctx.Charge(int(min(n, 64))/8, 0)
		return integerPower(m, n)
	}
	base, baseOK := toReal(ctx, x)
	exponent, exponentOK := toReal(ctx, y)
	if !baseOK || !exponentOK || !ctx.Charge(powerSteps, 0) {
		return classad.Error()
	}
	return classad.Real(power(base, exponent))
}

// integerPower is exact, or error if the result does not fit.
func integerPower(base, exponent int64) value {
	factor, product := uint64(max(base, -base)), uint64(1) // the least integer becomes 1<<63
	if factor <= 1 {
		exponent = min(exponent, 2+exponent%2)
	}
	for range exponent { // at most 64 times, for then it has overflowed
		var carry uint64
		carry, product = bits.Mul64(product, factor)
		if carry != 0 || product > 1<<63 {
			return classad.Error()
		}
	}
	switch {
	case base < 0 && exponent%2 == 1:
		return classad.Int(-int64(product))
	case product == 1<<63:
		return classad.Error()
	}
	return classad.Int(int64(product))
}

// quantize rounds up to a multiple of a step. Given a list, it picks the first
// element that is large enough, or else uses the last as the step.
func quantize(ctx Context, x, step value) value {
	if isList(step) {
		var settled bool
		step, settled = firstAtLeast(ctx, step, x)
		if settled {
			return step
		}
	}
	n, isInt := x.Int()
	if unit, _ := step.Int(); isInt && unit != 0 {
		// The division truncates, as in HTCondor's classad/fnCall.cpp: quantize(-9, 8) is 0.
		if isSmall(n) && isSmall(unit) {
			return classad.Int((n + unit - 1) / unit * unit)
		}
		return quantizeWide(ctx, n, unit)
	}
	const negligible = 1e-8
	f, isNumber := toReal(ctx, x)
	unit, hasUnit := toReal(ctx, step)
	switch {
	case !isNumber || !hasUnit:
		return classad.Error()
	case math.Abs(unit) <= negligible:
		return x
	}
	multiple := math.Ceil(f/unit) * unit
	if math.IsInf(multiple, 0) && !math.IsInf(f, 0) {
		return classad.Error()
	}
	return classad.Real(multiple)
}

// isSmall reports whether n can be added to another such number without overflow.
func isSmall(n int64) bool { return -1<<62 < n && n < 1<<62 }

// quantizeWide is (n + unit - 1) / unit * unit, or error if that does not fit.
func quantizeWide(ctx Context, n, unit int64) value {
	const wideSteps = 20
	wide, wideUnit := big.NewInt(n), big.NewInt(unit)
	wide.Add(wide, wideUnit).Sub(wide, big.NewInt(1)).Quo(wide, wideUnit).Mul(wide, wideUnit)
	if !ctx.Charge(wideSteps, 0) || !wide.IsInt64() {
		return classad.Error()
	}
	return classad.Int(wide.Int64())
}

// firstAtLeast settles on the first element that is at least x, or on error if
// it meets what is no number. Otherwise it returns the last element, or 0.
func firstAtLeast(ctx Context, list, x value) (v value, settled bool) {
	least := toNumber(ctx, x)
	if isError(least) {
		return least, true
	}
	v = classad.Int(0)
	for v = range elements(ctx, list) {
		switch operator.Compare(classad.OpGe, toNumber(ctx, v), least) {
		case operator.Error:
			return classad.Error(), true
		case operator.True:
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
