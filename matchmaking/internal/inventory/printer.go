package inventory

import (
	"slices"
	"strings"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/eval"
	"github.com/classads-go/classads/matchmaking/internal/ads"
	"github.com/classads-go/classads/matchmaking/model"
)

// A printer makes slot ads from the table of derived attributes.
type printer struct {
	table []derivation

	// eager are the parts that every partial ad starts with. A cheap part joins them
	// once an evaluation has had to be run again for want of it.
	eager Part

	jobAttrs, slotAttrs []classad.Name

	// known has the parts of names that were asked about. recent has some of them by their
	// hashes, and is faster to search.
	known  map[classad.NameKey]Part
	recent [256]struct {
		key   classad.NameKey
		parts Part
	}

	// set and drop are stacks, since making one ad can take making another.
	set   []classad.Attr
	drop  []classad.Name
	reads eval.Reads
}

func (pr *printer) init(policy *model.Policy) {
	for _, name := range policy.JobAttrs {
		pr.jobAttrs = append(pr.jobAttrs, classad.NewName(name))
	}
	for _, name := range policy.SlotAttrs {
		pr.slotAttrs = append(pr.slotAttrs, classad.NewName(name))
	}
	pr.table, pr.eager = derivations(pr.jobAttrs), Amounts|Count
}

// print returns the ad that p describes, with the given parts up to date.
func (pr *printer) print(inv *Inventory, p *Partial, parts Part) *classad.Ad {
	firstSet, firstDrop := len(pr.set), len(pr.drop)
	for i := range pr.table {
		row := &pr.table[i]
		wanted := parts&row.part != 0 || row.part == ChildLists && len(p.lists) > 0
		if wanted && row.differs(inv, p) {
			row.write(inv, p, parts)
		}
	}
	ad := p.base
	if len(pr.drop) > firstDrop {
		ad = ad.Without(pr.drop[firstDrop:]...)
	}
	if len(pr.set) > firstSet {
		ad = p.memory.With(ad, pr.set[firstSet:])
	}
	pr.set, pr.drop = pr.set[:firstSet], pr.drop[:firstDrop]
	return ad
}

// stale returns those of the parts that the base ad does not have right.
func (pr *printer) stale(inv *Inventory, p *Partial, parts Part) Part {
	var stale Part
	for i := range pr.table {
		if row := &pr.table[i]; parts&row.part != 0 && row.differs(inv, p) {
			stale |= row.part
		}
	}
	return stale
}

func (pr *printer) partsOf(names ...classad.Name) Part {
	var parts Part
	for _, name := range names {
		entry := &pr.recent[name.Hash()%uint32(len(pr.recent))]
		if entry.key != name.Key() {
			entry.key, entry.parts = name.Key(), pr.lookUp(name)
		}
		parts |= entry.parts
	}
	return parts
}

func (pr *printer) lookUp(name classad.Name) Part {
	parts, ok := pr.known[name.Key()]
	if ok {
		return parts
	}
	const most = 1 << 12 // jobs may each ask about names of their own
	if pr.known == nil || len(pr.known) == most {
		pr.known = map[classad.NameKey]Part{}
	}
	parts = pr.classify(name)
	pr.known[name.Key()] = parts
	return parts
}

func (pr *printer) classify(name classad.Name) Part {
	var parts Part
	for i := range pr.table {
		row := &pr.table[i]
		hasPrefix := func(prefix string) bool { return strings.HasPrefix(name.Lower(), prefix) }
		if ads.Contains(row.names, name) || slices.ContainsFunc(row.prefixes, hasPrefix) {
			parts |= row.part
		}
	}
	if name.Equal(ads.TotalSlots) {
		return Count // it only begins like TotalSlotCpus
	}
	return parts
}

func (inv *Inventory) set(attrs ...classad.Attr) { inv.printer.set = append(inv.printer.set, attrs...) }

func (inv *Inventory) drop(names ...classad.Name) {
	inv.printer.drop = append(inv.printer.drop, names...)
}
