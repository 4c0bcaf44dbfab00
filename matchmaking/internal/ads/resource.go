package ads

import (
	"slices"
	"strings"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/matchmaking/internal/exprs"
)

// A Resource is the attribute names that go with one resource, such as GPUs.
type Resource struct {
	Name        classad.Name // GPUs, in a slot
	Total       classad.Name // TotalSlotGPUs
	Consumption classad.Name // ConsumptionGPUs
	Available   classad.Name // AvailableGPUs: the free devices
	Assigned    classad.Name // AssignedGPUs: the ids of all the slot's devices
	Request     classad.Name // RequestGPUs, in a job
	Original    classad.Name // the request before a consumption policy replaced it
	Override    classad.Name // what a startd reads in place of the request
	Require     classad.Name // RequireGPUs

	// DefaultConsumption stands in where a slot has only part of a policy.
	DefaultConsumption classad.Expr
}

// The standard resources. Each exists once, so they compare by address.
var (
	Cpus   = newResource("Cpus", 1)
	Memory = newResource("Memory", 128)
	Disk   = newResource("Disk", 1024)
	GPUs   = newResource("GPUs", 0)

	StandardResources = [...]*Resource{Cpus, Memory, Disk, GPUs}
)

// These start the name of a request, and of its copy under a consumption policy.
const (
	requestPrefix  = "request"
	originalPrefix = "_cp_orig_request"
)

func newResource(name string, quantum int64) *Resource {
	r := &Resource{
		Name:        classad.NewName(name),
		Total:       classad.NewName("TotalSlot" + name),
		Consumption: classad.NewName("Consumption" + name),
		Available:   classad.NewName("Available" + name),
		Assigned:    classad.NewName("Assigned" + name),
		Request:     classad.NewName("Request" + name),
		Original:    classad.NewName("_cp_orig_Request" + name),
		Override:    classad.NewName("_condor_Request" + name),
		Require:     classad.NewName("Require" + name),
	}
	r.DefaultConsumption = exprs.Target.Ref(r.Request)
	if quantum > 0 {
		quanta := classad.ListOf(classad.Int(quantum).Expr())
		r.DefaultConsumption = classad.Call(classad.NewName("quantize"), r.DefaultConsumption, quanta)
	}
	return r
}

// ParseResources reads a list such as a slot's MachineResources.
func ParseResources(list string) []*Resource {
	var resources []*Resource
	seen := map[string]bool{"swap": true} // swap is listed, but never handed out
	for _, name := range SplitList(list) {
		lower := strings.ToLower(name)
		if seen[lower] {
			continue
		}
		seen[lower] = true
		i := slices.IndexFunc(StandardResources[:], func(r *Resource) bool { return r.Name.Lower() == lower })
		if i >= 0 {
			resources = append(resources, StandardResources[i])
		} else {
			resources = append(resources, newResource(name, 0))
		}
	}
	return resources
}

// InferResourceList stands in for MachineResources in an ad that has none.
func InferResourceList(slot *classad.Ad) string {
	var names []string
	for _, r := range StandardResources {
		if exprs.Has(slot, r.Name) {
			names = append(names, r.Name.String())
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

// MayBeRewritten reports whether a job attribute is one that a slot's rounding or
// consumption policy may replace or add.
func MayBeRewritten(name classad.Name) bool {
	return strings.HasPrefix(name.Lower(), requestPrefix) || strings.HasPrefix(name.Lower(), originalPrefix)
}

// CustomResource returns FPGAs for RequestFPGAs. It returns "" for a request for a
// standard resource, and for any name that is no request.
func CustomResource(name classad.Name) string {
	resource, ok := strings.CutPrefix(name.Lower(), requestPrefix)
	if !ok {
		return ""
	}
	switch resource {
	case "", "cpus", "memory", "disk", "gpus", "virtualmemory", "swap":
		return ""
	}
	// RequestedChroot and Request_Id only begin alike.
	spelling := name.String()[len(requestPrefix):]
	if strings.HasPrefix(spelling, "ed") || strings.HasPrefix(spelling, "_") {
		return ""
	}
	return spelling
}
