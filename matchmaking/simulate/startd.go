package simulate

import (
	"math"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/matchmaking/internal/ads"
	"github.com/classads-go/classads/matchmaking/internal/inventory"
)

// This file has what happens to claims between cycles.

func (e *engine) startdOf(c *inventory.Claim) *startdSettings {
	return e.settings.startds[slotType(c.Parent().Base())]
}

// slotAd returns the ad of a claim's slot, as far as x reads it.
func (e *engine) slotAd(c *inventory.Claim, x classad.Expr, job *classad.Ad) *classad.Ad {
	inv := e.pool.Inventory
	ad := inv.AdFor(inv.Image(c), x, job)
	if e.backfilled[c.Parent().Machine()] && isBackfill(c.Parent()) {
		return withConflict(ad, c)
	}
	return ad
}

func (e *engine) evalOnClaim(c *inventory.Claim, x classad.Expr, job *classad.Ad) classad.Value {
	if v, isLiteral := x.Value(); isLiteral {
		return v
	}
	slot := e.pool.Evaluator.Fields(e.slotAd(c, x, job))
	return slot.Eval(x, job)
}

// rateInSlot is the [lull.Analyst.Rate] of a claimed slot.
func (e *engine) rateInSlot(name classad.Name) float64 {
	const ofMachine = inventory.Count | inventory.Neighbours
	switch {
	case name.Equal(ads.TotalJobRunTime):
		return 1
	case name.Equal(ads.RetirementTimeRemaining), e.pool.Inventory.PartsOf(name)&ofMachine != 0:
		return math.NaN()
	}
	return 0
}

// evalPreempt evaluates PREEMPT for a running job, and returns the seconds for which that holds.
func (e *engine) evalPreempt(j *job) (bool, int64) {
	x, ad := e.startdOf(j.claim).preempt, e.adOf(j)
	v, lasts := e.slotAnalyst.Eval(x, e.slotAd(j.claim, x, ad), ad)
	return v.IsTrue(), lasts
}

// planPoll plans the first test of PREEMPT that could come out true for a running job.
func (e *engine) planPoll(j *job) {
	if !mayBeTrue(e.startdOf(j.claim).preempt) {
		return
	}
	preempts, wait := e.evalPreempt(j)
	if preempts {
		wait = 1
	}
	e.planPollAfter(j, wait)
}

func (e *engine) planPollAfter(j *job, wait int64) {
	j.pollAt = nextTick(j.started, e.settings.polling, e.now+wait)
	e.agenda.plan(j, j.pollAt, testingClaim)
}

// poll is a startd's periodic test of one claim.
func (e *engine) poll(j *job) {
	if j.preempted || j.pollAt != e.now {
		return // a later plan has replaced this one
	}
	preempts, wait := e.evalPreempt(j)
	if !preempts {
		e.planPollAfter(j, wait)
		return
	}
	j.leaving, j.preempted = true, true
	e.retire(j)
}

// retire plans a job's eviction. It is told to leave in time to be gone by the end of its
// retirement, and is taken to leave at once (retirementExpired in Resource.cpp).
func (e *engine) retire(j *job) {
	left, vacate := e.pool.Inventory.Retirement(j.claim)
	e.agenda.plan(j, e.now+int64(max(left-max(vacate, 0), 0)), evicting)
}

// evictIfDue ends a retirement, unless what caused it has been called off.
func (e *engine) evictIfDue(j *job) {
	c := j.claim
	if !j.leaving && c.Successor() == nil && !c.Parent().Machine().IsDraining() {
		return
	}
	outcome := Preempted
	if j.preempted && e.evalOnClaim(c, e.startdOf(c).wantHold, e.adOf(j)).IsTrue() {
		outcome = Held
		j.holds++
		j.holdCode = heldByStartd
	}
	j.leaving = true
	e.vacate(e.stop(j, outcome), j)
}

// vacate disposes of the claim, which may be nil, of a job that has stopped.
func (e *engine) vacate(c *inventory.Claim, last *job) {
	if c == nil {
		return
	}
	inv, machine := e.pool.Inventory, c.Parent().Machine()
	if c.Successor() != nil {
		next := inv.Succeed(c)
		e.pool.Advertise(next)
		e.start(e.jobOf(next), next, e.now)
		return
	}
	if e.takesAnotherJob(c, last) {
		if next := e.pool.Dealer.Reuse(c, last.entry.Line); next != nil {
			e.pool.Advertise(next)
			e.start(e.jobOf(next), next, last.claimed)
			return
		}
	}
	inv.End(c)
	if machine.IsDraining() {
		e.resumeIfEmpty(machine)
	}
}

func (e *engine) takesAnotherJob(c *inventory.Claim, last *job) bool {
	if last.leaving || last.entry == nil || c.Parent().Machine().IsDraining() || e.now == e.end {
		return false
	}
	life, limited := e.evalOnClaim(c, e.startdOf(c).workLife, nil).Number()
	return !limited || life < 0 || float64(e.now-last.claimed) < life
}

// cancelWait ends the claim with which an idle job waits for a retiring one.
func (e *engine) cancelWait(j *job) {
	e.pool.Inventory.CancelSuccessor(j.claim.Slot().Holder())
	j.entry.CountStopped()
	j.claim = nil
}
