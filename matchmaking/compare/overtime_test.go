package compare_test

import (
	"context"
	"fmt"
	"log"
	"slices"
	"testing"
	"time"

	"github.com/classads-go/classads/matchmaking/compare"
	"github.com/classads-go/classads/matchmaking/config"
	"github.com/classads-go/classads/matchmaking/forecast"
	"github.com/classads-go/classads/matchmaking/simulate"
	"github.com/classads-go/classads/matchmaking/startd"
	"github.com/classads-go/classads/matchmaking/submit"
)

func checked[T any](v T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return v
}

func oneMachineWith(jobs string) forecast.Trial {
	return forecast.Trial{
		Machines:    []startd.Machine{checked(startd.ParseMachine("cpus=4,memory=8G"))},
		Submissions: []submit.Job{checked(submit.ParseJob(jobs))},
	}
}

// Short jobs suffer if each must wait for a negotiation cycle.
func ExampleOverTime() {
	hour := simulate.Simulation{Trial: oneMachineWith("count=2000,runtime=20s"), For: time.Hour}
	before := checked(config.Parse("old.conf", "", config.Options{}))
	after := checked(config.Parse("new.conf", "CLAIM_WORKLIFE = 0", config.Options{}))

	both := checked(compare.OverTime(context.Background(), hour, before, after))
	fmt.Println(both.Old.Total.Completed, "jobs, and then", both.New.Total.Completed)
	// Output:
	// 696 jobs, and then 240
}

func TestOverTimeGivesBothSidesTheSameChances(t *testing.T) {
	var done []float64
	s := simulate.Simulation{
		Trial:    oneMachineWith("count=300,rate=60/h,runtime=random(600)"),
		Seed:     7,
		Progress: func(p simulate.Progress) { done = append(done, p.Done) },
	}
	cfg := checked(config.Parse("a.conf", "RANK = random(3)", config.Options{}))
	both := checked(compare.OverTime(t.Context(), s, cfg, cfg))
	if !both.Same() || both.Old.Total.Completed != 300 {
		t.Errorf("%d jobs complete, and these differ: %v", both.Old.Total.Completed, both.Changed)
	}
	if !slices.IsSorted(done) || done[len(done)-1] != 1 {
		t.Errorf("the progress was %v", done)
	}
}
