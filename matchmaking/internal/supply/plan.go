package supply

import (
	"slices"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/matchmaking/model"
)

// A Plan is one way to size a job on a slot.
type Plan struct {
	Sizes    []model.Amount // by the family's resources
	Rewrites []classad.Attr // the job's requests, as the slot will see them

	// Invalid, if set, is why the sizes are no amounts.
	Invalid *model.Refusal
}

// Fits reports whether the plan takes no more than the given amounts.
func (pl *Plan) Fits(free []model.Amount) bool { return pl.Invalid == nil && pl.firstShort(free) < 0 }

func (pl *Plan) firstShort(free []model.Amount) int {
	for i, size := range pl.Sizes {
		if size.Cmp(free[i]) > 0 {
			return i
		}
	}
	return -1
}

// Misfit returns why the plan does not fit.
func (pl *Plan) Misfit(f *Family, free []model.Amount) model.Refusal {
	if pl.Invalid != nil {
		return *pl.Invalid
	}
	i := pl.firstShort(free)
	return ShortOf(f.Resources[i].Name.String(), pl.Sizes[i], free[i])
}

// ShortOf returns the refusal of a slot that has too little of a resource.
func ShortOf(resource string, need, have model.Amount) model.Refusal {
	return model.Refusal{Cause: model.ShortOfResource, Name: resource, Need: need, Have: have}
}

// RefuseIfEmpty makes a plan that takes nothing invalid, since any number of such jobs would fit.
func (pl *Plan) RefuseIfEmpty() {
	if pl.Invalid == nil && !slices.ContainsFunc(pl.Sizes, func(a model.Amount) bool { return a.Float64() > 0 }) {
		pl.Invalid = &model.Refusal{Cause: model.BadSize}
	}
}
