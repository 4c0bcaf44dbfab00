package eval

import (
	"fmt"
	"time"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/funcs"
)

// An Evaluator evaluates for one goroutine, a little faster than an [Env], and
// can tell what each evaluation read and cost. It keeps no results. A function
// must not use the Evaluator that called it.
type Evaluator struct {
	budget
	env   Env
	reads *Reads // nil unless watching

	scopes []scope
	at     int // the scope in which the current expression was written
	paired bool
	lacks  pronouns

	args    []classad.Value // the arguments of the calls under way
	running *funcs.Func     // the innermost of those calls
	now     time.Time
	haveNow bool
}

// Eval is [Env.Eval].
func (e *Evaluator) Eval(x classad.Expr, my, target *classad.Ad) (v classad.Value, err error) {
	e.begin(my, target)
	defer e.end(&v, &err)
	return e.export(e.run(x)), nil
}

// Attr is [Env.Attr].
func (e *Evaluator) Attr(name classad.Name, my, target *classad.Ad) (classad.Value, error) {
	if e.reads != nil {
		e.reads.add(myScope, name)
	}
	x, _ := my.Get(name)
	return e.Eval(x, my, target)
}

// Steps returns how much of the step budget the last evaluation spent.
func (e *Evaluator) Steps() int { return e.maxSteps() - max(e.steps, 0) - e.unspent }

func (e *Evaluator) begin(my, target *classad.Ad) {
	e.budget = budget{steps: e.maxSteps(), bytes: e.maxBytes(), depth: e.maxDepth(), levels: maxLevels}
	e.pair(my, target)
	e.haveNow = false
}

// run evaluates the outermost expression.
func (e *Evaluator) run(x classad.Expr) classad.Value {
	if e.levels -= x.Height(); e.levels < 0 {
		return e.tooDeep()
	}
	return e.eval(x)
}

// end, which must be deferred, reports an evaluation that was cut short.
func (e *Evaluator) end(v *classad.Value, err *error) {
	if e.running != nil {
		if p := recover(); p != nil {
			e.abort(fmt.Errorf("%w: %s: %v", ErrPanic, e.running.Name, p))
		}
		e.running, e.args = nil, e.args[:0]
	}
	if e.err != nil {
		*v, *err = classad.Error(), e.err
	}
}
