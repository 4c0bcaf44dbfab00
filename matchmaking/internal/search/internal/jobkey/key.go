package jobkey

import (
	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/matchmaking/internal/ads"
	"github.com/classads-go/classads/matchmaking/internal/basis"
	"github.com/classads-go/classads/matchmaking/internal/queue"
	"github.com/classads-go/classads/matchmaking/internal/search/internal/recent"
)

// A Key describes some jobs: those that meet all of its terms. A slot keeps keys of
// jobs that it refuses, and so does each subtree of a view, for jobs that all of its
// slots refuse. The empty key is met by every job.
type Key []Term

// A Term is met by a job for which a probe's value is above a number. Two terms with
// the same probe thus merge into the one with the higher number.
type Term struct {
	probe *probe
	above float64
}

// MaxTerms bounds a key. Past it, trying the slots is about as quick.
const MaxTerms = 256

// Meets reports whether the present job meets a key.
func (pr *Prober) Meets(k Key) bool {
	for _, t := range k {
		p := t.probe
		if p.class != pr.classes.serial {
			p.value = pr.valueOf(p, pr.request)
			p.class = pr.classes.serial
		}
		if p.value > t.above {
			continue
		}
		return false // also for NaN
	}
	return true
}

// Keys are the last few keys that were learnt or met, the latest first. Dropped keys stay past the
// end of the slice, for their memory, so keys are swapped and never copied within it.
type Keys []Key

// With puts a copy of a key first. The copy takes the memory of a key that has been dropped.
func (ks Keys) With(k Key, capacity int) Keys {
	ks = ks[:min(len(ks), capacity-1)]
	var dropped Key
	if len(ks) < cap(ks) {
		dropped = ks[:len(ks)+1][len(ks)]
	}
	return recent.Add(ks, append(dropped[:0], k...), capacity)
}

// Implying keeps only the keys whose jobs all meet one of some terms.
func (ks Keys) Implying(terms []Term) Keys {
	kept := 0
	for i, k := range ks {
		if k.impliesAny(terms) {
			ks[kept], ks[i] = k, ks[kept]
			kept++
		}
	}
	return ks[:kept]
}

func (k Key) impliesAny(terms []Term) bool {
	for _, own := range k {
		for _, t := range terms {
			if own.probe == t.probe && own.above >= t.above {
				return true
			}
		}
	}
	return false
}

// Find returns the first key that the present job meets.
func (ks Keys) Find(pr *Prober) (Key, bool) {
	for i, k := range ks {
		if pr.Meets(k) {
			ks[0], ks[i] = k, ks[0]
			return k, true
		}
	}
	return nil, false
}

// Merge leaves one term for each probe, in place.
func (pr *Prober) Merge(terms []Term) Key {
	pr.probes.merges++
	merged := terms[:0]
	for _, t := range terms {
		p := t.probe
		if p.merge != pr.probes.merges {
			p.merge, p.mergedAt = pr.probes.merges, len(merged)
			merged = append(merged, t)
		} else if t.above > merged[p.mergedAt].above {
			merged[p.mergedAt].above = t.above
		}
	}
	return merged
}

// AppendSame adds terms for the jobs that agree with r on some attributes.
func (pr *Prober) AppendSame(terms []Term, r *queue.Request, names []classad.Name) []Term {
	for _, name := range names {
		terms = append(terms, Term{probe: pr.probes.attribute(r, name)})
	}
	return terms
}

// AppendSources adds terms for as long as some sources stay as they are. It reports
// false if no other job could meet them.
func (pr *Prober) AppendSources(terms []Term, sources basis.Sources) ([]Term, bool) {
	c := &pr.probes.counters
	if sources.Clock {
		terms = append(terms, atLeastNow(&c[clockProbe]), atLeastNow(&c[minusClockProbe]))
	}
	if sources.Limits {
		terms = append(terms, atLeastNow(&c[minusRefundsProbe]))
	}
	return terms, !sources.Impure && !sources.WholeJob
}

// AppendGrounds adds the terms for the grounds of a verdict, and reports false if
// they can serve no other job. cost is what made the question RankOnly.
func (pr *Prober) AppendGrounds(terms []Term, r *queue.Request, g *basis.Grounds, cost float64) ([]Term, bool) {
	if g.Unsure || len(g.Job) > MaxTerms {
		return terms, false
	}
	if !g.Clause.IsZero() {
		pr.classes.noteName(ads.Requirements)
		terms = append(terms, Term{probe: pr.probes.clause(g.Clause)})
	}
	for i := range g.Bounds {
		terms = append(terms, Term{pr.probes.measure(&g.Bounds[i].Measure), g.Bounds[i].Above})
	}
	if g.NotSubmitter != "" {
		terms = append(terms, Term{probe: pr.probes.otherThan(g.NotSubmitter)})
	}
	if g.Until != 0 {
		terms = append(terms, Term{&pr.probes.counters[minusClockProbe], -g.Until})
	}
	if g.RankOnly {
		terms = append(terms, pr.TooDearByPriority(cost))
	}
	return pr.AppendSources(pr.AppendSame(terms, r, g.Job), g.Sources)
}
