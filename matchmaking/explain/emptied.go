package explain

import (
	"slices"
	"strings"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/matchmaking"
	"github.com/classads-go/classads/matchmaking/internal/slotname"
)

// emptied returns the named slots as they would be with no job on them. The dynamic
// slots that were split from them are among the given ads.
func emptied(policy matchmaking.Policy, given []*classad.Ad, wanted map[string]bool) map[string]*classad.Ad {
	empty := make(map[string]*classad.Ad, len(wanted))
	var ads []*classad.Ad
	listed := map[string]bool{}
	for _, ad := range given {
		name := slotName(ad)
		if listed[name] {
			continue
		}
		if wanted[name] {
			empty[name] = ad
		} else if !isDynamic(ad) || parentAmong(name, wanted) == "" {
			continue
		}
		listed[name] = true
		ads = append(ads, ad)
	}
	pool, err := matchmaking.NewPool(policy, ads...)
	if err != nil {
		// A cycle leaves out a child that cannot be used, but a pool refuses it.
		pool, err = matchmaking.NewPool(policy, slices.DeleteFunc(ads, func(ad *classad.Ad) bool {
			return !wanted[slotName(ad)]
		})...)
	}
	if err != nil {
		return empty
	}
	for _, claim := range pool.Claims() {
		pool.Release(claim)
	}
	for _, ad := range pool.Ads() {
		if name := slotName(ad); wanted[name] {
			empty[name] = ad
		}
	}
	for _, use := range pool.Slots() {
		if ad := empty[use.Name]; ad != nil {
			empty[use.Name] = withAllFree(ad, use)
		}
	}
	return empty
}

// withAllFree gives a slot back what its unseen children hold, as a dump need not
// have them all.
func withAllFree(slot *classad.Ad, use matchmaking.SlotUse) *classad.Ad {
	var restored []classad.Attr
	for resource, total := range use.Total.All() {
		if total.Equal(use.Free.Get(resource)) {
			continue
		}
		restored = append(restored, classad.NewAttr(resource, int64(total.Float64())))
		if _, ok := slot.Lookup("Available" + resource); ok {
			restored = append(restored, classad.NewAttr("Available"+resource, describedDevices(slot, resource)))
		}
	}
	if restored == nil {
		return slot
	}
	return slot.With(restored...)
}

// describedDevices returns a list of all the devices that a slot has an attribute
// for, such as GPUs_GPU_a.
func describedDevices(slot *classad.Ad, resource string) classad.Expr {
	prefix := strings.ToLower(resource) + "_"
	var devices []classad.Expr
	for name, x := range slot.All() {
		if x.Op() == classad.OpAd && strings.HasPrefix(name.Lower(), prefix) {
			devices = append(devices, classad.Ref(name))
		}
	}
	return classad.ListOf(devices...)
}

// parentAmong returns the one of the names that a dynamic slot was split from, or "".
func parentAmong(dynamic string, names map[string]bool) string {
	parents, _ := slotname.Parents(dynamic)
	for _, parent := range parents {
		if names[parent] {
			return parent
		}
	}
	return ""
}
