package config

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/classads-go/classads/classad"
)

// checkTraps warns of the ways in which HTCondor misreads a definition without
// a word. The value stays HTCondor's. The file's text from position on is from.
func (l *loader) checkTraps(name string, st statement, position classad.Position, from string) {
	switch {
	case st.words == "+":
		l.warn(position, "+= replaces the value of %s; to append, write %[1]s = $(%[1]s) ...", name)
	case st.words != "":
		l.warn(position, `this line sets %s and drops %s; if it continues the line above, end that with \`, name, quote(st.words))
	case st.op == ":":
		l.warn(position, "a colon is an old spelling of =, so this line sets %s; if that is meant, write =", name)
	case st.op == "=" && startsLikeComparison(st.value):
		l.warn(position, `this line sets %s to %s; if it continues the line above, end that with \`, name, quote(st.value))
	}
	if comment := trailingComment(st.value); comment != "" {
		l.warn(position, "%s is part of the value of %s; a comment needs a line of its own", quote(comment), name)
	}
	if text := stuckDefault(st.value); text != "" {
		l.warn(position, `%s is never expanded, as a default may hold only letters, digits, spaces and _ . / $ , \ : ; put the default in parentheses or in a knob`, quote(text))
	}
	if r, ok := lookalike(st.value); ok {
		before, _, _ := strings.Cut(from, string(r))
		position.Line += strings.Count(before, "\n")
		l.warn(position, "the value of %s has %s", name, describe(r))
	}
}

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
		case value[i] == '#' && !quoted && (i == 0 || strings.Contains(blanks, value[i-1:i])):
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
		case !quoted && r >= utf8.RuneSelf && describe(r) != "":
			return r, true
		}
	}
	return 0, false
}

func describe(r rune) string {
	switch {
	case r < utf8.RuneSelf:
		return ""
	case unicode.Is(unicode.Quotation_Mark, r):
		return fmt.Sprintf("a curly quote (%U); retype it as a plain one", r)
	case unicode.IsSpace(r):
		return fmt.Sprintf("a special space (%U); retype it as a plain one", r)
	case unicode.Is(unicode.Cf, r):
		return fmt.Sprintf("an invisible character (%U); delete it", r)
	case unicode.Is(unicode.Dash, r):
		return fmt.Sprintf("a typographic dash (%U); retype it as a plain one", r)
	}
	return ""
}

// strayLineHint guesses why text is not the start of a definition.
func strayLineHint(text string) string {
	if r, ok := lookalike(text); ok {
		return ": it has " + describe(r)
	}
	if word, _ := cutWord(text); key(word) == "USE" || key(word) == "INCLUDE" {
		return `: a colon is missing, as in "use feature : GPUs" or "include : FILE"`
	}
	return `; if this continues the line above, end that with \`
}
