package matchmaking

import (
	"context"
	"errors"
	"slices"

	"github.com/classads-go/classads/classad"
)

// A Candidate is one slot's answer to a job.
type Candidate struct {
	Slot string

	// Refusal is nil if the slot would take the job. The rest is set only then.
	Refusal *Refusal

	// These order the candidates, highest first.
	PreJobRank, JobRank, PostJobRank float64

	// Resources are what the job's slot would hold, and Cost its weight.
	Resources Resources
	Cost      Amount

	// Preempts are the jobs that would have to go.
	Preempts []string
}

// ErrUnknownSlot is wrapped by the error for a slot name that is not there.
var ErrUnknownSlot = errors.New("no such slot")

// Candidates puts a job to the slots as the cycle left them, share aside, and
// returns their answers as [Pool.Candidates] does. In a prediction, a slot takes
// the job if both HTCondor's negotiator and its startd would.
func (r *Result) Candidates(ctx context.Context, job *classad.Ad, slots ...string) ([]Candidate, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.cycle.resume(ctx)
	return r.cycle.candidates(job, slots)
}

func (m *matcher) candidates(job *classad.Ad, names []string) ([]Candidate, error) {
	m.publish()
	r := m.requestFor(job)
	bounds := standingBounds(r.job.submitter)

	type ranked struct {
		Candidate
		place place
	}
	var takers []ranked
	var refusers []Candidate
	ask := func(s *slot) {
		var o offer
		ok := m.wouldStart(&r, s, bounds, &o)
		if ok {
			m.rank(&r, s, &o)
			ok = m.conclude(&r, &o, true)
		}
		if ok {
			takers = append(takers, ranked{candidateOf(&o), o.place})
		} else {
			refusers = append(refusers, Candidate{Slot: s.name, Refusal: m.refusalBy(s)})
		}
	}
	for _, name := range names {
		if s := m.byName[name]; s != nil {
			ask(s)
		} else {
			refusers = append(refusers, Candidate{Slot: name, Refusal: &Refusal{Cause: BadSlot, Slot: name, Err: ErrUnknownSlot}})
		}
	}
	for _, s := range m.slots {
		if len(names) == 0 && s.isListed() {
			ask(s)
		}
	}
	if m.halted != nil {
		return nil, m.halted
	}
	// A job that one slot showed to be bad is refused by all, as Claim would.
	if r.fault != nil {
		for _, t := range takers {
			refusers = append(refusers, Candidate{Slot: t.Slot, Refusal: &Refusal{Cause: BadJob, Slot: t.Slot, Err: r.fault}})
		}
		takers = nil
	}
	slices.SortFunc(takers, func(a, b ranked) int { return a.place.compare(&b.place) })
	all := make([]Candidate, 0, len(takers)+len(refusers))
	for _, t := range takers {
		all = append(all, t.Candidate)
	}
	return append(all, refusers...), nil
}

// isListed leaves out a dynamic slot that cannot be had: it is only part of its parent.
func (s *slot) isListed() bool {
	return s != nil && (s.offered || s.holder == nil || s.holder.host == nil)
}

func candidateOf(o *offer) Candidate {
	c := Candidate{
		Slot: o.slot.name, PreJobRank: o.place.pre, JobRank: o.place.job, PostJobRank: o.place.post,
		Resources: o.slot.resources(o.slot.free), Cost: o.cost,
	}
	if o.cut.sizes != nil {
		c.Resources = o.slot.resources(o.cut.sizes)
	}
	for _, victim := range o.ending() {
		c.Preempts = append(c.Preempts, victim.id())
	}
	return c
}

// standingBounds are those that hold outside any round. A group that regroups
// has no hard quota.
func standingBounds(s *submitter) []bound { return boundsOn(s, !s.group.Autoregroup) }

// wouldStart puts the job to one slot, whether or not that is on offer.
func (m *matcher) wouldStart(r *request, s *slot, bounds []bound, o *offer) bool {
	switch {
	case !m.admits(r):
		return false
	case s.fault != nil:
		return m.refuse(Refusal{Cause: BadSlot, Err: s.fault})
	case s.offline:
		return m.refuse(Refusal{Cause: BadSlot, Err: errOffline})
	}
	if !m.judge(r, s, o) {
		refusal := m.refusal
		if !m.evicts() || !m.judgeEviction(r, s, false, o) {
			return m.refuse(refusal)
		}
	}
	return m.startdAgrees(r, o) && m.within(bounds, o.cost, o.ending())
}

var errOffline = errors.New("it is offline, or matched already")

// startdAgrees is true unless this is a prediction. It then puts what the
// startd would give in o.
func (m *matcher) startdAgrees(r *request, o *offer) bool {
	if !m.predicting {
		return true
	}
	s := o.slot
	if o.emptied != nil {
		s = o.emptied
	}
	return m.accepts(&request{job: r.job}, s, o)
}
