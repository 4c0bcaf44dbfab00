package matchmaking_test

import (
	"encoding/json"
	"errors"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/matchmaking"
	"github.com/classads-go/classads/matchmaking/config"
	"github.com/classads-go/classads/matchmaking/policy"
)

// A recording is what a real pool did.
type recording struct {
	Now       int64
	Compare   string
	Cycles    []recordedCycle
	Remaining map[string]map[string]float64

	dir string
}

type recordedCycle struct {
	Started   []recordedStart
	Preempted []string
}

type recordedStart struct {
	Job, Slot string
	Resources map[string]float64
}

func readRecording(t *testing.T, dir string) recording {
	t.Helper()
	r := recording{dir: dir}
	data, err := os.ReadFile(filepath.Join(dir, "expected.json"))
	if err == nil {
		err = json.Unmarshal(data, &r)
	}
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func (r recording) ads(t *testing.T, name string) []*classad.Ad {
	t.Helper()
	ads, _, err := classad.ReadFile(filepath.Join(r.dir, name))
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		t.Fatal(err)
	}
	return ads
}

func (r recording) config(t *testing.T) string {
	t.Helper()
	text, err := os.ReadFile(filepath.Join(r.dir, "condor_config"))
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

// start returns the policy of a configuration, and the recording's ads under it.
func (r recording) start(t *testing.T, configText string, predict bool) (matchmaking.Policy, matchmaking.State) {
	t.Helper()
	cfg, err := config.Parse("condor_config", configText, config.Options{})
	if err != nil {
		t.Fatal(err)
	}
	site, err := policy.Apply(cfg, r.ads(t, "slots.ads"))
	if err != nil {
		t.Fatal(err)
	}
	p := site.Policy
	if predict {
		p = site.Predicting()
	}
	p.Env.Now = func() time.Time { return time.Unix(r.Now, 0) }
	return p, matchmaking.State{Slots: site.Slots, Jobs: r.ads(t, "jobs.ads"), Submitters: r.ads(t, "priorities.ads")}
}

// replay runs as many cycles as were recorded, on the recording's ads.
func (r recording) replay(t *testing.T, configText string, predict bool) []*matchmaking.Result {
	t.Helper()
	p, state := r.start(t, configText, predict)
	var results []*matchmaking.Result
	for range r.Cycles {
		result, err := p.Negotiate(t.Context(), state)
		if err != nil || len(result.Problems) > 0 {
			t.Fatal(err, result.Problems)
		}
		results, state = append(results, result), result.State()
	}
	return results
}

// comparableAmounts drops zeros and Disk, to which HTCondor 23.9.6 adds a margin that
// 25.7.2 does not.
func comparableAmounts(amounts map[string]float64) map[string]float64 {
	amounts = maps.Clone(amounts)
	maps.DeleteFunc(amounts, func(name string, amount float64) bool { return name == "Disk" || amount == 0 })
	return amounts
}

func amountsOf(resources matchmaking.Resources) map[string]float64 {
	amounts := map[string]float64{}
	for name, amount := range resources.All() {
		amounts[name] = amount.Float64()
	}
	return amounts
}

func cyclesOf(results []*matchmaking.Result) []recordedCycle {
	cycles := make([]recordedCycle, len(results))
	for i, result := range results {
		for _, s := range result.Started {
			cycles[i].Started = append(cycles[i].Started, recordedStart{s.Job, s.Slot, amountsOf(s.Resources)})
			cycles[i].Preempted = append(cycles[i].Preempted, s.Preempted...)
		}
	}
	return cycles
}

var asRecorded = cmp.Options{
	cmpopts.EquateEmpty(),
	cmpopts.SortSlices(func(a, b recordedStart) bool { return a.Job < b.Job }),
	cmpopts.SortSlices(func(a, b string) bool { return a < b }),
	cmpopts.AcyclicTransformer("amounts", comparableAmounts),
}

// counts is what stays the same when timing decides which job runs where.
func counts(cycles []recordedCycle) [][]int {
	var all [][]int
	for _, c := range cycles {
		perMachine := map[string]int{}
		for _, s := range c.Started {
			_, machine, _ := strings.Cut(s.Slot, "@")
			perMachine[machine]++
		}
		all = append(all, append(slices.Sorted(maps.Values(perMachine)), len(c.Preempted)))
	}
	return all
}

func eachRecording(t *testing.T, test func(*testing.T, recording)) {
	t.Helper()
	paths, _ := filepath.Glob("testdata/*/*/expected.json")
	if len(paths) == 0 {
		t.Fatal("no recordings")
	}
	for _, path := range paths {
		dir := filepath.Dir(path)
		t.Run(filepath.Base(dir), func(t *testing.T) { test(t, readRecording(t, dir)) })
	}
}

func TestPredictionAgreesWithRealPools(t *testing.T) {
	eachRecording(t, func(t *testing.T, r recording) { //nolint:thelper // the body of a test
		results := r.replay(t, r.config(t), true)
		if r.Compare == "counts" {
			if diff := cmp.Diff(counts(r.Cycles), counts(cyclesOf(results))); diff != "" {
				t.Errorf("starts per machine (-recorded +predicted):\n%s", diff)
			}
			return
		}
		if diff := cmp.Diff(r.Cycles, cyclesOf(results), asRecorded); diff != "" {
			t.Errorf("cycles (-recorded +predicted):\n%s", diff)
		}
		remaining := map[string]map[string]float64{}
		for _, slot := range results[len(results)-1].Slots() {
			if slot.Partitionable {
				remaining[slot.Name] = amountsOf(slot.Free)
			}
		}
		if diff := cmp.Diff(r.Remaining, remaining, asRecorded); diff != "" {
			t.Errorf("remaining (-recorded +predicted):\n%s", diff)
		}
	})
}

func TestCyclesThatGoOnAgreeWithFreshOnes(t *testing.T) {
	eachRecording(t, func(t *testing.T, r recording) { //nolint:thelper // the body of a test
		want := cyclesOf(r.replay(t, r.config(t), true))
		p, state := r.start(t, r.config(t), true)
		var got []recordedCycle
		for result, err := range p.Cycles(t.Context(), state) {
			if err != nil {
				t.Fatal(err)
			}
			got = append(got, cyclesOf([]*matchmaking.Result{result})...)
			if len(got) == len(want) {
				break
			}
		}
		if diff := cmp.Diff(want, got, asRecorded); diff != "" {
			t.Errorf("cycles (-fresh +going on):\n%s", diff)
		}
	})
}

func TestEveryIdleJobHasAReason(t *testing.T) {
	eachRecording(t, func(t *testing.T, r recording) { //nolint:thelper // the body of a test
		for _, predict := range []bool{true, false} {
			first := r.replay(t, r.config(t), predict)[0]
			idle, err := first.Idle(t.Context())
			if err != nil {
				t.Fatal(err)
			}
			waiting := 0
			for _, job := range r.ads(t, "jobs.ads") {
				if status, _ := job.Lookup("JobStatus"); status.Equal(classad.Int(1).Expr()) {
					waiting++
				}
			}
			someTakeNoPart := strings.Contains(r.config(t), "NEGOTIATOR_JOB_CONSTRAINT")
			if got := len(idle) + len(first.Started); got > waiting || got < waiting && !someTakeNoPart {
				t.Errorf("predict=%v: %d jobs are started or explained, of %d", predict, got, waiting)
			}
			for _, job := range idle {
				if job.Refusal.Cause == 0 || !predict && job.Refusal.Cause == matchmaking.SplitOnce {
					t.Errorf("predict=%v: job %s is idle for %q", predict, job.Job, job.Refusal.Cause)
				}
			}
		}
	})
}

func TestConfigTurnsConsumptionPolicyOnAndOff(t *testing.T) {
	leftovers := readRecording(t, "testdata/scenarios/limit-leftovers")
	consumption := readRecording(t, "testdata/scenarios/limit-consumption")
	for name, test := range map[string]struct {
		dump, want recording
		extra      string
	}{
		"on":  {leftovers, consumption, ""},
		"off": {consumption, leftovers, "CONSUMPTION_POLICY = False\n"},
	} {
		test.dump.Cycles = test.want.Cycles
		got := cyclesOf(test.dump.replay(t, test.want.config(t)+test.extra, true))
		if diff := cmp.Diff(test.want.Cycles, got, asRecorded); diff != "" {
			t.Errorf("%s (-recorded +predicted):\n%s", name, diff)
		}
	}
}

func TestStrictAvoidsHTCondorsFaults(t *testing.T) {
	for name, want := range map[string][]int{
		"quota-leftovers":         {3, 0},
		"quota-consumption":       {3, 0},
		"quota-start-consumption": {6, 0},
		"limit-leftovers":         {8, 0, 0, 0},
		"totalslots-one-split":    {6, 0, 0, 0, 0, 0, 0, 0},
		"num-claims":              {15, 0, 0},
		"fairshare-static":        {15, 0},
	} {
		r := readRecording(t, filepath.Join("testdata/scenarios", name))
		var got []int
		for _, result := range r.replay(t, r.config(t), false) {
			got = append(got, len(result.Started))
			if len(result.Wasted)+len(result.Overruns) > 0 {
				t.Errorf("%s: wasted %v, overran %v", name, result.Wasted, result.Overruns)
			}
		}
		if !slices.Equal(got, want) {
			t.Errorf("%s starts %v jobs a cycle, want %v", name, got, want)
		}
	}
}

func TestPredictionNamesTheCureForAnOverrun(t *testing.T) {
	for name, want := range map[string]string{
		"quota-leftovers":   "CLAIM_PARTITIONABLE_LEFTOVERS = False",
		"quota-consumption": "NEGOTIATOR_MATCHLIST_CACHING = False",
	} {
		r := readRecording(t, filepath.Join("testdata/scenarios", name))
		overruns := r.replay(t, r.config(t), true)[0].Overruns
		if len(overruns) != 1 || overruns[0].Cure != want {
			t.Fatalf("%s: overruns %+v, want one cured by %s", name, overruns, want)
		}
		if again := r.replay(t, r.config(t)+want+"\n", true)[0].Overruns; len(again) > 0 {
			t.Errorf("%s: with %s, still %+v", name, want, again)
		}
	}
}
