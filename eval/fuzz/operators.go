package fuzz

import (
	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/eval/fuzz/internal/operand"
)

// anyOperation gives each kind of operator about the share that its edges need.
func (g *Generator) anyOperation(r room) classad.Expr {
	switch share := g.source.Intn(23); {
	case share < 4:
		return g.integerOperation(r)
	case share < 6:
		return g.operation(operand.Real, r)
	case share < 7:
		return g.operation(pick(g, operand.RelTime, operand.AbsTime), r)
	case share < 8:
		return g.logic(r)
	case share < 10:
		return g.choice(g.source.Concrete(operand.Any), r)
	case share < 12:
		return g.untypedOperation(r)
	case share < 14:
		return g.twoOperators()
	}
	return g.comparison(r)
}

// precedence lists the infix operators from the loosest to the tightest.
var precedence = [][]classad.Op{
	{classad.OpOr}, {classad.OpAnd}, {classad.OpBitOr}, {classad.OpBitXor}, {classad.OpBitAnd},
	{classad.OpEq, classad.OpNe, classad.OpIs}, {classad.OpLt, classad.OpGe}, {classad.OpShl, classad.OpShr},
	{classad.OpAdd, classad.OpSub}, {classad.OpMul, classad.OpDiv, classad.OpMod},
}

// twoOperators returns a op b op c with no parentheses, from the same level of
// precedence or from neighbours, since those are what a parser confuses.
func (g *Generator) twoOperators() classad.Expr {
	level := g.source.Intn(len(precedence))
	tighter := min(level+pick(g, 0, 1, 1, 2), len(precedence)-1)
	outer, inner := pick(g, precedence[level]...), pick(g, precedence[tighter]...)
	mayShiftByLessThan0 := (outer == classad.OpShl || outer == classad.OpShr) && inner == classad.OpSub
	number := func() classad.Expr { return classad.Int(pick[int64](g, 1, 0, 2, 3, 7)).Expr() }
	a, b, c := number(), number(), number()
	if tighter == level || g.oneIn(2) || mayShiftByLessThan0 {
		return classad.Binary(outer, classad.Binary(inner, a, b), c)
	}
	return classad.Binary(outer, a, classad.Binary(inner, b, c))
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
	return g.binary(pick(g, ops...), left, right, r)
}

func (g *Generator) integerOperation(r room) classad.Expr {
	switch g.source.Intn(12) {
	case 7, 8:
		return g.binary(pick(g, classad.OpBitAnd, classad.OpBitOr, classad.OpBitXor), operand.Int, operand.Int, r)
	case 9:
		return classad.Unary(classad.OpBitNot, g.operands(r, operand.Int)[0])
	case 10, 11:
		// Other counts have no defined result in HTCondor.
		count := classad.Int(pick[int64](g, 1, 2, 10, 31, 32, 33, 62, 63)).Expr()
		op := pick(g, classad.OpShl, classad.OpShr, classad.OpUshr)
		return classad.Binary(op, g.operands(r, operand.Int)[0], count)
	}
	return g.arithmetic(operand.Int, pick(g, operand.Int, operand.Int, operand.Int, operand.Int, operand.Bool), r)
}

func (g *Generator) logic(r room) classad.Expr {
	if g.oneIn(5) {
		return classad.Unary(classad.OpNot, g.condition(r))
	}
	return classad.Binary(pick(g, classad.OpAnd, classad.OpOr), g.condition(r), g.condition(r))
}

// condition is often no boolean where it is a leaf, since logic has four values
// and takes numbers too.
func (g *Generator) condition(r room) classad.Expr {
	switch {
	case r.depth > 0 || !g.oneIn(2):
		return g.expr(operand.Bool, r)
	case g.oneIn(3):
		return pick(g, g.source.Fresh, g.source.Edge)(operand.Number).Expr()
	}
	return g.source.Odd(operand.Bool).Expr()
}

func (g *Generator) comparison(r room) classad.Expr {
	op := pick(g, classad.OpEq, classad.OpNe, classad.OpLt, classad.OpLe, classad.OpGt, classad.OpGe,
		classad.OpIs, classad.OpIsnt)
	switch g.source.Intn(16) {
	case 0, 1:
		return g.binary(op, operand.Int, operand.Int, r)
	case 2, 3, 4, 5:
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
		return g.binary(op, operand.Int, operand.String, r)
	}
	return g.binary(op, operand.Any, operand.Any, r)
}
