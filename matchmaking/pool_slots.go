package matchmaking

import (
	"fmt"
	"slices"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/matchmaking/internal/inventory"
)

// Add puts a static or partitionable slot in the pool. A name that is there
// already gets [ErrDuplicate].
func (p *Pool) Add(slot *classad.Ad) error {
	p.enterNow()
	defer p.leave()
	return p.table.Inventory.Add(emptied(p.table.Inventory, slot))
}

// Update replaces the ad of the slot with the same Name, and keeps its claims.
// The ad shows the slot as it would be without them, or else comes from [Pool.Ads], and
// so says what they have taken. A slot that has shrunk below its claims takes no job
// until it has room.
func (p *Pool) Update(slot *classad.Ad) error {
	p.enterNow()
	defer p.leave()
	return p.table.Inventory.Replace(emptied(p.table.Inventory, slot))
}

// Remove takes a slot out of the pool, and returns the claims that this ended.
func (p *Pool) Remove(name string) ([]*Claim, error) {
	p.enterNow()
	defer p.leave()
	s := p.table.Inventory.Named(name)
	if s == nil || s.Host() != nil {
		return nil, fmt.Errorf("%w: %s", ErrUnknownSlot, name)
	}
	var ended []*Claim
	for _, c := range slices.Clone(s.Claims()) {
		ended = append(ended, p.release(c))
	}
	p.table.Inventory.Remove(s)
	return ended, nil
}

// Slots returns how full each static and partitionable slot is.
func (p *Pool) Slots() []SlotUse {
	p.enterNow()
	defer p.leave()
	return p.table.Inventory.Uses()
}

// A Machine is the slots of a [Pool] whose names agree after the first @. A slot with no @
// in its name is a machine by itself.
type Machine struct {
	Name     string
	Draining bool
	Slots    []SlotUse
	Claims   []*Claim
}

// Machine describes the named machine. The error wraps [ErrUnknownSlot].
func (p *Pool) Machine(name string) (Machine, error) {
	p.enterNow()
	defer p.leave()
	m, err := p.machineNamed(name)
	if err != nil {
		return Machine{}, err
	}
	machine := Machine{Name: name, Draining: m.IsDraining(), Claims: p.claimsOn(m.Slots())}
	for _, s := range m.Slots() {
		machine.Slots = append(machine.Slots, s.Use())
	}
	return machine, nil
}

// SetDraining stops the named machine from taking jobs, or lets it take them again. Its claims
// stand, and it is empty once they are released. The error wraps [ErrUnknownSlot].
func (p *Pool) SetDraining(machine string, draining bool) error {
	p.enterNow()
	defer p.leave()
	m, err := p.machineNamed(machine)
	if err == nil {
		p.table.Inventory.SetDraining(m, draining)
	}
	return err
}

func (p *Pool) machineNamed(name string) (*inventory.Machine, error) {
	if m := p.table.Inventory.Machine(name); m != nil {
		return m, nil
	}
	return nil, fmt.Errorf("%w on a machine called %s", ErrUnknownSlot, name)
}
