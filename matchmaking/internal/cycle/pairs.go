package cycle

import (
	"context"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/matchmaking/internal/ads"
	"github.com/classads-go/classads/matchmaking/internal/inventory"
	"github.com/classads-go/classads/matchmaking/internal/queue"
	"github.com/classads-go/classads/matchmaking/internal/supply"
	"github.com/classads-go/classads/matchmaking/model"
)

// Candidates returns the answers of the named slots to a job, or of all that are listed.
func (c *Cycle) Candidates(ctx context.Context, job *classad.Ad, slots []string) ([]model.Candidate, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.table.Evaluator.StopWhen(ctx.Err)
	poll := c.examiner.NewPoll(slots, false)
	c.examiner.Continue(poll, c.examiner.Request(job))
	if c.table.Halted() {
		return nil, c.table.Evaluator.Halted()
	}
	return poll.Candidates(), nil
}

// A Pair is a job and a slot as the matchmaker sees them: the facts behind a candidate, all
// of them and not only the first to fail.
type Pair struct {
	Slot string

	// JobAd has the submitter's usage added, and requests replaced by what they consume.
	// SlotAd is the slot as the cycle left it.
	JobAd, SlotAd *classad.Ad

	// Need is the least that the job would take. Size is what a partitionable slot has left,
	// or all that another slot holds, claimed or not.
	Need, Size model.Resources

	// Holder is the submitter that has claimed the slot, or "".
	Holder string

	// Limits are the job's concurrency limits, as they evaluate on this slot.
	Limits []model.LimitUse
}

// Pairs calls visit with the job paired with each slot that [Cycle.Candidates] asks, in the
// order of the input, or with the named ones. Slots that were left out are passed over.
// visit must not call the cycle's methods.
func (c *Cycle) Pairs(ctx context.Context, job *classad.Ad, visit func(Pair), slots ...string) error {
	c.mu.Lock()
	defer c.mu.Unlock()
	t := c.table
	t.Evaluator.StopWhen(ctx.Err)
	r := c.examiner.Request(job)
	for _, s := range c.examiner.Listed(slots, false) {
		t.Evaluator.Spend(ads.StepsPerAd)
		if r.Fault != nil || t.Halted() {
			break
		}
		if s != nil && s.Fault() == nil {
			visit(c.pair(r, s))
		}
	}
	return t.Evaluator.Halted()
}

func (c *Cycle) pair(r *queue.Request, s *inventory.Slot) Pair {
	t := c.table
	var plan supply.Plan
	if sizing := t.Index.Size(r, s); s.Family().Style == supply.ByRounding && t.Judge.Splits(s.Family()) {
		plan = t.Judge.Steps(r, s).Plan(nil) // as submitted
	} else {
		plan = sizing.Plans[0]
	}
	pair := Pair{
		Slot: s.Name(), JobAd: r.Ad(), SlotAd: t.Inventory.WholeAd(s),
		Need: s.Resources(plan.Sizes), Size: s.Resources(s.Free()),
		Limits: t.Ledger.UsesOf(t.Judge.LimitsOn(r, s)),
	}
	if len(plan.Rewrites) > 0 {
		pair.JobAd = pair.JobAd.With(plan.Rewrites...)
	}
	if holder := s.Holder(); holder != nil {
		pair.Holder = holder.Submitter.Name
	}
	return pair
}
