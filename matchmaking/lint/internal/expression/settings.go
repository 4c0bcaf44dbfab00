package expression

import (
	"strings"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/internal/suggest"
	"github.com/classads-go/classads/matchmaking/internal/known"
)

// MeantSetting returns the setting of a job that an attribute's name misspells, or "".
// A request for a resource that the slots have is sound.
func (c *Checker) MeantSetting(name classad.Name) string {
	meant := meantSetting(name)
	if meant != "" && c.Slots.Has(classad.NewName(strings.TrimPrefix(name.Lower(), "request"))) {
		return ""
	}
	return meant
}

// MisspellsSetting reports whether [Checker.MeantSetting] could find a setting.
func MisspellsSetting(name classad.Name) bool { return meantSetting(name) != "" }

// jobSettings are the attributes by which a job asks for something.
var jobSettings = strings.Fields(`Requirements RequestCpus RequestMemory RequestDisk RequestGPUs
	PeriodicHold PeriodicRemove PeriodicRelease ConcurrencyLimits`)

// meantSetting returns the setting that an attribute's name misspells, or "".
func meantSetting(name classad.Name) string {
	lower := name.Lower()
	if len(lower) < len("requestcpu") || !strings.ContainsRune("rpc", rune(lower[0])) || known.Attributes().Has(lower) {
		return ""
	}
	// RequestTPUs is a resource of its own, and RequestedMemory a site's record of what was asked for.
	if rest, ok := strings.CutPrefix(lower, "request"); ok && (rest[1:] == "pus" || strings.HasPrefix(rest, "ed")) {
		return ""
	}
	meant, _ := suggest.Slip(name.String(), jobSettings)
	return meant
}
