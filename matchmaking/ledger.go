package matchmaking

// A ledger is the pool-wide accounts: who uses how much weight, and how much of
// each concurrency limit is in use. Like a slot's free resources, they are all
// exact Amounts, so that a claim and its release cancel.
type ledger struct {
	shares *Shares

	maxima map[string]Amount
	counts map[string]Amount

	submitters map[string]*submitter
	last       *submitter // jobs come in runs
	groups     []*group   // parents before children; the first is the root

	moved []*gauge // those whose shown value is out of date
}

// A gauge is a usage that claimed slots show to policies.
type gauge struct {
	usage Amount

	// shown lags usage until the ledger is published. readers are the slots that
	// an evaluation has read it from.
	shown   float64
	moved   bool
	readers []*slot
}

func (l *ledger) open(policy *Policy) (err error) {
	l.shares = &policy.Shares
	if err := l.shares.validate(); err != nil {
		return err
	}
	if l.maxima, err = limitMaxima(policy.Limits); err != nil {
		return err
	}
	l.groups, err = buildGroups(l.shares.Groups)
	return err
}

func (l *ledger) charge(c *claim) {
	l.addUsage(c.submitter, c.weight)
	l.count(c.limits, Amount.Add)
	c.submitter.claims++
}

func (l *ledger) refund(c *claim) {
	l.addUsage(c.submitter, Amount{}.Sub(c.weight))
	l.count(c.limits, Amount.Sub)
	c.submitter.claims--
}

func (l *ledger) count(limits limitList, apply func(Amount, Amount) Amount) {
	for _, use := range limits.uses {
		if l.counts == nil {
			l.counts = map[string]Amount{}
		}
		if count := apply(l.counts[use.name], use.weight); count.float != 0 {
			l.counts[use.name] = count
		} else {
			delete(l.counts, use.name)
		}
	}
}

func (l *ledger) addUsage(s *submitter, change Amount) {
	l.move(&s.gauge, change)
	l.move(&s.group.gauge, change)
	for g := s.group; g != nil; g = g.parent {
		g.treeUsage = g.treeUsage.Add(change)
	}
}

func (l *ledger) move(g *gauge, change Amount) {
	g.usage = g.usage.Add(change)
	if !g.moved {
		g.moved = true
		l.moved = append(l.moved, g)
	}
}

// watch notes that what is known about s hangs on its holder's usage.
func (l *ledger) watch(s *slot) {
	s.watchesUsage = true
	holder := s.holder.submitter
	holder.readers = append(holder.readers, s)
	if l.hasGroups() {
		holder.group.readers = append(holder.group.readers, s)
	}
}

// publish shows the present usage in claimed slots, and forgets what was known
// about those that showed another.
func (m *matcher) publish() {
	for _, g := range m.ledger.moved {
		g.shown, g.moved = g.usage.float, false
		for _, s := range g.readers {
			if !s.watchesUsage {
				continue
			}
			m.index.touch(s)
			if c := s.holder; c != nil && c.host != nil && m.evicts() {
				m.index.touch(c.host)
			}
		}
		g.readers = g.readers[:0]
	}
	clear(m.ledger.moved)
	m.ledger.moved = m.ledger.moved[:0]
}

// A bound is a ceiling or a quota that a claim would count against.
type bound struct {
	cause Cause
	name  string
	left  Amount
	// covers reports whether a submitter's usage counts against the bound.
	covers func(*submitter) bool
}

// boundsOn returns the submitter's ceiling and, if withQuotas is set, the quotas
// of its group and the groups above it, where they accept no surplus.
func boundsOn(s *submitter, withQuotas bool) []bound {
	var bounds []bound
	if s.ceiling >= 0 {
		bounds = append(bounds, bound{Ceiling, s.name, amountOf(s.ceiling).Sub(s.usage),
			func(other *submitter) bool { return other == s }})
	}
	for g := s.group; withQuotas && g != nil; g = g.parent {
		if !g.AcceptSurplus {
			bounds = append(bounds, bound{GroupQuota, g.Name, amountOf(g.hardQuota()).Sub(g.treeUsage), g.contains})
		}
	}
	return bounds
}

// within reports whether a claim of the given cost, which ends the given claims,
// stays within all the bounds.
func (m *matcher) within(bounds []bound, cost Amount, ending []*claim) bool {
	for _, b := range bounds {
		left := b.left
		for _, c := range ending {
			// A retiring job keeps its share for now.
			if b.covers(c.submitter) && !c.lingers {
				left = left.Add(c.weight)
			}
		}
		if cost.Cmp(left) > 0 {
			return m.refuse(Refusal{Cause: b.cause, Name: b.name, Need: cost, Have: nonNegative(left)})
		}
	}
	return true
}

// ending returns the claims that accepting the offer would end.
func (o *offer) ending() []*claim {
	if o.slot.holder != nil {
		return []*claim{o.slot.holder}
	}
	return o.victims
}
