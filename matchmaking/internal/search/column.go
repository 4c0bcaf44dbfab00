package search

import (
	"slices"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/matchmaking/internal/ads"
	"github.com/classads-go/classads/matchmaking/internal/basis"
	"github.com/classads-go/classads/matchmaking/internal/ranking"
	"github.com/classads-go/classads/matchmaking/internal/search/internal/jobkey"
)

// A column is the score of each slot at one level, for the jobs that meet its key. As cells
// are filled, the key gains a term for each job attribute that a score reads.
type column struct {
	level ranking.Level
	cells []cell // by slot id

	key     jobkey.Key
	names   []classad.Name // the attributes in the key
	sources basis.Sources  // and the rest of it
	private bool           // no other job can be known to meet it

	uses int // since a random rank was last drawn for every slot

	// uniform, if not nil, is the score of every slot: it read nothing of one, and the slots of the
	// column's tier have no holders.
	uniform *ranking.Score

	// classes, if not nil, makes the column hold each slot's class in place of its score.
	classes *slotClasses
}

// A columnSet has a column, or nil, for each level.
type columnSet [ranking.Levels]*column

type cell struct {
	stamp int64
	score ranking.Score
	lasts bool // the slot had no holder, and the score read nothing that a claim changes
}

func (c *cell) isCurrent(e *entry) bool {
	return c.stamp == e.stamp || c.lasts && c.stamp >= e.since
}

// scoreOf returns what the column has for a slot. It reports false if the slot or the job turns
// out to be unusable.
func (c *column) scoreOf(ix *Index, id int32) (ranking.Score, bool) {
	e := &ix.entries[id]
	if c.uniform != nil {
		return *c.uniform, true
	}
	extend(&c.cells, len(ix.entries))
	cell := &c.cells[id]
	ok := cell.isCurrent(e) || c.fill(ix, e, cell)
	return cell.score, ok
}

func (c *column) fill(ix *Index, e *entry, into *cell) bool {
	if c.classes != nil {
		*into = cell{stamp: e.stamp, score: ranking.Score{Rank: c.classes.classOf(ix, e.slot.ID()).position}}
		return true
	}
	score, reads := ix.judge.Score(c.level, ix.request, e.slot)
	if ix.request.Fault != nil || e.slot.Fault() != nil {
		return false
	}
	c.narrow(ix, reads)
	lasts := e.slot.Holder() == nil && !reads.IsOpaque() && !reads.Changeable(e.slot.Family())
	*into = cell{stamp: e.stamp, lasts: lasts, score: score}
	if lasts && len(reads.Slot) == 0 {
		c.uniform = new(score)
	}
	return true
}

// narrow restricts the column to the jobs that agree with the present one on the reads.
func (c *column) narrow(ix *Index, reads *basis.Reads) {
	for _, name := range reads.Job {
		if !c.private && !ads.Contains(c.names, name) {
			c.names = append(c.names, name)
			c.key = ix.jobs.AppendSame(c.key, ix.request, c.names[len(c.names)-1:])
			c.private = len(c.key) > jobkey.MaxTerms
		}
	}
	if reads.Clock && !c.sources.Clock {
		c.sources.Clock = true
		c.key, _ = ix.jobs.AppendSources(c.key, basis.Sources{Clock: true})
	}
	// A random rank is drawn again for each call, and within one as [tier.redrawIfDue] says.
	if reads.Impure && !c.sources.Impure {
		c.sources.Impure = true
		c.key = append(c.key, ix.jobs.SameCall())
	}
	if reads.WholeJob || c.private {
		c.private = true
		ix.jobs.CloseClass()
	}
}

// drawsPerSearch is how many slots' random ranks a search pays for, on average.
const drawsPerSearch = 32

// redrawIfDue counts a use of a column, and empties one of random ranks every so often, or
// else a slot with a low draw would never be chosen. To draw for every job would cost a
// look at every slot, so only small tiers do.
func (t *tier) redrawIfDue(c *column) {
	if !c.sources.Impure {
		return
	}
	c.uses++
	if c.uses*drawsPerSearch < t.members {
		return
	}
	c.uses = 0
	clear(c.cells)
	for _, v := range t.views {
		if v.columns[c.level] == c {
			v.root = nil
		}
	}
}

// classColumn returns the column that orders a level by class.
func (t *tier) classColumn(ix *Index, level ranking.Level) *column {
	switch old := t.classColumns[level]; {
	case old == nil:
		t.setClasses(level, &slotClasses{})
	case old.classes.isWornOut(ix):
		t.setClasses(level, old.classes.renewed(nil))
	}
	return t.classColumns[level]
}

func (t *tier) setClasses(level ranking.Level, classes *slotClasses) {
	if old := t.classColumns[level]; old != nil {
		t.views = slices.DeleteFunc(t.views, func(v *view) bool { return v.columns[level] == old })
	}
	t.classColumns[level] = &column{level: level, classes: classes}
}

// scoreByClass returns a slot's score for the present job. It reports false if the slot or
// the job turns out to be unusable, or if the classes have had to be made anew.
func (t *tier) scoreByClass(ix *Index, c *column, id int32) (ranking.Score, bool) {
	cs := c.classes
	class := cs.bySlot[id].class
	if class.tag == ix.jobs.Class() {
		return class.score, true
	}
	t.credit = min(t.credit+scanReward/float64(t.members), initialCredit)
	var score ranking.Score
	var reads *basis.Reads
	isLone := class.excerpt == nil
	if !isLone {
		score, reads = ix.judge.ScoreExcerpt(c.level, ix.request, class.excerpt, class.holder)
	}
	if isLone || !cs.covers(reads) {
		s := ix.entries[id].slot
		score, reads = ix.judge.Score(c.level, ix.request, s)
		if ix.request.Fault != nil || s.Fault() != nil {
			return score, false
		}
		if !cs.lone && !cs.covers(reads) {
			t.setClasses(c.level, cs.renewed(reads))
			return score, false
		}
	}
	ix.jobs.Note(reads)
	class.tag, class.score = ix.jobs.Class(), score
	return score, true
}
