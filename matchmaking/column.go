package matchmaking

import (
	"slices"

	"github.com/classads-go/classads/classad"
)

// A column is one part of each slot's rank, for the jobs that meet its premise.
type column[T any] struct {
	premise
	cells []cell[T] // by slot id
	bases []*basis  // the latest few
}

type cell[T any] struct {
	stamp int64
	basis *basis
	value T
}

// A basis is what one cell assumes about a job. Most slots rank all jobs alike,
// so their cells serve for other columns too.
type basis struct {
	condition
	reads []classad.Name
}

const maxBases = 8

// columns are those of one sort, in order of last use.
type columns[T any] []*column[T]

// choose moves a column for the job to the front.
func (cs *columns[T]) choose(m *matcher, r *request) *column[T] {
	*cs, _ = recall(*cs, m.index.capacity(), func(c *column[T]) bool { return c.holds(r, &m.moment) })
	return (*cs)[0]
}

// get returns the chosen column's value for a slot, bringing it up to date.
func (cs columns[T]) get(m *matcher, r *request, id int32, evaluate func(*matcher, pairing) T) T {
	c := cs[0]
	if n := len(m.slots); len(c.cells) < n {
		c.cells = append(c.cells, make([]cell[T], n-len(c.cells))...)
	}
	own, stamp := &c.cells[id], m.index.stamps[id]
	if own.stamp == stamp {
		return own.value
	}
	if len(cs) > 1 && int(id) < len(cs[1].cells) {
		if other := &cs[1].cells[id]; other.stamp == stamp && m.meets(r, &other.basis.condition, &c.premise) {
			*own = *other
			return own.value
		}
	}
	m.reads.clear()
	own.value = evaluate(m, m.pair(r, m.slots[id], nil))
	if !m.abandoned(r) {
		own.stamp, own.basis = stamp, c.basisOfReads(m, r)
	}
	return own.value
}

// basisOfReads narrows the column to the jobs that agree with r on what was just read.
func (c *column[T]) basisOfReads(m *matcher, r *request) *basis {
	for _, b := range c.bases {
		if b.depends == m.reads.depends && slices.EqualFunc(b.reads, m.reads.job, classad.Name.Equal) {
			return b
		}
	}
	b := &basis{reads: slices.Clone(m.reads.job)}
	b.add(r, b.reads, m.reads.depends, &m.moment)
	c.include(r, &b.premise, &m.moment)
	c.bases = slices.Insert(c.bases[:min(len(c.bases), maxBases-1)], 0, b)
	return b
}
