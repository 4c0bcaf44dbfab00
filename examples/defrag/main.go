// Defrag shows large jobs with and without condor_defrag.
//
// Bob's one-cpu jobs end one by one, and each cpu goes to the next of them. So
// Alice's eight-cpu jobs starve, though her priority is better. Draining a
// machine makes room for them, at the price of the cpus that idle meanwhile.
package main

import (
	"context"
	"embed"
	"fmt"
	"time"

	"github.com/classads-go/classads/examples/internal/demo"
	"github.com/classads-go/classads/matchmaking/simulate"
)

//go:embed *.conf
var files embed.FS

func main() {
	day := simulate.Simulation{
		Trial: demo.Described("cpus=8,memory=16G,count=8",
			"owner=bob,count=2000,runtime=1800+random(3600)",
			"owner=alice,cpus=8,count=12,runtime=1h,after=2h"),
		For: 24 * time.Hour,
	}
	for _, name := range []string{"plain.conf", "defrag.conf"} {
		r := demo.Must(day.Run(context.Background(), demo.Config(files, name)))
		cpus := r.Resources[0]
		fmt.Printf("%s drains %d machines, and uses %.0f%% of the cpus\n", name, r.Drains, 100*cpus.Mean/cpus.Total)
		for _, size := range r.Sizes {
			fmt.Printf("  %d of %d jobs of size %d complete\n", size.Completed, size.Jobs, size.Cpus)
		}
		for _, starved := range r.Starved {
			fmt.Printf("  %d jobs of %s starve\n", starved.Jobs, starved.Submitter)
		}
	}
}
