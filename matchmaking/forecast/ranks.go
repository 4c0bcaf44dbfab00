package forecast

import (
	"cmp"
	"context"
	"slices"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/matchmaking"
	"github.com/classads-go/classads/matchmaking/config"
	"github.com/classads-go/classads/matchmaking/internal/exprs"
	"github.com/classads-go/classads/matchmaking/internal/faults"
	"github.com/classads-go/classads/matchmaking/internal/triage"
)

// The ranks are checked on the first sampledStarts starts, on their slots and on
// sampledSlots others, so that the check costs the same on any pool.
const (
	sampledStarts = 32
	sampledSlots  = 16
)

// ignoredRank finds jobs that the first cycle put on one slot with a consumption
// policy, although the site's own ranks prefer another.
func (f *Forecast) ignoredRank(ctx context.Context) ([]Note, error) {
	policy := f.series.Policy
	var found faults.List
	if !policy.Predict.NoCache {
		found = faults.Of(faults.UnorderedCache)
	}
	if !policy.Predict.NoLeftovers {
		found = append(found, faults.Of(faults.UnrankedLeftovers)...)
	}
	if len(found) == 0 || !hasOwnRanks(policy) {
		return nil, nil
	}
	starts, sample := f.sample()
	misplaced, err := misplacements(ctx, policy, sample.Slots, starts)
	if err != nil || len(misplaced) == 0 {
		return nil, err
	}

	// A rank can also read what is stale all through a cycle, and no knob cures that.
	policy.Predict = new(*policy.Predict)
	policy.Predict.NoCache, policy.Predict.NoLeftovers = true, true
	cured, err := policy.Negotiate(ctx, sample)
	if err != nil {
		return nil, err
	}
	left, err := misplacements(ctx, policy, sample.Slots, cured.Started)
	if err != nil || len(left) > 0 {
		return nil, err
	}
	first := misplaced[0]
	return []Note{newNote(IgnoredRank, len(misplaced), found,
		"HTCondor does not keep to the ranks. It starts job %s on %s although %s ranks higher and has room.",
		first.Job, first.Slot, first.better)}, nil
}

// hasOwnRanks reports whether the site has set a rank, and leaves nothing to chance in it.
func hasOwnRanks(policy matchmaking.Policy) bool {
	for part := range classad.ListOf(policy.PreJobRank, policy.PostJobRank).Walk() {
		if exprs.IsCall(part, "random") {
			return false
		}
	}
	defaults := config.Default()
	pre, _, _ := defaults.Expr("NEGOTIATOR_PRE_JOB_RANK")
	post, _, _ := defaults.Expr("NEGOTIATOR_POST_JOB_RANK")
	return !policy.PreJobRank.Equal(pre) || !policy.PostJobRank.Equal(post)
}

// sample returns the first starts on slots with a consumption policy, and a small
// pool in which to repeat them.
func (f *Forecast) sample() ([]matchmaking.Start, matchmaking.State) {
	var starts []matchmaking.Start
	state := matchmaking.State{Submitters: f.series.Given.Submitters}
	chosen := map[*classad.Ad]bool{}
	for _, start := range f.Cycles[0].Started {
		slot := f.triage.Slot(start.Slot)
		if len(starts) < sampledStarts && len(start.Preempted) == 0 && triage.Consumes(slot) {
			starts = append(starts, start)
			state.Jobs = append(state.Jobs, start.Ad)
			chosen[slot] = true
		}
	}
	others := 0
	for _, slot := range f.series.Given.Slots {
		switch {
		case chosen[slot]:
			state.Slots = append(state.Slots, slot)
		case others < sampledSlots && triage.Consumes(slot) && exprs.Literal(slot, "PartitionableSlot").IsTrue():
			state.Slots = append(state.Slots, slot)
			others++
		}
	}
	return starts, state
}

// A misplacement is a start for which there was a better slot.
type misplacement struct {
	matchmaking.Start
	better string
}

// misplacements repeats the starts on the slots, and asks for the best slot before each.
func misplacements(
	ctx context.Context, policy matchmaking.Policy, slots []*classad.Ad, starts []matchmaking.Start,
) ([]misplacement, error) {
	pool, err := matchmaking.NewPool(policy, slots...)
	if err != nil {
		return nil, nil //nolint:nilerr // The cycle has named the slot that cannot be used.
	}
	var misplaced []misplacement
	for _, start := range starts {
		candidates, err := pool.Candidates(ctx, start.Ad)
		if err != nil {
			return nil, err
		}
		at := slices.IndexFunc(candidates, func(c matchmaking.Candidate) bool { return c.Slot == start.Slot })
		if at < 0 || candidates[at].Refusal != nil {
			break // the start was past a bound, which has a note of its own
		}
		if best := candidates[0]; compareRanks(best, candidates[at]) > 0 {
			misplaced = append(misplaced, misplacement{start, best.Slot})
		}
		if _, err := pool.ClaimSlot(ctx, start.Ad, start.Slot); err != nil {
			break
		}
	}
	return misplaced, ctx.Err()
}

func compareRanks(a, b matchmaking.Candidate) int {
	return cmp.Or(
		cmp.Compare(a.PreJobRank, b.PreJobRank),
		cmp.Compare(a.JobRank, b.JobRank),
		cmp.Compare(a.PostJobRank, b.PostJobRank),
	)
}
