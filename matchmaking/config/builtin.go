package config

import (
	_ "embed"
	"iter"
	"strings"
	"sync"
)

// Version is the release of HTCondor whose language, defaults and templates
// this package has. It is what "if version" compares with.
const Version = "25.7.2"

var (
	//go:embed builtin/defaults.conf
	defaultsText string
	//go:embed builtin/templates.conf
	templatesText string
)

// defaults holds the built-in knobs by key.
var defaults = sync.OnceValue(func() map[string]*entry {
	table := make(map[string]*entry, strings.Count(defaultsText, "\n"))
	for name, raw := range Defaults() {
		table[key(name)] = &entry{name: name, raw: raw}
	}
	// A pool's daemons start as root.
	table["CONDORISADMIN"] = &entry{name: "CondorIsAdmin", raw: "true"}
	return table
})

// Defaults returns the knobs that HTCondor has built in, with their unexpanded
// values, some of which are empty. The daemons read other knobs too.
func Defaults() iter.Seq2[string, string] {
	return func(yield func(name, raw string) bool) {
		for line := range strings.Lines(defaultsText) {
			name, raw, ok := strings.Cut(line, " =")
			if ok && !yield(name, trim(raw)) {
				return
			}
		}
	}
}

// templates holds each template's text by category and name, as keys.
var templates = sync.OnceValue(func() map[string]map[string]string {
	table := make(map[string]map[string]string)
	for _, section := range strings.Split(templatesText, "\n[")[1:] {
		title, body, _ := strings.Cut(section, "]")
		category, name, _ := strings.Cut(key(title), ":")
		if table[category] == nil {
			table[category] = make(map[string]string)
		}
		table[category][name] = body
	}
	return table
})

// isDetected reports whether HTCondor sets the knob with this key from the
// machine that it runs on.
func isDetected(key string) bool {
	switch key {
	case "DETECTED_CPUS", "DETECTED_CORES", "DETECTED_PHYSICAL_CPUS", "DETECTED_MEMORY",
		"FULL_HOSTNAME", "HOSTNAME", "IP_ADDRESS", "IP_ADDRESS_IS_IPV6", "IPV4_ADDRESS", "IPV6_ADDRESS",
		"ARCH", "OPSYS", "OPSYSANDVER", "OPSYSLEGACY", "OPSYSLONGNAME", "OPSYSMAJORVER", "OPSYSNAME",
		"OPSYSSHORTNAME", "OPSYSVER", "UNAME_ARCH", "UNAME_OPSYS",
		"UTSNAME_MACHINE", "UTSNAME_NODENAME", "UTSNAME_RELEASE", "UTSNAME_SYSNAME", "UTSNAME_VERSION",
		"TILDE", "USERNAME", "REAL_UID", "REAL_GID", "PID", "PPID":
		return true
	}
	return false
}
