// Package supply describes what a slot has to hand out: its resources and devices, its rules for
// sizing a job, and the part that a job gets. It knows nothing of claims.
package supply

import (
	"slices"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/matchmaking/internal/ads"
	"github.com/classads-go/classads/matchmaking/model"
)

// A Style is how a slot decides what a job gets.
type Style uint8

// The styles.
const (
	TakenWhole Style = iota
	ByRounding
	ByConsumption
)

// A Family is the resources of a slot, and its expressions for sizing and weighing
// jobs. Slots that have the same ones share a Family, which never changes.
type Family struct {
	Style       Style
	Resources   []*ads.Resource
	Rounding    model.Rounding
	Consumption []classad.Expr // by resource
	Weight      classad.Expr

	// These are positions in Resources, or -1: of the cpus, and of the resource that
	// is the slot's weight.
	Cpus, WeighedBy int

	list    string
	names   []string
	members int
}

// Named gives names to amounts of the family's resources.
func (f *Family) Named(amounts []model.Amount) model.Resources {
	return model.NewResources(f.names, amounts)
}

// Position returns where the family has the named resource, or -1.
func (f *Family) Position(name classad.Name) int {
	return slices.IndexFunc(f.Resources, func(r *ads.Resource) bool { return r.Name.Equal(name) })
}

// RoundingOf returns the expression that rounds the request for a resource, or the zero Expr.
func (f *Family) RoundingOf(r *ads.Resource) classad.Expr {
	switch r {
	case ads.Cpus:
		return f.Rounding.Cpus
	case ads.Disk:
		return f.Rounding.Disk
	case ads.Memory:
		return f.Rounding.Memory
	}
	return classad.Expr{}
}

// HandsOut reports whether a slot attribute is an amount or a list of free devices.
func (f *Family) HandsOut(name classad.Name) bool {
	return slices.ContainsFunc(f.Resources, func(r *ads.Resource) bool {
		return r.Name.Equal(name) || r.Available.Equal(name)
	})
}

// Add adds amounts of another family's resources to a sum of this one's.
func (f *Family) Add(sum []model.Amount, other *Family, amounts []model.Amount) {
	f.apply(model.Amount.Add, sum, other, amounts)
}

// Subtract undoes Add.
func (f *Family) Subtract(sum []model.Amount, other *Family, amounts []model.Amount) {
	f.apply(model.Amount.Sub, sum, other, amounts)
}

func (f *Family) apply(op amountOp, sum []model.Amount, other *Family, amounts []model.Amount) {
	for i, r := range other.Resources {
		at := i
		if at >= len(f.Resources) || f.Resources[at] != r {
			at = f.Position(r.Name)
		}
		if at >= 0 {
			sum[at] = op(sum[at], amounts[i])
		}
	}
}

type amountOp func(a, b model.Amount) model.Amount

func (f *Family) exprs() [4]classad.Expr {
	return [...]classad.Expr{f.Weight, f.Rounding.Cpus, f.Rounding.Disk, f.Rounding.Memory}
}

func (f *Family) equal(g *Family) bool {
	ours, theirs := f.exprs(), g.exprs()
	return f.list == g.list && f.Style == g.Style && f.Rounding.Required == g.Rounding.Required &&
		slices.EqualFunc(ours[:], theirs[:], classad.Expr.Identical) &&
		slices.EqualFunc(f.Consumption, g.Consumption, classad.Expr.Identical)
}

// Hash returns a hash of the rules of the family.
func (f *Family) Hash() uint64 {
	h := uint64(len(f.list))<<8 | uint64(f.Style)
	for _, x := range f.exprs() {
		h = ads.MixHash(h, x.Hash())
	}
	for _, x := range f.Consumption {
		h = ads.MixHash(h, x.Hash())
	}
	return h
}
