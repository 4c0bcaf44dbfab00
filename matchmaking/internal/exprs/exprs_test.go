package exprs_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/matchmaking/internal/exprs"
)

func TestScopeOf(t *testing.T) {
	for text, want := range map[string]exprs.Scope{
		"a": exprs.Either, "(my.a)": exprs.My, "Target.a": exprs.Target,
		"MY": exprs.NoScope, "b.a": exprs.NoScope, "TARGET.b.a": exprs.NoScope, "a()": exprs.NoScope,
	} {
		x := classad.MustParseExpr(text)
		if got := exprs.ScopeOf(x); got != want || got != exprs.NoScope && !got.Ref(x.Name()).Equal(x) {
			t.Errorf("ScopeOf(%s) = %v, want %v", text, got, want)
		}
	}
}

func TestTermsAndReferencesComeInOrder(t *testing.T) {
	x := classad.MustParseExpr("a && (MY.b && (c || [e = f].e)) && TARGET.d.g")
	if got := fmt.Sprint(exprs.Terms(x, classad.OpAnd)[:2]); got != "[a MY.b]" {
		t.Errorf("the first terms are %s", got)
	}
	if got := fmt.Sprint(slices.Collect(exprs.References(x))); got != "[a MY.b c TARGET.d]" {
		t.Errorf("the references are %s", got)
	}
	buffer := make([]classad.Expr, 0, 4)
	if n := testing.AllocsPerRun(10, func() { exprs.AppendTerms(buffer, x, classad.OpAnd) }); n > 0 {
		t.Errorf("AppendTerms allocates %v times", n)
	}
}

func TestShowLeavesOutLongOperands(t *testing.T) {
	x := classad.MustParseExpr("(a && (" + strings.Repeat("b || ", 100) + "b))")
	if got := exprs.Show(x); got != "a && (...)" {
		t.Errorf("got %s", got)
	}
}
