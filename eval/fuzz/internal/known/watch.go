package known

import (
	"cmp"
	"math"
	"slices"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/eval"
	"github.com/classads-go/classads/eval/fuzz/internal/shape"
	"github.com/classads-go/classads/eval/oracle"
	"github.com/classads-go/classads/funcs"
	"github.com/classads-go/classads/internal/host"
)

// A step is one use of a function or an operator during an evaluation.
type step struct {
	ctx    funcs.Context
	name   string // the function's, as its table spells it, or the operator's
	expr   classad.Expr
	args   []classad.Value // none for a lazy function
	result classad.Value
}

// watch evaluates a case and shows each step to see.
func watch(env eval.Env, q question, see func(step)) {
	watched := []funcs.Func{{Name: probeName.String(), MinArgs: 1, MaxArgs: 1, Pure: true, Lazy: probe(see)}}
	// A table of only the functions that the case mentions is much quicker to make.
	for _, x := range reachable(q) {
		if f := cmp.Or(env.Funcs, funcs.Standard()).Lookup(x.Name()); f != nil && x.Op() == classad.OpCall {
			watched = append(watched, watchFunc(*f, see))
		}
	}
	env.Funcs = new(funcs.Table).With(watched...)
	request := oracle.Request{Op: q.op, Expr: probed(q.expr).String()}
	request.My, request.Target = probedText(q.my), probedText(q.target)
	oracle.Answer(env, request)
	if q.op == oracle.Match { // It stops at the first refusal.
		request.My, request.Target = request.Target, request.My
		oracle.Answer(env, request)
	}
}

func probedText(ad *classad.Ad) string {
	if ad == nil {
		return ""
	}
	return probedAd(ad).String()
}

func watchFunc(f funcs.Func, see func(step)) funcs.Func {
	watched := f
	watched.Call = nil
	watched.Lazy = func(ctx funcs.Context, call classad.Expr) classad.Value {
		s := step{ctx: ctx, name: f.Name, expr: call}
		if f.Lazy != nil {
			s.result = f.Lazy(ctx, call)
		} else {
			s.evaluateArgs()
			s.result = f.Call(ctx, s.args)
		}
		if f.Name == "eval" {
			x, _ := classad.ParseExpr(s.text(0))
			host.Of(ctx).Follow(probed(x))
		}
		see(s)
		return s.result
	}
	return watched
}

// probeName is a function that shows the operator in its argument.
var probeName = classad.NewName("fuzz probe")

func probe(see func(step)) func(funcs.Context, classad.Expr) classad.Value {
	return func(ctx funcs.Context, call classad.Expr) classad.Value {
		x := call.Arg(0)
		s := step{ctx: ctx, name: x.Op().String(), expr: x}
		// HTCondor evaluates both branches unless the condition picks one.
		if _, picks := host.Of(ctx).Shallow(x.Arg(0)).Number(); x.Op() != classad.OpCond || !picks {
			s.evaluateArgs()
		}
		s.result = host.Of(ctx).Shallow(x)
		see(s)
		return s.result
	}
}

// probed puts a probe around each operator that a difference may turn on.
func probed(x classad.Expr) classad.Expr {
	if v, _ := x.Value(); v.Kind() == classad.AdKind {
		ad, _ := v.Ad()
		return classad.Nested(probedAd(ad)).Expr()
	}
	args := slices.Collect(x.Args())
	for i := range args {
		args[i] = probed(args[i])
	}
	takesReference := shape.IsCall(x, "unparse", "unresolved", "evalInEachContext", "countMatches")
	if takesReference && len(args) > 0 && x.Arg(0).Op() == classad.OpSelect {
		args[0] = args[0].Arg(0) // it must stay a reference
	}
	x = x.WithArgs(args...)
	switch x.Op() {
	case classad.OpSelect, classad.OpIndex, classad.OpCond, classad.OpIs, classad.OpIsnt,
		classad.OpAdd, classad.OpSub, classad.OpMul, classad.OpDiv:
		return classad.Call(probeName, x)
	}
	return x
}

func probedAd(ad *classad.Ad) *classad.Ad {
	var attrs []classad.Attr
	for name, x := range ad.All() {
		attrs = append(attrs, classad.Attr{Name: name, Expr: probed(x)})
	}
	return classad.NewAd(attrs...)
}

func (s *step) evaluateArgs() {
	for arg := range s.expr.Args() {
		s.args = append(s.args, host.Of(s.ctx).Shallow(arg))
	}
}

func (s step) arg(i int) classad.Value {
	if i < len(s.args) {
		return s.args[i]
	}
	return classad.Undefined()
}

func (s step) text(i int) string {
	text, _ := s.arg(i).Text()
	return text
}

func (s step) failed() bool { return s.result.Kind() == classad.ErrorKind }

// elements evaluates a list, and returns nothing for any other value.
func (s step) elements(list classad.Value) (values []classad.Value) {
	for i := range list.Expr().Len() {
		values = append(values, host.Of(s.ctx).Element(list, i))
	}
	return values
}

// standard calls a standard function.
func (s step) standard(name string, args ...classad.Value) classad.Value {
	return funcs.Standard().Lookup(classad.NewName(name)).Call(s.ctx, args)
}

// beyond reports whether any of the values is a number, in any form, too great
// for a signed integer of the given bits.
func (s step) beyond(bits int, values ...classad.Value) bool {
	return slices.ContainsFunc(values, func(v classad.Value) bool {
		f, ok := v.RelTime()
		if !ok {
			f, _ = s.standard("real", v).Real()
		}
		return math.IsNaN(f) || math.Abs(f) >= math.Ldexp(1, bits-1)
	})
}
