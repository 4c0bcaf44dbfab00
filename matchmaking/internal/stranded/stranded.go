// Package stranded finds what partitionable slots have left but cannot give to any
// waiting job, because one resource ran out first.
package stranded

import (
	"slices"
	"strings"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/eval"
	"github.com/classads-go/classads/matchmaking"
)

// Requests reads what jobs ask for. It is for one goroutine.
type Requests struct {
	evaluator *eval.Evaluator
	names     []classad.Name
}

// NewRequests returns a reader of the requests for the named resources.
func NewRequests(env eval.Env, resources []string) Requests {
	r := Requests{evaluator: env.NewEvaluator()}
	for _, resource := range resources {
		r.names = append(r.names, classad.NewName("Request"+resource))
	}
	return r
}

// Of returns a job's request for resource i. One that depends on the slot is not known.
func (r Requests) Of(job *classad.Ad, i int) (amount float64, known bool) {
	x, asks := job.Get(r.names[i])
	if !asks {
		return 0, true
	}
	v, err := r.evaluator.Eval(x, job, nil)
	amount, known = v.Number()
	if !known || err != nil || !(0 <= amount && amount <= matchmaking.MaxAmount) {
		return 0, false
	}
	return amount, true
}

// A Demand is what the waiting jobs need. It is for one goroutine.
type Demand struct {
	resources []string
	requests  Requests

	// least leaves out each size that is at least another in every resource. A slot
	// that holds none of the rest holds no job.
	least   []size
	scratch size
}

// A size is an amount of each resource.
type size []float64

func (s size) within(other size) bool {
	for i, amount := range s {
		if amount > other[i] {
			return false
		}
	}
	return true
}

// NewDemand returns a demand, as yet of no job, for the named resources.
func NewDemand(env eval.Env, resources []string) *Demand {
	return &Demand{resources: resources, requests: NewRequests(env, resources), scratch: make(size, len(resources))}
}

// Add counts a waiting job. The reason that it waits may be nil.
func (d *Demand) Add(job *classad.Ad, why *matchmaking.Refusal) {
	need := d.scratch
	for i, resource := range d.resources {
		need[i], _ = d.requests.Of(job, i)
		// A shortage has the size after rounding, which says more than the request.
		if why != nil && why.Cause == matchmaking.ShortOfResource && strings.EqualFold(why.Name, resource) {
			need[i] = why.Need.Float64()
		}
	}
	if !slices.ContainsFunc(d.least, func(old size) bool { return old.within(need) }) {
		d.least = append(slices.DeleteFunc(d.least, need.within), slices.Clone(need))
	}
}

// RanOut returns the resource that keeps most sizes of job off a partitionable slot
// which once had enough for them. It returns "" if some job fits, or none ever did.
func (d *Demand) RanOut(slot matchmaking.SlotUse) string {
	n := len(d.resources)
	if !slot.Partitionable || n == 0 {
		return ""
	}
	free, total, blocked := make(size, n), make(size, n), make([]int, n)
	for i, resource := range d.resources {
		free[i], total[i] = slot.Free.Get(resource).Float64(), slot.Total.Get(resource).Float64()
	}
	for _, need := range d.least {
		if need.within(free) {
			return ""
		}
		if !need.within(total) {
			continue
		}
		for i := range need {
			if need[i] > free[i] {
				blocked[i]++
			}
		}
	}
	if most := slices.Max(blocked); most > 0 {
		return d.resources[slices.Index(blocked, most)]
	}
	return ""
}
