package eval_test

import (
	"errors"
	"testing"
	"time"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/eval"
)

// fuzzTexts runs check on an expression and two ads, wherever all three parse.
func fuzzTexts(f *testing.F, check func(t *testing.T, x classad.Expr, my, target *classad.Ad)) {
	f.Helper()
	g := newGenerator(3)
	for range 40 {
		f.Add(g.expr().String(), g.ad().String(), g.ad().String())
	}
	f.Add(`regexps("(a+)", s, "\\1") + formatTime(t) + split(s)[0]`, `[s = "aa b"]`, `[t = absTime(0) + relTime(5)]`)
	f.Fuzz(func(t *testing.T, text, myText, targetText string) {
		x, exprErr := classad.ParseExpr(text)
		my, myErr := classad.Parser{}.ParseAd(myText)
		target, targetErr := classad.Parser{}.ParseAd(targetText)
		if errors.Join(exprErr, myErr, targetErr) == nil {
			check(t, x, my, target)
		}
	})
}

// FuzzEval checks that no walk panics, and that tracing changes no result.
func FuzzEval(f *testing.F) {
	env := eval.Env{
		MaxSteps: 20_000, MaxBytes: 1 << 20, MaxDepth: 50,
		Now: func() time.Time { return time.Unix(1e9, 0) }, Rand: func() uint64 { return 1 << 62 },
	}
	fuzzTexts(f, func(t *testing.T, x classad.Expr, my, target *classad.Ad) {
		t.Helper()
		v, evalErr := env.Eval(x, my, target)
		trace, traceErr := env.Trace(x, my, target)
		_, refsErr := env.References(x, my)
		_, _, flattenErr := env.Flatten(x, my, target)
		_, partialErr := env.Partial(x, my)
		if err := errors.Join(evalErr, traceErr, refsErr, flattenErr, partialErr); errors.Is(err, eval.ErrPanic) {
			t.Fatal(err)
		}
		if !v.Expr().IsConstant() {
			t.Errorf("%v is not fully evaluated", v)
		}
		if evalErr == nil && traceErr == nil && !trace.Value.Equal(v) {
			t.Errorf("Eval gives %v, and Trace %v", v, trace.Value)
		}
	})
}

func FuzzPartial(f *testing.F) {
	fuzzTexts(f, func(t *testing.T, x classad.Expr, my, target *classad.Ad) {
		t.Helper()
		checkPartial(t, x, my, target)
	})
}
