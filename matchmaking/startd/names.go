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

func compareFolded(a, b string) int { return strings.Compare(strings.ToLower(a), strings.ToLower(b)) }
