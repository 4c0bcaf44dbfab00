// Schedds has two schedds race for the leftovers of one machine.
//
// Each gets a match there for its first job. Its other jobs want a machine that is
// in use, so only leftovers can start them in that cycle. The startd offers both
// schedds the same leftovers, and one takes them all. In a real pool either may win.
// With leftovers off, the negotiator serves both alike in the next cycle.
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
	trial := forecast.Trial{State: demo.Pool(files), Cycles: 2}
	for _, name := range []string{"race.conf", "cured.conf"} {
		f := demo.Must(trial.Run(ctx, demo.Config(files, name)))
		fmt.Println(name)
		for i, cycle := range f.Cycles {
			var jobs []string
			for _, start := range cycle.Started {
				jobs = append(jobs, start.Job)
			}
			fmt.Println("  cycle", i+1, "starts", jobs)
		}
		for _, note := range demo.Must(f.Notes(ctx)) {
			fmt.Println(" ", note.Message)
			fmt.Println("  cure:", note.Cure.Config)
		}
	}
}
