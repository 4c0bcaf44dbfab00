package search

import (
	"github.com/classads-go/classads/matchmaking/internal/judge"
	"github.com/classads-go/classads/matchmaking/internal/ranking"
	"github.com/classads-go/classads/matchmaking/internal/search/internal/jobkey"
	"github.com/classads-go/classads/matchmaking/model"
)

// An evictionEntry is what is known about evicting from one partitionable slot.
type evictionEntry struct {
	refusals jobkey.Keys

	// If ranked is set, ranks are how the slot would rank once just enough was evicted. They
	// hold for any job that meets key, fits in free, and does not fit in freeBefore. If bySize is not
	// set, they hold instead for those whose sizes do not say how much to evict.
	ranked, bySize   bool
	rankOnly         bool
	key              jobkey.Key
	free, freeBefore []model.Amount
	ranks            ranking.Ranks

	// cost is the least that preempting by priority would then cost, or 0 if it is not known.
	cost float64
}

func (w *walk) evictionQuestion(e *entry) judge.Question {
	if e.eviction == nil {
		e.eviction = &evictionEntry{}
	}
	return judge.Question{Request: w.ix.request, Slot: e.slot, Sizing: w.ix.sizing(e), RankOnly: w.MaxPriority < 0}
}

// askEvicting is ask for the eviction tier.
func (w *walk) askEvicting(e *entry) outcome {
	ix, start := w.ix, len(w.terms)
	q, s := w.evictionQuestion(e), w.newScreen()
	v := ix.judge.Evict(q, s.eligible)
	ix.jobs.Note(v.Reads)
	if v.Takes {
		if w.Evictions == AlsoEvictions && w.takesAsItIs(q) {
			w.terms = w.terms[:start]
			return passed
		}
		return w.afford(&v, start)
	}
	w.losePatience()
	g, usable := v.Grounds, ix.request.Fault == nil && e.slot.Fault() == nil
	switch g.Victims {
	case judge.AnyVictims:
		w.terms = w.terms[:start]
	case judge.NoMoreVictims:
		usable = usable && !s.unsure && (g.Room == nil || w.appendMisfit(e, q.Sizing, g.Room))
	case judge.SameVictims:
		usable = usable && s.appendSameVictims()
	}
	if usable {
		w.terms, usable = ix.jobs.AppendGrounds(w.terms, ix.request, g, 0)
	}
	return w.refusedBy(e, &e.eviction.refusals, start, usable)
}

func (w *walk) takesAsItIs(q judge.Question) bool {
	v := w.ix.judge.Judge(judge.Question{Request: q.Request, Slot: q.Slot, Sizing: q.Sizing})
	w.ix.jobs.Note(v.Reads)
	return v.Takes
}

// appendMisfit adds the terms on which a job does not fit in some amounts of a slot.
func (w *walk) appendMisfit(e *entry, sizing *judge.Sizing, room []model.Amount) bool {
	if i := sizing.ShortOf(room); i >= 0 && e.sizer != nil {
		w.terms = append(w.terms, e.sizer.TooLarge(i, room[i].Float64()))
		return true
	}
	return w.appendReads(&sizing.Reads)
}

// rankEmptied places a slot as it would be with just enough evicted to make room.
func (w *walk) rankEmptied(e *entry, place *Place) outcome {
	q := w.evictionQuestion(e)
	known := e.eviction
	isKnown := known.ranked && known.rankOnly == q.RankOnly
	if (!isKnown || !w.ix.jobs.Meets(known.key) || !known.suits(q)) && !w.rankAfresh(e, q) {
		return w.askEvicting(e)
	}
	place.Ranks = known.ranks
	switch {
	case !known.ranked:
		return contender
	case known.cost > w.MaxPriority && known.cost != 0:
		return w.refuseForCost(e, q)
	case w.found && e.sizer != nil && w.best.Place.Before(place):
		return w.passAsOutranked(e, q, place)
	}
	return contender
}

// The eviction tier has no order, since a slot's rank depends on what each job would evict. In place
// of that, a subtree learns how well a search must have done already to have no use for its slots.

// showLead lets keys be tested against the best slot so far, in the only searches that need it.
func (w *walk) showLead() {
	if w.found && w.ranksEmptied() {
		w.ix.jobs.SetLead(w.best.Place.scores())
	}
}

// passAsOutranked leaves the terms on which a slot would rank as it does, and be behind the best.
func (w *walk) passAsOutranked(e *entry, q judge.Question, place *Place) outcome {
	known, start := e.eviction, len(w.terms)
	var isBehind bool
	w.terms, isBehind = w.ix.jobs.AppendBehind(w.terms, place.scores())
	w.terms = e.sizer.AppendFits(append(w.terms, known.key...), known.free)
	if isBehind && (known.freeBefore == nil || w.appendMisfit(e, q.Sizing, known.freeBefore)) {
		return refuser
	}
	w.terms = w.terms[:start]
	return passed
}

func (w *walk) refuseForCost(e *entry, q judge.Question) outcome {
	known := e.eviction
	// The eviction costs too much, and would for any such job that needs as many victims.
	start := len(w.terms)
	w.terms = append(append(w.terms, known.key...), w.ix.jobs.TooDearByPriority(known.cost))
	usable := known.freeBefore == nil || w.appendMisfit(e, q.Sizing, known.freeBefore)
	return w.refusedBy(e, &known.refusals, start, usable)
}

// rankAfresh sets the ranks in the slot's entry, and reports false if no eviction makes room.
func (w *walk) rankAfresh(e *entry, q judge.Question) bool {
	ix, known, start := w.ix, e.eviction, len(w.terms)
	defer func() { w.terms = w.terms[:start] }()
	s := w.newScreen()
	eviction, reads, fits := ix.judge.FewestToFit(q, s.eligible)
	if !fits {
		return false
	}
	retiring := judge.Reads{Sources: judge.Sources{Clock: reads.Clock}}
	ranks, reads := ix.judge.Ranks(ix.request, ix.judge.Emptied(e.slot, &eviction), eviction.Mode)
	ix.jobs.Note(reads)

	family := e.slot.Family()
	isKeyed := s.appendSameVictims() && w.appendReads(&retiring) && w.appendReads(reads)
	known.ranked, known.bySize = isKeyed && !ix.interrupted(), q.Sizing.Constrains(family)
	known.key = append(known.key[:0], ix.jobs.Merge(w.terms[start:])...)
	known.rankOnly, known.ranks, known.free, known.freeBefore, known.cost = q.RankOnly, ranks, eviction.Free, nil, 0
	if len(eviction.Victims) > 1 {
		known.freeBefore = eviction.FreeBefore
	}
	costsAllThatIsFree := family.WeighedBy >= 0 && !ix.judge.Splits(family) && !ix.judge.CountsSlots()
	if eviction.Mode == ranking.ByPriority && costsAllThatIsFree {
		known.cost = eviction.Free[family.WeighedBy].Float64()
	}
	return true
}

// suits reports whether a job of some size needs just the eviction that was ranked.
func (known *evictionEntry) suits(q judge.Question) bool {
	sizing := q.Sizing
	if bySize := sizing.Constrains(q.Slot.Family()); !bySize || !known.bySize {
		return bySize == known.bySize
	}
	return sizing.FirstFit(known.free) >= 0 && (known.freeBefore == nil || sizing.FirstFit(known.freeBefore) < 0)
}
