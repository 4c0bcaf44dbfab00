package funcs_test

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/eval"
	"github.com/classads-go/classads/funcs"
)

func TestCustomFunctionsGetEvaluatedArguments(t *testing.T) {
	show := func(_ funcs.Context, args []classad.Value) classad.Value { return classad.String(args[0].String()) }
	copied := *funcs.Standard().Lookup(classad.NewName("size"))
	copied.Name, copied.Call = "copied", show
	lazy := func(ctx funcs.Context, call classad.Expr) classad.Value {
		return show(ctx, []classad.Value{ctx.Eval(call.Arg(0))})
	}
	env := eval.Env{Funcs: funcs.Standard().With(copied,
		funcs.Func{Name: "plain", MinArgs: 1, Call: show}, funcs.Func{Name: "lazy", MinArgs: 1, Lazy: lazy})}
	my, target := classad.MustParse(`[User = "ann"; Loop = {Loop}]`), classad.MustParse(`[User = "bo"; L = {User}]`)
	for _, name := range []string{"plain", "copied", "lazy"} {
		for arg, want := range map[string]string{
			`{"a", User}`:                `{"a", "ann"}`,
			`[n = 1; l = {[m = n + 1]}]`: `[n = 1; l = {[m = 2]}]`,
			`TARGET.L`:                   `{"bo"}`,
			`MY`:                         my.String(),
		} {
			v, err := env.Eval(classad.MustParseExpr(name+"("+arg+")"), my, target)
			if got, _ := v.Text(); err != nil || got != classad.MustParseExpr(want).String() {
				t.Errorf("%s(%s) got %s (%v), want %s", name, arg, got, err, want)
			}
		}
		if _, err := env.Eval(classad.MustParseExpr(name+"(Loop)"), my, nil); !errors.Is(err, eval.ErrDepth) {
			t.Errorf("%s of a list that holds itself: %v", name, err)
		}
	}
}

func TestStandardFunctionsAreTheSameInAnyTable(t *testing.T) {
	env := eval.Env{Funcs: new(funcs.Table).With(slices.Collect(funcs.Standard().All())...)}
	check(t, env, [][2]string{{`[a = 1; s = string({a})].s`, `"{ a }"`}, {`[l = {l}; n = size(l)].n`, `1`}})
}

func TestAForgottenMaxArgsIsNoSilentError(t *testing.T) {
	count := func(_ funcs.Context, args []classad.Value) classad.Value { return classad.Int(int64(len(args))) }
	env := eval.Env{Funcs: funcs.Standard().With(
		funcs.Func{Name: "two", MinArgs: 2, Call: count}, funcs.Func{Name: "none", Call: count})}
	check(t, env, [][2]string{{`two(1, 2)`, `2`}, {`two(1, 2, 3)`, `error`}, {`none()`, `0`}, {`time(1)`, `error`}})
	_, err := env.Eval(classad.MustParseExpr(`isError(none(1))`), nil, nil)
	if err == nil || !strings.Contains(err.Error(), "MaxArgs") {
		t.Errorf("none(1) fails with %v", err)
	}
}
