package matchmaking_test

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/eval"
	"github.com/classads-go/classads/funcs"
	mm "github.com/classads-go/classads/matchmaking"
	"github.com/classads-go/classads/matchmaking/internal/exprs"
)

func machines(n int, text string) []*classad.Ad {
	ads := make([]*classad.Ad, n)
	for i := range ads {
		ads[i] = pslot(fmt.Sprintf(`Name = "slot1@m%d"; %s`, i, text))
	}
	return ads
}

func cluster(id, n int, text string) []*classad.Ad {
	ads := make([]*classad.Ad, n)
	job := idleJob(fmt.Sprintf("ClusterId = %d; %s", id, text))
	for i := range ads {
		ads[i] = job.With(classad.NewAttr("ProcId", i))
	}
	return ads
}

// bothWays runs a test under a strict policy and under a prediction.
func bothWays(t *testing.T, p mm.Policy, test func(*testing.T, mm.Policy)) {
	t.Helper()
	t.Run("strict", func(t *testing.T) { test(t, p) })
	p.Predict = &mm.Prediction{}
	t.Run("predicted", func(t *testing.T) { test(t, p) })
}

func startsBySubmitter(result *mm.Result) map[string]int {
	counts := map[string]int{}
	for _, start := range result.Started {
		counts[start.Submitter]++
	}
	return counts
}

const consumes = "ConsumptionCpus = RequestCpus; ConsumptionMemory = RequestMemory; ConsumptionDisk = RequestDisk"

func TestLimitWeightsAddExactly(t *testing.T) {
	state := mm.State{Slots: machines(4, consumes), Jobs: cluster(1, 25, `ConcurrencyLimits = "Net:0.1"`)}
	bothWays(
		t,
		mm.Policy{Limits: map[string]float64{"NET": 2}},
		func(t *testing.T, p mm.Policy) { //nolint:thelper // a test's body
			if got := len(negotiate(t, p, state).Started); got != 20 {
				t.Errorf("a limit of 2 admits %d jobs of weight 0.1, want 20", got)
			}
		},
	)
}

func TestStrictShares(t *testing.T) {
	ann, bob := cluster(1, 30, ""), cluster(2, 30, `Owner = "bob"`)
	sci := cluster(3, 30, `AccountingGroup = "sci.cy"`)
	submitter := func(text string) []*classad.Ad { return []*classad.Ad{classad.MustParse("[" + text + "]")} }
	for name, test := range map[string]struct {
		groups     []mm.Group
		jobs       []*classad.Ad
		submitters []*classad.Ad
		want       map[string]int
	}{
		"by priority": {
			nil, slices.Concat(ann, bob), submitter(`Name = "bob"; Priority = 1500`),
			map[string]int{"ann": 12, "bob": 4},
		},
		"ceiling": {
			nil, slices.Concat(ann, bob), submitter(`Name = "ann"; Ceiling = 3`), map[string]int{"ann": 3, "bob": 13},
		},
		"floor": {
			nil, slices.Concat(ann, bob), submitter(`Name = "bob"; Priority = 1e9; Floor = 5`),
			map[string]int{"ann": 11, "bob": 5},
		},
		"quota": {[]mm.Group{{Name: "Sci", Quota: 5}}, sci, nil, map[string]int{"sci.cy": 5}},
		"surplus": {
			[]mm.Group{{Name: "sci", Quota: 5, AcceptSurplus: true}}, slices.Concat(sci, ann[:2]), nil,
			map[string]int{"sci.cy": 14, "ann": 2},
		},
		"autoregroup": {
			[]mm.Group{{Name: "sci", Quota: 0.25, Dynamic: true, Autoregroup: true}}, sci, nil,
			map[string]int{"sci.cy": 16},
		},
		"a quota that no job fits": {
			[]mm.Group{{Name: "sci", Quota: 3}}, cluster(3, 5, `AccountingGroup = "sci.cy"; RequestCpus = 4`), nil,
			map[string]int{},
		},
	} {
		p := mm.Policy{Shares: mm.Shares{Groups: test.groups}}
		got := startsBySubmitter(negotiate(t, p, mm.State{machines(2, ""), test.jobs, test.submitters}))
		if diff := cmp.Diff(test.want, got); diff != "" {
			t.Errorf("%s (-want +got):\n%s", name, diff)
		}
	}
}

func TestStrictHandsOutSlotsThatWeighNothing(t *testing.T) {
	result := negotiate(t, mm.Policy{}, mm.State{Slots: machines(2, "SlotWeight = 0"), Jobs: cluster(1, 20, "")})
	if len(result.Started) != 16 {
		t.Errorf("%d jobs start, want 16", len(result.Started))
	}
}

func TestTotalSlotsCountsTheWholeMachine(t *testing.T) {
	const capped = "TotalSlots = 2; Start = TotalSlots <= 5; "
	state := mm.State{
		Slots: []*classad.Ad{pslot(capped + "Cpus = 2"), pslot(capped + `Name = "slot2@m"`)},
		Jobs:  cluster(1, 9, ""),
	}
	if got := len(negotiate(t, mm.Policy{}, state).Started); got != 3 {
		t.Errorf("%d jobs start, want 3", got)
	}
}

func TestIdleReasons(t *testing.T) {
	static := `PartitionableSlot = false; Cpus = 1`
	for _, test := range []struct {
		policy    mm.Policy
		slot, job string
		submitter string
		want      mm.Cause
	}{
		{mm.Policy{}, "", "RequestCpus = 5", "", mm.ShortOfResource},
		{mm.Policy{}, "", "Requirements = Arch == 1", "", mm.JobRequirements},
		{mm.Policy{}, "Start = TotalSlots <= 2", "", "", mm.NewSlotRequirements},
		{mm.Policy{Predict: &mm.Prediction{}}, "Start = TotalSlots <= 2", "", "", mm.NewSlotRequirements},
		{mm.Policy{Predict: &mm.Prediction{}}, "Start = Cpus > 0", "RequestCpus = 8", "", mm.ShortOfResource},
		{mm.Policy{}, static, "", "", mm.SlotClaimed},
		{mm.Policy{Limits: map[string]float64{"*": 1}}, "", `ConcurrencyLimits = "x"`, "", mm.ConcurrencyLimit},
		{
			mm.Policy{Shares: mm.Shares{Groups: []mm.Group{{Name: "g", Quota: 1}}}}, "", `AccountingGroup = "g.ann"`,
			"", mm.GroupQuota,
		},
		{mm.Policy{}, "", "", "Ceiling = 1", mm.Ceiling},
		{mm.Policy{Predict: &mm.Prediction{NoLeftovers: true}}, "", "", "", mm.SplitOnce},
		{mm.Policy{Predict: &mm.Prediction{NoLeftovers: true}}, consumes + "; NumClaims = 1", "", "", mm.NumClaims},
	} {
		state := mm.State{
			machines(1, test.slot),
			cluster(1, 2, test.job),
			[]*classad.Ad{over(`Name = "ann"`, test.submitter)},
		}
		idle, err := negotiate(t, test.policy, state).Idle(t.Context(), "1.1")
		if err != nil || len(idle) != 1 || idle[0].Refusal.Cause != test.want {
			t.Errorf("[%s] [%s]: %+v, %v; want %v", test.slot, test.job, idle, err, test.want)
		}
	}
}

// bomb defines Bomb as an expression that takes 2^levels steps.
func bomb(levels int) string {
	text := "d0 = 1;"
	for i := 1; i <= levels; i++ {
		text += fmt.Sprintf("d%d = d%d + d%[2]d;", i, i-1)
	}
	return fmt.Sprintf("%s Bomb = d%d", text, levels)
}

// countingEnv has the functions tick, which counts its calls, and boom, which panics.
func countingEnv(calls *int) eval.Env {
	env := testEnv()
	env.MaxSteps = 200_000
	env.Funcs = funcs.Standard().With(
		funcs.Func{Name: "tick", Pure: true, Call: func(funcs.Context, []classad.Value) classad.Value {
			*calls++
			return classad.Bool(true)
		}},
		funcs.Func{Name: "boom", Call: func(funcs.Context, []classad.Value) classad.Value { panic("boom") }},
	)
	return env
}

func TestABadJobIsNamedAndChangesNothingElse(t *testing.T) {
	for name, bad := range map[string]string{
		"spent budget":                 bomb(40) + "; Requirements = tick() && Bomb",
		"bomb in Rank":                 bomb(40) + "; Rank = tick() + Bomb",
		"bomb that the slot reads":     bomb(40) + "; Project = tick() + Bomb",
		"cycle through the slot":       "Project = tick() && TARGET.Requirements",
		"text that the slot evaluates": `Code = "tick() + eval(Code)"`,
		"panic":                        "Requirements = tick() && boom()",
		"NaN request":                  `RequestMemory = real("NaN")`,
		"infinite request":             `RequestCpus = real("INF")`,
		"negative request":             "RequestDisk = -5",
		"huge request":                 "RequestMemory = 1e300",
		"NaN weight":                   `ConcurrencyLimits = "x:NaN"`,
		"negative weight":              `ConcurrencyLimits = "x:-1"`,
		"limits that are no text":      "ConcurrencyLimits = 7",
		"a slot among the jobs":        `MyType = "Machine"`,
		"duplicate id":                 "ClusterId = 1",
	} {
		t.Run(name, func(t *testing.T) {
			calls := 0
			slots, good := machines(
				300,
				consumes+"; Start = TARGET.Project =!= 0 && eval(TARGET.Code ?: \"1\")",
			), cluster(
				1,
				5,
				"",
			)
			bothWays(
				t,
				mm.Policy{Env: countingEnv(&calls)},
				func(t *testing.T, p mm.Policy) { //nolint:thelper // a test's body
					want := negotiate(t, p, mm.State{Slots: slots, Jobs: good})
					calls = 0
					got := negotiate(
						t,
						p,
						mm.State{Slots: slots, Jobs: append(good, cluster(2, 3, "JobPrio = 1; "+bad)...)},
					)
					if diff := cmp.Diff(want.Started, got.Started); diff != "" {
						t.Errorf("starts (-alone +beside the bad job):\n%s", diff)
					}
					if len(got.Problems) != 3 ||
						slices.ContainsFunc(got.Problems, func(p mm.Problem) bool { return p.Job == "" }) {
						t.Errorf("problems: %v; want the three jobs", got.Problems)
					}
					isCycle := strings.Contains(bad, "TARGET.Requirements") || strings.Contains(bad, "eval(")
					if !isCycle && calls > 50 {
						t.Errorf("evaluated %d times", calls)
					}
				},
			)
		})
	}
}

func TestABadSlotIsNamedAndChangesNothingElse(t *testing.T) {
	for name, bad := range map[string]string{
		"spent budget":            bomb(40) + "; Start = tick() && Bomb",
		"bomb that the job reads": bomb(40) + "; Site = tick() + Bomb",
		"bomb in its policy":      bomb(40) + "; ConsumptionCpus = tick() + Bomb",
		"cycle":                   "Start = Requirements",
		"panic":                   "Rank = boom()",
		"negative resource":       "Memory = -1",
		"infinite weight":         `SlotWeight = real("INF")`,
		"negative weight":         "SlotWeight = -1",
		"duplicate name":          `Name = "slot1@m0"`,
	} {
		t.Run(name, func(t *testing.T) {
			calls := 0
			good := machines(3, consumes+"; Rank = 0")
			var jobs []*classad.Ad
			for id := range 20 {
				jobs = append(
					jobs,
					cluster(id, 1, fmt.Sprintf("RequestDisk = %d; Requirements = TARGET.Site =!= 0", id+1))...)
			}
			bothWays(
				t,
				mm.Policy{Env: countingEnv(&calls)},
				func(t *testing.T, p mm.Policy) { //nolint:thelper // a test's body
					want := negotiate(t, p, mm.State{Slots: good, Jobs: jobs})
					calls = 0
					got := negotiate(
						t,
						p,
						mm.State{Slots: append(good, pslot(consumes+"; Rank = 1; "+bad)), Jobs: jobs},
					)
					if diff := cmp.Diff(want.Started, got.Started); diff != "" {
						t.Errorf("starts (-alone +beside the bad slot):\n%s", diff)
					}
					if len(got.Problems) != 1 || got.Problems[0].Slot == "" || calls > 6 {
						t.Errorf("evaluated %d times; problems: %v; want the slot", calls, got.Problems)
					}
				},
			)
		})
	}
}

func TestJobsOfTwoScheddsMayShareAnID(t *testing.T) {
	jobs := slices.Concat(cluster(1, 1, `GlobalJobId = "a#1.0"`), cluster(1, 1, `GlobalJobId = "b#1.0"`))
	result := negotiate(t, mm.Policy{}, mm.State{Slots: machines(1, ""), Jobs: jobs})
	if len(result.Started) != 2 || result.Started[1].Job != "b#1.0" {
		t.Errorf("started %v, problems %v", result.Started, result.Problems)
	}
}

func TestCancellingEndsACycle(t *testing.T) {
	bothWays(t, mm.Policy{}, func(t *testing.T, p mm.Policy) { //nolint:thelper // a test's body
		ctx, cancel := context.WithCancel(t.Context())
		calls := 0
		p.Env.Funcs = funcs.Standard().
			With(funcs.Func{Name: "stop", Call: func(funcs.Context, []classad.Value) classad.Value {
				calls++
				cancel()
				return classad.Bool(false)
			}})
		var jobs []*classad.Ad
		for id := range 300 {
			jobs = append(jobs, cluster(id, 1, fmt.Sprintf("RequestDisk = %d; Requirements = stop()", id+1))...)
		}
		_, err := p.Negotiate(ctx, mm.State{Slots: machines(1000, ""), Jobs: jobs})
		if !errors.Is(err, context.Canceled) || calls > 100_000 {
			t.Errorf("%v after %d evaluations", err, calls)
		}
	})
}

func TestInvalidPolicies(t *testing.T) {
	for want, p := range map[string]mm.Policy{
		"not a number":  {Limits: map[string]float64{"x": math.NaN()}},
		"is repeated":   {Limits: map[string]float64{"x": 1, "X": 2}},
		"not listed":    {Shares: mm.Shares{Groups: []mm.Group{{Name: "a.b"}}}},
		"listed twice":  {Shares: mm.Shares{Groups: []mm.Group{{Name: "a"}, {Name: "A"}}}},
		"has the quota": {Shares: mm.Shares{Groups: []mm.Group{{Name: "a", Quota: 2, Dynamic: true}}}},
		"out of range":  {Shares: mm.Shares{DefaultFactor: -1}},
	} {
		if _, err := p.Negotiate(t.Context(), mm.State{}); !errors.Is(err, mm.ErrPolicy) ||
			!strings.Contains(err.Error(), want) {
			t.Errorf("%v; want a policy error with %q", err, want)
		}
	}
}

func TestSubmitterAdsAsUserprioPrintsThem(t *testing.T) {
	state := mm.State{Slots: machines(1, ""), Jobs: cluster(1, 5, `User = "ann@example"`), Submitters: []*classad.Ad{
		over(`Name = "<none>"`, "IsAccountingGroup = true; Priority = 0.0; PriorityFactor = 0.0"),
		over(`Name = "ann"`, "Ceiling = 2"),
	}}
	if got := len(negotiate(t, mm.Policy{}, state).Started); got != 2 {
		t.Errorf("%d jobs start, want 2", got)
	}
	for _, bad := range []string{`Name1 = "ann"`, `Name = "ann"; Priority = -1`, `Name = "ann"; Floor = real("NaN")`} {
		if _, err := mm.Negotiate(t.Context(), mm.State{Submitters: []*classad.Ad{over("", bad)}}); err == nil {
			t.Errorf("[%s] is accepted", bad)
		}
	}
}

// cycles runs several and returns the last.
func cycles(t *testing.T, n int, p mm.Policy, state mm.State) (started int, last *mm.Result) {
	t.Helper()
	for range n {
		last = negotiate(t, p, state)
		started, state = started+len(last.Started), last.State()
	}
	return started, last
}

func TestStrictStartsWhatFitsAndNoMore(t *testing.T) {
	var small []mm.Group
	var spread []*classad.Ad
	for i := range 20 {
		small = append(small, mm.Group{Name: fmt.Sprint("g", i), Quota: 0.05, Dynamic: true, AcceptSurplus: true})
		spread = append(spread, cluster(i, 2, fmt.Sprintf(`AccountingGroup = "g%d.ann"`, i))...)
	}
	grouped := func(g mm.Group) mm.Policy { return mm.Policy{Shares: mm.Shares{Groups: []mm.Group{g}}} }
	const static, inGroup = "PartitionableSlot = false;", `AccountingGroup = "g.ann";`
	for name, test := range map[string]struct {
		policy      mm.Policy
		slots, jobs []*classad.Ad
		want        int
	}{
		"groups whose parts are below one job": {
			mm.Policy{Shares: mm.Shares{Groups: small}}, machines(2, ""), spread, 16,
		},
		"a quota that floating point rounds down": {
			grouped(mm.Group{Name: "g", Quota: 0.57, Dynamic: true}), machines(1, "Cpus = 10000"),
			cluster(1, 2, inGroup+"RequestCpus = 5700"), 1,
		},
		"a slot for regrouped jobs only": {
			grouped(mm.Group{Name: "g", Quota: 2, Autoregroup: true}), machines(1, "Start = SubmitterAutoregroup"),
			cluster(1, 4, inGroup), 4,
		},
		"a limit, with claimed slots out of sight": {
			mm.Policy{SlotConstraint: classad.MustParseExpr("PartitionableSlot"), Limits: map[string]float64{"x": 2}},
			machines(1, ""), cluster(1, 8, `ConcurrencyLimits = "x"`), 2,
		},
		"a resource that only one slot has": {
			mm.Policy{}, append(machines(2, "Cpus = 4"), pslot(`MachineResources = "Cpus Memory FPGAs"; FPGAs = 1`)),
			cluster(1, 3, "RequestFPGAs = 1"), 1,
		},
		"jobs that take no cpu, on a slot with none left": {
			mm.Policy{}, machines(1, "Cpus = 1; ConsumptionCpus = RequestCpus"),
			slices.Concat(cluster(1, 2, ""), cluster(2, 2, "RequestCpus = 0")), 3,
		},
		"GPUs that no slot has":           {mm.Policy{}, machines(1, ""), cluster(1, 1, "RequestGPUs = 1"), 0},
		"a static slot that is too small": {mm.Policy{}, machines(1, static), cluster(1, 1, "RequestCpus = 64"), 0},
		"a static slot of just the size": {
			mm.Policy{}, machines(1, static+"Cpus = 2 / 3.0"),
			cluster(1, 1, "RequestCpus = 2 / 3.0; Requirements = TARGET.Cpus >= RequestCpus"), 1,
		},
		"a claimed slot, in any letter case": {
			mm.Policy{}, machines(1, static+`State = "claimed"`), cluster(1, 1, ""), 0,
		},
		"a cycle that only one job reads": {
			mm.Policy{}, machines(2, "Odd = Odd"),
			slices.Concat(cluster(1, 1, "Requirements = TARGET.Odd"), cluster(2, 3, "")), 3,
		},
		"a job that names the slot's own policy": {
			mm.Policy{}, machines(2, `Start = MY[TARGET.Needs]; Fine = true`),
			slices.Concat(cluster(1, 1, `Needs = "Requirements"`), cluster(2, 3, `Needs = "Fine"`)), 3,
		},
	} {
		if got, _ := cycles(t, 3, test.policy, mm.State{Slots: test.slots, Jobs: test.jobs}); got != test.want {
			t.Errorf("%s: %d jobs start, want %d", name, got, test.want)
		}
	}
}

func TestAReservedSlotCountsAgainstACeiling(t *testing.T) {
	state := mm.State{
		Slots: machines(
			4,
			`PartitionableSlot = false; Cpus = 1; RemoteUser = "bob"; RetirementTimeRemaining = 9000; Rank = 1`,
		),
		Jobs: cluster(1, 4, ""), Submitters: []*classad.Ad{over(`Name = "ann"`, "Ceiling = 1")},
	}
	_, last := cycles(t, 4, mm.Policy{Preemption: mm.Preemption{Early: true}}, state)
	reserved := slices.DeleteFunc(
		last.State().Slots,
		func(ad *classad.Ad) bool { return exprs.Literal(ad, "PreemptingUser").Kind() != classad.StringKind },
	)
	if len(reserved) != 1 {
		t.Errorf("%d slots are reserved, want 1", len(reserved))
	}
}

func TestAPanicInSlotRoundingRefusesTheSlot(t *testing.T) {
	p := mm.Policy{SlotRounding: func(*classad.Ad) (mm.Rounding, error) { panic("boom") }}
	if problems := negotiate(t, p, mm.State{Slots: machines(1, "")}).Problems; len(problems) != 1 ||
		!errors.Is(problems[0], eval.ErrPanic) {
		t.Errorf("problems: %v", problems)
	}
}

func TestAJobWaitsForTheClaimedSlotThatSuitsIt(t *testing.T) {
	const static = "PartitionableSlot = false;"
	state := mm.State{
		Slots: append(machines(3, static+"Start = false"), pslot(static+`RemoteUser = "bob"`)),
		Jobs:  cluster(1, 1, ""),
	}
	if idle, err := negotiate(t, mm.Policy{}, state).Idle(t.Context()); err != nil ||
		idle[0].Refusal.Cause != mm.SlotClaimed {
		t.Errorf("%+v, %v", idle, err)
	}
}

func TestJobsShareAReasonOnlyIfTheyAgreeOnWhatItRead(t *testing.T) {
	// The ceiling ends the turn before either job is tried.
	state := mm.State{
		Slots:      machines(1, `Start = TARGET.Project == "a"`),
		Jobs:       slices.Concat(cluster(1, 1, `Project = "a"`), cluster(2, 1, `Project = "b"`)),
		Submitters: []*classad.Ad{over(`Name = "ann"`, "Ceiling = 0")},
	}
	idle, err := negotiate(t, mm.Policy{Predict: &mm.Prediction{}}, state).Idle(t.Context())
	if err != nil || idle[0].Refusal.Cause != mm.Ceiling || idle[1].Refusal.Cause != mm.SlotRequirements {
		t.Errorf("%v and %v, %v", idle[0].Refusal, idle[1].Refusal, err)
	}
}
