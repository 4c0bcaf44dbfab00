package forecast

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/matchmaking"
)

// A Cure is how to stop what a [Note] describes.
type Cure struct {
	// Advice gives the cause, and any change that is not in Config.
	Advice string `json:"advice"`

	// Config are lines to add to the configuration.
	Config []string `json:"config"`
}

func cure(advice string, config ...string) Cure {
	return Cure{Advice: advice, Config: append([]string{}, config...)}
}

const (
	noLeftovers = "CLAIM_PARTITIONABLE_LEFTOVERS = False"
	noCache     = "NEGOTIATOR_MATCHLIST_CACHING = False"
	oneClaim    = "NUM_CLAIMS = 1"
)

func cureSlowStart() Cure {
	return cure("Under a consumption policy the negotiator splits slots itself, and starts them all at once.",
		"CONSUMPTION_POLICY = True")
}

func (f *Forecast) cureOverrun(o matchmaking.Overrun) Cure {
	const leftovers = "The schedd puts jobs on a slot's leftovers without asking the negotiator, which keeps the count."
	const cache = "The negotiator goes on with its cached candidates without testing Requirements again."
	isClause := o.Refusal.My != nil
	switch {
	case o.Cure == "":
		return cure("The negotiator lets a last match cross the line, and no knob stops that.")
	case o.Cure != noLeftovers:
		return cure(cache, o.Cure)
	case isClause && !f.policy.Predict.NoCache:
		return cure(leftovers+" Without leftovers, its cached candidates would overrun the quota too.", noLeftovers, noCache)
	case o.Refusal.Cause == matchmaking.ConcurrencyLimit: // or the job would have had no leftovers
		return cure("The job's ConcurrencyLimits is an expression, which the schedd takes for no limit at all. "+leftovers, noLeftovers)
	}
	return cure(leftovers, noLeftovers)
}

func (f *Forecast) cureWaste(w matchmaking.Waste) Cure {
	r := w.Refusal
	switch {
	case r == nil:
		return f.cureDropped(w)
	case r.Cause == matchmaking.SlotClaimed:
		return cure("A startd with no RANK ranks a claim by the job's own Rank, which the negotiator does not expect.", "RANK = 0")
	}
	names := f.namesIn(r.Clause, r.My)
	if usage := withPrefix(names, "submitt"); usage != "" {
		return cureUnguarded(usage)
	}
	consuming := hasConsumptionPolicy(f.slot(w.Slot))
	if size := withPrefix(names, "consumption"); consuming && size != "" {
		return f.cureSize(r, size[len("consumption"):])
	}
	const stale = "Within a cycle a consumption policy matches on a slot ad that has gone stale. One claim a cycle stops that, but fills machines slowly."
	const count = "The new dynamic slot counts itself in TotalSlots, and its parent does not count it. " +
		"In START, write (TotalSlots + (PartitionableSlot =?= true)) in place of TotalSlots."
	isNewSlot, counts := r.Cause == matchmaking.NewSlotRequirements, withPrefix(names, "totalslots") != ""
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
func (f *Forecast) cureDropped(w matchmaking.Waste) Cure {
	job, requirements := w.Ad, classad.Ref(classad.NewName("Requirements"))
	if hasLimitsExpr(job) {
		return cure("The job's ConcurrencyLimits is an expression, which the schedd cannot compare with the match's. Submit with concurrency_limits in place of concurrency_limits_expr.")
	}
	names := slices.Concat(f.namesIn(requirements, job), f.namesIn(requirements, f.slot(w.Slot)))
	if usage := withPrefix(names, "submitt"); usage != "" {
		return cureUnguarded(usage)
	}
	return cure("The schedd gave the jobs to other matches, or they do not match the slot as it sees it. No knob is known to stop that.")
}

func cureUnguarded(name string) Cure {
	return cure(fmt.Sprintf("Only the negotiator knows %s. Write (isUndefined(%[1]s) || ...) around the clause that reads it.", name))
}

// cureSize is for a startd that has less of a resource than the negotiator thought.
func (f *Forecast) cureSize(r *matchmaking.Refusal, resource string) Cure {
	size, _ := f.policy.Env.Attr("Consumption"+resource, r.My, r.Target)
	if n, ok := size.Number(); ok && n != math.Trunc(n) {
		return cure(fmt.Sprintf("The negotiator counts fractions of %s, and the startd does not. Write ceiling(...) around CONSUMPTION_%s.",
			resource, strings.ToUpper(resource)))
	}
	return cure("The startd rounds requests up before it applies the consumption policy, and so gives out more than the negotiator counted.",
		"MODIFY_REQUEST_EXPR_REQUESTCPUS = RequestCpus",
		"MODIFY_REQUEST_EXPR_REQUESTMEMORY = RequestMemory",
		"MODIFY_REQUEST_EXPR_REQUESTDISK = RequestDisk")
}

// namesIn returns the attributes that x mentions, directly or not. If that takes
// too long there are none, and the cure is the general one.
func (f *Forecast) namesIn(x classad.Expr, my *classad.Ad) []classad.Name {
	refs, _ := f.policy.Env.References(x, my)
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
