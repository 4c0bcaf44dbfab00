package jobkey

import (
	"math"
	"slices"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/matchmaking/internal/ads"
	"github.com/classads-go/classads/matchmaking/internal/basis"
	"github.com/classads-go/classads/matchmaking/internal/inventory"
	"github.com/classads-go/classads/matchmaking/internal/judge"
	"github.com/classads-go/classads/matchmaking/internal/queue"
	"github.com/classads-go/classads/matchmaking/internal/search/internal/recent"
	"github.com/classads-go/classads/matchmaking/internal/supply"
	"github.com/classads-go/classads/matchmaking/model"
)

// A Sizer stands for the slots of one family that agree on some attributes. A job
// whose sizing reads just those is sized once for all of them.
type Sizer struct {
	family *supply.Family
	names  []classad.Name
	ad     *classad.Ad // those of the names that the slots have

	least, most []probe // by resource

	// sizing is for the class that used it last.
	class  int64
	sizing *judge.Sizing
}

// A classSizing is what a class of jobs takes from the slots of a sizer.
type classSizing struct {
	sizer  *Sizer
	sizing *judge.Sizing
}

// A sizerTable finds the sizer for a slot.
type sizerTable struct {
	byHash map[uint64]*Sizer
	names  []classad.Name
}

const (
	maxSizers       = 1 << 14
	maxClassSizings = 8
	maxSizerNames   = 64
)

// Size returns what the present job would take from a partitionable slot, and the sizer whose slots
// would all give the same, or nil if there is none. last is the slot's sizer for an earlier job, or nil.
func (pr *Prober) Size(s *inventory.Slot, last *Sizer) (*judge.Sizing, *Sizer) {
	if last != nil && last.class == pr.classes.serial {
		return last.sizing, last
	}
	class := pr.classes.current
	at := slices.IndexFunc(class.sizings, func(known classSizing) bool { return known.sizer == last })
	if at < 0 {
		at = slices.IndexFunc(class.sizings, func(known classSizing) bool { return known.sizer.standsFor(s) })
	}
	if at >= 0 {
		known := class.sizings[at]
		known.sizer.class, known.sizer.sizing = class.serial, known.sizing
		return known.sizing, known.sizer
	}
	sizing := pr.judge.Size(pr.request, s)
	pr.classes.note(&sizing.Reads)
	z := pr.sizers.find(s, &sizing.Reads, last)
	if z != nil {
		z.class, z.sizing = pr.classes.serial, sizing
		class.sizings = recent.Add(class.sizings, classSizing{z, sizing}, maxClassSizings)
	}
	return sizing, z
}

func (z *Sizer) standsFor(s *inventory.Slot) bool {
	return z.family == s.Family() &&
		!slices.ContainsFunc(z.names, func(name classad.Name) bool { return !ads.SameAttr(z.ad, s.Base(), name) })
}

// find returns the sizer for the slots that agree with s on what a sizing read, or nil
// if the sizing may not last while s keeps its ad. It tries likely first.
func (t *sizerTable) find(s *inventory.Slot, reads *basis.Reads, likely *Sizer) *Sizer {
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
	z := &Sizer{family: s.Family(), names: slices.Clone(t.names), ad: classad.NewAd(attrs...)}
	z.least, z.most = z.newProbes(sizeProbe), z.newProbes(fitProbe)
	if t.byHash == nil || len(t.byHash) >= maxSizers {
		t.byHash = map[uint64]*Sizer{}
	}
	t.byHash[hash] = z
	return z
}

func (z *Sizer) newProbes(kind probeKind) []probe {
	probes := make([]probe, len(z.family.Resources))
	for i := range probes {
		probes[i] = probe{kind: kind, sizer: z, resource: i}
	}
	return probes
}

// TooLarge returns a term for the jobs that take more than some amount of a resource from the
// sizer's slots.
func (z *Sizer) TooLarge(resource int, amount float64) Term { return Term{&z.least[resource], amount} }

// AppendFits adds terms for the jobs that would fit in some amounts of the sizer's slots, by any plan.
func (z *Sizer) AppendFits(terms []Term, amounts []model.Amount) []Term {
	for i, amount := range amounts {
		terms = append(terms, Term{&z.most[i], math.Nextafter(-amount.Float64(), math.Inf(-1))})
	}
	return terms
}

func (pr *Prober) leastSize(r *queue.Request, z *Sizer, resource int) float64 {
	if z.class == pr.classes.serial && r == pr.request {
		return z.sizing.Least(resource)
	}
	least, reads := pr.judge.LeastSize(r, z.family, z.ad, resource)
	return pr.ifSameOnAll(z, least, reads)
}

func (pr *Prober) mostSize(r *queue.Request, z *Sizer, resource int) float64 {
	if z.class == pr.classes.serial && r == pr.request {
		return z.sizing.Most(resource)
	}
	most, reads := pr.judge.MostSize(r, z.family, z.ad, resource)
	return pr.ifSameOnAll(z, most, reads)
}

// ifSameOnAll returns a size if all of a sizer's slots agree on what it read, and else NaN.
func (pr *Prober) ifSameOnAll(z *Sizer, size float64, reads *basis.Reads) float64 {
	pr.classes.note(reads)
	isUnknown := func(name classad.Name) bool { return !ads.Contains(z.names, name) }
	if reads.IsOpaque() || slices.ContainsFunc(reads.Slot, isUnknown) {
		return math.NaN()
	}
	return size
}
