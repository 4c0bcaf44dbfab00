package search

import (
	"math"

	"github.com/classads-go/classads/matchmaking/internal/basis"
	"github.com/classads-go/classads/matchmaking/internal/judge"
	"github.com/classads-go/classads/matchmaking/internal/search/internal/jobkey"
)

// knownToRefuse reports whether a slot can be seen to refuse the job without being judged.
// If so, it leaves the terms of the refusal on the stack.
func (w *walk) knownToRefuse(e *entry) bool {
	if w.tier.id == evictionTier {
		return e.eviction != nil && w.isAmong(e.eviction.refusals)
	}
	if w.isAmong(e.refusals) {
		return true
	}
	if e.mayRefuseAll {
		// A slot that refuses every job can leave the tier, which beats asking it for each.
		e.mayRefuseAll = false
		if w.ix.judge.RefusesAll(w.ix.request, e.slot) {
			w.ix.unlist(e, w.tier.id.bit())
			return true
		}
	}
	if w.ix.judge.Splits(e.slot.Family()) {
		return w.isTooSmall(e)
	}
	return w.Budget != nil && w.isTooCostly(e)
}

func (w *walk) isAmong(refusals jobkey.Keys) bool {
	k, ok := refusals.Find(w.ix.jobs)
	w.terms = append(w.terms, k...)
	return ok
}

// isTooSmall reports whether a slot that is split has too little left for the job, or the
// job's part of it would cost more than the budget allows.
func (w *walk) isTooSmall(e *entry) bool {
	ix, s, start := w.ix, e.slot, len(w.terms)
	sizing := ix.sizing(e)
	if i := sizing.ShortOf(s.Free()); i >= 0 {
		return w.appendTooLarge(e, sizing, i, s.Free()[i].Float64(), start)
	}
	i := s.Family().WeighedBy
	if w.Budget == nil || i < 0 || ix.judge.CountsSlots() {
		return false
	}
	cost := sizing.Least(i)
	if cost <= max(w.MaxIdle, 0) {
		return false
	}
	w.terms = append(w.terms, ix.jobs.TooDearIdle(cost))
	return w.appendTooLarge(e, sizing, i, math.Nextafter(cost, 0), start)
}

// appendTooLarge completes the terms from start on, for a job that takes more than some amount of
// resource i. If they could serve no other job, or are too many, it drops them and reports false.
func (w *walk) appendTooLarge(e *entry, sizing *judge.Sizing, i int, amount float64, start int) bool {
	if e.sizer != nil {
		w.terms = append(w.terms, e.sizer.TooLarge(i, amount))
		return true
	}
	// The size depends on what the slot has left. Working it out is slow, so the slot keeps the terms.
	reads := w.ix.judge.ReadsOfLeast(w.ix.request, e.slot, sizing, i)
	return w.learn(&e.refusals, start, w.appendReads(reads))
}

// isTooCostly reports whether the budget cannot afford a slot that is taken whole.
func (w *walk) isTooCostly(e *entry) bool {
	jobs, s := w.ix.jobs, e.slot
	if cost := s.Weight().Float64(); s.Holder() == nil && cost > w.MaxIdle {
		w.terms = append(w.terms, jobs.TooDearIdle(cost))
		return true
	}
	if w.Budget.Serial == 0 {
		return false
	}
	w.offer = judge.Offer{}
	w.offer.Slot, w.offer.Cost = s, s.Weight()
	if w.Budget.Allows(&w.offer) {
		return false
	}
	w.terms = append(w.terms, jobs.SameBudget())
	return true
}

// ask has a slot judged. If it takes the job within the budget, the terms are in w.offer.
func (w *walk) ask(e *entry) outcome {
	if w.tier.id == evictionTier {
		return w.askEvicting(e)
	}
	ix, s, start := w.ix, e.slot, len(w.terms)
	cost := s.Weight().Float64()
	q := judge.Question{Request: ix.request, Slot: s, RankOnly: cost > w.MaxPriority, WantGrounds: true}
	if ix.judge.Splits(s.Family()) {
		q.Sizing = ix.sizing(e)
	}
	v := ix.judge.Judge(q)
	ix.jobs.Note(v.Reads)
	if v.Takes {
		return w.afford(&v, start)
	}
	w.losePatience()
	usable := false
	if v.Grounds != nil && ix.request.Fault == nil && s.Fault() == nil {
		w.terms, usable = ix.jobs.AppendGrounds(w.terms, ix.request, v.Grounds, cost)
	}
	return w.refusedBy(e, &e.refusals, start, usable)
}

// refusedBy has a slot keep the terms of its refusal, if they are usable.
func (w *walk) refusedBy(e *entry, refusals *jobkey.Keys, start int, usable bool) outcome {
	if usable && len(w.terms) == start {
		w.ix.unlist(e, w.tier.id.bit()) // it refuses every job
		return refuser
	}
	if w.learn(refusals, start, usable) {
		return refuser
	}
	return passed
}

// afford applies the budget to a verdict that takes the job. The terms from start on
// are what the verdict rests on besides its reads.
func (w *walk) afford(v *judge.Verdict, start int) outcome {
	w.offer = v.Offer
	if w.Budget == nil || w.Budget.Allows(&w.offer) {
		w.terms = w.terms[:start]
		return contender
	}
	if w.Budget.Serial != 0 && w.tier.id != evictionTier && w.appendReads(v.Reads) {
		w.terms = append(w.terms, w.ix.jobs.SameBudget())
		return refuser
	}
	w.terms = w.terms[:start]
	return passed
}

// appendReads adds the terms for the jobs that agree with the present one on some reads, and
// reports whether any other job could meet them.
func (w *walk) appendReads(reads *basis.Reads) bool {
	if len(reads.Job) > jobkey.MaxTerms {
		return false
	}
	var usable bool
	w.terms = w.ix.jobs.AppendSame(w.terms, w.ix.request, reads.Job)
	w.terms, usable = w.ix.jobs.AppendSources(w.terms, reads.Sources)
	return usable
}
