package config

import (
	"iter"
	"slices"
	"strings"

	"github.com/classads-go/classads/classad"
)

// A Reference is a macro in the text of a [Definition].
type Reference struct {
	// Name is the knob that $(NAME) refers to. It is empty for a function, such
	// as $INT(NAME).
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

// Definitions returns the lines that set a knob, in order, and expands nothing.
// A built-in default or a fact that they start from comes first, with no position.
func (c *Config) Definitions(name string) []Definition {
	k := key(name)
	var all []Definition
	e := c.find(k)
	for ; e != nil && e.written.Position.Line > 0; e = e.previous {
		all = append(all, e.written)
	}
	if len(all) > 0 {
		if c.entries[c.subsystem+"."+k] != nil { // the plain knob's lines come before the daemon's
			for e = c.entries[k]; e != nil; e = e.previous {
				all = append(all, e.written)
			}
		}
		e = defaults()[k]
	}
	if e != nil {
		all = append(all, Definition{Text: e.raw})
	}
	slices.Reverse(all)
	return all
}

// Start returns the first line of the main file, which [Default] lacks.
func (c *Config) Start() classad.Position {
	if c.source.mainPath == "" {
		return classad.Position{}
	}
	return classad.Position{File: c.source.mainPath, Line: 1}
}
