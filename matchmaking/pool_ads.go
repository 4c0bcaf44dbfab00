package matchmaking

import (
	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/matchmaking/internal/account"
	"github.com/classads-go/classads/matchmaking/internal/ads"
	"github.com/classads-go/classads/matchmaking/internal/deal"
	"github.com/classads-go/classads/matchmaking/internal/diagnose"
	"github.com/classads-go/classads/matchmaking/internal/exprs"
	"github.com/classads-go/classads/matchmaking/internal/inventory"
	"github.com/classads-go/classads/matchmaking/internal/queue"
	"github.com/classads-go/classads/matchmaking/internal/strict"
	"github.com/classads-go/classads/matchmaking/model"
)

// These are attributes that only a Pool writes in its slots' ads. PoolTaken is what claims
// have changed in the ad, and PoolDraining says that the machine is being drained.
var (
	namePoolTaken    = classad.NewName("PoolTaken")
	namePoolDraining = classad.NewName("PoolDraining")
)

func newPoolTable(policy Policy) (diagnose.Examiner, error) {
	// A pool has no queues, and no claim in it waits for a slot.
	policy.Schedd, policy.Preemption.Early = nil, false
	rules := deal.Rules{Queue: queue.Rules{PlainIDs: true}, Inventory: inventory.Rules{Live: true}}
	t, err := deal.NewTable(model.Policy(policy), rules)
	if err != nil {
		return diagnose.Examiner{}, err
	}
	t.Lay()
	return diagnose.Examiner{Table: t, Witness: strict.Witness{Table: t, IdleOnly: true}}, nil
}

// Ads returns the pool's whole state: its slots as a collector would list them,
// dynamic ones included, and an ad for each submitter that it remembers. From
// them, [NewPool] makes a pool that decides as this one does.
func (p *Pool) Ads() []*classad.Ad {
	p.enterNow()
	defer p.leave()
	all := p.slotAds()
	for _, s := range p.table.Ledger.Remembered(p.table.Evaluator.Now()) {
		all = append(all, s.Ad())
	}
	return all
}

func (p *Pool) slotAds() []*classad.Ad {
	inv := p.table.Inventory
	return inv.Ads(func(s *inventory.Slot, ad *classad.Ad) *classad.Ad {
		if taken := inv.Taken(s); len(taken) > 0 {
			ad = ad.With(ads.Attr(namePoolTaken, classad.Nested(classad.NewAd(taken...)).Expr()))
		}
		if s.Machine().IsDraining() {
			ad = ad.With(ads.Bool(namePoolDraining, true))
		}
		return ad
	})
}

// restore is the inverse of [Pool.Ads].
func restore(t diagnose.Examiner, all []*classad.Ad) error {
	var slots, changed []*classad.Ad
	var draining []int
	for _, ad := range all {
		if kind, _ := ads.Literal(ad, ads.MyType).Text(); kind == account.AdType {
			if err := t.Ledger.ReadSubmitter(t.Evaluator.Fields(ad), t.Evaluator.Now()); err != nil {
				return err
			}
			continue
		}
		if ads.Literal(ad, namePoolDraining).IsTrue() {
			draining = append(draining, len(slots))
		}
		if exprs.Has(ad, namePoolTaken) && !ads.Literal(ad, ads.DynamicSlot).IsTrue() {
			changed = append(changed, ad)
		}
		slots = append(slots, withoutPoolAttrs(ad))
	}
	t.Inventory.Load(slots)
	if problems := t.Inventory.TakeProblems(); len(problems) > 0 {
		return problems[0]
	}
	// These ads show what their claims left. Each is replaced by the ad as it was first given, with
	// the claims taken from it afresh, which is how the pool that wrote them kept it.
	for _, ad := range changed {
		if err := t.Inventory.Replace(emptied(t.Inventory, ad)); err != nil {
			return err
		}
	}
	for _, position := range draining {
		t.Inventory.SetDraining(t.Inventory.Slot(int32(position)).Machine(), true)
	}
	return nil
}

func withoutPoolAttrs(slot *classad.Ad) *classad.Ad {
	_, taken := slot.Get(namePoolTaken)
	_, draining := slot.Get(namePoolDraining)
	if !taken && !draining {
		return slot
	}
	return slot.Without(namePoolTaken, namePoolDraining)
}

// emptied returns a slot's ad as it would be without claims, if it came from [Pool.Ads].
func emptied(inv *inventory.Inventory, slot *classad.Ad) *classad.Ad {
	taken, _ := ads.Literal(slot, namePoolTaken).Ad()
	return inv.Emptied(withoutPoolAttrs(slot), taken)
}

// SetPolicy changes the policy. Every claim stands at its present size, even past a new limit
// or quota, and can be released as before. Submitters keep their past usage and settings.
// After an error, the old policy stays.
//
// What a slot's ad says, such as its START, changes only by [Pool.Update].
func (p *Pool) SetPolicy(policy Policy) error {
	next, err := newPoolTable(policy)
	if err != nil {
		return err
	}
	p.enterNow()
	defer p.leave()
	p.ageAll()
	for _, s := range p.table.Ledger.Remembered(p.table.Evaluator.Now()) {
		next.Ledger.Inherit(s, p.table.Ledger)
	}
	if err := restore(next, p.slotAds()); err != nil {
		return err
	}
	claims := make(map[*inventory.Claim]*Claim, len(p.claims))
	for old, claim := range p.claims {
		claim.held.claim = next.Inventory.Named(old.SlotName()).Holder()
		claims[claim.held.claim] = claim
	}
	next.Ledger.AgeAll(next.Evaluator.Now())
	p.table, p.claims = next, claims
	return nil
}
