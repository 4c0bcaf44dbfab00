package funcs_test

import (
	"errors"
	"math"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/eval"
)

func attr(name string, v classad.Value) classad.Attr {
	return classad.Attr{Name: classad.NewName(name), Expr: v.Expr()}
}

// large holds inputs of n items each.
func large(n int) *classad.Ad {
	repeat := func(s string) classad.Value { return classad.String(strings.Repeat(s, n)) }
	list := func(v classad.Value) classad.Value { return classad.List(slices.Repeat([]classad.Value{v}, n)...) }
	return classad.NewAd(
		attr("Text", repeat("1, ")), attr("Digits", repeat("00")), attr("Env", repeat("A=1 ")),
		attr("Format", repeat("%Y")), attr("Numbers", list(classad.Int(1))), attr("Words", list(classad.String("a"))),
		attr("Ads", list(classad.Nested(nil))),
	)
}

func TestWorkIsCharged(t *testing.T) {
	for _, call := range []string{
		`int(Digits)`, `real(Digits)`, `floor(Digits)`, `string(Numbers)`, `quantize(2, Numbers)`,
		`member(2, Numbers)`, `identicalMember(2, Numbers)`, `sum(Numbers)`, `avg(Numbers)`, `min(Numbers)`,
		`anyCompare(">", Numbers, 1)`, `allCompare("==", Numbers, 1)`, `eval(Text)`, `unparse(Numbers)`,
		`evalInEachContext(1, Ads)`, `countMatches(true, Ads)`, `strcat(Text)`, `join(Numbers)`, `join(Text, 1, 2)`,
		`toUpper(Text)`, `strcmp(Text, Text)`, `versioncmp(Digits, Digits)`, `version_in_range(Digits, Digits, 1)`,
		`split(Text)`, `split("a", Text)`, `splitUserName(Text)`, `splitSlotName(Text)`,
		`regexp("x", Text)`, `regexp(Text, "x")`, `regexp("(?=x)", Text)`, `regexp("x", "x", Text)`,
		`regexpMember("x", Words)`, `replace("x", Text, "")`, `replace("x", "x", Text)`,
		`stringList_regexpMember("x", Text)`,
		`stringListSize(Text)`, `stringListSum(Text)`, `stringListMax(Text)`, `stringListMember("x", Text)`,
		`stringListIMember("x", Text)`, `stringListSubsetMatch(Text, "1")`, `stringListsIntersect("x", Text)`,
		`absTime(Text)`, `relTime(Text)`, `formatTime(0, Format)`, `argsToList(Text)`, `listToArgs(Words)`,
		`envV1ToV2(Env)`, `mergeEnvironment(Env)`, `userMap("m", Text)`,
	} {
		x, env := classad.MustParseExpr("isError("+call+")"), eval.Env{MaxSteps: 1000}
		if _, err := env.Eval(x, large(3), nil); err != nil {
			t.Errorf("%s on a small input: %v", call, err)
		}
		if _, err := env.Eval(x, large(20000), nil); !errors.Is(err, eval.ErrBudget) {
			t.Errorf("%s on a large input: %v, want a spent budget", call, err)
		}
	}
}

// Each of these would fill a gigabyte.
func TestMemoryIsChargedFirst(t *testing.T) {
	ad := large(20000)
	for _, call := range []string{
		`join(Text, Numbers)`,
		`replaceAll("1", Text, Text)`,
		`string(evalInEachContext(MY.Text, Ads))`,
		`strcat(` + strings.Repeat("Text, ", 20000) + `1)`,
	} {
		var before, after runtime.MemStats
		x := classad.MustParseExpr(call)
		runtime.ReadMemStats(&before)
		_, err := eval.Env{MaxSteps: math.MaxInt, MaxBytes: 4 << 20}.Eval(x, ad, nil)
		runtime.ReadMemStats(&after)
		if spent := after.TotalAlloc - before.TotalAlloc; !errors.Is(err, eval.ErrBudget) || spent > 40<<20 {
			t.Errorf("%.30s allocated %d bytes: %v", call, spent, err)
		}
	}
}
