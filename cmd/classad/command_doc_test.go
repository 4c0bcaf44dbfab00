package main

import (
	"bytes"
	"encoding/json"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestCommandPageShowsRealOutput(t *testing.T) {
	page := checkTranscripts(t, "docs/command.md")
	for _, cmd := range newApp(nil, nil, nil).rootCommand().Commands() {
		if !bytes.Contains(page, []byte("\n| `"+cmd.Name()+"` |")) {
			t.Errorf("the page does not list %s", cmd.Name())
		}
	}
}

func TestSimulatePageShowsRealOutput(t *testing.T) { checkTranscripts(t, "docs/simulate.md") }

// checkTranscripts runs the commands that a page shows, and returns the page. Run with
// UPDATE_DOCS=1 to rewrite their output on it.
func checkTranscripts(t *testing.T, path string) []byte {
	t.Helper()
	t.Chdir("../..")
	page, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	transcript := regexp.MustCompile("(?s)(```console\n\\$ classad (.*?[^\\\\])\n).*?```")
	if !transcript.Match(page) {
		t.Fatal("the page shows no command")
	}
	want := transcript.ReplaceAllStringFunc(string(page), func(block string) string {
		parts := transcript.FindStringSubmatch(block)
		args := strings.Fields(strings.NewReplacer("\\\n", "", "'", "").Replace(parts[2]))
		got := runCommand(t, "", args...)
		if slices.Contains(args, "--json") {
			var indented bytes.Buffer
			if err := json.Indent(&indented, []byte(got.Stdout), "", "  "); err != nil {
				t.Fatal(err)
			}
			got.Stdout = indented.String()
		}
		return parts[1] + got.Stderr + got.Stdout + "```"
	})
	if os.Getenv("UPDATE_DOCS") != "" {
		if err := os.WriteFile(path, []byte(want), 0o644); err != nil {
			t.Fatal(err)
		}
	} else if diff := cmp.Diff(string(page), want); diff != "" {
		t.Errorf("(-page +command):\n%s", diff)
	}
	return page
}

func TestReadmeShowsRealOutput(t *testing.T) {
	t.Chdir("../..")
	page, err := os.ReadFile("README.md")
	if err != nil {
		t.Fatal(err)
	}
	example := regexp.MustCompile("(?s)go run ./cmd/classad (.*?)```.*?```text\n(.*?)```")
	parts := example.FindStringSubmatch(string(page))
	if parts == nil {
		t.Fatal("the README shows no command")
	}
	got := runCommand(t, "", strings.Fields(strings.ReplaceAll(parts[1], "\\\n", ""))...)
	if got.Stderr != "" || !strings.HasPrefix(got.Stdout, parts[2]) {
		t.Errorf("the command prints:\n%s%s", got.Stderr, got.Stdout)
	}
}
