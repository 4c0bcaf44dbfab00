package search

import (
	"github.com/classads-go/classads/matchmaking/internal/basis"
	"github.com/classads-go/classads/matchmaking/internal/inventory"
	"github.com/classads-go/classads/matchmaking/internal/judge"
	"github.com/classads-go/classads/matchmaking/internal/ranking"
	"github.com/classads-go/classads/matchmaking/internal/search/internal/jobkey"
	"github.com/classads-go/classads/matchmaking/model"
)

// A prediction ranks a partitionable slot as it would be with just enough evicted to make room. That
// depends on what each job would evict, so no view can be in that order. Instead each slot keeps its
// last such ranking, and a subtree learns how well a search must have done already to have no use
// for its slots.

// An emptying is the fewest evictions that made room for a job on a slot.
type emptying struct {
	// If keyed is set, any job that meets key may evict the same slots.
	keyed, rankOnly bool
	key             jobkey.Key

	// A job needs just as many of them if it fits in free, and not in freeBefore. bySize is false if
	// the job's size varied with the slot, so that it got the first victim whatever its size.
	bySize           bool
	free, freeBefore []model.Amount

	emptied *inventory.Slot // a trial copy without the victims
	mode    ranking.Mode
	scores  [ranking.Levels]keyedScore

	// cost is the least that preempting by priority would cost, or 0 if it is not known.
	cost float64
}

// A keyedScore holds for the jobs that meet its key, if keyed is set.
type keyedScore struct {
	ranking.Score
	keyed bool
	key   jobkey.Key
}

// showLead lets keys be tested against the best slot so far, in the only searches that need it.
func (w *walk) showLead() {
	if w.found && w.ranksEmptied() {
		w.ix.jobs.SetLead(w.best.Place.scores())
	}
}

// rankEmptied places a slot as it would be with just enough evicted to make room.
func (w *walk) rankEmptied(e *entry, place *Place) outcome {
	q := w.evictionQuestion(e)
	known := &e.eviction.fewest
	isKnown := known.keyed && known.rankOnly == q.RankOnly && w.ix.jobs.Meets(known.key) && known.suits(q)
	if !isKnown && !w.emptyAfresh(known, q) {
		return w.askEvicting(e)
	}
	if known.keyed && known.cost > w.MaxPriority && known.cost != 0 {
		return w.refuseForCost(e, q)
	}
	isShared := isKnown // what had to be worked out afresh may be this job's alone, and teach nothing
	for level := range ranking.Levels {
		score := &known.scores[level]
		if !score.keyed || !w.ix.jobs.Meets(score.key) {
			w.scoreAfresh(known, level)
			isShared = false
		}
		place.Set(level, score.Score)
	}
	if isShared && w.found && e.sizer != nil && w.best.Place.Before(place) {
		return w.passAsOutranked(e, q, place)
	}
	return contender
}

// suits reports whether a job of some size needs just the evictions that are known.
func (known *emptying) suits(q judge.Question) bool {
	sizing := q.Sizing
	if bySize := sizing.Constrains(q.Slot.Family()); !bySize || !known.bySize {
		return bySize == known.bySize
	}
	return sizing.FirstFit(known.free) >= 0 && (known.freeBefore == nil || sizing.FirstFit(known.freeBefore) < 0)
}

// emptyAfresh works out the evictions for the present job, and reports false if none makes room.
func (w *walk) emptyAfresh(known *emptying, q judge.Question) bool {
	ix, start := w.ix, len(w.terms)
	s := w.newScreen()
	eviction, reads, fits := ix.judge.FewestToFit(q, s.eligible)
	if !fits {
		w.terms = w.terms[:start]
		return false
	}
	retiring := basis.Reads{Sources: basis.Sources{Clock: reads.Clock}}
	known.keyed = s.appendSameVictims() && w.appendReads(&retiring) && !ix.interrupted()
	w.takeKey(&known.key, start)

	family := q.Slot.Family()
	known.bySize, known.rankOnly = q.Sizing.Constrains(family), q.RankOnly
	known.free, known.freeBefore, known.cost = eviction.Free, nil, 0
	if len(eviction.Victims) > 1 {
		known.freeBefore = eviction.FreeBefore
	}
	costsAllThatIsFree := family.WeighedBy >= 0 && !ix.judge.Splits(family) && !ix.judge.CountsSlots()
	if eviction.Mode == ranking.ByPriority && costsAllThatIsFree {
		known.cost = eviction.Free[family.WeighedBy].Float64()
	}
	known.emptied, known.mode = ix.judge.Emptied(q.Slot, &eviction), eviction.Mode
	for level := range known.scores {
		known.scores[level].keyed = false
	}
	return true
}

func (w *walk) scoreAfresh(known *emptying, level ranking.Level) {
	ix, start, into := w.ix, len(w.terms), &known.scores[level]
	score, reads := ix.judge.ScoreIn(level, ix.request, known.emptied, known.mode)
	ix.jobs.Note(reads)
	into.Score, into.keyed = score, w.appendReads(reads) && !ix.interrupted()
	w.takeKey(&into.key, start)
}

// takeKey moves the terms from start on off the stack, into a key.
func (w *walk) takeKey(into *jobkey.Key, start int) {
	*into = append((*into)[:0], w.ix.jobs.Merge(w.terms[start:])...)
	w.terms = w.terms[:start]
}

// refuseForCost notes that the evictions cost too much, as they would for any such job that needs
// as many victims.
func (w *walk) refuseForCost(e *entry, q judge.Question) outcome {
	known, start := &e.eviction.fewest, len(w.terms)
	w.terms = append(append(w.terms, known.key...), w.ix.jobs.TooDearByPriority(known.cost))
	usable := known.freeBefore == nil || w.appendMisfit(e, q.Sizing, known.freeBefore)
	return w.refusedBy(e, &e.eviction.refusals, start, usable)
}

// passAsOutranked leaves the terms on which a slot would rank as it does, and be behind the best.
func (w *walk) passAsOutranked(e *entry, q judge.Question, place *Place) outcome {
	known, start := &e.eviction.fewest, len(w.terms)
	var isBehind bool
	w.terms, isBehind = w.ix.jobs.AppendBehind(w.terms, place.scores())
	w.terms = e.sizer.AppendFits(append(w.terms, known.key...), known.free)
	for level := range known.scores {
		w.terms = append(w.terms, known.scores[level].key...)
	}
	if isBehind && (known.freeBefore == nil || w.appendMisfit(e, q.Sizing, known.freeBefore)) {
		return refuser
	}
	w.terms = w.terms[:start]
	return passed
}
