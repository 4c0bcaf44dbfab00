package classad

import "math/bits"

// A shape is the ordered names of an ad, with a hash index over them. Ads with
// the same names can share one.
type shape struct {
	names []Name
	// index is open-addressed, and a quarter full. An entry is 0, or has a position
	// in names plus one under mask and bits of that name's hash above it, so that a
	// probe looks at a name only when it is all but sure to be the one.
	index []uint16
	mask  uint16
	// large takes the place of index in a shape of more than maxIndexed names.
	large map[NameKey]int
}

const maxIndexed = 1<<12 - 1

// newShape returns an empty shape with room for n names.
func newShape(n int) *shape {
	names := make([]Name, 0, n)
	if n > maxIndexed {
		return &shape{names: names, large: make(map[NameKey]int, n)}
	}
	return &shape{names: names, index: make([]uint16, 4*n+1), mask: 1<<bits.Len(uint(n)) - 1}
}

// add returns the position of name, and whether it was new. The shape must
// have room, and must not be shared yet.
func (s *shape) add(name Name) (position int, added bool) {
	position = len(s.names)
	if s.large != nil {
		if earlier, ok := s.large[name.Key()]; ok {
			return earlier, false
		}
		s.large[name.Key()] = position
	} else {
		slot := s.probe(name.Hash(), name.Key())
		if earlier := s.positionIn(slot); earlier >= 0 {
			return earlier, false
		}
		s.index[slot] = uint16(name.Hash())&^s.mask | uint16(position+1)
	}
	s.names = append(s.names, name)
	return position, true
}

// find returns the position of name, or -1.
func (s *shape) find(name Name) int {
	if s.large != nil {
		if position, ok := s.large[name.Key()]; ok {
			return position
		}
		return -1
	}
	return s.positionIn(s.probe(name.Hash(), name.Key()))
}

// scaleHash maps hashes evenly onto the numbers below n.
func scaleHash(hash uint32, n int) int { return int(uint64(hash) * uint64(n) >> 32) }

func (s *shape) positionIn(slot int) int { return int(s.index[slot]&s.mask) - 1 }

// probe returns the slot of the index that holds a name, or the empty one that
// would. It is just small enough to be inlined.
func (s *shape) probe(hash uint32, key NameKey) int {
	for slot := scaleHash(hash, len(s.index)); ; slot = 0 {
		for ; slot < len(s.index); slot++ {
			if e := s.index[slot]; e == 0 || e^uint16(hash) <= s.mask && s.names[e&s.mask-1].Key() == key {
				return slot
			}
		}
	}
}

// findFolded is find for a lower-case spelling, which saves making a Name.
func (s *shape) findFolded(folded []byte) int {
	if s.large != nil {
		return s.find(NewName(string(folded)))
	}
	hash := hashFolded(folded)
	for slot := scaleHash(hash, len(s.index)); ; slot = (slot + 1) % len(s.index) {
		if e := s.index[slot]; e == 0 || e^uint16(hash) <= s.mask && s.names[e&s.mask-1].Lower() == string(folded) {
			return s.positionIn(slot)
		}
	}
}
