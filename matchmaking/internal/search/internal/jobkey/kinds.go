package jobkey

import (
	"math"
	"slices"

	"github.com/classads-go/classads/matchmaking/internal/queue"
	"github.com/classads-go/classads/matchmaking/internal/search/internal/recent"
)

// A KindMemo keeps each kind of job's answers to probes, and so can tell without a look at a job
// that it meets a key.
type KindMemo struct {
	pr      *Prober
	answers [][]probeAnswer // by the number of the kind

	// These are about the present kind.
	kind     *queue.Kind
	rankOnly bool
	request  queue.Request
	prepared bool
	lasts    float64
}

type probeAnswer struct {
	probe *probe

	// The value was that at the time. For the rate, see [KindMemo.valueOf].
	value, rate float64
	time        int64
}

const maxProbeAnswers = 16

// NewKindMemo returns an empty memo.
func (pr *Prober) NewKindMemo() *KindMemo { return &KindMemo{pr: pr} }

// Begin turns to a kind of job, in a search that has no budget.
func (m *KindMemo) Begin(kind *queue.Kind, rankOnly bool) {
	if missing := kind.Number + 1 - len(m.answers); missing > 0 {
		m.answers = append(m.answers, make([][]probeAnswer, missing)...)
	}
	m.kind, m.rankOnly, m.prepared, m.lasts = kind, rankOnly, false, math.Inf(1)
}

// Lasts returns the seconds for which the kind goes on meeting the keys that it has met since
// Begin, if only the clock moves. They may be infinite.
func (m *KindMemo) Lasts() float64 { return m.lasts }

// Meets reports whether the kind meets a key. If it needs to, it calls prepare to make a request
// for such a job.
func (m *KindMemo) Meets(k Key, prepare func(*queue.Request)) bool {
	lasts := m.lasts
	for _, t := range k {
		t, rate := m.pr.withoutClock(t)
		value, ownRate := m.valueOf(t.probe, prepare)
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
	m.lasts = lasts
	return true
}

// valueOf returns a probe's value, and by how much that grows in a second: NaN if there is no telling.
func (m *KindMemo) valueOf(p *probe, prepare func(*queue.Request)) (value, rate float64) {
	if p.kind == counterProbe {
		return m.counter(p)
	}
	now := m.pr.evaluator.Now().Unix()
	answers := m.answers[m.kind.Number]
	at := slices.IndexFunc(answers, func(a probeAnswer) bool { return a.probe == p })
	if at >= 0 {
		switch a := &answers[at]; {
		case !math.IsNaN(a.rate):
			return a.value + a.rate*float64(now-a.time), a.rate
		case a.time == now:
			return a.value, a.rate
		}
	}
	if !m.prepared {
		prepare(&m.request)
		m.prepared = true
	}
	value, timed, lasts := m.pr.lastingValueOf(p, &m.request)
	switch {
	case !lasts:
		return value, math.NaN()
	case timed && p.kind == measureProbe && isClock(p.measure.Expr, &m.request) && p.measure.Demand == 0:
		rate = math.Copysign(1, value)
	case timed:
		rate = math.NaN()
	}
	if answer := (probeAnswer{p, value, rate, now}); at >= 0 {
		answers[at] = answer
	} else {
		m.answers[m.kind.Number] = recent.Add(answers, answer, maxProbeAnswers)
	}
	return value, rate
}

// counter is valueOf for a counter, as it would be for a query with no budget.
func (m *KindMemo) counter(p *probe) (value, rate float64) {
	counters := &m.pr.probes.counters
	switch p {
	case &counters[minusMaxPriorityProbe]:
		if m.rankOnly {
			return 1, 0
		}
		return math.NaN(), 0
	case &counters[mayPreemptProbe]:
		return -oneIf(m.rankOnly), 0
	case &counters[minusMaxIdleProbe], &counters[sameBudgetProbe]:
		return math.NaN(), 0
	case &counters[minusClockProbe]:
		rate = -1
	case &counters[sameCallProbe]:
		rate = math.NaN()
	}
	m.pr.readCounters()
	return p.value, rate
}

// lastingValueOf is valueOf. It also reports whether the value rests on the clock, and whether it
// lasts while the job's submitter comes to stand otherwise.
func (pr *Prober) lastingValueOf(p *probe, r *queue.Request) (value float64, timed, lasts bool) {
	switch p.kind {
	case measureProbe:
		value, reads := pr.judge.Measure(r, &p.measure)
		pr.classes.note(reads)
		return value, reads.Clock, !slices.ContainsFunc(reads.Job, queue.MayBeStanding)
	case sizeProbe, fitProbe:
		value = pr.valueOf(p, r)
		return value, pr.classes.readsClock, !pr.judge.ReadsStanding()
	}
	return pr.valueOf(p, r), false, !queue.MayBeStanding(p.name)
}
