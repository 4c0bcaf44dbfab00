package classad_test

import (
	"strings"
	"testing"

	"github.com/classads-go/classads/classad"
)

func TestOnlyTheZeroExprIsZero(t *testing.T) {
	var zero classad.Expr
	if missing, _ := classad.NewAd().Lookup("a"); !missing.IsZero() || !zero.IsZero() {
		t.Error("a missing attribute or the zero Expr is not zero")
	}
	given := []classad.Expr{classad.Undefined().Expr(), classad.MustParseExpr("undefined")}
	for _, text := range []string{
		"a = UNDEFINED\n\na = UNDEFINED\n", "[a = undefined]", `{"a": null}`,
		`<classads><c><a n="a"><un/></a></c></classads>`,
	} {
		ads, err := classad.NewReader(strings.NewReader(text), "").ReadAll()
		if err != nil {
			t.Fatal(err)
		}
		for _, ad := range ads {
			x, _ := ad.Lookup("a")
			given = append(given, x)
		}
	}
	for i, x := range given {
		alike := x.Identical(zero) && x.Equal(zero) && x.Hash() == zero.Hash() && x.String() == zero.String()
		if x.IsZero() || !alike {
			t.Errorf("undefined number %d is zero, or differs from the zero Expr in some other way", i)
		}
	}
}
