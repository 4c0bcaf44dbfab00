package classad

import "github.com/alecthomas/participle/v2/lexer"

// Expressions are parsed by climbing precedence, because a Participle struct for
// each level would allocate many times for every token. The tests in
// internal/grammar have the whole language as a plain Participle grammar, and hold
// this parser to it.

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
			x = p.node(OpSelect, x, Ref(p.expectName(`a name after "."`)))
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
	switch {
	case p.next == tokenName:
		return p.referenceOrCall()
	case isLiteralToken(p.next):
		t := p.advance()
		return p.literal(t.kind, p.text(t), t.from).Expr()
	case p.next == tokenOpenBracket:
		return p.nested((*parser).ad)
	case p.accept(tokenOpenParen):
		x := p.nested((*parser).expression)
		p.expect(tokenCloseParen, `an operator or ")"`)
		return x.WithParens(x.Parens() + 1)
	case p.accept(tokenOpenBrace):
		return p.nested((*parser).list)
	case p.accept(tokenDot):
		return RootRef(p.expectName(`a name after "."`))
	}
	p.unexpected("an expression")
	return Expr{}
}

func (p *parser) referenceOrCall() Expr {
	t := p.advance()
	spelling := p.text(t)
	name := p.nameOf(spelling, t.from)
	if !p.accept(tokenOpenParen) {
		ref := Ref(name)
		if spelling[0] == '\'' {
			ref.c.head |= quotedBit
		}
		return ref
	}
	base := len(p.pending)
	p.nested((*parser).arguments)
	p.pending = append(p.pending, Ref(name))
	call := p.gather(OpCall, base)
	if call.Len() == 1 && spellsLiteral(name, call.Arg(0)) {
		return p.callLiteral(name, call.Arg(0).c.text(), t.from)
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
			p.failLimit(p.offset(), p.limits.ListElements, "elements in a list")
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
	p.dropPending(base)
	return x
}

func (p *parser) dropPending(base int) {
	clear(p.pending[base:])
	p.pending = p.pending[:base]
}

func (p *parser) expectName(wanted string) Name {
	if p.next != tokenName {
		p.unexpected(wanted)
		return Name{}
	}
	t := p.advance()
	return p.nameOf(p.text(t), t.from)
}

// nameOf decodes the spelling of a name token, which is at offset.
func (p *parser) nameOf(spelling string, offset int) Name {
	if spelling[0] == '\'' {
		spelling = p.unquote(spelling, offset)
	}
	return p.name(spelling)
}

// nested parses a production one level further in.
func (p *parser) nested(production func(*parser) Expr) Expr {
	if p.depth >= p.limits.Nesting {
		p.failLimit(p.offset(), p.limits.Nesting, "levels of nesting")
		return Expr{}
	}
	p.depth++
	x := production(p)
	p.depth--
	return x
}

// node makes an expression of a copy of operands.
func (p *parser) node(op Op, operands ...Expr) Expr {
	stored := p.allocate(len(operands))
	for i, x := range operands {
		stored[i].set(x)
	}
	return p.checkHeight(compose(op, stored))
}

// allocate returns room for n operands. Nodes share allocations, which are sized
// by the text that is left so that little stays unused.
func (p *parser) allocate(n int) []Expr {
	const bytesPerOperand, mostAhead = 10, 256
	if n == 0 {
		return nil
	}
	if p.used+n > len(p.spare) {
		ahead := min((len(p.scanner.text)-p.offset())/bytesPerOperand, mostAhead)
		p.spare, p.used = make([]Expr, n+ahead), 0
	}
	p.used += n
	return p.spare[p.used-n : p.used]
}

func (p *parser) checkHeight(x Expr) Expr {
	if x.Height() > p.limits.Height {
		p.failLimit(p.offset(), p.limits.Height, "operators in a chain")
	}
	return x
}
