package inventory

import (
	"cmp"
	"slices"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/matchmaking/internal/ads"
	"github.com/classads-go/classads/matchmaking/internal/queue"
	"github.com/classads-go/classads/matchmaking/internal/slotad"
)

// This file has what happens to claims between cycles, while time passes.

// Image returns a trial copy of the slot that a claim holds, whether or not that has been
// published. It has the id of the claim's parent.
func (inv *Inventory) Image(c *Claim) *Slot {
	image := c.Parent().trialCopy()
	image.partitionable, image.holder, image.free = false, c, c.cut.Sizes
	image.partial = *inv.imageOf(c)
	image.base, image.requirements = image.partial.base, image.partial.slot.requirements
	inv.fill(&image.partial, inv.printer.eager)
	return image
}

// LeastRank returns the CurrentRank in the schedd's copy of a claim's slot, which is that of its
// first job. Where the slot has borrowed a job's own Rank above 0, no later job can reach it.
func (inv *Inventory) LeastRank(c *Claim) float64 {
	if c.entered != 0 {
		return c.leastRank
	}
	inv.settle(inv.imageOf(c))
	return c.terms.rank
}

// Reuse ends a claim's job, and returns the claim with which another job has the same slot.
func (inv *Inventory) Reuse(old *Claim, job *queue.Job) *Claim {
	next := &Claim{Charge: old.Charge, origin: old.origin, family: old.family, job: job}
	next.Submitter, next.since = job.Submitter, inv.evaluator.Now().Unix()
	next.entered, next.leastRank = cmp.Or(old.entered, old.since), inv.LeastRank(old)
	if old.job == nil {
		shown := inv.evaluator.Fields(old.slot.base)
		next.entered = min(shown.Int(ads.EnteredCurrentState, old.since), old.since)
	}
	if old.slot != nil {
		inv.handOver(old, next)
	} else {
		inv.ledger.Refund(&old.Charge)
		next.host, next.cut, next.number = old.host, old.cut, old.number
		old.host.children[slices.Index(old.host.children, old)] = next
	}
	inv.ledger.Add(&next.Charge)
	inv.claimsChanged(cmp.Or(next.slot, next.host))
	return next
}

// Succeed ends a claim, and gives its slot to the one that was waiting for it.
func (inv *Inventory) Succeed(old *Claim) *Claim {
	next := old.successor
	old.successor, next.since = nil, inv.evaluator.Now().Unix()
	inv.handOver(old, next)
	inv.claimsChanged(next.slot)
	return next
}

// CancelSuccessor ends the claim that waits for a claim's slot.
func (inv *Inventory) CancelSuccessor(c *Claim) {
	s := c.slot
	if c.successor.published {
		s.base = s.base.Without(
			ads.PreemptingUser, ads.PreemptingAccountingGroup, ads.PreemptingJobID, ads.PreemptingConcurrencyLimits)
	}
	inv.ledger.Refund(&c.successor.Charge)
	c.successor = nil
	inv.claimsChanged(s)
}

// End is [Inventory.Release] for one claim, after which a static slot shows when it fell idle.
func (inv *Inventory) End(c *Claim) {
	inv.Release(c)
	if s, now := c.slot, inv.evaluator.Now().Unix(); c.host == nil {
		s.base = s.base.With(ads.Int(ads.EnteredCurrentState, now), ads.Int(ads.EnteredCurrentActivity, now))
		inv.changed(s)
	}
}

// Clear ends every claim, also those whose dynamic slots were not given, and returns their number.
func (inv *Inventory) Clear() (ended int) {
	for _, s := range slices.Clone(inv.Slots()) {
		if !inv.Contains(s) || s.Host() != nil {
			continue
		}
		ended += len(s.Claims()) + s.unseen
		inv.Release(slices.Clone(s.Claims())...)
		if s.unseen == 0 {
			continue
		}
		ad := ads.WithAllFree(inv.Ad(s), s.Use()).With(
			ads.Int(ads.NumDynamicSlots, 0), ads.Int(ads.TotalSlots, max(s.totalSlots()-int64(s.unseen), 1)))
		for _, list := range slotad.ChildLists(ad) {
			ad = ad.With(ads.Attr(list, classad.ListOf()))
		}
		if inv.Replace(ad) != nil {
			ended -= s.unseen // the slot has been named as unusable
		}
	}
	return ended
}

// Retirement returns the seconds for which a claim's job is still safe from eviction, published
// or not, and the slot's MachineMaxVacateTime: how long before the end of those it is told to leave.
func (inv *Inventory) Retirement(c *Claim) (left, vacate float64) {
	image := inv.imageOf(c)
	inv.settle(image)
	slot := inv.evaluator.Fields(image.base)
	return inv.RetirementLeft(c), slot.Number(ads.MachineMaxVacateTime, defaultVacateTime)
}

// Unseen returns how many dynamic slots the slot's ad counts whose own ads were not given.
func (s *Slot) Unseen() int { return s.unseen }

// AdFor returns a slot's ad in which all that x reads is up to date. The target may be nil, and
// the slot may be an [Inventory.Image].
func (inv *Inventory) AdFor(s *Slot, x classad.Expr, target *classad.Ad) *classad.Ad {
	p := inv.Partial(s)
	_, _ = inv.evalIn(p, x, target) // the caller meets the same error
	return p.ad
}
