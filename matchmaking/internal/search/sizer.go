package search

import (
	"math"
	"slices"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/matchmaking/internal/ads"
	"github.com/classads-go/classads/matchmaking/internal/inventory"
	"github.com/classads-go/classads/matchmaking/internal/judge"
	"github.com/classads-go/classads/matchmaking/internal/queue"
	"github.com/classads-go/classads/matchmaking/internal/supply"
)

// A sizer stands for the slots of one family that agree on some attributes. A job
// whose sizing reads just those is sized once for all of them.
type sizer struct {
	family *supply.Family
	names  []classad.Name
	ad     *classad.Ad // those of the names that the slots have
	probes []probe     // by resource

	// sizing is for the class that used it last.
	class  int64
	sizing *judge.Sizing
}

// A classSizing is what a class of jobs takes from the slots of a sizer.
type classSizing struct {
	sizer  *sizer
	sizing *judge.Sizing
}

// A sizerTable finds the sizer for a slot.
type sizerTable struct {
	byHash map[uint64]*sizer

	// These are working space.
	names []classad.Name
	terms []term
}

const (
	maxSizers       = 1 << 14
	maxClassSizings = 8
	maxSizerNames   = 64
)

// sizing returns what the present job would take from a partitionable slot. It sets
// e.sizer to the sizer whose slots would all give the same, or to nil if there is none.
func (ix *Index) sizing(e *entry) *judge.Sizing {
	if z := e.sizer; z != nil && z.class == ix.jobs.serial {
		return z.sizing
	}
	class := ix.jobs.current
	at := slices.IndexFunc(class.sizings, func(known classSizing) bool { return known.sizer == e.sizer })
	if at < 0 {
		at = slices.IndexFunc(class.sizings, func(known classSizing) bool { return known.sizer.standsFor(e.slot) })
	}
	if at >= 0 {
		known := class.sizings[at]
		e.sizer, known.sizer.class, known.sizer.sizing = known.sizer, class.serial, known.sizing
		return known.sizing
	}
	sizing := ix.judge.Size(ix.request, e.slot)
	ix.jobs.note(&sizing.Reads)
	e.sizer = ix.sizers.find(e.slot, &sizing.Reads, e.sizer)
	if z := e.sizer; z != nil {
		z.class, z.sizing = ix.jobs.serial, sizing
		class.sizings = remember(class.sizings, classSizing{z, sizing}, maxClassSizings)
	}
	return sizing
}

func (z *sizer) standsFor(s *inventory.Slot) bool {
	return z.family == s.Family() &&
		!slices.ContainsFunc(z.names, func(name classad.Name) bool { return !ads.SameAttr(z.ad, s.Base(), name) })
}

// find returns the sizer for the slots that agree with s on what a sizing read, or nil
// if the sizing may not last while s keeps its ad. It tries likely first.
func (t *sizerTable) find(s *inventory.Slot, reads *judge.Reads, likely *sizer) *sizer {
	if reads.IsOpaque() || len(reads.Slot) > 4*maxSizerNames {
		return nil
	}
	t.names = ads.AppendNew(t.names[:0], reads.Slot...)
	if likely != nil && ads.SameNames(likely.names, t.names) {
		return likely
	}
	if len(t.names) > maxSizerNames || reads.Changeable(s.Family()) {
		return nil
	}
	hash := s.Family().Hash()
	var attrs []classad.Attr
	for _, name := range t.names {
		x, present := s.Base().Get(name)
		hash = ads.MixHash(ads.MixHash(hash, name.Hash()), x.Hash())
		if present {
			attrs = append(attrs, ads.Attr(name, x))
		}
	}
	if z := t.byHash[hash]; z != nil && ads.SameNames(z.names, t.names) && z.standsFor(s) {
		return z
	}
	z := &sizer{family: s.Family(), names: slices.Clone(t.names), ad: classad.NewAd(attrs...)}
	z.probes = make([]probe, len(z.family.Resources))
	for i := range z.probes {
		z.probes[i] = probe{kind: sizeProbe, sizer: z, resource: i}
	}
	if t.byHash == nil || len(t.byHash) >= maxSizers {
		t.byHash = map[uint64]*sizer{}
	}
	t.byHash[hash] = z
	return z
}

// tooLargeFor returns, where that needs no job, a term for each resource on which a job would not
// fit a slot of the tier. The next call reuses the slice.
func (t *tier) tooLargeFor(ix *Index, id int32) []term {
	e, terms := &ix.entries[id], ix.sizers.terms[:0]
	if e.sizer == nil || t.id == evictionTier || !ix.judge.Splits(e.sizer.family) {
		return nil
	}
	for i, free := range e.slot.Free() {
		terms = append(terms, term{&e.sizer.probes[i], free.Float64()})
	}
	ix.sizers.terms = terms
	return terms
}

// leastSize answers a size probe.
func (ix *Index) leastSize(r *queue.Request, z *sizer, resource int) float64 {
	if z.class == ix.jobs.serial && r == ix.request {
		return z.sizing.Least(resource)
	}
	least, reads := ix.judge.LeastSize(r, z.family, z.ad, resource)
	ix.jobs.note(reads)
	isUnknown := func(name classad.Name) bool { return !ads.Contains(z.names, name) }
	if reads.IsOpaque() || slices.ContainsFunc(reads.Slot, isUnknown) {
		return math.NaN()
	}
	return least
}
