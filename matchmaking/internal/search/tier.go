package search

import (
	"github.com/classads-go/classads/matchmaking/internal/ranking"
	"github.com/classads-go/classads/matchmaking/internal/search/internal/jobkey"
)

// A tierID names a set of slots that are searched together. Most slots of a busy pool
// are full or claimed and refuse every job, so they are kept out of the others' way.
type tierID uint8

const (
	idleTier     tierID = iota // unclaimed, with a cpu to spare
	fullTier                   // unclaimed, with none
	claimedTier                // claimed, but some job might preempt the holder
	evictionTier               // partitionable, as they would be with dynamic slots evicted
	tierCount
)

type tierSet uint8

const allTiers tierSet = 1<<tierCount - 1

func (id tierID) bit() tierSet { return 1 << id }

// A tier is a set of slots, and the orders in which jobs have wanted them.
type tier struct {
	id      tierID
	members int

	// arrivals are the slots that were listed last, from which views catch up. arrived
	// counts all that have ever been listed.
	arrivals []arrival
	arrived  int64

	// These are in order of last use.
	columns [ranking.Levels][]*column
	views   []*view

	classColumns columnSet
	unordered    view

	// hadTaker says that the last search by rank found its slot here.
	hadTaker bool

	// These decide which columns and views are made: see view.go.
	credit     float64
	ties       int
	breaksTies bool

	terms []jobkey.Term // working space
}

type arrival struct {
	id    int32
	stamp int64
}

func (ix *Index) list(e *entry, id tierID) {
	t := &ix.tiers[id]
	e.tiers |= id.bit()
	t.members++
	// A view that is further behind than this is cheaper to build again.
	if keep := len(ix.entries) + 64; len(t.arrivals) >= 2*keep {
		t.arrivals = append(t.arrivals[:0], t.arrivals[len(t.arrivals)-keep:]...)
	}
	t.arrivals = append(t.arrivals, arrival{e.slot.ID(), e.stamp})
	t.arrived++
}

func (ix *Index) unlist(e *entry, tiers tierSet) {
	for id := range tierCount {
		if e.tiers&tiers&id.bit() != 0 {
			ix.tiers[id].members--
		}
	}
	e.tiers &^= tiers
}

// lists reports whether the tier has a slot as it was at the given stamp.
func (t *tier) lists(ix *Index, id int32, stamp int64) bool {
	e := &ix.entries[id]
	return e.stamp == stamp && e.tiers&t.id.bit() != 0
}
