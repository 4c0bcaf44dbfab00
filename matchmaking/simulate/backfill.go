package simulate

import (
	"strings"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/matchmaking/internal/ads"
	"github.com/classads-go/classads/matchmaking/internal/inventory"
	"github.com/classads-go/classads/matchmaking/model"
)

// A machine with backfill slots offers its resources twice. When jobs have taken more than there
// is, its startd marks some backfill slots, and leaves it to PREEMPT to evict their jobs
// (compute_resource_conflicts in ResMgr.cpp).

var resourceConflict = classad.NewName("ResourceConflict")

func isBackfill(s *inventory.Slot) bool { return ads.Literal(s.Base(), ads.BackfillSlot).IsTrue() }

// withConflict gives the ad of a backfill claim's slot its ResourceConflict.
func withConflict(ad *classad.Ad, c *inventory.Claim) *classad.Ad {
	family, slots := c.Parent().Family(), c.Parent().Machine().Slots()
	has, held := make([]model.Amount, len(family.Resources)), make([]model.Amount, len(family.Resources))
	blamed := true // each backfill claim before this one is taken to have gone
	for _, s := range slots {
		if !isBackfill(s) {
			total := s.Use().Total
			for i, r := range family.Resources {
				has[i] = has[i].Add(total.Get(r.Name.String()))
			}
		}
		for _, other := range s.Claims() {
			blamed = blamed && other != c
			if !blamed || !isBackfill(s) {
				other.AddTo(held, family)
			}
		}
	}
	var short []string
	for i, r := range family.Resources {
		if r != ads.Disk && held[i].Cmp(has[i]) > 0 {
			short = append(short, r.Name.String())
		}
	}
	if len(short) == 0 {
		return ad.Without(resourceConflict)
	}
	return ad.With(ads.Text(resourceConflict, strings.Join(short, ",")))
}

// pollBackfill has a startd look again at its backfill jobs, after another job has started.
func (e *engine) pollBackfill(m *inventory.Machine) {
	if !e.backfilled[m] {
		return
	}
	for _, j := range e.tenantsOf(m) {
		// A claim that the present cycle has made may have no tenant yet.
		if j != nil && !j.preempted && isBackfill(j.claim.Parent()) {
			e.planPoll(j)
		}
	}
}
