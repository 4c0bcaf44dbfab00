package classad

import (
	"bytes"
	"encoding/xml"
)

// xmlSyntax is <classads><c><a n="name">value</a>...</c>...</classads>.
// encoding/xml reads every piece of it that the Reader has not seen before.
type xmlSyntax struct {
	inRoot  bool
	emptyAd bool // the ad that is open was written <c/>
}

func (*xmlSyntax) opener() string { return "<c>" }

func (*xmlSyntax) resume() {}

func (s *xmlSyntax) between(c *cursor) (opens bool) {
	tokens := newXMLCursor(c)
	tag := tokens.nextTag()
	empty := bytes.HasSuffix(c.text[:c.at], []byte("/>"))
	switch {
	case c.fault != nil || tag == "":
	case tag == "c":
		s.emptyAd = empty
		return true
	case tag == "classads" && !s.inRoot:
		s.inRoot = !empty
	case tag == "/classads" && s.inRoot:
		s.inRoot = false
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

// member gives an attribute's whole start tag as its name.
func (s *xmlSyntax) member(c *cursor, _ int) member {
	if s.emptyAd {
		return member{closes: true}
	}
	c.skipSpace()
	if m, ok := c.plainXMLAttribute(); ok {
		return m
	}
	start, tokens := c.at, newXMLCursor(c)
	switch tokens.nextTag() {
	case "":
		return member{}
	case "/c":
		return member{closes: true}
	case "a":
	default:
		c.at = start
		c.unexpected(`<a n="name"> or </c>`)
	}
	m := member{name: span{start, c.at}, value: span{from: c.at}}
	for depth := 1; depth > 0 && c.fault == nil; {
		m.value.to = c.at
		switch tokens.nextTag() {
		case "a":
			depth++
		case "/a":
			depth--
		}
	}
	return m
}

// plainXMLAttribute moves past <a n="Word">...</a>, unless something inside could
// hide that end tag. Most such text has been seen before, and needs no tokens.
func (c *cursor) plainXMLAttribute() (m member, ok bool) {
	const endTag = "</a>"
	from, ok := plainXMLStart(c.text, c.at)
	if !ok {
		return member{}, false
	}
	depth := 1
	for i := findByte(c.text, from, '<'); i+len(endTag) <= len(c.text); i = findByte(c.text, i+1, '<') {
		_, opens := plainXMLStart(c.text, i)
		switch next := c.text[i+1]; {
		case opens:
			depth++
		case hasPrefixAt(c.text, i, endTag):
			depth--
		case next == 'a' || next == '!' || next == '?' || hasPrefixAt(c.text, i, "</a"):
			return member{}, false
		}
		if depth == 0 {
			m = member{name: span{c.at, from}, value: span{from, i}}
			c.at = i + len(endTag)
			return m, true
		}
	}
	return member{}, false
}

// plainXMLStart returns the end of <a n="Word">, if that is at start.
func plainXMLStart(text []byte, start int) (end int, ok bool) {
	const beforeName, afterName = `<a n="`, `">`
	if !hasPrefixAt(text, start, beforeName) {
		return 0, false
	}
	end = skipWord(text, start+len(beforeName))
	return end + len(afterName), hasPrefixAt(text, end, afterName)
}

func (*xmlSyntax) name(p *parser, text string) (Name, *fault) {
	d := newXMLDecoder(p, text)
	tag, _ := d.next().(xml.StartElement)
	name := d.name(tag)
	return name, p.fault
}

func (*xmlSyntax) value(p *parser, text string) (Expr, *fault) {
	d := newXMLDecoder(p, text)
	x := d.onlyValue()
	return x, p.fault
}

// An xmlCursor moves a cursor by whole tokens.
type xmlCursor struct {
	cursor *cursor
	start  int
	tokens *xmlTokens[[]byte]
}

func newXMLCursor(c *cursor) xmlCursor { return xmlCursor{c, c.at, newXMLTokens(c.text[c.at:])} }

// nextTag moves past a token. It returns the name of a start tag, a slash and the
// name of an end tag, "#text" for text, and "" for a comment or a declaration.
func (x xmlCursor) nextTag() string {
	c := x.cursor
	token, fault := x.tokens.next((*xml.Decoder).RawToken)
	c.at = x.start + x.tokens.offset()
	switch token := token.(type) {
	case xml.StartElement:
		return token.Name.Local
	case xml.EndElement:
		return "/" + token.Name.Local
	case xml.CharData:
		return "#text"
	case nil:
		c.short = c.short || x.tokens.exhausted()
		if fault == nil {
			c.fail(xmlCutShort)
		} else {
			fault.offset += x.start
			c.fault = fault
		}
	}
	return ""
}
