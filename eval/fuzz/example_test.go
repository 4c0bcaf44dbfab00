package fuzz_test

import (
	"fmt"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/eval"
	"github.com/classads-go/classads/eval/fuzz"
)

// Cut a job that a policy refuses down to the cause.
func ExampleShrink() {
	policy := classad.MustParseExpr(`TARGET.Memory <= 4096 || TARGET.Owner == "root"`)
	refused := func(c fuzz.Case) bool {
		v, _ := eval.Env{}.Eval(policy, nil, c.Target)
		return v.Equal(classad.Bool(false))
	}
	job := classad.MustParse(`[Owner = "alice"; Cpus = 2; Memory = max({512, 8000}); Disk = 100]`)
	fmt.Println(fuzz.Shrink(fuzz.Case{Target: job}, refused).Target)
	// Output: [Owner = ""; Memory = 8000]
}

func ExampleNew() {
	for c := range fuzz.New(1, fuzz.Options{Depth: 2}).Cases(1000) {
		if _, err := classad.ParseExpr(c.Expr.String()); err != nil {
			fmt.Println(err)
		}
	}
	fmt.Println("all well formed")
	// Output: all well formed
}
