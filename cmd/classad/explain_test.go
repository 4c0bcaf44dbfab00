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

// Mistakes that real users made, each in two wordings.
func TestExplainAdvice(t *testing.T) {
	const small, wide = "cpus=4,memory=16G", "cpus=16,memory=32G"
	const expressionLimits = "matchmaking/testdata/recorded/limits-expr-leftovers/"
	tests := []struct {
		name, id, machine, job, config string
		more, want                     []string
	}{
		{name: "a conditional swallows a comparison", job: "+Age=10,+PeriodicRemove=Age > Limit is undefined ? 3600 : Limit * 60",
			want: []string{"PeriodicRemove is 3600", "a number, not a boolean", "?: binds loosest", "((Age > Limit) =?= undefined) ? ..."}},
		{name: "isDefined", job: "requirements=isDefined(Memory)", want: []string{"no function isDefined", "to `!isUndefined(Memory)`"}},
		{name: "a clause in quotes", job: `requirements="Memory > 9"`, want: []string{"is a string, which is never true", "to `Memory > 9`"}},
		{name: "closed slots", job: "cpus=1", config: "START = False", want: []string{"every slot's START is false."}},
		{name: "what a startd measures", job: "cpus=1", config: "START = KeyboardIdle > 900", want: []string{"Fix: drop `KeyboardIdle > 900`"}},
		{name: "an undefined request", job: "+RequestMemory=2 * MemoryUsage", want: []string{"set RequestMemory = 1 in"}},
		{name: "more than a limit's cap", job: "limits=db:3", config: "DB_LIMIT = 2", want: []string{"3 of the concurrency limit db, whose cap is only 2"}},
		{name: "a group with no quota", job: "group=b", config: "GROUP_NAMES = a, b\nGROUP_QUOTA_a = 2", want: []string{"group b has been given no quota"}},
		{name: "a slot constraint", job: "cpus=1", config: "NEGOTIATOR_SLOT_CONSTRAINT = Cpus > 99",
			want: []string{"no slot satisfies NEGOTIATOR_SLOT_CONSTRAINT, `Cpus > 99`", "Fix: configure NEGOTIATOR_SLOT_CONSTRAINT = True"}},
		{name: "too much consumed", job: "cpus=1", config: "CONSUMPTION_POLICY = True\nCONSUMPTION_CPUS = 64",
			want: []string{"64 Cpus for its request of 1", "64 Cpus (asks for 1)", "Fix: configure CONSUMPTION_CPUS = TARGET.RequestCpus"}},
		{name: "nothing consumed", job: "cpus=1", config: "CONSUMPTION_POLICY = True\nCONSUMPTION_MEMORY = TARGET.Size",
			want: []string{"TARGET.Size is undefined", "Fix: configure CONSUMPTION_MEMORY = TARGET.RequestMemory"}},
		{name: "a conditional swallows another", job: "+Cap=2,requirements=TARGET.Cpus < Cap =!= undefined ? Cap : 8",
			want: []string{"in the job's Requirements", "a number, not a boolean", "((TARGET.Cpus < Cap) =!= undefined) ? ..."}},
		{name: "joined clauses", job: "cpus=1", config: "START = true || false && TARGET.RequestCpus >= 8",
			want: []string{"after || can never matter", "true || (false && TARGET.RequestCpus >= 8)"}},
		{name: "joined clauses in a job", job: "requirements=1 || HasScratch && Memory > 99999",
			want: []string{"after || can never matter", "1 || (HasScratch && Memory > 99999)"}},
		{name: "a late attribute", job: "+PeriodicHold=MemoryUsage > RequestMemory",
			want: []string{"PeriodicHold is undefined", "the job has no MemoryUsage", "guard with `MemoryUsage =!= undefined &&`"}},
		{name: "another late attribute", job: "+Age=time() - JobCurrentStartDate,+PeriodicRemove=JobStatus == 1 && Age > 3600",
			want: []string{"PeriodicRemove is undefined", "the job has no JobCurrentStartDate", "guard with `JobCurrentStartDate =!= undefined &&`"}},
		{name: "single quotes", job: "+Generator='Pegasus'", config: `START = TARGET.Generator == "Pegasus"`,
			want: []string{"no ad has Pegasus", "single quotes", `use double quotes, "Pegasus"`, `set Generator = "Pegasus" in the job`}},
		{name: "single quotes in a comparison", job: "requirements=OpSys == 'LINUX'",
			want: []string{"no ad has LINUX", "single quotes", "change `LINUX` to `\"LINUX\"`"}},
		{name: "single quotes around what no slot has", job: "requirements=OpSys != 'Memry'", want: []string{"single quotes", "to `\"Memry\"`"}},
		{name: "quoted twice", job: `+Tool="\"USER\""`, config: `START = TARGET.Tool == "USER"`,
			want: []string{`"\"USER\"" and "USER"`, "the value itself contains quote marks", `set Tool = "USER" in the job`}},
		{name: "quoted twice on the slot", machine: small + `,+Site="'north'"`, job: `requirements="North" == TARGET.Site`,
			want: []string{`"North" and "'north'"`, "the value itself contains quote marks"}},
		{name: "null", job: "requirements=TARGET.Scratch isnt null",
			want: []string{"null is an attribute reference", "write undefined"}},
		{name: "NULL", job: "+PeriodicRelease=HoldReason =!= NULL",
			want: []string{"NULL is an attribute reference", "write undefined"}},
		{name: "=?= compares case", machine: small + `,+Type="Job"`, job: `requirements=Type =?= "job"`,
			want: []string{"differ only in case", "=?= and =!= compare case", "to `Type == \"job\"`"}},
		{name: "is compares case", job: `+Queue="Short"`, config: `START = Queue is "short" || Queue is "long"`,
			want: []string{`"Short" and "short" differ only in case`, `set Queue = "short" in the job`}},
		{name: "a request needs a slot", machine: small + ",gpus=2", job: "+RequestGPUs=TARGET.TotalGPUs",
			want: []string{"RequestGPUs is undefined", "TARGET.TotalGPUs refers to TARGET, and there is none here", "2 GPUs"}},
		{name: "a request needs a slot at one remove", job: "+Whole=target.TotalCpus,cpus=Whole / 2",
			want: []string{"RequestCpus is undefined", "refers to TARGET, and there is none here"}},
		{name: "naming a limit slows starts", id: "1.14", machine: wide, job: "memory=1G,limits=foo,count=15",
			want: []string{"cannot use a slot's leftovers", "15 jobs takes 15 cycles", "CONSUMPTION_POLICY = True. Tried: it starts"}},
		{name: "a roomy limit slows starts", id: "1.5", machine: wide + ",count=2", job: "memory=1G,limits=db.read:2,count=8",
			config: "DB.READ_LIMIT = 100", more: []string{"--cycles", "9"},
			want: []string{"starts on", "in cycle 3", "cannot use a slot's leftovers", "takes 4 cycles", "CONSUMPTION_POLICY = True"}},
		{name: "a limit in an expression", id: "1.7", more: []string{
			"--config", expressionLimits + "condor_config", "--slots", expressionLimits + "slots.ads", "--jobs", expressionLimits + "jobs.ads",
		}, want: []string{"net_a", "counted by the negotiator", "on leftovers, unchecked", "past a bound", "CLAIM_PARTITIONABLE_LEFTOVERS = False"}},
		{name: "a limit in another expression", id: "1.5", machine: small + ",count=2", config: "LIC_LINUX_LIMIT = 2",
			job:  `+CondorVersion="$CondorVersion: 23.9.6 $",+ConcurrencyLimits=strcat("lic_", TARGET.OpSys),count=6`,
			want: []string{"lic_linux is reached, with 4 of 2 in use", "1 counted by the negotiator (1.0)", "3 on leftovers, unchecked (1.1-3)"}},
		{name: "a slot looks free", id: "1.1", machine: small + ",gpus=1", job: "gpus=1,memory=1G,count=2",
			want: []string{"it needs 1 GPU", "GPUs ran out first on 1 slot, stranding 3 Cpus, 15360 MB of Memory"}},
		{name: "slots look free", id: "1.4", machine: wide + ",count=2", job: "memory=15G,count=5",
			want: []string{"2048 MB free, which is 13312 MB short", "Memory ran out first on 2 slots, stranding 28 Cpus"}},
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
		"RequestMemory = 2048", "RequestGPUs = TARGET.TotalGPUs", `Type = "Job"`, `Tool = "\"USER\""`, "Generator = 'Pegasus'",
	}, "\n")})
	for _, test := range []struct{ expr, flag, want string }{
		{"MemoryUsage > RequestMemory", "", "undefined because no ad has MemoryUsage; if it comes later, guard with `MemoryUsage =!= undefined &&`"},
		{"true && 2 * MY.ImageSize >= 10", "--json", "the MY ad has no ImageSize; if it comes later, guard with `MY.ImageSize =!= undefined &&`"},
		{"RequestGPUs", "", "undefined because TARGET.TotalGPUs refers to TARGET, and there is none here"},
		{"RequestMemory < target.Memory", "--trace", "target.Memory refers to TARGET, and there is none here"},
		{"RequestMemroy", "", "the nearest name is RequestMemory"},
		{"RequestMemory / 0", "", "error because RequestMemory / 0 divides by zero"},
		{"Generator", "", `use double quotes, "Pegasus"`},
		{`Tool == "USER"`, "--trace", "the value itself contains quote marks"},
		{`Type =!= "JOB"`, "--trace", "differ only in case"},
		{`RequestMemory == "2048"`, "--trace", `compares the string "2048" with the integer 2048`},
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
	for args, want := range map[string]string{
		"":                     "explain takes one job",
		"7.0":                  "no such job: 7.0; the queue has 2, from 1.0 to 1.1",
		"1 --slot slot1@nod1":  "no such slot: slot1@nod1; the nearest name is slot1@node1",
		"1 --cycles 0":         "--cycles must be at least 1",
		"1 --trials -1":        "--trials must not be negative",
		"1 --config none.conf": "none.conf",

		"1 --slots ../../matchmaking/testdata/recorded/limits-expr-leftovers/jobs.ads": `MyType "Job", so it belongs with --jobs`,
		"1 --jobs ../../matchmaking/testdata/recorded/limits-expr-leftovers/slots.ads": `MyType "Machine", so it belongs with --slots`,
	} {
		got := runCommand(t, "", strings.Fields("explain --machine cpus=1,memory=1G --job count=2 "+args)...)
		if says(t, got.Stderr, want); got.Status != exitError || got.Stdout != "" {
			t.Errorf("%s: %+v", args, got)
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
		{"--strict", "{idle short-of-resource 2 [{20480 16384}] [{[{job RequestMemory 16384}]}]}"},
		{"--trials=0", "{idle short-of-resource 0 [{20480 16384}] []}"},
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
		fmt.Fprintf(&slots, "Name = \"slot1@n%d\"\nCpus = 1\nMemory = 4096\nDisk = 9999999\nSite = \"s%d\x1b[2J\"\nRequirements = Start\nStart = true", i, i)
		for j := range 60 {
			fmt.Fprintf(&slots, " && (TARGET.AnAttributeWithALongName%d =?= Site || TARGET.AnotherOfThem%d > %d)", j, j, i%7)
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
