package forecast_test

import (
	"context"
	"errors"
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/matchmaking"
	"github.com/classads-go/classads/matchmaking/config"
	"github.com/classads-go/classads/matchmaking/forecast"
	"github.com/classads-go/classads/matchmaking/startd"
	"github.com/classads-go/classads/matchmaking/submit"
)

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

// newTrial takes descriptions of machines and of jobs, each parted by semicolons.
func newTrial(machines, jobs string) forecast.Trial {
	trial := forecast.Trial{Cycles: 50}
	for spec := range strings.SplitSeq(machines, ";") {
		trial.Machines = append(trial.Machines, must(startd.ParseMachine(spec)))
	}
	for spec := range strings.SplitSeq(jobs, ";") {
		trial.Submissions = append(trial.Submissions, must(submit.ParseJob(spec)))
	}
	return trial
}

func run(t *testing.T, trial forecast.Trial, text string) *forecast.Forecast {
	t.Helper()
	f, err := trial.Run(t.Context(), must(config.Parse("site.conf", text, config.Options{})))
	if err != nil {
		t.Fatal(err)
	}
	return f
}

func check[T any](t *testing.T, want, got T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func TestRunStopsOnceSettled(t *testing.T) {
	for cycles, want := range map[int]string{0: "1 false", 3: "3 false", 4: "4 true", math.MaxInt: "4 true"} {
		trial := newTrial("cpus=3,memory=8G", "count=5")
		trial.Cycles = cycles
		f := run(t, trial, "CLAIM_PARTITIONABLE_LEFTOVERS = False")
		check(t, want, fmt.Sprint(len(f.Cycles), f.Settled))
	}
}

// seesaw is a pool in which two jobs take one slot from each other for ever.
func seesaw(cycles int) (forecast.Trial, *config.Config) {
	trial := newTrial("cpus=1,memory=1G", "owner=a;owner=b")
	trial.Cycles = cycles
	return trial,
		must(config.Parse("",
			"NUM_SLOTS = 1\nRANK = ifThenElse(isUndefined(RemoteUser), 1, 2)\nPREEMPTION_REQUIREMENTS = True",
			config.Options{}))
}

func TestPoolThatNeverSettles(t *testing.T) {
	trial, cfg := seesaw(4)
	f := must(trial.Run(t.Context(), cfg))
	check(t, "4 false 1", fmt.Sprint(len(f.Cycles), f.Settled, len(f.Running())))

	trial, cfg = seesaw(math.MaxInt)
	if _, err := trial.Run(t.Context(), cfg); !errors.Is(err, classad.ErrLimit) {
		t.Errorf("got %v", err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	trial.Progress = func(int) { cancel() }
	if _, err := trial.Run(ctx, cfg); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestSubmissionsAreNumberedAfterTheQueue(t *testing.T) {
	trial := newTrial("cpus=8,memory=8G", "count=2;count=1")
	trial.State.Jobs = []*classad.Ad{
		classad.MustParse(`[ClusterId = 7; ProcId = 0; JobStatus = 5]`),
		classad.MustParse(`[ClusterId = 1; ProcId = 0; JobStatus = 5]`),
	}
	var ids []string
	for _, start := range run(t, trial, "").Running() {
		ids = append(ids, start.Job)
	}
	check(t, []string{"8.0", "8.1", "9.0"}, ids)
}

func TestProblemsAreNamedOnce(t *testing.T) {
	trial := newTrial("cpus=2,memory=8G", "count=2")
	trial.State.Jobs = []*classad.Ad{classad.MustParse(`[ClusterId = 1; ProcId = 0; MyType = "Machine"]`)}
	f := run(t, trial, "CLAIM_PARTITIONABLE_LEFTOVERS = False")
	check(t, "3 1", fmt.Sprint(len(f.Cycles), len(f.Problems)))
}

func TestUsageAndRounding(t *testing.T) {
	f := run(t, newTrial("cpus=4,memory=4096,disk=1M,name=a;cpus=1,memory=100,disk=1M,gpus=1,name=b",
		"memory=1000,disk=1000"), "")
	check(t, "[{Cpus 5 1} {Memory 4196 1024} {Disk 2048 1024} {GPUs 1 0}]", fmt.Sprint(f.Usage()))
	check(t, "{a [{Cpus 4 1} {Memory 4096 1024} {Disk 1024 1024}]}", fmt.Sprint(f.Machines()[0]))
	check(t, map[string]float64{"Cpus": 0, "Memory": 24, "Disk": 24, "GPUs": 0}, f.Rounding())
}

func TestWaits(t *testing.T) {
	f := run(t, newTrial("cpus=4,memory=4G", "requirements=TARGET.HasFoo;memory=5G;memory=6G,count=2"), "")
	var got []string
	for _, wait := range must(f.Waits(t.Context())) {
		got = append(got, fmt.Sprint(wait.Refusal.Cause, wait.Jobs))
	}
	check(t, []string{"short-of-resource [2.0 3.0 3.1]", "job-requirements [1.0]"}, got)
}

func TestStranded(t *testing.T) {
	const chunks = "CONSUMPTION_POLICY = True\nCONSUMPTION_MEMORY = quantize(RequestMemory, 3000)"
	for _, c := range []struct{ name, config, machines, jobs, want string }{
		{name: "one GPU", machines: "cpus=4,memory=8G,gpus=1", jobs: "gpus=1,count=3", want: "GPUs 1 3"},
		{name: "a custom resource", machines: "cpus=9,memory=8G,tokens=2,count=2", jobs: "tokens=1,count=5",
			want: "tokens 2 14"},
		{name: "memory", machines: "cpus=8,memory=8G", jobs: "memory=3G,count=3", want: "Memory 1 6"},
		{name: "less than a chunk", config: chunks, machines: "cpus=8,memory=8000", jobs: "memory=100,count=3",
			want: "Memory 1 6"},
		{name: "nothing waits", machines: "cpus=4,memory=8G,gpus=1", jobs: "gpus=1"},
		{name: "never had one", machines: "cpus=4,memory=8G;cpus=1,memory=128,disk=1G,gpus=1", jobs: "gpus=2"},
		{name: "another job would fit", machines: "cpus=4,memory=8G,gpus=1",
			jobs: "gpus=1,count=2;requirements=TARGET.HasFoo"},
	} {
		t.Run(c.name, func(t *testing.T) {
			var got string
			for _, s := range must(run(t, newTrial(c.machines, c.jobs), c.config).Stranded(t.Context())) {
				got += fmt.Sprint(s.Behind, " ", len(s.Slots), s.Left["Cpus"])
			}
			check(t, c.want, got)
		})
	}
}

func Example() {
	cfg, _ := config.Parse("site.conf", "START = $(START) && TotalSlots <= 3", config.Options{})
	trial := forecast.Trial{
		Machines:    []startd.Machine{{Cpus: 8, Memory: 16384}},
		Submissions: []submit.Job{{Owner: "alice", Count: 3}},
	}
	f, err := trial.Run(context.Background(), cfg)
	if err != nil {
		fmt.Println(err)
		return
	}
	for _, start := range f.Running() {
		fmt.Println(start.Job, "starts on", start.Slot)
	}
	idle, _ := f.Idle(context.Background())
	fmt.Println(idle[0].Job, errors.Is(idle[0].Refusal, matchmaking.NewSlotRequirements))
	// Output:
	// 1.0 starts on slot1@node1
	// 1.1 starts on slot1@node1
	// 1.2 true
}

func TestSharesCountAllCycles(t *testing.T) {
	const groups = "GROUP_NAMES = a, a.x\nGROUP_QUOTA_a = 4\nGROUP_QUOTA_a.x = 3\n"
	trial := newTrial("cpus=8,memory=8G", "owner=ann,group=a.x,count=5;owner=bo,count=2")
	f := run(t, trial, groups+"CLAIM_PARTITIONABLE_LEFTOVERS = False")
	var got []string
	for _, s := range f.Submitters() {
		got = append(got, fmt.Sprintf("%s: %v used, %d started, %d idle", s.Name, s.Usage, s.Started, s.Idle))
	}
	for _, g := range f.Groups() {
		got = append(got, fmt.Sprintf("%s: %v of %v, %d started, %d idle", g.Name, g.Usage, g.Quota, g.Started, g.Idle))
	}
	check(t, []string{
		"a.x.ann@example: 3 used, 3 started, 2 idle", "bo@example: 2 used, 2 started, 0 idle",
		"a: 3 of 4, 3 started, 2 idle", "a.x: 3 of 3, 3 started, 2 idle",
	}, got)
}
