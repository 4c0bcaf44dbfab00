package condor

import (
	"strings"

	"github.com/classads-go/classads/matchmaking/internal/account"
	"github.com/classads-go/classads/matchmaking/internal/ads"
	"github.com/classads-go/classads/matchmaking/internal/exprs"
	"github.com/classads-go/classads/matchmaking/internal/inventory"
	"github.com/classads-go/classads/matchmaking/internal/judge"
	"github.com/classads-go/classads/matchmaking/internal/queue"
	"github.com/classads-go/classads/matchmaking/internal/search"
	"github.com/classads-go/classads/matchmaking/release"
)

// runFor returns the run of the line's first idle job that matches a slot and has the
// given limits, or nil. A claimed slot must give it the least rank or more (FindRunnableJob in
// qmgmt.cpp).
func (ss *schedds) runFor(l *queue.Line, s *inventory.Slot, limits string, leastRank float64) *queue.Run {
	if l.First() == len(l.Runs) {
		return nil
	}
	list := ss.listOf(l)
	if limits == "" && list.unlimited == 0 {
		return nil
	}
	ss.finder = jobFinder{schedds: ss, line: l, slot: s, limits: limits, leastRank: leastRank}
	if i := list.First(s, &ss.finder); i >= 0 {
		return l.Runs[i]
	}
	return nil
}

// A runList has the sample of each run of a line.
type runList struct {
	*search.JobList
	edition int

	// unlimited counts the runs that may have no concurrency limits.
	unlimited int
}

// listOf returns a line's list, brought up to date.
func (ss *schedds) listOf(l *queue.Line) *runList {
	list := ss.lists[l]
	if list == nil || list.edition != l.Edition {
		list = &runList{JobList: ss.table.Index.NewJobList(make([]*queue.Job, 0, len(l.Runs))), edition: l.Edition}
		ss.lists[l] = list
	}
	for _, r := range l.Runs[list.Len():] {
		list.Append(r.Sample)
		if r.Kind.Limits == "" {
			list.unlimited++
		}
	}
	return list
}

// A jobFinder is the [search.Chooser] of one call of runFor.
type jobFinder struct {
	*schedds
	line      *queue.Line
	slot      *inventory.Slot
	limits    string
	leastRank float64
}

func (f *jobFinder) First() int { return f.line.First() }

// Job returns the job that is next in a run, unless its sample is sure to fare the same. The schedd
// tests that job, and passes over all of its kind if that fails.
func (f *jobFinder) Job(i int) *queue.Job {
	switch r := f.line.Runs[i]; {
	case r.IsEmpty() || r.Kind.Limits != "" && r.Kind.Limits != f.limits:
		return nil
	case r.Kind.Indirect:
		return r.Jobs()[0]
	default:
		return r.Sample
	}
}

func (f *jobFinder) KeepsPins(i int) bool { return !f.line.Runs[i].Kind.IndirectItself }

func (f *jobFinder) Takes(i int, r *queue.Request) bool {
	takes := r.Fault == nil && f.limitsOf(r) == f.limits && f.ranksHighEnough(r)
	if r.Fault != nil {
		f.refuseRun(f.line.Runs[i], r.Fault)
		return false
	}
	return takes
}

func (f *jobFinder) ranksHighEnough(r *queue.Request) bool {
	return f.slot.Holder() == nil ||
		ads.NumberOrZero(f.table.Judge.Steps(r, f.slot).Attr(judge.SlotSide, ads.Rank)) >= f.leastRank
}

// limitsOf returns a job's limits as its schedd reads them. Before version 25, a schedd
// takes anything but a plain string for no limits at all.
func (f *jobFinder) limitsOf(r *queue.Request) string {
	x, given := r.Job.Ad.Get(ads.ConcurrencyLimits)
	if list, plain := exprs.Text(x); plain {
		return strings.ToLower(list)
	}
	if !given && f.slot.Holder() == nil {
		return ""
	}
	const evaluatesLimits = 25
	text, _ := ads.Literal(r.Job.Ad, ads.CondorVersion).Text()
	if version, _ := release.Parse(text); version.Major < evaluatesLimits {
		return ""
	}
	return inheritLimits(r.Job, f.slot, f.table.Judge.LimitsOn(r, f.slot)).Text
}

// inheritLimits returns the limits that HTCondor counts for a job on a slot. It looks for
// ConcurrencyLimits in the slot if the job has none, so a job that preempts another takes
// over its limits (Accountant.cpp).
func inheritLimits(job *queue.Job, s *inventory.Slot, own account.Limits) account.Limits {
	if s.Holder() != nil && !exprs.Has(job.Ad, ads.ConcurrencyLimits) {
		return s.Holder().Limits
	}
	return own
}
