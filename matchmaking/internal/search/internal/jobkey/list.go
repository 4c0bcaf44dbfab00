package jobkey

import (
	"math"
	"slices"

	"github.com/classads-go/classads/matchmaking/internal/basis"
	"github.com/classads-go/classads/matchmaking/internal/queue"
	"github.com/classads-go/classads/matchmaking/internal/search/internal/recent"
)

// A ListMemo keeps the answers of a list of jobs to probes, and the keys of one slot's refusals.
// It knows jobs by position, and they know nothing of their submitter.
type ListMemo struct {
	pr      *Prober
	samples []*queue.Job

	// measures holds each measure of each job, once it has been needed. Those of the timed
	// probes are for one time.
	measures map[*probe][]float64
	timed    []*probe
	time     int64

	request  queue.Request
	refusals []listKey
	terms    []Term
}

// A listKey is a key, with the values of those of its probes that are measures.
type listKey []listTerm

type listTerm struct {
	Term
	values []float64
}

// unmeasured is a value that no measure has.
const unmeasured = math.MaxFloat64

const (
	maxListMeasures = 32
	maxListKeys     = 8
)

// NewListMemo returns a memo for the given jobs, which it keeps.
func (pr *Prober) NewListMemo(jobs []*queue.Job) *ListMemo {
	return &ListMemo{pr: pr, samples: jobs, measures: map[*probe][]float64{}}
}

// Len returns the number of jobs in the list.
func (l *ListMemo) Len() int { return len(l.samples) }

// Append adds a job at the end.
func (l *ListMemo) Append(job *queue.Job) {
	l.samples = append(l.samples, job)
	for p, values := range l.measures {
		l.measures[p] = append(values, unmeasured)
	}
}

// Set puts a job at a position, in place of any other.
func (l *ListMemo) Set(i int32, job *queue.Job) {
	if l.samples[i] == job {
		return
	}
	l.samples[i] = job
	for _, values := range l.measures {
		values[i] = unmeasured
	}
}

// Begin turns to another slot.
func (l *ListMemo) Begin() {
	l.pr.readCounters()
	l.forgetTimed()
	l.refusals = l.refusals[:0]
}

func (l *ListMemo) forgetTimed() {
	now := l.pr.evaluator.Now().Unix()
	if now == l.time {
		return
	}
	for _, p := range l.timed {
		for i := range l.measures[p] {
			l.measures[p][i] = unmeasured
		}
	}
	l.timed, l.time = l.timed[:0], now
}

// IsRefused reports whether the slot is known to refuse a job.
func (l *ListMemo) IsRefused(i int32) bool {
	for _, k := range l.refusals {
		if l.meets(i, k) {
			return true
		}
	}
	return false
}

func (l *ListMemo) meets(i int32, k listKey) bool {
	for _, t := range k {
		var value float64
		switch {
		case t.probe.kind == counterProbe:
			value = t.probe.value
		case t.values != nil && t.values[i] != unmeasured:
			value = t.values[i]
		default:
			var timed bool
			value, timed, _ = l.pr.lastingValueOf(t.probe, l.RequestFor(i))
			if t.values != nil {
				t.values[i] = value
			}
			if timed && t.values != nil && !slices.Contains(l.timed, t.probe) {
				l.timed = append(l.timed, t.probe)
			}
		}
		if value > t.above {
			continue
		}
		return false
	}
	return true
}

// RequestFor returns a request for a job, which lasts until another job is asked about.
func (l *ListMemo) RequestFor(i int32) *queue.Request {
	if l.request.Job != l.samples[i] {
		l.pr.judge.BareRequest(&l.request, l.samples[i])
	}
	return &l.request
}

// Learn notes the grounds on which the slot has refused a job, and reports whether it refuses
// every job.
func (l *ListMemo) Learn(i int32, g *basis.Grounds) (refusesAll bool) {
	pr := l.pr
	terms, usable := pr.AppendGrounds(l.terms[:0], l.RequestFor(i), g, 0)
	l.terms = terms
	if !usable {
		return false
	}
	k := make(listKey, 0, len(terms))
	for _, t := range pr.Merge(terms) {
		t, _ = pr.withoutClock(t)
		k = append(k, listTerm{t, l.valuesOf(t.probe)})
	}
	l.refusals = recent.Add(l.refusals, k, maxListKeys)
	return len(k) == 0
}

// valuesOf returns where a probe's values are kept, or nil. Those of a probe for an
// attribute are worth keeping only if many jobs share it, as they do its absence.
func (l *ListMemo) valuesOf(p *probe) []float64 {
	values := l.measures[p]
	isShared := p.kind == measureProbe || p.kind == clauseProbe || p.kind == attributeProbe && !p.binding.present
	if values == nil && isShared && len(l.measures) < maxListMeasures {
		values = slices.Repeat([]float64{unmeasured}, len(l.samples))
		l.measures[p] = values
	}
	return values
}
