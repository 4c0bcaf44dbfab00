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
	slot := classad.MustParse(`[Name = "node1"; PartitionableSlot = true; Cpus = 8; Memory = 16384; Requirements = true]`)
	job := classad.MustParse(`[Name = "build"; Owner = "ann"; RequestCpus = 2; RequestMemory = 1000; Requirements = true]`)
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
