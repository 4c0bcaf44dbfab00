package search

import (
	"math"
	"slices"

	"github.com/classads-go/classads/matchmaking/internal/ranking"
	"github.com/classads-go/classads/matchmaking/internal/search/internal/jobkey"
)

// A Place is where a slot stands in one job's order of preference.
type Place struct {
	ranking.Ranks

	order int64 // the slot's, which breaks ties
	stamp int64 // of its entry
	id    int32
}

// Before reports whether p is the better place. No two places are equal.
func (p *Place) Before(q *Place) bool {
	if a, b := p.ByLevel[ranking.PreJob], q.ByLevel[ranking.PreJob]; a != b {
		return a > b
	}
	if order := p.Compare(&q.Ranks); order != 0 {
		return order < 0
	}
	return p.order < q.order || p.order == q.order && p.stamp < q.stamp
}

// scores lists what Before compares, but for the stamp.
func (p *Place) scores() jobkey.Scores {
	pre, job, post := p.ByLevel[ranking.PreJob], p.ByLevel[ranking.JobRank], p.ByLevel[ranking.PostJob]
	return jobkey.Scores{pre, job, post, -float64(p.Mode), p.Preemption, -float64(p.order)}
}

// lastWith returns the last place that ties with p at the levels before the given one.
func (p *Place) lastWith(levels ranking.Level) Place {
	last := Place{Ranks: p.Ranks, order: math.MaxInt64}
	for level := levels; level < ranking.Levels; level++ {
		last.Set(level, ranking.Score{Rank: math.Inf(-1), Preemption: math.Inf(-1), Mode: math.MaxUint8})
	}
	return last
}

// A node is part of a view's tree of places, best on the left.
//
// The tree sorts itself only as far as searches reach: it starts as one unsorted leaf,
// and a search divides each large leaf that it enters, as quicksort would. Nothing is
// deleted when a slot changes; its old place is dropped when it is next met.
type node struct {
	refusals    jobkey.Keys // of jobs that every slot below refuses
	left, right *node       // nil in a leaf
	places      []Place
	sorted      bool
	pivot       Place // no place on the right comes before it
}

const (
	leafSize = 12
	maxDepth = 64
)

func newLeaf(places []Place) *node { return &node{places: slices.Clip(places)} }

// insert adds a place below the root, and returns the root. The place's slot is known to refuse
// a job that meets any one of the terms.
func insert(root *node, at *Place, refusing []jobkey.Term) *node {
	n, depth := root, 0
	for ; n.left != nil; depth++ {
		n.refusals = n.refusals.Implying(refusing)
		if at.Before(&n.pivot) {
			n = n.left
		} else {
			n = n.right
		}
	}
	n.refusals = n.refusals.Implying(refusing)
	n.places, n.sorted = append(n.places, *at), false
	// Nothing rebalances the tree, so one that has grown lopsided starts again.
	if depth > maxDepth {
		return newLeaf(root.appendPlaces(nil))
	}
	return root
}

func (n *node) appendPlaces(places []Place) []Place {
	if n.left == nil {
		return append(places, n.places...)
	}
	return n.right.appendPlaces(n.left.appendPlaces(places))
}

// divide turns a leaf of three or more places into two.
func (n *node) divide() {
	places := n.places
	n.pivot = *median(&places[len(places)/4], &places[len(places)/2], &places[len(places)*3/4])
	low, high := 0, len(places)-1
	for {
		for low <= high && places[low].Before(&n.pivot) {
			low++
		}
		for low <= high && !places[high].Before(&n.pivot) {
			high--
		}
		if low > high {
			break
		}
		places[low], places[high] = places[high], places[low]
		low, high = low+1, high-1
	}
	n.left, n.right, n.places = newLeaf(places[:low]), newLeaf(places[low:]), nil
}

func median(a, b, c *Place) *Place {
	if b.Before(a) {
		a, b = b, a
	}
	switch {
	case b.Before(c):
		return b
	case c.Before(a):
		return a
	}
	return c
}

// sort orders a small leaf, which is often in order but for its last places.
func (n *node) sort() {
	for i := range n.places {
		for j := i; j > 0 && n.places[j].Before(&n.places[j-1]); j-- {
			n.places[j], n.places[j-1] = n.places[j-1], n.places[j]
		}
	}
	n.sorted = true
}

// dropEmptyChild replaces an inner node by one child if the other has no places.
func (n *node) dropEmptyChild() {
	switch {
	case n.left.isEmpty():
		*n = *n.right
	case n.right.isEmpty():
		*n = *n.left
	}
}

func (n *node) isEmpty() bool { return n.left == nil && len(n.places) == 0 }
