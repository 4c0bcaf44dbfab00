package simulate

import "github.com/classads-go/classads/classad"

// Attributes of jobs that describe a workload.
var (
	simulatedRuntime     = classad.NewName("SimulatedRuntime")
	simulatedDelay       = classad.NewName("SimulatedDelay")
	simulatedArrivalRate = classad.NewName("SimulatedArrivalRate")
)

// Attributes of jobs that a schedd keeps.
var (
	committedTime           = classad.NewName("CommittedTime")
	completionDate          = classad.NewName("CompletionDate")
	enteredCurrentStatus    = classad.NewName("EnteredCurrentStatus")
	executingDate           = classad.NewName("JobCurrentStartExecutingDate")
	holdReasonCode          = classad.NewName("HoldReasonCode")
	jobCurrentStartDate     = classad.NewName("JobCurrentStartDate")
	jobRunCount             = classad.NewName("JobRunCount")
	jobStartDate            = classad.NewName("JobStartDate")
	lastJobStatus           = classad.NewName("LastJobStatus")
	lastRemoteHost          = classad.NewName("LastRemoteHost")
	lastRemoteWallClockTime = classad.NewName("LastRemoteWallClockTime")
	numHolds                = classad.NewName("NumHolds")
	numShadowStarts         = classad.NewName("NumShadowStarts")
	qDate                   = classad.NewName("QDate")
	remoteWallClockTime     = classad.NewName("RemoteWallClockTime")
	shadowBday              = classad.NewName("ShadowBday")
)

// Attributes of jobs that are policies.
var (
	allowedExecuteDuration = classad.NewName("AllowedExecuteDuration")
	allowedJobDuration     = classad.NewName("AllowedJobDuration")
	periodicRelease        = classad.NewName("PeriodicRelease")
	timerRemove            = classad.NewName("TimerRemove")
)

// The values of JobStatus that count as running, besides the plain one.
const (
	statusTransferringOutput = 6
	statusSuspended          = 7
)

// The values of HoldReasonCode (condor_holdcodes.h).
const (
	heldByUser            = 1
	heldByJobPolicy       = 3
	heldByStartd          = 21
	heldBySystemPolicy    = 26
	heldForJobDuration    = 46
	heldForExecuteTime    = 47
	heldForFailedToExpand = 0 // a missing $$(X) has no code of its own
)
