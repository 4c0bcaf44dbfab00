package search

import (
	"math"
	"slices"

	"github.com/classads-go/classads/matchmaking/internal/judge"
	"github.com/classads-go/classads/matchmaking/internal/queue"
)

// A Sieve passes over kinds of job that come up cycle after cycle in a full pool. It keeps each
// kind's answers to probes, and so can tell without a look at the job that it meets a key which
// every slot refuses.
type Sieve struct {
	ix      *Index
	answers [][]probeAnswer // by the number of the kind

	request judge.Request
	sifting
}

// A sifting is one call of Stops.
type sifting struct {
	kind     *queue.Kind
	rankOnly bool
	prepared bool
}

type probeAnswer struct {
	probe *probe
	value float64
	time  int64 // at which it holds, or 0 for any
}

const maxProbeAnswers = 16

// NewSieve returns an empty sieve.
func (ix *Index) NewSieve() *Sieve { return &Sieve{ix: ix} }

// Stops reports whether every slot is known to refuse a kind of job, whatever the budget. If it
// needs to, it calls prepare to make a request for such a job.
func (s *Sieve) Stops(kind *queue.Kind, rankOnly bool, prepare func(*judge.Request)) bool {
	ix := s.ix
	ix.sync()
	if missing := kind.Number + 1 - len(s.answers); missing > 0 {
		s.answers = append(s.answers, make([][]probeAnswer, missing)...)
	}
	s.sifting = sifting{kind: kind, rankOnly: rankOnly}
	for id := range tierCount {
		t := &ix.tiers[id]
		if t.members == 0 || rankOnly && (id == idleTier || id == fullTier) {
			continue
		}
		if !s.isRefusedIn(t, &t.unordered, prepare) && (len(t.views) == 0 || !s.isRefusedIn(t, t.views[0], prepare)) {
			return false
		}
	}
	return true
}

func (s *Sieve) isRefusedIn(t *tier, v *view, prepare func(*judge.Request)) bool {
	return v.root != nil && v.synced == t.arrived &&
		slices.ContainsFunc(v.root.refusals, func(k key) bool { return s.meets(k, prepare) })
}

func (s *Sieve) meets(k key, prepare func(*judge.Request)) bool {
	for _, t := range k {
		t = s.ix.withoutClock(t)
		if !(s.valueOf(t.probe, prepare) > t.above) { // it may be NaN
			return false
		}
	}
	return true
}

func (s *Sieve) valueOf(p *probe, prepare func(*judge.Request)) float64 {
	if p.kind == counterProbe {
		return s.counter(p)
	}
	answers := s.answers[s.kind.Number]
	at := slices.IndexFunc(answers, func(a probeAnswer) bool { return a.probe == p })
	if at >= 0 && (answers[at].time == 0 || answers[at].time == s.ix.evaluator.Now().Unix()) {
		return answers[at].value
	}
	if !s.prepared {
		prepare(&s.request)
		s.prepared = true
	}
	value, timed, lasts := s.ix.lastingValueOf(p, &s.request)
	answer := probeAnswer{probe: p, value: value}
	if timed {
		answer.time = s.ix.evaluator.Now().Unix()
	}
	switch {
	case !lasts:
	case at >= 0:
		answers[at] = answer
	default:
		s.answers[s.kind.Number] = remember(answers, answer, maxProbeAnswers)
	}
	return value
}

// counter returns what a counter would be for a query with no budget.
func (s *Sieve) counter(p *probe) float64 {
	switch counters := &s.ix.probes.counters; {
	case p == &counters[minusMaxPriorityProbe] && s.rankOnly:
		return 1
	case p == &counters[mayPreemptProbe]:
		return -oneIf(s.rankOnly)
	case p == &counters[minusMaxPriorityProbe], p == &counters[minusMaxIdleProbe], p == &counters[sameBudgetProbe]:
		return math.NaN()
	}
	s.ix.probes.setCounters(s.ix)
	return p.value
}

// lastingValueOf is valueOf. It also reports whether the value rests on the clock, and whether it
// lasts while the job's submitter comes to stand otherwise.
func (ix *Index) lastingValueOf(p *probe, r *judge.Request) (value float64, timed, lasts bool) {
	switch p.kind {
	case measureProbe:
		value, reads := ix.judge.Measure(r, &p.measure)
		ix.jobs.note(reads)
		return value, reads.Clock, !slices.ContainsFunc(reads.Job, judge.MayBeStanding)
	case sizeProbe:
		value = ix.valueOf(p, r)
		return value, ix.jobs.readsClock, !ix.judge.ReadsStanding()
	}
	return ix.valueOf(p, r), false, p.kind != attributeProbe || !judge.MayBeStanding(p.name)
}
