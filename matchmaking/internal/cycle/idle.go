package cycle

import (
	"context"
	"slices"

	"github.com/classads-go/classads/matchmaking/internal/account"
	"github.com/classads-go/classads/matchmaking/internal/ads"
	"github.com/classads-go/classads/matchmaking/internal/judge"
	"github.com/classads-go/classads/matchmaking/internal/queue"
	"github.com/classads-go/classads/matchmaking/internal/ranking"
	"github.com/classads-go/classads/matchmaking/internal/search"
	"github.com/classads-go/classads/matchmaking/model"
)

// Idle returns the jobs that are still waiting, or those of them that have the given ids,
// each with the reason that holds now.
func (c *Cycle) Idle(ctx context.Context, ids []string) ([]model.Idle, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	t := c.table
	t.Evaluator.StopWhen(ctx.Err)
	t.Inventory.ShowAccounts()
	wanted := make(map[string]bool, len(ids))
	for _, id := range ids {
		wanted[id] = true
	}
	d := diagnosis{Cycle: c, reasons: map[alike]*model.Refusal{}}
	var jobs []*queue.Job
	bySubmitter := map[*account.Submitter][]int{} // positions in jobs
	for i := range c.queue.Idle {
		if job := &c.queue.Idle[i]; c.isIdle(job) && (len(ids) == 0 || wanted[job.ID()]) {
			bySubmitter[job.Submitter] = append(bySubmitter[job.Submitter], len(jobs))
			jobs = append(jobs, job)
		}
	}
	// One submitter's jobs have the most in common, so they are diagnosed together.
	idle := slices.Grow([]model.Idle(nil), len(jobs))[:len(jobs)]
	for _, submitter := range t.Ledger.Submitters() {
		for _, at := range bySubmitter[submitter] {
			job := jobs[at]
			idle[at] = model.Idle{Job: job.ID(), Submitter: submitter.Name, Ad: job.Ad, Refusal: d.whyIdle(job)}
			t.Evaluator.Spend(ads.StepsPerAd)
			if t.Halted() {
				return nil, t.Evaluator.Halted()
			}
		}
	}
	return idle, nil
}

// A diagnosis is one call of Idle.
type diagnosis struct {
	*Cycle
	reasons map[alike]*model.Refusal
	request queue.Request
	found   search.Found
}

// Jobs that are alike are idle for the same reason.
type alike struct {
	class      int64
	submitter  *account.Submitter
	schedd     *queue.Schedd
	crowdedOut bool
}

func (d *diagnosis) whyIdle(job *queue.Job) *model.Refusal {
	t, r := d.table, &d.request
	if claim := d.claims[job.Position]; claim != nil {
		left := t.Inventory.RetirementLeft(claim.Slot().Holder())
		return &model.Refusal{Cause: model.Retiring, Slot: claim.SlotName(), Need: model.AmountOf(left)}
	}
	if job.Withheld != nil {
		return job.Withheld
	}
	d.dealer.Request(r, job)
	if r.Fault != nil {
		return t.Judge.Admit(r)
	}
	key := alike{t.Index.Class(r), job.Submitter, job.Schedd, d.dealer.CrowdedOut(job)}
	if d.reasons[key] == nil {
		const most = 1 << 10 // only recent classes come again
		if len(d.reasons) == most {
			clear(d.reasons)
		}
		d.reasons[key] = d.diagnose(r)
	}
	return d.reasons[key]
}

// startdTries is how many slots are asked, when their startds refuse a job that
// the negotiator would match.
const startdTries = 4

func (d *diagnosis) diagnose(r *queue.Request) *model.Refusal {
	t, best := d.table, &d.found
	if refusal := t.Judge.Admit(r); refusal != nil {
		return refusal
	}
	var unconfirmed *model.Refusal
	q := search.Query{Request: r, Unranked: true}
	for range startdTries {
		if found, _ := t.Seek(q, best); !found {
			break
		}
		q.After = new(best.Place)
		matchCost := best.Cost
		refusal := d.dealer.Confirm(r, &best.Offer)
		if refusal == nil {
			return d.whyNotTaken(r.Job, best.Offer, matchCost)
		}
		if unconfirmed == nil {
			unconfirmed = refusal
		}
	}
	switch {
	case r.Fault != nil:
		return t.Judge.Admit(r)
	case unconfirmed != nil:
		return unconfirmed
	}
	if d.sample == nil {
		d.sample = d.examiner.NewSample(t.Inventory.Slots())
	}
	if refusal := d.examiner.Commonest(d.sample, r); refusal != nil {
		return refusal
	}
	return &model.Refusal{Cause: model.NoSlots}
}

// whyNotTaken explains a job for which there is an offer, whose match counts for the given cost.
func (d *diagnosis) whyNotTaken(job *queue.Job, offer judge.Offer, matchCost model.Amount) *model.Refusal {
	bounds := d.division.LastBounds(job.Submitter, offer.Mode == ranking.WhileIdle)
	if refusal := job.Schedd.CheckRoom(); refusal != nil {
		return refusal
	}
	if refusal := d.table.CheckBounds(bounds, &offer); refusal != nil {
		return refusal
	}
	if refusal := d.dealer.Exhausted(offer.Slot); refusal != nil {
		return refusal
	}
	if d.division.WasHeldBack(job.Submitter) {
		return &model.Refusal{Cause: model.FairShare, Name: job.Submitter.Name}
	}
	offer.Cost = matchCost
	if refusal := d.table.CheckBounds(bounds, &offer); refusal != nil {
		return refusal
	}
	if d.dealer.CrowdedOut(job) {
		return &model.Refusal{Cause: model.NotOffered, Name: "MAX_JOBS_RUNNING"}
	}
	return &model.Refusal{Cause: model.NextCycle, Slot: offer.Slot.Name()}
}
