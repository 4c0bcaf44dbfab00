package search

import (
	"math"
	"slices"

	"github.com/classads-go/classads/matchmaking/internal/queue"
)

// A Sieve passes over kinds of job that come up cycle after cycle in a full pool. It keeps each
// kind's answers to probes, and so can tell without a look at the job that it meets a key which
// every slot refuses.
type Sieve struct {
	ix      *Index
	answers [][]probeAnswer // by the number of the kind

	request queue.Request
	sifting
}

// A sifting is one call of Stops.
type sifting struct {
	kind     *queue.Kind
	rankOnly bool
	prepared bool
	lasts    float64
}

type probeAnswer struct {
	probe *probe

	// The value was that at the time. For the rate, see [Sieve.valueOf].
	value, rate float64
	time        int64
}

const maxProbeAnswers = 16

// NewSieve returns an empty sieve.
func (ix *Index) NewSieve() *Sieve { return &Sieve{ix: ix} }

// Stops reports whether every slot is known to refuse a kind of job, whatever the budget. If it
// needs to, it calls prepare to make a request for such a job.
func (s *Sieve) Stops(kind *queue.Kind, rankOnly bool, prepare func(*queue.Request)) bool {
	ix := s.ix
	ix.sync()
	if missing := kind.Number + 1 - len(s.answers); missing > 0 {
		s.answers = append(s.answers, make([][]probeAnswer, missing)...)
	}
	s.sifting = sifting{kind: kind, rankOnly: rankOnly, lasts: math.Inf(1)}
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

// Lasts returns the seconds before which the clock alone cannot undo the last answer of Stops,
// if that was yes. They may be infinite.
func (s *Sieve) Lasts() float64 { return s.lasts }

func (s *Sieve) isRefusedIn(t *tier, v *view, prepare func(*queue.Request)) bool {
	return v.root != nil && v.synced == t.arrived &&
		slices.ContainsFunc(v.root.refusals, func(k key) bool { return s.meets(k, prepare) })
}

func (s *Sieve) meets(k key, prepare func(*queue.Request)) bool {
	lasts := s.lasts
	for _, t := range k {
		t, rate := s.ix.withoutClock(t)
		value, ownRate := s.valueOf(t.probe, prepare)
		if !(value > t.above) { // it may be NaN
			return false
		}
		rate += ownRate
		switch {
		case math.IsNaN(rate):
			lasts = 0
		case rate < 0:
			lasts = min(lasts, math.Floor((value-t.above)/-rate))
		}
	}
	s.lasts = lasts
	return true
}

// valueOf returns a probe's value, and by how much that grows in a second: NaN if there is no telling.
func (s *Sieve) valueOf(p *probe, prepare func(*queue.Request)) (value, rate float64) {
	if p.kind == counterProbe {
		return s.counter(p)
	}
	now := s.ix.evaluator.Now().Unix()
	answers := s.answers[s.kind.Number]
	at := slices.IndexFunc(answers, func(a probeAnswer) bool { return a.probe == p })
	if at >= 0 {
		switch a := &answers[at]; {
		case !math.IsNaN(a.rate):
			return a.value + a.rate*float64(now-a.time), a.rate
		case a.time == now:
			return a.value, a.rate
		}
	}
	if !s.prepared {
		prepare(&s.request)
		s.prepared = true
	}
	value, timed, lasts := s.ix.lastingValueOf(p, &s.request)
	switch {
	case !lasts:
		return value, math.NaN()
	case timed && p.kind == measureProbe && isClock(p.measure.Expr, &s.request) && p.measure.Demand == 0:
		rate = math.Copysign(1, value)
	case timed:
		rate = math.NaN()
	}
	if answer := (probeAnswer{p, value, rate, now}); at >= 0 {
		answers[at] = answer
	} else {
		s.answers[s.kind.Number] = remember(answers, answer, maxProbeAnswers)
	}
	return value, rate
}

// counter is valueOf for a counter, as it would be for a query with no budget.
func (s *Sieve) counter(p *probe) (value, rate float64) {
	counters := &s.ix.probes.counters
	switch p {
	case &counters[minusMaxPriorityProbe]:
		if s.rankOnly {
			return 1, 0
		}
		return math.NaN(), 0
	case &counters[mayPreemptProbe]:
		return -oneIf(s.rankOnly), 0
	case &counters[minusMaxIdleProbe], &counters[sameBudgetProbe]:
		return math.NaN(), 0
	case &counters[minusClockProbe]:
		rate = -1
	case &counters[sameCallProbe]:
		rate = math.NaN()
	}
	s.ix.probes.setCounters(s.ix)
	return p.value, rate
}

// lastingValueOf is valueOf. It also reports whether the value rests on the clock, and whether it
// lasts while the job's submitter comes to stand otherwise.
func (ix *Index) lastingValueOf(p *probe, r *queue.Request) (value float64, timed, lasts bool) {
	switch p.kind {
	case measureProbe:
		value, reads := ix.judge.Measure(r, &p.measure)
		ix.jobs.note(reads)
		return value, reads.Clock, !slices.ContainsFunc(reads.Job, queue.MayBeStanding)
	case sizeProbe:
		value = ix.valueOf(p, r)
		return value, ix.jobs.readsClock, !ix.judge.ReadsStanding()
	}
	return ix.valueOf(p, r), false, p.kind != attributeProbe || !queue.MayBeStanding(p.name)
}
