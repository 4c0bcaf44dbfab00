package inventory

import (
	"slices"
	"strings"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/matchmaking/internal/ads"
	"github.com/classads-go/classads/matchmaking/internal/exprs"
	"github.com/classads-go/classads/matchmaking/internal/slotad"
	"github.com/classads-go/classads/matchmaking/internal/slotname"
	"github.com/classads-go/classads/matchmaking/internal/supply"
)

// A Part is a set of the slot attributes that matchmaking itself changes.
type Part uint16

// The parts. The table in derivations says what is in each.
const (
	Amounts Part = 1 << iota
	Count
	Identity
	ChildCount
	ChildLists
	Holder
	Timed
	Neighbours
	HolderPriority
	HolderUsage
	GroupUsage

	allParts = 1<<iota - 1

	// These change without anything happening to the slot itself.
	machineParts = Count | Neighbours
	accountParts = HolderPriority | HolderUsage | GroupUsage
	watchedParts = machineParts | accountParts

	// Only the matchmaker knows the accounts.
	advertisedParts = allParts &^ accountParts

	cheapParts = Identity | ChildCount | accountParts
)

// A derivation is one row of the table of derived attributes.
type derivation struct {
	part Part

	// The row's attributes are those with one of the names or, in lower case, prefixes.
	names    []classad.Name
	prefixes []string

	// differs reports whether the base ad may have them wrong, and write puts them right.
	differs func(*Inventory, *Partial) bool
	write   func(*Inventory, *Partial, Part)
}

// derivations returns the table from which both whole and partial ads are made. An
// attribute that a split, a claim or the passing of time changes must have a row here.
func derivations(jobAttrs []classad.Name) []derivation {
	isCut := func(_ *Inventory, p *Partial) bool { return p.cut != nil }
	isHeld := func(_ *Inventory, p *Partial) bool { return p.claim != nil }
	hasOtherChildren := func(_ *Inventory, p *Partial) bool { return p.cut != nil || p.slot.hasOwnChildren() }
	hasOtherCount := func(_ *Inventory, p *Partial) bool {
		return p.cut != nil || p.slot.totalSlots() != p.slot.givenSlots
	}
	return []derivation{{
		part:    Amounts, // every partial ad has these, so they need no names
		differs: func(_ *Inventory, p *Partial) bool { return p.cut != nil || p.slot.hasOwnAmounts() },
		write:   writeAmounts,
	}, {
		part:    Count,
		names:   []classad.Name{ads.TotalSlots},
		differs: hasOtherCount,
		write:   writeCount,
	}, {
		part: Identity,
		names: []classad.Name{
			ads.Name, ads.SlotType, ads.PartitionableSlot, ads.DynamicSlot,
			ads.DSlotID, ads.ParentSlotID, ads.NumClaims,
		},
		prefixes: []string{"totalslot", "assigned"},
		differs:  isCut,
		write:    writeIdentity,
	}, {
		part:    ChildCount,
		names:   []classad.Name{ads.NumDynamicSlots},
		differs: hasOtherChildren,
		write:   writeChildCount,
	}, {
		part:     ChildLists,
		prefixes: []string{slotad.ChildPrefix},
		differs:  hasOtherChildren,
		write:    writeChildLists,
	}, {
		part:    Holder,
		names:   slotad.HolderNames(jobAttrs),
		differs: hasUnpublishedClaim,
		write:   writeHolder,
	}, {
		part:    Timed,
		names:   []classad.Name{ads.RetirementTimeRemaining, ads.TotalJobRunTime},
		differs: func(inv *Inventory, p *Partial) bool { return p.claim != nil && inv.age(p.claim) > 0 },
		write:   writeTimed,
	}, {
		part:     Neighbours,
		prefixes: strings.Fields("slot1 slot2 slot3 slot4 slot5 slot6 slot7 slot8 slot9"),
		differs:  hasOtherNeighbours,
		write:    writeNeighbours,
	}, {
		part:    HolderPriority,
		names:   []classad.Name{ads.RemoteUserPrio, ads.RemoteUserFloor, ads.RemoteGroup},
		differs: isHeld,
		write:   writeHolderPriority,
	}, {
		part:    HolderUsage,
		names:   []classad.Name{ads.RemoteUserResourcesInUse},
		differs: isHeld,
		write:   writeHolderUsage,
	}, {
		part:    GroupUsage,
		names:   []classad.Name{ads.RemoteGroupResourcesInUse, ads.RemoteGroupQuota},
		differs: func(inv *Inventory, p *Partial) bool { return p.claim != nil && inv.ledger.HasGroups() },
		write:   writeGroupUsage,
	}}
}

func writeAmounts(inv *Inventory, p *Partial, _ Part) {
	shown := p.cut
	if shown == nil {
		shown = &supply.Cut{Sizes: p.slot.free}
		if p.slot.hasOwnChildren() {
			shown.Devices = inv.FreeDevices(p.slot)
		}
	}
	for i, r := range p.family().Resources {
		// A resource that the slot never had stays out of its ad.
		if shown.Sizes[i].Float64() != 0 || exprs.Has(p.base, r.Name) {
			inv.set(ads.Attr(r.Name, shown.Sizes[i].Expr()))
		}
		if devices := shown.DevicesOf(i); devices != nil {
			inv.set(ads.Attr(r.Available, supply.ListOf(devices)))
		} else if p.cut != nil && listsAny(p.base, r.Available) {
			inv.set(ads.Attr(r.Available, classad.ListOf()))
		}
	}
}

func listsAny(ad *classad.Ad, name classad.Name) bool {
	list, _ := ad.Get(name)
	return list.Len() > 0
}

// isProposed reports whether p shows a dynamic slot that has not been made.
func (p *Partial) isProposed() bool { return p.cut != nil && (p.claim == nil || p.claim.host == nil) }

func writeCount(inv *Inventory, p *Partial, _ Part) {
	total := p.slot.totalSlots()
	if p.isProposed() {
		total++
	}
	inv.set(ads.Int(ads.TotalSlots, total))
}

func writeIdentity(inv *Inventory, p *Partial, _ Part) {
	var number int
	if p.isProposed() {
		number = inv.nextNumber(p.slot)
	} else {
		number = p.claim.number
	}
	inv.drop(ads.PartitionableSlot, ads.NumClaims)
	inv.set(
		ads.Text(ads.Name, slotname.Dynamic(p.slot.name, number)),
		ads.Text(ads.SlotType, "Dynamic"),
		ads.Bool(ads.DynamicSlot, true),
		ads.Int(ads.DSlotID, number),
	)
	if id, ok := p.base.Get(ads.SlotID); ok {
		inv.set(ads.Attr(ads.ParentSlotID, id))
	}
	for i, r := range p.family().Resources {
		inv.set(ads.Attr(r.Total, p.cut.Sizes[i].Expr()))
		if devices := p.cut.DevicesOf(i); len(devices) > 0 {
			inv.set(ads.Text(r.Assigned, strings.Join(supply.IDs(devices), ",")))
		} else {
			inv.drop(r.Assigned)
		}
	}
}

func writeChildCount(inv *Inventory, p *Partial, _ Part) {
	if p.cut != nil {
		inv.drop(ads.NumDynamicSlots)
	} else if count, ok := ads.Literal(p.base, ads.NumDynamicSlots).Int(); ok {
		inv.set(ads.Int(ads.NumDynamicSlots, count+int64(p.slot.carved-len(p.slot.departed))))
	}
}

func writeChildLists(inv *Inventory, p *Partial, parts Part) {
	lists := p.lists
	if parts&ChildLists != 0 {
		lists = slotad.ChildLists(p.base)
	}
	if p.cut != nil {
		inv.drop(lists...)
		return
	}
	for _, name := range lists {
		list := inv.childList(p.slot, name)
		inv.set(ads.Attr(name, list))
	}
}

// childList returns one of the slot's lists, less the children that have left and
// with those that have come.
func (inv *Inventory) childList(s *Slot, name classad.Name) classad.Expr {
	given, _ := s.base.Get(name)
	gone := make([]bool, given.Len()+1)
	for _, c := range s.departed {
		if int(c.listedAt) < len(gone) {
			gone[c.listedAt] = true
		}
	}
	elements := make([]classad.Expr, 0, given.Len()+s.carved)
	for i := range given.Len() {
		if !gone[i+1] {
			elements = append(elements, given.Arg(i))
		}
	}
	if s.carved == 0 {
		return classad.ListOf(elements...)
	}
	attr := classad.NewName(name.String()[len(slotad.ChildPrefix):])
	for _, c := range s.children {
		if !c.inHost {
			child := inv.evaluator.Fields(inv.listedAd(c))
			elements = append(elements, child.Value(attr).Expr())
		}
	}
	return classad.ListOf(elements...)
}

// listedAd returns the ad of a claim's slot as other slots show it: without the parts
// that change while the claim lasts.
func (inv *Inventory) listedAd(c *Claim) *classad.Ad {
	if c.listed == nil {
		c.listed = inv.printer.print(inv, inv.imageOf(c), Amounts|Identity|Holder)
	}
	return c.listed
}

func (inv *Inventory) dropNeighbours(ad *classad.Ad) {
	for name := range ad.All() {
		isShown := func(attr classad.Name) bool { return strings.HasSuffix(name.Lower(), "_"+attr.Lower()) }
		if inv.printer.partsOf(name)&Neighbours != 0 && slices.ContainsFunc(inv.printer.slotAttrs, isShown) {
			inv.drop(name)
		}
	}
}

func hasOtherNeighbours(inv *Inventory, p *Partial) bool {
	return len(inv.printer.slotAttrs) > 0 && p.slot.machine != &inv.noMachine
}

// writeNeighbours shows each of the policy's SlotAttrs of every slot of the machine,
// under a name such as slot1_State or slot1_3_State.
func writeNeighbours(inv *Inventory, p *Partial, _ Part) {
	show := func(slotName string, ad *classad.Ad) {
		local, _, _ := strings.Cut(slotName, "@")
		neighbour := inv.evaluator.Fields(ad)
		for _, attr := range inv.printer.slotAttrs {
			name := classad.NewName(local + "_" + attr.String())
			if exprs.Has(ad, attr) && inv.printer.partsOf(name)&Neighbours != 0 {
				inv.set(ads.Attr(name, neighbour.Value(attr).Expr()))
			}
		}
	}
	if inv.rules.Live {
		inv.dropNeighbours(p.base) // it may show slots that have since been removed
	}
	for _, s := range p.slot.machine.slots {
		own := &Partial{slot: s, base: s.base, claim: s.holder}
		show(s.name, inv.printer.print(inv, own, Amounts|Count|ChildCount|Holder))
		for _, c := range s.children {
			show(c.SlotName(), inv.listedAd(c))
		}
		for _, c := range s.departed {
			local, _, _ := strings.Cut(c.SlotName(), "@")
			for _, attr := range inv.printer.slotAttrs {
				inv.drop(classad.NewName(local + "_" + attr.String()))
			}
		}
	}
}
