// Package search finds the best slot for a job without asking every slot.
//
// Every cache that outlasts a change to a slot is here, under two rules. [Index.Find] has
// the slot that it chooses judged, and takes from caches only refusals, ranks, sizes, and which
// claims the job may evict. And what is known about a slot is dropped in one place,
// [Index.follow], when the inventory logs a change to it.
//
// What is known about jobs is keyed on what the judge read of them. See internal/jobkey for those
// keys, walk.go for refusals, and view.go for ranks.
package search

import (
	"github.com/classads-go/classads/matchmaking/internal/account"
	"github.com/classads-go/classads/matchmaking/internal/ads"
	"github.com/classads-go/classads/matchmaking/internal/basis"
	"github.com/classads-go/classads/matchmaking/internal/inventory"
	"github.com/classads-go/classads/matchmaking/internal/judge"
	"github.com/classads-go/classads/matchmaking/internal/queue"
	"github.com/classads-go/classads/matchmaking/internal/search/internal/jobkey"
)

// An Index is what has been learnt about the slots of one inventory. It is for one goroutine.
type Index struct {
	judge     *judge.Judge
	inv       *inventory.Inventory
	evaluator *ads.Evaluator

	// clock counts the changes that have been followed.
	clock   int64
	entries []entry // by slot id
	tiers   [tierCount]tier

	// request is the job that the present call is about.
	request *queue.Request
	jobs    *jobkey.Prober

	answers answerCache
	pins    pinIndex
	victims victimClasses
	walk    walk
}

// An entry is what is known about one slot as it is now.
type entry struct {
	slot  *inventory.Slot // nil if there is none with the id
	stamp int64           // the clock at its last change
	since int64           // the clock when it came, or was last given a new ad
	order int64           // the slot's, which a view can thus take without a look at the slot
	tiers tierSet         // those that it is listed in

	// mayRefuseAll is set for a slot with no cpus, until the judge has been asked whether it
	// refuses every job.
	mayRefuseAll bool

	refusals jobkey.Keys
	sizer    *jobkey.Sizer
	eviction *evictionEntry
}

// New returns an index of an inventory, whose changes it alone may then take.
func New(j *judge.Judge, inv *inventory.Inventory, l *account.Ledger, e *ads.Evaluator) *Index {
	ix := &Index{judge: j, inv: inv, evaluator: e, jobs: jobkey.NewProber(j, l, e)}
	ix.answers.byClass = map[int64][]answer{}
	for id := range ix.tiers {
		ix.tiers[id] = tier{id: tierID(id), credit: initialCredit}
	}
	return ix
}

// Now returns a moment for [Query.AsOf].
func (ix *Index) Now() int64 {
	ix.sync()
	return ix.clock
}

// Class returns a number that two jobs share only if, while no slot changes, they would get
// the same answers from the index, and the same verdicts where [Index.Rely] was told the reads.
func (ix *Index) Class(r *queue.Request) int64 {
	ix.begin(r)
	return ix.jobs.Class()
}

// Rely makes later classes agree on what a verdict read of the last job to be classed.
func (ix *Index) Rely(reads *basis.Reads) { ix.jobs.Note(reads) }

// HasContested reports whether there is any claim that some job might take or evict.
func (ix *Index) HasContested() bool {
	ix.sync()
	return ix.tiers[claimedTier].members > 0 || ix.judge.Evicts()
}

// Drifts reports whether any answer has rested on the clock or on a submitter's priority, which
// change while nothing happens.
func (ix *Index) Drifts() bool { return ix.jobs.Drifts() }

// begin starts a call about a job.
func (ix *Index) begin(r *queue.Request) {
	if ix.request == r && ix.jobs.IsPresent(r) && !ix.inv.HasChanges() {
		return
	}
	ix.sync()
	ix.request = r
	ix.jobs.Begin(r)
}

// sync follows the changes that the inventory has logged.
func (ix *Index) sync() {
	extend(&ix.entries, ix.inv.IDs())
	ix.inv.TakeChanges(ix.follow)
}

// extend appends zero values to a list until it has at least n.
func extend[T any](list *[]T, n int) {
	if len(*list) < n {
		*list = append(*list, make([]T, n-len(*list))...)
	}
}

// follow forgets what a change to a slot could have made untrue, and lists the slot afresh. What is
// known outside its entry is marked with a stamp, and goes out of date with that.
func (ix *Index) follow(id int32) {
	e, s := &ix.entries[id], ix.inv.Slot(id)
	ix.unlist(e, allTiers)
	ix.clock++
	next := entry{slot: s, stamp: ix.clock, since: ix.clock, refusals: e.refusals[:0]}
	if s == e.slot {
		// What rests on nothing that a claim changes lasts while the slot keeps its ad.
		next.since, next.sizer = e.since, e.sizer
	}
	*e = next
	ix.pins.follow(ix, id)
	if s == nil {
		return
	}
	e.order, e.mayRefuseAll = s.Order(), !s.HasCpus()
	if !s.IsOnOffer() {
		return
	}
	switch {
	case s.Holder() != nil:
		if ix.judge.IsContestable(s) {
			ix.list(e, claimedTier)
		}
	case s.HasCpus():
		ix.list(e, idleTier)
	default:
		ix.list(e, fullTier)
	}
	if ix.judge.Evicts() && len(s.Children()) > 0 {
		ix.list(e, evictionTier)
	}
}

// sizing returns what the present job would take from a partitionable slot, and sets e.sizer.
func (ix *Index) sizing(e *entry) *judge.Sizing {
	var sizing *judge.Sizing
	sizing, e.sizer = ix.jobs.Size(e.slot, e.sizer)
	return sizing
}

// isMostlyStale reports whether a cache that has made n items, at most one of them current for
// each slot, has outgrown the pool.
func (ix *Index) isMostlyStale(n int) bool { return n > 2*len(ix.entries)+64 }

// interrupted reports whether work on the present job should stop.
func (ix *Index) interrupted() bool { return ix.request.Fault != nil || ix.evaluator.Halted() != nil }
