package matchmaking

import (
	"math"
	"slices"
	"sort"
)

// A candidateList is the negotiator's cache: the slots that matched one job,
// best first. Later jobs of the same autocluster take the next one without
// their Requirements being checked again.
//
// HTCondor builds the whole list. Here the part that nothing has disturbed is
// drawn from a view as it is needed, which gives the same order.
type candidateList struct {
	request  request // as it was when the list was made
	cluster  *autocluster
	rankOnly bool
	view     *view
	terms    terms

	// The list is front, then the middle, then back. Only slots that were put
	// back are in front and back, whose last elements come first.
	front, back []*offer

	// The middle is what is left of the view, merged with evictions (best last).
	// head, if not nil, has been drawn from the view already.
	head      *offer
	drained   bool
	evictions []*offer

	lostToShare bool
}

func (p *prediction) newCandidateList(r request, t *turn, cluster *autocluster, rankOnly bool) *candidateList {
	p.publish()
	l := &candidateList{request: r, cluster: cluster, rankOnly: rankOnly, terms: openTerms()}
	l.view = p.viewFor(&l.request)
	if rankOnly {
		l.terms.modes = 1 << byRank
	}
	then := *t
	l.terms.affords = func(o *offer) bool {
		switch o.mode {
		case byRank:
			return true
		case byPriority:
			return permits(then.used, o.cost.float, then.limit)
		}
		return permits(then.usedIdle, o.cost.float, then.idleLimit)
	}
	l.terms.maxIdleCost = t.maxIdleCost()
	if p.evicts() {
		p.listEvictions(l)
	}
	p.draw(l, l.terms)
	l.terms.asOf = p.index.clock
	return l
}

// maxIdleCost bounds what permits accepts, with room for rounding.
func (t *turn) maxIdleCost() float64 {
	if t.usedIdle <= 0 && t.idleLimit > 0 {
		return math.Inf(1)
	}
	return t.idleLimit - t.usedIdle + 1e-6
}

// listEvictions finds the partitionable slots that match only once dynamic slots
// are evicted. They rank as they would then be, so the view cannot order them.
func (p *prediction) listEvictions(l *candidateList) {
	r, terms := &l.request, openTerms()
	terms.modes = l.terms.modes
	terms = terms.evicting()
	for o := new(offer); p.find(r, l.view, terms, o); o = new(offer) {
		terms.after = new(o.place)
		switch {
		case p.judge(r, o.slot, new(offer)):
		case !l.terms.affords(o):
			l.lostToShare = true
		default:
			p.rank(r, o.emptied, o)
			l.evictions = append(l.evictions, o)
		}
	}
	slices.SortFunc(l.evictions, func(a, b *offer) int { return b.place.compare(&a.place) })
}

// draw sets l.head to the view's next candidate on the given terms, if it has one.
func (p *prediction) draw(l *candidateList, t terms) {
	if l.head != nil || l.drained {
		return
	}
	o := new(offer)
	found, held := p.best(&l.request, l.view, t, o)
	if l.lostToShare, l.drained = l.lostToShare || held, !found; found {
		l.head, l.terms.after = o, &o.place
	}
}

// middle returns the first candidate of the middle, or nil.
func (p *prediction) middle(t terms) *offer {
	l := p.list
	p.draw(l, t)
	if n := len(l.evictions); n > 0 && (l.head == nil || l.evictions[n-1].place.before(&l.head.place)) {
		return l.evictions[n-1]
	}
	return l.head
}

// pop takes the next candidate. Unless the list is fresh, those that now exceed
// the share or a concurrency limit are dropped on the way.
func (p *prediction) pop(t *turn, fresh bool) *offer {
	l := p.list
	affords := func(o *offer) bool {
		return fresh || o.mode != whileIdle && permits(t.used, o.cost.float, t.limit) ||
			permits(t.usedIdle, o.cost.float, t.idleLimit)
	}
	for {
		var o *offer
		if len(l.front) > 0 {
			o = takeLast(&l.front)
		} else {
			// Drawing on the tighter terms skips what would only be dropped.
			tighter := l.terms
			tighter.affords = func(o *offer) bool { return l.terms.affords(o) && affords(o) }
			tighter.maxIdleCost = min(tighter.maxIdleCost, t.maxIdleCost())
			switch o = p.middle(tighter); {
			case o != nil && o == l.head:
				l.head = nil
			case o != nil:
				takeLast(&l.evictions)
			case len(l.back) > 0:
				o = takeLast(&l.back)
			default:
				return nil
			}
		}
		if p.withinLimits(o.limits) {
			if affords(o) {
				return o
			}
			l.lostToShare = true
		}
	}
}

func takeLast(offers *[]*offer) *offer {
	last := len(*offers) - 1
	o := (*offers)[last]
	*offers = (*offers)[:last]
	return o
}

// putBack returns a slot that still matches after a split. HTCondor starts at
// the head and moves it past every entry that it outranks (insert_candidate in
// matchmaker.cpp). That is backwards, so the best slots sink.
func (p *prediction) putBack(o *offer) {
	l := p.list
	firstOutranked := func(offers []*offer) int {
		return sort.Search(len(offers), func(i int) bool { return o.place.compareRanks(&offers[i].place) < 0 })
	}
	if at := firstOutranked(l.front); at > 0 {
		l.front = slices.Insert(l.front, at, o)
		return
	}
	// To outrank the first of the middle is to outrank all of it.
	if next := p.middle(l.terms); next != nil && o.place.compareRanks(&next.place) >= 0 {
		l.front = slices.Insert(l.front, 0, o)
		return
	}
	l.back = slices.Insert(l.back, firstOutranked(l.back), o)
}
