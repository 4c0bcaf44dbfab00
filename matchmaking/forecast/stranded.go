package forecast

import (
	"context"
	"slices"
	"strings"

	"github.com/classads-go/classads/matchmaking"
)

// A Strand is what partitionable slots have left but cannot give to any idle
// job, because one resource ran out first.
type Strand struct {
	// Behind is the resource that ran out, on each of Slots.
	Behind string   `json:"behind"`
	Slots  []string `json:"slots"`

	// Left is what those slots still have of the other resources, by name.
	Left map[string]matchmaking.Amount `json:"left"`
}

// Stranded returns a Strand for each resource that ran out, the commonest first.
// With no job idle, nothing is stranded.
func (f *Forecast) Stranded(ctx context.Context) ([]Strand, error) {
	idle, err := f.Idle(ctx)
	if err != nil {
		return nil, err
	}
	requests := f.newRequests()
	needs := leastNeeds(idle, requests)
	var strands groups[string, Strand]
	for _, slot := range f.Slots {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		behind := ranOut(slot, requests.resources, needs)
		if behind == "" {
			continue
		}
		for _, resource := range requests.resources {
			if left := slot.Free.Get(resource); resource != behind && left.Float64() > 0 {
				strands.at(behind).add(behind, slot.Name, resource, left)
			}
		}
	}
	slices.SortStableFunc(strands.list, func(a, b Strand) int { return len(b.Slots) - len(a.Slots) })
	return strands.list, nil
}

func (s *Strand) add(behind, slot, resource string, left matchmaking.Amount) {
	if s.Left == nil {
		s.Behind, s.Left = behind, map[string]matchmaking.Amount{}
	}
	if n := len(s.Slots); n == 0 || s.Slots[n-1] != slot {
		s.Slots = append(s.Slots, slot)
	}
	s.Left[resource] = s.Left[resource].Add(left)
}

// A need is an amount of each of the pool's resources.
type need []float64

func (n need) within(other need) bool {
	for i, amount := range n {
		if amount > other[i] {
			return false
		}
	}
	return true
}

// leastNeeds returns the needs of the idle jobs, without those that are at least
// another in every resource. A slot that holds none of them holds no job.
func leastNeeds(idle []matchmaking.Idle, requests requests) []need {
	var least []need
	n := make(need, len(requests.resources))
	for _, job := range idle {
		why, ad := job.Refusal, job.Ad
		if why.Cause == matchmaking.BadJob {
			continue
		}
		for i, resource := range requests.resources {
			// A shortage has the size after rounding, which says more than the request.
			if n[i], _ = requests.of(ad, i); why.Cause == matchmaking.ShortOfResource && strings.EqualFold(why.Name, resource) {
				n[i] = why.Need.Float64()
			}
		}
		if !slices.ContainsFunc(least, func(old need) bool { return old.within(n) }) {
			least = append(slices.DeleteFunc(least, n.within), slices.Clone(n))
		}
	}
	return least
}

// ranOut returns the resource that keeps most of the needs off a slot although
// the slot once had enough, or "" if some need fits.
func ranOut(slot matchmaking.SlotUse, resources []string, needs []need) string {
	if !slot.Partitionable || len(resources) == 0 {
		return ""
	}
	free, total := make(need, len(resources)), make(need, len(resources))
	for i, resource := range resources {
		free[i], total[i] = slot.Free.Get(resource).Float64(), slot.Total.Get(resource).Float64()
	}
	blocked := make([]int, len(resources))
	for _, n := range needs {
		if n.within(free) {
			return ""
		}
		if !n.within(total) {
			continue
		}
		for i := range n {
			if n[i] > free[i] {
				blocked[i]++
			}
		}
	}
	if most := slices.Max(blocked); most > 0 {
		return resources[slices.Index(blocked, most)]
	}
	return ""
}
