package classad

import (
	"strings"
	"unicode/utf8"

	"github.com/classads-go/classads/internal/timetext"
)

const (
	xmlHeader = "<?xml version=\"1.0\"?>\n<!DOCTYPE classads SYSTEM \"classads.dtd\">\n<classads>\n"
	xmlFooter = "</classads>\n"
)

var (
	xmlTextEscaper = strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;")
	xmlNameEscaper = strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;", `"`, "&quot;")
)

func (p *printer) xmlAttribute(attr Attr, depth int) {
	name := attr.Name.String()
	if name == "" {
		p.err = errEmptyName
	} else if !utf8.ValidString(name) || strings.ContainsFunc(name, isNotXML) {
		p.err = errNameNotText
	}
	p.indent(4 * depth)
	p.write(`<a n="`)
	p.write(xmlNameEscaper.Replace(name))
	p.write(`">`)
	p.xmlValue(attr.Expr, depth)
	p.write("</a>\n")
}

func isNotXML(r rune) bool { return isControl(r) || r == '\uFFFE' || r == '\uFFFF' }

func (p *printer) xmlValue(x Expr, depth int) {
	v, _ := x.Value()
	unix, offset, isTime := v.AbsTime()
	switch kind := v.Kind(); {
	case len(p.buf) > p.end:
	case !isData(x), isTime && !hasDateText(unix, offset):
		p.xmlElement("e", func() { p.write(xmlTextEscaper.Replace(p.aside(x))) })
	case kind == UndefinedKind:
		p.write("<un/>")
	case kind == ErrorKind:
		p.write("<er/>")
	case kind == BoolKind && v.IsTrue():
		p.write(`<b v="t"/>`)
	case kind == BoolKind:
		p.write(`<b v="f"/>`)
	case kind == IntKind:
		p.xmlElement("i", func() { p.literal(x) })
	case kind == RealKind:
		p.xmlElement("r", func() { p.literal(v.Expr()) })
	case kind == StringKind:
		// Strings keep the escapes of bracket syntax, except that of the quote.
		p.xmlElement("s", func() { p.escaped(xmlTextEscaper.Replace(v.c.text()), '\\') })
	case isTime:
		p.xmlElement("at", func() { p.buf = timetext.AppendAbs(p.buf, unix, offset) })
	case kind == ListKind:
		p.xmlElement("l", func() {
			for _, element := range x.args() {
				p.xmlValue(element, depth)
			}
		})
	default:
		p.xmlElement("c", func() { p.xmlAttributes(x.c.ad(), depth) })
	}
}

func (p *printer) xmlAttributes(ad *Ad, depth int) {
	p.write("\n")
	for _, attr := range p.nestedAttrs(ad) {
		if len(p.buf) <= p.end {
			p.xmlAttribute(attr, depth+1)
		}
	}
	p.indent(4 * depth)
}

func (p *printer) xmlElement(tag string, content func()) {
	p.buf = append(append(append(p.buf, '<'), tag...), '>')
	content()
	p.buf = append(append(append(p.buf, '<', '/'), tag...), '>')
}
