package lint

import (
	"maps"
	"slices"
	"strings"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/internal/suggest"
)

var machineResources = classad.NewName("MachineResources")

// A census is the names and values in some ads. A nil census has none.
type census struct {
	ads     []*classad.Ad
	names   []classad.Name
	holders map[classad.NameKey][]int32 // the ads that have each name
	sets    map[classad.NameKey]*valueSet
}

func newCensus(ads []*classad.Ad) *census {
	c := &census{ads: ads, holders: map[classad.NameKey][]int32{}, sets: map[classad.NameKey]*valueSet{}}
	for i, ad := range ads {
		for name := range ad.All() {
			holders := c.holders[name.Key()]
			if holders == nil {
				c.names = append(c.names, name)
			}
			c.holders[name.Key()] = append(holders, int32(i))
		}
	}
	return c
}

func (c *census) isEmpty() bool { return c == nil || len(c.ads) == 0 }

func (c *census) has(name classad.Name) bool { return c != nil && c.holders[name.Key()] != nil }

// values returns what the ads have for an attribute.
func (c *census) values(name classad.Name) *valueSet {
	if !c.has(name) {
		return noValues
	}
	set := c.sets[name.Key()]
	if set == nil {
		holders := c.holders[name.Key()]
		set = &valueSet{isPartial: len(holders) < len(c.ads)}
		for _, i := range holders {
			x, _ := c.ads[i].Get(name)
			set.add(x)
		}
		c.sets[name.Key()] = set
	}
	return set
}

// A valueSet sums up the values that an attribute has.
type valueSet struct {
	sample      map[classad.Kind]classad.Value
	least, most classad.Value       // of the numbers
	strings     map[string][]string // a few spellings, by lower case
	isOpen      bool                // some are expressions, which could give anything
	isPartial   bool                // some ads lack it
	guesses     map[string]string   // see nearest
}

var noValues = &valueSet{}

func setOf(values ...classad.Expr) *valueSet {
	set := &valueSet{}
	for _, x := range values {
		set.add(x)
	}
	return set
}

func (set *valueSet) add(x classad.Expr) {
	v, ok := literal(x)
	if !ok {
		set.isOpen = true
		return
	}
	if set.sample == nil {
		set.sample = map[classad.Kind]classad.Value{}
	}
	if _, seen := set.sample[v.Kind()]; !seen {
		set.sample[v.Kind()] = v
	}
	if s, ok := v.Text(); ok {
		const mostSpellings = 4
		if set.strings == nil {
			set.strings = map[string][]string{}
		}
		lower := strings.ToLower(s)
		if spellings := set.strings[lower]; len(spellings) < mostSpellings && !slices.Contains(spellings, s) {
			set.strings[lower] = append(spellings, s)
		}
	}
	if f, _ := v.Number(); isNumber(v) {
		if least, ok := set.least.Number(); !ok || f < least {
			set.least = v
		}
		if most, ok := set.most.Number(); !ok || f > most {
			set.most = v
		}
	}
}

// samples returns one value of each kind, in a fixed order.
func (set *valueSet) samples() []classad.Value {
	var all []classad.Value
	for kind := range classad.AdKind {
		if v, ok := set.sample[kind]; ok {
			all = append(all, v)
		}
	}
	return all
}

func (set *valueSet) spellings() []string {
	return slices.Concat(slices.Collect(maps.Values(set.strings))...)
}

// nearest returns the string that one which is not in the set may stand for.
func (set *valueSet) nearest(str string) string {
	const mostGuesses = 20 // each is a pass over the set
	near, asked := set.guesses[str]
	if !asked && len(set.strings) > 0 && len(set.guesses) < mostGuesses {
		if set.guesses == nil {
			set.guesses = map[string]string{}
		}
		near, _ = suggest.Nearest(str, slices.Values(set.spellings()))
		set.guesses[str] = near
	}
	return near
}

// standardValues are what HTCondor's own attributes hold in any pool. A number
// or an empty string stands only for its type.
var standardValues = func() map[string]*valueSet {
	sets := map[string]*valueSet{}
	for name, list := range classad.MustParse(`[
		State = {"Owner", "Unclaimed", "Matched", "Claimed", "Preempting", "Backfill", "Drained"};
		Activity = {"Idle", "Busy", "Suspended", "Vacating", "Killing", "Benchmarking", "Retiring"};
		SlotType = {"Static", "Partitionable", "Dynamic"};
		OpSys = {"LINUX", "WINDOWS", "macOS", "OSX", "FREEBSD"};
		Arch = {"X86_64", "INTEL", "aarch64", "ppc64le"};
		Owner = {""}; Machine = {""}; AccountingGroup = {""}; AcctGroup = {""}; OpSysAndVer = {""};
		Cpus = {1}; Memory = {128}; Disk = {1024}; GPUs = {1}; TotalCpus = {1}; TotalMemory = {128};
		RequestCpus = {1}; RequestMemory = {128}; RequestDisk = {1024}; RequestGPUs = {1};
		JobStatus = {1}; JobUniverse = {1}; SlotID = {1}; OpSysMajorVer = {1}; KeyboardIdle = {1};
	]`).All() {
		sets[name.Lower()] = setOf(slices.Collect(list.Args())...)
	}
	return sets
}()

// valuesOf returns what a reference could give: the ad's own attribute, or else
// the pool's, or else what is standard.
func (s *subject) valuesOf(r reference) *valueSet {
	if s.isOwn(r) {
		x, _ := s.ad.Get(r.name)
		return setOf(x)
	}
	var pools []*census
	if s.side == anySide {
		pools = []*census{s.slots, s.jobs}
	}
	if r.scope != inTarget && s.isKnob {
		pools = append(pools, s.census(s.side))
	}
	if r.scope != inMy {
		pools = append(pools, s.census(s.side.other()))
	}
	for _, pool := range pools {
		if pool.has(r.name) {
			return pool.values(r.name)
		}
	}
	return standardValuesOf(r)
}

func standardValuesOf(r reference) *valueSet {
	if set := standardValues[r.name.Lower()]; set != nil {
		return set
	}
	return noValues
}
