// Package trial has lint's rules for how slots are handed out. It runs the real
// matcher on made-up jobs under a site's policy, and reports what goes wrong.
package trial

import (
	"context"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/matchmaking"
	"github.com/classads-go/classads/matchmaking/config"
	"github.com/classads-go/classads/matchmaking/internal/exprs"
	"github.com/classads-go/classads/matchmaking/internal/faults"
	"github.com/classads-go/classads/matchmaking/lint/internal/expression"
	"github.com/classads-go/classads/matchmaking/lint/internal/report"
	"github.com/classads-go/classads/matchmaking/policy"
	"github.com/classads-go/classads/matchmaking/startd"
)

// A Pool is what the trials know of the ads and machines.
type Pool struct {
	*expression.Checker
	Machines []startd.Machine
	Features Features

	// PositionOf returns the line of an ad's attribute, if the ad is being checked.
	PositionOf func(ad *classad.Ad, name classad.Name) classad.Position
}

// A Site is what the trials know of one configuration.
type Site struct {
	// Given is the configuration as it was read, and Config the same with a
	// machine's facts. If IsAssumed, they are only HTCondor's defaults.
	Given, Config *config.Config
	IsAssumed     bool

	Features  Features
	Resources []string    // those that it declares
	JobAttrs  *classad.Ad // what it gives to every job

	// LimitAt is the line of a knob that caps a concurrency limit, if there is one.
	LimitAt classad.Position
}

// maxSorts is how many sorts of slot whole cycles are tried on.
const maxSorts = 256

// A trial is the state of one [Run].
type trial struct {
	ctx    context.Context
	report *report.Report
	pool   *Pool
	site   Site
	policy matchmaking.Policy // predicts HTCondor, with no limits, groups, caps or constraints
	sorts  []sort
}

// Run tries a site's policy. The error says that the policy cannot be read.
func Run(ctx context.Context, r *report.Report, pool *Pool, site Site) error {
	t := &trial{ctx: ctx, report: r, pool: pool, site: site}
	t.sorts = t.findSorts()
	var slots []*classad.Ad
	for _, each := range t.sorts {
		slots = append(slots, each.Ad)
	}
	read, err := policy.Apply(site.Config, slots)
	if err != nil {
		return err
	}
	for i, slot := range read.Slots {
		t.sorts[i].Ad = openToAll(slot)
	}
	t.policy = read.Predicting()
	t.policy.Env, t.policy.Shares, t.policy.Limits, t.policy.Schedd = pool.Env, matchmaking.Shares{}, nil, nil
	t.policy.SlotConstraint, t.policy.JobConstraint = classad.Expr{}, classad.Expr{}

	t.checkConsumption()
	t.checkLimitExpression(read.Policy.Limits)
	// With neither a configuration nor both sides, all else would be a guess.
	if site.IsAssumed && (pool.Slots.IsEmpty() || pool.Jobs.IsEmpty()) {
		return nil
	}
	t.checkChunks()
	if len(t.sorts) > maxSorts {
		r.Skip(classad.Position{}, "limits, quotas and ranks on more than the first %d of %d sorts of slot",
			maxSorts, len(t.sorts))
		t.sorts = t.sorts[:maxSorts]
	}
	t.checkSlowLimit()
	t.checkQuota()
	t.checkRanks()
	return nil
}

var smallJob = classad.MustParse(`[MyType = "Job"; Owner = "trial"; User = "trial@trial"; ClusterId = 1; ProcId = 0;
	JobStatus = 1; JobUniverse = 5; RequestCpus = 1; RequestMemory = 128; RequestDisk = 1024; Requirements = true]`)

// cluster returns small jobs that have the given attributes.
func cluster(count int, attrs ...classad.Attr) []*classad.Ad {
	jobs := make([]*classad.Ad, count)
	for i := range jobs {
		jobs[i] = smallJob.With(attrs...).With(classad.NewAttr("ProcId", i))
	}
	return jobs
}

// negotiate runs a cycle. One that fails starts nothing.
func (t *trial) negotiate(p matchmaking.Policy, slots, jobs []*classad.Ad) *matchmaking.Result {
	result, err := p.Negotiate(t.ctx, matchmaking.State{Slots: slots, Jobs: jobs})
	if err != nil {
		return &matchmaking.Result{}
	}
	return result
}

// with returns the trial's policy with some knobs changed.
func (t *trial) with(change func(*matchmaking.Prediction)) matchmaking.Policy {
	p := t.policy
	p.Predict = new(*p.Predict)
	change(p.Predict)
	return p
}

// where returns the line that sets a knob for a daemon, or no position.
func (t *trial) where(daemon, knob string) classad.Position {
	if all := t.site.Config.For(daemon).Definitions(knob); len(all) > 0 {
		return all[len(all)-1].Position
	}
	return classad.Position{}
}

// add reports a finding at the first of the positions that is known.
func (t *trial) add(rule report.Rule, cause, fix string, positions ...classad.Position) {
	if t.site.IsAssumed && rule != report.BadConsumption {
		fix += " (with no configuration to check, HTCondor's defaults were assumed)"
	}
	for _, at := range append(positions, t.site.Given.Start()) {
		if at.Line > 0 {
			t.report.Add(at, rule, cause, fix)
			return
		}
	}
}

// addFault is add for one of HTCondor's known faults, which has the given symptom.
func (t *trial) addFault(rule report.Rule, symptom string, kind faults.Kind, positions ...classad.Position) {
	fault := faults.Of(kind)
	t.add(rule, symptom+", because "+fault.Cause(), fault.Fix(), positions...)
}

func isTrue(ad *classad.Ad, name string) bool { return exprs.Literal(ad, name).IsTrue() }
