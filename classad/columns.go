package classad

import (
	"slices"
	"strings"
)

// columns keeps the names that a Writer has met in sorted order, so that an ad
// whose names are known needs no sorting.
type columns struct {
	known   *shape
	byIndex []*column // in the order of known
	sorted  []*column
	current []*column
	serial  int // of the latest ad
}

// A column is a name, its latest attribute, and that attribute's text.
type column struct {
	serial int // of the latest ad that had the name
	attr   Attr
	text   []byte // empty until attr is printed
}

const maxColumnBytes = 16 << 10

// arrange returns a column for each of the ad's attributes, sorted by name.
func (cs *columns) arrange(ad *Ad) []*column {
	cs.serial++
	// Starting afresh bounds the memory, and keeps a small ad from paying for large ones.
	n := ad.Len()
	if most := 3*n + 64; cs.known == nil || len(cs.byIndex) > most || len(cs.byIndex)+n > cap(cs.known.names) {
		cs.known, cs.byIndex, cs.sorted = newShape(most+n), nil, nil
	}
	for name, x := range ad.All() {
		i, added := cs.known.add(name)
		if added {
			cs.byIndex = append(cs.byIndex, new(column))
		}
		c := cs.byIndex[i]
		if c.serial = cs.serial; c.attr.Name.data != name.data || c.attr.Expr.c != x.c {
			c.attr, c.text = Attr{name, x}, c.text[:0]
		}
	}
	cs.sortNew()
	cs.current = cs.current[:0]
	for _, c := range cs.sorted {
		if c.serial == cs.serial {
			cs.current = append(cs.current, c)
		}
	}
	return cs.current
}

// sortNew merges the columns that were just added into the sorted ones.
func (cs *columns) sortNew() {
	if len(cs.sorted) == len(cs.byIndex) {
		return
	}
	byName := func(a, b *column) int { return strings.Compare(a.attr.Name.Lower(), b.attr.Name.Lower()) }
	added := slices.Clone(cs.byIndex[len(cs.sorted):])
	slices.SortFunc(added, byName)
	old, merged := cs.sorted, make([]*column, 0, len(cs.byIndex))
	for _, c := range added {
		before, _ := slices.BinarySearchFunc(old, c, byName)
		merged, old = append(append(merged, old[:before]...), c), old[before:]
	}
	cs.sorted = append(merged, old...)
}

// print prints the column's attribute, or repeats its text.
func (c *column) print(p *printer, attribute func(*printer, Attr)) error {
	if len(c.text) > 0 {
		p.buf = append(p.buf, c.text...)
		return nil
	}
	start := len(p.buf)
	p.err = nil
	attribute(p, c.attr)
	if p.err == nil && len(p.buf) <= p.end && len(p.buf)-start <= maxColumnBytes {
		c.text = append(c.text, p.buf[start:]...)
	}
	return p.err
}
