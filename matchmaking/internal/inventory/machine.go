package inventory

import (
	"slices"

	"github.com/classads-go/classads/matchmaking/internal/ads"
	"github.com/classads-go/classads/matchmaking/internal/slotname"
	"github.com/classads-go/classads/matchmaking/internal/supply"
	"github.com/classads-go/classads/matchmaking/model"
)

// A Machine is the slots that count towards one TotalSlots.
type Machine struct {
	name     string
	slots    []*Slot // all but the dynamic slots whose parent is here
	dynamic  int64   // the children of those
	backfill int     // how many of the slots are backfill slots
	draining bool

	version int64 // counts its changes
	watched bool  // whether any of its slots watches it
}

// Name returns the machine's name.
func (m *Machine) Name() string { return m.name }

// Slots returns its static and partitionable slots.
func (m *Machine) Slots() []*Slot { return m.slots }

// IsDraining reports whether it takes no more jobs.
func (m *Machine) IsDraining() bool { return m.draining }

// Machine returns the named machine, or nil.
func (inv *Inventory) Machine(name string) *Machine { return inv.machines[name] }

// SetDraining stops or resumes the offering of a machine's slots. Its claims stand.
func (inv *Inventory) SetDraining(m *Machine, draining bool) {
	m.draining = draining
	for _, s := range m.slots {
		inv.changed(s)
		for _, c := range s.children {
			if c.slot != nil {
				inv.changed(c.slot)
			}
		}
	}
}

// enrol puts a slot that has no parent here on its machine.
func (inv *Inventory) enrol(s *Slot) {
	name := slotname.Machine(s.name)
	m := inv.machines[name]
	if m == nil {
		m = &Machine{name: name}
		inv.machines[name] = m
	}
	s.machine = m
	m.slots = append(m.slots, s)
	if s.backfill {
		m.backfill++
	}
}

// unenrol undoes enrol.
func (inv *Inventory) unenrol(s *Slot) {
	m := s.machine
	m.slots = slices.DeleteFunc(m.slots, func(other *Slot) bool { return other == s })
	if s.backfill {
		m.backfill--
	}
	if len(m.slots) == 0 {
		delete(inv.machines, m.name)
	}
}

// totalSlots returns the slot's TotalSlots. For an ad that has none, it is what a
// startd would count.
func (s *Slot) totalSlots() int64 {
	if host := s.Host(); host != nil && host.givenSlots < 0 {
		return host.totalSlots()
	}
	if s.givenSlots >= 0 {
		return s.givenSlots + s.machine.dynamic - s.givenDynamic
	}
	total := int64(len(s.machine.slots)) + s.machine.dynamic
	for _, sibling := range s.machine.slots {
		total += int64(sibling.unseen)
	}
	return total
}

// A machine with backfill slots offers its resources twice: once through those, and
// once through its other, primary slots. Only disk is not shared.

// held returns what the claims on the machine's backfill slots, or on its primary
// slots, have of the family's resources.
func (m *Machine) held(f *supply.Family, backfill bool) []model.Amount {
	held := make([]model.Amount, len(f.Resources))
	for _, s := range m.slots {
		if s.backfill == backfill {
			for _, c := range s.Claims() {
				c.AddTo(held, f)
			}
		}
	}
	return held
}

// lessPrimaryUse returns a backfill slot's amounts, less what primary slots have taken since its
// base was made. Any other slot's come back as they are.
func (s *Slot) lessPrimaryUse(own []model.Amount) []model.Amount {
	if !s.backfill {
		return own
	}
	free := slices.Clone(own)
	for i, held := range s.machine.held(s.family, false) {
		if s.primaryUse != nil {
			held = held.Sub(s.primaryUse[i])
		}
		if s.family.Resources[i] != ads.Disk {
			free[i] = ads.NonNegative(free[i].Sub(held))
		}
	}
	return free
}

// Uncontested returns how much a job could take of a slot without using what a job
// on the other side of its machine, backfill or primary, is using. It returns nil
// if that is all of [Slot.Free].
func (s *Slot) Uncontested() []model.Amount {
	m := s.machine
	if m.backfill == 0 || s.holder != nil || s.backfill && s.partitionable {
		return nil
	}
	spare := make([]model.Amount, len(s.free))
	for _, sibling := range m.slots {
		if sibling.backfill == s.backfill && sibling.holder == nil {
			s.family.Add(spare, sibling.family, sibling.free)
		}
	}
	for i, held := range m.held(s.family, !s.backfill) {
		if s.family.Resources[i] != ads.Disk {
			spare[i] = ads.NonNegative(spare[i].Sub(held))
		}
	}
	return spare
}
