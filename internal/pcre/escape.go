package pcre

import (
	"strconv"
	"strings"
	"unicode"

	"github.com/classads-go/classads/internal/byteset"
)

// escape reads what follows a backslash outside a class.
func (p *parser) escape() *node {
	if set, ok := p.setEscape(); ok {
		return setNode(set)
	}
	if group, ok := p.backreferenceNumber(); ok {
		return p.reference(&node{op: opBackref, group: group})
	}
	switch {
	case p.take("A"):
		return anchorNode(atStart)
	case p.take("z"):
		return anchorNode(atEnd)
	case p.take("Z"):
		return anchorNode(atLastLineEnd)
	case p.take("b"):
		return anchorNode(atBoundary)
	case p.take("B"):
		return anchorNode(atNonBoundary)
	case p.take("G"):
		return anchorNode(atSearchOrigin)
	case p.take("K"):
		p.expect(p.looks == 0)
		return join(opKeep)
	case p.take("N"):
		ahead := *p
		_, _, repeated := ahead.quantifier()
		p.require(repeated || !p.at("{"))
		return setNode(notNewline)
	case p.take("R"):
		crlf := join(opConcat, p.literal('\r'), p.literal('\n'))
		return join(opAtomic, join(opAlternate, crlf, setNode(verticalSpace)))
	case p.take("g{"):
		return p.referenceTo(opBackref, p.braced())
	case p.take("g"):
		number := p.span(byteset.Of("+-"), 1) + p.span(digits, unbounded)
		return p.referenceTo(opBackref, number)
	case p.take("k{"):
		return p.referenceTo(opBackref, p.name(p.braced()))
	case p.take("k<"):
		return p.referenceTo(opBackref, p.name(p.until(">")))
	case p.take("k'"):
		return p.referenceTo(opBackref, p.name(p.until("'")))
	}
	return p.literal(p.byteEscape())
}

func (p *parser) braced() string { return strings.Trim(p.until("}"), " \t") }

// backreferenceNumber takes the digits of \N, unless they are an octal code.
func (p *parser) backreferenceNumber() (group int, ok bool) {
	start := p.rest
	if s := p.span(digits, unbounded); s != "" && s[0] != '0' {
		n, _ := strconv.Atoi(s) // too great a number becomes the greatest
		if n < 10 || s[0] >= '8' || n <= p.groups {
			return n, true
		}
	}
	p.rest = start
	return 0, false
}

// byteEscape reads what follows a backslash that stands for one byte.
func (p *parser) byteEscape() byte {
	const letters, meanings = "abefnrt", "\a\b\x1b\f\n\r\t"
	if octal := p.span(byteset.Ranges("07"), 3); octal != "" {
		return byte(p.number(octal, 8, 0xFF))
	}
	switch {
	case p.take("o{"):
		return byte(p.number(p.braced(), 8, 0xFF))
	case p.take("x{"):
		return byte(p.number(p.braced(), 16, 0xFF))
	case p.take("x"):
		return byte(p.number(p.span(hexDigits, 2), 16, 0xFF))
	case p.take("c"):
		c := p.next()
		p.require(' ' <= c && c <= '~')
		return byte(unicode.ToUpper(rune(c))) ^ 0x40
	}
	c := p.next()
	if i := strings.IndexByte(letters, c); i >= 0 {
		return meanings[i]
	}
	p.require(!asciiLetters.Has(c))
	return c
}

// setEscape takes what follows a backslash, if it stands for a set of bytes.
func (p *parser) setEscape() (set byteset.Set, ok bool) {
	i := strings.IndexAny(p.rest[:min(len(p.rest), 1)], "dswhvpDSWHVP")
	if i < 0 {
		return set, false
	}
	letter := p.next()
	switch letter | 0x20 {
	case 'd':
		set = digits
	case 's':
		set = spaces
	case 'w':
		set = wordBytes
	case 'h':
		set = horizontalSpace
	case 'v':
		set = verticalSpace
	case 'p':
		set = p.property()
	}
	return choose(letter < 'a', set.Complement(), set), true
}

// property reads a Unicode general category, for which PCRE takes each byte as
// Latin-1.
func (p *parser) property() (set byteset.Set) {
	var name string
	if p.take("{") {
		name = p.until("}")
	} else {
		name = string(p.next())
	}
	name, negated := strings.CutPrefix(name, "^")
	if name == "L&" || p.flags&Caseless != 0 && (name == "Lu" || name == "Ll" || name == "Lt") {
		name = "LC"
	}
	const lookupItems = 64 // what 256 look-ups cost
	p.items += lookupItems
	category := unicode.Categories[name]
	p.require(category != nil)
	for c := range rune(256) {
		if category != nil && unicode.Is(category, c) != negated {
			set.Add(byte(c))
		}
	}
	return set
}
