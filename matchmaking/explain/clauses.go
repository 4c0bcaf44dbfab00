package explain

import (
	"cmp"
	"slices"
	"strings"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/matchmaking"
	"github.com/classads-go/classads/matchmaking/internal/exprs"
)

var nameRequirements = classad.NewName("Requirements")

const (
	// An attribute with more operands than maxChain counts as one clause, and so
	// does a reference that is more than maxFollowed deep.
	maxChain    = 256
	maxFollowed = 8

	// Unless all are asked for, a report lists maxClauses clauses, and says for
	// maxDiagnosed of those why they fail.
	maxClauses   = 200
	maxDiagnosed = 20
)

// A tally counts the slots that one clause refuses.
type tally struct {
	side Side
	in   classad.Name
	expr classad.Expr

	slots   int
	last    *verdict // the latest slot to be counted
	refused []*verdict

	// forRoom of the refusals are due to a shortage, the last of them of resource.
	forRoom  int
	resource string

	mentions map[string]bool // the names in expr, in lower case, once asked for
}

// A chain is an attribute's expression, cut into clauses. Slots share few of them.
type chain struct {
	expr    classad.Expr
	clauses []*tally
	last    *verdict // the latest slot to be counted
}

// A clauseLedger has a tally for each distinct clause of the job and the slots.
type clauseLedger struct {
	tallies []*tally // in the order in which they were met
	blamed  *tally   // the one that the answer names

	chains   map[exprKey][]*chain
	byClause map[exprKey][]*tally
}

// An exprKey is the same for equal expressions in one attribute of one side.
type exprKey struct {
	side Side
	in   classad.NameKey
	hash uint32
}

func newClauseLedger() clauseLedger {
	return clauseLedger{chains: map[exprKey][]*chain{}, byClause: map[exprKey][]*tally{}}
}

func (l *clauseLedger) chainOf(side Side, in classad.Name, x classad.Expr) *chain {
	key := exprKey{side, in.Key(), x.Hash()}
	for _, c := range l.chains[key] {
		if c.expr.Equal(x) {
			return c
		}
	}
	clauses := exprs.Terms(x, classad.OpAnd)
	if len(clauses) > maxChain {
		clauses = []classad.Expr{x}
	}
	c := &chain{expr: x}
	for _, clause := range clauses {
		if !clause.Equal(classad.Bool(true).Expr()) {
			c.clauses = append(c.clauses, l.tallyOf(side, in, clause))
		}
	}
	l.chains[key] = append(l.chains[key], c)
	return c
}

func (l *clauseLedger) tallyOf(side Side, in classad.Name, clause classad.Expr) *tally {
	key := exprKey{side, in.Key(), clause.Hash()}
	for _, t := range l.byClause[key] {
		if t.expr.Equal(clause) {
			return t
		}
	}
	t := &tally{side: side, in: in, expr: clause}
	l.byClause[key] = append(l.byClause[key], t)
	l.tallies = append(l.tallies, t)

	// The key with no attribute finds the clause in whichever it is.
	key.in = classad.Name{}.Key()
	l.byClause[key] = append(l.byClause[key], t)
	return t
}

// tallyOfRefusal finds the clause that the matcher named, in whichever attribute.
func (l *clauseLedger) tallyOfRefusal(side Side, clause classad.Expr) *tally {
	for _, t := range l.byClause[exprKey{side, classad.Name{}.Key(), clause.Hash()}] {
		if t.expr.Equal(clause) {
			return t
		}
	}
	return l.tallyOf(side, nameRequirements, clause)
}

// countClauses evaluates each clause of both sides on one slot.
func (s *survey) countClauses(v *verdict) {
	s.steps -= stepsPerSlot
	if s.isSpent() {
		s.skipped++
		return
	}
	s.visit(v, JobSide, nameRequirements, 0)
	// While a slot drains, its ad does not show its own START.
	if !v.draining {
		s.visit(v, SlotSide, nameRequirements, 0)
	}
}

// visit evaluates each clause of an attribute, following references to the same ad.
func (s *survey) visit(v *verdict, side Side, name classad.Name, depth int) {
	my, target := v.ads(side)
	x, _ := my.Get(name)
	c := s.ledger.chainOf(side, name, x)
	if c.last == v {
		return
	}
	c.last = v
	for _, t := range c.clauses {
		if t.last == v {
			continue
		}
		t.last = v
		if depth < maxFollowed && leadsOn(t.expr, my) {
			s.visit(v, side, t.expr.Name(), depth+1)
			continue
		}
		t.slots++
		switch {
		case v.refusal == nil || s.isSpent() || s.eval(t.expr, my, target).IsTrue():
		case v.contested != nil && s.isTrueOn(t, v.JobAd, v.contested):
			v.needsClaim = true
		default:
			t.refuse(v)
		}
	}
}

// leadsOn reports whether x only names an expression of its own ad. A reference
// to a constant stays, since START says more than false.
func leadsOn(x classad.Expr, my *classad.Ad) bool {
	if scope := exprs.ScopeOf(x); scope != exprs.Either && scope != exprs.My {
		return false
	}
	definition, _ := my.Get(x.Name())
	return !definition.IsConstant()
}

// refuse counts a failure.
func (t *tally) refuse(v *verdict) {
	t.refused = append(t.refused, v)
	for _, l := range v.short {
		if t.measures(l.resource) {
			t.forRoom++
			t.resource = l.resource
			return
		}
	}
	v.failed = append(v.failed, t)
}

// measures reports whether the clause reads how much of a resource a slot has.
func (t *tally) measures(resource string) bool {
	const mostNames = 1000
	if t.mentions == nil {
		t.mentions = map[string]bool{}
		n := 0
		for ref := range exprs.References(t.expr) {
			t.mentions[ref.Name().Lower()] = true
			n++
			if n == mostNames {
				break
			}
		}
	}
	lower := strings.ToLower(resource)
	return t.mentions[lower] || t.mentions["available"+lower]
}

// isConstantOn reports whether a slot's clause is the same for every job.
func (t *tally) isConstantOn(v *verdict) bool {
	definition, defined := v.SlotAd.Get(t.expr.Name())
	return t.expr.IsConstant() || t.expr.Op() == classad.OpRef && defined && definition.IsConstant()
}

// cause is what the matcher calls the clause's failure on v.
func (t *tally) cause(v *verdict) matchmaking.Cause {
	switch {
	case v.failedLate:
		return v.refusal.Cause
	case t.side == JobSide:
		return matchmaking.JobRequirements
	}
	return matchmaking.SlotRequirements
}

// example returns the refused slot that comes nearest to taking the job, of
// those that the clause refuses for more than a shortage, if there are any.
func (t *tally) example() *verdict {
	slots := slices.DeleteFunc(slices.Clone(t.refused), func(v *verdict) bool { return !slices.Contains(v.failed, t) })
	if len(slots) == 0 {
		slots = t.refused
	}
	return slices.MinFunc(slots, (*verdict).compare)
}

// adsOn returns MY and TARGET as they were when the clause failed on v.
func (t *tally) adsOn(v *verdict) (my, target *classad.Ad) {
	if v.failedLate {
		return v.refusal.My, v.refusal.Target
	}
	return v.ads(t.side)
}

// diagnose says why a clause fails on one slot.
func (s *survey) diagnose(t *tally, v *verdict) *Diagnosis {
	my, target := t.adsOn(v)
	return s.diagnoser(t.side, my, target).diagnose(t.expr)
}

// clauses lists the job's clauses and then the slots', in the order in which they are written.
func (s *survey) clauses() []Clause {
	counted := slices.DeleteFunc(slices.Clone(s.ledger.tallies), func(t *tally) bool {
		return t.slots+len(t.refused) == 0
	})
	rank := map[*tally]int{}
	for i, t := range slices.SortedStableFunc(slices.Values(counted), commonestFirst) {
		rank[t] = i
	}
	var all []Clause
	for _, t := range counted {
		isWanted := s.question.All || t == s.ledger.blamed
		if isWanted || rank[t] < maxClauses {
			all = append(all, s.clause(t, isWanted || rank[t] < maxDiagnosed))
		}
	}
	slices.SortStableFunc(all, func(a, b Clause) int { return cmp.Compare(a.Side, b.Side) })
	return all
}

func commonestFirst(a, b *tally) int {
	return cmp.Or((len(b.refused)-b.forRoom)-(len(a.refused)-a.forRoom), len(b.refused)-len(a.refused))
}

func (s *survey) clause(t *tally, diagnosed bool) Clause {
	c := Clause{
		Side: t.side, In: t.in.String(), Expr: text(t.expr),
		Slots: max(t.slots, len(t.refused)), Refuses: len(t.refused), AtFault: t == s.ledger.blamed,
	}
	if c.Refuses == 0 {
		return c
	}
	if t.forRoom == c.Refuses {
		c.Resource = t.resource
	}
	for _, v := range t.refused {
		if v.reasons() == 1 {
			c.Only++
		}
	}
	example := t.example()
	c.Example, c.OnNewSlot = example.Slot, t.cause(example) == matchmaking.NewSlotRequirements
	if !diagnosed {
		return c
	}
	c.Diagnosis = s.diagnose(t, example)
	for _, f := range c.Diagnosis.Faults {
		for i, seen := range f.Seen {
			if c.Resource == "" && seen.Side != JobSide {
				f.Seen[i].Spread = s.spread(t, seen.part.Expr.Name())
			}
		}
	}
	return c
}
