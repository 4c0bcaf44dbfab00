package forecast

import (
	"context"
	"fmt"
	"slices"

	"github.com/classads-go/classads/internal/words"
	"github.com/classads-go/classads/matchmaking"
	"github.com/classads-go/classads/matchmaking/internal/faults"
	"github.com/classads-go/classads/matchmaking/internal/triage"
)

// A Note is a fault of HTCondor's that showed in a prediction, and its cure.
type Note struct {
	Kind Kind `json:"kind"`

	// Count is how often it happened in all cycles: the jobs that overran, the
	// matches that were wasted, or the jobs that had to wait.
	Count int `json:"count"`

	// Message says what happened, with the first case as an example.
	Message string `json:"message"`

	Cure Cure `json:"cure"`

	faults faults.List
}

func newNote(kind Kind, count int, found faults.List, format string, args ...any) Note {
	cure := Cure{Advice: found.Advice(), Config: []string{}}
	for _, setting := range found.Settings() {
		cure.Config = append(cure.Config, string(setting))
	}
	return Note{Kind: kind, Count: count, Message: fmt.Sprintf(format, args...), Cure: cure, faults: found}
}

// SameFault reports whether two notes are of the same fault, however often it showed.
func (n Note) SameFault(other Note) bool { return slices.Equal(n.faults, other.faults) }

// A Kind is a sort of [Note].
type Kind string

// The kinds of note.
const (
	// Overrun is jobs that start past a quota, a ceiling or a concurrency limit.
	Overrun Kind = "overrun"
	// WastedMatch is matches that start no job.
	WastedMatch Kind = "wasted-match"
	// SlowStart is jobs that cannot use leftovers, for having a concurrency limit.
	SlowStart Kind = "slow-start"
	// IgnoredRank is jobs that start on one slot although the ranks prefer another.
	// Only the first starts are examined, so its Count may be too low.
	IgnoredRank Kind = "ignored-rank"
)

// A Cure is how to stop what a [Note] describes.
type Cure struct {
	// Advice gives the cause, and any change that is not in Config.
	Advice string `json:"advice"`

	// Config are lines to add to the configuration.
	Config []string `json:"config"`
}

// Notes returns the faults that showed, with those of one cure together. A
// strict trial has none.
func (f *Forecast) Notes(ctx context.Context) ([]Note, error) {
	if f.series.Policy.Predict == nil {
		return nil, nil
	}
	slow, err := f.slowStart(ctx)
	if err != nil {
		return nil, err
	}
	unranked, err := f.ignoredRank(ctx)
	return slices.Concat(f.overrunNotes(), f.wasteNotes(), slow, unranked), err
}

// A faultKey is a list of faults in a form that can key a map. No list is longer.
type faultKey [2]faults.Fault

func keyOf(list faults.List) (key faultKey) {
	copy(key[:], list)
	return key
}

// An overrunTally is the overruns of one sort of bound that have one cure.
type overrunTally struct {
	first      matchmaking.Overrun
	faults     faults.List
	jobs       int
	submitters map[string]bool
}

func (f *Forecast) overrunNotes() []Note {
	type key struct {
		cause  matchmaking.Cause
		faults faultKey
	}
	var tallies groups[key, overrunTally]
	for _, overrun := range f.series.Overruns {
		found := f.triage.Overrun(overrun)
		k := key{cause: overrun.Refusal.Cause}
		// Leftovers and the cache overrun one clause together, and so share a note.
		if !triage.IsClause(overrun.Refusal) {
			k.faults = keyOf(found)
		}
		t := tallies.at(k)
		if t.jobs == 0 {
			t.first, t.submitters = overrun, map[string]bool{}
		}
		if t.jobs == 0 || found.Has(faults.UncountedLeftovers) {
			t.faults = found
		}
		t.jobs += len(overrun.Jobs)
		t.submitters[overrun.Submitter] = true
	}
	var notes []Note
	for _, t := range tallies.list {
		whose := t.first.Submitter
		if len(t.submitters) > 1 {
			whose = words.Count(len(t.submitters), "submitter")
		}
		notes = append(notes, newNote(Overrun, t.jobs, t.faults,
			"HTCondor overruns a %s by %s of %s. It starts job %s although %v.",
			boundName(t.first.Refusal.Cause), words.Count(t.jobs, "job"), whose, t.first.Jobs[0], t.first.Refusal))
	}
	return notes
}

func boundName(cause matchmaking.Cause) string {
	switch cause {
	case matchmaking.ConcurrencyLimit:
		return "limit"
	case matchmaking.Ceiling:
		return "ceiling"
	}
	return "quota"
}

// A wasteTally is the wasted matches that have one cure. It keeps only the first,
// as each holds two ads and a cycle can waste thousands.
type wasteTally struct {
	first  matchmaking.Waste
	faults faults.List
	count  int
}

func (f *Forecast) countWastes(cycle *matchmaking.Result) {
	for _, waste := range cycle.Wasted {
		found := f.triage.Waste(cycle, waste)
		t := f.wastes.at(keyOf(found))
		if t.count == 0 {
			t.first, t.faults = waste, found
		}
		t.count++
	}
}

func (f *Forecast) wasteNotes() []Note {
	var notes []Note
	for _, t := range f.wastes.list {
		matches := words.Number(t.count) + " matches"
		if t.count == 1 {
			matches = "1 match"
		}
		w := t.first
		example := fmt.Sprintf("The schedd finds no job for %s, which was matched for job %s", w.Slot, w.Job)
		switch {
		case w.Refusal == nil:
		case w.Refusal.Cause == matchmaking.LeftoversTaken:
			example = fmt.Sprintf("Job %s loses a race for the leftovers of %s to the schedd %s", w.Job, w.Slot,
				w.Refusal.Name)
		case w.Refusal.Cause == matchmaking.ScheddFull:
			example = fmt.Sprintf("Job %s is matched to %s, but %v", w.Job, w.Slot, w.Refusal)
		case w.Refusal.Cause == matchmaking.Held:
			example = fmt.Sprintf("Job %s is matched to %s, and then held for %s", w.Job, w.Slot, w.Refusal.Name)
		default:
			example = fmt.Sprintf("%s is matched to job %s, and then refuses it because %v", w.Slot, w.Job, w.Refusal)
		}
		notes = append(notes, newNote(WastedMatch, t.count, t.faults, "HTCondor wastes %s. %s.", matches, example))
	}
	return notes
}
