package main

import (
	"strings"
	"testing"
)

func TestCompare(t *testing.T) {
	inDirectory(t, map[string]string{"default.conf": ""})
	const args = "compare default.conf - --machine cpus=2,memory=8G,count=20 --job memory=1000,count=30"
	for _, c := range []struct {
		config, flags string
		status        int
		says          []string
	}{
		{"UNUSED = 1", "", exitYes, []string{"No difference: both start 30 jobs and leave 0 idle."}},
		{"UNUSED = 1", "--cycles 1", exitYes, []string{"still changing at cycle 1"}},
		{"UNUSED = 1", "--json", exitYes,
			[]string{`{"same":true,"old":{"started":30,`, `"changes":[],"not_followed":[],"problems":[]}`}},
		{"RESERVED_MEMORY = 1024", "", exitNo,
			[]string{"No job's fate changes", "Memory left 130 GB 112640 MB -20480 MB"}},
		{"START = TotalSlots <= 2", "", exitNo,
			[]string{"Jobs started 30 20 -10", "1.20-29 no longer starts cycle 1 idle", "New: HTCondor wastes"}},
		{"START = false", "--json", exitNo, []string{`"per_cycle":[]`,
			`"kind":"no-longer-starts","old":{"started_in":1,"slot":"slot1@node1"`, `"new":{}`}},
		{"MODIFY_REQUEST_EXPR_REQUESTMEMORY = 2000", "", exitNo,
			[]string{"lost to rounding 720 MB 30000 MB", "resized 1 cpu, 1024 MB"}},
		{"MODIFY_REQUEST_EXPR_REQUESTDISK = RequestDisk + 1", "", exitNo, []string{"Disk=1048577"}},
		{"MODIFY_REQUEST_EXPR_REQUESTMEMORY = 2000 + ProcId", "", exitNo,
			[]string{"30 resized 1.0:", "--all lists each job"}},
		{"MODIFY_REQUEST_EXPR_REQUESTMEMORY = 2000 + ProcId", "--all", exitNo, []string{"1.29 resized"}},
	} {
		got := succeed(t, c.config, args+" "+c.flags)
		if got.Status != c.status || strings.Contains(got.Stdout, "null") {
			t.Errorf("%s: got %+v", c.config, got)
		}
		checkSays(t, got.Stdout, c.says...)
		if c.flags != "--json" {
			checkFitsScreen(t, got.Stdout)
		}
	}
}

// An unset variable in a script must not pass for the default configuration.
func TestCompareRefusesAnEmptyName(t *testing.T) {
	if got := runCommand(t, "", "compare", "", "-", "--machine", "cpus=1,memory=1G", "--job",
		"count=1"); got.Status != exitError {
		t.Errorf("got %+v", got)
	}
}

func TestCompareRulesOutOnlyWhatItFollows(t *testing.T) {
	const ignored = "NEGOTIATOR_IGNORE_JOB_RANKS = True\n"
	for _, c := range []struct {
		before, after, want string
		status              int
	}{
		{"", ignored, "The two may differ: both start 1 job and leave 0 idle, but that leaves aside NEG", exitNo},
		{"", "CLAIM_WORKLIFE = 60", "CLAIM_WORKLIFE changes from", exitNo},
		{"", "LOCAL_CONFIG_DIR = nowhere", "leaves aside the part of the configuration that was not read", exitNo},
		{ignored, ignored, "Leaving aside NEGOTIATOR_IGNORE_JOB_RANKS, both start 1 job", exitYes},
		{"", ignored + "START = False", "Leaving aside NEGOTIATOR_IGNORE_JOB_RANKS, the new configuration", exitNo},
	} {
		inDirectory(t, map[string]string{"old": c.before, "new": c.after})
		got := runCommand(t, "", "compare", "old", "new", "--machine", "cpus=1,memory=2G", "--job", "cpus=1")
		says(t, got.Stdout, c.want)
		if got.Status != c.status || strings.Contains(got.Stdout, "No difference") {
			t.Errorf("%+v: %+v", c, got)
		}
	}
}

func TestCompareShowsWhatOneScheddRefuses(t *testing.T) {
	inDirectory(t, map[string]string{
		"open":    "",
		"capped":  "SUBMIT_REQUIREMENT_NAMES = Cap\nSUBMIT_REQUIREMENT_Cap = RequestMemory <= 2048\n",
		"few":     "MAX_JOBS_PER_SUBMISSION = 2\n",
		"big.sub": "executable = a\nrequest_memory = 1G\nqueue\nexecutable = b\nrequest_memory = 4G\nqueue 2\n",
	})
	const pool = " --machine cpus=8,memory=64G --submit big.sub"
	for _, c := range []struct {
		args, warns string
		status      int
		says        []string
	}{
		{"open capped", "under the new configuration: big.sub:6: the schedd refuses job 2.0", exitNo,
			[]string{"Jobs refused 0 3 +3", "now refused cycle 1 refused"}},
		{"capped open", "under the old configuration", exitNo, []string{"no longer refused refused cycle 1"}},
		{"open capped --job cpus=1", "SUBMIT_REQUIREMENT_Cap", exitNo, []string{"fate of 3 jobs", "Jobs started 4 1"}},
		{"open few", "big.sub:6: the schedd refuses 3 jobs at once", exitNo, []string{"Jobs refused 0 3 +3"}},
		{"capped capped", "under the old configuration", exitYes, []string{"both refuse 3 jobs, start 0 jobs"}},
		{"open capped --json", "refuses", exitNo, []string{`"kind":"now-refused"`, `"new":{"refused":true}`}},
		{"open capped --runtime 1m", "under the new configuration", exitNo, []string{"course of 3 jobs"}},
	} {
		got := runCommand(t, "", strings.Fields("compare "+c.args+pool)...)
		if got.Status != c.status || !strings.Contains(got.Stderr, c.warns) {
			t.Errorf("%s: %+v", c.args, got)
		}
		checkSays(t, got.Stdout, c.says...)
	}
}
