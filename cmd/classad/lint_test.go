package main

import (
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestLint(t *testing.T) {
	inDirectory(t, map[string]string{
		"sound":   "START = TotalSlots <= 7\n",
		"typo":    "STATR = true\n",
		"broken":  "START = a &&\n b\n",
		"command": "include command : date\n",
		"queue":   "Owner = \"a\"\nB = Owner is null\n\nOwner = \"b\"\nB = Owner is null\n",
		"site":    "Owner = \"a\"\nRequirements = TARGET.Site == \"wst\"\n",
		"pool":    "Cpus = 1\nSite = \"west\"\n",
		"big":     "NUM_SLOTS_TYPE_1 = 9\nSLOT_TYPE_1 = cpus=1\n",
		"job":     "executable = a\nrequest_memory = 8\nqueue\n",
		"first":   "Rack = 7\nSTARTD_ATTRS = Rack\n",
		"second":  "STARTD_ATTRS = Row\n",
		"escape":  "Owner = \"a\"\nB = '\x1b[2J'\n",
	})
	for args, want := range map[string]struct {
		status int
		output string
	}{
		"sound pool site":                 {1, "site:2: Requirements: no slot satisfies"},
		"site --slots pool":               {1, "site:2: Requirements: no slot satisfies"},
		"sound site big":                  {0, ""},
		"big --machine cpus=8,memory=16G": {1, "[overcommitted]"},
		"typo":                            {1, "typo:1: nothing reads STATR; write START [misspelt-knob]\n"},
		"typo --as ads":                   {0, ""},
		"broken typo":                     {1, "[syntax]\ntypo:1: "},
		"queue":                           {1, "[not-a-keyword] (in 2 ads)\n"},
		"escape":                          {1, "[unquoted-string]"},
		"-":                               {1, "<stdin>:1: START: "},
		"sound --json":                    {0, `{"findings":[]}`},
		"typo --json": {1, `{"findings":[{"file":"typo","line":1,"rule":"misspelt-knob",` +
			`"cause":"nothing reads STATR","fix":"write START","count":1}]}`},
		"command":                        {0, "command:1: not checked"},
		"command --json":                 {0, `"unchecked":[{"position":{"file":"command","line":1}`},
		"job":                            {1, "job:2: request_memory has no unit"},
		"first second":                   {0, ""},
		"--config first --config second": {1, "second:1: this line replaces STARTD_ATTRS"},
		"missing":                        {2, "open missing"},
		"typo --as toml":                 {2, "--as takes config, submit or ads"},
		"":                               {2, "one or more files"},
	} {
		got := runCommand(t, "START = yes\n", append([]string{"lint"}, strings.Fields(args)...)...)
		output := got.Stdout + got.Stderr
		if got.Status != want.status || !strings.Contains(output, want.output) ||
			want.output == "" && output != "" || strings.Contains(output, "\x1b") {
			t.Errorf("lint %s: got %+v, want %+v", args, got, want)
		}
	}
}

// The page shows a terminal, so its paragraphs are compared word by word.
func TestLintPageShowsRealOutput(t *testing.T) {
	page, err := os.ReadFile("../../docs/lint.md")
	if err != nil {
		t.Fatal(err)
	}
	pattern := regexp.MustCompile("(?s)\\$ cat site.conf\n(.*?)\\$ classad lint site.conf\n(.*?)```")
	session := pattern.FindStringSubmatch(string(page))
	if session == nil {
		t.Fatal("the page has no session")
	}
	inDirectory(t, map[string]string{"site.conf": session[1]})
	paragraph := regexp.MustCompile(`(?s)(\S+) (\S+)\n(.*?)fix:(.*?)(?:\n\n|$)`)
	paragraphs := paragraph.ReplaceAllString(session[2], "$1 $3;$4 [$2] ")
	want := strings.Fields(regexp.MustCompile(`\s+;`).ReplaceAllString(paragraphs, ";"))
	if diff := cmp.Diff(want, strings.Fields(runCommand(t, "", "lint", "site.conf").Stdout)); diff != "" {
		t.Error(diff)
	}
}
