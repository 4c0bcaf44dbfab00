// Limit starts jobs that share 8 licences, on two machines.
//
// A job with a concurrency limit cannot use a slot's leftovers, so by default
// each machine starts one a cycle. A consumption policy starts them all at once.
package main

import (
	"context"
	"embed"
	"fmt"

	"github.com/classads-go/classads/examples/internal/demo"
	"github.com/classads-go/classads/matchmaking/compare"
	"github.com/classads-go/classads/matchmaking/forecast"
)

//go:embed *.ads *.conf
var files embed.FS

func main() {
	ctx := context.Background()
	trial := forecast.Trial{State: demo.Pool(files)}
	leftovers, consumption := demo.Config(files, "leftovers.conf"), demo.Config(files, "consumption.conf")
	c := demo.Must(compare.Configs(ctx, trial, leftovers, consumption))

	fmt.Println("starts in each cycle with leftovers:           ", c.Old.PerCycle)
	fmt.Println("starts in each cycle with a consumption policy:", c.New.PerCycle)
	for _, wait := range demo.Must(c.New.Forecast.Waits(ctx)) {
		fmt.Printf("jobs %v wait: %v\n", wait.Jobs, wait.Refusal)
	}
}
