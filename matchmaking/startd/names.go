package startd

import (
	"strings"

	"github.com/classads-go/classads/classad"
)

var (
	attrName             = classad.NewName("Name")
	attrMachine          = classad.NewName("Machine")
	attrSlotID           = classad.NewName("SlotID")
	attrSlotTypeID       = classad.NewName("SlotTypeID")
	attrPartitionable    = classad.NewName("PartitionableSlot")
	attrDynamic          = classad.NewName("DynamicSlot")
	attrMachineResources = classad.NewName("MachineResources")
	attrCpus             = classad.NewName("Cpus")
	attrTotalSlotCpus    = classad.NewName("TotalSlotCpus")

	attrState    = classad.NewName("State")
	attrDraining = classad.NewName("Draining")

	attrRequirements      = classad.NewName("Requirements")
	attrHealthy           = classad.NewName("Healthy")
	attrStart             = classad.NewName("Start")
	attrRank              = classad.NewName("Rank")
	attrSlotWeight        = classad.NewName("SlotWeight")
	attrRetirement        = classad.NewName("MaxJobRetirementTime")
	attrRetirementLeft    = classad.NewName("RetirementTimeRemaining")
	attrJobRunTime        = classad.NewName("TotalJobRunTime")
	attrWithinLimits      = classad.NewName("WithinResourceLimits")
	attrNumClaims         = classad.NewName("NumClaims")
	attrConsumptionPolicy = classad.NewName("ConsumptionPolicy")
)

// literal returns an attribute that is written as a value, else undefined. A
// startd writes all that this package reads that way.
func literal(ad *classad.Ad, name classad.Name) classad.Value {
	x, _ := ad.Get(name)
	v, _ := x.Value()
	return v
}

func compareFolded(a, b string) int { return strings.Compare(strings.ToLower(a), strings.ToLower(b)) }
