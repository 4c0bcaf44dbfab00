package matchmaking_test

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/classads-go/classads/classad"
	mm "github.com/classads-go/classads/matchmaking"
)

// These tests are of answers that must depend on nothing but the input, and be right under
// the default settings.

func TestACheapPatternIsNotRefusedForMeetingManySlots(t *testing.T) {
	var hosts []string
	for i := range 100 {
		hosts = append(hosts, fmt.Sprintf("host%d.rack12.cluster.physics.example.org", 9999+i))
	}
	pattern := strings.Join(hosts, "|")
	slots := machines(10_000, "")
	for i := range slots {
		host := fmt.Sprintf("host%d.rack12.cluster.physics.example.org", i)
		slots[i] = slots[i].With(classad.NewAttr("Machine", host))
	}
	for name, text := range map[string]string{
		"in Requirements": fmt.Sprintf("Requirements = regexp(%q, TARGET.Machine)", pattern),
		"in Rank":         fmt.Sprintf("Hosts = %q; Rank = regexp(Hosts, TARGET.Machine)", pattern),
	} {
		t.Run(name, func(t *testing.T) {
			p, job := mm.Policy{PreJobRank: classad.MustParseExpr("0")}, idleJob(text)
			bothWays(t, p, func(t *testing.T, p mm.Policy) { //nolint:thelper // a test's body
				result := negotiate(t, p, mm.State{Slots: slots, Jobs: []*classad.Ad{job}})
				if len(result.Started) != 1 || result.Started[0].Slot != "slot1@m9999" {
					t.Errorf("started %v, refused %v", result.Started, result.Problems)
				}
			})
			if c := mustClaim(t, newPool(t, p, slots...), job); c.Slot != "slot1@m9999" {
				t.Errorf("claimed %s", c.Slot)
			}
		})
	}
}

func TestAJobIsNotJudgedByAnotherThatIsSpeltOtherwise(t *testing.T) {
	for _, test := range []struct{ slot, job, first, second string }{
		{"", `Requirements = unparse(W) =?= "Foo"`, "foo", "Foo"},
		{`Start = TARGET.X =?= "Foo + 1"`, "X = unparse(W)", "foo + 1", "Foo + 1"},
		{"", `Requirements = unparse(W) =?= "toUpper(X)"`, "toupper(X)", "toUpper(X)"},
		{"", `Requirements = string(W) =?= string([A = 1])`, "[a = 1]", "[A = 1]"},
		{`ConsumptionCpus = TARGET.X =?= "Foo" ? 1 : 99`, "X = unparse(W)", "foo", "Foo"},
	} {
		jobs := slices.Concat(cluster(1, 1, test.job+"; W = "+test.first), cluster(2, 1, test.job+"; W = "+test.second))
		slots := machines(3, test.slot)
		started := negotiate(t, mm.Policy{}, mm.State{Slots: slots, Jobs: jobs}).Started
		if len(started) != 1 || started[0].Job != "2.0" {
			t.Errorf("%+v: a cycle starts %v", test, started)
		}
		pool := newPool(t, mm.Policy{}, slots...)
		_, firstErr := pool.Claim(t.Context(), jobs[0])
		if _, err := pool.Claim(t.Context(), jobs[1]); firstErr == nil || err != nil {
			t.Errorf("%+v: a pool answers %v, and then %v", test, firstErr, err)
		}
	}
}

func TestAmountsCannotBeComparedByAddress(t *testing.T) {
	for _, holder := range []any{mm.Amount{}, mm.SubmitterUse{}, mm.GroupUse{}} {
		if kind := reflect.TypeOf(holder); kind.Comparable() {
			t.Errorf("== compiles for %v", kind)
		}
	}
}

func TestAPolicyFieldThatIsUndefinedIsNotTheDefault(t *testing.T) {
	undefined := classad.MustParseExpr("undefined")
	// By default the job goes to the smaller slot or else the faster, and has its memory rounded up.
	slots := []*classad.Ad{
		pslot(`Name = "first"; Rank = 0; SlotID = 1`),
		pslot(`Name = "fast"; Rank = 0; SlotID = 1; KFlops = 5000`),
		pslot(`Name = "small"; Rank = 0; SlotID = 1; Cpus = 4`),
	}
	for name, test := range map[string]struct {
		policy mm.Policy
		want   string
	}{
		"none":           {mm.Policy{}, "small Cpus=2 Memory=1024 Disk=1024 2"},
		"JobConstraint":  {mm.Policy{JobConstraint: undefined}, ""},
		"SlotConstraint": {mm.Policy{SlotConstraint: undefined}, ""},
		"PreJobRank":     {mm.Policy{PreJobRank: undefined}, "fast Cpus=2 Memory=1024 Disk=1024 2"},
		"both ranks": {
			mm.Policy{PreJobRank: undefined, PostJobRank: undefined}, "first Cpus=2 Memory=1024 Disk=1024 2",
		},
		"Rounding": {
			mm.Policy{Rounding: mm.Rounding{Memory: undefined, Disk: undefined}}, "small Cpus=2 Memory=1000 Disk=10 2",
		},
		"SlotWeight": {mm.Policy{SlotWeight: undefined}, "small Cpus=2 Memory=1024 Disk=1024 1"},
	} {
		got := ""
		state := mm.State{Slots: slots, Jobs: cluster(1, 1, "RequestCpus = 2")}
		for _, s := range negotiate(t, test.policy, state).Started {
			got = fmt.Sprint(s.Slot, " ", s.Resources, s.Cost)
		}
		if got != test.want {
			t.Errorf("%s: started %q, want %q", name, got, test.want)
		}
	}
}

func assignedGPUs(c *mm.Claim) string { return textOf(c.Ad, "AssignedGPUs") }

func TestAnAdoptedJobKeepsItsDevices(t *testing.T) {
	const slot = `GPUs = 3; AssignedGPUs = "g0,g1,g2"; AvailableGPUs = {[Id = "g0"], [Id = "g1"], [Id = "g2"]}`
	for adopted, free := range map[string][]string{
		`RequestGPUs = 1; AssignedGPUs = "g1"`:     {"g0", "g2"},
		`RequestGPUs = 2; AssignedGPUs = "g2, g1"`: {"g0"},
		`RequestGPUs = 1; AssignedGPUs = "g0,g2"`:  {"g1"},
		`AssignedGPUs = "g1"`:                      {"g0", "g2"},
	} {
		pool := newPool(t, mm.Policy{}, pslot(slot))
		if _, err := pool.Adopt(idleJob(adopted), "slot1@m"); err != nil {
			t.Fatal(err)
		}
		for _, pool := range []*mm.Pool{restart(t, mm.Policy{}, pool), pool} {
			var got []string
			for _, job := range cluster(2, 3, "RequestGPUs = 1") {
				if c, err := pool.Claim(t.Context(), job); err == nil {
					got = append(got, assignedGPUs(c))
				}
			}
			if !slices.Equal(got, free) {
				t.Errorf("beside [%s], jobs get %v, want %v", adopted, got, free)
			}
		}
	}
}

// admitted counts the jobs of ten that some slots take, in a cycle and in a pool.
func admitted(t *testing.T, p mm.Policy, job string, slots ...*classad.Ad) (inCycle, inPool int) {
	t.Helper()
	pool, jobs := newPool(t, p, slots...), cluster(1, 10, job)
	for _, job := range jobs {
		if _, err := pool.Claim(t.Context(), job); err == nil {
			inPool++
		}
	}
	return len(negotiate(t, p, mm.State{Slots: slots, Jobs: jobs}).Started), inPool
}

func TestHandMadeSlotsKeepTheirStart(t *testing.T) {
	const base = `Name = "n"; PartitionableSlot = true; Cpus = 16; Memory = 64000; Requirements = true`
	for text, want := range map[string]int{
		"Start = false":                                            0,
		"Start = undefined":                                        0,
		"Start = false; PartitionableSlot = false":                 0,
		`Start = TARGET.Owner == "bob"; Requirements = Cpus > 0`:   0,
		"Start = false; Requirements = TARGET.Start =!= false":     0,
		"Start = TARGET.ProcId < 3":                                3,
		"Start = false; Requirements = Start || TARGET.ProcId < 2": 2,
		"Start = TotalSlots <= 7":                                  6,
		"Requirements = TotalSlots <= 7":                           6,
		"Requirements = Few; Few = MY.TotalSlots <= 3":             2,
	} {
		if inCycle, inPool := admitted(t, mm.Policy{}, "", over(base, text)); inCycle != want || inPool != want {
			t.Errorf("[%s] takes %d jobs in a cycle and %d in a pool, want %d", text, inCycle, inPool, want)
		}
	}
	first, second := over(base, `Name = "a@m"; Start = TotalSlots <= 7`), over(base, `Name = "b@m"; Start = false`)
	if inCycle, inPool := admitted(t, mm.Policy{}, "", first, second); inCycle != 5 || inPool != 5 {
		t.Errorf("a machine of two slots takes %d jobs in a cycle and %d in a pool, want 5", inCycle, inPool)
	}
}

func TestAJobWaitsForAResourceThatNoSlotHas(t *testing.T) {
	fpga := pslot(`Name = "fpga"; MachineResources = "Cpus Memory FPGAs"; FPGAs = 1`)
	plain := []*classad.Ad{pslot(""), pslot(`Name = "static"; PartitionableSlot = false`)}
	for name, takeAway := range map[string]func(*mm.Pool) error{
		"removed": func(pool *mm.Pool) error { _, err := pool.Remove("fpga"); return err },
		"updated": func(pool *mm.Pool) error { return pool.Update(pslot(`Name = "fpga"`)) },
	} {
		pool, job := newPool(t, mm.Policy{}, append(plain, fpga)...), idleJob("RequestFPGAs = 1")
		pool.Release(mustClaim(t, pool, job))
		if err := takeAway(pool); err != nil {
			t.Fatal(err)
		}
		for _, pool := range []*mm.Pool{restart(t, mm.Policy{}, pool), pool} {
			if c, err := pool.Claim(t.Context(), job); !errors.Is(err, mm.ShortOfResource) {
				t.Errorf("once the FPGA slot is %s: %+v, %v", name, c, err)
			}
		}
	}
	for job, want := range map[string]int{"RequestFPGAs = 1": 0, "RequestFPGAs = 0": 9, `RequestedChroot = "x"`: 9} {
		if inCycle, inPool := admitted(t, mm.Policy{}, job, plain...); inCycle != want || inPool != want {
			t.Errorf("%d jobs with %s start in a cycle and %d in a pool, want %d", inCycle, job, inPool, want)
		}
	}
}

func TestOneBadLimitOfARunningJobUncountsNoOther(t *testing.T) {
	p, waiting := mm.Policy{Limits: map[string]float64{"solver": 1}}, cluster(2, 1, `ConcurrencyLimits = "solver"`)
	for _, list := range []string{"solver, other:-1", "other:x, solver", "a:NaN, Solver, b:1e99", "solver:-1"} {
		limits := fmt.Sprintf("ConcurrencyLimits = %q", list)
		pool := newPool(t, p, pslot(""))
		if _, err := pool.Adopt(idleJob(limits), "slot1@m"); err != nil {
			t.Fatal(err)
		}
		for _, pool := range []*mm.Pool{restart(t, p, pool), pool} {
			if _, err := pool.Claim(t.Context(), waiting[0]); !errors.Is(err, mm.ConcurrencyLimit) {
				t.Errorf("beside an adopted job with %q: %v", list, err)
			}
		}
		claimed := pslot(`Name = "static"; PartitionableSlot = false; RemoteUser = "bob";` + limits)
		state := mm.State{Slots: []*classad.Ad{claimed, pslot("")}, Jobs: waiting}
		if got := negotiate(t, p, state).Started; got != nil {
			t.Errorf("beside a slot with %q, a cycle starts %v", list, got)
		}
	}
}

func describeClaims(pool *mm.Pool) []string {
	var lines []string
	for _, c := range pool.Claims() {
		lines = append(lines, fmt.Sprint(c.Job, " ", c.Submitter, " ", c.Slot, " ", c.Resources, " ", assignedGPUs(c)))
	}
	return lines
}

func TestSlotsWhoseDynamicSlotsCouldShareANameSurviveARestart(t *testing.T) {
	for _, names := range [][]string{{"n", "slot@n"}, {"slot@n", "n"}, {"slot1@n", "slot1_1@n"}, {"n", "slot_1@n"}} {
		pool := newPool(
			t,
			mm.Policy{},
			pslot(fmt.Sprintf("Name = %q", names[0])),
			pslot(fmt.Sprintf("Name = %q", names[1])),
		)
		for i, job := range cluster(1, 6, "RequestCpus = 1 + ProcId % 2") {
			if _, err := pool.ClaimSlot(t.Context(), job, names[i%2]); err != nil {
				t.Fatal(err)
			}
		}
		if diff := cmp.Diff(describeClaims(pool), describeClaims(restart(t, mm.Policy{}, pool))); diff != "" {
			t.Errorf("%v (-before +after):\n%s", names, diff)
		}
	}
}

func TestUpdatingASlotWithItsOwnAdChangesNothing(t *testing.T) {
	for _, text := range []string{twoGPUs + "; NumDynamicSlots = 0; ChildCpus = {}", "PartitionableSlot = false"} {
		slot := pslot(text + `; State = "Unclaimed"; Activity = "Idle"`)
		pool, jobs := newPool(t, mm.Policy{Env: testEnv()}, slot), cluster(1, 2, "RequestCpus = 3")
		empty := pool.Slots()
		first := mustClaim(t, pool, jobs[0].With(classad.NewAttr("RequestGPUs", strings.Count(text, "Capability = 7"))))
		busy, ad := pool.Slots(), pool.Ads()[0]
		check := func(when string, want []mm.SlotUse) {
			t.Helper()
			if err := pool.Update(ad.With(classad.NewAttr("Note", when))); err != nil {
				t.Fatal(err)
			}
			if diff := cmp.Diff(want, pool.Slots()); diff != "" {
				t.Errorf("%s (-want +got):\n%s", when, diff)
			}
		}
		check("at once", busy)
		pool.Release(first)
		check("when the ad is out of date", empty)
	}
}

func TestClaimGivesTheCommonestReason(t *testing.T) {
	slots := machines(9, `Start = TARGET.Owner == "bob"`)
	slots[0] = pslot(`Name = "odd"; Start = TARGET.Owner == "cy"`)
	pool := newPool(t, mm.Policy{}, slots...)
	for job, want := range map[string]string{
		"":                                    `TARGET.Owner == "bob" is false`,
		"RequestMemory = 20000":               "not enough Memory: 20000 MB needed, 16000 MB free",
		`Requirements = TARGET.Arch == "z"`:   `TARGET.Arch == "z" is undefined`,
		`Requirements = TARGET.Name == "odd"`: `TARGET.Owner == "cy" is false`,
	} {
		_, err := pool.Claim(t.Context(), idleJob(job))
		if !errors.Is(err, mm.NoSlots) || !strings.HasSuffix(err.Error(), want) {
			t.Errorf("[%s]: %v; want it to end in %s", job, err, want)
		}
	}
}

// callEveryMethod calls each exported method with zero arguments, but for a context.
func callEveryMethod(t *testing.T, newReceiver func() any) {
	t.Helper()
	for method := range reflect.TypeOf(newReceiver()).Methods() {
		t.Run(method.Name, func(t *testing.T) {
			defer func() {
				if cause := recover(); cause != nil {
					t.Error("panic:", cause)
				}
			}()
			args := []reflect.Value{reflect.ValueOf(newReceiver())}
			for i := 1; i < method.Type.NumIn(); i++ {
				if in := method.Type.In(i); in == reflect.TypeFor[context.Context]() {
					args = append(args, reflect.ValueOf(t.Context()))
				} else if !method.Type.IsVariadic() || i < method.Type.NumIn()-1 {
					args = append(args, reflect.Zero(in))
				}
			}
			method.Func.Call(args)
		})
	}
}

func TestZeroValuesDoNotPanic(t *testing.T) {
	callEveryMethod(t, func() any { return new(mm.Pool) })
	callEveryMethod(t, func() any { return new(mm.Result) })
	callEveryMethod(t, func() any { return new(mm.Policy) })
	callEveryMethod(t, func() any { return new(mm.Refusal) })
	callEveryMethod(t, func() any { return newPool(t, mm.Policy{}, pslot("")) })

	var pool mm.Pool
	if err := pool.Add(pslot("")); err != nil {
		t.Fatal(err)
	}
	mustClaim(t, &pool, idleJob(""))
}

func TestARandomRankLeavesNoSlotOut(t *testing.T) {
	const slots, jobs = 20, 400
	p := mm.Policy{PreJobRank: classad.MustParseExpr("random(1000)")}
	p.Env.Rand = rand.New(rand.NewPCG(1, 2)).Uint64
	state := mm.State{Slots: machines(slots, "Cpus = 1000; Memory = 10000000; Disk = 1e12"), Jobs: cluster(1, jobs, "")}
	starts := map[string]int{}
	for _, start := range negotiate(t, p, state).Started {
		starts[start.Slot]++
	}
	if counts := slices.Sorted(maps.Values(starts)); len(counts) < slots || counts[0] < jobs/slots/3 {
		t.Errorf("the slots took %v jobs", counts)
	}
}

func TestAStaticSlotNeedsGPUsThatSuit(t *testing.T) {
	slot := classad.MustParse(`[ Name = "slot1@m"; Requirements = true; MachineResources = "Cpus Memory GPUs";
		Cpus = 1; Memory = 8000; GPUs = 1; AvailableGPUs = {GPUs_a}; GPUs_a = [ Id = "a"; Capability = 7.5 ] ]`)
	for require, want := range map[string]int{"Capability >= 7": 1, "Capability >= 8": 0} {
		job := idleJob("RequestGPUs = 1; RequireGPUs = " + require)
		result := negotiate(t, mm.Policy{}, mm.State{Slots: []*classad.Ad{slot}, Jobs: []*classad.Ad{job}})
		if len(result.Started) != want {
			t.Errorf("%s: started %v", require, result.Started)
		}
	}
}
