// Fuzz compares a home-made function with the standard one on generated
// expressions, and prints the first disagreement, shrunk.
package main

import (
	"context"
	"fmt"
	"log"
	"math"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/eval"
	"github.com/classads-go/classads/eval/fuzz"
	"github.com/classads-go/classads/funcs"
)

func main() {
	standard := funcs.Standard().Lookup(classad.NewName("round"))
	round := *standard
	round.Call = func(ctx funcs.Context, args []classad.Value) classad.Value {
		if f, ok := args[0].Real(); ok && math.Abs(f) < 1e9 {
			return classad.Int(int64(math.Round(f))) // the fault: HTCondor rounds a half to even
		}
		return standard.Call(ctx, args)
	}
	runner := fuzz.Runner{Peer: fuzz.Local(eval.Env{Funcs: funcs.Standard().With(round)})}
	for d, err := range runner.Run(context.Background(), fuzz.New(1, fuzz.Options{}).Cases(10000)) {
		if err != nil {
			log.Fatal(err)
		}
		fmt.Printf("%v is %v, not %v\n", d.Case, d.Ours, d.Theirs)
		break
	}
}
