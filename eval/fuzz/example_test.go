package fuzz_test

import (
	"context"
	"fmt"
	"strings"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/eval"
	"github.com/classads-go/classads/eval/fuzz"
	"github.com/classads-go/classads/funcs"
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

// Prove a rewritten START wrong: && binds more tightly than ||, so the new one
// lets the administrator past the cap on memory.
func ExampleSearch_Find() {
	slot := classad.MustParse(`[
		Memory = 8000;
		Old = (Owner == "admin" || stringListMember(Group, "cms,atlas")) && RequestMemory <= Memory;
		New = Owner == "admin" || stringListMember(Group, "cms,atlas") && RequestMemory <= Memory
	]`)
	differ := classad.MustParseExpr(`(Old =?= true) != (New =?= true)`)
	job := classad.MustParse(`[Owner = "alice"; Group = "cms"; RequestMemory = 2000]`)

	found, err := fuzz.Search{My: slot, Sample: job}.Find(context.Background(), differ)
	switch {
	case err != nil:
		fmt.Println(err)
	case found.Target == nil:
		fmt.Println("no difference in", found.Tried, "tries")
	default:
		fmt.Println(found.Target)
	}
	// Output: [Group = "cms"; Owner = "admin"; RequestMemory = 8001]
}

// A sample call shows what the arguments of your own function look like.
func ExampleOptions_samples() {
	inSubnet := funcs.Func{Name: "inSubnet", MinArgs: 2, MaxArgs: 2, Pure: true}
	g := fuzz.New(1, fuzz.Options{
		Funcs:   new(funcs.Table).With(inSubnet),
		Samples: []classad.Expr{classad.MustParseExpr(`inSubnet("10.1.2.3", "10.1.0.0/16")`)},
	})
	for c := range g.Cases(1000) {
		if strings.Contains(c.Expr.String(), `inSubnet("10.1.2.3", "10.1.0.0/17")`) {
			fmt.Println("tried a longer prefix")
			break
		}
	}
	// Output: tried a longer prefix
}
