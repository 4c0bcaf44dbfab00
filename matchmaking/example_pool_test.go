package matchmaking_test

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"log"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/matchmaking"
)

// This is the start of docs/embedding.md.
func ExamplePool() {
	slot := classad.MustParse(`[Name = "node1"; PartitionableSlot = true; Cpus = 8; Memory = 16384;
		Requirements = true]`)
	job := classad.MustParse(`[Name = "build"; Owner = "ann"; RequestCpus = 2; RequestMemory = 1000;
		Requirements = true]`)
	pool, err := matchmaking.NewPool(matchmaking.Policy{}, slot)
	if err != nil {
		log.Fatal(err)
	}
	claim, err := pool.Claim(context.Background(), job)
	if err != nil {
		log.Fatal(err)
	}
	defer pool.Release(claim)
	fmt.Println(claim.Slot, claim.Resources)
	// Output: node1 Cpus=2 Memory=1024
}

func eightCpus(name string) *classad.Ad {
	return classad.MustParse(`[PartitionableSlot = true; Cpus = 8; Memory = 16384; Requirements = true]`).
		With(classad.NewAttr("Name", name))
}

func sixCPUJob(name string) *classad.Ad {
	return classad.MustParse(`[Owner = "ann"; RequestCpus = 6; RequestMemory = 1024; Requirements = true]`).
		With(classad.NewAttr("Name", name))
}

// Two jobs are both told that a slot would take them. The second to claim it loses.
func ExamplePool_ClaimSlot() {
	ctx := context.Background()
	pool, err := matchmaking.NewPool(matchmaking.Policy{}, eightCpus("node1"))
	if err != nil {
		log.Fatal(err)
	}
	jobs := []*classad.Ad{sixCPUJob("first"), sixCPUJob("second")}
	for _, job := range jobs {
		candidates, err := pool.Candidates(ctx, job)
		if err != nil {
			log.Fatal(err)
		}
		fmt.Println(matchmaking.JobID(job), "fits:", candidates[0].Refusal == nil)
	}
	for _, job := range jobs {
		if _, err := pool.ClaimSlot(ctx, job, "node1"); errors.Is(err, matchmaking.ShortOfResource) {
			fmt.Println(matchmaking.JobID(job), "lost:", err)
		}
	}
	// Output:
	// first fits: true
	// second fits: true
	// second lost: not enough Cpus: 6 needed, 2 free
}

// A pool restarts from its own ads, claims included.
func ExamplePool_Ads() {
	pool, err := matchmaking.NewPool(matchmaking.Policy{}, eightCpus("node1"))
	if err != nil {
		log.Fatal(err)
	}
	if _, err := pool.Claim(context.Background(), sixCPUJob("build")); err != nil {
		log.Fatal(err)
	}

	var file bytes.Buffer
	w := classad.NewWriter(&file, classad.Long)
	for _, ad := range pool.Ads() {
		if err := w.Write(ad); err != nil {
			log.Fatal(err)
		}
	}
	if err := w.Close(); err != nil {
		log.Fatal(err)
	}

	ads, err := classad.NewReader(&file, "pool.ads").ReadAll()
	if err != nil {
		log.Fatal(err)
	}
	restarted, err := matchmaking.NewPool(matchmaking.Policy{}, ads...)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(restarted.Slots()[0].Free)
	restarted.Release(restarted.ClaimOf("build"))
	fmt.Println(restarted.Slots()[0].Free)
	// Output:
	// Cpus=2 Memory=15360
	// Cpus=8 Memory=16384
}

// Jobs that run already are counted, even past what the slot has.
func ExamplePool_Adopt() {
	pool, err := matchmaking.NewPool(matchmaking.Policy{}, eightCpus("node1"))
	if err != nil {
		log.Fatal(err)
	}
	for _, name := range []string{"first", "second"} {
		if _, err := pool.Adopt(sixCPUJob(name), "node1"); err != nil {
			log.Fatal(err)
		}
	}
	fmt.Println(pool.Slots()[0].Free)
	// Output: Cpus=-4 Memory=14336
}

func oneCPUJobs(owner string, n int) []*classad.Ad {
	job := classad.MustParse(`[RequestCpus = 1; RequestMemory = 1024; Requirements = true]`)
	jobs := make([]*classad.Ad, n)
	for i := range jobs {
		jobs[i] = job.With(classad.NewAttr("Owner", owner), classad.NewAttr("Name", fmt.Sprint(owner, i)))
	}
	return jobs
}

// Ann's priority is three times as good as Bob's, so she gets three quarters of the pool.
func ExamplePool_Negotiate() {
	pool, err := matchmaking.NewPool(matchmaking.Policy{}, eightCpus("node1"))
	if err != nil {
		log.Fatal(err)
	}
	if err := pool.SetSubmitter(classad.MustParse(`[Name = "bob"; PriorityFactor = 3000]`)); err != nil {
		log.Fatal(err)
	}
	waiting := append(oneCPUJobs("ann", 10), oneCPUJobs("bob", 10)...)
	claims, _, err := pool.Negotiate(context.Background(), waiting)
	if err != nil {
		log.Fatal(err)
	}
	var started []string
	for _, claim := range claims {
		started = append(started, claim.Job)
	}
	fmt.Println(started)
	// Output: [ann0 ann1 ann2 ann3 ann4 ann5 bob0 bob1]
}

// The machine ranks urgent jobs higher, so one of them may take another job's place.
func ExamplePool_Plan() {
	ctx := context.Background()
	rank := classad.Attr{Name: classad.NewName("Rank"), Expr: classad.MustParseExpr("TARGET.Urgent")}
	pool, err := matchmaking.NewPool(matchmaking.Policy{}, eightCpus("node1").With(rank))
	if err != nil {
		log.Fatal(err)
	}
	if _, err := pool.Claim(ctx, sixCPUJob("batch")); err != nil {
		log.Fatal(err)
	}
	plan, err := pool.Plan(ctx, sixCPUJob("hotfix").With(classad.NewAttr("Urgent", 1)))
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println("the plan is to end", plan.Victims[0].Job, "on", plan.Slot)

	claim, ended, err := pool.Commit(ctx, plan)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println("stop", ended[0].Job, "and then start", claim.Job)
	// Output:
	// the plan is to end batch on node1
	// stop batch and then start hotfix
}

// A plan reserves nothing. Here another job takes the room, and the plan does not cover it.
func ExamplePool_Commit() {
	ctx := context.Background()
	pool, err := matchmaking.NewPool(matchmaking.Policy{}, eightCpus("node1"))
	if err != nil {
		log.Fatal(err)
	}
	plan, err := pool.Plan(ctx, sixCPUJob("slow"))
	if err != nil {
		log.Fatal(err)
	}
	if _, err := pool.Claim(ctx, sixCPUJob("quick")); err != nil {
		log.Fatal(err)
	}
	_, _, err = pool.Commit(ctx, plan)
	fmt.Println(err)
	// Output: not enough Cpus: 6 needed, 2 free
}

func ExamplePool_ClaimAll() {
	pool, err := matchmaking.NewPool(matchmaking.Policy{}, eightCpus("node1"), eightCpus("node2"))
	if err != nil {
		log.Fatal(err)
	}
	gang := []*classad.Ad{sixCPUJob("rank0"), sixCPUJob("rank1"), sixCPUJob("rank2")}
	_, err = pool.ClaimAll(context.Background(), gang...)
	fmt.Println(err)
	fmt.Println(len(pool.Claims()), "claims")

	claims, err := pool.ClaimAll(context.Background(), gang[:2]...)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(claims[0].Slot, claims[1].Slot)
	// Output:
	// job 3 of 3: no slot takes the job; most often, not enough Cpus: 6 needed, 2 free
	// 0 claims
	// node1 node2
}

// A new limit counts the jobs that run already, and ends none of them.
func ExamplePool_SetPolicy() {
	ctx := context.Background()
	pool, err := matchmaking.NewPool(matchmaking.Policy{}, eightCpus("node1"))
	if err != nil {
		log.Fatal(err)
	}
	jobs, licence := oneCPUJobs("ann", 2), classad.NewAttr("ConcurrencyLimits", "solver")
	claim, err := pool.Claim(ctx, jobs[0].With(licence))
	if err != nil {
		log.Fatal(err)
	}
	if err := pool.SetPolicy(matchmaking.Policy{Limits: map[string]float64{"solver": 1}}); err != nil {
		log.Fatal(err)
	}
	_, err = pool.Claim(ctx, jobs[1].With(licence))
	fmt.Println(err)
	fmt.Println("released:", pool.Release(claim))
	// Output:
	// concurrency limit solver is reached: 1 needed, 0 left
	// released: true
}

func ExamplePool_SetDraining() {
	pool, err := matchmaking.NewPool(matchmaking.Policy{}, eightCpus("slot1@node1"))
	if err != nil {
		log.Fatal(err)
	}
	if err := pool.SetDraining("node1", true); err != nil {
		log.Fatal(err)
	}
	_, err = pool.Claim(context.Background(), sixCPUJob("build"))
	fmt.Println(err)
	// Output: no slot takes the job; most often, the machine is draining
}

func ExamplePool_Machine() {
	pool, err := matchmaking.NewPool(matchmaking.Policy{}, eightCpus("slot1@node1"))
	if err != nil {
		log.Fatal(err)
	}
	if _, err := pool.Claim(context.Background(), sixCPUJob("build")); err != nil {
		log.Fatal(err)
	}
	machine, err := pool.Machine("node1")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(machine.Name, "runs", machine.Claims[0].Job, "and has", machine.Slots[0].Free, "free")
	// Output: node1 runs build and has Cpus=2 Memory=15360 free
}

func ExamplePool_Usage() {
	policy := matchmaking.Policy{
		Limits: map[string]float64{"solver": 4},
		Shares: matchmaking.Shares{Groups: []matchmaking.Group{{Name: "physics", Quota: 7}}},
	}
	pool, err := matchmaking.NewPool(policy, eightCpus("node1"))
	if err != nil {
		log.Fatal(err)
	}
	job := sixCPUJob("fit").With(
		classad.NewAttr("AccountingGroup", "physics.ann"), classad.NewAttr("ConcurrencyLimits", "solver"))
	if _, err := pool.Claim(context.Background(), job); err != nil {
		log.Fatal(err)
	}
	usage := pool.Usage()
	for _, s := range usage.Submitters {
		fmt.Println("submitter", s.Name, "uses", s.Usage)
	}
	for _, g := range usage.Groups {
		fmt.Println("group", g.Name, "uses", g.Usage, "of", g.Quota)
	}
	for _, l := range usage.Limits {
		fmt.Println("limit", l.Name, "has", l.InUse, "of", l.Max, "in use")
	}
	// Output:
	// submitter physics.ann uses 6
	// group physics uses 6 of 7
	// limit solver has 1 of 4 in use
}
