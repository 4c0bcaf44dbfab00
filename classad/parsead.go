package classad

import (
	"errors"
	"io"
	"slices"
	"sync"

	"github.com/alecthomas/participle/v2"
	"github.com/alecthomas/participle/v2/lexer"
)

// An ad in brackets is parsed in two steps. First its values are parsed as
// expressions, which leaves an outline such as [ a = _; b = _ ]. Then Participle
// parses the outline. That takes microseconds, so the result is remembered: the
// ads nested in a file have few outlines, however many values they have.

// outlineSyntax is the grammar of an outline. A Value token is "=" and an expression.
type outlineSyntax struct {
	Names []string `parser:"Open ( Semicolon* @Name Value ( Semicolon ( @Name Value )? )* )? Close"`
}

var outlineParser = sync.OnceValue(func() *participle.Parser[outlineSyntax] {
	return participle.MustBuild[outlineSyntax](participle.Lexer(outlineTokens{}), participle.UseLookahead(0))
})

const (
	// maxOutlineTokens bounds an outline, all of whose tokens Participle holds at once.
	maxOutlineTokens = 1_000_000
	// maxOutlineBytes bounds the outlines that are remembered.
	maxOutlineBytes = 1 << 20
)

// ad parses [ name = expression; ... ].
func (p *parser) ad() Expr {
	if p.next != tokenOpenBracket {
		p.unexpected(`"[" to open an ad`)
		return Expr{}
	}
	firstToken, firstValue := len(p.outline), len(p.pending)
	p.scanOutline()
	x := p.adOf(p.outline[firstToken:], p.pending[firstValue:])
	p.outline = p.outline[:firstToken]
	p.dropPending(firstValue)
	return p.checkHeight(x)
}

// scanOutline moves to the end of an ad, or to the first token that no outline
// has. It leaves the ad's tokens in p.outline and its values pending.
func (p *parser) scanOutline() {
	open := p.advance()
	p.outline = append(p.outline, open)
	for range maxOutlineTokens {
		p.outline = append(p.outline, p.peek())
		switch {
		case p.accept(tokenAssign):
			p.countNames(namesPerNestedAttribute-1, p.offset()) // the scan has counted one
			value := p.expression()
			p.pending = append(p.pending, value)
		case p.accept(tokenName), p.accept(tokenSemicolon):
		default:
			p.accept(tokenCloseBracket)
			return
		}
	}
	p.failLimit(open.from, maxOutlineTokens, "names, values and semicolons in a nested ad")
}

// adOf makes the ad that has the given outline and a copy of the values.
func (p *parser) adOf(outline []token, values []Expr) Expr {
	if p.fault != nil && p.fault.cause != nil {
		return Expr{}
	}
	key := p.outlineKey(outline)
	if known, ok := p.outlines.entries[string(key)]; ok {
		return Nested(made(Ad{shape: known, values: slices.Clone(values)})).Expr()
	}
	spellings := p.parseOutline(outline)
	if p.fault != nil {
		return Expr{}
	}
	attrs := make([]Attr, len(values))
	for i, spelling := range spellings {
		attrs[i] = Attr{p.nameOf(spelling, outline[0].from), values[i]}
	}
	x := p.nestedAd(attrs, outline[0].from)
	if ad := x.c.ad(); p.fault == nil && ad.Len() == len(attrs) {
		p.outlines.put(string(key), ad.shape, len(key)+entryCost*len(attrs), maxOutlineBytes)
	}
	return x
}

// outlineKey spells an outline. The result is good until the next call.
func (p *parser) outlineKey(outline []token) []byte {
	key := p.key[:0]
	for _, t := range outline {
		key = append(key, 0, byte(t.kind)) // no name holds a NUL byte
		if t.kind == tokenName {
			key = append(key, p.text(t)...)
		}
	}
	p.key = key
	return key
}

// parseOutline returns the names in an outline, as they are spelt.
func (p *parser) parseOutline(outline []token) []string {
	tokens, _ := lexer.Upgrade(&outlineTokens{text: p.scanner.text, outline: outline}) // Next never fails
	syntax, err := outlineParser().ParseFromLexer(tokens)
	if err == nil {
		return syntax.Names
	}
	// Participle's own message quotes the grammar, so take only its place.
	at := len(outline) - 1
	if located, ok := errors.AsType[participle.Error](err); ok {
		at = min(located.Position().Offset, at)
	}
	wanted := "an attribute's name"
	switch outline[at-1].kind {
	case tokenAssign:
		wanted = `an operator, ";" or "]"`
	case tokenName:
		wanted = `"=" after the attribute's name`
	}
	// A value further on may have failed already. The earlier fault is the one to report.
	if p.fault == nil || outline[at].from < p.fault.offset {
		p.fault = nil
		p.fail(p.mismatch(outline[at], wanted))
	}
	return nil
}

// nestedAd checks and builds the ad that begins at offset, in any format.
func (p *parser) nestedAd(attrs []Attr, offset int) Expr {
	ad := NewAd(attrs...)
	_, hasEmpty := ad.Get(Name{})
	switch {
	case hasEmpty:
		p.fail(faultf(offset, emptyName))
	case len(attrs) > p.limits.Attributes:
		p.failLimit(offset, p.limits.Attributes, "attributes in an ad")
	case ad.Len() < len(attrs):
		p.doubt = faultf(offset, "an attribute of this nested ad is repeated; the last value counts")
	}
	return Nested(ad).Expr()
}

// outlineTokens hands an outline to Participle. A token's offset is its index.
type outlineTokens struct {
	text    string
	outline []token
	next    int
}

// Next implements [lexer.Lexer].
func (o *outlineTokens) Next() (lexer.Token, error) {
	position := lexer.Position{Offset: o.next}
	if o.next == len(o.outline) {
		return lexer.EOFToken(position), nil
	}
	t := o.outline[o.next]
	o.next++
	return lexer.Token{Type: t.kind, Value: o.text[t.from:t.to], Pos: position}, nil
}

// Symbols gives the names by which the grammar knows tokens.
func (outlineTokens) Symbols() map[string]lexer.TokenType {
	return map[string]lexer.TokenType{
		"EOF": lexer.EOF, "Name": tokenName, "Value": tokenAssign, "Semicolon": tokenSemicolon,
		"Open": tokenOpenBracket, "Close": tokenCloseBracket,
	}
}

// Lex completes [lexer.Definition]. An outline is never scanned from text.
func (outlineTokens) Lex(string, io.Reader) (lexer.Lexer, error) { return nil, errors.ErrUnsupported }
