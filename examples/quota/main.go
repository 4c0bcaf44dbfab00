// Quota holds a user to 3 cpus with a clause on SubmitterUserResourcesInUse.
//
// HTCondor overruns it, as the schedd fills a slot's leftovers without knowing
// the usage. Strict matching tests the clause for every job.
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
	pool, cfg := demo.Pool(files), demo.Config(files, "quota.conf")

	strict := demo.Must(forecast.Trial{State: pool, Strict: true}.Run(ctx, cfg))
	fmt.Println("strict matching starts", len(strict.Running()), "jobs")

	predicted := demo.Must(forecast.Trial{State: pool}.Run(ctx, cfg))
	fmt.Println("HTCondor starts", len(predicted.Running()), "jobs")
	for _, note := range demo.Must(predicted.Notes(ctx)) {
		fmt.Printf("%s by %d jobs; to cure it, set\n", note.Kind, note.Count)
		for _, line := range note.Cure.Config {
			fmt.Println(" ", line)
		}
	}
}
