package census

import (
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/matchmaking/internal/exprs"
)

// Values sum up what an attribute holds. The zero Values know of none.
type Values struct {
	// Least and Most are the extremes of the numbers, or undefined.
	Least, Most classad.Value

	// IsOpen is set if some values are expressions, which could give anything.
	IsOpen bool

	samples []classad.Value     // one of each kind
	strings map[string][]string // a few spellings, by lower case
}

// ValuesOf sums up the given expressions.
func ValuesOf(all ...classad.Expr) *Values {
	values := &Values{}
	for _, x := range all {
		values.add(x)
	}
	return values
}

func (values *Values) add(x classad.Expr) {
	v, ok := exprs.Scalar(x)
	if !ok {
		values.IsOpen = true
		return
	}
	if !values.HasKind(v.Kind()) {
		values.samples = append(values.samples, v)
	}
	if s, ok := v.Text(); ok {
		values.addString(s)
	}
	if !exprs.IsNumber(v) {
		return
	}
	if least, ok := values.Least.Number(); !ok || exprs.Float(v) < least {
		values.Least = v
	}
	if most, ok := values.Most.Number(); !ok || exprs.Float(v) > most {
		values.Most = v
	}
}

func (values *Values) addString(s string) {
	const mostSpellings = 4
	if values.strings == nil {
		values.strings = map[string][]string{}
	}
	lower := strings.ToLower(s)
	if spellings := values.strings[lower]; len(spellings) < mostSpellings && !slices.Contains(spellings, s) {
		values.strings[lower] = append(spellings, s)
	}
}

// HasKind reports whether any of the values is of the given kind.
func (values *Values) HasKind(kind classad.Kind) bool {
	return slices.ContainsFunc(values.samples, func(v classad.Value) bool { return v.Kind() == kind })
}

// Samples returns the first value of each kind, in a new slice.
func (values *Values) Samples() []classad.Value { return slices.Clone(values.samples) }

// Spellings returns a few of the strings that equal s but for letter case.
func (values *Values) Spellings(s string) []string { return values.strings[strings.ToLower(s)] }

// StringCount returns how many strings there are that differ in more than case.
func (values *Values) StringCount() int { return len(values.strings) }

// Strings returns the strings, sorted.
func (values *Values) Strings() []string {
	all := slices.Concat(slices.Collect(maps.Values(values.strings))...)
	slices.Sort(all)
	return all
}

// Standard returns what one of HTCondor's own attributes holds in any pool. A
// number or an empty string stands only for its type. The caller must not change them.
func Standard(name classad.Name) *Values {
	if values := standard()[name.Key()]; values != nil {
		return values
	}
	return &Values{}
}

var standard = sync.OnceValue(func() map[classad.NameKey]*Values {
	all := map[classad.NameKey]*Values{}
	for name, list := range standardLists.All() {
		all[name.Key()] = ValuesOf(slices.Collect(list.Args())...)
	}
	return all
})

var standardLists = classad.MustParse(`[
	State = {"Owner", "Unclaimed", "Matched", "Claimed", "Preempting", "Backfill", "Drained"};
	Activity = {"Idle", "Busy", "Suspended", "Vacating", "Killing", "Benchmarking", "Retiring"};
	SlotType = {"Static", "Partitionable", "Dynamic"};
	OpSys = {"LINUX", "WINDOWS", "macOS", "OSX", "FREEBSD"};
	Arch = {"X86_64", "INTEL", "aarch64", "ppc64le"};
	Owner = {""}; Machine = {""}; AccountingGroup = {""}; AcctGroup = {""}; OpSysAndVer = {""};
	Cpus = {1}; Memory = {128}; Disk = {1024}; GPUs = {1}; TotalCpus = {1}; TotalMemory = {128};
	RequestCpus = {1}; RequestMemory = {128}; RequestDisk = {1024}; RequestGPUs = {1};
	JobStatus = {1}; JobUniverse = {1}; SlotID = {1}; OpSysMajorVer = {1}; KeyboardIdle = {1};
	Capability = {1.0}; GlobalMemoryMb = {1}; GPUs_Capability = {1.0}; GPUs_GlobalMemoryMb = {1};
	CUDACapability = {1.0}; CUDAGlobalMemoryMb = {1};
]`)
