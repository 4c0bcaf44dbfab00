package matchmaking

import (
	"cmp"
	"math"
	"slices"

	"github.com/classads-go/classads/classad"
)

// isProtected reports whether no job can take the claim's slot, and if so
// records why.
func (m *matcher) isProtected(c *claim) bool {
	switch {
	case m.live || m.policy.Preemption.Off || c.job != nil || c.successor != nil:
		m.refuseClaimed(c)
	case c.retirement > 0 && !m.policy.Preemption.Early:
		m.refuse(Refusal{Cause: Retiring, Need: amountOf(c.retirement)})
	default:
		return false
	}
	return true
}

// isContestable reports whether some job might take a claimed slot as it is.
// Under the default policy none can, and most slots of a busy pool are claimed.
func (m *matcher) isContestable(s *slot) bool {
	c := s.holder
	if m.isProtected(c) || c.host != nil && m.evicts() {
		return false
	}
	rank, _ := s.base.Get(nameRank)
	return !rank.IsConstant() || m.modeAt(numberOrZero(literal(s.base, nameRank)), c) != barred
}

func (m *matcher) refuseClaimed(c *claim) bool {
	return m.refuse(Refusal{Cause: SlotClaimed, Name: c.submitter.name})
}

// modeFor says how the job could displace the claim, going by the slot's Rank alone.
func (m *matcher) modeFor(p *pairing, c *claim) mode {
	return m.modeAt(numberOrZero(m.evalAttr(p, slotSide, nameRank)), c)
}

func (m *matcher) modeAt(rank float64, c *claim) mode {
	switch {
	case rank > c.rank:
		return byRank
	case rank == c.rank && !m.policy.Preemption.Requirements.Equal(boolean(false)):
		return byPriority
	}
	return barred
}

func numberOrZero(v classad.Value) float64 {
	if f, ok := v.Number(); ok && !math.IsNaN(f) {
		return f
	}
	return 0
}

// mayPreempt decides whether the job may take the claimed slot in p, and sets o.mode.
func (m *matcher) mayPreempt(p *pairing, o *offer) bool {
	c := p.slot.holder
	if m.isProtected(c) {
		return false
	}
	switch o.mode = m.modeFor(p, c); o.mode {
	case byRank:
		return true
	case barred:
		return m.refuseClaimed(c)
	}
	if c.submitter == p.request.job.submitter {
		m.reads.job = append(m.reads.job, nameSubmitterName)
		return m.refuseClaimed(c)
	}
	return m.holds(p, slotSide, m.policy.Preemption.Requirements, PreemptionRequirements)
}

// evicts reports whether dynamic slots are preempted through their parents.
func (m *matcher) evicts() bool {
	return m.policy.Preemption.Partitionable && !m.policy.Preemption.Off && !m.live
}

// judgeEviction decides whether a partitionable slot would take the job once
// some of its dynamic slots were evicted, those that it ranks lowest first.
func (m *matcher) judgeEviction(r *request, s *slot, rankOnly bool, o *offer) bool {
	// Several judgements feed into this one, so all that they read is gathered.
	var names []classad.Name
	var depends dependence
	gather := func() {
		names, depends = append(names, m.reads.job...), depends|m.reads.depends
		m.reads.clear()
	}
	defer func() { m.reads.job, m.reads.depends = append(m.reads.job[:0], names...), depends }()

	m.reads.clear()
	trial := s.detachedCopy()
	var victims []*claim
	worst := byRank
	for _, c := range slices.SortedStableFunc(slices.Values(s.children), func(a, b *claim) int { return cmp.Compare(a.rank, b.rank) }) {
		if c.slot == nil || c.retirement > 0 {
			continue
		}
		var terms offer
		p := m.pair(r, c.slot, nil)
		allowed := m.mayPreempt(&p, &terms) && (!rankOnly || terms.mode == byRank)
		if gather(); !allowed {
			continue
		}
		victims, worst = append(victims, c), max(worst, terms.mode)
		m.takeBack(trial, c)
		trial.weight, _ = m.weigh(m.pair(nil, trial, nil), trial.free)
		ok := m.judge(r, trial, o)
		if !ok && m.refusal.Cause == JobRequirements {
			m.reads.job = append(append(m.reads.job, nameRequirements), r.kind.followed...)
		}
		if gather(); ok {
			o.slot, o.emptied, o.mode, o.victims = s, trial, worst, victims
			return true
		}
	}
	if trial.fault != nil {
		m.setAside(s, trial.fault)
	}
	return m.refuse(Refusal{Cause: SlotClaimed})
}

// detachedCopy returns a copy of a partitionable slot that can be changed freely.
func (s *slot) detachedCopy() *slot {
	c := *s
	c.id, c.refusals, c.machine = detached, nil, &machine{dynamic: s.machine.dynamic}
	c.children, c.departed, c.devices = slices.Clone(s.children), slices.Clone(s.departed), slices.Clone(s.devices)
	for i := range c.devices {
		c.devices[i] = slices.Clone(c.devices[i])
	}
	return &c
}
