// Package strict is the dealer that gives each job the best slot as the pool stands, and
// splits it at once. Fair share decides whose turn it is. No ceiling, quota, limit or
// START clause is ever exceeded.
package strict

import (
	"slices"

	"github.com/classads-go/classads/matchmaking/internal/ads"
	"github.com/classads-go/classads/matchmaking/internal/deal"
	"github.com/classads-go/classads/matchmaking/internal/inventory"
	"github.com/classads-go/classads/matchmaking/internal/judge"
	"github.com/classads-go/classads/matchmaking/internal/queue"
	"github.com/classads-go/classads/matchmaking/internal/search"
	"github.com/classads-go/classads/matchmaking/internal/share"
	"github.com/classads-go/classads/matchmaking/model"
)

// A Dealer is a [deal.Dealer].
type Dealer struct {
	Witness
	queue *queue.Queue

	log         *deal.Log
	cursors     []cursor // by party
	preemptible bool
	budget      int64

	// These are reused, or each job would allocate them.
	request judge.Request
	found   search.Found
}

// A cursor is how far a party has got through its jobs in a round.
type cursor struct {
	round *share.Round
	next  int
}

// New returns a dealer for a queue.
func New(w Witness, q *queue.Queue) *Dealer { return &Dealer{Witness: w, queue: q} }

// Begin starts a cycle. Each submitter is one party, whichever schedds have its jobs.
func (d *Dealer) Begin() []*share.Party {
	d.log, d.preemptible = &deal.Log{}, !d.IdleOnly && d.Table.HasPreemptible()
	var parties []*share.Party
	for _, line := range d.queue.Lines() {
		jobs := slices.DeleteFunc(line.Jobs, func(j *queue.Job) bool { return j.Excluded })
		if n := len(parties); n > 0 && parties[n-1].Submitter == line.Submitter {
			parties[n-1].Jobs = append(parties[n-1].Jobs, jobs...)
			slices.SortStableFunc(parties[n-1].Jobs, queue.Compare)
		} else {
			parties = append(parties, &share.Party{Submitter: line.Submitter, Jobs: jobs, Index: n})
		}
	}
	d.cursors = make([]cursor, len(parties))
	return parties
}

// Finish ends the cycle.
func (d *Dealer) Finish() *deal.Log { return d.log }

// Serve tries the party's jobs in order. The turn ends at the first job that would exceed
// its share, which is first in line for the next spin.
func (d *Dealer) Serve(t *share.Turn) bool {
	c := &d.cursors[t.Index]
	if c.round != t.Round {
		*c = cursor{round: t.Round}
	}
	d.budget = d.Table.NextBudget()
	for ; c.next < len(t.Jobs) && !d.Table.Halted(); c.next++ {
		job := t.Jobs[c.next]
		if job.Settled {
			continue
		}
		if hasShare := t.All.Permits(0) || t.Idle.Permits(0); !hasShare || !d.place(t, job, false) {
			d.preemptByRank(t, t.Jobs[c.next:])
			return true
		}
	}
	return false
}

func (d *Dealer) preemptByRank(t *share.Turn, jobs []*queue.Job) {
	if !d.preemptible || !t.MayGoOnByRank() {
		return
	}
	for _, job := range jobs {
		if !job.Settled && !d.Table.Halted() {
			d.place(t, job, true)
		}
	}
}

// place starts a job on the best slot that it can have. It reports false if that slot is
// more than the turn's share.
func (d *Dealer) place(t *share.Turn, job *queue.Job, rankOnly bool) bool {
	table, r, best := d.Table, &d.request, &d.found
	table.Evaluator.Spend(ads.StepsPerAd)
	table.Judge.Request(r, job, job.Ad, t.Group)
	r.IdleOnly = d.IdleOnly || t.ForSurplus

	found, held := false, false
	if !job.Schedd.IsFull() && table.Judge.Admit(r) == nil {
		budget := table.Budget(t.Bounds(job.Submitter), d.budget)
		found, held = table.Seek(search.Query{Request: r, RankOnly: rankOnly, Budget: budget}, best)
	}
	switch {
	case r.Fault != nil:
		d.queue.Refuse(job, r.Fault)
	case !found:
		// A job is tried again if a quota held it back, or if its group regroups.
		regroups := t.Group.Parent != nil && t.Group.Autoregroup
		job.Settled = !held && !rankOnly && !t.ForSurplus && !regroups
	case !permits(t, &best.Offer):
		return false
	default:
		t.Take(best.Cost.Float64(), best.Mode == judge.WhileIdle)
		d.log.Grant(table, job, &best.Offer, nil)
		job.Schedd.Running++
		if len(best.Victims) > 0 {
			d.budget = table.NextBudget() // they may have freed more than the job took
		}
	}
	return true
}

func permits(t *share.Turn, o *judge.Offer) bool {
	cost := o.Cost.Float64()
	switch o.Mode {
	case judge.ByRank:
		return true
	case judge.ByPriority:
		return t.All.Permits(cost)
	}
	return t.Idle.Permits(cost) && (t.All.Limit == 0 || t.All.Permits(cost))
}

// A Witness is the [deal.Witness] of strict matching, where an offer is all there is to it.
type Witness struct {
	Table *deal.Table

	// IdleOnly keeps every job from preempting.
	IdleOnly bool
}

// Request starts an attempt for a job.
func (w Witness) Request(r *judge.Request, job *queue.Job) {
	w.Table.Judge.Request(r, job, job.Ad, job.Submitter.Group)
	r.IdleOnly = w.IdleOnly
}

// Confirm returns nil.
func (Witness) Confirm(*judge.Request, *judge.Offer) *model.Refusal { return nil }

// Exhausted returns nil.
func (Witness) Exhausted(*inventory.Slot) *model.Refusal { return nil }
