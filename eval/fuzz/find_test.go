package fuzz_test

import (
	"context"
	"errors"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/eval"
	"github.com/classads-go/classads/eval/fuzz"
	"github.com/classads-go/classads/funcs"
)

func find(t *testing.T, s fuzz.Search, goal string) fuzz.Finding {
	t.Helper()
	x := classad.MustParseExpr(goal)
	found, err := s.Find(t.Context(), x)
	if err != nil {
		t.Fatalf("%s: %v", goal, err)
	}
	if v, _ := s.Env.Eval(x, s.My, found.Target); found.Target != nil && !v.IsTrue() {
		t.Errorf("%s is %v with %v", goal, v, found.Target)
	}
	return found
}

func TestFindOnPolicies(t *testing.T) {
	text, err := os.ReadFile("testdata/policies.txt")
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(text)) {
		fields := strings.Split(strings.TrimSpace(line), " :: ")
		if len(fields) != 3 {
			continue
		}
		goal, want := fields[1], fields[2]
		search := fuzz.Search{Env: utc, My: classad.MustParse(fields[0])}
		if want == "none" {
			search.Tries = 2000
		}
		var slowest fuzz.Finding
		for search.Seed = 1; search.Seed <= *seeds; search.Seed++ {
			found := find(t, search, goal)
			isExact := want == "any" || want == "none" || found.Target.Equal(classad.MustParse(want))
			if (found.Target == nil) != (want == "none") || !isExact {
				t.Errorf("seed %d: %s: %+v, want %s", search.Seed, goal, found, want)
			}
			if found.Tried > slowest.Tried {
				slowest = found
			}
		}
		t.Logf("%6d tries: %s: %v", slowest.Tried, goal, slowest.Target)
	}
}

func TestFindChangesASampleLittle(t *testing.T) {
	search := fuzz.Search{
		My:     classad.MustParse(`[Start = (RequestMemory <= 2000 || Vip) && RequestCpus < 9 && Held =!= true]`),
		Sample: classad.MustParse(`[Owner = "ann"; RequestCpus = 16; RequestMemory = 100 * RequestCpus; Vip = false]`),
	}
	want := classad.MustParse(`[Owner = "ann"; RequestCpus = 8; RequestMemory = 2001; Vip = true]`)
	if got := find(t, search, `Start && RequestMemory > 2000`).Target; !got.Equal(want) {
		t.Errorf("found %v, want %v", got, want)
	}
}

func TestFindSteersThroughACustomFunction(t *testing.T) {
	endsWith := func(_ funcs.Context, args []classad.Value) classad.Value {
		text, isText := args[0].Text()
		end, _ := args[1].Text()
		return classad.Bool(isText && strings.HasSuffix(text, end))
	}
	table := funcs.Standard().With(funcs.Func{Name: "endsWith", MinArgs: 2, MaxArgs: 2, Pure: true, Call: endsWith})
	found := find(t, fuzz.Search{Env: eval.Env{Funcs: table}}, `endsWith(User, "@cern.ch") && User != "@cern.ch"`)
	if found.Target == nil {
		t.Error("found nothing")
	}
}

func TestFindCountsItsTries(t *testing.T) {
	for goal, want := range map[string]int{`A < A`: 777, `1 == 2`: 1} {
		if found := find(t, fuzz.Search{Tries: 777}, goal); found.Target != nil || found.Tried != want {
			t.Errorf("%s: %+v, want %d tries", goal, found, want)
		}
	}
}

func TestFindSaysWhatItCouldNotJudge(t *testing.T) {
	search := fuzz.Search{My: classad.MustParse(`[Loop = Loop; Start = A > 1 && Start]`)}
	if found := find(t, search, "Loop"); !errors.Is(found.CutShort, eval.ErrDepth) {
		t.Errorf("%+v does not tell of the cycle", found)
	}
	if _, err := search.Find(t.Context(), classad.MustParseExpr("Start")); !errors.Is(err, eval.ErrDepth) {
		t.Errorf("got %v, want the cycle", err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := search.Find(ctx, classad.MustParseExpr("A < A")); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v, want the context's error", err)
	}
}

func TestFindInALongPolicy(t *testing.T) {
	var links []string
	for i := range 500 {
		links = append(links, fmt.Sprintf(`Owner == "user%d" && RequestCpus <= %d`, i, 4+i/499))
	}
	search := fuzz.Search{My: classad.MustParse("[Start = " + strings.Join(links, " || ") + "]")}
	want := classad.MustParse(`[Owner = "user499"; RequestCpus = 5]`)
	if got := find(t, search, "Start && RequestCpus > 4").Target; !got.Equal(want) {
		t.Errorf("found %v, want %v", got, want)
	}
}

// Whatever the goal, a search ends, and what it finds makes the goal true.
func FuzzFind(f *testing.F) {
	for seed := range uint64(300) {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, seed uint64) {
		g := fuzz.New(seed, fuzz.Options{})
		search := fuzz.Search{Env: utc, My: g.Ad(), Seed: seed, Tries: 50}
		if seed%2 == 0 {
			search.Sample = g.Ad()
		}
		goal := classad.Binary(classad.OpIs, g.Expr(), g.Expr())
		found, _ := search.Find(t.Context(), goal)
		if v, _ := utc.Eval(goal, search.My, found.Target); found.Target != nil && !v.IsTrue() {
			t.Errorf("%v is %v with MY %v and TARGET %v", goal, v, search.My, found.Target)
		}
	})
}

// This is the example of docs/fuzzing.md.
func FuzzCap(f *testing.F) {
	slot := classad.MustParse(`[Start = quantize(TARGET.RequestMemory, 512) <= 6000]`)
	overCap := classad.MustParseExpr(`Start && TARGET.RequestMemory > 6000`)
	f.Add(uint64(1))
	f.Fuzz(func(t *testing.T, seed uint64) {
		found, err := fuzz.Search{My: slot, Seed: seed, Tries: 1000}.Find(t.Context(), overCap)
		if err != nil || found.Target != nil {
			t.Fatal(found.Target, err)
		}
	})
}

func TestFindDoesNotTakeChanceForAConstant(t *testing.T) {
	for seed := range uint64(8) {
		found, err := fuzz.Search{Seed: seed}.Find(t.Context(), classad.MustParseExpr(`random(2) == 1 && A > 3`))
		if err != nil || found.Target == nil {
			t.Errorf("seed %d: %+v, %v", seed, found, err)
		}
	}
}
