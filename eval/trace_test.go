package eval_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/classads-go/classads/eval"
)

func describeTrace(t *eval.Trace) string {
	s := fmt.Sprintf("%v:%v", t.Expr, t.Value)
	if t.Skipped {
		s = fmt.Sprintf("%v:skipped", t.Expr)
	}
	if t.From != eval.Nowhere {
		s += "@" + t.From.String()
	}
	for _, part := range t.Parts {
		s += " <" + describeTrace(part) + ">"
	}
	return s
}

func TestTrace(t *testing.T) {
	my, target := ad("[a = 1; b = a + t; n = [k = a]]"), ad("[t = 2; back = TARGET.a]")
	for text, want := range map[string]string{
		"5":                     "5:5",
		"none":                  "none:undefined",
		"b":                     "b:3@my <a + t:3 <a:1@my> <t:2@target>>",
		"TARGET.back":           "TARGET.back:1@target <TARGET.a:1@my>",
		`TARGET["t"]`:           `TARGET["t"]:2@target`,
		"n.k":                   "n.k:1@nested <a:1@my>",
		"a && t && !a && b":     "a && t && !a && b:false <a:1@my> <t:2@target> <!a:false <a:1@my>> <b:skipped>",
		"true || a":             "true || a:true <a:skipped>",
		"!a ? b : t":            "!a ? b : t:2 <!a:false <a:1@my>> <b:skipped> <t:2@target>",
		"ifThenElse(a, t, b)":   "ifThenElse(a, t, b):2 <a:1@my> <t:2@target> <b:skipped>",
		"a ?: b":                "a ?: b:1 <a:1@my> <b:skipped>",
		"max({a, t})":           "max({a, t}):2 <a:1@my> <t:2@target>",
		"{a, 5}":                "{a, 5}:{1, 5} <a:1@my>",
		"isUndefined(MY.t) + 1": "isUndefined(MY.t) + 1:2 <isUndefined(MY.t):true <MY.t:undefined>>",
	} {
		trace, err := eval.Env{}.Trace(expr(text), my, target)
		if got := describeTrace(trace); err != nil || got != want {
			t.Errorf("Trace(%s) = %s, %v\nwant %s", text, got, err, want)
		}
	}
}

func measure(t *eval.Trace) (parts, depth int, truncated bool) {
	truncated = t.Truncated
	for _, part := range t.Parts {
		n, d, cut := measure(part)
		parts, depth, truncated = parts+n, max(depth, d), truncated || cut
	}
	return parts + 1, depth + 1, truncated
}

func TestTraceIsBounded(t *testing.T) {
	my := chain("1", "# + #", 15)
	for text, wantErr := range map[string]error{
		"a15":                                nil,
		"a0" + strings.Repeat(" || b", 2e4):  nil,
		"[loop = loop + 1].loop":             eval.ErrDepth,
		"a0" + strings.Repeat(" + a0", 1000): nil,
	} {
		trace, err := eval.Env{}.Trace(expr(text), my, nil)
		want, _ := eval.Env{}.Eval(expr(text), my, nil)
		parts, depth, truncated := measure(trace)
		bounded := parts <= eval.MaxTraceParts && depth <= eval.MaxTraceDepth+1 && truncated
		if !errors.Is(err, wantErr) || !trace.Value.Equal(want) || !bounded {
			t.Errorf("%.20s = %v, %v: %d parts, depth %d, truncated %t",
				text, trace.Value, err, parts, depth, truncated)
		}
	}
}
