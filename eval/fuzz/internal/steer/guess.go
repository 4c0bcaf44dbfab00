package steer

import (
	"math"
	"slices"
	"strings"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/eval/fuzz/internal/operand"
	"github.com/classads-go/classads/eval/fuzz/internal/shape"
	"github.com/classads-go/classads/internal/operator"
)

// A guesser proposes values for one operand of a node, so that it gives want.
type guesser struct {
	*search
	node   *node
	at     int
	values []classad.Value // of all the operands, as they are now
	want   classad.Value
}

func (g guesser) guess() classad.Value {
	part := g.node.parts[g.at]
	switch {
	case g.want.Kind() == classad.ErrorKind && g.source.OneIn(2):
		return g.source.Odd(g.sort())
	case g.seeksError() && g.source.OneIn(2):
		return classad.Error()
	case part.expr.Op() == classad.OpList:
		return g.withOtherItem(part)
	case part.closed || len(part.outcomes) > 0 && g.source.OneIn(3):
		return pick(g.search, part.outcomes...)
	}
	sort := g.sort()
	switch g.source.Intn(12) {
	case 0:
		if g.wild {
			return g.source.Odd(sort)
		}
		return classad.Undefined()
	case 1:
		return g.source.Fresh(sort)
	case 2:
		return g.related(operand.Operand{Value: g.values[g.at], Sort: sort}, sort)
	case 3, 4, 5:
		return g.added(g.values[g.at], g.hinted(sort), sort)
	}
	return g.hinted(sort)
}

// withOtherItem is for a list that is written out, which keeps its length.
func (g guesser) withOtherItem(list *node) classad.Value {
	items, _ := g.values[g.at].List()
	if len(list.open) == 0 || len(items) != len(list.parts) {
		return g.values[g.at]
	}
	hint := g.other()
	if g.want.Kind() != classad.BoolKind {
		hint = operand.Of(g.want)
	}
	for range 1 + g.source.Intn(len(list.open)) {
		items[pick(g.search, list.open...)] = g.related(hint, operand.Any)
	}
	return classad.List(items...)
}

// seeksError reports whether the node tests its operand for error.
func (g guesser) seeksError() bool {
	x := g.node.expr
	return shape.IsCall(x, "isError") || x.Op() == classad.OpIs && g.other().Value.Kind() == classad.ErrorKind
}

// sort returns a sort that suits the operand.
func (g guesser) sort() operand.Sort {
	x, part := g.node.expr, g.node.parts[g.at]
	sorts := operand.Expected(x, g.at, g.other().Value)
	if isArithmetic(x.Op()) || x.Op() == classad.OpElvis || x.Op().IsUnary() {
		sorts = append(sorts, operand.SortOf(g.want))
	}
	sorts = slices.DeleteFunc(sorts, func(sort operand.Sort) bool { return sort == operand.Any })
	if len(sorts) == 0 && part.form == attribute {
		sorts = g.usual[part.expr.Name().Key()]
	}
	switch present := operand.SortOf(g.values[g.at]); {
	case len(sorts) > 0 && g.wild && sorts[0] == operand.Int:
		return operand.Number
	case len(sorts) > 0 && (x.Op() != classad.OpCall || !g.source.OneIn(8)):
		return pick(g.search, sorts...)
	case g.source.OneIn(4): // The call may ask for a type, as isList does.
		return g.source.Concrete(operand.Any)
	case present != operand.Any:
		return present
	case x.Op() == classad.OpCall && g.want.Kind() != classad.BoolKind && operand.SortOf(g.want) != operand.Any:
		return operand.SortOf(g.want)
	case x.Op() == classad.OpCall || x.Op() == classad.OpIs || x.Op() == classad.OpIsnt:
		return operand.String
	}
	return operand.Int
}

func isArithmetic(op classad.Op) bool {
	return op.IsBinary() && !isComparison(op) && op != classad.OpElvis
}

// other returns one of the other operands, or undefined if there is none.
func (g guesser) other() operand.Operand {
	if len(g.values) < 2 {
		return operand.Of(classad.Undefined())
	}
	i := (g.at + 1 + g.source.Intn(len(g.values)-1)) % len(g.values)
	other := operand.Of(g.values[i])
	if sorts := operand.Expected(g.node.expr, i, classad.Undefined()); len(sorts) > 0 && !sorts[0].IsType() {
		other.Sort = sorts[0]
	}
	return other
}

func (g guesser) related(to operand.Operand, sort operand.Sort) classad.Value {
	if v, ok := g.source.Related(to, sort); ok && operand.SortOf(v) != operand.Any {
		return v
	}
	return g.source.Fresh(sort)
}

// hinted returns a value that the other operands, or the result that is wanted,
// suggest.
func (g guesser) hinted(sort operand.Sort) classad.Value {
	op, other := g.node.expr.Op(), g.other()
	switch {
	case op == classad.OpSelect:
		ad, _ := g.values[0].Ad()
		return classad.Nested(ad.With(classad.Attr{Name: g.node.expr.Name(), Expr: g.want.Expr()}))
	case op == classad.OpIndex && g.at == 0:
		return g.holding(other.Value)
	case op == classad.OpIndex:
		return g.keyOf(other.Value)
	case op == classad.OpList:
		item, _ := g.want.Expr().Arg(g.at).Value()
		return item
	case op == classad.OpElvis:
		return g.want
	case isArithmetic(op) && !g.source.OneIn(4):
		return g.undone(other.Value)
	case g.want.Kind() == classad.BoolKind && len(g.values) > 1 || len(g.values) > 1 && g.source.OneIn(3):
		return g.related(other, sort)
	}
	return g.giving(sort, other.Value)
}

// undone works arithmetic backwards, by one of the ways that it may have gone.
func (g guesser) undone(other classad.Value) classad.Value {
	op := pick(g.search, classad.OpAdd, classad.OpSub, classad.OpMul, classad.OpDiv, classad.OpBitXor, classad.OpShl)
	v := pick(g.search, operator.Binary(op, g.want, other), operator.Binary(op, other, g.want))
	if n, ok := g.values[g.at].Int(); ok && g.node.expr.Op() == classad.OpMod { // Stay near the present value.
		divisor, _ := other.Int()
		remainder, _ := g.want.Int()
		v = classad.Int(n - n%max(divisor, 1) + remainder + divisor*pick[int64](g.search, 0, 1, -1))
	}
	if f, ok := v.Real(); ok && math.Abs(f) < 1<<53 && g.source.OneIn(2) {
		return classad.Int(int64(pick(g.search, math.Floor(f), math.Ceil(f))))
	}
	if operand.SortOf(v) == operand.Any {
		return g.want
	}
	return v
}

// holding returns a list or an ad that has the wanted value at an index.
func (g guesser) holding(index classad.Value) classad.Value {
	if name, ok := index.Text(); ok {
		ad, _ := g.values[0].Ad()
		return classad.Nested(ad.With(classad.NewAttr(name, g.want)))
	}
	i, _ := index.Int()
	i = min(max(i, 0), operand.LongestMade)
	items, _ := g.values[0].List()
	for len(items) <= int(i) {
		items = append(items, classad.String("a"))
	}
	items[i] = g.want
	return classad.List(items...)
}

// keyOf returns one of the names in an ad, or a position in a list.
func (g guesser) keyOf(base classad.Value) classad.Value {
	ad, _ := base.Ad()
	var names []string
	for name := range ad.All() {
		names = append(names, name.String())
	}
	if names == nil {
		return classad.Int(int64(g.source.Intn(base.Expr().Len() + 1)))
	}
	return classad.String(pick(g.search, names...))
}

// giving returns an argument from which a function might make the wanted value:
// something of that size, text to be split into it, or text that holds it.
func (g guesser) giving(sort operand.Sort, other classad.Value) classad.Value {
	if n, ok := g.want.Int(); ok && shape.IsCall(g.node.expr, "size", "stringListSize", "countMatches") {
		if v, ok := g.source.Sized(sort, n); ok {
			return v
		}
	}
	if items, ok := g.want.List(); ok && sort.Type() == operand.String {
		separator, _ := other.Text()
		return classad.String(strings.Join(texts(items), pick(g.search, separator[:min(len(separator), 1)], "@", ",")))
	}
	if text, ok := g.want.Text(); ok && sort.Type() == operand.String && g.source.OneIn(2) {
		return classad.String(g.around(text, other))
	}
	if g.want.Kind() == classad.BoolKind && sort != operand.Bool {
		return g.source.Fresh(sort)
	}
	return g.related(operand.Of(g.want), sort)
}

// around returns a string that has text at an offset, or what is left of text
// once the other operands are taken from it.
func (g guesser) around(text string, other classad.Value) string {
	if offset, ok := other.Int(); ok && 0 <= offset && offset <= operand.LongestMade {
		present, _ := g.values[g.at].Text()
		padded := present + strings.Repeat("a", max(0, int(offset)-len(present)))
		return padded[:offset] + text + padded[min(int(offset)+len(text), len(padded)):]
	}
	for i, piece := range texts(g.values) {
		before, after, found := strings.Cut(text, piece)
		switch {
		case !found || piece == "":
		case i < g.at:
			text = after
		case i > g.at:
			text = before
		}
	}
	return text
}

// texts returns each value as strcat would write it, but "" for undefined.
func texts(values []classad.Value) []string {
	texts := make([]string, len(values))
	for i, v := range values {
		texts[i], _ = v.Text()
		if v.Kind() == classad.IntKind {
			texts[i] = v.String()
		}
	}
	return texts
}

// added returns the present string or list with more in it, which may go on
// meeting the conditions that it meets now.
func (g guesser) added(present, more classad.Value, sort operand.Sort) classad.Value {
	items, isList := present.List()
	moreItems, moreIsList := more.List()
	if isList && moreIsList && len(items) < operand.LongestMade {
		return classad.List(slices.Concat(items, moreItems)...)
	}
	text, isText := present.Text()
	moreText, moreIsText := more.Text()
	if !isText || !moreIsText || len(text) > operand.LongestMade {
		return more
	}
	separator := pick(g.search, "", "", "", ",")
	if sort == operand.StringList {
		separator = pick(g.search, ",", ",", ";", " ")
	}
	at := pick(g.search, 0, len(text), len(text), g.source.Intn(len(text)+1))
	switch at {
	case 0:
		return classad.String(moreText + separator + text)
	case len(text):
		return classad.String(text + separator + moreText)
	}
	return classad.String(text[:at] + moreText + text[at:])
}
