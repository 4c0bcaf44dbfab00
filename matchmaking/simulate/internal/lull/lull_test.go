package lull_test

import (
	"fmt"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/eval"
	"github.com/classads-go/classads/matchmaking/internal/ads"
	"github.com/classads-go/classads/matchmaking/simulate/internal/lull"
)

const start = 1_000_000

// at returns the value and the lull of an expression some seconds after the start.
func at(t *testing.T, seconds int64, x classad.Expr) (classad.Value, int64) {
	t.Helper()
	env := eval.Env{Now: func() time.Time { return time.Unix(start+seconds, 0) }}
	a := lull.Analyst{Evaluator: ads.NewEvaluator(env)}
	return a.Eval(x, job, slot)
}

var (
	job  = classad.MustParse("[QDate = 999990; JobStatus = 1; Age = time() - QDate]")
	slot = classad.MustParse("[Left = 1000100 - CurrentTime]")
)

func TestLulls(t *testing.T) {
	for text, want := range map[string]int64{
		"JobStatus == 1":                           lull.Forever,
		"JobStatus == 5 && Age > 100":              lull.Forever,
		"time() - JobCurrentStartDate > 100":       lull.Forever,
		"Age > 5":                                  lull.Forever,
		"Age >= 100":                               90,
		"JobStatus == 1 ? Age >= 100 : Age >= 20":  90,
		"TARGET.Left * 2 <= Age":                   64,
		"Age / 60 > 100":                           5880,
		"time() % 3600 < 10":                       800,
		"ifThenElse(Age >= 50, 1, 2) == JobStatus": 40,
		`formatTime(time(), "%H") == "03"`:         1,
		"random(10) == 0":                          1,
	} {
		if _, got := at(t, 0, classad.MustParseExpr(text)); got != want {
			t.Errorf("%s has a lull of %d, want %d", text, got, want)
		}
	}
}

func randomNumber(r *rand.Rand, depth int) string {
	if depth == 0 || r.IntN(4) == 0 {
		leaves := []string{"Age", "Age", "Left", "(time() - 1000020)", "7", "(-3)", "40", "0.3", "0", "Missing"}
		return leaves[r.IntN(len(leaves))]
	}
	left, right := randomNumber(r, depth-1), randomNumber(r, depth-1)
	switch r.IntN(10) {
	case 0:
		return fmt.Sprintf("(%s ? %s : %s)", randomTest(r, depth-1), left, right)
	case 1:
		return fmt.Sprintf("(%s ?: (-%s))", left, right)
	}
	return fmt.Sprintf("(%s %c %s)", left, "+-*/%"[r.IntN(5)], right)
}

func randomTest(r *rand.Rand, depth int) string {
	if depth > 0 && r.IntN(3) == 0 {
		op := []string{"&&", "||"}[r.IntN(2)]
		return fmt.Sprintf("(!%s %s %s)", randomTest(r, depth-1), op, randomTest(r, depth-1))
	}
	op := []string{"<", "<=", ">", ">=", "==", "=!="}[r.IntN(6)]
	return fmt.Sprintf("(%s %s %s)", randomNumber(r, depth), op, randomNumber(r, depth))
}

func TestNothingChangesInALull(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	for range 2000 {
		x := classad.MustParseExpr(randomTest(r, 3))
		first, lasts := at(t, 0, x)
		for seconds := int64(1); seconds < min(lasts, 150); seconds++ {
			if v, _ := at(t, seconds, x); v.String() != first.String() {
				t.Fatalf("%v goes from %v to %v after %d seconds of a lull of %d", x, first, v, seconds, lasts)
			}
		}
	}
}
