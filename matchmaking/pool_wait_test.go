package matchmaking_test

import (
	"context"
	"errors"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/funcs"
	mm "github.com/classads-go/classads/matchmaking"
)

// policyWithHook has a function hook, which calls f and is true.
func policyWithHook(f func()) mm.Policy {
	p := mm.Policy{Env: testEnv()}
	p.Env.Funcs = funcs.Standard().
		With(funcs.Func{Name: "hook", Call: func(funcs.Context, []classad.Value) classad.Value {
			f()
			return classad.Bool(true)
		}})
	return p
}

func TestACallerThatWaitsForThePoolKeepsItsDeadline(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		gate := make(chan struct{})
		pool, job := newPool(t, policyWithHook(func() { <-gate }), pslot("")), cluster(2, 1, "")[0]
		plan, err := pool.Plan(t.Context(), job)
		if err != nil {
			t.Fatal(err)
		}
		var wg sync.WaitGroup
		wg.Go(func() { mustClaim(t, pool, idleJob("Requirements = hook()")) })
		synctest.Wait()

		second := func(_ any, err error) error { return err }
		third := func(_, _ any, err error) error { return err }
		for name, call := range map[string]func(context.Context) error{
			"Claim":      func(ctx context.Context) error { return second(pool.Claim(ctx, job)) },
			"ClaimSlot":  func(ctx context.Context) error { return second(pool.ClaimSlot(ctx, job, "slot1@m")) },
			"ClaimAll":   func(ctx context.Context) error { return second(pool.ClaimAll(ctx, job)) },
			"Candidates": func(ctx context.Context) error { return second(pool.Candidates(ctx, job)) },
			"Plan":       func(ctx context.Context) error { return second(pool.Plan(ctx, job)) },
			"Commit":     func(ctx context.Context) error { return third(pool.Commit(ctx, plan)) },
			"Negotiate":  func(ctx context.Context) error { return third(pool.Negotiate(ctx, []*classad.Ad{job})) },
		} {
			ctx, cancel := context.WithTimeout(t.Context(), time.Second)
			if err := call(ctx); !errors.Is(err, context.DeadlineExceeded) {
				t.Errorf("%s: %v", name, err)
			}
			cancel()
		}
		close(gate)
		wg.Wait()
		if claims := pool.Claims(); len(claims) != 1 {
			t.Errorf("there are %d claims, want 1", len(claims))
		}
	})
}

// The costly job spends a few thousand steps on each slot. Time here is the count of those slots.
func TestACostlyJobLetsOtherCallersIn(t *testing.T) {
	const slotCount = 300
	costly := idleJob(bomb(10) + `; Requirements = (hook() && Bomb > 0 && TARGET.Name == "slot1@m299") =?= true`)
	for name, call := range map[string]func(context.Context, *mm.Pool) (slot string){
		"Claim": func(ctx context.Context, pool *mm.Pool) string {
			c, _ := pool.Claim(ctx, costly)
			return c.Slot
		},
		"Candidates": func(ctx context.Context, pool *mm.Pool) string {
			candidates, _ := pool.Candidates(ctx, costly)
			return candidates[0].Slot
		},
		"Plan": func(ctx context.Context, pool *mm.Pool) string {
			plan, _ := pool.Plan(ctx, costly)
			return plan.Slot
		},
	} {
		synctest.Test(t, func(t *testing.T) {
			pool := newPool(t, policyWithHook(func() { time.Sleep(time.Second) }), machines(slotCount, "")...)
			slot := make(chan string)
			go func() { slot <- call(t.Context(), pool) }()
			for range 12 {
				time.Sleep(time.Second / 2)
				start := time.Now()
				pool.Release(mustClaim(t, pool, cluster(2, 1, "")[0]))
				if waited := time.Since(start).Seconds(); waited > slotCount/3 {
					t.Errorf("%s kept another caller out for %v slots", name, waited)
				}
			}
			if got := <-slot; got != "slot1@m299" {
				t.Errorf("%s chose %s", name, got)
			}
		})
	}
}
