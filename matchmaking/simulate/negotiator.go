package simulate

import "github.com/classads-go/classads/matchmaking/internal/deal"

// A timer is the negotiator's. It sleeps while no cycle could change anything, and then only
// counts the cycles that it would have run.
type timer struct {
	period, soonest int64

	last, next int64 // times of cycles
	cycles     int64
	asleep     bool
}

// skipTo counts the cycles up to and including a time as having run.
func (t *timer) skipTo(time int64) {
	if t.next <= time {
		skipped := (time-t.next)/t.period + 1
		t.cycles += skipped
		t.last = t.next + (skipped-1)*t.period
		t.next = t.last + t.period
	}
}

func (t *timer) wake(now moment) {
	switch {
	case !t.asleep:
	case now.phase < negotiating:
		t.skipTo(now.at - 1)
	default:
		t.skipTo(now.at)
	}
	t.asleep = false
}

// askAt brings the next cycle forward, as a schedd can. The timer must be awake.
func (t *timer) askAt(now int64) {
	if t.cycles > 0 {
		t.next = min(t.next, max(now, t.last+t.soonest))
	}
}

// negotiate runs a cycle, and starts and stops the jobs as it says.
func (e *engine) negotiate() {
	e.timer.skipTo(e.now)
	draws := e.draws
	log := e.pool.Negotiate()
	if e.pool.Halted() {
		return
	}
	e.follow(log)
	isIdle := len(log.Grants)+len(log.Evicted)+len(log.Held) == 0
	// To find out whether the pool is at rest costs as much as a cycle, so it is done once after
	// each change, and only if that could spare one.
	if isIdle && e.calm == nil && e.nextBesidesCycles().at > e.timer.next {
		e.calm = e.snapshot()
		e.timer.asleep = len(log.Wasted) == 0 && e.pool.IsAtRest() && draws == e.draws
	}
}

func (e *engine) follow(log *deal.Log) {
	for _, c := range log.Evicted {
		if j := e.tenants[c]; j != nil {
			e.stop(j, Preempted)
		}
	}
	for _, grant := range log.Grants {
		c := grant.Claim
		if !c.IsWaiting() {
			e.start(e.jobOf(c), c, e.now)
			continue
		}
		e.jobOf(c).claim = c
		e.retire(e.tenants[c.Slot().Holder()])
		e.noteChange()
	}
	for _, held := range log.Held {
		e.apply(e.byPosition[held.Position], ruling{Held, heldForFailedToExpand})
	}
}
