package matchmaking

import (
	"context"

	"github.com/classads-go/classads/classad"
)

// A Pair is a job and a slot as the matchmaker sees them: the facts behind a
// [Candidate], all of them and not only the first to fail.
type Pair struct {
	Slot string

	// JobAd has the submitter's usage added, and requests replaced by what they
	// consume. SlotAd is the slot as the cycle left it.
	JobAd, SlotAd *classad.Ad

	// Need is the least that the job would take. Size is what a partitionable slot
	// has left, or all that another slot holds, claimed or not.
	Need, Size Resources

	// Holder is the submitter that has claimed the slot, or "".
	Holder string

	// Limits are the job's concurrency limits, as they evaluate on this slot.
	Limits []LimitUse
}

// A LimitUse is how much of a concurrency limit a job would take, and how much is taken.
type LimitUse struct {
	Name   string `json:"name"`
	Weight Amount `json:"weight"`
	InUse  Amount `json:"in_use"`
	Max    Amount `json:"max"`

	// Capped is false if Max is only HTCondor's default, which no pool reaches.
	Capped bool `json:"capped"`
}

// Pairs calls visit with the job paired with each slot that [Result.Candidates]
// asks, in the order of the input, or with the named ones. Slots that were left
// out are passed over. visit must not call the Result's methods.
func (r *Result) Pairs(ctx context.Context, job *classad.Ad, visit func(Pair), slots ...string) error {
	r.mu.Lock()
	defer r.mu.Unlock()
	c := r.cycle
	c.resume(ctx)
	c.publish()
	request := c.requestFor(job)
	show := func(s *slot) {
		if c.spend(stepsPerAd); s != nil && s.fault == nil && !c.abandoned(&request) {
			visit(c.fullPair(&request, s))
		}
	}
	for _, name := range slots {
		show(c.byName[name])
	}
	for _, s := range c.slots {
		if len(slots) == 0 && s.isListed() {
			show(s)
		}
	}
	return c.halted
}

func (m *matcher) fullPair(r *request, s *slot) Pair {
	var pl plan
	if s.family.style == byConsumption {
		pl = m.sizingOn(r, s).plans[0]
	} else {
		pl = m.requested(r, s, nil)
	}
	pair := Pair{
		Slot: s.name, JobAd: r.adWithStanding(), SlotAd: m.withHolderStanding(s, m.export(s)),
		Need: s.resources(pl.sizes), Size: s.resources(s.free),
	}
	if len(pl.rewrites) > 0 {
		pair.JobAd = pair.JobAd.With(pl.rewrites...)
	}
	if s.holder != nil {
		pair.Holder = s.holder.submitter.name
	}
	for _, use := range m.limitsOn(r, s).uses {
		most := m.ledger.maximum(use.name)
		pair.Limits = append(pair.Limits, LimitUse{use.name, use.weight, m.ledger.counts[use.name], most, most.float != defaultLimit})
	}
	m.reads.clear()
	return pair
}
