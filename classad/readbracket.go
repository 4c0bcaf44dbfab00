package classad

import "fmt"

// languageSyntax decodes names and values that are in the ClassAd language.
type languageSyntax struct{}

func (languageSyntax) name(p *parser, text string) (Name, *fault) {
	x, fault := p.parse(text, func(p *parser) Expr { return Ref(p.expectName("an attribute's name")) })
	return x.Name(), fault
}

func (languageSyntax) value(p *parser, text string) (Expr, *fault) { return p.parseExpr(text) }

// attributeName moves past a word or a quoted name.
func (c *cursor) attributeName() span {
	from := c.at
	switch first := c.peek(); {
	case isLetter(first):
		c.at = skipWord(c.text, from)
	case first == '\'':
		for c.peek() == '\'' {
			c.skipQuoted()
			c.skipSpace()
		}
	default:
		c.unexpected("an attribute, as in Name = value")
	}
	return span{from, c.at}
}

// A sequence is ads one after another, or in lists with commas between them.
type sequence struct {
	marks string // what opens a list, closes it, and opens an ad
	state sequenceState
}

type sequenceState uint8

const (
	outsideList sequenceState = iota
	atListStart
	afterAd
	afterComma
)

func (s *sequence) between(c *cursor) (opens bool) {
	openList, closeList, openAd := s.marks[0], s.marks[1], s.marks[2]
	switch {
	case s.state == outsideList && c.accept(openAd):
		return true
	case s.state == outsideList && c.accept(openList):
		s.state = atListStart
	case (s.state == atListStart || s.state == afterComma) && c.accept(openAd):
		s.state = afterAd
		return true
	case (s.state == atListStart || s.state == afterAd) && c.accept(closeList):
		s.state = outsideList
	case s.state == afterAd && c.accept(','):
		s.state = afterComma
	case s.state == afterAd:
		c.unexpected(fmt.Sprintf(`"," or "%c" after an ad`, closeList))
	default:
		c.unexpected(fmt.Sprintf(`"%c" to open an ad`, openAd))
	}
	return false
}

func (s *sequence) end(c *cursor) {
	if s.state != outsideList {
		c.fail(`the list of ads has no closing "%c": the file may be cut short`, s.marks[1])
	}
}

func (s *sequence) opener() string { return s.marks[2:] }

func (s *sequence) resume() {
	if s.state != outsideList {
		s.state = afterComma
	}
}

// memberValue moves past a value and the separator or closer that follows it.
func (c *cursor) memberValue(separator, closer byte) (value span, closes bool) {
	c.skipSpace()
	from := c.at
	c.skipValue(separator)
	value = span{from, from + len(trimSpaceRight(c.text[from:c.at]))}
	if !c.accept(separator) && !c.ended() {
		closes = c.accept(closer)
		if !closes {
			c.unexpected(fmt.Sprintf(`"%c" or "%c"`, separator, closer))
		}
	}
	// At the end of the file, a fault inside the value says more than "cut short".
	return value, closes
}

// bracketSyntax is [ name = value; ... ].
type bracketSyntax struct {
	sequence
	languageSyntax
}

func (*bracketSyntax) member(c *cursor, _ int) (m member) {
	c.skipBlank()
	switch {
	case c.accept(';'):
		return member{}
	case c.accept(']'):
		return member{closes: true}
	case c.ended():
		c.unexpected(`the "]" that closes the ad`)
	}
	m.name = c.attributeName()
	c.skipBlank()
	if c.fault != nil || !c.accept('=') {
		c.unexpected(`"=" after the attribute's name`)
		return member{}
	}
	m.value, m.closes = c.memberValue(';', ']')
	return m
}
