package policy

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/eval"
	"github.com/classads-go/classads/internal/words"
	"github.com/classads-go/classads/matchmaking"
	"github.com/classads-go/classads/matchmaking/config"
	"github.com/classads-go/classads/matchmaking/internal/ads"
)

// A Gap is something that HTCondor would act on and this library does not, so
// that a result may differ from a real pool's.
type Gap struct {
	Kind Kind   `json:"kind"`
	Name string `json:"name"`

	// Effect says what HTCondor does with it, in words that follow the name.
	Effect string `json:"effect"`

	// Position is the line of the configuration, if the gap is in one.
	Position classad.Position `json:"position,omitzero"`

	// Ads is how many jobs or slots have it.
	Ads int `json:"ads,omitempty"`
}

// A Kind says what a [Gap] names.
type Kind string

// The kinds of gap.
const (
	Knob          Kind = "knob"
	JobAttribute  Kind = "job"
	SlotAttribute Kind = "slot"
	Reference     Kind = "reference" // an attribute that HTCondor supplies, which an expression reads
	UserMap       Kind = "user-map"  // a call of userMap that lacks its table
)

// String returns the position, if there is one, and a sentence.
func (g Gap) String() string { return g.Warning().String() }

// Warning returns the gap as a warning.
func (g Gap) Warning() classad.Warning {
	message := fmt.Sprintf("%s is not followed; it %s", g.Name, g.Effect)
	switch g.Kind {
	case JobAttribute, SlotAttribute:
		message = fmt.Sprintf("%s, in %s, is not followed; it %s", g.Name, words.Count(g.Ads, string(g.Kind)), g.Effect)
	case Reference:
		message = fmt.Sprintf("%s is read, and not followed; it %s", g.Name, g.Effect)
	case UserMap:
		message = g.Name + " " + g.Effect
	}
	return classad.Warning{Position: g.Position, Message: message}
}

// A Span is how much of a pool's life a result covers.
type Span uint8

// The spans.
const (
	OneMoment Span = iota // cycles in which no time passes and no job ends
	OverTime              // a simulation
)

// Gaps returns what a configuration and a pool set, to a value that can make a
// difference over the given span, and that is not followed. The state should be
// as the configuration leaves it: see [Site.Slots].
//
// Every knob and attribute that HTCondor's negotiator, schedd and startd read on
// the way to a start is classed in this package's classes.ads.
func Gaps(cfg *config.Config, state matchmaking.State, span Span) []Gap {
	s := newSurvey(cfg, state)
	var gaps []Gap
	for _, k := range s.settings() {
		if s.isGap(k.entry, span) {
			gaps = append(gaps, k.gap())
		}
	}
	return slices.Concat(gaps, s.attributeGaps(span), s.expressionGaps(span))
}

// Unmodelled returns a warning for each of the [Gaps] that a configuration has by
// itself, in cycles in which no time passes.
func Unmodelled(cfg *config.Config) []classad.Warning {
	var warnings []classad.Warning
	for _, gap := range Gaps(cfg, matchmaking.State{}, OneMoment) {
		warnings = append(warnings, gap.Warning())
	}
	return warnings
}

// A Difference is a knob that two configurations set differently, with an effect
// that a comparison of their results does not show.
type Difference struct {
	Gap
	Before string `json:"before"`
	After  string `json:"after"`
}

// String returns the position, if there is one, and a sentence.
func (d Difference) String() string {
	shown := func(value string) string { return cmp.Or(words.Clip(value), "nothing") }
	message := fmt.Sprintf("%s changes from %s to %s, which is not followed; it %s",
		d.Name, shown(d.Before), shown(d.After), d.Effect)
	return classad.Warning{Position: d.Position, Message: message}.String()
}

// Differences returns the knobs that differ between two configurations and are
// not followed over the given span. Unlike [Gaps], it includes those that take
// effect only after the span: the two policies are not the same.
//
// The state should have only the ads that were given, and none that a configuration
// made. Those are never resized or transformed, so such knobs are differences too.
func Differences(before, after *config.Config, state matchmaking.State, span Span) []Difference {
	var differences []Difference
	seen := map[string]bool{}
	s := newSurvey(after, state)
	for _, k := range slices.Concat(s.settings(), newSurvey(before, state).settings()) {
		isUnseen := span == OneMoment || s.isGap(k.entry, span)
		if k.entry.Makes != "" {
			isUnseen = len(s.adsOf(k.entry.Makes)) > 0
		}
		if !isUnseen || seen[strings.ToUpper(k.name)] {
			continue
		}
		seen[strings.ToUpper(k.name)] = true
		was, is := textOf(before.For(k.entry.Daemon), k.name), textOf(after.For(k.entry.Daemon), k.name)
		if !sameText(was, is) {
			differences = append(differences, Difference{Gap: k.gap(), Before: was, After: is})
		}
	}
	return differences
}

// A survey is one search for gaps.
type survey struct {
	cfg       *config.Config
	state     matchmaking.State
	evaluator *eval.Evaluator

	hasHeldJobs func() bool
}

func newSurvey(cfg *config.Config, state matchmaking.State) *survey {
	isHeld := func(job *classad.Ad) bool {
		status, _ := job.Get(ads.JobStatus)
		return status.Equal(classad.Int(ads.StatusHeld).Expr())
	}
	return &survey{
		cfg: cfg, state: state, evaluator: cfg.Env().NewEvaluator(),
		hasHeldJobs: sync.OnceValue(func() bool { return slices.ContainsFunc(state.Jobs, isHeld) }),
	}
}

// attributeGaps counts the ads that have each attribute which is not followed.
func (s *survey) attributeGaps(span Span) []Gap {
	type tally struct {
		Gap
		entry *entry
		name  classad.Name

		// Neighbours in a queue are mostly alike, so one verdict is kept.
		last    classad.Expr
		matters bool
	}
	var gaps []Gap
	for _, kind := range []Kind{JobAttribute, SlotAttribute} {
		var tallies []tally
		for _, e := range classes().entries {
			if e.Of != kind || !s.isGap(e, span) {
				continue
			}
			for name := range strings.FieldsSeq(e.Names) {
				gap := Gap{Kind: kind, Name: name, Effect: e.Why}
				tallies = append(tallies, tally{Gap: gap, entry: e, name: classad.NewName(name)})
			}
		}
		for _, ad := range s.adsOf(kind) {
			for i := range tallies {
				t := &tallies[i]
				x, present := ad.Get(t.name)
				if present && !x.Equal(t.last) {
					t.last, t.matters = x, s.matters(t.entry, s.constantValue(x), nil)
				}
				if present && t.matters {
					t.Ads++
				}
			}
		}
		for _, t := range tallies {
			if t.Ads > 0 {
				gaps = append(gaps, t.Gap)
			}
		}
	}
	return gaps
}

func (s *survey) adsOf(kind Kind) []*classad.Ad {
	if kind == JobAttribute {
		return s.state.Jobs
	}
	return s.state.Slots
}
