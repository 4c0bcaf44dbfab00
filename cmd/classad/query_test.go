package main

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

const querySlots = `Name = "a"
Cpus = 8
Load = 0.1
GPUs = { GPU0 }
GPU0 = [ Id = "g" ]

Name = "b1"
Cpus = 2
Load = 3.0
Loop = Loop + 1
`

func TestQuery(t *testing.T) {
	inDirectory(t, map[string]string{"slots": querySlots, "bad": "A = 1\n\nA = (\n", "odd": `[A = "x\ny\033[2J"]`})
	for _, c := range []struct {
		args []string
		want outcome
	}{
		{[]string{"slots", "--af", "Name", "-Cpus", "Load", "GPUs"}, outcome{Stdout: "a -8 0.1 { GPU0 }\nb1 -2 3.0 undefined\n"}},
		{[]string{"--af", "Name", "time()", "--now", "7", "slots", "--constraint", "Cpus > 4"}, outcome{Stdout: "a 7\n"}},
		{[]string{"slots", "--constraint", `regexp("\d", Name)`, "--constraint=Cpus", "--af=Name", "Cpus"}, outcome{Stdout: "b1 2\n"}},
		{[]string{"slots", "-af", "Name", "-"}, outcome{Stdout: "a\nb1\nin\n"}},
		{[]string{"-"}, outcome{Stdout: "Name = \"in\"\n\n"}},
		{[]string{"-", "odd", "--format", "jsonl"}, outcome{Stdout: `{"Name": "in"}` + "\n" + `{"A": "x\ny\u001B[2J"}` + "\n"}},
		{[]string{"slots", "--constraint", "Missing", "--format", "json"}, outcome{Stdout: "[\n]\n"}},
		{[]string{"odd", "--af", "A"}, outcome{Stdout: `x\012y\033[2J` + "\n"}},
	} {
		if diff := cmp.Diff(c.want, runCommand(t, `Name = "in"`, append([]string{"query"}, c.args...)...)); diff != "" {
			t.Errorf("%q (-want +got):\n%s", c.args, diff)
		}
	}
	for want, args := range map[string][]string{
		"bad:3:6: expected an expression":      {"slots", "bad", "--af", "Name"},
		"odd:1: the long format cannot carry":  {"slots", "odd"},
		"open missing":                         {"slots", "missing"},
		"name it before --af":                  {"--af", "Name", "slots"},
		"--af '': 1:1: expected an expression": {"slots", "--af"},
		"--constraint 'a = 1': 1:3":            {"slots", "--constraint", "a = 1"},
		`unknown format "csv"`:                 {"slots", "--format", "csv"},
		"choose one":                           {"slots", "--format", "xml", "--af", "Name"},
	} {
		got := runCommand(t, "", append([]string{"query"}, args...)...)
		if got.Status != exitError || got.Stdout != "" || !strings.Contains(got.Stderr, want) {
			t.Errorf("%q: got %+v, want only an error with %q", args, got, want)
		}
	}
}

func TestQueryWarnsOfEvaluationsCutShortWithinBounds(t *testing.T) {
	got := runCommand(t, strings.Repeat("A = A\n\n", 50), "query", "-", "--af", "A")
	if got.Status != exitYes || got.Stdout != strings.Repeat("error\n", 50) ||
		!strings.HasPrefix(got.Stderr, "classad: warning: <stdin>:1: A: ") ||
		!strings.HasSuffix(got.Stderr, "30 more evaluations were cut short\n") {
		t.Errorf("got %+v", got)
	}
}

func TestQueryKeepsControlCodesFromATerminal(t *testing.T) {
	for _, args := range [][]string{{"--af=A"}, {"--format=long"}, {"--format=new"}, {"--format=json"}, {"--format=xml"}} {
		var screen strings.Builder
		a := newApp(strings.NewReader("A = \"\x1b[2J\x9b\u202e\"\n"), &screen, &screen)
		a.page.Terminal = true
		cmd := a.queryCommand()
		cmd.SetArgs(append(args, "-"))
		if err := cmd.Execute(); err != nil || a.stdout.Flush() != nil {
			t.Fatal(err)
		}
		if got := screen.String(); !strings.Contains(got, "[2J") || strings.ContainsFunc(got, func(r rune) bool { return r == '\x1b' || r > '~' }) {
			t.Errorf("%s: got %q", args, got)
		}
	}
}
