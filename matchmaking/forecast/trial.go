// Package forecast runs a configuration on a pool for some cycles, and sums up
// what happened.
//
// A [Trial] is a pool to try configurations on: ads from a real one, machines
// and jobs that are only described, or both. [Trial.Run] returns a [Forecast],
// with the starts of each cycle. Its methods say how full the machines end up,
// why the other jobs wait, and which of HTCondor's faults showed on the way.
//
// No job ends, no job arrives and no time passes during a trial.
package forecast

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/matchmaking"
	"github.com/classads-go/classads/matchmaking/config"
	"github.com/classads-go/classads/matchmaking/policy"
	"github.com/classads-go/classads/matchmaking/startd"
	"github.com/classads-go/classads/matchmaking/submit"
)

// A Trial is a pool, and how to run a configuration on it.
type Trial struct {
	// State holds ads as HTCondor's tools print them.
	State matchmaking.State

	// Machines and Submissions add the slots and jobs that the configuration would
	// make of them. Their clusters are numbered after those of State.
	Machines    []startd.Machine
	Submissions []submit.Job

	// Cycles is the most cycles to run; zero means 1.
	Cycles int

	// Strict matches strictly, in place of predicting what HTCondor would do.
	Strict bool

	// Now is the time throughout; the zero Time means the present.
	Now time.Time

	// Warn, unless nil, is told of knobs that replace what the ads say, that are
	// not followed, or that a startd would misread.
	Warn func(classad.Warning)

	// Refused, unless nil, is told of each submission that the schedd turns down, as by
	// [submit.Schedd], and the trial goes on without it. Otherwise that is an error.
	Refused func(jobs []string, why error)

	// Progress, unless nil, is called as each cycle begins, counting from 1.
	Progress func(cycle int)
}

// Prepare returns the policy that cfg sets, and the pool as it would be under it
// before the first cycle. The submitted jobs come after those of the trial's State.
// If the schedd would turn them down and Refused is nil, the error is a [*submit.Refusal].
func (t Trial) Prepare(cfg *config.Config) (matchmaking.Policy, matchmaking.State, error) {
	return t.prepare(context.Background(), cfg)
}

func (t Trial) prepare(ctx context.Context, cfg *config.Config) (matchmaking.Policy, matchmaking.State, error) {
	now := cmp.Or(t.Now, time.Now())
	machines, faults, err := startd.Advertise(cfg, t.Machines...)
	for _, fault := range faults {
		t.warn(fault.Warning)
	}
	if err != nil {
		return matchmaking.Policy{}, matchmaking.State{}, err
	}
	jobs, err := t.queue(ctx, cfg, now, slices.Concat(t.State.Slots, machines))
	if err != nil {
		return matchmaking.Policy{}, matchmaking.State{}, err
	}
	site, err := policy.Apply(cfg, t.State.Slots)
	if err != nil {
		return matchmaking.Policy{}, matchmaking.State{}, err
	}
	for _, warning := range site.Warnings {
		t.warn(warning)
	}

	p := site.Predicting()
	if t.Strict {
		p = site.Policy
	}
	p.Env.Now = func() time.Time { return now }
	slots := slices.Concat(site.Slots, machines)
	return p, matchmaking.State{Slots: slots, Jobs: jobs, Submitters: t.State.Submitters}, nil
}

func (t Trial) warn(w classad.Warning) {
	if t.Warn != nil {
		t.Warn(w)
	}
}

// queue returns the jobs of the state, and then those submitted.
func (t Trial) queue(
	ctx context.Context, cfg *config.Config, now time.Time, slots []*classad.Ad,
) ([]*classad.Ad, error) {
	schedd := submit.Schedd{
		Config: cfg, Now: now, Queued: t.State.Jobs, Submitters: t.State.Submitters, Slots: slots, Refused: t.Refused,
	}
	submitted, err := schedd.Submit(ctx, t.Submissions...)
	for _, w := range submitted.Warnings {
		t.warn(w.Warning)
	}
	return slices.Concat(t.State.Jobs, submitted.Jobs), err
}
