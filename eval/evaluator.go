package eval

import (
	"cmp"
	"fmt"
	"time"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/internal/gotype"
)

// An Evaluator evaluates for one goroutine, a little faster than an [Env], and
// can tell what each evaluation read and cost. It keeps no results. A function
// must not use the Evaluator that called it. Get one from [Env.NewEvaluator];
// the zero Evaluator is that of the zero Env.
type Evaluator struct {
	budget
	rules  *rules
	env    Env
	reads  *Reads                        // nil unless watching
	spelt  classad.Name                  // the last name in a watched ad["name"], which is costly to make
	tracer *tracer                       // nil unless tracing, which also watches
	source *source                       // nil unless it is a Rule's
	types  *gotype.Catalog[classad.Name] // nil until it has met a Go type

	scopes   []scope
	at       int32 // the scope in which the current expression was written
	root     int32 // the outermost scope, where .name is sought
	pronouns pronouns

	args    []classad.Value // room for the arguments of the calls under way
	held    int             // how much of it they fill
	running string          // the name of the innermost lazy or added function under way
	now     time.Time
	haveNow bool

	pureOnly bool // leave other functions uncalled, since their results would be dropped
}

// Eval is [Env.Eval].
func (e *Evaluator) Eval(x classad.Expr, my, target *classad.Ad) (v classad.Value, err error) {
	finished := false
	defer func() {
		if !finished {
			v, err = classad.Error(), e.end(recover())
		}
	}()
	e.begin(x, my, target)
	v = e.export(e.eval(x))
	finished = e.err == nil
	return v, nil
}

// guard runs some other walk over x as if it were an evaluation.
func (e *Evaluator) guard(x classad.Expr, my, target *classad.Ad, walk func()) (err error) {
	defer func() { err = e.end(recover()) }()
	e.begin(x, my, target)
	walk()
	return nil
}

// Attr is [Env.Attr].
func (e *Evaluator) Attr(name classad.Name, my, target *classad.Ad) (classad.Value, error) {
	if e.reads != nil {
		e.reads.My = append(e.reads.My, name)
	}
	x, _ := my.Get(name)
	return e.Eval(x, my, target)
}

// Steps returns how much of the step budget the last evaluation spent.
func (e *Evaluator) Steps() int { return e.env.MaxSteps - max(e.steps, 0) - e.unspent }

func (e *Evaluator) setUp() {
	e.env.fillDefaults()
	e.rules, e.scopes = plainRules, newScopes()
}

func (e *Evaluator) begin(x classad.Expr, my, target *classad.Ad) {
	if e.rules == nil {
		e.setUp()
	}
	e.steps, e.bytes, e.depth, e.levels = e.env.MaxSteps, e.env.MaxBytes, e.env.MaxDepth, maxLevels
	e.pair(my, target)
	if e.err != nil {
		e.err, e.unspent = nil, 0
	}
	e.haveNow = false
	e.levels -= x.Height()
	if e.levels < 0 {
		e.tooDeep()
	}
}

// end returns why the evaluation was cut short, given what it panicked with.
func (e *Evaluator) end(panicked any) error {
	if panicked != nil {
		e.abort(fmt.Errorf("%w: %s: %v", ErrPanic, cmp.Or(e.running, "a standard function"), panicked))
	}
	e.running, e.held = "", 0
	return e.err
}
