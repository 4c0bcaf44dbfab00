package simulate_test

import (
	"context"
	"fmt"
	"log"
	"time"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/matchmaking/config"
	"github.com/classads-go/classads/matchmaking/forecast"
	"github.com/classads-go/classads/matchmaking/simulate"
	"github.com/classads-go/classads/matchmaking/startd"
	"github.com/classads-go/classads/matchmaking/submit"
)

// Bob submits a minute after Ann has filled the pool. Her claims take her next jobs, so he waits
// until they are older than CLAIM_WORKLIFE.
func ExampleSimulation_Run() {
	machine, err := startd.ParseMachine("cpus=8,memory=32G")
	if err != nil {
		log.Fatal(err)
	}
	simulation := simulate.Simulation{
		Trial: forecast.Trial{
			Machines: []startd.Machine{machine},
			Submissions: []submit.Job{
				{Owner: "ann", Count: 100},
				{Owner: "bob", Count: 4, Attrs: classad.MustParse("[SimulatedDelay = 60]")},
			},
			Now: time.Date(2026, time.July, 6, 0, 0, 0, 0, time.UTC),
		},
		Runtime: classad.MustParseExpr("500"),
	}
	result, err := simulation.Run(context.Background(), config.Default())
	if err != nil {
		log.Fatal(err)
	}
	for _, s := range result.Submitters {
		fmt.Printf("%s completed %d jobs, after a median wait of %d seconds\n", s.Name, s.Completed, s.Wait.Median)
	}
	// Output:
	// ann@example completed 100 jobs, after a median wait of 3180 seconds
	// bob@example completed 4 jobs, after a median wait of 1500 seconds
}
