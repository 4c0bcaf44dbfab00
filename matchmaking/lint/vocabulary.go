package lint

import (
	_ "embed"
	"iter"
	"slices"
	"strings"
	"sync"

	"github.com/classads-go/classads/internal/suggest"
)

var (
	//go:embed names/attributes.txt
	attributeList string
	//go:embed names/other-attributes.txt
	otherAttributeList string
	//go:embed names/knobs.txt
	knobList string
	//go:embed names/types.txt
	typeList string
)

// entries returns the lines of a list, less its comments.
func entries(list string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for line := range strings.Lines(list) {
			if line[0] != '#' && !yield(strings.TrimSpace(line)) {
				return
			}
		}
	}
}

// MaxSpellings is how many distinct unknown names of each sort (attributes,
// knobs, macros) are compared with those that exist.
const MaxSpellings = 2000

// A lexicon is a set of names that can tell a misspelling of one.
type lexicon struct {
	names   map[string]bool   // in lower case
	byStart map[byte][]string // as spelt, by first letter in lower case
}

func newLexicon() *lexicon { return &lexicon{map[string]bool{}, map[byte][]string{}} }

func (x *lexicon) add(name string) {
	if lower := strings.ToLower(name); lower != "" && !x.names[lower] {
		x.names[lower] = true
		x.byStart[lower[0]] = append(x.byStart[lower[0]], name)
	}
}

// A speller finds misspellings of the names in some lexicons.
type speller struct {
	lexicons []*lexicon
	answers  map[string]string
}

func newSpeller(lexicons ...*lexicon) *speller { return &speller{lexicons, map[string]string{}} }

func (s *speller) knows(lower string) bool {
	return slices.ContainsFunc(s.lexicons, func(x *lexicon) bool { return x.names[lower] })
}

// correct returns the name that an unknown one misspells, or "".
func (s *speller) correct(name string) string {
	lower := strings.ToLower(name)
	answer, asked := s.answers[lower]
	if !asked && lower != "" && len(s.answers) < MaxSpellings {
		var candidates []string
		for _, x := range s.lexicons {
			candidates = append(candidates, x.byStart[lower[0]]...)
		}
		answer = misspelling(name, candidates)
		s.answers[lower] = answer
	}
	return answer
}

// misspelling returns the candidate that name is a slip for, or "". Sites coin
// names freely, so it is stricter than a suggestion for a name known to be wrong.
func misspelling(name string, candidates []string) string {
	const short, long = 6, 12
	edits := 1
	if len(name) >= long {
		edits = 2
	}
	near, ok := suggest.Within(name, slices.Values(candidates), edits)
	switch {
	case !ok, len(name) < 3:
	case letters(name) == letters(near) && strings.ContainsAny(name+near, "0123456789"): // Slot1 and Slot2
	case len(name) < short && len(near) <= len(name) && sorted(name) != sorted(near): // Rack and Rank
	default:
		return near
	}
	return ""
}

func letters(name string) string {
	return strings.Map(func(r rune) rune {
		if 'a' <= r && r <= 'z' {
			return r
		}
		return -1
	}, strings.ToLower(name))
}

func sorted(name string) string { return string(slices.Sorted(slices.Values([]byte(letters(name))))) }

// builtInAttributes are those that HTCondor sets or reads, and the words that
// look like attributes.
var builtInAttributes = sync.OnceValue(func() *lexicon {
	x := newLexicon()
	for _, resource := range []string{"Cpus", "Memory", "Disk", "GPUs"} {
		addResource(x, resource)
	}
	for name := range strings.FieldsSeq(`CurrentTime SubmitterUserPrio SubmitterUserResourcesInUse SubmitterGroupResourcesInUse
		RemoteUserPrio RemoteUserResourcesInUse PeriodicHold PeriodicRemove PeriodicRelease`) {
		x.add(name)
	}
	for name := range entries(attributeList) {
		x.add(name)
	}
	// Those of other daemons, or for HTCondor's own use, are never what was meant.
	for name := range entries(otherAttributeList) {
		x.names[strings.ToLower(name)] = true
	}
	for property := range strings.FieldsSeq(`Capability ClockMhz ComputeUnits CoresPerCU DeviceName DeviceUuid DriverVersion
		ECCEnabled GlobalMemoryMb MaxSupportedVersion NvidiaDriver RuntimeVersion`) {
		x.add(property)
		x.add("CUDA" + property)
		x.add("GPUs_" + property)
	}
	for word := range strings.FieldsSeq(`MY TARGET parent self root toplevel true false undefined error
		JOB SLOT SCHEDD GPUsMemoryUsage IS_OWNER WANT_SUSPEND WANT_VACATE WANT_HOLD`) {
		x.add(word)
	}
	return x
})

// addResource adds the attributes that come with a resource.
func addResource(x *lexicon, resource string) {
	for _, prefix := range []string{"", "Request", "_cp_orig_Request", "Total", "TotalSlot", "Detected", "Assigned", "Available", "Child", "Consumption", "Require", "Offline"} {
		x.add(prefix + resource)
	}
	for _, suffix := range []string{"Usage", "AverageUsage", "Provisioned"} {
		x.add(resource + suffix)
	}
}

// A vocabulary is the attributes that exist: HTCondor's and the site's own.
type vocabulary struct {
	*speller
	site *lexicon
}

func newVocabulary() *vocabulary {
	site := newLexicon()
	return &vocabulary{newSpeller(builtInAttributes(), site), site}
}

func (v *vocabulary) learnFrom(c *census) {
	for _, name := range c.names {
		v.site.add(name.String())
	}
	for resources := range c.values(machineResources).strings {
		for resource := range strings.FieldsSeq(resources) {
			addResource(v.site, resource)
		}
	}
}
