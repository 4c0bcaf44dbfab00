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
	p.jsonBreak(depth)
	p.buf = append(p.buf, '"')
	switch name := attr.Name.String(); {
	case attr.Name.isPlain():
		p.write(name)
	case name == "":
		p.err = errEmptyName
	case !utf8.ValidString(name):
		p.err = errNameNotText
	default:
		p.jsonText(name)
	}
	p.buf = append(p.buf, '"', ':', ' ')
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
	for {
		plain := 0
		for plain < len(s) && plainInJSON[s[plain]] {
			plain++
		}
		p.write(s[:plain])
		if plain == len(s) {
			return
		}
		r, size := utf8.DecodeRuneInString(s[plain:])
		switch letter := strings.IndexRune(jsonEscapedBytes, r); {
		case letter >= 0:
			p.buf = append(p.buf, '\\', jsonEscapeLetters[letter])
		case r == 0:
			p.err = errNUL
		case isControl(r):
			p.buf = fmt.Appendf(p.buf, `\u%04X`, r)
		default:
			p.write(s[plain : plain+size])
		}
		s = s[plain+size:]
	}
}

var plainInJSON = byteTable(func(c byte) bool { return ' ' <= c && c <= '~' && c != '"' && c != '\\' })

func isControl(r rune) bool { return unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r) }
