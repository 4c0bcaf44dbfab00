package simulate

import (
	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/matchmaking/internal/ads"
	"github.com/classads-go/classads/matchmaking/internal/exprs"
	"github.com/classads-go/classads/matchmaking/simulate/internal/lull"
)

// This file has what a schedd and its shadows do to jobs as time passes.

// A ruling is what a policy does to a job. The zero ruling leaves it alone.
type ruling struct {
	status   Status
	holdCode int32
}

// These are the policies behind a job's deadlines (AnalyzePolicy in user_job_policy.cpp).
var (
	isPastJobDuration = classad.MustParseExpr("time() - JobCurrentStartDate >= AllowedJobDuration")
	isPastExecuteTime = classad.MustParseExpr("time() - JobCurrentStartDate > AllowedExecuteDuration")
	isPastTimer       = classad.MustParseExpr("TimerRemove >= 0 && time() > TimerRemove")
)

// hasPolicies reports whether judge has anything to test for a job.
func hasPolicies(ad *classad.Ad, s *scheddSettings) bool {
	for _, name := range [...]classad.Name{ads.PeriodicHold, periodicRelease, ads.PeriodicRemove} {
		if x, _ := ad.Get(name); mayBeTrue(x) {
			return true
		}
	}
	return len(s.holds)+len(s.releases)+len(s.removals) > 0 ||
		exprs.Has(ad, allowedJobDuration) || exprs.Has(ad, allowedExecuteDuration) || exprs.Has(ad, timerRemove)
}

// judge tests a job's policies in HTCondor's order. If none is true, it also returns the seconds
// before which none can be.
func (e *engine) judge(j *job) (ruling, int64) {
	if !j.hasPolicies {
		return ruling{}, lull.Forever
	}
	h := hearing{engine: e, job: j, lull: lull.Forever}
	if j.Status == Running {
		h.deadline(allowedJobDuration, isPastJobDuration, ruling{Held, heldForJobDuration})
		h.deadline(allowedExecuteDuration, isPastExecuteTime, ruling{Held, heldForExecuteTime})
	}
	h.deadline(timerRemove, isPastTimer, ruling{status: Removed})
	switch {
	case j.Status != Held:
		h.own(ads.PeriodicHold, ruling{Held, heldByJobPolicy})
		h.test(ruling{Held, heldBySystemPolicy}, j.schedd.holds...)
	case dateOf(e.adOf(j), holdReasonCode) != heldByUser:
		h.own(periodicRelease, ruling{status: Idle})
		h.test(ruling{status: Idle}, j.schedd.releases...)
	}
	h.own(ads.PeriodicRemove, ruling{status: Removed})
	h.test(ruling{status: Removed}, j.schedd.removals...)
	return h.ruling, h.lull
}

// A hearing is one call of judge.
type hearing struct {
	*engine
	job    *job
	ruling ruling
	lull   int64
}

func (h *hearing) deadline(name classad.Name, isPast classad.Expr, r ruling) {
	if exprs.Has(h.job.base, name) {
		h.test(r, isPast)
	}
}

func (h *hearing) own(name classad.Name, r ruling) {
	if x, ok := h.job.base.Get(name); ok && mayBeTrue(x) {
		h.test(r, x)
	}
}

func (h *hearing) test(r ruling, policies ...classad.Expr) {
	for _, x := range policies {
		if h.ruling.status != "" {
			return
		}
		v, lasts := h.jobAnalyst.Eval(x, h.adOf(h.job), nil)
		h.lull = min(h.lull, lasts)
		if v.IsTrue() {
			h.ruling = r
		}
	}
}

// planTest plans the first test of a job's policies that could come out true, which may be in
// this very second if that is allowed.
func (e *engine) planTest(j *job, allowsNow bool) {
	verdict, wait := e.judge(j)
	switch {
	case verdict.status != "" && allowsNow:
		wait = 0
	case verdict.status != "":
		wait = 1
	}
	e.planTestAfter(j, wait)
}

// planTestAfter plans a test for the first tick that is at least some seconds away.
func (e *engine) planTestAfter(j *job, wait int64) {
	switch interval := j.schedd.periodic; {
	case interval == 0:
	case j.Status == Running:
		// A shadow's timer starts with the job, and again at the starter's first report
		// (checkPeriodicSoon in baseshadow.cpp).
		reported := j.started + e.settings.firstReport
		at := min(nextTick(j.started, interval, e.now+wait), reported)
		if e.now+wait > reported {
			at = nextTick(reported, interval, e.now+wait)
		}
		e.agenda.plan(j, at, testingRun)
	default:
		e.agenda.plan(j, nextTick(0, interval, e.now+wait), testingIdle)
	}
}

// testPolicies is a periodic test of one job.
func (e *engine) testPolicies(j *job) {
	if verdict, wait := e.judge(j); verdict.status == "" {
		e.planTestAfter(j, wait)
	} else {
		e.apply(j, verdict)
	}
}

// offer puts an idle job in line. If its schedd withholds it, that is tried again when the reason
// could have passed.
func (e *engine) offer(j *job) {
	ad := e.adOf(j)
	j.entry = e.pool.Queue.Offer(j.entry, ad)
	if j.entry.Withheld == nil {
		e.noteChange()
		return
	}
	retry := dateOf(ad, ads.JobCoolDownExpiration) - e.origin
	if retry <= e.now {
		_, wait := e.jobAnalyst.Eval(j.entry.Schedd.Start, j.entry.Schedd.ScopeOfStart(ad), nil)
		retry = nextTick(0, e.settings.period, e.now+wait)
	}
	e.agenda.plan(j, retry, retrying)
}
