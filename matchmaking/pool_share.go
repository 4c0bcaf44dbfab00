package matchmaking

import (
	"context"
	"errors"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/matchmaking/internal/ads"
	"github.com/classads-go/classads/matchmaking/internal/cycle"
	"github.com/classads-go/classads/matchmaking/internal/queue"
	"github.com/classads-go/classads/matchmaking/internal/strict"
)

var errNoID = errors.New("it needs a Name, a GlobalJobId or a ClusterId")

// Negotiate shares the idle slots out among waiting jobs, by priority and group, as a strict
// [Policy.Negotiate] would. It returns the claims that it made, and preempts nothing. A job
// that cannot be used, has no id or holds a claim already is named among the problems.
//
// The error is the context's. Other calls wait until the whole cycle is over.
func (p *Pool) Negotiate(ctx context.Context, jobs []*classad.Ad) ([]*Claim, []Problem, error) {
	if err := p.enter(ctx); err != nil {
		return nil, nil, err
	}
	defer p.leave()
	t := p.table.Table
	q := queue.Read(jobs, t.Policy, t.Rules.Queue, t.Ledger, t.Evaluator)
	t.Ledger.AgeAll(t.Evaluator.Now()) // also the accounts that have just been opened
	for i := range q.Idle {
		switch job := &q.Idle[i]; {
		case job.Settled:
		case !job.HasID():
			q.Refuse(job, errNoID)
		case len(p.byJob) > 0 && p.byJob[job.ID()] != nil:
			q.Refuse(job, duplicateClaim(job.ID()))
		}
	}
	_, log := cycle.Deal(t, strict.New(strict.Witness{Table: t, IdleOnly: true}, q))
	t.Ledger.AssignQuotas(t.Inventory.Weight().Float64()) // regrouping may have changed them

	if err := ctx.Err(); err != nil {
		for _, grant := range log.Grants {
			t.Inventory.Release(grant.Claim)
		}
		return nil, nil, err
	}
	claims := make([]*Claim, len(log.Grants))
	for i, grant := range log.Grants {
		grant.Claim.CopyJob()
		claims[i] = p.register(grant.Claim)
	}
	return claims, q.Problems, nil
}

// ageAll brings every priority up to date, at most once a second.
func (p *Pool) ageAll() {
	if now := p.table.Evaluator.Now(); now.Unix() != p.allAged {
		p.table.Ledger.AgeAll(now)
		p.allAged = now.Unix()
	}
}

// SetSubmitter gives a submitter the Priority, PriorityFactor, Ceiling or Floor
// in an ad, as in [State]. What the ad leaves out stays as it is. A Name with no
// domain stands for that user in every domain.
func (p *Pool) SetSubmitter(ad *classad.Ad) error {
	p.enterNow()
	defer p.leave()
	ledger, evaluator := p.table.Ledger, p.table.Evaluator
	name, ok := ads.Literal(ad, ads.Name).Text()
	if !ok {
		return ledger.ReadSubmitter(evaluator.Fields(ad), evaluator.Now())
	}
	submitters := append(ledger.InEveryDomain(name), ledger.Submitter(ledger.Qualify(name, "")))
	for _, s := range submitters {
		ledger.Age(s, evaluator.Now())
		named := ad.With(ads.Text(ads.Name, s.Name))
		if err := ledger.ReadSubmitter(evaluator.Fields(named), evaluator.Now()); err != nil {
			return err
		}
	}
	return nil
}

// Priority returns a submitter's effective priority: its usage, averaged over
// the policy's half-life, times its factor. Lower is better.
func (p *Pool) Priority(submitter string) float64 {
	p.enterNow()
	defer p.leave()
	ledger := p.table.Ledger
	return ledger.PriorityAt(ledger.Submitter(ledger.Qualify(submitter, "")), p.table.Evaluator.Now())
}

// Usage is how much of a [Pool] is in use, by whom.
type Usage struct {
	// Submitters are those that have claims, past usage or settings of their own, by name.
	Submitters []SubmitterUse

	// Groups are the policy's, parents before children.
	Groups []GroupUse

	// Limits are the concurrency limits that are in use or that the policy names, by name.
	Limits []LimitUse
}

// Usage returns the pool's accounts.
func (p *Pool) Usage() Usage {
	p.enterNow()
	defer p.leave()
	ledger, now := p.table.Ledger, p.table.Evaluator.Now()
	usage := Usage{Groups: ledger.GroupUses(), Limits: ledger.LimitUses()}
	for _, s := range ledger.Remembered(now) {
		use := s.Use()
		use.Priority = ledger.PriorityAt(s, now)
		usage.Submitters = append(usage.Submitters, use)
	}
	return usage
}
