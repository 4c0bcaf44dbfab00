package gauge_test

import (
	"math/rand/v2"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/classads-go/classads/matchmaking/simulate/internal/gauge"
)

func TestMeansAreThoseOfEachSecond(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	for range 50 {
		first := 1 + r.Int64N(5)
		g, level := gauge.New(first), 0.0
		var seconds []float64
		for range r.IntN(40) {
			next := float64(r.IntN(4))
			g.Add(int64(len(seconds)), next-level)
			level = next
			for range r.IntN(1 << r.IntN(12)) {
				seconds = append(seconds, level)
			}
		}
		end := int64(len(seconds))
		step := gauge.StepFor(first, end)
		want := make([]float64, (end+step-1)/step)
		for second, level := range seconds {
			i := int64(second) / step
			want[i] += level / float64(min(step, end-i*step))
		}
		diff := cmp.Diff(want, g.Means(end), cmpopts.EquateApprox(0, 1e-9))
		if diff != "" || len(want) > gauge.MaxSteps {
			t.Fatalf("%d steps of %d seconds (-want +got):\n%s", len(want), step, diff)
		}
	}
}
