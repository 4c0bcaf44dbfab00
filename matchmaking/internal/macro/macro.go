package macro

import (
	"iter"
	"strings"
)

type macroKind uint8

const (
	notMacro      macroKind = iota
	plainMacro              // $(body)
	functionMacro           // $function(body)
)

// A macro is what a $ starts.
type macro struct {
	kind     macroKind
	function string
	body     string
	// size is its length or, if it is no macro, how much cannot start another.
	size int

	// For text that starts like a macro and is none: the offset of the byte at
	// fault, and whether that is in a default.
	stop       int
	badDefault bool
}

// scanMacro reads the macro at the start of s.
func scanMacro(s string) macro {
	if !strings.HasPrefix(s, "$") {
		return macro{}
	}
	open := 1
	if strings.HasPrefix(s, "$$") {
		open++ // $$(X) is for match time, and no function has such a name
	}
	for open < len(s) && isWordByte(s[open]) {
		open++
	}
	function := s[1:open]
	if !strings.HasPrefix(s[open:], "(") || function != "" && !isFunction(function) {
		return macro{size: open}
	}
	start := open + 1
	end, inDefault := len(s), false
	if function == "" || function == "ENV" {
		end, inDefault = scanReference(s, start)
	} else if i := strings.IndexByte(s[start:], ')'); i >= 0 {
		end = start + i // even if it closes an inner macro, as in config.cpp
	}
	switch {
	case end == len(s) || s[end] != ')':
		return macro{size: start, stop: end, badDefault: inDefault}
	case function == "":
		return macro{kind: plainMacro, body: s[start:end], size: end + 1}
	}
	return macro{kind: functionMacro, function: function, body: s[start:end], size: end + 1}
}

// scanReference returns where NAME[:default] ends, and whether it has a default.
func scanReference(s string, i int) (end int, hasDefault bool) {
	for ; i < len(s); i++ {
		switch c := s[i]; {
		case c == ':':
			hasDefault = true
		case isNameByte(c):
		case !hasDefault:
			return i, false
		case c == '(':
			// HTCondor does not count nested parentheses here (config.cpp).
			skip := strings.IndexByte(s[i:], ')')
			if skip < 0 {
				return len(s), true
			}
			i += skip
		case !strings.ContainsRune(`$ ,\`, rune(c)):
			return i, true
		}
	}
	return i, hasDefault
}

// A Reference is a macro in a text.
type Reference struct {
	// Name is what $(NAME) refers to. It is empty for a function, such as
	// $INT(NAME).
	Name string
	// HasDefault reports whether the reference is like $(NAME:default).
	HasDefault bool
	// Start and End are its offsets in the text.
	Start, End int
}

// References returns the macros in the definition's text, from left to right.
// Of a macro whose name holds another, only the inner one is there.
func (d Definition) References() iter.Seq[Reference] {
	return func(yield func(Reference) bool) {
		for at := 0; ; {
			i := strings.IndexByte(d.Text[at:], '$')
			if i < 0 {
				return
			}
			at += i
			m := scanMacro(d.Text[at:])
			r := Reference{Start: at, End: at + m.size}
			if m.kind == plainMacro {
				r.Name, _, r.HasDefault = strings.Cut(m.body, ":")
			}
			if m.kind != notMacro && !yield(r) {
				return
			}
			at += max(m.size, m.stop)
		}
	}
}

const dollar = "$(DOLLAR)"

func isDollar(s string) bool { return len(s) >= len(dollar) && Key(s[:len(dollar)]) == dollar }

// restoreDollars is the last step of an expansion: until then $(DOLLAR) stays,
// so that it starts nothing.
func restoreDollars(s string) string {
	if !strings.Contains(s, "$(") {
		return s
	}
	var b strings.Builder
	for {
		i := strings.IndexByte(s, '$')
		if i < 0 {
			return b.String() + s
		}
		b.WriteString(s[:i+1])
		s = s[i:]
		switch {
		case isDollar(s):
			s = s[len(dollar):]
		case strings.HasPrefix(s, "$$"):
			b.WriteByte('$')
			s = s[2:]
		default:
			s = s[1:]
		}
	}
}
