// Package compare shows what a change of configuration would do, by running the
// old one and the new one on the same pool.
package compare

import (
	"cmp"
	"context"
	"time"

	"github.com/classads-go/classads/matchmaking/config"
	"github.com/classads-go/classads/matchmaking/forecast"
	"github.com/classads-go/classads/matchmaking/policy"
)

// DefaultCycles is the most cycles that a comparison runs, unless its trial says.
const DefaultCycles = 100

// A Comparison is the outcomes of two configurations.
type Comparison struct {
	Old Outcome `json:"old"`
	New Outcome `json:"new"`

	// Changes are the jobs whose fate differs: those that either side starts or
	// preempts, in the order in which the old side and then the new one does, and
	// then the others that either side's schedd refuses.
	Changes []Change `json:"changes"`

	// NotFollowed are the knobs that differ, and whose effect the outcomes do not show.
	NotFollowed []policy.Difference `json:"not_followed"`
}

// Configs runs a trial under both configurations, side by side.
//
// A knob that only one of them sets takes its default in the other, and not the
// value that the slot ads have, so that deleting a line shows as a change.
//
// A submission that a side's schedd refuses is part of that side's outcome, and
// no error. The trial's Warn hears why, and its Refused is not called.
//
// The trial's Warn hears each warning once. Its Progress is called from two
// goroutines.
func Configs(ctx context.Context, trial forecast.Trial, before, after *config.Config) (*Comparison, error) {
	trial.Cycles, trial.Now = cmp.Or(trial.Cycles, DefaultCycles), cmp.Or(trial.Now, time.Now())
	outcomes, refused, err := runBoth(trial, before, after,
		func(_ int, trial forecast.Trial, cfg *config.Config) (Outcome, error) {
			f, err := trial.Run(ctx, cfg)
			if err != nil {
				return Outcome{}, err
			}
			return summarise(ctx, f)
		})
	if err != nil {
		return nil, err
	}
	outcomes[0].Refused, outcomes[1].Refused = len(refused[0]), len(refused[1])
	return &Comparison{
		Old:         outcomes[0],
		New:         outcomes[1],
		Changes:     changes(outcomes[0].Forecast, outcomes[1].Forecast, refused),
		NotFollowed: append([]policy.Difference{}, policy.Differences(before, after, trial.State, policy.OneMoment)...),
	}, nil
}

// SameOutcome reports whether the two runs agree: in every job's fate, and in every figure.
func (c *Comparison) SameOutcome() bool { return len(c.Changes) == 0 && c.Old.equal(c.New) }

// Same reports whether the change is known to make no difference to this pool. The
// runs must agree, no knob that they do not follow may differ, and both
// configurations must have been read whole.
func (c *Comparison) Same() bool {
	return c.SameOutcome() && len(c.NotFollowed)+len(c.Old.NotRead)+len(c.New.NotRead) == 0
}
