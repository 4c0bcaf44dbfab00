package matchmaking_test

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"math"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/classads-go/classads/classad"
	mm "github.com/classads-go/classads/matchmaking"
	"github.com/classads-go/classads/matchmaking/internal/exprs"
)

func newPool(tb testing.TB, p mm.Policy, ads ...*classad.Ad) *mm.Pool {
	tb.Helper()
	pool, err := mm.NewPool(p, ads...)
	if err != nil {
		tb.Fatal(err)
	}
	return pool
}

func mustClaim(tb testing.TB, pool *mm.Pool, job *classad.Ad) *mm.Claim {
	tb.Helper()
	c, err := pool.Claim(tb.Context(), job)
	if err != nil {
		tb.Fatal(err)
	}
	return c
}

func slotAds(pool *mm.Pool) []*classad.Ad {
	return slices.DeleteFunc(pool.Ads(), func(ad *classad.Ad) bool {
		return exprs.Literal(ad, "MyType").Equal(classad.String("Accounting"))
	})
}

// restart writes the pool's ads out and reads them back.
func restart(t *testing.T, p mm.Policy, pool *mm.Pool) *mm.Pool {
	t.Helper()
	var file bytes.Buffer
	w := classad.NewWriter(&file, classad.Long)
	for _, ad := range pool.Ads() {
		if err := w.Write(ad); err != nil {
			t.Fatal(err)
		}
	}
	if err := w.Close(); err != nil {
		t.Fatal(err)
	}
	ads, err := classad.NewReader(&file, "pool.ads").ReadAll()
	if err != nil {
		t.Fatal(err)
	}
	return newPool(t, p, ads...)
}

func TestReleaseGivesBackExactlyOnce(t *testing.T) {
	slot := pslot(twoGPUs + "; Cpus = 8.0; ConsumptionCpus = 0.1; NumDynamicSlots = 0; ChildCpus = {}")
	pool := newPool(t, mm.Policy{Env: testEnv(), Limits: map[string]float64{"x": 1}}, slot)
	job := idleJob(`RequestGPUs = 1; ConcurrencyLimits = "x"`)

	first := mustClaim(t, pool, job)
	if _, err := pool.Claim(t.Context(), job); !errors.Is(err, mm.ErrDuplicate) {
		t.Errorf("the same job again: %v", err)
	}
	if !pool.Release(first) || slotAds(pool)[0] != slot {
		t.Errorf("after a release: %v", slotAds(pool))
	}
	second := mustClaim(t, pool, job)
	before := pool.Ads()
	if pool.Release(first) || pool.Release(nil) || pool.Release(&mm.Claim{}) || pool.ClaimOf("1.0") != second {
		t.Error("a claim was released twice")
	}
	if diff := cmp.Diff(before, pool.Ads()); diff != "" {
		t.Errorf("a second release changed the pool:\n%s", diff)
	}
	if _, err := pool.Claim(t.Context(), job.With(classad.NewAttr("ProcId", 1))); !errors.Is(err, mm.ConcurrencyLimit) {
		t.Errorf("past the limit: %v", err)
	}
}

func TestOneOfTwoRacersGetsTheLeftovers(t *testing.T) {
	pool := newPool(t, mm.Policy{Env: testEnv()}, pslot("Cpus = 3"))
	jobs := cluster(1, 2, "RequestCpus = 2")
	for _, job := range jobs {
		if candidates, err := pool.Candidates(t.Context(), job); err != nil || candidates[0].Refusal != nil {
			t.Fatal(candidates, err)
		}
	}
	errs := make([]error, 2)
	var wg sync.WaitGroup
	for i, job := range jobs {
		wg.Go(func() { _, errs[i] = pool.ClaimSlot(t.Context(), job, "slot1@m") })
	}
	wg.Wait()
	if (errs[0] == nil) == (errs[1] == nil) || !errors.Is(errors.Join(errs...), mm.ShortOfResource) {
		t.Errorf("errors: %v", errs)
	}
	if free := pool.Slots()[0].Free.Get("cpus"); free.Float64() != 1 || len(pool.Claims()) != 1 {
		t.Errorf("%v cpus are free", free)
	}
}

func TestUpdateKeepsClaims(t *testing.T) {
	p := mm.Policy{Env: testEnv()}
	pool := newPool(t, p, pslot(twoGPUs))
	jobs := cluster(1, 3, "RequestCpus = 4; RequestGPUs = 1")
	first := mustClaim(t, pool, jobs[0])

	if err := pool.Update(pslot(twoGPUs + "; Cpus = 2")); err != nil {
		t.Fatal(err)
	}
	for _, pool := range []*mm.Pool{pool, restart(t, p, pool)} {
		if _, err := pool.ClaimSlot(t.Context(), jobs[1], "slot1@m"); !errors.Is(err, mm.ShortOfResource) {
			t.Errorf("on a slot that shrank: %v", err)
		}
	}
	grown := pslot(twoGPUs + "; Cpus = 16")
	if err := pool.Update(grown); err != nil {
		t.Fatal(err)
	}
	second := mustClaim(t, pool, jobs[1])
	if gpu, _ := second.Ad.Lookup("AssignedGPUs"); !gpu.Equal(classad.String("GPU-b").Expr()) {
		t.Errorf("the second job got %v", gpu)
	}
	if !pool.Release(first) || !pool.Release(second) || slotAds(pool)[0] != grown {
		t.Errorf("emptied: %v", slotAds(pool))
	}
}

func TestSlotErrors(t *testing.T) {
	pool := newPool(t, mm.Policy{}, pslot(""))
	c := mustClaim(t, pool, idleJob(""))
	_, removeErr := pool.Remove("nowhere")
	_, claimErr := pool.ClaimSlot(t.Context(), cluster(2, 1, "")[0], "nowhere")
	for i, test := range []struct{ err, want error }{
		{pool.Add(pslot("")), mm.ErrDuplicate},
		{pool.Update(pslot(`Name = "other"`)), mm.ErrUnknownSlot},
		{removeErr, mm.ErrUnknownSlot},
		{claimErr, mm.ErrUnknownSlot},
		{pool.Add(pslot("Name = undefined")), nil},
		{pool.Add(pslot(`Name = "b"; Cpus = -1`)), nil},
		{pool.Add(c.Ad), nil},
		{pool.Update(pslot("PartitionableSlot = false")), nil},
	} {
		if test.err == nil || test.want != nil && !errors.Is(test.err, test.want) {
			t.Errorf("case %d: %v, want %v", i, test.err, test.want)
		}
	}
	if ended, err := pool.Remove("slot1@m"); err != nil || !slices.Equal(ended, []*mm.Claim{c}) || pool.Release(c) ||
		len(slotAds(pool)) > 0 {
		t.Errorf("Remove ended %v, %v", ended, err)
	}
}

func TestAdoptCountsWhatThePolicyWouldRefuse(t *testing.T) {
	pool := newPool(
		t,
		mm.Policy{Limits: map[string]float64{"x": 1}},
		pslot("Start = false; ConsumptionMemory = TARGET.Size"),
	)
	for _, job := range cluster(1, 2, `RequestCpus = 6; ConcurrencyLimits = "x"`) {
		if _, err := pool.Adopt(job, "slot1@m"); err != nil {
			t.Fatal(err)
		}
	}
	if got, want := pool.Slots()[0].Free.String(), "Cpus=-4 Memory=14000 Disk=97952"; got != want {
		t.Errorf("free: %s, want %s", got, want)
	}
	if _, err := pool.Claim(t.Context(), cluster(2, 1, `ConcurrencyLimits = "x"`)[0]); !errors.Is(
		err,
		mm.ConcurrencyLimit,
	) {
		t.Error(err)
	}
}

func TestCandidatesRefuseABadJobEverywhere(t *testing.T) {
	pool := newPool(t, mm.Policy{}, pslot(""), pslot(`Name = "b"; Slow = true`))
	candidates, err := pool.Candidates(t.Context(), idleJob("Rank = TARGET.Slow ? Rank : 0"))
	if err != nil || len(candidates) != 2 || !errors.Is(candidates[0].Refusal, mm.BadJob) ||
		!errors.Is(candidates[1].Refusal, mm.BadJob) {
		t.Errorf("%+v, %v", candidates, err)
	}
}

func TestUsageAgesIntoPriority(t *testing.T) {
	now := time.Unix(testNow, 0)
	p := mm.Policy{Shares: mm.Shares{HalfLife: time.Hour}}
	p.Env.Now = func() time.Time { return now }
	pool := newPool(t, p, pslot(""))
	check := func(want float64) {
		t.Helper()
		for _, pool := range []*mm.Pool{pool, restart(t, p, pool)} {
			if got := pool.Priority("ann"); math.Abs(got-want) > 1e-6 {
				t.Errorf("priority %v, want %v", got, want)
			}
		}
	}
	c := mustClaim(t, pool, idleJob("RequestCpus = 8"))
	check(500)
	now = now.Add(time.Hour)
	check(4250)
	pool.Release(c)
	now = now.Add(time.Hour)
	check(2125)
	if err := pool.SetSubmitter(over(`Name = "ann"`, "PriorityFactor = 10; Ceiling = 1")); err != nil {
		t.Fatal(err)
	}
	now = now.Add(24 * time.Hour)
	check(5)
	if _, err := pool.Claim(t.Context(), idleJob("RequestCpus = 2")); !errors.Is(err, mm.Ceiling) {
		t.Errorf("past the ceiling: %v", err)
	}
}

func TestACancelledClaimChangesNothing(t *testing.T) {
	pool := newPool(t, mm.Policy{}, pslot(""))
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := pool.Claim(ctx, idleJob("")); !errors.Is(err, context.Canceled) || len(pool.Claims()) > 0 {
		t.Errorf("%v, with claims %v", err, pool.Claims())
	}
	mustClaim(t, pool, idleJob(""))
}

func TestManyGoroutinesNeverOverdraw(t *testing.T) {
	d := newDice(3)
	p, slots := d.policy(), d.slots(16)
	p.SlotAttrs = nil
	pool := newPool(t, p, slots...)
	empty := tallyOf(slots)

	var wg sync.WaitGroup
	for worker := range 64 {
		wg.Go(func() {
			d := newDice(worker)
			var held []*mm.Claim
			for _, job := range d.jobs(1000*worker, 25) {
				if c, err := pool.Claim(t.Context(), job); err == nil {
					held = append(held, c)
				}
				switch d.IntN(25) {
				case 0:
					used := tallyOf(slotAds(pool))
					checkResourcesAreConserved(t, empty, used)
					if solver := used["limit solver"]; solver.Float64() > 5 {
						t.Errorf("%v of 5 solvers are in use", solver)
					}
				case 1, 2, 3:
					if err := pool.Update(pick(d, slots...)); err != nil {
						t.Error(err)
					}
				}
				if len(held) > 0 && d.oneIn(2) {
					pool.Release(pick(d, held...))
				}
			}
			for _, c := range held {
				pool.Release(c)
			}
		})
	}
	wg.Wait()
	if diff := cmp.Diff(slots, slotAds(pool)); diff != "" {
		t.Errorf("the emptied pool (-first +last):\n%s", diff)
	}
	for _, limit := range pool.Usage().Limits {
		if limit.InUse.Float64() != 0 {
			t.Errorf("%v of %s are still in use", limit.InUse, limit.Name)
		}
	}
}

const ballast = 8000

// churn claims, releases, updates and replaces slots, always under new names.
func churn(tb testing.TB, pool *mm.Pool, from, to int) {
	tb.Helper()
	slot, job := pslot("Start = TARGET.RequestCpus > 0"), idleJob("Requirements = Need")
	for i := from; i < to; i++ {
		fresh := fmt.Sprint("n", i)
		load := classad.NewAttr("Ballast", strings.Repeat("x", ballast))
		ad := slot.With(load,
			classad.NewAttr("Name", fresh), classad.NewAttr(fresh, i), classad.NewAttr("ConsumptionCpus", 1+i%3))
		err := pool.Add(ad)
		c, claimErr := pool.Claim(tb.Context(), job.With(
			load,
			classad.NewAttr(
				"ClusterId",
				i,
			),
			classad.NewAttr("Owner", fresh),
			classad.NewAttr("ConcurrencyLimits", fresh),
			classad.Attr{Name: classad.NewName("Need"), Expr: classad.MustParseExpr(fmt.Sprint(fresh, " == ", i))},
		))
		updateErr := pool.Update(ad.With(classad.NewAttr("SlotWeight", i%1000)))
		pool.Release(c)
		_, removeErr := pool.Remove(fresh)
		if err := errors.Join(err, claimErr, updateErr, removeErr); err != nil {
			tb.Fatal(err)
		}
	}
}

func liveHeap() uint64 {
	runtime.GC()
	runtime.GC() // the first only unlinks unused names
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	return stats.HeapAlloc
}

// BenchmarkChurn reports the live heap after b.N rounds. It stays flat: try -benchtime 1000000x.
func BenchmarkChurn(b *testing.B) {
	pool, _ := mm.NewPool(mm.Policy{Env: testEnv()}, machines(4, "")...)
	churn(b, pool, 0, b.N)
	b.ReportMetric(float64(liveHeap())/1e6, "live-MB")
	runtime.KeepAlive(pool)
}

func TestEverNewNamesLeaveNothingBehind(t *testing.T) {
	pool := newPool(t, mm.Policy{Env: testEnv()}, machines(4, "")...)
	const rounds = 4000
	before := liveHeap()
	churn(t, pool, 0, rounds)
	// Each slot and job has its own ballast, so to keep either would take far more.
	if kept := int64(liveHeap()) - int64(before); kept > rounds*ballast/4 {
		t.Errorf("%d bytes are kept", kept)
	}
	runtime.KeepAlive(pool)
}

// A countdown is a context that is cancelled after it has been asked some times.
type countdown struct {
	context.Context
	left int
}

func (c *countdown) Err() error {
	c.left--
	if c.left < 0 {
		return context.Canceled
	}
	return nil
}

func TestCancellingAnywhereLeavesThePoolWhole(t *testing.T) {
	// Each of these takes long enough for the context to be asked.
	slot := pslot(bomb(14) + "; ConsumptionCpus = Bomb > 0; ConsumptionMemory = Bomb; SlotWeight = Cpus + 0 * Bomb")
	slot = slot.With(classad.NewAttr("Memory", 1<<16))
	for asks := range 8 {
		pool, untouched := newPool(t, mm.Policy{Env: testEnv()}, slot), newPool(t, mm.Policy{Env: testEnv()}, slot)
		jobs := cluster(1, 2, "")
		if _, err := pool.Claim(&countdown{t.Context(), asks}, jobs[0]); err != nil {
			mustClaim(t, pool, jobs[0])
		}
		mustClaim(t, untouched, jobs[0])
		if diff := cmp.Diff(untouched.Ads(), pool.Ads()); diff != "" {
			t.Errorf("cancelled at look %d (-untouched +cancelled):\n%s", asks, diff)
		}
	}
}

func TestDevicesKeepTheirIdentityThroughUpdates(t *testing.T) {
	slot := func(devices string) *classad.Ad {
		return pslot(fmt.Sprintf("AvailableGPUs = {%s}; GPUs = size(AvailableGPUs)", devices))
	}
	pool, jobs := newPool(t, mm.Policy{}, slot(`[Id = "a"; Heat = 40], "b", "c"`)), cluster(1, 3, "RequestGPUs = 1")
	claim := func(i int, want string) *mm.Claim {
		t.Helper()
		c := mustClaim(t, pool, jobs[i])
		if got, _ := c.Ad.Lookup("AssignedGPUs"); !got.Equal(classad.String(want).Expr()) {
			t.Errorf("job %d has GPU %v, want %s", i, got, want)
		}
		return c
	}
	first := claim(0, "a")
	err := pool.Update(slot(`[Id = "a"; Heat = 70], "b", "c"`))
	claim(1, "b")
	if err := errors.Join(err, pool.Update(slot(`"b", "c"`))); err != nil {
		t.Fatal(err)
	}
	pool.Release(first)
	claim(2, "c")
}

func TestMinimalAdsSurviveARestart(t *testing.T) {
	slot := classad.MustParse(`[PartitionableSlot = true; Cpus = 1; Requirements = true]`)
	named := func(name string) *classad.Ad { return slot.With(classad.NewAttr("Name", name)) }
	pool := newPool(t, mm.Policy{}, slot, slot, named("node"), named("node_1"), named("slot@x"))
	for range 5 {
		mustClaim(t, pool, classad.MustParse(`[Requirements = true]`))
	}
	pool = restart(t, mm.Policy{}, pool)
	for _, c := range pool.Claims() {
		pool.Release(c)
	}
	for _, use := range pool.Slots() {
		if use.Free.String() != "Cpus=1" {
			t.Errorf("%s has %v free", use.Name, use.Free)
		}
	}
}

func TestASubmitterWithNoDomainStandsForAll(t *testing.T) {
	pool, jobs := newPool(t, mm.Policy{}, pslot("")), cluster(1, 2, `User = "ann@x"`)
	mustClaim(t, pool, jobs[0])
	err := pool.SetSubmitter(over(`Name = "ann"`, "Ceiling = 1"))
	if _, claimErr := pool.Claim(t.Context(), jobs[1]); err != nil || !errors.Is(claimErr, mm.Ceiling) {
		t.Error(err, claimErr)
	}
}

func TestAFaultGoesWithTheSlotThatCausedIt(t *testing.T) {
	pool := newPool(t, mm.Policy{}, pslot(`Net = "a:b"`), pslot(`Name = "good"; Net = "a"`))
	job := idleJob("ConcurrencyLimits = TARGET.Net")
	if _, err := pool.Claim(t.Context(), job); !errors.Is(err, mm.BadJob) {
		t.Fatal(err)
	}
	if _, err := pool.Remove("slot1@m"); err != nil {
		t.Fatal(err)
	}
	mustClaim(t, pool, job)
}
