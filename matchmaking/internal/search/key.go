package search

import (
	"math"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/matchmaking/internal/ads"
	"github.com/classads-go/classads/matchmaking/internal/judge"
	"github.com/classads-go/classads/matchmaking/internal/queue"
)

// A key describes some jobs: those that meet all of its terms. A slot keeps keys of
// jobs that it refuses, and so does each subtree of a view, for jobs that all of its
// slots refuse. The empty key is met by every job.
type key []term

// A term is met by a job for which a probe's value is above a number. Two terms with
// the same probe thus merge into the one with the higher number.
type term struct {
	probe *probe
	above float64
}

// maxTerms bounds a key. Past it, trying the slots is about as quick.
const maxTerms = 256

// meets reports whether the present job meets a key.
func (ix *Index) meets(k key) bool {
	for _, t := range k {
		p := t.probe
		if p.class != ix.jobs.serial {
			p.value = ix.valueOf(p, ix.request)
			p.class = ix.jobs.serial
		}
		if p.value > t.above {
			continue
		}
		return false // also for NaN
	}
	return true
}

// keys are the last few keys that were learnt or met, the latest first.
type keys []key

// A slot keeps more keys about evictions, which cost far more to judge.
const (
	maxKeys         = 8
	maxEvictionKeys = 64
)

// with puts a copy of a key first. The copy takes the memory of a key that has been dropped.
func (ks keys) with(k key, capacity int) keys {
	ks = ks[:min(len(ks), capacity-1)]
	var dropped key
	if len(ks) < cap(ks) {
		dropped = ks[:len(ks)+1][len(ks)]
	}
	return remember(ks, append(dropped[:0], k...), capacity)
}

// implying keeps only the keys whose jobs all meet one of some terms.
func (ks keys) implying(terms []term) keys {
	kept := 0
	for i, k := range ks {
		if k.impliesAny(terms) {
			ks[kept], ks[i] = k, ks[kept]
			kept++
		}
	}
	return ks[:kept]
}

func (k key) impliesAny(terms []term) bool {
	for _, own := range k {
		for _, t := range terms {
			if own.probe == t.probe && own.above >= t.above {
				return true
			}
		}
	}
	return false
}

// find returns the first key that the present job meets.
func (ks keys) find(ix *Index) (key, bool) {
	for i, k := range ks {
		if ix.meets(k) {
			ks[0], ks[i] = k, ks[0]
			return k, true
		}
	}
	return nil, false
}

// merge leaves one term for each probe, in place.
func (ix *Index) merge(terms []term) key {
	ix.probes.merges++
	merged := terms[:0]
	for _, t := range terms {
		p := t.probe
		if p.merge != ix.probes.merges {
			p.merge, p.mergedAt = ix.probes.merges, len(merged)
			merged = append(merged, t)
		} else if t.above > merged[p.mergedAt].above {
			merged[p.mergedAt].above = t.above
		}
	}
	return merged
}

// appendSame adds terms for the jobs that agree with r on some attributes.
func (ix *Index) appendSame(terms []term, r *queue.Request, names []classad.Name) []term {
	for _, name := range names {
		terms = append(terms, term{probe: ix.probes.attribute(r, name)})
	}
	return terms
}

// appendSources adds terms for as long as some sources stay as they are. It reports
// false if no other job could meet them.
func (ix *Index) appendSources(terms []term, sources judge.Sources) ([]term, bool) {
	c := &ix.probes.counters
	if sources.Clock {
		terms = append(terms, atLeastNow(&c[clockProbe]), atLeastNow(&c[minusClockProbe]))
	}
	if sources.Limits {
		terms = append(terms, atLeastNow(&c[minusRefundsProbe]))
	}
	return terms, !sources.Impure && !sources.WholeJob
}

// atLeastNow returns a term that is met while a counter has at least its present value.
func atLeastNow(p *probe) term { return term{p, math.Nextafter(p.value, math.Inf(-1))} }

// appendGrounds adds the terms for the grounds of a refusal, and reports false if
// they can serve no other job. cost is what made the question RankOnly.
func (ix *Index) appendGrounds(terms []term, r *queue.Request, g *judge.Grounds, cost float64) ([]term, bool) {
	if g.Unsure || len(g.Job) > maxTerms {
		return terms, false
	}
	if !g.Clause.IsZero() {
		ix.jobs.noteName(ads.Requirements)
		terms = append(terms, term{probe: ix.probes.clause(g.Clause)})
	}
	for i := range g.Bounds {
		terms = append(terms, term{ix.probes.measure(&g.Bounds[i].Measure), g.Bounds[i].Above})
	}
	c := &ix.probes.counters
	if g.Until != 0 {
		terms = append(terms, term{&c[minusClockProbe], -g.Until})
	}
	if g.RankOnly {
		terms = append(terms, term{&c[minusMaxPriorityProbe], -cost})
	}
	return ix.appendSources(ix.appendSame(terms, r, g.Job), g.Sources)
}
