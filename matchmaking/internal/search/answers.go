package search

import (
	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/matchmaking/internal/inventory"
	"github.com/classads-go/classads/matchmaking/internal/judge"
	"github.com/classads-go/classads/matchmaking/internal/queue"
	"github.com/classads-go/classads/matchmaking/internal/ranking"
	"github.com/classads-go/classads/matchmaking/model"
)

// An Answer is one slot's verdict on a class of jobs, and its place if it takes them.
type Answer struct {
	Takes bool
	Found

	// Refusal may have the ad of another job of the class. Rewrites are the requests that
	// the slot's policy replaced in that ad.
	Refusal  *model.Refusal
	Rewrites []classad.Attr
}

// An answerCache has the answers of the latest classes of job.
type answerCache struct {
	byClass map[int64][]answer // by slot id
	classes []int64            // oldest first
}

type answer struct {
	class, stamp int64
	*Answer
}

// These bound the answers that are kept for all classes together, and the classes.
const (
	maxAnswers         = 1 << 17
	maxAnsweredClasses = 1 << 12
)

// Ask returns the answer of a slot that is on offer, which the caller must not change.
// It is for callers that want every slot's answer, job after job. The answers to the
// latest classes of job are kept until the slot changes.
func (ix *Index) Ask(r *queue.Request, s *inventory.Slot) *Answer {
	ix.begin(r)
	e, class := &ix.entries[s.ID()], ix.jobs.Class()
	if len(ix.entries) > maxAnswers/2 {
		return ix.answer(e)
	}
	known := &ix.answers.of(class, len(ix.entries))[s.ID()]
	if known.class != class || known.stamp != e.stamp {
		*known = answer{class, e.stamp, ix.answer(e)}
	}
	return known.Answer
}

// of returns the room for a class's answers. A new class takes that of the oldest, if there are too many.
func (ac *answerCache) of(class int64, slots int) []answer {
	answers, known := ac.byClass[class]
	if known && len(answers) >= slots {
		return answers
	}
	if !known {
		for (len(ac.classes)+1)*slots > maxAnswers || len(ac.classes) >= maxAnsweredClasses {
			answers = ac.byClass[ac.classes[0]]
			delete(ac.byClass, ac.classes[0])
			ac.classes = ac.classes[1:]
		}
		ac.classes = append(ac.classes, class)
	}
	extend(&answers, slots)
	ac.byClass[class] = answers
	return answers
}

func (ix *Index) answer(e *entry) *Answer {
	r, s := ix.request, e.slot
	v := ix.Judge(r, s)
	a := &Answer{Takes: v.Takes, Found: Found{Offer: v.Offer}}
	if v.Takes {
		a.Place = ix.PlaceOf(r, s, v.Offer.Mode)
	} else {
		a.Refusal, a.Rewrites = v.Why(), v.Rewrites
	}
	if r.Fault != nil {
		ix.jobs.CloseClass()
	}
	return a
}

// PlaceOf works out afresh where a slot, or a trial copy of it, stands for a job.
func (ix *Index) PlaceOf(r *queue.Request, s *inventory.Slot, mode ranking.Mode) Place {
	ranks, reads := ix.judge.Ranks(r, s, mode)
	if ix.jobs.IsPresent(r) {
		ix.jobs.Note(reads)
	}
	return Place{Ranks: ranks, order: s.Order(), id: s.ID()}
}

// Judge is [judge.Judge.Judge], with the job sized as its class was.
func (ix *Index) Judge(r *queue.Request, s *inventory.Slot) judge.Verdict {
	ix.begin(r)
	q := judge.Question{Request: r, Slot: s}
	if ix.judge.Splits(s.Family()) {
		q.Sizing = ix.sizing(&ix.entries[s.ID()])
	}
	v := ix.judge.Judge(q)
	ix.jobs.Note(v.Reads)
	return v
}

// Size is [judge.Judge.Size], done once for a class of jobs where it can be.
func (ix *Index) Size(r *queue.Request, s *inventory.Slot) *judge.Sizing {
	ix.begin(r)
	return ix.sizing(&ix.entries[s.ID()])
}
