package explain

import "github.com/classads-go/classads/matchmaking"

// A Status is what becomes of a job.
type Status string

// The statuses.
const (
	Starts  Status = "starts"  // it gets a slot in one of the cycles
	Idle    Status = "idle"    // it has none after the last
	Running Status = "running" // it had a slot already, and keeps it
	Held    Status = "held"    // the rest of the report is for once it is released
	Refused Status = "refused" // its ad cannot be used
	Ignored Status = "ignored" // it takes no part in negotiation
)

// A Report explains one job. Expressions and values in it are ClassAd text.
type Report struct {
	Job       string `json:"job"`
	Submitter string `json:"submitter,omitempty"`
	Status    Status `json:"status"`

	// Answer is the whole report in one sentence.
	Answer string `json:"answer"`

	// Cause is why the job is idle or, if it starts late, why it waits.
	Cause matchmaking.Cause `json:"cause,omitempty"`

	// Start is where it starts. For an idle job, that is in a later cycle.
	Start *Start `json:"start,omitempty"`

	// Changes are ways to make it start, or start at once, the smallest first.
	// Trials is how many runs went into finding them. If the search was
	// OutOfTrials, there may be a change that it missed, or a smaller one.
	Changes     []Change `json:"changes,omitempty"`
	Trials      int      `json:"trials"`
	OutOfTrials bool     `json:"out_of_trials,omitempty"`

	// Slots is how many slots were asked After that many cycles, and Takers how many
	// would take the job. A slot counts for every reason that it has to refuse.
	After     int        `json:"after"`
	Slots     int        `json:"slots"`
	Takers    int        `json:"takers"`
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

	// Problems are the ads that the first cycle left out.
	Problems []matchmaking.Problem `json:"-"`
}

// A Start is the slot that a job gets, in a cycle that counts from 1.
type Start struct {
	Cycle int `json:"cycle"`
	matchmaking.Start
}

// A Side is one of two ads that are paired.
type Side string

// A [Report] has jobs and slots, and [Expr] has My and Target.
const (
	JobSide    Side = "job"
	SlotSide   Side = "slot"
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

	// Slot is the one of them that falls least short: it Has less than the job
	// would Need there.
	Slot string             `json:"slot"`
	Need matchmaking.Amount `json:"need"`
	Has  matchmaking.Amount `json:"has"`

	// Request is what the job asks for, which the slot's policy may have raised to Need.
	Request float64 `json:"request"`

	// Stranded is what is free on the partitionable slots that lack nothing else.
	Stranded map[string]matchmaking.Amount `json:"stranded,omitempty"`
}

// An Obstacle is any other reason for which slots refuse, such as being claimed.
type Obstacle struct {
	Cause  matchmaking.Cause `json:"cause"`
	Slots  int               `json:"slots"`
	Only   int               `json:"only"`
	Reason string            `json:"reason"`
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

// A Change is edits with which the job was seen to start.
type Change struct {
	Edits []Edit `json:"edits"`

	// Start is nil if a job that would be preempted keeps its slot instead.
	Start *Start `json:"start,omitempty"`
}

// A Place is what an [Edit] applies to.
type Place string

// The places. Comments say what an edit's Name is.
const (
	InJob       Place = "job"       // an attribute of the job
	InSlots     Place = "slots"     // an attribute of the slots, which a knob such as START sets
	InConfig    Place = "config"    // a knob
	InSubmitter Place = "submitter" // Ceiling or PriorityFactor
	InPool      Place = "pool"      // a slot, of which Value more are added, empty
)

// An Edit sets Name to Value or, if there is a Part, replaces that part of it.
type Edit struct {
	Place Place  `json:"place"`
	Name  string `json:"name"`
	Part  string `json:"part,omitempty"`
	Value string `json:"value"`

	// Removes is the cause that the edit is aimed at.
	Removes matchmaking.Cause `json:"removes"`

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
	Clauses []Clause `json:"clauses"`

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
