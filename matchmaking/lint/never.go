package lint

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/matchmaking/internal/exprs"
)

// A testGroup is terms that compare one attribute with constants and do nothing
// else. Values at and around the constants give all their outcomes.
type testGroup struct {
	subject classad.Expr
	terms   []classad.Expr
	probes  []classad.Value
}

// mostProbes bounds a group. What is impossible for some terms is so for all.
const mostProbes = 48

// testGroups returns the groups of two or more among the terms of a chain.
func (s *subject) testGroups(chain []classad.Expr) []*testGroup {
	type key struct {
		scope scope
		name  classad.NameKey
	}
	var groups []*testGroup
	index := map[key]*testGroup{}
	for _, term := range chain {
		tested, constants, ok := s.soleTest(term)
		if !ok {
			continue
		}
		r, _ := asReference(tested)
		if exclusive[s.side.other()][r.name.Lower()] && r.scope == inTarget || exclusive[s.side][r.name.Lower()] && r.scope == inMy {
			r.scope = unscoped // which finds the same attribute
		}
		g := index[key{r.scope, r.name.Key()}]
		if g == nil {
			g = &testGroup{subject: tested}
			index[key{r.scope, r.name.Key()}] = g
		}
		if len(g.probes) < mostProbes {
			g.terms, g.probes = append(g.terms, term), append(g.probes, constants...)
			if len(g.terms) == 2 {
				groups = append(groups, g)
			}
		}
	}
	return groups
}

// soleTest returns the one attribute that a small term tests, and its constants.
func (s *subject) soleTest(term classad.Expr) (tested classad.Expr, constants []classad.Value, ok bool) {
	const tallest = 6
	if term.Height() > tallest {
		return tested, nil, false
	}
	for stack := []classad.Expr{term}; len(stack) > 0; {
		x := stack[len(stack)-1]
		stack = stack[:len(stack)-1]
		_, isReference := asReference(x)
		switch {
		case isReference && (!ok || x.Equal(tested)):
			tested, ok = x, true
		case isLogic(x.Op()), exprs.IsCall(x, "isundefined"):
			stack = slices.AppendSeq(stack, x.Args())
		case exprs.IsComparison(x.Op()):
			variable, constant := x.Arg(0), x.Arg(1)
			if isFixed(variable) {
				variable, constant = constant, variable
			}
			v := classad.Error()
			if isFixed(constant) {
				v = s.value(constant, nil, nil)
			}
			if v.Kind() == classad.ErrorKind || v.Kind() == classad.StringKind && x.Op() > classad.OpIsnt {
				return tested, nil, false
			}
			stack, constants = append(stack, variable), append(constants, v)
		default:
			return tested, nil, false
		}
	}
	return tested, constants, ok
}

// isFixed reports whether x is a literal, or arithmetic on literals.
func isFixed(x classad.Expr) bool {
	return x.Op() == classad.OpLiteral || (isArithmetic(x.Op()) || x.Op() == classad.OpNeg) && isFixed(x.Arg(0)) && isFixed(x.Arg(1))
}

// outcomes evaluates x, which is made of the group's terms, on each probe.
func (s *subject) outcomes(g *testGroup, x classad.Expr) (trues, falses int) {
	probes := []classad.Value{classad.Undefined(), classad.Bool(true), classad.Bool(false), classad.String("\x01")}
	for _, v := range g.probes {
		probes = append(probes, v)
		if f, _ := v.Number(); isNumber(v) {
			probes = append(probes, classad.Real(f), classad.Int(int64(f)), classad.Real(math.Nextafter(f, math.Inf(1))), classad.Real(math.Nextafter(f, math.Inf(-1))))
		}
		if str, ok := v.Text(); ok {
			probes = append(probes, classad.String(strings.ToUpper(str)), classad.String(strings.ToLower(str)))
		}
	}
	for _, v := range probes {
		ad := classad.NewAd(classad.Attr{Name: g.subject.Name(), Expr: v.Expr()})
		if b, ok := s.value(x, ad, ad).Bool(); ok && b {
			trues++
		} else if ok && v.Kind() != classad.UndefinedKind {
			falses++
		}
	}
	return trues, falses
}

// checkConjunction finds clauses that contradict each other.
func (s *subject) checkConjunction(clauses []classad.Expr) {
	for _, g := range s.testGroups(clauses) {
		all := exprs.Join(classad.OpAnd, g.terms)
		if slices.ContainsFunc(g.terms, comparesUndefined) {
			continue // reported by itself
		}
		if trues, _ := s.outcomes(g, all); trues == 0 {
			s.note(NeverTrue, all, "correct the clauses, or join them with || if either will do", "no value of %s makes %s true", show(g.subject), show(all))
		}
	}
}

func comparesUndefined(term classad.Expr) bool {
	for x, parent := range parts(term) {
		if isUndefined(x) && exprs.IsComparison(parent.Op()) && !isIdentity(parent.Op()) {
			return true
		}
	}
	return false
}

// checkTautology finds X != a || X != b.
func (s *subject) checkTautology(alternatives []classad.Expr) {
	for _, g := range s.testGroups(alternatives) {
		all := exprs.Join(classad.OpOr, g.terms)
		if slices.ContainsFunc(g.terms, comparesUndefined) {
			continue
		}
		if trues, falses := s.outcomes(g, all); trues > 0 && falses == 0 && slices.ContainsFunc(g.terms, isInequality) {
			s.note(AlwaysTrue, all, "join the clauses with &&", "no value of %s makes %s false", show(g.subject), show(all))
		}
	}
}

// isInequality leaves out the tests for undefined, of which a tautology is an idiom.
func isInequality(x classad.Expr) bool {
	return exprs.IsComparison(x.Op()) && x.Op() != classad.OpEq && x.Op() != classad.OpIs && !isUndefined(x.Arg(1))
}

// checkRequiredClauses finds a clause that must hold, and that nothing in the
// pool can satisfy.
func (s *subject) checkRequiredClauses() {
	if s.role != requirement || s.side == anySide {
		return
	}
	clauses := exprs.Terms(s.expr, classad.OpAnd)
	for _, clause := range clauses {
		if v, _ := literal(clause); v.Equal(classad.Bool(false)) && len(clauses) > 1 && s.isSubmitted() {
			s.note(NeverTrue, clause, "remove that clause", "one of the clauses is false, so the job never matches")
		}
		if s.isFull() || s.checkRequiredNames(clause) {
			continue
		}
		if s.side == jobSide && exprs.IsComparison(clause.Op()) && !s.slots.isEmpty() && isIdle(s.ad) {
			s.checkAgainstSlots(clause)
		}
	}
}

func isIdle(job *classad.Ad) bool {
	status, ok := exprs.Literal(job, "JobStatus").Int()
	return !ok || status == 1
}

// checkRequiredNames reports whether a clause needs an attribute that no ad has.
func (s *subject) checkRequiredNames(clause classad.Expr) bool {
	var missing classad.Expr
	for x := range parts(clause) {
		r, isReference := asReference(x)
		switch op := x.Op(); {
		case isReference && s.isMissing(r):
			missing = x
		case op == classad.OpOr, op == classad.OpAnd, op == classad.OpCond, op == classad.OpElvis, op == classad.OpCall, op == classad.OpIsnt, isUndefined(x):
			return false
		}
	}
	r, ok := asReference(missing)
	if !ok || s.value(clause, s.ad, nil).IsTrue() {
		return false
	}
	holder := [...]side{unscoped: anySide, inMy: s.side, inTarget: s.side.other()}[r.scope]
	fix := fmt.Sprintf("give a %v the attribute, or drop the clause", [...]string{"job or a slot", "job", "slot"}[holder])
	if near := s.names.correct(r.name.String()); near != "" {
		fix = "write " + near
	}
	s.note(NeverTrue, clause, fix, "no %v has %s, so %s is never true", holder, clip(r.name.String()), show(clause))
	return true
}

// isMissing reports whether all the ads that a reference could lead to are at
// hand, and lack an attribute that is the site's to define.
func (s *subject) isMissing(r reference) bool {
	if builtInAttributes().names[r.name.Lower()] || isDerived(r.name.Lower()) || s.isOwn(r) || s.knobs.advertised[r.name.Lower()] {
		return false
	}
	own, other := s.census(s.side), s.census(s.side.other())
	inOwn := r.scope != inTarget && (own.isEmpty() || own.has(r.name))
	inOther := r.scope != inMy && (other.isEmpty() || other.has(r.name))
	return !inOwn && !inOther
}

// passing are the attributes of a slot that say what it is doing just now.
var passing = wordSet(`State Activity LoadAvg CondorLoadAvg TotalLoadAvg KeyboardIdle ConsoleIdle ClockMin ClockDay
	SlotType DynamicSlot TotalSlots NumDynamicSlots RemoteOwner RemoteUser CurrentRank EnteredCurrentState EnteredCurrentActivity`)

// checkAgainstSlots tries a job's comparison on the values that slots have.
func (s *subject) checkAgainstSlots(clause classad.Expr) {
	at := slices.IndexFunc(slices.Collect(clause.Args()), func(x classad.Expr) bool {
		r, ok := asReference(x)
		return ok && r.scope != inMy && !s.isOwn(r) && s.slots.has(r.name) && !passing[r.name.Lower()]
	})
	if at < 0 {
		return
	}
	name := clause.Arg(at).Name()
	wanted := s.value(clause.Arg(1-at), s.ad, nobody)
	if wanted.Kind() <= classad.ErrorKind || len(s.reads.Target) > 0 || s.reads.Clock || s.reads.Impure {
		return
	}
	if _, isString := wanted.Text(); isString && clause.Op() > classad.OpIsnt {
		return // the order of strings is not summed up
	}
	set, probes := s.slotValues(name, wanted)
	satisfies := func(v classad.Value) bool {
		args := [2]classad.Expr{wanted.Expr(), wanted.Expr()}
		args[at] = v.Expr()
		return s.value(clause.WithArgs(args[:]...), nil, nil).IsTrue()
	}
	if set.isOpen || slices.ContainsFunc(probes, satisfies) {
		return
	}
	fix, seen := "ask for what a slot has", "one has "+show(probes[0].Expr())
	if isNumber(set.most) {
		seen = fmt.Sprintf("the most is %v", set.most)
		if asNumber(wanted) < asNumber(set.least) {
			seen = fmt.Sprintf("the least is %v", set.least)
		}
	}
	if !clause.Arg(1 - at).IsConstant() {
		seen = fmt.Sprintf("the job asks for %s and %s", show(wanted.Expr()), seen)
	}
	if str, ok := wanted.Text(); ok {
		if near := set.nearest(str); near != "" {
			fix = "write " + quote(near)
		}
	}
	s.note(NeverTrue, clause, fix, "no slot satisfies %s, even when idle: %s", show(clause), seen)
}

// nobody is a TARGET with no attributes, which shows what is sought in one.
var nobody = classad.NewAd()

// slotValues returns the values of a slot attribute, and those among them that
// decide a comparison with wanted. A resource can be anything up to its total.
func (s *subject) slotValues(name classad.Name, wanted classad.Value) (*valueSet, []classad.Value) {
	set := s.slots.values(name)
	if total := s.slots.values(classad.NewName("TotalSlot" + name.String())); isNumber(total.most) && isNumber(set.most) {
		set = setOf(classad.Int(0).Expr(), set.most.Expr(), total.most.Expr())
	}
	probes := set.samples()
	if isNumber(set.most) {
		probes = append(probes, set.least, set.most)
		if f, ok := wanted.Number(); ok && asNumber(set.least) <= f && f <= asNumber(set.most) {
			probes = append(probes, wanted)
		}
	}
	for lower := range set.strings {
		if str, _ := wanted.Text(); !strings.EqualFold(lower, str) {
			probes = append(probes, classad.String(lower)) // for !=
			break
		}
	}
	if set.isPartial {
		probes = append(probes, classad.Undefined())
	}
	if str, ok := wanted.Text(); ok {
		for _, spelling := range set.strings[strings.ToLower(str)] {
			probes = append(probes, classad.String(spelling))
		}
	}
	return set, probes
}
