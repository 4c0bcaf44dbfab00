package ads

import (
	"context"
	"time"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/eval"
)

// StepsPerAd is roughly what reading an ad costs.
const StepsPerAd = 100

// stepsPerLook is about a millisecond of work.
const stepsPerLook = 100_000

// An Evaluator does all the evaluation of one matcher. It holds the time still
// for the length of a call, counts work, and notices when the call should stop.
//
// Stopping never changes what an evaluation gives, so nothing that is remembered
// can be spoilt by it. Loops ask Halted, and end early.
type Evaluator struct {
	inner *eval.Evaluator
	clock func() time.Time
	now   time.Time
	call  int64

	stop     func() error
	halted   error
	work     int64
	nextLook int64
}

// NewEvaluator returns an evaluator for env, whose Now must be set.
func NewEvaluator(env eval.Env) *Evaluator {
	e := &Evaluator{clock: env.Now}
	env.Now = e.Now
	e.inner = env.NewEvaluator()
	e.Begin(context.Background())
	return e
}

// Begin starts a call, and reads the clock for it.
func (e *Evaluator) Begin(ctx context.Context) {
	e.now = e.clock()
	e.call++
	e.StopWhen(ctx.Err)
}

// StopWhen goes on at the same moment, until stop returns an error.
func (e *Evaluator) StopWhen(stop func() error) {
	e.stop, e.halted = stop, stop()
	e.nextLook = e.work + stepsPerLook
}

// Now returns the time of the present call.
func (e *Evaluator) Now() time.Time { return e.now }

// Call returns the number of the present call.
func (e *Evaluator) Call() int64 { return e.call }

// Halted returns why the call should stop, or nil.
func (e *Evaluator) Halted() error { return e.halted }

// Work returns the steps spent so far.
func (e *Evaluator) Work() int64 { return e.work }

// Spend counts work.
func (e *Evaluator) Spend(steps int) {
	e.work += int64(steps)
	if e.work >= e.nextLook && e.halted == nil {
		e.StopWhen(e.stop)
	}
}

// Eval evaluates x, and adds what it reads to reads unless that is nil.
func (e *Evaluator) Eval(x classad.Expr, my, target *classad.Ad, reads *eval.Reads) (classad.Value, error) {
	e.inner.Watch(reads)
	v, err := e.inner.Eval(x, my, target)
	e.Spend(e.inner.Steps() + 1)
	return v, err
}

// Steps returns what the last evaluation spent.
func (e *Evaluator) Steps() int { return e.inner.Steps() }

// Fields reads the attributes of one ad.
func (e *Evaluator) Fields(ad *classad.Ad) Fields { return Fields{evaluator: e, Ad: ad} }

// Fields reads the plain attributes of one ad. Err is the first evaluation that was
// cut short, after which every attribute that needs one is undefined.
type Fields struct {
	evaluator *Evaluator
	Ad        *classad.Ad
	Err       error
}

// Eval evaluates x in the ad. target may be nil.
func (f *Fields) Eval(x classad.Expr, target *classad.Ad) classad.Value {
	if x.IsConstant() {
		v, _ := x.Value()
		return v
	}
	if f.Err != nil {
		return classad.Undefined()
	}
	v, err := f.evaluator.Eval(x, f.Ad, target, nil)
	f.Err = err
	return v
}

// Value evaluates an attribute.
func (f *Fields) Value(name classad.Name) classad.Value {
	x, ok := f.Ad.Get(name)
	if !ok {
		return classad.Undefined()
	}
	return f.Eval(x, nil)
}

// Flag reports whether an attribute is true.
func (f *Fields) Flag(name classad.Name) bool { return f.Value(name).IsTrue() }

// Text returns the first of the named attributes that is a string, or "".
func (f *Fields) Text(names ...classad.Name) string {
	for _, name := range names {
		if s, ok := f.Value(name).Text(); ok {
			return s
		}
	}
	return ""
}

// Number returns an attribute that is a number, or else the fallback.
func (f *Fields) Number(name classad.Name, fallback float64) float64 {
	if number, ok := f.Value(name).Number(); ok {
		return number
	}
	return fallback
}

// Int returns an attribute that is an integer, or else the fallback.
func (f *Fields) Int(name classad.Name, fallback int64) int64 {
	if n, ok := f.Value(name).Int(); ok {
		return n
	}
	return fallback
}
