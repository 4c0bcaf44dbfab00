package policy_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/matchmaking"
	"github.com/classads-go/classads/matchmaking/policy"
)

// gapsOfRecording names the gaps of a recorded pool.
func gapsOfRecording(t *testing.T, dir string) string {
	t.Helper()
	text, err := os.ReadFile(filepath.Join(dir, "condor_config"))
	if err != nil {
		t.Fatal(err)
	}
	read := func(name string) []*classad.Ad {
		ads, _, err := classad.ReadFile(filepath.Join(dir, name))
		if err != nil {
			t.Fatal(err)
		}
		return ads
	}
	cfg := parse(t, string(text))
	site, err := policy.Apply(cfg, read("slots.ads"))
	if err != nil {
		t.Fatal(err)
	}
	return names(policy.Gaps(cfg, matchmaking.State{Slots: site.Slots, Jobs: read("jobs.ads")}, policy.OneMoment))
}

// A recording that a prediction gets wrong must have the cause named, and few others may
// have anything named.
func TestGapsOfRecordedPolicies(t *testing.T) {
	want := map[string]string{
		"curb-matchmaking":         "s1.CURB_MATCHMAKING",
		"global-prios-round-robin": "USE_GLOBAL_JOB_PRIOS",
		"late-materialization":     "JobMaterializeDigestFile",
		"no-weights-remainders":    "NEGOTIATOR_USE_SLOT_WEIGHTS",
		"start-vanilla-universe":   "START_VANILLA_UNIVERSE",
		"walltime-and-retire-time": "DaemonStartTime",

		// These are predicted, though other jobs or quotas could make the gap matter.
		"global-prios-groups":   "USE_GLOBAL_JOB_PRIOS",
		"gpu-backfill":          "SLOT_TYPE_2_PREEMPT",
		"job-attrs-child-lists": "STARTD_PARTITIONABLE_SLOT_ATTRS",
		"no-slot-weights":       "NEGOTIATOR_USE_SLOT_WEIGHTS",
		"portal-user":           "PREEMPT WANT_HOLD",
		"test-job-user":         "PREEMPT",
	}
	for _, folder := range []string{"sites", "fresh", "fresh/named"} {
		configs, err := filepath.Glob("../testdata/" + folder + "/*/condor_config")
		if err != nil || len(configs) == 0 {
			t.Fatalf("no recordings in %s: %v", folder, err)
		}
		for _, path := range configs {
			dir := filepath.Dir(path)
			got, name := gapsOfRecording(t, dir), filepath.Base(dir)
			if got != want[name] || got == "" && folder == "fresh/named" {
				t.Errorf("%s has the gaps %q, want %q", name, got, want[name])
			}
		}
	}
}
