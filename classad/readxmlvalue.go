package classad

import (
	"bytes"
	"encoding/xml"
	"math"
	"strconv"
	"strings"
)

// An xmlDecoder decodes the text of one value.
type xmlDecoder struct {
	parser *parser // holds the limits and the first fault
	text   string
	tokens *xmlTokens[string]
	start  int // of the latest token
}

func newXMLDecoder(p *parser, text string) *xmlDecoder {
	return &xmlDecoder{parser: p, text: text, tokens: newXMLTokens(text)}
}

// next returns the next tag or piece of text, or nil at the end or after a fault.
func (d *xmlDecoder) next() xml.Token {
	for d.parser.fault == nil {
		d.start = d.tokens.offset()
		token, fault := d.tokens.next((*xml.Decoder).Token)
		if fault != nil {
			d.parser.fail(fault)
		}
		switch token.(type) {
		case xml.StartElement, xml.EndElement, xml.CharData, nil:
			return token
		}
	}
	return nil
}

// child returns the start of the next element, unless its parent ends first.
func (d *xmlDecoder) child() (tag xml.StartElement, ok bool) {
	for {
		switch token := d.next().(type) {
		case xml.StartElement:
			return token, true
		case xml.CharData:
			if len(bytes.TrimSpace(token)) > 0 {
				d.start = skipSpace(d.text, d.start)
				d.unexpected("an XML tag")
			}
		default:
			return tag, false
		}
	}
}

func (d *xmlDecoder) unexpected(wanted string) {
	if d.parser.fault == nil {
		d.parser.fail(faultf(d.start, "%s", mismatch(wanted, d.text[d.start:])))
	}
}

// onlyValue decodes the one element that is inside an attribute.
func (d *xmlDecoder) onlyValue() Expr {
	tag, _ := d.child()
	x := d.value(tag)
	if _, more := d.child(); more {
		d.unexpected("</a>")
	}
	return x
}

// value decodes the element that tag opens.
func (d *xmlDecoder) value(tag xml.StartElement) Expr {
	p, start := d.parser, d.start
	switch kind := tag.Name.Local; kind {
	case "l":
		return p.container(start, d.list)
	case "c":
		return p.container(start, d.ad)
	case "e":
		return p.embedded(d.content(kind), start)
	case "s":
		// HTCondor writes the escapes of bracket syntax here too: see its xmlSink.cpp.
		s := d.content(kind)
		if strings.IndexByte(s, '\\') >= 0 {
			s = unescape(s)
		}
		p.checkString(s, start)
		return p.scalar(String(s).Expr(), start)
	case "i", "r", "b", "un", "er", "at", "rt":
		text := strings.TrimSpace(d.content(kind))
		if kind == "b" {
			setting, _ := xmlSetting(tag, "v")
			text += setting
		}
		x, ok := d.scalar(kind, text, start)
		if !ok {
			p.fail(faultf(start, "<%s> cannot hold %s", kind, excerpt(text)))
		}
		return p.scalar(x, start)
	}
	d.unexpected("a value such as <i>1</i> or <s>text</s>")
	return Expr{}
}

func (d *xmlDecoder) scalar(kind, text string, offset int) (x Expr, ok bool) {
	switch kind {
	case "i":
		n, err := strconv.ParseInt(text, 10, 64)
		return Int(n).Expr(), err == nil
	case "r":
		f, err := strconv.ParseFloat(text, 64)
		return Real(f).Expr(), err == nil || math.IsInf(f, 0)
	case "b":
		b, err := strconv.ParseBool(text)
		return Bool(b).Expr(), err == nil
	case "at":
		return d.parser.absTime(text, offset), true
	case "rt":
		return d.parser.relTime(text, offset), true
	case "er":
		return Error().Expr(), text == ""
	}
	return Undefined().Expr(), text == ""
}

func (d *xmlDecoder) list() Expr {
	var elements []Expr
	for tag, ok := d.child(); ok; tag, ok = d.child() {
		x := d.value(tag)
		elements = d.parser.appendElement(elements, x, d.start)
	}
	return ListOf(elements...)
}

func (d *xmlDecoder) ad() Expr {
	start := d.start
	var attrs []Attr
	for tag, ok := d.child(); ok; tag, ok = d.child() {
		name := d.name(tag)
		x := d.onlyValue()
		attrs = d.parser.appendAttr(attrs, Attr{name, x}, d.start)
	}
	return d.parser.nestedAd(attrs, start)
}

// name returns the name in the latest tag, which must open an attribute.
func (d *xmlDecoder) name(tag xml.StartElement) Name {
	spelling, ok := xmlSetting(tag, "n")
	if !ok || tag.Name.Local != "a" {
		d.unexpected(`<a n="name"> or </c>`)
	}
	d.parser.checkString(spelling, d.start)
	return d.parser.name(spelling)
}

// content returns the text inside the element that has just been opened.
func (d *xmlDecoder) content(kind string) string {
	var text strings.Builder
	for {
		switch token := d.next().(type) {
		case xml.CharData:
			text.Write(token)
		case xml.StartElement:
			d.unexpected("</" + kind + ">")
		default:
			return text.String()
		}
	}
}

// xmlSetting returns the value of key="value" in a tag.
func xmlSetting(tag xml.StartElement, key string) (value string, ok bool) {
	for _, setting := range tag.Attr {
		if setting.Name.Local == key {
			return setting.Value, true
		}
	}
	return "", false
}
