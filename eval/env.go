package eval

import (
	"sync"
	"time"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/funcs"
)

// An Env is what expressions can reach beyond their ads: functions, a clock,
// randomness and a budget. The zero Env has HTCondor's functions, the system's
// clock and the default limits. An Env is safe to share between goroutines if
// its Now and Rand are.
type Env struct {
	// Funcs are the functions that can be called; nil means [funcs.Standard].
	Funcs *funcs.Table

	// Now is read at most once in an evaluation; nil means [time.Now].
	Now func() time.Time

	// Zone is the local time zone; nil means [time.Local].
	Zone *time.Location

	// Rand returns uniformly distributed bits; nil means math/rand/v2's Uint64.
	Rand func() uint64

	// MaxSteps limits the work of one evaluation, and MaxBytes the memory that it
	// asks for. MaxDepth limits how many references may be followed, one within
	// another. Zero or less means the default.
	MaxSteps, MaxBytes, MaxDepth int
}

// evaluators keeps their buffers between calls, so that an Env allocates nothing.
var evaluators = sync.Pool{New: func() any { return new(Evaluator) }}

func (env *Env) borrow() *Evaluator {
	e := evaluators.Get().(*Evaluator)
	e.env = *env
	return e
}

// Eval evaluates x as if it were an attribute of my. With a nil target there is
// no pairing, and TARGET is undefined.
//
// The values undefined and error are results like any other. A Go error means
// that the evaluation was cut short: it wraps [ErrBudget], [ErrDepth] or
// [ErrPanic], and the value is then error. Everything inside a returned list or
// ad has been evaluated.
func (env Env) Eval(x classad.Expr, my, target *classad.Ad) (classad.Value, error) {
	e := env.borrow()
	v, err := e.Eval(x, my, target)
	evaluators.Put(e)
	return v, err
}

// Attr evaluates the named attribute of my, as [Env.Eval] would MY.name. To ask
// for one name many times, [Evaluator.Attr] is faster.
func (env Env) Attr(name string, my, target *classad.Ad) (classad.Value, error) {
	if x, ok := my.Lookup(name); ok {
		return env.Eval(x, my, target)
	}
	return classad.Undefined(), nil
}

// NewEvaluator returns an evaluator with the Env's present settings.
func (env Env) NewEvaluator() *Evaluator { return &Evaluator{env: env} }
