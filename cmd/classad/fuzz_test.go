package main

import (
	"flag"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/classads-go/classads/eval"
	"github.com/classads-go/classads/eval/oracle"
	"github.com/classads-go/classads/funcs"
)

// TestFuzzPeer is the other evaluator, when the test binary is run as one.
func TestFuzzPeer(t *testing.T) {
	env := eval.Env{Zone: time.UTC}
	switch flag.Arg(0) {
	case "right peer":
	case "no functions":
		env.Funcs = new(funcs.Table)
	default:
		t.Skip("this only serves TestFuzz")
	}
	if err := oracle.Serve(t.Context(), env, os.Stdin, os.Stdout); err != nil {
		t.Fatal(err)
	}
}

func TestFuzz(t *testing.T) {
	t.Setenv("GORACE", "atexit_sleep_ms=0")
	peer := "'" + os.Args[0] + "' -test.run=TestFuzzPeer "
	for _, c := range []struct {
		args   []string
		status int
		want   string
	}{
		{[]string{"--against", peer + "'right peer'", "--count", "500", "--ops", "eval,refs,match"},
			exitYes, "0 of 500 cases disagree (seed 1)\n"},
		{[]string{"--against", peer + "'no functions'", "--seed", "5", "--max", "2"}, exitNo, "\n  theirs: error\n"},
		{[]string{"--against", "./no-such-program"}, exitError, "no-such-program"},
		{[]string{"--against", "'open"}, exitError, "quotes"},
		{nil, exitError, "needs --find EXPR"},
		{[]string{"--against", ""}, exitError, "--against needs a command"},
		{[]string{"--against", peer, "--my", "slot.ad"}, exitError, "--my does not go with --against"},
		{[]string{"--against", peer, "--ops", "evil"}, exitError, `"evil" is not one of`},
		{[]string{"--against", peer, "--count", "0"}, exitError, "above 0"},
		{[]string{"--against", peer, "--depth", "99"}, exitError, "--depth"},
	} {
		got := runCommand(t, "", append([]string{"fuzz"}, c.args...)...)
		if got.Status != c.status || !strings.Contains(got.Stdout+got.Stderr, c.want) {
			t.Errorf("fuzz %q: %+v, want status %d and %q", c.args, got, c.status, c.want)
		}
	}
}

func TestFuzzFind(t *testing.T) {
	const slot = "Cap = 6000\nStart = TARGET.RequestMemory <= Cap || Owner == \"admin\"\n"
	job := filepath.Join(t.TempDir(), "job.ad")
	if err := os.WriteFile(job, []byte("Owner = \"ann\"\nCmd = \"sim\"\nRequestMemory = 7000\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct {
		args           []string
		status         int
		stdout, stderr string
	}{
		{[]string{"--find", "Start && RequestMemory > Cap"},
			exitNo, "[Owner = \"admin\"; RequestMemory = 6001]\n", "found"},
		{[]string{"--find", "Start && RequestMemory > Cap", "--sample", job},
			exitNo, "[Cmd = \"sim\"; Owner = \"admin\"; RequestMemory = 7000]\n", "differs from the sample in Owner"},
		{[]string{"--find", "!Start", "--sample", job},
			exitNo, "[Cmd = \"sim\"; Owner = \"ann\"; RequestMemory = 7000]\n", "the sample itself"},
		{[]string{"--find", "Start =?= undefined"}, exitNo, "[]\n", "found"},
		{[]string{"--find", `Start && RequestMemory > Cap && Owner == "ann"`, "--count", "1500"},
			exitYes, "", "none found in 1,500 tries (seed 1); that is no proof"},
		{[]string{"--find", "Cap > 7000"}, exitYes, "", "reads nothing of TARGET"},
		{[]string{"--find", "Start &&"}, exitError, "", "--find: "},
		{[]string{"--find", "Start", "--max", "1"}, exitError, "", "--max does not go with --find"},
	} {
		got := runCommand(t, slot, append([]string{"fuzz", "--my", "-"}, c.args...)...)
		if got.Status != c.status || got.Stdout != c.stdout || !strings.Contains(got.Stderr, c.stderr) {
			t.Errorf("fuzz %q: %+v, want status %d, %q and %q", c.args, got, c.status, c.stdout, c.stderr)
		}
	}
}
