package simulate

import (
	"cmp"
	"math"
	"slices"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/matchmaking/internal/ads"
	"github.com/classads-go/classads/matchmaking/internal/inventory"
)

// A defragger is condor_defrag (defrag.cpp).
type defragger struct {
	defragSettings

	// These many machines are drained at each poll, and more at the turn of the hour and day.
	perPoll, atHour, atDay int

	last, next int64 // times of polls
	draining   int

	// fruitless says that nothing has changed since a poll found no machine to drain.
	fruitless bool
}

func newDefragger(s defragSettings) defragger {
	d := defragger{defragSettings: s}
	if s.interval == 0 {
		return d
	}
	const margin = 1e-5
	pollsPerHour := hour / float64(s.interval)
	d.perPoll = int(s.perHour/pollsPerHour + margin)
	short := s.perHour - float64(d.perPoll)*pollsPerHour
	d.atHour = int(short + margin)
	d.atDay = int(math.Round((short - float64(d.atHour)) * 24))
	if d.perPoll+d.atHour+d.atDay == 0 {
		d.interval = 0
	}
	return d
}

func (d *defragger) isAsleep() bool { return d.interval == 0 || d.fruitless }

// wake passes over the polls that were slept through.
func (d *defragger) wake(now moment) {
	if d.fruitless && (moment{d.next, defragging}).before(now) {
		passed := now.at
		if now.phase < defragging {
			passed--
		}
		d.pollAt(nextTick(d.next, d.interval, passed+1) - d.interval)
	}
	d.fruitless = false
}

// pollAt sets the timer. The daemon is taken to have started a second before the first cycle.
func (d *defragger) pollAt(time int64) { d.last, d.next = time, nextTick(-1, d.interval, time+1) }

// quota returns how many machines to drain at a poll, given its Unix time and that of the last.
func (d *defragger) quota(now, last int64) int {
	prorated := func(count int, period int64) int {
		if now/period == last/period {
			return 0
		}
		left := float64(period-now%period+d.interval) / float64(period)
		return min(int(math.Round(float64(count)*left)), count)
	}
	return d.perPoll + prorated(d.atHour, hour) + prorated(d.atDay, day)
}

// defragment is one poll.
func (e *engine) defragment() {
	d := &e.defragger
	quota, draining := d.quota(e.origin+e.now, e.origin+d.last), d.draining
	d.pollAt(e.now)
	if quota == 0 && draining == 0 {
		return
	}
	changes := e.changes
	var candidates []*inventory.Slot
	spared := map[*inventory.Machine]bool{}
	var whole int64
	for _, s := range e.partitionable {
		m := s.Machine()
		if !spared[m] && e.evalOnMachine(s, d.whole).IsTrue() {
			spared[m] = true
			whole++
		}
		if !m.IsDraining() {
			candidates = append(candidates, s)
		} else if e.evalOnMachine(s, d.cancel).IsTrue() {
			spared[m] = true
			e.resume(m)
		}
	}
	if quota > 0 && (d.maxDraining < 0 || int64(draining) < d.maxDraining) && (d.maxWhole < 0 || whole < d.maxWhole) {
		e.drainBest(candidates, spared, quota)
	}
	d.fruitless = quota > 0 && changes == e.changes && !e.defragDrifts
}

func (e *engine) drainBest(candidates []*inventory.Slot, spared map[*inventory.Machine]bool, quota int) {
	d := &e.defragger
	candidates = slices.DeleteFunc(candidates, func(s *inventory.Slot) bool {
		return spared[s.Machine()] || !e.evalOnMachine(s, d.requirements).IsTrue()
	})
	ranks := make(map[*inventory.Slot]float64, len(candidates))
	for _, s := range candidates {
		ranks[s] = ads.NumberOrZero(e.evalOnMachine(s, d.rank))
	}
	slices.SortStableFunc(candidates, func(a, b *inventory.Slot) int { return cmp.Compare(ranks[b], ranks[a]) })
	for _, s := range candidates {
		if m := s.Machine(); !spared[m] && quota > 0 {
			spared[m] = true
			quota--
			e.drain(m)
		}
	}
}

// The attributes in which a startd tells what draining would cost.
var (
	gracefulBadput     = classad.NewName("ExpectedMachineGracefulDrainingBadput")
	gracefulCompletion = classad.NewName("ExpectedMachineGracefulDrainingCompletion")
	quickBadput        = classad.NewName("ExpectedMachineQuickDrainingBadput")
	quickCompletion    = classad.NewName("ExpectedMachineQuickDrainingCompletion")
)

// evalOnMachine evaluates one of defrag's expressions in a partitionable slot.
func (e *engine) evalOnMachine(s *inventory.Slot, x classad.Expr) classad.Value {
	if v, isLiteral := x.Value(); isLiteral {
		return v
	}
	ad := e.pool.Inventory.AdFor(s, x, nil)
	if s.Machine().IsDraining() {
		ad = ad.With(ads.Bool(ads.Draining, true))
	}
	e.reads.Reset()
	v, _ := e.pool.Evaluator.Eval(x, ad, nil, &e.reads) // one that is cut short gives error
	readsCost := false
	for _, name := range [...]classad.Name{gracefulBadput, gracefulCompletion, quickBadput, quickCompletion} {
		readsCost = readsCost || ads.Contains(e.reads.My, name)
	}
	if !x.Identical(e.defragger.rank) {
		e.defragDrifts = e.defragDrifts || readsCost || e.reads.Clock || e.reads.Impure
	}
	if readsCost {
		slot := e.pool.Evaluator.Fields(ad.With(e.drainingCosts(s.Machine())...))
		return slot.Eval(x, nil)
	}
	return v
}

// drainingCosts supposes that every job will use all its time to retire and to leave
// (compute_draining_attrs in ResMgr.cpp).
func (e *engine) drainingCosts(m *inventory.Machine) []classad.Attr {
	var graceful, quick, gracefulTime, quickTime float64
	for _, j := range e.tenantsOf(m) {
		left, vacate := e.pool.Inventory.Retirement(j.claim)
		cpus, ran := j.cpus(), float64(e.now-j.started)
		graceful += cpus * (ran + max(left, vacate))
		quick += cpus * (ran + vacate)
		gracefulTime, quickTime = max(gracefulTime, left, vacate), max(quickTime, vacate)
	}
	capped := func(name classad.Name, f float64) classad.Attr { return ads.Int(name, int64(min(f, math.MaxInt32))) }
	now := float64(e.origin + e.now)
	return []classad.Attr{
		capped(gracefulBadput, graceful), capped(gracefulCompletion, now+gracefulTime),
		capped(quickBadput, quick), capped(quickCompletion, now+quickTime),
	}
}

func (e *engine) tenantsOf(m *inventory.Machine) []*job {
	var tenants []*job
	for _, s := range m.Slots() {
		for _, c := range s.Claims() {
			tenants = append(tenants, e.tenants[c])
		}
	}
	return tenants
}

// drain has a machine start nothing more, and its jobs retire.
func (e *engine) drain(m *inventory.Machine) {
	e.pool.Inventory.SetDraining(m, true)
	e.defragger.draining++
	e.drains++
	e.noteChange()
	for _, j := range e.tenantsOf(m) {
		if next := j.claim.Successor(); next != nil {
			waiting := e.jobOf(next)
			e.cancelWait(waiting)
			e.offer(waiting)
		}
		if e.defragger.graceful {
			e.retire(j)
		} else {
			e.agenda.plan(j, e.now, evicting)
		}
	}
	e.resumeIfEmpty(m)
}

func (e *engine) resumeIfEmpty(m *inventory.Machine) {
	isBusy := func(s *inventory.Slot) bool { return len(s.Claims()) > 0 }
	if !slices.ContainsFunc(m.Slots(), isBusy) {
		e.resume(m)
	}
}

func (e *engine) resume(m *inventory.Machine) {
	e.pool.Inventory.SetDraining(m, false)
	e.defragger.draining--
	e.noteChange()
}
