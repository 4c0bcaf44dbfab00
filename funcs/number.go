package funcs

import (
	"math"
	"strconv"
	"strings"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/internal/ascii"
	"github.com/classads-go/classads/internal/byteset"
)

var (
	spaces    = byteset.Of(" \t\n\v\f\r")
	signs     = byteset.Of("+-")
	digits    = byteset.Ranges("09")
	hexDigits = byteset.Ranges("09afAF")
)

// skip returns the first position from i on whose byte is not in set.
func skip(s string, i int, set *byteset.Set) int {
	for i < len(s) && set.Has(s[i]) {
		i++
	}
	return i
}

func skipSign(s string, i int) int { return min(skip(s, i, &signs), i+1) }

func hasFoldedPrefix(s, prefix string) bool {
	return ascii.EqualFold(s[:min(len(s), len(prefix))], prefix)
}

// readNumber reads the number that s starts with, as C's strtod does, or returns
// error. Plain digits give an integer, so that all 64 bits survive.
func readNumber(ctx Context, s string) value {
	const stepsPerNumber = 3
	if !ctx.Charge(stepsPerNumber, 0) {
		return classad.Error()
	}
	s = s[skip(s, 0, &spaces):]
	start := skipSign(s, 0)
	switch unsigned := s[start:]; {
	case hasFoldedPrefix(unsigned, "inf"):
		return parseReal(ctx, s[:start+len("inf")])
	case hasFoldedPrefix(unsigned, "nan"):
		return classad.Real(math.NaN())
	case hasFoldedPrefix(unsigned, "0x"):
		if end := numberEnd(s, start+2, &hexDigits, 'p'); end > 0 {
			return parseHex(ctx, s[:end])
		}
	}
	end := numberEnd(s, start, &digits, 'e')
	if end == 0 {
		return classad.Error()
	}
	if end == skip(s, start, &digits) {
		if n, ok := parseInt(s[:end], 10); ok {
			return classad.Int(n)
		}
	}
	return parseReal(ctx, s[:end])
}

// parseInt leaves -0 to be read as a real, which keeps its sign.
func parseInt(s string, base int) (n int64, ok bool) {
	n, err := strconv.ParseInt(s, base, 64)
	return n, err == nil && (n != 0 || s[0] != '-')
}

func parseHex(ctx Context, wellFormed string) value {
	if strings.ContainsAny(wellFormed, "pP") {
		return parseReal(ctx, wellFormed)
	}
	if n, ok := parseInt(wellFormed, 0); ok {
		return classad.Int(n)
	}
	return parseReal(ctx, wellFormed+"p0")
}

// numberEnd returns where the digits, point and exponent from start end, or 0
// if there are no digits.
func numberEnd(s string, start int, base *byteset.Set, exponentLetter byte) int {
	end := skip(s, start, base)
	if strings.HasPrefix(s[end:], ".") {
		end = skip(s, end+1, base)
	}
	if mantissa := s[start:end]; mantissa == "" || mantissa == "." {
		return 0
	}
	if end < len(s) && s[end]|0x20 == exponentLetter {
		exponent := skipSign(s, end+1)
		if last := skip(s, exponent, &digits); last > exponent {
			return last
		}
	}
	return end
}

// parseReal pays for the worst case. Rounding a real that has many digits, or is
// near the end of the range, takes arithmetic on hundreds of digits.
func parseReal(ctx Context, wellFormed string) value {
	const usualSteps, longSteps, extremeSteps = 4, 200, 3000
	steps := usualSteps
	exponent := wellFormed[strings.LastIndexAny(wellFormed, "eE")+1:]
	switch {
	case len(wellFormed) > 100, len(exponent) < len(wellFormed) && len(strings.TrimLeft(exponent, "+-0")) > 2:
		steps = extremeSteps
	case len(wellFormed) > len("-1.234567890123456E+00"):
		steps = longSteps
	}
	if !ctx.Charge(steps, 0) {
		return classad.Error()
	}
	f, _ := strconv.ParseFloat(wellFormed, 64) // out of range is infinite, as in C
	return classad.Real(f)
}
