// Package operator applies the ClassAd operators to values. The evaluator and
// the functions that compare or add values share it.
package operator

import "github.com/classads-go/classads/classad"

// Unary applies a prefix operator. Any other op gives error.
func Unary(op classad.Op, a classad.Value) classad.Value {
	switch {
	case !op.IsUnary():
		return classad.Error()
	case op == classad.OpNot:
		return TruthOf(a).Not().Value()
	case a.Kind() == classad.UndefinedKind:
		return a
	}
	return unaryArithmetic(op, a)
}

// Binary applies an infix operator. Any other op gives error.
func Binary(op classad.Op, a, b classad.Value) classad.Value {
	switch op {
	case classad.OpEq, classad.OpNe, classad.OpLt, classad.OpLe, classad.OpGt, classad.OpGe,
		classad.OpIs, classad.OpIsnt:
		return Compare(op, a, b).Value()
	case classad.OpAnd:
		return TruthOf(a).And(TruthOf(b)).Value()
	case classad.OpOr:
		return TruthOf(a).Or(TruthOf(b)).Value()
	case classad.OpAdd, classad.OpSub, classad.OpMul, classad.OpDiv, classad.OpMod:
		return Arithmetic(op, a, b)
	case classad.OpBitOr, classad.OpBitXor, classad.OpBitAnd, classad.OpShl, classad.OpShr, classad.OpUshr:
		return bitwise(op, a, b)
	case classad.OpElvis:
		if a.Kind() == classad.UndefinedKind {
			return b
		}
		return a
	}
	return classad.Error()
}

// Mismatch is the result of a strict operator that has no meaning for its
// operands: undefined if one is undefined and neither is error, else error.
func Mismatch(a, b classad.Value) Truth {
	j, k := a.Kind(), b.Kind()
	if j != classad.ErrorKind && k != classad.ErrorKind && (j == classad.UndefinedKind || k == classad.UndefinedKind) {
		return Undefined
	}
	return Error
}

// integer returns an integer, or a boolean as 0 or 1.
func integer(v classad.Value) int64 {
	n, _ := v.Int()
	if b, _ := v.Bool(); b {
		return 1
	}
	return n
}
