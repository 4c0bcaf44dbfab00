package operator_test

import (
	"testing"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/eval"
	"github.com/classads-go/classads/internal/operator"
)

// Package eval/oracle holds the evaluator to HTCondor's answer for every operator
// on every pair of types. Binary and Unary must then agree with the evaluator,
// which takes short cuts around them, and refuse whatever is no operator.
func TestAgreesWithTheEvaluator(t *testing.T) {
	values := []classad.Value{
		classad.Undefined(), classad.Error(), classad.Bool(true), classad.Bool(false), classad.Int(0), classad.Int(-3),
		classad.Real(2.5), classad.String("a"), classad.String("A"), classad.AbsTime(60, 0), classad.RelTime(5),
		classad.List(), classad.Nested(nil),
	}
	check := func(x classad.Expr, got classad.Value) {
		t.Helper()
		if want, _ := (eval.Env{}).Eval(x, nil, nil); !got.Equal(want) {
			t.Errorf("%v: got %v, but the evaluator gives %v", x, got, want)
		}
	}
	for op := range classad.OpMod + 2 {
		for _, a := range values {
			check(classad.Unary(op, a.Expr()), operator.Unary(op, a))
			for _, b := range values {
				check(classad.Binary(op, a.Expr(), b.Expr()), operator.Binary(op, a, b))
			}
		}
	}
}
