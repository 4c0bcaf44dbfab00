package forecast

import (
	"slices"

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
