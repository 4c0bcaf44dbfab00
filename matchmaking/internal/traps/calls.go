package traps

import (
	"fmt"
	"slices"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/funcs"
	"github.com/classads-go/classads/internal/suggest"
	"github.com/classads-go/classads/internal/words"
	"github.com/classads-go/classads/matchmaking/internal/exprs"
)

func (s *search) checkNestedCalls(ad classad.Expr) {
	for x := range ad.Walk() {
		if x.Op() == classad.OpCall && !s.isFull() {
			s.checkCall(x)
		}
	}
}

func (s *search) checkCall(call classad.Expr) {
	switch f := s.functions.Lookup(call.Name()); {
	case f == nil:
		s.noteUnknownFunction(call)
	case call.Len() < f.MinArgs || f.MaxArgs != funcs.Variadic && call.Len() > f.MaxArgs:
		s.add(BadArguments, call, "give it "+arguments(f),
			"%s takes %s, not %d, so %s is error", call.Name(), arguments(f), call.Len(), exprs.Show(call))
	case exprs.IsCall(call, "regexp"):
		s.checkPattern(call)
	}
}

// arguments says how many a function takes, as in "2 to 3 arguments".
func arguments(f *funcs.Func) string {
	switch {
	case f.MaxArgs == funcs.Variadic:
		return fmt.Sprintf("%d or more arguments", f.MinArgs)
	case f.MaxArgs > f.MinArgs:
		return fmt.Sprintf("%d to %d arguments", f.MinArgs, f.MaxArgs)
	case f.MinArgs == 1:
		return "1 argument"
	}
	return fmt.Sprintf("%d arguments", f.MinArgs)
}

func (s *search) noteUnknownFunction(call classad.Expr) {
	const cause = "there is no function %s, so the call is error"
	name := words.Clip(call.Name().String())
	callOf := func(function string) classad.Expr {
		return classad.Call(classad.NewName(function), slices.Collect(call.Args())...)
	}
	var names []string
	for f := range s.functions.All() {
		names = append(names, f.Name)
	}
	switch near, ok := suggest.Nearest(name, slices.Values(names)); {
	case exprs.IsCall(call, "isdefined"): // the nearest name means the opposite
		meant := classad.Unary(classad.OpNot, callOf("isUndefined"))
		s.mend(UnknownFunction, call, meant, "write !isUndefined", cause, name)
	case ok:
		s.mend(UnknownFunction, call, callOf(near), "write "+near, cause, name)
	default:
		s.add(UnknownFunction, call, "use a function that HTCondor has", cause, name)
	}
}

// checkPattern tries a regular expression on the empty string.
func (s *search) checkPattern(call classad.Expr) {
	pattern, options := call.Arg(0), call.Arg(2)
	if _, isWritten := exprs.Text(pattern); !isWritten || !options.IsConstant() {
		return
	}
	args := []classad.Expr{pattern, classad.String("").Expr(), options}
	v, err := s.evaluator.Eval(call.WithArgs(args[:call.Len()]...), nil, nil)
	if err == nil && v.Kind() == classad.ErrorKind {
		s.add(BadArguments, call, `correct the pattern; ".*" stands for any text`,
			"%s is not a regular expression, so regexp gives error", exprs.Show(pattern))
	}
}
