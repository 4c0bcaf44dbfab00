package fuzz

import (
	"testing"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/eval"
)

func TestTidyingEndsOnNumbersThatMustStayClose(t *testing.T) {
	goal := classad.MustParseExpr(`A - B < 3 && B - A < 3 && Gpu.A - Gpu.B < 3 && Gpu.B - Gpu.A < 3`)
	found := classad.MustParse(`[A = 4000000000; B = 4000000000; Gpu = [A = 4000000000; B = 4000000000]; Spare = 1]`)
	evaluations := 0
	tidied := newTidier(goal, nil).tidy(found, nil, func(ad *classad.Ad) bool {
		evaluations++
		if evaluations > 50_000 {
			t.Fatalf("still at work on %v", ad)
		}
		v, _ := eval.Env{}.Eval(goal, nil, ad)
		return v.IsTrue()
	})
	if tidied.Len() != 3 {
		t.Errorf("%v keeps what it does not need", tidied)
	}
}
