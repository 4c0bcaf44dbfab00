package operand

import (
	"regexp"
	"regexp/syntax"
	"strings"
	"unicode"
)

func (s *Source) pattern(depth int) string {
	pattern := s.joined(func() string { return s.patternItem(depth) }, "", "", "", "|")
	if s.OneIn(2) { // In a short pattern, each part matters more often.
		pattern = s.patternItem(depth) + Pick(s, "", ".", ".", " ", "b", "(b)")
	}
	return Pick(s, "", "", "^") + pattern + Pick(s, "", "", "$")
}

func (s *Source) patternItem(depth int) string {
	var atom string
	switch choice := s.Intn(12); {
	case choice == 7:
		return Pick(s, "^", "$", `\b`, `\B`, `\A`, `\z`, `\Z`, "(?i)", "(?s)", "(?m)", "(?<=a)", "(?<!b|ab)")
	case choice > 7 && depth > 0:
		atom = Pick(s, "(", "(", "(", "(", "(?:", "(?i:", "(?=", "(?!", "(?>") + s.pattern(depth-1) + ")"
	default:
		atom = Pick(s, "a", "b", "a", ".", ".", "ab", "A", "1", "-", " ", `\.`, `\d`, `\w`, `\W`, `\s`, `\n`,
			"[ab]", "[^a]", "[a-c1]", "[[:upper:]]", "é", `\xc3`, `\1`)
	}
	if s.OneIn(2) {
		atom += Pick(s, "+", "+", "*", "?", "*?", "+?", "+?", "??", "{2}", "{1,2}", "{2,}", "*+")
	}
	return atom
}

// patternFor returns a pattern that matches text, or nearly does.
func (s *Source) patternFor(text string) string {
	if s.OneIn(2) {
		text = s.nearText(text)
	}
	var b strings.Builder
	b.WriteString(Pick(s, "", "^"))
	for _, r := range text[:min(len(text), 12)] {
		atom := regexp.QuoteMeta(string(r))
		if s.OneIn(4) {
			atom = Pick(s, ".", atom+"+", ".*?", ".+?", "("+atom+")", "(.)", `\w`, atom+" ")
		}
		b.WriteString(atom)
	}
	b.WriteString(Pick(s, "", "$"))
	return b.String()
}

// subjectFor returns text that the pattern matches, or would with some option.
func (s *Source) subjectFor(pattern string) (text string, ok bool) {
	tree, err := syntax.Parse(pattern, syntax.Perl)
	if err != nil {
		tree, err = syntax.Parse(plainerSyntax.Replace(pattern), syntax.Perl)
	}
	if err != nil {
		return "", false
	}
	text = s.matching(tree)
	switch s.Intn(14) {
	case 10, 11:
		return Pick(s, "x\n"+text, text+"\nx", text+"\n", text[:max(len(text)-1, 0)]+"\n"), true
	case 3:
		return strings.ReplaceAll(text, " ", ""), true
	case 4, 5:
		return s.nearText(text), true
	case 2, 6:
		return s.otherCase(text), true
	case 7, 8:
		return text + Pick(s, "", " ", "-", "\n") + s.matching(tree), true
	case 9:
		return Pick(s, "x"+text, text+"y", "x"+text+"y"), true
	}
	return text, true
}

// plainerSyntax brings PCRE's syntax within Go's. What a lookaround asks for or
// forbids becomes optional, so that some samples have it and some do not.
var plainerSyntax = strings.NewReplacer(
	`\\`, `\\`, "(?=", "(?:|", "(?!", "(?:|", "(?<=", "(?:|", "(?<!", "(?:|", "(?>", "(?:", "(?x)", "",
	"*+", "*", "++", "+", "?+", "?", `\Z`, "$", `\h`, " ", `\1`, ".?", `\2`, ".?",
)

// LongestMade bounds the strings and lists that are made to a given size.
const LongestMade = 1 << 12

// matching returns text that the tree matches, if its anchors allow.
func (s *Source) matching(tree *syntax.Regexp) string {
	switch tree.Op {
	case syntax.OpLiteral:
		if tree.Flags&syntax.FoldCase != 0 {
			return strings.ToLower(string(tree.Rune))
		}
		return string(tree.Rune)
	case syntax.OpCharClass:
		return s.inClass(tree.Rune)
	case syntax.OpAnyChar, syntax.OpAnyCharNotNL:
		return Pick(s, "a", "b", "1", "\n", "\n", "é")
	case syntax.OpAlternate:
		return s.matching(Pick(s, tree.Sub...))
	}
	var b strings.Builder
	for range s.repeats(tree) {
		for _, part := range tree.Sub {
			if b.Len() < LongestMade {
				b.WriteString(s.matching(part))
			}
		}
	}
	return b.String()
}

func (s *Source) repeats(tree *syntax.Regexp) int {
	switch tree.Op {
	case syntax.OpQuest:
		return s.Intn(2)
	case syntax.OpStar:
		return s.Intn(3)
	case syntax.OpPlus:
		return 1 + s.Intn(3)
	case syntax.OpRepeat:
		return Pick(s, tree.Min, tree.Min, max(tree.Min, tree.Max), tree.Min+1)
	}
	return 1
}

// inClass returns a character from pairs of bounds, a printable one if it can.
func (s *Source) inClass(bounds []rune) string {
	if len(bounds) == 0 {
		return ""
	}
	pair := 2 * s.Intn(len(bounds)/2)
	low, high := bounds[pair], bounds[pair+1]
	if low <= '~' && high >= ' ' {
		low, high = max(low, ' '), min(high, '~')
	}
	r := Pick(s, low, high, low+rune(s.Intn(int(high-low)+1)))
	if r == 0 || r == unicode.MaxRune { // No ClassAd string can hold a NUL.
		return "\x01"
	}
	return string(r)
}
