package config

import (
	_ "embed"
	"iter"
	"strings"
	"sync"

	"github.com/classads-go/classads/matchmaking/internal/macro"
	"github.com/classads-go/classads/matchmaking/release"
)

var (
	//go:embed builtin/defaults.conf
	defaultsText string
	//go:embed builtin/templates.conf
	templatesText string
	//go:embed builtin/later-templates.conf
	laterTemplatesText string
)

// defaults holds the built-in knobs by key.
var defaults = sync.OnceValue(func() map[string]*macro.Entry {
	table := make(map[string]*macro.Entry, strings.Count(defaultsText, "\n"))
	for name, raw := range Defaults() {
		table[macro.Key(name)] = &macro.Entry{Name: name, Raw: raw}
	}
	// A pool's daemons start as root.
	table["CONDORISADMIN"] = &macro.Entry{Name: "CondorIsAdmin", Raw: "true"}
	return table
})

// Defaults returns the knobs that HTCondor has built in, with their unexpanded
// values, some of which are empty. The daemons read other knobs too.
func Defaults() iter.Seq2[string, string] {
	return func(yield func(name, raw string) bool) {
		for line := range strings.Lines(defaultsText) {
			name, raw, ok := strings.Cut(line, " =")
			if ok && !yield(name, macro.Trim(raw)) {
				return
			}
		}
	}
}

// A templateSet holds each template's text by category and name, as keys.
type templateSet = map[string]map[string]string

var (
	recordedTemplates = sync.OnceValue(func() templateSet { return parseTemplates(templatesText) })
	laterTemplates    = sync.OnceValue(func() templateSet { return parseTemplates(templatesText + laterTemplatesText) })
)

func templates(running release.Version) templateSet {
	if running.Has(release.MoreTemplates) {
		return laterTemplates()
	}
	return recordedTemplates()
}

func parseTemplates(text string) templateSet {
	set := make(templateSet)
	for _, section := range strings.Split(text, "\n[")[1:] {
		title, body, _ := strings.Cut(section, "]")
		category, name, _ := strings.Cut(macro.Key(title), ":")
		if set[category] == nil {
			set[category] = make(map[string]string)
		}
		set[category][name] = body
	}
	return set
}

// IsFact reports whether a knob is one of the [Facts], which HTCondor detects.
func IsFact(name string) bool { return isDetected(macro.Key(name)) }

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
