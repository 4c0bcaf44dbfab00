package suggest_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/classads-go/classads/internal/suggest"
)

func TestNearest(t *testing.T) {
	names := []string{"RequestMemory", "RequestGPUs", "RequestCpus", "Memory", "Cpus", "Arch", "OpSys", "HasDocker"}
	for name, want := range map[string]string{
		"RequestMemroy":            "RequestMemory",
		"requestmemor":             "RequestMemory",
		"RequestedMemory":          "RequestMemory",
		"request_memory":           "RequestMemory",
		"HAS_DOCKER":               "HasDocker",
		"RequestXpus":              "RequestCpus",
		"Memmory":                  "Memory",
		"Arhc":                     "Arch",
		"OpSys":                    "",
		"opsys":                    "",
		"Os":                       "",
		"Disk":                     "",
		"":                         "",
		strings.Repeat("a", 1<<20): "",
	} {
		got, ok := suggest.Nearest(name, slices.Values(names))
		if got != want || ok != (want != "") {
			t.Errorf("Nearest(%.20q) = %q, %v; want %q", name, got, ok, want)
		}
	}
}

func TestWithinCountsEdits(t *testing.T) {
	for name, edits := range map[string]int{"_start_": 0, "STATR": 1, "SART": 1, "STARTD": 1, "TSATR": 2, "ST": 3} {
		names := slices.Values([]string{"START"})
		if _, ok := suggest.Within(name, names, edits); !ok {
			t.Errorf("%s is not within %d edits of START", name, edits)
		}
		if _, ok := suggest.Within(name, names, edits-1); ok {
			t.Errorf("%s is within %d edits of START", name, edits-1)
		}
	}
}
