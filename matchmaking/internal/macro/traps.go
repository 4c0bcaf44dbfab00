package macro

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/matchmaking/release"
)

// checkTraps warns of the ways in which HTCondor misreads a definition without
// a word. The value stays HTCondor's. The file's text from position on is from.
func (r *Reader) checkTraps(name string, st statement, position classad.Position, from string) {
	warn := func(cause, fix string) {
		w := NewWarning(Misread, position, cause, fix)
		w.Knob = name
		r.Add(w)
	}
	switch operator := st.words + st.op; {
	case st.words != "" && appendOperator.FindString(operator) == operator:
		warn(fmt.Sprintf("%s replaces the value of %s in HTCondor %v, and appends only from %v on",
			operator, name, r.Release, release.AppendOperators.Since()),
			fmt.Sprintf("to append in any release, write %s = $(%[1]s)%s...", name, joint(operator)))
	case st.words != "":
		warn(fmt.Sprintf("this line sets %s and drops %s", name, Quote(st.words)), continueFix)
	case st.op == ":":
		warn("a colon is an old spelling of =, so this line sets "+name, "if that is meant, write =")
	case st.op == "=" && startsLikeComparison(st.value):
		warn(fmt.Sprintf("this line sets %s to %s", name, Quote(st.value)), continueFix)
	}
	if comment := trailingComment(st.value); comment != "" {
		warn(fmt.Sprintf("%s is part of the value of %s", Quote(comment), name), "a comment needs a line of its own")
	}
	if text := stuckDefault(st.value); text != "" {
		warn(Quote(text)+` is never expanded, as a default may hold only letters, digits, spaces and _ . / $ , \ :`,
			"put the default in parentheses or in a knob")
	}
	if character, ok := lookalike(st.value); ok {
		before, _, _ := strings.Cut(from, string(character))
		position.Line += strings.Count(before, "\n")
		what, fix := describe(character)
		warn(fmt.Sprintf("the value of %s has %s", name, what), fix)
	}
}

const continueFix = `if it continues the line above, end that with \`

// startsLikeComparison recognises what is left of "X == 1" or "X =?= 1".
func startsLikeComparison(value string) bool {
	return strings.HasPrefix(value, "=") || strings.HasPrefix(value, "?=") || strings.HasPrefix(value, "!=")
}

// trailingComment returns the text from a # that follows a blank, outside any
// string.
func trailingComment(value string) string {
	quoted := false
	for i := range len(value) {
		switch {
		case value[i] == '"' && (i == 0 || value[i-1] != '\\'):
			quoted = !quoted
		case value[i] == '#' && !quoted && (i == 0 || strings.Contains(Blanks, value[i-1:i])):
			return value[i:]
		}
	}
	return ""
}

// stuckDefault returns the first $(NAME:default) that is not a macro on
// account of its default.
func stuckDefault(value string) string {
	for text := value; ; {
		i := strings.IndexByte(text, '$')
		if i < 0 {
			return ""
		}
		text = text[i:]
		m := scanMacro(text)
		if m.badDefault {
			if end := strings.IndexByte(text[m.stop:], ')'); end >= 0 {
				return text[:m.stop+end+1]
			}
		}
		text = text[max(m.size, m.stop):]
	}
}

// lookalike returns the first character outside a string that a word processor
// or a web page may have put in place of a plain one.
func lookalike(value string) (rune, bool) {
	quoted := false
	for _, r := range value {
		switch {
		case r == '"':
			quoted = !quoted
		case !quoted && r >= utf8.RuneSelf:
			if what, _ := describe(r); what != "" {
				return r, true
			}
		}
	}
	return 0, false
}

// describe names a character beyond ASCII that passes for a plain one.
func describe(r rune) (what, fix string) {
	const retype = "retype it as a plain one"
	switch {
	case unicode.Is(unicode.Quotation_Mark, r):
		return fmt.Sprintf("a curly quote (%U)", r), retype
	case unicode.IsSpace(r):
		return fmt.Sprintf("a special space (%U)", r), retype
	case unicode.Is(unicode.Cf, r):
		return fmt.Sprintf("an invisible character (%U)", r), "delete it"
	case unicode.Is(unicode.Dash, r):
		return fmt.Sprintf("a typographic dash (%U)", r), retype
	}
	return "", ""
}

// StrayLine returns the error for text that is not the start of a statement,
// with a guess at why.
func StrayLine(text, complaint string) error {
	cause := fmt.Errorf("%s %s", Quote(text), complaint)
	word, rest := CutWord(text)
	if character, ok := lookalike(text); ok {
		what, fix := describe(character)
		return Fixable(fmt.Errorf("%w: it has %s", cause, what), fix)
	}
	switch {
	case Key(word) == "USE" || Key(word) == "INCLUDE":
		return Fixable(cause, `add a colon, as in "use feature : GPUs" or "include : FILE"`)
	case rest == "" && len(word) > 1 && strings.HasSuffix(word, "+"), appendOperator.MatchString(rest):
		return Fixable(cause, fmt.Sprintf("+= needs a space before it and HTCondor %v or later, but "+
			"NAME = $(NAME) ... appends in any release", release.AppendOperators.Since()))
	}
	return Fixable(cause, continueFix)
}
