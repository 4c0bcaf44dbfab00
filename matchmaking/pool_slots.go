package matchmaking

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/classads-go/classads/classad"
)

// Add puts a static or partitionable slot in the pool. A name that is there
// already gets [ErrDuplicate].
func (p *Pool) Add(slot *classad.Ad) error {
	p.mu.Lock()
	defer p.mu.Unlock()
	m := p.enter(context.Background())
	s, err := m.readEmptySlot(slot)
	if err != nil {
		return err
	}
	if m.byName[s.name] != nil {
		return fmt.Errorf("%w slot %s", ErrDuplicate, s.name)
	}
	m.insert(s)
	m.offer(s)
	return nil
}

// Update replaces the ad of the slot with the same Name, and keeps its claims.
// The ad shows the slot as it would be without them: the pool deducts them
// itself. A slot that has shrunk below its claims takes no job until it has room.
func (p *Pool) Update(slot *classad.Ad) error {
	p.mu.Lock()
	defer p.mu.Unlock()
	m := p.enter(context.Background())
	s, err := m.readEmptySlot(slot)
	if err != nil {
		return err
	}
	old := m.byName[s.name]
	switch {
	case old == nil:
		return fmt.Errorf("%w: %s", ErrUnknownSlot, s.name)
	case old.dynamic || old.partitionable != s.partitionable && len(old.claims()) > 0:
		return fmt.Errorf("slot %s cannot change its type while it is claimed", s.name)
	}
	if c := old.holder; c != nil {
		c.submitter.age(m.now, m.policy.Shares.HalfLife)
	}
	m.replace(old, s)
	m.memo.forgetFaults()
	return nil
}

// Remove takes a slot out of the pool, and returns the claims that this ended.
func (p *Pool) Remove(name string) ([]*Claim, error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	m := p.enter(context.Background())
	s := m.byName[name]
	if s == nil || s.holder != nil && s.holder.host != nil {
		return nil, fmt.Errorf("%w: %s", ErrUnknownSlot, name)
	}
	var ended []*Claim
	for _, c := range slices.Clone(s.claims()) {
		ended = append(ended, p.claims[c])
		p.release(c)
	}
	m.remove(s)
	m.memo.forgetFaults()
	p.removed++
	p.tidy()
	return ended, nil
}

func (m *matcher) readEmptySlot(ad *classad.Ad) (*slot, error) {
	s, err := m.readSlot(ad)
	fields := m.record(ad)
	switch {
	case s.name == "":
		return nil, errors.New("a slot ad needs a Name")
	case err != nil:
	case s.dynamic || isClaimed(&fields):
		err = errors.New("it is dynamic or claimed; only NewPool takes such slots")
	case slices.ContainsFunc(s.free, func(a Amount) bool { return a.float < 0 }):
		err = errors.New("a resource is negative")
	default:
		return s, nil
	}
	return nil, Problem{Slot: s.name, Err: err}
}

// impose makes an offer of s without asking it.
func (m *matcher) impose(r *request, s *slot, o *offer) bool {
	m.reads.clear()
	*o = offer{slot: s, cost: s.weight, limits: r.kind.limits}
	if r.kind.limitsVary {
		o.limits = m.limitsOn(r, s)
	}
	if !s.partitionable {
		return s.holder == nil || m.refuseClaimed(s.holder)
	}
	plans := m.sizingOn(r, s).plans
	pl := &plans[max(slices.IndexFunc(plans, func(pl plan) bool { return m.fits(s, &pl) }), 0)]
	o.cut.sizes = pl.sizes
	if pl.invalid != nil || s.fault != nil {
		o.cut.sizes = m.requested(r, blankSlot(s.family), nil).sizes
		for i, size := range pl.sizes {
			if size.float > 0 {
				o.cut.sizes[i] = size
			}
		}
	}
	p := m.pair(r, s, pl.rewrites)
	m.chooseDevices(&p, &o.cut) // with too few free, the amount still counts
	o.cost, _ = m.weigh(p.withCut(&o.cut), o.cut.sizes)
	return true
}

// claims returns the claims on a static or partitionable slot.
func (s *slot) claims() []*claim {
	if c := s.holder; c != nil && c.host == nil {
		return []*claim{c}
	}
	return s.children
}

// replace puts s in the place of old, and moves old's claims to it.
func (m *matcher) replace(old, s *slot) {
	s.id, s.machine = old.id, old.machine
	m.slots[s.id], m.byName[s.name] = s, s
	s.machine.slots[slices.Index(s.machine.slots, old)] = s
	m.weight = m.weight.Add(s.weight.Sub(old.weight))
	m.join(s)
	m.leave(old.family)

	if c := old.holder; c != nil {
		m.ledger.refund(c)
		if c.job == nil {
			s.base = withClaimOf(s.base, old.base)
			m.reconsider(s)
		}
		c.slot, c.weight, s.holder = s, s.weight, c
		m.ledger.charge(c)
	}
	for _, c := range old.children {
		c.host, c.inHost = s, false
		s.machine.dynamic--
		m.giveOut(s, c)
	}
	if len(s.children) > 0 {
		m.changed(s)
	}
	m.offer(s)
}

// withClaimOf copies the claim that another ad shows.
func withClaimOf(ad, claimed *classad.Ad) *classad.Ad {
	var attrs []classad.Attr
	for _, name := range slices.Concat(claimAttrs, claimStateAttrs) {
		if x, ok := claimed.Get(name); ok {
			attrs = append(attrs, attr(name, x))
		}
	}
	return ad.With(attrs...)
}

var claimStateAttrs = []classad.Name{
	nameState, nameActivity, nameCurrentRank, nameRetirementLeft, nameEnteredState, nameEnteredActivity,
}

// compact closes the gaps that removed slots left, keeping the order of the rest.
func (m *matcher) compact() {
	m.slots = slices.Clone(slices.DeleteFunc(m.slots, func(s *slot) bool { return s == nil }))
	m.index = index{clock: m.index.clock, serial: m.index.serial, stamps: make([]int64, len(m.slots))}
	for id, s := range m.slots {
		s.id = int32(id)
		m.index.touch(s)
	}
}
