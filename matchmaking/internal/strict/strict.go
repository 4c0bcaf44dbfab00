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
	"github.com/classads-go/classads/matchmaking/internal/ranking"
	"github.com/classads-go/classads/matchmaking/internal/search"
	"github.com/classads-go/classads/matchmaking/internal/share"
	"github.com/classads-go/classads/matchmaking/model"
)

// A Dealer is a [deal.Dealer].
type Dealer struct {
	Witness
	queue *queue.Queue

	log         *deal.Log
	cycle       int32
	cursors     []cursor // by party
	preemptible bool
	budget      int64

	// epoch changes whenever a kind of job that was rejected might fare better.
	epoch int

	// settled counts the jobs of each run that this cycle has settled.
	settled map[*queue.Run]int

	// These are reused, or each job would allocate them.
	request queue.Request
	found   search.Found
	sieve   *search.Sieve
}

// New returns a dealer for a queue. If the queue sorts jobs into kinds, the dealer passes over
// those that are like one for which it has just found no slot.
func New(w Witness, q *queue.Queue) *Dealer {
	return &Dealer{Witness: w, queue: q, settled: map[*queue.Run]int{}, sieve: w.Table.Index.NewSieve()}
}

// Begin starts a cycle. Each submitter is one party, whichever schedds have its jobs.
func (d *Dealer) Begin() []*share.Party {
	d.log, d.preemptible = &deal.Log{}, !d.IdleOnly && d.Table.HasPreemptible()
	d.cycle++
	d.cursors = d.cursors[:0]
	var parties []*share.Party
	for lines := range queue.BySubmitter(d.queue.Lines()) {
		c := cursor{lines: lines}
		parties = append(parties, share.NewParty(lines[0].Submitter, c.runs, len(parties)))
		d.cursors = append(d.cursors, c)
	}
	return parties
}

// Finish ends the cycle.
func (d *Dealer) Finish() *deal.Log {
	for run, count := range d.settled {
		run.DropSettled(count)
	}
	clear(d.settled)
	d.Table.Ledger.CloseBooks()
	return d.log
}

// Reuse returns nil: only a cycle hands out slots, so that every start goes by fair share.
func (d *Dealer) Reuse(*inventory.Claim, *queue.Line) *inventory.Claim { return nil }

// Serve tries the party's jobs in order. The turn ends at the first job that would exceed
// its share, which is first in line for the next spin.
func (d *Dealer) Serve(t *share.Turn) bool {
	c := &d.cursors[t.Index]
	if c.round != t.Round {
		c.restart(t.Round)
	}
	d.budget = d.Table.NextBudget()
	d.epoch++
	for at := d.next(c); at != nil && !d.Table.Halted(); at = d.next(c) {
		if hasShare := t.All.Permits(0) || t.Idle.Permits(0); !hasShare || !d.try(t, at, false) {
			d.preemptByRank(t, cursor{places: slices.Clone(c.places)})
			return true
		}
		at.job++
	}
	return false
}

func (d *Dealer) preemptByRank(t *share.Turn, c cursor) {
	if !d.preemptible || !t.MayGoOnByRank() {
		return
	}
	for at := d.next(&c); at != nil && !d.Table.Halted(); at = d.next(&c) {
		d.try(t, at, true)
		at.job++
	}
}

// try starts a job on the best slot that it can have. It reports false if that slot is
// more than the turn's share.
func (d *Dealer) try(t *share.Turn, at *place, rankOnly bool) bool {
	run, job := at.current()
	table, r, best := d.Table, &d.request, &d.found
	if d.isHopeless(t, run, job, rankOnly) {
		d.reject(t, run, job, rankOnly)
		return true
	}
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
		d.settled[run]++
	case !found:
		d.reject(t, run, job, held || rankOnly)
	case !permits(t, &best.Offer):
		return false
	default:
		t.Take(best.Cost.Float64(), best.Mode == ranking.WhileIdle)
		d.log.Grant(table, job, &best.Offer, nil)
		job.CountRunning()
		d.settled[run]++
		d.epoch++
		if len(best.Victims) > 0 {
			d.budget = table.NextBudget() // they may have freed more than the job took
		}
	}
	return true
}

// isHopeless reports whether a job of a kind that has been rejected before is sure to be too.
func (d *Dealer) isHopeless(t *share.Turn, run *queue.Run, job *queue.Job, rankOnly bool) bool {
	if run.Kind == nil || run.Kind.RejectedIn == 0 {
		return false
	}
	d.Table.Evaluator.Spend(1)
	d.Table.Inventory.ShowAccounts()
	return d.sieve.Stops(run.Kind, rankOnly, func(r *queue.Request) { d.Table.Judge.Request(r, job, job.Ad, t.Group) })
}

// reject passes over a job for which there is no slot. It is tried again in this cycle if its
// group regroups, or if the caller says that it may be.
func (d *Dealer) reject(t *share.Turn, run *queue.Run, job *queue.Job, mayRetry bool) {
	regroups := t.Group.Parent != nil && t.Group.Autoregroup
	if !mayRetry && !t.ForSurplus && !regroups {
		job.PassedIn = d.cycle
	}
	if kind := run.Kind; kind != nil && !kind.Indirect {
		kind.RejectedIn = d.epoch
	}
}

func permits(t *share.Turn, o *judge.Offer) bool {
	cost := o.Cost.Float64()
	switch o.Mode {
	case ranking.ByRank:
		return true
	case ranking.ByPriority:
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
func (w Witness) Request(r *queue.Request, job *queue.Job) {
	w.Table.Judge.Request(r, job, job.Ad, job.Submitter.Group)
	r.IdleOnly = w.IdleOnly
}

// Confirm returns nil.
func (Witness) Confirm(*queue.Request, *judge.Offer) *model.Refusal { return nil }

// CrowdedOut reports false, as every job is offered.
func (Witness) CrowdedOut(*queue.Job) bool { return false }

// Exhausted returns nil.
func (Witness) Exhausted(*inventory.Slot) *model.Refusal { return nil }
