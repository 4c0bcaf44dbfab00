package fuzz_test

import (
	"cmp"
	"flag"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/eval/fuzz"
	"github.com/classads-go/classads/eval/fuzz/internal/shape"
	"github.com/classads-go/classads/funcs"
)

var seeds = flag.Uint64("seeds", 1, "on how many seeds to find each planted fault, and each ad for a policy")

// TestPlantedFaultsAreFound measures the generator's power. With -v it also says
// how many cases the slowest faults took.
func TestPlantedFaultsAreFound(t *testing.T) {
	const limit = 10_000
	faults := readFaults(t)
	if len(faults) < 60 {
		t.Fatalf("only %d faults", len(faults))
	}
	slowest := map[*fault]int{}
	for seed := uint64(1); seed <= *seeds; seed++ {
		hidden, tried := slices.Clone(faults), 0
		for c := range fuzz.New(seed, fuzz.Options{}).Cases(limit) {
			tried++
			c, used := asAPeerReads(t, c)
			hidden = slices.DeleteFunc(hidden, func(f *fault) bool {
				found := used[keyOf(f.pattern)] && f.shows(c)
				if found {
					slowest[f] = max(slowest[f], tried)
				}
				return found
			})
			if len(hidden) == 0 {
				break
			}
		}
		for _, f := range hidden {
			t.Errorf("seed %d missed %s", seed, f.line)
		}
	}
	slices.SortStableFunc(faults, func(a, b *fault) int { return cmp.Compare(slowest[b], slowest[a]) })
	for _, f := range faults[:15] {
		t.Logf("%5d cases: %s", slowest[f], f.line)
	}
	t.Logf("%d faults; half took at most %d cases on every seed", len(faults), slowest[faults[len(faults)/2]])
}

// A fault that changes nothing must not count as found, or the score would be empty.
func TestAHarmlessRewriteIsNotFound(t *testing.T) {
	var harmless []*fault
	for _, line := range []string{"a < b => b > a", "N => N", "MY.N => MY.N", "toUpper(a) => toUpper(toLower(a))"} {
		harmless = append(harmless, parseFault(t, line))
	}
	for c := range fuzz.New(1, fuzz.Options{}).Cases(500) {
		for _, f := range harmless {
			if f.shows(c) {
				t.Fatalf("%s shows in %v", f.line, c)
			}
		}
	}
}

// A fault is an evaluator that takes whatever fits a pattern for something else.
// See testdata/faults/README.md.
type fault struct {
	line                 string
	pattern, replacement classad.Expr
	sound, faulty        *funcs.Table
}

func readFaults(t *testing.T) (faults []*fault) {
	t.Helper()
	paths, _ := filepath.Glob("testdata/faults/*.txt")
	for _, path := range paths {
		text, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		for line := range strings.Lines(string(text)) {
			if line := strings.TrimSpace(line); line != "" && !strings.HasPrefix(line, "//") {
				faults = append(faults, parseFault(t, line))
			}
		}
	}
	return faults
}

// Both evaluators get the same text, with a call around each part that fits the
// pattern, so that unparse cannot tell them apart. Only that function differs.
var plantedName = classad.NewName("planted")

func parseFault(t *testing.T, line string) *fault {
	t.Helper()
	left, right, _ := strings.Cut(line, " => ")
	pattern, leftErr := classad.ParseExpr(left)
	replacement, rightErr := classad.ParseExpr(right)
	if err := cmp.Or(leftErr, rightErr); err != nil {
		t.Fatalf("%s: %v", line, err)
	}
	for x := range replacement.Walk() {
		if x.Op() == classad.OpCall && funcs.Standard().Lookup(x.Name()) == nil {
			t.Fatalf("%s: there is no function %v", line, x.Name())
		}
	}
	f := &fault{line: line, pattern: pattern, replacement: replacement}
	table := func(rewrite func(classad.Expr) classad.Expr) *funcs.Table {
		return funcs.Standard().With(funcs.Func{
			Name: plantedName.String(), MinArgs: 1, MaxArgs: 1, Pure: true,
			Lazy: func(ctx funcs.Context, call classad.Expr) classad.Value { return ctx.Eval(rewrite(call.Arg(0))) },
		})
	}
	f.sound, f.faulty = table(func(x classad.Expr) classad.Expr { return x }), table(f.apply)
	return f
}

func (f *fault) shows(c fuzz.Case) bool {
	x, my, target := f.plant(c.Expr), f.plantInAd(c.My), f.plantInAd(c.Target)
	sound, faulty := utc, utc
	sound.Funcs, faulty.Funcs = f.sound, f.faulty
	right, rightErr := sound.Eval(x, my, target)
	wrong, wrongErr := faulty.Eval(x, my, target)
	return rightErr == nil && wrongErr == nil && !right.Equal(wrong)
}

func (f *fault) plant(x classad.Expr) classad.Expr {
	if x.Op() == classad.OpAd {
		v, _ := x.Value()
		ad, _ := v.Ad()
		return classad.Nested(f.plantInAd(ad)).Expr()
	}
	fits := f.bind(f.pattern, x, map[string]classad.Expr{})
	if x.Len() > 0 {
		args := slices.Collect(x.Args())
		for i, arg := range args {
			args[i] = f.plant(arg)
		}
		// Planting inside a part of the pattern would stop it from fitting.
		if planted := x.WithArgs(args...); !fits || f.bind(f.pattern, planted, map[string]classad.Expr{}) {
			x = planted
		}
	}
	if fits {
		return classad.Call(plantedName, x)
	}
	return x
}

func (f *fault) plantInAd(ad *classad.Ad) *classad.Ad {
	if ad == nil {
		return nil
	}
	var attrs []classad.Attr
	for name, x := range ad.All() {
		attrs = append(attrs, classad.Attr{Name: name, Expr: f.plant(x)})
	}
	return classad.NewAd(attrs...)
}

func isVariable(x classad.Expr) bool {
	return x.Op() == classad.OpRef && len(x.Name().String()) == 1 && x.Name().String() != "N"
}

// bind reports whether x fits the pattern, and notes what the letters stand for.
func (f *fault) bind(pattern, x classad.Expr, bound map[string]classad.Expr) bool {
	switch {
	case isVariable(pattern):
		bound[pattern.Name().String()] = x
		return true
	case pattern.Op() != x.Op() || pattern.Len() != x.Len():
		return false
	case pattern.Name().String() == "N" && !shape.IsScope(x):
		bound["N"] = x
	case !pattern.Name().Equal(x.Name()):
		return false
	}
	for i := range pattern.Len() {
		if !f.bind(pattern.Arg(i), x.Arg(i), bound) {
			return false
		}
	}
	return true
}

// apply returns the replacement for an expression that fits the pattern.
func (f *fault) apply(x classad.Expr) classad.Expr {
	bound := map[string]classad.Expr{}
	f.bind(f.pattern, x, bound)
	var fill func(classad.Expr) classad.Expr
	fill = func(part classad.Expr) classad.Expr {
		if isVariable(part) {
			return bound[part.Name().String()]
		}
		args := slices.Collect(part.Args())
		for i, arg := range args {
			args[i] = fill(arg)
		}
		name := bound["N"].Name()
		switch {
		case part.Name().String() == "N" && part.Op() == classad.OpRef:
			return classad.Ref(name)
		case part.Name().String() == "N" && part.Op() == classad.OpSelect:
			return classad.Select(args[0], name)
		case part.Equal(classad.String("N").Expr()):
			return classad.String(name.String()).Expr()
		}
		return part.WithArgs(args...)
	}
	return fill(f.replacement)
}

// A key is what an expression and any pattern that it fits have in common.
type key struct {
	op       classad.Op
	function string
}

func keyOf(x classad.Expr) key {
	if x.Op() == classad.OpCall {
		return key{x.Op(), x.Name().Lower()}
	}
	return key{op: x.Op()}
}

// asAPeerReads returns the case as its text spells it, and the keys of its parts.
func asAPeerReads(t *testing.T, c fuzz.Case) (fuzz.Case, map[key]bool) {
	t.Helper()
	used := map[key]bool{}
	reread := func(x classad.Expr) classad.Expr {
		x, err := classad.Parser{Zone: utc.Zone}.ParseExpr(x.String())
		if err != nil {
			t.Fatalf("%v: %v", c, err)
		}
		for part := range x.Walk() {
			used[keyOf(part)] = true
		}
		return x
	}
	c.Expr = reread(c.Expr)
	for _, ad := range []**classad.Ad{&c.My, &c.Target} {
		if *ad != nil {
			v, _ := reread(classad.Nested(*ad).Expr()).Value()
			*ad, _ = v.Ad()
		}
	}
	return c, used
}
