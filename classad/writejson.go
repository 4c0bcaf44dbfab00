package classad

import (
	"errors"
	"fmt"
	"math"
	"strings"
	"unicode"
	"unicode/utf8"
)

// oneLine, as a depth, writes JSON with no line breaks.
const oneLine = math.MinInt32

var errNameNotText = errors.New("a name is not UTF-8 text")

// isData reports whether JSON and XML have a form of their own for x.
func isData(x Expr) bool {
	v, ok := x.Value()
	f, _ := v.Real()
	return ok && x.Parens() == 0 && v.Kind() != RelTimeKind && !math.IsNaN(f) && !math.IsInf(f, 0)
}

func (p *printer) jsonBreak(depth int) {
	if depth >= 0 {
		p.write("\n")
		p.indent(2 * depth)
	}
}

func (p *printer) jsonAttribute(attr Attr, depth int) {
	name := attr.Name.String()
	if name == "" {
		p.err = errEmptyName
	} else if !utf8.ValidString(name) {
		p.err = errNameNotText
	}
	p.jsonBreak(depth)
	p.write(`"`)
	p.jsonText(name)
	p.write(`": `)
	p.jsonValue(attr.Expr, depth)
}

func (p *printer) jsonValue(x Expr, depth int) {
	v, _ := x.Value()
	switch kind := v.Kind(); {
	case len(p.buf) > p.end:
	case !isData(x), kind == ErrorKind, kind == AbsTimeKind, kind == StringKind && !utf8.ValidString(v.c.text()):
		p.write(jsonExprOpen)
		p.jsonText(p.aside(x))
		p.write(jsonExprClose)
	case kind == UndefinedKind:
		p.write("null")
	case kind == StringKind:
		p.write(`"`)
		p.jsonText(v.c.text())
		p.write(`"`)
	case kind == RealKind:
		f, _ := v.Real()
		p.real(f, true)
	case kind == ListKind:
		p.jsonItems("[", "]", x.Len(), depth, func(i int) {
			p.jsonBreak(depth + 1)
			p.jsonValue(x.Arg(i), depth+1)
		})
	case kind == AdKind:
		attrs := p.nestedAttrs(x.c.ad())
		p.jsonItems("{", "}", len(attrs), depth, func(i int) { p.jsonAttribute(attrs[i], depth+1) })
	default:
		p.literal(x)
	}
}

func (p *printer) jsonItems(opener, closer string, n, depth int, item func(i int)) {
	p.write(opener)
	for i := 0; i < n && len(p.buf) <= p.end; i++ {
		if i > 0 {
			p.write(",")
		}
		item(i)
	}
	p.jsonBreak(depth)
	p.write(closer)
}

// jsonText prints the inside of a JSON string, with nothing left in it that
// could drive a terminal.
func (p *printer) jsonText(s string) {
	written := 0
	for i, r := range s {
		if ' ' <= r && r <= '~' && r != '"' && r != '\\' || r > '~' && !isControl(r) {
			continue
		}
		p.write(s[written:i])
		written = i + utf8.RuneLen(r)
		if letter := strings.IndexRune(jsonEscapedBytes, r); letter >= 0 {
			p.buf = append(p.buf, '\\', jsonEscapeLetters[letter])
		} else {
			p.buf = fmt.Appendf(p.buf, `\u%04X`, r)
		}
		if r == 0 {
			p.err = errNUL
		}
	}
	p.write(s[written:])
}

func isControl(r rune) bool { return unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r) }
