// Package expression has lint's rules for one expression: an attribute of an ad, or
// a knob with its macros expanded.
//
// What any expression can get wrong is left to package traps. The rules here know
// what HTCondor uses the expression for, and which attributes the pool has.
package expression

import (
	"fmt"
	"slices"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/eval"
	"github.com/classads-go/classads/internal/suggest"
	"github.com/classads-go/classads/matchmaking/internal/census"
	"github.com/classads-go/classads/matchmaking/internal/exprs"
	"github.com/classads-go/classads/matchmaking/internal/known"
	"github.com/classads-go/classads/matchmaking/internal/traps"
	"github.com/classads-go/classads/matchmaking/lint/internal/report"
)

// A Checker holds what is known of a pool. It is for one goroutine.
type Checker struct {
	Env         eval.Env
	Slots, Jobs *census.Census

	// HasOwnFunctions is set if the site adds functions to the language.
	HasOwnFunctions bool

	siteNames  suggest.Lexicon // the attributes that the site's ads or configurations have
	configured suggest.Lexicon // those of them that a configuration gives to ads
	speller    *suggest.Speller

	detector  *traps.Detector
	evaluator *eval.Evaluator
	reads     eval.Reads
}

// NewChecker returns a checker for a pool that has the given ads, by side.
func NewChecker(env eval.Env, ads map[known.Side][]*classad.Ad) *Checker {
	c := &Checker{
		Env: env, Slots: census.Of(ads[known.SlotSide]), Jobs: census.Of(ads[known.JobSide]),
		detector: traps.NewDetector(env), evaluator: env.NewEvaluator(),
	}
	c.evaluator.Watch(&c.reads)
	c.speller = suggest.NewSpeller(known.Attributes(), &c.siteNames)
	for _, each := range []*census.Census{c.Slots, c.Jobs, census.Of(ads[known.AnySide])} {
		c.learnFrom(each)
	}
	return c
}

// Census returns the ads of one side of a match, or none for [known.AnySide].
func (c *Checker) Census(of known.Side) *census.Census {
	switch of {
	case known.SlotSide:
		return c.Slots
	case known.JobSide:
		return c.Jobs
	}
	return nil
}

// value evaluates x, and leaves what that read in c.reads. An evaluation that is
// cut short gives error.
func (c *Checker) value(x classad.Expr, my, target *classad.Ad) classad.Value {
	c.reads.Reset()
	v, _ := c.evaluator.Eval(x, my, target)
	return v
}

// A Subject is an expression to check.
type Subject struct {
	Name string
	Expr classad.Expr
	Role Role
	Side known.Side // whose ad is MY

	// Ad is MY. For a knob it has only what the configuration advertises.
	Ad     *classad.Ad
	IsKnob bool
}

// A Note is a finding that has yet to be placed.
type Note struct {
	Rule       report.Rule
	Cause, Fix string
	Culprit    classad.Expr // the part of the expression that is wrong
}

// MaxNotes is the most that one expression gives.
const MaxNotes = traps.MaxTraps

// Check returns the mistakes in an expression.
func (c *Checker) Check(subject Subject) []Note {
	s := scrutiny{Checker: c, Subject: subject}
	s.checkStoredString()
	s.checkWholeAd()
	s.checkTraps()
	for x, parent := range exprs.Parts(s.Expr) {
		if s.isFull() {
			break
		}
		if exprs.IsReference(x) {
			s.checkScope(x)
			s.checkName(x, parent)
		}
	}
	// What the whole gives is of no interest while its parts are wrong.
	for _, rule := range []func(){s.checkAmount, s.checkOptional, s.checkUndefined, s.checkRequiredClauses} {
		if len(s.notes) == 0 {
			rule()
		}
	}
	return s.notes
}

// A scrutiny is the state of one [Checker.Check].
type scrutiny struct {
	*Checker
	Subject
	notes []Note
}

// note records a mistake in culprit, a part of the expression.
func (s *scrutiny) note(rule report.Rule, culprit classad.Expr, fix, format string, args ...any) {
	n := Note{rule, fmt.Sprintf(format, args...), fix, culprit}
	if !s.isFull() && !slices.ContainsFunc(s.notes, func(old Note) bool { return old.Cause == n.Cause }) {
		s.notes = append(s.notes, n)
	}
}

func (s *scrutiny) isFull() bool { return len(s.notes) >= MaxNotes }

// isNoted reports whether a part is the culprit of a note.
func (s *scrutiny) isNoted(x classad.Expr) bool {
	return slices.ContainsFunc(s.notes, func(n Note) bool { return n.Culprit.Equal(x) })
}

// isSubmitted reports whether the subject is a job's Requirements. Elsewhere a
// constant clause may be a switch that a macro left behind.
func (s *scrutiny) isSubmitted() bool {
	return s.Role == Requirement && s.Side != known.SlotSide && !s.IsKnob
}

// isOwn reports whether a reference finds its attribute in MY.
func (s *scrutiny) isOwn(ref classad.Expr) bool {
	return exprs.ScopeOf(ref) != exprs.Target && exprs.Has(s.Ad, ref.Name())
}

// checkAmount finds a request or a rank that is a string.
func (s *scrutiny) checkAmount() {
	if text, ok := exprs.Text(s.Expr); ok && (s.Role == Request || s.Role == Quantity) {
		s.note(report.BadValue, s.Expr, "write a number or an expression, without quotes or a unit",
			"%s is a string, where HTCondor needs a number", exprs.Quote(text))
	}
}
