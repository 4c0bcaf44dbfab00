package matchmaking

import (
	"github.com/classads-go/classads/classad"
)

// Attributes of both slots and jobs.
var (
	nameAccountingGroup   = classad.NewName("AccountingGroup")
	nameConcurrencyLimits = classad.NewName("ConcurrencyLimits")
	nameGlobalJobID       = classad.NewName("GlobalJobId")
	nameMaxRetirement     = classad.NewName("MaxJobRetirementTime")
	nameMyType            = classad.NewName("MyType")
	nameName              = classad.NewName("Name")
	nameRank              = classad.NewName("Rank")
	nameRequirements      = classad.NewName("Requirements")
	nameTarget            = classad.NewName("TARGET")
	nameMy                = classad.NewName("MY")
)

// Attributes of slots.
var (
	nameActivity         = classad.NewName("Activity")
	nameChildName        = classad.NewName("ChildName")
	nameCpus             = classad.NewName("Cpus")
	nameCurrentRank      = classad.NewName("CurrentRank")
	nameDeviceID         = classad.NewName("Id")
	nameDiskQuantum      = classad.NewName("DiskQuantum")
	nameDSlotID          = classad.NewName("DSlotId")
	nameDynamicSlot      = classad.NewName("DynamicSlot")
	nameEnteredActivity  = classad.NewName("EnteredCurrentActivity")
	nameEnteredState     = classad.NewName("EnteredCurrentState")
	nameJobID            = classad.NewName("JobId")
	nameJobStart         = classad.NewName("JobStart")
	nameMachineResources = classad.NewName("MachineResources")
	nameMaxVacate        = classad.NewName("MachineMaxVacateTime")
	nameNumClaims        = classad.NewName("NumClaims")
	nameNumDynamicSlots  = classad.NewName("NumDynamicSlots")
	nameOffline          = classad.NewName("Offline")
	nameParentSlotID     = classad.NewName("ParentSlotId")
	namePartitionable    = classad.NewName("PartitionableSlot")
	namePreemptingGroup  = classad.NewName("PreemptingAccountingGroup")
	namePreemptingJob    = classad.NewName("PreemptingJobId")
	namePreemptingLimits = classad.NewName("PreemptingConcurrencyLimits")
	namePreemptingUser   = classad.NewName("PreemptingUser")
	nameRemoteOwner      = classad.NewName("RemoteOwner")
	nameRemoteUser       = classad.NewName("RemoteUser")
	nameRetirementLeft   = classad.NewName("RetirementTimeRemaining")
	nameSlotID           = classad.NewName("SlotID")
	nameSlotType         = classad.NewName("SlotType")
	nameSlotWeight       = classad.NewName("SlotWeight")
	nameState            = classad.NewName("State")
	nameTotalJobRunTime  = classad.NewName("TotalJobRunTime")
	nameTotalSlots       = classad.NewName("TotalSlots")
)

// Attributes of jobs.
var (
	nameClusterID     = classad.NewName("ClusterId")
	nameCondorVersion = classad.NewName("CondorVersion")
	nameJobPrio       = classad.NewName("JobPrio")
	nameJobStatus     = classad.NewName("JobStatus")
	nameJobUniverse   = classad.NewName("JobUniverse")
	nameOwner         = classad.NewName("Owner")
	nameProcID        = classad.NewName("ProcId")
	nameRemoteHost    = classad.NewName("RemoteHost")
	nameUser          = classad.NewName("User")
)

// Attributes of submitters and groups.
var (
	nameCeiling        = classad.NewName("Ceiling")
	nameFloor          = classad.NewName("Floor")
	nameGroupAllocated = classad.NewName("GroupResourcesAllocated")
	nameGroupInUse     = classad.NewName("GroupResourcesInUse")
	nameGroupQuota     = classad.NewName("GroupQuota")
	nameIsGroup        = classad.NewName("IsAccountingGroup")
	nameLastUpdate     = classad.NewName("LastUpdate")
	namePriority       = classad.NewName("Priority")
	namePriorityFactor = classad.NewName("PriorityFactor")
	nameRealPriority   = classad.NewName("RealPriority")
)

// Attributes that the matchmaker adds to its own view of a job or a claimed slot.
var (
	nameSubmitterAutoregroup = classad.NewName("SubmitterAutoregroup")
	nameSubmitterGroup       = classad.NewName("SubmitterGroup")
	nameSubmitterGroupInUse  = classad.NewName("SubmitterGroupResourcesInUse")
	nameSubmitterGroupQuota  = classad.NewName("SubmitterGroupQuota")
	nameSubmitterName        = classad.NewName("SubmitterName")
	nameSubmitterNegotiating = classad.NewName("SubmitterNegotiatingGroup")
	nameSubmitterPrio        = classad.NewName("SubmitterUserPrio")
	nameSubmitterInUse       = classad.NewName("SubmitterUserResourcesInUse")
	nameSubmittorPrio        = classad.NewName("SubmittorPrio")

	nameRemoteGroup      = classad.NewName("RemoteGroup")
	nameRemoteGroupInUse = classad.NewName("RemoteGroupResourcesInUse")
	nameRemoteGroupQuota = classad.NewName("RemoteGroupQuota")
	nameRemotePrio       = classad.NewName("RemoteUserPrio")
	nameRemoteInUse      = classad.NewName("RemoteUserResourcesInUse")
)

func attr(name classad.Name, x classad.Expr) classad.Attr { return classad.Attr{Name: name, Expr: x} }

func boolean(b bool) classad.Expr             { return classad.Bool(b).Expr() }
func text(s string) classad.Expr              { return classad.String(s).Expr() }
func float(f float64) classad.Expr            { return classad.Real(f).Expr() }
func integer[N int | int64](n N) classad.Expr { return classad.Int(int64(n)).Expr() }

// literal returns an attribute's value if it needs no evaluation, else undefined.
func literal(ad *classad.Ad, name classad.Name) classad.Value {
	x, _ := ad.Get(name)
	v, _ := x.Value()
	return v
}

// scoped returns the name in scope.name, if x has that form.
func scoped(x classad.Expr, scope classad.Name) (classad.Name, bool) {
	if x.Op() != classad.OpSelect {
		return classad.Name{}, false
	}
	base := x.Arg(0)
	return x.Name(), base.Op() == classad.OpRef && base.Name().Equal(scope)
}
