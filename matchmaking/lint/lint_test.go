package lint_test

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/matchmaking/config"
	"github.com/classads-go/classads/matchmaking/lint"
	"github.com/classads-go/classads/matchmaking/startd"
	"github.com/classads-go/classads/matchmaking/submit"
)

// A script is one case in testdata/*.txt:
//
//	== name, which starts with "sound RULE" for a near miss
//	-- FILE, or -- pool FILE, or -- machine SPEC
//	the file's text
//	!! FILE:LINE RULE | a phrase of the advice | another
type script struct {
	name  string
	files []string
	want  []string
}

func readScripts(tb testing.TB) []script {
	tb.Helper()
	paths, _ := filepath.Glob("testdata/*.txt")
	var scripts []script
	for _, path := range paths {
		for _, text := range strings.Split("\n"+readFile(tb, path), "\n== ")[1:] {
			sections := strings.Split(strings.TrimSpace(text), "\n!! ")
			files := strings.Split(sections[0], "\n-- ")
			scripts = append(scripts, script{files[0], files[1:], sections[1:]})
		}
	}
	return scripts
}

func readFile(tb testing.TB, path string) string {
	tb.Helper()
	text, err := os.ReadFile(path)
	if err != nil {
		tb.Fatal(err)
	}
	return string(text)
}

// input reads files, each of which has its name on its first line.
func input(t *testing.T, files ...string) (in lint.Input, err error) {
	t.Helper()
	for _, file := range files {
		name, text, _ := strings.Cut(file+"\n", "\n")
		reader := classad.NewReader(strings.NewReader(text), name)
		switch spec, isMachine := strings.CutPrefix(name, "machine "); {
		case isMachine:
			in.Machines = make([]startd.Machine, 1)
			in.Machines[0], err = startd.ParseMachine(spec)
		case name == "pool slots.ads":
			in.Slots, err = reader.ReadAll()
		case name == "pool jobs.ads":
			in.Jobs, err = reader.ReadAll()
		case strings.HasSuffix(name, ".ads"):
			in.AdFiles = append(in.AdFiles, nil)
			in.AdFiles[len(in.AdFiles)-1], err = lint.ReadAdFile(t.Context(), reader)
		case strings.HasSuffix(name, ".sub"):
			in.SubmitFiles = append(in.SubmitFiles, nil)
			in.SubmitFiles[len(in.SubmitFiles)-1], err = submit.Parse(name, text, submit.FileOptions{})
		default:
			in.Configs = append(in.Configs, nil)
			in.Configs[len(in.Configs)-1], err = config.Parse(name, text, config.Options{})
		}
		if err != nil {
			break
		}
	}
	return in, err
}

func tryCheck(t *testing.T, files ...string) ([]lint.Finding, error) {
	t.Helper()
	in, err := input(t, files...)
	if err != nil {
		return nil, err
	}
	return lint.Check(t.Context(), in)
}

func check(t *testing.T, files ...string) []lint.Finding {
	t.Helper()
	findings, err := tryCheck(t, files...)
	if err != nil {
		t.Fatal(err)
	}
	return findings
}

func TestScripts(t *testing.T) {
	for _, s := range readScripts(t) {
		t.Run(s.name, func(t *testing.T) {
			findings := check(t, s.files...)
			if len(findings) != len(s.want) {
				t.Fatalf("want %d findings, got:\n%s", len(s.want), lines(findings))
			}
			for i, f := range findings {
				phrases := strings.Split(s.want[i], " | ")
				lacks := func(phrase string) bool { return !strings.Contains(f.String(), phrase) }
				got := fmt.Sprintf("%s:%d %s", f.File, f.Line, f.Rule)
				if got != phrases[0] || slices.ContainsFunc(phrases[1:], lacks) || f.Fix == "" {
					t.Errorf("want %s\n got %v", s.want[i], f)
				}
			}
		})
	}
}

func lines(findings []lint.Finding) string {
	var b strings.Builder
	for _, f := range findings {
		fmt.Fprintln(&b, f)
	}
	return b.String()
}

func submatches(pattern, text string) []string {
	var all []string
	for _, match := range regexp.MustCompile(pattern).FindAllStringSubmatch(text, -1) {
		all = append(all, match[1])
	}
	return all
}

func TestEachRuleIsDocumentedAndTestedBothWays(t *testing.T) {
	rules := submatches(`Rule = "(.*)"`, readFile(t, "internal/report/rules.go"))
	documented := submatches("(?m)^\\| `([a-z-]+)` \\|", readFile(t, "../../docs/lint.md"))
	if diff := cmp.Diff(rules, documented); diff != "" || len(rules) == 0 {
		t.Errorf("the rules (-) and the table in docs/lint.md (+) differ:\n%s", diff)
	}
	tested := map[string]bool{}
	for _, s := range readScripts(t) {
		tested[s.name] = len(s.want) == 0
		for _, want := range s.want {
			tested[strings.Fields(want)[1]] = true
		}
	}
	for _, rule := range rules {
		if !tested[rule] || !tested["sound "+rule] {
			t.Errorf("%s needs a case with a finding, and a sound one", rule)
		}
	}
}

func TestARepeatedMistakeIsCounted(t *testing.T) {
	var ads strings.Builder
	for i := range 1000 {
		fmt.Fprintf(&ads, "ClusterId = %d\nReady = ClusterId isnt null\n\n", i)
	}
	got := check(t, "jobs.ads\n"+ads.String())
	if len(got) != 1 || got[0].Count != 1000 || got[0].Line != 2 {
		t.Errorf("got %#v", got)
	}
}

func TestIsConfig(t *testing.T) {
	for text, want := range map[string]bool{
		"":                         true,
		"# nothing\n":              true,
		"START = TotalSlots < 7\n": true,
		"Version = 5.0.0\nSTARTD_ATTRS = Version\n":       true,
		"use role : Execute\n":                            true,
		"[Section]\nNUM_CPUS = 4\n":                       true,
		"Idle = $(A) && b\n":                              true,
		"MEMORY = 4096\n":                                 true,
		"Memory = 4096\nStart = true\nGLIDEIN_SITE = 1\n": false,
		"Generator = 'Pegasus'\n":                         false,
		"Owner = \"ann\"\nRequirements = (a\n":            false,
		"[ START = true ]\n":                              false,
		`[{"A": 1`:                                        false,
	} {
		if got := lint.IsConfig("file", []byte(text)); got != want {
			t.Errorf("IsConfig(%q) = %v", text, got)
		}
	}
	for name, want := range map[string]bool{
		"a.conf": true, "etc/condor_config.local": true, "config.d/10-site": true, "queue": false, "a.sub": false,
	} {
		if got := lint.IsConfig(name, []byte("Owner = 1\n")); got != want {
			t.Errorf("IsConfig of a file named %s = %v", name, got)
		}
	}
	if lint.IsConfig("a.ADS", []byte("START = true\n")) {
		t.Error("the content overruled the name")
	}
}

func TestIsSubmitFile(t *testing.T) {
	for text, want := range map[string]bool{
		"Executable = a\n": true, "x = 1\r\nqueue\r\n": true, "queue a from b": true,
		"Queue = \"short\"\n": false, "QUEUE_SUPER_USERS = root\n": false, "RequestCpus = 1\n": false,
	} {
		if got := lint.IsSubmitFile("file", []byte(text)); got != want {
			t.Errorf("IsSubmitFile(%q) = %v", text, got)
		}
	}
}

func TestWhatIsPassedOverIsNamed(t *testing.T) {
	for want, files := range map[string][]string{
		"$(Other) from a file":     {"a.conf\nSTART = $(Other) && Cpus > 1", "b.conf\nOther = true"},
		"/no/such/config.d":        {"a.conf\nLOCAL_CONFIG_DIR = /no/such/config.d\nSTART = $(Other) && Cpus > 1"},
		"needs the machine's":      {"a.conf\nSTART = Machine == $(FULL_HOSTNAME)"},
		"the job router's routes":  {"a.conf\nJOB_ROUTER_ROUTE_NAMES = a"},
		"past its first 20":        {"a.ads\nA = " + repeat(30, "f%[1]d()", " + ")},
		"$(mem) from a DAG":        {"a.sub\nexecutable = a\nrequest_memory = $(mem) *\nqueue"},
		"it queues no job":         {"a.sub\nexecutable = a\nqueue f matching no-such-*"},
		"commands in a file are n": {"a.sub\nexecutable = a\ninclude command : date\nqueue"},
	} {
		in, err := input(t, files...)
		if err != nil {
			t.Fatal(err)
		}
		var warnings []classad.Warning
		in.Warn = func(w classad.Warning) { warnings = append(warnings, w) }
		if _, err := lint.Check(t.Context(), in); err != nil || !strings.Contains(fmt.Sprint(warnings), want) {
			t.Errorf("want a warning with %q, got %v, %v", want, warnings, err)
		}
	}
}

func TestTheDefaultsAreSound(t *testing.T) {
	var text strings.Builder
	for name, value := range config.Defaults() {
		if !strings.HasPrefix(name, "LOCAL_CONFIG") && !strings.Contains(value, "\n") {
			fmt.Fprintf(&text, "%s = %s\n", name, value)
		}
	}
	if findings := check(t, "all.conf\n"+text.String()); len(findings) > 0 {
		t.Error(lines(findings))
	}
}

func TestZeroInputs(t *testing.T) {
	in := lint.Input{
		Configs: []*config.Config{nil, {}}, AdFiles: []*lint.AdFile{nil, {}}, SubmitFiles: []*submit.File{nil},
		Slots: []*classad.Ad{nil}, Jobs: []*classad.Ad{nil},
	}
	if _, err := lint.Check(t.Context(), in); err != nil {
		t.Error(err)
	}
}
