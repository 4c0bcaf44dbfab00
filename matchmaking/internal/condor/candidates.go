package condor

import (
	"slices"
	"sort"

	"github.com/classads-go/classads/matchmaking/internal/deal"
	"github.com/classads-go/classads/matchmaking/internal/judge"
	"github.com/classads-go/classads/matchmaking/internal/queue"
	"github.com/classads-go/classads/matchmaking/internal/ranking"
	"github.com/classads-go/classads/matchmaking/internal/search"
	"github.com/classads-go/classads/matchmaking/internal/share"
)

// A candidateList is the slots that matched one job, best first (MatchListType in
// matchmaker.cpp). Later jobs of the same autocluster take the next one, without their
// Requirements being checked again.
//
// HTCondor builds the whole list. Here the part that nothing has disturbed is searched
// for as it is needed, which gives the same order.
type candidateList struct {
	table   *deal.Table
	request queue.Request // as it was when the list was made
	cluster *queue.Kind
	query   search.Query

	// all and idle are the turn's allowances when the list was made.
	all, idle share.Allowance

	// The list is front, then the middle, then back. Only slots that were put back are in
	// front and back, whose last elements come first.
	front, back []*search.Found

	// returned, if not nil, has been put back but has no place yet. Finding that can take a search,
	// which is wasted if no other job uses the list.
	returned *search.Found

	// head, if not nil, is the first of the middle. The query finds the rest.
	head    *search.Found
	drained bool

	lostToShare bool
}

func newCandidateList(table *deal.Table, r *queue.Request, t *share.Turn, cluster *queue.Kind) *candidateList {
	table.Inventory.ShowAccounts()
	l := &candidateList{table: table, request: *r, cluster: cluster, all: t.All, idle: t.Idle}
	l.query = search.Query{Request: &l.request, RankOnly: t.All.IsSpent(), AsOf: table.Index.Now()}
	if table.Judge.Evicts() {
		l.query.Evictions = search.AlsoEvictions
	}
	l.draw(nil)
	return l
}

// wasAffordable is the test of share that a slot had to pass to be listed.
func (l *candidateList) wasAffordable(o *judge.Offer) bool {
	switch o.Mode {
	case ranking.ByRank:
		return true
	case ranking.ByPriority:
		return l.all.Permits(o.Cost.Float64())
	}
	return l.idle.Permits(o.Cost.Float64())
}

// isAffordable is the test of share on a candidate that was listed for an earlier job.
func isAffordable(t *share.Turn, o *judge.Offer) bool {
	cost := o.Cost.Float64()
	return o.Mode != ranking.WhileIdle && t.All.Permits(cost) || t.Idle.Permits(cost)
}

// draw returns the first candidate of the middle, or nil. If it has to look for one and
// t is not nil, it passes over those that would only be dropped in that turn.
func (l *candidateList) draw(t *share.Turn) *search.Found {
	if l.head != nil || l.drained {
		return l.head
	}
	budget := search.Budget{Allows: l.wasAffordable, MaxIdle: l.idle.Most(), MaxPriority: l.all.Most()}
	if t != nil {
		budget.Allows = func(o *judge.Offer) bool { return l.wasAffordable(o) && isAffordable(t, o) }
		budget.MaxIdle = min(budget.MaxIdle, t.Idle.Most())
		budget.MaxPriority = min(budget.MaxPriority, max(t.All.Most(), t.Idle.Most()))
	}
	budget.MaxPriority = max(budget.MaxPriority, 0) // less would ask for preemption by rank alone
	q, best := l.query, new(search.Found)
	q.Budget = &budget
	found, held := l.table.Index.Best(q, best)
	l.lostToShare, l.drained = l.lostToShare || held, !found
	if found {
		l.head, l.query.After = best, &best.Place
	}
	return l.head
}

// peek returns the next candidate, or nil.
func (l *candidateList) peek() *search.Found {
	l.placeReturned()
	switch {
	case len(l.front) > 0:
		return l.front[len(l.front)-1]
	case l.draw(nil) == nil && len(l.back) > 0:
		return l.back[len(l.back)-1]
	}
	return l.head
}

// pop takes the next candidate. Those that now exceed a concurrency limit are dropped on
// the way and so, unless the list is fresh, are those that now exceed the share.
func (l *candidateList) pop(t *share.Turn, fresh bool) *search.Found {
	l.placeReturned()
	if fresh {
		t = nil
	}
	for {
		var next *search.Found
		switch {
		case len(l.front) > 0:
			next = takeLast(&l.front)
		case l.draw(t) != nil:
			next, l.head = l.head, nil
		case len(l.back) > 0:
			next = takeLast(&l.back)
		default:
			return nil
		}
		if l.table.Ledger.CheckLimits(next.Limits) != nil {
			continue
		}
		if t == nil || isAffordable(t, &next.Offer) {
			return next
		}
		l.lostToShare = true
	}
}

func takeLast(list *[]*search.Found) *search.Found {
	last := len(*list) - 1
	found := (*list)[last]
	*list = (*list)[:last]
	return found
}

// putBack returns the slot that was taken last, if it still matches after a split.
func (l *candidateList) putBack(found *search.Found) { l.returned = found }

// placeReturned starts at the head, as HTCondor does, and moves the returned slot past every entry
// that it outranks (insert_candidate in matchmaker.cpp). That is backwards, so the best slots sink.
func (l *candidateList) placeReturned() {
	found := l.returned
	if found == nil {
		return
	}
	l.returned = nil
	outranks := func(other *search.Found) bool { return found.Place.Compare(&other.Place.Ranks) < 0 }
	firstOutranked := func(list []*search.Found) int {
		return sort.Search(len(list), func(i int) bool { return outranks(list[i]) })
	}
	if at := firstOutranked(l.front); at > 0 {
		l.front = slices.Insert(l.front, at, found)
		return
	}
	// To outrank the first of the middle is to outrank all of it.
	if next := l.draw(nil); next != nil && !outranks(next) {
		l.front = slices.Insert(l.front, 0, found)
		return
	}
	l.back = slices.Insert(l.back, firstOutranked(l.back), found)
}
