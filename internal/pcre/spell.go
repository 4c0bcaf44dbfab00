package pcre

import (
	"fmt"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/classads-go/classads/internal/byteset"
)

// privateUse is where bytes above ASCII go among the runes. There they have no
// case and are not word characters, as in PCRE.
const privateUse = 0xE000

func runeOf(c byte) rune {
	if c < utf8.RuneSelf {
		return rune(c)
	}
	return privateUse + rune(c)
}

// A speller writes a tree in the syntax that the two engines share. It sets no
// flags and uses no named class, so nothing is left to an engine's opinion.
type speller struct {
	strings.Builder
	exact bool // for regexp2
}

func spell(tree *node, exact bool) string {
	s := speller{exact: exact}
	s.node(tree)
	return s.String()
}

func (s *speller) printf(format string, args ...any) { fmt.Fprintf(&s.Builder, format, args...) }

func (s *speller) node(n *node) {
	switch n.op {
	case opSet:
		s.set(n.set)
	case opAnchor:
		s.WriteString(choose(s.exact, n.anchor.exact, n.anchor.linear))
	case opConcat:
		for _, sub := range n.subs {
			s.node(sub)
		}
	case opAlternate:
		s.group("(?:", n.subs)
	case opRepeat:
		s.repeat(n)
	case opCapture:
		s.group(choose(s.exact, fmt.Sprintf("(?<%d>", n.group), "("), n.subs)
	case opAtomic:
		s.group("(?>", n.subs)
	case opLook:
		s.group(n.text, n.subs)
	case opBackref:
		s.printf(`(?%s:\%d)`, choose(n.caseless, "i", ""), n.group)
	case opIsSet:
		s.printf("%d", n.group)
	case opCond:
		s.group("(?(", n.subs[:1]) // with bare lookaround, regexp2 loses the next capture
		s.group("", n.subs[1:])
	}
}

func (s *speller) group(opening string, branches []*node) {
	s.WriteString(opening)
	for i, branch := range branches {
		if i > 0 {
			s.WriteByte('|')
		}
		s.node(branch)
	}
	s.WriteByte(')')
}

func (s *speller) repeat(n *node) {
	body, lazy := n.subs[0], choose(n.lazy, "?", "")
	if !s.exact || body.shortest > 0 || n.max <= 1 {
		s.loop(body, n.min, n.max, lazy)
		return
	}
	// PCRE writes a count out, so an empty round does not end it as it would in
	// regexp2.
	for range choose(n.max == unbounded, n.min-1, n.min) {
		s.round(body)
	}
	if n.max == unbounded {
		s.loop(body, min(n.min, 1), unbounded, lazy)
		return
	}
	for range n.max - n.min {
		s.WriteString("(?:")
		s.round(body)
	}
	s.WriteString(strings.Repeat(")?"+lazy, n.max-n.min))
}

func (s *speller) loop(body *node, least, most int, lazy string) {
	s.WriteString("(?:")
	s.round(body)
	s.printf("){%d,%s}%s", least, choose(most == unbounded, "", strconv.Itoa(most)), lazy)
}

// round writes the body of a repeat. regexp2 merges loops that touch, which can
// change what they match, so a test that always holds keeps them apart.
func (s *speller) round(body *node) {
	s.node(body)
	if s.exact && body.op != opSet {
		s.printf("(?!%c)", privateUse)
	}
}

func (s *speller) set(set byteset.Set) {
	s.WriteByte('[')
	if set == (byteset.Set{}) {
		s.WriteRune(privateUse) // which stands for no byte
	}
	for low, high := range set.Runs {
		s.byte(low)
		if high > low {
			s.WriteByte('-')
			s.byte(high)
		}
	}
	s.WriteByte(']')
}

func (s *speller) byte(c byte) {
	if c >= utf8.RuneSelf || wordBytes.Has(c) {
		s.WriteRune(runeOf(c))
	} else {
		s.printf(`\x%02x`, c)
	}
}
