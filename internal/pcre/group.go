package pcre

import (
	"strings"

	"github.com/classads-go/classads/internal/byteset"
)

// group reads what follows an opening parenthesis. It returns nil for a setting
// of flags.
func (p *parser) group() *node {
	p.depth++
	defer func() { p.depth-- }()
	p.require(p.depth <= maxNesting)
	if look := p.lookaround(); look != nil {
		return look
	}
	switch {
	case p.take("?>"):
		return join(opAtomic, p.body())
	case p.take("?P<"), p.take("?<"):
		return p.capture(p.name(p.until(">")))
	case p.take("?'"):
		return p.capture(p.name(p.until("'")))
	case p.take("?P="):
		return p.reference(&node{op: opBackref, text: p.name(p.until(")"))})
	case p.take("?("):
		return p.conditional()
	case p.take("?"):
		return p.flagGroup()
	case p.flags&noAutoCapture != 0:
		return p.body()
	}
	return p.capture("")
}

// body reads to the closing parenthesis, where flags set inside end.
func (p *parser) body() *node {
	outer := p.flags
	body := join(opAlternate, p.branches()...)
	p.flags = outer
	p.expect(p.take(")"))
	return body
}

func (p *parser) capture(name string) *node {
	p.groups++
	if name != "" {
		p.require(p.names[name] == 0)
		if p.names == nil {
			p.names = map[string]int{}
		}
		p.names[name] = p.groups
	}
	group := p.groups
	return measured(&node{op: opCapture, group: group, subs: []*node{p.body()}})
}

func (p *parser) name(s string) string {
	p.require(s != "" && len(s) <= maxNameLength && !digits.Has(s[0]))
	for i := range len(s) {
		p.require(wordBytes.Has(s[i]))
	}
	return s
}

func (p *parser) reference(n *node) *node {
	n.caseless = p.flags&Caseless != 0
	p.refs = append(p.refs, n)
	return measured(n)
}

// referenceTo refers to a group by name, by number, or by a signed distance.
func (p *parser) referenceTo(op op, s string) *node {
	n := &node{op: op}
	switch {
	case strings.HasPrefix(s, "-"), strings.HasPrefix(s, "+"):
		distance := p.number(s[1:], 10, maxRepeat)
		p.require(distance > 0)
		n.group = p.groups + choose(s[0] == '-', 1-distance, distance)
	case s != "" && digits.Has(s[0]):
		n.group = p.number(s, 10, maxRepeat)
	default:
		n.text = p.name(s)
	}
	return p.reference(n)
}

// lookaround returns nil if the group is of another kind.
func (p *parser) lookaround() *node {
	for _, opening := range [...]string{"?=", "?!", "?<=", "?<!"} {
		if p.take(opening) {
			look := &node{op: opLook, behind: opening[1] == '<', negated: strings.HasSuffix(opening, "!")}
			p.looks++
			look.subs = []*node{p.body()}
			p.looks--
			p.require(!look.behind || canLookBehind(look.subs[0]))
			return measured(look)
		}
	}
	return nil
}

// canLookBehind reports whether PCRE accepts the body of a lookbehind.
func canLookBehind(body *node) bool {
	for _, branch := range body.subs {
		variable := branch.shortest != branch.longest
		if branch.longest > choose(variable, maxVariableLookbehind, maxRepeat) {
			return false
		}
	}
	return true
}

func (p *parser) conditional() *node {
	condition := p.lookaround()
	switch {
	case condition != nil:
	case p.take("<"):
		condition = p.referenceTo(opIsSet, p.name(p.until(">)")))
	case p.take("'"):
		condition = p.referenceTo(opIsSet, p.name(p.until("')")))
	default:
		condition = p.referenceTo(opIsSet, p.until(")"))
	}
	branches := p.body().subs
	p.require(len(branches) <= 2)
	branches = append(branches, join(opConcat))
	return join(opCond, condition, join(opAlternate, branches[0]), join(opAlternate, branches[1]))
}

// flagGroup reads the rest of (?i-s) or of (?i-s:...).
func (p *parser) flagGroup() *node {
	outer := p.flags
	reset := p.take("^")
	if reset {
		p.flags &= Ungreedy
	}
	p.flags |= p.flagLetters()
	if !reset && p.take("-") {
		p.flags &^= p.flagLetters()
	}
	if p.take(")") {
		return nil
	}
	p.require(p.take(":"))
	body := p.body()
	p.flags = outer
	return body
}

func (p *parser) flagLetters() (flags Flags) {
	letters := p.span(byteset.Of(flagLetters), unbounded)
	p.require(!strings.Contains(letters, "xx")) // a flag of its own, which we lack
	for _, letter := range letters {
		flags |= 1 << strings.IndexRune(flagLetters, letter)
	}
	return flags
}
