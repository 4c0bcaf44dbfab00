package condor

import (
	"strings"

	"github.com/classads-go/classads/matchmaking/internal/account"
	"github.com/classads-go/classads/matchmaking/internal/ads"
	"github.com/classads-go/classads/matchmaking/internal/exprs"
	"github.com/classads-go/classads/matchmaking/internal/inventory"
	"github.com/classads-go/classads/matchmaking/internal/judge"
	"github.com/classads-go/classads/matchmaking/internal/queue"
	"github.com/classads-go/classads/matchmaking/release"
)

// runFor returns the run of the line's first idle job that matches a slot and has the
// given limits, or nil (FindRunnableJob in qmgmt.cpp).
func (ss *schedds) runFor(l *line, s *inventory.Slot, limits string) *run {
	if l.firstOpen() == len(l.runs) || limits == "" && l.unlimited == 0 {
		return nil
	}
	if l.list == nil {
		samples := make([]*queue.Job, len(l.runs))
		for i, r := range l.runs {
			samples[i] = r.sample
		}
		l.list = ss.table.Index.NewJobList(samples)
	}
	ss.finder = jobFinder{schedds: ss, line: l, slot: s, limits: limits}
	if i := l.list.First(s, &ss.finder); i >= 0 {
		return l.runs[i]
	}
	return nil
}

// A jobFinder is the [search.Chooser] of one call of runFor.
type jobFinder struct {
	*schedds
	line   *line
	slot   *inventory.Slot
	limits string
}

func (f *jobFinder) First() int { return f.line.first }

func (f *jobFinder) Wants(i int) bool {
	r := f.line.runs[i]
	return !r.isEmpty() && (r.limits == "" || r.limits == f.limits)
}

func (f *jobFinder) Takes(i int, r *judge.Request) bool {
	takes := r.Fault == nil && f.limitsOf(r) == f.limits && f.ranksHighEnough(r)
	if r.Fault != nil {
		f.refuseRun(f.line.runs[i], r.Fault)
		return false
	}
	return takes
}

func (f *jobFinder) ranksHighEnough(r *judge.Request) bool {
	c := f.slot.Holder()
	return c == nil || ads.NumberOrZero(f.table.Judge.Steps(r, f.slot).Attr(judge.SlotSide, ads.Rank)) >= c.Rank()
}

// limitsOf returns a job's limits as its schedd reads them. Before version 25, a schedd
// takes anything but a plain string for no limits at all.
func (f *jobFinder) limitsOf(r *judge.Request) string {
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

// plainLimits returns a job's limits in lower case if they are a plain string, or "".
func plainLimits(job *queue.Job) string {
	list, _ := ads.Literal(job.Ad, ads.ConcurrencyLimits).Text()
	return strings.ToLower(list)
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
