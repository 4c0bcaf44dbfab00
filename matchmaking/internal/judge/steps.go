package judge

import (
	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/matchmaking/internal/inventory"
	"github.com/classads-go/classads/matchmaking/internal/queue"
	"github.com/classads-go/classads/matchmaking/internal/supply"
	"github.com/classads-go/classads/matchmaking/model"
)

// Steps are the parts of a judgement, for a caller that takes them in its own order.
// Each that can refuse reports false if it does. They last until the next [Judge.Judge].
type Steps struct{ h *hearing }

// Steps starts a judgement of a job and a slot.
func (j *Judge) Steps(r *queue.Request, s *inventory.Slot) Steps {
	j.judging.open(j, Question{Request: r, Slot: s})
	return Steps{&j.judging}
}

// Round returns the requests that the slot's rounding changes.
func (s Steps) Round() []classad.Attr { return s.h.round(s.h.Slot.Family()) }

// SlotAccepts tests the slot's Requirements on the job with some requests replaced.
func (s Steps) SlotAccepts(rewrites []classad.Attr) bool {
	s.h.pairWith(s.h.Slot, rewrites)
	return s.h.requires(SlotSide, s.h.Slot.Requirements(), model.SlotRequirements)
}

// Plan sizes the job with some requests replaced: by the slot's consumption policy if
// it has one, and else by those requests.
func (s Steps) Plan(rewrites []classad.Attr) supply.Plan {
	if f := s.h.Slot.Family(); f.Style == supply.ByConsumption {
		return s.h.consume(f, rewrites)
	}
	return s.h.requested(s.h.Slot.Family(), rewrites)
}

// Carve checks that a plan fits, chooses its devices, and tests the Requirements of the
// dynamic slot that it would make.
func (s Steps) Carve(plan *supply.Plan) bool {
	h := s.h
	if !plan.Fits(h.Slot.Free()) {
		return h.refuse(plan.Misfit(h.Slot.Family(), h.Slot.Free()))
	}
	h.pairWith(h.Slot, plan.Rewrites)
	return h.carve(plan.Sizes)
}

// ClaimedSlotAccepts tests the slot's Requirements once more, as they are when the slot
// shows the job as its holder. That can matter only if they have read such attributes.
func (s Steps) ClaimedSlotAccepts() bool {
	h := s.h
	if h.reads.Parts&inventory.Holder == 0 {
		return true
	}
	h.judge.inv.PartialClaimed(&h.cut, h.Request.Job, &h.verdict.Offer.Deal)
	h.partial = &h.cut
	cause := model.SlotRequirements
	if h.Slot.IsPartitionable() {
		cause = model.NewSlotRequirements
	}
	return h.requires(SlotSide, h.Slot.Requirements(), cause)
}

// Attr evaluates an attribute of the job or the slot.
func (s Steps) Attr(from Side, name classad.Name) classad.Value { return s.h.Attr(from, name) }

// Offer returns the offer so far, for the caller to complete.
func (s Steps) Offer() *Offer { return &s.h.verdict.Offer }

// Refuse records a refusal of the caller's own, and returns false.
func (s Steps) Refuse(r model.Refusal) bool { return s.h.refuse(r) }

// Verdict ends the judgement.
func (s Steps) Verdict(takes bool) Verdict { return s.h.close(takes) }
