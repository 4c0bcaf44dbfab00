package grammar

import (
	"errors"
	"slices"
	"strings"

	"github.com/classads-go/classads/classad"
)

// A builder turns the grammar's structs into an expression. What a single literal
// or name means is no part of the grammar, so it leaves those to package classad.
type builder struct{ err error }

type production interface{ tree(*builder) classad.Expr }

func parsePlainly(text string) (classad.Expr, error) {
	parsed, err := plainParser.ParseString("", text)
	if err != nil {
		return classad.Expr{}, err
	}
	var b builder
	x := parsed.tree(&b)
	return x, b.err
}

func (b *builder) decode(token string) classad.Expr {
	x, err := classad.ParseExpr(token)
	b.err = errors.Join(b.err, err)
	return x
}

func (b *builder) name(token string) classad.Name { return b.decode(token).Name() }

func (b *builder) all(expressions []*expression) (trees []classad.Expr) {
	for _, e := range expressions {
		trees = append(trees, e.tree(b))
	}
	return trees
}

// operator returns the first operator from first on that has the symbol.
func operator(symbol string, first classad.Op) classad.Op {
	symbol = strings.NewReplacer("isnt", "=!=", "is", "=?=").Replace(strings.ToLower(symbol))
	op := first
	for op.String() != symbol {
		op++
	}
	return op
}

// chain groups operands from the left.
func chain[P production](b *builder, first P, ops []string, rest []P) classad.Expr {
	x := first.tree(b)
	for i, operand := range rest {
		x = classad.Binary(operator(ops[i], classad.OpOr), x, operand.tree(b))
	}
	return x
}

func (p *or) tree(b *builder) classad.Expr       { return chain(b, p.First, p.Ops, p.Rest) }
func (p *and) tree(b *builder) classad.Expr      { return chain(b, p.First, p.Ops, p.Rest) }
func (p *bitOr) tree(b *builder) classad.Expr    { return chain(b, p.First, p.Ops, p.Rest) }
func (p *bitXor) tree(b *builder) classad.Expr   { return chain(b, p.First, p.Ops, p.Rest) }
func (p *bitAnd) tree(b *builder) classad.Expr   { return chain(b, p.First, p.Ops, p.Rest) }
func (p *equality) tree(b *builder) classad.Expr { return chain(b, p.First, p.Ops, p.Rest) }
func (p *order) tree(b *builder) classad.Expr    { return chain(b, p.First, p.Ops, p.Rest) }
func (p *shift) tree(b *builder) classad.Expr    { return chain(b, p.First, p.Ops, p.Rest) }
func (p *sum) tree(b *builder) classad.Expr      { return chain(b, p.First, p.Ops, p.Rest) }
func (p *product) tree(b *builder) classad.Expr  { return chain(b, p.First, p.Ops, p.Rest) }

func (p *expression) tree(b *builder) classad.Expr {
	x := p.Condition.tree(b)
	switch {
	case p.Otherwise == nil:
		return x
	case p.Then == nil:
		return classad.Binary(classad.OpElvis, x, p.Otherwise.tree(b))
	}
	return classad.Cond(x, p.Then.tree(b), p.Otherwise.tree(b))
}

func (p *prefix) tree(b *builder) classad.Expr {
	x := p.Operand.tree(b)
	for _, symbol := range slices.Backward(p.Ops) {
		x = classad.Unary(operator(symbol, classad.OpPlus), x)
	}
	return x
}

func (p *postfix) tree(b *builder) classad.Expr {
	x := p.Base.tree(b)
	for _, s := range p.Suffixes {
		if s.Index != nil {
			x = classad.Index(x, s.Index.tree(b))
		} else {
			x = classad.Select(x, b.name(s.Name))
		}
	}
	if p.Default != nil {
		x = classad.Binary(classad.OpElvis, x, p.Default.tree(b))
	}
	return x
}

func (p *primary) tree(b *builder) classad.Expr {
	switch {
	case p.Literal != nil:
		return b.decode(p.Literal.Text)
	case p.Arguments != nil:
		return b.call(p.Name, b.all(p.Arguments.All))
	case p.Name != "":
		return b.decode(p.Name)
	case p.RootName != "":
		return classad.RootRef(b.name(p.RootName))
	case p.Inner != nil:
		x := p.Inner.tree(b)
		return x.WithParens(x.Parens() + 1)
	case p.List != nil:
		return classad.ListOf(b.all(p.List.Elements)...)
	}
	return p.Ad.tree(b)
}

func (b *builder) call(function string, args []classad.Expr) classad.Expr {
	if len(args) == 1 {
		// With one string, a call such as real("INF") may spell a literal.
		if v, _ := args[0].Value(); v.Kind() == classad.StringKind {
			return b.decode(function + "(" + args[0].String() + ")")
		}
	}
	return classad.Call(b.name(function), args...)
}

func (p *ad) tree(b *builder) classad.Expr {
	var attrs []classad.Attr
	for _, a := range p.Attributes {
		name := b.name(a.Name)
		if name.String() == "" {
			b.err = errors.New("an attribute has no name")
		}
		attrs = append(attrs, classad.Attr{Name: name, Expr: a.Value.tree(b)})
	}
	return classad.Nested(classad.NewAd(attrs...)).Expr()
}
