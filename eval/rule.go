package eval

import (
	"fmt"
	"reflect"
	"sync"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/eval/internal/check"
	"github.com/classads-go/classads/eval/internal/place"
	"github.com/classads-go/classads/internal/gotype"
	"github.com/classads-go/classads/internal/words"
)

// A Rule is an expression over the Go values of one type. It is safe to share
// between goroutines if its Env is. Get one from [Compile]; the zero Rule is the
// expression undefined.
type Rule[T any] struct {
	expr       classad.Expr
	root       *place.Type
	evaluators sync.Pool
}

// A CompileError says which part of an expression [Compile] refused, and why.
type CompileError struct {
	Part   classad.Expr
	Reason string
}

// Error returns the part and the reason.
func (e *CompileError) Error() string {
	return words.Clip(e.Part.WithParens(0).String()) + ": " + e.Reason
}

// Compile prepares an expression, or the text of one, to be evaluated on values of
// type T, which is a struct or a map with string keys. Their attributes are those
// that [classad.Marshal] would give them.
//
// It refuses, with a [*CompileError], what could never be meant: a name that a
// struct lacks, an unknown function, a wrong number of arguments, a malformed
// pattern, and operands that cannot fit, such as a string to be compared with a
// number. What a map, an interface or an Expr holds is not known until [Rule.Eval].
func Compile[T any, E string | classad.Expr](env Env, expr E) (*Rule[T], error) {
	env.fillDefaults()
	x, isParsed := any(expr).(classad.Expr)
	if !isParsed {
		var err error
		x, err = classad.Parser{Zone: env.Zone}.ParseExpr(any(expr).(string))
		if err != nil {
			return nil, err
		}
	}
	catalog := newCatalog()
	root := catalog.Of(reflect.TypeFor[T]())
	if root.Err != nil {
		return nil, root.Err
	}
	if root.Form != gotype.Struct && root.Form != gotype.Map {
		return nil, fmt.Errorf("a rule needs a struct or a map that does not convert itself, not %v", root.Go)
	}
	named, fault := check.Expr(x, root, env.Funcs, trySample())
	if fault != nil {
		return nil, &CompileError{fault.Part, fault.Reason}
	}
	for t := range catalog.All() {
		t.Fields = namedFirst(t.Fields, named)
	}
	rule := &Rule[T]{expr: x, root: root}
	rule.evaluators.New = func() any { return newRecordEvaluator(env) }
	return rule, nil
}

// namedFirst puts the fields that a rule names where a search finds them soonest,
// so that the size of a struct does not matter.
func namedFirst(fields []place.Field, named map[classad.NameKey]bool) []place.Field {
	var first, rest []place.Field
	for _, f := range fields {
		if named[f.Name.Key()] {
			first = append(first, f)
		} else {
			rest = append(rest, f)
		}
	}
	return append(first, rest...)
}

// trySample returns a way to evaluate constants that calls nothing of the user's.
func trySample() func(classad.Expr) classad.Value {
	e := new(Evaluator)
	return func(x classad.Expr) classad.Value {
		v, _ := e.Eval(x, nil, nil)
		return v
	}
}

// Eval evaluates the rule with v as MY. The result is what [Env.Eval] gives for the
// ad that Marshal makes of v, but only the fields that the rule reaches are read.
// Numbers, strings and booleans are read without allocating. A nil v has no
// attributes.
//
// The error is as for Env.Eval, or else wraps a [*classad.ConversionError].
func (r *Rule[T]) Eval(v *T) (classad.Value, error) {
	e, ok := r.evaluators.Get().(*Evaluator)
	if !ok {
		return classad.Undefined(), nil
	}
	e.source.start(place.Of(v, r.root))
	result, err := e.Eval(r.expr, nil, nil)
	r.evaluators.Put(e)
	return result, err
}

// String returns the rule's expression.
func (r *Rule[T]) String() string { return r.expr.String() }
