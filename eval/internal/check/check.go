// Package check finds the parts of an expression that can never be meant, given
// the Go type that it will be evaluated on.
//
// It knows no rule of the language's operators or functions. To learn what one
// makes of its operands, it has the evaluator try a sample of each kind.
package check

import (
	"fmt"
	"iter"
	"slices"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/funcs"
	"github.com/classads-go/classads/internal/gotype"
	"github.com/classads-go/classads/internal/suggest"
)

type goType = gotype.Type[classad.Name]

// A Fault is a part of an expression, and what is wrong with it.
type Fault struct {
	Part   classad.Expr
	Reason string
}

// Expr returns the first fault in x, whose attributes are those of root. If there
// is none, it returns the names that x uses.
func Expr(
	x classad.Expr, root *goType, table *funcs.Table, evaluate func(classad.Expr) classad.Value,
) (named map[classad.NameKey]bool, fault *Fault) {
	c := checker{
		table: table, evaluate: evaluate, scopes: []shape{shapeOf(root, false)},
		named: map[classad.NameKey]bool{}, tried: map[trial]kinds{},
	}
	c.check(x)
	return c.named, c.fault
}

type checker struct {
	table    *funcs.Table
	evaluate func(classad.Expr) classad.Value
	scopes   []shape // the ads around the present part, outermost first
	named    map[classad.NameKey]bool
	tried    map[trial]kinds
	fault    *Fault
}

func (c *checker) refuse(x classad.Expr, format string, args ...any) shape {
	if c.fault == nil {
		c.fault = &Fault{x, fmt.Sprintf(format, args...)}
	}
	return anything
}

// check returns what is known of the value of x.
func (c *checker) check(x classad.Expr) shape {
	if c.fault != nil {
		return anything
	}
	switch x.Op() {
	case classad.OpLiteral:
		v, _ := x.Value()
		return shape{kinds: kindsOf(v.Kind())}
	case classad.OpList:
		c.checkOperands(x)
		return shape{kinds: lists}
	case classad.OpAd:
		return c.checkAd(x)
	case classad.OpRef:
		return c.checkName(x, c.scopes)
	case classad.OpRootRef:
		return c.checkName(x, c.scopes[:1])
	case classad.OpSelect:
		return c.checkSelection(x, c.check(x.Arg(0)))
	case classad.OpIndex:
		return c.checkSubscript(x)
	case classad.OpCall:
		return c.checkCall(x)
	case classad.OpCond:
		return c.checkConditional(x)
	case classad.OpElvis:
		return shape{kinds: c.check(x.Arg(0)).either(c.check(x.Arg(1)))}
	case classad.OpAnd, classad.OpOr, classad.OpNot:
		for operand := range x.Args() {
			c.checkCondition(operand)
		}
		return shape{kinds: booleans}
	case classad.OpIs, classad.OpIsnt:
		a, b := c.check(x.Arg(0)).kinds, c.check(x.Arg(1)).kinds
		if a != none && b != none && a&b&^(lists|ads) == none {
			return c.refuse(x, "%v is never identical to %v", a, b)
		}
		return shape{kinds: booleans}
	}
	return shape{kinds: c.try(x, c.checkOperands(x))}
}

func (c *checker) checkOperands(x classad.Expr) (operands []kinds) {
	for operand := range x.Args() {
		operands = append(operands, c.check(operand).kinds)
	}
	return operands
}

func (c *checker) checkCondition(x classad.Expr) {
	if k := c.check(x).kinds; k != none && k&numbers == none {
		c.refuse(x, "%v is neither true nor false", k)
	}
}

func (c *checker) checkConditional(x classad.Expr) shape {
	c.checkCondition(x.Arg(0))
	return shape{kinds: c.check(x.Arg(1)).either(c.check(x.Arg(2)))}
}

func (c *checker) checkAd(x classad.Expr) shape {
	v, _ := x.Value()
	ad, _ := v.Ad()
	s := shape{kinds: ads, written: ad}
	for _, attribute := range ad.All() {
		c.checkWithin(s, attribute)
	}
	return s
}

func (c *checker) checkWithin(scope shape, x classad.Expr) {
	c.scopes = append(c.scopes, scope)
	c.check(x)
	c.scopes = c.scopes[:len(c.scopes)-1]
}

func (c *checker) checkName(x classad.Expr, scopes []shape) shape {
	name := x.Name()
	c.named[name.Key()] = true
	for _, scope := range slices.Backward(scopes) {
		if member, ok := scope.member(name); ok {
			if scope.isOpen() && (len(scopes) > 1 || isSpecial(name)) {
				return anything // the name may be missing there, and found further out
			}
			return c.readable(x, member)
		}
	}
	switch name.Lower() {
	case "my", "self":
		return scopes[len(scopes)-1]
	case "currenttime":
		return shape{kinds: kindsOf(classad.IntKind)}
	case "target", "other":
		return c.refuse(x, "a rule reads one value, so it has no target")
	}
	if isSpecial(name) {
		return anything
	}
	return c.refuseName(x, name, scopes...)
}

func isSpecial(name classad.Name) bool {
	return slices.Contains([]string{"my", "self", "parent", "root", "toplevel", "currenttime"}, name.Lower())
}

func (c *checker) readable(x classad.Expr, s shape) shape {
	if s.typ != nil && s.typ.Err != nil {
		return c.refuse(x, "%v", s.typ.Err)
	}
	return s
}

func (c *checker) refuseName(x classad.Expr, name classad.Name, scopes ...shape) shape {
	var names []string
	for _, scope := range scopes {
		names = slices.AppendSeq(names, scope.names)
	}
	owner := "the ad"
	if t := scopes[len(scopes)-1].typ; t != nil {
		owner = t.Go.String()
	}
	return c.refuse(x, "%s has no such attribute%s", owner, hint(nearest(name.String(), slices.Values(names))))
}

// nearest allows one edit even in a short name, since a struct has few fields.
func nearest(name string, names iter.Seq[string]) (string, bool) {
	return suggest.Within(name, names, min(max(len(name)/4, 1), 3))
}

func hint(name string, ok bool) string {
	if !ok {
		return ""
	}
	return "; did you mean " + name + "?"
}

func (c *checker) checkSelection(x classad.Expr, base shape) shape {
	switch {
	case base.kinds == ads && base.isOpen() && c.isNamedAround(base, x.Name()):
		return c.refuse(x, "if the map lacks this key, the %s outside it is read instead; write %v",
			x.Name(), classad.Index(x.Arg(0), classad.String(x.Name().String()).Expr()))
	case base.kinds == ads:
		return c.checkMember(x, base, x.Name())
	case base.kinds == lists:
		// Of a list of lists, a selection looks no further than this.
		if element := base.element(); element.kinds&lists == none {
			c.checkSelection(x, element)
		}
		return shape{kinds: lists}
	case base.kinds != none && base.kinds&(lists|ads) == none:
		return c.refuse(x, "%v has no attributes", base.kinds)
	}
	return anything
}

// isNamedAround reports whether a struct that holds base has a field with the name.
// A selection goes on to such a field if base lacks the name.
func (c *checker) isNamedAround(base shape, name classad.Name) bool {
	for outer := base.holder; outer != nil; outer = outer.holder {
		if _, ok := outer.member(name); ok && !outer.isOpen() {
			return true
		}
	}
	return false
}

func (c *checker) checkMember(x classad.Expr, base shape, name classad.Name) shape {
	c.named[name.Key()] = true
	member, ok := base.member(name)
	if !ok {
		return c.refuseName(x, name, base)
	}
	return c.readable(x, member)
}

func (c *checker) checkSubscript(x classad.Expr) shape {
	base, index := c.check(x.Arg(0)), c.check(x.Arg(1))
	literal, _ := x.Arg(1).Value()
	name, isName := literal.Text()
	byNumber := base.kinds&lists != none && index.kinds&kindsOf(classad.IntKind) != none
	byName := base.kinds&ads != none && index.kinds&texts != none
	switch {
	case base.kinds == none || index.kinds == none:
	case !byNumber && !byName:
		return c.refuse(x, "%v cannot be the subscript of %v", index.kinds, base.kinds)
	case base.kinds == ads && isName:
		return c.checkMember(x, base, classad.NewName(name))
	case base.kinds == lists, base.kinds == ads && base.isOpen():
		return c.readable(x, base.element())
	}
	return anything
}
