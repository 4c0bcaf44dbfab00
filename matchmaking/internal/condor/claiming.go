package condor

import (
	"slices"

	"github.com/classads-go/classads/matchmaking/internal/ads"
	"github.com/classads-go/classads/matchmaking/internal/deal"
	"github.com/classads-go/classads/matchmaking/internal/inventory"
	"github.com/classads-go/classads/matchmaking/internal/judge"
	"github.com/classads-go/classads/matchmaking/internal/queue"
	"github.com/classads-go/classads/matchmaking/model"
)

// claiming is the part of a cycle that follows negotiation.
type claiming struct {
	table   *deal.Table
	schedds *schedds
	startd  *startd
	log     *deal.Log

	// heirs has the schedd that first claimed each slot's leftovers.
	heirs map[*inventory.Slot]*queue.Schedd

	overruns map[overrunKey]int // positions in the log
	request  judge.Request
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
		if !c.hasLeftovers(m.slot) || m.job.Schedd.IsFull() {
			continue
		}
		if r := ss.runFor(m.run.Line, m.slot, ""); r != nil {
			ss.assign(match{run: r, slot: m.slot, leftover: true}, 0)
		}
	}
}

// hasLeftovers reports whether the schedd is sent what a claim leaves of a slot. Under a
// consumption policy, the startd's own setting does not count.
func (c *claiming) hasLeftovers(s *inventory.Slot) bool {
	settings := c.table.Policy.Predict
	startdSends := !settings.NoStartdLeftovers || s.Family().Style == inventory.ByConsumption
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

	v := c.startd.consider(m.job, m.slot)
	if fault := c.startd.request.Fault; fault != nil {
		c.schedds.queue.Refuse(m.job, fault)
		return false
	}
	if !v.Takes {
		return c.refuse(m, v.Why())
	}
	if missing := missingSubstitution(c.table.Inventory, m.job.Ad, m.slot); missing != "" {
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

// lostRace refuses a claim on leftovers that another schedd has claimed. A slot has one
// claim id for its leftovers, and gives the same one to every schedd that asks.
func (c *claiming) lostRace(m *match) *model.Refusal {
	if !m.leftover || !c.schedds.queue.NamesSchedds() {
		return nil
	}
	if heir := c.heirs[m.slot]; heir != nil && heir != m.job.Schedd {
		return &model.Refusal{Cause: model.LeftoversTaken, Slot: m.slot.Name(), Name: heir.Name}
	}
	c.heirs[m.slot] = m.job.Schedd
	return nil
}
