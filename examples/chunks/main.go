// Chunks hands out a machine's memory in chunks of 5371 MB, and cpus in
// proportion, so that a job that needs much memory does not strand cpus.
package main

import (
	"context"
	"embed"
	"fmt"

	"github.com/classads-go/classads/examples/internal/demo"
	"github.com/classads-go/classads/matchmaking"
	"github.com/classads-go/classads/matchmaking/forecast"
)

//go:embed *.ads *.conf
var files embed.FS

func main() {
	pool := demo.Pool(files)

	// Split is pure: a slot and a job go in, and two new slot ads come out. The
	// sizes come from the slot's ConsumptionMemory and ConsumptionCpus.
	slot := pool.Slots[0]
	for _, job := range pool.Jobs {
		memory, _ := job.Lookup("RequestMemory")
		fmt.Printf("job %s asks for %5s MB: ", matchmaking.JobID(job), memory)
		split, err := matchmaking.Split(slot, job)
		if err != nil {
			fmt.Println(err)
			continue
		}
		fmt.Printf("gets %v, leaves %v\n", split.Taken, split.Left)
		slot = split.Remainder
	}

	// A real startd rounds the request before it applies the policy, and so gives
	// two chunks to a job that asks for exactly one.
	fmt.Println()
	trial := forecast.Trial{State: matchmaking.State{Slots: pool.Slots, Jobs: pool.Jobs[1:2]}}
	for _, name := range []string{"chunks.conf", "exact.conf"} {
		f := demo.Must(trial.Run(context.Background(), demo.Config(files, name)))
		for _, start := range f.Running() {
			fmt.Printf("HTCondor with %s gives job %s %v\n", name, start.Job, start.Resources)
		}
	}
}
