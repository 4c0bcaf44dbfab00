package deal

import (
	"slices"

	"github.com/classads-go/classads/matchmaking/internal/inventory"
	"github.com/classads-go/classads/matchmaking/internal/judge"
	"github.com/classads-go/classads/matchmaking/internal/queue"
	"github.com/classads-go/classads/matchmaking/internal/share"
	"github.com/classads-go/classads/matchmaking/model"
)

// A Dealer hands out the slots of a table to the jobs of a queue, cycle after cycle.
type Dealer interface {
	// Begin starts a cycle, and returns who takes part.
	Begin() []*share.Party

	share.Dealer

	// Finish ends the cycle.
	Finish() *Log

	// Reuse gives the claim of a job that has ended to the next job of a line, between cycles.
	// It returns the new claim, or nil if it leaves the old one as it is.
	Reuse(c *inventory.Claim, line *queue.Line) *inventory.Claim

	Witness
}

// A Witness answers questions about a job in the way that its dealer would.
type Witness interface {
	// Request starts an attempt for a job, outside any turn.
	Request(r *queue.Request, job *queue.Job)

	// Confirm returns nil if an offer would become a claim, and puts in the offer what
	// that claim would be.
	Confirm(r *queue.Request, o *judge.Offer) *model.Refusal

	// CrowdedOut reports whether earlier jobs filled all that a job's schedd could offer.
	CrowdedOut(job *queue.Job) bool

	// Exhausted returns why the last cycle would not match a slot again, or nil.
	Exhausted(s *inventory.Slot) *model.Refusal
}

// A Log is what happened in one cycle.
type Log struct {
	// Grants are the claims that were made, in order.
	Grants []Grant

	// Evicted are the claims that ended, whether or not another took their place.
	Evicted []*inventory.Claim

	// Held are the jobs that were put on hold.
	Held []*queue.Job

	Wasted   []model.Waste
	Overruns []model.Overrun
}

// A Grant is a claim, which starts its job unless it is waiting for a slot.
type Grant struct {
	Claim     *inventory.Claim
	Preempted []*inventory.Claim
	Leftover  bool
}

// Grant gives a job what it was offered, and logs that with the claims that were evicted
// for it beforehand.
func (l *Log) Grant(t *Table, job *queue.Job, o *judge.Offer, evicted []*inventory.Claim) *Grant {
	claim, ended := t.Inventory.Grant(job, &o.Deal)
	l.Evicted = append(l.Evicted, ended...)
	if len(evicted) > 0 {
		ended = append(slices.Clip(evicted), ended...)
	}
	job.Settled = true
	if len(l.Grants) == cap(l.Grants) {
		l.Grants = slices.Grow(l.Grants, len(l.Grants)) // append would copy a long log five times over
	}
	l.Grants = append(l.Grants, Grant{Claim: claim, Preempted: ended})
	return &l.Grants[len(l.Grants)-1]
}
