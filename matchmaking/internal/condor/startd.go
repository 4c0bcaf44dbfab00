package condor

import (
	"math"
	"slices"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/matchmaking/internal/ads"
	"github.com/classads-go/classads/matchmaking/internal/deal"
	"github.com/classads-go/classads/matchmaking/internal/exprs"
	"github.com/classads-go/classads/matchmaking/internal/inventory"
	"github.com/classads-go/classads/matchmaking/internal/judge"
	"github.com/classads-go/classads/matchmaking/internal/queue"
	"github.com/classads-go/classads/matchmaking/internal/supply"
	"github.com/classads-go/classads/matchmaking/model"
)

// A startd decides on claims (command.cpp and Resource.cpp). It never looks at a job's
// Requirements.
type startd struct {
	table   *deal.Table
	request queue.Request
}

// consider decides on a claim for a slot, and on running the job there. The verdict is
// for both, and claimed for the first alone.
func (sd *startd) consider(job *queue.Job, s *inventory.Slot) (v judge.Verdict, claimed bool) {
	j, r := sd.table.Judge, &sd.request
	j.BareRequest(r, job)
	limits := inheritLimits(job, s, j.LimitsOn(r, s))
	steps := j.Steps(r, s)
	steps.Offer().Limits = limits

	if s.IsPartitionable() {
		claimed = splits(steps, job, s.Family())
	} else {
		claimed = steps.SlotAccepts(nil) && sd.outranksHolder(steps, job, s)
	}
	return steps.Verdict(claimed && steps.ClaimedSlotAccepts()), claimed
}

func (sd *startd) outranksHolder(steps judge.Steps, job *queue.Job, s *inventory.Slot) bool {
	c := s.Holder()
	if c == nil || sd.table.Inventory.RankOnClaim(s.Base(), job.Ad) >= c.Rank() {
		return true
	}
	return steps.Refuse(model.Refusal{Cause: model.SlotClaimed, Name: c.Submitter.Name})
}

func splits(steps judge.Steps, job *queue.Job, f *supply.Family) bool {
	// Requests are rounded under a consumption policy too, and so rounded twice.
	rounded := steps.Round()
	if !steps.SlotAccepts(rounded) {
		if len(rounded) == 0 || f.Rounding.Required || !steps.SlotAccepts(nil) {
			return false
		}
		rounded = nil
	}
	var plan supply.Plan
	if f.Style == supply.ByConsumption {
		plan = steps.Plan(rounded)
	} else {
		plan = steps.Plan(withOverrides(rounded, job))
		plan.Rewrites = rounded
	}
	makeWhole(f, plan.Sizes)
	return steps.Carve(&plan)
}

// withOverrides has attributes such as _condor_RequestMemory stand in for the requests.
func withOverrides(requests []classad.Attr, job *queue.Job) []classad.Attr {
	for _, r := range [...]*ads.Resource{ads.Cpus, ads.Memory, ads.Disk} {
		if x, ok := job.Ad.Get(r.Override); ok && !exprs.IsUndefined(x) {
			requests = append(slices.Clip(requests), ads.Attr(r.Request, classad.Ref(r.Override)))
		}
	}
	return requests
}

// makeWhole does to sizes what a startd does: at least one cpu and one MB, and no
// fractions of anything else.
func makeWhole(f *supply.Family, sizes []model.Amount) {
	for i, r := range f.Resources {
		size := sizes[i].Float64()
		switch {
		case r == ads.Cpus && f.Style == supply.ByConsumption:
			size = max(size, 1)
		case r == ads.Cpus, r == ads.Memory:
			size = max(math.Trunc(size), 1)
		case r == ads.Disk:
			size = math.Ceil(size)
		default:
			size = math.Trunc(size)
		}
		sizes[i] = model.AmountOf(size)
	}
}
