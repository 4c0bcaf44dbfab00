package condor

import (
	"slices"

	"github.com/classads-go/classads/matchmaking/internal/account"
	"github.com/classads-go/classads/matchmaking/internal/faults"
	"github.com/classads-go/classads/matchmaking/internal/judge"
	"github.com/classads-go/classads/matchmaking/internal/queue"
	"github.com/classads-go/classads/matchmaking/model"
)

type overrunKey struct {
	submitter *account.Submitter
	cause     model.Cause
	name      string
	route     model.Route
}

// noteOverrun logs a claim that is about to exceed a limit, a quota, a ceiling, or a clause
// on the submitter's usage.
func (c *claiming) noteOverrun(m *match, o *judge.Offer) {
	refusal, route := c.exceeded(m, o)
	if refusal == nil {
		return
	}
	if m.leftover {
		route = model.ByLeftovers
	}
	key := overrunKey{m.job.Submitter, refusal.Cause, refusal.Name, route}
	at, known := c.overruns[key]
	if !known {
		at = len(c.log.Overruns)
		c.overruns[key], refusal.Slot = at, m.slot.Name()
		overrun := model.Overrun{Submitter: m.job.Submitter.Name, Refusal: refusal, Route: route, Cure: cureFor(route)}
		c.log.Overruns = append(c.log.Overruns, overrun)
	}
	c.log.Overruns[at].Jobs = append(c.log.Overruns[at].Jobs, m.job.ID())
}

// exceeded returns the bound that an offer exceeds, if any, and how a match could have come
// to be made all the same.
func (c *claiming) exceeded(m *match, o *judge.Offer) (*model.Refusal, model.Route) {
	table, submitter := c.table, m.job.Submitter
	if m.slot.Holder() == nil {
		if refusal := table.Ledger.CheckLimits(o.Limits); refusal != nil {
			return refusal, model.ByMatch
		}
	}
	if refusal := table.CheckBounds(account.StandingBounds(submitter), o); refusal != nil {
		return refusal, model.ByMatch
	}
	if !table.Judge.ReadsStanding() {
		return nil, model.ByMatch
	}
	table.Judge.Request(&c.request, m.job, m.job.Ad, submitter.Group)
	v := table.Judge.Match(judge.Question{Request: &c.request, Slot: m.slot})
	switch {
	case v.Takes || !slices.ContainsFunc(v.ClauseReads, queue.MayBeStanding):
		return nil, model.ByMatch
	case table.Policy.Predict.NoCache:
		return v.Why(), model.ByMatch
	}
	return v.Why(), model.ByCache
}

func cureFor(route model.Route) string {
	switch route {
	case model.ByCache:
		return string(faults.NoCache)
	case model.ByLeftovers:
		return string(faults.NoLeftovers)
	}
	return ""
}
