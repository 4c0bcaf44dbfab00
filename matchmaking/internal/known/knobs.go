package known

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/classads-go/classads/internal/suggest"
	"github.com/classads-go/classads/matchmaking/config"
)

const (
	daemons = `MASTER COLLECTOR NEGOTIATOR SCHEDD SHADOW STARTD STARTER SHARED_PORT HAD GRIDMANAGER KBDD DEFRAG
		GANGLIAD DAGMAN ROOSTER REPLICATION JOB_ROUTER SUBMIT TOOL CREDD PROCD`
	accessLevels = `DEFAULT CLIENT READ WRITE ADMINISTRATOR OWNER CONFIG DAEMON NEGOTIATOR ADVERTISE
		ADVERTISE_MASTER ADVERTISE_STARTD ADVERTISE_SCHEDD`
)

var (
	daemonNames = strings.Fields(daemons)
	placeholder = regexp.MustCompile(`<[^>]*>`)
	digits      = regexp.MustCompile(`\d+`)
	slotPrefix  = regexp.MustCompile(`^(?i)(SLOT(_TYPE_)?\d+_)+`)
)

// IsDaemon reports whether a name is a daemon's, such as the prefix of STARTD.START.
func IsDaemon(name string) bool { return slices.Contains(daemonNames, strings.ToUpper(name)) }

// Knobs returns those that HTCondor reads, each with 1 for any number in its name.
// Those of other releases are not offered as corrections. The caller must not add to it.
func Knobs() *suggest.Lexicon { return knobs() }

var knobs = sync.OnceValue(func() *suggest.Lexicon {
	x := &suggest.Lexicon{}
	marks := strings.NewReplacer("<ACCESS-LEVEL>", "*", "<PERMISSION-LEVEL>", "*", "<N>", "1")
	for _, name := range list("knobs") {
		name = Numberless(marks.Replace(name))
		mark, words := "<SUBSYS>", daemons
		if strings.Contains(name, "*") {
			mark, words = "*", accessLevels
		}
		for word := range strings.FieldsSeq(words) {
			if name := strings.Replace(name, mark, word, 1); !strings.Contains(name, "<") {
				x.Add(name)
			}
		}
	}
	for name := range config.Defaults() {
		x.Add(Numberless(name))
	}
	// The daemons put these names together, and the manual does not list them.
	x.Add("CONSUMPTION_GPUS", "MACHINE_RESOURCE_GPUS", "STARTD_EXPRS", "SUBMIT_EXPRS")
	x.Accept("ISOWNER", "CPUBUSY", "FETCHWORKDELAY", "WITHINRESOURCELIMITS", "ISVALIDCHECKPOINTPLATFORM")
	for _, name := range list("other-knobs") {
		x.Accept(Numberless(name))
	}
	return x
})

// Numberless returns a knob's name with 1 for each of its numbers.
func Numberless(name string) string {
	if !strings.ContainsAny(name, "0123456789") {
		return name
	}
	return digits.ReplaceAllString(name, "1")
}

// Renumbered is the reverse of [Numberless], with the first number of another name.
func Renumbered(numberless, other string) string {
	if number := digits.FindString(other); number != "" {
		return digits.ReplaceAllString(numberless, number)
	}
	return numberless
}

// IsKnob reports whether some release of HTCondor reads a knob by just this name.
func IsKnob(name string) bool { return knobs().Has(Numberless(name)) }

// IsInFamily reports whether a knob, named in upper case, is one of those that have
// a name of the site's choosing inside, as GROUP_QUOTA_PHYSICS has.
func IsInFamily(name string) bool { return families().MatchString(Numberless(name)) }

var families = sync.OnceValue(func() *regexp.Regexp {
	var patterns []string
	marks := strings.NewReplacer("<SUBSYS>", "", "<N>", "1")
	for _, name := range list("knobs") {
		if name := marks.Replace(name); strings.Contains(name, "<") {
			patterns = append(patterns, placeholder.ReplaceAllString(name, ".+"))
		}
	}
	return AnyOf(strings.Join(patterns, " "))
})

// A KnobType is what a knob's value must be.
type KnobType string

// The types of knob.
const (
	AnyText KnobType = ""
	Boolean KnobType = "boolean"
	Number  KnobType = "number"
)

// TypeOf returns the type of a knob, named in upper case.
func TypeOf(name string) KnobType {
	switch Numberless(name) {
	case "NUM_SLOTS_TYPE_1":
		return Number
	case "SLOT_TYPE_1_PARTITIONABLE":
		return Boolean
	}
	return knobTypes()[name]
}

var knobTypes = sync.OnceValue(func() map[string]KnobType {
	types := map[string]KnobType{}
	for _, line := range list("types") {
		name, kind, _ := strings.Cut(line, " ")
		types[name] = KnobType(kind)
	}
	return types
})

// BareKnob returns a knob's name in upper case, less any prefix that picks a daemon
// or some slots. Other prefixes stay unless one of HTCondor's knobs follows, which
// shows them to be a daemon's local name.
func BareKnob(name string) string {
	name = strings.ToUpper(name)
	if prefix, rest, ok := strings.Cut(name, "."); ok && (IsDaemon(prefix) || IsKnob(rest)) {
		name = rest
	}
	if !strings.HasPrefix(name, "SLOT") || IsKnob(name) {
		return name
	}
	return WithoutSlots(name)
}

// WithoutSlots returns a knob's name less any prefix such as SLOT2_ or SLOT_TYPE_1_.
func WithoutSlots(name string) string { return slotPrefix.ReplaceAllString(name, "") }
