package funcs_test

import (
	"errors"
	"fmt"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/eval"
	"github.com/classads-go/classads/funcs"
)

func ExampleTable_With() {
	gib := funcs.Func{
		Name: "GiB", MinArgs: 1, MaxArgs: 1, Pure: true,
		Call: func(_ funcs.Context, args []classad.Value) classad.Value {
			if n, ok := args[0].Int(); ok {
				return classad.Int(n * 1024)
			}
			return classad.Error()
		},
	}
	env := eval.Env{Funcs: funcs.Standard().With(gib)}
	fmt.Println(env.Eval(classad.MustParseExpr(`quantize(3000, GiB(2))`), nil, nil))
	// Output: 4096 <nil>
}

func ExampleFunc_lazy() {
	firstDefined := funcs.Func{
		Name: "firstDefined", MaxArgs: funcs.Variadic, Pure: true,
		Lazy: func(ctx funcs.Context, call classad.Expr) classad.Value {
			for arg := range call.Args() {
				if v := ctx.Eval(arg); v.Kind() != classad.UndefinedKind {
					return v
				}
			}
			return classad.Undefined()
		},
	}
	env := eval.Env{Funcs: funcs.Standard().With(firstDefined)}
	job := classad.MustParse(`[Owner = "alice"]`)
	fmt.Println(env.Eval(classad.MustParseExpr(`firstDefined(AcctGroup, Owner, 1 / 0)`), job, nil))
	// Output: "alice" <nil>
}

func ExampleUserMap() {
	groups := funcs.UserMap(map[string]map[string]string{"groups": {"alice": "cms,atlas"}})
	env := eval.Env{Funcs: funcs.Standard().With(groups)}
	job := classad.MustParse(`[Owner = "alice"; AcctGroup = "ligo"]`)
	fmt.Println(env.Eval(classad.MustParseExpr(`userMap("groups", Owner, AcctGroup)`), job, nil))
	// Output: "cms" <nil>
}

func ExampleContext_fail() {
	errOffline := errors.New("the accounts database is offline")
	balance := funcs.Func{
		Name: "balance", MinArgs: 1,
		Call: func(ctx funcs.Context, _ []classad.Value) classad.Value { return ctx.Fail(errOffline) },
	}
	env := eval.Env{Funcs: funcs.Standard().With(balance)}
	_, err := env.Eval(classad.MustParseExpr(`balance("alice") > 0`), nil, nil)
	fmt.Println(err, errors.Is(err, errOffline))
	// Output: balance: the accounts database is offline true
}
