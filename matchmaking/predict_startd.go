package matchmaking

import (
	"math"
	"slices"

	"github.com/classads-go/classads/classad"
)

// claimAll sends each match to its startd. A claim on leftovers joins the end
// of the line, so machines fill side by side.
func (p *prediction) claimAll() {
	for i := 0; i < len(p.matched) && p.halted == nil; i++ {
		p.spend(stepsPerAd)
		m := p.matched[i]
		s := m.offer.slot
		bare := request{job: m.job}
		o := offer{slot: s, mode: m.offer.mode, cost: s.weight}

		// The startd evicts before it looks at the job.
		for _, victim := range m.offer.victims {
			p.release(victim)
		}
		accepted := p.accepts(&bare, s, &o)
		if bare.fault != nil {
			p.drop(m.job, bare.fault)
			accepted = false
		} else if !accepted {
			p.waste(m.job, s, p.refusalBy(s))
			p.requeue(&m)
		}
		if !accepted {
			p.result.ended = append(p.result.ended, m.offer.victims...)
			continue
		}
		p.noteOverruns(&m, &o)
		p.start(m.job, &o, m.offer.victims)
		if m.leftover {
			p.result.Started[len(p.result.Started)-1].Leftover = true
		}

		if s.partitionable && !p.NoLeftovers && (!p.NoStartdLeftovers || s.family.style == byConsumption) {
			if r := p.runFor(m.job.submitter, s, limitList{}); r != nil {
				p.assign(r, &offer{slot: s}, true)
			}
		}
	}
}

// accepts decides on a claim as a startd does, and completes o. It never looks
// at the job's Requirements.
func (m *matcher) accepts(r *request, s *slot, o *offer) bool {
	m.reads.clear()
	o.limits = inheritLimits(r.job, s, m.limitsOn(r, s))
	if s.partitionable {
		return m.conclude(r, o, m.acceptsSplit(r, s, o))
	}
	p := m.pair(r, s, nil)
	if !m.requires(&p, slotSide, SlotRequirements) {
		return m.conclude(r, o, false)
	}
	slot, job := m.record(s.base), m.record(r.job.ad)
	if c := s.holder; c != nil && m.rankOnClaim(&slot, &job) < c.rank {
		return m.refuseClaimed(c)
	}
	return true
}

func (m *matcher) acceptsSplit(r *request, s *slot, o *offer) bool {
	// Requests are rounded under a consumption policy too, and so rounded twice.
	rounded := m.round(r, s)
	p := m.pair(r, s, rounded)
	if !m.requires(&p, slotSide, SlotRequirements) {
		if len(rounded) == 0 || s.family.rounding.Required {
			return false
		}
		rounded = nil
		if p = m.pair(r, s, nil); !m.requires(&p, slotSide, SlotRequirements) {
			return false
		}
	}
	var pl plan
	if s.family.style == byConsumption {
		pl = m.consume(r, s, rounded, nil)
	} else {
		pl = m.requested(r, s, rounded)
	}
	pl.sizes = wholeUnits(s.family, pl.sizes)
	o.cut.sizes = pl.sizes
	return m.fits(s, &pl) && m.carve(m.pair(r, s, pl.rewrites), nil, o)
}

// wholeUnits is what a startd makes of sizes: at least one cpu and one MB, and
// no fractions of anything else.
func wholeUnits(f *family, sizes []Amount) []Amount {
	sizes = slices.Clone(sizes)
	for i, r := range f.resources {
		size := sizes[i].float
		switch {
		case r.axis == cpusAxis && f.style == byConsumption:
			size = max(size, 1)
		case r.axis == cpusAxis, r.axis == memoryAxis:
			size = max(math.Trunc(size), 1)
		case r.axis == diskAxis:
			size = math.Ceil(size)
		default:
			size = math.Trunc(size)
		}
		sizes[i] = amountOf(size)
	}
	return sizes
}

// inheritLimits returns the limits that HTCondor counts for a job on a slot. It
// looks for ConcurrencyLimits in the slot if the job has none, so a job that
// preempts another takes over its limits.
func inheritLimits(j *job, s *slot, own limitList) limitList {
	if _, has := j.ad.Get(nameConcurrencyLimits); !has && s.holder != nil {
		return s.holder.limits
	}
	return own
}

// ignoresRequire reports whether devices are given out whatever RequireGPUs
// says, as a startd with a consumption policy does.
func (m *matcher) ignoresRequire(s *slot) bool {
	return m.predicting && s.family.style == byConsumption
}

// borrowsJobRank reports whether a slot with the given Rank takes the job's own
// Rank for its CurrentRank. A startd with no RANK does, and advertises 0.0.
func (m *matcher) borrowsJobRank(rank classad.Expr) bool { return m.predicting && rank.Equal(float(0)) }
