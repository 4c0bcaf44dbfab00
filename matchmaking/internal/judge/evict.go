package judge

import (
	"cmp"
	"slices"

	"github.com/classads-go/classads/matchmaking/internal/basis"
	"github.com/classads-go/classads/matchmaking/internal/inventory"
	"github.com/classads-go/classads/matchmaking/internal/ranking"
	"github.com/classads-go/classads/matchmaking/internal/supply"
	"github.com/classads-go/classads/matchmaking/model"
)

// Eligible says whether a job may displace the holder of a dynamic slot, as
// [Judge.MayPreempt] would.
type Eligible func(child *inventory.Slot) (mode ranking.Mode, ok bool)

// An Eviction is some dynamic slots of a partitionable slot, to be evicted for a job.
// Those that their slot ranks lowest go first.
type Eviction struct {
	Victims []*inventory.Claim
	Mode    ranking.Mode // the worst of theirs

	// Free is what the slot would have without them, and FreeBefore what it would have
	// if the last were spared.
	Free, FreeBefore []model.Amount

	family   *supply.Family
	rest     []*inventory.Claim
	eligible Eligible
}

func (j *Judge) newEviction(q Question, eligible Eligible) Eviction {
	byRank := func(a, b *inventory.Claim) int { return cmp.Compare(a.Rank(), b.Rank()) }
	children := q.Slot.Children()
	if !slices.IsSortedFunc(children, byRank) {
		children = slices.SortedStableFunc(slices.Values(children), byRank)
	}
	if eligible == nil {
		eligible = func(child *inventory.Slot) (ranking.Mode, bool) {
			v := j.MayPreempt(Question{Request: q.Request, Slot: child, RankOnly: q.RankOnly})
			j.evicting.Add(v.Reads)
			return v.Offer.Mode, v.Takes
		}
	}
	return Eviction{
		Mode: ranking.ByRank, Free: slices.Clone(q.Slot.Free()), FreeBefore: slices.Clone(q.Slot.Free()),
		family: q.Slot.Family(), rest: children, eligible: eligible,
	}
}

// evictNext adds the next victim, and reports whether there was one.
func (j *Judge) evictNext(e *Eviction) bool {
	for len(e.rest) > 0 {
		c := e.rest[0]
		e.rest = e.rest[1:]
		if !c.IsPublished() {
			continue
		}
		// Not even early preemption evicts a job that has retirement time left.
		if j.inv.RetirementLeft(c) > 0 {
			j.evicting.Clock = true
			continue
		}
		if mode, ok := e.eligible(c.Slot()); ok {
			e.Victims, e.Mode = append(e.Victims, c), max(e.Mode, mode)
			copy(e.FreeBefore, e.Free)
			c.AddTo(e.Free, e.family)
			return true
		}
	}
	return false
}

// Constrains reports whether the sizing says how much must be evicted from a slot of
// the family: it is valid, and does not vary with what the slot has.
func (z *Sizing) Constrains(f *supply.Family) bool {
	isValid := func(plan supply.Plan) bool { return plan.Invalid == nil }
	return slices.ContainsFunc(z.Plans, isValid) && !z.Reads.Changeable(f)
}

// FewestToFit returns the shortest eviction that makes room for a job. If there is
// none it reports false, and the eviction has every victim that there could be.
// q.Sizing must be set. The eviction may be kept.
func (j *Judge) FewestToFit(q Question, eligible Eligible) (Eviction, *basis.Reads, bool) {
	j.evicting.Reset()
	j.evicting.Add(&q.Sizing.Reads)
	e := j.newEviction(q, eligible)
	constrains := q.Sizing.Constrains(e.family)
	for j.evictNext(&e) {
		if !constrains || q.Sizing.FirstFit(e.Free) >= 0 {
			return e, &j.evicting, true
		}
	}
	return e, &j.evicting, false
}

// Evict decides whether a partitionable slot would take a job once some of its dynamic
// slots were evicted. If eligible is not nil, what it reads is not in the verdict.
func (j *Judge) Evict(q Question, eligible Eligible) Verdict {
	if q.Sizing == nil {
		q.Sizing = j.Size(q.Request, q.Slot)
	}
	e, _, fits := j.FewestToFit(q, eligible)
	if !fits {
		return j.refuseForRoom(q, &e)
	}
	if !j.rules.EvictsAmountsOnly {
		// Asking about each number of victims in turn would take long only to fail, so a
		// slot must first take the job with all of them gone.
		all := e
		all.Victims = slices.Clone(e.Victims)
		all.Free, all.FreeBefore = slices.Clone(e.Free), slices.Clone(e.FreeBefore)
		for j.evictNext(&all) {
		}
		if v := j.judgeEmptied(q, &all); !v.Takes || len(all.Victims) == len(e.Victims) {
			return v
		}
	}
	for {
		v := j.judgeEmptied(q, &e)
		if v.Takes || v.Grounds.Victims == basis.AnyVictims || q.Request.Fault != nil || q.Slot.Fault() != nil {
			return v
		}
		if !j.evictNext(&e) {
			// Each number of victims was refused for a reason of its own.
			v.Grounds.Reset()
			v.Grounds.Victims = basis.SameVictims
			v.Grounds.AddReads(&j.evicting)
			return v
		}
	}
}

func (j *Judge) refuseForRoom(q Question, e *Eviction) Verdict {
	h := &j.judging
	q.WantGrounds = true
	h.open(j, q)
	h.reads.Add(&j.evicting)
	h.grounds.Victims, h.grounds.Clock = basis.NoMoreVictims, j.evicting.Clock
	if len(e.Victims) > 0 {
		h.grounds.Room = e.Free
	}
	return h.close(h.refuse(model.Refusal{Cause: model.SlotClaimed}))
}

// Emptied returns a trial copy of a slot as an eviction would leave it.
func (j *Judge) Emptied(s *inventory.Slot, e *Eviction) *inventory.Slot {
	if j.rules.EvictsAmountsOnly {
		return j.inv.TrialWith(s, slices.Clone(e.Free))
	}
	return j.inv.TrialWithout(s, e.Victims)
}

func (j *Judge) judgeEmptied(q Question, e *Eviction) Verdict {
	emptied := j.Emptied(q.Slot, e)
	v := j.Judge(Question{Request: q.Request, Slot: emptied, WantGrounds: true})
	j.evicting.Add(v.Reads)
	v.Reads = &j.evicting
	v.Offer.Slot, v.Offer.Emptied, v.Offer.Mode, v.Offer.Victims = q.Slot, emptied, e.Mode, e.Victims
	if !v.Takes && !j.outlastsEviction(v.Grounds, q.Slot) {
		v.Grounds.Victims = basis.SameVictims
		v.Grounds.Clock = v.Grounds.Clock || j.evicting.Clock
	}
	return v
}

// outlastsEviction reports whether the grounds of a refusal hold whoever is evicted.
func (j *Judge) outlastsEviction(g *basis.Grounds, s *inventory.Slot) bool {
	if j.rules.EvictsAmountsOnly {
		return g.SlotParts&inventory.Amounts == 0
	}
	return g.SlotParts == 0 && (!g.ReadsDevices || !slices.ContainsFunc(s.Children(), (*inventory.Claim).HasDevices))
}
