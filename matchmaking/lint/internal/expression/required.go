package expression

import (
	"fmt"
	"slices"
	"strings"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/internal/suggest"
	"github.com/classads-go/classads/internal/words"
	"github.com/classads-go/classads/matchmaking/internal/census"
	"github.com/classads-go/classads/matchmaking/internal/exprs"
	"github.com/classads-go/classads/matchmaking/internal/known"
	"github.com/classads-go/classads/matchmaking/lint/internal/report"
)

// checkRequiredClauses finds a clause that must be true, and that nothing in the
// pool can satisfy.
func (s *scrutiny) checkRequiredClauses() {
	if s.Role != Requirement || s.Side == known.AnySide {
		return
	}
	clauses := exprs.Terms(s.Expr, classad.OpAnd)
	for _, clause := range clauses {
		if v, _ := exprs.Scalar(clause); v.Equal(classad.Bool(false)) && len(clauses) > 1 && s.isSubmitted() {
			s.note(report.NeverTrue, clause, "remove that clause",
				"one of the clauses is false, so the job never matches")
		}
		if s.isFull() || s.checkRequiredNames(clause) {
			continue
		}
		if s.Side == known.JobSide && exprs.IsComparison(clause.Op()) && !s.Slots.IsEmpty() && IsIdle(s.Ad) {
			s.checkAgainstSlots(clause)
		}
	}
}

// lenient are the operators that can give true although an operand is undefined.
var lenient = []classad.Op{classad.OpOr, classad.OpAnd, classad.OpCond, classad.OpElvis, classad.OpCall, classad.OpIsnt}

// checkRequiredNames reports whether a clause needs an attribute that no ad has.
func (s *scrutiny) checkRequiredNames(clause classad.Expr) bool {
	var missing classad.Expr
	for x := range exprs.Parts(clause) {
		if slices.Contains(lenient, x.Op()) || exprs.IsUndefined(x) {
			return false
		}
		if exprs.IsReference(x) && s.isMissing(x) {
			missing = x
		}
	}
	if missing.IsZero() || s.value(clause, s.Ad, nil).IsTrue() {
		return false
	}
	holder := known.AnySide
	switch exprs.ScopeOf(missing) {
	case exprs.My:
		holder = s.Side
	case exprs.Target:
		holder = s.Side.Other()
	}
	name := words.Clip(missing.Name().String())
	s.note(report.NeverTrue, clause, "check the name, and that what should set it does",
		"no %v has %s, so %s is never true", holder, name, exprs.Show(clause))
	return true
}

// isMissing reports whether all the ads that a reference could lead to are at
// hand, and lack an attribute that is the site's to define.
func (s *scrutiny) isMissing(ref classad.Expr) bool {
	scope, name := exprs.ScopeOf(ref), ref.Name()
	if s.isOwn(ref) || known.IsAttribute(name.Lower()) || s.IsConfigured(name.Lower()) {
		return false
	}
	own, other := s.Census(s.Side), s.Census(s.Side.Other())
	inOwn := scope != exprs.Target && (own.IsEmpty() && s.IsKnob || own.Has(name))
	inOther := scope != exprs.My && (other.IsEmpty() || other.Has(name))
	return !inOwn && !inOther
}

// passing are the attributes of a slot that say what it is doing just now.
var passing = known.AnyOf(`state activity (condor|total)?loadavg (keyboard|console)idle clock(min|day) slottype
	dynamicslot totalslots numdynamicslots remote(owner|user) currentrank enteredcurrent(state|activity)`)

// checkAgainstSlots tries a job's comparison on the values that slots have.
func (s *scrutiny) checkAgainstSlots(clause classad.Expr) {
	side := slices.IndexFunc([]classad.Expr{clause.Arg(0), clause.Arg(1)}, func(x classad.Expr) bool {
		return exprs.IsReference(x) && exprs.ScopeOf(x) != exprs.My && !s.isOwn(x) && s.Slots.Has(x.Name())
	})
	if side < 0 {
		return
	}
	name, asked := clause.Arg(side).Name(), clause.Arg(1-side)
	// With an empty TARGET, the reads show whether the other operand needs a slot too.
	wanted := s.value(asked, s.Ad, classad.NewAd())
	if wanted.Kind() <= classad.ErrorKind || len(s.reads.Target) > 0 || s.reads.Clock || s.reads.Impure {
		return
	}
	text, isText := wanted.Text()
	values := s.idleValues(name)
	if values.IsOpen || isText && exprs.IsOrdering(clause.Op()) { // the order of strings is not summed up
		return
	}
	satisfies := func(v classad.Value) bool {
		args := []classad.Expr{wanted.Expr(), wanted.Expr()}
		args[side] = v.Expr()
		return s.value(clause.WithArgs(args...), nil, nil).IsTrue()
	}
	if slices.ContainsFunc(s.probes(name, values, wanted), satisfies) || passing.MatchString(name.Lower()) {
		return
	}
	seen := nearestValue(values, wanted)
	if !asked.IsConstant() {
		seen = fmt.Sprintf("the job asks for %s and %s", exprs.Show(wanted.Expr()), seen)
	}
	fix := "ask for what a slot has"
	// A search is a pass over the strings, for every job with this clause.
	const mostStrings = 1000
	if isText && values.StringCount() <= mostStrings {
		if near, ok := suggest.Nearest(text, slices.Values(values.Strings())); ok {
			fix = "write " + exprs.Quote(near)
		}
	}
	s.note(report.NeverTrue, clause, fix, "no slot satisfies %s, even when idle: %s", exprs.Show(clause), seen)
}

func nearestValue(values *census.Values, wanted classad.Value) string {
	switch {
	case !exprs.IsNumber(values.Most):
		return "one has " + exprs.Show(values.Samples()[0].Expr())
	case exprs.Float(wanted) < exprs.Float(values.Least):
		return "the least is " + values.Least.String()
	}
	return "the most is " + values.Most.String()
}

// idleValues returns the values of a slot attribute. A resource can be anything up
// to its total.
func (s *scrutiny) idleValues(name classad.Name) *census.Values {
	values, total := s.Slots.Values(name), s.Slots.Values(classad.NewName("TotalSlot"+name.String()))
	if exprs.IsNumber(total.Most) && exprs.IsNumber(values.Most) {
		return census.ValuesOf(classad.Int(0).Expr(), values.Most.Expr(), total.Most.Expr())
	}
	return values
}

// probes returns those of an attribute's values that decide a comparison with wanted.
func (s *scrutiny) probes(name classad.Name, values *census.Values, wanted classad.Value) []classad.Value {
	probes := values.Samples()
	if exprs.IsNumber(values.Most) {
		probes = append(probes, values.Least, values.Most)
		if f, ok := wanted.Number(); ok && exprs.Float(values.Least) <= f && f <= exprs.Float(values.Most) {
			probes = append(probes, wanted)
		}
	}
	if s.Slots.Count(name) < len(s.Slots.Ads()) {
		probes = append(probes, classad.Undefined())
	}
	text, _ := wanted.Text()
	for _, spelling := range values.Spellings(text) {
		probes = append(probes, classad.String(spelling))
	}
	if values.StringCount() > 1 {
		probes = append(probes, classad.String(strings.ToLower(text)+"?")) // for !=, any other string will do
	}
	return probes
}
