package compare

import (
	"context"
	"maps"
	"slices"

	"github.com/classads-go/classads/matchmaking"
	"github.com/classads-go/classads/matchmaking/forecast"
)

// An Outcome sums up what one configuration does.
type Outcome struct {
	Totals
	forecast.Caveats

	// PerCycle and PerSubmitter count the starts, up to the last cycle with any.
	PerCycle     []int          `json:"per_cycle"`
	PerSubmitter map[string]int `json:"per_submitter"`

	Resources []Resource      `json:"resources"`
	Notes     []forecast.Note `json:"notes"`

	// Forecast has the details.
	Forecast *forecast.Forecast `json:"-"`
}

// Totals are the counts of an [Outcome], over all its cycles.
type Totals struct {
	Started   int `json:"started"`
	Preempted int `json:"preempted"`
	Idle      int `json:"idle"` // after the last cycle

	// Refused counts the submitted jobs that the schedd does not queue.
	Refused int `json:"refused"`

	// CyclesToFill is the last cycle that starts a job. Unless the pool has
	// Settled, more cycles might start more.
	CyclesToFill int  `json:"cycles_to_fill"`
	Settled      bool `json:"settled"`

	// MachinesTouched is the number of machines that start a job.
	MachinesTouched int `json:"machines_touched"`

	// Overruns counts the jobs that start past a quota or limit, and WastedMatches
	// the matches that start none.
	Overruns      int `json:"overruns"`
	WastedMatches int `json:"wasted_matches"`
}

// A Resource is what becomes of one resource, after the last cycle.
type Resource struct {
	forecast.Use

	// Rounding is the part of Used that the started jobs did not ask for.
	Rounding float64 `json:"rounding"`

	// Stranded is what is left on slots where another resource ran out.
	Stranded matchmaking.Amount `json:"stranded"`
}

func summarise(ctx context.Context, f *forecast.Forecast) (Outcome, error) {
	o := Outcome{
		Forecast: f, Caveats: f.Caveats, PerCycle: []int{}, PerSubmitter: map[string]int{}, Resources: []Resource{},
	}
	o.countStarts()
	idle, err := f.Idle(ctx)
	if err != nil {
		return o, err
	}
	o.Idle, o.Settled = len(idle), f.Settled

	notes, err := f.Notes(ctx)
	if err != nil {
		return o, err
	}
	o.Notes = append([]forecast.Note{}, notes...)
	for _, note := range notes {
		switch note.Kind {
		case forecast.Overrun:
			o.Overruns += note.Count
		case forecast.WastedMatch:
			o.WastedMatches += note.Count
		}
	}

	strands, err := f.Stranded(ctx)
	rounding := f.Rounding()
	for _, use := range f.Usage() {
		r := Resource{Use: use, Rounding: rounding[use.Resource]}
		for _, strand := range strands {
			r.Stranded = r.Stranded.Add(strand.Left[use.Resource])
		}
		o.Resources = append(o.Resources, r)
	}
	return o, err
}

func (o *Outcome) countStarts() {
	machineOf, touched := map[string]string{}, map[string]bool{}
	for _, slot := range o.Forecast.Slots {
		machineOf[slot.Name] = slot.Machine
	}
	for i, cycle := range o.Forecast.Cycles {
		o.PerCycle = append(o.PerCycle, len(cycle.Started))
		for _, start := range cycle.Started {
			o.Started++
			o.Preempted += len(start.Preempted)
			o.CyclesToFill = i + 1
			o.PerSubmitter[start.Submitter]++
			touched[machineOf[start.Slot]] = true
		}
	}
	o.PerCycle, o.MachinesTouched = o.PerCycle[:o.CyclesToFill], len(touched)
}

func (o Outcome) equal(other Outcome) bool {
	return o.Totals == other.Totals && slices.Equal(o.PerCycle, other.PerCycle) &&
		maps.Equal(o.PerSubmitter, other.PerSubmitter) &&
		slices.EqualFunc(o.Resources, other.Resources, func(a, b Resource) bool {
			return a.Resource == b.Resource && a.Total.Equal(b.Total) && a.Used.Equal(b.Used) &&
				a.Rounding == b.Rounding && a.Stranded.Equal(b.Stranded)
		})
}
