package eval_test

import (
	"testing"
	"time"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/eval"
)

func TestPartial(t *testing.T) {
	my := ad(`[a = 2; t = true; c = x + a; l = {1, a}; n = [k = a]; key = "y"]`)
	for text, want := range map[string]string{
		"a * 3":                         "6",
		"c > TARGET.y":                  "x + 2 > TARGET.y",
		"c * 2":                         "(x + 2) * 2",
		"x + 1 + a":                     "x + 1 + 2",
		"t && x > a && t":               "x > 2",
		"t && x":                        "true && x",
		"x && !t":                       "x && false",
		"a > 5 && x":                    "false",
		"MY.none ?: x":                  "x",
		"ifThenElse(t, x, y)":           "x",
		"ifThenElse(x, a, n.k)":         "ifThenElse(x, 2, 2)",
		"sum(l) + member(x, l)":         "3 + member(x, l)",
		"TARGET[key]":                   `TARGET["y"]`,
		"time() - a * 60 + random(a)":   "time() - 120 + random(2)",
		`eval("a") + eval("x")`:         `2 + eval("x")`,
		"countMatches(c, TARGET.GPUs)":  "countMatches(c, TARGET.GPUs)",
		"strcat(unparse(a), x, key, a)": `strcat("2", x, "y", 2)`,
	} {
		if got, err := (eval.Env{}).Partial(expr(text), my); err != nil || !got.Equal(expr(want)) {
			t.Errorf("Partial(%s) = %v, %v; want %s", text, got, err, want)
		}
	}
}

// checkPartial folds at one time and evaluates at another.
func checkPartial(t *testing.T, x classad.Expr, my, target *classad.Ad) (compared bool) {
	t.Helper()
	env := eval.Env{MaxDepth: 50, MaxSteps: 20_000, MaxBytes: 1 << 20, Rand: func() uint64 { return 1 << 62 }}
	rest, err := env.Partial(x, my)
	if err != nil {
		return false
	}
	env.Now, env.Rand = func() time.Time { return time.Unix(1e9, 0) }, func() uint64 { return 3 << 62 }
	want, err := env.Eval(x, my, target)
	if err != nil {
		return false
	}
	env.MaxSteps *= 2 // the two need not cost the same
	if got, err := env.Eval(rest, my, target); !got.Equal(want) {
		t.Fatalf("in %v, %v:\n%v = %v, but\n%v = %v, %v", my, target, x, want, rest, got, err)
	}
	return true
}

func TestPartialKeepsTheValue(t *testing.T) {
	g, compared := newGenerator(2), 0
	for range 10_000 {
		if checkPartial(t, g.expr(), g.ad(), g.ad()) {
			compared++
		}
	}
	if compared < 5000 {
		t.Errorf("only %d cases were compared", compared)
	}
}
