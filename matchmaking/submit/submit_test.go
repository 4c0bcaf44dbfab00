package submit_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/matchmaking/config"
	"github.com/classads-go/classads/matchmaking/submit"
)

func queue(text string, specs ...string) ([]*classad.Ad, error) {
	cfg, err := config.Parse("site.conf", text, config.Options{})
	if err != nil {
		return nil, err
	}
	jobs := make([]submit.Job, len(specs))
	for i, spec := range specs {
		jobs[i], err = submit.ParseJob(spec)
		if err != nil {
			return nil, err
		}
	}
	return submit.Queue(cfg, time.Unix(1000, 0), jobs...)
}

// The requests, Requirements and ranks are those of condor_submit -dry-run.
func TestQueue(t *testing.T) {
	const (
		arch  = `TARGET.Arch == "X86_64" && `
		sizes = `TARGET.Disk >= RequestDisk && TARGET.Memory >= RequestMemory && `
		files = `(TARGET.FileSystemDomain == MY.FileSystemDomain || TARGET.HasFileTransfer)`
	)
	for _, c := range []struct{ config, spec, want string }{
		{"", "count=1", `RequestCpus = 1; RequestMemory = 128;
			RequestDisk = MAX({1024, (TransferInputSizeMB + 1) * 1.25}) * 1024;
			User = "user@example"; Rank = 0.0; JobStatus = 1; QDate = 1000;
			Requirements = ` + arch + `TARGET.OpSys == "LINUX" && ` + sizes + files},
		{
			"UID_DOMAIN = site\nAPPEND_REQUIREMENTS = TARGET.Ok\nAPPEND_RANK = Mips\nFoo = 3\nSUBMIT_ATTRS = Foo",
			`cpus=2,memory=1.5G,disk=10,gpus=1,require_gpus=Capability>7,request_Tokens=2,rank=KFlops,` +
				`requirements=Memory>5 || OpSys=="a",limits="B:2, a",group=g,owner=bo,priority=-3`,
			`Foo = 3; Rank = KFlops + Mips; RequestCpus = 2; RequestDisk = 10; RequestMemory = 1536;
			RequestTokens = 2; JobPrio = -3;
			AccountingGroup = "g.bo"; User = "bo@site"; ConcurrencyLimits = "a,b:2";
			Requirements = (Memory > 5 || OpSys == "a") && TARGET.Ok &&
				` + arch + sizes + `TARGET.Cpus >= RequestCpus &&
			countMatches(MY.RequireGPUs, TARGET.AvailableGPUs) >= RequestGPUs &&
			TARGET.Tokens >= RequestTokens && ` + files,
		},
		{
			"SUBMIT.JOB_DEFAULT_REQUESTMEMORY = 2048\nDEFAULT_RANK = Mips", "cpus=max({1, TARGET.Cpus})",
			`RequestMemory = 2048; Rank = Mips; RequestCpus = max({1, TARGET.Cpus})`,
		},
		{
			"", "runtime=1d12h,rate=2/m,request_rate=3",
			"SimulatedRuntime = 129600; SimulatedArrivalRate = 120.0; Requestrate = 3",
		},
		{"", "runtime=600+random(600),rate=5", "SimulatedRuntime = 600 + random(600); SimulatedArrivalRate = 5.0"},
		{"", "runtime=90,after=2h", "SimulatedRuntime = 90; SimulatedDelay = 7200"},
		{"", `owner=a"||"b,+Note="x, y"`, `Owner = "a\"||\"b"; Note = "x, y"`},
	} {
		ads, err := queue(c.config, c.spec)
		if err != nil {
			t.Fatal(err)
		}
		for name, want := range classad.MustParse("[" + c.want + "]").All() {
			if got, _ := ads[0].Get(name); !got.Equal(want) {
				t.Errorf("%s: %v = %v, want %v", c.spec, name, got, want)
			}
		}
	}
}

func TestBadJobs(t *testing.T) {
	for spec, want := range map[string]string{
		"runtime=-5m": "want a duration", "runtime=soon": "want a duration", "rate=0": "above 0", "rate=1/w": "above 0",
		"cpus=two": "want a number", "cpus=-1": "want a number", "memory=4X": "want a size", "onwer=bo": "the keys are",
		"cpus=1,request_cpus=2": "twice", "limits=a,b": "double quotes", "owner=a@b@c": "not an owner",
		"rank=1 +": "not an expression",
	} {
		if _, err := queue("", spec); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %s", spec, err, want)
		}
	}
	if _, err := queue("", "count=1", "count=1000000"); !errors.Is(err, classad.ErrLimit) {
		t.Errorf("too many jobs: got %v", err)
	}
	if _, err := queue("APPEND_RANK = (", "count=1"); err == nil || !strings.HasPrefix(err.Error(), "site.conf:1:") {
		t.Errorf("a bad knob: got %v", err)
	}
}

func ExampleQueue() {
	job, err := submit.ParseJob("cpus=2,memory=4G,count=2,owner=alice")
	if err != nil {
		panic(err)
	}
	ads, err := submit.Queue(config.Default(), time.Now(), job)
	if err != nil {
		panic(err)
	}
	for _, ad := range ads {
		proc, _ := ad.Lookup("ProcId")
		user, _ := ad.Lookup("User")
		memory, _ := ad.Lookup("RequestMemory")
		fmt.Println(proc, user, memory)
	}
	// Output:
	// 0 "alice@example" 4096
	// 1 "alice@example" 4096
}
