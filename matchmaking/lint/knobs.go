package lint

import (
	"regexp"
	"strings"
	"sync"

	"github.com/classads-go/classads/matchmaking/config"
)

const (
	daemons = `MASTER COLLECTOR NEGOTIATOR SCHEDD SHADOW STARTD STARTER SHARED_PORT HAD GRIDMANAGER KBDD DEFRAG
		GANGLIAD DAGMAN ROOSTER REPLICATION JOB_ROUTER SUBMIT TOOL CREDD PROCD`
	accessLevels = `DEFAULT CLIENT READ WRITE ADMINISTRATOR OWNER CONFIG DAEMON NEGOTIATOR ADVERTISE
		ADVERTISE_MASTER ADVERTISE_STARTD ADVERTISE_SCHEDD`
)

var (
	placeholder = regexp.MustCompile(`<[^>]*>`)
	digits      = regexp.MustCompile(`\d+`)
)

// pattern returns a knob's name with 1 for each of its numbers.
func pattern(name string) string { return digits.ReplaceAllString(name, "1") }

// builtInKnobs are the knobs that HTCondor reads, as patterns.
var builtInKnobs = sync.OnceValue(func() *lexicon {
	x := newLexicon()
	levels := strings.NewReplacer("<ACCESS-LEVEL>", "*", "<PERMISSION-LEVEL>", "*", "<N>", "1")
	for name := range entries(knobList) {
		name = pattern(levels.Replace(name))
		mark, words := "<SUBSYS>", daemons
		if strings.Contains(name, "*") {
			mark, words = "*", accessLevels
		}
		for word := range strings.FieldsSeq(words) {
			if name := strings.Replace(name, mark, word, 1); !strings.Contains(name, "<") {
				x.add(name)
			}
		}
	}
	for name := range config.Defaults() {
		x.add(pattern(name))
	}
	for _, name := range []string{"CONSUMPTION_GPUS", "MACHINE_RESOURCE_GPUS", "STARTD_EXPRS", "SUBMIT_EXPRS"} {
		x.add(name)
	}
	return x
})

// namedKnobs matches the knobs that have a name of the site's choosing inside.
var namedKnobs = sync.OnceValue(func() *regexp.Regexp {
	var patterns []string
	for name := range entries(knobList) {
		if name := strings.NewReplacer("<SUBSYS>", "", "<N>", "1").Replace(name); strings.Contains(name, "<") {
			patterns = append(patterns, placeholder.ReplaceAllString(name, ".+"))
		}
	}
	return anyOf(strings.Join(patterns, " "))
})

// knobTypes has "boolean" or "number" for the knobs that must be one.
var knobTypes = sync.OnceValue(func() map[string]string {
	types := map[string]string{}
	for line := range entries(typeList) {
		name, kind, _ := strings.Cut(line, " ")
		types[name] = kind
	}
	return types
})

// bareKnob returns a knob's name in upper case, less any prefix that picks a
// daemon or some slots.
func bareKnob(name string) string {
	name = strings.ToUpper(name)
	if prefix, rest, ok := strings.Cut(name, "."); ok && daemonNames[strings.ToLower(prefix)] {
		name = rest
	}
	if !strings.HasPrefix(name, "SLOT") || isBuiltInKnob(name) {
		return name
	}
	return slotPrefix.ReplaceAllString(name, "")
}

var daemonNames = wordSet(daemons)

func isBuiltInKnob(name string) bool { return builtInKnobs().names[strings.ToLower(pattern(name))] }

// knobUse is what all the configurations together do with names.
type knobUse struct {
	set        *lexicon        // the knobs that they set
	mentioned  map[string]bool // the words in values, in lower case, but for a knob's own name
	advertised map[string]bool // the knobs that go into ads, in lower case
	macros     *speller
	knobs      *speller
}

func newKnobUse(configs []*config.Config) knobUse {
	u := knobUse{set: newLexicon(), mentioned: map[string]bool{}, advertised: map[string]bool{}}
	for _, cfg := range configs {
		for name := range cfg.Names() {
			u.set.add(name)
			for _, d := range cfg.Definitions(name) {
				for word := range strings.FieldsFuncSeq(strings.ToLower(d.Text), func(r rune) bool { return !isWordRune(r) }) {
					u.mentioned[word] = u.mentioned[word] || !strings.EqualFold(word, name)
				}
			}
		}
	}
	if len(configs) > 0 {
		u.macros, u.knobs = newSpeller(u.set, builtInKnobs()), newSpeller(builtInKnobs())
	}
	return u
}

// loadsFunctions reports whether the site adds functions of its own.
func (u *knobUse) loadsFunctions() bool {
	return u.set.names["classad_user_libs"] || u.set.names["classad_user_python_modules"]
}

// isMacro reports whether another value refers to the knob.
func (u *knobUse) isMacro(name string) bool {
	return u.mentioned[strings.ToLower(bareKnob(name))] || u.mentioned[strings.ToLower(name)]
}

// checkSpelling finds a knob that nothing reads, and that is nearly one that
// HTCondor does.
func (s *site) checkSpelling(name string, d config.Definition) {
	bare := bareKnob(name)
	if d.Template != "" || isBuiltInKnob(bare) || s.knobs.isMacro(name) {
		return
	}
	if near := s.meantKnob(strings.ToUpper(name), bare); near != "" && !s.isOtherWord(strings.ToUpper(name), strings.ToUpper(near)) {
		s.add(d.Position, MisspeltKnob, "nothing reads "+clip(name), "write "+near)
	}
}

// isOtherWord reports whether two names differ by a word of its own, and not by
// a slip: SPOOL for POOL, or the name of a daemon that the site has added.
func (s *site) isOtherWord(name, near string) bool {
	words, nearWords := strings.Split(name, "_"), strings.Split(near, "_")
	for i, word := range words {
		if len(words) > 1 && len(words) == len(nearWords) && word != nearWords[i] &&
			(word[min(1, len(word)):] == nearWords[i] && isBuiltInKnob(word) || s.knobs.set.names[strings.ToLower(word)]) {
			return true
		}
	}
	return false
}

// meantKnob returns the knob that an unknown one misspells, or "".
func (s *site) meantKnob(name, bare string) string {
	prefix := strings.TrimSuffix(name, bare)
	if strings.HasPrefix(bare, "GROUP_") && s.groupKnobs != nil {
		if s.groupKnobs.knows(strings.ToLower(bare)) {
			return ""
		}
		if near := s.groupKnobs.correct(bare); near != "" {
			return prefix + near
		}
	}
	// CONSUMPTION_ takes any resource's name, which would hide CONSUMPTION_POLCY.
	resource, isConsumption := strings.CutPrefix(bare, "CONSUMPTION_")
	if namedKnobs().MatchString(pattern(bare)) && (!isConsumption || s.names.site.names[strings.ToLower(resource)]) {
		return ""
	}
	if near := s.knobs.knobs.correct(pattern(bare)); near != "" {
		return prefix + withNumberOf(bare, near)
	}
	if near := s.knobs.knobs.correct(pattern(name)); near != "" && strings.HasPrefix(prefix, "SLOT") {
		return withNumberOf(name, near)
	}
	if i := strings.LastIndexByte(bare, '_'); i > 0 && !strings.HasSuffix(bare, "S") && misspelling(bare[i+1:], []string{"LIMIT"}) != "" {
		return prefix + bare[:i] + "_LIMIT"
	}
	return ""
}

// withNumberOf puts the number from a name back into a pattern.
func withNumberOf(name, pattern string) string {
	if number := digits.FindString(name); number != "" {
		return digits.ReplaceAllString(pattern, number)
	}
	return pattern
}

// groupKnobs returns the knobs of the listed groups, or nil if there are none.
func groupKnobs(cfg *config.Config) *speller {
	groups, _ := cfg.List("GROUP_NAMES") // a failure is reported with the other knobs'
	if len(groups) == 0 {
		return nil
	}
	x := newLexicon()
	for _, group := range groups {
		for _, knob := range []string{"QUOTA", "QUOTA_DYNAMIC", "PRIO_FACTOR", "ACCEPT_SURPLUS", "AUTOREGROUP"} {
			x.add("GROUP_" + knob + "_" + group)
		}
	}
	return newSpeller(x)
}
