package classad

import (
	"cmp"
	"strings"
	"sync"
	"time"

	"github.com/alecthomas/participle/v2/lexer"

	"github.com/classads-go/classads/internal/ascii"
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
	p.reset(0)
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

	spellings table[string, Name]
	outlines  table[string, *shape] // of the ads that have been parsed: see parsead.go
	key       []byte                // for looking up outlines

	scanner     scanner         // stands on the next token
	next        lexer.TokenType // its type, or the end once there is a fault
	tally       tally           // of the value so far
	namesBefore int             // in the ad that the value is part of
	depth       int
	pending     []Expr  // the parts of the lists, calls and ads that are open
	outline     []token // the tokens of the ads that are open
	spare       []Expr  // room for operands
	used        int     // of spare
	fault       *fault  // the first
	doubt       *fault  // a warning, which only a Reader reports
}

// A token is a piece of the text that is being parsed.
type token struct {
	kind lexer.TokenType
	span
}

func (p *parser) configure(settings Parser) {
	limits := settings.Limits.withDefaults()
	if limits != p.limits || settings.OldSyntax != p.oldSyntax {
		p.outlines = table[string, *shape]{} // they were checked and decoded under other settings
	}
	p.limits, p.oldSyntax = limits, settings.OldSyntax
	p.zone = cmp.Or(settings.Zone, time.Local)
}

// reset prepares for a new value, in an ad that has some names already.
func (p *parser) reset(namesBefore int) {
	p.tally, p.namesBefore = tally{}, namesBefore
	p.fault, p.doubt = nil, nil
}

// maxKeptParts bounds the buffers that a parser keeps between texts.
const maxKeptParts = 1 << 14

// parse reads all of text as one production.
func (p *parser) parse(text string, production func(*parser) Expr) (Expr, *fault) {
	p.scanner = scanner{text: text, oldSyntax: p.oldSyntax}
	p.scan()
	x := production(p)
	if p.next != lexer.EOF {
		p.unexpected("an operator or the end")
	}
	p.scanner.text, p.spare = "", nil
	if max(cap(p.pending), cap(p.outline), cap(p.key)) > maxKeptParts {
		p.pending, p.outline, p.key = nil, nil, nil
	}
	return x, p.fault
}

// parseExpr reads all of text as an expression. Most values in a file are one
// literal, which needs no grammar.
func (p *parser) parseExpr(text string) (Expr, *fault) {
	s := scanner{text: text, oldSyntax: p.oldSyntax}
	if kind := s.scan(); isLiteralToken(kind) && s.end == len(text) {
		x := p.scalar(p.literal(kind, s.token(), s.start).Expr(), s.start)
		return x, p.fault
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

// scan finds the next token.
func (p *parser) scan() {
	p.next = p.scanner.scan()
	if p.next != lexer.EOF {
		p.count(1, p.scanner.start)
	}
	if p.next == tokenName {
		p.countNames(1, p.scanner.start)
	}
}

// count adds n tokens, which are at offset, to the value's total.
func (p *parser) count(n, offset int) {
	p.tally.tokens += n
	if p.tally.tokens > p.limits.Tokens {
		p.failLimit(offset, p.limits.Tokens, "tokens in an expression")
	}
}

func (p *parser) countNames(n, offset int) {
	p.tally.names += n
	if p.namesBefore+p.tally.names > p.limits.Names {
		p.failLimit(offset, p.limits.Names, namesLimited)
	}
}

func (p *parser) failLimit(offset, limit int, what string) { p.fail(limitFault(offset, limit, what)) }

func (p *parser) peek() token { return token{p.next, span{p.scanner.start, p.scanner.end}} }

// advance returns the next token, which must not be the end, and moves past it.
func (p *parser) advance() token {
	t := p.peek()
	p.scan()
	return t
}

// offset is that of the next token.
func (p *parser) offset() int { return p.scanner.start }

func (p *parser) text(t token) string { return p.scanner.text[t.from:t.to] }

func (p *parser) accept(t lexer.TokenType) bool {
	if p.next != t {
		return false
	}
	p.scan()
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

func (p *parser) mismatch(t token, wanted string) *fault {
	switch t.kind {
	case tokenInvalid:
		return p.scanner.fault
	case lexer.EOF:
		return faultf(t.from, "%s", mismatch(wanted, ""))
	}
	return faultf(t.from, "expected %s, found %s%s", wanted, excerpt(p.text(t)), p.hint(t))
}

// hint names the usual mistake behind an unexpected token.
func (p *parser) hint(t token) string {
	switch {
	case t.kind == tokenAssign:
		return " (to compare, write ==)"
	case ascii.EqualFold(p.text(t), "and"):
		return " (write &&)"
	case ascii.EqualFold(p.text(t), "or"):
		return " (write ||)"
	case t.kind == tokenName && t.from > 0 && isDigit(p.scanner.text[t.from-1]):
		return " (a number cannot have a unit)"
	}
	return ""
}

const maxKeptNameBytes = 1 << 20

// name is [NewName] for a spelling that is part of a larger text.
func (p *parser) name(spelling string) Name {
	name, ok := p.spellings.entries[spelling]
	if !ok {
		name = NewName(strings.Clone(spelling))
		p.spellings.put(name.String(), name, len(spelling), maxKeptNameBytes)
	}
	return name
}
