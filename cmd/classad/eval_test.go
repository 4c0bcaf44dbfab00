package main

import (
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/google/go-cmp/cmp"
)

func inEvalDirectory(t *testing.T) {
	t.Helper()
	inDirectory(t, map[string]string{
		"slot.ad": "Memory = 2048\nFits = TARGET.RequestMemory <= Memory\n" +
			"Start = (Docker || Fits) && Memory > 0 && Fits\nLoop = Loop\n",
		"job.ad":   `[ RequestMemory = 3000; Docker = undefined; Note = "\033[2J` + strings.Repeat("é", 100) + `" ]`,
		"two.ads":  "A = 1\n\nA = 2\n",
		"empty.ad": "",
	})
}

func TestEvalPrintsTheValue(t *testing.T) {
	inEvalDirectory(t)
	for _, test := range []struct {
		args        []string
		stdin, want string
	}{
		{[]string{"quantize(3000, 5371)"}, "", "5371"},
		{[]string{`{strcat("a", 1), 1 / 0, none}`}, "", `{"a1", error, undefined}`},
		{[]string{"-1"}, "", "-1"},
		{[]string{"--my", "slot.ad", "-Memory + 1"}, "", "-2047"},
		{[]string{"--", "--1"}, "", "1"},
		{[]string{"time()", "--now", "-5"}, "", "-5"},
		{[]string{"Fits", "--my", "slot.ad", "--target", "job.ad"}, "", "false"},
		{[]string{"Fits", "--my=slot.ad", "--target", "-"}, "RequestMemory = 1\n", "true"},
		{[]string{"substr(Note, 0, 4)", "--my", "job.ad"}, "", `"\033[2J"`},
		{[]string{"1 + 1", "--json"}, "", `{"type":"integer","value":"2"}`},
		{[]string{"--batch", "--now", "7"}, `{"expr":"time()"}`, `{"type":"integer","value":"7"}`},
	} {
		got := runCommand(t, test.stdin, append([]string{"eval"}, test.args...)...)
		if diff := cmp.Diff(outcome{Stdout: test.want + "\n"}, got); diff != "" {
			t.Errorf("eval %q (-want +got):\n%s", test.args, diff)
		}
	}
}

func TestEvalWarnsOfACycle(t *testing.T) {
	inEvalDirectory(t)
	got := runCommand(t, "", "eval", "Loop", "--my", "slot.ad")
	if got.Status != exitYes || got.Stdout != "error\n" || !strings.Contains(got.Stderr, "cycle") {
		t.Errorf("got %+v", got)
	}
}

func TestEvalRefusesBadInput(t *testing.T) {
	inEvalDirectory(t)
	for cause, args := range map[string][]string{
		"given 0":      {},
		"given 3":      {"1", "+", "2"},
		"1:4":          {"1 +"},
		"unknown flag": {"1", "--mine", "slot.ad"},
		"holds 2 ads":  {"A", "--my", "two.ads"},
		"empty.ad":     {"A", "--target", "empty.ad"},
		"none.ad":      {"A", "--my", "none.ad"},
		"--batch":      {"--batch", "--my", "slot.ad"},
	} {
		got := runCommand(t, "", append([]string{"eval"}, args...)...)
		if got.Status != exitError || got.Stdout != "" || !strings.Contains(got.Stderr, cause) {
			t.Errorf("eval %q: got %+v, want a refusal that mentions %q", args, got, cause)
		}
	}
}

func TestEvalHelp(t *testing.T) {
	for _, flag := range []string{"-h", "--help"} {
		if got := runCommand(t, "", "eval", flag); got.Status != exitYes || !strings.Contains(got.Stdout, "Examples:") {
			t.Errorf("eval %s: got %+v", flag, got)
		}
	}
}

func TestEvalTrace(t *testing.T) {
	inEvalDirectory(t)
	got := runCommand(t, "", "eval", "Start", "--my", "slot.ad", "--target", "job.ad", "--trace")
	want := `false

false             Start  (my ad)
false               (Docker || Fits) && Memory > 0 && Fits
undefined             Docker || Fits
undefined               Docker  (target ad)
false                   Fits  (my ad)
false                     TARGET.RequestMemory <= Memory
3000                        TARGET.RequestMemory  (target ad)
2048                        Memory  (my ad)
true                  Memory > 0
2048                    Memory  (my ad)
false                 Fits  (my ad)
false                   TARGET.RequestMemory <= Memory
3000                      TARGET.RequestMemory  (target ad)
2048                      Memory  (my ad)
`
	if diff := cmp.Diff(outcome{Stdout: want}, got); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}

	got = runCommand(t, "", "eval", "None ?: 1 || Fits", "--trace", "--json")
	want = `{"expr":"None ?: 1 || Fits","value":"true","parts":[{"expr":"None ?: 1","value":"1",` +
		`"parts":[{"expr":"None","value":"undefined"}]},{"expr":"Fits","skipped":true}]}` + "\n"
	if diff := cmp.Diff(outcome{Stdout: want}, got); diff != "" {
		t.Errorf("--json (-want +got):\n%s", diff)
	}
}

func TestEvalTraceFitsATerminal(t *testing.T) {
	inEvalDirectory(t)
	got := runCommand(t, "", "eval", strings.Repeat("!", 90)+"size(Note)", "--my", "job.ad", "--trace")
	if lines := strings.Count(got.Stdout, "\n"); lines != 94 {
		t.Errorf("got %d lines, want 94", lines)
	}
	for line := range strings.SplitSeq(got.Stdout, "\n") {
		if utf8.RuneCountInString(line) > 80 || strings.Contains(line, "\033") {
			t.Errorf("unfit line %q", line)
		}
	}
}
