package search

import (
	"cmp"
	"math"
	"slices"

	"github.com/classads-go/classads/matchmaking/internal/inventory"
	"github.com/classads-go/classads/matchmaking/internal/judge"
	"github.com/classads-go/classads/matchmaking/internal/queue"
)

// A JobList is the reverse search: for the first of some jobs that matches a slot. It
// is for slots that keep their ads.
type JobList struct {
	ix      *Index
	samples []*queue.Job

	// A job is listed under each of the few slots that it is pinned to, or else as free.
	// Those from filed on have not been looked at yet.
	filed  int
	free   []int32
	pinned map[int32][]int32

	// measures holds each measure of each job, once it has been needed. Those of the timed
	// probes are for one time.
	measures map[*probe][]float64
	timed    []*probe
	time     int64

	request  queue.Request
	refusals []listKey
	terms    []term
}

// A listKey is a key, with the values of those of its probes that are measures.
type listKey []listTerm

type listTerm struct {
	term
	values []float64
}

// unmeasured is a value that no measure has.
const unmeasured = math.MaxFloat64

const maxListMeasures = 32

// NewJobList returns a list of the given jobs, which it keeps.
func (ix *Index) NewJobList(jobs []*queue.Job) *JobList {
	return &JobList{ix: ix, samples: jobs, pinned: map[int32][]int32{}, measures: map[*probe][]float64{}}
}

// Len returns the number of jobs in the list.
func (l *JobList) Len() int { return len(l.samples) }

// Append adds a job at the end.
func (l *JobList) Append(job *queue.Job) {
	l.samples = append(l.samples, job)
	for p, values := range l.measures {
		l.measures[p] = append(values, unmeasured)
	}
}

func (l *JobList) forgetTimed() {
	now := l.ix.evaluator.Now().Unix()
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

// A Chooser has the last word on the jobs of a list, which it knows by position.
type Chooser interface {
	// First returns a position before which it wants no job.
	First() int

	// Wants reports whether a job is worth matching.
	Wants(i int) bool

	// Takes reports whether a job that matches will do. It is also told of a job that has
	// turned out to be unusable, which then has a Fault.
	Takes(i int, r *queue.Request) bool
}

// First returns the position of the first job that matches a slot and that the chooser
// takes, or -1. The jobs know nothing of their submitter.
func (l *JobList) First(s *inventory.Slot, c Chooser) int {
	l.ix.sync()
	l.ix.probes.setCounters(l.ix)
	l.forgetTimed()
	l.refusals = l.refusals[:0]
	first := int32(c.First())
	nextFree, _ := slices.BinarySearch(l.free, first)
	nextPinned, _ := slices.BinarySearch(l.pinned[parentID(s)], first)
	pinned := l.pinned[parentID(s)][nextPinned:]
	for {
		var i int32
		switch {
		case len(pinned) > 0 && (nextFree == len(l.free) || pinned[0] < l.free[nextFree]):
			i, pinned = pinned[0], pinned[1:]
		case nextFree < len(l.free):
			i = l.free[nextFree]
			nextFree++
		case l.filed < len(l.samples):
			pinned = l.fileNext(s)
			continue
		default:
			return -1
		}
		if !c.Wants(int(i)) || l.isRefused(i) {
			continue
		}
		takes, refusesAll := l.match(i, s)
		if (takes || l.request.Fault != nil) && c.Takes(int(i), &l.request) {
			return int(i)
		}
		if refusesAll || l.ix.evaluator.Halted() != nil {
			return -1
		}
	}
}

// fileNext lists the next job. It returns its position if it is pinned to s.
func (l *JobList) fileNext(s *inventory.Slot) []int32 {
	i := int32(l.filed)
	l.filed++
	l.ix.judge.BareRequest(&l.request, l.samples[i])
	ids, isPinned := l.ix.appendPinned(l.ix.walk.pinned[:0], &l.request)
	l.ix.walk.pinned = ids
	if isPinned {
		ids, isPinned = l.fewParents(ids)
	}
	if !isPinned {
		l.free = append(l.free, i)
		return nil
	}
	for _, id := range ids {
		l.pinned[id] = append(l.pinned[id], i)
	}
	if slices.Contains(ids, parentID(s)) {
		return []int32{i}
	}
	return nil
}

// fewParents replaces, in place, each slot by its [parentID], once. It reports false as soon as
// they are seen to be many.
func (l *JobList) fewParents(ids []int32) ([]int32, bool) {
	kept := ids[:0]
	for _, id := range ids {
		if s := l.ix.entries[id].slot; s != nil && !slices.Contains(kept, parentID(s)) {
			kept = append(kept, parentID(s))
		}
		if len(kept) > fewSlots {
			return nil, false
		}
	}
	return kept, true
}

// parentID returns the id under which a slot's jobs are listed. That of a dynamic slot is its
// parent's, since it may be made after they are.
func parentID(s *inventory.Slot) int32 { return cmp.Or(s.Host(), s).ID() }

func (l *JobList) isRefused(i int32) bool {
	for _, k := range l.refusals {
		if l.meets(i, k) {
			return true
		}
	}
	return false
}

func (l *JobList) meets(i int32, k listKey) bool {
	for _, t := range k {
		var value float64
		switch {
		case t.probe.kind == counterProbe:
			value = t.probe.value
		case t.values != nil && t.values[i] != unmeasured:
			value = t.values[i]
		default:
			var timed bool
			value, timed, _ = l.ix.lastingValueOf(t.probe, l.requestFor(i))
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

func (l *JobList) requestFor(i int32) *queue.Request {
	if l.request.Job != l.samples[i] {
		l.ix.judge.BareRequest(&l.request, l.samples[i])
	}
	return &l.request
}

// match has a job and a slot judged, and learns from a refusal for the rest of the search.
func (l *JobList) match(i int32, s *inventory.Slot) (takes, refusesAll bool) {
	ix, r := l.ix, l.requestFor(i)
	v := ix.judge.Match(judge.Question{Request: r, Slot: s, WantGrounds: true})
	if v.Takes || r.Fault != nil || s.Fault() != nil {
		return v.Takes, s.Fault() != nil
	}
	terms, usable := ix.appendGrounds(l.terms[:0], r, v.Grounds, 0)
	l.terms = terms
	if !usable {
		return false, false
	}
	k := make(listKey, 0, len(terms))
	for _, t := range ix.merge(terms) {
		t, _ = ix.withoutClock(t)
		k = append(k, listTerm{t, l.valuesOf(t.probe)})
	}
	l.refusals = remember(l.refusals, k, maxKeys)
	return false, len(k) == 0
}

// valuesOf returns where a probe's values are kept, or nil. Those of a probe for an
// attribute are worth keeping only if many jobs share it, as they do its absence.
func (l *JobList) valuesOf(p *probe) []float64 {
	values := l.measures[p]
	isShared := p.kind == measureProbe || p.kind == clauseProbe || p.kind == attributeProbe && !p.binding.present
	if values == nil && isShared && len(l.measures) < maxListMeasures {
		values = slices.Repeat([]float64{unmeasured}, len(l.samples))
		l.measures[p] = values
	}
	return values
}
