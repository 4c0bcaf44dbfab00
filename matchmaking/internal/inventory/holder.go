package inventory

import (
	"cmp"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/matchmaking/internal/ads"
	"github.com/classads-go/classads/matchmaking/internal/exprs"
	"github.com/classads-go/classads/matchmaking/model"
	"github.com/classads-go/classads/matchmaking/release"
)

// This file has the rows of the table in derived.go that show a slot's holder.

func hasUnpublishedClaim(_ *Inventory, p *Partial) bool {
	c := p.claim
	return c != nil && (!c.published || c.successor != nil && !c.successor.published)
}

func writeHolder(inv *Inventory, p *Partial, _ Part) {
	c := p.claim
	if next := c.successor; next != nil {
		inv.set(
			ads.Text(ads.Activity, "Retiring"),
			ads.Text(ads.PreemptingUser, next.Submitter.Name),
			ads.Text(ads.PreemptingJobID, next.JobID()),
			ads.Text(ads.PreemptingConcurrencyLimits, next.Limits.Text),
		)
		return
	}
	inv.settle(p)
	job := inv.evaluator.Fields(c.job.Ad)
	user := inv.ledger.Qualify(job.Text(ads.User, ads.Owner), "")
	for _, name := range inv.printer.jobAttrs {
		if x, ok := c.job.Ad.Get(name); ok {
			inv.set(ads.Attr(name, x))
		}
	}
	inv.set(
		ads.Text(ads.State, "Claimed"),
		ads.Text(ads.Activity, "Busy"),
		ads.Text(ads.RemoteUser, user),
		ads.Text(ads.RemoteOwner, user),
		ads.Text(ads.JobID, c.job.LocalID()),
		ads.Int(ads.JobStart, c.since),
		ads.Int(ads.EnteredCurrentState, cmp.Or(c.entered, c.since)),
		ads.Int(ads.EnteredCurrentActivity, c.since),
		ads.Real(ads.CurrentRank, c.terms.rank),
		ads.Int(ads.RetirementTimeRemaining, int64(c.terms.retirement)),
	)
	if global := job.Text(ads.GlobalJobID); global != "" {
		inv.set(ads.Text(ads.GlobalJobID, global))
	}
	if c.Submitter.Name != user {
		inv.set(ads.Text(ads.AccountingGroup, c.Submitter.Name))
	}
	if c.Limits.Text != "" {
		inv.set(ads.Text(ads.ConcurrencyLimits, c.Limits.Text))
	}
}

// settle works out how the slot ranks its new job, and how long it lets it retire.
func (inv *Inventory) settle(p *Partial) {
	c := p.claim
	if c.terms.settled {
		return
	}
	// This is set first, since a policy that reads the slot's claim would otherwise recurse.
	c.terms.settled = true
	rank, _ := p.base.Get(ads.Rank)
	retirement, _ := p.base.Get(ads.MaxJobRetirementTime)
	slot, job := inv.evaluator.Fields(p.base), inv.evaluator.Fields(c.job.Ad)
	if !rank.IsConstant() || !retirement.IsConstant() || inv.BorrowsJobRank(rank) {
		slot.Ad = inv.printer.print(inv, p, Amounts|Count|Identity)
	}
	c.terms.rank = inv.RankOnClaim(slot.Ad, job.Ad)

	// The job may ask for less than the slot grants.
	granted := ads.NumberOrZero(slot.Eval(retirement, job.Ad))
	if asked := job.Number(ads.MaxJobRetirementTime, granted); asked < granted {
		granted = asked
	}
	c.terms.retirement = float64(int64(min(max(granted, 0), model.MaxAmount)))
	c.terms.readVacateTime(&slot)
}

// RankOnClaim returns the CurrentRank that a slot would give a job.
func (inv *Inventory) RankOnClaim(slot, job *classad.Ad) float64 {
	my, target := slot, job
	if rank, _ := slot.Get(ads.Rank); inv.BorrowsJobRank(rank) {
		my, target = job, slot
	}
	rank, _ := my.Get(ads.Rank)
	fields := inv.evaluator.Fields(my)
	return ads.NumberOrZero(fields.Eval(rank, target))
}

// BorrowsJobRank reports whether a slot with the given Rank takes the job's own instead.
// A startd with no RANK advertises 0.0.
func (inv *Inventory) BorrowsJobRank(rank classad.Expr) bool {
	return inv.rules.BorrowsJobRank && rank.Equal(classad.Real(0).Expr())
}

// age returns the seconds since a claim was granted or read.
func (inv *Inventory) age(c *Claim) int64 { return inv.evaluator.Now().Unix() - c.since }

func writeTimed(inv *Inventory, p *Partial, _ Part) {
	c := p.claim
	inv.settle(p)
	if c.job != nil || exprs.Has(p.base, ads.RetirementTimeRemaining) {
		inv.set(ads.Int(ads.RetirementTimeRemaining, int64(inv.RetirementLeft(c))))
	}
	before, known := ads.Literal(p.base, ads.TotalJobRunTime).Int()
	if known || exprs.Has(p.base, ads.JobStart) || c.job != nil {
		inv.set(ads.Int(ads.TotalJobRunTime, before+inv.age(c)))
	}
}

func writeHolderPriority(inv *Inventory, p *Partial, _ Part) {
	holder := p.claim.Submitter
	inv.set(ads.Real(ads.RemoteUserPrio, holder.ShownPriority.Value()))
	// Older releases lack RemoteUserFloor. With no release stated, a policy that reads it is taken
	// to be for one that has it.
	if stated := inv.policy.Release; stated == (release.Version{}) || stated.Has(release.RemoteUserFloor) {
		inv.set(ads.Int(ads.RemoteUserFloor, int64(holder.ShownFloor.Value())))
	}
	if inv.ledger.HasGroups() {
		inv.set(ads.Text(ads.RemoteGroup, holder.Group.Name))
	}
}

func writeHolderUsage(inv *Inventory, p *Partial, _ Part) {
	inv.set(ads.Real(ads.RemoteUserResourcesInUse, p.claim.Submitter.ShownUsage.Value()))
}

func writeGroupUsage(inv *Inventory, p *Partial, _ Part) {
	g := p.claim.Submitter.Group
	inv.set(
		ads.Real(ads.RemoteGroupResourcesInUse, g.ShownUsage.Value()),
		ads.Real(ads.RemoteGroupQuota, g.ShownQuota.Value()),
	)
}
