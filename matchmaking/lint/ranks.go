package lint

import (
	"fmt"
	"strings"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/matchmaking"
	"github.com/classads-go/classads/matchmaking/config"
	"github.com/classads-go/classads/matchmaking/internal/exprs"
)

// checkRanks finds a rank of the site's own that the cached candidate list undoes.
func (t *trial) checkRanks() {
	knob, rank := "NEGOTIATOR_PRE_JOB_RANK", t.policy.PreJobRank
	if !prefersSlots(rank) {
		knob, rank = "NEGOTIATOR_POST_JOB_RANK", t.policy.PostJobRank
	}
	if standard, _, _ := config.Default().Expr(knob); rank.Equal(standard) || t.policy.Predict.NoCache {
		return
	}
	var numbered []classad.Name
	for r := range references(rank) {
		if r.scope != inTarget && (!builtInAttributes().names[r.name.Lower()] || r.name.Lower() == "kflops" || r.name.Lower() == "mips") {
			numbered = append(numbered, r.name)
		}
	}
	uncached := t.with(func(p *matchmaking.Prediction) { p.NoCache = true })
	for _, slot := range t.sorts {
		pool, jobs := machines(slot, 3, numbered...), cluster(6)
		got, want := spread(t.started(t.policy, pool, jobs), pool), spread(t.started(uncached, pool, jobs), pool)
		// A random rank differs from one trial to the next, whatever the cache does.
		t.value(classad.ListOf(t.policy.PreJobRank, t.policy.PostJobRank), pool[0], jobs[0])
		if slot.consumes() && got != want && !t.reads.Impure {
			t.report(RankCache, fmt.Sprintf("%s does not decide where jobs go, because the negotiator's cached list of candidates loses its order after each match: "+
				"in a trial, three machines got %s jobs where the rank asks for %s", knob, got, want), "set "+cacheKnob+" = False", t.where("NEGOTIATOR", knob))
			return
		}
	}
}

// prefersSlots reports whether a rank can tell idle slots apart.
func prefersSlots(rank classad.Expr) bool {
	for r := range references(rank) {
		if r.scope != inTarget && r.name.Lower() != "remoteowner" {
			return true
		}
	}
	return false
}

// spread says how many jobs each of some slots got.
func spread(started []matchmaking.Start, slots []*classad.Ad) string {
	counts := map[string]int{}
	for _, start := range started {
		counts[start.Slot]++
	}
	var each []string
	for _, slot := range slots {
		name, _ := exprs.Literal(slot, "Name").Text()
		each = append(each, fmt.Sprint(counts[name]))
	}
	return strings.Join(each, ", ")
}
