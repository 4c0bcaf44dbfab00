package policy_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/matchmaking"
	"github.com/classads-go/classads/matchmaking/config"
	"github.com/classads-go/classads/matchmaking/policy"
)

func parse(t *testing.T, text string) *config.Config {
	t.Helper()
	cfg, err := config.Parse("site.conf", text, config.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return cfg
}

func names(gaps []policy.Gap) string {
	var all []string
	for _, g := range gaps {
		all = append(all, g.Name)
	}
	return strings.Join(all, " ")
}

func TestAKnobIsAGapOnlyWhenItMatters(t *testing.T) {
	for text, want := range map[string]string{
		"NEGOTIATOR_CROSS_SLOT_PRIOS = true":               "NEGOTIATOR_CROSS_SLOT_PRIOS",
		"NEGOTIATOR_CROSS_SLOT_PRIOS = FALSE\nPREEMPT = 0": "",
		"USE_RESOURCE_REQUEST_COUNTS = false":              "USE_RESOURCE_REQUEST_COUNTS",
		"USE_RESOURCE_REQUEST_COUNTS = 1":                  "",
		"use policy:Always_Run_Jobs\nuse role:Execute":     "",
		"SCHEDD.CURB_MATCHMAKING = TotalRunningJobs > 5":   "SCHEDD.CURB_MATCHMAKING",
		"STARTD.CURB_MATCHMAKING = TotalRunningJobs > 5":   "",
		"s1.CURB_MATCHMAKING = true":                       "s1.CURB_MATCHMAKING",
		"SLOT_TYPE_2_PREEMPT = Memory > 1":                 "SLOT_TYPE_2_PREEMPT",
		"SYSTEM_PERIODIC_VACATE_Long = JobStatus == 2":     "SYSTEM_PERIODIC_VACATE_Long",
		"NEGOTIATOR_MAX_TIME_PER_CYCLE = 1":                "NEGOTIATOR_MAX_TIME_PER_CYCLE",
		"NEGOTIATOR_MAX_TIME_PER_CYCLE = 60 * 60":          "",
		"NEGOTIATOR_USE_SLOT_WEIGHTS = false":              "",
		"s1.MAX_JOBS_RUNNING = 1\nsci.db_LIMIT = 1":        "",
		"n2.NEGOTIATOR_SLOT_CONSTRAINT = false":            "n2.NEGOTIATOR_SLOT_CONSTRAINT",
		"START_VANILLA_UNIVERSE = JOB.RequestCpus < 8":     "",
		"START_VANILLA_UNIVERSE = SLOT.Cpus < 8":           "START_VANILLA_UNIVERSE",
		"SYSTEM_PERIODIC_RELEASE = NumHolds < 3":           "",
		"MAX_JOBS_PER_OWNER = 1":                           "MAX_JOBS_PER_OWNER",
		"MAX_JOBS_PER_OWNER = 2":                           "",
		"CLAIM_WORKLIFE = 0\nSUSPEND = true":               "",

		"GROUP_NAMES = a\nNEGOTIATOR_USE_SLOT_WEIGHTS = false": "NEGOTIATOR_USE_SLOT_WEIGHTS",
		`PREEMPTION_REQUIREMENTS = MY.RemoteAutoregroup`:       "RemoteAutoregroup",
		"use policy:Desktop\nPREEMPT = false":                  "",
		"IS_OWNER = START =!= true":                            "IS_OWNER",
		"A = 1\nNEGOTIATOR_MATCH_EXPRS = A":                    "",
		"START = TARGET.NegotiatorMatchExprA == 1":             "NegotiatorMatchExprA",
		"START = time() - DaemonStartTime < 600":               "DaemonStartTime",
		"NEGOTIATOR_POST_JOB_RANK = DaemonStartTime":           "",
		`Unused = userMap("a", Owner)`:                         "",
		`START = userMap("a", Owner) == "x"`:                   `userMap("a")`,
	} {
		state := matchmaking.State{Jobs: []*classad.Ad{nil, nil}}
		if got := names(policy.Gaps(parse(t, text), state, policy.OneMoment)); got != want {
			t.Errorf("%q has the gaps %q, want %q", text, got, want)
		}
	}
}

func TestTheDefaultsHaveNoGaps(t *testing.T) {
	var dump strings.Builder
	for name, value := range config.Defaults() {
		readsMore := strings.HasPrefix(name, "LOCAL_CONFIG") || strings.HasPrefix(name, "AUTO_USE")
		if !readsMore && !strings.Contains(value, "\n") {
			fmt.Fprintf(&dump, "%s = %s\n", name, value)
		}
	}
	if gaps := policy.Gaps(parse(t, dump.String()), matchmaking.State{}, policy.OverTime); len(gaps) > 0 {
		t.Error(gaps)
	}
}

func TestASimulationHasOtherGaps(t *testing.T) {
	cfg := parse(t, "PREEMPT = true\nSUSPEND = true\nCLAIM_WORKLIFE = 0")
	for span, want := range map[policy.Span]string{policy.OneMoment: "PREEMPT", policy.OverTime: "SUSPEND"} {
		if got := names(policy.Gaps(cfg, matchmaking.State{}, span)); got != want {
			t.Errorf("span %v has the gaps %q, want %q", span, got, want)
		}
	}
}

func TestGapsInAds(t *testing.T) {
	state := matchmaking.State{
		Jobs: []*classad.Ad{
			classad.MustParse(`[MaxHosts = 4; CronMinute = 0]`),
			classad.MustParse(`[MaxHosts = 1; IsNoopJob = false; CronHour = undefined; JobUniverse = 5]`),
			classad.MustParse(`[MaxHosts = 2; JobStatus = 5; PeriodicRelease = NumHolds < 3; PeriodicRemove = a]`),
		},
		Slots: []*classad.Ad{classad.MustParse(`[WantAdRevaluate = true; Start = userMap(Table, Owner) == "x"]`)},
	}
	gaps := policy.Gaps(config.Default(), state, policy.OneMoment)
	if got := names(gaps); got != "MaxHosts CronMinute PeriodicRelease WantAdRevaluate userMap(Table)" {
		t.Fatalf("got %s", got)
	}
	const want = "MaxHosts, in 2 jobs, is not followed; it makes a job need several slots at once"
	if got := gaps[0].String(); got != want {
		t.Error(got)
	}
}

func TestDifferences(t *testing.T) {
	before := parse(t, "PREEMPT = a > 1\nSUSPEND = a>1\nNEGOTIATOR_CROSS_SLOT_PRIOS = false\nSCHEDD_DEBUG = D_ALL")
	after := parse(t, "SUSPEND = (A > 1)\nCLAIM_WORKLIFE = 0\nSTART = false")
	got := fmt.Sprint(policy.Differences(before, after, matchmaking.State{}, policy.OneMoment))
	want := "[site.conf:2: CLAIM_WORKLIFE changes from 1200 to 0, which is not followed; it limits how long a claim " +
		"takes new jobs site.conf:1: PREEMPT changes from a > 1 to False, which is not followed; it evicts the jobs " +
		"for which it is true]"
	if got != want {
		t.Errorf("got %s", got)
	}
	if got := policy.Differences(before, after, matchmaking.State{}, policy.OverTime); len(got) > 0 {
		t.Errorf("a simulation follows %v", got)
	}
}

func TestKnobsThatGivenAdsDoNotShow(t *testing.T) {
	after := parse(t, "NUM_SLOTS = 2\nJOB_TRANSFORM_a = SET A $(MY.B)")
	for want, state := range map[string]matchmaking.State{
		"": {}, "NUM_SLOTS": {Slots: []*classad.Ad{nil}}, "JOB_TRANSFORM_a": {Jobs: []*classad.Ad{nil}},
	} {
		var gaps []policy.Gap
		for _, d := range policy.Differences(config.Default(), after, state, policy.OverTime) {
			gaps = append(gaps, d.Gap)
		}
		if got := names(append(gaps, policy.Gaps(after, state, policy.OneMoment)...)); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func BenchmarkGaps(b *testing.B) {
	attrs := []classad.Attr{classad.NewAttr("MaxHosts", 1), classad.NewAttr("PeriodicHold", false)}
	for i := range 80 {
		x := classad.Int(int64(i)).Expr()
		if i%10 == 0 {
			x = classad.MustParseExpr(fmt.Sprintf("TARGET.Memory >= RequestMemory + %d", i))
		}
		attrs = append(attrs, classad.NewAttr(fmt.Sprint("Attr", i), x))
	}
	job := classad.NewAd(attrs...)
	var state matchmaking.State
	for i := range 200_000 {
		state.Jobs = append(state.Jobs, job.With(classad.NewAttr("ProcId", i)))
	}
	for b.Loop() {
		policy.Gaps(config.Default(), state, policy.OneMoment)
	}
}

func TestUserMapsComeFromTheConfiguration(t *testing.T) {
	const text = `
CLASSAD_USER_MAPDATA_Labs @=end
* ann optics
* /^lab(\d+)$/ room\1
@end
NEGOTIATOR_CLASSAD_USER_MAP_NAMES = Labs
NEGOTIATOR_PRE_JOB_RANK = userMap("labs", TARGET.Owner) is "optics"
`
	site, err := policy.Read(parse(t, text))
	if err != nil {
		t.Fatal(err)
	}
	x := classad.MustParseExpr(`{userMap("Labs", "ann"), userMap("Labs", "lab7"), userMap("Labs", "bo")}`)
	got, err := site.Policy.Env.Eval(x, nil, nil)
	if want := classad.MustParseExpr(`{"optics", "room7", undefined}`); err != nil || !got.Expr().Equal(want) {
		t.Errorf("got %v, %v", got, err)
	}
	if len(site.Warnings) > 0 {
		t.Error(site.Warnings)
	}

	// A slot's policy is evaluated by all three daemons.
	cfg := parse(t, text+`START = userMap("Labs", TARGET.Owner) is "optics"`)
	const want = "missing from SCHEDD_CLASSAD_USER_MAP_NAMES and STARTD_CLASSAD_USER_MAP_NAMES"
	if got := fmt.Sprint(policy.Unmodelled(cfg)); !strings.Contains(got, want) {
		t.Errorf("got %s", got)
	}
}
