// Maxjobs lets a machine run at most six jobs, however many cpus it has.
//
// START is tested again on each new dynamic slot, where TotalSlots counts that
// slot and its parent. So TotalSlots <= 7 admits six jobs, and not seven.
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
	ctx := context.Background()
	trial := forecast.Trial{State: demo.Pool(files)}
	f := demo.Must(trial.Run(ctx, demo.Config(files, "six.conf")))

	for _, slot := range f.Slots {
		fmt.Printf("%s runs %d jobs, and still has %v\n", slot.Machine, len(f.Running()), slot.Free)
	}
	for _, wait := range demo.Must(f.Waits(ctx)) {
		fmt.Printf("jobs %v wait: %v\n", wait.Jobs, wait.Refusal)
	}
}
