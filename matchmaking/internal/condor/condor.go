// Package condor is the dealer that does as HTCondor would, mistakes included.
//
// In HTCondor three parties decide in turn, and each sees different ads. The negotiator
// makes matches on its own copy of the slots. A schedd puts a job on each match. The
// startd accepts or refuses the claim, and only then splits the slot.
package condor

import (
	"github.com/classads-go/classads/matchmaking/internal/deal"
	"github.com/classads-go/classads/matchmaking/internal/inventory"
	"github.com/classads-go/classads/matchmaking/internal/judge"
	"github.com/classads-go/classads/matchmaking/internal/queue"
	"github.com/classads-go/classads/matchmaking/internal/share"
	"github.com/classads-go/classads/matchmaking/internal/supply"
	"github.com/classads-go/classads/matchmaking/model"
)

// defaultMaxRunning is MAX_JOBS_RUNNING on a schedd with 10,000 MB or more (param_info.in).
const defaultMaxRunning = 10_000

// Rules returns the rules under which the layers below imitate HTCondor.
func Rules(p *model.Prediction) deal.Rules {
	return deal.Rules{
		Queue:     queue.Rules{MaxRunning: defaultMaxRunning, RunsByPrio: p.GlobalJobPrios},
		Inventory: inventory.Rules{IgnoresPartialConsumption: true, BorrowsJobRank: true, ForgetsHiddenClaims: true},
		Judge: judge.Rules{
			WholeSlotCost: true, TrustsRequirements: true, Float32Ranks: true,
			EvictsAmountsOnly: true, TruncatesRounding: true, IgnoresRequire: true,
		},
		Share: share.Rules{
			LeavesRemainder: true, LeaversStayOut: true, WholePies: true, FloorsIgnoreUsage: true,
			CountsPassesTwice: true, NoGapNoPie: true, LooseQuotas: p.LooseQuotas,
		},
		FixedPoolSize: true,
	}
}

// A Dealer is a [deal.Dealer] for a table that has the [Rules].
type Dealer struct {
	table      *deal.Table
	negotiator negotiator
	schedds    schedds
	startd     startd
	log        *deal.Log
}

// New returns a dealer for a queue.
func New(t *deal.Table, q *queue.Queue) *Dealer {
	d := &Dealer{table: t, startd: startd{table: t}}
	d.schedds.init(t, q)
	d.negotiator = negotiator{table: t, settings: t.Policy.Predict, schedds: &d.schedds, sieve: t.Index.NewSieve()}
	return d
}

// Begin starts a cycle.
func (d *Dealer) Begin() []*share.Party {
	d.log = &deal.Log{}
	d.negotiator.begin()
	return d.schedds.begin(d.log)
}

// Serve gives a party its turn with the negotiator.
func (d *Dealer) Serve(t *share.Turn) bool { return d.negotiator.serve(t) }

// Finish has the schedds claim what they were matched with.
func (d *Dealer) Finish() *deal.Log {
	d.negotiator.finish()
	c := claiming{table: d.table, schedds: &d.schedds, startd: &d.startd, log: d.log}
	c.claimAll()
	return d.log
}

// Request starts an attempt for a job as the negotiator sees it.
func (d *Dealer) Request(r *queue.Request, job *queue.Job) {
	d.table.Judge.Request(r, job, d.schedds.sorter.Visible(job.Ad), job.Submitter.Group)
}

// Confirm puts an offer to the slot's startd.
func (d *Dealer) Confirm(r *queue.Request, o *judge.Offer) *model.Refusal {
	slot := o.Slot
	if o.Emptied != nil {
		slot = d.table.Inventory.TrialWithout(o.Slot, o.Victims)
	}
	v, _ := d.startd.consider(r.Job, slot)
	d.table.Index.Rely(v.Reads)
	if !v.Takes {
		return v.Why()
	}
	o.Cut, o.Cost, o.Limits = v.Offer.Cut, v.Offer.Cost, v.Offer.Limits
	return nil
}

// CrowdedOut reports whether a job's schedd had no room to offer it in the last cycle.
func (d *Dealer) CrowdedOut(job *queue.Job) bool {
	first := d.schedds.cutOff[job.Line]
	return first != nil && queue.Compare(first, job) <= 0
}

// Exhausted returns why the negotiator would not match a slot again in its last cycle.
func (d *Dealer) Exhausted(s *inventory.Slot) *model.Refusal {
	matches := d.negotiator.matchesOf(s)
	switch {
	case matches < claimsOf(s):
		return nil
	case s.Family().Style == supply.ByConsumption:
		return &model.Refusal{Cause: model.NumClaims, Slot: s.Name(), Have: model.AmountOf(float64(matches))}
	}
	return &model.Refusal{Cause: model.SplitOnce, Slot: s.Name()}
}
