package eval

import (
	"slices"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/internal/host"
	"github.com/classads-go/classads/internal/operator"
)

// A Trace is an expression with the value that it had, and likewise its parts.
type Trace struct {
	Expr classad.Expr

	// Value is undefined if the part was skipped. Except at the top, a list or an
	// ad is as it was written, with nothing inside it evaluated.
	Value classad.Value

	// Skipped is set if the result did not need this part.
	Skipped bool

	// From is where a reference found its attribute.
	From Origin

	// Parts are the operands or arguments, or the expression that a reference led
	// to. A chain such as a && b && c has one part for each link. Literals, lists
	// and ads are left out, since their text is their value.
	Parts []*Trace

	// Truncated is set if parts are missing because the trace reached
	// [MaxTraceParts] or [MaxTraceDepth].
	Truncated bool
}

// The limits on a [Trace]. The evaluation itself goes on past them.
const (
	MaxTraceParts = 10_000
	MaxTraceDepth = 100
)

// An Origin is the ad in which an attribute was found. My and Target are those
// given to [Env.Trace], whichever side the reference was written on.
type Origin uint8

// The origins. Nowhere is for a missing attribute, and for all but references.
const (
	Nowhere Origin = iota
	FromMy
	FromTarget
	FromNested
)

// String returns "my", "target", "nested" or "".
func (o Origin) String() string {
	switch o {
	case FromMy:
		return "my"
	case FromTarget:
		return "target"
	case FromNested:
		return "nested"
	}
	return ""
}

// Trace is [Env.Eval], and also shows how the value came about. If the
// evaluation is cut short, it returns the trace so far along with the error.
func (env Env) Trace(x classad.Expr, my, target *classad.Ad) (*Trace, error) {
	e := env.NewEvaluator()
	top := &Trace{Expr: x}
	e.rules, e.reads, e.tracer = tracingRules(), new(Reads), &tracer{room: MaxTraceParts - 1}
	err := e.guard(x, my, target, func() {
		e.tracer.open(top)
		top.Value = e.export(e.untraced(x))
		e.tracer.close()
	})
	if err != nil {
		top.Value = classad.Error()
	}
	return top, err
}

// A tracer builds a Trace as the evaluator runs.
type tracer struct {
	path []openTrace // the parts under evaluation, outermost first
	room int         // how many more parts may be made
}

type openTrace struct {
	*Trace
	spine classad.Expr // the rest of a chain, which gets no part of its own
}

func (t *tracer) innermost() *openTrace { return &t.path[len(t.path)-1] }

func isChain(op classad.Op) bool { return op == classad.OpAnd || op == classad.OpOr }

func isPlain(x classad.Expr) bool {
	_, ok := x.Value()
	return ok
}

// wants reports whether x, which is about to be evaluated, gets a part.
func (t *tracer) wants(x classad.Expr) bool {
	switch around := t.innermost(); {
	case isPlain(x):
	case isChain(x.Op()) && x.Op() == around.Expr.Op() && x.Equal(around.spine):
		around.spine = x.Arg(0)
	case t.room == 0 || len(t.path) == MaxTraceDepth:
		around.Truncated = true
	default:
		return true
	}
	return false
}

func tracingRules() *rules {
	r := new(rules)
	for op := range r.value {
		r.value[op], r.truth[op] = (*Evaluator).traced, (*Evaluator).valueAsTruth
	}
	return r
}

// untraced evaluates x by the plain rules. Its operands go by the tracing ones.
func (e *Evaluator) untraced(x classad.Expr) classad.Value {
	if rule := truthRule(x.Op()); rule != nil {
		return rule(e, x).Value()
	}
	return valueRule(x.Op())(e, x)
}

// traced evaluates x, and records it if it gets a part.
func (e *Evaluator) traced(x classad.Expr) classad.Value {
	t := e.tracer
	if !t.wants(x) {
		return e.untraced(x)
	}
	part, around := &Trace{Expr: x, Value: classad.Error()}, t.innermost()
	around.Parts = append(around.Parts, part)
	t.room--
	t.open(part)
	v := e.untraced(x)
	part.Value = host.InScope(v, noScope)
	t.close()
	return v
}

func (t *tracer) open(part *Trace) {
	t.path = append(t.path, openTrace{part, part.Expr.Arg(0)})
}

func (t *tracer) close() {
	part := t.innermost().Trace
	t.path = t.path[:len(t.path)-1]
	op := part.Expr.Op()
	maySkip := isChain(op) || op == classad.OpCond || op == classad.OpElvis || isIfThenElse(part.Expr)
	if maySkip && !part.Truncated {
		t.addSkipped(part)
	}
}

// addSkipped puts the operands that were not evaluated among those that were.
func (t *tracer) addSkipped(part *Trace) {
	evaluated := part.Parts
	part.Parts = nil
	for _, x := range operandsOf(part.Expr) {
		switch {
		case isPlain(x):
		case len(evaluated) > 0 && evaluated[0].Expr.Equal(x):
			part.Parts, evaluated = append(part.Parts, evaluated[0]), evaluated[1:]
		case t.room == 0:
			part.Truncated = true
		default:
			t.room--
			part.Parts = append(part.Parts, &Trace{Expr: x, Skipped: true})
		}
	}
	part.Parts = append(part.Parts, evaluated...)
}

func operandsOf(x classad.Expr) []classad.Expr {
	if !isChain(x.Op()) {
		return slices.Collect(x.Args())
	}
	return operator.Links(x)
}

// traceLookup notes where the innermost part, if it is a reference, last sought
// a name: that is where it found its attribute, if it did.
func (e *Evaluator) traceLookup(name classad.Name, at int32) {
	e.reads.Reset() // nobody asked for them
	part := e.tracer.innermost()
	if part.Truncated || part.Expr.Op() == classad.OpCall {
		return
	}
	switch _, found := e.scopes[at].ad.Get(name); {
	case !found:
		part.From = Nowhere
	case at == myScope:
		part.From = FromMy
	case at == targetScope:
		part.From = FromTarget
	default:
		part.From = FromNested
	}
}
