package classad

import (
	"errors"
	"slices"

	"github.com/alecthomas/participle/v2"
	"github.com/alecthomas/participle/v2/lexer"
)

// The grammar has two halves that call each other. Participle's tags define ads.
// Expressions are a custom production that climbs precedence, because a struct
// for each level would allocate many times for every token.
type (
	adSyntax struct {
		Attrs []attrSyntax `parser:"Open ( Semicolon* Name Assign @@ ( Semicolon ( Name Assign @@ )? )* )? Close"`
	}
	attrSyntax any // an attribute: see parser.attributeValue
	attribute  struct {
		name  *lexer.Token
		value Expr
	}
)

// errFailed tells Participle that the custom production has recorded a fault.
var errFailed = errors.New("expression failed")

// ad parses [ name = expression; ... ].
func (p *parser) ad() Expr {
	if p.next != tokenOpenBracket {
		p.unexpected(`"[" to open an ad`)
		return Expr{}
	}
	if p.grammar == nil {
		p.grammar = participle.MustBuild[adSyntax](participle.Lexer(tokenTypes{}),
			participle.UseLookahead(0), participle.ParseTypeWith(p.attributeValue))
	}
	lex, open := p.handBack(), p.offset()
	syntax, err := p.grammar.ParseFromLexer(lex, participle.AllowTrailing(true))
	if p.lex = lex; p.fault != nil {
		return Expr{}
	}
	p.takeOver(lex)
	if err != nil {
		p.reword(err, open)
		return Expr{}
	}
	attrs := make([]Attr, len(syntax.Attrs))
	for i, parsed := range syntax.Attrs {
		attr := parsed.(attribute)
		attrs[i] = Attr{p.nameOf(attr.name), attr.value}
	}
	return p.checkHeight(p.nestedAd(attrs, open))
}

// nestedAd checks and builds the ad that begins at offset, in any format.
func (p *parser) nestedAd(attrs []Attr, offset int) Expr {
	ad := NewAd(attrs...)
	switch _, hasEmpty := ad.Get(Name{}); {
	case hasEmpty:
		p.fail(faultf(offset, emptyName))
	case len(attrs) > p.limits.Attributes:
		p.fail(limitFault(offset, p.limits.Attributes, "attributes in an ad"))
	case ad.Len() < len(attrs):
		p.doubt = faultf(offset, "an attribute of this nested ad is repeated; the last value counts")
	}
	return Nested(ad).Expr()
}

// attributeValue is the custom production as Participle calls it, after a name
// and "=". It returns the name too, which costs far less than a capture.
func (p *parser) attributeValue(lex *lexer.PeekingLexer) (attrSyntax, error) {
	p.takeOver(lex)
	name := &p.buffer.tokens[p.at-2]
	x := p.expression()
	if p.valueEnd = p.handBack().RawCursor(); p.fault != nil {
		return nil, errFailed
	}
	return attribute{name, x}, nil
}

// reword replaces Participle's message, which quotes the grammar.
func (p *parser) reword(err error, open int) {
	mismatch, ok := errors.AsType[*participle.UnexpectedTokenError](err)
	if !ok {
		p.fail(limitFault(open, participle.MaxIterations, "attributes in a nested ad"))
		return
	}
	tokens := p.buffer.tokens
	at := slices.IndexFunc(tokens, func(t lexer.Token) bool { return t.Pos == mismatch.Unexpected.Pos })
	wanted := "an attribute's name"
	if at == int(p.valueEnd) {
		wanted = `an operator, ";" or "]"`
	} else if tokens[at-1].Type == tokenName {
		wanted = `"=" after the attribute's name`
	}
	p.fail(p.mismatch(&tokens[at], wanted))
}

// expression parses a ? b : c, or anything that binds tighter.
func (p *parser) expression() Expr {
	x := p.infix(precedenceCond + 1)
	if !p.accept(tokenQuestion) {
		return x
	}
	if p.accept(tokenColon) { // ?: with a space inside binds loosest
		return p.node(OpElvis, x, p.nested((*parser).expression))
	}
	then := p.nested((*parser).expression)
	p.expect(tokenColon, `the ":" of a conditional`)
	return p.node(OpCond, x, then, p.nested((*parser).expression))
}

// infix parses operands joined by operators that bind at least as tightly as lowest.
func (p *parser) infix(lowest precedence) Expr {
	x := p.prefix()
	for {
		op := Op(p.next)
		if !op.IsBinary() || op.precedence() < lowest {
			return x
		}
		p.advance()
		x = p.node(op, x, p.infix(op.precedence()+1))
	}
}

func (p *parser) prefix() Expr {
	op := Op(p.next)
	switch op {
	case OpAdd:
		op = OpPlus
	case OpSub:
		op = OpNeg
	case OpNot, OpBitNot:
	default:
		return p.postfix()
	}
	p.advance()
	return p.node(op, p.nested((*parser).prefix))
}

// postfix parses a[b], a.b and a ?: b. As in HTCondor, ?: binds this tightly.
func (p *parser) postfix() Expr {
	x := p.primary()
	for {
		switch p.next {
		case tokenDot:
			p.advance()
			x = p.node(OpSelect, x, Ref(p.nameAfterDot()))
		case tokenOpenBracket:
			p.advance()
			x = p.node(OpIndex, x, p.nested((*parser).expression))
			p.expect(tokenCloseBracket, `an operator or "]"`)
		case lexer.TokenType(OpElvis):
			p.advance()
			x = p.node(OpElvis, x, p.nested((*parser).postfix))
		default:
			return x
		}
	}
}

func (p *parser) primary() Expr {
	switch t := p.next; {
	case t == tokenName:
		return p.referenceOrCall()
	case isLiteralToken(t):
		token := p.advance()
		return p.literal(t, p.buffer.text(token), token.Pos.Offset).Expr()
	case t == tokenOpenBracket:
		return p.nested((*parser).ad)
	case p.accept(tokenOpenParen):
		x := p.nested((*parser).expression)
		p.expect(tokenCloseParen, `an operator or ")"`)
		return x.WithParens(x.Parens() + 1)
	case p.accept(tokenOpenBrace):
		return p.nested((*parser).list)
	case p.accept(tokenDot):
		return RootRef(p.nameAfterDot())
	}
	p.unexpected("an expression")
	return Expr{}
}

func (p *parser) referenceOrCall() Expr {
	token := p.advance()
	name := p.nameOf(token)
	if !p.accept(tokenOpenParen) {
		ref := Ref(name)
		if p.buffer.text(token)[0] == '\'' {
			ref.c.head |= quotedBit
		}
		return ref
	}
	base := len(p.pending)
	p.nested((*parser).arguments)
	p.pending = append(p.pending, Ref(name))
	call := p.gather(OpCall, base)
	if call.Len() == 1 && spellsLiteral(name, call.Arg(0)) {
		return p.callLiteral(name, call.Arg(0).c.text(), token.Pos.Offset)
	}
	return call
}

// arguments leaves a call's arguments pending. Semicolons may part them.
func (p *parser) arguments() Expr {
	p.elements(tokenSemicolon, tokenCloseParen, `an operator, "," or ")"`)
	return Expr{}
}

func (p *parser) list() Expr {
	base := len(p.pending)
	p.elements(tokenComma, tokenCloseBrace, `an operator, "," or "}"`)
	return p.gather(OpList, base)
}

// elements parses expressions parted by commas or by separator, up to and
// including closer, and leaves them pending.
func (p *parser) elements(separator, closer lexer.TokenType, wanted string) {
	if p.accept(closer) {
		return
	}
	for n, more := 1, true; more; n++ {
		if n > p.limits.ListElements {
			p.fail(limitFault(p.offset(), p.limits.ListElements, "elements in a list"))
		}
		x := p.expression()
		p.pending = append(p.pending, x)
		more = p.accept(tokenComma) || p.accept(separator)
	}
	p.expect(closer, wanted)
}

// gather makes a node of what has been pending since base.
func (p *parser) gather(op Op, base int) Expr {
	x := p.node(op, p.pending[base:]...)
	clear(p.pending[base:])
	p.pending = p.pending[:base]
	return x
}

func (p *parser) nameAfterDot() Name {
	if p.next != tokenName {
		p.unexpected(`a name after "."`)
		return Name{}
	}
	return p.nameOf(p.advance())
}

func (p *parser) nameOf(token *lexer.Token) Name {
	spelling := p.buffer.text(token)
	if spelling[0] == '\'' {
		spelling = p.unquote(spelling, token.Pos.Offset)
	}
	return p.name(spelling)
}

// nested parses a production one level further in.
func (p *parser) nested(production func(*parser) Expr) Expr {
	if p.depth >= p.limits.Nesting {
		p.fail(limitFault(p.offset(), p.limits.Nesting, "levels of nesting"))
		return Expr{}
	}
	p.depth++
	x := production(p)
	p.depth--
	return x
}

// node makes an expression of a copy of operands.
func (p *parser) node(op Op, operands ...Expr) Expr {
	var stored []Expr
	if end := p.used + len(operands); len(operands) > 0 && end <= len(p.spare) {
		stored, p.used = p.spare[p.used:end:end], end
	} else {
		stored = make([]Expr, len(operands))
	}
	for i, x := range operands {
		stored[i].set(x)
	}
	return p.checkHeight(compose(op, stored))
}

func (p *parser) checkHeight(x Expr) Expr {
	if x.Height() > p.limits.Height {
		p.fail(limitFault(p.offset(), p.limits.Height, "operators in a chain"))
	}
	return x
}
