package config_test

import (
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"golang.org/x/text/encoding/unicode"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/matchmaking/config"
)

func parse(tb testing.TB, text string) *config.Config {
	tb.Helper()
	cfg, err := config.Parse("c", text, config.Options{FS: memoryFS(map[string]string{"n1.conf": "A = local"})})
	if err != nil {
		tb.Fatal(err)
	}
	return cfg
}

// value returns a knob's value, or its error.
func value(cfg *config.Config, name string) string {
	knob, err := cfg.Lookup(name)
	if err != nil {
		return err.Error()
	}
	return knob.Value
}

func line(n int) classad.Position { return classad.Position{File: "c", Line: n} }

func TestKnobRemembersItsOrigin(t *testing.T) {
	cfg := parse(t, "use policy:Always_Run_Jobs\nB = $(NOPE) $(X:1) $(DETECTED_CPUS)\n\nStart = $(START) && \\\n"+
		"  $(B)\n")
	got, err := cfg.Lookup("START")
	want := config.Knob{
		Name: "Start", Value: "True &&  1 ", Raw: "True && $(B)", Set: true, Position: line(4),
		Definitions: []config.Definition{
			{Position: line(1), Text: "True", Template: "policy:Always_Run_Jobs"},
			{Position: line(4), Text: "$(START) && $(B)"},
		},
		Uses: []config.Use{
			{Name: "B", In: "Start", Position: line(4), Defined: true},
			{Name: "NOPE", In: "B", Position: line(2)},
			{Name: "X", In: "B", Position: line(2), HasDefault: true},
			{Name: "DETECTED_CPUS", In: "B", Position: line(2)},
		},
		Facts: []string{"DETECTED_CPUS"}, Missing: []string{"DETECTED_CPUS"},
	}
	if diff := cmp.Diff(want, got, cmpopts.IgnoreUnexported(got)); diff != "" || err != nil {
		t.Error(diff, err)
	}
}

func TestConversions(t *testing.T) {
	cfg := parse(t, "N = 2 * 1.5\nB = 1 > 2\nL = a, b c\nYes = yes\nE = $(NOPE) && x\nM = $(DETECTED_MEMORY) - 1\n"+
		"S = regexp(\"\\d\", X)")
	x, defined, exprErr := cfg.Expr("S")
	n, numberErr := cfg.Number("N", 0)
	b, boolErr := cfg.Bool("B", true)
	list, listErr := cfg.List("L")
	fallback, _ := cfg.Number("NOPE", 7)
	if got := fmt.Sprint(x, defined, n, b, list, fallback,
		errors.Join(exprErr, numberErr, boolErr, listErr)); got != `regexp("\\d", X) true 3 false [a b c] 7 <nil>` {
		t.Error(got)
	}
	if _, err := cfg.Bool("Yes", false); err == nil || err.Error() != `c:4: Yes: "yes" is not true or false` {
		t.Error(err)
	}
	if _, _, err := cfg.Expr("E"); err == nil || !strings.HasPrefix(err.Error(), "c:5: E: ") ||
		!strings.Contains(err.Error(), "$(NOPE) is not defined") {
		t.Error(err)
	}
	if _, err := cfg.Number("M", 0); !errors.Is(err, config.ErrMissingFact) {
		t.Error(err)
	}
}

func TestDaemonsReadDifferently(t *testing.T) {
	cfg := parse(t, "X = base\nSTARTD.X = $(X) more\nX = late\nV = $(X)\nif $(IsSchedd)\nS = 1\nendif\n"+
		"if $(IsShadow)\nerror : no\nendif")
	startd := cfg.For("startd")
	got := []string{value(cfg, "V"), value(startd, "V"), value(startd, "S"), value(cfg.For("SCHEDD"), "S"),
		value(cfg.For("SHADOW"), "V")}
	if diff := cmp.Diff([]string{"late", "base more", "", "1", "c:9: error: no"}, got); diff != "" {
		t.Error(diff)
	}
	if got := slices.Collect(startd.Names()); !slices.Equal(got, []string{"X", "V"}) {
		t.Error(got)
	}
}

func TestMachinesReadDifferently(t *testing.T) {
	for _, text := range []string{
		"LOCAL_CONFIG_FILE = $(HOSTNAME).conf", "include : $(HOSTNAME).conf",
		"N1 = \"$(HOSTNAME)\" == \"n1\"\nif $INT(N1)\nA = local\nendif", "A_$(HOSTNAME) = local\nA = $(A_n1)",
	} {
		cfg := parse(t, text)
		if value(cfg, "A") != "" || len(cfg.Warnings()) != 1 ||
			!slices.Equal(cfg.MissingFacts(), []string{"HOSTNAME"}) {
			t.Errorf("%q with no machine: %q, %v", text, value(cfg, "A"), cfg.Warnings())
		}
		var readers sync.WaitGroup
		for range 2 {
			readers.Go(func() {
				if n1 := cfg.WithFacts(config.Facts{"hostname": "n1"}); value(n1, "A") != "local" ||
					len(n1.Warnings()) > 0 {
					t.Errorf("%q on n1: %q, %v", text, value(n1, "A"), n1.Warnings())
				}
			})
		}
		readers.Wait()
	}
}

func TestWithDefaultsFor(t *testing.T) {
	cfg := parse(t, "A = 1").WithDefaultsFor(parse(t, "STARTD.START = false\nA = 2")).For("STARTD")
	if knob, _ := cfg.Lookup("START"); !knob.Set || knob.Value != "True" || value(cfg, "A") != "1" {
		t.Errorf("%+v", knob)
	}
	if got := slices.Collect(cfg.Names()); !slices.Equal(got, []string{"A", "START"}) {
		t.Error(got)
	}
}

func TestSurroundingsAreInjected(t *testing.T) {
	t.Setenv("SITE", "real")
	const text = "E = $ENV(SITE)\nR = $RANDOM_INTEGER(0, 1000000000)\nS = $(R)"
	plain := parse(t, text)
	given, _ := config.Parse("c", text, config.Options{Seed: 1,
		LookupEnv: func(string) (string, bool) { return "given", true }})
	if value(plain, "E") != "UNDEFINED" || value(given, "E") != "given" {
		t.Error(value(plain, "E"), value(given, "E"))
	}
	if r := value(plain, "R"); r != value(plain, "S") || r == value(given, "R") {
		t.Error(r, value(plain, "S"), value(given, "R"))
	}
}

func TestWarnings(t *testing.T) {
	for text, want := range map[string]string{
		"A += 2":                            "c:1: += replaces",
		"A = x &&\nTotalSlots <= 7":         "c:2: this line sets TotalSlots and drops",
		"A = x &&\nArch == \"X\"":           "c:2: this line sets Arch to",
		"A = 6 # six":                       `c:1: "# six" is part`,
		`A = "Row #4" x#y`:                  "",
		"A : 1":                             "c:1: a colon",
		"A = x \\\n# two":                   "c:2: this comment",
		"A = $(X:24*3600)":                  `c:1: "$(X:24*3600)" is never expanded`,
		"A = x \\\n && “y”":                 "c:2: the value of A has a curly quote",
		"A @=e\nx\n\u00a0y\n@e":             "c:3: the value of A has a special space",
		"if true\nelse if false\nendif":     "c:2: else ignores",
		"warning : $(HOUR)":                 "c:1: 3600",
		"LOCAL_CONFIG_DIR = n1.conf":        "c:1: LOCAL_CONFIG_DIR is passed over",
		"A = \"“x”\" $(X:(1*2)) $$(Y:1*2)":  "",
		"use policy:Desktop_Hours(8, 17.5)": "",
	} {
		if got := fmt.Sprint(parse(t, text).Warnings()); !strings.HasPrefix(got, "["+want) || want == "" &&
			got != "[]" {
			t.Errorf("%q: got %s, want %s", text, got, want)
		}
	}
}

func TestSavedForms(t *testing.T) {
	const clean = "# é\nA = é \\\n  b\n"
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(clean)
	var zipped bytes.Buffer
	w := gzip.NewWriter(&zipped)
	if _, err := w.Write([]byte(clean)); errors.Join(err, w.Close()) != nil {
		t.Fatal(err)
	}
	files := map[string]string{
		"crlf": strings.ReplaceAll(clean, "\n", "\r\n"), "cr": strings.ReplaceAll(clean, "\n", "\r"),
		"crcrlf": strings.ReplaceAll(clean, "\n", "\r\r\n"),
		"bom":    "\ufeff" + clean, "utf16": utf16, "c.gz": zipped.String(), "unended": strings.TrimSpace(clean),
	}
	for name := range files {
		if cfg, err := config.Load(name, config.Options{FS: memoryFS(files)}); err != nil || value(cfg, "A") != "é b" {
			t.Errorf("%s: %v", name, err)
		}
	}
	if _, err := config.Parse("c", utf16[2:], config.Options{}); err == nil {
		t.Error("UTF-16 with no mark was accepted")
	}
}

func TestRefusals(t *testing.T) {
	chain := func(step string) string {
		var b strings.Builder
		for i := range 60 {
			fmt.Fprintf(&b, "A%d = %s\n", i+1, strings.ReplaceAll(step, "@", fmt.Sprintf("$(A%d)", i)))
		}
		return b.String() + "A0 = x\nA = $(A60)"
	}
	for _, c := range []struct {
		text   string
		limits config.Limits
		want   error
	}{
		{"include command : ls", config.Limits{}, config.ErrCommand},
		{"X = ls |\ninclude ifexist : $(X)", config.Limits{}, config.ErrCommand},
		{"LOCAL_CONFIG_FILE = ls $(HOSTNAME)|", config.Limits{}, config.ErrCommand},
		{"include : c", config.Limits{}, classad.ErrLimit},
		{"include : empty\ninclude : empty", config.Limits{Files: 2}, classad.ErrLimit},
		{"A = 123456", config.Limits{InputBytes: 9}, classad.ErrLimit},
		{"A = 123456", config.Limits{ValueBytes: 9}, classad.ErrLimit},
		{"if 1\nif 1\nendif\nendif", config.Limits{Depth: 1}, classad.ErrLimit},
		{chain("@"), config.Limits{Depth: 50}, classad.ErrLimit},
		{chain("@@"), config.Limits{ValueBytes: 1000}, classad.ErrLimit},
		{"A = x\n" + strings.Repeat("A = $(A)$(A)\n", 60), config.Limits{ValueBytes: 1000}, classad.ErrLimit},
		{
			"A = " + strings.Repeat("$(N:", 150) + strings.Repeat(")", 150), config.Limits{ValueBytes: 1000},
			classad.ErrLimit,
		},
		{"A = $INT(7,%99999999999999999999d)", config.Limits{}, classad.ErrLimit},
	} {
		cfg, err := config.Load("c", config.Options{FS: memoryFS(map[string]string{"c": c.text, "empty": ""}),
			Limits: c.limits})
		if err == nil {
			_, err = cfg.Lookup("A")
		}
		if !errors.Is(err, c.want) || !strings.HasPrefix(err.Error(), "c:") {
			t.Errorf("%.40q: got %v, want %v", c.text, err, c.want)
		}
	}
	if got := value(parse(t, "A = $(B)\nB = $INT(A)"),
		"A"); got != "c:2: B: $INT: the macros form a cycle: A -> B -> A" {
		t.Error(got)
	}
}
