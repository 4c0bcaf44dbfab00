package inventory

import (
	"cmp"
	"slices"
	"strings"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/matchmaking/internal/ads"
	"github.com/classads-go/classads/matchmaking/model"
)

// A Device is one unit of a resource whose units have names and properties, such as
// a GPU. A slot lists its free ones, as in AvailableGPUs = { GPUs_GPU_a }.
type Device struct {
	ID      string
	Element classad.Expr // of that list
}

// deviceLists go by the family's resources. They are nil for a slot that names no
// devices, as is the list for a resource that has none.
type deviceLists struct {
	all  [][]Device
	free [][]Device // nil until needed
}

// AllDevices returns the slot's devices by resource, free or not.
func (inv *Inventory) AllDevices(s *Slot) [][]Device { return inv.devicesOf(s).all }

// FreeDevices returns the slot's devices that no claim has, by resource.
func (inv *Inventory) FreeDevices(s *Slot) [][]Device {
	lists := inv.devicesOf(s)
	if lists.free != nil || lists.all == nil {
		return lists.free
	}
	lists.free = make([][]Device, len(lists.all))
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
		lists.free[i] = slices.DeleteFunc(slices.Clone(all), func(d Device) bool { return taken[d.ID] })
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
	all := inv.readDevices(s.base, s.family)
	for i, r := range s.family.Resources {
		var held []Device
		for _, c := range s.children {
			if c.inHost {
				held = append(held, c.devicesOf(r)...)
			}
		}
		if len(held) == 0 {
			continue
		}
		if all == nil {
			all = make([][]Device, len(s.family.Resources))
		}
		fields := inv.evaluator.Fields(s.base)
		all[i] = mergeDevices(all[i], held, ads.SplitList(fields.Text(r.Assigned)))
	}
	s.devices = &deviceLists{all: all}
	return s.devices
}

// mergeDevices puts devices in the order of the slot's Assigned list. A held one
// that the list lacks is one that the machine no longer has.
func mergeDevices(free, held []Device, assigned []string) []Device {
	places := make(map[string]int, len(assigned))
	for i, id := range assigned {
		places[id] = i
	}
	for _, d := range held {
		if _, listed := places[d.ID]; listed || len(assigned) == 0 {
			free = append(free, d)
		}
	}
	slices.SortStableFunc(free, func(a, b Device) int {
		return cmp.Or(cmp.Compare(places[a.ID], places[b.ID]), cmp.Compare(a.ID, b.ID))
	})
	return slices.CompactFunc(free, func(a, b Device) bool { return a.ID == b.ID })
}

// readDevices returns the devices that an ad lists as available.
func (inv *Inventory) readDevices(ad *classad.Ad, f *Family) [][]Device {
	var all [][]Device
	for i, r := range f.Resources {
		list, _ := ad.Get(r.Available)
		if list.Op() != classad.OpList {
			continue
		}
		fields := inv.evaluator.Fields(ad)
		ids := map[string]string{}
		for _, id := range ads.SplitList(fields.Text(r.Assigned)) {
			ids[propertyName(r, id)] = id
		}
		// An empty list names devices only if the slot has some, and none is free.
		hasAny := len(ids) > 0 || fields.Number(r.Total, 0) != 0
		if list.Len() == 0 && (!hasAny || fields.Number(r.Name, 0) > 0) {
			continue
		}
		if all == nil {
			all = make([][]Device, len(f.Resources))
		}
		all[i] = make([]Device, 0, list.Len())
		for element := range list.Args() {
			id, _ := fields.Eval(classad.Select(element, ads.DeviceID), nil).Text()
			v, _ := element.Value()
			bare, _ := v.Text()
			id = cmp.Or(id, bare, ids[element.Name().Lower()])
			if id == "" {
				id = element.String()
			}
			all[i] = append(all[i], Device{id, element})
		}
	}
	return all
}

// propertyName returns the lower-case name of the attribute that describes a device.
func propertyName(r *ads.Resource, id string) string {
	return r.Name.Lower() + "_" + strings.Map(func(c rune) rune {
		if 'a' <= c && c <= 'z' || '0' <= c && c <= '9' {
			return c
		}
		return '_'
	}, strings.ToLower(id))
}

func (c *Claim) devicesOf(r *ads.Resource) []Device {
	if c.cut.Devices == nil {
		return nil
	}
	return c.cut.of(c.family.Position(r.Name))
}

// of returns the cut's devices of resource i.
func (c *Cut) of(i int) []Device {
	if i < 0 || i >= len(c.Devices) {
		return nil
	}
	return c.Devices[i]
}

// DeviceIDs returns the ids of the devices that a claim holds, by resource, or nil.
func (inv *Inventory) DeviceIDs(c *Claim) map[string][]string {
	devices := c.cut.Devices
	if c.host == nil {
		devices = inv.AllDevices(c.slot)
	}
	var ids map[string][]string
	for i, list := range devices {
		if len(list) == 0 || i >= len(c.family.names) {
			continue
		}
		if ids == nil {
			ids = map[string][]string{}
		}
		ids[c.family.names[i]] = idsOf(list)
	}
	return ids
}

func idsOf(devices []Device) []string {
	ids := make([]string, len(devices))
	for i, d := range devices {
		ids[i] = d.ID
	}
	return ids
}

func listOf(devices []Device) classad.Expr {
	elements := make([]classad.Expr, len(devices))
	for i, d := range devices {
		elements[i] = d.Element
	}
	return classad.ListOf(elements...)
}

// Give sets the cut's devices of resource i, and its size to their number.
func (c *Cut) Give(i int, devices []Device) {
	if c.Devices == nil {
		c.Sizes, c.Devices = slices.Clone(c.Sizes), make([][]Device, len(c.Sizes))
	}
	c.Sizes[i], c.Devices[i] = model.AmountOf(float64(len(devices))), slices.Clone(devices)
}
