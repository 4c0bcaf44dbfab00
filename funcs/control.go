package funcs

import "github.com/classads-go/classads/classad"

func controlFuncs() []Func {
	return []Func{
		{Name: "ifThenElse", MinArgs: 3, MaxArgs: 3, Pure: true, Lazy: ifThenElse},
	}
}

func ifThenElse(ctx Context, call classad.Expr) classad.Value {
	condition := ctx.Eval(call.Arg(0))
	switch f, ok := condition.Number(); {
	case condition.Kind() == classad.UndefinedKind:
		return condition
	case !ok:
		return classad.Error()
	case f != 0:
		return ctx.Eval(call.Arg(1))
	}
	return ctx.Eval(call.Arg(2))
}
