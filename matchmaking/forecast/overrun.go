package forecast

import (
	"fmt"
	"slices"

	"github.com/classads-go/classads/internal/words"
	"github.com/classads-go/classads/matchmaking"
)

func (f *Forecast) overrunNotes() []Note {
	type key struct {
		cause matchmaking.Cause
		cure  string
	}
	var alike groups[key, []matchmaking.Overrun]
	for _, overrun := range f.overruns {
		k := key{overrun.Refusal.Cause, overrun.Cure}
		if isClause(overrun.Refusal) {
			k.cure = "" // leftovers and the cache overrun one quota together
		}
		group := alike.at(k)
		*group = append(*group, overrun)
	}
	var notes []Note
	for _, group := range alike.list {
		count, submitters := 0, map[string]bool{}
		for _, overrun := range group {
			count += len(overrun.Jobs)
			submitters[overrun.Submitter] = true
		}
		first, whose := group[0], group[0].Submitter
		if len(submitters) > 1 {
			whose = words.Count(len(submitters), "submitter")
		}
		notes = append(notes, Note{Kind: Overrun, Count: count, Cure: f.cureOverruns(group), Message: fmt.Sprintf(
			"HTCondor overruns a %s by %s of %s. It starts job %s although %v.",
			boundName(first.Refusal.Cause), words.Count(count, "job"), whose, first.Jobs[0], first.Refusal)})
	}
	return notes
}

func isClause(r *matchmaking.Refusal) bool { return r.My != nil }

func boundName(cause matchmaking.Cause) string {
	switch cause {
	case matchmaking.ConcurrencyLimit:
		return "limit"
	case matchmaking.Ceiling:
		return "ceiling"
	}
	return "quota"
}

func (f *Forecast) cureOverruns(alike []matchmaking.Overrun) Cure {
	const leftovers = "The schedd puts jobs on a slot's leftovers without asking the negotiator, which keeps the count."
	const cache = "The negotiator goes on with its cached candidates without testing Requirements again."
	o := alike[max(slices.IndexFunc(alike, func(o matchmaking.Overrun) bool { return o.Cure == noLeftovers }), 0)]
	switch {
	case o.Cure == "":
		return cure("The negotiator lets a last match cross the line, and no knob stops that.")
	case o.Cure != noLeftovers:
		return cure(cache, o.Cure)
	case isClause(o.Refusal) && !f.policy.Predict.NoCache:
		return cure(leftovers+" Its cached candidates overrun such a quota too.", noLeftovers, noCache)
	case o.Refusal.Cause == matchmaking.ConcurrencyLimit: // or the job would have had no leftovers
		return cure("The job's ConcurrencyLimits is an expression, which the schedd takes for no limit at all. "+leftovers, noLeftovers)
	}
	return cure(leftovers, noLeftovers)
}
