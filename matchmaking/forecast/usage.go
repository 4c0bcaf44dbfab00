package forecast

import (
	"math"
	"slices"
	"strings"

	"github.com/shopspring/decimal"

	"github.com/classads-go/classads/matchmaking"
	"github.com/classads-go/classads/matchmaking/internal/stranded"
)

// A Use is how much of a resource is taken. Memory is in MB and Disk in KB.
type Use struct {
	Resource string             `json:"resource"`
	Total    matchmaking.Amount `json:"total"`
	Used     matchmaking.Amount `json:"used"`
}

// Left returns what is not used.
func (u Use) Left() matchmaking.Amount { return u.Total.Sub(u.Used) }

// A Machine is the slots of one host, added up.
type Machine struct {
	Name string
	Uses []Use
}

// Usage returns how much of each resource is taken after the last cycle, by old
// jobs and new. A resource that no slot has is left out.
func (f *Forecast) Usage() []Use { return slices.Clone(f.usage()) }

func (f *Forecast) resources() []string {
	var names []string
	for _, use := range f.usage() {
		names = append(names, use.Resource)
	}
	return names
}

// Machines returns [Forecast.Usage] machine by machine, in the order of the input.
func (f *Forecast) Machines() []Machine {
	var hosts groups[string, []matchmaking.SlotUse]
	for _, slot := range f.Slots {
		slots := hosts.at(slot.Machine)
		*slots = append(*slots, slot)
	}
	machines := make([]Machine, len(hosts.list))
	for i, slots := range hosts.list {
		machines[i] = Machine{Name: slots[0].Machine, Uses: usage(slots)}
	}
	return machines
}

func usage(slots []matchmaking.SlotUse) []Use {
	var uses []Use
	for _, slot := range slots {
		for name, total := range slot.Total.All() {
			if total.Float64() <= 0 {
				continue
			}
			at := slices.IndexFunc(uses, func(u Use) bool { return strings.EqualFold(u.Resource, name) })
			if at < 0 {
				at = len(uses)
				uses = append(uses, Use{Resource: name})
			}
			uses[at].Total = uses[at].Total.Add(total)
			uses[at].Used = uses[at].Used.Add(total.Sub(slot.Free.Get(name)))
		}
	}
	return uses
}

// Rounding returns, for each resource of [Forecast.Usage], how much the
// [Forecast.Running] jobs hold beyond their requests: what rounding, a
// consumption policy or the size of a static slot adds.
func (f *Forecast) Rounding() map[string]float64 {
	running, resources := f.Running(), f.resources()
	requests := stranded.NewRequests(f.series.Policy.Env, resources)
	extra := map[string]float64{}
	for i, resource := range resources {
		var held matchmaking.Amount
		var asked exactSum
		for _, start := range running {
			size := start.Resources.Get(resource)
			if request, known := requests.Of(start.Ad, i); known && request < size.Float64() {
				held = held.Add(size)
				asked.add(request)
			}
		}
		extra[resource] = held.Decimal().Sub(asked.total()).InexactFloat64()
	}
	return extra
}

// An exactSum adds up numbers with no rounding error. Whole ones, which are by far
// the commonest, cost no allocation.
type exactSum struct {
	whole int64
	rest  decimal.Decimal
}

func (s *exactSum) add(f float64) {
	if f == math.Trunc(f) && s.whole < math.MaxInt64/2 {
		s.whole += int64(f)
	} else {
		s.rest = s.rest.Add(decimal.NewFromFloat(f))
	}
}

func (s *exactSum) total() decimal.Decimal { return s.rest.Add(decimal.NewFromInt(s.whole)) }
