package main

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

// succeed runs the command on arguments that hold no spaces.
func succeed(t *testing.T, stdin, args string) outcome {
	t.Helper()
	got := runCommand(t, stdin, strings.Fields(args)...)
	if got.Status == exitError {
		t.Fatalf("%s: %s", args, got.Stderr)
	}
	return got
}

func checkSays(t *testing.T, text string, phrases ...string) {
	t.Helper()
	for _, phrase := range phrases {
		if !strings.Contains(strings.Join(strings.Fields(text), " "), phrase) {
			t.Errorf("%q is not in:\n%s", phrase, text)
		}
	}
}

func TestNegotiateJSONHasEachCycleAndNoNull(t *testing.T) {
	for cycles, want := range map[string]int{"1": 1, "5": 5, "2000000000": 10_000} {
		got := succeed(t, "", "negotiate --machine cpus=1,memory=1G --job cpus=2 --json --all --cycles "+cycles).Stdout
		var out struct{ Cycles []any }
		if err := json.Unmarshal([]byte(got), &out); err != nil || len(out.Cycles) != want ||
			strings.Contains(got, "null") {
			t.Errorf("--cycles %s: %d cycles, %v, in %.300s", cycles, len(out.Cycles), err, got)
		}
	}
}

func TestNegotiateCountsHeldJobs(t *testing.T) {
	got := succeed(t, "", "negotiate --machine cpus=1,memory=1G --job count=2,+JobStatus=5 --job count=2").Stdout
	checkSays(t, got, "leave 1 idle. That leaves out 2 jobs on hold.")
}

func TestNegotiateShowsPreemption(t *testing.T) {
	t.Chdir("../../examples/priority")
	const args = "negotiate --config preempt.conf --slots slots.ads --jobs jobs.ads " +
		"--priorities priorities.ads --cycles 2"
	checkSays(t, succeed(t, "", args).Stdout, "start 6 jobs in 1 cycle, preempt 6,",
		"2.0 alice slot1@node1 1 cpu, 2048 MB; preempts 1.0")
	checkSays(t, succeed(t, "", args+" --json").Stdout, `"preempted":["1.0","1.1","1.2","1.3","1.4","1.5"]`)
}

func TestNegotiateNamesOverrunAndCure(t *testing.T) {
	t.Chdir("../../examples/quota")
	const args = "negotiate --config quota.conf --slots slots.ads --jobs jobs.ads"
	checkSays(t, succeed(t, "", args).Stdout, "overruns a quota by 5 jobs of alice",
		"Cure: CLAIM_PARTITIONABLE_LEFTOVERS = False")
	checkSays(t, succeed(t, "", args+" --json").Stdout, `"kind":"overrun","count":5`,
		`"config":["CLAIM_PARTITIONABLE_LEFTOVERS = False"`)
	checkSays(t, succeed(t, "", args+" --strict").Stdout, "Strict matching would start 3 jobs")
}

func TestLargePoolFitsAPage(t *testing.T) {
	args := "negotiate --machine cpus=4,memory=8G,count=200"
	for i := range 40 {
		args += fmt.Sprintf(" --job count=15,owner=user%d --job requirements=TARGET.Has%[1]d", i)
	}
	short, long := succeed(t, "", args).Stdout, succeed(t, "", args+" --all").Stdout
	checkFitsScreen(t, short+long)
	if lines := strings.Count(short, "\n"); lines > 45 {
		t.Errorf("%d lines:\n%s", lines, short)
	}
	checkSays(t, short, "and 30 more submitters", "all 200 Cpus", "37 more reasons")
	checkSays(t, long, "slot1@node200", "TARGET.Has39")
}

func TestProblemsAreBoundedOnlyOnStderr(t *testing.T) {
	jobs := strings.Repeat("ClusterId = 1\nProcId = 0\n\n", 31)
	got := succeed(t, jobs, "negotiate --machine cpus=1,memory=1G --jobs - --json --cycles 3")
	lines, named := strings.Count(got.Stderr, "\n"), strings.Count(got.Stdout, "duplicate id")
	if lines != 21 || named != 30 {
		t.Errorf("%d lines of warnings, %d problems in JSON", lines, named)
	}
	checkSays(t, got.Stderr, "job 1.0 is refused", "10 more ads refused")
}

func TestWarningsComeInAFixedOrder(t *testing.T) {
	const doubtful = "A = 1\nA = 2\n"
	inDirectory(t, map[string]string{"slots": strings.Repeat("B = 1\n\n", 5000) + doubtful, "jobs": doubtful})
	got := succeed(t, "", "negotiate --jobs jobs --slots slots").Stderr
	if slots, jobs := strings.Index(got, "slots:"), strings.Index(got, "jobs:"); slots < 0 || jobs < slots {
		t.Errorf("got %s", got)
	}
}

func TestNowReachesTheConfiguration(t *testing.T) {
	const config = "T = time()\nSTART = $INT(T) == 1000 && time() == 1000"
	checkSays(t, succeed(t, config, "negotiate --config - --machine cpus=1,memory=1G --job count=1 --now 1000").Stdout,
		"start 1 job")
}

func TestOldDumpIsPointedOut(t *testing.T) {
	const args = "negotiate --slots - --job count=1"
	const timeless = "Name = \"s\"\nLastHeardFrom = 1000\n"
	const timed = timeless + "Requirements = time() < 2000\n"
	checkSays(t, succeed(t, timed, args).Stderr, "add --now 1000")
	if got := succeed(t, timed, args+" --now 99999").Stderr + succeed(t, timeless, args).Stderr; got != "" {
		t.Errorf("got %s", got)
	}
}

func TestAdsCannotDriveTheTerminal(t *testing.T) {
	const slot = "[Name = \"a\x1b[2J\u009b\"; PartitionableSlot = true; Cpus = 1; Memory = 128; Requirements = true]"
	const job = "[Owner = \"b\x1b[2J\u202e\"; RequestCpus = 1; RequestMemory = 1; Requirements = true]"
	for _, flags := range []string{"", "--json --all"} {
		inDirectory(t, map[string]string{"jobs": job})
		got := succeed(t, slot, "negotiate --slots - --jobs jobs "+flags)
		if text := got.Stdout + got.Stderr; strings.ContainsAny(text, "\x1b\u009b\u202e") ||
			strings.Count(text, "[2J") < 2 {
			t.Errorf("got %q", text)
		}
	}
}

func TestListingWords(t *testing.T) {
	got := []string{
		jobList(strings.Fields("1.0 1.1 1.2 1.4 2.5 2.6 #3 ap#1.0#9 a.b#1.0 a.b#1.1")),
		bar(0), bar(0.001), bar(0.999), bar(1.01),
	}
	want := []string{
		"1.0-2 1.4 2.5-6 #3 ap#1.0#9 a.b#1.0-1",
		"....................", "#...................", "###################.", "####################",
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestStartsNameTheirDevices(t *testing.T) {
	const args = "negotiate --machine cpus=8,memory=8G,gpus=4 --job gpus=2,count=2"
	says(t, succeed(t, "", args).Stdout, "GPU-0+GPU-1, GPU-2+GPU-3")
	says(t, succeed(t, "", args+" --json").Stdout, `"devices":{"GPUs":["GPU-2","GPU-3"]}`)
}
