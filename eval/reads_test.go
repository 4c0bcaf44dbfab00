package eval_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/eval"
	"github.com/classads-go/classads/funcs"
)

func describeReads(r eval.Reads) string {
	names := func(all []classad.Name) (lower []string) {
		for _, name := range all {
			lower = append(lower, name.Lower())
		}
		slices.Sort(lower)
		return slices.Compact(lower)
	}
	s := fmt.Sprint(names(r.My), names(r.Target))
	for flag, set := range map[string]bool{
		"clock": r.Clock, "impure": r.Impure, "whole my": r.WholeMy, "whole target": r.WholeTarget,
	} {
		if set {
			s += " " + flag
		}
	}
	return s
}

func TestReads(t *testing.T) {
	outside := funcs.Func{Name: "outside", Call: func(funcs.Context, []classad.Value) classad.Value {
		return classad.Int(1)
	}}
	e := eval.Env{Funcs: funcs.Standard().With(outside)}.NewEvaluator()
	var reads eval.Reads
	e.Watch(&reads)
	my, target := ad(`[a = 1; key = "t"; n = [k = a]]`), ad("[t = a]")
	for text, want := range map[string]string{
		"1 + 2":              "[] []",
		"a > 0 || b":         "[a] []",
		"none":               "[none] [none]",
		"MY.none":            "[my none] []",
		"TARGET[key]":        "[a key target] [a t]",
		"n.k":                "[a n] []",
		`eval("a")`:          "[a] []",
		"unparse(a)":         "[a] []",
		"CurrentTime":        "[currenttime] [] clock",
		"random()":           "[] [] impure",
		"outside()":          "[] [] impure",
		"size(TARGET)":       "[target] [] whole target",
		"isClassAd(n.root2)": "[n root2] []",
		"size(MY)":           "[my] [] whole my",
	} {
		reads.Reset()
		if _, err := e.Eval(expr(text), my, target); err != nil {
			t.Fatal(err)
		}
		if got := describeReads(reads); got != want {
			t.Errorf("%s read %s, want %s", text, got, want)
		}
	}
}

// agreeing returns other, changed to be like original in the given names.
func agreeing(other, original *classad.Ad, names []classad.Name) *classad.Ad {
	for _, name := range names {
		if x, ok := original.Get(name); ok {
			other = other.With(classad.Attr{Name: name, Expr: x})
		} else {
			other = other.Without(name)
		}
	}
	return other
}

func TestReadsDecideTheResult(t *testing.T) {
	g, env := newGenerator(1), eval.Env{MaxDepth: 12, MaxSteps: 2000}
	e := env.NewEvaluator()
	checked := 0
	for range 10_000 {
		x, my, target := g.expr(), g.ad(), g.ad()
		var r eval.Reads
		e.Watch(&r)
		want, wantErr := e.Eval(x, my, target)
		if r.Clock || r.Impure || r.WholeMy || r.WholeTarget {
			continue
		}
		checked++
		my2, target2 := agreeing(g.ad(), my, r.My), agreeing(g.ad(), target, r.Target)
		if got, err := env.Eval(x, my2, target2); !got.Equal(want) || (err == nil) != (wantErr == nil) {
			t.Fatalf("%v read %s\nin %v, %v: %v, %v\nin %v, %v: %v, %v",
				x, describeReads(r), my, target, want, wantErr, my2, target2, got, err)
		}
	}
	if checked < 5000 {
		t.Errorf("only %d cases had no flag set", checked)
	}
}
