package inventory

import (
	"slices"

	"github.com/classads-go/classads/matchmaking/internal/ads"
	"github.com/classads-go/classads/matchmaking/internal/slotname"
)

const maxDynamicNumber = 1 << 30

// nextNumber returns the number for a slot's next dynamic slot: one past the highest
// in use, or further if another slot of the machine has the name that this gives.
func (inv *Inventory) nextNumber(s *Slot) int {
	if s.highest < 0 {
		s.highest = max(s.highestUnseenNumber(), s.floorNumber)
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

// highestUnseenNumber accounts for children that the slot's ad tells of, but whose
// own ads were not given.
func (s *Slot) highestUnseenNumber() int {
	if s.unseen == 0 {
		return 0
	}
	count, _ := ads.Literal(s.base, ads.NumDynamicSlots).Int()
	highest := int(min(count, maxDynamicNumber))
	names, _ := ads.Literal(s.base, ads.ChildName).List()
	for _, v := range names {
		name, _ := v.Text()
		_, number := slotname.Parents(name)
		highest = max(highest, min(number, maxDynamicNumber))
	}
	return highest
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
