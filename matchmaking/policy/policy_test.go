package policy_test

import (
	"errors"
	"fmt"
	"log"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/matchmaking"
	"github.com/classads-go/classads/matchmaking/config"
	"github.com/classads-go/classads/matchmaking/policy"
)

func Example() {
	cfg, err := config.Parse("site.conf", `
START = $(START) && TotalSlots <= 7
SOLVER_LIMIT = 10
NEGOTIATOR_IGNORE_JOB_RANKS = True
`, config.Options{})
	if err != nil {
		log.Fatal(err)
	}
	site, err := policy.Read(cfg)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(site.Policy.Limits)
	fmt.Println(site.Warnings[0])
	// Output:
	// map[solver:10]
	// site.conf:4: NEGOTIATOR_IGNORE_JOB_RANKS is not followed; it ignores the Rank of jobs
}

func apply(t *testing.T, text string, slots ...*classad.Ad) (*policy.Site, error) {
	t.Helper()
	cfg, err := config.Parse("site.conf", text, config.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return policy.Apply(cfg, slots)
}

func TestLimitsAndGroups(t *testing.T) {
	site, err := apply(t, `
DB.ORDERS_LIMIT = 2 * 2
CONCURRENCY_LIMIT_DEFAULT_db = 2
NEGOTIATOR.CONCURRENCY_LIMIT_DEFAULT = 1
GROUP_NAMES = sci.astro, sci, eng, ENG
GROUP_ACCEPT_SURPLUS = True
GROUP_ACCEPT_SURPLUS_eng = False
GROUP_QUOTA_sci = 0
GROUP_QUOTA_DYNAMIC_sci.astro = 0.5
GROUP_PRIO_FACTOR_eng = 10
STARTD.CLAIM_PARTITIONABLE_LEFTOVERS = False
`)
	if err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff(map[string]float64{"db.orders": 4, "db.*": 2, "*": 1}, site.Policy.Limits); diff != "" {
		t.Errorf("limits (-want +got):\n%s", diff)
	}
	groups := []matchmaking.Group{
		{Name: "sci", AcceptSurplus: true},
		{Name: "eng", Dynamic: true, Factor: 10},
		{Name: "sci.astro", Quota: 0.5, Dynamic: true, AcceptSurplus: true},
	}
	if diff := cmp.Diff(groups, site.Policy.Shares.Groups); diff != "" {
		t.Errorf("groups (-want +got):\n%s", diff)
	}
	want := matchmaking.Prediction{NoStartdLeftovers: true}
	if site.Policy.Predict != nil || *site.Predicting().Predict != want {
		t.Errorf("prediction: %+v", site.Prediction)
	}
}

func TestWarnings(t *testing.T) {
	for text, want := range map[string]string{
		`START = "Cpus > 1"`: "START is a string, not an expression; remove the quotes",
		"SOLVER_LIMIT = 1O":  "site.conf:1: SOLVER_LIMIT is not a number",
		"GROUP_NAMES = a.b":  "site.conf:1: GROUP_NAMES lacks the parent of a.b",

		"use policy:Always_Run_Jobs\nuse role:Execute": "",
	} {
		site, err := apply(t, text)
		if err != nil {
			t.Fatal(err)
		}
		if got := fmt.Sprint(site.Warnings); want == "" && len(site.Warnings) > 0 || !strings.Contains(got, want) {
			t.Errorf("%q warns %s, want %q", text, got, want)
		}
	}
}

func TestErrorsNameTheLine(t *testing.T) {
	slot := classad.MustParse(`[Name = "slot1@m"; PartitionableSlot = true]`)
	for _, line := range []string{
		"NEGOTIATOR_PRE_JOB_RANK = 1 +",
		"NEGOTIATOR_DEPTH_FIRST = maybe",
		"DEFAULT_PRIO_FACTOR = -1",
		"GROUP_QUOTA_DYNAMIC_a = 50",
		"MODIFY_REQUEST_EXPR_REQUESTMEMORY = quantize(",
	} {
		_, err := apply(t, "GROUP_NAMES = a\n"+line, slot)
		if e, ok := errors.AsType[*config.Error](err); !ok || e.Position.Line != 2 {
			t.Errorf("%s: %v", line, err)
		}
	}
}

func TestRoundingFollowsTheMachine(t *testing.T) {
	slot := func(memory int) *classad.Ad {
		return classad.MustParse(fmt.Sprintf(`[Name = "slot1@m"; PartitionableSlot = true; Requirements = true;
			Cpus = 4; DetectedCpus = 4; Memory = %d; DetectedMemory = %[1]d]`, memory))
	}
	job := classad.MustParse(`[RequestCpus = 1; RequestMemory = 100; Requirements = true]`)
	for text, want := range map[string][2]string{
		"MODIFY_REQUEST_EXPR_REQUESTMEMORY = " +
			"quantize(RequestMemory, $(DETECTED_MEMORY) / $(DETECTED_CPUS))": {"1000", "2000"},
		"MODIFY_REQUEST_EXPR_REQUESTMEMORY =": {"100", "100"},
		"":                                    {"128", "128"},
	} {
		site, err := apply(t, text, slot(4000), slot(8000))
		if err != nil {
			t.Fatal(err)
		}
		for i, ad := range site.Slots {
			if split, err := site.Policy.Split(ad, job); err != nil || split.Taken.Get("Memory").String() != want[i] {
				t.Errorf("%q gives %v, %v; want Memory=%s", text, split.Taken, err, want[i])
			}
		}
	}
}

func TestEachScheddHasItsSettings(t *testing.T) {
	site, err := apply(t, `
MAX_JOBS_RUNNING = 10 * 5
s1.MAX_JOBS_RUNNING = 0
other.SCHEDD_NAME = big@
other.ACCOUNTING_DOMAIN = campus
SYSTEM_PERIODIC_HOLD = RequestCpus > 8
SYSTEM_PERIODIC_REMOVE_NAMES = Old Broken
SYSTEM_PERIODIC_REMOVE_Old = QDate < 5
SYSTEM_PERIODIC_REMOVE_Broken = (
`)
	if err != nil {
		t.Fatal(err)
	}
	for name, want := range map[string]string{
		"": "50 ", "s2.example": "50 ", "S1.example": "0 ", "s1@ap.example": "0 ", "big@ap.example": "50 campus",
	} {
		s := site.Policy.Schedd(name)
		if got := fmt.Sprint(*s.MaxRunning, " ", s.Domain); got != want || len(s.Holds) != 2 {
			t.Errorf("schedd %q has %q and the holds %v, want %q", name, got, s.Holds, want)
		}
	}
	if got := fmt.Sprint(site.Notes); !strings.Contains(got, "Broken is not an expression") || len(site.Notes) > 1 {
		t.Errorf("notes: %s", got)
	}
}

func TestUndefinedIsNotTheDefault(t *testing.T) {
	state := matchmaking.State{
		Slots: []*classad.Ad{classad.MustParse(`[Name = "slot1@m"; Cpus = 1; Requirements = true]`)},
		Jobs:  []*classad.Ad{classad.MustParse(`[ClusterId = 1; ProcId = 0; Owner = "ann"; Requirements = true]`)},
	}
	for text, want := range map[string]int{
		"NEGOTIATOR_JOB_CONSTRAINT =": 1, "NEGOTIATOR_JOB_CONSTRAINT = undefined": 0,
		"NEGOTIATOR_SLOT_CONSTRAINT = UNDEFINED": 0, "NEGOTIATOR_SUBMITTER_CONSTRAINT = (undefined)": 0,
	} {
		site, err := apply(t, text)
		if err != nil {
			t.Fatal(err)
		}
		result, err := site.Policy.Negotiate(t.Context(), state)
		if err != nil {
			t.Fatal(err)
		}
		if len(result.Started) != want {
			t.Errorf("%s starts %d jobs, want %d", text, len(result.Started), want)
		}
	}
}
