package slotad

import (
	"slices"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/matchmaking/internal/ads"
	"github.com/classads-go/classads/matchmaking/internal/exprs"
	"github.com/classads-go/classads/matchmaking/internal/supply"
	"github.com/classads-go/classads/matchmaking/model"
)

// Emptied returns a slot's ad as it would be without the claims that the inventory's Taken
// described when the ad was made.
func Emptied(e *ads.Evaluator, ad, taken *classad.Ad, jobAttrs []classad.Name) *classad.Ad {
	fields := e.Fields(ad)
	for name, x := range taken.All() {
		v, _ := x.Value()
		number, isNumber := v.Number()
		switch {
		case name.Equal(ads.State):
			ad = Unclaimed(ad, jobAttrs)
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
	return withDevicesInOrder(e.Fields(ad), taken)
}

// withDevicesInOrder puts each list that has had devices given back in the order of the slot's
// Assigned list.
func withDevicesInOrder(fields ads.Fields, taken *classad.Ad) *classad.Ad {
	ad := fields.Ad
	if taken.Len() == 0 {
		return ad
	}
	resources := ads.ParseResources(supply.ResourceList(&fields))
	for i, devices := range supply.ReadDevices(fields, resources) {
		if r := resources[i]; exprs.Has(taken, r.Available) {
			devices = supply.MergeDevices(devices, nil, ads.SplitList(fields.Text(r.Assigned)))
			ad = ad.With(ads.Attr(r.Available, supply.ListOf(devices)))
		}
	}
	return ad
}
