package fuzz

import (
	"strings"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/eval/fuzz/internal/operand"
)

func (g *Generator) reference(sort operand.Sort, r room) classad.Expr {
	name, _ := g.name(sort, r)
	return g.referenceTo(name, sort)
}

func (g *Generator) referenceTo(name classad.Name, sort operand.Sort) classad.Expr {
	scope := pick(g, "", "", "", "", "", "MY", "MY", "TARGET", "TARGET", "TARGET", "self", "other", "parent", ".")
	switch scope {
	case "":
		return classad.Ref(name)
	case ".":
		return classad.RootRef(name)
	}
	return g.member(classad.Ref(g.spell(scope)), name, sort)
}

// isPlain reports whether values of the sort have no scope. HTCondor may crash if
// any other comes out of ad["name"] or evalInEachContext.
func isPlain(sort operand.Sort) bool { return !sort.IsList() && sort != operand.Ad }

func (g *Generator) member(base classad.Expr, name classad.Name, sort operand.Sort) classad.Expr {
	if isPlain(sort) && g.oneIn(4) {
		return classad.Index(base, classad.String(name.String()).Expr())
	}
	return classad.Select(base, name)
}

// selection takes an attribute from an ad, or from each of a list of them.
func (g *Generator) selection(sort operand.Sort, r room) classad.Expr {
	name, position := g.name(sort, r)
	switch {
	case position < 0 || g.oneIn(3):
		return g.member(g.operands(r, pick(g, operand.Ad, operand.Ad, operand.Ads))[0], name, sort)
	case g.oneIn(2):
		return g.nestedReference(sort, r)
	}
	attr := classad.Attr{Name: name, Expr: g.expr(sort, room{depth: r.depth, names: position})}
	others := g.attrs(r, max(6, r.names/2-1)) // about two, however many names there are
	return g.member(classad.Nested(classad.NewAd(append(others, attr)...)).Expr(), name, sort)
}

// nestedReference refers to a name from inside some ads, any of which may define
// it too, as in [Cpus = 1; x = [y = parent.Cpus].y].x.
func (g *Generator) nestedReference(sort operand.Sort, r room) classad.Expr {
	name, _ := g.name(sort, r)
	around := func(inner ...classad.Attr) classad.Expr {
		if g.oneIn(2) {
			shadow := pick(g, g.source.Fresh(sort), g.source.Fresh(sort), classad.Undefined())
			inner = append(inner, classad.Attr{Name: g.spell(name.String()), Expr: shadow.Expr()})
		}
		return classad.Nested(classad.NewAd(inner...)).Expr()
	}
	x := g.referenceTo(name, sort)
	if g.oneIn(4) {
		x = g.member(around(), name, sort)
	}
	for _, level := range []string{"x", "y", "z"}[:pick(g, 1, 1, 2, 3)] {
		holder := classad.NewName(level)
		switch g.source.Intn(8) {
		case 5: // The list leaves its ad before its element is evaluated.
			list := classad.Select(around(classad.Attr{Name: holder, Expr: classad.ListOf(x)}), holder)
			x = classad.Index(list, classad.Int(0).Expr())
		case 6:
			if isPlain(sort) {
				x = g.inEachContext(x, around(), around())
			}
		default:
			x = g.member(around(classad.Attr{Name: holder, Expr: x}), holder, sort)
		}
	}
	return x
}

var evalInEachContextName = classad.NewName("evalInEachContext")

func (g *Generator) inEachContext(x classad.Expr, ads ...classad.Expr) classad.Expr {
	if !g.calls.hasEvalInEachContext {
		return x
	}
	values := classad.Call(evalInEachContextName, x, classad.ListOf(ads...))
	return classad.Index(values, classad.Int(int64(g.source.Intn(len(ads)))).Expr())
}

// name returns a name of the given type and its place in the vocabulary or, if
// there is none, a name that no ad has and -1.
func (g *Generator) name(sort operand.Sort, r room) (name classad.Name, position int) {
	var fitting []int
	for i, word := range g.vocabulary[:r.names] {
		if word.sort == sort {
			fitting = append(fitting, i)
		}
	}
	if len(fitting) == 0 {
		return classad.NewName("Absent"), -1
	}
	position = pick(g, fitting...)
	return g.spell(g.vocabulary[position].name), position
}

func (g *Generator) spell(name string) classad.Name {
	if g.oneIn(4) {
		name = pick(g, strings.ToLower, strings.ToUpper)(name)
	}
	return classad.NewName(name)
}

// attrs returns about one in every sparseness of the names.
func (g *Generator) attrs(r room, sparseness int) (attrs []classad.Attr) {
	for i, word := range g.vocabulary[:r.names] {
		if !g.oneIn(sparseness) {
			continue
		}
		var x classad.Expr
		switch v, isHinted := g.hinted(word); {
		case isHinted:
			x = v.Expr()
		case g.oneIn(12):
			x = g.source.Odd(word.sort).Expr()
		default:
			x = g.expr(word.sort, room{depth: g.source.Intn(max(r.depth, 0) + 1), names: i})
		}
		attrs = append(attrs, classad.Attr{Name: g.spell(word.name), Expr: x})
	}
	return attrs
}
