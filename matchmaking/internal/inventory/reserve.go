package inventory

import (
	"slices"

	"github.com/classads-go/classads/matchmaking/model"
)

// A reservation changes what a slot offers and nothing else: no claim is made, and
// the slot's children and TotalSlots stay as they are. It is how a negotiator marks
// its own copy of an ad.

// Withhold takes a slot off offer until [Inventory.DropReservations].
func (inv *Inventory) Withhold(s *Slot) {
	inv.reserve(s)
	s.withheld = true
}

// Reserve deducts amounts and their weight from a slot until [Inventory.DropReservations].
func (inv *Inventory) Reserve(s *Slot, sizes []model.Amount, weight model.Amount) {
	inv.reserve(s)
	s.free = slices.Clone(s.free)
	s.family.Subtract(s.free, s.family, sizes)
	s.weight, inv.weight = s.weight.Sub(weight), inv.weight.Sub(weight)
}

func (inv *Inventory) reserve(s *Slot) {
	if !s.reserved {
		s.reserved = true
		inv.reserved = append(inv.reserved, s)
	}
	inv.changed(s)
}

// DropReservations undoes every Withhold and Reserve.
func (inv *Inventory) DropReservations() {
	for _, s := range inv.reserved {
		s.reserved, s.withheld = false, false
		inv.refresh(s)
	}
	inv.reserved = nil
}

// TrialWith returns a copy of a partitionable slot that offers other amounts. A trial
// copy can be judged, but is in no inventory.
func (inv *Inventory) TrialWith(s *Slot, free []model.Amount) *Slot {
	trial := s.trialCopy()
	trial.free = free
	trial.weight, _ = inv.weigh(trial) // a slot that cannot be weighed is set aside when it really changes
	return trial
}

// TrialWithout returns a copy of a partitionable slot as it would be if the given
// children were released.
func (inv *Inventory) TrialWithout(s *Slot, children []*Claim) *Slot {
	inv.watch(s, machineParts) // the copy has a machine of its own, which does not follow the real one
	devices := *inv.devicesOf(s)
	trial := s.trialCopy()
	trial.machine, trial.devices = new(*s.machine), &devices
	trial.machine.slots = slices.Clone(s.machine.slots)
	trial.machine.slots[slices.Index(s.machine.slots, s)] = trial
	trial.children, trial.departed = slices.Clone(s.children), slices.Clone(s.departed)
	inv.takeBack(trial, children)
	trial.free = trial.lessPrimaryUse(trial.own)
	trial.weight, _ = inv.weigh(trial)
	return trial
}

func (s *Slot) trialCopy() *Slot {
	trial := new(*s)
	trial.original, trial.partial = s, Partial{}
	return trial
}
