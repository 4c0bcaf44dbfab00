// Fill places six jobs on three machines: breadth-first, which spreads the load,
// and depth-first, which keeps whole machines free for large jobs.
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
	trial := forecast.Trial{State: demo.Pool(files)}
	for _, name := range []string{"breadth.conf", "depth.conf"} {
		f := demo.Must(trial.Run(context.Background(), demo.Config(files, name)))

		jobs := map[string][]string{}
		for _, start := range f.Running() {
			jobs[start.Slot] = append(jobs[start.Slot], start.Job)
		}
		fmt.Println(name)
		for _, slot := range f.Slots {
			fmt.Printf("  %s runs %v\n", slot.Machine, jobs[slot.Name])
		}
	}
}
