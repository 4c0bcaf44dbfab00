package classad

import (
	"bytes"
	"unicode/utf8"
)

// A cursor finds where things end in a window's text. If it looks past the end
// of the text it says so, and the Reader tries again with more; the code that
// uses a cursor can therefore treat the end as the end of the file.
type cursor struct {
	text  []byte
	at    int
	short bool // has looked past the end
	fault *fault
}

func (c *cursor) fail(format string, args ...any) {
	if c.fault == nil {
		c.fault = faultf(c.at, format, args...)
	}
}

func (c *cursor) ended() bool {
	if c.at < len(c.text) {
		return false
	}
	c.short = true
	return true
}

// peek returns the next byte, or 0 at the end.
func (c *cursor) peek() byte {
	if c.ended() {
		return 0
	}
	return c.text[c.at]
}

func (c *cursor) accept(b byte) bool {
	if c.peek() != b {
		return false
	}
	c.at++
	return true
}

func (c *cursor) hasPrefix(prefix string) bool {
	rest := c.text[c.at:]
	n := min(len(rest), len(prefix))
	if string(rest[:n]) != prefix[:n] {
		return false
	}
	c.short = c.short || n < len(prefix)
	return n == len(prefix)
}

// skipToNextLine moves past the next line break, or else to the end of the text.
func (c *cursor) skipToNextLine() {
	c.at = findByte(c.text, c.at, '\n')
	c.accept('\n')
}

func (c *cursor) skipSpace() { c.at = skipSpace(c.text, c.at) }

// skipComment moves past a comment of the expression language, if one is next.
func (c *cursor) skipComment() bool {
	if !c.hasPrefix("//") && !c.hasPrefix("/*") {
		return false
	}
	end, closed := commentEnd(c.text, c.at)
	if !closed {
		c.fault = faultf(c.at, unclosedComment)
	}
	c.at = end
	c.short = c.short || end == len(c.text)
	return true
}

// skipBlank moves past white space and comments.
func (c *cursor) skipBlank() {
	c.skipSpace()
	for c.peek() == '/' && c.skipComment() {
		c.skipSpace()
	}
}

// atBanner reports whether a line that condor_q or condor_history puts between
// ads is next.
func (c *cursor) atBanner() bool {
	return c.hasPrefix("***") || c.hasPrefix("---") || c.hasPrefix("-- Schedd:") || c.hasPrefix("-- Submitter:")
}

// skipRemark moves past a line that holds no data.
func (c *cursor) skipRemark() {
	start := c.at
	c.skipToNextLine()
	if i := bytes.IndexByte(bytes.TrimSpace(c.text[start:c.at]), '\r'); i >= 0 {
		c.fault = faultf(start+i, loneReturn)
	}
}

// skipFiller moves past one piece of what may stand between ads in any format.
func (c *cursor) skipFiller() bool {
	switch b := c.peek(); {
	case isSpace(b):
		c.skipSpace()
	case b == '#' || c.atBanner():
		c.skipRemark()
	default:
		return c.skipComment()
	}
	return true
}

// nextMark returns and moves past the next byte that is not filler, or 0.
func (c *cursor) nextMark() byte {
	for more := true; more; {
		more = c.skipFiller()
	}
	b := c.peek()
	c.at = min(c.at+1, len(c.text))
	return b
}

// skipQuoted moves past a string in which a backslash escapes.
func (c *cursor) skipQuoted() {
	if closing := closingQuote(c.text, c.at, false); closing >= 0 {
		c.at = closing + 1
	} else {
		c.at, c.short = len(c.text), true
	}
}

// skipValue moves to the first separator or closing bracket that is outside all
// brackets, strings and comments.
func (c *cursor) skipValue(separator byte) {
	start := c.at
	for depth := 0; !c.ended(); {
		switch b := c.text[c.at]; b {
		case '"', '\'':
			c.skipQuoted()
			continue
		case '/':
			if c.skipComment() {
				continue
			}
		case '(', '[', '{':
			depth++
		case ')', ']', '}':
			if depth == 0 {
				return
			}
			// No value holds this, but every two JSON lines do. Without stopping here, each
			// line that is cut short would be scanned to the end of the file.
			if b == '}' && (c.hasPrefix("}\n{") || c.hasPrefix("}\r\n{")) {
				c.fault = faultf(start, "this value runs into the next ad: a bracket or a comma is missing")
				return
			}
			depth--
		case ',', ';':
			if b == separator && depth == 0 {
				return
			}
		}
		c.at++
	}
}

// unexpected fails at the next character.
func (c *cursor) unexpected(wanted string) {
	rest := c.text[c.at:]
	c.short = c.short || !utf8.FullRune(rest)
	c.fail("%s", mismatch(wanted, string(rest[:min(len(rest), 2*maxExcerptBytes)])))
}
