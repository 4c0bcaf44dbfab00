package search

import (
	"github.com/classads-go/classads/matchmaking/internal/judge"
	"github.com/classads-go/classads/matchmaking/internal/ranking"
	"github.com/classads-go/classads/matchmaking/internal/search/internal/jobkey"
)

// A walk is one search. It goes through views in order, passes over the slots that are
// known to refuse, and learns from those that it has to ask. A slot that is too costly, or
// that emptied.go finds to be outranked, counts as refusing the job in such a search.
type walk struct {
	ix *Index
	Query
	jobkey.Allowance

	best  *Found
	found bool

	// columns are the tier's for the job, and order are the view's.
	tier           *tier
	columns, order columnSet

	// skipTo, if skipping is set, is a place up to which nothing can be better than best.
	skipTo   Place
	skipping bool

	// terms is a stack. Each slot or subtree that refuses the job leaves there the terms
	// on which it does.
	terms []jobkey.Term

	// anyTaker makes the walk stop at the first slot that takes the job, and only set sawTaker.
	anyTaker, sawTaker bool

	// restart says that the tier must be searched afresh.
	restart bool

	// These are described in pins.go.
	patience int
	pinState pinState
	pinned   []int32

	offer judge.Offer
}

// through walks a view of the tier. The columns give the scores that the view lacks.
func (w *walk) through(v *view, columns columnSet) {
	if !w.tier.catchUp(w.ix, v) {
		return
	}
	w.columns, w.order, w.skipping, w.terms = columns, v.columns, false, w.terms[:0]
	if w.After != nil && !w.Unranked {
		w.skipToAfter()
	}
	end := (&Place{}).lastWith(0)
	w.visit(v.root, &end)
}

// skipToAfter passes over the places that the view shows to come before [Query.After].
func (w *walk) skipToAfter() {
	switch {
	case w.lastUnordered() < 0:
		w.skipTo, w.skipping = *w.After, true
	case w.order[ranking.JobRank] == nil && w.isOrderedAt(ranking.PreJob):
		// The view's places are zero at the other levels, and their order is above zero. So this
		// comes just before all that tie with After at the first.
		w.skipTo, w.skipping = Place{}, true
		w.skipTo.ByLevel[ranking.PreJob] = w.After.ByLevel[ranking.PreJob]
	}
}

// isOrderedAt reports whether the view is in order of score at a level.
func (w *walk) isOrderedAt(level ranking.Level) bool {
	return w.order[level] != nil && w.order[level].classes == nil
}

// lastUnordered returns the last level at which the view is not in order of score, or -1.
func (w *walk) lastUnordered() ranking.Level {
	level := ranking.Levels - 1
	for level >= 0 && w.isOrderedAt(level) {
		level--
	}
	return level
}

// isOutranked reports whether a place, and so every later one, is worse than the best so far.
func (w *walk) isOutranked(at *Place) bool {
	return w.found && at.ByLevel[ranking.PreJob] < w.best.Place.ByLevel[ranking.PreJob] && w.isOrderedAt(ranking.PreJob)
}

// skipTies passes over the places that tie with the given one before some level. It does nothing
// if the view lacks one of those levels, since such places then only seem to tie.
func (w *walk) skipTies(at *Place, level ranking.Level) {
	if level == 0 || w.order[level-1] != nil {
		w.skipTo, w.skipping = at.lastWith(level), true
	}
}

func (w *walk) stop() { w.skipTies(&Place{}, 0) }

// visit searches below n, whose places all come before end. It reports whether every
// slot there refuses the job, and if so leaves the terms for that on the stack.
func (w *walk) visit(n *node, end *Place) bool {
	if w.skipping && !w.skipTo.Before(end) {
		return false
	}
	if k, ok := n.refusals.Find(w.ix.jobs); ok {
		w.terms = append(w.terms, k...)
		return true
	}
	if n.left == nil && !n.sorted {
		w.tidy(n)
	}
	start := len(w.terms)
	var refused bool
	if n.left == nil {
		refused = w.visitLeaf(n)
	} else {
		left := w.visit(n.left, &n.pivot)
		right := !w.isOutranked(&n.pivot) && w.visit(n.right, end)
		refused = left && right
		n.dropEmptyChild()
	}
	return w.learn(&n.refusals, start, refused)
}

// learn makes a key of the terms from start on, if they describe a refusal and are not
// too many, and reports whether it did. Otherwise it drops them.
func (w *walk) learn(refusals *jobkey.Keys, start int, refused bool) bool {
	if refused {
		if k := w.ix.jobs.Merge(w.terms[start:]); len(k) <= jobkey.MaxTerms {
			*refusals, w.terms = refusals.With(k, w.maxKeys()), w.terms[:start+len(k)]
			return true
		}
	}
	w.terms = w.terms[:start]
	return false
}

// A slot keeps more keys about evictions, which cost far more to judge.
const (
	maxKeys         = 8
	maxEvictionKeys = 64
)

func (w *walk) maxKeys() int {
	if w.tier.id == evictionTier {
		return maxEvictionKeys
	}
	return maxKeys
}

// tidy sorts a small leaf, and divides a large one.
func (w *walk) tidy(n *node) {
	if len(n.places) <= 4*leafSize {
		w.dropOutdated(n)
	}
	if len(n.places) > leafSize {
		n.divide()
	} else {
		n.sort()
	}
}

// dropOutdated is on a hot path, where slices.DeleteFunc would copy each place just to test it.
func (w *walk) dropOutdated(n *node) {
	kept := n.places[:0]
	for i := range n.places {
		if at := &n.places[i]; w.tier.lists(w.ix, at.id, at.stamp) {
			kept = append(kept, *at)
		}
	}
	n.places = kept
}

func (w *walk) visitLeaf(n *node) bool {
	refused, outdated := true, false
	for i := range n.places {
		at := &n.places[i]
		switch {
		case !w.tier.lists(w.ix, at.id, at.stamp):
			outdated = true
		case w.skipping && !w.skipTo.Before(at), w.isOutranked(at):
			refused = false
		case !w.try(at):
			refused = false
		}
	}
	if outdated {
		w.dropOutdated(n)
	}
	return refused
}

// try makes a slot the best so far, if it takes the job and is better. It reports
// whether the slot refuses the job, as visit does.
func (w *walk) try(at *Place) bool {
	e := &w.ix.entries[at.id]
	if w.knownToRefuse(e) {
		return true
	}
	if e.stamp > w.AsOf {
		return false
	}
	place, result := *at, contender
	if !w.anyTaker {
		result = w.rank(e, at, &place)
	}
	if result == contender {
		result = w.ask(e)
	}
	switch {
	case w.ix.interrupted() || w.restart:
		w.stop()
		return false
	case result != contender:
		return result == refuser
	case w.anyTaker:
		w.sawTaker = true
		w.stop()
	default:
		w.best.Offer, w.best.Place, w.found = w.offer, place, true
		w.showLead()
		w.skipTies(at, w.lastUnordered()+1)
		if w.Unranked && !w.usesPins() {
			w.stop()
		}
	}
	return false
}

// An outcome is what a walk has found out about a slot so far.
type outcome uint8

const (
	contender outcome = iota // it may yet be the best
	refuser                  // it refuses the job, on the terms that are on the stack
	passed                   // it will not do, but nothing is learnt from that
)

// rank completes a slot's place with the scores that the view does not have, for as
// long as the slot could be the best.
func (w *walk) rank(e *entry, at, place *Place) outcome {
	switch {
	case w.Unranked:
		place.ByLevel[ranking.PreJob] = -float64(w.tier.id)
	case w.ranksEmptied():
		if result := w.rankEmptied(e, place); result != contender {
			return result
		}
	case !w.score(e, at, place):
		return passed
	}
	if w.found && !place.Before(&w.best.Place) || w.After != nil && !w.After.Before(place) {
		return passed
	}
	return contender
}

// score reports false as soon as the slot is seen to rank below the best so far.
func (w *walk) score(e *entry, at, place *Place) bool {
	ix, tied := w.ix, w.found
	for level := range ranking.Levels {
		// Every later place that ties with this one before the level scores no better. In
		// an order by class, that is so only of those that tie at the level too.
		ties := level
		switch c := w.order[level]; {
		case c == nil:
			isTie := tied && level == ranking.JobRank && w.order[ranking.PreJob] != nil
			score, ok := w.scoreAt(level, e, at.id)
			if !ok || isTie && w.tier.countTie() {
				w.restart = true
				return false
			}
			place.Set(level, score)
			ties = ranking.Levels
		case c.classes != nil:
			score, ok := w.tier.scoreByClass(ix, c, at.id)
			if !ok {
				w.restart = true
				return false
			}
			place.Set(level, score)
			ties++
		}
		if !tied {
			continue
		}
		order := place.CompareAt(level, &w.best.Place.Ranks)
		if order > 0 {
			w.skipTies(at, ties)
			return false
		}
		tied = order == 0
	}
	return true
}

// scoreAt returns a score that the view does not have. It reports false if a column finds the slot
// or the job unusable.
func (w *walk) scoreAt(level ranking.Level, e *entry, id int32) (ranking.Score, bool) {
	if c := w.columns[level]; c != nil && c.classes == nil {
		return c.scoreOf(w.ix, id)
	}
	score, reads := w.ix.judge.Score(level, w.ix.request, e.slot)
	w.ix.jobs.Note(reads)
	return score, true
}
