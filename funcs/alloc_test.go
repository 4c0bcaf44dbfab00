// The race detector empties pools at random.

//go:build !race

package funcs_test

import (
	"testing"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/eval"
)

func TestLeanCallsDoNotAllocate(t *testing.T) {
	for _, call := range lean {
		x, e := classad.MustParseExpr(call), eval.Env{}.NewEvaluator()
		if n := testing.AllocsPerRun(100, func() { _, _ = e.Eval(x, job, nil) }); n != 0 {
			t.Errorf("%s allocates %v times", call, n)
		}
	}
}
