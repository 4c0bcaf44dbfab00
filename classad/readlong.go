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
	c.skipToNextLine()
	line := cursor{text: trimSpaceRight(c.text[:c.at])}
	line.skipSpace()
	var m member
	switch first := line.peek(); {
	case line.ended():
		return member{closes: true}
	case first == '-' && cronSeparator.Match(line.text):
		return member{closes: true}
	case first == '#' || !isLetter(first) && line.atBanner():
		line.skipRemark()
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

// knownLine is a short cut past member, for a whole line that differs from a
// field's last at most in its value. For any other text the field is 0.
func (r *Reader) knownLine(expected int32) (id int32, line []byte, value span) {
	text := r.window.text()
	id = expected
	if !r.fields.all[id].heads(text) {
		id = r.fields.bySpelling[string(text[:skipWord(text, 0)])]
		if !r.fields.all[id].heads(text) {
			return 0, nil, span{}
		}
	}
	line = text[:bytes.IndexByte(text, '\n')+1]
	value = span{skipSpace(line, int(r.fields.all[id].head)), len(trimSpaceRight(line))}
	if value.from >= value.to || len(line) > r.parser.limits.LineBytes {
		return 0, nil, span{}
	}
	return id, line, value
}

// heads reports whether text begins as the field's member does, up to its value.
func (f *field) heads(text []byte) bool {
	return len(f.text) > 0 && bytes.HasPrefix(text, f.text[:f.head])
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
