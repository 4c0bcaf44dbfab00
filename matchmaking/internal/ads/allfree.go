package ads

import (
	"strings"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/matchmaking/model"
)

// WithAllFree gives a slot back what its unseen children hold, as a dump need not
// have them all.
func WithAllFree(slot *classad.Ad, use model.SlotUse) *classad.Ad {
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
