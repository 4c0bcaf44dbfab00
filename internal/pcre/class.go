package pcre

import (
	"strings"

	"github.com/classads-go/classads/internal/byteset"
)

var (
	anyByte         = byteset.Set{}.Complement()
	notNewline      = byteset.Of("\n").Complement()
	asciiLetters    = byteset.Ranges("azAZ")
	digits          = byteset.Ranges("09")
	hexDigits       = byteset.Ranges("09afAF")
	wordBytes       = byteset.Ranges("09azAZ__")
	blanks          = byteset.Of(" \t")
	spaces          = byteset.Of(" \t\n\v\f\r")
	patternSpace    = byteset.Of(" \t\n\v\f\r\x85")
	horizontalSpace = byteset.Of(" \t\xa0")
	verticalSpace   = byteset.Of("\n\v\f\r\x85")

	special     = byteset.Of(`\^$.[|()?*+{` + "\x00")
	punctuation = byteset.Ranges(" /:@[`{~")
	endsText    = byteset.Of("$.[|)")                   // none starts a quantifier or filler
	quantifiers = byteset.Of("*+?{")                    // what one starts with
	fillers     = byteset.Of(`\(#`).Union(patternSpace) // likewise

	posixClasses = map[string]byteset.Set{
		"alnum": asciiLetters.Union(digits), "alpha": asciiLetters, "ascii": byteset.Ranges("\x00\x7f"),
		"blank": blanks, "cntrl": byteset.Ranges("\x00\x1f\x7f\x7f"), "digit": digits,
		"graph": byteset.Ranges("!~"), "lower": byteset.Ranges("az"), "print": byteset.Ranges(" ~"),
		"punct": byteset.Ranges("!/:@[`{~"), "space": spaces, "upper": byteset.Ranges("AZ"),
		"word": wordBytes, "xdigit": hexDigits,
	}
)

// folded adds the other case of each ASCII letter, if the flags ask for it.
func (p *parser) folded(set byteset.Set) byteset.Set {
	if p.flags&Caseless != 0 {
		// One word of the set holds all the letters, with the two cases 32 bits apart.
		letters := set[1] & asciiLetters[1]
		set[1] |= letters<<32 | letters>>32
	}
	return set
}

// class reads what follows an opening square bracket.
func (p *parser) class() (set byteset.Set) {
	p.require(posixLength(p.rest) == 0) // [:alpha:] belongs inside a class
	p.skipQuoteMarks()
	negated := p.take("^")
	p.skipQuoteMarks()
	for first := true; p.err == nil && (first || !p.take("]")); first = false {
		p.items++
		set = set.Union(p.classItem())
		p.skipQuoteMarks()
	}
	return choose(negated, set.Complement(), set)
}

func (p *parser) skipQuoteMarks() {
	for more := true; more; {
		more = p.skipQuoteMark()
	}
}

// classItem reads a byte, a range or a named set.
func (p *parser) classItem() byteset.Set {
	set, low, single := p.classAtom()
	p.skipQuoteMarks()
	if !p.at("-") || p.at("-]") {
		return set
	}
	p.next()
	p.skipQuoteMarks()
	if single && p.at("]") {
		return set.Union(byteset.Of("-"))
	}
	_, high, singleHigh := p.classAtom()
	p.expect(single && singleHigh && low <= high)
	return p.folded(byteset.Ranges(string([]byte{low, high})))
}

func (p *parser) classAtom() (set byteset.Set, c byte, single bool) {
	switch {
	case p.at("[") && posixLength(p.rest[1:]) > 0:
		return p.posixClass(), 0, false
	case p.take(`\`):
		if set, ok := p.setEscape(); ok {
			return set, 0, false
		}
		c = p.byteEscape()
	default:
		c = p.next()
	}
	set.Add(c)
	return p.folded(set), c, true
}

func (p *parser) posixClass() byteset.Set {
	p.require(p.take("[:"))
	name, negated := strings.CutPrefix(p.until(":]"), "^")
	set, ok := posixClasses[name]
	p.require(ok)
	set = p.folded(set)
	return choose(negated, set.Complement(), set)
}

// posixLength returns the length of the :name:], .name.] or =name=] that s
// starts with, or 0.
func posixLength(s string) int {
	if s == "" || !strings.ContainsAny(s[:1], ":.=") {
		return 0
	}
	for i := 1; i+1 < len(s); i++ {
		switch c, next := s[i], s[i+1]; {
		case c == '\\' && (next == ']' || next == '\\'):
			i++
		case c == ']', c == '[' && next == s[0]:
			return 0
		case c == s[0] && next == ']':
			return i + 2
		}
	}
	return 0
}
