package funcs_test

import (
	"testing"
	"time"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/eval"
)

// leapNoon is 2024-02-29T12:00:00Z, in UTC.
var leapNoon = eval.Env{Zone: time.UTC, Now: func() time.Time { return time.Unix(1709208000, 0) }}

func evaluate(t *testing.T, env eval.Env, text string) classad.Value {
	t.Helper()
	x, err := classad.Parser{Zone: env.Zone}.ParseExpr(text)
	if err != nil {
		t.Fatal(err)
	}
	v, err := env.Eval(x, nil, nil)
	if err != nil {
		t.Errorf("%s: %v", text, err)
	}
	return v
}

// check compares the value of each expression with that of the one beside it.
func check(t *testing.T, env eval.Env, rows [][2]string) {
	t.Helper()
	for _, row := range rows {
		if got := evaluate(t, env, row[0]); !got.Equal(evaluate(t, env, row[1])) {
			t.Errorf("%s = %v, want %s", row[0], got, row[1])
		}
	}
}
