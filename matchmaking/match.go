package matchmaking

import (
	"cmp"
	"context"

	"github.com/classads-go/classads/classad"
)

// Match reports whether a job and a slot accept each other, under the zero [Policy].
func Match(slot, job *classad.Ad) (bool, error) { return new(Policy).Match(slot, job) }

// Match reports whether the Requirements of a job and of a slot are both true,
// each with the other ad as TARGET. An error means that an evaluation was cut short.
func (p *Policy) Match(slot, job *classad.Ad) (bool, error) {
	for range 2 {
		requirements, _ := job.Get(nameRequirements)
		if v, err := p.Env.Eval(requirements, job, slot); !v.IsTrue() {
			return false, err
		}
		job, slot = slot, job
	}
	return true, nil
}

// A Division is a partitionable slot, split for a job.
type Division struct {
	// Dynamic is the new slot, claimed by the job. Remainder is its parent afterwards.
	Dynamic, Remainder *classad.Ad

	// Taken is what the dynamic slot holds, and Left what the parent still has.
	Taken, Left Resources

	// Cost is the dynamic slot's weight: what the job's submitter is charged.
	Cost Amount
}

// Split divides a partitionable slot for a job, under the zero [Policy].
func Split(slot, job *classad.Ad) (Division, error) { return new(Policy).Split(slot, job) }

// Split divides a partitionable slot for a job. It changes neither ad.
//
// The size comes from the slot's Consumption expressions if it has any, and else
// from the job's requests, rounded. Both ads' Requirements must hold, and the
// slot's must hold again on the dynamic slot, where TotalSlots has grown. The
// error is a [*Refusal] unless the policy is invalid.
func (p *Policy) Split(slot, job *classad.Ad) (Division, error) {
	m, err := newMatcher(*p)
	if err != nil {
		return Division{}, err
	}
	m.begin(context.Background())
	m.policy.SlotConstraint = boolean(true)
	m.load([]*classad.Ad{slot})
	if len(m.problems) > 0 {
		return Division{}, &Refusal{Cause: BadSlot, Slot: m.problems[0].Slot, Err: m.problems[0].Err}
	}
	s := m.slots[0]
	if !s.partitionable {
		return Division{}, &Refusal{Cause: NotPartitionable, Slot: s.name}
	}
	r := m.requestFor(job)
	var o offer
	if !m.admits(&r) || !m.judge(&r, s, &o) {
		return Division{}, m.refusalBy(s)
	}
	c, _ := m.grant(r.job, &o)
	return Division{
		Dynamic: m.exportClaim(c), Remainder: m.export(s),
		Taken: s.resources(c.cut.sizes), Left: s.resources(s.free), Cost: c.weight,
	}, nil
}

// requestFor starts an attempt for a job that is in no queue.
func (m *matcher) requestFor(ad *classad.Ad) request {
	fields := m.record(ad)
	j, name := m.readJob(&fields)
	if j.submitter = m.ledger.submitters[name]; j.submitter == nil {
		j.submitter = m.ledger.newSubmitter(name)
	}
	if m.live {
		j.submitter.age(m.now, m.policy.Shares.HalfLife)
	}
	r := m.newRequest(&j, j.submitter.group)
	m.classify(&r)
	r.fault = cmp.Or(fields.err, r.fault)
	return r
}

// admits reports whether a classified job may look for a slot at all.
func (m *matcher) admits(r *request) bool {
	if r.fault != nil {
		return m.refuse(Refusal{Cause: BadJob, Err: r.fault})
	}
	return m.withinLimits(r.kind.limits)
}

// refusalBy returns the last refusal, as that of s if that is not nil.
func (m *matcher) refusalBy(s *slot) *Refusal {
	r := m.refusal
	if s != nil {
		r.Slot = s.name
	}
	return &r
}
