package supply

import (
	"cmp"
	"slices"
	"strings"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/matchmaking/internal/ads"
)

// A Device is one unit of a resource whose units have names and properties, such as
// a GPU. A slot lists its free ones, as in AvailableGPUs = { GPUs_GPU_a }.
type Device struct {
	ID      string
	Element classad.Expr // of that list
}

// MergeDevices puts devices in the order of the slot's Assigned list. A held one
// that the list lacks is one that the machine no longer has.
func MergeDevices(free, held []Device, assigned []string) []Device {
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

// ReadDevices returns the devices that an ad lists as available, by resource.
func ReadDevices(slot ads.Fields, resources []*ads.Resource) [][]Device {
	var all [][]Device
	for i, r := range resources {
		list, _ := slot.Ad.Get(r.Available)
		if list.Op() != classad.OpList {
			continue
		}
		fields := slot // what is cut short for one resource does not affect the next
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
			all = make([][]Device, len(resources))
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

// IDs returns the ids of some devices.
func IDs(devices []Device) []string {
	ids := make([]string, len(devices))
	for i, d := range devices {
		ids[i] = d.ID
	}
	return ids
}

// ListOf returns the list that shows some devices as available.
func ListOf(devices []Device) classad.Expr {
	elements := make([]classad.Expr, len(devices))
	for i, d := range devices {
		elements[i] = d.Element
	}
	return classad.ListOf(elements...)
}
