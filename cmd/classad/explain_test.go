package main

import (
	"cmp"
	"encoding/json"
	"fmt"
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/classads-go/classads/internal/terminal"
)

// says fails unless the output has each phrase, however its lines are wrapped.
func says(t *testing.T, output string, phrases ...string) {
	t.Helper()
	flat := strings.Join(strings.Fields(output), " ")
	for _, phrase := range phrases {
		if !strings.Contains(flat, phrase) {
			t.Errorf("no %q in:\n%s", phrase, output)
		}
	}
}

// Mistakes that real users made.
func TestExplainAdvice(t *testing.T) {
	const small, wide = "cpus=4,memory=16G", "cpus=16,memory=32G"
	const recorded = "matchmaking/testdata/recorded/limits-expr-leftovers/"
	const wholeCure = "CONSUMPTION_POLICY = True, and configure CLAIM_PARTITIONABLE_LEFTOVERS = False. Tried: it starts"
	type phrases = []string
	tests := []struct {
		name, id, machine, job, config string
		more, want                     phrases
	}{
		{name: "a conditional swallows a comparison",
			job:  "+Age=10,+PeriodicRemove=Age > Limit is undefined ? 3600 : Limit * 60",
			want: phrases{"PeriodicRemove is 3600", "a number, not a boolean", "((Age > Limit) =?= undefined) ? ..."}},
		{name: "a conditional swallows another", job: "+Cap=2,requirements=TARGET.Cpus < Cap =!= undefined ? Cap : 8",
			want: phrases{"in the job's Requirements", "((TARGET.Cpus < Cap) =!= undefined) ? ..."}},
		{name: "isDefined", job: "requirements=isDefined(Memory)",
			want: phrases{"no function isDefined", "to `!isUndefined(Memory)`"}},
		{name: "a clause in quotes", job: `requirements="Memory > 9"`, want: phrases{"is a string", "to `Memory > 9`"}},
		{name: "joined clauses", job: "cpus=1", config: "START = true || false && TARGET.RequestCpus >= 8",
			want: phrases{"after || can never matter", "true || (false && TARGET.RequestCpus >= 8)"}},
		{name: "a late attribute", job: "+PeriodicHold=MemoryUsage > RequestMemory",
			want: phrases{"the job has no MemoryUsage", "guard with `MemoryUsage =!= undefined &&`"}},
		{name: "single quotes", job: "+Generator='Pegasus'", config: `START = TARGET.Generator == "Pegasus"`,
			want: phrases{"single quotes", "use double quotes"}},
		{name: "single quotes in a comparison", job: "requirements=OpSys == 'LINUX'", want: phrases{"to `\"LINUX\"`"}},
		{name: "quoted twice", job: `+Tool="\"USER\""`, config: `START = TARGET.Tool == "USER"`,
			want: phrases{"itself contains quote marks"}},
		{name: "null", job: "requirements=TARGET.Scratch isnt null", want: phrases{"write undefined"}},
		{name: "=?= compares case", machine: small + `,+Type="Job"`, job: `requirements=Type =?= "job"`,
			want: phrases{"differ only in case", "to `Type =?= \"Job\"`"}},
		{name: "a policy compares case", job: `+Queue="Short"`, config: `START = Queue is "short" || Queue is "long"`,
			want: phrases{"differ only in case", "correct the value or, if the policy is at fault"}},
		{name: "a request needs a slot", machine: small + ",gpus=2", job: "+RequestGPUs=TARGET.TotalGPUs",
			want: phrases{"RequestGPUs is undefined", "refers to TARGET, and there is none here", "2 GPUs"}},
		{name: "an undefined request", job: "+RequestMemory=2 * MemoryUsage",
			want: phrases{"the job has no MemoryUsage"}},
		{name: "a request in bytes", job: "memory=2000000000",
			want: phrases{"RequestMemory is 2000000000, and counts in MB"}},

		{name: "more than a limit's cap", job: "limits=db:3", config: "DB_LIMIT = 2",
			want: phrases{"3 of the concurrency limit db, whose cap is only 2"}},
		{name: "a group with no quota", job: "group=b", config: "GROUP_NAMES = a, b\nGROUP_QUOTA_a = 2",
			want: phrases{"group b has been given no quota"}},
		{name: "a slot constraint", job: "cpus=1", config: "NEGOTIATOR_SLOT_CONSTRAINT = Cpus > 99",
			want: phrases{"no slot satisfies NEGOTIATOR_SLOT_CONSTRAINT, `Cpus > 99`"}},
		{name: "too much consumed", job: "cpus=1", config: "CONSUMPTION_POLICY = True\nCONSUMPTION_CPUS = 64",
			want: phrases{"64 Cpus for its request of 1", "the slot's CONSUMPTION_CPUS is `64`"}},
		{name: "nothing consumed", job: "cpus=1", config: "CONSUMPTION_POLICY = True\nCONSUMPTION_MEMORY = TARGET.Size",
			want: phrases{"TARGET.Size is undefined"}},
		{name: "a knob that is not followed", job: "cpus=1", config: "NEGOTIATOR_IGNORE_JOB_RANKS = True",
			want: phrases{"Leaving aside NEGOTIATOR_IGNORE_JOB_RANKS, job 1.0 starts"}},

		{name: "naming a limit slows starts", id: "1.14", machine: wide, job: "memory=1G,limits=foo,count=15",
			want: phrases{"cannot use a slot's leftovers", "15 jobs takes 15 cycles", wholeCure}},
		{name: "a roomy limit slows starts", id: "1.5", machine: wide + ",count=2", job: "limits=db.read:2,count=8",
			config: "DB.READ_LIMIT = 100", more: phrases{"--cycles", "9"},
			want: phrases{"starts on", "in cycle 3", "cannot use a slot's leftovers", "takes 4 cycles", wholeCure}},
		{name: "a limit in an expression", id: "1.7",
			more: phrases{
				"--config", recorded + "condor_config", "--slots", recorded + "slots.ads", "--jobs",
				recorded + "jobs.ads",
			},
			want: phrases{"past the limit net_a", "on leftovers, unchecked", "CLAIM_PARTITIONABLE_LEFTOVERS = False"}},
		{name: "a slot looks free", id: "1.1", machine: small + ",gpus=1", job: "gpus=1,memory=1G,count=2",
			want: phrases{"would take it once free; it needs 1 GPU, and the nearest has none free"}},
	}
	t.Chdir("../..")
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			args := append([]string{"explain", cmp.Or(test.id, "1.0")}, test.more...)
			if test.job != "" {
				args = append(args, "--machine", cmp.Or(test.machine, small), "--job", test.job, "--config", "-")
			}
			got := runCommand(t, test.config, args...)
			if got.Status != exitYes {
				t.Fatal(got)
			}
			says(t, got.Stdout, test.want...)
		})
	}
}

func TestEvalSaysWhy(t *testing.T) {
	inDirectory(t, map[string]string{"job.ad": strings.Join([]string{
		"RequestMemory = 2048", "RequestGPUs = TARGET.TotalGPUs", `Type = "Job"`, `Tool = "\"USER\""`,
		"Generator = 'Pegasus'",
	}, "\n")})
	for _, test := range []struct{ expr, flag, want string }{
		{"MemoryUsage > RequestMemory", "",
			"undefined because no ad has MemoryUsage; if it comes later, guard with `MemoryUsage =!= undefined &&`"},
		{"true && 2 * MY.ImageSize >= 10", "--json",
			"the MY ad has no ImageSize; if it comes later, guard with `MY.ImageSize =!= undefined &&`"},
		{"RequestGPUs", "", "undefined because TARGET.TotalGPUs refers to TARGET, and there is none here"},
		{"RequestMemory < target.Memory", "--trace", "target.Memory refers to TARGET, and there is none here"},
		{"RequestMemroy", "", "the nearest name is RequestMemory"},
		{"RequestMemory / 0", "", "error because RequestMemory / 0 divides by zero"},
		{"Generator", "", "use double quotes"},
		{`Tool == "USER"`, "--trace", "itself contains quote marks"},
		{`Type =!= "JOB"`, "--trace", "differ only in case"},
		{`RequestMemory == "2048"`, "--trace", `write 2048 for "2048"`},
	} {
		args := append([]string{"eval", test.expr, "--my", "job.ad"}, strings.Fields(test.flag)...)
		says(t, runCommand(t, "", args...).Stderr, test.want)
	}
	for _, sound := range []string{"undefined", "Missing ?: 1", "Missing =?= undefined", `Type == "job"`} {
		if got := runCommand(t, "", "eval", sound, "--my", "job.ad", "--trace"); got.Stderr != "" {
			t.Errorf("%s: %s", sound, got.Stderr)
		}
	}
}

func TestExplainRefusesBadArguments(t *testing.T) {
	const recorded = "../../matchmaking/testdata/recorded/limits-expr-leftovers/"
	for args, want := range map[string]string{
		"1 2":                  "explain takes one job",
		"7.0":                  "no such job: 7.0; the queue has 2, from 1.0 to 1.1",
		"1 --slot slot1@nod1":  "no such slot: slot1@nod1; the nearest name is slot1@node1",
		"1 --cycles 0":         "--cycles must be at least 1",
		"1 --trials -1":        "--trials must not be negative",
		"1 --config none.conf": "none.conf",

		"1 --slots " + recorded + "jobs.ads": `MyType "Job", so it belongs with --jobs`,
		"1 --jobs " + recorded + "slots.ads": `MyType "Machine", so it belongs with --slots`,
	} {
		got := runCommand(t, "", strings.Fields("explain --machine cpus=1,memory=1G --job count=2 "+args)...)
		says(t, got.Stderr, want)
		if got.Status != exitError || got.Stdout != "" {
			t.Errorf("%s: %+v", args, got)
		}
	}
}

func TestExplainASubmitFile(t *testing.T) {
	inDirectory(t, map[string]string{
		"run.sub":  "executable = a\nrequest_cpus = 64\nqueue 2\n",
		"jobs.ads": `[ClusterId = 7; ProcId = 0; Owner = "bo"; Requirements = false]`,
	})
	const refusing = "SUBMIT_REQUIREMENT_NAMES = Size\nSUBMIT_REQUIREMENT_Size = RequestCpus <= 32"
	for _, test := range []struct {
		config, job, want string
		status            int
	}{
		{"", "", "Job 8.0 is idle: it needs 64 Cpus", exitYes},
		{refusing, "", "The job never reaches the queue: run.sub:3", exitYes},
		{refusing, "8.1", "The job never reaches the queue", exitYes},
		{refusing, "7.0", "Size", exitError},
	} {
		const inputs = " --submit run.sub --jobs jobs.ads --config - --machine cpus=8,memory=8G"
		got := runCommand(t, test.config, strings.Fields("explain "+test.job+inputs)...)
		says(t, got.Stdout+got.Stderr, test.want)
		if got.Status != test.status {
			t.Errorf("%+v: %+v", test, got)
		}
	}
}

func TestExplainJSON(t *testing.T) {
	args := []string{"explain", "1.0", "--json", "--machine", "cpus=8,memory=16G", "--job", "memory=20G"}
	var report struct {
		Status, Cause string
		Trials        int
		Shortages     []struct{ Need, Has float64 }
		Changes       []struct {
			Edits []struct{ Place, Name, Value string }
		}
	}
	for _, test := range []struct{ flag, want string }{
		{"--strict", "{idle short-of-resource 1 [{20480 16384}] [{[{job RequestMemory 16384}]}]}"},
		{"--trials=0", "{idle short-of-resource 0 [{20480 16384}] [{[{job RequestMemory 16384}]}]}"},
	} {
		report.Changes = nil
		if err := json.Unmarshal([]byte(runCommand(t, "", append(args, test.flag)...).Stdout), &report); err != nil {
			t.Fatal(err)
		}
		if got := fmt.Sprint(report); got != test.want {
			t.Errorf("%s: got %s, want %s", test.flag, got, test.want)
		}
	}
}

// However long and varied START is, and whatever an ad's strings hold.
func TestExplainFitsAScreen(t *testing.T) {
	var slots strings.Builder
	for i := range 40 {
		fmt.Fprintf(&slots,
			"Name = \"slot1@n%d\"\nCpus = 1\nMemory = 4096\nDisk = 9999999\n"+
				"Site = \"s%d\x1b[2J\"\nRequirements = Start\nStart = true", i, i)
		for j := range 60 {
			fmt.Fprintf(&slots, " && (TARGET.AnAttributeWithALongName%d =?= Site || TARGET.AnotherOfThem%d > %d)", j, j,
				i%7)
		}
		slots.WriteString("\n\n")
	}
	got := runCommand(t, slots.String(), "explain", "1", "--slots", "-", "--job", "+Requirements=true")
	says(t, got.Stdout, "Job 1.0 is idle", "rarer reasons")
	lines := strings.Split(strings.TrimSuffix(got.Stdout, "\n"), "\n")
	if len(lines) > 24 || strings.Contains(got.Stdout, "\x1b") {
		t.Errorf("too long, or not text:\n%q", got.Stdout)
	}
	for _, line := range lines {
		if terminal.Width(line) > 80 {
			t.Errorf("too wide: %s", line)
		}
	}

	all := runCommand(t, slots.String(), "explain", "1", "--slots", "-", "--job", "+Requirements=true", "--all").Stdout
	says(t, all, "TARGET.AnAttributeWithALongName59 =?= Site || TARGET.AnotherOfThem59 > 6")
	if strings.Contains(all, "...") || strings.Contains(all, "--all") {
		t.Error("--all cuts something")
	}
}

// Run with UPDATE_DOCS=1 to rewrite the output on the page.
func TestExplainPageShowsRealOutput(t *testing.T) {
	t.Chdir("../..")
	const path, open, prompt = "docs/explain.md", "```console\n", "$ classad "
	page, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	blocks := strings.Split(string(page), open+prompt)
	for i := 1; i < len(blocks); i++ {
		transcript, rest, _ := strings.Cut(blocks[i], "```")
		command := regexp.MustCompile(`^(.*\\\n)*.*\n`).FindString(transcript)
		got := runCommand(t, "", strings.Fields(strings.NewReplacer("\\\n", "", "'", "").Replace(command))...)
		blocks[i] = command + got.Stdout + got.Stderr + "```" + rest
	}
	switch want := strings.Join(blocks, open+prompt); {
	case len(blocks) == 1:
		t.Error("the page shows no command")
	case os.Getenv("UPDATE_DOCS") != "":
		err = os.WriteFile(path, []byte(want), 0o644)
	case want != string(page):
		t.Errorf("the page should be:\n%s", want)
	}
	if err != nil {
		t.Fatal(err)
	}
}
