package eval_test

import (
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/eval"
	"github.com/classads-go/classads/funcs"
)

func Example() {
	slot := classad.MustParse(`[Memory = 8192; Start = TARGET.RequestMemory <= Memory]`)
	job := classad.MustParse(`[RequestMemory = 3000]`)

	var env eval.Env
	fmt.Println(env.Attr("Start", slot, job))
	fmt.Println(env.Attr("Start", slot, nil))
	fmt.Println(env.Eval(classad.MustParseExpr(`quantize(RequestMemory, 1024)`), slot, job))
	// Output:
	// true <nil>
	// undefined <nil>
	// 3072 <nil>
}

func ExampleEnv() {
	double := funcs.Func{
		Name: "double", MinArgs: 1, MaxArgs: 1, Pure: true,
		Call: func(_ funcs.Context, args []classad.Value) classad.Value {
			if n, ok := args[0].Int(); ok {
				return classad.Int(2 * n)
			}
			return classad.Error()
		},
	}
	env := eval.Env{
		Funcs: funcs.Standard().With(double),
		Now:   func() time.Time { return time.Unix(1000, 0) },
	}
	fmt.Println(env.Eval(classad.MustParseExpr(`double(time())`), nil, nil))
	// Output: 2000 <nil>
}

func ExampleEnv_Eval_cycle() {
	ad := classad.MustParse(`[A = B; B = A]`)
	v, err := eval.Env{}.Eval(classad.MustParseExpr(`isError(A)`), ad, nil)
	fmt.Println(v, errors.Is(err, eval.ErrDepth))
	// Output: error true
}

func ExampleEnv_References() {
	job := classad.MustParse(`[RequestMemory = 2 * ImageSize; ImageSize = 700]`)
	refs, _ := eval.Env{}.References(classad.MustParseExpr(`TARGET.Memory >= RequestMemory && HasDocker`), job)
	fmt.Println(refs.Internal, refs.External)
	// Output: [ImageSize RequestMemory] [HasDocker Memory]
}

func ExampleEnv_Partial() {
	slot := classad.MustParse(`[Memory = 8192; Draining = false; Fits = TARGET.RequestMemory <= Memory / 2]`)
	fmt.Println(eval.Env{}.Partial(classad.MustParseExpr(`!Draining && Fits`), slot))
	// Output: TARGET.RequestMemory <= 4096 <nil>
}

func ExampleEnv_Flatten() {
	flat, isValue, _ := eval.Env{}.Flatten(classad.MustParseExpr(`x + a + 2`), classad.MustParse(`[a = 1]`), nil)
	fmt.Println(flat, isValue)
	// Output: 3 + x false
}

func ExampleEnv_Trace() {
	slot := classad.MustParse(`[Memory = 2048; Cpus = 4]`)
	job := classad.MustParse(`[RequestMemory = 3000]`)
	trace, _ := eval.Env{}.Trace(classad.MustParseExpr(`RequestMemory <= Memory && Cpus > 0`), slot, job)

	var show func(t *eval.Trace, depth int)
	show = func(t *eval.Trace, depth int) {
		if indent := strings.Repeat("  ", depth); t.Skipped {
			fmt.Printf("%s%v: skipped\n", indent, t.Expr)
		} else {
			fmt.Printf("%s%v: %v\n", indent, t.Expr, t.Value)
		}
		for _, part := range t.Parts {
			show(part, depth+1)
		}
	}
	show(trace, 0)
	// Output:
	// RequestMemory <= Memory && Cpus > 0: false
	//   RequestMemory <= Memory: false
	//     RequestMemory: 3000
	//     Memory: 2048
	//   Cpus > 0: skipped
}

func ExampleEvaluator_Watch() {
	slot := classad.MustParse(`[Start = Owner == "alice" || RequestCpus == 1]`)
	job := classad.MustParse(`[Owner = "alice"; RequestCpus = 8]`)

	var reads eval.Reads
	e := eval.Env{}.NewEvaluator()
	e.Watch(&reads)
	v, _ := e.Attr(classad.NewName("Start"), slot, job)
	fmt.Println(v, "for every job with the same", reads.Target)
	// Output: true for every job with the same [Owner]
}
