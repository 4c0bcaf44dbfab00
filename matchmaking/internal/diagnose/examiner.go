// Package diagnose asks slots about one job: which would take it, and why the rest do not.
package diagnose

import (
	"cmp"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/matchmaking/internal/account"
	"github.com/classads-go/classads/matchmaking/internal/deal"
	"github.com/classads-go/classads/matchmaking/internal/inventory"
	"github.com/classads-go/classads/matchmaking/internal/judge"
	"github.com/classads-go/classads/matchmaking/internal/queue"
	"github.com/classads-go/classads/matchmaking/model"
)

// An Examiner puts jobs to the slots of a table, whether or not those are on offer.
type Examiner struct {
	*deal.Table
	Witness deal.Witness
}

// Request starts an attempt for a job that is in no queue.
func (x Examiner) Request(ad *classad.Ad) *queue.Request {
	fields := x.Evaluator.Fields(ad)
	job := queue.Lone(&fields, x.Ledger)
	if x.Rules.Inventory.Live {
		x.Ledger.Age(job.Submitter, x.Evaluator.Now())
	}
	x.Inventory.ShowAccounts()
	r := new(queue.Request)
	x.Witness.Request(r, job)
	r.Fault = cmp.Or(fields.Err, r.Fault)
	return r
}

// Offer returns the terms on which a slot would start a job within some bounds, or why not.
func (x Examiner) Offer(r *queue.Request, s *inventory.Slot, bounds account.Bounds) (judge.Offer, *model.Refusal) {
	if refusal := x.screen(r, s); refusal != nil {
		return judge.Offer{}, refusal
	}
	v := x.Index.Judge(r, s)
	offer := v.Offer
	var refusal *model.Refusal
	if v.Takes {
		refusal = x.confirm(r, &offer, bounds)
	} else {
		refusal = v.Why()
	}
	// Evicting can also make room within the bounds.
	if evicting := offer; refusal != nil && x.evicts(r, s, &evicting) {
		offer = evicting
		refusal = x.confirm(r, &offer, bounds)
	}
	return offer, refusal
}

// screen refuses a job or a slot that is not to be judged at all.
func (x Examiner) screen(r *queue.Request, s *inventory.Slot) *model.Refusal {
	refusal := x.Judge.Admit(r)
	switch {
	case refusal != nil:
	case s.IsOnOffer():
		return nil
	case s.Machine().IsDraining():
		refusal = &model.Refusal{Cause: model.Draining}
	default:
		refusal = &model.Refusal{Cause: model.BadSlot, Err: cmp.Or(s.Fault(), s.Unavailable())}
	}
	refusal.Slot = s.Name()
	return refusal
}

// evicts reports whether a slot would take a job with evictions, and if so sets the offer.
func (x Examiner) evicts(r *queue.Request, s *inventory.Slot, o *judge.Offer) bool {
	if !x.Judge.Evicts() || r.IdleOnly || len(s.Children()) == 0 {
		return false
	}
	v := x.Judge.Evict(judge.Question{Request: r, Slot: s, Sizing: x.Index.Size(r, s)}, nil)
	x.Index.Rely(v.Reads)
	*o = v.Offer
	return v.Takes
}

func (x Examiner) confirm(r *queue.Request, o *judge.Offer, bounds account.Bounds) *model.Refusal {
	refusal := x.Witness.Confirm(r, o)
	if refusal == nil {
		refusal = x.CheckBounds(bounds, o)
	}
	if refusal != nil {
		refusal.Slot = o.Slot.Name()
	}
	return refusal
}

// IsListed reports whether a slot gives an answer of its own. A dynamic slot that no job could
// preempt does not, and counts only as part of its parent.
func (x Examiner) IsListed(s *inventory.Slot) bool {
	return s.Host() == nil || s.IsOnOffer() && x.Judge.IsContestable(s) && !x.Judge.IsRetiring(s.Holder())
}

// Listed returns the named slots, with nil for an unknown name, or else all that are listed.
func (x Examiner) Listed(names []string, idleOnly bool) []*inventory.Slot {
	return x.appendListed(nil, names, idleOnly)
}

func (x Examiner) appendListed(slots []*inventory.Slot, names []string, idleOnly bool) []*inventory.Slot {
	for _, name := range names {
		slots = append(slots, x.Inventory.Named(name))
	}
	if len(names) > 0 {
		return slots
	}
	for _, s := range x.Inventory.Slots() {
		if s.Host() == nil || !idleOnly && x.IsListed(s) {
			slots = append(slots, s)
		}
	}
	return slots
}
