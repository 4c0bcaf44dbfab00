package classad

import (
	"strconv"
	"strings"
	"unicode/utf16"
	"unicode/utf8"
)

// In JSON an expression is a string between these marks. Only the escaped
// slashes set it apart from text, which is why encoding/json cannot decode it.
const (
	jsonExprOpen  = `"\/Expr(`
	jsonExprClose = `)\/"`
)

// jsonSyntax is { "name": value, ... }.
type jsonSyntax struct{ sequence }

func (*jsonSyntax) member(c *cursor, count int) (m member) {
	c.skipBlank()
	if count == 0 && c.accept('}') {
		return member{closes: true}
	}
	if c.peek() != '"' {
		c.unexpected("an attribute's name in double quotes")
		return member{}
	}
	m.name.from = c.at
	c.skipQuoted()
	m.name.to = c.at
	c.skipSpace()
	if !c.accept(':') {
		c.unexpected(`":" after the attribute's name`)
		return member{}
	}
	m.value, m.closes = c.memberValue(',', '}')
	return m
}

func (*jsonSyntax) name(p *parser, text string) (Name, *fault) {
	d := jsonDecoder{parser: p, text: text}
	name := NewName(d.quoted())
	return name, p.fault
}

func (*jsonSyntax) value(p *parser, text string) (Expr, *fault) {
	d := jsonDecoder{parser: p, text: text}
	x := d.value()
	d.skipSpace()
	if d.at < len(text) {
		d.unexpected(`"," or "}"`)
	}
	return x, p.fault
}

// A jsonDecoder decodes the text of one JSON value.
type jsonDecoder struct {
	parser *parser // holds the limits and the first fault
	text   string
	at     int
}

func (d *jsonDecoder) ok() bool     { return d.parser.fault == nil }
func (d *jsonDecoder) rest() string { return d.text[d.at:] }
func (d *jsonDecoder) skipSpace()   { d.at = skipSpace(d.text, d.at) }

// accept moves past white space and then mark, if mark is next.
func (d *jsonDecoder) accept(mark string) bool {
	d.skipSpace()
	if !strings.HasPrefix(d.rest(), mark) {
		return false
	}
	d.at += len(mark)
	return true
}

func (d *jsonDecoder) fail(format string, args ...any) { d.parser.fail(faultf(d.at, format, args...)) }

func (d *jsonDecoder) unexpected(wanted string) {
	if d.ok() {
		d.fail("%s", mismatch(wanted, d.rest()))
	}
}

func (d *jsonDecoder) value() Expr {
	d.skipSpace()
	p, start := d.parser, d.at
	switch {
	case strings.HasPrefix(d.rest(), `"`):
		return d.stringOrExpr()
	case d.accept("["):
		return p.container(start, d.array)
	case d.accept("{"):
		return p.container(start, d.object)
	case d.accept("true"):
		return p.scalar(Bool(true).Expr(), start)
	case d.accept("false"):
		return p.scalar(Bool(false).Expr(), start)
	case d.accept("null"):
		return p.scalar(Undefined().Expr(), start)
	}
	return p.scalar(d.number(), start)
}

func (d *jsonDecoder) number() Expr {
	s := scanner{text: d.rest()}
	t := s.scan()
	if t != tokenInt && t != tokenReal || s.start > 0 {
		d.unexpected("a JSON value")
		return Expr{}
	}
	d.at += s.end
	return d.parser.literal(t, s.token(), d.at-s.end).Expr()
}

// items calls item for each item of an array or an object, up to closer.
func (d *jsonDecoder) items(closer string, item func()) {
	if d.accept(closer) {
		return
	}
	for more := true; more && d.ok(); more = d.accept(",") {
		item()
	}
	if !d.accept(closer) {
		d.unexpected(`"," or "` + closer + `"`)
	}
}

func (d *jsonDecoder) array() Expr {
	var elements []Expr
	d.items("]", func() {
		x := d.value()
		elements = d.parser.appendElement(elements, x, d.at)
	})
	return ListOf(elements...)
}

func (d *jsonDecoder) object() Expr {
	start := d.at
	var attrs []Attr
	d.items("}", func() {
		name := d.parser.name(d.quoted())
		if !d.accept(":") {
			d.unexpected(`":" after the attribute's name`)
		}
		x := d.value()
		attrs = d.parser.appendAttr(attrs, Attr{name, x}, d.at)
	})
	return d.parser.nestedAd(attrs, start)
}

func (d *jsonDecoder) stringOrExpr() Expr {
	start := d.at
	s := d.quoted()
	source, opens := strings.CutPrefix(s, "/Expr(")
	source, closes := strings.CutSuffix(source, ")/")
	if opens && closes {
		if raw := d.text[start:d.at]; strings.HasPrefix(raw, jsonExprOpen) && strings.HasSuffix(raw, jsonExprClose) {
			return d.parser.embedded(source, start)
		}
		d.parser.doubt = faultf(start, `%s is read as a string: an expression is written "\/Expr(...)\/", `+
			"and tools such as jq drop those backslashes", excerpt(s))
	}
	return d.parser.scalar(String(s).Expr(), start)
}

// quoted decodes a string. Bytes that are not UTF-8 are kept.
func (d *jsonDecoder) quoted() string {
	d.skipSpace()
	if !strings.HasPrefix(d.rest(), `"`) {
		d.unexpected("a string")
		return ""
	}
	start, end := d.at, closingQuote(d.text, d.at, false)
	if end < 0 {
		d.fail(`this string has no closing "`)
		return ""
	}
	s := d.text[start+1 : end]
	if strings.IndexByte(s, '\n') >= 0 {
		d.fail("a line break inside a JSON string: the line may have been wrapped, or a quote lost")
	} else if strings.IndexByte(s, '\\') >= 0 {
		s = d.unescape(s)
	}
	d.parser.checkString(s, start)
	d.at = end + 1
	return s
}

// The characters that follow a backslash in JSON, and the bytes they stand for.
const (
	jsonEscapeLetters = `bfnrt"\/`
	jsonEscapedBytes  = "\b\f\n\r\t\"\\/"
)

func (d *jsonDecoder) unescape(s string) string {
	out := make([]byte, 0, len(s))
	for {
		plain, escape, found := strings.Cut(s, `\`)
		out = append(out, plain...)
		if !found {
			return string(out)
		}
		if i := strings.IndexByte(jsonEscapeLetters, escape[0]); i >= 0 {
			out, s = append(out, jsonEscapedBytes[i]), escape[1:]
			continue
		}
		r, rest := cutUnicodeEscape(s[len(plain):])
		if r < 0 {
			d.fail("JSON has no escape %s", excerpt(`\`+escape[:min(len(escape), 5)]))
			return ""
		}
		out, s = utf8.AppendRune(out, r), rest
	}
}

// cutUnicodeEscape decodes \uXXXX, or a surrogate pair of them, else gives -1.
func cutUnicodeEscape(s string) (r rune, rest string) {
	const size = len(`\uXXXX`)
	unit := func(s string) rune {
		if len(s) >= size && strings.HasPrefix(s, `\u`) {
			if n, err := strconv.ParseUint(s[2:size], 16, 16); err == nil {
				return rune(n)
			}
		}
		return -1
	}
	r = unit(s)
	if r < 0 {
		return -1, ""
	}
	if !utf16.IsSurrogate(r) {
		return r, s[size:]
	}
	r = utf16.DecodeRune(r, unit(s[size:]))
	if r == utf8.RuneError {
		return -1, ""
	}
	return r, s[2*size:]
}
