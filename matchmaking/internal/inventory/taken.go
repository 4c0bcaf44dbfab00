package inventory

import (
	"slices"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/matchmaking/internal/ads"
	"github.com/classads-go/classads/matchmaking/internal/exprs"
	"github.com/classads-go/classads/matchmaking/model"
)

// Taken describes what claims have changed in the ad of a static or partitionable slot, so
// that [Inventory.Emptied] can undo it however old the ad has grown. Its attributes are:
// the amounts and devices that are held, the ChildName of each dynamic slot, how far those
// have raised TotalSlots (undefined if the ad had none), and a State if the slot is claimed.
func (inv *Inventory) Taken(s *Slot) []classad.Attr {
	var taken []classad.Attr
	switch {
	case s.machine.dynamic == 0:
	case s.givenSlots < 0:
		taken = append(taken, ads.Attr(ads.TotalSlots, classad.Undefined().Expr()))
	default:
		taken = append(taken, ads.Int(ads.TotalSlots, s.machine.dynamic))
	}
	if s.holder != nil {
		return append(taken, ads.Text(ads.State, "Claimed"))
	}

	whole := slices.Clone(s.own)
	var names []classad.Expr
	for _, c := range s.children {
		c.AddTo(whole, s.family)
		names = append(names, classad.String(c.SlotName()).Expr())
	}
	if len(names) > 0 {
		taken = append(taken, ads.Attr(ads.ChildName, classad.ListOf(names...)))
	}
	for i, r := range s.family.Resources {
		held := whole[i].Sub(s.free[i])
		if s.primaryUse != nil && r != ads.Disk {
			held = held.Add(s.primaryUse[i])
		}
		if held.Float64() != 0 {
			taken = append(taken, ads.Attr(r.Name, held.Expr()))
		}
		if devices := inv.heldDevices(s, i); len(devices) > 0 {
			taken = append(taken, ads.Attr(r.Available, listOf(devices)))
		}
	}
	return taken
}

func (inv *Inventory) heldDevices(s *Slot, i int) []Device {
	all := Cut{Devices: inv.AllDevices(s)}
	free := Cut{Devices: inv.FreeDevices(s)}
	isFree := map[string]bool{}
	for _, d := range free.of(i) {
		isFree[d.ID] = true
	}
	return slices.DeleteFunc(slices.Clone(all.of(i)), func(d Device) bool { return isFree[d.ID] })
}

// Emptied returns a slot's ad as it would be without the claims that [Inventory.Taken]
// described when the ad was made.
func (inv *Inventory) Emptied(ad, taken *classad.Ad) *classad.Ad {
	fields := inv.evaluator.Fields(ad)
	for name, x := range taken.All() {
		v, _ := x.Value()
		number, isNumber := v.Number()
		switch {
		case name.Equal(ads.State):
			ad = inv.printer.unclaimed(ad)
		case name.Equal(ads.ChildName):
			ad = withoutChildren(ad, x)
		case name.Equal(ads.TotalSlots) && !isNumber:
			ad = ad.Without(name)
		case name.Equal(ads.TotalSlots):
			ad = ad.With(ads.Int(name, fields.Int(name, 0)-int64(number)))
		case isNumber:
			whole := model.AmountOf(fields.Number(name, 0)).Add(model.AmountOf(number))
			ad = ad.With(ads.Attr(name, whole.Expr()))
		case x.Op() == classad.OpList:
			free, _ := ad.Get(name)
			ad = ad.With(ads.Attr(name, classad.ListOf(slices.AppendSeq(slices.Collect(x.Args()), free.Args())...)))
		}
	}
	return inv.withDevicesInOrder(ad, taken)
}

// withDevicesInOrder puts each list that has had devices given back in the order of the slot's
// Assigned list.
func (inv *Inventory) withDevicesInOrder(ad, taken *classad.Ad) *classad.Ad {
	if taken.Len() == 0 {
		return ad
	}
	fields := inv.evaluator.Fields(ad)
	family := inv.familyOf(&fields, false)
	for i, devices := range inv.readDevices(ad, family) {
		if r := family.Resources[i]; exprs.Has(taken, r.Available) {
			devices = mergeDevices(devices, nil, ads.SplitList(fields.Text(r.Assigned)))
			ad = ad.With(ads.Attr(r.Available, listOf(devices)))
		}
	}
	return ad
}

// withoutChildren takes the named dynamic slots out of their parent's count and lists. If
// the parent has no list of names, they are the last in each list.
func withoutChildren(ad *classad.Ad, names classad.Expr) *classad.Ad {
	gone := map[string]bool{}
	for x := range names.Args() {
		name, _ := exprs.Text(x)
		gone[name] = true
	}
	var attrs []classad.Attr
	if count, ok := ads.Literal(ad, ads.NumDynamicSlots).Int(); ok {
		attrs = append(attrs, ads.Int(ads.NumDynamicSlots, max(count-int64(len(gone)), 0)))
	}
	listed, hasNames := ad.Get(ads.ChildName)
	for _, listName := range childLists(ad) {
		list, _ := ad.Get(listName)
		var kept []classad.Expr
		for i := range list.Len() {
			name, _ := exprs.Text(listed.Arg(i))
			if hasNames && !gone[name] || !hasNames && i < list.Len()-len(gone) {
				kept = append(kept, list.Arg(i))
			}
		}
		attrs = append(attrs, ads.Attr(listName, classad.ListOf(kept...)))
	}
	return ad.With(attrs...)
}
