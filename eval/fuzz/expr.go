package fuzz

import (
	"slices"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/eval/fuzz/internal/operand"
)

// room is what an expression may use.
type room struct {
	depth int  // levels
	names int  // how many words from the start of the vocabulary
	probe bool // literals alone, with no ads around them
}

func (g *Generator) expr(sort operand.Sort, r room) classad.Expr {
	x := g.leafOrCompound(sort, r)
	if g.oneIn(16) {
		return x.WithParens(1)
	}
	return x
}

func (g *Generator) leafOrCompound(sort operand.Sort, r room) classad.Expr {
	switch {
	case sort == operand.Reference:
		return g.reference(g.source.Concrete(operand.Any), r)
	case sort == operand.Code:
		r.depth = max(r.depth, g.source.Intn(2))
		return classad.String(g.expr(operand.Any, r).String()).Expr()
	case g.oneIn(8) || sort == operand.Any && g.oneIn(5):
		return g.source.Edge(sort).Expr()
	case sort == operand.Number:
		sort = pick(g, operand.Int, operand.Real)
	case !sort.IsType():
		return g.source.Fresh(sort).Expr()
	}
	switch choice := g.source.Intn(8); {
	case choice > 2 && r.depth > 0:
		return g.compound(sort, r)
	case choice%3 == 2 && r.names > 0:
		return g.reference(g.source.Concrete(sort), r)
	}
	return g.literal(g.source.Concrete(sort), r)
}

func (g *Generator) literal(sort operand.Sort, r room) classad.Expr {
	switch {
	case sort == operand.Ad:
		attrs := g.attrs(room{depth: r.depth - 1, names: g.nestedNames(r)}, 4)
		return classad.Nested(classad.NewAd(attrs...)).Expr()
	case sort == operand.Ads:
		return g.list(operand.Ad, r)
	case sort == operand.Numbers && !r.probe && g.oneIn(2):
		return g.list(pick(g, operand.Int, operand.Int, operand.Real, operand.Any), r)
	case sort == operand.Strings && !r.probe && g.oneIn(2):
		return g.list(operand.String, r)
	case sort == operand.Real && g.oneIn(64): // This literal is a real, not a length of time.
		return classad.MustParseExpr(`relTime("` + pick(g, "1:00", "1+02:03:04", "-1h", "1.5") + `")`)
	}
	return g.source.Fresh(sort).Expr()
}

// nestedNames is how much of the vocabulary an ad inside an expression may define.
func (g *Generator) nestedNames(r room) int {
	if r.probe { // A probe has no ads around it, so no name can lead back to it.
		return min(len(g.vocabulary), 5)
	}
	return max(0, min(r.names, 8+2*r.depth))
}

func (g *Generator) list(element operand.Sort, r room) classad.Expr {
	if r.depth < -2 { // A list may be a leaf, but not without end.
		return classad.ListOf()
	}
	r.depth--
	return classad.ListOf(g.operands(r, slices.Repeat([]operand.Sort{element}, pick(g, 0, 1, 2, 2, 3, 3, 4))...)...)
}

func (g *Generator) compound(sort operand.Sort, r room) classad.Expr {
	r.depth--
	switch choice := g.source.Intn(16); {
	case choice < 6:
		return g.operation(g.source.Concrete(sort), r)
	case choice < 12 && len(g.calls.byResult[sort]) > 0:
		return g.call(sort, r)
	case choice < 14:
		return g.choice(g.source.Concrete(sort), r)
	}
	return g.selection(g.source.Concrete(sort), r)
}

var ifThenElseName = classad.NewName("ifThenElse")

// choice returns one of several values of any type, by a condition or a position.
func (g *Generator) choice(sort operand.Sort, r room) classad.Expr {
	switch g.source.Intn(4) {
	case 1:
		args := g.operands(r, sort, sort)
		if g.oneIn(3) {
			args[0] = g.source.Odd(sort).Expr()
		}
		return classad.Binary(classad.OpElvis, args[0], args[1])
	case 2:
		return g.subscript(sort, r)
	}
	args := g.operands(r, sort, sort)
	condition := g.condition(r)
	if g.calls.hasIfThenElse && g.oneIn(2) {
		return classad.Call(ifThenElseName, condition, args[0], args[1])
	}
	return classad.Cond(condition, args[0], args[1])
}

func (g *Generator) subscript(sort operand.Sort, r room) classad.Expr {
	list := g.list(sort, r)
	index := classad.Int(int64(pick(g, 0, list.Len()-1, g.source.Intn(list.Len()+1), list.Len(), -1))).Expr()
	switch g.source.Intn(12) {
	case 9:
		index = classad.Binary(classad.OpMod, g.expr(operand.Int, r), classad.Int(3).Expr())
	case 10:
		odd := []classad.Value{classad.Undefined(), classad.Error(), classad.Real(0), classad.Bool(true)}
		index = pick(g, append(odd, classad.String("0"))...).Expr()
	case 11:
		list = g.source.Odd(operand.Numbers).Expr()
	}
	return classad.Index(list, index)
}

// operands returns an expression for each sort. Most after the first are related
// to another's value, and now and then some are of the wrong sort.
func (g *Generator) operands(r room, sorts ...operand.Sort) []classad.Expr {
	args := make([]classad.Expr, len(sorts))
	order := make([]int, len(sorts))
	for i := range order {
		order[i] = i
	}
	if g.oneIn(4) {
		slices.Reverse(order)
	}
	someOdd, allEdges := g.oneIn(5), g.oneIn(12)
	for made, i := range order {
		if someOdd && (len(sorts) == 1 || g.oneIn(2)) {
			args[i] = g.source.Odd(sorts[i]).Expr()
			continue
		}
		// A short cut for 0 or "" may skip the check of another operand.
		if allEdges || someOdd && g.oneIn(3) {
			args[i] = g.edge(sorts[i], r)
			continue
		}
		if made > 0 && !g.oneIn(3) {
			j := pick(g, order[0], pick(g, order[:made]...))
			if v, ok := g.related(args[j], sorts[j], sorts[i]); ok {
				args[i] = v.Expr()
				continue
			}
		}
		args[i] = g.expr(sorts[i], r)
	}
	return args
}

// edge returns an edge value, if the sort is one of values.
func (g *Generator) edge(sort operand.Sort, r room) classad.Expr {
	if sort == operand.Reference || sort == operand.Code {
		return g.expr(sort, r)
	}
	return g.source.Edge(sort).Expr()
}

// related returns a value of the sort that is related to the value of x.
func (g *Generator) related(x classad.Expr, sortOfX, sort operand.Sort) (v classad.Value, ok bool) {
	v, _ = g.evaluator.Eval(x, g.my, g.target)
	if operand.SortOf(v) == operand.Any || sort == operand.Ad || sort == operand.Ads {
		return v, false
	}
	return g.source.Related(operand.Operand{Value: v, Sort: sortOfX}, sort)
}
