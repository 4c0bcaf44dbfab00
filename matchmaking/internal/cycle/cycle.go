// Package cycle runs negotiation cycles: it lays a table from ads, has a dealer deal, and
// answers questions about the outcome.
package cycle

import (
	"context"
	"slices"
	"sync"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/matchmaking/internal/condor"
	"github.com/classads-go/classads/matchmaking/internal/deal"
	"github.com/classads-go/classads/matchmaking/internal/diagnose"
	"github.com/classads-go/classads/matchmaking/internal/inventory"
	"github.com/classads-go/classads/matchmaking/internal/queue"
	"github.com/classads-go/classads/matchmaking/internal/share"
	"github.com/classads-go/classads/matchmaking/internal/strict"
	"github.com/classads-go/classads/matchmaking/model"
)

// Ads are a pool at one moment.
type Ads struct{ Slots, Jobs, Submitters []*classad.Ad }

// A Cycle is a pool and its queue, before or after a negotiation. Its exported methods are
// safe to call from several goroutines.
type Cycle struct {
	mu       sync.Mutex
	table    *deal.Table
	queue    *queue.Queue
	dealer   deal.Dealer
	examiner diagnose.Examiner

	input   Ads
	leftOut []*classad.Ad // slot ads that take no part

	// claims has the claim of each job that has one, by its position in the input.
	claims []*inventory.Claim

	// These are about the last negotiation.
	division *share.Division
	log      *deal.Log
	sample   *diagnose.Sample // nil until needed
}

// New reads a pool. The error is for an invalid policy or submitter ad, or is the context's.
func New(ctx context.Context, policy model.Policy, input Ads) (*Cycle, error) {
	c, err := read(ctx, policy, input, false)
	if err != nil {
		return nil, err
	}
	c.claims = make([]*inventory.Claim, len(input.Jobs))
	c.settleWaitingJobs()
	c.examiner = diagnose.Examiner{Table: c.table, Witness: c.dealer}
	return c, nil
}

// read lays a table with a pool, and gives it a queue and a dealer.
func read(ctx context.Context, policy model.Policy, input Ads, lasting bool) (*Cycle, error) {
	var rules deal.Rules
	if policy.Predict != nil {
		rules = condor.Rules(policy.Predict)
	}
	rules.Queue.Lasting = lasting
	t, err := deal.NewTable(policy, rules)
	if err != nil {
		return nil, err
	}
	t.Evaluator.StopWhen(ctx.Err)
	for _, ad := range input.Submitters {
		if err := t.Ledger.ReadSubmitter(t.Evaluator.Fields(ad), t.Evaluator.Now()); err != nil {
			return nil, err
		}
	}
	c := &Cycle{table: t, input: input}
	c.queue = queue.Read(input.Jobs, t.Policy, rules.Queue, t.Ledger, t.Evaluator)
	t.Rules.Inventory.NamesSchedds = c.queue.NamesSchedds()
	t.Lay()
	c.leftOut = t.Inventory.Load(input.Slots)
	if t.Halted() {
		return nil, t.Evaluator.Halted()
	}
	if policy.Predict != nil {
		c.dealer = condor.New(t, c.queue)
	} else {
		c.dealer = strict.New(strict.Witness{Table: t}, c.queue)
	}
	return c, nil
}

// settleWaitingJobs keeps out the jobs that an earlier cycle gave a retiring slot.
func (c *Cycle) settleWaitingJobs() {
	waiting := map[string]*inventory.Claim{}
	for _, s := range c.table.Inventory.Slots() {
		if holder := s.Holder(); holder != nil && holder.Successor() != nil {
			waiting[holder.Successor().JobID()] = holder.Successor()
		}
	}
	for i := 0; i < len(c.queue.Idle) && len(waiting) > 0; i++ {
		job := &c.queue.Idle[i]
		if claim := waiting[job.ID()]; claim != nil {
			c.claims[job.Position], job.Settled = claim, true
		}
	}
}

// An Outcome is what one negotiation did.
type Outcome struct {
	Started  []model.Start
	Problems []model.Problem
	Wasted   []model.Waste
	Overruns []model.Overrun

	// Settled says that nothing changed, so that another would do the same.
	Settled bool
}

// Negotiate runs the cycle. The error is the context's.
func (c *Cycle) Negotiate(ctx context.Context) (Outcome, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	t := c.table
	t.Evaluator.StopWhen(ctx.Err)
	c.division, c.log = Deal(t, c.dealer)
	if err := ctx.Err(); err != nil {
		return Outcome{}, err
	}
	c.sample = nil
	outcome := Outcome{
		Started:  make([]model.Start, 0, len(c.log.Grants)),
		Problems: slices.Concat(t.Inventory.TakeProblems(), c.queue.Problems),
		Wasted:   c.log.Wasted,
		Overruns: c.log.Overruns,
		Settled:  len(c.log.Grants)+len(c.log.Evicted)+len(c.log.Held) == 0,
	}
	for i := range c.log.Grants {
		grant := &c.log.Grants[i]
		c.claims[grant.Claim.Job().Position] = grant.Claim
		if !grant.Claim.IsWaiting() {
			outcome.Started = append(outcome.Started, c.startOf(grant))
		}
	}
	if len(outcome.Started) == 0 {
		outcome.Started = nil
	}
	return outcome, nil
}

// Deal has a dealer deal for one cycle.
func Deal(t *deal.Table, dealer deal.Dealer) (*share.Division, *deal.Log) {
	d := &share.Division{
		Rules: t.Rules.Share, Policy: t.Policy, Ledger: t.Ledger, Evaluator: t.Evaluator,
		Dealer: dealer, PoolSize: poolSize(t),
	}
	d.Divide(dealer.Begin())
	return d, dealer.Finish()
}

// poolSize returns a function that gives the weight that is to be shared out.
func poolSize(t *deal.Table) func() float64 {
	constraint := t.Policy.Shares.PoolConstraint
	size := t.Inventory.Weight()
	if v, _ := constraint.Value(); !v.IsTrue() {
		size = model.Amount{}
		for _, s := range t.Inventory.Slots() {
			if slot := t.Evaluator.Fields(t.Inventory.Ad(s)); slot.Eval(constraint, nil).IsTrue() {
				size = size.Add(s.Weight())
			}
		}
	} else if !t.Rules.FixedPoolSize {
		return func() float64 { return t.Inventory.Weight().Float64() }
	}
	return size.Float64
}

func (c *Cycle) startOf(grant *deal.Grant) model.Start {
	claim := grant.Claim
	start := model.Start{
		Job: claim.JobID(), Submitter: claim.Submitter.Name, Ad: claim.Job().Ad, Slot: claim.Parent().Name(),
		Resources: claim.Resources(), Cost: claim.Weight, Devices: c.table.Inventory.DeviceIDs(claim),
		Leftover: grant.Leftover,
	}
	for _, victim := range grant.Preempted {
		start.Preempted = append(start.Preempted, victim.Label())
	}
	return start
}

// Work returns the steps that the cycle has cost: those of evaluations, and 100 for each ad.
func (c *Cycle) Work() int64 {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.table.Evaluator.Work()
}
