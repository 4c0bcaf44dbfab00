package matchmaking_test

import (
	"cmp"
	"fmt"
	"testing"
	"time"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/funcs"
	mm "github.com/classads-go/classads/matchmaking"
	"github.com/classads-go/classads/matchmaking/internal/deal"
	"github.com/classads-go/classads/matchmaking/internal/exprs"
	"github.com/classads-go/classads/matchmaking/internal/queue"
)

// Random pools seldom ask the same question just before and after one rare change. Each case
// here does, for one thing that a cache must follow.

// A scene is a pool whose clock can be moved, with the slots slot1@m, slot2@m and far.
type scene struct {
	t    *testing.T
	pool *mm.Pool
	now  int64
	jobs int
}

// A staging sets a scene. The jobs of here run on slot1@m, as 1.0, 2.0 and so on.
type staging struct {
	slot         string
	requirements string // the policy's for preemption
	evicts       bool
	rounding     mm.Rounding
	here         []string
}

func (st staging) scene(t *testing.T) *scene {
	t.Helper()
	s := &scene{t: t, now: testNow}
	p := mm.Policy{
		Limits:   map[string]float64{"x": 1},
		Rounding: st.rounding,
		Shares:   mm.Shares{HalfLife: time.Minute, Groups: []mm.Group{{Name: "g", Quota: 100}}},
		Preemption: mm.Preemption{
			Requirements: classad.MustParseExpr(cmp.Or(st.requirements, "false")), Partitionable: st.evicts,
		},
	}
	p.Env.Now = func() time.Time { return time.Unix(s.now, 0) }
	s.pool = newPool(t, p,
		without(pslot(st.slot), "TotalSlots"),
		without(pslot(`Name = "slot2@m"; Start = false`), "TotalSlots"),
		pslot(`Name = "far"; Start = false`))
	for _, job := range st.here {
		s.run("slot1@m", job)
	}
	return s
}

func (s *scene) run(slot, job string) {
	s.jobs++
	const bobs = `Owner = "bob"; AccountingGroup = "g.bob"; RequestCpus = 8;`
	_, err := s.pool.Adopt(cluster(s.jobs, 1, bobs+job)[0], slot)
	check(s.t, err)
}

func (s *scene) release(id string) { s.pool.Release(s.pool.ClaimOf(id)) }

// takes reports whether Plan finds the job a slot. Candidates must agree, unless that needs a victim.
func (s *scene) takes(text string) bool {
	s.t.Helper()
	job := cluster(100, 1, text)[0]
	plan, err := s.pool.Plan(s.t.Context(), job)
	candidates, askErr := s.pool.Candidates(s.t.Context(), job)
	check(s.t, askErr)
	if isIdle := err == nil && len(plan.Victims) == 0; isIdle != (candidates[0].Refusal == nil) {
		s.t.Errorf("the plan is %+v, %v, but the best candidate is %+v", plan, err, candidates[0])
	}
	return err == nil
}

func TestARefusalEndsWithItsCause(t *testing.T) {
	wait := func(s *scene) { s.now += 100 }
	runFarAway := func(job string) func(*scene) { return func(s *scene) { s.run("far", job) } }
	releaseSecond := func(s *scene) { s.release("2.0") }
	full := []string{"X = 0"}
	for name, test := range map[string]struct {
		staging
		job           string
		setUp, change func(*scene)
	}{
		"the holder's priority": {staging: staging{requirements: "RemoteUserPrio > 2000", here: full}, change: wait},
		"the holder's run time": {staging: staging{requirements: "TotalJobRunTime > 50", here: full}, change: wait},
		"the holder's retirement": {
			staging: staging{slot: "MaxJobRetirementTime = 50", requirements: "true", here: full}, change: wait,
		},
		"the holder's usage": {
			staging: staging{requirements: "RemoteUserResourcesInUse > 8", here: full}, change: runFarAway(""),
		},
		"the usage of the holder's group": {
			staging: staging{requirements: "RemoteGroupResourcesInUse > 8", here: full},
			change:  runFarAway(`AccountingGroup = "g.cy"`),
		},
		"a slot that a neighbour gains": {
			staging: staging{requirements: "TotalSlots > 3", here: full},
			change:  func(s *scene) { s.run("slot2@m", "") },
		},
		"a slot that a neighbour loses": {
			staging: staging{slot: "Start = TotalSlots <= 3", requirements: "true", here: []string{"RequestCpus = 7"}},
			job:     "RequestCpus = 2",
			setUp:   func(s *scene) { s.run("slot2@m", "") }, change: releaseSecond,
		},
		"a neighbour that is removed": {
			staging: staging{slot: "Start = TotalSlots <= 2"},
			change:  func(s *scene) { _, err := s.pool.Remove("slot2@m"); check(s.t, err) },
		},
		"a limit that differs from slot to slot": {
			staging: staging{slot: `Net = "x"`}, job: "ConcurrencyLimits = TARGET.Net",
			setUp:  runFarAway(`ConcurrencyLimits = "x"`),
			change: func(s *scene) { s.release("1.0") },
		},
		"the time, with a number of the job's": {
			staging: staging{slot: fmt.Sprint("Start = time() + TARGET.RequestCpus > ", testNow+50)}, change: wait,
		},
		"the time, in a size": {
			staging: staging{slot: fmt.Sprintf("ConsumptionCpus = time() > %d ? 1 : 99", testNow+50)}, change: wait,
		},
		"a child that changes hands": {
			staging: staging{
				slot: "ChildRemoteOwner = {}; Rank = TARGET.Urgency", here: []string{"RequestCpus = 1"},
			},
			job: `RequestCpus = 2; Requirements = member("ann", TARGET.ChildRemoteOwner)`,
			change: func(s *scene) {
				plan, err := s.pool.Plan(s.t.Context(), cluster(50, 1, "Urgency = 1; Requirements = Cpus != 7")[0])
				check(s.t, err)
				_, _, err = s.pool.Commit(s.t.Context(), plan)
				check(s.t, err)
			},
		},
	} {
		for _, evicts := range []bool{false, true} {
			t.Run(fmt.Sprintf("%s/evicts=%v", name, evicts), func(t *testing.T) {
				test.evicts = evicts
				s := test.scene(t)
				if test.setUp != nil {
					test.setUp(s)
				}
				s.now++
				// The second time, the refusal is one that was remembered.
				for range 2 {
					if s.takes(test.job) {
						t.Fatal("the job is taken too soon")
					}
				}
				test.change(s)
				if !s.takes(test.job) {
					t.Error("the job is still refused")
				}
			})
		}
	}
}

func TestARefusalHoldsOnlyForJobsThatShareItsCause(t *testing.T) {
	twoRanks := staging{
		slot: "Rank = TARGET.Urgency", evicts: true,
		here: []string{"RequestCpus = 4; Urgency = 0", "RequestCpus = 4; Urgency = 1"},
	}
	// A job that may evict both is refused, since it wants just four cpus to be free.
	const wantsOne = "Requirements = TARGET.Cpus == 4"
	twoHolders := func(requirements string) staging {
		return staging{requirements: requirements, evicts: true, here: []string{
			"RequestCpus = 4; RequestMemory = 1024", `RequestCpus = 4; RequestMemory = 4096; AccountingGroup = "g.cy"`,
		}}
	}
	gpuHeld := staging{
		slot: "Rank = TARGET.Urgency;" + twoGPUs, evicts: true,
		here: []string{"RequestCpus = 4; Urgency = 0", "RequestCpus = 4; RequestGPUs = 1; Urgency = 1"},
	}
	rounded := func(required bool) staging {
		return staging{rounding: mm.Rounding{
			Cpus: classad.MustParseExpr("RequestCpus * Factor"), Disk: classad.MustParseExpr("1024"),
			Required: required,
		}}
	}
	for name, test := range map[string]struct {
		staging
		both, refused, taken string
	}{
		"a bound on evicting": {twoHolders("TARGET.Urgency > Memory"), wantsOne, "Urgency = 9000", "Urgency = 2000"},
		"a bound on evicting one of two": {
			twoHolders("Memory < 2000 || TARGET.Urgency > Memory"), wantsOne, "Urgency = 9000", "Urgency = 2000",
		},
		"a second way to evict": {
			twoHolders("TARGET.Pushy || TARGET.Urgency > Memory"), wantsOne + "; Pushy = false",
			"Urgency = 9000", "Urgency = 2000",
		},
		"an error before the way to evict": {
			twoHolders("(Memory > 2000 && TARGET.Pushy) || true"), wantsOne, "Pushy = false", "Pushy = error",
		},
		"a victim's own submitter":    {twoHolders("true"), wantsOne, "", `AccountingGroup = "g.cy"`},
		"the evicting job as a value": {twoHolders("Memory < 2000 || size(TARGET) % 2 == 0"), wantsOne, "", "Y = 0"},
		"a device that a victim has": {
			gpuHeld, "Requirements = size(TARGET.AvailableGPUs) == 2", "Urgency = 1", "Urgency = 2",
		},
		"the devices of the new slot": {
			staging{slot: "Start = size(AvailableGPUs) != 1;" + twoGPUs}, "X = 0", "RequestGPUs = 1", "RequestGPUs = 2",
		},
		"rounding, where sizes vary": {rounded(true), "RequestMemory = TARGET.Memory / 2", "Factor = 9", "Factor = 1"},
		"the rounding of another request": {
			rounded(true), "RequestMemory = RequestCpus * 4000 + TARGET.Cpus", "Factor = 8", "Factor = 1",
		},
		"a request that is valid only once rounded": {
			rounded(false), "Factor = 9; RequestMemory = TARGET.Memory / 2", `RequestDisk = "some"`, "RequestDisk = 1",
		},
		"an attribute that only sizing reads": {
			staging{slot: "ConsumptionCpus = TARGET.Cores"}, "X = 0", "Cores = 99", "Cores = 1",
		},
		"the job as a value": {staging{slot: "Start = size(TARGET) % 2 == 0"}, "X = 0", "", "Y = 0"},
		"an attribute called MY": {
			staging{}, "Wants = TARGET.Cpus > 99; Requirements = MY.Wants", "", "MY = [Wants = true]",
		},
		"more victims":  {twoRanks, "Requirements = TARGET.Cpus == 8", "Urgency = 1", "Urgency = 2"},
		"more room":     {twoRanks, "Urgency = 1", "RequestCpus = 5", "RequestCpus = 4"},
		"fewer victims": {twoRanks, "Requirements = TARGET.Cpus == 4", "Urgency = 2", "Urgency = 1"},
	} {
		s := test.scene(t)
		if s.takes(test.both+";"+test.refused) || !s.takes(test.both+";"+test.taken) {
			t.Errorf("%s: want the first job refused, and then the second taken", name)
		}
		// Candidates reads more of a job than a search need, and so could make up for the search.
		s = test.scene(t)
		_, _ = s.pool.Plan(t.Context(), cluster(100, 1, test.both+";"+test.refused)[0])
		if _, err := s.pool.Plan(t.Context(), cluster(100, 1, test.both+";"+test.taken)[0]); err != nil {
			t.Errorf("%s: %v", name, err)
		}
	}
}

// What makes a job eligible to evict is worked out on the first machine, and recalled on the second.
func TestARecalledVictimStillTellsJobsApart(t *testing.T) {
	slots := machines(2, "Rank = TARGET.Urgency; Wanted = 4")
	slots[0] = slots[0].With(classad.NewAttr("Wanted", 3), classad.NewAttr("Memory", 8000))
	pool := newPool(t, mm.Policy{Preemption: mm.Preemption{Partitionable: true}}, slots...)
	for _, job := range cluster(1, 4, "RequestCpus = 4; Urgency = ProcId % 2") {
		mustClaim(t, pool, job)
	}
	job := cluster(2, 1, "Requirements = TARGET.Cpus == TARGET.Wanted")[0]
	if plan, err := pool.Plan(t.Context(), job.With(classad.NewAttr("Urgency", 2))); err == nil {
		t.Fatalf("a job that could evict both has the plan %+v", plan)
	}
	if _, err := pool.Plan(t.Context(), job.With(classad.NewAttr("Urgency", 1))); err != nil {
		t.Errorf("a job that can evict just one: %v", err)
	}
}

// Once a policy has read a holder's usage, every claimed slot's ad has it, read or not.
func TestAUsageThatNothingHasReadYetIsNotStale(t *testing.T) {
	s := staging{requirements: "RemoteUserResourcesInUse > 16", here: []string{"X = 0"}}.scene(t)
	// The holder's own job is refused before the policy is asked.
	for _, job := range []string{"", `AccountingGroup = "g.bob"`} {
		if s.takes(job) {
			t.Fatalf("[%s] is taken too soon", job)
		}
		s.run("far", "")
	}
	if !s.takes("") {
		t.Error("the job is still refused")
	}
}

// swap ends a job of a pool, and puts another on the same slot.
func swap(t *testing.T, pool *mm.Pool, id, slot string, job *classad.Ad) {
	t.Helper()
	pool.Release(pool.ClaimOf(id))
	_, err := pool.Adopt(job, slot)
	check(t, err)
}

// Preempting by rank comes before preempting by priority, though no rank reads the holder.
func TestAClaimedSlotRanksAnewWithEachHolder(t *testing.T) {
	zero := classad.MustParseExpr("0")
	preemption := mm.Preemption{Requirements: classad.MustParseExpr("true"), Rank: zero}
	pool := newPool(t, mm.Policy{PostJobRank: zero, Preemption: preemption},
		machines(2, "PartitionableSlot = false; Rank = TARGET.Urgency")...)
	bobs := func(id, urgency int) *classad.Ad {
		return cluster(id, 1, fmt.Sprint(`Owner = "bob"; Urgency = `, urgency))[0]
	}
	for round, want := range []string{"slot1@m0", "slot1@m1"} {
		swap(t, pool, "1.0", "slot1@m0", bobs(1, round))
		swap(t, pool, "2.0", "slot1@m1", bobs(2, 1-round))
		if plan, err := pool.Plan(t.Context(), cluster(3, 1, "Urgency = 1")[0]); err != nil || plan.Slot != want {
			t.Errorf("the plan is %+v, %v; want %s", plan, err, want)
		}
	}
}

func TestAFullSlotMayHaveMoreRoomThanItsNeighbours(t *testing.T) {
	slots := machines(2, "Rank = TARGET.Urgency")
	pool := newPool(t, mm.Policy{Preemption: mm.Preemption{Partitionable: true}}, slots...)
	swap(t, pool, "1.0", "slot1@m0", cluster(1, 1, "RequestCpus = 4; Urgency = 0")[0])
	swap(t, pool, "2.0", "slot1@m0", cluster(2, 1, "RequestCpus = 4; Urgency = 5")[0])
	swap(t, pool, "3.0", "slot1@m1", cluster(3, 1, "RequestCpus = 8; Urgency = 5")[0])
	job := cluster(4, 1, "RequestCpus = 8; Urgency = 1")[0]
	if plan, err := pool.Plan(t.Context(), job); err == nil {
		t.Fatalf("the job has the plan %+v too soon", plan)
	}
	swap(t, pool, "3.0", "slot1@m1", cluster(3, 1, "RequestCpus = 8; Urgency = 0")[0])
	if _, err := pool.Plan(t.Context(), job); err != nil {
		t.Error(err)
	}
}

// The memory of the oldest job's answers goes to the newest.
func TestAJobDoesNotInheritAnothersAnswers(t *testing.T) {
	pool := newPool(t, mm.Policy{}, pslot("Start = TARGET.ProcId % 3 == 0"))
	for i, job := range cluster(1, 4200, "") {
		candidates, err := pool.Candidates(t.Context(), job)
		check(t, err)
		if takes := candidates[0].Refusal == nil; takes != (i%3 == 0) {
			t.Fatalf("job %d has the answer %+v", i, candidates[0])
		}
	}
}

func TestARefusalKeepsItsAdsWhenTheNextJobIsJudged(t *testing.T) {
	slots := machines(2, "Start = TotalSlots <= 1; ConsumptionCpus = 2 * TARGET.RequestCpus")
	jobs := append(cluster(1, 1, "RequestCpus = 1"), cluster(2, 1, "RequestCpus = 2")...)
	b := layTable(t, mm.Policy{}, deal.Rules{}, mm.State{Slots: slots}, jobs)
	var refusals []*mm.Refusal
	for i, job := range b.jobs {
		var r queue.Request
		b.Judge.BareRequest(&r, job)
		v := b.Index.Judge(&r, b.Inventory.Slots()[i])
		refusals = append(refusals, v.Why())
	}
	for i, refusal := range refusals {
		cpus, request := exprs.Literal(refusal.My, "Cpus"), exprs.Literal(refusal.Target, "RequestCpus")
		if want := classad.Int(int64(2*i + 2)); !cpus.Equal(want) || !request.Equal(want) {
			t.Errorf("refusal %d shows %v cpus and a request for %v, want %v", i, cpus, request, want)
		}
	}
}

func TestAnAdThatWasUsedAsAValueNeverChanges(t *testing.T) {
	var kept []classad.Value
	var texts []string
	keep := func(v classad.Value) { kept, texts = append(kept, v), append(texts, v.String()) }
	var p mm.Policy
	p.Env.Funcs = funcs.Standard().With(funcs.Func{Name: "audit", MinArgs: 1,
		Call: func(_ funcs.Context, args []classad.Value) classad.Value {
			keep(args[0])
			return classad.Bool(true)
		}})
	for _, start := range []string{"TARGET", "audit(TARGET)", "audit(MY)", "audit({TARGET})"} {
		pool := newPool(t, p, pslot("ConsumptionCpus = 2 * TARGET.RequestCpus; Start = "+start))
		for id := 1; id <= 2; id++ {
			candidates, err := pool.Candidates(t.Context(), cluster(id, 1, fmt.Sprint("RequestCpus = ", id))[0])
			check(t, err)
			if refusal := candidates[0].Refusal; refusal != nil {
				keep(refusal.Value)
			}
		}
	}
	for i, v := range kept {
		if v.String() != texts[i] {
			t.Errorf("%s has become %v", texts[i], v)
		}
	}
}

// RequestedChroot is no request, and so neither is Requesteda.
func TestAJobsRequestsGoByItsOwnSpelling(t *testing.T) {
	pairs := map[string]string{"Requesteda = 0": "RequestEDA = 1", "RequestEDA = 0": "Requesteda = 1"}
	for first, second := range pairs {
		pool := newPool(t, mm.Policy{}, pslot(""))
		mustClaim(t, pool, cluster(1, 1, first)[0])
		if _, err := pool.Claim(t.Context(), cluster(2, 1, second)[0]); (err == nil) != (second == "Requesteda = 1") {
			t.Errorf("after %s, the claim of %s gives the error %v", first, second, err)
		}
	}
}
