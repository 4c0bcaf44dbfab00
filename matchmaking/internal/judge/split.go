package judge

import (
	"math"
	"slices"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/matchmaking/internal/ads"
	"github.com/classads-go/classads/matchmaking/internal/basis"
	"github.com/classads-go/classads/matchmaking/internal/exprs"
	"github.com/classads-go/classads/matchmaking/internal/supply"
	"github.com/classads-go/classads/matchmaking/model"
)

// split judges a job for a part of a slot.
func (h *hearing) split() bool {
	s, family := h.Slot, h.Slot.Family()
	if h.Sizing == nil {
		h.Sizing = h.judge.Size(h.Request, s)
	}
	h.reads.Job = append(h.reads.Job, h.Sizing.Reads.Job...)
	h.reads.Slot = append(h.reads.Slot, h.Sizing.Reads.Slot...)
	h.reads.Join(h.Sizing.Reads.Sources)
	first := h.Sizing.FirstFit(s.Free())
	if first < 0 {
		h.groundsOfReads(basis.Mark{})
		return h.refuse(h.Sizing.Plans[len(h.Sizing.Plans)-1].Misfit(family, s.Free()))
	}
	plan := &h.Sizing.Plans[first]

	// A consumption policy replaces the requests for both sides. Rounding comes after
	// the match, and is for the slot alone.
	if family.Style == supply.ByConsumption {
		h.rewrite(plan.Rewrites)
	}
	if !h.matches(h.judge.requirementsOf(s)) {
		return false
	}
	if h.judge.rules.TrustsRequirements {
		return h.deduct(plan)
	}
	if family.Style == supply.ByRounding {
		plan = h.acceptedPlan(h.Sizing.Plans[first:])
	}
	return plan != nil && h.carve(plan.Sizes)
}

// acceptedPlan returns the first plan that fits and that the slot accepts, given that
// it accepts the job as submitted. It leaves the job rewritten by that plan.
func (h *hearing) acceptedPlan(plans []supply.Plan) *supply.Plan {
	wantGrounds := h.WantGrounds
	h.WantGrounds = false // the refusal of one plan does not refuse the job
	defer func() { h.WantGrounds = wantGrounds }()
	for i := range plans {
		plan := &plans[i]
		if !plan.Fits(h.Slot.Free()) {
			h.refuse(plan.Misfit(h.Slot.Family(), h.Slot.Free()))
			continue
		}
		h.rewrite(plan.Rewrites)
		if len(plan.Rewrites) == 0 || h.requires(SlotSide, h.Slot.Requirements(), model.SlotRequirements) {
			return plan
		}
	}
	h.WantGrounds = wantGrounds
	h.groundsOfSize()
	return nil
}

// deduct completes an offer whose cost is the drop in the slot's weight.
func (h *hearing) deduct(plan *supply.Plan) bool {
	s, offer := h.Slot, &h.verdict.Offer
	offer.Cut.Sizes = plan.Sizes
	switch weighedBy := s.Family().WeighedBy; {
	case h.judge.policy.CountSlots:
	case weighedBy >= 0:
		offer.Cost = plan.Sizes[weighedBy]
	default:
		left := slices.Clone(s.Free())
		for i, size := range plan.Sizes {
			left[i] = left[i].Sub(size)
		}
		offer.Cost = s.Weight().Sub(h.judge.inv.TrialWith(s, left).Weight())
	}
	return true
}

// carve chooses devices for a cut of the given sizes, and asks the dynamic slot that
// it would make whether it will have the job.
func (h *hearing) carve(sizes []model.Amount) bool {
	offer := &h.verdict.Offer
	offer.Cut.Sizes = sizes
	if !h.chooseDevices(&offer.Cut) {
		h.groundsOfSize()
		return false
	}
	h.pairWithCut(h.Slot, &offer.Cut)
	if !h.requires(SlotSide, h.Slot.Requirements(), model.NewSlotRequirements) {
		return false
	}
	cost, err := h.judge.inv.Weigh(h.partial)
	if err != nil {
		h.reads.Clock = true // the weight may have read it
		h.groundsOfSize()
		return h.refuse(model.Refusal{Cause: model.BadSlot, Err: err})
	}
	offer.Cost = cost
	return true
}

// chooseDevices gives the cut the first free devices that the job's Require expression
// accepts. A device is never shared, so part of one takes it whole.
func (h *hearing) chooseDevices(cut *supply.Cut) bool {
	s := h.Slot
	for i, free := range h.judge.inv.FreeDevices(s) {
		if free == nil || cut.Sizes[i].Float64() == 0 {
			continue
		}
		resource := s.Family().Resources[i]
		wanted := model.AmountOf(math.Ceil(cut.Sizes[i].Float64()))
		usable := h.usableDevices(resource, free)
		have := model.AmountOf(min(float64(len(usable)), s.Free()[i].Float64()))
		if wanted.Cmp(have) > 0 {
			return h.refuse(supply.ShortOf(resource.Name.String(), wanted, have))
		}
		cut.Give(i, usable[:int(wanted.Float64())])
	}
	return true
}

func (h *hearing) usableDevices(r *ads.Resource, free []supply.Device) []supply.Device {
	ignored := h.judge.rules.IgnoresRequire && h.Slot.Family().Style == supply.ByConsumption
	if ignored || !h.hasRequire(r) {
		return free
	}
	var usable []supply.Device
	for _, i := range h.suitable(r) {
		if i < len(free) {
			usable = append(usable, free[i])
		}
	}
	return usable
}

// hasRequire reports whether the job has an expression such as RequireGPUs.
func (h *hearing) hasRequire(r *ads.Resource) bool {
	return !exprs.IsUndefined(h.lookUp(JobSide, r.Require))
}

// suitable returns the positions, in the slot's list of available devices, of those that the job's
// Require expression accepts.
func (h *hearing) suitable(r *ads.Resource) []int {
	onEach := classad.Call(nameEvalInEach, exprs.My.Ref(r.Require), exprs.Target.Ref(r.Available))
	values, _ := h.Eval(JobSide, onEach).List()
	var positions []int
	for i, v := range values {
		if v.IsTrue() {
			positions = append(positions, i)
		}
	}
	return positions
}
