package expression

import (
	"fmt"
	"strings"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/matchmaking/internal/census"
	"github.com/classads-go/classads/matchmaking/internal/exprs"
	"github.com/classads-go/classads/matchmaking/internal/known"
	"github.com/classads-go/classads/matchmaking/internal/traps"
	"github.com/classads-go/classads/matchmaking/lint/internal/report"
)

func (s *scrutiny) checkTraps() {
	use := traps.AnyUse
	switch {
	case s.isSubmitted():
		use = traps.JobRequirements
	case s.Role == Requirement:
		use = traps.Requirement
	case s.Role.isBoolean():
		use = traps.Condition
	}
	for _, t := range s.detector.InExpr(s.Expr, use, s) {
		if t.Kind != traps.UnknownFunction || t.Mends || !s.HasOwnFunctions {
			s.note(ruleOf(t.Kind), t.Part, t.Fix, "%s", t.Cause)
		}
	}
}

func ruleOf(kind traps.Kind) report.Rule {
	switch kind {
	case traps.QuotedClause:
		return report.NotBoolean
	case traps.SingleQuotes:
		return report.UnquotedString
	case traps.KindsDiffer:
		return report.NeverTrue
	}
	return report.Rule(kind) // the others have their rule's name
}

// Has implements [traps.Ads].
func (s *scrutiny) Has(ref classad.Expr) bool {
	return s.isOwn(ref) || s.siteNames.Has(ref.Name().Lower())
}

// Values implements [traps.Ads]. A reference gives the ad's own attribute, or else
// the pool's, or else what is standard.
func (s *scrutiny) Values(x classad.Expr) *census.Values {
	scope, name := exprs.ScopeOf(x), x.Name()
	if scope == exprs.NoScope {
		return census.ValuesOf(x)
	}
	if s.isOwn(x) {
		own, _ := s.Ad.Get(name)
		return census.ValuesOf(own)
	}
	var pools []*census.Census
	if s.Side == known.AnySide {
		pools = append(pools, s.Slots, s.Jobs)
	}
	if scope != exprs.Target && s.IsKnob {
		pools = append(pools, s.Census(s.Side))
	}
	if scope != exprs.My {
		pools = append(pools, s.Census(s.Side.Other()))
	}
	for _, pool := range pools {
		if pool.Has(name) {
			return pool.Values(name)
		}
	}
	return census.Standard(name)
}

// commandLines are the attributes in which quote marks are a job's own business.
var commandLines = known.AnyOf(`.*(args|arguments) env environment`)

// QuotedTwice returns what is inside the text of an attribute or a command, if that
// has quote marks of its own by mistake.
func QuotedTwice(name, text string) (inner string, ok bool) {
	inner, ok = traps.Unquote(text)
	return inner, ok && !commandLines.MatchString(strings.ToLower(name))
}

// checkStoredString finds a value that was quoted twice.
func (s *scrutiny) checkStoredString() {
	text, _ := exprs.Text(s.Expr)
	inner, ok := QuotedTwice(s.Name, text)
	if !ok || s.Role != Data {
		return
	}
	s.note(report.QuotedTwice, s.Expr, fmt.Sprintf("quote it once: %s = %s", s.Name, exprs.Quote(inner)),
		"the value itself contains quote marks, so %s == %s compares %s with %[2]s and is false",
		s.Name, exprs.Quote(inner), exprs.Quote(text))
}
