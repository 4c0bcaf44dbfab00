package terminal

import (
	"strings"

	"github.com/rivo/uniseg"
)

const ellipsis = "..."

// Width returns the number of columns that s takes.
func Width(s string) int { return uniseg.StringWidth(s) }

// Line escapes s, and turns its tabs and line breaks into spaces.
func Line(s string) string {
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
	for s = Line(s); s != ""; {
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
	rest = s
	for state := -1; rest != ""; {
		var after string
		var columns int
		_, after, columns, state = uniseg.FirstGraphemeClusterInString(rest, state)
		if width -= columns; width < 0 && len(rest) < len(s) {
			break
		}
		rest = after
	}
	return s[:len(s)-len(rest)], rest
}
