package judge

import (
	"math"
	"slices"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/matchmaking/internal/ads"
	"github.com/classads-go/classads/matchmaking/internal/exprs"
	"github.com/classads-go/classads/matchmaking/internal/inventory"
	"github.com/classads-go/classads/matchmaking/internal/queue"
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
	h.reads.add(h.Sizing.Reads.Sources)
	first := h.Sizing.FirstFit(s.Free())
	if first < 0 {
		h.groundsOfReads(mark{})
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
	if ignored || exprs.IsUndefined(h.lookUp(JobSide, r.Require)) {
		return free
	}
	onEach := classad.Call(nameEvalInEach, exprs.My.Ref(r.Require), exprs.Target.Ref(r.Available))
	suit, _ := h.Eval(JobSide, onEach).List()
	var usable []supply.Device
	for i, suits := range suit[:min(len(suit), len(free))] {
		if suits.IsTrue() {
			usable = append(usable, free[i])
		}
	}
	return usable
}

// HasResources decides only whether a partitionable slot has each sort of resource that a job
// needs, however much of it is free.
func (j *Judge) HasResources(r *queue.Request, s *inventory.Slot) Verdict {
	h := &j.judging
	h.open(j, Question{Request: r, Slot: s})
	if j.rules.TrustsRequirements {
		// Such a job needs only what its Requirements ask for.
		requirements := h.lookUp(JobSide, ads.Requirements)
		for ref := range exprs.References(requirements) {
			if name := ref.Name(); ads.CustomResource(name) != "" && !h.hasCustom(name) {
				return h.close(false)
			}
		}
		return h.close(true)
	}
	return h.close(h.hasWhatIsRequested())
}

// hasWhatIsRequested checks the requests that no size was checked for: all of them on
// a slot that is taken whole, and those for resources that a partitionable slot does
// not hand out. HTCondor leaves both to the Requirements that condor_submit writes.
func (h *hearing) hasWhatIsRequested() bool {
	s, family := h.Slot, h.Slot.Family()
	for _, r := range ads.StandardResources {
		var have model.Amount
		switch at := slices.Index(family.Resources, r); {
		case at >= 0 && s.IsPartitionable():
			continue
		case at >= 0:
			have = s.Free()[at]
		case r != ads.GPUs:
			continue // a slot that does not state its cpus, memory or disk has enough
		}
		if !h.hasEnough(r.Request, r.Name.String(), have) {
			return false
		}
	}
	for _, request := range h.Request.Custom {
		if !h.hasCustom(request) {
			return false
		}
	}
	return s.IsPartitionable() || !slices.ContainsFunc(family.Resources, h.lacksSuitable)
}

// lacksSuitable refuses the job if a slot that is taken whole lists too few devices that
// satisfy its Require expression.
func (h *hearing) lacksSuitable(r *ads.Resource) bool {
	start := h.reads.mark()
	if !exprs.Has(h.Slot.Base(), r.Available) || exprs.IsUndefined(h.lookUp(JobSide, r.Require)) {
		return false
	}
	need := h.amountAsked(r.Request)
	count := classad.Call(nameCountMatches, exprs.My.Ref(r.Require), exprs.Target.Ref(r.Available))
	have := model.AmountOf(ads.NumberOrZero(h.Eval(JobSide, count)))
	if need.Cmp(have) <= 0 {
		return false
	}
	h.groundsOfReads(start)
	h.refuse(supply.ShortOf(r.Name.String(), need, have))
	return true
}

func (h *hearing) hasCustom(request classad.Name) bool {
	s, resource := h.Slot, ads.CustomResource(request)
	name := classad.NewName(resource)
	switch at := s.Family().Position(name); {
	case at >= 0 && s.IsPartitionable():
		return true
	case at >= 0:
		return h.hasEnough(request, resource, s.Free()[at])
	}
	fields := h.judge.evaluator.Fields(s.Base())
	return h.hasEnough(request, resource, model.AmountOf(fields.Number(name, 0)))
}

// amountAsked evaluates one of the job's requests, as an amount that there can be.
func (h *hearing) amountAsked(request classad.Name) model.Amount {
	return model.AmountOf(min(max(ads.NumberOrZero(h.Attr(JobSide, request)), 0), model.MaxAmount))
}

func (h *hearing) hasEnough(request classad.Name, resource string, have model.Amount) bool {
	if !exprs.Has(h.Request.Visible, request) {
		h.reads.Job = append(h.reads.Job, request)
		return true
	}
	h.pairWith(h.Slot, nil)
	need := h.amountAsked(request)
	if need.Cmp(ads.NonNegative(have)) <= 0 {
		return true
	}
	if h.WantGrounds {
		// The margin allows for the rounding of a request to an Amount.
		above := max(have.Float64(), 0)*(1+1e-14) + 2e-9
		h.groundsOfBound(Measure{Side: JobSide, Expr: exprs.Either.Ref(request)}, above)
	}
	return h.refuse(supply.ShortOf(resource, need, have))
}

// isUncontested reports whether the job can run without resources that another is using. A
// machine's backfill slots and its primary slots offer the same ones.
func (h *hearing) isUncontested() bool {
	spare := h.Slot.Uncontested()
	if spare == nil {
		return true
	}
	taken := supply.Plan{Sizes: h.verdict.Offer.Cut.Sizes}
	if taken.Sizes == nil {
		taken.Sizes = h.Slot.Free()
	}
	if taken.Fits(spare) {
		return true
	}
	h.groundsOfSize()
	return h.refuse(taken.Misfit(h.Slot.Family(), spare))
}
