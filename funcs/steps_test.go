package funcs_test

import (
	"fmt"
	"strings"
	"testing"
	"testing/synctest"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/eval"
)

func hosts(n int, separator string) string {
	names := make([]string, n)
	for i := range names {
		names[i] = fmt.Sprintf("node%04d.cs.example.edu", i)
	}
	return strings.Join(names, separator)
}

// A matcher gives each evaluation some 200,000 steps, in which these must fit.
func TestLongListsOfHostsAreCheap(t *testing.T) {
	for _, c := range []struct {
		call, list string
		most       int
	}{
		{`regexp(List, Machine)`, hosts(100, "|"), 2500},
		{`regexp(List, Machine, "i")`, "^(" + hosts(1000, "|") + ")$", 20_000},
		{`regexp(List, Machine)`, "^" + strings.ReplaceAll(hosts(1000, "$|^"), ".", `\.`) + "$", 60_000},
		{`regexp(List, Machine)`, ".*" + hosts(1000, "|.*"), 200_000},
		{`stringListMember(Machine, List)`, hosts(1000, ","), 2000},
	} {
		for machine, want := range map[string]bool{"node0099.cs.example.edu": true, "node7777.cs.example.edu": false} {
			ad := classad.NewAd(classad.NewAttr("List", c.list), classad.NewAttr("Machine", machine))
			x, e := classad.MustParseExpr(c.call), eval.Env{}.NewEvaluator()
			var steps [2]int // before and after the pattern is remembered
			for i := range steps {
				if v, err := e.Eval(x, ad, nil); err != nil || !v.Equal(classad.Bool(want)) {
					t.Errorf("%s on %.30s is %v, %v", c.call, c.list, v, err)
				}
				steps[i] = e.Steps()
			}
			if steps[0] != steps[1] || steps[0] > c.most {
				t.Errorf("%s on %.30s takes %v steps, want at most %d", c.call, c.list, steps, c.most)
			}
		}
	}
}

// In a bubble the clock stands still, and a goroutine that is left over is a fault.
func TestBacktrackingNeedsNoClock(t *testing.T) {
	x := classad.MustParseExpr(`regexp("^(?!.*debug)", "--verbose --debug")`)
	e := eval.Env{}.NewEvaluator()
	_, _ = e.Eval(x, nil, nil)
	outside := e.Steps()
	synctest.Test(t, func(t *testing.T) {
		if v, err := e.Eval(x, nil, nil); err != nil || !v.Equal(classad.Bool(false)) || e.Steps() != outside {
			t.Errorf("%v, %v in %d steps, and %d outside the bubble", v, err, e.Steps(), outside)
		}
	})
}
