package traps_test

import (
	"testing"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/eval"
	"github.com/classads-go/classads/matchmaking/internal/census"
	"github.com/classads-go/classads/matchmaking/internal/exprs"
	"github.com/classads-go/classads/matchmaking/internal/traps"
)

var ad = classad.MustParse(`[Age = 10; Type = "Job"; Tool = "\"USER\""; Memory = 4096; Least = "7.0"; Ok = true;
	State = "Claimed"; No = 1]`)

type oneAd struct{ *census.Census }

func (a oneAd) Has(ref classad.Expr) bool { return a.Census.Has(ref.Name()) }

func (a oneAd) Values(x classad.Expr) *census.Values {
	if !exprs.IsReference(x) {
		return census.ValuesOf(x)
	}
	return a.Census.Values(x.Name())
}

func TestTextAndTraceShowTheSameTraps(t *testing.T) {
	for _, c := range []struct {
		expr  string
		kind  traps.Kind
		meant string
	}{
		{`Age > Max is undefined ? 60 : Max`, traps.SwallowedComparison, `Age > (Max is undefined ? 60 : Max)`},
		{`Ok && Age > Max is undefined ? 60 : Max`, traps.SwallowedComparison, ``},
		{`Ok && Age - 5`, traps.NotBoolean, ``},
		{`"Age > 5"`, traps.QuotedClause, `Age > 5`},
		{`true || false && Ok`, traps.Precedence, `(true || false) && Ok`},
		{`isDefined(Age)`, traps.UnknownFunction, `!isUndefined(Age)`},
		{`isUndefind(Age)`, traps.UnknownFunction, `isUndefined(Age)`},
		{`isUndefined(Age, Ok)`, traps.BadArguments, ``},
		{`regexp("*a", Type)`, traps.BadArguments, ``},
		{`Age isnt null`, traps.NotAKeyword, `undefined`},
		{`Type == 'Pegasus'`, traps.SingleQuotes, `"Pegasus"`},
		{`Tool == "USER"`, traps.QuotedTwice, ``},
		{`Type =?= "job"`, traps.CaseSensitive, `Type =?= "Job"`},
		{`Memory > "2GB"`, traps.KindsDiffer, `Memory > 2048`},
		{`Ok =?= "true"`, traps.KindsDiffer, `Ok =?= true`},
		{`Age >= Least`, traps.KindsDiffer, ``},
		{`Age == undefined`, traps.NeverTrue, `Age =?= undefined`},
		{`State == "Claimd"`, traps.NeverTrue, `State == "Claimed"`},
		{`Age > 8 && Age < 4`, traps.NeverTrue, ``},
		{`Type != "a" || Type != "b"`, traps.AlwaysTrue, ``},

		{`Age > (Max is undefined ? 60 : Max)`, "", ``},
		{`Type =?= "job" || Type =?= "Job"`, "", ``},
		{`No == 1 && 'Age' > 1`, "", ``},
		{`Age =!= "never" && Age > 4 && Age < 80`, "", ``},
	} {
		x, d := classad.MustParseExpr(c.expr), traps.NewDetector(eval.Env{})
		trace, err := eval.Env{}.Trace(x, ad, nil)
		if err != nil {
			t.Fatal(err)
		}
		for way, found := range map[string][]traps.Trap{
			"text":  d.InExpr(x, traps.Requirement, oneAd{census.Of([]*classad.Ad{ad})}),
			"trace": d.InTrace(trace, traps.Requirement),
		} {
			switch {
			case c.kind == "" && len(found) == 0:
			case len(found) != 1 || found[0].Kind != c.kind || found[0].Mends != (c.meant != ""):
				t.Errorf("the %s of %s: got %v, want one %q", way, c.expr, found, c.kind)
			case c.meant != "" && !found[0].Meant.Equal(classad.MustParseExpr(c.meant)):
				t.Errorf("the %s of %s: meant %v, want %s", way, c.expr, found[0].Meant, c.meant)
			}
		}
	}
}

func TestATraceLeadsIntoAttributesButNotIntoSkippedParts(t *testing.T) {
	my := classad.MustParse(`[Ready = Type =?= "job"; Type = "Job"]`)
	trace, _ := eval.Env{}.Trace(classad.MustParseExpr(`Ready && nosuch(1)`), my, nil)
	found := traps.NewDetector(eval.Env{}).InTrace(trace, traps.Condition)
	if len(found) != 1 || found[0].Kind != traps.CaseSensitive {
		t.Errorf("got %v", found)
	}
}
