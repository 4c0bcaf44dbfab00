package explain_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/matchmaking"
	"github.com/classads-go/classads/matchmaking/config"
	"github.com/classads-go/classads/matchmaking/explain"
)

// These are parts of slot ads.
const (
	full     = "Cpus = 0; TotalSlotCpus = 4; "
	claimed  = `PartitionableSlot = false; State = "Claimed"; RemoteUser = "bo"; Rank = 0; CurrentRank = 0; `
	draining = `Draining = true; State = "Drained"; Requirements = false; `

	// Of two GPUs, the better one is in use by a job that the ads do not show.
	twoGPUs = `MachineResources = "Cpus Memory Disk GPUs"; GPUs = 1; TotalSlotGPUs = 2; AssignedGPUs = "a,b";
		AvailableGPUs = {GPUs_b}; GPUs_a = [Id = "a"; Capability = 8.0]; GPUs_b = [Id = "b"; Capability = 7.5]; `
	onGPU = "RequestGPUs = 1; Requirements = countMatches(MY.RequireGPUs, TARGET.AvailableGPUs) >= RequestGPUs; "
)

func TestMistakesAreMended(t *testing.T) {
	for _, test := range []struct{ slot, job, want string }{
		{
			"Memory = 6000", "RequestMemory = 8000",
			"if the job can run with 6000 MB of Memory; set RequestMemory = 6000 in the job, down from 8000",
		},
		{
			"HasTape = true", "Wants = Cpus > 0 && HasTap; Requirements = Wants",
			"if that is the name that was meant; change `HasTap` to `HasTape` in the job's Wants",
		},
		{
			`OpSys = "LINUX"`, "Wanted = 'LINUX'; Requirements = OpSys == Wanted",
			"change `LINUX` to `\"LINUX\"` in the job's Wanted",
		},
		{"", `Requirements = Memory > "2G"`, "change `Memory > \"2G\"` to `Memory > 2048` in the job's Requirements"},
		{"", "Requirements = MY.Memory > 9", "change `MY.Memory` to `TARGET.Memory` in the job's Requirements"},
		{
			"", `Requirements = regex("n", Name)`,
			"change `regex(\"n\", Name)` to `regexp(\"n\", Name)` in the job's Requirements",
		},
	} {
		r := must(explain.Job(t.Context(), ask(slots(test.slot), jobs(test.job))))
		if got := advice(r); got != test.want || r.Changes[0].Start == nil {
			t.Errorf("%s\n got: %s\nwant: %s", r.Answer, got, test.want)
		}
	}
}

// Some edit would start each of these jobs, and none is safe.
func TestCausesWithNoAdvice(t *testing.T) {
	for _, test := range []struct {
		slots     []string
		job, want string
	}{
		{nil, "", "the pool has no slots."},
		{[]string{""}, "RequestMemory = 9000",
			"the largest slot that suits it has 4096 MB in all, which is 4904 MB short."},
		{[]string{""}, "RequestDisk = 10 * 1024 * 1024 * 1024", "it needs 10 TB of Disk"},
		{[]string{""}, "RequestDisk = 1048576 + 1",
			"it needs 1 GB of Disk, and the largest slot that suits it has just under"},
		{[]string{""}, "RequestMemory = 5000; RequestCpus = 5", "it needs 5 Cpus"},
		{[]string{""}, "RequestGPUs = 1; Requirements = TARGET.GPUs >= RequestGPUs", "no slot has"},
		{[]string{"HasSocker = true"}, "Requirements = TARGET.HasDocker", "as no slot has HasDocker."},
		{[]string{"HAS_CVMFS_ams = true"}, "Requirements = HAS_CVMFS_cms", "as no ad has HAS_CVMFS_cms."},
		{[]string{"has_avx2 = true"}, "Requirements = has_avx", "as no ad has has_avx."},
		{[]string{`OS = "EL9"`}, `Requirements = OS == "EL8"`, `where the slot's OS is "EL9".`},
		{[]string{"Gen = 1", "Gen = 2"}, "Requirements = Gen > 5", "where the nearest slot's Gen is"},
		{
			[]string{"Gen = 1"}, "Requirements = Gen == 2 || " + strings.Repeat("Cpus > 0 && ", 20) + "Gen == 3",
			"no slot satisfies `Gen == 2 || Gen == 3`",
		},
		{[]string{"Start = TARGET.Paid"}, "", "as the job has no Paid."},
		{[]string{`Site = "a"; Start = TARGET.Site == "b"`}, "", "as the job has no Site."},
		{[]string{"Start = MY.Healthy"}, "Healthy = true", "as no slot has Healthy."},
		{[]string{"Start = Healthy =?= true"}, "", "where Healthy is missing."},
		{[]string{"Max = 60; Start = TARGET.Minutes < Max"}, "Minutes = 90", "Minutes is 90 and the slot's Max is 60."},
		{[]string{"Start = (TARGET.RequestGPUs ?: 0) > 0"}, "", "where the job's RequestGPUs is missing."},
		{[]string{"Start = false"}, "", "every slot's START is false."},
		{[]string{"Requirements = false"}, "", "every slot's Requirements is false, whatever the job."},
		{
			[]string{"ConsumptionCpus = 4 * TARGET.RequestCpus; ConsumptionMemory = 1; ConsumptionDisk = 1"},
			"RequestCpus = 2", "it needs 8 Cpus for its request of 2,",
		},

		{[]string{full, full, "Start = false"}, "",
			"the 2 slots that suit it are in use, and would take it once free;"},
		{[]string{"Memory = 900; TotalSlotMemory = 4096"}, "", "1024 MB of Memory, and the nearest has 900 MB free."},
		{[]string{claimed}, "", "the one slot that suits it, slot1@n0, is in use, and would take it once free."},
		{[]string{claimed + "RetirementTimeRemaining = 999"}, "", "would take it once free."},
		{[]string{claimed + "Rank = 1; RetirementTimeRemaining = 9"}, `Requirements = State == "Claimed"`,
			"are claimed"},
		{[]string{full + "Start = TARGET.Paid"}, "", "as the job has no Paid."},
		{[]string{full + "Start = Cpus > 0 && Memory > 0"}, "", "is in use, and would take it once free;"},
		{[]string{"Cpus = 1; TotalSlotCpus = 4; Start = DynamicSlot =?= true || Cpus > 2"}, "",
			"would take it once free."},

		{[]string{draining}, "", "the one slot that it fits, slot1@n0, is draining, and"},
		{[]string{draining + `DrainReason = "defrag"`, draining + full}, "",
			"the 2 slots that it fits are draining (defrag)"},
		{[]string{draining, "Start = false"}, "", "is draining"},
		{[]string{draining, full}, "", "slot1@n1, is in use"},
		{[]string{draining}, "Requirements = Cpus > 9", "no slot satisfies `Cpus > 9`"},

		{[]string{twoGPUs, ""}, onGPU + "RequireGPUs = Capability >= 8",
			"the GPUs that satisfy `Capability >= 8` are in use"},
		{[]string{"", twoGPUs}, onGPU + "RequireGPUs = Capability >= 9", "no GPU suits it"},
		{[]string{twoGPUs}, onGPU + "Least = 9; RequireGPUs = Capability >= Least",
			"is 8.0 (1), 7.5 (1) and the job's Least is 9"},
		{[]string{twoGPUs}, onGPU + "RequestGPUs = 2; RequireGPUs = Capability >= 8", "a slot has at most 1 of those"},
	} {
		r := must(explain.Job(t.Context(), ask(slots(test.slots...), jobs(test.job))))
		if !strings.Contains(r.Answer, test.want) || len(r.Changes) > 0 {
			t.Errorf("want %q and no change, got: %s %s", test.want, r.Answer, advice(r))
		}
	}
}

func TestAdsWithoutRequirements(t *testing.T) {
	cut := func(ads []*classad.Ad) []*classad.Ad {
		return []*classad.Ad{ads[0].Without(classad.NewName("Requirements"))}
	}
	for want, q := range map[string]explain.Question{
		"the job's ad has no Requirements":       ask(slots(""), cut(jobs(""))),
		"the ad of slot1@n0 has no Requirements": ask(cut(slots("")), jobs("")),
	} {
		if r := must(explain.Job(t.Context(), q)); !strings.Contains(r.Answer, want) || len(r.Changes) > 0 {
			t.Error(r.Answer, advice(r))
		}
	}
}

func TestSlotsWithRoomSayWhyTheyRefuse(t *testing.T) {
	pool := slots(full, "Start = TARGET.Paid", "Start = TARGET.Paid", draining, "Memory = 9; Start = false")
	r := must(explain.Job(t.Context(), ask(pool, jobs(""))))
	want := "[3 slots have room for it now, but refuse it: `TARGET.Paid` fails in the slot's Start (2); draining (1).]"
	if got := fmt.Sprint(r.Notes); got != want || r.OnceFree != 1 {
		t.Errorf("%d once free, and %s", r.OnceFree, got)
	}
}

func TestConfigurationTellsWhySlotsLackAnAttribute(t *testing.T) {
	for text, want := range map[string]string{
		"ScratchGB = 500":          "add STARTD_ATTRS = $(STARTD_ATTRS) ScratchGB",
		"STARTD_ATTRS = ScratchGB": "STARTD_ATTRS lists it, but no knob",
		"STARTD_CRON_JOBLIST = a, b\nSTARTD_CRON_b_PREFIX = Scratch": "the STARTD_CRON script b",
		"": "as no ad has ScratchGB.",
	} {
		q := ask(slots("Start = ScratchGB > 100"), jobs(""))
		q.Config = must(config.Parse("site.conf", text, config.Options{}))
		if r := must(explain.Job(t.Context(), q)); !strings.Contains(r.Answer, want) || len(r.Changes) > 0 {
			t.Errorf("%s: %s %s", text, r.Answer, advice(r))
		}
	}
}

// limited asks about the last of some jobs that each wait a cycle for their limit.
func limited(count int) explain.Question {
	q := ask(slots(""), jobs(slices.Repeat([]string{`ConcurrencyLimits = "db"`}, count)...))
	q.Policy.Predict = &matchmaking.Prediction{}
	return q
}

func TestSlowStartHasAWholeCure(t *testing.T) {
	r := must(explain.Job(t.Context(), limited(4)))
	const want = "configure CONSUMPTION_POLICY = True; configure CLAIM_PARTITIONABLE_LEFTOVERS = False"
	if got := advice(r); got != want || r.Changes[0].Start.Cycle != 1 || r.Start.Cycle != 4 {
		t.Errorf("%s %s", r.Answer, got)
	}
}

func TestJobsAheadUseUpWhatItWaitsFor(t *testing.T) {
	capped, crowded := limited(4), limited(5)
	capped.Policy.Limits = map[string]float64{"db": 3}
	for want, q := range map[string]explain.Question{"limit db is reached, with 3 of 3": capped, "once free": crowded} {
		if r := must(explain.Job(t.Context(), q)); !strings.Contains(r.Answer, want) || len(r.Changes) > 0 {
			t.Error(r.Answer, advice(r))
		}
	}
}

func TestTrialsKeepToTheirBudget(t *testing.T) {
	for trials, want := range map[int]string{-1: "0 true false false", 2: "1 false true false",
		3: "1 false true true"} {
		q := limited(4)
		q.Trials = trials
		r := must(explain.Job(t.Context(), q))
		if got := fmt.Sprint(r.Trials, r.OutOfTrials, r.Changes[0].Start != nil, r.Start != nil); got != want {
			t.Errorf("%d allowed: got %s, want %s", trials, got, want)
		}
	}
}

func TestSurplusIsOfferedOnACondition(t *testing.T) {
	q := ask(slots(""), jobs(`AccountingGroup = "a.ann"`, `AccountingGroup = "a.ann"`))
	q.Policy.Shares.Groups = []matchmaking.Group{{Name: "a", Quota: 1}}
	got := advice(must(explain.Job(t.Context(), q)))
	if !strings.HasPrefix(got, "if the group may") || !strings.HasSuffix(got, "GROUP_ACCEPT_SURPLUS_a = True") {
		t.Error(got)
	}
	if q.Policy.Shares.Groups[0].AcceptSurplus {
		t.Error("the policy was changed")
	}
}

// A dump can have a dynamic slot without the parent that says how large it could be.
func TestNoSmallerRequestWhileAParentIsUnknown(t *testing.T) {
	for machineCpus, wantChanges := range map[int]int{4: 1, 64: 0} {
		orphan := fmt.Sprintf(`%s Name = "slot1_1@big"; DynamicSlot = true; TotalCpus = %d`, claimed, machineCpus)
		r := must(explain.Job(t.Context(), ask(slots("", orphan), jobs("RequestCpus = 5"))))
		if len(r.Changes) != wantChanges || len(r.Notes) == wantChanges {
			t.Error(machineCpus, r.Notes, advice(r))
		}
	}
}
