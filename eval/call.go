package eval

import (
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/funcs"
)

func (e *Evaluator) call(x classad.Expr) (v classad.Value) {
	f, n := e.env.Funcs.Lookup(x.Name()), x.Len()
	if f == nil || n < f.MinArgs || n > f.MaxArgs && f.MaxArgs != funcs.Variadic {
		return classad.Error()
	}
	if !f.Pure && e.reads != nil {
		if e.reads.Impure = true; e.pureOnly {
			return classad.Undefined()
		}
	}
	if e.steps -= 1 + n; e.steps < 0 {
		return e.outOfSteps()
	}
	if e.levels -= detourLevels; e.levels < 0 {
		return e.tooDeep()
	}
	if f.Lazy != nil {
		outer := e.enterFunc(f)
		v = f.Lazy((*callContext)(e), x)
		e.leaveFunc(outer)
		return v
	}
	for i := range n {
		arg := e.eval(x.Arg(i))
		e.args = append(e.args, arg)
	}
	mark, outer := len(e.args)-n, e.enterFunc(f)
	if e.steps >= 0 {
		v = f.Call((*callContext)(e), slices.Clip(e.args[mark:]))
	}
	e.args = e.args[:mark]
	e.leaveFunc(outer)
	return v
}

// enterFunc notes which function is to blame for a panic.
func (e *Evaluator) enterFunc(f *funcs.Func) (outer *funcs.Func) {
	outer, e.running = e.running, f
	return outer
}

// leaveFunc ends a call, and gives back its levels.
func (e *Evaluator) leaveFunc(outer *funcs.Func) {
	e.running = outer
	e.levels += detourLevels
}

// A callContext is an Evaluator as a function sees it: a [funcs.Context].
type callContext Evaluator

func (c *callContext) evaluator() *Evaluator { return (*Evaluator)(c) }

func (c *callContext) Now() time.Time {
	if c.reads != nil {
		c.reads.Clock = true
	}
	if !c.haveNow {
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
		c.evaluator().abort(fmt.Errorf("%w: in text given to %s: %w", ErrBudget, c.running.Name, err))
	}
	return x, err == nil
}

func (c *callContext) Eval(x classad.Expr) classad.Value { return c.evaluator().eval(x) }

func (c *callContext) Follow(x classad.Expr) classad.Value { return c.evaluator().follow(x, c.at) }

func (c *callContext) FollowIn(ad classad.Value, x classad.Expr) classad.Value {
	if ad.Kind() != classad.AdKind {
		return classad.Error()
	}
	e, mark := c.evaluator(), len(c.scopes)
	at := e.enter(ad)
	// As in HTCondor, an ad that is nested more deeply gets no fallback.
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
