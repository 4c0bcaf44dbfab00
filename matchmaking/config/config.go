package config

import (
	"io"
	"iter"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/eval"
)

// A Config is a set of knobs, as one daemon on one machine sees them. It never
// changes, and is safe to share between goroutines.
type Config struct {
	source    *source
	subsystem string  // a key
	facts     Facts   // by key
	other     *Config // see WithDefaultsFor
	*table
}

// A table is the result of reading the files once.
type table struct {
	entries  map[string]*entry // by key
	order    []string          // keys, as first set
	warnings []classad.Warning
	remarks  map[classad.Warning]bool // those warnings that are not traps
	err      error

	// What the reading depended on, so that most views can share it.
	readFacts     []string
	readSubsystem bool
	prefixes      map[string]bool
}

// An entry is the latest definition of a knob.
type entry struct {
	name     string
	raw      string
	written  Definition
	previous *entry
}

// Load reads the file at path and all that it leads to: includes,
// LOCAL_CONFIG_DIR and LOCAL_CONFIG_FILE. A fault in them is an [*Error].
func Load(path string, options Options) (*Config, error) {
	source := newSource(path, options)
	text, err := source.readFile(path)
	if err != nil {
		return nil, err
	}
	return source.load(text)
}

// Read is [Load] for a main file that comes from r. Its name appears in
// positions and decides $(CONFIG_ROOT).
func Read(name string, r io.Reader, options Options) (*Config, error) {
	source := newSource(name, options)
	text, err := source.decode(r)
	if err != nil {
		return nil, at(classad.Position{File: name}, err)
	}
	return source.load(text)
}

// Parse is [Read] for text in memory.
func Parse(name, text string, options Options) (*Config, error) {
	return Read(name, strings.NewReader(text), options)
}

// Default returns the configuration that sets nothing.
func Default() *Config { return newSource("", Options{}).config("") }

func (s *source) load(text string) (*Config, error) {
	c := s.config(text)
	if c.err != nil {
		return nil, c.err
	}
	return c, nil
}

func (s *source) config(text string) *Config {
	s.mainText = text
	c := &Config{source: s, subsystem: "TOOL", facts: withKeys(nil, s.Facts)}
	c.read()
	return c
}

// For returns the configuration as a daemon such as "STARTD" sees it: STARTD.X
// takes the place of X, and $(IsStartd) is true. Check [Config.Err].
func (c *Config) For(subsystem string) *Config {
	view := *c
	view.subsystem = key(subsystem)
	if c.other != nil {
		view.other = c.other.For(subsystem)
	}
	if view.subsystem != c.subsystem && (c.readSubsystem || c.prefixes[c.subsystem] || c.prefixes[view.subsystem]) {
		view.read()
	}
	return &view
}

// WithFacts returns the configuration as a machine with these facts sees it.
// It is cheap, unless a condition or a file name depends on a fact that
// changes; then the text is read again. Check [Config.Err].
func (c *Config) WithFacts(facts Facts) *Config {
	view := *c
	view.facts = withKeys(c.facts, facts)
	if c.other != nil {
		view.other = c.other.WithFacts(facts)
	}
	if slices.ContainsFunc(c.readFacts, func(fact string) bool { return view.facts[fact] != c.facts[fact] }) {
		view.read()
	}
	return &view
}

func withKeys(old, added Facts) Facts {
	facts := make(Facts, len(old)+len(added))
	maps.Copy(facts, old)
	for name, value := range added {
		facts[key(name)] = value
	}
	return facts
}

// WithDefaultsFor returns the configuration in which the knobs that only other
// sets count as set, to their defaults. No value changes. It is for comparing
// two policies on one dump of slots, where a knob that is left unset would stay
// as the ads have it.
func (c *Config) WithDefaultsFor(other *Config) *Config {
	view := *c
	view.other = other
	return &view
}

// Counterpart returns the configuration given to [Config.WithDefaultsFor], for
// the same daemon and machine as c, or nil.
func (c *Config) Counterpart() *Config { return c.other }

// sets reports whether the files set the knob with key k for this daemon.
func (c *Config) sets(k string) bool {
	return c != nil && (c.entries[k] != nil || c.entries[c.subsystem+"."+k] != nil)
}

// Err returns the fault, if any, that [Config.For] or [Config.WithFacts] met on
// a path through the files that only this daemon or machine takes. Every
// lookup returns it too.
func (c *Config) Err() error { return c.err }

// Warnings returns the doubts about the files, in the order they were read:
// mostly text that HTCondor misreads without a word.
func (c *Config) Warnings() []classad.Warning { return slices.Clone(c.warnings) }

// Traps returns the warnings that are of a mistake: all but those of "warning :"
// lines, and of lines that need a fact.
func (c *Config) Traps() []classad.Warning {
	return slices.DeleteFunc(c.Warnings(), func(w classad.Warning) bool { return c.remarks[w] })
}

// MissingFacts returns the facts that conditions, file names and knobs' names
// asked for and were not given. The lines that needed them were passed over.
func (c *Config) MissingFacts() []string {
	facts := slices.Clone(c.readFacts)
	if c.other != nil {
		facts = append(facts, c.other.readFacts...)
	}
	slices.Sort(facts)
	return slices.DeleteFunc(slices.Compact(facts), func(fact string) bool {
		_, given := c.facts[fact]
		return given
	})
}

// Env returns the [Options.Env] that the configuration was loaded with.
func (c *Config) Env() eval.Env { return c.source.Env }

// Names returns the knobs that the files set, in the order they were first set,
// then those from [Config.WithDefaultsFor]. After [Config.For], that daemon's
// prefix is dropped. No name comes twice.
func (c *Config) Names() iter.Seq[string] {
	return func(yield func(string) bool) {
		seen := make(map[string]bool)
		visit := func(k, name string) bool {
			if rest, ok := strings.CutPrefix(k, c.subsystem+"."); ok {
				k, name = rest, name[len(name)-len(rest):]
			}
			repeated := seen[k]
			seen[k] = true
			return repeated || yield(name)
		}
		for _, from := range [...]*Config{c, c.other} {
			if from == nil {
				return
			}
			for _, k := range from.order {
				if !visit(k, from.entries[k].name) {
					return
				}
			}
		}
	}
}

// find returns the definition that is in force for a key, or nil.
func (c *Config) find(k string) *entry {
	if c.prefixes[c.subsystem] {
		if e := c.entries[c.subsystem+"."+k]; e != nil {
			return e
		}
	}
	if isSubsystemFlag(k) {
		if e := defaults()[c.subsystem+"."+k]; e != nil {
			return e
		}
	}
	if e := c.entries[k]; e != nil {
		return e
	}
	if value, ok := c.facts[k]; ok {
		return &entry{name: k, raw: value}
	}
	switch {
	case k == "SUBSYSTEM" || k == "LOCALNAME":
		return &entry{name: k, raw: c.subsystem}
	case k == "CONFIG_ROOT" && c.source.mainPath != "":
		return &entry{name: k, raw: filepath.Dir(c.source.mainPath)}
	}
	return defaults()[k]
}

// isSubsystemFlag reports whether k is a knob like IsStartd.
func isSubsystemFlag(k string) bool {
	daemon, ok := strings.CutPrefix(k, "IS")
	return ok && defaults()[daemon+"."+k] != nil
}

// key returns a name in ASCII upper case, as tables hold it.
func key(name string) string {
	return strings.Map(func(r rune) rune {
		if 'a' <= r && r <= 'z' {
			return r - 'a' + 'A'
		}
		return r
	}, name)
}
