// Package knobs has lint's rules for configurations: for their lines, macros, lists
// and slot types. It hands the knobs that are expressions to package expression.
package knobs

import (
	"slices"
	"strings"

	"github.com/classads-go/classads/internal/suggest"
	"github.com/classads-go/classads/matchmaking/config"
	"github.com/classads-go/classads/matchmaking/internal/known"
	"github.com/classads-go/classads/matchmaking/lint/internal/expression"
	"github.com/classads-go/classads/matchmaking/lint/internal/report"
	"github.com/classads-go/classads/matchmaking/startd"
)

// A Set is the configurations that are checked together. Each stands alone, but may
// be a part of the same whole as another, so what one defines or uses is no mistake
// in the others.
type Set struct {
	Sites []*Site

	report   *report.Report
	checker  *expression.Checker
	machines []startd.Machine

	defined   suggest.Lexicon // the knobs that they set, with and without their prefixes
	mentioned suggest.Lexicon // the words in values, but for a knob's own name
	listed    map[listItem]bool

	macroSpeller, knobSpeller *suggest.Speller
}

// NewSet prepares to check some configurations, and teaches the checker the
// attributes that they give to ads.
func NewSet(r *report.Report, checker *expression.Checker, configs []*config.Config, machines []startd.Machine) *Set {
	set := &Set{report: r, checker: checker, machines: machines, listed: map[listItem]bool{}}
	if len(configs) == 0 {
		return set
	}
	for _, cfg := range configs {
		set.learnNames(cfg)
	}
	set.macroSpeller = suggest.NewSpeller(&set.defined, known.Knobs())
	set.knobSpeller = suggest.NewSpeller(known.Knobs())
	checker.HasOwnFunctions = set.defined.Has("CLASSAD_USER_LIBS") || set.defined.Has("CLASSAD_USER_PYTHON_MODULES")
	for _, cfg := range configs {
		set.Sites = append(set.Sites, set.newSite(cfg))
	}
	return set
}

func (set *Set) learnNames(cfg *config.Config) {
	// A conditional can set a knob for one daemon alone.
	for _, daemon := range daemons {
		view := cfg.For(daemon)
		for name := range view.Names() {
			if set.defined.Offers(name) && daemon != daemons[0] {
				continue
			}
			set.defined.Add(name)
			set.defined.Accept(known.BareKnob(name))
			for _, d := range view.Definitions(name) {
				for word := range strings.FieldsFuncSeq(d.Text, isNotOfName) {
					if !strings.EqualFold(word, name) {
						set.mentioned.Accept(word)
					}
				}
			}
		}
	}
}

func isNotOfName(r rune) bool {
	return (r < 'a' || r > 'z') && (r < 'A' || r > 'Z') && (r < '0' || r > '9') && r != '_'
}

// isMacro reports whether another value refers to the knob.
func (set *Set) isMacro(name string) bool {
	return set.mentioned.Has(name) || set.mentioned.Has(known.BareKnob(name))
}

// SpeltAll reports whether every unknown macro was compared with all that exist.
func (set *Set) SpeltAll() bool { return set.macroSpeller == nil || !set.macroSpeller.GaveUp() }

// isSetElsewhere reports whether another of the configurations sets a knob.
func (s *Site) isSetElsewhere(name string) bool {
	return slices.ContainsFunc(s.Sites, func(other *Site) bool {
		return other != s && lastDefinition(other.given, name).Position.Line > 0
	})
}

func lastDefinition(cfg *config.Config, name string) config.Definition {
	if all := cfg.Definitions(name); len(all) > 0 {
		return all[len(all)-1]
	}
	return config.Definition{}
}

// isOwn reports whether the site wrote a definition, and not HTCondor: it is not
// part of a template, does not repeat the default, and is not the operating system's
// account of itself in a dump.
func isOwn(name string, d config.Definition) bool {
	if d.Position.Line == 0 || d.Template != "" || strings.HasPrefix(name, "UTSNAME_") {
		return false
	}
	standard := config.Default().Definitions(name)
	return len(standard) == 0 || standard[0].Text != d.Text
}
