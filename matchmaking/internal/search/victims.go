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
	// may evict is tagged with that number.
	jobClass, streak int64

	screens int64
	evicted []*slotClass // those that the latest screen's job may evict
}

// A screen tells the judge which of one slot's children a job may evict. The terms on which it
// must spare the others go on the stack, unless unsure is set.
type screen struct {
	*walk
	serial int64
	unsure bool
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
	}
	vc.screens++
	vc.evicted = vc.evicted[:0]
	return screen{walk: w, serial: vc.screens}
}

func (s *screen) eligible(child *inventory.Slot) (ranking.Mode, bool) {
	ix, vc := s.ix, &s.ix.victims
	class := vc.classes.classOf(ix, child.ID())
	switch {
	case class.sparedIn == s.serial:
		return 0, false
	case class.tag == vc.streak && (class.score.Mode == ranking.ByRank || s.MaxPriority >= 0):
		s.allow(class)
		return class.score.Mode, true
	case s.isAmong(class.refusals):
		class.sparedIn = s.serial
		return 0, false
	}
	// The grounds for evicting cost more than the verdict, and those of an earlier job often hold.
	return s.ask(child, !class.isKeyed || s.MaxPriority < 0 || !ix.jobs.Meets(class.allowed))
}

func (s *screen) ask(child *inventory.Slot, wantGrounds bool) (ranking.Mode, bool) {
	ix, vc, start := s.ix, &s.ix.victims, len(s.terms)
	q := judge.Question{Request: ix.request, Slot: child, RankOnly: s.MaxPriority < 0, WantGrounds: wantGrounds}
	v := ix.judge.MayPreempt(q)
	ix.jobs.Note(v.Reads)
	if !vc.classes.lone && !vc.classes.covers(v.Reads) {
		vc.classes = vc.classes.renewed(v.Reads)
	}
	class := vc.classes.classOf(ix, child.ID())
	if v.Takes {
		class.tag, class.score.Mode = vc.streak, v.Offer.Mode
		if wantGrounds {
			class.allowed, class.isKeyed = ix.jobs.AppendGrounds(class.allowed[:0], ix.request, v.Grounds, 0)
		}
		s.allow(class)
		return v.Offer.Mode, true
	}
	usable := false
	if wantGrounds && ix.request.Fault == nil && child.Fault() == nil {
		s.terms, usable = ix.jobs.AppendGrounds(s.terms, ix.request, v.Grounds, 0)
	}
	if !s.learn(&class.refusals, start, usable) {
		s.unsure = true
	}
	return 0, false
}

// allow notes that the job may evict a class of slots.
func (s *screen) allow(class *slotClass) {
	if vc := &s.ix.victims; class.allowedIn != s.serial {
		class.allowedIn, vc.evicted = s.serial, append(vc.evicted, class)
	}
}

// appendSameVictims adds the terms on which another job could evict the same slots, and
// reports whether there are such terms. A job that may preempt only by rank could not, unless
// this one is such a job too.
func (s *screen) appendSameVictims() bool {
	ix := s.ix
	if s.MaxPriority >= 0 {
		s.terms = append(s.terms, ix.jobs.MayPreemptByPriority())
	}
	for _, class := range ix.victims.evicted {
		s.terms, s.unsure = append(s.terms, class.allowed...), s.unsure || !class.isKeyed
	}
	return !s.unsure
}
