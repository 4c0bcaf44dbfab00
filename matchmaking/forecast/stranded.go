package forecast

import (
	"context"
	"slices"

	"github.com/classads-go/classads/matchmaking"
	"github.com/classads-go/classads/matchmaking/internal/stranded"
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
	resources := f.resources()
	demand := stranded.NewDemand(f.series.Policy.Env, resources)
	for _, job := range idle {
		if job.Refusal.Cause != matchmaking.BadJob {
			demand.Add(job.Ad, job.Refusal)
		}
	}
	var strands groups[string, Strand]
	for _, slot := range f.Slots {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		behind := demand.RanOut(slot)
		if behind == "" {
			continue
		}
		for _, resource := range resources {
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
