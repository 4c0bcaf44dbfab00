package classad

import (
	"bytes"
	"regexp"
	"strings"
)

// longSyntax is a line for each attribute, and a blank line after each ad.
type longSyntax struct{ languageSyntax }

// cronSeparator is a line with which a startd's cron script ends an ad. A dash and
// just a tag is left out, since that could be the rest of a wrapped subtraction.
var cronSeparator = regexp.MustCompile(`^-(\s*\w*\s*update:\w+)?$`)

func (longSyntax) between(*cursor) bool { return true }

func (longSyntax) end(*cursor) {}

func (longSyntax) opener() string { return "" }

func (longSyntax) resume() {}

func (longSyntax) member(c *cursor, _ int) member {
	c.skipPast("\n")
	line := cursor{text: trimSpaceRight(c.text[:c.at])}
	line.skipSpace()
	var m member
	switch first := line.peek(); {
	case line.ended():
		return member{closes: true}
	case first == '-' && cronSeparator.Match(line.text):
		return member{closes: true}
	case first == '#' || !isLetter(first) && line.atBanner():
		line.skipLine()
		m.closes = first != '#'
	default:
		m.name = line.attributeName()
		line.skipSpace()
		if !line.accept('=') {
			line.unexpected(`"=" after the attribute's name`)
		}
		line.skipSpace()
		m.value = span{line.at, len(line.text)}
	}
	c.fault = line.fault
	return m
}

// lineWithHead is a short cut past member, for a whole line at the start of text
// that differs from the field's last only in its value.
func lineWithHead(text []byte, f *field) (line []byte, value span, ok bool) {
	if len(f.text) == 0 || !bytes.HasPrefix(text, f.text[:f.head]) {
		return nil, span{}, false
	}
	line = text[:bytes.IndexByte(text, '\n')+1]
	from, to := skipSpace(line, int(f.head)), len(trimSpaceRight(line))
	return line, span{from, to}, from < to
}

// name accepts reserved words too, because HTCondor writes them bare.
func (s longSyntax) name(p *parser, text string) (Name, *fault) {
	if isLetter(text[0]) {
		return NewName(text), nil
	}
	return s.languageSyntax.name(p, text)
}

func (s longSyntax) value(p *parser, text string) (Expr, *fault) {
	x, fault := s.languageSyntax.value(p, text)
	if fault != nil && fault.cause == nil {
		if i := strings.IndexByte(text, '\r'); i >= 0 {
			fault = faultf(i, loneReturn)
		}
	}
	return x, fault
}
