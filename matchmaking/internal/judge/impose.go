package judge

import (
	"slices"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/matchmaking/internal/ads"
	"github.com/classads-go/classads/matchmaking/internal/inventory"
	"github.com/classads-go/classads/matchmaking/internal/queue"
	"github.com/classads-go/classads/matchmaking/internal/supply"
	"github.com/classads-go/classads/matchmaking/model"
)

// Impose returns the terms for a job that runs on a slot already, without asking the
// slot. It refuses only a static slot that is claimed, and a job that cannot be sized.
func (j *Judge) Impose(r *queue.Request, s *inventory.Slot) Verdict {
	if c := s.Holder(); c != nil {
		return Verdict{Offer: Offer{Deal: inventory.Deal{Slot: s}}, Refusal: claimedBy(c)}
	}
	// What is wrong with a job's limits cannot stop it running, so they count as far as
	// they can be read.
	limits := j.LimitsOn(r, s)
	r.Fault = nil
	j.checkRequests(r)

	h := &j.judging
	h.open(j, Question{Request: r, Slot: s})
	offer := &h.verdict.Offer
	offer.Limits = limits
	if s.IsPartitionable() {
		plan := j.imposedPlan(r, s)
		offer.Cut.Sizes = plan.Sizes
		h.pairWith(s, plan.Rewrites)
		h.imposeDevices(&offer.Cut)
		h.pairWithCut(s, &offer.Cut)
		offer.Cost, _ = j.inv.Weigh(h.partial) // a job that cannot be weighed costs nothing
	}
	if r.Fault != nil {
		return h.close(false)
	}
	h.verdict.Takes = true
	return h.verdict
}

// imposedPlan returns the plan that fits, or else the first. Where the slot's policy
// gives no size, the job takes its request.
func (j *Judge) imposedPlan(r *queue.Request, s *inventory.Slot) supply.Plan {
	z := j.Size(r, s)
	plan := z.Plans[max(z.FirstFit(s.Free()), 0)]
	if plan.Invalid == nil && s.Fault() == nil {
		return plan
	}
	p := &j.measuring
	p.openAlone(j, r, noSlot)
	sizes := p.requested(s.Family(), nil).Sizes
	for i, size := range plan.Sizes {
		if size.Float64() > 0 {
			sizes[i] = size
		}
	}
	return supply.Plan{Sizes: sizes, Rewrites: plan.Rewrites}
}

// imposeDevices gives the cut the devices that the job says it has, as in AssignedGPUs,
// and for other resources the first that are free. With too few, the amount still counts.
func (h *hearing) imposeDevices(cut *supply.Cut) {
	s, job := h.Slot, h.judge.evaluator.Fields(h.Request.Visible)
	free := h.judge.inv.FreeDevices(s)
	for i, all := range h.judge.inv.AllDevices(s) {
		if all == nil {
			continue
		}
		resource, size := s.Family().Resources[i], cut.Sizes[i]
		devices := namedDevices(all, ads.SplitList(job.Text(resource.Assigned)))
		if len(devices) == 0 && size.Float64() > 0 {
			devices = h.usableDevices(resource, free[i])
			devices = devices[:min(len(devices), wholeDevices(size))]
		}
		if len(devices) == 0 {
			continue
		}
		cut.Give(i, devices)
		if size.Cmp(cut.Sizes[i]) > 0 {
			cut.Sizes[i] = size
		}
	}
}

func wholeDevices(size model.Amount) int {
	const most = 1 << 30
	n := int(min(size.Float64(), most))
	if float64(n) < size.Float64() {
		n++
	}
	return n
}

// namedDevices returns the devices with the given ids. One that the slot does not list
// is held all the same, in case the slot comes to list it.
func namedDevices(all []supply.Device, ids []string) []supply.Device {
	slices.Sort(ids)
	var devices []supply.Device
	for _, id := range slices.Compact(ids) {
		device := supply.Device{ID: id, Element: classad.String(id).Expr()}
		if at := slices.IndexFunc(all, func(d supply.Device) bool { return d.ID == id }); at >= 0 {
			device = all[at]
		}
		devices = append(devices, device)
	}
	return devices
}
