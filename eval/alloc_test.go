// The race detector empties pools at random.

//go:build !race

package eval_test

import (
	"testing"

	"github.com/classads-go/classads/eval"
)

func TestRulesReadScalarsWithoutAllocating(t *testing.T) {
	v := fullTask()
	for _, text := range []string{
		`Owner == "ann" && RequestCpus > 2 && Load < 1 && Urgent`, `Site == "east" && Retries > Nice && MY.Lease > 1`,
		`QDate < time() && Due > absTime(0)`, `Parent.Owner == "bo" && Gpus[0].Memory == 80`,
		`member("team", Tags) && size(Gpus) == 2 && sum(Sizes) == 3`, `countMatches(Memory > RequestCpus, Gpus) == 2`,
		`Labels.Team == "optics" && Labels[Owner] == "x" && Extra.Memory > 1`,
		`Labels["none"] is undefined && Labels.none is undefined`,
	} {
		rule, err := eval.Compile[task](eval.Env{}, text)
		if err != nil {
			t.Fatal(err)
		}
		if result, err := rule.Eval(v); !result.IsTrue() {
			t.Errorf("%s is %v, %v", text, result, err)
		}
		if n := testing.AllocsPerRun(100, func() { _, _ = rule.Eval(v) }); n != 0 {
			t.Errorf("%s allocates %v times", text, n)
		}
	}
}
