package share

import (
	"cmp"
	"math"
	"slices"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/matchmaking/internal/account"
	"github.com/classads-go/classads/matchmaking/internal/ads"
	"github.com/classads-go/classads/matchmaking/internal/queue"
	"github.com/classads-go/classads/matchmaking/model"
)

// A groupState is what a cycle has made of a group.
type groupState struct {
	parties   []*Party
	demand    float64
	allocated float64
	unmet     float64 // demand here and below that would take surplus
	pie       float64 // what its parties last shared
	before    float64 // its usage when the allocation round began
}

// maxPasses bounds the turns of round robin. Past it, each is for more than its rate.
const maxPasses = 10_000

func (d *Division) divideByGroup(parties []*Party) {
	root, poolSize := d.Ledger.Root(), d.PoolSize()
	d.enrol(parties)
	d.Ledger.AssignQuotas(poolSize)
	for range d.Policy.Shares.Rounds {
		d.allocate(root)
		if root.Regroups() {
			d.Ledger.SetOwnQuota(root, poolSize)
			d.groups[root.Index].allocated = poolSize
		}
		d.serveGroups()
		if !d.dropUnusedDemand() || d.halted() {
			break
		}
	}
	// A group's part of the pool may be too small for any of its jobs. The slots that this
	// leaves idle are handed out wherever surplus is accepted.
	if !d.Rules.LeavesRemainder {
		d.runRound(slices.Clone(parties), &Round{Group: root, pie: math.Inf(1), ForSurplus: true})
	}
}

// serveGroups gives each group its pie: at once or, with round robin, a part at a time.
func (d *Division) serveGroups() {
	order, passes, gap := d.groupOrder(), 1, d.widestGap()
	rate := max(d.Policy.Shares.RoundRobinRate, gap/maxPasses)
	if d.Policy.Shares.RoundRobinRate > 0 && gap > rate {
		passes = int(math.Ceil(gap / rate))
	}
	for _, g := range order {
		d.groups[g.Index].before = g.Usage()
	}
	for pass := 1; pass <= passes && !d.halted(); pass++ {
		part := 1.0
		if pass < passes {
			part = float64(pass) * rate / gap
		}
		for _, g := range order {
			state := &d.groups[g.Index]
			if state.allocated <= 0 || d.Policy.Preemption.Off && state.before >= state.allocated {
				continue
			}
			state.pie = d.pieFor(g, part)
			pie := state.pie
			if d.Rules.NoGapNoPie && gap == 0 && g.OwnQuota() > state.before && !g.Regroups() {
				pie = 0
			}
			if stayed := d.dividePie(state.parties, g, pie); d.Rules.LeaversStayOut {
				state.parties = stayed
			}
		}
	}
}

// widestGap returns the most by which any group falls short of what it is due.
func (d *Division) widestGap() float64 {
	groups := d.Ledger.Groups()
	anySurplus := slices.ContainsFunc(groups[1:], func(g *account.Group) bool { return g.AcceptSurplus })
	gap := 0.0
	for _, g := range groups {
		due := g.OwnQuota()
		if anySurplus {
			due = d.groups[g.Index].allocated
		}
		gap = max(gap, due-g.Usage())
	}
	return gap
}

// dropUnusedDemand has each group that could not use its allocation give the rest up,
// and reports whether there was one.
func (d *Division) dropUnusedDemand() bool {
	dropped := false
	for _, g := range d.Ledger.Groups() {
		if state := &d.groups[g.Index]; g.Usage() < state.allocated {
			state.demand, dropped = g.Usage(), true
		}
	}
	return dropped
}

// enrol puts parties in their groups, and adds up each group's demand.
func (d *Division) enrol(parties []*Party) {
	root := d.Ledger.Root()
	counted := make(map[*account.Submitter]bool, len(parties))
	for _, p := range parties {
		g := p.Submitter.Group
		state := &d.groups[g.Index]
		state.parties = append(state.parties, p)
		if g != root && g.Autoregroup {
			d.groups[root.Index].parties = append(d.groups[root.Index].parties, p)
		}
		if !counted[p.Submitter] {
			counted[p.Submitter] = true
			state.demand += p.Submitter.Usage()
		}
		for r := range p.Runs {
			state.demand += d.demandOf(r)
		}
	}
}

func (d *Division) demandOf(r *queue.Run) float64 {
	if r.Kind != nil {
		return float64(len(r.Jobs())) * ExpectedWeight(d.Policy, d.Evaluator, r.Sample.Ad)
	}
	demand := 0.0
	for _, j := range r.Jobs() {
		demand += ExpectedWeight(d.Policy, d.Evaluator, j.Ad)
	}
	return demand
}

// ExpectedWeight is the policy's weight for a slot of just the size that a job requests.
func ExpectedWeight(policy *model.Policy, evaluator *ads.Evaluator, ad *classad.Ad) float64 {
	if policy.CountSlots {
		return 1
	}
	job := evaluator.Fields(ad)
	cpus := job.Number(ads.Cpus.Request, 1)
	weight := cpus
	if x := policy.SlotWeight; x.Op() != classad.OpRef || !x.Name().Equal(ads.Cpus.Name) {
		slot := evaluator.Fields(classad.NewAd(
			ads.Real(ads.Cpus.Name, cpus),
			ads.Int(ads.Memory.Name, int64(job.Number(ads.Memory.Request, cpus*1024))),
			ads.Int(ads.Disk.Name, int64(job.Number(ads.Disk.Request, cpus*1024))),
		))
		if number, ok := slot.Eval(x, nil).Number(); ok {
			weight = number
		}
	}
	if job.Err != nil || !ads.InRange(weight) {
		return 0 // the job is refused when its turn comes
	}
	return weight
}

func (d *Division) groupOrder() []*account.Group {
	groups := d.Ledger.Groups()
	keys := make([]float64, len(groups))
	for i, g := range groups {
		ad := d.Evaluator.Fields(classad.NewAd(
			ads.Text(ads.AccountingGroup, g.Name),
			ads.Real(ads.GroupQuota, g.OwnQuota()),
			ads.Real(ads.GroupResourcesAllocated, d.groups[i].allocated),
			ads.Real(ads.GroupResourcesInUse, g.Usage()),
		))
		key, ok := ad.Eval(d.Policy.Shares.GroupOrder, nil).Number()
		switch {
		case g.Regroups():
			key = math.Inf(1)
		case !ok:
			key = math.MaxFloat32
		}
		keys[i] = key
	}
	byKey := func(a, b *account.Group) int { return cmp.Compare(keys[a.Index], keys[b.Index]) }
	return slices.SortedStableFunc(slices.Values(groups), byKey)
}

// pieFor returns the usage that the group's own submitters may reach, if they are to
// have the given part of what they were due when the allocation round began.
func (d *Division) pieFor(g *account.Group, part float64) float64 {
	if g.Regroups() {
		return math.Inf(1)
	}
	state := &d.groups[g.Index]
	more := max(state.allocated, g.OwnQuota()) - state.before
	if more > 0 {
		more *= part
	}
	room := math.Inf(1)
	for above := g; above != nil && !d.Rules.LooseQuotas; above = above.Parent {
		if !above.AcceptSurplus {
			room = min(room, max(above.HardQuota()-above.TreeUsage().Float64(), 0))
		}
	}
	if !d.Rules.CountsPassesTwice {
		room += g.Usage() - state.before
	}
	pie := state.before + min(more, room)
	if d.Rules.WholePies {
		return math.Trunc(pie)
	}
	return model.AmountOf(pie).Float64()
}
