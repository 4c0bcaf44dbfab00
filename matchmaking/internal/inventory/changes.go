package inventory

import "github.com/classads-go/classads/matchmaking/internal/account"

// TakeChanges calls visit with the id of each slot that has been added, changed or
// removed since the last call. An inventory has one reader of its changes.
func (inv *Inventory) TakeChanges(visit func(id int32)) {
	for _, id := range inv.changes {
		inv.logged[id] = false
		visit(id)
	}
	inv.changes = inv.changes[:0]
}

// HasChanges reports whether TakeChanges has any to give.
func (inv *Inventory) HasChanges() bool { return len(inv.changes) > 0 }

// ShowAccounts makes claimed slots show their holders' present usage and priority.
func (inv *Inventory) ShowAccounts() {
	inv.ledger.Publish(func(g *account.Gauge) {
		inv.accountsShown++
		for s := range inv.watchers[g] {
			inv.changed(s)
		}
		delete(inv.watchers, g)
	})
}

// changed is the one place that notes a change to a slot.
func (inv *Inventory) changed(s *Slot) {
	s.partial.ad, s.watching = nil, 0
	if !inv.logged[s.id] {
		inv.logged[s.id] = true
		inv.changes = append(inv.changes, s.id)
	}
	// What a parent can offer by evicting depends on its dynamic slots.
	if host := s.Host(); host != nil && inv.policy.Preemption.Partitionable {
		inv.changed(host)
	}
}

// machineChanged follows a change to a machine's slots or claims, which every slot
// of the machine can show.
func (inv *Inventory) machineChanged(m *Machine) {
	m.version++
	if m.backfill > 0 {
		for _, s := range m.slots {
			inv.refresh(s)
		}
	}
	if !m.watched {
		return
	}
	m.watched = false
	notify := func(s *Slot) {
		if s != nil && s.watching&machineParts != 0 {
			inv.changed(s)
		}
	}
	for _, s := range m.slots {
		notify(s)
		for _, c := range s.children {
			notify(c.slot)
		}
	}
}

// watch has the slot logged when a part that it takes from elsewhere changes. Few
// policies read such parts, so a slot watches one only once it has been read.
func (inv *Inventory) watch(s *Slot, parts Part) {
	if s.original != nil {
		s = s.original
	}
	parts &^= s.watching
	s.watching |= parts
	if parts&machineParts != 0 {
		s.machine.watched = true
	}
	if s.holder == nil || parts&accountParts == 0 {
		return
	}
	for _, g := range s.holder.gauges(parts) {
		if inv.watchers[g] == nil {
			inv.watchers[g] = map[*Slot]bool{}
		}
		inv.watchers[g][s] = true
	}
}

// unwatch forgets a slot whose holder is leaving.
func (inv *Inventory) unwatch(s *Slot) {
	if len(inv.watchers) == 0 {
		return
	}
	for _, g := range s.holder.gauges(accountParts) {
		delete(inv.watchers[g], s)
		if len(inv.watchers[g]) == 0 {
			delete(inv.watchers, g)
		}
	}
}

// gauges returns the figures behind the given parts of the claim's slot.
func (c *Claim) gauges(parts Part) []*account.Gauge {
	var gauges []*account.Gauge
	holder := c.Submitter
	if parts&HolderPriority != 0 {
		gauges = append(gauges, &holder.ShownPriority, &holder.ShownFloor)
	}
	if parts&HolderUsage != 0 {
		gauges = append(gauges, &holder.ShownUsage)
	}
	if parts&GroupUsage != 0 {
		gauges = append(gauges, &holder.Group.ShownUsage, &holder.Group.ShownQuota)
	}
	return gauges
}
