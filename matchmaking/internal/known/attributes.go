package known

import (
	"strings"
	"sync"

	"github.com/classads-go/classads/internal/suggest"
)

// Attributes returns those that HTCondor sets or reads. Only those of jobs and
// slots are offered as corrections. The caller must not add to it.
func Attributes() *suggest.Lexicon { return attributes() }

var attributes = sync.OnceValue(func() *suggest.Lexicon {
	x := &suggest.Lexicon{}
	for _, resource := range []string{"Cpus", "Memory", "Disk", "GPUs"} {
		x.Add(ResourceAttributes(resource)...)
	}
	x.Add(strings.Fields(`CurrentTime SubmitterUserPrio SubmitterUserResourcesInUse SubmitterGroupResourcesInUse
		RemoteUserPrio RemoteUserResourcesInUse PeriodicHold PeriodicRemove PeriodicRelease AccountingGroup
		GPUsMemoryUsage true false undefined`)...)
	x.Add(list("job-attributes")...)
	x.Add(list("slot-attributes")...)
	for property := range strings.FieldsSeq(`Capability ClockMhz ComputeUnits CoresPerCU DeviceName DeviceUuid
		DriverVersion ECCEnabled GlobalMemoryMb MaxSupportedVersion NvidiaDriver RuntimeVersion`) {
		x.Add(property, "CUDA"+property, "GPUs_"+property)
	}
	// Those of other daemons and releases, and the words for ads, are never what was meant.
	x.Accept(list("other-attributes")...)
	x.Accept(strings.Fields(`MY TARGET parent self root toplevel error JOB SLOT SCHEDD
		IS_OWNER WANT_SUSPEND WANT_VACATE WANT_HOLD`)...)
	return x
})

// ResourceAttributes returns the attributes that come with a resource.
func ResourceAttributes(resource string) []string {
	names := []string{resource, resource + "Usage", resource + "AverageUsage", resource + "Provisioned"}
	for prefix := range strings.FieldsSeq(`Request _cp_orig_Request Total TotalSlot Detected Assigned Available Child
		Consumption Require Offline`) {
		names = append(names, prefix+resource)
	}
	return names
}

// IsAttribute reports whether HTCondor sets or reads an attribute, or builds its
// name from one that it does, as with MachineAttrCpus0.
func IsAttribute(name string) bool {
	lower := strings.ToLower(name)
	if attributes().Has(lower) {
		return true
	}
	for _, prefix := range []string{"machineattr", "match_", "recent", "last", "orig", "slot", "remote_", "child"} {
		rest, isDerived := strings.CutPrefix(lower, prefix)
		if isDerived && attributes().Has(strings.Trim(rest, "0123456789_")) {
			return true
		}
	}
	return false
}

// DocumentedFor returns the side for which HTCondor's manual lists an attribute:
// [AnySide] if it is both or neither. Unlike with [HolderOf], the other side may
// have a copy.
func DocumentedFor(name string) Side { return documented()[strings.ToLower(name)] }

var documented = sync.OnceValue(func() map[string]Side {
	sides := map[string]Side{}
	for _, name := range list("job-attributes") {
		sides[strings.ToLower(name)] = JobSide
	}
	for _, name := range list("slot-attributes") {
		if lower := strings.ToLower(name); sides[lower] == JobSide {
			delete(sides, lower)
		} else {
			sides[lower] = SlotSide
		}
	}
	// The manual has these for slots alone, but jobs have them too.
	for _, name := range []string{"mytype", "targettype", "currenttime", "filesystemdomain", "uiddomain"} {
		delete(sides, name)
	}
	return sides
})
