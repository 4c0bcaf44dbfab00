// Package triage says which of HTCondor's faults lie behind an overrun or a wasted
// match in a prediction. Package faults has the words for them.
package triage

import (
	"cmp"
	"math"
	"slices"
	"strings"
	"sync"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/matchmaking"
	"github.com/classads-go/classads/matchmaking/internal/exprs"
	"github.com/classads-go/classads/matchmaking/internal/faults"
)

// A Triage examines the cycles of one policy on one pool.
type Triage struct {
	policy matchmaking.Policy
	jobs   []*classad.Ad
	slots  func() map[string]*classad.Ad

	// These are for the cycle that was last asked about.
	cycle       *matchmaking.Result
	startsOn    map[string][]matchmaking.Start
	undercounts map[slotResource]undercount

	searchedJobs bool
	someJobReads string // an attribute that some job reads unguarded
}

type slotResource struct{ slot, resource string }

// An undercount is the consumption of a job that started with more than that.
type undercount struct {
	found       bool
	consumption float64
}

// New returns a Triage for the pool as it was before the first cycle.
func New(policy matchmaking.Policy, given matchmaking.State) *Triage {
	return &Triage{policy: policy, jobs: given.Jobs, slots: sync.OnceValue(func() map[string]*classad.Ad {
		byName := make(map[string]*classad.Ad, len(given.Slots))
		// Of two slots with one name, a cycle uses the first.
		for _, slot := range slices.Backward(given.Slots) {
			name, _ := exprs.Literal(slot, "Name").Text()
			byName[name] = slot
		}
		return byName
	})}
}

// Slot returns the named slot as it was given, or nil. It alone of the methods
// may be called from several goroutines.
func (t *Triage) Slot(name string) *classad.Ad { return t.slots()[name] }

// Overrun returns the faults that let jobs start past a bound.
func (t *Triage) Overrun(o matchmaking.Overrun) faults.List {
	switch {
	case o.Route == matchmaking.ByMatch:
		return faults.Of(faults.LastMatch)
	case o.Route == matchmaking.ByCache:
		return faults.Of(faults.UntestedCache)
	case IsClause(o.Refusal) && !t.policy.Predict.NoCache:
		// Without leftovers, the cache would overrun the same clause.
		return faults.Of(faults.UncountedLeftovers, faults.UntestedCache)
	case o.Refusal.Cause == matchmaking.ConcurrencyLimit:
		// A job with a limit gets leftovers only if the schedd does not see the limit.
		return faults.Of(faults.UnseenLimit, faults.UncountedLeftovers)
	}
	return faults.Of(faults.UncountedLeftovers)
}

// Waste returns the faults that made one of a cycle's matches start no job.
func (t *Triage) Waste(cycle *matchmaking.Result, w matchmaking.Waste) faults.List {
	r := w.Refusal
	switch {
	case r == nil:
		return t.dropped(w)
	case r.Cause == matchmaking.LeftoversTaken:
		return faults.Of(faults.LeftoversRace)
	case r.Cause == matchmaking.ScheddFull:
		return faults.Of(faults.SharedRoom)
	case r.Cause == matchmaking.Held:
		return faults.Of(faults.MissingSubstitution)
	case r.Cause == matchmaking.SlotClaimed:
		return faults.Of(faults.RankOfJob)
	}
	names := t.namesIn(r.Clause, r.My)
	if usage := withPrefix(names, usagePrefix); usage != "" && r.Value.Kind() == classad.UndefinedKind {
		return faults.List{{Kind: faults.UnguardedUsage, Subject: usage}}
	}
	consumes := Consumes(t.Slot(w.Slot))
	if name := withPrefix(names, consumptionPrefix); consumes && name != "" {
		if found := t.short(cycle, w, name[len(consumptionPrefix):]); len(found) > 0 {
			return found
		}
	}
	onNewSlot := r.Cause == matchmaking.NewSlotRequirements
	countsSlots := slices.ContainsFunc(names, func(name classad.Name) bool { return name.Lower() == "totalslots" })
	switch {
	case countsSlots && consumes:
		return faults.Of(faults.UncountedNewSlot, faults.StaleSlot)
	case countsSlots && onNewSlot:
		return faults.Of(faults.UncountedNewSlot)
	case onNewSlot:
		return faults.Of(faults.StartOnNewSlot)
	case consumes:
		return faults.Of(faults.StaleSlot)
	}
	if resource := t.roundedUp(w, names); resource != "" {
		return faults.List{{Kind: faults.RoundedPastSlot, Subject: resource}}
	}
	return faults.Of(faults.OtherAds)
}

// roundedUp returns a resource whose request is among the names, and is larger in
// the ad that the startd refused than in the job's own. It returns "" if there is none.
func (t *Triage) roundedUp(w matchmaking.Waste, names []classad.Name) string {
	for _, resource := range []string{"Cpus", "Memory", "Disk"} {
		request := "Request" + resource
		asked, _ := t.policy.Env.Attr(request, w.Ad, w.Refusal.My)
		rounded, _ := t.policy.Env.Attr(request, w.Refusal.Target, w.Refusal.My)
		if slices.ContainsFunc(names, classad.NewName(request).Equal) && exprs.Float(rounded) > exprs.Float(asked) {
			return resource
		}
	}
	return ""
}

const (
	// usagePrefix starts the attributes that the negotiator adds to its copy of a job.
	usagePrefix       = "submitt"
	consumptionPrefix = "consumption"
)

// dropped is for a match that the schedd found no job for.
func (t *Triage) dropped(w matchmaking.Waste) faults.List {
	if HasLimitsExpr(w.Ad) {
		return faults.Of(faults.UncomparedLimit)
	}
	slot := t.Slot(w.Slot)
	// The match that such a job cannot take goes to another, whose own is then spare.
	for i := 0; !t.searchedJobs && i < len(t.jobs) && t.someJobReads == ""; i++ {
		t.someJobReads = t.unguarded(t.jobs[i], slot)
	}
	t.searchedJobs = true
	if usage := cmp.Or(t.unguarded(w.Ad, slot), t.unguarded(slot, w.Ad), t.someJobReads); usage != "" {
		return faults.List{{Kind: faults.UnguardedUsage, Subject: usage}}
	}
	return faults.Of(faults.SpareMatch)
}

// unguarded returns the attribute of the negotiator's without which my's
// Requirements are undefined, or "".
func (t *Triage) unguarded(my, target *classad.Ad) string {
	requirements, _ := my.Lookup("Requirements")
	if v, _ := t.policy.Env.Eval(requirements, my, target); v.Kind() != classad.UndefinedKind {
		return ""
	}
	return withPrefix(t.namesIn(requirements, my), usagePrefix)
}

// short is for a startd that has less of a resource than a claim needs, although
// the negotiator kept count. It may find no fault.
func (t *Triage) short(cycle *matchmaking.Result, w matchmaking.Waste, resource string) faults.List {
	own, _ := t.consumption(w.Slot, resource, w.Ad)
	other := t.undercount(cycle, w.Slot, resource)
	var found faults.List
	switch {
	case own != math.Trunc(own) || other.consumption != math.Trunc(other.consumption):
		found = faults.List{{Kind: faults.FractionalConsumption, Subject: resource}}
	case other.found:
		found = faults.Of(faults.RoundedTwice)
	}
	if !t.policy.Predict.NoLeftovers {
		found = append(found, faults.Fault{Kind: faults.PromisedLeftovers})
	}
	return found
}

// undercount looks for a job that the cycle started on the slot with more of a
// resource than its consumption.
func (t *Triage) undercount(cycle *matchmaking.Result, slot, resource string) undercount {
	if t.cycle != cycle {
		t.cycle, t.startsOn, t.undercounts = cycle, map[string][]matchmaking.Start{}, map[slotResource]undercount{}
		for _, start := range cycle.Started {
			t.startsOn[start.Slot] = append(t.startsOn[start.Slot], start)
		}
	}
	result, known := t.undercounts[slotResource{slot, resource}]
	if known {
		return result
	}
	for _, start := range t.startsOn[slot] {
		if size, ok := t.consumption(slot, resource, start.Ad); ok && size < start.Resources.Get(resource).Float64() {
			result = undercount{found: true, consumption: size}
			break
		}
	}
	t.undercounts[slotResource{slot, resource}] = result
	return result
}

func (t *Triage) consumption(slot, resource string, job *classad.Ad) (size float64, ok bool) {
	v, _ := t.policy.Env.Attr("Consumption"+resource, t.Slot(slot), job)
	return v.Number()
}

// namesIn returns the attributes that x mentions, directly or not. If that takes
// too long there are none, and the fault found is the general one.
func (t *Triage) namesIn(x classad.Expr, my *classad.Ad) []classad.Name {
	refs, _ := t.policy.Env.References(x, my)
	return append(refs.Internal, refs.External...)
}

// withPrefix returns the first name that has the lower-case prefix, or "".
func withPrefix(names []classad.Name, prefix string) string {
	for _, name := range names {
		if strings.HasPrefix(name.Lower(), prefix) {
			return name.String()
		}
	}
	return ""
}

// IsClause reports whether a refusal is for an expression that was not true.
func IsClause(r *matchmaking.Refusal) bool { return r.My != nil }

// Consumes reports whether a slot has a consumption policy.
func Consumes(slot *classad.Ad) bool {
	_, ok := slot.Lookup("ConsumptionCpus")
	return ok
}

// HasLimits reports whether a job names a concurrency limit.
func HasLimits(job *classad.Ad) bool {
	names, _ := exprs.Literal(job, "ConcurrencyLimits").Text()
	return names != "" || HasLimitsExpr(job)
}

// HasLimitsExpr reports whether a job's concurrency limits depend on the slot.
func HasLimitsExpr(job *classad.Ad) bool {
	x, ok := job.Lookup("ConcurrencyLimits")
	return ok && !x.IsConstant()
}
