package simulate

import "github.com/classads-go/classads/matchmaking/internal/deal"

// A timer is the negotiator's. It sleeps while no cycle could change anything, and then only
// counts the cycles that it would have run.
type timer struct {
	period, soonest int64

	last, next int64 // times of cycles
	cycles     int64

	// If it is asleep, alarm is the first cycle that could make a match all the same.
	asleep bool
	alarm  int64
}

// sleep passes over the cycles before a time, unless something happens.
func (t *timer) sleep(until int64) { t.asleep, t.alarm = true, nextTick(t.next, t.period, until) }

// due returns the next cycle that is to be run.
func (t *timer) due() moment {
	switch {
	case !t.asleep:
		return moment{t.next, negotiating}
	case t.alarm < maxSeconds:
		return moment{t.alarm, negotiating}
	}
	return never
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
	e.timer.asleep = false
	draws := e.draws
	log := e.pool.Negotiate()
	if e.pool.Halted() {
		return
	}
	e.follow(log)
	if len(log.Grants)+len(log.Evicted)+len(log.Held) > 0 || e.nextBesidesCycles().at <= e.timer.next {
		return
	}
	if e.calm == nil {
		e.calm, e.restlessUntil = e.snapshot(), 0
	}
	if len(log.Wasted) > 0 || e.now < e.restlessUntil {
		return
	}
	rest := min(e.pool.Rest(), maxSeconds)
	if int64(rest) > e.timer.period && draws == e.draws {
		e.timer.sleep(e.now + int64(rest))
	} else {
		// To find that out costs as much as a cycle, so it is tried ever more rarely.
		e.restlessUntil = e.now + (e.now-e.calm.at)/4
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
