package classad

import "math"

// A store holds the values of a run of ads that [Reader.ReadAll] has read. The ads of a
// pool have most of their values in common, so each ad keeps only the places of
// its own. Values are added and never changed, so earlier ads are undisturbed.
type store struct {
	values []Expr
	recent []uint16 // by hash, where a value may already be
	serial int      // counts the runs
	offset int64    // in the stream, of the run's first ad
}

// An ad keeps its whole run alive, so a run is bounded: in values, by what
// storedAds ads could need or else smallRun, and in bytes of text.
const (
	maxStored   = math.MaxUint16
	storedAds   = 16
	smallRun    = 4096
	maxRunBytes = 2 << 20
)

// reserve makes room for the n values of an ad at offset. Runs start small, for
// the sake of a Reader of one ad, and grow as they are filled.
func (s *store) reserve(n int, offset int64) {
	if s.serial > 0 && len(s.values)+n <= cap(s.values) && offset-s.offset <= maxRunBytes {
		return
	}
	size := min(max(n, 4*len(s.values)), max(storedAds*n, smallRun), maxStored)
	s.values, s.offset = make([]Expr, 0, size), offset
	s.serial++
	if len(s.recent) < size {
		s.recent = make([]uint16, size)
	}
}

// place returns where x is, having added it if it was not found.
func (s *store) place(x Expr) uint16 {
	guess := &s.recent[scaleHash(x.c.identityHash(), len(s.recent))]
	if end := len(s.values); int(*guess) >= end || s.values[*guess].c != x.c {
		*guess, s.values = uint16(end), s.values[:end+1]
		s.values[end].set(x)
	}
	return *guess
}
