package fuzz

import (
	"strings"

	"github.com/classads-go/classads/classad"
)

// room is what an expression may use: levels, and a prefix of the vocabulary.
type room struct{ depth, names int }

func (g *Generator) expr(t valueType, r room) classad.Expr {
	if g.oneIn(24) {
		t = anyType
	}
	x := g.leafOrCompound(t, r)
	if g.oneIn(16) {
		return x.WithParens(1)
	}
	return x
}

func (g *Generator) leafOrCompound(t valueType, r room) classad.Expr {
	switch choice := g.intn(8); {
	case choice > 2 && r.depth > 0:
		return g.compound(t, r)
	case choice%3 == 2 && r.names > 0:
		return g.reference(g.concrete(t), r)
	}
	return g.literal(g.concrete(t), r)
}

func (g *Generator) concrete(t valueType) valueType {
	if t == anyType {
		return pick(g, intType, realType, boolType, stringType, valueType(g.intn(int(anyType))))
	}
	return t
}

func (g *Generator) compound(t valueType, r room) classad.Expr {
	r.depth--
	switch choice := g.intn(16); {
	case choice < 5:
		return g.operation(g.concrete(t), r)
	case choice < 12 && len(g.calls[t]) > 0:
		return g.call(pick(g, g.calls[t]...), r)
	}
	return g.selection(g.concrete(t), r)
}

// selection picks a value of any type out of something else.
func (g *Generator) selection(t valueType, r room) classad.Expr {
	switch g.intn(6) {
	case 0:
		return classad.Cond(g.expr(boolType, r), g.expr(t, r), g.expr(t, r))
	case 1:
		return classad.Binary(classad.OpElvis, g.expr(t, r), g.expr(t, r))
	case 2:
		return classad.Index(g.list(t, r), g.index(r))
	case 3:
		if g.hasIfThenElse {
			return classad.Call(ifThenElseName, g.expr(boolType, r), g.expr(t, r), g.expr(t, r))
		}
	}
	name, position := g.name(t, r)
	base := g.expr(pick(g, adType, adType, adType, adsType), r)
	if position >= 0 && !g.oneIn(3) {
		attr := classad.Attr{Name: name, Expr: g.expr(t, room{r.depth, position})}
		others := g.attrs(r, max(6, r.names/2-1)) // about two, however many names there are
		base = classad.Nested(classad.NewAd(append(others, attr)...)).Expr()
	}
	return g.member(base, name, t)
}

func (g *Generator) index(r room) classad.Expr {
	if g.oneIn(6) {
		return classad.Binary(classad.OpMod, g.expr(intType, r), classad.Int(3).Expr())
	}
	return classad.Int(pick[int64](g, 0, 0, 1, 1, 2, -1)).Expr()
}

// member subscripts only for a plain value: HTCondor may crash on any other.
func (g *Generator) member(base classad.Expr, name classad.Name, t valueType) classad.Expr {
	if (t < numbersType || t > adType) && g.oneIn(4) {
		return classad.Index(base, classad.String(name.String()).Expr())
	}
	return classad.Select(base, name)
}

func (g *Generator) reference(t valueType, r room) classad.Expr {
	name, _ := g.name(t, r)
	scope := pick(g, "", "", "", "", "", "MY", "MY", "TARGET", "TARGET", "TARGET", "self", "other", "parent", ".")
	switch scope {
	case "":
		return classad.Ref(name)
	case ".":
		return classad.RootRef(name)
	}
	return g.member(classad.Ref(g.spell(scope)), name, t)
}

// name returns a name of the given type and its place in the vocabulary or, if
// there is none, a name that no ad has and -1.
func (g *Generator) name(t valueType, r room) (name classad.Name, position int) {
	var fitting []int
	for i, word := range g.vocabulary[:r.names] {
		if word.t == t {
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
	return classad.NewName(pick(g, name, name, name, name, name, name, strings.ToLower(name), strings.ToUpper(name)))
}

// attrs returns about one in every sparseness of the names.
func (g *Generator) attrs(r room, sparseness int) (attrs []classad.Attr) {
	for i, word := range g.vocabulary[:r.names] {
		if g.oneIn(sparseness) {
			x := g.expr(word.t, room{g.intn(max(r.depth, 0) + 1), i})
			attrs = append(attrs, classad.Attr{Name: g.spell(word.name), Expr: x})
		}
	}
	return attrs
}

func (g *Generator) list(element valueType, r room) classad.Expr {
	if r.depth < -2 { // a list may be a leaf, but not without end
		return classad.ListOf()
	}
	elements := make([]classad.Expr, pick(g, 0, 1, 2, 2, 3, 3, 4))
	for i := range elements {
		elements[i] = g.expr(element, room{r.depth - 1, r.names})
	}
	return classad.ListOf(elements...)
}
