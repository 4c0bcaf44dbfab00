package search

import (
	"slices"

	"github.com/classads-go/classads/matchmaking/internal/ranking"
	"github.com/classads-go/classads/matchmaking/internal/search/internal/jobkey"
	"github.com/classads-go/classads/matchmaking/internal/search/internal/recent"
)

// A view is the slots of a tier, in the order of one column for each level. Jobs that
// rank slots alike share a view, which catches up with changes only when it is used.
//
// In a busy pool few slots tie at the first level. So views are in order of that alone, and
// searches compare the slots that tie, until they have had to do so too often.
//
// A column or a view costs a look at every slot, which a job with a ranking of its own
// would never repay. So a tier has only so much credit for them. Without credit, a
// level is ordered by class of slot instead, and a search ranks the classes as it goes.
// Such searches earn credit, so that a ranking that many jobs share gets a view in the end.
type view struct {
	columns columnSet // nil for a level that it is not in order of

	root     *node
	synced   int64 // how many slots had arrived when it was last up to date
	inserted int   // since it was built
}

// Credit is counted in looks at every slot of a tier.
const (
	initialCredit = 48
	columnPrice   = 2
	viewPrice     = 1

	// scanReward is what a search by class earns if it ranks every slot.
	scanReward = 0.1
)

// capacity is how many views, and how many columns for each level, a tier keeps.
func (ix *Index) capacity() int {
	const places = 4 << 20
	return min(max(places/max(len(ix.entries), 1), 8), 64)
}

func (t *tier) pay(price float64) bool {
	if t.credit < price {
		return false
	}
	t.credit -= price
	return true
}

// countTie notes that a search has had to compare two slots that a view leaves tied. It
// reports whether views are from now on to be in order at every level.
func (t *tier) countTie() bool {
	t.ties++
	t.breaksTies = t.ties > t.members/8+8
	return t.breaksTies
}

// columnsFor returns the tier's columns for the present job.
func (t *tier) columnsFor(ix *Index) (columns columnSet) {
	for level := range ranking.Levels {
		columns[level] = t.columnFor(ix, level)
	}
	return columns
}

// viewFor returns the tier's view for a job that has the given columns.
func (t *tier) viewFor(ix *Index, columns columnSet) *view {
	if !t.breaksTies {
		clear(columns[ranking.JobRank:])
		t.ties = max(t.ties-1, 0) // a tie for each search costs less than the upkeep of more views
	}
	if v := t.viewOf(columns); v != nil {
		return v
	}
	if !t.pay(viewPrice) {
		// This is a view that all such jobs can share, so it is always worth having.
		for level, c := range columns {
			if c != nil && len(c.key) > 0 {
				columns[level] = t.classColumn(ix, ranking.Level(level))
			}
		}
		if v := t.viewOf(columns); v != nil {
			return v
		}
	}
	v := &view{columns: columns}
	t.views = recent.Add(t.views, v, ix.capacity())
	return v
}

func (t *tier) viewOf(columns columnSet) *view {
	at := slices.IndexFunc(t.views, func(v *view) bool { return v.columns == columns })
	if at < 0 {
		return nil
	}
	return recent.Use(t.views, at)
}

func (t *tier) columnFor(ix *Index, level ranking.Level) *column {
	at := slices.IndexFunc(t.columns[level], func(c *column) bool { return !c.private && ix.jobs.Meets(c.key) })
	if at >= 0 {
		c := recent.Use(t.columns[level], at)
		t.redrawIfDue(c)
		return c
	}
	if t.credit < columnPrice+viewPrice || !t.pay(columnPrice) {
		return t.classColumn(ix, level)
	}
	c := &column{level: level}
	t.columns[level] = recent.Add(t.columns[level], c, ix.capacity())
	return c
}

// catchUp brings a view up to date, and reports false if that was interrupted.
func (t *tier) catchUp(ix *Index, v *view) bool {
	if v.root == nil || t.arrived-v.synced > int64(len(t.arrivals)) || v.inserted > len(ix.entries)+64 {
		return t.build(ix, v)
	}
	var at Place
	for ; v.synced < t.arrived; v.synced++ {
		a := t.arrivals[int64(len(t.arrivals))-(t.arrived-v.synced)]
		if !t.lists(ix, a.id, a.stamp) {
			continue
		}
		placed := v.place(ix, a.id, &at)
		if ix.interrupted() {
			return false
		}
		if placed {
			v.root = insert(v.root, &at, t.tooLargeFor(&ix.entries[a.id]))
			v.inserted++
		}
	}
	return true
}

// tooLargeFor returns a term for each resource of a slot, which the jobs that would not fit meet. It
// returns none where those are not known, or where evictions could make room. The next call reuses
// the slice.
func (t *tier) tooLargeFor(e *entry) []jobkey.Term {
	t.terms = t.terms[:0]
	if e.sizer != nil && t.id != evictionTier {
		for i, free := range e.slot.Free() {
			t.terms = append(t.terms, e.sizer.TooLarge(i, free.Float64()))
		}
	}
	return t.terms
}

func (t *tier) build(ix *Index, v *view) bool {
	v.root = nil
	places := make([]Place, 0, t.members)
	var at Place
	for id := range int32(len(ix.entries)) {
		if ix.entries[id].tiers&t.id.bit() == 0 {
			continue
		}
		if v.place(ix, id, &at) {
			places = append(places, at)
		}
		if ix.interrupted() {
			return false
		}
	}
	v.root, v.synced, v.inserted = newLeaf(places), t.arrived, 0
	return true
}

// place works out a slot's place in the view. It reports false if the slot or the job
// turns out to be unusable.
func (v *view) place(ix *Index, id int32, at *Place) bool {
	e := &ix.entries[id]
	*at = Place{order: e.order, stamp: e.stamp, id: id}
	for level, c := range v.columns {
		if c == nil {
			continue
		}
		score, ok := c.scoreOf(ix, id)
		if !ok {
			return false
		}
		at.Set(ranking.Level(level), score)
	}
	return true
}
