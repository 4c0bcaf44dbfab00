package condor

import (
	"slices"

	"github.com/classads-go/classads/matchmaking/internal/ads"
	"github.com/classads-go/classads/matchmaking/internal/deal"
	"github.com/classads-go/classads/matchmaking/internal/exprs"
	"github.com/classads-go/classads/matchmaking/internal/inventory"
	"github.com/classads-go/classads/matchmaking/internal/queue"
	"github.com/classads-go/classads/matchmaking/internal/supply"
	"github.com/classads-go/classads/matchmaking/model"
)

// claiming is the part of a cycle that follows negotiation.
type claiming struct {
	table   *deal.Table
	schedds *schedds
	startd  *startd
	log     *deal.Log

	// heirs has the schedd that last claimed a part of each slot.
	heirs map[*inventory.Slot]*queue.Schedd

	// unused are the dynamic slots that were made for jobs which they then refused to run.
	unused []unusedClaim

	overruns map[overrunKey]int // positions in the log
	request  queue.Request
}

type unusedClaim struct {
	match
	claim   *inventory.Claim
	refusal *model.Refusal
}

// claimAll sends each match to its startd. A claim on leftovers joins the end of the line,
// so machines fill side by side.
func (c *claiming) claimAll() {
	c.heirs, c.overruns = map[*inventory.Slot]*queue.Schedd{}, map[overrunKey]int{}
	ss := c.schedds
	c.log.Grants = slices.Grow(c.log.Grants, len(ss.matched))
	for i := 0; i < len(ss.matched) && !c.table.Halted(); i++ {
		c.table.Evaluator.Spend(ads.StepsPerAd)
		m := ss.matched[i]
		if !c.claim(&m) {
			m.job.CountStopped()
			continue
		}
		if c.schedds.queue.NamesSchedds() {
			c.heirs[m.slot] = m.job.Schedd
		}
		if !c.hasLeftovers(m.slot) || m.job.Schedd.IsFull() || c.isUsedUp(&m) {
			continue
		}
		if r := ss.runFor(m.run.Line, m.slot, "", 0); r != nil {
			ss.assign(match{run: r, slot: m.slot, leftover: true}, 0)
		}
	}
	for _, u := range c.unused {
		c.table.Inventory.Release(u.claim)
		c.refuse(&u.match, u.refusal)
		u.job.CountStopped()
	}
}

// isUsedUp reports whether a match has left its slot with nothing for any job, which spares the
// search through the line that would otherwise end each filling.
func (c *claiming) isUsedUp(m *match) bool {
	if m.slot.HasCpus() || exprs.Has(m.slot.Base(), ads.NegotiatorRequirements) {
		return false
	}
	c.table.Judge.BareRequest(&c.request, m.job)
	return c.table.Judge.RefusesAll(&c.request, m.slot)
}

// hasLeftovers reports whether the schedd is sent what a claim leaves of a slot. Under a
// consumption policy, the startd's own setting does not count.
func (c *claiming) hasLeftovers(s *inventory.Slot) bool {
	settings := c.table.Policy.Predict
	startdSends := !settings.NoStartdLeftovers || s.Family().Style == supply.ByConsumption
	return s.IsPartitionable() && startdSends && !settings.NoLeftovers
}

// claim makes the claim for a match, and reports whether it was accepted.
func (c *claiming) claim(m *match) bool {
	if refusal := c.lostRace(m); refusal != nil {
		return c.refuse(m, refusal)
	}
	// The startd evicts before it looks at the job.
	c.table.Inventory.Release(m.victims...)
	c.log.Evicted = append(c.log.Evicted, m.victims...)

	v, claimed := c.startd.consider(m.job, m.slot)
	if fault := c.startd.request.Fault; fault != nil {
		c.schedds.queue.Refuse(m.job, fault)
		return false
	}
	if !v.Takes && claimed && m.slot.IsPartitionable() {
		// The job is refused only after its schedd has gone on to the leftovers.
		refusal := v.Why()
		claim, _ := c.table.Inventory.Grant(m.job, &v.Offer.Deal)
		c.unused = append(c.unused, unusedClaim{*m, claim, refusal})
		return true
	}
	if !v.Takes {
		return c.refuse(m, v.Why())
	}
	if missing := c.schedds.substituter.missing(m.job.Ad, m.slot); missing != "" {
		m.job.Withheld = &model.Refusal{Cause: model.Held, Slot: m.slot.Name(), Name: missing}
		c.schedds.waste(m.job, m.slot, m.job.Withheld)
		c.log.Held = append(c.log.Held, m.job)
		return false
	}
	c.noteOverrun(m, &v.Offer)
	c.log.Grant(c.table, m.job, &v.Offer, m.victims).Leftover = m.leftover
	return true
}

func (c *claiming) refuse(m *match, refusal *model.Refusal) bool {
	c.schedds.waste(m.job, m.slot, refusal)
	m.run.PutBack(m.job)
	return false
}

// lostRace refuses a claim on leftovers that another schedd has had since. Each claim gives
// what is left a new claim id, and only the newest is good (Resource.cpp). Claims are taken
// to arrive in the order of their matches, which real ones do more often than not.
func (c *claiming) lostRace(m *match) *model.Refusal {
	if heir := c.heirs[m.slot]; m.leftover && heir != nil && heir != m.job.Schedd {
		return &model.Refusal{Cause: model.LeftoversTaken, Slot: m.slot.Name(), Name: heir.Name}
	}
	return nil
}
