package policy

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// key names a knob or an attribute as testdata/read.txt does.
func key(e *entry, name string) string {
	if e.Of == Knob {
		return "knob " + strings.ToLower(name)
	}
	return "attribute " + strings.ToLower(name)
}

func TestAllThatHTCondorReadsHasOneClass(t *testing.T) {
	classed := map[string]bool{}
	for _, e := range classes().entries {
		if !slices.Contains([]string{followed, followedOverTime, notFollowed, irrelevant}, e.Class) || e.Why == "" ||
			e.Of == Knob && e.isEverGap() && e.Daemon == "" {
			t.Errorf("the entry for %s is incomplete", e.Names)
		}
		for name := range strings.FieldsSeq(e.Names) {
			if classed[key(e, name)] {
				t.Errorf("%s has two classes", name)
			}
			classed[key(e, name)] = true
		}
	}
	read, err := os.ReadFile("testdata/read.txt")
	if err != nil {
		t.Fatal(err)
	}
	for _, line := range strings.Split(strings.TrimSpace(string(read)), "\n")[1:] {
		if !classed[strings.ToLower(line)] {
			t.Errorf("the %s has no class in classes.ads", line)
		}
	}
}

// A name that no code mentions cannot be followed.
func TestWhatIsFollowedIsInTheCode(t *testing.T) {
	var code strings.Builder
	err := filepath.WalkDir("..", func(path string, _ fs.DirEntry, err error) error {
		if err != nil || filepath.Ext(path) != ".go" || strings.HasSuffix(path, "_test.go") ||
			strings.Contains(path, "lint") {
			return err
		}
		text, err := os.ReadFile(path)
		code.Write(text)
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	lower := strings.ToLower(code.String())
	// The code puts these together, or a built-in default refers to them.
	indirect := strings.Fields(`RequestCpus AssignedGPUs COUNT_HYPERTHREAD_CPUS MACHINE_RESOURCE_GPUS UTSNAME_VERSION
		MACHINE_RESOURCE_INVENTORY_GPUS SLOT_TYPE_0_BACKFILL SLOT_TYPE_0_PARTITIONABLE
		NEGOTIATOR_CLASSAD_USER_MAP_NAMES JOB_TRANSFORM_NAMES SUBMIT_REQUIREMENT_NAMES`)
	for _, e := range classes().entries {
		for name := range strings.FieldsSeq(e.Names) {
			if e.Class == followed && !strings.Contains(name, "*") && !slices.Contains(indirect, name) &&
				!strings.Contains(lower, strings.ToLower(name)) {
				t.Errorf("%s is classed as followed, but no code reads it", name)
			}
		}
	}
}
