package inventory

import (
	"slices"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/internal/rawad"
	"github.com/classads-go/classads/matchmaking/internal/ads"
	"github.com/classads-go/classads/matchmaking/internal/queue"
	"github.com/classads-go/classads/matchmaking/internal/slotad"
	"github.com/classads-go/classads/matchmaking/internal/supply"
	"github.com/classads-go/classads/matchmaking/model"
)

// A Partial is a slot's ad with only some of its derived attributes up to date.
//
// A whole ad would cost more to make than to evaluate, and few policies read most of
// what changes. So an evaluation starts on a partial ad, hands what it read to
// [Inventory.Complete], and is run again if that had to add anything.
type Partial struct {
	ad    *classad.Ad
	parts Part // those that ad has right

	// The ad shows slot or, if cut is set, a dynamic slot that is cut from it.
	slot  *Slot
	base  *classad.Ad
	cut   *supply.Cut
	claim *Claim // the holder to show, or nil

	// version and time are the machine's and the clock's when ad was made.
	version, time int64
	accounts      int64 // the inventory's accountsShown, likewise

	memory *rawad.Overlay // nil if ad may be kept
	lists  []classad.Name // the lists of children that ad has right, while parts lacks ChildLists
}

// Ad returns the ad as far as it is complete.
func (p *Partial) Ad() *classad.Ad { return p.ad }

// Slot returns the slot that the ad shows, or that it would be cut from.
func (p *Partial) Slot() *Slot { return p.slot }

func (p *Partial) amounts() []model.Amount {
	if p.cut != nil {
		return p.cut.Sizes
	}
	return p.slot.free
}

// family returns the resources that the amounts go by.
func (p *Partial) family() *supply.Family {
	if p.cut != nil && p.claim != nil {
		return p.claim.family
	}
	return p.slot.family
}

// Partial returns the slot's partial ad, which lasts until the slot changes.
func (inv *Inventory) Partial(s *Slot) *Partial {
	p := &s.partial
	// An ad can have accounts in it that nothing has read, and so that the slot does not watch.
	showsOldAccounts := p.claim != nil && p.parts&accountParts&^s.watching != 0 && p.accounts != inv.accountsShown
	if p.ad == nil || p.version != s.machine.version || showsOldAccounts {
		*p = Partial{slot: s, base: s.base, claim: s.holder}
		inv.fill(p, inv.printer.eager)
	}
	return p
}

// PartialCut makes p the ad of the dynamic slot that a cut would make, in the memory of an overlay.
func (inv *Inventory) PartialCut(p *Partial, s *Slot, cut *supply.Cut, memory *rawad.Overlay) {
	*p = Partial{slot: s, base: s.base, cut: cut, memory: memory}
	inv.fill(p, inv.printer.eager)
}

// PartialClaimed makes p the ad of the slot that a deal would give a job.
func (inv *Inventory) PartialClaimed(p *Partial, job *queue.Job, d *Deal) {
	s := d.Slot
	c := &Claim{origin: s.base, family: s.family, cut: d.Cut, job: job, since: inv.evaluator.Now().Unix()}
	c.Submitter, c.Limits = job.Submitter, d.Limits
	*p = Partial{slot: s, base: s.base, claim: c}
	switch {
	case s.partitionable:
		p.cut = &c.cut
	case s.holder != nil:
		p.base = slotad.Unclaimed(s.base, inv.printer.jobAttrs)
	}
	inv.fill(p, inv.printer.eager|Holder)
}

func (inv *Inventory) fill(p *Partial, parts Part) {
	p.parts, p.version, p.time = parts, p.slot.machine.version, inv.evaluator.Now().Unix()
	p.accounts = inv.accountsShown
	p.ad = inv.printer.print(inv, p, parts)
}

// Complete takes what an evaluation read of a partial ad: some names or, if whole is
// set, everything. It returns the parts that those belong to, and reports whether
// the ad has changed, so that the evaluation must be run again.
func (inv *Inventory) Complete(p *Partial, names []classad.Name, whole bool) (read Part, again bool) {
	read = inv.printer.partsOf(names...)
	if whole {
		read = allParts
	}
	if p.claim == nil {
		read &^= Timed | accountParts
	}
	if read == 0 {
		return 0, false
	}
	if read&watchedParts&^p.slot.watching != 0 {
		inv.watch(p.slot, read&watchedParts)
	}
	if read&Timed != 0 && p.time != inv.evaluator.Now().Unix() {
		p.parts &^= Timed
	}
	lacking := read &^ p.parts
	if lacking == 0 {
		return read, false
	}
	stale := inv.printer.stale(inv, p, lacking)
	if stale&ChildLists != 0 && !whole {
		// A list costs a look at each child, so only those that were read are made.
		lacking &^= ChildLists
		if !p.addLists(inv, names) {
			stale &^= ChildLists
		}
	}
	if stale == 0 {
		p.parts |= lacking
		return read, false
	}
	inv.printer.eager |= stale & cheapParts
	inv.fill(p, p.parts|lacking)
	return read, true
}

// evalIn evaluates x in a partial ad, and completes that as far as x reads it. target may be nil.
func (inv *Inventory) evalIn(p *Partial, x classad.Expr, target *classad.Ad) (classad.Value, error) {
	for {
		reads := &inv.printer.reads
		reads.Reset()
		v, err := inv.evaluator.Eval(x, p.ad, target, reads)
		if _, again := inv.Complete(p, slices.Clone(reads.My), reads.WholeMy); !again {
			return v, err
		}
	}
}

// addLists notes the lists of children among the names, and reports whether any is new.
func (p *Partial) addLists(inv *Inventory, names []classad.Name) bool {
	known := len(p.lists)
	for _, name := range names {
		if x, _ := p.base.Get(name); x.Op() == classad.OpList && inv.printer.partsOf(name)&ChildLists != 0 {
			p.lists = ads.AppendNew(p.lists, name)
		}
	}
	return len(p.lists) > known
}

// PartsOf returns the parts that a slot attribute may belong to. Amounts are not
// among them, since their names vary: see [supply.Family.HandsOut].
func (inv *Inventory) PartsOf(name classad.Name) Part { return inv.printer.partsOf(name) }

// Ad returns the slot's ad as its startd would advertise it now.
func (inv *Inventory) Ad(s *Slot) *classad.Ad {
	return inv.advertise(&Partial{slot: s, base: s.base, claim: s.holder})
}

// ClaimAd returns the ad of the slot that a claim holds.
func (inv *Inventory) ClaimAd(c *Claim) *classad.Ad { return inv.advertise(inv.imageOf(c)) }

// WholeAd returns the slot's ad with all that a policy could read.
func (inv *Inventory) WholeAd(s *Slot) *classad.Ad {
	return inv.printer.print(inv, &Partial{slot: s, base: s.base, claim: s.holder}, allParts)
}

func (inv *Inventory) advertise(p *Partial) *classad.Ad {
	parts := advertisedParts
	if p.slot.givenSlots < 0 && p.slot.machine.dynamic == 0 {
		parts &^= Count // an ad that nothing has changed comes back as it was given
	}
	return inv.printer.print(inv, p, parts)
}

func (inv *Inventory) imageOf(c *Claim) *Partial {
	if c.slot != nil {
		return &Partial{slot: c.slot, base: c.slot.base, claim: c.slot.holder}
	}
	return &Partial{slot: c.host, base: c.origin, cut: &c.cut, claim: c}
}

// Ads returns every slot's ad, each dynamic slot after its parent. If edit is
// not nil, it may change the ad of each slot that has no parent here.
func (inv *Inventory) Ads(edit func(*Slot, *classad.Ad) *classad.Ad) []*classad.Ad {
	all := make([]*classad.Ad, 0, len(inv.byName))
	for _, s := range inv.Slots() {
		if s.Host() != nil {
			continue
		}
		ad := inv.Ad(s)
		if edit != nil {
			ad = edit(s, ad)
		}
		all = append(all, ad)
		for _, c := range s.children {
			all = append(all, inv.ClaimAd(c))
		}
	}
	return all
}
