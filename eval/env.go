package eval

import (
	"math"
	"math/rand/v2"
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
	// asks for. A step is roughly ten nanoseconds of work, but is counted and never
	// timed. MaxDepth limits how many references may be followed, one within
	// another. Zero or less means the default.
	MaxSteps, MaxBytes, MaxDepth int
}

// evaluators keeps their buffers between calls, so that an Env allocates nothing.
var evaluators = sync.Pool{New: func() any { return Env{}.NewEvaluator() }}

// borrow returns an evaluator with the Env's settings, to be put back in evaluators.
func (env *Env) borrow() *Evaluator {
	e := evaluators.Get().(*Evaluator)
	e.env = *env
	e.env.fillDefaults()
	return e
}

// Eval evaluates x as if it were an attribute of my. With a nil target there is
// no pairing, and TARGET is undefined.
//
// The values undefined and error are results like any other. A Go error means
// that the evaluation was cut short: it wraps [ErrBudget], [ErrDepth], [ErrPanic]
// or the error of a function that you added, and the value is then error.
// Everything inside a returned list or ad has been evaluated.
func (env Env) Eval(x classad.Expr, my, target *classad.Ad) (classad.Value, error) {
	e := env.borrow()
	v, err := e.Eval(x, my, target)
	evaluators.Put(e)
	return v, err
}

// Attr evaluates the named attribute of my, which is undefined if my lacks it.
// To ask for one name many times, [Evaluator.Attr] is faster.
func (env Env) Attr(name string, my, target *classad.Ad) (classad.Value, error) {
	if x, ok := my.Lookup(name); ok {
		return env.Eval(x, my, target)
	}
	return classad.Undefined(), nil
}

// NewEvaluator returns an evaluator with the Env's present settings.
func (env Env) NewEvaluator() *Evaluator {
	e := &Evaluator{env: env}
	e.setUp()
	return e
}

var standardFuncs = funcs.Standard()

func (env *Env) fillDefaults() {
	if env.Funcs == nil {
		env.Funcs = standardFuncs
	}
	if env.Now == nil {
		env.Now = time.Now
	}
	if env.Zone == nil {
		env.Zone = time.Local
	}
	if env.Rand == nil {
		env.Rand = rand.Uint64
	}
	env.MaxSteps = limit(env.MaxSteps, DefaultMaxSteps)
	env.MaxBytes = limit(env.MaxBytes, DefaultMaxBytes)
	env.MaxDepth = limit(env.MaxDepth, DefaultMaxDepth)
}

func limit(set, standard int) int {
	if set <= 0 {
		return standard
	}
	return min(set, math.MaxInt-1) // functions count on a charge of MaxInt failing
}
