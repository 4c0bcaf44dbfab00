package search

import (
	"github.com/classads-go/classads/matchmaking/internal/basis"
	"github.com/classads-go/classads/matchmaking/internal/judge"
	"github.com/classads-go/classads/matchmaking/internal/search/internal/jobkey"
	"github.com/classads-go/classads/matchmaking/model"
)

// An evictionEntry is what is known about evicting from one partitionable slot.
type evictionEntry struct {
	refusals jobkey.Keys

	fewest emptying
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
	case basis.AnyVictims:
		w.terms = w.terms[:start]
	case basis.NoMoreVictims:
		usable = usable && !s.unsure && (g.Room == nil || w.appendMisfit(e, q.Sizing, g.Room))
	case basis.SameVictims:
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
