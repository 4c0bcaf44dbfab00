package eval

import (
	"errors"
	"fmt"
	"time"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/funcs"
	"github.com/classads-go/classads/internal/calls"
	"github.com/classads-go/classads/internal/host"
)

// call tries the direct forms first. A function that has one is pure, and takes
// just that many arguments.
func (e *Evaluator) call(x classad.Expr) classad.Value {
	operands, n := host.OperandsOf(x), x.Len()
	f := e.env.Funcs.Lookup(operands.At(n).Name())
	switch {
	case f == nil:
		return e.refuseCall(f, x)
	case n == 1 && f.OfOne != nil && e.step():
		return f.OfOne((*callContext)(e), e.eval(operands.At(0)))
	case n == 2 && f.OfTwo != nil && e.step():
		return f.OfTwo((*callContext)(e), e.eval(operands.At(0)), e.eval(operands.At(1)))
	case n == 3 && f == standardIfThenElse:
		return e.conditional(x)
	}
	return e.callAny(f, x)
}

// callAny calls a function that has no direct form.
func (e *Evaluator) callAny(f *funcs.Func, x classad.Expr) classad.Value {
	if !calls.Takes(f, x) {
		return e.refuseCall(f, x)
	}
	if !f.Pure && e.reads != nil {
		e.reads.Impure = true
		if e.pureOnly {
			return classad.Undefined()
		}
	}
	e.steps -= 1 + x.Len()
	switch {
	case e.steps < 0:
		return e.outOfSteps()
	case f.Lazy != nil:
		return e.callLazy(f, x)
	}
	return e.callWithSlice(f, host.OperandsOf(x), x.Len())
}

func (e *Evaluator) callWithSlice(f *funcs.Func, operands host.Operands, n int) (v classad.Value) {
	mark := e.held
	e.held += n
	if e.held > len(e.args) {
		e.args = make([]classad.Value, 2*e.held) // the calls under way keep their part of the old one
	}
	args := e.args[mark:e.held:e.held]
	for i := range args {
		args[i] = e.eval(operands.At(i))
	}
	if e.steps >= 0 {
		v = f.Call((*callContext)(e), args)
	}
	e.held = mark
	return v
}

// standardIfThenElse is so common that the evaluator spares it the call.
var standardIfThenElse = standardFuncs.Lookup(ifThenElse)

func (e *Evaluator) callLazy(f *funcs.Func, x classad.Expr) classad.Value {
	if e.levels < detourLevels {
		return e.tooDeep()
	}
	c := (*callContext)(e)
	outer := c.Blame(f.Name)
	e.levels -= detourLevels
	v := f.Lazy(c, x)
	e.levels += detourLevels
	c.Blame(outer)
	return v
}

// refuseCall gives error for an unknown function or a wrong number of arguments.
// Where the likely cause is a Func that left its MaxArgs out, it says so.
func (e *Evaluator) refuseCall(f *funcs.Func, x classad.Expr) classad.Value {
	if !e.step() {
		return e.outOfSteps()
	}
	if f == nil || f.MaxArgs != 0 {
		return classad.Error()
	}
	if standard := standardFuncs.Lookup(x.Name()); standard != nil && standard.MaxArgs == 0 {
		return classad.Error()
	}
	return e.abort(fmt.Errorf("%s was called with arguments, but its funcs.Func sets no MinArgs or MaxArgs", f.Name))
}

// A callContext is an Evaluator as a function sees it.
type callContext Evaluator

var _ interface {
	funcs.Context
	host.Evaluation
} = (*callContext)(nil)

func (c *callContext) evaluator() *Evaluator { return (*Evaluator)(c) }

func (c *callContext) Now() time.Time {
	if c.reads != nil {
		c.reads.Clock = true
	}
	if !c.haveNow {
		const clockSteps = 4
		c.Charge(clockSteps, 0)
		c.now, c.haveNow = c.env.Now().In(c.env.Zone), true
	}
	return c.now
}

func (c *callContext) Zone() *time.Location { return c.env.Zone }

func (c *callContext) Random() uint64 {
	if c.reads != nil {
		c.reads.Impure = true
	}
	return c.env.Rand()
}

func (c *callContext) Charge(steps, bytes int) bool { return c.evaluator().charge(steps, bytes) }

func (c *callContext) Parse(text string) (classad.Expr, bool) {
	x, err := classad.Parser{Zone: c.env.Zone}.ParseExpr(text)
	if errors.Is(err, classad.ErrLimit) {
		c.evaluator().abort(fmt.Errorf("%w: in text given to eval: %w", ErrBudget, err))
	}
	return x, err == nil
}

func (c *callContext) Blame(name string) (outer string) {
	outer, c.running = c.running, name
	return outer
}

func (c *callContext) Fail(err error) classad.Value {
	if err == nil {
		return classad.Error()
	}
	return c.evaluator().abort(fmt.Errorf("%s: %w", c.running, err))
}

func (c *callContext) Eval(x classad.Expr) classad.Value { return c.Export(c.Shallow(x)) }

func (c *callContext) Shallow(x classad.Expr) classad.Value { return c.evaluator().eval(x) }

// Export leaves MY and TARGET alone: to evaluate all of one would be to make this
// call again.
func (c *callContext) Export(v classad.Value) classad.Value {
	if ad, ok := v.Ad(); ok && (ad == c.scopes[myScope].ad || ad == c.scopes[targetScope].ad) {
		return v
	}
	return c.evaluator().export(v)
}

func (c *callContext) Follow(x classad.Expr) classad.Value { return c.evaluator().follow(x, c.at) }

func (c *callContext) FollowIn(ad classad.Value, x classad.Expr) classad.Value {
	if ad.Kind() != classad.AdKind {
		return classad.Error()
	}
	e, mark := c.evaluator(), len(c.scopes)
	at := e.enter(ad)
	// As in HTCondor's condor_utils/compat_classad.cpp, an ad that is nested more
	// deeply gets no fallback.
	if inner := e.scopes[at]; inner.parent == myScope || inner.parent == targetScope {
		inner.fallback = e.scopes[inner.parent].fallback
		at = e.push(inner)
	}
	return e.leave(mark, e.follow(x, at))
}

func (c *callContext) Element(list classad.Value, i int) classad.Value {
	return c.evaluator().element(list, i)
}

func (c *callContext) Own(name classad.Name) (classad.Expr, bool) {
	return c.evaluator().own(name, c.at)
}

func (c *callContext) Definition(ref classad.Expr) (classad.Expr, bool) {
	b, _ := c.evaluator().resolve(ref, true)
	return b.expr, b.found() && !b.whole
}

func (c *callContext) Unresolved(x classad.Expr) []string {
	return c.evaluator().unresolved(x)
}
