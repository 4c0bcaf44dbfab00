package plugin

import (
	"cmp"
	"slices"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/matchmaking"
)

// minScored is how many nodes the scheduler always scores, if that many pass. It
// is minFeasibleNodesToFind in Kubernetes' pkg/scheduler/schedule_one.go.
const minScored = 100

// maxReasons bounds a pod's status, where the scheduler lists each distinct reason.
const maxReasons = 8

const refusedBy = "node(s) refused by ClassAd policy"

// answers are what all nodes said to the pod that is being placed. The scheduler
// places one at a time, so the next pod's take over the memory.
type answers struct {
	candidates []matchmaking.Candidate
	takers     []matchmaking.Candidate // the first of the candidates, best first
	byNode     map[string]answer

	// The scheduler is sure to see the best node if only tiers up to this one pass.
	lastSureTier int
}

// An answer is a node's reason to refuse a pod or, if it has none, its tier. Nodes
// with equal ranks share a tier, and tier 0 is the best.
type answer struct {
	refusal string
	tier    int
}

func newAnswers() *answers { return &answers{byNode: map[string]answer{}} }

// reset takes candidates in the pool's order: takers first, and the best of them first.
func (a *answers) reset(candidates []matchmaking.Candidate) {
	takers := slices.IndexFunc(candidates, func(c matchmaking.Candidate) bool { return c.Refusal != nil })
	if takers < 0 {
		takers = len(candidates)
	}
	a.candidates, a.takers = candidates, candidates[:takers]
	clear(a.byNode)
	a.addTakers()
	a.addRefusers(candidates[takers:])
}

func (a *answers) of(node string) answer {
	if known, ok := a.byNode[node]; ok {
		return known
	}
	return answer{refusal: "node(s) too new for the ClassAd policy to know"}
}

func (a *answers) addTakers() {
	tier := 0
	for i := range a.takers {
		if i > 0 && !rankAlike(&a.takers[i-1], &a.takers[i]) {
			tier++
		}
		a.byNode[a.takers[i].Slot] = answer{tier: tier}
	}
	a.lastSureTier = tier
	if len(a.takers) > minScored {
		// The best tier passes even if it is too large, since any of its nodes will do.
		a.lastSureTier = max(a.of(a.takers[minScored].Slot).tier-1, 0)
	}
}

func rankAlike(a, b *matchmaking.Candidate) bool {
	return a.PreJobRank == b.PreJobRank && a.JobRank == b.JobRank && a.PostJobRank == b.PostJobRank
}

// A reason is what refusals have in common when one sentence describes them all.
type reason struct {
	cause  matchmaking.Cause
	name   string
	clause uint32
	value  classad.Kind
}

func reasonOf(r *matchmaking.Refusal) reason {
	return reason{cause: r.Cause, name: r.Name, clause: r.Clause.Hash(), value: r.Value.Kind()}
}

// addRefusers words the commonest reasons, once each, and lumps the rest together.
func (a *answers) addRefusers(refusers []matchmaking.Candidate) {
	var groups [][]*matchmaking.Candidate
	index := map[reason]int{}
	for i := range refusers {
		why := reasonOf(refusers[i].Refusal)
		g, ok := index[why]
		if !ok {
			g = len(groups)
			index[why] = g
			groups = append(groups, nil)
		}
		groups[g] = append(groups[g], &refusers[i])
	}
	slices.SortStableFunc(groups, func(a, b []*matchmaking.Candidate) int { return cmp.Compare(len(b), len(a)) })
	for i, group := range groups {
		text := refusedBy + " for other reasons"
		if i < maxReasons {
			text = refusedBy + ": " + describe(group[0].Refusal)
		}
		for _, c := range group {
			a.byNode[c.Slot] = answer{refusal: text}
		}
	}
}

// describe leaves out how much is free, which differs from node to node.
func describe(r *matchmaking.Refusal) string {
	if r.Cause == matchmaking.ShortOfResource {
		return "not enough " + r.Name
	}
	return r.Error()
}
