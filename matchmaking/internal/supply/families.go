package supply

import (
	"cmp"
	"slices"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/matchmaking/internal/ads"
	"github.com/classads-go/classads/matchmaking/internal/exprs"
	"github.com/classads-go/classads/matchmaking/model"
)

// Families holds the families that have members.
type Families struct {
	Policy *model.Policy

	// IgnoresPartialConsumption is described in package inventory's Rules.
	IgnoresPartialConsumption bool

	byHash map[uint64][]*Family

	// Nearly all slots list the same resources, so the last list is kept parsed.
	lastList      string
	lastResources []*ads.Resource
	consumption   []classad.Expr
}

// Of returns a slot's family: one that has members, or a new one.
func (fs *Families) Of(slot *ads.Fields, partitionable bool) *Family {
	f := Family{list: ResourceList(slot)}
	if f.list != fs.lastList {
		fs.lastList, fs.lastResources = f.list, ads.ParseResources(f.list)
	}
	f.Resources = fs.lastResources
	weight, _ := slot.Ad.Get(ads.SlotWeight)
	f.Weight = ads.ExprOr(weight, fs.Policy.SlotWeight)
	if partitionable {
		var err error
		f.Rounding, err = ads.RoundingOf(fs.Policy, slot.Ad)
		slot.Err = cmp.Or(slot.Err, err)
		f.Style, f.Consumption = fs.consumptionOf(slot.Ad, f.Resources)
	}
	for _, known := range fs.byHash[f.Hash()] {
		if known.equal(&f) {
			return known
		}
	}
	return newFamily(f)
}

// ResourceList returns a slot's MachineResources, or what stands in for them.
func ResourceList(slot *ads.Fields) string {
	if list := slot.Text(ads.MachineResources); list != "" {
		return list
	}
	return ads.InferResourceList(slot.Ad)
}

// consumptionOf returns a partitionable slot's style, and its consumption policy in
// a slice that the next call reuses.
func (fs *Families) consumptionOf(slot *classad.Ad, resources []*ads.Resource) (Style, []classad.Expr) {
	policy, given := fs.consumption[:0], 0
	for _, r := range resources {
		x, ok := slot.Get(r.Consumption)
		if ok {
			given++
		} else {
			x = r.DefaultConsumption
		}
		policy = append(policy, x)
	}
	fs.consumption = policy
	if given == 0 || fs.IgnoresPartialConsumption && given < len(resources) {
		return ByRounding, nil
	}
	return ByConsumption, policy
}

func newFamily(f Family) *Family {
	f.Consumption = slices.Clone(f.Consumption)
	f.Cpus, f.WeighedBy = f.Position(ads.Cpus.Name), -1
	if scope := exprs.ScopeOf(f.Weight); scope == exprs.Either || scope == exprs.My {
		f.WeighedBy = f.Position(f.Weight.Name())
	}
	for _, r := range f.Resources {
		f.names = append(f.names, r.Name.String())
	}
	return &f
}

// Join counts one more member of a family.
func (fs *Families) Join(f *Family) {
	f.members++
	if f.members > 1 {
		return
	}
	if fs.byHash == nil {
		fs.byHash = map[uint64][]*Family{}
	}
	fs.byHash[f.Hash()] = append(fs.byHash[f.Hash()], f)
}

// Leave undoes Join.
func (fs *Families) Leave(f *Family) {
	f.members--
	if f.members > 0 {
		return
	}
	hash := f.Hash()
	fs.byHash[hash] = slices.DeleteFunc(fs.byHash[hash], func(g *Family) bool { return g == f })
	if len(fs.byHash[hash]) == 0 {
		delete(fs.byHash, hash)
	}
}
