package forecast

import (
	"cmp"
	"strings"

	"github.com/shopspring/decimal"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/eval"
	"github.com/classads-go/classads/matchmaking"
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
func (f *Forecast) Usage() []Use { return usage(f.Slots) }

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
	var uses groups[string, Use]
	for _, slot := range slots {
		for name, total := range slot.Total.All() {
			if total.Float64() > 0 {
				use := uses.at(strings.ToLower(name))
				use.Resource = cmp.Or(use.Resource, name)
				use.Total, use.Used = use.Total.Add(total), use.Used.Add(total.Sub(slot.Free.Get(name)))
			}
		}
	}
	return uses.list
}

// Rounding returns, for each resource of [Forecast.Usage], how much the
// [Forecast.Running] jobs hold beyond their requests: what rounding, a
// consumption policy or the size of a static slot adds.
func (f *Forecast) Rounding() map[string]float64 {
	running, requests := f.Running(), f.newRequests()
	extra := map[string]float64{}
	for i, resource := range requests.resources {
		var sum decimal.Decimal
		for _, start := range running {
			held := start.Resources.Get(resource)
			if asked, known := requests.of(start.Ad, i); known && asked < held.Float64() {
				sum = sum.Add(held.Decimal().Sub(decimal.NewFromFloat(asked)))
			}
		}
		extra[resource] = sum.InexactFloat64()
	}
	return extra
}

// requests reads what jobs ask for, of each resource that the pool has.
type requests struct {
	evaluator *eval.Evaluator
	resources []string
	names     []classad.Name
}

func (f *Forecast) newRequests() requests {
	r := requests{evaluator: f.policy.Env.NewEvaluator()}
	for _, use := range f.Usage() {
		r.resources, r.names = append(r.resources, use.Resource), append(r.names, classad.NewName("Request"+use.Resource))
	}
	return r
}

// of returns a job's request for resource i. One that depends on the slot is not known.
func (r requests) of(job *classad.Ad, i int) (amount float64, known bool) {
	x, asks := job.Get(r.names[i])
	if !asks {
		return 0, true
	}
	v, err := r.evaluator.Eval(x, job, nil)
	if amount, known = v.Number(); known && err == nil && 0 <= amount && amount <= matchmaking.MaxAmount {
		return amount, true
	}
	return 0, false
}
