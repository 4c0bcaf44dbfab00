package matchmaking_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/classads-go/classads/classad"
	mm "github.com/classads-go/classads/matchmaking"
)

// benchJobs returns two-cpu jobs of ten owners.
func benchJobs(id, n int, text string) []*classad.Ad {
	jobs := cluster(id, n, "RequestCpus = 2; Requirements = TARGET.Memory >= RequestMemory;"+text)
	for i := range jobs {
		jobs[i] = jobs[i].With(classad.NewAttr("Owner", fmt.Sprint("user", i%10)))
	}
	return jobs
}

// eachPoolSize times a call on pools of eight-cpu machines that run some jobs each.
func eachPoolSize(b *testing.B, p mm.Policy, jobsEach int, call func(*testing.B, *mm.Pool)) {
	b.Helper()
	for _, size := range []int{10, 10_000} {
		b.Run(fmt.Sprint(size), func(b *testing.B) {
			pool := newPool(b, p, machines(size, "Rank = 0")...)
			for _, job := range benchJobs(1, size*jobsEach, "") {
				mustClaim(b, pool, job)
			}
			call(b, pool) // the first call may have to learn the pool
			b.ReportAllocs()
			for b.Loop() {
				call(b, pool)
			}
		})
	}
}

func check(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}

func releaseAll(pool *mm.Pool, claims []*mm.Claim) {
	for _, c := range claims {
		pool.Release(c)
	}
}

func BenchmarkPool(b *testing.B) {
	jobs := benchJobs(2, 100, "")
	for _, bench := range []struct {
		name string
		call func(*testing.B, *mm.Pool)
	}{
		{"ClaimAndRelease", func(b *testing.B, pool *mm.Pool) { //nolint:thelper // a benchmark's body
			pool.Release(mustClaim(b, pool, jobs[0]))
		}},
		{"ClaimAllOfEight", func(b *testing.B, pool *mm.Pool) { //nolint:thelper // a benchmark's body
			claims, err := pool.ClaimAll(b.Context(), jobs[:8]...)
			check(b, err)
			releaseAll(pool, claims)
		}},
		{"NegotiateForHundred", func(b *testing.B, pool *mm.Pool) { //nolint:thelper // a benchmark's body
			claims, _, err := pool.Negotiate(b.Context(), jobs)
			check(b, err)
			releaseAll(pool, claims)
		}},
		{"SetPolicy", func(b *testing.B, pool *mm.Pool) { //nolint:thelper // a benchmark's body
			check(b, pool.SetPolicy(mm.Policy{}))
		}},
		{"SetDraining", func(b *testing.B, pool *mm.Pool) { //nolint:thelper // a benchmark's body
			check(b, pool.SetDraining("m0", true))
		}},
		{"Machine", func(b *testing.B, pool *mm.Pool) { //nolint:thelper // a benchmark's body
			_, err := pool.Machine("m0")
			check(b, err)
		}},
		{"Usage", func(_ *testing.B, pool *mm.Pool) { pool.Usage() }},
	} {
		b.Run(bench.name, func(b *testing.B) { eachPoolSize(b, mm.Policy{}, 2, bench.call) })
	}
}

// Each round preempts a job of a full pool, and then gives the place to another like the victim.
func BenchmarkPlanAndCommit(b *testing.B) {
	urgent := benchJobs(2, 1, `AccountingGroup = "boss"`)[0]
	refill := without(benchJobs(3, 1, "")[0], "ClusterId")
	for _, test := range []struct {
		name        string
		preemption  mm.Preemption
		secondsEach int64 // how far the clock moves between rounds
	}{
		{"ByPriority", mm.Preemption{Requirements: classad.MustParseExpr("true")}, 0},
		{"ByPriorityEachSecond", mm.Preemption{Requirements: classad.MustParseExpr("true")}, 1},
		{"Partitionable", mm.Preemption{Requirements: classad.MustParseExpr("true"), Partitionable: true}, 0},
		{"ByUsage", mm.Preemption{
			Requirements: classad.MustParseExpr("RemoteUserResourcesInUse > SubmitterUserResourcesInUse"),
		}, 0},
	} {
		b.Run(test.name, func(b *testing.B) {
			p, now := mm.Policy{Preemption: test.preemption}, int64(testNow)
			p.Env.Now = func() time.Time { return time.Unix(now, 0) }
			eachPoolSize(b, p, 4, func(b *testing.B, pool *mm.Pool) { //nolint:thelper // a benchmark's body
				now += test.secondsEach
				plan, err := pool.Plan(b.Context(), urgent)
				check(b, err)
				c, _, err := pool.Commit(b.Context(), plan)
				check(b, err)
				pool.Release(c)
				mustClaim(b, pool, refill)
			})
		})
	}
}
