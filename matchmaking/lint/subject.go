package lint

import (
	"fmt"
	"slices"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/matchmaking/internal/exprs"
)

// A subject is one expression under scrutiny: an attribute, or a knob with its
// macros expanded.
type subject struct {
	*linter
	name string
	expr classad.Expr
	role role
	side side

	// ad is MY. For a knob it holds only what the configuration advertises.
	ad     *classad.Ad
	isKnob bool

	notes   []note
	strings map[string]bool // see hasString
}

// A note is a finding that has yet to be placed.
type note struct {
	rule       Rule
	cause, fix string
	culprit    classad.Expr
}

// note records a mistake in culprit, a part of the expression.
func (s *subject) note(rule Rule, culprit classad.Expr, fix, format string, args ...any) {
	n := note{rule, s.name + ": " + fmt.Sprintf(format, args...), fix, culprit}
	if !s.isFull() && !slices.ContainsFunc(s.notes, func(old note) bool { return old.cause == n.cause }) {
		s.notes = append(s.notes, n)
	}
}

func (s *subject) isFull() bool { return len(s.notes) >= MaxPerExpression }

// check applies the rules for expressions.
func (s *subject) check() []note {
	s.checkCalls()
	for x, parent := range parts(s.expr) {
		if s.isFull() {
			break
		}
		switch op := x.Op(); {
		case op == classad.OpCond:
			s.checkConditional(x)
		case op == classad.OpOr && parent.Op() != op:
			s.checkAlternatives(exprs.Terms(x, op))
		case op == classad.OpAnd && parent.Op() != op:
			s.checkConjunction(exprs.Terms(x, op))
		case exprs.IsComparison(op):
			s.checkComparison(x)
		default:
			s.checkName(x, parent)
		}
	}
	// What the whole gives is of no interest while its parts are wrong.
	for _, rule := range []func(){s.checkType, s.checkValue, s.checkRequiredClauses} {
		if len(s.notes) == 0 {
			rule()
		}
	}
	return s.notes
}

// isSubmitted reports whether the subject is a job's Requirements. Elsewhere a
// constant clause may be a switch that a macro left behind.
func (s *subject) isSubmitted() bool { return s.role == requirement && s.side != slotSide && !s.isKnob }

// isOwn reports whether a reference finds its attribute in MY.
func (s *subject) isOwn(r reference) bool { return r.scope != inTarget && has(s.ad, r.name) }

// hasString reports whether the expression has the given string literal.
func (s *subject) hasString(want string) bool {
	if s.strings == nil {
		s.strings = map[string]bool{}
		for x := range s.expr.Walk() {
			if str, ok := text(x); ok {
				s.strings[str] = true
			}
		}
	}
	return s.strings[want]
}
