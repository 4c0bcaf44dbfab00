package fuzz_test

import (
	"strings"
	"testing"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/eval/fuzz"
	"github.com/classads-go/classads/eval/oracle"
)

// Each difference comes with a near miss, which must not be excused.
func TestKnownDifference(t *testing.T) {
	my := classad.MustParse(`[x = 1; n = [x = 2; l = {x}]; l = {x}; g = {[]}]`)
	for _, c := range []struct {
		op              oracle.Op
		name, hit, miss string
	}{
		{oracle.Eval, "the clock", `1 + time()`, `false && time()`},
		{oracle.Eval, "a real too great", `int("1e19")`, `int(1e18)`},
		{oracle.Eval, "an integer power", `eval("pow(-2, 3)")`, `pow(-2, 2)`},
		{oracle.Eval, "a number past 53", `int("9007199254740993")`, `int(9007199254740993)`},
		{oracle.Eval, "quantize", `quantize(3, 9223372036854775807)`, `quantize(3, 4294967296)`},
		{oracle.Eval, "member", `member(9007199254740993, {0.5, 1})`, `member(9007199254740993, {2, 1})`},
		{oracle.Eval, "=?= on", `split("") =?= {}`, `split("") =?= 1`},
		{oracle.Eval, "split at", `split("\377", "\377")`, `split("a\377", "\377")`},
		{oracle.Eval, "the last second", `absTime("1969-12-31T23:59:59Z")`, `absTime(-1)`},
		{oracle.Eval, "a pattern that passes", `regexp("((n*|){2}.)+^", "ob@10@Zoe")`, `regexp("(a+)+b", "aaaa")`},
		{oracle.Eval, "the last bit", `pow(2, 0.5)`, `pow(4, 0.5)`},
		{oracle.Eval, "a number cut", `l[4294967296]`, `l[0]`},
		{oracle.Eval, "the range", `stringListMax("-1")`, `stringListMin("-1")`},
		{oracle.Eval, "a time string", `relTime(strcat(1))`, `relTime("1")`},
		{oracle.Eval, "formatTime of a zone", `formatTime(absTime(0, 60), "%z")`, `formatTime(0, "%z")`},
		{oracle.Eval, "formatTime past", `formatTime(0, "%1023Y")`, `formatTime(0, "%1022Y")`},
		{oracle.Eval, "formatTime of a zone", `formatTime(0, "%#-z")`, `formatTime(0, "%#z")`},
		{oracle.Eval, "a group that refers", `regexp("(3|\\1?).", "b")`, `regexp("(3|a)\\1?.", "b")`},
		{oracle.Eval, "the range", `stringListAvg("1.9999999999999998.2", ".")`, `stringListAvg("1.9999999999999998")`},
		{oracle.Eval, "a version function", `versionge(1, 2)`, `versionGE(1, 2)`},
		{oracle.Eval, "join", `join(",", {"", 1})`, `join(",", {1, ""})`},
		{oracle.Eval, "anyCompare", `anyCompare("<", {y, 1}, 2)`, `anyCompare("<", {x, 1}, 2)`},
		{oracle.Eval, "a pattern that neither", `regexp("\\X", "")`, `regexp("(", "")`},
		{oracle.Eval, "replacing", `replaceAll("a*", "b", "")`, `replace("a*", "b", "")`},
		{oracle.Eval, "a list from another ad", `sum(n.l)`, `sum(l)`},
		{oracle.Eval, "a reference that leads out", `countMatches(y, g)`, `countMatches(MY.x, g)`},
		{oracle.Eval, "a list or ad that HTCondor copies", `split("a").x`, `g.x`},
		{oracle.Refs, "the references in", `x.y`, `n.x + TARGET.y`},
		{oracle.Flatten, "flattening a call", `size(split("a"))`, `size("a")`},
		{oracle.Flatten, "flattening that drops", `y + 1 + z * 2`, `y + 1`},
	} {
		excuse := func(text string) string {
			asked := fuzz.Case{Op: c.op, Expr: classad.MustParseExpr(text), My: my}
			return fuzz.KnownDifference(utc, fuzz.Disagreement{Case: asked})
		}
		if got := excuse(c.hit); !strings.HasPrefix(got, c.name) {
			t.Errorf("%s: %q, want %q", c.hit, got, c.name)
		}
		if got := excuse(c.miss); got != "" {
			t.Errorf("%s is excused as %q", c.miss, got)
		}
	}
}
