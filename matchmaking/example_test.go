package matchmaking_test

import (
	"context"
	"errors"
	"fmt"
	"log"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/matchmaking"
)

func ExampleMatch() {
	slot := classad.MustParse(`[ Memory = 8192; Requirements = TARGET.Owner != "mallory" ]`)
	job := classad.MustParse(`[ Owner = "ann"; Requirements = TARGET.Memory >= 4096 ]`)
	fmt.Println(matchmaking.Match(slot, job))
	// Output: true <nil>
}

func ExampleSplit() {
	slot := classad.MustParse(`[
		Name = "slot1@node"; PartitionableSlot = true; Requirements = true;
		Cpus = 24; Memory = 128905;
		ConsumptionMemory = quantize(RequestMemory, 5371);
		ConsumptionCpus = quantize(RequestCpus, ceiling(real(RequestMemory) / 128905 * 24))
	]`)
	job := classad.MustParse(`[ RequestCpus = 1; RequestMemory = 8000; Requirements = true ]`)

	split, err := matchmaking.Split(slot, job)
	if err != nil {
		log.Fatal(err)
	}
	name, _ := split.Dynamic.Lookup("Name")
	fmt.Println(name, split.Taken, "costs", split.Cost)
	fmt.Println("left:", split.Left)
	// Output:
	// "slot1_1@node" Cpus=2 Memory=10742 costs 2
	// left: Cpus=22 Memory=118163
}

func ExampleRefusal() {
	slot := classad.MustParse(`[ PartitionableSlot = true; Cpus = 4; Memory = 2048; Requirements = true ]`)
	job := classad.MustParse(`[ RequestMemory = 4096; Requirements = true ]`)

	_, err := matchmaking.Split(slot, job)
	fmt.Println(errors.Is(err, matchmaking.ShortOfResource))
	if refusal, ok := errors.AsType[*matchmaking.Refusal](err); ok {
		fmt.Println(refusal.Name, "is short by", refusal.Need.Sub(refusal.Have))
	}
	// Output:
	// true
	// Memory is short by 2048
}

func ExamplePolicy_Negotiate() {
	state := matchmaking.State{Slots: []*classad.Ad{
		classad.MustParse(
			`[ Name = "slot1@node"; PartitionableSlot = true; Cpus = 8; Memory = 16384; Requirements = true ]`,
		),
	}}
	job := classad.MustParse(
		`[ ClusterId = 1; Owner = "ann"; RequestMemory = 1000; ConcurrencyLimits = "solver"; Requirements = true ]`,
	)
	for proc := range 3 {
		state.Jobs = append(state.Jobs, job.With(classad.NewAttr("ProcId", proc)))
	}
	policy := matchmaking.Policy{Limits: map[string]float64{"solver": 2}}

	ctx := context.Background()
	result, err := policy.Negotiate(ctx, state)
	if err != nil {
		log.Fatal(err)
	}
	for _, start := range result.Started {
		fmt.Println(start.Job, "starts on", start.Slot, "with", start.Resources)
	}
	idle, err := result.Idle(ctx)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(idle[0].Job, "waits:", idle[0].Refusal)
	// Output:
	// 1.0 starts on slot1@node with Cpus=1 Memory=1024
	// 1.1 starts on slot1@node with Cpus=1 Memory=1024
	// 1.2 waits: concurrency limit solver is reached: 1 needed, 0 left
}

// HTCondor starts only one job a cycle on a slot if the jobs name a concurrency limit.
func ExamplePrediction() {
	state := matchmaking.State{Slots: []*classad.Ad{
		classad.MustParse(
			`[ Name = "slot1@node"; PartitionableSlot = true; Cpus = 8; Memory = 16384; Requirements = true ]`,
		),
	}}
	job := classad.MustParse(
		`[ ClusterId = 1; RequestMemory = 1000; ConcurrencyLimits = "solver"; Requirements = true ]`,
	)
	for proc := range 3 {
		state.Jobs = append(state.Jobs, job.With(classad.NewAttr("ProcId", proc)))
	}
	policy := matchmaking.Policy{Predict: &matchmaking.Prediction{}}

	for cycle := 1; cycle <= 3; cycle++ {
		result, err := policy.Negotiate(context.Background(), state)
		if err != nil {
			log.Fatal(err)
		}
		fmt.Println("cycle", cycle, "starts", len(result.Started))
		state = result.State()
	}
	// Output:
	// cycle 1 starts 1
	// cycle 2 starts 1
	// cycle 3 starts 1
}
