package main

import (
	"regexp"
	"strings"
	"testing"
)

const (
	sweepFile = `executable = train.sh
request_gpus = 1
arguments = $(model)
request_memory = $(memory)
queue model, memory from (
  small 3GB
  large 40GB
)
`
	rulesFile = `JOB_TRANSFORM_NAMES = Round
JOB_TRANSFORM_Round @=end
  REQUIREMENTS RequestGPUs > 0
  EVALSET RequestMemory quantize(RequestMemory, 16384)
@end
SUBMIT_REQUIREMENT_NAMES = Cap
SUBMIT_REQUIREMENT_Cap = RequestMemory <= 40960
SUBMIT_REQUIREMENT_Cap_REASON = "Ask for 40 GB at most"
`
)

func TestJobsCommand(t *testing.T) {
	inDirectory(t, map[string]string{"sweep.sub": sweepFile, "site.conf": rulesFile})
	ads := runCommand(t, "executable = x\nqueue", strings.Fields(
		"jobs --submit sweep.sub --owner ann --submit - --owner bo@lab --job owner=cy")...)
	got := runCommand(t, ads.Stdout, "query", "-", "--af", "ClusterId", "User", "RequestMemory")
	if got.Stdout != "1 ann@example 3072\n1 ann@example 40960\n2 bo@lab 128\n3 cy@example 128\n" {
		t.Errorf("got %+v from %s", got, ads.Stderr)
	}
	for args, want := range map[string]outcome{
		"--job count=3 --rules": {exitYes, `Jobs 1.0-2
  JOB_TRANSFORM_Round
    site.conf:2: does not apply, as its REQUIREMENTS are not true
  SUBMIT_REQUIREMENT_Cap
    site.conf:7: is met
`, ""},
		"--submit sweep.sub --rules": {exitNo, `Job 1.1
  JOB_TRANSFORM_Round
    site.conf:4: changes RequestMemory from 40960 to 49152
  SUBMIT_REQUIREMENT_Cap
    site.conf:7: refuses: Ask for 40 GB at most
`, "classad: sweep.sub:5: the schedd refuses job 1.1 by SUBMIT_REQUIREMENT_Cap (site.conf:7): Ask for 40 GB at most\n"},
		"--submit sweep.sub --owner a --owner b": {exitError, "",
			"classad: give --owner once, or once for each --submit\n"},
	} {
		if got := runCommand(t, "", strings.Fields("jobs --config site.conf "+args)...); got != want {
			t.Errorf("%s: got %+v, want %+v", args, got, want)
		}
	}
}

func TestRulesApplyToSubmittedJobsAndNotToADump(t *testing.T) {
	const job = "ClusterId=1\nProcId=0\nJobStatus=1\nRequestCpus=1\nRequestDisk=1\nRequestMemory=128\n" +
		"Requirements=true\n"
	inDirectory(t, map[string]string{
		"site.conf": "JOB_TRANSFORM_NAMES = T\nJOB_TRANSFORM_T = EVALSET RequestMemory 2 * RequestMemory",
		"queue.ads": job + "Owner=\"ann\"\n",
		"dry.txt":   "Dry-Run job(s)\n" + job + "Owner=undefined\n.\n1 job(s) dry-run to cluster 1.\n",
		"job.sub":   "executable = x\nrequest_memory = 256\nqueue",
	})
	got := runCommand(t, "", strings.Fields("negotiate --json --strict --config site.conf --machine cpus=4,memory=8G "+
		"--jobs queue.ads --jobs dry.txt --submit job.sub --owner ann")...)
	for id, memory := range map[string]string{"1.0": "128", "2.0": "256", "3.0": "512"} {
		if !regexp.MustCompile(`"job":"` + id + `"[^{}]*\{[^}]*"Memory":` + memory + `\b`).MatchString(got.Stdout) {
			t.Errorf("job %s does not get %s MB: %+v", id, memory, got)
		}
	}
}
