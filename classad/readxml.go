package classad

import (
	"bytes"
	"math"
	"strconv"
	"strings"
	"unicode/utf8"
)

// xmlSyntax is <classads><c><a n="name">value</a>...</c>...</classads>. It does
// without encoding/xml, whose tokens leave no way to pass over repeated text.
type xmlSyntax struct {
	inRoot  bool
	emptyAd bool // the ad that is open was written <c/>
}

// An xmlTag is a tag in a cursor's text.
type xmlTag struct {
	name    []byte // with a leading slash in an end tag
	setting span   // the value of its attribute n or v, with the quotes
	empty   bool   // it ends in a slash
}

// skipMarkup moves past a comment, a CDATA section or a declaration, if one is next.
func (c *cursor) skipMarkup() bool {
	var end string
	switch {
	case c.hasPrefix("<!--"):
		end = "-->"
	case c.hasPrefix("<![CDATA["):
		end = "]]>"
	case c.hasPrefix("<!") || c.hasPrefix("<?"):
		end = ">"
	default:
		return false
	}
	if !c.skipPast(end) {
		c.unexpected(strconv.Quote(end))
	}
	return true
}

// tag moves past a tag.
func (c *cursor) tag() (t xmlTag) {
	if !c.accept('<') {
		c.unexpected("an XML tag")
		return t
	}
	start := c.at
	c.accept('/')
	c.at = skipWord(c.text, c.at)
	t.name = c.text[start:c.at]
	for c.skipSpace(); c.fault == nil && isLetter(c.peek()); c.skipSpace() {
		if key, value := c.tagSetting(); string(key) == "n" || string(key) == "v" {
			t.setting = value
		}
	}
	if t.empty = c.accept('/'); !c.accept('>') {
		c.unexpected(`">"`)
	}
	return t
}

// tagSetting moves past key="value".
func (c *cursor) tagSetting() (key []byte, value span) {
	start := c.at
	for isLetter(c.peek()) || isDigit(c.peek()) || c.peek() == ':' || c.peek() == '-' {
		c.at++
	}
	key = c.text[start:c.at]
	c.skipSpace()
	hasValue := c.accept('=')
	c.skipSpace()
	value.from = c.at
	if !hasValue || (!c.accept('"') || !c.skipPast(`"`)) && (!c.accept('\'') || !c.skipPast("'")) {
		c.unexpected("a value in quotes")
	}
	value.to = c.at
	return key, value
}

func (s *xmlSyntax) between(c *cursor) (opens bool) {
	if c.skipMarkup() {
		return false
	}
	switch t := c.tag(); {
	case c.fault != nil:
	case string(t.name) == "c":
		s.emptyAd = t.empty
		return true
	case string(t.name) == "classads" && !s.inRoot, string(t.name) == "/classads" && s.inRoot:
		s.inRoot = !s.inRoot && !t.empty
	default:
		c.at = 0
		c.unexpected("<c> to open an ad")
	}
	return false
}

func (s *xmlSyntax) end(c *cursor) {
	if s.inRoot {
		c.fail("there is no closing </classads>: the file may be cut short")
	}
}

func (s *xmlSyntax) member(c *cursor, _ int) (m member) {
	if s.emptyAd {
		return member{closes: true}
	}
	if c.skipSpace(); c.skipMarkup() {
		return member{}
	}
	start, t := c.at, c.tag()
	if string(t.name) == "/c" {
		return member{closes: true}
	}
	if string(t.name) != "a" || t.setting == (span{}) || t.empty {
		c.at = start
		c.unexpected(`<a n="name"> or </c>`)
	}
	m.name, m.value.from = t.setting, c.at
	for depth := 1; depth > 0 && c.fault == nil; {
		if !c.skipPast("<") {
			c.unexpected("</a>")
			break
		}
		c.at--
		if m.value.to = c.at; c.skipMarkup() {
			continue
		}
		if t = c.tag(); string(t.name) == "a" {
			depth++
		} else if string(t.name) == "/a" {
			depth--
		}
	}
	return m
}

func (*xmlSyntax) name(p *parser, text string) (Name, *fault) {
	d := newXMLDecoder(p, text)
	name := d.name(span{0, len(text)})
	return name, p.fault
}

func (*xmlSyntax) value(p *parser, text string) (Expr, *fault) {
	d := newXMLDecoder(p, text)
	x := d.value(d.tag())
	if d.skipBlank(); d.at < len(text) {
		d.unexpected("</a>")
	}
	return x, p.fault
}

// An xmlDecoder decodes the text of one value.
type xmlDecoder struct {
	decoder
	bytes    []byte // the text again, for a cursor
	tagStart int
}

func newXMLDecoder(p *parser, text string) xmlDecoder {
	return xmlDecoder{decoder: decoder{parser: p, text: text}, bytes: []byte(text)}
}

func (d *xmlDecoder) skipBlank() {
	for d.accept("<!--") {
		d.upTo("-->")
	}
}

// upTo returns the text before end, and moves past both.
func (d *xmlDecoder) upTo(end string) string {
	text, rest, found := strings.Cut(d.rest(), end)
	if d.at = len(d.text) - len(rest); !found {
		d.unexpected(strconv.Quote(end))
	}
	return text
}

func (d *xmlDecoder) tag() xmlTag {
	d.skipBlank()
	c := cursor{text: d.bytes, at: d.at}
	t := c.tag()
	if d.tagStart, d.at = d.at, c.at; c.fault != nil {
		d.parser.fail(c.fault)
	}
	return t
}

func (d *xmlDecoder) wrongTag(wanted string) {
	d.at = d.tagStart
	d.unexpected(wanted)
}

func (d *xmlDecoder) expectEnd(name string) {
	if end, ok := bytes.CutPrefix(d.tag().name, []byte("/")); !ok || string(end) != name {
		d.wrongTag("</" + name + ">")
	}
}

// value decodes the element that t opens.
func (d *xmlDecoder) value(t xmlTag) Expr {
	start := d.tagStart
	switch string(t.name) {
	case "l":
		return d.inside(func() Expr { return d.list(t) })
	case "c":
		return d.inside(func() Expr { return d.ad(t) })
	case "s":
		s := d.content(t)
		if strings.IndexByte(s, '\\') >= 0 {
			s = unescape(s)
		}
		d.parser.checkString(s, start)
		return String(s).Expr()
	case "e":
		return d.expression(d.content(t), start)
	case "i", "r", "b", "un", "er", "at", "rt":
		text := strings.TrimSpace(d.content(t))
		if string(t.name) == "b" {
			text += strings.Trim(d.text[t.setting.from:t.setting.to], `"'`)
		}
		x, ok := d.scalar(string(t.name), text, start)
		if !ok {
			d.parser.fail(faultf(start, "<%s> cannot hold %s", t.name, excerpt(text)))
		}
		return x
	}
	d.wrongTag("a value such as <i>1</i> or <s>text</s>")
	return Expr{}
}

func (d *xmlDecoder) scalar(tag, text string, offset int) (x Expr, ok bool) {
	switch tag {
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

func (d *xmlDecoder) list(open xmlTag) Expr {
	var elements []Expr
	for !open.empty && d.ok() {
		t := d.tag()
		if string(t.name) == "/l" {
			break
		}
		elements = d.appendElement(elements, d.value(t))
	}
	return ListOf(elements...)
}

func (d *xmlDecoder) ad(open xmlTag) Expr {
	start := d.tagStart
	var attrs []Attr
	for !open.empty && d.ok() {
		t := d.tag()
		if string(t.name) == "/c" {
			break
		}
		if string(t.name) != "a" || t.setting == (span{}) || t.empty {
			d.wrongTag(`<a n="name"> or </c>`)
			break
		}
		attrs = append(attrs, Attr{d.name(t.setting), d.value(d.tag())})
		d.expectEnd("a")
	}
	return d.parser.nestedAd(attrs, start)
}

// name decodes a name that is in quotes.
func (d *xmlDecoder) name(s span) Name {
	spelling := d.entities(d.text[s.from+1 : s.to-1])
	d.parser.checkString(spelling, s.from)
	return d.parser.name(spelling)
}

// content returns the text inside the element that open begins.
func (d *xmlDecoder) content(open xmlTag) string {
	if open.empty {
		return ""
	}
	var pieces []string
	for {
		text, _, _ := strings.Cut(d.rest(), "<")
		pieces = append(pieces, d.entities(text))
		if d.at += len(text); d.accept("<![CDATA[") {
			pieces = append(pieces, d.upTo("]]>"))
			continue
		}
		d.expectEnd(string(open.name))
		return strings.ReplaceAll(strings.Join(pieces, ""), "\r\n", "\n")
	}
}

var xmlEntities = map[string]rune{"lt": '<', "gt": '>', "amp": '&', "quot": '"', "apos": '\''}

func (d *xmlDecoder) entities(s string) string {
	if strings.IndexByte(s, '&') < 0 {
		return s
	}
	out := make([]byte, 0, len(s))
	for {
		plain, rest, found := strings.Cut(s, "&")
		if out = append(out, plain...); !found {
			return string(out)
		}
		entity, rest, found := strings.Cut(rest, ";")
		r, known := xmlEntities[entity]
		if number, ok := strings.CutPrefix(entity, "#"); ok {
			r, known = numberedRune(number)
		}
		if !found || !known {
			d.fail("XML has no entity %s: write &amp; for an ampersand", excerpt("&"+entity))
			return ""
		}
		out, s = utf8.AppendRune(out, r), rest
	}
}

func numberedRune(number string) (r rune, ok bool) {
	base := 10
	if digits, isHex := strings.CutPrefix(number, "x"); isHex {
		number, base = digits, 16
	}
	n, err := strconv.ParseInt(number, base, 32)
	return rune(n), err == nil && utf8.ValidRune(rune(n))
}
