package config

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"github.com/classads-go/classads/matchmaking/internal/macro"
)

// needs are what some expansions depended on, beyond the files.
type needs struct {
	facts  []string // given or not
	daemon bool     // the subsystem or the local name
}

// scope returns the scope of c's knobs, which notes what is needed.
func (c *Config) scope(needed *needs) macro.Scope {
	return func(key string) (*macro.Entry, bool) {
		e := c.find(key)
		_, given := c.facts[key]
		isFact := (given || isDetected(key)) && (!e.IsWritten() || c.factWins(key))
		if isFact && !slices.Contains(needed.facts, key) {
			needed.facts = append(needed.facts, key)
		}
		if key == "SUBSYSTEM" || key == "LOCALNAME" || isSubsystemFlag(key) {
			needed.daemon = true
		}
		return e, e == nil && isDetected(key)
	}
}

// find returns the definition that is in force for a key, or nil.
func (c *Config) find(key string) *macro.Entry {
	switch key {
	case "SUBSYSTEM":
		return &macro.Entry{Name: key, Raw: c.subsystem}
	case "LOCALNAME":
		return &macro.Entry{Name: key, Raw: cmp.Or(c.localName, c.subsystem)}
	}
	e := c.written(key)
	if value, given := c.facts[key]; given && (e == nil || c.factWins(key)) {
		return &macro.Entry{Name: key, Raw: value}
	}
	if e != nil {
		return e
	}
	if isSubsystemFlag(key) && defaults()[c.subsystem+"."+key] != nil {
		return defaults()[c.subsystem+"."+key]
	}
	if key == "CONFIG_ROOT" && c.Start().File != "" {
		return &macro.Entry{Name: key, Raw: c.source.configRoot()}
	}
	return defaults()[key]
}

// factWins reports whether a fact, if given, beats a line that sets it. HTCondor
// detects a few again after reading the files (reinsert_specials in
// condor_config.cpp), and all those in a dump are another machine's.
func (c *Config) factWins(key string) bool {
	return key == "HOSTNAME" || key == "FULL_HOSTNAME" || c.table.Get("DETECTED_CPUS") != nil
}

// written returns the line of the files that sets a key for this daemon, or nil.
func (c *Config) written(key string) *macro.Entry {
	for _, prefix := range c.ownPrefixes() {
		// While the files are being read, the prefixes are not known yet.
		if c.prefixes != nil && !c.prefixes[prefix] {
			continue
		}
		if e := c.table.Get(prefix + "." + key); e != nil {
			return e
		}
	}
	if isSubsystemFlag(key) && defaults()[c.subsystem+"."+key] != nil {
		return nil
	}
	return c.table.Get(key)
}

// configRoot returns the main file's directory, as the files would name it.
func (s *source) configRoot() string {
	directory := filepath.Dir(s.paths[0])
	if s.Root == "" {
		return directory
	}
	root, _ := filepath.Abs(s.Root)
	absolute, _ := filepath.Abs(directory)
	if below, err := filepath.Rel(root, absolute); err == nil && filepath.IsLocal(below) {
		return filepath.ToSlash(filepath.Join("/", below))
	}
	return directory
}

// isSubsystemFlag reports whether key is that of a knob like IsStartd.
func isSubsystemFlag(key string) bool {
	daemon, ok := strings.CutPrefix(key, "IS")
	return ok && defaults()[daemon+"."+key] != nil
}
