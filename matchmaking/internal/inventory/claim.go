package inventory

import (
	"slices"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/matchmaking/internal/account"
	"github.com/classads-go/classads/matchmaking/internal/ads"
	"github.com/classads-go/classads/matchmaking/internal/queue"
	"github.com/classads-go/classads/matchmaking/internal/slotad"
	"github.com/classads-go/classads/matchmaking/internal/slotname"
	"github.com/classads-go/classads/matchmaking/internal/supply"
	"github.com/classads-go/classads/matchmaking/model"
)

// defaultVacateTime is HTCondor's MACHINEMAXVACATETIME, in seconds.
const defaultVacateTime = 600

// A Claim is a job's hold on a whole slot, or on a cut of a partitionable one.
type Claim struct {
	account.Charge

	// slot is nil for a dynamic slot that has not been published. host is the parent
	// of a dynamic slot.
	slot, host *Slot

	// origin is the ad, and family the resources, that cut was taken from.
	origin *classad.Ad
	family *supply.Family
	cut    supply.Cut
	number int // the 3 in slot1_3

	inHost    bool // the host's base reflects this claim
	published bool // the slot's base shows this claim
	marked    bool // scratch space for the function without

	// listedAt is its place, counted from 1, in the host's lists such as ChildName, or else 0.
	listedAt int32

	job   *queue.Job // nil for a claim that came with its slot's ad
	jobID string
	since int64 // when it was granted or read
	terms claimTerms

	// If the slot was claimed for an earlier job, entered is when, and leastRank is what
	// [Inventory.LeastRank] gave then.
	entered   int64
	leastRank float64

	// listed is its slot's ad, as its parent's lists show it. It is nil until needed.
	listed *classad.Ad

	// successor will have the slot once this claim's job has retired.
	successor *Claim
}

// claimTerms are what a slot's policy makes of its job. They are settled when first
// needed, which for most claims is never.
type claimTerms struct {
	settled    bool
	rank       float64
	retirement float64 // seconds after Claim.since
	vacate     float64 // how long before the end of those the job is told to leave
}

func (t *claimTerms) readVacateTime(slot *ads.Fields) {
	t.retirement = min(max(t.retirement, 0), model.MaxAmount)
	if t.retirement > 0 {
		t.vacate = slot.Number(ads.MachineMaxVacateTime, defaultVacateTime)
	}
}

// Job returns the job that the claim was granted to, or nil if it came with an ad.
func (c *Claim) Job() *queue.Job { return c.job }

// CopyJob has the claim keep its own copy of its job, so that the job's queue can be freed.
func (c *Claim) CopyJob() {
	c.job = new(*c.job)
	c.job.Schedd = nil
}

// JobID returns the id of the claim's job, or "" if it is not known.
func (c *Claim) JobID() string {
	if c.job != nil {
		return c.job.ID()
	}
	return c.jobID
}

// Label returns the id of the claim's job or, if that is not known, the name of its slot.
func (c *Claim) Label() string {
	if id := c.JobID(); id != "" {
		return id
	}
	return c.SlotName()
}

// Slot returns the slot that the claim holds, or nil if that has not been published.
func (c *Claim) Slot() *Slot { return c.slot }

// SlotName returns the name of the slot that the claim holds.
func (c *Claim) SlotName() string {
	if c.slot != nil {
		return c.slot.name
	}
	return slotname.Dynamic(c.host.name, c.number)
}

// Parent returns the static or partitionable slot that the claim is on.
func (c *Claim) Parent() *Slot {
	if c.host != nil {
		return c.host
	}
	return c.slot
}

// Origin returns the ad of the slot that the claim was granted on, as it was then.
func (c *Claim) Origin() *classad.Ad { return c.origin }

// Resources returns what the claim's slot holds.
func (c *Claim) Resources() model.Resources { return c.family.Named(c.cut.Sizes) }

// AddTo adds what the claim holds to amounts of a family's resources.
func (c *Claim) AddTo(amounts []model.Amount, f *supply.Family) {
	f.Add(amounts, c.family, c.cut.Sizes)
}

// IsPublished reports whether other jobs can see the claim's slot, and so compete for it.
func (c *Claim) IsPublished() bool { return c.published }

// Rank returns the CurrentRank of a published claim.
func (c *Claim) Rank() float64 { return c.terms.rank }

// RetiresAt returns the Unix time until which a published claim's job may not be evicted.
func (c *Claim) RetiresAt() float64 { return float64(c.since) + c.terms.retirement }

// Successor returns the claim that waits for this one's job to retire, or nil.
func (c *Claim) Successor() *Claim { return c.successor }

// IsWaiting reports whether the claim is for a slot whose job is still retiring.
func (c *Claim) IsWaiting() bool {
	return c.slot != nil && c.slot.holder != nil && c.slot.holder.successor == c
}

// RetirementLeft returns the seconds for which a published claim's job is still safe.
func (inv *Inventory) RetirementLeft(c *Claim) float64 {
	if c.terms.retirement == 0 {
		return 0
	}
	return max(c.RetiresAt()-float64(inv.evaluator.Now().Unix()), 0)
}

// Lingers reports whether a job that is preempted would keep its slot for now.
func (inv *Inventory) Lingers(c *Claim) bool {
	left := inv.RetirementLeft(c)
	return left > 0 && left > c.terms.vacate
}

// A Deal is what a job is to have.
type Deal struct {
	Slot   *Slot
	Cut    supply.Cut // empty if the slot is taken whole
	Cost   model.Amount
	Limits account.Limits

	// Victims are dynamic slots of a partitionable slot, to be evicted first.
	Victims []*Claim
}

// Ending returns the claims that the deal would end or succeed.
func (d *Deal) Ending() []*Claim {
	if d.Slot.holder != nil {
		return []*Claim{d.Slot.holder}
	}
	return d.Victims
}

// Grant carries out a deal, and returns the claims that this ended. If the slot's job
// lingers, the new claim is only its successor.
func (inv *Inventory) Grant(job *queue.Job, d *Deal) (c *Claim, ended []*Claim) {
	s := d.Slot
	c = &Claim{
		Charge: account.Charge{Submitter: job.Submitter, Weight: d.Cost, Limits: d.Limits},
		origin: s.base, family: s.family, job: job, since: inv.evaluator.Now().Unix(),
	}
	switch old := s.holder; {
	case s.partitionable:
		ended = d.Victims
		inv.Release(ended...)
		c.host, c.cut, c.number = s, d.Cut, inv.nextNumber(s)
		s.giveOut(c)
		inv.weight = inv.weight.Add(c.Weight)
	case old == nil:
		c.slot, c.cut.Sizes, s.holder = s, s.free, c
	case inv.Lingers(old):
		c.slot, c.cut.Sizes, old.successor = s, s.free, c
	default:
		ended = []*Claim{old}
		inv.handOver(old, c)
	}
	inv.ledger.Add(&c.Charge)
	inv.claimsChanged(s)
	return c, ended
}

// claimsChanged follows the coming or going of a claim on a slot.
func (inv *Inventory) claimsChanged(s *Slot) {
	inv.machineChanged(s.machine)
	inv.refresh(s)
	if host := s.Host(); host != nil {
		inv.refresh(host)
	}
}

// handOver passes a slot from one claim to the next. A dynamic slot keeps its size.
func (inv *Inventory) handOver(old, next *Claim) {
	s := old.slot
	inv.ledger.Refund(&old.Charge)
	inv.vacate(s)
	next.slot, next.cut.Sizes, s.holder = s, s.free, next
	if host := old.host; host != nil {
		next.host, next.number, next.cut = host, old.number, old.cut
		inv.takeBack(host, []*Claim{old})
		host.giveOut(next)
	}
}

// vacate takes a slot from its holder.
func (inv *Inventory) vacate(s *Slot) {
	inv.unwatch(s)
	switch {
	case s.vacant != nil:
		s.base, s.vacant = s.vacant, nil
	case s.holder.published:
		s.base = slotad.Unclaimed(s.base, inv.printer.jobAttrs)
	}
	s.holder = nil
}

// Release ends claims that are all on one slot, and gives back exactly what they took.
func (inv *Inventory) Release(claims ...*Claim) {
	if len(claims) == 0 {
		return
	}
	parent := claims[0].Parent()
	for _, c := range claims {
		inv.ledger.Refund(&c.Charge)
		if c.successor != nil {
			inv.ledger.Refund(&c.successor.Charge)
		}
		switch {
		case c.host == nil:
			inv.vacate(c.slot)
		case c.slot == nil:
			inv.weight = inv.weight.Sub(c.Weight)
		default:
			inv.unwatch(c.slot)
			inv.discard(c.slot)
		}
	}
	if parent.partitionable {
		inv.takeBack(parent, claims)
	}
	inv.claimsChanged(parent)
}

// giveOut takes a claim's cut from a partitionable slot.
func (s *Slot) giveOut(c *Claim) {
	s.own = slices.Clone(s.own)
	s.family.Subtract(s.own, c.family, c.cut.Sizes)
	at := len(s.children)
	for at > 0 && s.children[at-1].number > c.number {
		at--
	}
	s.children = slices.Insert(s.children, at, c)
	if s.highest >= 0 {
		s.highest = max(s.highest, c.number)
	}
	s.carved++
	s.machine.dynamic++
	s.forgetFreeDevices()
}

// takeBack undoes giveOut, also for children that came with the slot's ad.
func (inv *Inventory) takeBack(s *Slot, claims []*Claim) {
	inv.devicesOf(s) // a child that came with the ad may be all that tells of a device
	s.own = slices.Clone(s.own)
	for _, c := range claims {
		c.AddTo(s.own, s.family)
		if c.inHost {
			s.departed = append(s.departed, c)
		} else {
			s.carved--
		}
		if c.number >= s.highest {
			s.highest = -1
		}
	}
	s.children = without(s.children, claims)
	s.machine.dynamic -= int64(len(claims))
	s.forgetFreeDevices()
}

// without deletes claims from a list, in place.
func without(list, claims []*Claim) []*Claim {
	if len(claims) == 1 {
		at := slices.Index(list, claims[0])
		return slices.Delete(list, at, at+1)
	}
	for _, c := range claims {
		c.marked = true
	}
	list = slices.DeleteFunc(list, func(c *Claim) bool { return c.marked })
	for _, c := range claims {
		c.marked = false
	}
	return list
}

// Publish lets other jobs compete for a granted claim's slot, as they can once a
// startd has advertised it. The claim is then like one that came with an ad.
func (inv *Inventory) Publish(c *Claim) {
	if c.published || c.IsWaiting() {
		return
	}
	if s := c.slot; s != nil {
		claimed := inv.printer.print(inv, &Partial{slot: s, base: s.base, claim: c}, Holder)
		s.base, s.vacant, c.published = claimed, s.base, true
		inv.changed(s)
		return
	}
	ad := inv.printer.print(inv, inv.imageOf(c), advertisedParts&^Timed)
	s, err := inv.readSlot(ad)
	s.order, s.machine, s.holder = c.host.order+int64(c.number), c.host.machine, c
	s.givenDynamic, s.weight = s.machine.dynamic, c.Weight
	c.slot, c.published = s, true
	inv.weight = inv.weight.Sub(c.Weight)
	inv.insert(s)
	if err != nil {
		inv.SetAside(s, err)
	}
}
