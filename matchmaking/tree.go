package matchmaking

import (
	"math"
	"slices"
)

// A node is part of a view's tree of places, best on the left.
//
// The tree sorts itself only as far as searches reach: it starts as one unsorted
// leaf, and a search divides each large leaf that it enters, as quicksort would.
// Nothing is deleted when a slot changes; its old place is dropped when met.
type node struct {
	summary
	left, right *node // nil in a leaf
	pivot       place // no place on the right comes before it
	places      []place
	sorted      bool
}

// A summary bounds what the slots below a node can offer.
type summary struct {
	most     room
	families uint64
	lightest float64 // the least weight
	newest   int64   // the latest stamp
	modes    modeSet
}

type modeSet uint8

const everyMode modeSet = 1<<barred - 1

const (
	leafSize = 12
	maxDepth = 64
)

var (
	emptySummary   = summary{most: anyRoom, lightest: math.Inf(1)}
	unknownSummary = summary{
		most:     room{math.Inf(1), math.Inf(1), math.Inf(1), math.Inf(1)},
		families: math.MaxUint64, newest: math.MaxInt64, modes: everyMode,
	}
)

func (s *summary) widen(other *summary) {
	s.most.widen(&other.most)
	if other.lightest < s.lightest {
		s.lightest = other.lightest
	}
	s.families |= other.families
	s.newest = max(s.newest, other.newest)
	s.modes |= other.modes
}

func summarize(at *place, s *slot) summary {
	return summary{most: s.room, families: 1 << s.family.bit, lightest: s.weight.float, newest: at.stamp, modes: 1 << at.mode}
}

func newLeaf(places []place) *node {
	return &node{summary: unknownSummary, places: slices.Clip(places)}
}

func (v *view) insert(at place, s *slot) {
	own := summarize(&at, s)
	n, depth := v.root, 0
	for ; n.left != nil; depth++ {
		n.widen(&own)
		if at.before(&n.pivot) {
			n = n.left
		} else {
			n = n.right
		}
	}
	n.widen(&own)
	n.places, n.sorted = append(n.places, at), false
	v.inserted++
	// Nothing rebalances the tree, so one that has grown lopsided starts again.
	if depth > maxDepth {
		v.root = newLeaf(v.root.appendPlaces(nil))
	}
}

func (n *node) appendPlaces(places []place) []place {
	if n.left == nil {
		return append(places, n.places...)
	}
	return n.right.appendPlaces(n.left.appendPlaces(places))
}

// divide turns a leaf of three or more places into two.
func (n *node) divide() {
	places := n.places
	// The median of three evenly spaced places. No two places are equal.
	a, b, c := &places[len(places)/4], &places[len(places)/2], &places[len(places)*3/4]
	if b.before(a) {
		a, b = b, a
	}
	if c.before(b) {
		if b = c; b.before(a) {
			b = a
		}
	}
	n.pivot = *b

	low, high := 0, len(places)-1
	for low <= high {
		switch {
		case places[low].before(&n.pivot):
			low++
		case !places[high].before(&n.pivot):
			high--
		default:
			places[low], places[high] = places[high], places[low]
			low, high = low+1, high-1
		}
	}
	n.left, n.right, n.places = newLeaf(places[:low]), newLeaf(places[low:]), nil
}

// tidy drops a leaf's outdated places and, if it is then small, sorts and
// summarizes it.
func (m *matcher) tidy(n *node) {
	n.places = slices.DeleteFunc(n.places, func(at place) bool { return !m.isCurrent(&at) })
	if len(n.places) > leafSize {
		return
	}
	n.summary, n.sorted = emptySummary, true
	for i := range n.places {
		own := summarize(&n.places[i], m.slots[n.places[i].id])
		n.widen(&own)
		for j := i; j > 0 && n.places[j].before(&n.places[j-1]); j-- {
			n.places[j], n.places[j-1] = n.places[j-1], n.places[j]
		}
	}
}

func (m *matcher) isCurrent(at *place) bool { return m.index.stamps[at.id] == at.stamp }

// tighten recomputes an inner node's summary, and drops an empty child.
func (n *node) tighten() {
	switch {
	case n.left.isEmpty():
		*n = *n.right
	case n.right.isEmpty():
		*n = *n.left
	default:
		n.summary = n.left.summary
		n.widen(&n.right.summary)
	}
}

func (n *node) isEmpty() bool { return n.left == nil && len(n.places) == 0 }
