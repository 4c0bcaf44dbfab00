package forecast

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/eval"
	"github.com/classads-go/classads/internal/words"
	"github.com/classads-go/classads/matchmaking"
)

// usagePrefix starts the attributes that the negotiator adds to its copy of a job.
const usagePrefix = "submitt"

// A wasteLog counts wasted matches by their cure. It keeps only the first of
// each, as every one holds two ads and a cycle can waste thousands.
type wasteLog struct {
	env     eval.Env
	predict *matchmaking.Prediction
	jobs    []*classad.Ad
	slot    func(name string) *classad.Ad

	// For the cycle at hand:
	startsOn    map[string][]matchmaking.Start // by slot
	undercounts map[[2]string]*float64         // by slot and resource, once asked for

	tallies  groups[string, wasteTally]
	searched bool
	culprit  string // what some job reads unguarded, once searched for
}

type wasteTally struct {
	first matchmaking.Waste
	cure  Cure
	count int
}

func (l *wasteLog) add(cycle *matchmaking.Result) {
	if len(cycle.Wasted) == 0 {
		return
	}
	l.startsOn, l.undercounts = map[string][]matchmaking.Start{}, map[[2]string]*float64{}
	for _, start := range cycle.Started {
		l.startsOn[start.Slot] = append(l.startsOn[start.Slot], start)
	}
	for _, waste := range cycle.Wasted {
		cure := l.cureWaste(waste)
		t := l.tallies.at(cure.Advice)
		if t.count++; t.count == 1 {
			t.first, t.cure = waste, cure
		}
	}
}

func (l *wasteLog) notes() []Note {
	var notes []Note
	for _, t := range l.tallies.list {
		matches := words.Number(t.count) + " matches"
		if t.count == 1 {
			matches = "1 match"
		}
		what := fmt.Sprintf("The schedd finds no job for %s, which was matched for job %s", t.first.Slot, t.first.Job)
		if t.first.Refusal != nil {
			what = fmt.Sprintf("%s is matched to job %s, and then refuses it because %v", t.first.Slot, t.first.Job, t.first.Refusal)
		}
		notes = append(notes, Note{Kind: WastedMatch, Count: t.count, Cure: t.cure, Message: fmt.Sprintf("HTCondor wastes %s. %s.", matches, what)})
	}
	return notes
}

func (l *wasteLog) cureWaste(w matchmaking.Waste) Cure {
	r := w.Refusal
	switch {
	case r == nil:
		return l.cureDropped(w)
	case r.Cause == matchmaking.SlotClaimed:
		return cure("A startd with no RANK ranks a claim by the job's own Rank, which the negotiator does not expect.", "RANK = 0")
	}
	names := l.namesIn(r.Clause, r.My)
	if usage := withPrefix(names, usagePrefix); usage != "" && r.Value.Kind() == classad.UndefinedKind {
		return cureUnguarded(usage)
	}
	consuming := hasConsumptionPolicy(l.slot(w.Slot))
	if size := withPrefix(names, "consumption"); consuming && size != "" {
		if c := l.cureSize(w, size[len("consumption"):]); c.Advice != "" {
			return c
		}
	}
	const stale = "Within a cycle a consumption policy matches on a slot ad that has gone stale. One claim a cycle stops that, but fills machines slowly."
	const count = "The new dynamic slot counts itself in TotalSlots, and its parent does not count it. " +
		"In START, write (TotalSlots + (PartitionableSlot =?= true)) in place of TotalSlots."
	isNewSlot, counts := r.Cause == matchmaking.NewSlotRequirements, slices.ContainsFunc(names, classad.NewName("TotalSlots").Equal)
	switch {
	case counts && consuming:
		return cure(count+" "+stale, oneClaim)
	case counts && isNewSlot:
		return cure(count)
	case isNewSlot:
		return cure("START is tested again on the new dynamic slot, which has the job's size. In START, write (DynamicSlot =?= true || ...) around this clause.")
	case consuming:
		return cure(stale, oneClaim)
	}
	return cure("The startd sees other ads than the negotiator did, and no knob is known to stop that.")
}

// cureDropped is for a match that the schedd found no job for.
func (l *wasteLog) cureDropped(w matchmaking.Waste) Cure {
	if hasLimitsExpr(w.Ad) {
		return cure("The job's ConcurrencyLimits is an expression, which the schedd cannot compare with the match's. " +
			"Submit with concurrency_limits in place of concurrency_limits_expr.")
	}
	slot := l.slot(w.Slot)
	if !l.searched {
		l.searched = true
		// The match that such a job cannot take goes to another, whose own is then spare.
		for i := 0; i < len(l.jobs) && l.culprit == ""; i++ {
			l.culprit = l.unguarded(l.jobs[i], slot)
		}
	}
	if usage := cmp.Or(l.unguarded(w.Ad, slot), l.unguarded(slot, w.Ad), l.culprit); usage != "" {
		return cureUnguarded(usage)
	}
	return cure("The schedd has given the job another match, or has none that fits the slot as it sees it. No knob is known to stop that.")
}

// unguarded returns the attribute of the negotiator's without which my's
// Requirements are undefined, or "".
func (l *wasteLog) unguarded(my, target *classad.Ad) string {
	requirements, _ := my.Lookup("Requirements")
	if v, _ := l.env.Eval(requirements, my, target); v.Kind() != classad.UndefinedKind {
		return ""
	}
	return withPrefix(l.namesIn(requirements, my), usagePrefix)
}

func cureUnguarded(name string) Cure {
	return cure(fmt.Sprintf("Only the negotiator knows %s. Write (isUndefined(%[1]s) || ...) around the clause that reads it.", name))
}

// cureSize is for a startd that has less of a resource than a claim needs,
// although the negotiator kept count. It returns no advice if it finds no cause.
func (l *wasteLog) cureSize(w matchmaking.Waste, resource string) Cure {
	own, _ := l.consumption(w.Slot, resource, w.Ad)
	counted, rounded := l.undercounted(w.Slot, resource)
	var c Cure
	switch {
	case own != math.Trunc(own) || counted != math.Trunc(counted):
		c = cure(fmt.Sprintf("The negotiator counts fractions of %s, and the startd does not. Write ceiling(...) around CONSUMPTION_%s.",
			resource, strings.ToUpper(resource)))
	case rounded:
		c = cure("The startd rounds requests up before it applies the consumption policy, and so gives out more than the negotiator counted.",
			"MODIFY_REQUEST_EXPR_REQUESTCPUS = RequestCpus",
			"MODIFY_REQUEST_EXPR_REQUESTMEMORY = RequestMemory",
			"MODIFY_REQUEST_EXPR_REQUESTDISK = RequestDisk")
	}
	if !l.predict.NoLeftovers {
		c.Advice = strings.TrimSpace(c.Advice + " The schedd claims leftovers that the negotiator has promised to other jobs.")
		c.Config = append(c.Config, noLeftovers)
	}
	return c
}

// undercounted finds a job that started on the slot with more of a resource than
// its consumption, and returns that consumption.
func (l *wasteLog) undercounted(slot, resource string) (size float64, found bool) {
	key := [2]string{slot, resource}
	if _, asked := l.undercounts[key]; !asked {
		l.undercounts[key] = nil
		for _, start := range l.startsOn[slot] {
			if size, known := l.consumption(slot, resource, start.Ad); known && size < start.Resources.Get(resource).Float64() {
				l.undercounts[key] = &size
				break
			}
		}
	}
	if size := l.undercounts[key]; size != nil {
		return *size, true
	}
	return 0, false
}

func (l *wasteLog) consumption(slot, resource string, job *classad.Ad) (size float64, known bool) {
	v, _ := l.env.Attr("Consumption"+resource, l.slot(slot), job)
	return v.Number()
}

// namesIn returns the attributes that x mentions, directly or not. If that takes
// too long there are none, and the cure is the general one.
func (l *wasteLog) namesIn(x classad.Expr, my *classad.Ad) []classad.Name {
	refs, _ := l.env.References(x, my)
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
