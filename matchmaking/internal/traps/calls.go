package traps

import (
	"slices"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/internal/calls"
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
	case !calls.Takes(f, call):
		s.add(BadArguments, call, "give it "+calls.Arguments(f),
			"%s takes %s, not %d, so %s is error", call.Name(), calls.Arguments(f), call.Len(), exprs.Show(call))
	case exprs.IsCall(call, "regexp"):
		s.checkPattern(call)
	}
}

func (s *search) noteUnknownFunction(call classad.Expr) {
	const cause = "there is no function %s, so the call is error"
	name := words.Clip(call.Name().String())
	callOf := func(function string) classad.Expr {
		return classad.Call(classad.NewName(function), slices.Collect(call.Args())...)
	}
	switch near, ok := calls.NearestFunction(s.functions, name); {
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
