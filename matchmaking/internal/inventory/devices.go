package inventory

import (
	"slices"

	"github.com/classads-go/classads/matchmaking/internal/ads"
	"github.com/classads-go/classads/matchmaking/internal/supply"
)

// deviceLists go by the family's resources. They are nil for a slot that names no
// devices, as is the list for a resource that has none.
type deviceLists struct {
	all  [][]supply.Device
	free [][]supply.Device // nil until needed
}

// AllDevices returns the slot's devices by resource, free or not.
func (inv *Inventory) AllDevices(s *Slot) [][]supply.Device { return inv.devicesOf(s).all }

// FreeDevices returns the slot's devices that no claim has, by resource.
func (inv *Inventory) FreeDevices(s *Slot) [][]supply.Device {
	lists := inv.devicesOf(s)
	if lists.free != nil || lists.all == nil {
		return lists.free
	}
	lists.free = make([][]supply.Device, len(lists.all))
	for i, all := range lists.all {
		if all == nil {
			continue
		}
		taken := map[string]bool{}
		for _, c := range s.children {
			for _, d := range c.devicesOf(s.family.Resources[i]) {
				taken[d.ID] = true
			}
		}
		lists.free[i] = slices.DeleteFunc(slices.Clone(all), func(d supply.Device) bool { return taken[d.ID] })
	}
	return lists.free
}

func (s *Slot) forgetFreeDevices() {
	if s.devices != nil {
		s.devices.free = nil
	}
}

// devicesOf gathers the devices that the slot's ad lists, and those of the children
// that came with it.
func (inv *Inventory) devicesOf(s *Slot) *deviceLists {
	if s.devices != nil {
		return s.devices
	}
	all := supply.ReadDevices(inv.evaluator.Fields(s.base), s.family.Resources)
	for i, r := range s.family.Resources {
		var held []supply.Device
		for _, c := range s.children {
			if c.inHost {
				held = append(held, c.devicesOf(r)...)
			}
		}
		if len(held) == 0 {
			continue
		}
		if all == nil {
			all = make([][]supply.Device, len(s.family.Resources))
		}
		fields := inv.evaluator.Fields(s.base)
		all[i] = supply.MergeDevices(all[i], held, ads.SplitList(fields.Text(r.Assigned)))
	}
	s.devices = &deviceLists{all: all}
	return s.devices
}

// HasDevices reports whether a claim on part of a slot may hold a named device.
func (c *Claim) HasDevices() bool { return c.cut.Devices != nil }

func (c *Claim) devicesOf(r *ads.Resource) []supply.Device {
	if c.cut.Devices == nil {
		return nil
	}
	return c.cut.DevicesOf(c.family.Position(r.Name))
}

// DeviceIDs returns the ids of the devices that a claim holds, by resource, or nil.
func (inv *Inventory) DeviceIDs(c *Claim) map[string][]string {
	devices := c.cut.Devices
	if c.host == nil {
		devices = inv.AllDevices(c.slot)
	}
	var ids map[string][]string
	for i, list := range devices {
		if len(list) == 0 || i >= len(c.family.Resources) {
			continue
		}
		if ids == nil {
			ids = map[string][]string{}
		}
		ids[c.family.Resources[i].Name.String()] = supply.IDs(list)
	}
	return ids
}
