package explain

import (
	"slices"

	"github.com/classads-go/classads/matchmaking"
)

// A finding is the one thing that most keeps a job idle.
type finding struct {
	*survey
	submitter string
	cause     matchmaking.Cause

	// What stands in the way is a clause, a lack, or else the refusal. The first two
	// are those of slot, which comes nearest to taking the job.
	slot    *verdict
	clause  *tally
	lack    *lack
	refusal *matchmaking.Refusal
}

// find weighs the matcher's reason against the survey.
func (s *survey) find(why *matchmaking.Idle) *finding {
	f := &finding{survey: s, submitter: why.Submitter, cause: why.Refusal.Cause, refusal: why.Refusal}
	if isWithheld(f.cause) {
		return f
	}
	if v := f.wastingSlot(); v != nil {
		f.blameClause(v)
		return f
	}
	v := s.nearest()
	if v == nil || s.takers() > 0 {
		return f
	}
	// What lasts matters more than a limit, which will ease.
	switch {
	case isUnusable(v.refusal.Cause):
		f.cause, f.refusal = v.refusal.Cause, v.refusal
	case len(v.failed) > 0:
		f.blameClause(v)
	case v.isTooSmall():
		f.blameLack(v)
	case v.draining:
		f.slot, f.cause = v, matchmaking.Draining
	case isPoolWide(f.cause):
	case len(v.short) > 0:
		f.blameLack(v)
	case f.cause == matchmaking.Retiring && v.obstacle() == matchmaking.SlotClaimed:
		f.slot = v // the job may be next in line there
	default:
		f.slot, f.cause, f.refusal = v, v.obstacle(), v.refusal
	}
	return f
}

// wastingSlot returns the slot that the job is matched to, if that then refuses the
// claim for a clause. It does so in every cycle, even if others would take the job.
func (f *finding) wastingSlot() *verdict {
	var suspects []string
	byStartd := f.cause == matchmaking.NewSlotRequirements || f.cause == matchmaking.SlotRequirements && f.takers() > 0
	if waste := wasteOf(f.result, f.id); waste != nil && (byStartd || f.cause == matchmaking.NextCycle) {
		suspects = append(suspects, waste.Slot)
	}
	if byStartd && f.takers() > 0 {
		suspects = append(suspects, f.refusal.Slot)
	}
	for _, name := range suspects {
		at := slices.IndexFunc(f.verdicts, func(v verdict) bool { return v.Slot == name && len(v.failed) > 0 })
		if at >= 0 {
			return &f.verdicts[at]
		}
	}
	return nil
}

// wasteOf returns a match of the job's that a startd refused, or nil.
func wasteOf(result *matchmaking.Result, job string) *matchmaking.Waste {
	for i, waste := range result.Wasted {
		if waste.Job == job && waste.Refusal != nil {
			return &result.Wasted[i]
		}
	}
	return nil
}

// blameClause blames the one of the slot's clauses that refuses most slots.
func (f *finding) blameClause(v *verdict) {
	f.slot = v
	f.clause = slices.MaxFunc(v.failed, func(a, b *tally) int { return len(a.refused) - len(b.refused) })
	f.cause, f.ledger.blamed = f.clause.cause(v), f.clause
}

func (f *finding) blameLack(v *verdict) {
	f.slot, f.cause, f.lack = v, matchmaking.ShortOfResource, new(worst(v.short))
}

// isWithheld reports whether a cause keeps the job from being offered to any slot.
func isWithheld(cause matchmaking.Cause) bool {
	return cause == matchmaking.Held || cause == matchmaking.NotOffered
}

// isPoolWide reports whether a cause holds whichever slot is free.
func isPoolWide(cause matchmaking.Cause) bool {
	switch cause {
	case matchmaking.ConcurrencyLimit, matchmaking.GroupQuota, matchmaking.Ceiling, matchmaking.ScheddFull:
		return true
	}
	return isWithheld(cause)
}
