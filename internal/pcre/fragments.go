package pcre

import (
	"slices"
	"strings"

	"github.com/classads-go/classads/internal/ascii"
)

// These keep Fragments quick. Past them it only says less.
const (
	maxAnalysed     = 1 << 13 // bytes of a pattern
	maxChoices      = 512     // strings in a Choice
	maxFragmentSize = 64
	maxSetChoices   = 10 // enough for a digit
)

// A Choice is some strings in lower case.
type Choice []string

// Fragments returns choices such that any subject that matches a pattern contains, in some
// letter case, a string of each. For ^node0*(12|34)[.] they are {node} and {12., 34.}.
func Fragments(pattern string, flags Flags) []Choice {
	if len(pattern) > maxAnalysed {
		return nil
	}
	p := parser{rest: pattern, flags: flags}
	tree := p.pattern()
	if p.err != nil {
		return nil
	}
	return tree.spell().needed()
}

// A spelling is what is known of the text that part of a pattern matches.
type spelling struct {
	whole  Choice   // it is one of these, unless that is nil
	within []Choice // it contains one of each
}

func (s spelling) needed() []Choice {
	if s.whole == nil || slices.Contains(s.whole, "") {
		return s.within
	}
	return append(s.within, s.whole)
}

func (n *node) spell() spelling {
	switch n.op {
	case opAnchor, opKeep, opLook:
		return spelling{whole: Choice{""}}
	case opSet:
		return n.spellSet()
	case opText:
		return spellText(n.text)
	case opAlternate:
		return n.spellAlternatives()
	case opConcat, opCapture, opAtomic:
		parts := make([]spelling, len(n.subs))
		for i, sub := range n.subs {
			parts[i] = sub.spell()
		}
		return spellInTurn(parts)
	}
	return spelling{}
}

func (n *node) spellSet() spelling {
	if n.text != "" {
		return spellText(n.text)
	}
	var bytes Choice
	for c := range 256 {
		if !n.first.Has(byte(c)) {
			continue
		}
		if lower := string([]byte{ascii.Lower(byte(c))}); !slices.Contains(bytes, lower) {
			bytes = append(bytes, lower)
		}
		if len(bytes) > maxSetChoices {
			return spelling{}
		}
	}
	return spelling{whole: bytes}
}

func spellText(text string) spelling {
	var parts []spelling
	for piece := range strings.SplitSeq(text, string(rune(anyInText))) {
		parts = append(parts, spelling{whole: Choice{string(ascii.AppendLower(nil, piece))}}, spelling{})
	}
	return spellInTurn(parts[:len(parts)-1])
}

func (n *node) spellAlternatives() spelling {
	if len(n.subs) == 1 {
		return n.subs[0].spell()
	}
	var whole, contained Choice
	isWhole, isContained := true, true
	for _, sub := range n.subs {
		branch := sub.spell()
		whole, isWhole = append(whole, branch.whole...), isWhole && branch.whole != nil
		if needed := branch.needed(); len(needed) > 0 {
			contained = append(contained, needed[0]...)
		} else {
			isContained = false
		}
	}
	switch {
	case isWhole && len(whole) <= maxChoices:
		return spelling{whole: whole}
	case isContained && len(contained) <= maxChoices:
		return spelling{within: []Choice{contained}}
	}
	return spelling{}
}

// spellInTurn joins each run of parts that are known whole.
func spellInTurn(parts []spelling) spelling {
	run, isWhole := spelling{whole: Choice{""}}, true
	for _, part := range parts {
		isTooMuch := len(run.whole)*len(part.whole) > maxChoices || len(run.whole[0]) > maxFragmentSize
		if part.whole == nil || isTooMuch {
			run, isWhole = spelling{whole: Choice{""}, within: run.needed()}, false
		}
		run.within = append(run.within, part.within...)
		if part.whole != nil {
			run.whole = joinEach(run.whole, part.whole)
		}
	}
	if isWhole {
		return run
	}
	return spelling{within: run.needed()}
}

func joinEach(heads, tails Choice) Choice {
	joined := make(Choice, 0, len(heads)*len(tails))
	for _, head := range heads {
		for _, tail := range tails {
			joined = append(joined, head+tail)
		}
	}
	return joined
}
