package startd

import (
	"strconv"
	"strings"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/matchmaking/internal/exprs"
)

// factAttrs are the attributes that tell each fact, best first.
var factAttrs = map[string][]string{
	"DETECTED_CPUS":          {"DetectedCpus", "TotalCpus"},
	"DETECTED_CORES":         {"DetectedCpus", "TotalCpus"},
	"DETECTED_PHYSICAL_CPUS": {"DetectedPhysicalCpus"},
	"DETECTED_MEMORY":        {"DetectedMemory", "TotalMemory"},
	"FULL_HOSTNAME":          {"Machine"},
	"HOSTNAME":               {"Machine"},
	"ARCH":                   {"Arch"},
	"OPSYS":                  {"OpSys"},
	"OPSYSANDVER":            {"OpSysAndVer"},
	"OPSYSLEGACY":            {"OpSysLegacy"},
	"OPSYSLONGNAME":          {"OpSysLongName"},
	"OPSYSMAJORVER":          {"OpSysMajorVer"},
	"OPSYSNAME":              {"OpSysName"},
	"OPSYSSHORTNAME":         {"OpSysShortName"},
	"OPSYSVER":               {"OpSysVer"},
	"UTSNAME_MACHINE":        {"UtsnameMachine"},
	"UTSNAME_NODENAME":       {"UtsnameNodename"},
	"UTSNAME_RELEASE":        {"UtsnameRelease"},
	"UTSNAME_SYSNAME":        {"UtsnameSysname"},
}

// fact returns what a slot ad says of its machine, or "".
func fact(slot *classad.Ad, name string) string {
	for _, attr := range factAttrs[name] {
		v := exprs.Literal(slot, attr)
		if n, ok := v.Number(); ok {
			return strconv.FormatFloat(n, 'f', -1, 64)
		}
		if text, ok := v.Text(); ok && isPlain(text) {
			if name == "HOSTNAME" {
				text, _, _ = strings.Cut(text, ".")
			}
			return text
		}
	}
	return ""
}

// isPlain reports whether text from an ad can be pasted into a knob, a string
// or a file's name and stay a name.
func isPlain(text string) bool {
	const longest = 255
	return len(text) <= longest && !strings.Contains(text, "..") && !strings.ContainsFunc(text, func(r rune) bool {
		return r < ' ' || strings.ContainsRune(`"'\/$|&,=<>?`, r)
	})
}
