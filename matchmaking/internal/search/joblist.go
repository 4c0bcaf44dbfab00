package search

import (
	"cmp"
	"slices"

	"github.com/classads-go/classads/matchmaking/internal/inventory"
	"github.com/classads-go/classads/matchmaking/internal/judge"
	"github.com/classads-go/classads/matchmaking/internal/queue"
	"github.com/classads-go/classads/matchmaking/internal/search/internal/jobkey"
)

// A JobList is the reverse search: for the first of some jobs that matches a slot. It
// is for slots that keep their ads.
type JobList struct {
	ix   *Index
	jobs *jobkey.ListMemo

	// A job is listed under each of the few slots that it is pinned to, or else as free.
	// Those from filed on have not been looked at yet.
	filed  int
	free   []int32
	pinned map[int32][]int32
}

// NewJobList returns a list of the given jobs, which it keeps.
func (ix *Index) NewJobList(jobs []*queue.Job) *JobList {
	return &JobList{ix: ix, jobs: ix.jobs.NewListMemo(jobs), pinned: map[int32][]int32{}}
}

// Len returns the number of jobs in the list.
func (l *JobList) Len() int { return l.jobs.Len() }

// Append adds a job at the end.
func (l *JobList) Append(job *queue.Job) { l.jobs.Append(job) }

// A Chooser has the last word on the jobs of a list, which it knows by position.
type Chooser interface {
	// First returns a position before which it wants no job.
	First() int

	// Job returns the job to match for a position, or nil if none is worth it. From then on that
	// stands in for the one that was listed.
	Job(i int) *queue.Job

	// KeepsPins reports whether all the jobs for a position name the same slots.
	KeepsPins(i int) bool

	// Takes reports whether a job that matches will do. It is also told of a job that has
	// turned out to be unusable, which then has a Fault.
	Takes(i int, r *queue.Request) bool
}

// First returns the position of the first job that matches a slot and that the chooser
// takes, or -1. The jobs know nothing of their submitter.
func (l *JobList) First(s *inventory.Slot, c Chooser) int {
	l.ix.sync()
	l.jobs.Begin()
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
		case l.filed < l.jobs.Len():
			pinned = l.fileNext(s, c)
			continue
		default:
			return -1
		}
		job := c.Job(int(i))
		if job == nil {
			continue
		}
		l.jobs.Set(i, job)
		if l.jobs.IsRefused(i) {
			continue
		}
		r := l.jobs.RequestFor(i)
		takes, refusesAll := l.match(i, r, s)
		if (takes || r.Fault != nil) && c.Takes(int(i), r) {
			return int(i)
		}
		if refusesAll || l.ix.evaluator.Halted() != nil {
			return -1
		}
	}
}

// fileNext lists the next job. It returns its position if it is pinned to s.
func (l *JobList) fileNext(s *inventory.Slot, c Chooser) []int32 {
	i := int32(l.filed)
	l.filed++
	ids, isPinned := l.ix.appendPinned(l.ix.walk.pinned[:0], l.jobs.RequestFor(i))
	l.ix.walk.pinned = ids
	if isPinned {
		ids, isPinned = l.fewParents(ids)
	}
	if !isPinned || !c.KeepsPins(int(i)) {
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

// match has a job and a slot judged, and learns from a refusal for the rest of the search.
func (l *JobList) match(i int32, r *queue.Request, s *inventory.Slot) (takes, refusesAll bool) {
	v := l.ix.judge.Match(judge.Question{Request: r, Slot: s, WantGrounds: true})
	if v.Takes || r.Fault != nil || s.Fault() != nil {
		return v.Takes, s.Fault() != nil
	}
	return false, l.jobs.Learn(i, v.Grounds)
}
