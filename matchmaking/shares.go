package matchmaking

import (
	"cmp"
	"math"
	"slices"

	"github.com/classads-go/classads/classad"
)

// A round divides a pie, which is the pool or a group's part of it, between
// submitters. It goes in spins: each gives every submitter still there a turn.
type round struct {
	group *group
	// pie is +Inf when the round is for the whole pool.
	pie float64
	// forFloors makes it the single early spin of the submitters below their floors.
	forFloors bool
	// forSurplus makes it the last round of a strict cycle, for idle slots only.
	forSurplus bool
}

func (r *round) isCapped() bool { return !math.IsInf(r.pie, 1) }

// A turn is one submitter's part of a spin.
type turn struct {
	*round
	submitter *submitter
	spin      int

	// limit is the weight that the turn may take, and idleLimit how much of it may
	// be idle slots.
	limit, idleLimit float64
	used, usedIdle   float64
	pieLeft          float64 // at the start of the turn
	matches          int
}

// permits applies a limit. The first match of a turn may exceed it, or a small
// share could never be given anything.
func permits(used, cost, limit float64) bool { return used+cost <= limit || used <= 0 && limit > 0 }

func (t *turn) take(o *offer) {
	t.used += o.cost.float
	if o.mode == whileIdle {
		t.usedIdle += o.cost.float
	}
	t.matches++
}

// mayPreemptByRank reports whether the turn goes on past its limit, for slots
// that prefer its jobs to those they run.
func (c *cycle) mayPreemptByRank(t *turn) bool { return t.spin == 1 && c.preemptible && !t.forSurplus }

func (c *cycle) divideByGroup() {
	groups, root := c.ledger.groups, c.ledger.root()
	if !c.ledger.hasGroups() {
		c.divide(c.active, root, math.Inf(1))
		return
	}
	c.enrol()
	root.assignQuotas(c.poolSize, c.policy.Shares.ScaleQuotas)
	for range c.policy.Shares.Rounds {
		root.allocate()
		if root.Autoregroup {
			root.quota, root.allocated = c.poolSize, c.poolSize
		}
		for _, g := range c.groupOrder() {
			if g.allocated <= 0 || c.policy.Preemption.Off && g.usage.float >= g.allocated {
				continue
			}
			g.pie = c.pieFor(g)
			// HTCondor does not ask again those who left an earlier round.
			if stayed := c.divide(g.submitters, g, g.pie); c.predicting {
				g.submitters = stayed
			}
		}
		// A group that could not use its allocation gives the rest up.
		again := false
		for _, g := range groups {
			if g.usage.float < g.allocated {
				g.demand, again = g.usage.float, true
			}
		}
		if !again || c.halted != nil {
			break
		}
	}
	// A group's part of the pool may be too small for any of its jobs. A strict
	// cycle hands out the slots that this leaves idle, wherever surplus is accepted.
	if !c.predicting {
		c.runRound(slices.Clone(c.active), &round{group: root, pie: math.Inf(1), forSurplus: true})
	}
}

// enrol puts submitters in their groups, and adds up each group's demand.
func (c *cycle) enrol() {
	root := c.ledger.root()
	for _, s := range c.active {
		g := s.group
		g.submitters = append(g.submitters, s)
		if g != root && g.Autoregroup {
			root.submitters = append(root.submitters, s)
		}
		g.demand += s.usage.float
		for _, j := range s.queue {
			g.demand += c.expectedWeight(j)
		}
	}
}

// expectedWeight is the policy's weight for a slot of just the size that the job requests.
func (c *cycle) expectedWeight(j *job) float64 {
	if c.policy.CountSlots {
		return 1
	}
	job := c.record(j.ad)
	cpus := job.number(standardResources[cpusAxis].request, 1)
	weight := cpus
	if x := c.policy.SlotWeight; x.Op() != classad.OpRef || !x.Name().Equal(nameCpus) {
		attrs := []classad.Attr{attr(nameCpus, float(cpus))}
		for _, r := range standardResources[memoryAxis : diskAxis+1] {
			attrs = append(attrs, attr(r.name, integer(int64(job.number(r.request, cpus*1024)))))
		}
		slot := c.record(classad.NewAd(attrs...))
		if f, ok := slot.eval(x, nil).Number(); ok {
			weight = f
		}
	}
	if job.err != nil || !inRange(weight) {
		return 0 // the job is refused when its turn comes
	}
	return weight
}

func (c *cycle) groupOrder() []*group {
	keys := make(map[*group]float64, len(c.ledger.groups))
	for _, g := range c.ledger.groups {
		ad := c.record(classad.NewAd(
			attr(nameAccountingGroup, text(g.Name)),
			attr(nameGroupQuota, float(g.quota)),
			attr(nameGroupAllocated, float(g.allocated)),
			attr(nameGroupInUse, float(g.usage.float)),
		))
		key, ok := ad.eval(c.policy.Shares.GroupOrder, nil).Number()
		if !ok {
			key = math.MaxFloat32
		}
		if g.parent == nil && g.Autoregroup {
			key = math.Inf(1)
		}
		keys[g] = key
	}
	return slices.SortedStableFunc(slices.Values(c.ledger.groups), func(a, b *group) int { return cmp.Compare(keys[a], keys[b]) })
}

// pieFor returns the usage that the group's own submitters may reach.
func (c *cycle) pieFor(g *group) float64 {
	if g.parent == nil && g.Autoregroup {
		return math.Inf(1)
	}
	more := max(g.allocated, g.quota) - g.usage.float
	for above := g; above != nil; above = above.parent {
		if !above.AcceptSurplus {
			more = min(more, max(above.hardQuota()-above.treeUsage.float, 0))
		}
	}
	if c.predicting {
		return math.Trunc(g.usage.float + more)
	}
	return amountOf(g.usage.float + more).float
}

// divide runs a group's rounds, and returns the submitters that want more.
func (c *cycle) divide(submitters []*submitter, g *group, pie float64) []*submitter {
	below := slices.DeleteFunc(slices.Clone(submitters), func(s *submitter) bool { return s.usage.float >= s.floor })
	if len(below) > 0 {
		c.runRound(below, &round{group: g, pie: pie, forFloors: true})
	}
	return c.runRound(slices.Clone(submitters), &round{group: g, pie: pie})
}

func (c *cycle) runRound(submitters []*submitter, r *round) []*submitter {
	for _, s := range submitters {
		s.next = 0
	}
	if c.policy.Preemption.Off {
		submitters = slices.DeleteFunc(submitters, func(s *submitter) bool { return len(s.queue) == 0 })
	}
	stuck := false
	for number := 1; len(submitters) > 0 && c.halted == nil && !c.isSpent(r, number); number++ {
		var moved bool
		submitters, moved = c.spin(submitters, r, number, stuck)
		// Where HTCondor stops, idle slots may remain that weigh too little to be in
		// anyone's share. A strict cycle hands those out too.
		if r.forFloors || !moved && (stuck || c.predicting) {
			break
		}
		stuck = !moved
	}
	return submitters
}

// isSpent reports whether the group has had its pie. The first spin goes on
// regardless, for the sake of preemption.
func (c *cycle) isSpent(r *round, spin int) bool {
	return (spin > 1 || c.policy.Preemption.Off) && r.group.usage.float >= r.pie
}

// spin gives each submitter a turn. It returns those that want another, and
// whether anything was handed out or anyone left.
func (c *cycle) spin(submitters []*submitter, r *round, number int, beyondShares bool) (stayed []*submitter, moved bool) {
	cut := c.cutPie(submitters, r)
	pieLeft := 0.0
	for _, s := range submitters {
		limit, _ := cut.limits(s)
		pieLeft += limit
	}
	if c.predicting && c.policy.Preemption.Off && pieLeft <= 0 {
		return submitters, false
	}
	if number == 1 {
		slices.SortStableFunc(submitters, cut.compare)
	}
	for i, s := range submitters {
		if c.halted != nil || c.isSpent(r, number) {
			return append(stayed, submitters[i:]...), moved
		}
		t := turn{round: r, submitter: s, spin: number, pieLeft: pieLeft}
		t.limit, t.idleLimit = cut.limits(s)
		if t.limit = min(t.limit, pieLeft); r.forFloors {
			t.limit = min(t.limit, c.floorLimit(s))
		}
		if beyondShares {
			t.limit, t.idleLimit = 0, math.SmallestNonzeroFloat64
		}
		s.heldBack = len(s.queue) > 0 && c.dealer.serve(&t)
		if s.heldBack {
			stayed = append(stayed, s)
		}
		pieLeft -= t.used
		moved = moved || !s.heldBack || t.used > 0 || t.matches > 0 && !c.predicting
	}
	return stayed, moved
}

// floorLimit is what a submitter may take in the round for floors. HTCondor
// does not count what it has already.
func (c *cycle) floorLimit(s *submitter) float64 {
	if c.predicting {
		return s.floor
	}
	return s.floor - s.usage.float
}

// A pieCut is the shares of one spin: in inverse proportion to priority.
type pieCut struct {
	size, idleLeft float64
	worst, sum     float64
	onlyIdle       bool
}

func (c *cycle) cutPie(submitters []*submitter, r *round) *pieCut {
	size := c.poolSize
	if !c.predicting {
		size = c.weight.float
	}
	cut := &pieCut{size: min(size, r.pie), idleLeft: max(r.pie-r.group.usage.float, 0), onlyIdle: c.policy.Preemption.Off}
	for _, s := range submitters {
		cut.worst = max(cut.worst, s.priority())
	}
	for _, s := range submitters {
		cut.sum += cut.worst / s.priority()
	}
	return cut
}

func (p *pieCut) limits(s *submitter) (limit, idleLimit float64) {
	share := p.worst / (s.priority() * p.sum)
	limit = max(float64(share*p.size)-s.usage.float, 0) // the conversion forbids a fused multiply-add
	if idleLimit = min(limit, p.idleLeft); p.onlyIdle {
		limit = idleLimit
	}
	return limit, idleLimit
}

// compare puts the best priority first, and then whoever has had less of their share.
func (p *pieCut) compare(a, b *submitter) int {
	served := func(s *submitter) float64 {
		limit, _ := p.limits(s)
		if share := s.usage.float + limit; share > 0 {
			return s.usage.float / share
		}
		return math.Inf(1)
	}
	return cmp.Or(cmp.Compare(a.priority(), b.priority()), cmp.Compare(served(a), served(b)))
}
