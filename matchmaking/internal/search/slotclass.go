package search

import (
	"math"
	"slices"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/matchmaking/internal/ads"
	"github.com/classads-go/classads/matchmaking/internal/basis"
	"github.com/classads-go/classads/matchmaking/internal/inventory"
	"github.com/classads-go/classads/matchmaking/internal/ranking"
	"github.com/classads-go/classads/matchmaking/internal/search/internal/jobkey"
)

// slotClasses sorts slots into those that agree on some attributes: all that the evaluations
// for one purpose have read so far. A job is then put to one slot of each class.
type slotClasses struct {
	names []classad.Name

	// lone gives every slot a class of its own, since no list of names will do.
	lone bool

	// byHolder also tells apart slots that different submitters hold.
	byHolder bool

	byHash map[uint64]*slotClass
	bySlot []filed // by slot id
	made   int
	attrs  []classad.Attr
}

type filed struct {
	class *slotClass
	stamp int64
}

type slotClass struct {
	// score is for the jobs that the tag stands for.
	tag   int64
	score ranking.Score

	// These are for a class of victims. refusals describe jobs that may not evict it, and
	// sparedIn is the last screen whose job was one of them. Likewise allowed describes jobs that
	// may, if isKeyed is set.
	refusals            jobkey.Keys
	allowed             jobkey.Key
	isKeyed             bool
	sparedIn, allowedIn int64

	excerpt *classad.Ad      // the attributes that its slots agree on; nil for a lone slot
	holder  *inventory.Claim // of one of them

	// position orders the classes. It is scrambled, since a search would have to judge
	// every slot of a view that happened to run from worst to best.
	position float64
}

const maxClassNames = 32

// classOf returns a slot's class.
func (cs *slotClasses) classOf(ix *Index, id int32) *slotClass {
	extend(&cs.bySlot, len(ix.entries))
	f, e := &cs.bySlot[id], &ix.entries[id]
	if f.stamp != e.stamp {
		*f = filed{cs.find(ix, e.slot), e.stamp}
	}
	return f.class
}

func (cs *slotClasses) find(ix *Index, s *inventory.Slot) *slotClass {
	if c := s.Holder(); cs.lone || c != nil && c.Successor() != nil || s.Fault() != nil {
		return cs.newClass()
	}
	partial := ix.inv.Partial(s)
	ix.inv.Complete(partial, cs.names, false)
	var hash uint64
	if c := s.Holder(); c != nil {
		hash = math.Float64bits(c.Rank())
		if cs.byHolder {
			hash ^= uint64(classad.String(c.Submitter.Name).Expr().Hash())
		}
	}
	cs.attrs = cs.attrs[:0]
	for _, name := range cs.names {
		x, present := partial.Ad().Get(name)
		hash = ads.MixHash(hash, x.Hash())
		if present {
			cs.attrs = append(cs.attrs, ads.Attr(name, x))
		}
	}
	differs := func(class *slotClass) bool {
		return slices.ContainsFunc(cs.names, func(name classad.Name) bool {
			return !ads.SameAttr(class.excerpt, partial.Ad(), name)
		})
	}
	class := cs.byHash[hash]
	if class == nil || !cs.sameHolders(class.holder, s.Holder()) || differs(class) {
		class = cs.newClass()
		class.excerpt, class.holder = (*classad.Ad)(nil).With(cs.attrs...), s.Holder()
		if cs.byHash == nil {
			cs.byHash = map[uint64]*slotClass{}
		}
		cs.byHash[hash] = class
	}
	return class
}

func (cs *slotClasses) sameHolders(a, b *inventory.Claim) bool {
	if a == nil || b == nil {
		return a == b
	}
	return a.Rank() == b.Rank() && (!cs.byHolder || a.Submitter == b.Submitter)
}

func (cs *slotClasses) newClass() *slotClass {
	cs.made++
	const odd = 2654435761 // so no two classes get the same position
	return &slotClass{position: float64(uint32(cs.made) * odd)}
}

// isWornOut reports whether most of the classes have no slot any more.
func (cs *slotClasses) isWornOut(ix *Index) bool { return ix.isMostlyStale(cs.made) }

// renewed returns new classes for the same purpose, that also cover the reads if those are not nil.
func (cs *slotClasses) renewed(reads *basis.Reads) *slotClasses {
	next := &slotClasses{names: cs.names, lone: cs.lone, byHolder: cs.byHolder}
	if reads == nil {
		return next
	}
	for _, name := range reads.Slot {
		if len(next.names) <= maxClassNames {
			next.names = ads.AppendNew(slices.Clip(next.names), name)
		}
	}
	next.lone = next.lone || isLone(reads) || len(next.names) > maxClassNames
	return next
}

func (cs *slotClasses) covers(reads *basis.Reads) bool {
	for _, name := range reads.Slot {
		if !ads.Contains(cs.names, name) {
			return false
		}
	}
	return !isLone(reads)
}

// isLone reports whether a score may differ between slots that agree on what it read.
func isLone(reads *basis.Reads) bool {
	return reads.Impure || reads.WholeSlot || reads.Parts&inventory.Timed != 0
}
