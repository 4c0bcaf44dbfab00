package classad

import "math/bits"

// A shape is the ordered names of an ad, with a hash index over them. Ads with
// the same names can share one.
type shape struct {
	names []Name
	// index is open-addressed; each entry is a position in names plus one, or 0.
	index []uint32
}

// newShape returns an empty shape with room for n names.
func newShape(n int) *shape {
	return &shape{
		names: make([]Name, 0, n),
		index: make([]uint32, 1<<bits.Len(uint(n+n/2))),
	}
}

// add returns the position of name, and whether it was new. The shape must
// have room, and must not be shared yet.
func (s *shape) add(name Name) (position int, added bool) {
	entry := s.probe(name)
	if *entry == 0 {
		s.names = append(s.names, name)
		*entry, added = uint32(len(s.names)), true
	}
	return int(*entry) - 1, added
}

// find returns the position of name, or -1.
func (s *shape) find(name Name) int { return int(*s.probe(name)) - 1 }

// probe returns the index entry that holds name, or the empty one that would.
func (s *shape) probe(name Name) *uint32 {
	key, mask := name.Key(), uint32(len(s.index)-1)
	for i := name.Hash(); ; i++ {
		entry := &s.index[i&mask]
		if *entry == 0 || s.names[*entry-1].Key() == key {
			return entry
		}
	}
}

// findFolded is find for a lower-case spelling, which saves making a Name.
func (s *shape) findFolded(folded []byte) int {
	mask := uint32(len(s.index) - 1)
	for i := hashFolded(folded); ; i++ {
		entry := s.index[i&mask]
		if entry == 0 || s.names[entry-1].Lower() == string(folded) {
			return int(entry) - 1
		}
	}
}
