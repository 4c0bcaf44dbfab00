package knobs

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/internal/words"
	"github.com/classads-go/classads/matchmaking/config"
	"github.com/classads-go/classads/matchmaking/internal/exprs"
	"github.com/classads-go/classads/matchmaking/internal/known"
	"github.com/classads-go/classads/matchmaking/lint/internal/expression"
	"github.com/classads-go/classads/matchmaking/lint/internal/report"
)

// checkMacros looks at how the lines of an expression use their macros. It
// reports whether all of those have values.
func (v *view) checkMacros(knob config.Knob, lines []*line) (isComplete bool) {
	lacking := map[string]bool{}
	for _, use := range knob.Uses {
		lacking[strings.ToLower(use.Name)] = !use.Defined
	}
	for _, fact := range knob.Missing {
		lacking[strings.ToLower(fact)] = false
	}
	isComplete = true
	for _, ln := range lines {
		if !ln.isChecked && ln.Position.Line > 0 && ln.parses {
			ln.isChecked = true
			v.checkLine(ln, knob, lacking)
		}
		isComplete = isComplete && !ln.lacksMacro
	}
	return isComplete
}

func (v *view) checkLine(ln *line, knob config.Knob, lacking map[string]bool) {
	regrouped := 0
	for x, parent := range exprs.Parts(ln.skeleton) {
		if x.Op() == classad.OpOr && parent.Op() != classad.OpOr && ln.isOwn {
			v.checkTrueAlternative(ln, exprs.Terms(x, classad.OpOr))
		}
		for i := range x.Len() {
			m, isMacro := ln.macroAt(x.Arg(i))
			if isMacro && x.Arg(i).Parens() == 0 && regrouped < expression.MaxNotes && v.checkGrouping(ln, m, x, i) {
				regrouped++
			}
		}
		m, isMacro := ln.macroAt(x)
		if !isMacro || !ln.isOwn || m.HasDefault || v.source(ln, m) != nil {
			continue
		}
		// A knob that is set to nothing switches off a knob that is no more than it.
		isOff := parent.IsZero() && len(v.cfg.Definitions(m.Name)) > 0
		if (isSelf(m, ln.knob) || lacking[strings.ToLower(m.Name)]) && !isOff {
			ln.lacksMacro = true
			v.noteUndefined(undefinedMacro{
				name: m.Name, at: ln.Position, isSelf: isSelf(m, ln.knob),
				isOptional: parent.IsZero() && knob.Value == "" && v.familyOf(knob.Name) == nil,
				effect:     fmt.Sprintf("%s expands to %s", knob.Name, exprs.Quote(knob.Value)),
			})
		}
	}
}

// An undefinedMacro is a use of a macro that has no value.
type undefinedMacro struct {
	name   string
	at     classad.Position
	isSelf bool
	effect string

	// isOptional is set if it is the whole of a knob that can do without a value.
	isOptional bool
}

func (s *Site) noteUndefined(m undefinedMacro) {
	if !s.failed[m.at] || len(s.undefined) > 0 && s.undefined[len(s.undefined)-1].at == m.at {
		s.undefined = append(s.undefined, m)
	}
	s.failed[m.at] = true
}

// reportUndefinedMacros names each once. Those that are no slip share one finding,
// since the likeliest cause is the same for all: they are in a file that was not given.
func (s *Site) reportUndefinedMacros() {
	slices.SortStableFunc(s.undefined, func(a, b undefinedMacro) int {
		return cmp.Or(cmp.Compare(a.at.File, b.at.File), cmp.Compare(a.at.Line, b.at.Line))
	})
	var unknown, elsewhere []undefinedMacro
	seen := map[string]bool{}
	// A use that needs the macro counts before one that can do without.
	needed := slices.DeleteFunc(slices.Clone(s.undefined), func(m undefinedMacro) bool { return m.isOptional })
	for _, m := range slices.Concat(needed, s.undefined) {
		if seen[strings.ToLower(m.name)] {
			continue
		}
		seen[strings.ToLower(m.name)] = true
		name := words.Clip(m.name)
		cause := fmt.Sprintf("$(%s) is not defined, so %s", name, m.effect)
		switch near := s.macroSpeller.Correct(m.name); {
		case s.isSetElsewhere(m.name):
			elsewhere = append(elsewhere, m)
		case near != "" && !m.isSelf && !known.IsKnob(m.name):
			s.report.Add(m.at, report.UndefinedMacro, cause, "write $("+near+")")
		case s.isPartial, m.isOptional:
			elsewhere = append(elsewhere, m)
		case m.isSelf:
			s.report.Add(m.at, report.UndefinedMacro, cause,
				fmt.Sprintf("give a default for when no earlier line sets it, as in $(%s:value)", name))
		default:
			unknown = append(unknown, m)
		}
	}
	if len(elsewhere) > 0 {
		s.report.Skip(elsewhere[0].at, "the knobs that need %s from a file that was not read with theirs",
			listMacros(elsewhere, elsewhere[0].at))
	}
	if len(unknown) == 0 {
		return
	}
	cause := fmt.Sprintf("$(%s) is not defined, so %s", words.Clip(unknown[0].name), unknown[0].effect)
	fix := "define it or, if another file does, check the whole configuration"
	if len(unknown) > 1 {
		cause += "; nor is " + listMacros(unknown[1:], unknown[0].at)
		fix = "define them or, if another file does, check the whole configuration"
	}
	s.report.Add(unknown[0].at, report.UndefinedMacro, cause, fix)
}

// listMacros names some macros, for a message that is placed at from.
func listMacros(macros []undefinedMacro, from classad.Position) string {
	const mostShown = 20
	var each []string
	for _, m := range macros[:min(len(macros), mostShown)] {
		item := "$(" + words.Clip(m.name) + ")"
		if m.at.File != from.File {
			item += fmt.Sprintf(" (%v)", m.at)
		} else if m.at.Line != from.Line {
			item += fmt.Sprintf(" (line %d)", m.at.Line)
		}
		each = append(each, item)
	}
	if len(macros) > mostShown {
		each = append(each, words.Count(len(macros)-mostShown, "other"))
	}
	return words.List(each)
}

// checkMacroSpelling finds a macro with no value that is nearly one with a value.
// Outside expressions, any other is taken for an optional part.
func (v *view) checkMacroSpelling(name string) {
	d := lastDefinition(v.cfg, name)
	// A block is a program with variables of its own, such as a transform.
	if !isOwn(name, d) || v.failed[d.Position] || strings.Contains(d.Text, "\n") {
		return
	}
	for m := range d.References() {
		exists := len(v.cfg.Definitions(m.Name)) > 0 || known.IsKnob(m.Name) || v.defined.Has(m.Name)
		if m.Name != "" && !m.HasDefault && !exists && v.macroSpeller.Correct(m.Name) != "" {
			effect := "it is left out of " + words.Clip(name)
			v.noteUndefined(undefinedMacro{name: m.Name, at: d.Position, effect: effect})
		}
	}
}
