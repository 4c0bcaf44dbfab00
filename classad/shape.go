package classad

import "math"

// A shape is the ordered names of an ad, with a hash index over them. Ads with
// the same names can share one.
type shape struct {
	names []Name
	// index is open-addressed; each entry is a position in names plus one, or 0.
	// Only a shape too large for 16 bits keeps the upper halves, in high.
	index, high []uint16
}

// newShape returns an empty shape with room for n names.
func newShape(n int) *shape {
	s := newIndex(n)
	s.names = make([]Name, 0, n)
	return s
}

func newIndex(n int) *shape {
	s := &shape{index: make([]uint16, n+n/2+1)}
	if n > math.MaxUint16 {
		s.high = make([]uint16, len(s.index))
	}
	return s
}

// shapeOf returns the shape of names, which it keeps, or nil if a name repeats.
func shapeOf(names []Name) *shape {
	s := newIndex(len(names))
	s.names = names
	for position, name := range names {
		slot, found := s.probe(name)
		if found >= 0 {
			return nil
		}
		s.setEntry(slot, position)
	}
	return s
}

// add returns the position of name, and whether it was new. The shape must
// have room, and must not be shared yet.
func (s *shape) add(name Name) (position int, added bool) {
	slot, position := s.probe(name)
	if position >= 0 {
		return position, false
	}
	s.setEntry(slot, len(s.names))
	s.names = append(s.names, name)
	return len(s.names) - 1, true
}

// find returns the position of name, or -1.
func (s *shape) find(name Name) int {
	_, position := s.probe(name)
	return position
}

// probe returns the slot of the index that holds name and its position, or else
// the empty slot that would and -1.
func (s *shape) probe(name Name) (slot, position int) {
	key := name.Key()
	for slot = s.firstSlot(name.Hash()); ; slot = s.nextSlot(slot) {
		if position = s.entry(slot); position < 0 || s.names[position].Key() == key {
			return slot, position
		}
	}
}

// findFolded is find for a lower-case spelling, which saves making a Name.
func (s *shape) findFolded(folded []byte) int {
	for slot := s.firstSlot(hashFolded(folded)); ; slot = s.nextSlot(slot) {
		if position := s.entry(slot); position < 0 || s.names[position].Lower() == string(folded) {
			return position
		}
	}
}

func (s *shape) firstSlot(hash uint32) int { return int(uint64(hash) * uint64(len(s.index)) >> 32) }

func (s *shape) nextSlot(slot int) int {
	if slot+1 == len(s.index) {
		return 0
	}
	return slot + 1
}

// entry returns the position in a slot, or -1.
func (s *shape) entry(slot int) int {
	if s.high != nil {
		return int(s.high[slot])<<16 + int(s.index[slot]) - 1
	}
	return int(s.index[slot]) - 1
}

func (s *shape) setEntry(slot, position int) {
	s.index[slot] = uint16(position + 1)
	if s.high != nil {
		s.high[slot] = uint16((position + 1) >> 16)
	}
}
