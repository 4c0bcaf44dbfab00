package submit_test

import (
	"context"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/matchmaking/config"
	"github.com/classads-go/classads/matchmaking/submit"
)

// file returns a recording of a submit file, whose first line names an executable.
func file(text string) recording {
	files := map[string]string{"s": "executable = x\n" + text, "rows": "a\n\nb\n"}
	return recording{Submit: "s", Files: files}
}

func column(ads []*classad.Ad, names ...string) string {
	var cells []string
	for _, ad := range ads {
		for _, name := range names {
			x, _ := ad.Lookup(name)
			cells = append(cells, x.String())
		}
	}
	return strings.Join(cells, " ")
}

// The jobs of one statement skip the steps that cannot come out otherwise.
// With a statement for each, every job runs every step.
func TestOneStatementGivesWhatManyDo(t *testing.T) {
	choices := [][]string{
		{"request_memory", "1", "2G", "undefined", "RequestCpus*5", ""},
		{"request_cpus", "1", "4", ""},
		{"request_gpus", "0", "1", "RequestCpus-1", ""},
		{"gpus_minimum_memory", "1G", "2G", ""},
		{"request_tape", "0", "1", ""},
		{"+RequestOther", "0", "2"},
		{"+Arch", "1", ""},
		{"requirements", "Arch>1", "Cpus>1", "x", ""},
		{"transfer_input_files", "rows", "https://a/b", ""},
		{"should_transfer_files", "YES", "IF_NEEDED", ""},
		{"accounting_group", "a", "b", ""},
		{"hold", "true", "false"},
		{"max_retries", "1", ""},
		{"deferral_time", "5", ""},
		{"priority", "1", "$(Process)"},
		{"+JobPrio", "7", "8"},
	}
	random := rand.New(rand.NewPCG(1, 2))
	for range 100 {
		var fixed, names []string
		rows, many := make([][]string, 6), make([]string, 6)
		for i, c := range choices {
			pick := func() string { return c[1+random.IntN(len(c)-1)] }
			switch random.IntN(4) {
			case 0:
				fixed = append(fixed, c[0]+" = "+pick())
			case 1:
				name := fmt.Sprintf("v%d", i)
				fixed, names = append(fixed, c[0]+" = $("+name+")"), append(names, name)
				for row := range rows {
					rows[row] = append(rows[row], pick())
					many[row] += name + " = " + rows[row][len(names)-1] + "\n"
				}
			}
		}
		one := "queue " + strings.Join(append(names, "first", "last"), ",") + " from (\n"
		for _, row := range rows {
			one += strings.Join(append(row, "first", "last"), "\x1f") + "\n"
		}
		head := strings.Join(fixed, "\n") + "\n"
		got := mustSubmit(t, file(head+one+")")).Jobs
		want := mustSubmit(t, file(head+strings.Join(many, "queue\n")+"queue")).Jobs
		for i := range want {
			if !got[i].Equal(want[i]) {
				t.Fatalf("%s%s)\njob %d is %v, want %v", head, one, i, got[i], want[i])
			}
		}
	}
}

func TestWarningsOfAFile(t *testing.T) {
	for text, want := range map[string]string{
		"request_memroy = 2G\nqueue": `s:2: request_memroy: "2G" is not an expression`,
		"requst_memory = 2G\nqueue": "s:2: requst_memory is no command, and nothing refers to it; " +
			"did you",
		"queue\nrequest_cpus = 2":                    "s:3: request_cpus comes after the last queue statement",
		"gpus_minimum_memory = 2G\nqueue":            "s:2: gpus_minimum_memory is ignored",
		"requirements = a\n+Requirements = b\nqueue": "s:2: requirements is ignored",
		"queue from rows":                            "rows:2: a blank line",
		"queue a, b from (x;y)":                      `s:2: the item "x;y" leaves b empty`,
		"priority = $(Item)\nqueue in (1, x)":        `s:2: for the item "x", priority: "x" is not`,
		"queue 20001":                                "s:2: a schedd with the default MAX_JOBS_PER_SUBMISSION",
		"max_idle = 5\nqueue 9":                      "s:2: with max_idle",
		"n = 2\nqueue $(n)":                          "",
	} {
		result, err := file(text).submit(t)
		got := fmt.Sprint(result.Warnings, err)
		if !strings.Contains(got, want) || want == "" && got != "[] <nil>" {
			t.Errorf("%q: got %s, want %s", text, got, want)
		}
	}
}

func TestRefusals(t *testing.T) {
	doubling := "a0 = xxxxxxxx\n"
	for i := range 20 {
		doubling += fmt.Sprintf("a%d = $(a%d)$(a%[2]d)\n", i+1, i)
	}
	var wide strings.Builder
	for i := range 500 {
		fmt.Fprintf(&wide, "+A%d = $(Process)\n", i)
	}
	for text, want := range map[string]error{
		wide.String() + "queue 1000000": classad.ErrLimit,
		"queue 1000001":                 classad.ErrLimit,
		"queue 1e30":                    classad.ErrLimit,
		"queue 600000 x in (a, b)":      classad.ErrLimit,
		"include : s":                   classad.ErrLimit,
		doubling + "arguments = $(a20)$(Process)\nqueue 1000": classad.ErrLimit,
		"queue x from ls |":    config.ErrCommand,
		"include command : ls": config.ErrCommand,
	} {
		if result, err := file(text).submit(t); !errors.Is(err, want) || len(result.Jobs) > 0 {
			t.Errorf("%.40q: got %v, want %v", text, err, want)
		}
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := (submit.Schedd{}).Submit(ctx, submit.Job{}); !errors.Is(err, context.Canceled) {
		t.Error(err)
	}
}

func TestCommandsAndOrigins(t *testing.T) {
	result := mustSubmit(t, file("n = 2\nrequest_cpus = $(n)\nodd = 1\nqueue"))
	at := func(line int) classad.Position { return classad.Position{File: "s", Line: line} }
	want := []submit.Command{
		{Position: at(1), Name: "executable", Text: "x", Value: "x", Used: true},
		{Position: at(2), Name: "n", Text: "2", Used: true},
		{Position: at(3), Name: "request_cpus", Text: "$(n)", Value: "2", Used: true},
		{Position: at(4), Name: "odd", Text: "1"},
	}
	if diff := cmp.Diff(want, result.Commands); diff != "" {
		t.Error(diff)
	}
	origin := func(name string) classad.Position { return result.Origins[classad.NewName(name).Key()] }
	if origin("RequestCpus") != at(3) || origin("RequestMemory").Line != 0 {
		t.Error(origin("RequestCpus"), origin("RequestMemory"))
	}
}

func TestOwners(t *testing.T) {
	schedd := submit.Schedd{
		Submitters: []*classad.Ad{
			classad.MustParse(`[Name = "physics.ann@campus"]`), classad.MustParse(`[Name = "joann@else"]`),
			classad.MustParse(`[Name = "cy@a"]`), classad.MustParse(`[Name = "cy@b"]`),
		},
		Queued: []*classad.Ad{classad.MustParse(`[User = "bo@lab"; ClusterId = 41]`)},
	}
	result, err := schedd.Submit(t.Context(),
		submit.Job{Owner: "ann"}, submit.Job{Owner: "bo"}, submit.Job{Owner: "cy@b"}, submit.Job{},
		submit.Job{Owner: "cy"})
	if got := column(result.Jobs, "ClusterId",
		"User"); got != `42 "ann@campus" 43 "bo@lab" 44 "cy@b" 45 "user@example"` {
		t.Error(got)
	}
	if err == nil || !strings.Contains(err.Error(), "cy has the domains a and b") {
		t.Error(err)
	}
}

func TestADescriptionTakesCommands(t *testing.T) {
	job, _ := submit.ParseJob("gpus=1,gpus_minimum_memory=1G,duration=5,group=a$(b)")
	result, err := submit.Schedd{Slots: []*classad.Ad{nil}}.Submit(t.Context(), job)
	got := column(result.Jobs, "GPUsMinMemory", "RequireGPUs", "AcctGroup")
	if got != `1024 GlobalMemoryMb >= GPUsMinMemory "a$(b)"` || err != nil {
		t.Error(got, err)
	}
	if len(result.Warnings) != 1 || !strings.Contains(result.Warnings[0].Message, "the key duration") {
		t.Error(result.Warnings)
	}
}

func TestDryRun(t *testing.T) {
	const printed = "\ufeffDry-Run job(s)\r\nClusterId=1\r\nOwner=undefined\r\nA=1\r\nProcId=0\r\n.\r\nProcId=1\r\n" +
		".\r\n" +
		"ClusterId=2\r\nOwner=undefined\r\nProcId=0\r\n.\r\n2 job(s) dry-run to cluster 1.\r\n" +
		"1 job(s) dry-run to cluster 2."
	ads, err := classad.NewReader(submit.StripDryRun(strings.NewReader(printed)), "").ReadAll()
	if err != nil || !submit.IsDryRun(ads) {
		t.Fatal(ads, err)
	}
	cfg, _ := config.Parse("c", "JOB_TRANSFORM_NAMES = T\nJOB_TRANSFORM_T = DEFAULT A 7", config.Options{})
	jobs, err := submit.Queue(cfg, time.Time{}, submit.Job{}, submit.Job{DryRun: ads, Owner: "bo"})
	if got := column(jobs[1:], "ClusterId", "ProcId", "Owner", "A"); got != `2 0 "bo" 1 2 1 "bo" 1 3 0 "bo" 7` {
		t.Error(got, err)
	}
	if other, _ := io.ReadAll(submit.StripDryRun(strings.NewReader("A = 1\n.\n"))); string(other) != "A = 1\n.\n" {
		t.Errorf("%q", other)
	}
	if submit.IsDryRun(jobs) {
		t.Error("queued jobs were taken for a dry run")
	}
}

func ExampleSchedd_Submit() {
	cfg, err := config.Parse("site.conf", `
JOB_TRANSFORM_NAMES = Round
JOB_TRANSFORM_Round = EVALSET RequestMemory quantize(RequestMemory, 1024)`, config.Options{})
	if err != nil {
		panic(err)
	}
	sweep, err := submit.Parse("sweep.sub", `
executable = train.sh
request_memory = $(memory)
queue memory in (1500MB, 3GB)`, submit.FileOptions{})
	if err != nil {
		panic(err)
	}
	result, err := submit.Schedd{Config: cfg}.Submit(context.Background(), submit.Job{File: sweep, Owner: "alice"})
	if err != nil {
		panic(err)
	}
	for i, job := range result.Jobs {
		memory, _ := job.Lookup("RequestMemory")
		fmt.Println(memory, len(result.Outcomes[i].Effects))
	}
	// Output:
	// 2048 1
	// 3072 0
}
