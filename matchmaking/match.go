package matchmaking

import (
	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/matchmaking/internal/ads"
	"github.com/classads-go/classads/matchmaking/internal/deal"
	"github.com/classads-go/classads/matchmaking/internal/diagnose"
	"github.com/classads-go/classads/matchmaking/internal/judge"
	"github.com/classads-go/classads/matchmaking/internal/queue"
	"github.com/classads-go/classads/matchmaking/internal/strict"
	"github.com/classads-go/classads/matchmaking/model"
)

// Match reports whether a job and a slot accept each other, under the zero [Policy].
func Match(slot, job *classad.Ad) (bool, error) { return new(Policy).Match(slot, job) }

// Match reports whether the Requirements of a job and of a slot are both true,
// each with the other ad as TARGET. An error means that an evaluation was cut short.
func (p *Policy) Match(slot, job *classad.Ad) (bool, error) {
	requirements, _ := job.Get(ads.Requirements)
	if v, err := p.Env.Eval(requirements, job, slot); !v.IsTrue() {
		return false, err
	}
	requirements, _ = slot.Get(ads.Requirements)
	v, err := p.Env.Eval(requirements, slot, job)
	return v.IsTrue(), err
}

// A Division is a partitionable slot, split for a job.
type Division struct {
	// Dynamic is the new slot, claimed by the job. Remainder is its parent afterwards.
	Dynamic, Remainder *classad.Ad

	// Taken is what the dynamic slot holds, and Left what the parent still has.
	Taken, Left Resources

	// Cost is the dynamic slot's weight: what the job's submitter is charged.
	Cost Amount
}

// Split divides a partitionable slot for a job, under the zero [Policy].
func Split(slot, job *classad.Ad) (Division, error) { return new(Policy).Split(slot, job) }

// Split divides a partitionable slot for a job. It changes neither ad.
//
// The size comes from the slot's Consumption expressions if it has any, and else
// from the job's requests, rounded. Both ads' Requirements must hold, and the
// slot's must hold again on the dynamic slot, where TotalSlots has grown. The
// error is a [*Refusal] unless the policy is invalid.
func (p *Policy) Split(slot, job *classad.Ad) (Division, error) {
	policy := model.Policy(*p)
	policy.SlotConstraint = classad.Expr{}
	t, err := deal.NewTable(policy, deal.Rules{})
	if err != nil {
		return Division{}, err
	}
	t.Lay()
	inv := t.Inventory
	inv.Load([]*classad.Ad{slot})
	if problems := inv.TakeProblems(); len(problems) > 0 {
		return Division{}, &Refusal{Cause: BadSlot, Slot: problems[0].Slot, Err: problems[0].Err}
	}
	s := inv.Slot(0)
	if !s.IsPartitionable() {
		return Division{}, &Refusal{Cause: NotPartitionable, Slot: s.Name()}
	}
	r := diagnose.Examiner{Table: t, Witness: strict.Witness{Table: t}}.Request(job)
	if refusal := t.Judge.Admit(r); refusal != nil {
		refusal.Slot = s.Name()
		return Division{}, refusal
	}
	v := t.Judge.Judge(judge.Question{Request: r, Slot: s})
	if !v.Takes {
		return Division{}, v.Why()
	}
	c, _ := inv.Grant(r.Job, &v.Offer.Deal)
	return Division{
		Dynamic: inv.ClaimAd(c), Remainder: inv.Ad(s),
		Taken: c.Resources(), Left: s.Resources(s.Free()), Cost: c.Weight,
	}, nil
}

// JobID returns the id of a job: ClusterId.ProcId, or failing that its GlobalJobId or its
// Name. It is "" if the ad has none of them. For a queue, see [State.JobIDs].
func JobID(job *classad.Ad) string { return queue.PlainID(job) }
