// Latecomer sets a quota against priority with preemption, over a day.
//
// Bob has more work than the pool can do, and Alice brings a little after six
// hours. A quota keeps half of the pool empty for her. Preemption keeps it full
// and still serves her quickly, at the price of the work that it throws away.
package main

import (
	"context"
	"embed"
	"fmt"
	"time"

	"github.com/classads-go/classads/examples/internal/demo"
	"github.com/classads-go/classads/matchmaking/compare"
	"github.com/classads-go/classads/matchmaking/simulate"
)

//go:embed *.conf
var files embed.FS

func main() {
	day := simulate.Simulation{
		Trial: demo.Described("cpus=8,memory=16G,count=4",
			"owner=bob,group=chem,count=400,runtime=4h",
			"owner=alice,group=bio,count=64,runtime=30m,after=6h"),
		For: 24 * time.Hour,
	}
	quota, preempt := demo.Config(files, "quota.conf"), demo.Config(files, "preempt.conf")
	both := demo.Must(compare.OverTime(context.Background(), day, quota, preempt))
	show("a quota", both.Old)
	show("preemption", both.New)
}

func show(policy string, r *simulate.Result) {
	cpus := r.Resources[0]
	fmt.Printf("%s uses %.0f%% of the cpus, and loses %.0f cpu-hours\n",
		policy, 100*cpus.Mean/cpus.Total, r.Total.Lost/3600)
	for _, s := range r.Submitters {
		fmt.Printf("  %s completes %d jobs; the median wait is %v\n",
			s.Name, s.Completed, time.Duration(s.Wait.Median)*time.Second)
	}
}
