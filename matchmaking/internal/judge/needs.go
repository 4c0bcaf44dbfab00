package judge

import (
	"slices"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/matchmaking/internal/ads"
	"github.com/classads-go/classads/matchmaking/internal/basis"
	"github.com/classads-go/classads/matchmaking/internal/exprs"
	"github.com/classads-go/classads/matchmaking/internal/inventory"
	"github.com/classads-go/classads/matchmaking/internal/queue"
	"github.com/classads-go/classads/matchmaking/internal/supply"
	"github.com/classads-go/classads/matchmaking/model"
)

// This file checks what a job needs beyond the sizes of a split.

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
	start := h.reads.Mark()
	if !exprs.Has(h.Slot.Base(), r.Available) || !h.hasRequire(r) {
		return false
	}
	need := h.amountAsked(r.Request)
	have := model.AmountOf(float64(len(h.suitable(r))))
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
		h.groundsOfBound(basis.Measure{InJob: true, Expr: exprs.Either.Ref(request)}, above)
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
