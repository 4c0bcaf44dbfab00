package matchmaking

import (
	"maps"
	"math/bits"
	"slices"

	"github.com/classads-go/classads/classad"
)

// A style is how a slot decides what a job gets.
type style uint8

const (
	takenWhole style = iota
	byRounding
	byConsumption
)

// A family is the slots that size and weigh jobs by the same expressions. A
// job's size is then worked out once for all of them.
type family struct {
	familyTraits
	resources []*resource
	onAxis    [axes]int // positions in resources, or -1
	weighedBy int       // the resource that is the weight, or -1

	// bit stands for the family in the index. Families past the first 63 share
	// the last bit, which rules nothing out.
	bit       int
	members   int
	hidesFull bool // see showFullSlots

	// sample is a copy of the first member. agreed says whether all members have
	// its expression for a name.
	sample *slot
	agreed map[classad.NameKey]agreement
}

type agreement struct {
	name classad.Name
	all  bool
}

const (
	overflowBit = 63
	maxAgreed   = 64
)

// familyTraits are what tells families apart.
type familyTraits struct {
	list        string
	style       style
	weight      classad.Expr
	quantum     classad.Expr
	rounding    Rounding
	consumption []classad.Expr // by resource
}

func (t *familyTraits) exprs() [5]classad.Expr {
	return [...]classad.Expr{t.weight, t.quantum, t.rounding.Cpus, t.rounding.Disk, t.rounding.Memory}
}

func (t *familyTraits) equal(u *familyTraits) bool {
	ours, theirs := t.exprs(), u.exprs()
	return t.list == u.list && t.style == u.style && t.rounding.Required == u.rounding.Required &&
		slices.EqualFunc(ours[:], theirs[:], classad.Expr.Equal) &&
		slices.EqualFunc(t.consumption, u.consumption, classad.Expr.Equal)
}

func (t *familyTraits) hash() uint64 {
	h := uint64(len(t.list))<<8 | uint64(t.style)
	for _, x := range t.exprs() {
		h = mixHash(h, x.Hash())
	}
	for _, x := range t.consumption {
		h = mixHash(h, x.Hash())
	}
	return h
}

func mixHash(h uint64, next uint32) uint64 { return (h<<7 ^ h>>57 ^ uint64(next)) * 0x9E3779B97F4A7C15 }

// families is the families that have members.
type families struct {
	byHash    map[uint64][]*family
	byBit     [overflowBit]*family
	bitsUsed  uint64
	resources []*resource // of all of them, and the standard ones; nil until needed

	// Nearly all slots list the same resources, so the last list is remembered.
	lastList      string
	lastResources []*resource
	scratch       []classad.Expr
}

func (fs *families) allResources() []*resource {
	if fs.resources == nil {
		custom := map[string]*resource{}
		for _, alike := range fs.byHash {
			for _, f := range alike {
				for _, r := range f.resources {
					if r.axis == noAxis {
						custom[r.name.Lower()] = r
					}
				}
			}
		}
		fs.resources = slices.Clone(standardResources[:])
		for _, name := range slices.Sorted(maps.Keys(custom)) {
			fs.resources = append(fs.resources, custom[name])
		}
	}
	return fs.resources
}

// familyOf returns the slot's family: an existing one, or a new one that has
// yet to be joined.
func (m *matcher) familyOf(slot *record, partitionable bool) *family {
	fs := &m.families
	traits := familyTraits{list: slot.text(nameMachineResources)}
	if traits.list == "" {
		traits.list = inferResourceList(slot.ad)
	}
	if traits.list != fs.lastList {
		fs.lastList, fs.lastResources = traits.list, parseResources(traits.list)
	}
	weight, _ := slot.ad.Get(nameSlotWeight)
	traits.weight = exprOr(weight, m.policy.SlotWeight)
	if partitionable {
		traits.quantum, _ = slot.ad.Get(nameDiskQuantum)
		var err error
		if traits.rounding, err = m.policy.roundingOf(slot.ad); slot.err == nil {
			slot.err = err
		}
		traits.style, traits.consumption = m.consumptionOf(slot.ad, fs.lastResources)
	}
	for _, f := range fs.byHash[traits.hash()] {
		if f.equal(&traits) {
			return f
		}
	}
	traits.consumption = slices.Clone(traits.consumption)
	return newFamily(traits, fs.lastResources)
}

// consumptionOf returns a partitionable slot's style, and its consumption
// policy in a slice that the next call reuses.
func (m *matcher) consumptionOf(slot *classad.Ad, resources []*resource) (style, []classad.Expr) {
	policy, given := m.families.scratch[:0], 0
	for _, r := range resources {
		x, ok := slot.Get(r.consumption)
		if ok {
			given++
		}
		policy = append(policy, exprOr(x, r.defaultConsumption))
	}
	m.families.scratch = policy
	// HTCondor ignores a policy that leaves out a resource.
	if given == 0 || m.predicting && given < len(resources) {
		return byRounding, nil
	}
	return byConsumption, policy
}

func newFamily(traits familyTraits, resources []*resource) *family {
	f := &family{familyTraits: traits, resources: resources, onAxis: [axes]int{-1, -1, -1, -1}, weighedBy: -1, bit: overflowBit}
	weightName, isName := ownReference(traits.weight)
	for i, r := range resources {
		if r.axis != noAxis {
			f.onAxis[r.axis] = i
		}
		if isName && r.name.Equal(weightName) {
			f.weighedBy = i
		}
	}
	return f
}

// join makes s a member of its family.
func (m *matcher) join(s *slot) {
	fs, f := &m.families, s.family
	if f.members++; f.members == 1 {
		f.sample = blankSlot(f)
		f.sample.base = s.base
		f.bit = bits.TrailingZeros64(^fs.bitsUsed)
		if f.bit != overflowBit {
			fs.byBit[f.bit], fs.bitsUsed = f, fs.bitsUsed|1<<f.bit
			f.hidesFull = m.splits(f) && !m.evicts()
		}
		if fs.byHash == nil {
			fs.byHash = map[uint64][]*family{}
		}
		fs.byHash[f.hash()] = append(fs.byHash[f.hash()], f)
		m.resourcesChanged(f)
	}
	m.reconsider(s)
}

// reconsider withdraws the agreements that a new base ad breaks.
func (m *matcher) reconsider(s *slot) {
	f := s.family
	for key, a := range f.agreed {
		if a.all && !sameAttr(s.base, f.sample.base, a.name) {
			f.agreed[key] = agreement{a.name, false}
			m.memo.forgetKinds()
		}
	}
}

// leave undoes join.
func (m *matcher) leave(f *family) {
	if f.members--; f.members > 0 {
		return
	}
	fs, hash := &m.families, f.hash()
	if fs.byHash[hash] = slices.DeleteFunc(fs.byHash[hash], func(g *family) bool { return g == f }); len(fs.byHash[hash]) == 0 {
		delete(fs.byHash, hash)
	}
	if f.bit != overflowBit {
		fs.byBit[f.bit], fs.bitsUsed = nil, fs.bitsUsed&^(1<<f.bit)
	}
	m.resourcesChanged(f)
}

// resourcesChanged follows the coming or going of a family. A request counts only
// while some slot has that resource, so refusals may no longer hold.
func (m *matcher) resourcesChanged(f *family) {
	old := m.families.resources
	if old == nil || !slices.ContainsFunc(f.resources, func(r *resource) bool { return r.axis == noAxis }) {
		return
	}
	if m.families.resources = nil; len(m.families.allResources()) < len(old) {
		for _, s := range m.slots {
			if s != nil {
				m.index.touch(s)
			}
		}
	}
}

// agrees reports whether every member, however it is split, has the sample's
// expression for all the names.
func (m *matcher) agrees(f *family, names []classad.Name) bool {
	if f.sample.fault != nil || slotTraitsOf(names) != 0 {
		return false
	}
	for _, name := range names {
		a, known := f.agreed[name.Key()]
		if !known && len(f.agreed) < maxAgreed {
			a = agreement{name, !f.hands(name) && !slices.ContainsFunc(m.slots, func(s *slot) bool {
				return s != nil && s.family == f && !sameAttr(s.base, f.sample.base, name)
			})}
			if f.agreed == nil {
				f.agreed = map[classad.NameKey]agreement{}
			}
			f.agreed[name.Key()] = a
		}
		if !a.all {
			return false
		}
	}
	return true
}

// hands reports whether name is something that the family's slots hand out.
func (f *family) hands(name classad.Name) bool {
	return slices.ContainsFunc(f.resources, func(r *resource) bool {
		return r.name.Equal(name) || r.available.Equal(name)
	})
}

func sameAttr(a, b *classad.Ad, name classad.Name) bool {
	x, inA := a.Get(name)
	y, inB := b.Get(name)
	return inA == inB && x.Equal(y)
}
