// Package policy turns an HTCondor configuration into a [matchmaking.Policy].
//
// A pool's policy is in two places. The negotiator's and the schedd's knobs become
// the fields of a Policy; the startd's, such as START and CONSUMPTION_*, are
// attributes of slot ads. [Read] gives the first, and [Apply] both. [Gaps] names
// what HTCondor would act on and a Policy does not.
package policy

import (
	"slices"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/matchmaking"
	"github.com/classads-go/classads/matchmaking/config"
	"github.com/classads-go/classads/matchmaking/startd"
)

// A Site is a configuration, applied to some slots.
type Site struct {
	// Policy is strict. To predict HTCondor instead, use [Site.Predicting].
	Policy matchmaking.Policy

	// Prediction holds the knobs that only a prediction follows.
	Prediction matchmaking.Prediction

	// Slots are the slot ads, with the knobs that the configuration sets in place
	// of what they said.
	Slots []*classad.Ad

	// Notes name the knobs that replaced what the ads said, those that cannot
	// reshape the ads, and those that HTCondor passes over.
	Notes []classad.Warning

	// Warnings are all that the configuration's author should hear: the Notes, and
	// then [Unmodelled]. A caller that reports [Gaps] needs only the Notes.
	Warnings []classad.Warning
}

// Predicting returns the policy under which a cycle gives what HTCondor would start.
func (s *Site) Predicting() matchmaking.Policy {
	p := s.Policy
	p.Predict = new(s.Prediction)
	return p
}

// Read is [Apply] with no slots.
func Read(cfg *config.Config) (*Site, error) { return Apply(cfg, nil) }

// Apply reads the policy from a configuration, and lays the startd's part of it
// over the slots. An error in the configuration is a [*config.Error].
func Apply(cfg *config.Config, slots []*classad.Ad) (*Site, error) {
	site := &Site{}
	var err error
	site.Slots, site.Notes, err = startd.Reconfigure(cfg, slots)
	if err != nil {
		return nil, err
	}
	r := &reading{cfg: cfg}
	negotiator, machine := r.knobsOf(cfg.For("NEGOTIATOR")), r.knobsOf(cfg.For("STARTD"))
	site.Policy = negotiator.policy()
	site.Policy.Env, site.Policy.Release = r.env(), cfg.Release()
	site.Policy.Schedd = r.schedds()
	site.Policy.SlotRounding = r.rounding(site.Slots)
	site.Policy.JobAttrs = machine.union("STARTD_JOB_ATTRS", "STARTD_JOB_EXPRS", "SYSTEM_STARTD_JOB_ATTRS")
	site.Policy.SlotAttrs = machine.union("STARTD_SLOT_ATTRS", "STARTD_SLOT_EXPRS", "SYSTEM_STARTD_SLOT_ATTRS")
	site.Prediction = matchmaking.Prediction{
		NoLeftovers:          !r.knobsOf(cfg.For("SCHEDD")).flag("CLAIM_PARTITIONABLE_LEFTOVERS", true),
		NoStartdLeftovers:    !machine.flag("CLAIM_PARTITIONABLE_LEFTOVERS", true),
		NoCache:              !negotiator.flag("NEGOTIATOR_MATCHLIST_CACHING", true),
		DepthFirst:           negotiator.flag("NEGOTIATOR_DEPTH_FIRST", false),
		LooseQuotas:          !negotiator.flag("NEGOTIATOR_STRICT_ENFORCE_QUOTA", true),
		UnstableRequirements: !negotiator.flag("PREEMPTION_REQUIREMENTS_STABLE", true),
		UnstableRank:         !negotiator.flag("PREEMPTION_RANK_STABLE", true),
		// The negotiator can order by priority only what the schedd reports that way.
		GlobalJobPrios: negotiator.flag("USE_GLOBAL_JOB_PRIOS", false) &&
			r.knobsOf(cfg.For("SCHEDD")).flag("USE_GLOBAL_JOB_PRIOS", false),
	}
	machine.doubtQuotes()
	negotiator.doubtQuotes()
	if r.err != nil {
		return nil, r.err
	}
	site.Notes = append(site.Notes, r.notes...)
	site.Notes = append(site.Notes, noteOfShapes(cfg, slots)...)
	site.Warnings = slices.Concat(site.Notes, Unmodelled(cfg))
	return site, nil
}
