package forecast_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/matchmaking/forecast"
)

const (
	consuming = "CONSUMPTION_POLICY = True\nCLAIM_PARTITIONABLE_LEFTOVERS = False\n"
	quota     = "isUndefined(TARGET.SubmitterUserResourcesInUse) || TARGET.SubmitterUserResourcesInUse < 3"
	counted   = "(TotalSlots + (PartitionableSlot =?= true))"
)

// Each case has one note. Its lines of configuration, and the edit that its
// advice describes, must leave none of its kind, and still start jobs.
func TestCures(t *testing.T) {
	for _, c := range []struct {
		name, config, machines, jobs string
		kind                         forecast.Kind
		says                         string
		edit                         []string // old and new text, in the configuration or the jobs
	}{
		{
			name: "a limit with no cap", machines: "cpus=16,memory=16G", jobs: "limits=foo,count=15",
			kind: forecast.SlowStart, says: "15 such jobs take 15 cycles",
		},
		{
			name: "a licence on two machines", config: "MATLAB_LIMIT = 6", machines: "cpus=8,memory=16G,count=2",
			jobs: "limits=matlab,count=9",
			kind: forecast.SlowStart, says: "6 such jobs take 3 cycles",
		},
		{
			name: "a limit as an expression", config: "NET_LIMIT = 2", machines: "cpus=8,memory=16G",
			jobs: `count=8,+ConcurrencyLimits=toLower("NET")`,
			kind: forecast.Overrun, says: "concurrency limit net is reached",
		},
		{
			name: "a quota and leftovers", config: "START = " + quota, machines: "cpus=8,memory=16G,count=4",
			jobs: "count=40",
			kind: forecast.Overrun, says: "MATCHLIST_CACHING",
		},
		{
			name: "a quota and the cache", config: consuming + "START = " + quota,
			machines: "cpus=8,memory=16G,count=2", jobs: "count=20",
			kind: forecast.Overrun, says: "cached candidates",
		},
		{
			name: "TotalSlots", config: "START = TotalSlots <= 7", machines: "cpus=16,memory=16G", jobs: "count=10",
			kind: forecast.WastedMatch, says: counted, edit: []string{"TotalSlots", counted},
		},
		{
			name: "TotalSlots and consumption", config: consuming + "START = TotalSlots <= 7",
			machines: "cpus=16,memory=16G", jobs: "count=10",
			kind: forecast.WastedMatch, says: counted, edit: []string{"TotalSlots", counted},
		},
		{
			name: "START on the new slot", config: "START = Cpus > 1", machines: "cpus=4,memory=16G", jobs: "count=2",
			kind: forecast.WastedMatch, says: "DynamicSlot =?= true ||",
			edit: []string{"Cpus > 1", "(DynamicSlot =?= true || Cpus > 1)"},
		},
		{
			name: "a stale START", config: consuming + "START = DynamicSlot =?= true || NumDynamicSlots < 2",
			machines: "cpus=8,memory=16G", jobs: "count=6",
			kind: forecast.WastedMatch, says: "NUM_CLAIMS = 1",
		},
		{
			name: "rounding twice", config: consuming + "CONSUMPTION_MEMORY = quantize(RequestMemory, 5371)",
			machines: "cpus=8,memory=21484", jobs: "memory=5371,count=4",
			kind: forecast.WastedMatch, says: "MODIFY_REQUEST_EXPR_REQUESTMEMORY",
		},
		{
			name: "rounding past the slot",
			config: "MODIFY_REQUEST_EXPR_REQUESTMEMORY = quantize(RequestMemory, 65536)\n" +
				"MUST_MODIFY_REQUEST_EXPRS = True",
			machines: "cpus=8,memory=16G", jobs: "count=2",
			kind: forecast.WastedMatch, says: "REQUESTMEMORY round no further", edit: []string{"65536", "1024"},
		},
		{
			name: "consumption with leftovers", config: "CONSUMPTION_POLICY = True", machines: "cpus=8,memory=16G",
			jobs: "memory=1000,count=12",
			kind: forecast.WastedMatch, says: "false.The schedd claims leftovers",
		},
		{
			name:     "rounding twice, with leftovers",
			config:   "CONSUMPTION_POLICY = True\nCONSUMPTION_MEMORY = quantize(RequestMemory, 5371)",
			machines: "cpus=8,memory=21484", jobs: "memory=5371,count=8",
			kind: forecast.WastedMatch, says: "counted. The schedd claims leftovers",
		},
		{
			name:     "a stale START, with leftovers",
			config:   "CONSUMPTION_POLICY = True\nSTART = DynamicSlot =?= true || NumDynamicSlots < 2",
			machines: "cpus=8,memory=16G", jobs: "count=12",
			kind: forecast.WastedMatch, says: "NUM_CLAIMS = 1",
		},
		{
			name: "half a cpu", config: consuming + "NUM_CLAIMS = 8\nCONSUMPTION_CPUS = 0.5",
			machines: "cpus=2,memory=16G", jobs: "count=4",
			kind: forecast.WastedMatch, says: "ceiling(...) around CONSUMPTION_CPUS",
			edit: []string{"0.5", "ceiling(0.5)"},
		},
		{
			name: "usage in START, unguarded", config: "START = TARGET.SubmitterUserResourcesInUse < 3",
			machines: "cpus=2,memory=16G", jobs: "count=4",
			kind: forecast.WastedMatch, says: "isUndefined(SubmitterUserResourcesInUse) ||",
			edit: []string{"START = ", "START = isUndefined(SubmitterUserResourcesInUse) || "},
		},
		{
			name: "usage in a job, unguarded", config: "NUM_SLOTS = 2", machines: "cpus=2,memory=16G",
			jobs: "count=4,requirements=SubmitterUserPrio > 0",
			kind: forecast.WastedMatch, says: "isUndefined(SubmitterUserPrio) ||",
			edit: []string{"requirements=", "requirements=isUndefined(SubmitterUserPrio) || "},
		},
		{
			name: "usage in another job, unguarded", config: "NUM_SLOTS = 3", machines: "cpus=3,memory=16G",
			jobs: "count=2,requirements=SubmitterUserPrio > 0;count=1",
			kind: forecast.WastedMatch, says: "isUndefined(SubmitterUserPrio) ||",
			edit: []string{"requirements=", "requirements=isUndefined(SubmitterUserPrio) || "},
		},
		{
			name: "a limit that depends on the slot", config: "NUM_SLOTS = 2", machines: "cpus=2,memory=16G",
			jobs: `count=4,+ConcurrencyLimits=TARGET.OpSys`,
			kind: forecast.WastedMatch, says: "concurrency_limits in place of",
			edit: []string{"+ConcurrencyLimits=TARGET.OpSys", "limits=linux"},
		},
	} {
		t.Run(c.name, func(t *testing.T) {
			notes := must(run(t, newTrial(c.machines, c.jobs), c.config).Notes(t.Context()))
			if len(notes) != 1 || notes[0].Kind != c.kind {
				t.Fatalf("got %+v", notes)
			}
			lines := strings.Join(notes[0].Cure.Config, "\n")
			if all := notes[0].Message + notes[0].Cure.Advice + lines; !strings.Contains(all, c.says) {
				t.Errorf("%q does not say %q", all, c.says)
			}
			edit := strings.NewReplacer(c.edit...).Replace
			cured := run(t, newTrial(c.machines, edit(c.jobs)), edit(c.config)+"\n"+lines)
			for _, note := range must(cured.Notes(t.Context())) {
				if note.Kind == c.kind {
					t.Errorf("after the cure: %+v", note)
				}
			}
			if len(cured.Running()) == 0 {
				t.Error("after the cure, nothing starts")
			}
		})
	}
}

func TestSlowStartIsSeenInOneCycle(t *testing.T) {
	trial := newTrial("cpus=16,memory=16G", "limits=foo,count=15")
	trial.Cycles = 1
	notes := must(run(t, trial, "").Notes(t.Context()))
	if len(notes) != 1 || !strings.Contains(notes[0].Message, "At this rate 15 such jobs take 15 cycles") {
		t.Errorf("got %+v", notes)
	}
}

func TestNoFalseAlarms(t *testing.T) {
	for _, c := range []struct {
		config, jobs string
		strict       bool
	}{
		{jobs: "count=20"},
		{jobs: "limits=foo,count=2"},
		{jobs: "limits=foo,count=20", config: "FOO_LIMIT = 2"},
		{jobs: "limits=foo,count=20", config: "NUM_SLOTS = 4"},
		{jobs: "limits=foo,count=20", config: "START = TotalSlots <= 3 && (" + quota + ")", strict: true},
	} {
		trial := newTrial("cpus=4,memory=16G,count=2", c.jobs)
		trial.Strict = c.strict
		if notes := must(run(t, trial, c.config).Notes(t.Context())); len(notes) > 0 {
			t.Errorf("%+v: got %+v", c, notes)
		}
	}
}

// On the recordings of real pools, the lines of each cure make its note rarer.
func TestCuresOnRecordings(t *testing.T) {
	tried := 0
	for _, path := range must(filepath.Glob("../testdata/*/*/condor_config")) {
		trial, text := recordedTrial(t, filepath.Dir(path)), string(must(os.ReadFile(path)))
		for _, note := range must(run(t, trial, text).Notes(t.Context())) {
			if len(note.Cure.Config) == 0 {
				continue
			}
			tried++
			for _, left := range must(run(t, trial,
				text+"\n"+strings.Join(note.Cure.Config, "\n")).Notes(t.Context())) {
				needsEdit := strings.Contains(note.Cure.Advice, "In START, write")
				if left.Cure.Advice == note.Cure.Advice && (!needsEdit || left.Count >= note.Count) {
					t.Errorf("%s: %q leaves: %s", path, note.Cure.Config, left.Message)
				}
			}
		}
	}
	if tried < 10 {
		t.Errorf("only %d cures were tried", tried)
	}
}

func recordedTrial(t *testing.T, dir string) forecast.Trial {
	t.Helper()
	read := func(name string) []*classad.Ad {
		ads, _, err := classad.ReadFile(filepath.Join(dir, name))
		if err != nil && !os.IsNotExist(err) {
			t.Fatal(err)
		}
		return ads
	}
	trial := forecast.Trial{Cycles: 3, Now: time.Unix(1_800_000_000, 0)}
	trial.State.Slots, trial.State.Jobs, trial.State.Submitters = read("slots.ads"), read("jobs.ads"),
		read("priorities.ads")
	return trial
}

func TestSlowStartCountsOnlyJobsThatCanStart(t *testing.T) {
	for config, want := range map[string]string{
		"DB_LIMIT = 10": "At this rate 5 such jobs take 2 cycles",
		"":              "At this rate 24 such jobs take 8 cycles",
	} {
		trial := newTrial("cpus=8,memory=16G,count=3", "limits=db:2,count=100")
		trial.Cycles = 1
		notes := must(run(t, trial, config).Notes(t.Context()))
		if len(notes) != 1 || !strings.Contains(notes[0].Message, want) {
			t.Errorf("%s: got %+v", config, notes)
		}
	}
}

func TestIgnoredRank(t *testing.T) {
	const noCache = "NEGOTIATOR_MATCHLIST_CACHING = False"
	const emptiest = "NEGOTIATOR_PRE_JOB_RANK = 0\nNEGOTIATOR_POST_JOB_RANK = MY.Cpus * 100000 + MY.Memory\n"
	for config, want := range map[string]string{
		consuming + emptiest:                     noCache,
		"CONSUMPTION_POLICY = True\n" + emptiest: noCache + ";CLAIM_PARTITIONABLE_LEFTOVERS = False",

		consuming:                               "",
		consuming + emptiest + noCache:          "",
		consuming + emptiest + "NUM_CLAIMS = 1": "",
		consuming + "NEGOTIATOR_PRE_JOB_RANK = 0\nNEGOTIATOR_POST_JOB_RANK = 0": "",
		consuming + "NEGOTIATOR_PRE_JOB_RANK = random(100)":                     "",
	} {
		trial := newTrial("cpus=6,memory=12000,name=a;cpus=7,memory=14500,name=b;cpus=8,memory=17000,name=c",
			"count=10")
		got := ""
		for _, note := range must(run(t, trial, config).Notes(t.Context())) {
			if note.Kind == forecast.IgnoredRank {
				got = strings.Join(note.Cure.Config, ";")
			}
		}
		if got != want {
			t.Errorf("%s: got %q, want %q", config, got, want)
		}
	}
}
