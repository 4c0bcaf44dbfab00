package fuzz

import "github.com/classads-go/classads/classad"

// operation applies an operator that gives the type, if there is one.
func (g *Generator) operation(t valueType, r room) classad.Expr {
	switch t {
	case intType:
		return g.integerOperation(r)
	case realType:
		return g.arithmetic(realType, pick(g, realType, intType), r)
	case boolType:
		return g.booleanOperation(r)
	case absTimeType:
		return g.binary(pick(g, classad.OpAdd, classad.OpSub), absTimeType, relTimeType, r)
	case relTimeType:
		if g.oneIn(4) {
			return g.binary(classad.OpSub, absTimeType, absTimeType, r)
		}
		return g.arithmetic(relTimeType, pick(g, relTimeType, intType, realType), r)
	}
	return g.literal(t, r)
}

func (g *Generator) binary(op classad.Op, left, right valueType, r room) classad.Expr {
	if left != right && g.oneIn(4) {
		left, right = right, left
	}
	return classad.Binary(op, g.expr(left, r), g.expr(right, r))
}

func (g *Generator) arithmetic(left, right valueType, r room) classad.Expr {
	if g.oneIn(8) {
		return classad.Unary(pick(g, classad.OpNeg, classad.OpPlus), g.expr(left, r))
	}
	return g.binary(pick(g, classad.OpAdd, classad.OpSub, classad.OpMul, classad.OpDiv), left, right, r)
}

func (g *Generator) integerOperation(r room) classad.Expr {
	switch g.intn(10) {
	case 6:
		return g.binary(classad.OpMod, intType, intType, r)
	case 7:
		return g.binary(pick(g, classad.OpBitAnd, classad.OpBitOr, classad.OpBitXor), intType, intType, r)
	case 8:
		return classad.Unary(classad.OpBitNot, g.expr(intType, r))
	case 9:
		// Other counts have no defined result in HTCondor.
		count := classad.Int(pick[int64](g, 1, 2, 10, 31, 32, 63)).Expr()
		return classad.Binary(pick(g, classad.OpShl, classad.OpShr, classad.OpUshr), g.expr(intType, r), count)
	}
	return g.arithmetic(intType, pick(g, intType, intType, intType, boolType), r)
}

func (g *Generator) booleanOperation(r room) classad.Expr {
	switch g.intn(8) {
	case 0:
		return classad.Unary(classad.OpNot, g.expr(boolType, r))
	case 1, 2, 3:
		return g.binary(pick(g, classad.OpAnd, classad.OpOr), boolType, boolType, r)
	}
	op := pick(g, classad.OpEq, classad.OpNe, classad.OpLt, classad.OpLe, classad.OpGt, classad.OpGe, classad.OpIs, classad.OpIsnt)
	t := pick(g, intType, realType, stringType, stringType, boolType, absTimeType, relTimeType)
	return g.binary(op, t, pick(g, t, t, t, t, t, intType), r)
}
