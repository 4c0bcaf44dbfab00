package explain

import (
	"cmp"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/matchmaking"
	"github.com/classads-go/classads/matchmaking/internal/cycle"
)

// A verdict is one slot's answer.
type verdict struct {
	// Pair has the SlotAd that was examined, which is the emptied one unless hasRoom.
	cycle.Pair
	refusal *matchmaking.Refusal // the matcher's first reason, or nil if the slot takes the job

	total    matchmaking.Resources // what it has when empty
	inUse    bool
	hasRoom  bool
	draining bool

	// contested is the slot's present ad if it is claimed, and the policy or its Rank
	// might let the job preempt. If not, retirement time is no reason worth giving.
	contested *classad.Ad

	// needsClaim is set if some clause holds only while the slot is claimed.
	needsClaim bool

	// eases is set if the clauses that fail would all hold with no job on the slot.
	eases bool

	failed []*tally // clauses that fail for some other reason than a shortage
	short  []lack

	// failedLate is set if the clause fails only on the ads in the refusal.
	failedLate bool
}

// ads returns MY and TARGET for a clause on the given side.
func (v *verdict) ads(side Side) (my, target *classad.Ad) {
	if side == JobSide {
		return v.JobAd, v.SlotAd
	}
	return v.SlotAd, v.JobAd
}

// isTooSmall reports whether the slot would lack a resource even if it were empty.
func (v *verdict) isTooSmall() bool { return len(v.short) > 0 && !v.short[0].passes }

// suits reports whether the slot has nothing lasting against the job.
func (v *verdict) suits() bool { return len(v.failed) == 0 && !v.isTooSmall() }

// isOnceFree reports whether the slot would take the job if the jobs on it ended.
func (v *verdict) isOnceFree() bool {
	if v.refusal == nil || v.hasRoom || v.draining || v.needsClaim {
		return false
	}
	return v.suits() && !isUnusable(v.refusal.Cause)
}

// isUnusable reports whether a cause means that the pair could not be judged.
func isUnusable(cause matchmaking.Cause) bool {
	return cause == matchmaking.BadSize || cause == matchmaking.BadSlot || cause == matchmaking.BadJob
}

// obstacle returns the slot's reason to refuse that is neither a clause nor a
// shortage, or 0. A claim is no reason where the slot would refuse without it.
func (v *verdict) obstacle() matchmaking.Cause {
	switch {
	case v.refusal == nil:
		return 0
	case v.draining:
		return matchmaking.Draining
	case isUnusable(v.refusal.Cause) || isPoolWide(v.refusal.Cause):
		return v.refusal.Cause
	case !v.suits():
		return 0
	case !isClause(v.refusal.Cause) && v.refusal.Cause != matchmaking.ShortOfResource:
		return v.refusal.Cause
	case v.Holder != "":
		return matchmaking.SlotClaimed
	}
	return 0
}

func (v *verdict) reasons() int {
	if v.obstacle() != 0 {
		return len(v.failed) + len(v.short) + 1
	}
	return len(v.failed) + len(v.short)
}

// compare puts first the slot that comes nearer to taking the job.
func (v *verdict) compare(w *verdict) int {
	return cmp.Or(cmp.Compare(v.weight(), w.weight()), cmp.Compare(v.shortfall(), w.shortfall()))
}

// How far each reason puts a slot from the job. A user can change the
// job's clauses. A slot that is simply closed, or has none of a resource, says
// little about the job.
const (
	weightOfPassing    = 1
	weightOfDraining   = 2
	weightOfSize       = 4
	weightOfJobClause  = 10
	weightOfSlotClause = 11
	weightOfNone       = 25
	weightOfClosed     = 50
)

// weight is 0 for a slot that is only full.
func (v *verdict) weight() int {
	weight := 0
	if v.draining {
		weight += weightOfDraining
	}
	if v.refusal != nil && v.refusal.Cause == matchmaking.BadSlot {
		weight += weightOfClosed
	}
	for _, l := range v.short {
		switch {
		case l.passes:
		case l.has == 0 && !l.ofKind:
			weight += weightOfNone
		default:
			weight += weightOfSize
		}
	}
	for _, t := range v.failed {
		switch {
		case v.failedLate: // the negotiator would choose this slot
		case v.eases:
			weight += weightOfPassing
		case t.side == JobSide:
			weight += weightOfJobClause
		case t.isConstantOn(v):
			weight += weightOfClosed
		default:
			weight += weightOfSlotClause
		}
	}
	return weight
}

// shortfall is 0 for a slot with room for the job, and grows with what is missing.
func (v *verdict) shortfall() float64 {
	// A slot that is large enough but claimed is nearer than one that is used up.
	const ofClaim = 0.9
	shortfall := 0.0
	if v.Holder != "" && !v.isTooSmall() {
		shortfall = ofClaim
	}
	for _, l := range v.short {
		shortfall += 1 - l.part()
	}
	return shortfall
}
