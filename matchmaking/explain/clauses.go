package explain

import (
	"cmp"
	"slices"
	"strings"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/matchmaking"
)

var nameRequirements = classad.NewName("Requirements")

const (
	// An attribute with more operands than maxChain counts as one clause, and so
	// does a reference that is more than maxFollowed deep.
	maxChain    = 256
	maxFollowed = 8

	// maxClauses is how many clauses a report lists, and maxDiagnosed for how many
	// of those it says why they fail.
	maxClauses   = 200
	maxDiagnosed = 20
)

// A tally counts the slots that one clause refuses.
type tally struct {
	side Side
	in   classad.Name
	expr classad.Expr

	// mayLeadOn is set if expr only names an attribute, which may be its own ad's.
	mayLeadOn bool

	slots   int
	last    *verdict // the latest slot to be counted
	refused []*verdict

	// forRoom of the refusals are due to a shortage, last of resource.
	forRoom  int
	resource string
	mentions map[string]bool
}

// A chain is an attribute's expression, cut into clauses. Slots share few of them.
type chain struct {
	expr    classad.Expr
	clauses []*tally
	last    *verdict
}

type chainKey struct {
	side Side
	in   classad.NameKey
	hash uint32
}

// visit evaluates each clause of an attribute, following references to the same ad.
func (s *survey) visit(v *verdict, side Side, name classad.Name, depth int) {
	my, target := v.ads(side)
	x, _ := my.Get(name)
	c := s.chainOf(side, name, x)
	if c.last == v {
		return
	}
	c.last = v
	for _, t := range c.clauses {
		if t.last == v {
			continue
		}
		if t.last = v; t.mayLeadOn && depth < maxFollowed && leadsOn(t.expr, my) {
			s.visit(v, side, t.expr.Name(), depth+1)
			continue
		}
		if t.slots++; v.refusal == nil || s.steps >= baseSteps {
			continue
		}
		if !s.holds(t.expr, my, target) {
			t.refuse(v)
		}
	}
}

// holds reports whether x is true. Once the survey's steps are spent, nothing is.
func (s *survey) holds(x classad.Expr, my, target *classad.Ad) bool {
	if s.steps >= baseSteps {
		return false
	}
	v, _ := s.evaluator.Eval(x, my, target)
	s.steps += s.evaluator.Steps()
	return v.IsTrue()
}

// leadsOn reports whether x only names an expression of its own ad. A reference
// to a constant stays, since START says more than false.
func leadsOn(x classad.Expr, my *classad.Ad) bool {
	if scope := scopeOf(x); scope != inEither && scope != inMy {
		return false
	}
	definition, _ := my.Get(x.Name())
	return !definition.IsConstant()
}

func (s *survey) chainOf(side Side, in classad.Name, x classad.Expr) *chain {
	key := chainKey{side, in.Key(), x.Hash()}
	for _, c := range s.chains[key] {
		if c.expr.Equal(x) {
			return c
		}
	}
	clauses := links(x)
	if len(clauses) > maxChain {
		clauses = []classad.Expr{x}
	}
	c := &chain{expr: x}
	for _, clause := range clauses {
		if !clause.Equal(alwaysTrue) {
			c.clauses = append(c.clauses, s.tallyOf(side, in, clause))
		}
	}
	s.chains[key] = append(s.chains[key], c)
	return c
}

func (s *survey) tallyOf(side Side, in classad.Name, clause classad.Expr) *tally {
	key := chainKey{side, in.Key(), clause.Hash()}
	for _, t := range s.byHash[key] {
		if t.expr.Equal(clause) {
			return t
		}
	}
	t := &tally{side: side, in: in, expr: clause, mayLeadOn: scopeOf(clause) == inEither || scopeOf(clause) == inMy}
	s.byHash[key], s.tallies = append(s.byHash[key], t), append(s.tallies, t)
	s.byExpr[chainKey{side: side, hash: key.hash}] = t
	return t
}

// tallyOfRefusal finds the clause that the matcher named, in whichever attribute.
func (s *survey) tallyOfRefusal(side Side, clause classad.Expr) *tally {
	if t := s.byExpr[chainKey{side: side, hash: clause.Hash()}]; t != nil && t.expr.Equal(clause) {
		return t
	}
	return s.tallyOf(side, nameRequirements, clause)
}

// refuse counts a failure.
func (t *tally) refuse(v *verdict) {
	t.refused = append(t.refused, v)
	for _, l := range v.short {
		if t.measures(l.resource) {
			t.forRoom, t.resource = t.forRoom+1, l.resource
			return
		}
	}
	v.fail(t)
}

func (v *verdict) fail(t *tally) { v.failed, v.weight = append(v.failed, t), v.weight+t.weight(v) }

// weight is how far a failure puts a slot from the job. A user can change the
// job's clauses, and a slot that is simply closed says nothing about the job.
func (t *tally) weight(v *verdict) int {
	definition, defined := v.SlotAd.Get(t.expr.Name())
	switch {
	case v.failedLate: // the negotiator chose this slot
		return 0
	case t.side == JobSide:
		return 10
	case t.expr.IsConstant(), t.expr.Op() == classad.OpRef && defined && definition.IsConstant():
		return 50
	}
	return 11
}

// measures reports whether the clause reads how much of a resource a slot has.
func (t *tally) measures(resource string) bool {
	found, known := t.mentions[resource]
	if known {
		return found
	}
	lower := strings.ToLower(resource)
	for part := range firstParts(t.expr) {
		name := part.Name().Lower()
		found = found || scopeOf(part) != notAReference && (name == lower || name == "available"+lower)
	}
	if t.mentions == nil {
		t.mentions = map[string]bool{}
	}
	t.mentions[resource] = found
	return found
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
	return slices.MinFunc(t.refused, func(v, w *verdict) int {
		if inV, inW := slices.Contains(v.failed, t), slices.Contains(w.failed, t); inV != inW {
			if inV {
				return -1
			}
			return 1
		}
		return v.compare(w)
	})
}

// adsOn returns MY and TARGET as they were when the clause failed on v.
func (t *tally) adsOn(v *verdict) (my, target *classad.Ad) {
	if v.failedLate {
		return v.refusal.My, v.refusal.Target
	}
	return v.ads(t.side)
}

func (s *survey) diagnoser(side Side, my, target *classad.Ad) *diagnoser {
	d := &diagnoser{env: s.env, ads: [2]*classad.Ad{my, target}, sides: [2]Side{JobSide, SlotSide}, pool: &s.pool}
	if side == SlotSide {
		d.sides = [2]Side{SlotSide, JobSide}
	}
	return d
}

// diagnose says why a clause fails on one slot.
func (s *survey) diagnose(t *tally, v *verdict) *Diagnosis {
	my, target := t.adsOn(v)
	return s.diagnoser(t.side, my, target).diagnose(t.expr)
}

// clauses lists the clauses in the order in which they are written.
func (s *survey) clauses() []Clause {
	counted := slices.DeleteFunc(slices.Clone(s.tallies), func(t *tally) bool { return t.slots+len(t.refused) == 0 })
	ranked := slices.Clone(counted)
	slices.SortStableFunc(ranked, func(a, b *tally) int {
		return cmp.Or((len(b.refused)-b.forRoom)-(len(a.refused)-a.forRoom), len(b.refused)-len(a.refused))
	})
	rank := map[*tally]int{}
	for i, t := range ranked {
		rank[t] = i
	}
	rank[s.blamed] = 0
	var all []Clause
	for _, t := range counted {
		if rank[t] < maxClauses {
			all = append(all, s.clause(t, rank[t] < maxDiagnosed))
		}
	}
	slices.SortStableFunc(all, func(a, b Clause) int { return strings.Compare(string(a.Side), string(b.Side)) })
	return all
}

func (s *survey) clause(t *tally, diagnosed bool) Clause {
	c := Clause{Side: t.side, In: t.in.String(), Expr: text(t.expr), Slots: max(t.slots, len(t.refused)), Refuses: len(t.refused)}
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
	c.AtFault = t == s.blamed
	c.Example, c.OnNewSlot = example.Slot, t.cause(example) == matchmaking.NewSlotRequirements
	if diagnosed {
		c.Diagnosis = s.diagnose(t, example)
	}
	if diagnosed && c.Resource == "" {
		for _, f := range c.Diagnosis.Faults {
			for i := range f.Seen {
				f.Seen[i].Spread = s.spread(t, f.Seen[i])
			}
		}
	}
	return c
}
