package config

import (
	"iter"
	"maps"
	"slices"
	"strings"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/eval"
	"github.com/classads-go/classads/matchmaking/internal/macro"
	"github.com/classads-go/classads/matchmaking/release"
)

// A Config is a set of knobs, as one daemon on one machine sees them. It never
// changes, and is safe to share between goroutines. The zero Config sets nothing.
type Config struct {
	source    *source
	subsystem string  // a key
	localName string  // as given; empty if the daemon has none
	facts     Facts   // by key
	other     *Config // see WithDefaultsFor
	*reading
}

// A reading is the result of reading the files once.
type reading struct {
	table    *macro.Table
	warnings []Warning
	err      error

	// What the reading depended on, so that most views can share it.
	needs    needs
	prefixes map[string]bool // what precedes the dot in the keys that have one
}

// orDefault returns c, unless it is nil or the zero Config.
func (c *Config) orDefault() *Config {
	if c == nil || c.source == nil {
		return Default()
	}
	return c
}

// For returns the configuration as a daemon such as "STARTD" sees it: STARTD.X
// takes the place of X, and $(IsStartd) is true. Check [Config.Err].
func (c *Config) For(subsystem string) *Config {
	c = c.orDefault()
	return c.as(macro.Key(subsystem), c.localName)
}

// Named returns the configuration as a daemon with a local name sees it. Under
// the name "s1", s1.X takes the place of X, and of SCHEDD.X too. The empty name
// stands for none. Check [Config.Err].
func (c *Config) Named(localName string) *Config {
	c = c.orDefault()
	return c.as(c.subsystem, localName)
}

func (c *Config) as(subsystem, localName string) *Config {
	view := *c
	view.subsystem, view.localName = subsystem, localName
	if c.other != nil {
		view.other = c.other.as(subsystem, localName)
	}
	before, after := c.ownPrefixes(), view.ownPrefixes()
	matters := func(prefix string) bool {
		return c.prefixes[prefix] && slices.Contains(before, prefix) != slices.Contains(after, prefix)
	}
	if !slices.Equal(before, after) && (c.needs.daemon || slices.ContainsFunc(slices.Concat(before, after), matters)) {
		view.read()
	}
	return &view
}

// ownPrefixes returns the keys under which PREFIX.X takes the place of X, the
// stronger first.
func (c *Config) ownPrefixes() []string {
	if c.localName == "" {
		return []string{c.subsystem}
	}
	return []string{macro.Key(c.localName), c.subsystem}
}

// WithFacts returns the configuration as a machine with these facts sees it.
// It is cheap, unless a condition or a file name depends on a fact that
// changes; then the text is read again. Check [Config.Err].
func (c *Config) WithFacts(facts Facts) *Config {
	c = c.orDefault()
	view := *c
	view.facts = withKeys(c.facts, facts)
	if c.other != nil {
		view.other = c.other.WithFacts(facts)
	}
	if slices.ContainsFunc(c.needs.facts, func(fact string) bool { return view.facts[fact] != c.facts[fact] }) {
		view.read()
	}
	return &view
}

func withKeys(old, added Facts) Facts {
	facts := make(Facts, len(old)+len(added))
	maps.Copy(facts, old)
	for name, value := range added {
		facts[macro.Key(name)] = value
	}
	return facts
}

// WithDefaultsFor returns the configuration in which the knobs that only other
// sets count as set, to their defaults. No value changes. It is for comparing
// two policies on one dump of slots, where a knob that is left unset would stay
// as the ads have it.
func (c *Config) WithDefaultsFor(other *Config) *Config {
	view := *c.orDefault()
	view.other = nil
	if other != nil {
		view.other = other.orDefault()
	}
	return &view
}

// Counterpart returns the configuration given to [Config.WithDefaultsFor], for
// the same daemon and machine as c, or nil.
func (c *Config) Counterpart() *Config { return c.orDefault().other }

// Err returns the fault, if any, that [Config.For] or [Config.WithFacts] met on
// a path through the files that only this daemon or machine takes. Every
// lookup returns it too.
func (c *Config) Err() error { return c.orDefault().err }

// Warnings returns the doubts about the files, in the order they were read.
func (c *Config) Warnings() []Warning { return slices.Clone(c.orDefault().warnings) }

// MissingFacts returns the facts that conditions, file names and knobs' names
// asked for and were not given. The lines that needed them were passed over,
// unless the files hold a stand-in.
func (c *Config) MissingFacts() []string {
	c = c.orDefault()
	facts := slices.Clone(c.needs.facts)
	if c.other != nil {
		facts = append(facts, c.other.needs.facts...)
	}
	slices.Sort(facts)
	return slices.DeleteFunc(slices.Compact(facts), func(fact string) bool {
		_, given := c.facts[fact]
		return given
	})
}

// Env returns the [Options.Env] that the configuration was loaded with.
func (c *Config) Env() eval.Env { return c.orDefault().source.Env }

// Release returns the [Options.Release] that the configuration was loaded with.
func (c *Config) Release() release.Version { return c.orDefault().source.Release }

// Start returns the first line of the main file, which [Default] lacks.
func (c *Config) Start() classad.Position {
	paths := c.orDefault().source.paths
	if len(paths) == 0 || paths[0] == "" {
		return classad.Position{}
	}
	return classad.Position{File: paths[0], Line: 1}
}

// Names returns the knobs that the files set, in the order they were first set,
// then those from [Config.WithDefaultsFor]. After [Config.For] or
// [Config.Named], that daemon's prefix is dropped. No name comes twice.
func (c *Config) Names() iter.Seq[string] {
	c = c.orDefault()
	return func(yield func(string) bool) {
		seen := make(map[string]bool)
		for _, from := range [...]*Config{c, c.other} {
			if from == nil {
				return
			}
			for key, e := range from.table.All() {
				key = c.unprefixed(key)
				if !seen[key] && !yield(e.Name[len(e.Name)-len(key):]) {
					return
				}
				seen[key] = true
			}
		}
	}
}

func (c *Config) unprefixed(key string) string {
	prefix, rest, ok := strings.Cut(key, ".")
	if ok && slices.Contains(c.ownPrefixes(), prefix) {
		return rest
	}
	return key
}
