package compare_test

import (
	"context"
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/matchmaking/compare"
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

func parse(text string) *config.Config {
	return must(config.Parse("site.conf", text, config.Options{}))
}

// newTrial has machines of 2 and 3 cpus, and four jobs of 1000 MB.
func newTrial() forecast.Trial {
	return forecast.Trial{
		Machines:    []startd.Machine{{Cpus: 2, Memory: 8192}, {Cpus: 3, Memory: 8192}},
		Submissions: []submit.Job{must(submit.ParseJob("memory=1000,count=4,owner=alice"))},
	}
}

func kinds(c *compare.Comparison) string {
	var parts []string
	for _, change := range c.Changes {
		parts = append(parts, change.Job+" "+string(change.Kind))
	}
	return strings.Join(parts, ", ")
}

func TestChanges(t *testing.T) {
	const oneSplit = "CLAIM_PARTITIONABLE_LEFTOVERS = False"
	for _, c := range []struct{ name, before, after, forth, back string }{
		{name: "no effect", after: "UNUSED_LIMIT = 3"},
		{"slower", "", oneSplit, "1.2 later, 1.3 later", "1.2 earlier, 1.3 earlier"},
		{"capped", "", "START = TotalSlots <= 2", "1.2 no-longer-starts, 1.3 no-longer-starts",
			"1.2 now-starts, 1.3 now-starts"},
		{
			"rounded", "", "MODIFY_REQUEST_EXPR_REQUESTMEMORY = RequestMemory + (ProcId == 1 ? 0 : 24)",
			"1.1 resized", "1.1 resized",
		},
		{
			"ranked", oneSplit, oneSplit + "\nNEGOTIATOR_PRE_JOB_RANK = Cpus",
			"1.0 moved, 1.1 moved, 1.2 moved, 1.3 moved", "1.0 moved, 1.1 moved, 1.2 moved, 1.3 moved",
		},
	} {
		forth := must(compare.Configs(t.Context(), newTrial(), parse(c.before), parse(c.after)))
		back := must(compare.Configs(t.Context(), newTrial(), parse(c.after), parse(c.before)))
		if kinds(forth) != c.forth || kinds(back) != c.back || forth.Same() != (c.forth == "") {
			t.Errorf("%s: got %q and %q; same: %v", c.name, kinds(forth), kinds(back), forth.Same())
		}
	}
}

func TestPreemption(t *testing.T) {
	var trial forecast.Trial
	trial.State.Slots = []*classad.Ad{classad.MustParse(`[Name = "s"; Cpus = 1; State = "Claimed";
		RemoteUser = "bob"; JobId = "1.0"; Requirements = true]`)}
	trial.State.Jobs = []*classad.Ad{
		classad.MustParse(`[ClusterId = 1; ProcId = 0; Owner = "bob"; JobStatus = 2; Requirements = true]`),
		classad.MustParse(`[ClusterId = 2; ProcId = 0; Owner = "alice"; Requirements = true]`),
	}
	never, preempt := parse(""), parse(`PREEMPTION_REQUIREMENTS = RemoteUser == "bob"`)
	got := []string{kinds(must(compare.Configs(t.Context(), trial, never, preempt))),
		kinds(must(compare.Configs(t.Context(), trial, preempt, never)))}
	if diff := cmp.Diff([]string{"2.0 now-starts, 1.0 now-preempted", "2.0 no-longer-starts, 1.0 no-longer-preempted"},
		got); diff != "" {
		t.Error(diff)
	}
}

// The slots were dumped under the old configuration, and still carry its START.
func TestDeletedLineIsAChange(t *testing.T) {
	before, trial := parse("START = TotalSlots <= 2"), newTrial()
	trial.State.Slots, _, _ = startd.Advertise(before, trial.Machines...)
	trial.Machines = nil
	c := must(compare.Configs(t.Context(), trial, before, parse("")))
	want := []compare.Totals{
		{Started: 2, Idle: 2, CyclesToFill: 1, Settled: true, MachinesTouched: 2, WastedMatches: 4},
		{Started: 4, CyclesToFill: 1, Settled: true, MachinesTouched: 2},
	}
	if diff := cmp.Diff(want, []compare.Totals{c.Old.Totals, c.New.Totals}); diff != "" {
		t.Error(diff)
	}
}

func TestFiguresAloneAreADifference(t *testing.T) {
	c := must(compare.Configs(t.Context(), newTrial(), parse(""), parse("RESERVED_MEMORY = 1024")))
	if c.Same() || len(c.Changes) > 0 {
		t.Errorf("same: %v; changes: %s", c.Same(), kinds(c))
	}
}

func TestResources(t *testing.T) {
	c := must(compare.Configs(t.Context(), newTrial(), parse(""),
		parse("MODIFY_REQUEST_EXPR_REQUESTMEMORY = 8000\nMUST_MODIFY_REQUEST_EXPRS = True")))
	want := "[{{Cpus 5 4} 0 0} {{Memory 16384 4096} 96 0}] [{{Cpus 5 2} 0 3} {{Memory 16384 16000} 14000 0}]"
	if got := fmt.Sprint(c.Old.Resources[:2], c.New.Resources[:2]); got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}

func TestWarningsComeOnceAndErrorsAtAll(t *testing.T) {
	trial, warnings := newTrial(), 0
	trial.Warn = func(classad.Warning) { warnings++ }
	must(compare.Configs(t.Context(), trial, parse("FOO_LIMIT = many"), parse("FOO_LIMIT = many")))
	if warnings != 1 {
		t.Errorf("got %d warnings", warnings)
	}
	if _, err := compare.Configs(t.Context(), trial, parse(""), parse("\nSTART = (")); err == nil ||
		!strings.HasPrefix(err.Error(), "site.conf:2") {
		t.Errorf("got %v", err)
	}
}

func ExampleConfigs() {
	before := config.Default()
	after, _ := config.Parse("new.conf", "CLAIM_PARTITIONABLE_LEFTOVERS = False", config.Options{})
	trial := forecast.Trial{
		Machines:    []startd.Machine{{Cpus: 8, Memory: 16384}},
		Submissions: []submit.Job{{Count: 3}},
	}
	c, err := compare.Configs(context.Background(), trial, before, after)
	if err != nil {
		fmt.Println(err)
		return
	}
	fmt.Println(c.Same(), c.Old.PerCycle, c.New.PerCycle)
	for _, change := range c.Changes {
		fmt.Println(change.Job, change.Kind)
	}
	// Output:
	// false [3] [1 1 1]
	// 1.1 later
	// 1.2 later
}
