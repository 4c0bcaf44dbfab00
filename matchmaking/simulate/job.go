package simulate

import (
	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/matchmaking/internal/ads"
	"github.com/classads-go/classads/matchmaking/internal/exprs"
	"github.com/classads-go/classads/matchmaking/internal/inventory"
	"github.com/classads-go/classads/matchmaking/internal/queue"
)

// A job is a [Job] while the simulation goes on. One with no entry stands for a job that has a
// slot at the start, but whose ad was not given.
type job struct {
	*Job
	entry  *queue.Job
	schedd *scheddSettings
	cohort *cohort
	order  int32

	// After a run of runtime seconds, its status is its fate. If patience is not 0, it is removed
	// that long after it arrives.
	runtime, patience int64
	fate              Status

	// postponed says that it arrives later than its QDate says.
	postponed bool

	hasPolicies bool

	// weight is what it is taken to want while it is idle.
	weight float64

	since   int64 // when it entered its status
	changes int32 // of status

	// claim is the one that it runs on, or waits to succeed another on.
	claim *inventory.Claim

	// started is when its last run began, and claimed when the claim for that did. Either can be
	// before the start.
	started, claimed int64

	pollAt int64 // when PREEMPT is next tested

	// leaving says that its claim ends with this run, and preempted that PREEMPT is the reason.
	leaving, preempted bool

	// base is its ad as it arrived, and current that with what has happened since, once needed.
	base, current *classad.Ad
	career
}

// A career is what has happened to a job since it arrived.
type career struct {
	starts, holds, holdCode int32
	before                  Status
	wallClock               int64
}

func (j *job) hasEnded() bool { return j.Status == Completed || j.Status == Removed }

func (j *job) lastRun() *Run { return &j.Runs[len(j.Runs)-1] }

func (s Status) number() int {
	switch s {
	case Running:
		return ads.StatusRunning
	case Held:
		return ads.StatusHeld
	}
	return ads.StatusIdle
}

// adOf returns a job's ad as its schedd has it now.
func (e *engine) adOf(j *job) *classad.Ad {
	if j.current != nil || j.entry == nil {
		return j.current
	}
	ad := j.base
	attrs := append(make([]classad.Attr, 0, 16),
		ads.Int(ads.JobStatus, j.Status.number()),
		ads.Int(lastJobStatus, j.before.number()),
		ads.Int(enteredCurrentStatus, e.origin+j.since),
	)
	raise := func(name classad.Name, by int64) {
		if by > 0 {
			attrs = append(attrs, ads.Int(name, dateOf(j.base, name)+by))
		}
	}
	for _, name := range [...]classad.Name{ads.NumJobStarts, numShadowStarts, jobRunCount} {
		raise(name, int64(j.starts))
	}
	raise(numHolds, int64(j.holds))
	raise(remoteWallClockTime, j.wallClock)
	if j.starts > 0 {
		started := e.origin + j.started
		attrs = append(attrs, ads.Int(jobCurrentStartDate, started), ads.Int(executingDate, started))
		if !exprs.Has(ad, jobStartDate) {
			attrs = append(attrs, ads.Int(jobStartDate, e.origin+j.Runs[0].Start))
		}
	}
	switch {
	case j.Status == Running:
		attrs = append(attrs, ads.Text(ads.RemoteHost, j.lastRun().Slot), ads.Int(shadowBday, e.origin+j.started))
	case len(j.Runs) > 0:
		attrs = append(attrs, ads.Text(lastRemoteHost, j.lastRun().Slot))
		ad = ad.Without(ads.RemoteHost, shadowBday)
	}
	if j.Status == Held {
		attrs = append(attrs, ads.Int(holdReasonCode, int64(j.holdCode)))
	} else if exprs.Has(ad, holdReasonCode) {
		ad = ad.Without(holdReasonCode)
	}
	j.current = ad.With(attrs...)
	return j.current
}

// setStatus moves a job to another status, which calls off what was planned for it.
func (e *engine) setStatus(j *job, status Status) {
	e.figures.leave(j, e.now)
	j.before, j.Status, j.since, j.current = j.Status, status, e.now, nil
	j.changes++
	e.figures.enter(j, e.now)
	e.noteChange()
	if j.hasEnded() && j.entry != nil {
		j.base = nil
		e.ended++
		e.noteProgress()
	}
}

// arrive has a job join its queue.
func (e *engine) arrive(j *job) {
	j.base = j.submitted(e.origin + e.now)
	status := firstStatus(j.Ad)
	if status == Running {
		status = Idle // its ad is unusable, or it would have been resumed
	}
	e.setStatus(j, status)
	j.current = j.base
	e.noteProgress()
	if j.patience > 0 {
		e.agenda.plan(j, e.now+j.patience, givingUp)
	}
	e.enqueue(j)
	if status == Idle && j.schedd.asksForCycles {
		e.timer.askAt(e.now)
	}
}

// enqueue follows a job's becoming idle or held.
func (e *engine) enqueue(j *job) {
	if j.entry.IsRefused() {
		return
	}
	if j.Status == Idle {
		e.offer(j)
	}
	e.planTest(j, e.moment.phase <= testingIdle && j.changes == 1)
}

// start has a job run on a claim that began at the given time.
func (e *engine) start(j *job, c *inventory.Claim, claimed int64) {
	j.claim, j.started, j.claimed = c, e.now, claimed
	j.starts++
	e.run(j, c.Parent().Name())
	e.figures.noteStart(j, e.now)
	e.pollBackfill(c.Parent().Machine())
}

// run plans what will happen to a job that has just started, or that runs at the start.
func (e *engine) run(j *job, slot string) {
	j.Runs = append(j.Runs, Run{Slot: slot, Start: e.now, Outcome: Running})
	e.runs++
	e.setStatus(j, Running)
	j.leaving, j.preempted = false, false
	e.agenda.plan(j, max(j.started+j.runtime, e.now), finishing)
	if j.entry != nil {
		e.planTest(j, false)
	}
	if j.claim != nil {
		e.tenants[j.claim] = j
		e.planPoll(j)
	}
}

// stop ends a job's run, and returns the claim that it had, if any. That is left standing.
func (e *engine) stop(j *job, outcome Status) *inventory.Claim {
	run, status := j.lastRun(), outcome
	run.End, run.Outcome = new(e.now), outcome
	j.wallClock += e.now - j.started
	if outcome == Preempted {
		status = Idle
	}
	if j.entry == nil {
		status = Removed // nothing is known with which it could start again
	} else {
		j.entry.CountStopped()
	}
	e.setStatus(j, status)
	claim := j.claim
	j.claim = nil
	delete(e.tenants, claim)
	if !j.hasEnded() {
		e.enqueue(j)
	}
	return claim
}

// finish ends a run that has had its time. The shadow tests the job's policies once more
// (PERIODIC_THEN_EXIT in user_job_policy.cpp).
func (e *engine) finish(j *job) {
	if verdict, _ := e.judge(j); verdict.status != "" && j.fate == Completed {
		e.apply(j, verdict)
	} else {
		e.apply(j, ruling{status: j.fate})
	}
}

// apply gives a job the status that its schedd has decided on.
func (e *engine) apply(j *job, r ruling) {
	if r.status == Held {
		j.holds++
		j.holdCode = r.holdCode
	}
	if j.Status == Running {
		e.vacate(e.stop(j, r.status), j)
		return
	}
	e.pool.Queue.Withdraw(j.entry)
	if j.claim != nil {
		e.cancelWait(j)
	}
	e.setStatus(j, r.status)
	if !j.hasEnded() {
		e.enqueue(j)
	}
	if r.status == Idle && j.schedd.asksForCycles {
		e.timer.askAt(e.now)
	}
}
