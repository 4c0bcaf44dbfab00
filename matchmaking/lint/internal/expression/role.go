package expression

import (
	"strings"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/matchmaking/internal/ads"
	"github.com/classads-go/classads/matchmaking/internal/exprs"
	"github.com/classads-go/classads/matchmaking/internal/known"
)

// A Role is what HTCondor uses an expression for.
type Role uint8

// The roles. From [Condition] on, the value must be a boolean.
const (
	Data        Role = iota // an attribute that is only there to be read
	Formula                 // one that HTCondor evaluates, and that has no other role
	JobFormula              // the same in a job alone, such as the reason for a hold
	Quantity                // a rank, a weight or a time
	Request                 // a job's, which must be a number even without a slot
	Condition               // any other that must be a boolean
	Constraint              // one that picks ads, each by itself
	Requirement             // one side's part in a match
	JobPolicy               // tested all through a job's life, without a slot
	ExitPolicy              // tested once a job has ended or been held, without a slot
	SlotPolicy              // tested while a job runs, with the slot as MY
	Admission               // tested by a schedd, with itself as MY and a job as TARGET
)

func (r Role) isBoolean() bool { return r >= Condition }

// hasNoTarget reports whether an expression is never evaluated with a TARGET.
func (r Role) hasNoTarget() bool {
	return r == JobFormula || r == Constraint || r == JobPolicy || r == ExitPolicy
}

// needsValueAlone reports whether an expression must have a value in a job alone.
func (r Role) needsValueAlone() bool { return r == Request || r == JobPolicy || r == ExitPolicy }

// RoleOf returns the role of an attribute in an ad of the given side.
func RoleOf(name classad.Name, of known.Side) Role {
	lower := name.Lower()
	switch lower {
	case "requirements", "start":
		return Requirement
	case "periodichold", "periodicremove", "periodicvacate":
		return JobPolicy
	case "periodicrelease", "onexithold", "onexitremove":
		return ExitPolicy
	case "rank", "slotweight":
		return Quantity
	case "requiregpus", "concurrencylimits":
		return Formula
	}
	switch {
	case of == known.SlotSide && strings.HasPrefix(lower, "consumption"):
		return Quantity
	case of != known.SlotSide && strings.HasPrefix(lower, "request") && !strings.HasPrefix(lower, "requested"):
		return Request // RequestedChroot and its kin are no amounts
	}
	return Data
}

// SideOf tells a job's ad from a slot's.
func SideOf(ad *classad.Ad) known.Side {
	hasAny := func(names string) bool {
		for name := range strings.FieldsSeq(names) {
			if _, ok := ad.Lookup(name); ok {
				return true
			}
		}
		return false
	}
	myType, _ := exprs.Literal(ad, "MyType").Text()
	switch lower := strings.ToLower(myType); {
	case lower == "job":
		return known.JobSide
	case lower == "machine", lower == "slot":
		return known.SlotSide
	case lower != "":
		return known.AnySide
	case hasAny("SlotID SlotType PartitionableSlot Start Cpus Memory Arch OpSys"):
		return known.SlotSide
	case hasAny(`ClusterId JobStatus JobUniverse Owner Cmd RequestCpus RequestMemory RequestDisk RequestGPUs
		PeriodicHold PeriodicRemove PeriodicRelease ConcurrencyLimits`):
		return known.JobSide
	}
	return known.AnySide
}

// IsIdle reports whether a job waits for a slot, as one with no status is taken to.
func IsIdle(job *classad.Ad) bool {
	status, ok := exprs.Literal(job, "JobStatus").Int()
	return !ok || status == ads.StatusIdle
}
