package matchmaking

import (
	"encoding/json"
	"iter"
	"slices"
	"strings"

	"github.com/classads-go/classads/classad"
)

// Resources are amounts by resource name, such as Cpus, Memory (MB), Disk (KB)
// and GPUs, in the order in which their slot lists them. They never change.
type Resources struct {
	kinds   []*resource
	amounts []Amount
}

// Get returns the amount of the named resource, ignoring case, or 0.
func (r Resources) Get(name string) Amount {
	for resource, amount := range r.All() {
		if strings.EqualFold(resource, name) {
			return amount
		}
	}
	return Amount{}
}

// All returns each resource's name and amount.
func (r Resources) All() iter.Seq2[string, Amount] {
	return func(yield func(string, Amount) bool) {
		for i, amount := range r.amounts {
			if !yield(r.kinds[i].name.String(), amount) {
				return
			}
		}
	}
}

// Equal reports whether both hold the same amounts of the same resources.
func (r Resources) Equal(other Resources) bool {
	return slices.EqualFunc(r.amounts, other.amounts, Amount.Equal) &&
		slices.EqualFunc(r.kinds, other.kinds, func(a, b *resource) bool { return a.name.Equal(b.name) })
}

// String lists the amounts other than 0, as in "Cpus=2 Memory=5371".
func (r Resources) String() string {
	var parts []string
	for name, amount := range r.All() {
		if amount.float != 0 {
			parts = append(parts, name+"="+amount.String())
		}
	}
	return strings.Join(parts, " ")
}

// MarshalJSON writes an object of numbers.
func (r Resources) MarshalJSON() ([]byte, error) {
	object := append(make([]byte, 0, 64), '{')
	for i, amount := range r.amounts {
		if i > 0 {
			object = append(object, ',')
		}
		object = append(append(append(object, r.kinds[i].jsonName...), ':'), amount.String()...)
	}
	return append(object, '}'), nil
}

// A resource is the attribute names that go with one resource, such as GPUs.
type resource struct {
	name        classad.Name // GPUs, in a slot
	total       classad.Name // TotalSlotGPUs
	consumption classad.Name // ConsumptionGPUs
	available   classad.Name // AvailableGPUs: the free devices
	assigned    classad.Name // AssignedGPUs: the ids of all the slot's devices
	request     classad.Name // RequestGPUs, in a job
	original    classad.Name // the request before a consumption policy replaced it
	require     classad.Name // RequireGPUs

	jsonName []byte

	// axis is the resource's place in a room, or noAxis.
	axis int

	// defaultConsumption stands in where a slot has only part of a policy.
	defaultConsumption classad.Expr
}

// The resources that the index can rule slots out by.
const (
	cpusAxis = iota
	memoryAxis
	diskAxis
	gpusAxis
	axes
	noAxis = -1
)

// A room is the amounts of the standard resources that a slot has or a job needs.
type room [axes]float64

func (r *room) holds(need *room) bool {
	return r[cpusAxis] >= need[cpusAxis] && r[memoryAxis] >= need[memoryAxis] &&
		r[diskAxis] >= need[diskAxis] && r[gpusAxis] >= need[gpusAxis]
}

func (r *room) widen(other *room) {
	for axis := range r {
		if other[axis] > r[axis] {
			r[axis] = other[axis]
		}
	}
}

var standardResources = [axes]*resource{
	newResource("Cpus", cpusAxis, 1),
	newResource("Memory", memoryAxis, 128),
	newResource("Disk", diskAxis, 1024),
	newResource("GPUs", gpusAxis, 0),
}

var nameQuantize = classad.NewName("quantize")

func newResource(name string, axis, quantum int) *resource {
	r := &resource{
		name:        classad.NewName(name),
		total:       classad.NewName("TotalSlot" + name),
		consumption: classad.NewName("Consumption" + name),
		available:   classad.NewName("Available" + name),
		assigned:    classad.NewName("Assigned" + name),
		request:     classad.NewName("Request" + name),
		original:    classad.NewName("_cp_orig_Request" + name),
		require:     classad.NewName("Require" + name),
		axis:        axis,
	}
	r.jsonName, _ = json.Marshal(name) // a string always can be
	r.defaultConsumption = classad.Select(classad.Ref(nameTarget), r.request)
	if quantum > 0 {
		r.defaultConsumption = classad.Call(nameQuantize, r.defaultConsumption, classad.ListOf(integer(quantum)))
	}
	return r
}

// parseResources reads a list such as a slot's MachineResources.
func parseResources(list string) []*resource {
	var resources []*resource
	seen := map[string]bool{"swap": true} // swap is listed, but never handed out
	for _, name := range splitList(list) {
		lower := strings.ToLower(name)
		if seen[lower] {
			continue
		}
		seen[lower] = true
		if i := slices.IndexFunc(standardResources[:], func(r *resource) bool { return r.name.Lower() == lower }); i >= 0 {
			resources = append(resources, standardResources[i])
		} else {
			resources = append(resources, newResource(name, noAxis, 0))
		}
	}
	return resources
}

// inferResourceList stands in for MachineResources in an ad that has none.
func inferResourceList(slot *classad.Ad) string {
	var names []string
	for _, r := range standardResources {
		if _, ok := slot.Get(r.name); ok {
			names = append(names, r.name.String())
		}
	}
	const prefix = "consumption"
	for name := range slot.All() {
		if rest, ok := strings.CutPrefix(name.Lower(), prefix); ok {
			if _, ok := slot.Lookup(rest); ok {
				names = append(names, name.String()[len(prefix):])
			}
		}
	}
	return strings.Join(names, " ")
}

func splitList(list string) []string {
	return strings.FieldsFunc(list, func(r rune) bool { return r == ',' || r <= ' ' })
}
