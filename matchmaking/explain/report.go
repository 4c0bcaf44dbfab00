package explain

import (
	"github.com/classads-go/classads/matchmaking"
	"github.com/classads-go/classads/matchmaking/forecast"
)

// A Status is what becomes of a job.
type Status string

// The statuses.
const (
	Starts  Status = "starts"  // it gets a slot in one of the cycles
	Idle    Status = "idle"    // it has none after the last
	Running Status = "running" // it had a slot already, and keeps it
	Held    Status = "held"    // the rest of the report is for once it is released
	Refused Status = "refused" // its ad cannot be used, or the schedd turns it down
	Ignored Status = "ignored" // it takes no part in negotiation
)

// A Report explains one job. Expressions and values in it are ClassAd text.
type Report struct {
	Job       string `json:"job"`
	Submitter string `json:"submitter,omitempty"`
	Status    Status `json:"status"`

	// Answer is the whole report in one sentence.
	Answer string `json:"answer"`

	// Caveats are set only if the question has a Config. The Answer names them.
	forecast.Caveats

	// Cause is why the job is idle or, if it starts late, why it waits.
	Cause matchmaking.Cause `json:"cause,omitempty"`

	// Start is where it starts. For an idle job, that is in a later cycle.
	Start *Start `json:"start,omitempty"`

	// Changes are safe ways to make it start, or start at once. Most jobs that wait
	// have none. Trials is how many were tried. If the inquiry was OutOfTrials, some
	// of the Changes were not.
	Changes     []Change `json:"changes,omitempty"`
	Trials      int      `json:"trials"`
	OutOfTrials bool     `json:"out_of_trials,omitempty"`

	// Slots is how many slots were asked After that many cycles. Of those, Takers
	// would take the job, and OnceFree more would if the jobs on them ended. A dynamic
	// slot counts with its parent, unless it would take the job.
	After    int `json:"after"`
	Slots    int `json:"slots"`
	Takers   int `json:"takers"`
	OnceFree int `json:"once_free"`

	// These are the slots' reasons to refuse, and a slot counts for each that it has.
	// A slot with no room for the job gives the reasons that it would have if it were
	// empty or, if there are none, what is in use.
	Clauses   []Clause   `json:"clauses,omitempty"`
	Shortages []Shortage `json:"shortages,omitempty"`
	Obstacles []Obstacle `json:"obstacles,omitempty"`

	Limits []Limit `json:"limits,omitempty"`

	// Hints are about the job's own requests and policy expressions, and about
	// Requirements that hold for a doubtful reason.
	Hints []Hint `json:"hints,omitempty"`

	// Notes are whatever else bears on the answer, a sentence each.
	Notes []string `json:"notes,omitempty"`

	// Pair is set if the question names a slot.
	Pair *Pair `json:"pair,omitempty"`

	// Problems are the ads that the cycles left out.
	Problems []matchmaking.Problem `json:"-"`
}

// A Start is the slot that a job gets, in a cycle that counts from 1.
type Start struct {
	Cycle int `json:"cycle"`
	matchmaking.Start
}

// A Side is the ad that an expression or an attribute belongs to.
type Side string

// A [Report] has jobs, slots and their devices, and [Expr] has My and Target.
const (
	JobSide    Side = "job"
	SlotSide   Side = "slot"
	DeviceSide Side = "device"
	MySide     Side = "my"
	TargetSide Side = "target"
)

// A Clause is an operand of && in Requirements, or in an attribute that those
// refer to, such as Start.
type Clause struct {
	Side Side   `json:"side"`
	In   string `json:"in"`
	Expr string `json:"expr"`

	// Of the Slots that it applies to, it Refuses some, and is the Only reason for
	// some of those.
	Slots   int `json:"slots"`
	Refuses int `json:"refuses"`
	Only    int `json:"only"`

	// AtFault marks the clause that the report's Answer names.
	AtFault bool `json:"at_fault,omitempty"`

	// Resource is set if it fails only where that resource is short.
	Resource string `json:"resource,omitempty"`

	// OnNewSlot is set if it holds for a partitionable slot, but not for the
	// dynamic slot that the job would get.
	OnNewSlot bool `json:"on_new_slot,omitempty"`

	// Diagnosis is for Example, which is one of the slots that it refuses.
	Example   string     `json:"example,omitempty"`
	Diagnosis *Diagnosis `json:"diagnosis,omitempty"`
}

// A Shortage is a resource of which some slots have too little.
type Shortage struct {
	Resource string `json:"resource"`
	Slots    int    `json:"slots"`
	Only     int    `json:"only"`

	// InUse is set if they have enough, but other jobs hold it.
	InUse bool `json:"in_use,omitempty"`

	// Slot is the one of them that falls least short: it Has less than the job
	// would Need there. Memory is in MB and Disk in KB.
	Slot string  `json:"slot"`
	Need float64 `json:"need"`
	Has  float64 `json:"has"`

	// Request is what the job asks for, which the slot's policy may have raised to Need.
	Request float64 `json:"request"`

	// Require is set if only the devices that satisfy it count, as with RequireGPUs.
	// Unless those are InUse, Seen is what it read of the job and of the devices.
	Require string `json:"require,omitempty"`
	Seen    []Seen `json:"seen,omitempty"`
}

// An Obstacle is any other reason for which slots refuse, such as being claimed.
type Obstacle struct {
	Cause  matchmaking.Cause `json:"cause"`
	Slots  int               `json:"slots"`
	Only   int               `json:"only"`
	Reason string            `json:"reason"`

	// InUse is set if another job has the slot, which would take this one once free.
	InUse bool `json:"in_use,omitempty"`
}

// A Limit is one of the job's concurrency limits.
type Limit struct {
	matchmaking.LimitUse

	// Slots is on how many slots the job's ConcurrencyLimits names it.
	Slots int `json:"slots"`

	// Counted are the jobs that the negotiator started under it in these cycles.
	// Uncounted were started on leftovers, which no limit is checked for.
	Counted   []string `json:"counted,omitempty"`
	Uncounted []string `json:"uncounted,omitempty"`
}

// A Change is edits that belong together.
type Change struct {
	Edits []Edit `json:"edits"`

	// If, unless "", is what a person must know to be true before making the change.
	If string `json:"if,omitempty"`

	// Start is what the job got when the same cycles ran with the change. It is nil
	// if the change was not tried.
	Start *Start `json:"start,omitempty"`
}

// A Place is what an [Edit] applies to.
type Place string

// The places. Comments say what an edit's Name is.
const (
	InJob    Place = "job"    // an attribute of the job
	InConfig Place = "config" // a knob
)

// An Edit sets Name to Value or, if there is a Part, replaces that part of it.
type Edit struct {
	Place Place  `json:"place"`
	Name  string `json:"name"`
	Part  string `json:"part,omitempty"`
	Value string `json:"value"`

	// Text says what to do, in words.
	Text string `json:"text"`
}

// A Pair is the job and one slot, in full.
type Pair struct {
	Slot string `json:"slot"`

	// Answer says in one sentence whether the slot takes the job.
	Answer string `json:"answer"`
	Takes  bool   `json:"takes"`

	// Clauses are all those of both sides, in the order in which they are written.
	// AsIfEmpty is set if the slot is too full for the job, and they were evaluated as
	// it would be with no job on it.
	Clauses   []Clause `json:"clauses"`
	AsIfEmpty bool     `json:"as_if_empty,omitempty"`

	// Need is what the job would take, and Size what the slot has to give.
	Need matchmaking.Resources `json:"need"`
	Size matchmaking.Resources `json:"size"`

	// Fit is for the slot as it was given, and FitEmpty for it with no job on it.
	Fit      Fit `json:"fit"`
	FitEmpty Fit `json:"fit_empty"`
}

// A Fit is how many copies of a job start on one slot, limits and quotas aside.
type Fit struct {
	Jobs int `json:"jobs"`

	// Until says what stops the next. RunsOut is set if that is a resource.
	Until   string `json:"until"`
	RunsOut string `json:"runs_out,omitempty"`

	// Left is what a partitionable slot has then.
	Left matchmaking.Resources `json:"left"`
}
