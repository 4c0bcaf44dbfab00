package pcre

import (
	"strconv"
	"strings"

	"github.com/classads-go/classads/internal/byteset"
)

// PCRE's own limits.
const (
	maxNesting            = 250
	maxRepeat             = 65535
	maxVariableLookbehind = 255
	maxNameLength         = 128
)

// A parser reads a pattern. At the first fault it drops the rest of its input,
// which ends every loop.
type parser struct {
	rest    string
	flags   Flags
	err     error
	quoting bool // inside \Q...\E
	depth   int
	groups  int
	looks   int // the lookarounds that have yet to close
	items   int // read so far
	names   map[string]int
	refs    []*node // checked at the end, since a reference may look ahead
}

// pattern reads the whole input.
func (p *parser) pattern() *node {
	tree := join(opAlternate, p.branches()...)
	p.expect(p.rest == "")
	for _, ref := range p.refs {
		if ref.text != "" {
			ref.group = p.names[ref.text]
		}
		exists := 1 <= ref.group && ref.group <= p.groups
		p.require(exists || ref.op == opBackref) // a condition may be a keyword, such as DEFINE
		p.expect(exists)
	}
	p.require(tree.size <= maxSize)
	return tree
}

// expect checks what PCRE certainly insists on too.
func (p *parser) expect(ok bool) { p.check(ok, ErrMalformed) }

// require checks what we insist on, though PCRE may not.
func (p *parser) require(ok bool) { p.check(ok, ErrUnsupported) }

func (p *parser) check(ok bool, err error) {
	if !ok && p.err == nil {
		p.err, p.rest = err, ""
	}
}

func (p *parser) at(prefix string) bool { return !p.quoting && strings.HasPrefix(p.rest, prefix) }

func (p *parser) take(prefix string) bool {
	ok := p.at(prefix)
	if ok {
		p.rest = p.rest[len(prefix):]
	}
	return ok
}

func (p *parser) next() byte {
	if p.rest == "" {
		p.expect(false)
		return 0
	}
	c := p.rest[0]
	p.rest = p.rest[1:]
	return c
}

// span takes up to limit bytes that are in set.
func (p *parser) span(set byteset.Set, limit int) string {
	n := 0
	for n < min(len(p.rest), limit) && set.Has(p.rest[n]) {
		n++
	}
	taken := p.rest[:n]
	p.rest = p.rest[n:]
	return taken
}

// until takes the text before end, and end itself, which must be there.
func (p *parser) until(end string) string {
	before, after, found := strings.Cut(p.rest, end)
	p.rest = after
	p.require(found)
	return before
}

// skipQuoteMark takes a \Q or a \E, if there is one.
func (p *parser) skipQuoteMark() bool {
	if rest, ok := strings.CutPrefix(p.rest, `\E`); ok {
		p.rest, p.quoting = rest, false
		return true
	}
	if p.take(`\Q`) {
		p.quoting = true
		return true
	}
	return false
}

// skipFiller takes whatever is neither an item nor a quantifier.
func (p *parser) skipFiller() {
	for p.rest != "" && fillers.Has(p.rest[0]) {
		extended := p.flags&Extended != 0 && !p.quoting
		switch {
		case p.skipQuoteMark():
		case p.take("(?#"):
			p.until(")")
		case extended && p.take("#"):
			_, p.rest, _ = strings.Cut(p.rest, "\n")
		case extended && p.span(patternSpace, unbounded) != "":
		default:
			return
		}
	}
}

func (p *parser) branches() []*node {
	branches := []*node{p.sequence()}
	for p.take("|") {
		branches = append(branches, p.sequence())
	}
	return branches
}

func (p *parser) sequence() *node {
	var items []*node
	for p.skipFiller(); p.rest != "" && !p.at("|") && !p.at(")"); p.skipFiller() {
		p.items++
		if text := p.plainText(); text != nil {
			items = append(items, text)
		} else if item := p.item(); item != nil {
			items = append(items, p.quantified(item))
		}
	}
	if len(items) == 1 {
		return items[0]
	}
	return join(opConcat, items...)
}

// anyInText stands for a dot in the text of an opText.
const anyInText = 0

// plainText takes a run of bytes that stand for themselves, and of dots among
// them, so that a host's name is one node. It leaves the last if a quantifier may
// follow it, and returns nil if that leaves none.
func (p *parser) plainText() *node {
	if p.quoting || p.flags&Extended != 0 {
		return nil
	}
	text, rest, beforeLast := make([]byte, 0, 64), p.rest, p.rest
scan:
	for rest != "" {
		c, width := rest[0], 1
		switch {
		case c == '.' && len(text) > 0 && p.flags&DotAll == 0:
			c = anyInText
		case c == '\\' && len(rest) > 1 && punctuation.Has(rest[1]):
			c, width = rest[1], 2
		case special.Has(c):
			break scan
		}
		text, beforeLast, rest = append(text, c), rest, rest[width:]
	}
	if len(text) > 0 && rest != "" && !endsText.Has(rest[0]) {
		text, rest = text[:len(text)-1], beforeLast
	}
	if len(text) == 0 {
		return nil
	}
	p.rest = rest
	n := &node{op: opText, text: string(text), caseless: p.flags&Caseless != 0}
	n.first = p.folded(byteset.Of(n.text[:1]))
	return measured(n)
}

// item returns nil for a setting of flags.
func (p *parser) item() *node {
	if p.quoting {
		return p.literal(p.next())
	}
	p.require(!p.at("(*")) // a verb
	_, _, dangling := p.quantifier()
	p.expect(!dangling)
	switch c := p.next(); c {
	case '(':
		return p.group()
	case '[':
		return setNode(p.class())
	case '\\':
		return p.escape()
	case '.':
		return setNode(choose(p.flags&DotAll != 0, anyByte, notNewline))
	case '^':
		return anchorNode(choose(p.flags&Multiline != 0, atLineStart, atStart))
	case '$':
		return anchorNode(choose(p.flags&Multiline != 0, atLineEnd, atLastLineEnd))
	default:
		return p.literal(c)
	}
}

func choose[T any](condition bool, then, otherwise T) T {
	if condition {
		return then
	}
	return otherwise
}

func (p *parser) literal(c byte) *node {
	text := string([]byte{c})
	return measured(&node{op: opSet, text: text, first: p.folded(byteset.Of(text))})
}

func (p *parser) quantified(item *node) *node {
	p.skipFiller()
	least, most, ok := p.quantifier()
	if !ok {
		return item
	}
	p.expect(item.op != opAnchor && item.op != opKeep)
	if item.op == opLook && !item.behind && most == unbounded {
		most = least + 1 // as in PCRE
	}
	p.skipFiller()
	repeat := &node{op: opRepeat, subs: []*node{item}, min: least, max: most}
	if p.take("+") {
		return join(opAtomic, measured(repeat))
	}
	repeat.lazy = p.take("?") != (p.flags&Ungreedy != 0)
	return measured(repeat)
}

func (p *parser) quantifier() (least, most int, ok bool) {
	switch {
	case p.rest == "" || !quantifiers.Has(p.rest[0]):
		return 0, 0, false
	case p.take("*"):
		return 0, unbounded, true
	case p.take("+"):
		return 1, unbounded, true
	case p.take("?"):
		return 0, 1, true
	}
	start := p.rest
	if !p.take("{") {
		return 0, 0, false
	}
	low := p.paddedDigits()
	high := low
	if p.take(",") {
		high = p.paddedDigits()
	}
	if !p.take("}") || low == "" && high == "" {
		p.rest = start // a brace like any other character
		return 0, 0, false
	}
	least, most = p.number("0"+low, 10, maxRepeat), unbounded
	if high != "" {
		most = p.number(high, 10, maxRepeat)
	}
	p.expect(least <= most)
	return least, most, true
}

func (p *parser) paddedDigits() string {
	p.span(blanks, unbounded)
	s := p.span(digits, unbounded)
	p.span(blanks, unbounded)
	return s
}

func (p *parser) number(s string, base, limit int) int {
	n, err := strconv.ParseUint(s, base, 31)
	p.require(err == nil && int(n) <= limit)
	return min(int(n), limit)
}
