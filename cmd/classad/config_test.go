package main

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestConfigCommand(t *testing.T) {
	inDirectory(t, map[string]string{
		"site.conf": "A = 1\nSTARTD.A = $(A)$(NOPE)0\nM = $(DETECTED_CPUS)\nBad = $INT(x)\n",
	})
	for args, want := range map[string]outcome{
		"A START":                     {0, "1\nTrue\n", ""},
		"NOPE A":                      {1, "1\n", "classad: NOPE is not defined\n"},
		"A Bad":                       {2, "", "classad: site.conf:4: Bad: $INT: \"x\" is not a number\n"},
		"--machine cpus=8,memory=1 M": {0, "8\n", ""},
		"M": {1, "",
			"classad: warning: site.conf:3: M needs $(DETECTED_CPUS), which depends on the machine; set it or use " +
				"--machine\nclassad: M is not defined\n"},
		"-v --subsystem startd A HOUR": {0,
			"STARTD.A = 10\n  # site.conf:2: $(A)$(NOPE)0\n  # not defined: $(NOPE) in STARTD.A\n" +
				"HOUR = 3600\n  # built in: 3600\n", ""},
	} {
		got := runCommand(t, "", strings.Fields("config --config site.conf "+args)...)
		if diff := cmp.Diff(want, got); diff != "" {
			t.Errorf("%s: %s", args, diff)
		}
	}
	if got := runCommand(t, "B = 2\nA = $(B)", "config", "--config", "-"); got != (outcome{0, "B = 2\nA = 2\n", ""}) {
		t.Errorf("all knobs: %+v", got)
	}
}

func TestSlotsCommand(t *testing.T) {
	slots := runCommand(t, "NUM_SLOTS = 2",
		strings.Fields("slots --config - --format json --machine cpus=8,memory=2G --machine cpus=2,memory=4,name=b")...)
	got := runCommand(t, slots.Stdout, "query", "-", "--af", "Name", "Cpus", "Memory")
	if want := "slot1@node1 4 1024\nslot2@node1 4 1024\nslot1@b 1 2\nslot2@b 1 2\n"; got.Stdout != want {
		t.Errorf("got %+v from %+v", got, slots)
	}
	got = runCommand(t, "NUM_SLOTS = 3", strings.Fields("slots --config - --machine cpus=2,memory=4")...)
	if got.Status != 2 || got.Stdout != "" ||
		!strings.Contains(got.Stderr, "<stdin>:1: NUM_SLOTS: the slots need 3 cpus") {
		t.Errorf("too many slots: %+v", got)
	}
}

func TestFlagsThatSayHowToRead(t *testing.T) {
	inDirectory(t, map[string]string{
		"tree/etc/main": "LOCAL_CONFIG_DIR = /etc/no-such.d\nA = 1\ns1.A = own",
		"more.conf":     "A += 3",
		"slots.ads": "Name = \"s\"\nCpus = 1\nRequirements = START\n" +
			"CondorVersion = \"$CondorVersion: 25.13.2 $\"\n",
		"by-release.cfg": "if version >= 25.13\nerror : new\nendif",

		"tree/etc/no-such.d/a": "A = $(A) 2",
	})
	for args, want := range map[string]string{
		"config --config tree/etc/main --root tree A":                                     "1 2\n",
		"config --config tree/etc/main --root tree --config more.conf --htcondor 25.11 A": "1 2 3\n",
		"config --config tree/etc/main --root tree --set _CONDOR_A=x A":                   "x\n",
		"config --config tree/etc/main --root tree --local-name s1 A":                     "own\n",
		"config --config tree/etc/main A":                                                 "give --root tree",
		"config --root nowhere A":                                                         "is not a directory",
		"config --htcondor new A":                                                         "not an HTCondor version",
		"negotiate --config by-release.cfg --slots slots.ads --job count=1":               "error: new",
	} {
		if got := runCommand(t, "", strings.Fields(args)...); got.Stdout != want &&
			!strings.Contains(got.Stderr, want) {
			t.Errorf("%s: got %+v, want %q", args, got, want)
		}
	}
}
