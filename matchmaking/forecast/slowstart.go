package forecast

import (
	"context"
	"slices"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/internal/words"
	"github.com/classads-go/classads/matchmaking"
	"github.com/classads-go/classads/matchmaking/internal/cycle"
	"github.com/classads-go/classads/matchmaking/internal/exprs"
	"github.com/classads-go/classads/matchmaking/internal/faults"
	"github.com/classads-go/classads/matchmaking/internal/triage"
)

// slowStart finds the jobs that a concurrency limit kept from leftovers: those
// that a later cycle put on a slot that was split for another such job, and
// those that still wait for one.
func (f *Forecast) slowStart(ctx context.Context) ([]Note, error) {
	if p := f.series.Policy.Predict; p.NoLeftovers || p.NoStartdLeftovers {
		return nil, nil
	}
	var started, late, cycles int
	split := map[string]bool{}
	for i, cycle := range f.Cycles {
		for _, start := range cycle.Started {
			if len(start.Preempted) > 0 || !triage.HasLimits(start.Ad) || !offersLeftovers(f.triage.Slot(start.Slot)) {
				continue
			}
			if split[start.Slot] && i > 0 {
				late++
			}
			started++
			cycles = i + 1
			split[start.Slot] = true
		}
	}
	if started == 0 {
		return nil, nil
	}
	waiting, moreCycles, err := f.laterStarts(ctx, split)
	if err != nil || late+waiting == 0 {
		return nil, err
	}
	lead := ""
	if waiting > 0 {
		lead, cycles = "At this rate ", len(f.Cycles)+moreCycles
	}
	return []Note{newNote(SlowStart, late+waiting, faults.Of(faults.LimitForgoesLeftovers),
		"HTCondor is slow to start jobs that name a concurrency limit. %s%s take %s.",
		lead, words.Count(started+waiting, "such job"), words.Count(cycles, "cycle"))}, nil
}

func offersLeftovers(slot *classad.Ad) bool {
	return exprs.Literal(slot, "PartitionableSlot").IsTrue() && !triage.Consumes(slot)
}

// laterStarts estimates how many of the jobs that wait for their turn on the split
// slots will start, and in how many more cycles. It deals them out to those slots,
// one each a cycle, for as long as their limits and the slots' room last.
func (f *Forecast) laterStarts(ctx context.Context, split map[string]bool) (jobs, cycles int, err error) {
	idle, err := f.Idle(ctx)
	if err != nil {
		return 0, 0, err
	}
	var queue []*openSlot
	for _, slot := range f.Slots {
		if split[slot.Name] {
			queue = append(queue, &openSlot{free: slot.Free, taken: map[string]matchmaking.Amount{}})
		}
	}
	needs := map[*matchmaking.Refusal]need{} // jobs that are alike share a refusal
	limitsTaken := map[string]matchmaking.Amount{}
	for _, job := range idle {
		if job.Refusal.Cause != matchmaking.SplitOnce || len(queue) == 0 || !triage.HasLimits(job.Ad) {
			continue
		}
		n, known := needs[job.Refusal]
		if !known {
			n, err = f.needOf(ctx, job)
			if err != nil {
				return 0, 0, err
			}
			needs[job.Refusal] = n
		}
		isFull := func(l matchmaking.LimitUse) bool {
			return l.InUse.Add(limitsTaken[l.Name]).Add(l.Weight).Cmp(l.Max) > 0
		}
		if slices.ContainsFunc(n.limits, isFull) {
			continue
		}
		for len(queue) > 0 && !queue[0].take(n.size) {
			queue = queue[1:]
		}
		if len(queue) == 0 {
			break
		}
		for _, l := range n.limits {
			limitsTaken[l.Name] = limitsTaken[l.Name].Add(l.Weight)
		}
		jobs++
		cycles = max(cycles, queue[0].starts)
		queue = append(queue[1:], queue[0])
	}
	return jobs, cycles, nil
}

// A need is what a job would take of a slot and of its limits.
type need struct {
	size   matchmaking.Resources
	limits []matchmaking.LimitUse
}

func (f *Forecast) needOf(ctx context.Context, job matchmaking.Idle) (need, error) {
	candidates, err := f.series.Last.Candidates(ctx, job.Ad, job.Refusal.Slot)
	if err != nil {
		return need{}, err
	}
	n := need{size: candidates[0].Resources}
	err = cycle.Of(f.series.Last).Pairs(ctx, job.Ad, func(p cycle.Pair) { n.limits = p.Limits }, job.Refusal.Slot)
	return n, err
}

// An openSlot is a slot, and what later cycles would start on it.
type openSlot struct {
	free   matchmaking.Resources
	taken  map[string]matchmaking.Amount
	starts int
}

// take gives a job its resources, and reports false if there are too few.
func (s *openSlot) take(size matchmaking.Resources) bool {
	for name, amount := range size.All() {
		if s.taken[name].Add(amount).Cmp(s.free.Get(name)) > 0 {
			return false
		}
	}
	for name, amount := range size.All() {
		s.taken[name] = s.taken[name].Add(amount)
	}
	s.starts++
	return true
}
