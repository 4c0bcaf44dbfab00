package forecast

import (
	"context"
	"slices"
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
}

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
)

// A Cure is how to stop what a [Note] describes.
type Cure struct {
	// Advice gives the cause, and any change that is not in Config.
	Advice string `json:"advice"`

	// Config are lines to add to the configuration.
	Config []string `json:"config"`
}

func cure(advice string, config ...string) Cure {
	return Cure{Advice: advice, Config: append([]string{}, config...)}
}

const (
	noLeftovers = "CLAIM_PARTITIONABLE_LEFTOVERS = False"
	noCache     = "NEGOTIATOR_MATCHLIST_CACHING = False"
	oneClaim    = "NUM_CLAIMS = 1"
)

// Notes returns the faults that showed, with those of one cure together. A
// strict trial has none.
func (f *Forecast) Notes(ctx context.Context) ([]Note, error) {
	notes := slices.Concat(f.overrunNotes(), f.wastes.notes())
	slow, err := f.slowStart(ctx)
	return append(notes, slow...), err
}
