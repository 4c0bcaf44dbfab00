package lint_test

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/matchmaking/lint"
)

func TestRecordingsGiveOnlyTheirOwnTraps(t *testing.T) {
	want := map[string][]lint.Rule{
		"backfill-custom-resource":    {"slow-limit"},
		"backfill-slot":               {"slow-limit"},
		"backfill-static-primary":     {"slow-limit"},
		"chunks-consumption":          {"doubled-chunk"},
		"chunks-consumption-limit":    {"doubled-chunk"},
		"drawn-10":                    {"never-true"},
		"drawn-11":                    {"never-true"},
		"drawn-16":                    {"never-true"},
		"fill-breadth-consumption":    {"rank-cache"},
		"fits-nowhere":                {"never-true"},
		"limit-leftovers":             {"slow-limit"},
		"limit-leftovers-mixed":       {"slow-limit"},
		"limits-expr-leftovers":       {"limit-expression"},
		"memory-follows-slot":         {"needs-slot"},
		"mixed-02":                    {"slow-limit"},
		"mixed-05":                    {"slow-limit"},
		"mixed-08":                    {"slow-limit"},
		"no-requests-on-static":       {"never-true"},
		"per-user-cap-by-limit":       {"slow-limit"},
		"quota-consumption":           {"quota-cache"},
		"quota-leftovers":             {"quota-leftovers", "quota-cache"}, // the second is quota-one-split's
		"quota-one-split":             {"quota-cache"},
		"quota-start-consumption":     {"quota-cache"},
		"quota-unguarded":             {"negotiator-only"},
		"running-cap-partly-offered":  {"never-true"},
		"running-cap-unmatched-first": {"never-true"},
		"surplus-second-round":        {"never-true"},
	}
	got := map[string][]lint.Rule{}
	configs, _ := filepath.Glob("../testdata/*/*/condor_config")
	for _, path := range configs {
		dir := filepath.Dir(path)
		var files []string
		for _, name := range []string{"condor_config", "slots.ads", "jobs.ads"} {
			files = append(files, name+"\n"+readFile(t, filepath.Join(dir, name)))
		}
		for _, f := range check(t, files...) {
			got[filepath.Base(dir)] = slices.Compact(append(got[filepath.Base(dir)], f.Rule))
		}
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestTemplatesAreSound(t *testing.T) {
	templates := submatches(`(?m)^\[(\w+:\w+)\]$`, readFile(t, "../config/builtin/templates.conf"))
	checked := 0
	for _, template := range templates {
		findings, err := tryCheck(t, "site.conf\nuse "+template)
		if err != nil && strings.Contains(err.Error(), "too few arguments") {
			continue
		}
		checked++
		if err != nil || len(findings) > 0 {
			t.Errorf("%s: %v%s", template, err, lines(findings))
		}
	}
	if checked < len(templates)/2 || checked == 0 {
		t.Errorf("only %d of %d templates load", checked, len(templates))
	}
}

// repeat joins a format's text for 1 to n, with i-1 as its second argument.
func repeat(n int, format, separator string) string {
	each := make([]string, n)
	for i := range each {
		each[i] = fmt.Sprintf(format, i+1, i)
	}
	return strings.Join(each, separator)
}

func TestHugeInputs(t *testing.T) {
	const n = 100_000
	doubling := repeat(60, "a%[1]d = a%[2]d + a%[2]d", "\n")
	for name, c := range map[string]struct {
		file string
		rule lint.Rule
	}{
		"or chain":  {"jobs.ads\nRequirements = " + repeat(n, "X == %[1]d", " || ") + " || X is null", "not-a-keyword"},
		"and chain": {"site.conf\nSTART = X == 1 && " + repeat(n, "X != %[1]d", " && "), "never-true"},
		"sum":       {"jobs.ads\nPeriodicHold = " + repeat(n/10, "%[1]d", " + "), "not-boolean"},
		"functions": {"jobs.ads\nA = " + repeat(n/10, "f%[1]d()", " + "), "unknown-function"},
		"doubling":  {"jobs.ads\na0 = 1\nRequestCpus = a60\n" + doubling, "bad-value"},
	} {
		findings := check(t, c.file)
		if len(findings) == 0 || len(findings) > 20 || findings[0].Rule != c.rule ||
			len(findings[0].String()) > 1000 {
			t.Errorf("%s: got %.2000s", name, lines(findings))
		}
	}
}

func TestExpansionIsLimited(t *testing.T) {
	for name, text := range map[string]string{
		"doubling macros": "a0 = xxxx\nSTART = $(a60)\n" + repeat(60, "a%[1]d = $(a%[2]d)$(a%[2]d)", "\n"),
		"a shared macro":  "Big = " + strings.Repeat("x", 1<<20) + "\n" + repeat(100, "K%[1]d = $(Big)", "\n"),
	} {
		if _, err := tryCheck(t, "site.conf\n"+text); !errors.Is(err, classad.ErrLimit) {
			t.Errorf("%s: got %v", name, err)
		}
	}
}

func TestCancelledCheck(t *testing.T) {
	in, err := input(t, "site.conf\nSTART = null", "jobs.ads\nA = null")
	if err != nil {
		t.Fatal(err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := lint.Check(ctx, in); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func FuzzCheck(f *testing.F) {
	for _, s := range readScripts(f) {
		texts := map[string]string{}
		for _, file := range s.files {
			name, text, _ := strings.Cut(file, "\n")
			texts[filepath.Ext(name)] = text
		}
		f.Add(texts[".conf"], texts[".ads"], texts[".sub"])
	}
	readsFiles := regexp.MustCompile(`(?i)include|local_config|mapfile|from|matching|\d{5}`)
	f.Fuzz(func(t *testing.T, cfg, ads, submission string) {
		if readsFiles.MatchString(cfg + submission) {
			t.Skip("it would read this machine's files, or queue many jobs")
		}
		findings, _ := tryCheck(t, "site.conf\n"+cfg, "all.ads\n"+ads, "job.sub\n"+submission)
		for _, f := range findings {
			if f.Line == 0 || f.Cause == "" || f.Fix == "" || f.Count == 0 {
				t.Errorf("incomplete: %#v", f)
			}
		}
	})
}
