package matchmaking_test

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/classads-go/classads/classad"
	mm "github.com/classads-go/classads/matchmaking"
)

func TestNegotiateSharesAPoolBetweenNearEqualUsers(t *testing.T) {
	now := time.Unix(testNow, 0)
	p := mm.Policy{Shares: mm.Shares{HalfLife: time.Hour}}
	p.Env.Now = func() time.Time { return now }
	pool := newPool(t, p, machines(25, "Cpus = 4")...)
	check(t, pool.SetSubmitter(over(`Name = "bob"`, "Priority = 560")))
	_, _, err := pool.Negotiate(t.Context(), slices.Concat(cluster(1, 100, ""), cluster(2, 100, `Owner = "bob"`)))
	check(t, err)

	// What was handed out counts towards priority from then on, also for a user that is new.
	now = now.Add(time.Hour)
	if got, want := fmt.Sprint(pool.Usage().Submitters), "[{ann  26750 53 0 0 0} {bob  23780 47 0 0 0}]"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestNegotiateNamesTheJobsThatItCannotPlace(t *testing.T) {
	pool, jobs := newPool(t, mm.Policy{}, pslot("")), cluster(1, 3, "")
	mustClaim(t, pool, jobs[0])
	claims, problems, err := pool.Negotiate(t.Context(), []*classad.Ad{
		jobs[0], jobs[1], jobs[1], without(jobs[2], "ClusterId"), cluster(2, 1, "RequestCpus = -1")[0],
	})
	var refused []string
	for _, problem := range problems {
		refused = append(refused, problem.Job)
	}
	slices.Sort(refused)
	if got, want := fmt.Sprint(jobsOf(claims), refused, err), "[1.1] [#4 1.0 1.1 2.0] <nil>"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestACallThatIsCancelledPartWayTakesNothing(t *testing.T) {
	jobs := append(cluster(1, 3, `ConcurrencyLimits = "x"`), cluster(2, 1, "Requirements = hook()")...)
	for name, call := range map[string]func(context.Context, *mm.Pool) error{
		"Negotiate": func(ctx context.Context, pool *mm.Pool) error {
			_, _, err := pool.Negotiate(ctx, jobs)
			return err
		},
		"ClaimAll": func(ctx context.Context, pool *mm.Pool) error {
			_, err := pool.ClaimAll(ctx, jobs...)
			return err
		},
	} {
		ctx, cancel := context.WithCancel(t.Context())
		pool := newPool(t, policyWithHook(cancel), pslot(""))
		ads, usage := pool.Ads(), pool.Usage()
		if err := call(ctx, pool); !errors.Is(err, context.Canceled) {
			t.Errorf("%s: %v", name, err)
		}
		if diff := cmp.Diff(ads, pool.Ads()) + cmp.Diff(usage, pool.Usage()); diff != "" {
			t.Errorf("%s (-before +after):\n%s", name, diff)
		}
	}
}

func TestCommitEndsOnlyThePlansVictims(t *testing.T) {
	p := mm.Policy{Preemption: mm.Preemption{Partitionable: true}}
	pool, low := newPool(t, p, pslot("Rank = TARGET.Urgency")), cluster(1, 3, "RequestCpus = 4")
	first, second := mustClaim(t, pool, low[0]), mustClaim(t, pool, low[1])
	plan, err := pool.Plan(t.Context(), cluster(2, 1, "RequestCpus = 8; Urgency = 1")[0])
	if err != nil || !slices.Equal(plan.Victims, []*mm.Claim{first, second}) {
		t.Fatalf("%+v, %v", plan, err)
	}

	pool.Release(second)
	newcomer := mustClaim(t, pool, low[2])
	if _, _, err := pool.Commit(t.Context(), plan); !errors.Is(err, mm.SlotClaimed) || len(pool.Claims()) != 2 {
		t.Errorf("with a newcomer in the way: %v", err)
	}
	pool.Release(newcomer)
	check(t, pool.SetPolicy(p))
	_, ended, err := pool.Commit(t.Context(), plan)
	if err != nil || !slices.Equal(ended, []*mm.Claim{first}) || pool.Release(first) {
		t.Errorf("ended %v, %v", jobsOf(ended), err)
	}
	if _, _, err := pool.Commit(t.Context(), plan); !errors.Is(err, mm.ErrDuplicate) {
		t.Errorf("a second time: %v", err)
	}
}

func TestCommitEvictsToStayUnderACeiling(t *testing.T) {
	pool := newPool(t, mm.Policy{Preemption: mm.Preemption{Partitionable: true}}, pslot("Rank = TARGET.Urgency"))
	check(t, pool.SetSubmitter(over(`Name = "ann"`, "Ceiling = 1")))
	mustClaim(t, pool, idleJob(""))
	plan, err := pool.Plan(t.Context(), cluster(2, 1, "Urgency = 1")[0])
	check(t, err)
	if _, ended, err := pool.Commit(t.Context(), plan); err != nil || len(ended) != 1 {
		t.Errorf("ended %v, %v", jobsOf(ended), err)
	}
}

func TestAnInvalidPolicyLeavesTheOldOne(t *testing.T) {
	pool := newPool(t, mm.Policy{Env: testEnv()}, pslot(""))
	c, before := mustClaim(t, pool, idleJob("")), pool.Ads()
	for _, p := range []mm.Policy{
		{Shares: mm.Shares{DefaultFactor: -1}},
		{SlotWeight: classad.MustParseExpr("-1")},
	} {
		if err := pool.SetPolicy(p); err == nil || !cmp.Equal(before, pool.Ads()) {
			t.Errorf("%v, and the pool is %v", err, pool.Ads())
		}
	}
	if !pool.Release(c) {
		t.Error("the claim was lost")
	}
}

func TestADeviceThatIsGoneStaysGoneAfterARestart(t *testing.T) {
	pool := newPool(t, mm.Policy{}, pslot(`GPUs = 2; AvailableGPUs = {"a", "b"}`))
	mustClaim(t, pool, idleJob("RequestGPUs = 1"))
	check(t, pool.Update(pslot(`GPUs = 1; AvailableGPUs = {"b"}`)))
	pool = restart(t, mm.Policy{}, pool)
	pool.Release(pool.ClaimOf("1.0"))
	if got := assignedGPUs(mustClaim(t, pool, idleJob("RequestGPUs = 1"))); got != "b" {
		t.Errorf("the job got the GPU %q", got)
	}
}

// Every claim that is made must end exactly once, by its release or by another's Commit.
func TestEveryCallIsSafeFromManyGoroutines(t *testing.T) {
	p := mm.Policy{Limits: map[string]float64{"x": 5}, Preemption: mm.Preemption{Partitionable: true}}
	slots := machines(3, "Rank = TARGET.ProcId")
	pool := newPool(t, p, slots...)
	var made, ended sync.Map
	note := func(in *sync.Map, claims ...*mm.Claim) {
		for _, c := range claims {
			if _, twice := in.LoadOrStore(c, true); twice && c != nil {
				t.Errorf("the claim of %s is reported twice", c.Job)
			}
		}
	}
	var wg sync.WaitGroup
	for worker := range 8 {
		wg.Go(func() {
			d, ctx := newDice(worker), t.Context()
			for round := range 25 {
				jobs := cluster(100*worker+round, 6, pick(d, `ConcurrencyLimits = "x"`, "RequestCpus = 3"))
				claims, _, _ := pool.Negotiate(ctx, jobs[:2])
				gang, _ := pool.ClaimAll(ctx, jobs[2:5]...)
				claims = append(claims, gang...)
				plan, _ := pool.Plan(ctx, jobs[5])
				if err := errors.Join(pool.SetPolicy(p), pool.SetDraining("m0", d.oneIn(3))); err != nil {
					t.Error(err)
				}
				if c, victims, err := pool.Commit(ctx, plan); err == nil {
					claims = append(claims, c)
					note(&ended, victims...)
				}
				note(&made, claims...)
				machine, _ := pool.Machine("m1")
				if free, x := machine.Slots[0].Free, pool.Usage().Limits[0]; free.Get("Cpus").Float64() < 0 ||
					x.InUse.Float64() > 5 {
					t.Errorf("%v is free, and %v of the limit in use", free, x.InUse)
				}
				for _, c := range claims {
					if pool.Release(c) {
						note(&ended, c)
					}
				}
			}
		})
	}
	wg.Wait()
	for c := range made.Range {
		if _, ok := ended.Load(c); !ok {
			t.Errorf("the claim of %s never ended", c.(*mm.Claim).Job)
		}
	}
	if diff := cmp.Diff(newPool(t, p, slots...).Slots(), pool.Slots()); diff != "" {
		t.Errorf("(-first +last):\n%s", diff)
	}
}
