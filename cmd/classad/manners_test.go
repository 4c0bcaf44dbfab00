package main

import (
	"context"
	"io"
	"strings"
	"testing"

	"github.com/classads-go/classads/internal/terminal"
)

func checkFitsScreen(t *testing.T, text string) {
	t.Helper()
	for line := range strings.Lines(text) {
		if terminal.Width(line) > 80 {
			t.Errorf("wider than 80 columns: %s", line)
		}
	}
}

func TestHelpHasAnExampleAndFits(t *testing.T) {
	checkFitsScreen(t, runCommand(t, "", "--help").Stdout)
	for _, cmd := range newApp(nil, nil, nil).rootCommand().Commands() {
		got := runCommand(t, "", cmd.Name(), "--help")
		_, examples, _ := strings.Cut(got.Stdout, "Examples:")
		if got.Status != exitYes || !strings.Contains(examples, "classad "+cmd.Name()) {
			t.Errorf("%s has no example: %+v", cmd.Name(), got)
		}
		checkFitsScreen(t, got.Stdout)
	}
}

func TestBadUsage(t *testing.T) {
	const pool = " --machine cpus=1,memory=1G --job count=1"
	for args, want := range map[string]string{
		"negotate":                             "Did you mean this?\n\tnegotiate",
		"negotiate":                            "no slots: give --slots FILE",
		"negotiate --slots x":                  "no jobs: give --jobs FILE",
		"negotiate site.conf":                  `unexpected "site.conf"`,
		"negotiate --slot x":                   "unknown flag: --slot; see classad negotiate --help",
		"negotiate -slots x":                   "-slots needs two dashes",
		"negotiate --cycles x":                 `--cycles takes a number, not "x"`,
		"negotiate --cycles 0" + pool:          "--cycles must be at least 1",
		"negotiate --now noon":                 "seconds since 1970",
		"negotiate --slots - --jobs -":         "- is given twice",
		"negotiate --config - --jobs -" + pool: "- is given twice",
		"negotiate --slots a --jobs b":         "open a:",
		"compare old.conf":                     "compare takes two configuration files",
		"compare - -" + pool:                   "- is given twice",
	} {
		got := runCommand(t, "", strings.Fields(args)...)
		if got.Status != exitError || got.Stdout != "" || !strings.Contains(got.Stderr, want) {
			t.Errorf("%s: got %+v, want %q", args, got, want)
		}
	}
}

func TestCompletion(t *testing.T) {
	const files, noFiles = ":0\n", ":4\n"
	for args, want := range map[string]string{
		"negotiate --slots":   files,
		"negotiate --machine": noFiles,
		"negotiate":           noFiles,
		"compare":             files,
		"query --format":      "long\nnew\njson\njsonl\nxml\n" + noFiles,
	} {
		if got := runCommand(t, "", append(strings.Fields("__complete "+args), "")...).Stdout; got != want {
			t.Errorf("%s: got %q, want %q", args, got, want)
		}
	}
}

func TestInterrupt(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	var stdout strings.Builder
	status := run(ctx, strings.Fields("negotiate --machine cpus=1,memory=1G --job count=1"), nil, &stdout, io.Discard)
	if status != exitInterrupted || stdout.Len() > 0 {
		t.Errorf("got status %d and %q", status, stdout.String())
	}
}
