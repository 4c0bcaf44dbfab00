package matchmaking_test

import (
	"errors"
	"fmt"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/classads-go/classads/classad"
	mm "github.com/classads-go/classads/matchmaking"
)

// The file is what Pool.Ads gave at commit 10b6a19, an hour after the claims were made. It must
// never be written again by later code. The slots n and slot@n have dynamic slots of the same names.
func TestTheAdsOfAReleasedPoolOpenWhole(t *testing.T) {
	stored, _, err := classad.ReadFile("testdata/pool-released.ads")
	if err != nil {
		t.Fatal(err)
	}
	p := mm.Policy{
		Env: testEnv(), Limits: map[string]float64{"solver": 3},
		Shares: mm.Shares{HalfLife: time.Hour, Groups: []mm.Group{{Name: "sci", Quota: 6}}},
	}
	opened := newPool(t, p, stored...)
	for _, pool := range []*mm.Pool{restart(t, p, opened), opened} {
		usage := pool.Usage()
		got := append(describeClaims(pool), fmt.Sprint(usage.Submitters), fmt.Sprint(usage.Groups, usage.Limits))
		want := []string{
			"a ann n Cpus=2 Memory=1024 ",
			"c ann n Cpus=1 Memory=1024 ",
			"b bob slot@n Cpus=3 Memory=1024 ",
			"d ann slot@n Cpus=1 Memory=1024 ",
			"e sci.cy slot1@gpu Cpus=1 Memory=1024 GPUs=1 g1",
			"f bob slot2@gpu Cpus=2 Memory=16384 ",
			"[{ann  2250 4 0 0 0} {bob  27.5 5 0 0 0} {sci.cy sci 750 1 0 0 0}]",
			"[{sci 6 1 0 0}] [{solver 0 2.5 3 true}]",
		}
		if diff := cmp.Diff(want, got); diff != "" {
			t.Errorf("(-want +got):\n%s", diff)
		}
		if _, err := pool.Claim(t.Context(), idleJob(`Owner = "bob"`)); !errors.Is(err, mm.Ceiling) {
			t.Errorf("past bob's ceiling: %v", err)
		}

		for _, c := range pool.Claims() {
			pool.Release(c)
		}
		for _, slot := range pool.Slots() {
			if !slot.Free.Equal(slot.Total) {
				t.Errorf("%s has %v free of %v", slot.Name, slot.Free, slot.Total)
			}
		}
		if got := assignedGPUs(mustClaim(t, pool, idleJob("RequestGPUs = 2"))); got != "g0,g1" {
			t.Errorf("the emptied pool gives the GPUs %s", got)
		}
	}
}
