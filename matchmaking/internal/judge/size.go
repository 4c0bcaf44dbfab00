package judge

import (
	"math"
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

// A Sizing is what a job would take from a slot. It may be kept.
type Sizing struct {
	Plans []supply.Plan // in order of preference
	Reads basis.Reads
	least []float64
}

// FirstFit returns the position of the first plan that fits the amounts, or -1.
func (z *Sizing) FirstFit(free []model.Amount) int {
	for i := range z.Plans {
		if z.Plans[i].Fits(free) {
			return i
		}
	}
	return -1
}

// Least returns the least that any valid plan takes of resource i, or 0 if there is none.
func (z *Sizing) Least(i int) float64 { return z.least[i] }

// Most returns the most that any plan takes of resource i, which is infinite if one is invalid.
func (z *Sizing) Most(i int) float64 {
	most := 0.0
	for _, plan := range z.Plans {
		if plan.Invalid != nil {
			return math.Inf(1)
		}
		most = max(most, plan.Sizes[i].Float64())
	}
	return most
}

func newSizing(plans []supply.Plan) *Sizing {
	z := &Sizing{Plans: plans, least: make([]float64, len(plans[0].Sizes))}
	first := true
	for _, plan := range plans {
		if plan.Invalid != nil {
			continue
		}
		for i, size := range plan.Sizes {
			if first || size.Float64() < z.least[i] {
				z.least[i] = size.Float64()
			}
		}
		first = false
	}
	return z
}

// ShortOf returns the position of a resource of which every plan takes more than is
// free, or -1.
func (z *Sizing) ShortOf(free []model.Amount) int {
	for i, least := range z.least {
		if least > free[i].Float64() {
			return i
		}
	}
	return -1
}

// Size returns what a job would take from a partitionable slot. Where the judge does
// not split the slot, that is what the job requests.
func (j *Judge) Size(r *queue.Request, s *inventory.Slot) *Sizing {
	p := &j.sizing
	p.open(j, r, s)
	z := newSizing(p.plans(s.Family()))
	z.Reads = basis.Reads{Job: slices.Clone(p.reads.Job), Slot: slices.Clone(p.reads.Slot), Sources: p.reads.Sources}
	return z
}

// LeastSize returns a lower bound on what a job would take of resource i from any slot of
// the family that agrees with the ad on the reads. If that is more than a slot has free,
// no plan fits it.
func (j *Judge) LeastSize(r *queue.Request, f *supply.Family, slot *classad.Ad, i int) (float64, *basis.Reads) {
	p := &j.measuring
	p.openAlone(j, r, slot)
	if f.Style != supply.ByConsumption {
		return newSizing(p.plans(f)).Least(i), &p.reads
	}
	p.supplyRequests(f, nil)
	if size, ok := p.Eval(SlotSide, f.Consumption[i]).Number(); ok && ads.InRange(size) {
		return model.AmountOf(size).Float64(), &p.reads
	}
	return 0, &p.reads
}

// MostSize is LeastSize for [Sizing.Most].
func (j *Judge) MostSize(r *queue.Request, f *supply.Family, slot *classad.Ad, i int) (float64, *basis.Reads) {
	p := &j.measuring
	p.openAlone(j, r, slot)
	z := Sizing{Plans: p.plans(f)}
	return z.Most(i), &p.reads
}

// ReadsOfLeast returns the part of a sizing's reads that [Sizing.Least] of resource i rests on. A
// job that agrees on those takes no less of the slot as it is now.
func (j *Judge) ReadsOfLeast(r *queue.Request, s *inventory.Slot, z *Sizing, i int) *basis.Reads {
	if slices.ContainsFunc(z.Plans, func(plan supply.Plan) bool { return plan.Invalid != nil }) {
		return &z.Reads
	}
	p, f := &j.measuring, s.Family()
	p.open(j, r, s)
	if f.Style == supply.ByConsumption {
		p.supplyRequests(f, nil)
		p.Eval(SlotSide, f.Consumption[i])
		return &p.reads
	}
	request := f.Resources[i].Request
	p.Eval(JobSide, f.RoundingOf(f.Resources[i]))
	p.Attr(JobSide, request)
	isRoundedToo := func(name classad.Name) bool { return ads.MayBeRewritten(name) && !name.Equal(request) }
	if slices.ContainsFunc(p.reads.Job, isRoundedToo) {
		return &z.Reads
	}
	return &p.reads
}

func (p *Pair) plans(f *supply.Family) []supply.Plan {
	switch {
	case f.Style == supply.ByConsumption:
		return []supply.Plan{p.consume(f, nil)}
	case !p.judge.Splits(f):
		return []supply.Plan{p.requested(f, nil)}
	}
	// A job that fits only as submitted may get just what it asked for.
	rewrites := p.round(f)
	if len(rewrites) == 0 || f.Rounding.Required {
		return []supply.Plan{p.requested(f, rewrites)}
	}
	return []supply.Plan{p.requested(f, rewrites), p.requested(f, nil)}
}

// supplyRequests turns to the job with the given requests replaced, and 0 for any
// that it lacks, as a consumption policy sees it.
func (p *Pair) supplyRequests(f *supply.Family, rounded []classad.Attr) {
	requests := slices.Clip(rounded)
	for _, resource := range f.Resources {
		if _, ok := p.submitted(resource, rounded); !ok {
			requests = append(requests, ads.Int(resource.Request, 0))
		}
	}
	p.rewrite(requests)
}

// submitted returns a request as it was rounded or, failing that, as the job has it.
func (p *Pair) submitted(resource *ads.Resource, rounded []classad.Attr) (classad.Expr, bool) {
	for _, attr := range rounded {
		if attr.Name.Equal(resource.Request) {
			return attr.Expr, true
		}
	}
	return p.request.Visible.Get(resource.Request)
}

// consume applies a consumption policy to the job with the given requests replaced.
func (p *Pair) consume(f *supply.Family, rounded []classad.Attr) supply.Plan {
	plan := supply.Plan{Sizes: make([]model.Amount, len(f.Resources))}
	plan.Rewrites = append(make([]classad.Attr, 0, len(rounded)+2*len(f.Resources)), rounded...)
	p.supplyRequests(f, rounded)
	for i, resource := range f.Resources {
		p.setSize(&plan, f, i, SlotSide, f.Consumption[i], p.Eval(SlotSide, f.Consumption[i]))
		p.reads.Job = append(p.reads.Job, resource.Request)
		original, ok := p.submitted(resource, rounded)
		if !ok {
			continue
		}
		plan.Rewrites = append(plan.Rewrites, ads.Attr(resource.Original, original))
		if size := plan.Sizes[i].Expr(); !size.Identical(original) {
			plan.Rewrites = append(plan.Rewrites, ads.Attr(resource.Request, size))
		}
	}
	plan.RefuseIfEmpty()
	return plan
}

// round returns the requests that the family's rounding changes.
func (p *Pair) round(f *supply.Family) []classad.Attr {
	var rewrites []classad.Attr
	for _, resource := range [...]*ads.Resource{ads.Cpus, ads.Disk, ads.Memory} {
		if len(p.rewrites) > 0 || len(rewrites) > 0 {
			p.rewrite(rewrites)
		}
		rounded, ok := p.Eval(JobSide, f.RoundingOf(resource)).Number()
		if p.judge.rules.TruncatesRounding {
			rounded = math.Trunc(rounded)
		}
		before, had := p.Attr(JobSide, resource.Request).Number()
		switch {
		case !ok || had && before == rounded:
		case ads.InRange(rounded):
			rewrites = append(rewrites, ads.Attr(resource.Request, model.AmountOf(rounded).Expr()))
		default:
			rewrites = append(rewrites, ads.Real(resource.Request, rounded))
		}
	}
	return rewrites
}

// requested sizes a job by its requests. One that it lacks counts as 0, or as 1 for cpus.
func (p *Pair) requested(f *supply.Family, rewrites []classad.Attr) supply.Plan {
	plan := supply.Plan{Sizes: make([]model.Amount, len(f.Resources)), Rewrites: rewrites}
	p.rewrite(rewrites)
	for i, resource := range f.Resources {
		x := p.lookUp(JobSide, resource.Request)
		v := p.Eval(JobSide, x)
		if v.Kind() == classad.UndefinedKind {
			switch {
			case resource == ads.Cpus:
				v = classad.Int(1)
			case resource != ads.Memory && resource != ads.Disk, x.IsConstant():
				v = classad.Int(0)
			}
		}
		p.setSize(&plan, f, i, JobSide, exprs.Either.Ref(resource.Request), v)
	}
	plan.RefuseIfEmpty()
	return plan
}

// setSize sets a plan's size of resource i to v, which is the value of x.
func (p *Pair) setSize(plan *supply.Plan, f *supply.Family, i int, from Side, x classad.Expr, v classad.Value) {
	if size, ok := v.Number(); ok && ads.InRange(size) {
		plan.Sizes[i] = model.AmountOf(size)
	} else if plan.Invalid == nil {
		name := f.Resources[i].Name.String()
		plan.Invalid = new(p.withAds(from, model.Refusal{Cause: model.BadSize, Name: name, Clause: x, Value: v}))
	}
}
