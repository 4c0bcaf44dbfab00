package inventory

import (
	"errors"
	"fmt"
	"slices"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/matchmaking/internal/slotad"
	"github.com/classads-go/classads/matchmaking/model"
)

// Add puts in a static or partitionable slot that nobody has claimed.
func (inv *Inventory) Add(ad *classad.Ad) error {
	s, err := inv.readEmptySlot(ad)
	if err != nil {
		return err
	}
	if inv.IsTaken(s.name) {
		return fmt.Errorf("%w slot %s", model.ErrDuplicate, s.name)
	}
	inv.insert(s)
	inv.enrol(s)
	inv.claimsChanged(s)
	return nil
}

// Replace gives the slot of the same name a new ad, and keeps its claims. The ad
// shows the slot as it would be without them.
func (inv *Inventory) Replace(ad *classad.Ad) error {
	s, err := inv.readEmptySlot(ad)
	if err != nil {
		return err
	}
	old := inv.byName[s.name]
	switch {
	case old == nil:
		return fmt.Errorf("%w: %s", model.ErrUnknownSlot, s.name)
	case old.dynamic || old.partitionable != s.partitionable && len(old.Claims()) > 0:
		return fmt.Errorf("slot %s cannot change its type while it is claimed", s.name)
	}

	m := old.machine
	s.id, s.order, s.machine = old.id, old.order, m
	inv.slots[s.id], inv.byName[s.name], m.slots[slices.Index(m.slots, old)] = s, s, s
	if inv.inOrder != nil {
		at, _ := slices.BinarySearchFunc(inv.inOrder, s, byOrder)
		inv.inOrder[at] = s
	}
	inv.weight = inv.weight.Add(s.weight.Sub(old.weight))
	inv.families.Join(s.family)
	inv.families.Leave(old.family)
	if old.backfill {
		m.backfill--
	}
	if s.backfill {
		m.backfill++
	}
	inv.moveClaims(old, s)
	inv.claimsChanged(s)
	return nil
}

func (inv *Inventory) moveClaims(old, s *Slot) {
	if c := old.holder; c != nil {
		inv.unwatch(old)
		inv.ledger.Age(c.Submitter, inv.evaluator.Now())
		inv.ledger.Refund(&c.Charge)
		c.slot, c.Weight, s.holder = s, s.weight, c
		inv.ledger.Add(&c.Charge)
		if c.successor != nil {
			c.successor.slot = s
		}
		if c.published {
			s.base, s.vacant = slotad.WithClaimOf(s.base, old.base, inv.printer.jobAttrs), s.base
		}
	}
	for _, c := range old.children {
		c.host, c.inHost = s, false
		s.machine.dynamic--
		s.giveOut(c)
	}
}

// Remove takes out a static or partitionable slot that has no claims.
func (inv *Inventory) Remove(s *Slot) {
	inv.discard(s)
	inv.unenrol(s)
	inv.machineChanged(s.machine)
}

func (inv *Inventory) readEmptySlot(ad *classad.Ad) (*Slot, error) {
	s, err := inv.readSlot(ad)
	fields := inv.evaluator.Fields(ad)
	switch {
	case s.name == "":
		return nil, errors.New("a slot ad needs a Name")
	case err != nil:
	case s.dynamic || slotad.IsClaimed(&fields):
		err = errors.New("it is dynamic or claimed; only NewPool takes such slots")
	case slices.ContainsFunc(s.free, func(a model.Amount) bool { return a.Float64() < 0 }):
		err = errors.New("a resource is negative")
	default:
		return s, nil
	}
	return nil, model.Problem{Slot: s.name, Err: err}
}
