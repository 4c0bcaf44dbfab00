package lint

import (
	"fmt"
	"slices"
	"strings"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/matchmaking"
)

const (
	leftoversKnob = "CLAIM_PARTITIONABLE_LEFTOVERS"
	cacheKnob     = "NEGOTIATOR_MATCHLIST_CACHING"
)

// isLimit reports whether a knob caps a concurrency limit, and is not one of
// HTCondor's own or a macro that happens to end in _LIMIT.
func (s *site) isLimit(name string) bool {
	bare := bareKnob(name)
	return strings.HasPrefix(bare, "CONCURRENCY_LIMIT_DEFAULT") ||
		strings.HasSuffix(bare, "_LIMIT") && !isBuiltInKnob(bare) && !s.knobs.isMacro(name)
}

// checkSlowLimit compares how fast jobs start with and without a concurrency limit.
func (t *trial) checkSlowLimit() {
	use := t.linter.features.limit
	var knob string
	for name := range t.cfg.Names() {
		if knob == "" && t.isLimit(name) && !t.broken[t.where("TOOL", name)] {
			knob = name
		}
	}
	// Where jobs are at hand, they show whether anyone names a limit.
	if !use.found && (knob == "" || !t.jobs.isEmpty()) {
		return
	}
	const wanted = 15
	for _, slot := range t.sorts {
		pool := machines(slot, 1)
		count := len(t.started(t.policy, pool, cluster(wanted)))
		cycles := t.cyclesToStart(pool, cluster(count, classad.NewAttr(concurrencyLimits.String(), "trial")))
		if cycles <= 1 {
			continue
		}
		fix := "set CONSUMPTION_POLICY = True on the execute machines"
		if slot.consumes() {
			fix = "raise NUM_CLAIMS"
		}
		t.report(SlowLimit, fmt.Sprintf("jobs that name a concurrency limit, even one with no cap, cannot use a slot's leftovers, "+
			"so %d of them take %d negotiation cycles to start on one machine, where other jobs take 1", count, cycles),
			fix, use.at, t.where("TOOL", knob), t.where("SCHEDD", leftoversKnob))
		return
	}
}

func (t *trial) cyclesToStart(slots, jobs []*classad.Ad) (cycles int) {
	for left := len(jobs); left > 0; cycles++ {
		result := t.negotiate(t.policy, slots, jobs)
		if result == nil || len(result.Started) == 0 {
			break
		}
		left -= len(result.Started)
		slots, jobs = result.State().Slots, result.State().Jobs
	}
	return cycles
}

// checkLimitExpression finds a limit that older schedds do not see.
func (t *trial) checkLimitExpression(limits map[string]float64) {
	use := t.linter.features.limitExpression
	if !use.found || t.policy.Predict.NoLeftovers || !slices.ContainsFunc(t.sorts, sort.isPartitionable) {
		return
	}
	x, _ := use.ad.Get(concurrencyLimits)
	var slot *classad.Ad
	if !t.slots.isEmpty() {
		slot = t.slots.ads[0]
	}
	gives := ""
	if name, ok := t.value(x, use.ad, slot).Text(); ok {
		gives = ", which evaluates to " + quote(name)
		if most, capped := limits[strings.ToLower(name)]; capped {
			gives += fmt.Sprintf(" (capped at %v)", most)
		}
	}
	t.report(LimitExpression, fmt.Sprintf("ConcurrencyLimits is an expression, %s%s; a schedd such as that of HTCondor 23 reads it as no limit, "+
		"and starts jobs on leftovers and reused claims that the negotiator never counts", show(x), gives),
		"write the limits as a string, or set "+leftoversKnob+" = False", use.at, t.where("SCHEDD", leftoversKnob))
}

var trialQuota = classad.MustParseExpr("isUndefined(SubmitterUserResourcesInUse) || SubmitterUserResourcesInUse < 3")

// checkQuota tries a quota on a submitter's usage, with leftovers and the cache
// each as the site has it and the other off.
func (t *trial) checkQuota() {
	use := t.features.quota
	if !use.found {
		use = t.linter.features.quota
	}
	if !use.found {
		return
	}
	tries := []struct {
		rule         Rule
		daemon, knob string
		policy       matchmaking.Policy
		why          string
	}{
		{QuotaLeftovers, "SCHEDD", leftoversKnob, t.with(func(p *matchmaking.Prediction) { p.NoCache = true }),
			"the schedd fills a slot's leftovers without the negotiator, which alone knows it"},
		{QuotaCache, "NEGOTIATOR", cacheKnob, t.with(func(p *matchmaking.Prediction) { p.NoLeftovers = true }),
			"the negotiator reuses its list of candidate slots and does not test it again"},
	}
	for _, try := range tries {
		for _, slot := range t.sorts {
			result := t.negotiate(try.policy, machines(slot, 6), cluster(12, classad.NewAttr("Requirements", trialQuota)))
			if result != nil && len(result.Overruns) > 0 {
				t.report(try.rule, fmt.Sprintf("a quota on %s does not hold, because %s: in a trial, a quota of 3 started %d jobs", use.name, try.why, len(result.Started)),
					"set "+try.knob+" = False", use.at, t.where(try.daemon, try.knob))
				break
			}
		}
	}
}
