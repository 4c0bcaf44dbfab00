package matchmaking

import "github.com/classads-go/classads/matchmaking/model"

// The types of package model, which documents their fields and methods.
type (
	// An Amount is an exact quantity of a resource, of slot weight or of a limit.
	Amount = model.Amount
	// Resources are amounts by resource name.
	Resources = model.Resources

	// Rounding rewrites a job's requests before a slot is split.
	Rounding = model.Rounding
	// Shares says how a pool is divided between submitters.
	Shares = model.Shares
	// A Group is an accounting group.
	Group = model.Group
	// Preemption says when a slot may be taken from a running job.
	Preemption = model.Preemption
	// A Schedd holds the settings of one job queue.
	Schedd = model.Schedd
	// A Prediction holds the knobs that only choose among HTCondor's ways of running a cycle.
	Prediction = model.Prediction

	// A Refusal says why a job does not get a slot.
	Refusal = model.Refusal
	// A Cause is the kind of a Refusal.
	Cause = model.Cause
	// A Problem is an ad that had to be left out.
	Problem = model.Problem

	// A Start is a job that got a slot.
	Start = model.Start
	// An Idle is a job that is still waiting after a cycle.
	Idle = model.Idle
	// A Candidate is one slot's answer to a job.
	Candidate = model.Candidate
	// A Waste is a match of HTCondor's that starts no job.
	Waste = model.Waste
	// An Overrun is jobs that HTCondor starts past a bound that a strict cycle keeps.
	Overrun = model.Overrun
	// A Route is a way in which HTCondor comes to start a job.
	Route = model.Route

	// A SlotUse is how full a static or partitionable slot is.
	SlotUse = model.SlotUse
	// A SubmitterUse is how much of the pool a submitter has.
	SubmitterUse = model.SubmitterUse
	// A GroupUse is how much of the pool an accounting group has.
	GroupUse = model.GroupUse
	// A LimitUse is how much of a concurrency limit is taken.
	LimitUse = model.LimitUse
)

// The causes of a [Refusal]. See [model.Cause] for the fields that each one sets.
const (
	JobRequirements        = model.JobRequirements
	SlotRequirements       = model.SlotRequirements
	NewSlotRequirements    = model.NewSlotRequirements
	ShortOfResource        = model.ShortOfResource
	BadSize                = model.BadSize
	ConcurrencyLimit       = model.ConcurrencyLimit
	GroupQuota             = model.GroupQuota
	Ceiling                = model.Ceiling
	FairShare              = model.FairShare
	SlotClaimed            = model.SlotClaimed
	PreemptionRequirements = model.PreemptionRequirements
	Retiring               = model.Retiring
	SplitOnce              = model.SplitOnce
	NumClaims              = model.NumClaims
	NextCycle              = model.NextCycle
	NoSlots                = model.NoSlots
	NotPartitionable       = model.NotPartitionable
	BadJob                 = model.BadJob
	BadSlot                = model.BadSlot
	ScheddFull             = model.ScheddFull
	LeftoversTaken         = model.LeftoversTaken
	NotOffered             = model.NotOffered
	Held                   = model.Held
	Draining               = model.Draining
)

// The routes of an [Overrun].
const (
	ByMatch     = model.ByMatch
	ByCache     = model.ByCache
	ByLeftovers = model.ByLeftovers
)

// MaxAmount is the largest resource, request, weight or quota.
const MaxAmount = model.MaxAmount

// This package's errors wrap these, for use with [errors.Is].
var (
	// ErrPolicy is for a Policy that makes no sense.
	ErrPolicy = model.ErrPolicy
	// ErrDuplicate is for a slot name or job id that is taken.
	ErrDuplicate = model.ErrDuplicate
	// ErrUnknownSlot is for the name of a slot or a machine that is not there.
	ErrUnknownSlot = model.ErrUnknownSlot
)

// A Policy is the part of a pool's configuration that its slot ads do not carry. The zero
// Policy is strict matchmaking with HTCondor's defaults. See [model.Policy] for its fields.
//
// A Policy is safe to share between goroutines as long as nothing changes it.
type Policy model.Policy
