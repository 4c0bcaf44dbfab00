package search

import (
	"github.com/classads-go/classads/matchmaking/internal/inventory"
	"github.com/classads-go/classads/matchmaking/internal/judge"
	"github.com/classads-go/classads/matchmaking/internal/ranking"
)

// victimClasses remembers which classes of dynamic slot a job may evict. A large machine has
// hundreds of such slots, and few holders.
type victimClasses struct {
	classes *slotClasses

	// streak numbers the runs of jobs of one class. A class of slots that the present run's jobs
	// may evict is tagged with that number, and reads are what was read to allow those evictions.
	jobClass, streak int64
	reads            judge.Reads

	screens int64
}

// A screen tells the judge which of one slot's children a job may evict. The terms on which it
// must spare the others go on the stack, unless unsure is set.
type screen struct {
	*walk
	serial int64
	unsure bool
	evicts bool // whether it may evict any
}

func (w *walk) newScreen() screen {
	vc := &w.ix.victims
	if vc.classes == nil {
		vc.classes = &slotClasses{byHolder: true}
	} else if vc.classes.isWornOut(w.ix) {
		vc.classes = vc.classes.renewed(nil)
	}
	if vc.jobClass != w.ix.jobs.Class() {
		vc.jobClass = w.ix.jobs.Class()
		vc.streak++
		vc.reads.Reset()
	}
	vc.screens++
	return screen{walk: w, serial: vc.screens}
}

func (s *screen) eligible(child *inventory.Slot) (ranking.Mode, bool) {
	ix, vc := s.ix, &s.ix.victims
	class := vc.classes.classOf(ix, child.ID())
	switch {
	case class.sparedIn == s.serial:
		return 0, false
	case class.tag == vc.streak && (class.score.Mode == ranking.ByRank || s.MaxPriority >= 0):
		s.evicts = true
		return class.score.Mode, true
	case s.isAmong(class.refusals):
		class.sparedIn = s.serial
		return 0, false
	}
	return s.ask(child)
}

func (s *screen) ask(child *inventory.Slot) (ranking.Mode, bool) {
	ix, vc, start := s.ix, &s.ix.victims, len(s.terms)
	q := judge.Question{Request: ix.request, Slot: child, RankOnly: s.MaxPriority < 0, WantGrounds: true}
	v := ix.judge.MayPreempt(q)
	ix.jobs.Note(v.Reads)
	if !vc.classes.lone && !vc.classes.covers(v.Reads) {
		vc.classes = vc.classes.renewed(v.Reads)
	}
	class := vc.classes.classOf(ix, child.ID())
	if v.Takes {
		vc.reads.Add(v.Reads)
		class.tag, class.score.Mode, s.evicts = vc.streak, v.Offer.Mode, true
		return v.Offer.Mode, true
	}
	usable := false
	if ix.request.Fault == nil && child.Fault() == nil {
		s.terms, usable = ix.jobs.AppendGrounds(s.terms, ix.request, v.Grounds, 0)
	}
	if !s.learn(&class.refusals, start, usable) {
		s.unsure = true
	}
	return 0, false
}

// appendSameVictims adds the terms on which another job could evict the same slots, and
// reports whether there are such terms. A job that may preempt only by rank could not, unless
// this one is such a job too.
func (s *screen) appendSameVictims() bool {
	ix := s.ix
	if s.MaxPriority >= 0 {
		s.terms = append(s.terms, ix.jobs.MayPreemptByPriority())
	}
	return !s.unsure && (!s.evicts || s.appendReads(&ix.victims.reads))
}
