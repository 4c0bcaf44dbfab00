package jobkey

import (
	"math"
	"slices"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/matchmaking/internal/ads"
	"github.com/classads-go/classads/matchmaking/internal/basis"
	"github.com/classads-go/classads/matchmaking/internal/queue"
)

// A probe is a question about a job whose answer is a number, or 1 and 0 for yes and
// no. Keys share probes, so each is answered once for a class of jobs.
type probe struct {
	class int64 // of the job that value is for
	value float64

	// These are for [Prober.Merge].
	merge    int64
	mergedAt int

	kind     probeKind
	name     classad.Name
	binding  binding
	measure  basis.Measure
	sizer    *Sizer
	resource int
}

type probeKind uint8

const (
	counterProbe   probeKind = iota // set at the start of each call
	attributeProbe                  // whether the job has the binding for the name
	submitterProbe                  // whether it has a submitter other than the binding's
	clauseProbe                     // whether its Requirements have the binding's expression
	measureProbe                    // the measure
	sizeProbe                       // the least that it takes of a resource, under the sizer
	fitProbe                        // minus the most that it takes of one
	leadProbe                       // one of the scores of a search's best slot so far
)

// A probeTable finds the probe that asks a given question. It starts afresh when it is
// full, which only means that later keys share less with earlier ones.
type probeTable struct {
	counters [counterCount]probe
	lead     [len(Scores{})]probe
	hasLead  bool
	byHash   map[uint64]*probe
	merges   int64
}

const maxProbes = 1 << 14

func (pt *probeTable) add(hash uint64, p *probe) *probe {
	if pt.byHash == nil || len(pt.byHash) >= maxProbes {
		pt.byHash = map[uint64]*probe{}
	}
	pt.byHash[hash] = p
	return p
}

func (pt *probeTable) attribute(r *queue.Request, name classad.Name) *probe {
	x, present := r.Get(name)
	return pt.about(attributeProbe, name, binding{x, present})
}

func (pt *probeTable) otherThan(submitter string) *probe {
	return pt.about(submitterProbe, ads.SubmitterName, binding{classad.String(submitter).Expr(), true})
}

func (pt *probeTable) clause(x classad.Expr) *probe {
	return pt.about(clauseProbe, ads.Requirements, binding{x, true})
}

// about returns a probe that compares an attribute with a binding.
func (pt *probeTable) about(kind probeKind, name classad.Name, b binding) *probe {
	hash := ads.MixHash(ads.MixHash(uint64(kind), name.Hash()), b.expr.Hash())
	if p := pt.byHash[hash]; p != nil && p.kind == kind && p.name.Equal(name) && p.binding.is(b.expr, b.present) {
		return p
	}
	return pt.add(hash, &probe{kind: kind, name: name, binding: b})
}

func (pt *probeTable) measure(m *basis.Measure) *probe {
	seed := uint64(measureProbe) | uint64(m.Demand)<<8 | uint64(len(m.Lacks))<<16
	for i, flag := range [...]bool{m.Negated, m.AvoidsRequests, m.InJob} {
		if flag {
			seed |= 1 << (4 + i)
		}
	}
	hash := ads.MixHash(seed, m.Expr.Hash())
	if p := pt.byHash[hash]; p != nil && p.kind == measureProbe && p.measure.Equal(m) {
		return p
	}
	p := &probe{kind: measureProbe, measure: *m}
	p.measure.Lacks = slices.Clone(m.Lacks)
	return pt.add(hash, p)
}

// valueOf answers a probe for a job.
func (pr *Prober) valueOf(p *probe, r *queue.Request) float64 {
	switch p.kind {
	case attributeProbe:
		pr.classes.noteName(p.name)
		return oneIf(p.binding.is(r.Get(p.name)))
	case submitterProbe:
		pr.classes.noteName(p.name)
		x, present := r.Get(p.name)
		return oneIf(present && !p.binding.is(x, true))
	case clauseProbe:
		pr.classes.noteName(ads.Requirements)
		return oneIf(slices.ContainsFunc(pr.judge.Clauses(r), p.binding.expr.Identical))
	case measureProbe:
		value, reads := pr.judge.Measure(r, &p.measure)
		pr.classes.note(reads)
		return value
	case sizeProbe:
		return pr.leastSize(r, p.sizer, p.resource)
	case fitProbe:
		return -pr.mostSize(r, p.sizer, p.resource)
	}
	return math.NaN() // a counter or a lead that this search has not set
}

func oneIf(yes bool) float64 {
	if yes {
		return 1
	}
	return 0
}
