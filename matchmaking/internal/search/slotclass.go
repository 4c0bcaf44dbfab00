package search

import (
	"math"
	"slices"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/matchmaking/internal/ads"
	"github.com/classads-go/classads/matchmaking/internal/inventory"
	"github.com/classads-go/classads/matchmaking/internal/judge"
)

// slotClasses sorts slots into those that agree on every attribute that the ranks of
// one level have read. A job then scores one slot of each class.
type slotClasses struct {
	names []classad.Name

	// lone gives every slot a class of its own, since no list of names will do.
	lone bool

	byHash map[uint64]*slotClass
	bySlot []*slotClass // by slot id
	made   int
	values []binding
}

type slotClass struct {
	values      []binding
	currentRank float64

	// position orders the classes. It is scrambled, since a search would have to judge
	// every slot of a view that happened to run from worst to best.
	position float64

	// score is for the jobs of one class.
	jobClass int64
	score    judge.Score
}

const maxClassNames = 32

// classColumn returns the column that orders a level by class.
func (t *tier) classColumn(ix *Index, level judge.Level) *column {
	old := t.classColumns[level]
	switch {
	case old == nil:
		t.reclassify(level, nil, false)
	case old.classes.made > 2*len(ix.entries)+64: // most of them have no slot any more
		t.reclassify(level, old.classes.names, old.classes.lone)
	}
	return t.classColumns[level]
}

func (t *tier) reclassify(level judge.Level, names []classad.Name, lone bool) {
	old := t.classColumns[level]
	t.views = slices.DeleteFunc(t.views, func(v *view) bool { return v.columns[level] == old })
	classes := &slotClasses{names: names, lone: lone, byHash: map[uint64]*slotClass{}}
	t.classColumns[level] = &column{level: level, classes: classes}
}

// file puts a slot in its class.
func (cs *slotClasses) file(ix *Index, e *entry) *slotClass {
	if n := len(ix.entries); len(cs.bySlot) < n {
		cs.bySlot = append(cs.bySlot, make([]*slotClass, n-len(cs.bySlot))...)
	}
	class := cs.classOf(ix, e.slot)
	cs.bySlot[e.slot.ID()] = class
	return class
}

func (cs *slotClasses) classOf(ix *Index, s *inventory.Slot) *slotClass {
	if cs.lone {
		return cs.newClass()
	}
	var currentRank float64
	if c := s.Holder(); c != nil {
		currentRank = c.Rank()
	}
	partial := ix.inv.Partial(s)
	ix.inv.Complete(partial, cs.names, false)
	hash := math.Float64bits(currentRank)
	cs.values = cs.values[:0]
	for _, name := range cs.names {
		x, present := partial.Ad().Get(name)
		cs.values = append(cs.values, binding{x, present})
		hash = ads.MixHash(hash, x.Hash())
	}
	same := func(a, b binding) bool { return a.is(b.expr, b.present) }
	class := cs.byHash[hash]
	if class == nil || class.currentRank != currentRank || !slices.EqualFunc(class.values, cs.values, same) {
		class = cs.newClass()
		class.values, class.currentRank = slices.Clone(cs.values), currentRank
		cs.byHash[hash] = class
	}
	return class
}

func (cs *slotClasses) newClass() *slotClass {
	cs.made++
	const odd = 2654435761 // so no two classes get the same position
	return &slotClass{position: float64(uint32(cs.made) * odd)}
}

// scoreByClass returns a slot's score for the present job. It reports false if the
// score read what the classes do not cover; they have then been made anew.
func (t *tier) scoreByClass(ix *Index, c *column, id int32) (judge.Score, bool) {
	cs := c.classes
	class := cs.bySlot[id]
	if class.jobClass == ix.jobs.serial {
		return class.score, true
	}
	t.credit = min(t.credit+scanWage/float64(t.members), initialCredit)
	s := ix.entries[id].slot
	score, reads := ix.judge.Score(c.level, ix.request, s)
	if ix.request.Fault != nil || s.Fault() != nil {
		return score, false
	}
	ix.jobs.note(reads)
	if !cs.lone && !cs.covers(reads) {
		names := ads.AppendNew(slices.Clone(cs.names), reads.Slot[:min(len(reads.Slot), 4*maxClassNames)]...)
		lone := isLone(reads) || len(names) > maxClassNames || len(reads.Slot) > 4*maxClassNames
		t.reclassify(c.level, names, lone)
		return score, false
	}
	class.jobClass, class.score = ix.jobs.serial, score
	return score, true
}

func (cs *slotClasses) covers(reads *judge.Reads) bool {
	for _, name := range reads.Slot {
		if !ads.Contains(cs.names, name) {
			return false
		}
	}
	return !isLone(reads)
}

// isLone reports whether a score may differ between slots that agree on what it read.
func isLone(reads *judge.Reads) bool {
	return reads.Impure || reads.WholeSlot || reads.Parts&inventory.Timed != 0
}
