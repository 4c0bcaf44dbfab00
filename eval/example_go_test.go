package eval_test

import (
	"errors"
	"fmt"
	"log"
	"strings"
	"time"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/eval"
)

// A rule is compiled once, and then reads just the fields that it names.
func ExampleCompile() {
	type Task struct {
		Owner  string
		Cpus   int `classad:"RequestCpus"`
		Tags   []string
		Labels map[string]string
	}
	const text = `RequestCpus <= 8 && (member("gpu", Tags) || Labels["tier"] =?= "gold")`
	rule, err := eval.Compile[Task](eval.Env{}, text)
	if err != nil {
		log.Fatal(err)
	}
	for _, task := range []Task{
		{Owner: "ann", Cpus: 4, Tags: []string{"gpu"}},
		{Owner: "bo", Cpus: 16, Labels: map[string]string{"tier": "gold"}},
	} {
		v, err := rule.Eval(&task)
		fmt.Println(task.Owner, v.IsTrue(), err)
	}

	_, err = eval.Compile[Task](eval.Env{}, `Onwer == "ann"`)
	fmt.Println(err)
	_, err = eval.Compile[Task](eval.Env{}, `RequestCpus > "8"`)
	fmt.Println(err)
	// Output:
	// ann true <nil>
	// bo false <nil>
	// Onwer: eval_test.Task has no such attribute; did you mean Owner?
	// RequestCpus > "8": > cannot take an integer and a string
}

// A history file into structs. MemoryUsage is an expression there, as in every real one.
func ExampleEnv_Unmarshal() {
	const history = `ClusterId = 12
Owner = "ann"
CompletionDate = 1700000000
RemoteWallClockTime = 5400.0
ResidentSetSize = 250000
MemoryUsage = ((ResidentSetSize + 1023) / 1024)
*** Offset = 0 ClusterId = 12 ProcId = 0 Owner = "ann" CompletionDate = 1700000000
`
	type Job struct {
		ClusterID   int
		Owner       string
		Completed   time.Time     `classad:"CompletionDate"`
		Wall        time.Duration `classad:"RemoteWallClockTime"`
		MemoryUsage int
	}
	for ad, err := range classad.NewReader(strings.NewReader(history), "history").All() {
		if err != nil {
			log.Fatal(err)
		}
		var job Job
		if err := (eval.Env{}).Unmarshal(ad, &job); err != nil {
			log.Fatal(err)
		}
		fmt.Println(job.ClusterID, job.Owner, job.Completed.UTC().Format(time.DateOnly), job.Wall, job.MemoryUsage)
	}
	// Output: 12 ann 2023-11-14 1h30m0s 245
}

func ExampleGet() {
	job := classad.MustParse(`[DiskUsage = 2048; RequestDisk = DiskUsage * 2]`)
	fmt.Println(eval.Get[int](eval.Env{}, job, "RequestDisk"))

	_, err := eval.Get[int](eval.Env{}, job, "RequestGPUs")
	fmt.Println(errors.Is(err, eval.ErrUndefined), err)
	// Output:
	// 4096 <nil>
	// true RequestGPUs: the value is undefined
}
