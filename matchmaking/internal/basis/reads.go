// Package basis says what a verdict rests on. Package judge fills these values in, and package search
// works out from them which other jobs and slots would get the same verdict.
package basis

import (
	"slices"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/matchmaking/internal/ads"
	"github.com/classads-go/classads/matchmaking/internal/inventory"
	"github.com/classads-go/classads/matchmaking/internal/supply"
)

// Reads are what some evaluations depended on.
type Reads struct {
	// Job and Slot are the names sought in each ad, found or not. They may repeat.
	Job, Slot []classad.Name

	Sources
}

// Sources are what a result can depend on besides single attributes.
type Sources struct {
	// Parts are those of the slot's derived attributes that were read.
	Parts inventory.Part

	Clock  bool // the time
	Impure bool // a random number, or another function that is not pure
	Limits bool // how much of a concurrency limit is in use

	// These say that an ad was used as a value, as in size(TARGET).
	WholeJob, WholeSlot bool
}

// Join adds other sources.
func (s *Sources) Join(other Sources) {
	s.Parts |= other.Parts
	s.Clock = s.Clock || other.Clock
	s.Impure = s.Impure || other.Impure
	s.Limits = s.Limits || other.Limits
	s.WholeJob = s.WholeJob || other.WholeJob
	s.WholeSlot = s.WholeSlot || other.WholeSlot
}

// IsOpaque reports whether the result depends on more than named attributes and the clock.
func (s *Sources) IsOpaque() bool { return s.Impure || s.Limits || s.WholeJob || s.WholeSlot }

// IncludesRequests reports whether a request that a slot's policy may replace was read.
func (r *Reads) IncludesRequests() bool { return slices.ContainsFunc(r.Job, ads.MayBeRewritten) }

// Reset empties the reads and keeps their memory.
func (r *Reads) Reset() { r.Job, r.Slot, r.Sources = r.Job[:0], r.Slot[:0], Sources{} }

// Add adds other reads. It drops repeats while the lists are short enough for that
// to be cheap.
func (r *Reads) Add(other *Reads) {
	r.Job, r.Slot = appendNames(r.Job, other.Job), appendNames(r.Slot, other.Slot)
	r.Join(other.Sources)
}

func appendNames(dst, names []classad.Name) []classad.Name {
	const short = 256
	for i, name := range names {
		if len(dst) >= short {
			return append(dst, names[i:]...)
		}
		dst = ads.AppendNew(dst, name)
	}
	return dst
}

// A Mark is a place in some Reads: the lengths of its lists.
type Mark struct{ Job, Slot int }

// Mark returns the present end of the reads.
func (r *Reads) Mark() Mark { return Mark{len(r.Job), len(r.Slot)} }

// Since returns the names read after a mark, with all the sources.
func (r *Reads) Since(m Mark) Reads {
	return Reads{Job: r.Job[m.Job:], Slot: r.Slot[m.Slot:], Sources: r.Sources}
}

// Changeable reports whether a claim or a release could change anything that was read
// of a slot of the family.
func (r *Reads) Changeable(f *supply.Family) bool {
	return r.Parts != 0 || r.WholeSlot || slices.ContainsFunc(r.Slot, f.HandsOut)
}
