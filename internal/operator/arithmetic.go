package operator

import (
	"math"

	"github.com/classads-go/classads/classad"
)

// unaryArithmetic gives error for a boolean, though binary arithmetic takes
// one as 0 or 1. So does HTCondor's classad/operators.cpp.
func unaryArithmetic(op classad.Op, a classad.Value) classad.Value {
	n, isInt := a.Int()
	f, isReal := a.Real()
	seconds, isSpan := a.RelTime()
	switch {
	case op == classad.OpPlus && (isInt || isReal || isSpan):
		return a
	case op == classad.OpBitNot && isInt:
		return classad.Int(^n)
	case op == classad.OpNeg && isInt:
		return classad.Int(-n)
	case op == classad.OpNeg && isReal:
		return classad.Real(-f)
	case op == classad.OpNeg && isSpan:
		return classad.RelTime(-seconds)
	}
	return classad.Error()
}

// Arithmetic applies +, -, *, / or %.
func Arithmetic(op classad.Op, a, b classad.Value) classad.Value {
	m, leftIsInt := a.Int()
	n, rightIsInt := b.Int()
	if leftIsInt && rightIsInt {
		return integerArithmetic(op, m, n)
	}
	if f, ok := a.Real(); ok && rightIsInt {
		return realArithmetic(op, f, float64(n))
	}
	f, leftOK := a.Number()
	g, rightOK := b.Number()
	switch {
	case !leftOK || !rightOK:
		return timeArithmetic(op, a, b)
	case a.Kind() != classad.RealKind && b.Kind() != classad.RealKind:
		return integerArithmetic(op, integer(a), integer(b))
	}
	return realArithmetic(op, f, g)
}

func realArithmetic(op classad.Op, f, g float64) classad.Value {
	switch op {
	case classad.OpAdd:
		f += g
	case classad.OpSub:
		f -= g
	case classad.OpMul:
		f *= g
	case classad.OpDiv:
		f /= g
	default:
		return classad.Error()
	}
	// HTCondor's classad/operators.cpp refuses +INF, but lets -INF and NaN stand.
	if f > math.MaxFloat64 {
		return classad.Error()
	}
	return classad.Real(f)
}

func integerArithmetic(op classad.Op, m, n int64) classad.Value {
	switch {
	case op == classad.OpAdd:
		return classad.Int(m + n)
	case op == classad.OpSub:
		return classad.Int(m - n)
	case op == classad.OpMul:
		return classad.Int(m * n)
	case n == 0:
		return classad.Error()
	case op == classad.OpMod:
		return classad.Int(m % n)
	case m == math.MinInt64 && n == -1:
		return classad.Int(math.MaxInt64) // the nearest answer, as in classad/operators.cpp
	}
	return classad.Int(m / n)
}

func timeArithmetic(op classad.Op, a, b classad.Value) classad.Value {
	left, leftIsSpan := a.RelTime()
	right, rightIsSpan := b.RelTime()
	from, _, leftIsMoment := a.AbsTime()
	to, _, rightIsMoment := b.AbsTime()
	switch {
	case op == classad.OpAdd && leftIsSpan && rightIsSpan:
		return classad.RelTime(left + right)
	case op == classad.OpSub && leftIsSpan && rightIsSpan:
		return classad.RelTime(left - right)
	case op == classad.OpSub && leftIsMoment && rightIsMoment:
		return classad.RelTime(float64(from - to))
	case op == classad.OpAdd && leftIsMoment && rightIsSpan:
		return later(a, right)
	case op == classad.OpSub && leftIsMoment && rightIsSpan:
		return later(a, -right)
	case op == classad.OpAdd && leftIsSpan && rightIsMoment:
		return later(b, left)
	case leftIsSpan && isFactor(b) && (op == classad.OpMul || op == classad.OpDiv):
		return scale(op, left, b)
	case rightIsSpan && isFactor(a) && op == classad.OpMul:
		return scale(op, right, a)
	}
	return Mismatch(a, b).Value()
}

// later moves an absolute time by whole seconds.
func later(moment classad.Value, seconds float64) classad.Value {
	if !(math.Abs(seconds) < math.MaxInt64) {
		return classad.Error()
	}
	unix, offset, _ := moment.AbsTime()
	return classad.AbsTime(unix+int64(seconds), offset)
}

func isFactor(v classad.Value) bool {
	return v.Kind() == classad.IntKind || v.Kind() == classad.RealKind
}

func scale(op classad.Op, seconds float64, factor classad.Value) classad.Value {
	f, _ := factor.Number()
	if op == classad.OpMul {
		return classad.RelTime(seconds * f)
	}
	return classad.RelTime(seconds / f)
}

func bitwise(op classad.Op, a, b classad.Value) classad.Value {
	m, leftOK := a.Int()
	n, rightOK := b.Int()
	switch {
	case !leftOK || !rightOK:
		return Mismatch(a, b).Value()
	case op == classad.OpBitOr:
		return classad.Int(m | n)
	case op == classad.OpBitXor:
		return classad.Int(m ^ n)
	case op == classad.OpBitAnd:
		return classad.Int(m & n)
	case op == classad.OpShr && m < 0:
		return classad.Int(m >> max(n, 0))
	case op == classad.OpUshr && m < 0 && n == 64:
		return classad.Int(0)
	case n < 0 || n > 63: // but for the cases above, HTCondor leaves these to the processor
		return classad.Error()
	case op == classad.OpShl:
		return classad.Int(m << n)
	}
	return classad.Int(int64(uint64(m) >> n))
}
