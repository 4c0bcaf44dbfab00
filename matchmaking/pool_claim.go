package matchmaking

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/matchmaking/internal/account"
	"github.com/classads-go/classads/matchmaking/internal/diagnose"
	"github.com/classads-go/classads/matchmaking/internal/inventory"
	"github.com/classads-go/classads/matchmaking/internal/judge"
	"github.com/classads-go/classads/matchmaking/internal/queue"
	"github.com/classads-go/classads/matchmaking/internal/search"
)

// Candidates returns each slot's answer to a job: first the slots that would
// take it, best first, then the others with their reasons. If slots are named,
// only those are asked; an empty list asks them all. The error is the context's.
//
// If that takes long, other calls may come between one slot's answer and the next.
func (p *Pool) Candidates(ctx context.Context, job *classad.Ad, slots ...string) ([]Candidate, error) {
	return p.AppendCandidates(ctx, nil, job, slots...)
}

// AppendCandidates is [Pool.Candidates] for a caller that asks often, and so reuses a slice.
func (p *Pool) AppendCandidates(
	ctx context.Context, dst []Candidate, job *classad.Ad, slots ...string,
) ([]Candidate, error) {
	return p.poll(ctx, dst, job, slots, true)
}

// poll gathers the slots' answers to a job. It leaves the pool between steps, so that other calls
// can run.
func (p *Pool) poll(
	ctx context.Context, dst []Candidate, job *classad.Ad, slots []string, idleOnly bool,
) ([]Candidate, error) {
	var poll *diagnose.Poll
	resume := func() bool {
		defer p.leave()
		if !idleOnly {
			p.prepareToPreempt()
		}
		if poll == nil {
			poll = p.table.Repoll(cmp.Or(p.sparePoll.Swap(nil), &diagnose.Poll{}), slots, idleOnly)
		}
		p.giveWay(ctx)
		r := p.table.Request(job)
		r.IdleOnly = idleOnly
		return p.table.Continue(poll, r)
	}
	for {
		if err := p.enter(ctx); err != nil {
			return dst, err
		}
		if resume() {
			defer p.sparePoll.Store(poll)
			return poll.AppendCandidates(dst), nil
		}
	}
}

// searchTries is how often a search may give way to other callers before the slots are polled
// instead. The index keeps what each try has learnt, so only a job that is costly on every slot
// uses them all.
const searchTries = 8

// Claim gives a job the best slot that takes it.
//
// If there is none the error is a [*Refusal]. Its cause is NoSlots, and it wraps the slots'
// commonest refusal, unless the job, a limit, a quota or a ceiling is in the way. A job whose
// id holds a claim already gets [ErrDuplicate].
func (p *Pool) Claim(ctx context.Context, job *classad.Ad) (*Claim, error) {
	for range searchTries {
		claim, err := p.claim(ctx, job, func(r *queue.Request) (judge.Offer, error) {
			p.giveWay(ctx)
			return p.bestOffer(ctx, r)
		})
		if !errors.Is(err, errGaveWay) {
			return claim, err
		}
	}
	return p.claimSlowly(ctx, job)
}

// claimSlowly is Claim in steps between which other calls may come.
func (p *Pool) claimSlowly(ctx context.Context, job *classad.Ad) (*Claim, error) {
	candidates, err := p.Candidates(ctx, job)
	if err != nil {
		return nil, err
	}
	for _, candidate := range candidates {
		if candidate.Refusal != nil {
			break
		}
		claim, err := p.ClaimSlot(ctx, job, candidate.Slot)
		if !isLost(err) {
			return claim, err
		}
	}
	return nil, diagnose.Summarize(candidates)
}

// isLost reports whether an error says only that a candidate no longer takes the job.
func isLost(err error) bool {
	_, refused := errors.AsType[*Refusal](err)
	return refused || errors.Is(err, ErrUnknownSlot)
}

// bestOffer finds the best slot for a job, or else says why there is none.
func (p *Pool) bestOffer(ctx context.Context, r *queue.Request) (judge.Offer, error) {
	t := p.table
	if refusal := t.Judge.Admit(r); refusal != nil {
		return judge.Offer{}, refusal
	}
	bounds := account.StandingBounds(r.Job.Submitter)
	best := &p.found
	found, overBudget := t.Seek(search.Query{Request: r, Budget: t.Budget(bounds, t.NextBudget())}, best)
	if overBudget && !found {
		t.Seek(search.Query{Request: r}, best)
	}
	switch {
	case t.Halted():
		return judge.Offer{}, t.Evaluator.Halted()
	case r.Fault != nil:
		return judge.Offer{}, t.Judge.Admit(r)
	case found:
		return best.Offer, nil
	}
	if overBudget {
		if refusal := t.CheckBounds(bounds, &best.Offer); refusal != nil {
			return judge.Offer{}, refusal
		}
	}
	return judge.Offer{}, p.noSlots(ctx, r)
}

// noSlots returns the refusal for a job that no slot takes, from a few slots all over the pool.
func (p *Pool) noSlots(ctx context.Context, r *queue.Request) *Refusal {
	const most = 64
	t := p.table
	slots := make([]*inventory.Slot, 0, most+1)
	for id := 0; id < t.Inventory.IDs(); id += t.Inventory.IDs()/most + 1 {
		if s := t.Inventory.Slot(int32(id)); s != nil && s.Host() != nil {
			slots = append(slots, s.Host())
		} else if s != nil {
			slots = append(slots, s)
		}
	}
	p.giveWay(ctx)
	return diagnose.NoSlots(t.Commonest(t.NewSample(slots), r))
}

// ClaimSlot gives a job the named slot, or part of it, if that still takes it.
// Of two callers that race for the same leftovers, one gets a [*Refusal] and
// nothing changes for it. Other errors are as for [Pool.Claim], or wrap
// [ErrUnknownSlot].
func (p *Pool) ClaimSlot(ctx context.Context, job *classad.Ad, slot string) (*Claim, error) {
	return p.claim(ctx, job, func(r *queue.Request) (judge.Offer, error) { return p.offerOf(r, slot) })
}

func (p *Pool) offerOf(r *queue.Request, slot string) (judge.Offer, error) {
	s, err := p.slotNamed(slot)
	if err != nil {
		return judge.Offer{}, err
	}
	offer, refusal := p.table.Offer(r, s, account.StandingBounds(r.Job.Submitter))
	if refusal != nil {
		return judge.Offer{}, refusal
	}
	return offer, nil
}

func (p *Pool) slotNamed(name string) (*inventory.Slot, error) {
	if s := p.table.Inventory.Named(name); s != nil {
		return s, nil
	}
	return nil, fmt.Errorf("%w: %s", ErrUnknownSlot, name)
}

// Adopt records a job that runs on the named slot already, as when a scheduler
// rebuilds its state. The job takes what the slot's policy gives it, whatever
// Requirements, limits and quotas say, and even if the slot has too little left.
// Where the policy gives it no size, it takes its request. If it names its devices,
// as in AssignedGPUs, it takes those. Adopt fails only as [Pool.ClaimSlot] does for
// a bad job, a duplicate, an unknown slot or a static slot that is claimed.
func (p *Pool) Adopt(job *classad.Ad, slot string) (*Claim, error) {
	return p.claim(context.Background(), job, func(r *queue.Request) (judge.Offer, error) {
		s, err := p.slotNamed(slot)
		if err != nil {
			return judge.Offer{}, err
		}
		v := p.table.Judge.Impose(r, s)
		if !v.Takes {
			return judge.Offer{}, v.Why()
		}
		return v.Offer, nil
	})
}

// ClaimAll gives each of the jobs a slot, as [Pool.Claim] would one after another, or gives
// none of them any. The error is that of the first job to fail, and names it.
func (p *Pool) ClaimAll(ctx context.Context, jobs ...*classad.Ad) ([]*Claim, error) {
	if err := p.enter(ctx); err != nil {
		return nil, err
	}
	defer p.leave()
	claims := make([]*Claim, 0, len(jobs))
	for i, job := range jobs {
		claim, _, err := p.grant(ctx, job, func(r *queue.Request) (judge.Offer, error) { return p.bestOffer(ctx, r) })
		if err != nil {
			for _, claim := range claims {
				p.release(claim.held.claim)
			}
			return nil, fmt.Errorf("job %d of %d: %w", i+1, len(jobs), err)
		}
		claims = append(claims, claim)
	}
	return claims, nil
}

// A chooser finds the offer that a job is to have.
type chooser func(*queue.Request) (judge.Offer, error)

func (p *Pool) claim(ctx context.Context, job *classad.Ad, choose chooser) (*Claim, error) {
	if err := p.enter(ctx); err != nil {
		return nil, err
	}
	defer p.leave()
	claim, _, err := p.grant(ctx, job, choose)
	return claim, err
}

// grant gives a job the offer that is chosen for it, and returns the claims that this ended.
func (p *Pool) grant(ctx context.Context, job *classad.Ad, choose chooser) (*Claim, []*Claim, error) {
	r, err := p.request(job)
	if err != nil {
		return nil, nil, err
	}
	offer, err := choose(r)
	if ctx.Err() != nil {
		return nil, nil, ctx.Err()
	}
	if err != nil {
		return nil, nil, err
	}
	c, victims := p.table.Inventory.Grant(r.Job, &offer.Deal)
	var ended []*Claim
	for _, victim := range victims {
		ended = append(ended, p.unregister(victim))
	}
	return p.register(c), ended, nil
}

// request starts an attempt for a job that holds no claim.
func (p *Pool) request(job *classad.Ad) (*queue.Request, error) {
	r := p.table.Request(job)
	if id := r.Job.ID(); p.byJob[id] != nil {
		return nil, duplicateClaim(id)
	}
	return r, nil
}

func duplicateClaim(job string) error { return fmt.Errorf("%w claim for job %s", ErrDuplicate, job) }
