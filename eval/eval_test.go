package eval_test

import (
	"errors"
	"fmt"
	"math"
	"math/bits"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/eval"
	"github.com/classads-go/classads/funcs"
	"github.com/classads-go/classads/internal/host"
)

// HTCondor's own answers are checked in package oracle. These tests cover what
// only Go callers see.

var (
	expr = classad.MustParseExpr
	ad   = classad.MustParse
)

// chain returns an ad in which a0 is first, and each later attribute is step with
// # standing for the one before.
func chain(first, step string, n int) *classad.Ad {
	var text strings.Builder
	fmt.Fprintf(&text, "[a0 = %s", first)
	for i := 1; i <= n; i++ {
		fmt.Fprintf(&text, "; a%d = %s", i, strings.ReplaceAll(step, "#", fmt.Sprint("a", i-1)))
	}
	return ad(text.String() + "]")
}

func TestLimits(t *testing.T) {
	large := classad.NewAd(classad.NewAttr("s", strings.Repeat("x", 1<<20)))
	tests := []struct {
		name    string
		env     eval.Env
		expr    string
		my      *classad.Ad
		want    error
		mention string
	}{
		{"cycle", eval.Env{}, "isError(a)", ad("[a = b; b = a]"), eval.ErrDepth, "1000"},
		{"cycle in a list", eval.Env{}, "l", ad("[l = {l}]"), eval.ErrDepth, "cycle"},
		{"ad within itself", eval.Env{}, "[a = self]", nil, eval.ErrDepth, "cycle"},
		{"cycle by subscript", eval.Env{}, "a", ad(`[a = MY["a"]]`), eval.ErrDepth, "cycle"},
		{"cycle by mapping", eval.Env{}, "l.x", ad("[l = {l}]"), eval.ErrDepth, "cycle"},
		{"cycle by eval", eval.Env{}, "eval(s)", ad(`[s = "eval(s)"]`), eval.ErrDepth, "cycle"},
		{"cycle by context", eval.Env{}, "a", ad("[a = countMatches(a, {[]})]"), eval.ErrDepth, "cycle"},
		{"at the depth limit", eval.Env{}, "a1000", chain("0", "# + 1", 1000), nil, ""},
		{"past the depth limit", eval.Env{}, "a1001", chain("0", "# + 1", 1001), eval.ErrDepth, "1000"},
		{"own depth limit", eval.Env{MaxDepth: 3}, "a4", chain("0", "# + 1", 4), eval.ErrDepth, "3 references"},
		{"no depth limit", eval.Env{MaxDepth: math.MaxInt}, "a", ad("[a = a]"), eval.ErrDepth, "levels"},
		{
			"tall references", eval.Env{}, "a9", chain("0", "#"+strings.Repeat(" + 1", 30_000), 9),
			eval.ErrDepth, "levels",
		},
		{"doubling", eval.Env{}, "a60", chain("1", "# + #", 60), eval.ErrBudget, "5000000 steps"},
		{"own step limit", eval.Env{MaxSteps: 10}, "isError(a9)", chain("1", "# + 1", 9), eval.ErrBudget, "10 steps"},
		{
			"doubling list", eval.Env{MaxBytes: 1 << 20}, "a60", chain("{1}", "{#, #}", 60),
			eval.ErrBudget, "1048576 bytes",
		},
		{"repeated string", eval.Env{}, "{" + strings.Repeat("s, ", 64) + "s}", large, eval.ErrBudget, "bytes"},
		{"mapped string", eval.Env{}, "{" + strings.Repeat("MY, ", 64) + "MY}.s", large, eval.ErrBudget, "bytes"},
		{"constant", eval.Env{MaxSteps: 1, MaxBytes: 1}, "l", ad("[l = {{1, 2}, [a = {3}]}]"), nil, ""},
		{
			"nested text", eval.Env{}, `isError(eval("` + strings.Repeat("!", 1001) + `true"))`, nil,
			eval.ErrBudget, "1000 levels of nesting",
		},
		{"bad text", eval.Env{}, `eval("!")`, nil, nil, ""},
		{"long comparison", eval.Env{MaxSteps: 1000}, "s == s", large, eval.ErrBudget, "steps"},
	}
	for _, test := range tests {
		v, err := test.env.Eval(expr(test.expr), test.my, nil)
		explained := err == nil || strings.Contains(err.Error(), test.mention) && v.Kind() == classad.ErrorKind
		if !errors.Is(err, test.want) || !explained {
			t.Errorf("%s: got %v, %v; want %v that mentions %q", test.name, v, err, test.want, test.mention)
		}
	}
}

func TestEveryWalkSurvivesTheTallestTree(t *testing.T) {
	height := min(199_999, 124_000*bits.UintSize/32) // comparisons take the most stack
	x, my := expr("a"+strings.Repeat(" == a", height)), ad("[a = true]")
	var env eval.Env
	v, evalErr := env.Eval(x, my, nil)
	refs, refsErr := env.References(x, my)
	flat, _, flattenErr := env.Flatten(x, my, nil)
	rest, partialErr := env.Partial(x, my)
	trace, traceErr := env.Trace(x, my, nil)
	if err := errors.Join(evalErr, refsErr, flattenErr, partialErr, traceErr); err != nil {
		t.Fatal(err)
	}
	if got := fmt.Sprint(v, refs.Internal, flat, rest, trace.Value); got != "true [a] true true true" {
		t.Errorf("got %s", got)
	}
}

func TestSharedSubtreesSpendTheBudget(t *testing.T) {
	x := expr("TARGET.a")
	for range 80 {
		x = classad.Binary(classad.OpAdd, x, x)
	}
	env := eval.Env{MaxSteps: 10_000}
	_, evalErr := env.Eval(x, nil, nil)
	_, refsErr := env.References(x, nil)
	_, _, flattenErr := env.Flatten(x, nil, nil)
	_, partialErr := env.Partial(x, nil)
	_, traceErr := env.Trace(x, nil, nil)
	for i, err := range []error{evalErr, refsErr, flattenErr, partialErr, traceErr} {
		if !errors.Is(err, eval.ErrBudget) {
			t.Errorf("walk %d: got %v, want ErrBudget", i, err)
		}
	}
}

func TestPanicEndsOnlyOneEvaluation(t *testing.T) {
	boom := funcs.Func{Name: "boom", MaxArgs: 1, Call: func(funcs.Context, []classad.Value) classad.Value {
		panic("no fuel")
	}}
	e := eval.Env{Funcs: funcs.Standard().With(boom)}.NewEvaluator()
	v, err := e.Eval(expr("isError([a = strcat(1, boom(int(2)))].a)"), nil, nil)
	if v.Kind() != classad.ErrorKind || !errors.Is(err, eval.ErrPanic) ||
		!strings.Contains(err.Error(), "boom: no fuel") {
		t.Errorf("got %v, %v", v, err)
	}
	if v, err := e.Eval(expr("strcat(a, 2)"), ad("[a = 1]"), nil); err != nil || v.String() != `"12"` {
		t.Errorf("afterwards: got %v, %v", v, err)
	}
}

func TestClockIsReadOnceAndOnlyIfNeeded(t *testing.T) {
	var reads int64
	env := eval.Env{Now: func() time.Time { reads++; return time.Unix(100*reads, 0) }, Zone: time.FixedZone("", 3600)}
	for _, test := range [][2]string{
		{"1", "1"}, {"time() + CurrentTime", "200"}, {"time()", "200"}, {"timeZoneOffset()", "relTime(3600)"},
	} {
		got, _ := env.Eval(expr(test[0]), nil, nil)
		if want, _ := env.Eval(expr(test[1]), nil, nil); !got.Equal(want) {
			t.Errorf("%s = %v, want %v", test[0], got, want)
		}
	}
}

func TestResultsArePlainData(t *testing.T) {
	my, target := ad("[x = 1; n = [x = 2; l = {x, [y = x]}]]"), ad("[x = 3; l = {x, {[]}}]")
	v, err := eval.Env{}.Eval(expr("{n.l, TARGET.l, {n}.l, evalInEachContext([k = 1], {n})}"), my, target)
	if want := expr("{{2, [y = 2]}, {3, {[]}}, {{2, [y = 2]}}, {[k = 1]}}"); err != nil || !v.Expr().Equal(want) {
		t.Fatalf("got %v, %v; want %v", v, err, want)
	}
	for x := range v.Expr().Walk() {
		if part, _ := x.Value(); host.ScopeOf(part) != 0 {
			t.Errorf("%v keeps the tag %d", part, host.ScopeOf(part))
		}
	}
}

func TestNumbersAllocateNothing(t *testing.T) {
	my, target := ad(`[x = 300; n = [k = x]; s = "X86_64"]`), ad(`[y = 512; name = "y"]`)
	e := eval.Env{}.NewEvaluator()
	for _, text := range []string{
		"quantize(x, {128})", "quantize(x, {TARGET.y ?: 1024})", "quantize(2, ceiling(real(x) / 128905 * 24))",
		`s == "x86_64" && MY.x < y ? n.k : -1.5`, "TARGET[name] + {1, x}[1]", "ifThenElse(time() > 0, max({x, y}), 0)",
	} {
		x := expr(text)
		allocs := testing.AllocsPerRun(10, func() {
			if v, _ := e.Eval(x, my, target); !v.IsTrue() {
				t.Fatalf("%s = %v", text, v)
			}
		})
		if allocs != 0 {
			t.Errorf("%s makes %v allocations", text, allocs)
		}
	}
}

func TestSteps(t *testing.T) {
	x, my := expr("a9"), chain("1", "# + 1", 9)
	e := eval.Env{}.NewEvaluator()
	_, _ = e.Eval(x, my, nil)
	_, enough := eval.Env{MaxSteps: e.Steps()}.Eval(x, my, nil)
	_, short := eval.Env{MaxSteps: e.Steps() - 1}.Eval(x, my, nil)
	if enough != nil || short == nil {
		t.Errorf("with %d steps: %v; with one less: %v", e.Steps(), enough, short)
	}
	_, _ = e.Eval(expr("a"), ad("[a = a]"), nil)
	if e.Steps() > 2*eval.DefaultMaxDepth {
		t.Errorf("a cycle took %d steps", e.Steps())
	}
}

func TestEnvIsSafeToShare(t *testing.T) {
	var env eval.Env
	var wg sync.WaitGroup
	my := ad("[r = sum({1, [k = TARGET.n].k})]")
	for i := range int64(4) {
		wg.Go(func() {
			target := ad(fmt.Sprintf("[n = %d]", i))
			for range 500 {
				if v, err := env.Attr("R", my, target); err != nil || !v.Equal(classad.Int(i+1)) {
					t.Errorf("got %v, %v; want %d", v, err, i+1)
					return
				}
			}
		})
	}
	wg.Wait()
}

func TestZeroEvaluator(t *testing.T) {
	var e eval.Evaluator
	var reads eval.Reads
	if e.Steps() != 0 {
		t.Errorf("%d steps before any evaluation", e.Steps())
	}
	e.Watch(&reads)
	v, err := e.Attr(classad.NewName("a"), ad(`[a = size(b); b = "xyz"]`), nil)
	if err != nil || !v.Equal(classad.Int(3)) || len(reads.My) != 2 || e.Steps() == 0 {
		t.Errorf("%v, %v, having read %v in %d steps", v, err, reads.My, e.Steps())
	}
}
