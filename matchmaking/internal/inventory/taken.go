package inventory

import (
	"slices"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/matchmaking/internal/ads"
	"github.com/classads-go/classads/matchmaking/internal/slotad"
	"github.com/classads-go/classads/matchmaking/internal/supply"
)

// Taken describes what claims have changed in the ad of a static or partitionable slot, so
// that [Inventory.Emptied] can undo it however old the ad has grown. Its attributes are:
// the amounts and devices that are held, the ChildName of each dynamic slot, how far those
// have raised TotalSlots (undefined if the ad had none), and a State if the slot is claimed.
func (inv *Inventory) Taken(s *Slot) []classad.Attr {
	var taken []classad.Attr
	switch {
	case s.machine.dynamic == 0:
	case s.givenSlots < 0:
		taken = append(taken, ads.Attr(ads.TotalSlots, classad.Undefined().Expr()))
	default:
		taken = append(taken, ads.Int(ads.TotalSlots, s.machine.dynamic))
	}
	if s.holder != nil {
		return append(taken, ads.Text(ads.State, "Claimed"))
	}

	whole := slices.Clone(s.own)
	var names []classad.Expr
	for _, c := range s.children {
		c.AddTo(whole, s.family)
		names = append(names, classad.String(c.SlotName()).Expr())
	}
	if len(names) > 0 {
		taken = append(taken, ads.Attr(ads.ChildName, classad.ListOf(names...)))
	}
	for i, r := range s.family.Resources {
		held := whole[i].Sub(s.free[i])
		if s.primaryUse != nil && r != ads.Disk {
			held = held.Add(s.primaryUse[i])
		}
		if held.Float64() != 0 {
			taken = append(taken, ads.Attr(r.Name, held.Expr()))
		}
		if devices := inv.heldDevices(s, i); len(devices) > 0 {
			taken = append(taken, ads.Attr(r.Available, supply.ListOf(devices)))
		}
	}
	return taken
}

// Emptied is [slotad.Emptied] under the inventory's policy.
func (inv *Inventory) Emptied(ad, taken *classad.Ad) *classad.Ad {
	return slotad.Emptied(inv.evaluator, ad, taken, inv.printer.jobAttrs)
}

func (inv *Inventory) heldDevices(s *Slot, i int) []supply.Device {
	all := supply.Cut{Devices: inv.AllDevices(s)}
	free := supply.Cut{Devices: inv.FreeDevices(s)}
	isFree := map[string]bool{}
	for _, d := range free.DevicesOf(i) {
		isFree[d.ID] = true
	}
	return slices.DeleteFunc(slices.Clone(all.DevicesOf(i)), func(d supply.Device) bool { return isFree[d.ID] })
}
