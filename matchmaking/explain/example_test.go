package explain_test

import (
	"context"
	"fmt"
	"log"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/eval"
	"github.com/classads-go/classads/matchmaking"
	"github.com/classads-go/classads/matchmaking/explain"
)

func ExampleJob() {
	slot := classad.MustParse(`[Name = "slot1@node1"; PartitionableSlot = true;
		Cpus = 8; Memory = 16384; Disk = 1000000; Requirements = true]`)
	job := classad.MustParse(`[ClusterId = 7; ProcId = 0; Owner = "ann";
		RequestCpus = 12; RequestMemory = 1024; Requirements = true]`)

	report, err := explain.Job(context.Background(), explain.Question{
		State: matchmaking.State{Slots: []*classad.Ad{slot}, Jobs: []*classad.Ad{job}},
		Job:   "7.0",
	})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(report.Answer)
	fmt.Println("If", report.Changes[0].If+":")
	fmt.Println(report.Changes[0].Edits[0].Text)
	// Output:
	// Job 7.0 is idle: it needs 12 Cpus, and the largest slot that suits it has 8 in all, which is 4 short.
	// If the job can run with 8 Cpus:
	// set RequestCpus = 8 in the job, down from 12
}

func ExampleExpr() {
	job := classad.MustParse("[RequestMemory = 2048]")
	d := explain.Expr(eval.Env{}, classad.MustParseExpr("RequestMemroy > 1024"), job, nil)
	fmt.Println(d.Value, "because", d.Hints[0])
	// Output: undefined because no ad has RequestMemroy; the nearest name is RequestMemory
}
