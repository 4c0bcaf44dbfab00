package matchmaking

import (
	"slices"

	"github.com/classads-go/classads/classad"
)

// A Waste is a match of HTCondor's that starts no job.
type Waste struct {
	Job  string      `json:"job"`
	Slot string      `json:"slot"`
	Ad   *classad.Ad `json:"-"` // the job's

	// Refusal is the startd's. It is nil if the schedd dropped the match, having no
	// job that matches the slot without what only the negotiator knows.
	Refusal *Refusal `json:"-"`
}

// An Overrun is jobs that HTCondor starts past a bound that a strict cycle keeps.
type Overrun struct {
	Submitter string   `json:"submitter"`
	Jobs      []string `json:"jobs"`

	// Refusal is why a strict cycle would not have started the first of them.
	Refusal *Refusal `json:"-"`

	// Cure is the line of configuration that stops it, or "" if none does.
	Cure string `json:"cure,omitempty"`
}

const (
	cureLeftovers = "CLAIM_PARTITIONABLE_LEFTOVERS = False"
	cureCache     = "NEGOTIATOR_MATCHLIST_CACHING = False"
)

func (p *prediction) waste(j *job, s *slot, refusal *Refusal) {
	p.result.Wasted = append(p.result.Wasted, Waste{Job: j.id(), Slot: s.name, Ad: j.ad, Refusal: refusal})
}

// noteOverruns records a claim that is about to exceed a limit, a quota, a
// ceiling, or a clause on the submitter's usage.
func (p *prediction) noteOverruns(m *match, o *offer) {
	s, cure := m.job.submitter, ""
	switch {
	case o.slot.holder == nil && !p.withinLimits(o.limits):
	case !p.within(standingBounds(s), o.cost, o.ending()):
	case p.reads.everStanding && p.breaksUsageClause(m.job, o.slot):
		if !p.NoCache {
			cure = cureCache
		}
	default:
		return
	}
	if m.leftover {
		cure = cureLeftovers
	}
	overruns := p.result.Overruns
	key := overrunKey{s, p.refusal.Cause, p.refusal.Name, cure}
	i, ok := p.overruns[key]
	if !ok {
		i = len(overruns)
		p.overruns[key] = i
		overruns = append(overruns, Overrun{Submitter: s.name, Refusal: p.refusalBy(o.slot), Cure: cure})
	}
	overruns[i].Jobs = append(overruns[i].Jobs, m.job.id())
	p.result.Overruns = overruns
}

type overrunKey struct {
	submitter  *submitter
	cause      Cause
	name, cure string
}

// breaksUsageClause reports whether the pair would fail to match, for what the
// job's submitter now uses.
func (p *prediction) breaksUsageClause(j *job, s *slot) bool {
	r := p.newRequest(j, j.submitter.group)
	pair := p.pair(&r, s, nil)
	return !p.matches(&pair) && slices.ContainsFunc(p.reads.job, isStanding)
}
