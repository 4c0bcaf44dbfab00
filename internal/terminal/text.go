package terminal

import (
	"strings"

	"github.com/rivo/uniseg"
)

const ellipsis = "..."

// Width returns the number of columns that s takes.
func Width(s string) int {
	if isPlain(s) {
		return len(s)
	}
	return uniseg.StringWidth(s)
}

// isPlain reports whether each byte is a printable character one column wide. Nearly
// all text is so, and needs neither escapes nor Unicode's tables.
func isPlain[T string | []byte](text T) bool {
	for i := range len(text) {
		if text[i] < ' ' || text[i] > '~' {
			return false
		}
	}
	return true
}

// Line escapes s, and turns its tabs and line breaks into spaces.
func Line(s string) string {
	if isPlain(s) {
		return s
	}
	return strings.Map(func(r rune) rune {
		if r == '\t' || r == '\n' {
			return ' '
		}
		return r
	}, Escape(s))
}

// Clip returns Line(s), ending in "..." if it had to be cut to fit width columns.
func Clip(s string, width int) string {
	s = Line(s)
	if _, rest := cut(s, width); rest == "" {
		return s
	}
	head, _ := cut(s, width-len(ellipsis))
	return head + ellipsis
}

// Wrap breaks Line(s) at spaces into lines of at most width columns. A longer
// word is split.
func Wrap(s string, width int) []string {
	var lines []string
	s = Line(s)
	for s != "" {
		var line string
		line, s = firstLine(s, width)
		lines = append(lines, line)
	}
	return lines
}

func firstLine(s string, width int) (line, rest string) {
	line, rest = cut(s, width)
	if rest != "" && rest[0] != ' ' {
		if i := strings.LastIndexByte(line, ' '); i > 0 {
			line, rest = s[:i], s[i:]
		}
	}
	return strings.TrimRight(line, " "), strings.TrimLeft(rest, " ")
}

// cut splits s after width columns, but not before its first character.
func cut(s string, width int) (head, rest string) {
	// The byte after the cut must be plain too, or it might join the last character.
	if width > 0 && isPlain(s[:min(len(s), width+1)]) {
		return s[:min(len(s), width)], s[min(len(s), width):]
	}
	rest = s
	for state := -1; rest != ""; {
		var after string
		var columns int
		_, after, columns, state = uniseg.FirstGraphemeClusterInString(rest, state)
		width -= columns
		if width < 0 && len(rest) < len(s) {
			break
		}
		rest = after
	}
	return s[:len(s)-len(rest)], rest
}
