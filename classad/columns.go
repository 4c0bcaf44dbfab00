package classad

import (
	"slices"
	"strings"
)

// columns keeps a column for each name that a Writer has met, in sorted order,
// so that an ad whose names are known needs no sorting.
type columns struct {
	known  *shape
	all    []column // in the order of known
	sorted []int32  // indexes into all

	shape  *shape  // of the latest ad
	order  []int32 // its columns, sorted
	edited []int32 // those that its edits overlay
}

// A column is what a Writer knows about one name.
type column struct {
	name      Name
	rank      int32 // in columns.sorted
	successor int32 // the column that came next in the latest shape
	position  int32 // in the latest shape
	edit      int32 // where it is in the latest ad's edits, counting from 1, or 0

	printedIn int // the serial number of the ad that value and text are from
	value     Expr
	text      span // within that ad's text
}

// arrange sets order for an ad, and returns the ad in a form whose names are
// those of its shape.
func (cs *columns) arrange(ad *Ad) *Ad {
	if ad == nil || ad.shape == nil ||
		slices.ContainsFunc(ad.edits, func(e edit) bool { return e.removed() || ad.findBase(e.Name) < 0 }) {
		ad = NewAd(ad.attrs()...)
	}
	for _, i := range cs.edited {
		cs.all[i].edit = 0
	}
	cs.edited = cs.edited[:0]
	if ad.shape != cs.shape {
		cs.plan(ad.shape)
	}
	for i, e := range ad.edits {
		cs.edited = append(cs.edited, int32(cs.known.find(e.Name)))
		cs.all[cs.edited[i]].edit = int32(i + 1)
	}
	return ad
}

func (cs *columns) plan(s *shape) {
	// Starting afresh bounds the memory, and keeps a small ad from paying for large ones.
	n := len(s.names)
	most := n + min(3*n, 8192) + 64
	if cs.known == nil || len(cs.all) > most || len(cs.all)+n > cap(cs.known.names) {
		cs.known, cs.all, cs.sorted = newShape(most+min(n, 8192)), make([]column, 0, min(3*n, n+2048)), nil
	}
	cs.shape, cs.order = s, slices.Grow(cs.order[:0], n)[:n]
	previous, rank, inOrder := int32(0), int32(0), true
	for position, name := range s.names {
		i := cs.successor(previous, name)
		if i < 0 {
			i = cs.find(name)
			cs.all[previous].successor = i
		}
		c := &cs.all[i]
		c.position, cs.order[position] = int32(position), i
		previous, rank, inOrder = i, c.rank, inOrder && rank <= c.rank
	}
	if !inOrder || len(cs.sorted) < len(cs.all) {
		cs.sortNew()
		cs.order = cs.order[:0]
		for _, i := range cs.sorted {
			if c := &cs.all[i]; int(c.position) < n && s.names[c.position].data == c.name.data {
				cs.order = append(cs.order, i)
			}
		}
	}
}

// successor returns the column that last came after previous, if it is for
// name, else -1.
func (cs *columns) successor(previous int32, name Name) int32 {
	if len(cs.all) > 0 {
		if guess := cs.all[previous].successor; cs.all[guess].name.data == name.data {
			return guess
		}
	}
	return -1
}

// find returns the column for a name, which it may have to add.
func (cs *columns) find(name Name) int32 {
	i, added := cs.known.add(name)
	if added {
		cs.all = append(cs.all, column{})
	}
	if c := &cs.all[i]; c.name.data != name.data {
		c.name, c.printedIn = name, 0
	}
	return int32(i)
}

// sortNew merges the columns that were just added into the sorted ones.
func (cs *columns) sortNew() {
	if len(cs.sorted) == len(cs.all) {
		return
	}
	byName := func(a, b int32) int { return strings.Compare(cs.all[a].name.Lower(), cs.all[b].name.Lower()) }
	var added []int32
	for i := len(cs.sorted); i < len(cs.all); i++ {
		added = append(added, int32(i))
	}
	slices.SortFunc(added, byName)
	// Merging from the back needs no second slice.
	old := cs.sorted
	cs.sorted = append(cs.sorted, added...)
	for before, i := range slices.Backward(added) {
		at, _ := slices.BinarySearchFunc(old, i, byName)
		copy(cs.sorted[at+before+1:], old[at:])
		cs.sorted[at+before], old = i, old[:at]
	}
	for rank, i := range cs.sorted {
		cs.all[i].rank = int32(rank)
	}
}
