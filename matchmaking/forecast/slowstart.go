package forecast

import (
	"context"
	"fmt"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/internal/words"
	"github.com/classads-go/classads/matchmaking"
)

// slowStart finds the jobs that a concurrency limit kept from leftovers: those
// that a later cycle put on a slot that was split for another such job, and
// those that still wait for one.
func (f *Forecast) slowStart(ctx context.Context) ([]Note, error) {
	if p := f.policy.Predict; p == nil || p.NoLeftovers || p.NoStartdLeftovers {
		return nil, nil
	}
	var started, cycles, late int
	split := map[string]bool{}
	for i, cycle := range f.Cycles {
		for _, start := range cycle.Started {
			if len(start.Preempted) == 0 && hasLimits(start.Ad) && offersLeftovers(f.slot(start.Slot)) {
				if split[start.Slot] && i > 0 {
					late++
				}
				started, cycles, split[start.Slot] = started+1, i+1, true
			}
		}
	}
	if started == 0 {
		return nil, nil
	}
	idle, err := f.Idle(ctx)
	if err != nil {
		return nil, err
	}
	waiting := 0
	for _, job := range idle {
		if job.Refusal.Cause == matchmaking.SplitOnce && hasLimits(job.Ad) {
			waiting++
		}
	}
	if late+waiting == 0 {
		return nil, nil
	}
	all := started + waiting
	pace := fmt.Sprintf("%s take %s", words.Count(all, "such job"), words.Count((all*cycles+started-1)/started, "cycle"))
	if waiting > 0 {
		pace = "At this rate " + pace
	}
	return []Note{{Kind: SlowStart, Count: late + waiting, Cure: cureSlowStart(), Message: fmt.Sprintf(
		"Jobs with a concurrency limit cannot use a slot's leftovers, so each slot starts one of them a cycle. %s.", pace)}}, nil
}

func cureSlowStart() Cure {
	return cure("Under a consumption policy the negotiator splits slots itself, and starts them all at once.",
		"CONSUMPTION_POLICY = True")
}

func hasLimits(job *classad.Ad) bool {
	return hasLimitsExpr(job) || literalText(job, "ConcurrencyLimits") != ""
}

func hasLimitsExpr(job *classad.Ad) bool {
	x, ok := job.Lookup("ConcurrencyLimits")
	return ok && !x.IsConstant()
}

func offersLeftovers(slot *classad.Ad) bool {
	x, _ := slot.Lookup("PartitionableSlot")
	partitionable, _ := x.Value()
	return partitionable.IsTrue() && !hasConsumptionPolicy(slot)
}

func hasConsumptionPolicy(slot *classad.Ad) bool {
	_, ok := slot.Lookup("ConsumptionCpus")
	return ok
}
