package lint

import (
	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/matchmaking/internal/exprs"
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
		case !exprs.Takes(f, x):
			s.note(BadArguments, x, "give it "+exprs.Arguments(f), "%s takes %s, not %d, so %s is error", name, exprs.Arguments(f), x.Len(), show(x))
		case exprs.IsCall(x, "regexp"):
			s.checkPattern(x)
		}
	}
}

func (s *subject) checkUnknownFunction(call classad.Expr, name string) {
	near, ok := exprs.NearestFunction(s.functions, name)
	fix := "use a function that HTCondor has"
	switch {
	case exprs.IsCall(call, "isdefined"):
		fix = "write !isUndefined"
	case ok:
		fix = "write " + near
	case s.knobs.loadsFunctions():
		return
	}
	s.note(UnknownFunction, call, fix, "there is no function %s, so the call is error", name)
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
