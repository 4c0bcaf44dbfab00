// Package simulate runs a configuration on a pool while time passes: jobs arrive, wait,
// run, are evicted and end, and priorities drift.
//
// A [Simulation] is a pool and a workload. [Simulation.Run] plays them under one
// configuration, on the same matcher as a single negotiation cycle, and returns a [Result].
// The same inputs always give the same result.
//
// # Workloads
//
// A job arrives at its QDate, or at the start if that is earlier. Each of its runs needs
// the seconds that the first of these gives:
//
//   - its attribute SimulatedRuntime, unless [Simulation.Runtime] mentions that;
//   - [Simulation.Runtime];
//   - for a job that has finished, as those in a condor_history file have, the length of
//     its last run.
//
// A job that has finished is submitted again as it was. One that was removed is removed
// again: after as long a run or, if it was not running, after as long a wait. If all the
// jobs that are given as ads have finished, the pool starts empty: the claims in its slot ads
// belong to another time.
//
// The attribute SimulatedDelay puts a job's arrival off by that many seconds. The jobs of a
// cluster that has SimulatedArrivalRate arrive one by one at random from then on, that many an
// hour on average.
//
// A job that runs at the start ends when its run time is up, counted from its
// JobCurrentStartDate. If its slot's ad is given but not its own, it keeps the slot until
// it is evicted.
package simulate

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/matchmaking"
	"github.com/classads-go/classads/matchmaking/config"
	"github.com/classads-go/classads/matchmaking/forecast"
	"github.com/classads-go/classads/matchmaking/policy"
)

// ErrNoRuntime is wrapped by the error for a job whose run time is not known.
var ErrNoRuntime = errors.New("has no run time")

// A Simulation is a pool, a workload, and how long to play them.
type Simulation struct {
	// Trial is the pool and its jobs, and says whether to match strictly. For its Now,
	// see [Simulation.Start]. Its Cycles and Progress are not used.
	Trial forecast.Trial

	// Runtime gives the seconds that a job needs. It is evaluated in the job's ad, once.
	Runtime classad.Expr

	// For is how long to go on. Zero means until every job has ended or nothing more can
	// happen: see [Ending].
	For time.Duration

	// Seed chooses the random arrivals, and what random() gives.
	Seed uint64

	// Progress, unless nil, is called now and then, and at the end.
	Progress func(Progress)
}

// Progress is how far a simulation has got.
type Progress struct {
	// Elapsed is the simulated time so far.
	Elapsed time.Duration

	// Ended counts the jobs that have completed or been removed, out of Jobs.
	Ended, Jobs int

	// Done is an estimate from 0 to 1, which never falls.
	Done float64
}

// Run plays the simulation under a configuration. The error is for a fault in that or in the
// workload, or is the context's.
func (s Simulation) Run(ctx context.Context, cfg *config.Config) (*Result, error) {
	if s.For < 0 {
		return nil, fmt.Errorf("a simulation cannot last %v", s.For)
	}
	s.Trial.Now = s.Start()
	p, state, err := s.prepare(cfg)
	if err != nil {
		return nil, err
	}
	e, err := s.newEngine(ctx, cfg, p, state)
	if err != nil {
		return nil, err
	}
	progress := &reporter{report: s.Progress}
	ending, err := e.play(ctx, progress)
	if err != nil {
		return nil, err
	}
	result := e.result(ending, e.stopAt(ctx, ending))
	result.Caveats = forecast.CaveatsOf(cfg, matchmaking.State{})
	result.NotFollowed = policy.Gaps(cfg, state, policy.OverTime)
	progress.tell(e, result.Seconds, 1)
	return result, nil
}

// prepare is [forecast.Trial.Prepare], without its warnings of what one moment does not follow.
func (s Simulation) prepare(cfg *config.Config) (matchmaking.Policy, matchmaking.State, error) {
	trial := s.Trial
	if warn := trial.Warn; warn != nil {
		unmodelled := policy.Unmodelled(cfg)
		trial.Warn = func(w classad.Warning) {
			if !slices.Contains(unmodelled, w) {
				warn(w)
			}
		}
	}
	return trial.Prepare(cfg)
}
