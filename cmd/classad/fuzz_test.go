package main

import (
	"flag"
	"os"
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
		{[]string{"--against", peer + "'right peer'", "--count", "500", "--ops", "eval,refs,match"}, exitYes, "0 of 500 cases disagree (seed 1)\n"},
		{[]string{"--against", peer + "'no functions'", "--seed", "5", "--max", "2"}, exitNo, "\n  theirs: error\n"},
		{[]string{"--against", "./no-such-program"}, exitError, "no-such-program"},
		{[]string{"--against", "'open"}, exitError, "quotes"},
		{nil, exitError, "--against needs a command"},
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
