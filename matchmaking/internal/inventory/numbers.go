package inventory

import (
	"slices"

	"github.com/classads-go/classads/matchmaking/internal/slotad"
	"github.com/classads-go/classads/matchmaking/internal/slotname"
)

// nextNumber returns the number for a slot's next dynamic slot: one past the highest
// in use, or further if another slot of the machine has the name that this gives.
func (inv *Inventory) nextNumber(s *Slot) int {
	if s.highest < 0 {
		s.highest = s.floorNumber
		if s.unseen > 0 {
			s.highest = max(s.highest, slotad.HighestNumber(s.base))
		}
		for _, c := range s.children {
			s.highest = max(s.highest, c.number)
		}
	}
	number := s.highest + 1
	for len(s.machine.slots) > 1 && inv.IsTaken(slotname.Dynamic(s.name, number)) && !s.wouldEvict(number) {
		number++
	}
	return number
}

// wouldEvict reports whether s is a trial copy whose original has a child with the number. The
// number is above those of the copy's own children, so that child is one that the trial evicts.
func (s *Slot) wouldEvict(number int) bool {
	return s.original != nil && s.original.hasChild(number)
}

func (s *Slot) hasChild(number int) bool {
	return slices.ContainsFunc(s.children, func(c *Claim) bool { return c.number == number })
}

// IsTaken reports whether any slot has a name, published or not.
func (inv *Inventory) IsTaken(name string) bool {
	if inv.byName[name] != nil {
		return true
	}
	parents, number := slotname.Parents(name)
	for _, parentName := range parents {
		parent := inv.byName[parentName]
		if parent == nil || parent.highest >= 0 && number > parent.highest {
			continue
		}
		if parent.hasChild(number) {
			return true
		}
	}
	return false
}
