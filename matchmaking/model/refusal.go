package model

import (
	"fmt"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/matchmaking/internal/exprs"
)

// A Cause is the kind of reason for which a job does not get a slot. A Cause is
// also an error, so that errors.Is(err, matchmaking.ShortOfResource) works.
type Cause uint8

// The causes. Comments name the fields of [Refusal] that each one sets.
const (
	// JobRequirements: the job will not have the slot (Clause, Value, My, Target).
	JobRequirements Cause = iota + 1
	// SlotRequirements: the slot will not have the job (likewise).
	SlotRequirements
	// NewSlotRequirements: the slot would, but not the dynamic slot split from it (likewise).
	NewSlotRequirements
	// ShortOfResource: too little is free (Name, Need, Have).
	ShortOfResource
	// BadSize: what the job would take is no amount, or is all zero (Name, Clause, Value, My, Target).
	BadSize
	// ConcurrencyLimit: the limit is used up (Name, Need, Have).
	ConcurrencyLimit
	// GroupQuota: the submitter's group has had its quota (Name, Need, Have).
	GroupQuota
	// Ceiling: the submitter has reached its ceiling (Name, Need, Have).
	Ceiling
	// FairShare: the submitter has had its share (Name).
	FairShare
	// SlotClaimed: another job has the slot (Name is its submitter).
	SlotClaimed
	// PreemptionRequirements: the policy protects the slot's job (Clause, Value, My, Target).
	PreemptionRequirements
	// Retiring: the job that has the slot has retirement time left (Need, in seconds).
	Retiring
	// SplitOnce: HTCondor has matched the slot once in this cycle, and will not again.
	SplitOnce
	// NumClaims: the slot has had its NUM_CLAIMS matches in this cycle (Have).
	NumClaims
	// NextCycle: the job fits as the pool stands now, but did not when its turn came.
	NextCycle
	// NoSlots: no slot takes the job (Err, if set, is the commonest refusal).
	NoSlots
	// NotPartitionable: the slot cannot be split.
	NotPartitionable
	// BadJob and BadSlot: the ad cannot be used (Err).
	BadJob
	BadSlot
	// ScheddFull: the job's schedd runs its MAX_JOBS_RUNNING (Name, Have).
	ScheddFull
	// LeftoversTaken: another schedd claimed a part of the slot later, and so got its leftovers (Name).
	LeftoversTaken
	// NotOffered: the schedd or the negotiator passes the job over (Name is the knob or attribute).
	NotOffered
	// Held: the schedd holds or removes the job (Name is the knob, attribute or substitution).
	Held
	// Draining: the slot's machine is being drained.
	Draining
)

// String returns a short, stable name, such as "short-of-resource".
func (c Cause) String() string {
	names := [...]string{
		"", "job-requirements", "slot-requirements", "new-slot-requirements", "short-of-resource", "bad-size",
		"concurrency-limit", "group-quota", "ceiling", "fair-share", "slot-claimed", "preemption-requirements",
		"retiring", "split-once", "num-claims", "next-cycle", "no-slots", "not-partitionable", "bad-job", "bad-slot",
		"schedd-full", "leftovers-taken", "not-offered", "held", "draining",
	}
	if int(c) >= len(names) {
		return "invalid"
	}
	return names[c]
}

func (c Cause) Error() string { return c.String() }

// MarshalText returns the name that String does.
func (c Cause) MarshalText() ([]byte, error) { return []byte(c.String()), nil }

// A Refusal says why a job does not get a slot. It is an error that wraps its
// Cause and its Err.
type Refusal struct {
	Cause Cause

	// Slot is the slot's name, if the refusal concerns one.
	Slot string

	// Clause is the first operand of && that was not true, and Value what it was
	// instead. My and Target are the ads as that evaluation saw them: with the
	// submitter's usage added, and requests replaced by what they consume.
	Clause     classad.Expr
	Value      classad.Value
	My, Target *classad.Ad

	// Name is the resource, limit, group or submitter at issue, Need is how much
	// of it the job would take, and Have is how much is left.
	Name       string
	Need, Have Amount

	Err error
}

// Error says why in one line, without naming the slot.
func (r *Refusal) Error() string {
	switch r.Cause {
	case JobRequirements:
		return r.failedClause("the job's Requirements")
	case SlotRequirements:
		return r.failedClause("the slot's Requirements")
	case NewSlotRequirements:
		return r.failedClause("the new dynamic slot's Requirements")
	case PreemptionRequirements:
		return r.failedClause("the slot is claimed, and PREEMPTION_REQUIREMENTS")
	case ShortOfResource:
		unit := unitOf(r.Name)
		return fmt.Sprintf("not enough %s: %v%s needed, %v%s free", r.Name, r.Need, unit, r.Have, unit)
	case BadSize:
		if r.Name == "" {
			return "the job would take nothing of any resource"
		}
		return fmt.Sprintf("no amount of %s: %s is %s", r.Name, exprs.Show(r.Clause), exprs.Show(r.Value.Expr()))
	case ConcurrencyLimit:
		return r.usedUp("concurrency limit")
	case GroupQuota:
		return r.usedUp("the quota of group")
	case Ceiling:
		return r.usedUp("the ceiling of")
	case FairShare:
		return r.Name + " has had its fair share"
	case SlotClaimed:
		return "the slot is claimed by " + r.Name
	case Retiring:
		return fmt.Sprintf("the slot's job has %v s of retirement time left", r.Need)
	case SplitOnce:
		return "the slot has room, but HTCondor has matched it once this cycle"
	case NumClaims:
		return fmt.Sprintf("the slot has room, but has had its NUM_CLAIMS of %v matches this cycle", r.Have)
	case NextCycle:
		return "a slot fits, but the job must wait for the next cycle"
	case NoSlots:
		if r.Err != nil {
			return fmt.Sprintf("no slot takes the job; most often, %v", r.Err)
		}
		return "no slot takes the job"
	case NotPartitionable:
		return "the slot is not partitionable"
	case BadJob:
		return fmt.Sprintf("the job ad is refused: %v", r.Err)
	case BadSlot:
		return fmt.Sprintf("the slot ad is refused: %v", r.Err)
	case ScheddFull:
		return fmt.Sprintf("%s runs its MAX_JOBS_RUNNING of %v", scheddName(r.Name), r.Have)
	case LeftoversTaken:
		return scheddName(r.Name) + " claimed a part of the slot later, and so got its leftovers"
	case NotOffered:
		return "the job is not offered for matching, because of " + r.Name
	case Held:
		return "the schedd holds or removes the job, because of " + r.Name
	case Draining:
		return "the machine is draining"
	}
	return r.Cause.String()
}

func unitOf(resource string) string {
	switch resource {
	case "Memory":
		return " MB"
	case "Disk":
		return " KB"
	}
	return ""
}

func scheddName(name string) string {
	if name == "" {
		return "the schedd"
	}
	return "schedd " + name
}

func (r *Refusal) failedClause(whose string) string {
	if r.Clause.IsConstant() {
		return fmt.Sprintf("%s is %s", whose, exprs.Show(r.Clause))
	}
	return fmt.Sprintf("%s fail: %s is %s", whose, exprs.Show(r.Clause), exprs.Show(r.Value.Expr()))
}

func (r *Refusal) usedUp(what string) string {
	return fmt.Sprintf("%s %s is reached: %v needed, %v left", what, r.Name, r.Need, r.Have)
}

// Unwrap returns the Cause, and Err if there is one.
func (r *Refusal) Unwrap() []error {
	if r.Err == nil {
		return []error{r.Cause}
	}
	return []error{r.Cause, r.Err}
}

// A Problem is an ad that a cycle had to leave out. Either Job or Slot names it.
type Problem struct {
	Job, Slot string
	Err       error
}

func (p Problem) Error() string {
	if p.Job != "" {
		return fmt.Sprintf("job %s is refused: %v", p.Job, p.Err)
	}
	return fmt.Sprintf("slot %s is left out: %v", p.Slot, p.Err)
}

// Unwrap returns Err.
func (p Problem) Unwrap() error { return p.Err }
