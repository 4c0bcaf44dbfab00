package compare

import (
	"cmp"

	"github.com/classads-go/classads/matchmaking"
	"github.com/classads-go/classads/matchmaking/forecast"
)

// A Fate is what happens to a job. In the zero Fate nothing does: the job goes
// on waiting, or on running.
type Fate struct {
	// Refused reports that the schedd turns down the job's submission.
	Refused bool `json:"refused,omitzero"`

	// PreemptedIn is the last cycle that preempts the job, and StartedIn the one
	// that starts it, if that comes later. Cycles count from 1.
	PreemptedIn int `json:"preempted_in,omitzero"`
	StartedIn   int `json:"started_in,omitzero"`

	// Slot and Resources are those of that start.
	Slot      string                `json:"slot,omitzero"`
	Resources matchmaking.Resources `json:"resources,omitzero"`
}

// A Change is a job whose fate differs.
type Change struct {
	Job  string `json:"job"`
	Kind Kind   `json:"kind"`
	Old  Fate   `json:"old"`
	New  Fate   `json:"new"`
}

// A Kind says how the new fate differs from the old.
type Kind string

// The kinds of change. A job has the first that applies.
const (
	NowRefused        Kind = "now-refused"
	NoLongerRefused   Kind = "no-longer-refused"
	NowPreempted      Kind = "now-preempted"
	NoLongerPreempted Kind = "no-longer-preempted"
	NowStarts         Kind = "now-starts"
	NoLongerStarts    Kind = "no-longer-starts"
	Resized           Kind = "resized"
	Earlier           Kind = "earlier"
	Later             Kind = "later"
	Moved             Kind = "moved"
)

// kindOf returns "" if the fates are the same.
func kindOf(before, after Fate) Kind {
	order := cmp.Or(after.StartedIn-before.StartedIn, after.PreemptedIn-before.PreemptedIn)
	switch {
	case after.Refused && !before.Refused:
		return NowRefused
	case before.Refused && !after.Refused:
		return NoLongerRefused
	case after.PreemptedIn > 0 && before.PreemptedIn == 0:
		return NowPreempted
	case before.PreemptedIn > 0 && after.PreemptedIn == 0:
		return NoLongerPreempted
	case after.StartedIn > 0 && before.StartedIn == 0:
		return NowStarts
	case before.StartedIn > 0 && after.StartedIn == 0:
		return NoLongerStarts
	case !holdsAllOf(before.Resources, after.Resources) || !holdsAllOf(after.Resources, before.Resources):
		return Resized
	case order < 0:
		return Earlier
	case order > 0:
		return Later
	case after.Slot != before.Slot:
		return Moved
	}
	return ""
}

// holdsAllOf goes by name, as two slots need not list the same resources.
func holdsAllOf(a, b matchmaking.Resources) bool {
	for name, amount := range b.All() {
		if a.Get(name).Cmp(amount) < 0 {
			return false
		}
	}
	return true
}

func changes(before, after *forecast.Forecast, refused [2][]string) []Change {
	var all []Change
	positions := map[string]int{}
	of := func(job string) *Change {
		if _, ok := positions[job]; !ok {
			positions[job] = len(all)
			all = append(all, Change{Job: job})
		}
		return &all[positions[job]]
	}
	follow(before, func(job string) *Fate { return &of(job).Old })
	follow(after, func(job string) *Fate { return &of(job).New })
	for _, job := range refused[0] {
		of(job).Old.Refused = true
	}
	for _, job := range refused[1] {
		of(job).New.Refused = true
	}

	changed := []Change{}
	for _, c := range all {
		c.Kind = kindOf(c.Old, c.New)
		if c.Kind != "" {
			changed = append(changed, c)
		}
	}
	return changed
}

// follow enters each start and preemption in the fate of its job.
func follow(f *forecast.Forecast, fateOf func(job string) *Fate) {
	for i, cycle := range f.Cycles {
		for _, start := range cycle.Started {
			fate := fateOf(start.Job)
			fate.StartedIn, fate.Slot, fate.Resources = i+1, start.Slot, start.Resources
			for _, job := range start.Preempted {
				*fateOf(job) = Fate{PreemptedIn: i + 1}
			}
		}
	}
}
