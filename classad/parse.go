package classad

import (
	"cmp"
	"strings"
	"sync"
	"time"

	"github.com/alecthomas/participle/v2"
	"github.com/alecthomas/participle/v2/lexer"
)

// A Parser holds the settings for parsing. The zero Parser reads bracket syntax
// within the default limits. A Parser is safe to share between goroutines.
type Parser struct {
	// OldSyntax selects the strings of configuration files and the long format:
	// a backslash is an ordinary character, except before a quote.
	OldSyntax bool
	Limits    Limits
	// Zone is the zone of an absTime("...") that names none; nil is [time.Local].
	Zone *time.Location
}

// ParseExpr parses an expression. Any error is a [*SyntaxError].
func ParseExpr(text string) (Expr, error) { return Parser{}.ParseExpr(text) }

// Parse parses one ad: in brackets, as lines of Name = expression, or in any
// other [Format]. Text with no ad is an empty ad. Any error is a [*SyntaxError].
func Parse(text string) (*Ad, error) {
	r := &Reader{window: window{buf: []byte(text), line: 1}}
	ad := made(Ad{})
	for next, err := range r.All() {
		if err != nil {
			return nil, err
		}
		if ad.shape != nil {
			return nil, &SyntaxError{Position: r.Position(), Message: "expected one ad, but a second begins here"}
		}
		ad = next
	}
	return ad, nil
}

// MustParseExpr is [ParseExpr] for text that is part of the program. It panics
// on an error.
func MustParseExpr(text string) Expr { return must(ParseExpr(text)) }

// MustParse is [Parse] for text that is part of the program. It panics on an error.
func MustParse(text string) *Ad { return must(Parse(text)) }

func must[T any](result T, err error) T {
	if err != nil {
		panic("classad: " + err.Error())
	}
	return result
}

// ParseExpr parses an expression. Any error is a [*SyntaxError].
func (settings Parser) ParseExpr(text string) (Expr, error) {
	return settings.parse(text, (*parser).parseExpr)
}

// ParseAd parses one ad in brackets, such as [a = 1; b = a + 1]. Any error is a
// [*SyntaxError].
func (settings Parser) ParseAd(text string) (*Ad, error) {
	x, err := settings.parse(text, func(p *parser, text string) (Expr, *fault) { return p.parse(text, (*parser).ad) })
	return x.c.ad(), err
}

var parsers = sync.Pool{New: func() any { return new(parser) }}

// parse reads text with whole, which is given a parser with these settings.
func (settings Parser) parse(text string, whole func(*parser, string) (Expr, *fault)) (Expr, error) {
	p := parsers.Get().(*parser)
	defer parsers.Put(p)
	p.configure(settings)
	p.fault = nil
	x, fault := whole(p, text)
	if fault != nil {
		return Expr{}, fault.at(Position{Line: 1, Column: 1}.after(text[:fault.offset]))
	}
	return x, nil
}

// A parser is the working state of a parse, and what one parse saves the next.
type parser struct {
	limits    Limits
	oldSyntax bool
	zone      *time.Location

	names   table[string, Name]
	buffer  tokenBuffer
	grammar *participle.Parser[adSyntax]

	lex      *lexer.PeekingLexer // lags behind at, until Participle needs it
	at       lexer.RawCursor     // of the next token
	next     lexer.TokenType     // its type, or the end once there is a fault
	depth    int
	valueEnd lexer.RawCursor // where the latest attribute's value ended
	pending  []Expr          // elements of the lists and calls that are open
	spare    []Expr          // room for operands, so that a tree is one allocation
	used     int             // of spare
	fault    *fault          // the first
	doubt    *fault          // a warning, which only a Reader reports
}

func (p *parser) configure(settings Parser) {
	p.limits = settings.Limits.withDefaults()
	p.oldSyntax = settings.OldSyntax
	p.zone = cmp.Or(settings.Zone, time.Local)
}

// parse reads all of text as one production.
func (p *parser) parse(text string, production func(*parser) Expr) (Expr, *fault) {
	p.takeOver(p.buffer.fill(scanner{text: text, oldSyntax: p.oldSyntax}, p.limits.Tokens))
	p.fault = nil
	p.spare, p.used = make([]Expr, p.buffer.operands), 0
	x := production(p)
	if p.next != lexer.EOF {
		p.unexpected("an operator or the end")
	}
	p.buffer.release()
	p.lex, p.spare = nil, nil
	if cap(p.pending) > maxKeptTokens {
		p.pending = nil
	}
	return x, p.fault
}

// parseExpr reads all of text as an expression. Most values in a file are one
// literal, which needs no grammar.
func (p *parser) parseExpr(text string) (Expr, *fault) {
	s := scanner{text: text, oldSyntax: p.oldSyntax}
	if t := s.scan(); isLiteralToken(t) && s.end == len(text) {
		p.fault = nil
		v := p.literal(t, s.token(), s.start)
		return v.Expr(), p.fault
	}
	return p.parse(text, (*parser).expression)
}

// fail records a fault, and makes the input seem to end so that every
// production returns.
func (p *parser) fail(f *fault) {
	if p.fault == nil {
		p.fault = f
	}
	p.next = lexer.EOF
}

// takeOver goes on from where lex stands.
func (p *parser) takeOver(lex *lexer.PeekingLexer) {
	p.lex, p.at, p.next = lex, lex.RawCursor(), lex.Peek().Type
}

// handBack brings the lexer up to the next token, and returns it.
func (p *parser) handBack() *lexer.PeekingLexer {
	p.lex.FastForward(p.at - 1)
	return p.lex
}

func (p *parser) peek() *lexer.Token { return &p.buffer.tokens[p.at] }

// advance returns the next token, which must not be the end, and moves past it.
func (p *parser) advance() *lexer.Token {
	token := p.peek()
	p.at++
	p.next = p.peek().Type
	return token
}

// offset is that of the next token.
func (p *parser) offset() int { return p.peek().Pos.Offset }

func (p *parser) accept(t lexer.TokenType) bool {
	if p.next != t {
		return false
	}
	p.advance()
	return true
}

func (p *parser) expect(t lexer.TokenType, wanted string) {
	if !p.accept(t) {
		p.unexpected(wanted)
	}
}

// unexpected fails at the next token.
func (p *parser) unexpected(wanted string) {
	if p.fault == nil {
		p.fail(p.mismatch(p.peek(), wanted))
	}
}

func (p *parser) mismatch(token *lexer.Token, wanted string) *fault {
	switch token.Type {
	case tokenInvalid:
		return p.buffer.scanner.fault
	case lexer.EOF:
		return faultf(token.Pos.Offset, "%s", mismatch(wanted, ""))
	}
	return faultf(token.Pos.Offset, "expected %s, found %s%s", wanted, excerpt(p.buffer.text(token)), p.hint(token))
}

// hint names the usual mistake behind an unexpected token.
func (p *parser) hint(token *lexer.Token) string {
	before := p.buffer.scanner.text[:token.Pos.Offset]
	switch word := strings.ToLower(p.buffer.text(token)); {
	case token.Type == tokenAssign:
		return " (to compare, write ==)"
	case word == "and":
		return " (write &&)"
	case word == "or":
		return " (write ||)"
	case token.Type == tokenName && before != "" && isDigit(before[len(before)-1]):
		return " (a number cannot have a unit)"
	}
	return ""
}

const maxKeptNameBytes = 1 << 20

// name is [NewName] for a spelling that is part of a larger text.
func (p *parser) name(spelling string) Name {
	name, ok := p.names.entries[spelling]
	if !ok {
		name = NewName(strings.Clone(spelling))
		p.names.put(name.String(), name, len(spelling), maxKeptNameBytes)
	}
	return name
}
