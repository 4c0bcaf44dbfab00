package funcs

import "math"

// powerSteps is the price of one call of power.
const powerSteps = 40

// power is math.Pow rounded to a nearest real, as the C library's is. Go's is
// off by several units in the last place, which floor() would make visible.
func power(x, y float64) float64 {
	rough := math.Pow(x, y)
	switch size := math.Abs(rough); {
	case size == 0 || math.IsInf(size, 0) || math.IsNaN(size):
		return rough
	case math.Abs(x) == 1 || y == 0 || y == 1 || y == 2 || y == 0.5 || y == -1:
		return rough // these take one rounding at most
	case x == math.Trunc(x) && y == math.Trunc(y) && y > 0 && size < 1<<53:
		return rough // and these none
	}
	mantissa, exponent := wideLog(math.Abs(x)).mul(wide{hi: y}).exp()
	return math.Copysign(math.Ldexp(mantissa.hi, exponent), rough)
}

// A wide is the number hi + lo, with about 106 bits of precision.
type wide struct{ hi, lo float64 }

var ln2 = wide{math.Ln2, 2.3190468138462996e-17}

func exactSum(a, b float64) wide {
	sum := a + b
	fromB := sum - a
	return wide{sum, (a - (sum - fromB)) + (b - fromB)}
}

func (a wide) add(b wide) wide {
	sum := exactSum(a.hi, b.hi)
	return exactSum(sum.hi, sum.lo+a.lo+b.lo)
}

func (a wide) mul(b wide) wide {
	product := float64(a.hi * b.hi) // the conversion forbids fusing
	return exactSum(product, math.FMA(a.hi, b.hi, -product)+a.hi*b.lo+a.lo*b.hi)
}

func (a wide) div(n float64) wide {
	quotient := a.hi / n
	return exactSum(quotient, (math.FMA(-quotient, n, a.hi)+a.lo)/n)
}

// exp returns e to the a as mantissa times 2 to the exponent.
func (a wide) exp() (mantissa wide, exponent int) {
	const halvings, terms = 6, 10
	twos := math.Round(a.hi / math.Ln2)
	small := a.add(ln2.mul(wide{hi: -twos})).div(1 << halvings)
	mantissa = wide{hi: 1}
	for n := float64(terms); n > 0; n-- {
		mantissa = mantissa.mul(small).div(n).add(wide{hi: 1})
	}
	for range halvings {
		mantissa = mantissa.mul(mantissa)
	}
	return mantissa, int(twos)
}

// wideLog refines math.Log by one step of Newton's method.
func wideLog(x float64) wide {
	fraction, twos := math.Frexp(x)
	if fraction < math.Sqrt2/2 {
		fraction, twos = 2*fraction, twos-1
	}
	guess := math.Log(fraction)
	inverse, exponent := wide{hi: -guess}.exp()
	correction := inverse.mul(wide{hi: math.Ldexp(fraction, exponent)}).add(wide{hi: -1})
	return correction.add(wide{hi: guess}).add(ln2.mul(wide{hi: float64(twos)}))
}
