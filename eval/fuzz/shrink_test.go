package fuzz_test

import (
	"strings"
	"testing"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/eval/fuzz"
)

func TestShrink(t *testing.T) {
	large := fuzz.Case{
		Expr:   classad.MustParseExpr(`(1 + size({2, [a = 3; b = strcat("one needle", Name, 4)].b})) * 700`),
		My:     classad.MustParse(`[Name = "x"; Other = 1]`),
		Target: classad.MustParse(`[Deep = {1, 2 * 1000}; Other = 2]`),
	}
	for keep, want := range map[string]string{
		"needle": `"needle"`,
		"strcat": `strcat()`,
		"Name =": `0 with MY [Name = 0]`,
		"2 * ":   `0 with TARGET [Deep = 2 * 0]`,
		"b = ":   `[b = 0]`,
	} {
		got := fuzz.Shrink(large, func(c fuzz.Case) bool { return strings.Contains(c.String(), keep) })
		if got.String() != want {
			t.Errorf("keeping %q gave %v, want %s", keep, got, want)
		}
	}
}

func TestShrinkEndsWhenEverythingFails(t *testing.T) {
	for c := range fuzz.New(1, fuzz.Options{}).Cases(300) {
		if got := fuzz.Shrink(c, func(fuzz.Case) bool { return true }); got.String() != "0" {
			t.Fatalf("%v shrank to %v", c, got)
		}
	}
}
