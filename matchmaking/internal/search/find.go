package search

import (
	"math"

	"github.com/classads-go/classads/matchmaking/internal/judge"
	"github.com/classads-go/classads/matchmaking/internal/queue"
	"github.com/classads-go/classads/matchmaking/internal/search/internal/jobkey"
)

// A Query asks for the best slot that takes a job.
type Query struct {
	Request *queue.Request

	// RankOnly asks only for slots that prefer the job to the one that they run.
	RankOnly bool

	Evictions Evictions

	// Unranked asks for any slot, which is cheaper: the first in the order of the input, but
	// an idle one before a claimed one.
	Unranked bool

	// Budget, if not nil, must allow the offer.
	Budget *Budget

	// After, if not nil, asks only for slots that come after a place. AsOf, unless it
	// is 0, asks only for those that have not changed since then: see [Index.Now].
	After *Place
	AsOf  int64
}

// Evictions says what a query makes of evicting the dynamic slots of a partitionable
// slot, where the policy allows that.
type Evictions uint8

const (
	// NoEvictions takes slots only as they are.
	NoEvictions Evictions = iota

	// OnlyEvictions takes slots only with evictions, and ranks them as they are.
	OnlyEvictions

	// AlsoEvictions lets a slot that does not take the job as it is compete with those
	// that do, ranked as it would be with just enough evicted to make room.
	AlsoEvictions
)

// A Budget is what a job's submitter can afford.
type Budget struct {
	// Allows decides. It allows no idle slot at a cost above MaxIdle, and no preemption
	// by priority at a cost above MaxPriority.
	Allows               func(*judge.Offer) bool
	MaxIdle, MaxPriority float64

	// Serial, unless it is 0, says that Allows ignores an offer's mode, and that what it
	// refuses it will go on refusing. Each such budget has a higher number than the last.
	Serial int64
}

// Found is a slot that takes a job.
type Found struct {
	judge.Offer
	Place Place
}

// Best is Find. If it finds nothing, overBudget reports that some slot would take the job but
// for the budget.
func (ix *Index) Best(q Query, best *Found) (found, overBudget bool) {
	found = ix.Find(q, best)
	if found || q.Budget == nil {
		return found, false
	}
	q.Budget, q.After, q.Unranked = nil, nil, true
	return false, ix.Find(q, best)
}

// Find finds the best slot for a query.
func (ix *Index) Find(q Query, best *Found) bool {
	ix.begin(q.Request)
	w := &ix.walk
	w.start(ix, q, best)

	var tiers tierSet
	if q.Evictions != OnlyEvictions && !q.RankOnly {
		tiers |= idleTier.bit() | fullTier.bit()
	}
	if q.Evictions != OnlyEvictions && !q.Request.IdleOnly {
		tiers |= claimedTier.bit()
	}
	if q.Evictions != NoEvictions && !q.Request.IdleOnly {
		tiers |= evictionTier.bit()
	}
	if ix.pins.likely {
		w.lookForPins()
	}
	for id := range tierCount {
		if t := &ix.tiers[id]; tiers&id.bit() != 0 && t.members > 0 && (!w.found || !q.Unranked) {
			w.search(t)
		}
	}
	return w.found && !ix.interrupted()
}

func (w *walk) start(ix *Index, q Query, best *Found) {
	*w = walk{
		ix: ix, Query: q, best: best, terms: w.terms[:0], pinned: w.pinned[:0],
		Allowance: jobkey.Allowance{MaxIdle: math.Inf(1), MaxPriority: math.Inf(1)}, patience: initialPatience,
	}
	if q.AsOf == 0 {
		w.AsOf = math.MaxInt64
	}
	if b := q.Budget; b != nil {
		w.Allowance = jobkey.Allowance{MaxIdle: b.MaxIdle, MaxPriority: b.MaxPriority, Serial: b.Serial}
	}
	if q.RankOnly {
		w.MaxPriority = -1
	}
	ix.jobs.Allow(w.Allowance)
}

// search looks through one tier for a slot that is better than the best so far.
func (w *walk) search(t *tier) {
	w.tier = t
	w.showLead()
	for !w.ix.interrupted() {
		w.restart = false
		switch {
		case w.usesPins():
			w.tryPinned()
		case w.Unranked, w.ranksEmptied():
			w.through(&t.unordered, columnSet{})
		case t.id == idleTier || t.hadTaker || w.hasTaker():
			columns := t.columnsFor(w.ix)
			w.through(t.viewFor(w.ix, columns), columns)
			t.hadTaker = w.found && t.lists(w.ix, w.best.Place.id, w.best.Place.stamp)
		}
		if !w.restart {
			return
		}
		w.ix.sync() // a slot may have been set aside
	}
}

// ranksEmptied reports whether the slots of the present tier rank as evictions would leave them.
func (w *walk) ranksEmptied() bool { return w.tier.id == evictionTier && w.Evictions == AlsoEvictions }

// hasTaker reports whether any slot of the tier takes the job. Often none does, and
// then none need be ranked.
func (w *walk) hasTaker() bool {
	w.anyTaker, w.sawTaker = true, false
	w.through(&w.tier.unordered, columnSet{})
	w.anyTaker = false
	return w.sawTaker && !w.restart
}
