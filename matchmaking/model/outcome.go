package model

import "github.com/classads-go/classads/classad"

// A Start is a job that got a slot.
type Start struct {
	Job       string `json:"job"`
	Submitter string `json:"submitter"`

	// Ad is the job's, as it was given.
	Ad *classad.Ad `json:"-"`

	// Slot is the static slot, or the partitionable parent of the dynamic one.
	Slot string `json:"slot"`

	// Resources are what the job's slot holds, which can be more than it asked for.
	Resources Resources `json:"resources"`
	Cost      Amount    `json:"cost"`

	// Devices are the ids of the devices that the job's slot holds, by resource.
	Devices map[string][]string `json:"devices,omitempty"`

	// Preempted are the jobs that it displaced, which are idle again.
	Preempted []string `json:"preempted,omitempty"`

	// Leftover is set, in a prediction, if the schedd claimed what was left of a
	// slot by itself. The negotiator never counted such a start against anything.
	Leftover bool `json:"leftover,omitempty"`
}

// An Idle is a job that is still waiting after a cycle.
type Idle struct {
	Job       string
	Submitter string
	Ad        *classad.Ad

	// Refusal is the main reason. Jobs that are alike may share one.
	Refusal *Refusal
}

// A Candidate is one slot's answer to a job.
type Candidate struct {
	Slot string

	// Refusal is nil if the slot would take the job. The rest is set only then.
	Refusal *Refusal

	// These order the candidates, highest first.
	PreJobRank, JobRank, PostJobRank float64

	// Resources are what the job's slot would hold, and Cost its weight.
	Resources Resources
	Cost      Amount

	// Preempts are the jobs that would have to go.
	Preempts []string
}

// A SlotUse is how full a static or partitionable slot is.
type SlotUse struct {
	Name          string    `json:"name"`
	Machine       string    `json:"machine"`
	Partitionable bool      `json:"partitionable"`
	Total         Resources `json:"total"`
	Free          Resources `json:"free"`
}

// A SubmitterUse is how much of the pool a submitter has, in units of slot weight.
type SubmitterUse struct {
	Name string `json:"name"`

	// Group is its accounting group, or "".
	Group string `json:"group,omitempty"`

	// Priority is the effective priority. Lower is better.
	Priority float64 `json:"priority"`
	Usage    Amount  `json:"usage"`

	// The rest is set after a cycle. Share is the weight to which its priority
	// entitled it among the submitters of its group.
	Share   float64 `json:"share"`
	Started int     `json:"started"`
	Idle    int     `json:"idle"`
}

// A GroupUse is how much of the pool an accounting group has, with the groups below it.
type GroupUse struct {
	Name string `json:"name"`

	// Quota is in units of slot weight, for a dynamic quota too.
	Quota float64 `json:"quota"`
	Usage Amount  `json:"usage"`

	// These are set after a cycle.
	Started int `json:"started"`
	Idle    int `json:"idle"`
}

// A LimitUse is how much of a concurrency limit is taken.
type LimitUse struct {
	Name string `json:"name"`

	// Weight is what a job would add, where the use concerns one.
	Weight Amount `json:"weight"`
	InUse  Amount `json:"in_use"`
	Max    Amount `json:"max"`

	// Capped is false if Max is only HTCondor's default, which no pool reaches.
	Capped bool `json:"capped"`
}

// A Waste is a match of HTCondor's that starts no job.
type Waste struct {
	Job  string      `json:"job"`
	Slot string      `json:"slot"`
	Ad   *classad.Ad `json:"-"` // the job's

	// Refusal says why the claim failed. It is nil if the schedd dropped the match,
	// having no job that matches the slot without what only the negotiator knows.
	Refusal *Refusal `json:"-"`
}

// An Overrun is jobs that HTCondor starts past a bound that a strict cycle keeps.
type Overrun struct {
	Submitter string   `json:"submitter"`
	Jobs      []string `json:"jobs"`

	// Refusal is why a strict cycle would not have started the first of them.
	Refusal *Refusal `json:"-"`

	// Route is how the jobs got past the bound, and Cure the line of configuration
	// that closes that route, or "" if none does.
	Route Route  `json:"-"`
	Cure  string `json:"cure,omitempty"`
}

// A Route is a way in which HTCondor comes to start a job.
type Route uint8

// The routes.
const (
	// ByMatch: the negotiator made the match, with all that it knows.
	ByMatch Route = iota
	// ByCache: it took the slot from its cached candidates, without testing Requirements again.
	ByCache
	// ByLeftovers: the schedd claimed what was left of a slot, without asking the negotiator.
	ByLeftovers
)
