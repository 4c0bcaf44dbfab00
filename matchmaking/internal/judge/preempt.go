package judge

import (
	"math"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/matchmaking/internal/ads"
	"github.com/classads-go/classads/matchmaking/internal/basis"
	"github.com/classads-go/classads/matchmaking/internal/inventory"
	"github.com/classads-go/classads/matchmaking/internal/ranking"
	"github.com/classads-go/classads/matchmaking/model"
)

// Evicts reports whether dynamic slots are preempted through their parents.
func (j *Judge) Evicts() bool { return j.policy.Preemption.Partitionable && !j.policy.Preemption.Off }

// IsContestable reports whether some job might, now or later, take a claimed slot as
// it is. Under the default policy none can, and most slots of a busy pool are claimed.
func (j *Judge) IsContestable(s *inventory.Slot) bool {
	c := s.Holder()
	if j.isProtected(c) || s.Host() != nil && j.Evicts() {
		return false
	}
	rank, _ := s.Base().Get(ads.Rank)
	return !rank.IsConstant() || j.modeAt(ads.NumberOrZero(ads.Literal(s.Base(), ads.Rank)), c) != ranking.Barred
}

// MayBeContested reports whether some job might preempt a granted claim, were it published.
func (j *Judge) MayBeContested(c *inventory.Claim) bool {
	if j.policy.Preemption.Off {
		return false
	}
	rank, _ := c.Origin().Get(ads.Rank)
	if j.preemptsByPriority() || !rank.IsConstant() {
		return true
	}
	// A slot that ranks all jobs alike may still have given this one another rank.
	own, _ := c.Job().Ad.Get(ads.Rank)
	return j.inv.BorrowsJobRank(rank) && (!own.IsConstant() || ads.NumberOrZero(ads.Literal(c.Job().Ad, ads.Rank)) < 0)
}

// IsRetiring reports whether a claim is safe for now, for the retirement time that its
// job has left.
func (j *Judge) IsRetiring(c *inventory.Claim) bool {
	return !j.policy.Preemption.Early && j.inv.RetirementLeft(c) > 0
}

func (j *Judge) isProtected(c *inventory.Claim) bool {
	return j.policy.Preemption.Off || !c.IsPublished() || c.Successor() != nil
}

func (j *Judge) modeAt(rank float64, c *inventory.Claim) ranking.Mode {
	switch {
	case rank > c.Rank():
		return ranking.ByRank
	case rank == c.Rank() && j.preemptsByPriority():
		return ranking.ByPriority
	}
	return ranking.Barred
}

func (j *Judge) preemptsByPriority() bool {
	return !j.policy.Preemption.Requirements.Equal(classad.Bool(false).Expr())
}

func claimedBy(c *inventory.Claim) model.Refusal {
	return model.Refusal{Cause: model.SlotClaimed, Name: c.Submitter.Name}
}

// MayPreempt decides only whether a job may displace the holder of a slot, and in
// which mode. If it may, the grounds are those on which another job that is not RankOnly may too.
func (j *Judge) MayPreempt(q Question) Verdict {
	h := &j.preempting
	h.open(j, q)
	may := h.mayPreempt()
	if may && q.WantGrounds {
		h.groundsOfPreempting()
	}
	return h.close(may)
}

func (h *hearing) groundsOfPreempting() {
	h.Attr(SlotSide, ads.Rank)
	h.groundsOfLast()
	if h.verdict.Offer.Mode == ranking.ByPriority {
		h.grounds.NotSubmitter = h.Slot.Holder().Submitter.Name
		h.groundsOfTrue(h.judge.policy.Preemption.Requirements, 0)
	}
}

func (h *hearing) mayPreempt() bool {
	j, c := h.judge, h.Slot.Holder()
	switch {
	case h.Request.IdleOnly:
		h.grounds.Unsure = true
		return h.refuse(claimedBy(c))
	case j.isProtected(c):
		return h.refuse(claimedBy(c))
	case j.IsRetiring(c):
		h.reads.Clock, h.grounds.Until = true, c.RetiresAt()
		return h.refuse(model.Refusal{Cause: model.Retiring, Need: model.AmountOf(j.inv.RetirementLeft(c))})
	}

	rank := h.Attr(SlotSide, ads.Rank)
	mode := j.modeAt(ads.NumberOrZero(rank), c)
	h.verdict.Offer.Mode = mode
	if mode == ranking.ByRank {
		return true
	}
	if h.WantGrounds {
		h.groundsOfRank(rank, c.Rank(), mode)
	}
	switch {
	case mode == ranking.Barred:
		return h.refuse(claimedBy(c))
	case h.RankOnly:
		h.grounds.RankOnly = true
		return h.refuse(claimedBy(c))
	}
	h.reads.Job = append(h.reads.Job, ads.SubmitterName)
	if c.Submitter == h.Request.Job.Submitter {
		h.grounds.Job = append(h.grounds.Job, ads.SubmitterName)
		return h.refuse(claimedBy(c))
	}
	if !h.requires(SlotSide, j.policy.Preemption.Requirements, model.PreemptionRequirements) {
		return false
	}
	h.grounds.Reset() // the job may preempt, so any refusal from here on has other grounds
	return true
}

// groundsOfRank notes that the slot's Rank, just evaluated, is too low for a better mode.
func (h *hearing) groundsOfRank(rank classad.Value, current float64, mode ranking.Mode) {
	x, _ := h.slot().Get(ads.Rank)
	if x.IsConstant() {
		return
	}
	h.last.Slot = h.last.Slot[1:] // drop the name Rank, since the measure is its expression
	if _, ok := rank.Number(); !ok {
		h.grounds.AddReads(&h.last)
		return
	}
	// The measure is the rank negated, so that it grows as the rank falls.
	above := -current
	if mode != ranking.Barred || !h.judge.preemptsByPriority() {
		above = math.Nextafter(above, math.Inf(-1))
	}
	h.groundsOfBound(basis.Measure{Expr: x, Negated: true}, above)
}
