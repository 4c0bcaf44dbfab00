// Package ads is the bottom layer of the matcher: the names of attributes, and a
// metered evaluator through which every other layer reads ads.
package ads

import "github.com/classads-go/classads/classad"

// Attributes of both slots and jobs.
var (
	AccountingGroup      = classad.NewName("AccountingGroup")
	ConcurrencyLimits    = classad.NewName("ConcurrencyLimits")
	GlobalJobID          = classad.NewName("GlobalJobId")
	MaxJobRetirementTime = classad.NewName("MaxJobRetirementTime")
	MyType               = classad.NewName("MyType")
	Name                 = classad.NewName("Name")
	Rank                 = classad.NewName("Rank")
	Requirements         = classad.NewName("Requirements")
)

// Attributes of slots.
var (
	Absent                      = classad.NewName("Absent")
	Activity                    = classad.NewName("Activity")
	BackfillSlot                = classad.NewName("BackfillSlot")
	ChildName                   = classad.NewName("ChildName")
	CurrentRank                 = classad.NewName("CurrentRank")
	DeviceID                    = classad.NewName("Id")
	Draining                    = classad.NewName("Draining")
	DSlotID                     = classad.NewName("DSlotId")
	DynamicSlot                 = classad.NewName("DynamicSlot")
	EnteredCurrentActivity      = classad.NewName("EnteredCurrentActivity")
	EnteredCurrentState         = classad.NewName("EnteredCurrentState")
	JobID                       = classad.NewName("JobId")
	JobStart                    = classad.NewName("JobStart")
	MachineMaxVacateTime        = classad.NewName("MachineMaxVacateTime")
	MachineResources            = classad.NewName("MachineResources")
	NegotiatorRequirements      = classad.NewName("NegotiatorRequirements")
	NumClaims                   = classad.NewName("NumClaims")
	NumDynamicSlots             = classad.NewName("NumDynamicSlots")
	Offline                     = classad.NewName("Offline")
	ParentSlotID                = classad.NewName("ParentSlotId")
	PartitionableSlot           = classad.NewName("PartitionableSlot")
	PreemptingAccountingGroup   = classad.NewName("PreemptingAccountingGroup")
	PreemptingConcurrencyLimits = classad.NewName("PreemptingConcurrencyLimits")
	PreemptingJobID             = classad.NewName("PreemptingJobId")
	PreemptingUser              = classad.NewName("PreemptingUser")
	RemoteOwner                 = classad.NewName("RemoteOwner")
	RemoteUser                  = classad.NewName("RemoteUser")
	RetirementTimeRemaining     = classad.NewName("RetirementTimeRemaining")
	SlotID                      = classad.NewName("SlotID")
	SlotType                    = classad.NewName("SlotType")
	SlotWeight                  = classad.NewName("SlotWeight")
	Start                       = classad.NewName("Start")
	State                       = classad.NewName("State")
	TotalJobRunTime             = classad.NewName("TotalJobRunTime")
	TotalSlots                  = classad.NewName("TotalSlots")
	WantMatching                = classad.NewName("WantMatching")
)

// Attributes of jobs.
var (
	ClusterID             = classad.NewName("ClusterId")
	CondorVersion         = classad.NewName("CondorVersion")
	JobCoolDownExpiration = classad.NewName("JobCoolDownExpiration")
	JobPrio               = classad.NewName("JobPrio")
	JobStatus             = classad.NewName("JobStatus")
	JobUniverse           = classad.NewName("JobUniverse")
	NumJobStarts          = classad.NewName("NumJobStarts")
	Owner                 = classad.NewName("Owner")
	PeriodicHold          = classad.NewName("PeriodicHold")
	PeriodicRemove        = classad.NewName("PeriodicRemove")
	PostJobPrio1          = classad.NewName("PostJobPrio1")
	PostJobPrio2          = classad.NewName("PostJobPrio2")
	PreJobPrio1           = classad.NewName("PreJobPrio1")
	PreJobPrio2           = classad.NewName("PreJobPrio2")
	ProcID                = classad.NewName("ProcId")
	RemoteHost            = classad.NewName("RemoteHost")
	User                  = classad.NewName("User")
)

// Attributes of submitters and groups.
var (
	Ceiling                 = classad.NewName("Ceiling")
	Floor                   = classad.NewName("Floor")
	GroupQuota              = classad.NewName("GroupQuota")
	GroupResourcesAllocated = classad.NewName("GroupResourcesAllocated")
	GroupResourcesInUse     = classad.NewName("GroupResourcesInUse")
	IdleJobs                = classad.NewName("IdleJobs")
	IsAccountingGroup       = classad.NewName("IsAccountingGroup")
	LastUpdate              = classad.NewName("LastUpdate")
	Priority                = classad.NewName("Priority")
	PriorityFactor          = classad.NewName("PriorityFactor")
	RealPriority            = classad.NewName("RealPriority")
	ScheddName              = classad.NewName("ScheddName")
)

// Attributes that the matchmaker adds to its own view of a job.
var (
	SubmitterAutoregroup         = classad.NewName("SubmitterAutoregroup")
	SubmitterGroup               = classad.NewName("SubmitterGroup")
	SubmitterGroupQuota          = classad.NewName("SubmitterGroupQuota")
	SubmitterGroupResourcesInUse = classad.NewName("SubmitterGroupResourcesInUse")
	SubmitterName                = classad.NewName("SubmitterName")
	SubmitterNegotiatingGroup    = classad.NewName("SubmitterNegotiatingGroup")
	SubmitterUserPrio            = classad.NewName("SubmitterUserPrio")
	SubmitterUserResourcesInUse  = classad.NewName("SubmitterUserResourcesInUse")
	SubmittorPrio                = classad.NewName("SubmittorPrio")
)

// Attributes that the matchmaker adds to its own view of a claimed slot.
var (
	RemoteGroup               = classad.NewName("RemoteGroup")
	RemoteGroupQuota          = classad.NewName("RemoteGroupQuota")
	RemoteGroupResourcesInUse = classad.NewName("RemoteGroupResourcesInUse")
	RemoteUserFloor           = classad.NewName("RemoteUserFloor")
	RemoteUserPrio            = classad.NewName("RemoteUserPrio")
	RemoteUserResourcesInUse  = classad.NewName("RemoteUserResourcesInUse")
)

// The values of JobStatus.
const (
	StatusIdle      = 1
	StatusRunning   = 2
	StatusRemoved   = 3
	StatusCompleted = 4
	StatusHeld      = 5
)

// The values of JobUniverse that matter to matching.
const (
	UniverseVanilla   = 5
	UniverseScheduler = 7
	UniverseGrid      = 9
	UniverseParallel  = 11
	UniverseLocal     = 12
)
