package explain

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/matchmaking"
	"github.com/classads-go/classads/matchmaking/internal/exprs"
)

// A lack is a resource of which one slot has too little.
type lack struct {
	resource  string
	need, has float64

	// passes is set if the slot has enough, but other jobs hold it.
	passes bool

	// ofKind is set if has counts only the devices that the job's RequireGPUs, or
	// the like, accepts.
	ofKind bool
}

// part is how much of the need is met, from 0 to 1.
func (l lack) part() float64 { return l.has / max(l.need, math.SmallestNonzeroFloat64) }

func worst(lacks []lack) lack {
	return slices.MinFunc(lacks, func(a, b lack) int { return cmp.Compare(a.part(), b.part()) })
}

// lacks returns what a slot of the given size would lack, with the devices that
// the verdict's SlotAd lists as available.
func (s *survey) lacks(v *verdict, size matchmaking.Resources) []lack {
	var lacks []lack
	for resource, need := range v.Need.All() {
		l := lack{resource: resource, need: need.Float64(), has: size.Get(resource).Float64()}
		if l.need > 0 && l.has > 0 {
			if suitable, chooses := s.suitableDevices(v, resource); chooses && suitable < l.has {
				l.has, l.ofKind = suitable, true
			}
		}
		if l.need > l.has {
			lacks = append(lacks, l)
		}
	}
	// A slot does not list a resource that it has none of.
	r := v.refusal
	isRefused := func(l lack) bool { return strings.EqualFold(l.resource, r.Name) }
	hasNone := r.Cause == matchmaking.ShortOfResource && size.Get(r.Name).Float64() == 0
	if hasNone && !slices.ContainsFunc(lacks, isRefused) {
		lacks = append(lacks, lack{resource: r.Name, need: r.Need.Float64()})
	}
	return lacks
}

// devices returns the job's test for devices of a resource, and the slot's list of them.
func devices(v *verdict, resource string) (require, available classad.Expr, ok bool) {
	require, ok = v.JobAd.Lookup("Require" + resource)
	if ok {
		available, _ = v.SlotAd.Lookup("Available" + resource)
	}
	return require, available, available.Op() == classad.OpList
}

// suitableDevices counts the slot's available devices that the job accepts, if it chooses.
func (s *survey) suitableDevices(v *verdict, resource string) (count float64, chooses bool) {
	if _, _, ok := devices(v, resource); !ok {
		return 0, false
	}
	return s.eval(classad.Call(classad.NewName("countMatches"),
		exprs.My.Ref(classad.NewName("Require"+resource)),
		exprs.Target.Ref(classad.NewName("Available"+resource)),
	), v.JobAd, v.SlotAd).Number()
}

// shortages sums up the lacks, commonest first.
func (s *survey) shortages() []Shortage {
	type sum struct {
		lack    // the least of them
		nearest *verdict
		slots   int
		only    int
	}
	var sums []sum
	for i := range s.verdicts {
		v := &s.verdicts[i]
		for _, l := range v.short {
			at := slices.IndexFunc(sums, func(old sum) bool {
				return strings.EqualFold(old.resource, l.resource) && old.passes == l.passes && old.ofKind == l.ofKind
			})
			if at < 0 {
				at = len(sums)
				sums = append(sums, sum{lack: l, nearest: v})
			}
			if l.part() > sums[at].part() {
				sums[at].lack, sums[at].nearest = l, v
			}
			sums[at].slots++
			if v.reasons() == 1 {
				sums[at].only++
			}
		}
	}
	slices.SortStableFunc(sums, func(a, b sum) int { return b.slots - a.slots })
	var all []Shortage
	for _, sum := range sums {
		shortage := s.shortage(sum.nearest, sum.lack)
		shortage.Slots, shortage.Only = sum.slots, sum.only
		all = append(all, shortage)
	}
	return all
}

// shortage describes one slot's lack.
func (s *survey) shortage(v *verdict, l lack) Shortage {
	shortage := Shortage{Resource: l.resource, InUse: l.passes, Slot: v.Slot, Need: l.need, Has: l.has}
	asked := exprs.Float(s.eval(exprs.My.Ref(classad.NewName("Request"+l.resource)), s.subject, v.SlotAd))
	if 0 <= asked && asked <= matchmaking.MaxAmount {
		shortage.Request = asked
	}
	if l.ofKind {
		require, _ := v.JobAd.Lookup("Require" + l.resource)
		shortage.Require = text(require)
	}
	if l.ofKind && !l.passes {
		shortage.Seen = s.seenOfDevices(v, l.resource)
	}
	return shortage
}

// seenOfDevices returns what the job's test for devices reads: the job's own
// attributes, and the properties of the devices on the slots where too few suit it.
func (s *survey) seenOfDevices(example *verdict, resource string) []Seen {
	require, _, _ := devices(example, resource)
	isUnsuited := func(l lack) bool { return l.resource == resource && l.ofKind && !l.passes }
	var all []Seen
	for ref := range exprs.References(require) {
		name := ref.Name()
		isSame := func(s Seen) bool { return strings.EqualFold(s.Name, name.String()) }
		if len(all) == maxSeen || slices.ContainsFunc(all, isSame) {
			continue
		}
		if exprs.Has(example.JobAd, name) {
			value := s.eval(exprs.My.Ref(name), example.JobAd, example.SlotAd)
			all = append(all, Seen{Name: name.String(), Side: JobSide, Value: showValue(value)})
			continue
		}
		var counts valueCounts
		for i := range s.verdicts {
			v := &s.verdicts[i]
			if slices.ContainsFunc(v.short, isUnsuited) {
				_, available, _ := devices(v, resource)
				for device := range available.Args() {
					counts.add(s.eval(classad.Select(device, name), v.SlotAd, nil))
				}
			}
		}
		if len(counts.list) > 0 {
			first := counts.list[0].value
			all = append(all, Seen{
				Name: name.String(), Side: DeviceSide, Value: showValue(first), Spread: counts.spread(),
				Missing: len(counts.list) == 1 && isUndefined(first),
			})
		}
	}
	return all
}
