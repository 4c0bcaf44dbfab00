package trial

import (
	"fmt"
	"strings"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/eval"
	"github.com/classads-go/classads/matchmaking"
	"github.com/classads-go/classads/matchmaking/config"
	"github.com/classads-go/classads/matchmaking/internal/exprs"
	"github.com/classads-go/classads/matchmaking/internal/faults"
	"github.com/classads-go/classads/matchmaking/internal/known"
	"github.com/classads-go/classads/matchmaking/lint/internal/report"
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
	// The made-up machines must differ in what the rank reads.
	var numbered []classad.Name
	for ref := range exprs.References(rank) {
		name := ref.Name().Lower()
		if exprs.ScopeOf(ref) != exprs.Target && (!known.IsAttribute(name) || name == "kflops" || name == "mips") {
			numbered = append(numbered, ref.Name())
		}
	}
	uncached := t.with(func(p *matchmaking.Prediction) { p.NoCache = true })
	for _, slot := range t.sorts {
		pool, jobs := slot.onMachines(3, numbered...), cluster(6)
		if !slot.consumes() || t.ranksAtRandom(pool[0], jobs[0]) {
			continue
		}
		got, want := t.spread(t.policy, pool, jobs), t.spread(uncached, pool, jobs)
		if got != want {
			symptom := fmt.Sprintf("%s does not decide where jobs go (in a trial, three machines got %s jobs where "+
				"it asks for %s)", knob, got, want)
			t.addFault(report.RankCache, symptom, faults.UnorderedCache, t.where("NEGOTIATOR", knob))
			return
		}
	}
}

// prefersSlots reports whether a rank can tell idle slots apart.
func prefersSlots(rank classad.Expr) bool {
	for ref := range exprs.References(rank) {
		if exprs.ScopeOf(ref) != exprs.Target && ref.Name().Lower() != "remoteowner" {
			return true
		}
	}
	return false
}

// ranksAtRandom reports whether two trials would differ whatever the cache does.
func (t *trial) ranksAtRandom(slot, job *classad.Ad) bool {
	var reads eval.Reads
	evaluator := t.pool.Env.NewEvaluator()
	evaluator.Watch(&reads)
	_, err := evaluator.Eval(classad.ListOf(t.policy.PreJobRank, t.policy.PostJobRank), slot, job)
	return err != nil || reads.Impure
}

// spread runs a cycle, and says how many jobs each of the slots got.
func (t *trial) spread(p matchmaking.Policy, slots, jobs []*classad.Ad) string {
	counts := map[string]int{}
	for _, start := range t.negotiate(p, slots, jobs).Started {
		counts[start.Slot]++
	}
	var each []string
	for _, slot := range slots {
		name, _ := exprs.Literal(slot, "Name").Text()
		each = append(each, fmt.Sprint(counts[name]))
	}
	return strings.Join(each, ", ")
}
