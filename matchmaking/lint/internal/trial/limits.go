package trial

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/matchmaking"
	"github.com/classads-go/classads/matchmaking/internal/exprs"
	"github.com/classads-go/classads/matchmaking/internal/faults"
	"github.com/classads-go/classads/matchmaking/internal/series"
	"github.com/classads-go/classads/matchmaking/lint/internal/report"
)

// checkSlowLimit compares how fast jobs start with and without a concurrency limit.
func (t *trial) checkSlowLimit() {
	named := cmp.Or(t.pool.Features.limit, t.site.Features.limit)
	// Where jobs are at hand, they show whether anyone names a limit.
	if named == nil && (t.site.LimitAt.Line == 0 || !t.pool.Jobs.IsEmpty()) {
		return
	}
	const wanted = 15
	for _, slot := range t.sorts {
		pool := slot.onMachines(1)
		count := len(t.negotiate(t.policy, pool, cluster(wanted)).Started)
		cycles := t.cyclesToStart(pool, cluster(count, classad.NewAttr(concurrencyLimits.String(), "trial")))
		if cycles <= 1 {
			continue
		}
		fault := faults.Of(faults.LimitForgoesLeftovers)
		fix := fault.Fix()
		if slot.consumes() {
			fix = "raise NUM_CLAIMS"
		}
		cause := fmt.Sprintf("%d jobs that name a limit, even one with no cap, take %d negotiation cycles to start on "+
			"one machine where other jobs take 1, because %s", count, cycles, fault.Cause())
		t.add(report.SlowLimit, cause, fix,
			cmp.Or(named, &use{}).at, t.site.LimitAt, t.where("SCHEDD", faults.NoLeftovers.Knob()))
		return
	}
}

// cyclesToStart returns how many cycles start a job. A cycle that fails starts none.
func (t *trial) cyclesToStart(slots, jobs []*classad.Ad) int {
	run := series.Series{Policy: t.policy, Given: matchmaking.State{Slots: slots, Jobs: jobs}}
	if err := run.Run(t.ctx, max(len(jobs), 1)); err != nil {
		return 0
	}
	return len(slices.DeleteFunc(run.Started, func(starts []matchmaking.Start) bool { return len(starts) == 0 }))
}

// checkLimitExpression finds a limit that older schedds do not see.
func (t *trial) checkLimitExpression(caps map[string]float64) {
	named := t.pool.Features.limitExpression
	if named == nil || t.policy.Predict.NoLeftovers || !slices.ContainsFunc(t.sorts, sort.isPartitionable) {
		return
	}
	x, _ := named.ad.Get(concurrencyLimits)
	var slot *classad.Ad
	if !t.pool.Slots.IsEmpty() {
		slot = t.pool.Slots.Ads()[0]
	}
	what := exprs.Show(x)
	v, _ := t.pool.Env.Eval(x, named.ad, slot) // one that is cut short names no limit
	if limit, ok := v.Text(); ok {
		what += ", which evaluates to " + exprs.Quote(limit)
		if most, isCapped := caps[strings.ToLower(limit)]; isCapped {
			what += fmt.Sprintf(" (capped at %v)", most)
		}
		what += ","
	}
	fault := faults.Of(faults.UnseenLimit)
	t.add(report.LimitExpression,
		fmt.Sprintf("in HTCondor 23 the limit %s is passed by starts that the negotiator never counts, because %s",
			what, fault.Cause()),
		"write the limits as a string, or "+fault.Fix(), named.at, t.where("SCHEDD", faults.NoLeftovers.Knob()))
}

var trialQuota = classad.MustParseExpr("isUndefined(SubmitterUserResourcesInUse) || SubmitterUserResourcesInUse < 3")

// checkQuota tries a quota on a submitter's usage, with leftovers and the cache
// each as the site has it and the other off.
func (t *trial) checkQuota() {
	quota := cmp.Or(t.site.Features.quota, t.pool.Features.quota)
	if quota == nil {
		return
	}
	t.tryQuota(quota, t.with(func(p *matchmaking.Prediction) { p.NoCache = true }),
		report.QuotaLeftovers, faults.UncountedLeftovers, t.where("SCHEDD", faults.NoLeftovers.Knob()))
	t.tryQuota(quota, t.with(func(p *matchmaking.Prediction) { p.NoLeftovers = true }),
		report.QuotaCache, faults.UntestedCache, t.where("NEGOTIATOR", faults.NoCache.Knob()))
}

func (t *trial) tryQuota(quota *use, p matchmaking.Policy, rule report.Rule, kind faults.Kind, knob classad.Position) {
	jobs := cluster(12, classad.NewAttr("Requirements", trialQuota))
	for _, slot := range t.sorts {
		if result := t.negotiate(p, slot.onMachines(6), jobs); len(result.Overruns) > 0 {
			symptom := fmt.Sprintf("a quota on %s does not hold (in a trial, a quota of 3 started %d jobs)",
				quota.name, len(result.Started))
			t.addFault(rule, symptom, kind, quota.at, knob)
			return
		}
	}
}
