package fuzz

import (
	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/eval/fuzz/internal/operand"
)

// anyOperation gives each operator about the share that its cases need.
func (g *Generator) anyOperation(r room) classad.Expr {
	switch g.source.Intn(18) {
	case 16, 17:
		return g.untypedOperation(r)
	case 0, 1, 2, 3:
		return g.integerOperation(r)
	case 4, 5:
		return g.operation(operand.Real, r)
	case 6:
		return g.operation(pick(g, operand.RelTime, operand.AbsTime), r)
	case 7:
		return g.logic(r)
	case 8, 9:
		return g.choice(g.source.Concrete(operand.Any), r)
	}
	return g.comparison(r)
}

// untypedOperation applies any operator but a shift to operands of any types,
// which it should mostly refuse.
func (g *Generator) untypedOperation(r room) classad.Expr {
	sort := g.source.Concrete(operand.Any)
	op := pick(g, classad.OpAdd, classad.OpAdd, classad.OpSub, classad.OpMul, classad.OpDiv, classad.OpMod,
		classad.OpBitAnd, classad.OpBitOr, classad.OpBitXor, classad.OpAnd, classad.OpOr,
		classad.OpPlus, classad.OpNeg, classad.OpNot, classad.OpBitNot)
	if op.IsUnary() {
		return classad.Unary(op, g.expr(sort, r))
	}
	return g.binary(op, sort, pick(g, sort, g.source.Concrete(operand.Any)), r)
}

// operation applies an operator that gives the type, if there is one.
func (g *Generator) operation(sort operand.Sort, r room) classad.Expr {
	switch sort {
	case operand.Int:
		return g.integerOperation(r)
	case operand.Real:
		return g.arithmetic(operand.Real, operand.Number, r)
	case operand.Bool:
		if g.oneIn(2) {
			return g.comparison(r)
		}
		return g.logic(r)
	case operand.AbsTime:
		return g.binary(pick(g, classad.OpAdd, classad.OpSub), operand.AbsTime, operand.RelTime, r)
	case operand.RelTime:
		if g.oneIn(4) {
			return g.binary(classad.OpSub, operand.AbsTime, operand.AbsTime, r)
		}
		return g.arithmetic(operand.RelTime, pick(g, operand.RelTime, operand.Number), r)
	}
	return g.literal(sort, r)
}

func (g *Generator) binary(op classad.Op, left, right operand.Sort, r room) classad.Expr {
	args := g.operands(r, left, right)
	if g.oneIn(3) {
		return classad.Binary(op, args[1], args[0])
	}
	return classad.Binary(op, args[0], args[1])
}

func (g *Generator) arithmetic(left, right operand.Sort, r room) classad.Expr {
	if g.oneIn(8) {
		return classad.Unary(pick(g, classad.OpNeg, classad.OpNeg, classad.OpPlus), g.operands(r, left)[0])
	}
	ops := []classad.Op{classad.OpAdd, classad.OpSub, classad.OpMul, classad.OpDiv, classad.OpDiv, classad.OpMod}
	if left != operand.Int && !g.oneIn(4) { // Only integers have a remainder.
		ops = ops[:len(ops)-1]
	}
	x := g.binary(pick(g, ops...), left, right, r)
	if g.oneIn(8) {
		return g.chained(x, pick(g, ops...), right)
	}
	return x
}

// chained gives x a further operand, which tests precedence and association.
func (g *Generator) chained(x classad.Expr, op classad.Op, sort operand.Sort) classad.Expr {
	further := g.source.Fresh(sort).Expr()
	if g.oneIn(2) {
		return classad.Binary(op, further, x)
	}
	return classad.Binary(op, x, further)
}

func (g *Generator) integerOperation(r room) classad.Expr {
	bitwise := []classad.Op{classad.OpBitAnd, classad.OpBitOr, classad.OpBitXor}
	switch g.source.Intn(12) {
	case 7, 8:
		x := g.binary(pick(g, bitwise...), operand.Int, operand.Int, r)
		if g.oneIn(4) {
			return g.chained(x, pick(g, bitwise...), operand.Int)
		}
		return x
	case 9:
		return classad.Unary(classad.OpBitNot, g.operands(r, operand.Int)[0])
	case 10, 11:
		// Other counts have no defined result in HTCondor.
		count := classad.Int(pick[int64](g, 1, 2, 10, 31, 32, 33, 62, 63)).Expr()
		return classad.Binary(pick(g, classad.OpShl, classad.OpShr, classad.OpUshr), g.operands(r, operand.Int)[0], count)
	}
	return g.arithmetic(operand.Int, pick(g, operand.Int, operand.Int, operand.Int, operand.Int, operand.Bool), r)
}

func (g *Generator) logic(r room) classad.Expr {
	if g.oneIn(5) {
		return classad.Unary(classad.OpNot, g.condition(r))
	}
	x := classad.Binary(pick(g, classad.OpAnd, classad.OpOr), g.condition(r), g.condition(r))
	if g.oneIn(6) {
		return g.chained(x, pick(g, classad.OpAnd, classad.OpOr), operand.Bool)
	}
	return x
}

// condition is often no boolean where it is a leaf, since logic has four values
// and takes numbers too.
func (g *Generator) condition(r room) classad.Expr {
	switch {
	case r.depth > 0 || !g.oneIn(2):
		return g.expr(operand.Bool, r)
	case g.oneIn(3):
		return g.source.Fresh(operand.Number).Expr()
	}
	return g.source.Odd(operand.Bool).Expr()
}

func (g *Generator) comparison(r room) classad.Expr {
	op := pick(g, classad.OpEq, classad.OpNe, classad.OpLt, classad.OpLe, classad.OpGt, classad.OpGe,
		classad.OpIs, classad.OpIsnt)
	switch g.source.Intn(16) {
	case 0, 1, 2, 3, 4, 5:
		return g.binary(op, operand.Number, operand.Number, r)
	case 6, 7, 8, 9, 10:
		return g.binary(op, operand.String, operand.String, r)
	case 11:
		return g.binary(op, operand.Bool, pick(g, operand.Bool, operand.Int, operand.Number), r)
	case 12:
		return g.binary(op, operand.AbsTime, operand.AbsTime, r)
	case 13:
		return g.binary(op, operand.RelTime, pick(g, operand.RelTime, operand.RelTime, operand.Number), r)
	case 14:
		return g.binary(op, operand.Int, pick(g, operand.Int, operand.Int, operand.String), r)
	}
	return g.binary(op, operand.Any, operand.Any, r)
}
