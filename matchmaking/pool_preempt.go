package matchmaking

import (
	"context"
	"errors"
	"slices"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/matchmaking/internal/diagnose"
	"github.com/classads-go/classads/matchmaking/internal/inventory"
	"github.com/classads-go/classads/matchmaking/internal/judge"
	"github.com/classads-go/classads/matchmaking/internal/queue"
)

// A Plan is a way for a job to get a slot of a [Pool], perhaps by preempting others.
type Plan struct {
	// Slot is the static slot, or the partitionable parent of the dynamic one.
	Slot string

	// Victims are the claims that would have to end. There are none if the slot is idle.
	Victims []*Claim

	job *classad.Ad
}

// Plan finds the best slot for a job as a cycle would, among claimed slots too, where the
// policy's [Preemption] or a slot's Rank allows that. It changes nothing. A job that has
// retirement time left is never a victim. The errors are those of [Pool.Claim].
func (p *Pool) Plan(ctx context.Context, job *classad.Ad) (*Plan, error) {
	for range searchTries {
		plan, err := p.plan(ctx, job, func(r *queue.Request) (judge.Offer, error) {
			p.giveWay(ctx)
			return p.bestOffer(ctx, r)
		})
		if !errors.Is(err, errGaveWay) {
			return plan, err
		}
	}
	return p.planSlowly(ctx, job)
}

// planSlowly is Plan in steps between which other calls may come.
func (p *Pool) planSlowly(ctx context.Context, job *classad.Ad) (*Plan, error) {
	candidates, err := p.poll(ctx, nil, job, nil, false)
	if err != nil {
		return nil, err
	}
	// Dynamic slots are evicted only if no slot will do as it is.
	for _, mayEvict := range []bool{false, true} {
		for _, candidate := range candidates {
			if candidate.Refusal != nil {
				break
			}
			plan, err := p.plan(ctx, job, func(r *queue.Request) (judge.Offer, error) {
				offer, err := p.offerOf(r, candidate.Slot)
				if err == nil && len(offer.Victims) > 0 && !mayEvict {
					err = &Refusal{Cause: SlotClaimed}
				}
				return offer, err
			})
			if !isLost(err) {
				return plan, err
			}
		}
	}
	return nil, diagnose.Summarize(candidates)
}

func (p *Pool) plan(ctx context.Context, job *classad.Ad, choose chooser) (*Plan, error) {
	if err := p.enter(ctx); err != nil {
		return nil, err
	}
	defer p.leave()
	p.prepareToPreempt()
	r, err := p.request(job)
	if err != nil {
		return nil, err
	}
	r.IdleOnly = false
	offer, err := choose(r)
	if err != nil {
		return nil, err
	}
	plan := &Plan{Slot: offer.Slot.Name(), job: job}
	for _, victim := range offer.Ending() {
		plan.Slot, plan.Victims = victim.Parent().Name(), append(plan.Victims, p.claims[victim])
	}
	return plan, nil
}

var errNoPlan = errors.New("the plan was not made by Pool.Plan")

// Commit carries out a plan in one step: it ends the victims' claims, and gives the job its
// own. It returns the claims that it ended, which leave out any that have been released
// since or are no longer in the way.
//
// Everything is checked again. If the slot no longer takes the job, or would need a victim
// that the plan does not have, the error is a [*Refusal] and nothing changes.
func (p *Pool) Commit(ctx context.Context, plan *Plan) (claim *Claim, ended []*Claim, err error) {
	if plan == nil || plan.job == nil {
		return nil, nil, errNoPlan
	}
	if err := p.enter(ctx); err != nil {
		return nil, nil, err
	}
	defer p.leave()
	p.prepareToPreempt()
	return p.grant(ctx, plan.job, func(r *queue.Request) (judge.Offer, error) {
		r.IdleOnly = false
		offer, err := p.offerOf(r, p.contestedSlot(plan))
		if err != nil {
			return judge.Offer{}, err
		}
		for _, victim := range offer.Ending() {
			if !slices.Contains(plan.Victims, p.claims[victim]) {
				return judge.Offer{}, &Refusal{Cause: SlotClaimed, Slot: plan.Slot, Name: victim.Submitter.Name}
			}
		}
		return offer, nil
	})
}

// contestedSlot returns the name of the slot that a plan is for. A dynamic slot is taken over
// as it is, unless the policy evicts through its parent.
func (p *Pool) contestedSlot(plan *Plan) string {
	if len(plan.Victims) != 1 || p.table.Judge.Evicts() {
		return plan.Slot
	}
	if victim := plan.Victims[0]; victim != nil && victim.held != nil && p.claims[victim.held.claim] != nil {
		return victim.held.claim.SlotName()
	}
	return plan.Slot
}

// prepareToPreempt lets jobs compete for claimed slots, whose holders have their present priorities.
func (p *Pool) prepareToPreempt() {
	p.ageAll()
	if p.publishes {
		return
	}
	p.publishes = true
	for _, claim := range p.claimsOn(p.table.Inventory.Slots()) {
		p.publish(claim.held.claim)
	}
}

func (p *Pool) publish(c *inventory.Claim) {
	if !c.IsPublished() && (c.Slot() != nil || p.table.Judge.MayBeContested(c)) {
		p.table.Inventory.Publish(c)
	}
}
