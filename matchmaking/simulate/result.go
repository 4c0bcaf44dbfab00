package simulate

import (
	"time"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/matchmaking"
	"github.com/classads-go/classads/matchmaking/forecast"
	"github.com/classads-go/classads/matchmaking/simulate/internal/gauge"
)

// A Result is what happened in a simulation. All times are whole seconds after Start.
type Result struct {
	Start   time.Time `json:"start"`
	Seconds int64     `json:"seconds"` // how long it lasted
	Ending  Ending    `json:"ending"`

	// Cycles counts the negotiation cycles, and Drains the machines that defrag drained.
	Cycles int64 `json:"cycles"`
	Drains int   `json:"drains"`

	// Total sums up all jobs. Submitters and Groups go by name, and Sizes by ascending size.
	// A group includes those below it.
	Total      Tally       `json:"total"`
	Submitters []Submitter `json:"submitters"`
	Groups     []Group     `json:"groups,omitempty"`
	Sizes      []Size      `json:"sizes"`

	// Starved are the jobs that are being passed over at the end, the longest wait first.
	Starved []Starved `json:"starved,omitempty"`

	// Every Series of the result has the same number of values, each for Step seconds. The
	// last may be for fewer.
	Step int64 `json:"step"`

	// Resources are those that the pool has any of: Cpus, Memory, Disk, and then the others.
	Resources []Resource `json:"resources"`

	// Running, Idle and Held are the numbers of jobs in those states.
	Running Series `json:"running"`
	Idle    Series `json:"idle"`
	Held    Series `json:"held"`

	// Kept counts the slots that were claimed at the start by jobs whose ads were not given.
	// Those jobs never end, though they can be evicted.
	Kept int `json:"kept"`

	// Cleared counts the claims that were ended before the start, since all the jobs that were
	// given are from a history.
	Cleared int `json:"cleared,omitempty"`

	// Problems name the ads that could not be used.
	Problems []matchmaking.Problem `json:"-"`

	forecast.Caveats

	// Jobs are all that need a slot, in the order of the input.
	Jobs []Job `json:"jobs"`
}

// An Ending is why a simulation ended.
type Ending string

// The endings.
const (
	TimeUp   Ending = "time-up"   // [Simulation.For] had passed
	AllEnded Ending = "all-ended" // every job had completed or been removed
	Stuck    Ending = "stuck"     // jobs were left, but none would ever start
	Stalled  Ending = "stalled"   // jobs were left, and none had arrived or ended for a long time
)

// A Series is a figure over time: its mean in each step. It has at most [MaxSteps] values.
type Series []float64

// MaxSteps is the most values that a [Series] has, however long the simulation.
const MaxSteps = gauge.MaxSteps

// A Resource is how much of one resource was claimed.
type Resource struct {
	Name  string  `json:"name"`
	Total float64 `json:"total"` // in the units of slot ads
	Mean  float64 `json:"mean"`  // of Used
	Used  Series  `json:"used"`
}

// A Tally sums up some jobs.
type Tally struct {
	// Jobs counts those that had arrived by the end. The next five divide them by last status.
	Jobs      int `json:"jobs"`
	Completed int `json:"completed"`
	Removed   int `json:"removed"`
	Running   int `json:"running"`
	Idle      int `json:"idle"`
	Held      int `json:"held"`

	Wait Waits `json:"wait"`

	// Work is the cpu-seconds of their runs. Lost is the part of that in the runs that were
	// preempted or held, and Evictions is the number of those runs.
	Work      float64 `json:"work"`
	Lost      float64 `json:"lost"`
	Evictions int     `json:"evictions"`
}

// Waits describes the [Job.Wait] of some jobs. Those that are still idle count with their wait
// so far, and those that were running at the start count only if they had to wait again.
type Waits struct {
	Median int64 `json:"median"`
	P95    int64 `json:"p95"`
	Worst  int64 `json:"worst"`
}

// A Share sets what someone had against what they were due, both in slot weight.
//
// In each step the weight that is in use is due to those who have jobs, idle or running: to
// groups by their quotas, and within a group in inverse proportion to priority factors, which is
// where fair share tends. What someone has no jobs for is due to the others.
type Share struct {
	// Used and Entitled are the means of Usage and Entitlement.
	Used        float64 `json:"used"`
	Entitled    float64 `json:"entitled"`
	Usage       Series  `json:"usage,omitempty"`
	Entitlement Series  `json:"entitlement,omitempty"`
}

// A Submitter is how one submitter fared.
type Submitter struct {
	Name  string `json:"name"`
	Group string `json:"group,omitempty"`

	// Priority is the effective priority, as the last cycle left it. Lower is better.
	Priority float64 `json:"priority"`

	Tally
	Share
}

// A Group is how one accounting group fared.
type Group struct {
	Name  string  `json:"name"`
	Quota float64 `json:"quota"` // in slot weight
	Tally
	Share
}

// A Size is how the jobs fared that request some number of cpus and GPUs.
type Size struct {
	Cpus int `json:"cpus"`
	GPUs int `json:"gpus,omitempty"`
	Tally
}

// Starved are idle jobs of one submitter and size, of which none has started for an hour or for
// half of the simulation, whichever is less, while other jobs did. If the simulation ends because
// nothing more happens, they are all the idle jobs.
type Starved struct {
	Submitter string `json:"submitter"`
	Cpus      int    `json:"cpus"`
	GPUs      int    `json:"gpus,omitempty"`
	Jobs      int    `json:"jobs"`

	// Job is the one that has been idle longest, which is for Wait seconds.
	Job  string `json:"job"`
	Wait int64  `json:"wait"`
}

// A Job is the course of one job.
type Job struct {
	ID        string `json:"job"`
	Submitter string `json:"submitter"`
	Status    Status `json:"status"`

	// Arrival is when it joined the queue, or 0 if it was there at the start.
	Arrival int64 `json:"arrival"`

	// Wait is all the time that it spent idle, and Held all that it spent on hold.
	Wait int64 `json:"wait"`
	Held int64 `json:"held,omitempty"`

	Runs []Run `json:"runs"`

	// Ad is the job's, as it was given.
	Ad *classad.Ad `json:"-"`
}

// A Status is the state of a job, or what came of one of its runs.
type Status string

// The statuses.
const (
	Future    Status = "future" // of a job only: it had yet to arrive
	Idle      Status = "idle"   // of a job only
	Running   Status = "running"
	Completed Status = "completed"
	Held      Status = "held"
	Removed   Status = "removed"
	Preempted Status = "preempted" // of a run only: any other eviction
)

// A Run is one stay of a job on a slot.
type Run struct {
	// Slot is the static slot, or the partitionable parent of the dynamic one.
	Slot string `json:"slot"`

	// Start is 0 for a job that was running at the start. End is nil if it still runs.
	Start   int64  `json:"start"`
	End     *int64 `json:"end"`
	Outcome Status `json:"outcome"`
}
