package main

import (
	"encoding/json"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/classads-go/classads/matchmaking/simulate"
)

func runWords(t *testing.T, line string, more ...string) outcome {
	t.Helper()
	return runCommand(t, "", append(strings.Fields(line), more...)...)
}

func decoded[T any](t *testing.T, got outcome) (v T) {
	t.Helper()
	if err := json.Unmarshal([]byte(got.Stdout), &v); err != nil || strings.Count(got.Stdout, "\n") != 1 {
		t.Fatalf("%v in %+v", err, got)
	}
	return v
}

func TestSimulateJSONHasEveryJob(t *testing.T) {
	got := runWords(t, "simulate --machine cpus=1,memory=2G --job count=2500 --runtime 100 --for 250s --json")
	result := decoded[simulate.Result](t, got)
	if len(result.Jobs) != 2500 || len(result.Submitters) != 1 || strings.Count(got.Stdout, `"jobs":[`) != 1 {
		t.Fatalf("got %d jobs of %d submitters", len(result.Jobs), len(result.Submitters))
	}
	const slot = "slot1@node1"
	want := []simulate.Job{
		{ID: "1.1", Status: simulate.Completed, Wait: 100,
			Runs: []simulate.Run{{Slot: slot, Start: 100, End: new(int64(200)), Outcome: simulate.Completed}}},
		{ID: "1.2", Status: simulate.Running, Wait: 200,
			Runs: []simulate.Run{{Slot: slot, Start: 200, Outcome: simulate.Running}}},
		{ID: "1.3", Status: simulate.Idle, Wait: 250, Runs: []simulate.Run{}},
	}
	for i := range want {
		want[i].Submitter = "user@example"
	}
	if diff := cmp.Diff(want, result.Jobs[1:4]); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func TestSimulateTakesARunTimeInEveryForm(t *testing.T) {
	for _, flags := range []string{
		"--job cpus=1 --runtime 90m", "--job cpus=1 --runtime 5400", "--job cpus=2 --runtime 2700*RequestCpus",
		"--job runtime=1h30m", "--job runtime=90m --runtime 1d",
	} {
		got := runWords(t, "simulate --machine cpus=2,memory=2G "+flags)
		if want := "In 1h30m HTCondor would complete 1 job.\n"; !strings.HasPrefix(got.Stdout, want) {
			t.Errorf("%s: got %+v", flags, got)
		}
	}
}

func TestSimulateRepeatsItselfForOneSeed(t *testing.T) {
	const command = "simulate --machine cpus=2,memory=2G --job count=20,rate=10/h,runtime=random(900) --now 1800000000"
	first, again, other := runWords(t, command), runWords(t, command), runWords(t, command, "--seed=1")
	if first.Status != exitYes || first != again || first == other {
		t.Errorf("got:\n%+v\n%+v\nand with another seed:\n%+v", first, again, other)
	}
}

func TestSimulateReplaysAHistoryFromItsFirstJob(t *testing.T) {
	inDirectory(t, map[string]string{"history.ads": `
		[ ClusterId = 2; ProcId = 0; Owner = "bo"; RequestCpus = 1; RequestMemory = 1; RequestDisk = 1;
		  Requirements = true; JobStatus = 4;
		  QDate = 1700003600; JobCurrentStartDate = 1700009000; CompletionDate = 1700009600 ]
		[ ClusterId = 1; ProcId = 0; Owner = "bo"; RequestCpus = 1; RequestMemory = 1; RequestDisk = 1;
		  Requirements = true; JobStatus = 4;
		  QDate = 1700000000; JobCurrentStartDate = 1700000100; CompletionDate = 1700000400 ]`,
	})
	result := decoded[simulate.Result](t, runWords(t, "simulate --machine cpus=1,memory=2G --jobs history.ads --json"))
	if result.Start.Unix() != 1700000000 || result.Jobs[0].Arrival != 3600 || result.Total.Work != 900 {
		t.Errorf("it starts at %v, with %+v", result.Start, result.Jobs)
	}
}

func TestSimulateWarnsOfAStaleDumpOnlyIfItStartsLater(t *testing.T) {
	const job = `[ ClusterId = 1; ProcId = 0; Owner = "bo"; Requirements = true; QDate = 1600000000; JobStatus = %d ]`
	inDirectory(t, map[string]string{
		"slots.ads":   `[ Name = "slot1@a"; Cpus = 1; LastHeardFrom = 1600009000; Requirements = time() > 0 ]`,
		"queue.ads":   fmt.Sprintf(job, 1),
		"history.ads": fmt.Sprintf(job, 4),
	})
	for jobs, want := range map[string]bool{"queue.ads": true, "history.ads": false} {
		got := runWords(t, "simulate --slots slots.ads --runtime 1m --jobs "+jobs)
		if got.Status != exitYes || strings.Contains(got.Stderr, "add --now") != want {
			t.Errorf("%s: got %+v", jobs, got)
		}
	}
}

func TestSimulateErrors(t *testing.T) {
	inDirectory(t, map[string]string{"jobs.ads": "Owner = \"bo\"\n", "a.conf": "", "pages/x": ""})
	const pool = " --machine cpus=1,memory=2G --job cpus=1"
	for command, want := range map[string]string{
		"simulate":                                   "give one with --runtime",
		"simulate --runtime Missing":                 "1.0",
		"simulate --runtime 1+":                      "--runtime '1+'",
		"simulate --for 1week":                       "such as 90s",
		"simulate --for 0":                           "at least 1s",
		"simulate --html jobs.ads":                   "that file exists",
		"simulate --html pages":                      "is a directory",
		"simulate --html absent/a.html":              "no directory absent",
		"simulate --html --json":                     "name of a file",
		"compare a.conf a.conf --for 1h":             "give one with --runtime",
		"compare a.conf a.conf --for 1h --cycles 10": "--cycles does not go with",
	} {
		if got := runWords(t, command+pool); got.Status != exitError || !strings.Contains(got.Stderr, want) {
			t.Errorf("%s: got %+v; want %q", command, got, want)
		}
	}
}

func TestSimulateNamesWhatItLeavesAside(t *testing.T) {
	inDirectory(t, nil)
	got := runWords(t, "simulate --set NEGOTIATOR_IGNORE_JOB_RANKS=True --machine cpus=1,memory=2G --job runtime=1m "+
		"--strict --html page.html")
	const headline = "Leaving aside NEGOTIATOR_IGNORE_JOB_RANKS, in 1m strict matching would"
	if !strings.HasPrefix(got.Stdout, headline) || strings.Count(got.Stderr, "is not followed") != 1 {
		t.Errorf("got %+v", got)
	}
	page, err := os.ReadFile("page.html")
	for _, want := range []string{"<h1>" + headline, "is not followed", "<svg"} {
		if !strings.Contains(string(page), want) {
			t.Errorf("the page lacks %q (%v)", want, err)
		}
	}
}

func TestCompareOverTime(t *testing.T) {
	inDirectory(t, map[string]string{
		"default.conf": "", "same.conf": "CLAIM_WORKLIFE = 1300", "slow.conf": "CLAIM_WORKLIFE = 0",
		"aside.conf": "NEGOTIATOR_IGNORE_JOB_RANKS = True",
	})
	const flags = " --machine cpus=1,memory=2G --job count=30,runtime=10s --for 100s"
	for _, c := range []struct {
		name, headline string
		status         int
	}{
		{"same.conf", "No difference: both complete 10 jobs in 100s.", exitYes},
		{"slow.conf", "The new configuration completes 2 jobs in 100s, against 10,", exitNo},
		{"aside.conf", "The two may differ: both complete 10 jobs in 100s", exitNo},
	} {
		command := "compare default.conf " + c.name + flags
		got := runWords(t, command, "--html", "page.html")
		page, _ := os.ReadFile("page.html")
		saysSo := strings.HasPrefix(got.Stdout, c.headline) && strings.Contains(string(page), c.headline)
		if got.Status != c.status || !saysSo {
			t.Errorf("%s: got %+v", c.name, got)
		}
		both := decoded[struct {
			Same     bool
			Changed  []string
			Old, New simulate.Result
		}](t, runWords(t, command, "--json"))
		if both.Same != (c.status == exitYes) || len(both.Old.Jobs) != 30 || len(both.New.Jobs) != 30 ||
			(len(both.Changed) > 0) != (c.name == "slow.conf") {
			t.Errorf("%s: got %+v", c.name, both)
		}
	}
}
