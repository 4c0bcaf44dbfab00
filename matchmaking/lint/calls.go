package lint

import (
	"fmt"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/funcs"
	"github.com/classads-go/classads/matchmaking/internal/suggest"
)

func (s *subject) checkCalls() {
	for x := range s.expr.Walk() {
		if x.Op() != classad.OpCall || s.isFull() {
			continue
		}
		name := clip(x.Name().String())
		switch f := s.functions.Lookup(x.Name()); {
		case f == nil:
			s.checkUnknownFunction(x, name)
		case x.Len() < f.MinArgs || f.MaxArgs != funcs.Variadic && x.Len() > f.MaxArgs:
			s.note(BadArguments, x, "give it "+arguments(f), "%s takes %s, not %d, so %s is error", name, arguments(f), x.Len(), show(x))
		case isCall(x, "regexp"):
			s.checkPattern(x)
		}
	}
}

func (s *subject) checkUnknownFunction(call classad.Expr, name string) {
	near, ok := suggest.Nearest(name, func(yield func(string) bool) {
		for f := range s.functions.All() {
			if !yield(f.Name) {
				return
			}
		}
	})
	fix := "use a function that HTCondor has"
	switch {
	case isCall(call, "isdefined"):
		fix = "write !isUndefined"
	case ok:
		fix = "write " + near
	case s.knobs.loadsFunctions():
		return
	}
	s.note(UnknownFunction, call, fix, "there is no function %s, so the call is error", name)
}

func arguments(f *funcs.Func) string {
	count, noun := fmt.Sprint(f.MinArgs), " arguments"
	switch {
	case f.MaxArgs == funcs.Variadic:
		count += " or more"
	case f.MaxArgs > f.MinArgs:
		count += fmt.Sprint(" to ", f.MaxArgs)
	case f.MinArgs == 1:
		noun = " argument"
	}
	return count + noun
}

// checkPattern tries a regular expression on the empty string.
func (s *subject) checkPattern(call classad.Expr) {
	if _, written := text(call.Arg(0)); !written || call.Len() > 2 && !call.Arg(2).IsConstant() {
		return
	}
	args := []classad.Expr{call.Arg(0), classad.String("").Expr(), call.Arg(2)}
	if v, err := s.eval(call.WithArgs(args[:call.Len()]...), nil, nil); err == nil && v.Kind() == classad.ErrorKind {
		s.note(BadArguments, call, `correct the pattern; ".*" stands for any text`,
			"%s is not a regular expression, so regexp gives error", show(call.Arg(0)))
	}
}
