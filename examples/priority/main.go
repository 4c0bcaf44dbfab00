// Priority does without a hard quota, which would leave slots unused while only
// one user has work.
//
// Bob has filled the pool when Alice arrives, with a priority three times as
// good. With preemption she gets her three quarters at once.
package main

import (
	"context"
	"embed"
	"fmt"

	"github.com/classads-go/classads/examples/internal/demo"
	"github.com/classads-go/classads/matchmaking/forecast"
)

//go:embed *.ads *.conf
var files embed.FS

func main() {
	pool := demo.Pool(files)
	pool.Submitters = demo.Ads(files, "priorities.ads")
	trial := forecast.Trial{State: pool, Cycles: 10}

	for _, name := range []string{"wait.conf", "preempt.conf"} {
		f := demo.Must(trial.Run(context.Background(), demo.Config(files, name)))
		fmt.Printf("%s starts %d jobs\n", name, len(f.Running()))
		for _, start := range f.Running() {
			fmt.Printf("  job %s of %s takes %s from %v\n", start.Job, start.Submitter, start.Slot, start.Preempted)
		}
	}
}
