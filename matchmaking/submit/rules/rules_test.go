package rules_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/matchmaking/config"
	"github.com/classads-go/classads/matchmaking/release"
	"github.com/classads-go/classads/matchmaking/submit/rules"
)

func read(tb testing.TB, text string, options config.Options) *rules.Rules {
	tb.Helper()
	cfg, err := config.Parse("c", text, options)
	if err != nil {
		tb.Fatal(err)
	}
	r, err := rules.Read(cfg)
	if err != nil {
		tb.Fatal(err)
	}
	return r
}

// transform returns a configuration in which the lines start at line 3.
func transform(lines string) string {
	return "JOB_TRANSFORM_NAMES = T\nJOB_TRANSFORM_T @=end\n" + lines + "\n@end\n"
}

func TestTransforms(t *testing.T) {
	for _, c := range []struct{ lines, want, effects string }{
		{"# note\n\nSET A 2\nSET B 1\nDEFAULT A 3", `[A = 2; S = "x"; B = 1]`, "c:5 changed A,c:6 added B"},
		{
			"RENAME /^(A|S)$/ Old\\1", `[OldA = 1; OldS = "x"]`,
			"c:3 removed A,c:3 added OldA,c:3 removed S,c:3 added OldS",
		},
		{"EVALMACRO n A + 1\nif $(n)\nSET B \"$(n)$(MY.S)\"\nendif", `[A = 1; S = "x"; B = "2x"]`, "c:5 added B"},
		{"DELETE A\nSET A 5\nDELETE S", `[A = 5]`, "c:3 removed A,c:4 added A,c:5 removed S"},
		{"REQUIREMENTS A > 1\nSET B 1", `[A = 1; S = "x"]`, "c:2 not-applied "},
		{"SET B two words\nCOPY A 1x", `[A = 1; S = "x"]`, "c:3 skipped ,c:4 skipped "},
		{"EVALSET L {A} # why", `[A = 1; S = "x"; L = {A}]`, "c:3 added L"},
		{"SETT B 1", `[A = 1; S = "x"]`, "c:3 refused "},
		{"SET B=1", `[A = 1; S = "x"]`, "c:3 refused "},
		{"EVALSET T time()", `[A = 1; S = "x"; T = 9]`, "c:3 added T"},
		{"[ n = 5; Requirements = TARGET.A == 1; eval_set_B = n + A ]", `[A = 1; S = "x"; B = 6]`, "c:2 added B"},
	} {
		applier := read(t, transform(c.lines), config.Options{}).NewApplier(time.Unix(9, 0))
		for range 2 { // The second job shares the outcome of the first.
			job, outcome, err := applier.Apply(classad.MustParse(`[A = 1; S = "x"]`))
			if err != nil {
				t.Fatal(err)
			}
			var effects []string
			for _, e := range outcome.Effects {
				effects = append(effects, fmt.Sprint(e.Position, " ", e.Kind, " ", e.Attr))
			}
			if got := strings.Join(effects, ","); !job.Equal(classad.MustParse(c.want)) || got != c.effects {
				t.Errorf("%q: got %v and %s, want %s and %s", c.lines, job, got, c.want, c.effects)
			}
		}
	}
}

func TestRequirementsAndRounding(t *testing.T) {
	applier := read(t, `SCHEDD_ROUND_ATTR_M = 2
SUBMIT_REQUIREMENT_NAMES = Soft Hard
SUBMIT_REQUIREMENT_Soft = JOB.M < MY.Most
SUBMIT_REQUIREMENT_Soft_IS_WARNING = true
SUBMIT_REQUIREMENT_Hard = M < 2 * SCHEDD.Most
SUBMIT_REQUIREMENT_Hard_REASON = strcat(M, " is too much")
SCHEDD_ATTRS = Most
Most = 500`, config.Options{}).NewApplier(time.Time{})
	for amount, want := range map[int]string{
		100: "met met", 401: "changed warned it is not met met", 1000: "warned it is not met refused 1000 is too much",
	} {
		_, outcome, _ := applier.Apply(classad.NewAd(classad.NewAttr("M", amount)))
		var words []string
		for _, e := range outcome.Effects {
			words = append(words, strings.TrimSpace(string(e.Kind)+" "+e.Reason))
		}
		if got := strings.Join(words, " "); got != want {
			t.Errorf("%d: got %s, want %s", amount, got, want)
		}
	}
}

func TestWhatAScheddIgnores(t *testing.T) {
	for text, want := range map[string]string{
		"JOB_TRANSFORM_NAMES = Gone":         "c:1: JOB_TRANSFORM_NAMES lists Gone",
		transform("REQUIREMENTS = A"):        "c:3: with = this line only sets a macro",
		transform("REQUIREMENTS A > $(N)"):   "c:3: JOB_TRANSFORM_T is ignored",
		transform("SET A 1\nUNIVERSE local"): "c:4: a schedd ignores UNIVERSE",
		transform("+A = 1"):                  "c:3: this line only sets a macro",
		transform("[ set_A = 1 ]"):           "c:2: JOB_TRANSFORM_T is ignored: HTCondor 25.8.2 takes no",
		"SUBMIT_REQUIREMENT_NAMES = R\nSUBMIT_REQUIREMENT_R = true\nSUBMIT_REQUIREMENT_R_REASON = Too big": "c:3: ",
	} {
		r := read(t, text, config.Options{Release: release.Version{Major: 25, Minor: 8, Patch: 2}})
		if len(r.Warnings) != 1 || !strings.HasPrefix(r.Warnings[0].String(), want) {
			t.Errorf("%q: got %v, want %s", text, r.Warnings, want)
		}
	}
}

func TestSharedOutcomesAreThoseOfAFreshRun(t *testing.T) {
	lines := []string{
		"SET A $(MY.B:0) + 1", "EVALSET B A ?: 7", "DEFAULT C 1", "RENAME A D", "DELETE /^[CD]$/", "COPY B A",
		"if defined MY.C\nSET E 1\nendif", `EVALSET E eval("C")`, "EVALSET F size(MY)", "REQUIREMENTS B =!= 1",
	}
	random := rand.New(rand.NewPCG(3, 4))
	for range 300 {
		var chosen []string
		for range 3 {
			chosen = append(chosen, lines[random.IntN(len(lines))])
		}
		r := read(t, transform(strings.Join(chosen, "\n")), config.Options{})
		applier := r.NewApplier(time.Time{})
		for range 20 {
			var given *classad.Ad
			for _, name := range []string{"A", "B", "C", "D"} {
				if n := random.IntN(3); n > 0 {
					given = given.With(classad.NewAttr(name, n))
				}
			}
			got, gotOutcome, _ := applier.Apply(given)
			want, wantOutcome, _ := r.NewApplier(time.Time{}).Apply(given)
			diff := cmp.Diff(fmt.Sprint(wantOutcome.Effects), fmt.Sprint(gotOutcome.Effects))
			if !got.Equal(want) || diff != "" {
				t.Fatalf("%q on %v: got %v, want %v\n%s", chosen, given, got, want, diff)
			}
		}
	}
}

func ExampleRead() {
	cfg, err := config.Parse("site.conf", `JOB_TRANSFORM_NAMES = Cap
JOB_TRANSFORM_Cap @=end
  REQUIREMENTS RequestCpus > 8
  SET RequestCpus 8
@end`, config.Options{})
	if err != nil {
		panic(err)
	}
	site, err := rules.Read(cfg)
	if err != nil {
		panic(err)
	}
	_, outcome, err := site.NewApplier(time.Now()).Apply(classad.MustParse("[RequestCpus = 32]"))
	if err != nil {
		panic(err)
	}
	for _, e := range outcome.Effects {
		fmt.Println(e.Position, e.Kind, e.Attr, e.Old, e.New)
	}
	// Output: site.conf:4 changed RequestCpus 32 8
}
