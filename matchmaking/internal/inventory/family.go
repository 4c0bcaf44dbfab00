package inventory

import (
	"cmp"
	"slices"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/matchmaking/internal/ads"
	"github.com/classads-go/classads/matchmaking/internal/exprs"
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

	// These are positions in Resources, or -1: of the cpus, and of the resource that
	// is the slot's weight.
	Cpus, WeighedBy int

	list    string
	weight  classad.Expr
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

// HandsOut reports whether a slot attribute is an amount or a list of free devices.
func (f *Family) HandsOut(name classad.Name) bool {
	return slices.ContainsFunc(f.Resources, func(r *ads.Resource) bool {
		return r.Name.Equal(name) || r.Available.Equal(name)
	})
}

// add applies amounts of another family's resources to a sum of this one's.
func (f *Family) add(sum []model.Amount, other *Family, amounts []model.Amount, apply amountOp) {
	for i, r := range other.Resources {
		at := i
		if at >= len(f.Resources) || f.Resources[at] != r {
			at = f.Position(r.Name)
		}
		if at >= 0 {
			sum[at] = apply(sum[at], amounts[i])
		}
	}
}

type amountOp func(a, b model.Amount) model.Amount

func (f *Family) exprs() [4]classad.Expr {
	return [...]classad.Expr{f.weight, f.Rounding.Cpus, f.Rounding.Disk, f.Rounding.Memory}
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

// families holds the families that have members.
type families struct {
	byHash map[uint64][]*Family

	// Nearly all slots list the same resources, so the last list is kept parsed.
	lastList      string
	lastResources []*ads.Resource
	consumption   []classad.Expr
}

// familyOf returns the slot's family: one that has members, or a new one.
func (inv *Inventory) familyOf(slot *ads.Fields, partitionable bool) *Family {
	fs := &inv.families
	f := Family{list: slot.Text(ads.MachineResources)}
	if f.list == "" {
		f.list = ads.InferResourceList(slot.Ad)
	}
	if f.list != fs.lastList {
		fs.lastList, fs.lastResources = f.list, ads.ParseResources(f.list)
	}
	f.Resources = fs.lastResources
	weight, _ := slot.Ad.Get(ads.SlotWeight)
	f.weight = ads.ExprOr(weight, inv.policy.SlotWeight)
	if partitionable {
		var err error
		f.Rounding, err = ads.RoundingOf(inv.policy, slot.Ad)
		slot.Err = cmp.Or(slot.Err, err)
		f.Style, f.Consumption = inv.consumptionOf(slot.Ad, f.Resources)
	}
	for _, known := range fs.byHash[f.Hash()] {
		if known.equal(&f) {
			return known
		}
	}
	return newFamily(f)
}

// consumptionOf returns a partitionable slot's style, and its consumption policy in
// a slice that the next call reuses.
func (inv *Inventory) consumptionOf(slot *classad.Ad, resources []*ads.Resource) (Style, []classad.Expr) {
	policy, given := inv.families.consumption[:0], 0
	for _, r := range resources {
		x, ok := slot.Get(r.Consumption)
		if ok {
			given++
		} else {
			x = r.DefaultConsumption
		}
		policy = append(policy, x)
	}
	inv.families.consumption = policy
	if given == 0 || inv.rules.IgnoresPartialConsumption && given < len(resources) {
		return ByRounding, nil
	}
	return ByConsumption, policy
}

func newFamily(f Family) *Family {
	f.Consumption = slices.Clone(f.Consumption)
	f.Cpus, f.WeighedBy = f.Position(ads.Cpus.Name), -1
	if scope := exprs.ScopeOf(f.weight); scope == exprs.Either || scope == exprs.My {
		f.WeighedBy = f.Position(f.weight.Name())
	}
	for _, r := range f.Resources {
		f.names = append(f.names, r.Name.String())
	}
	return &f
}

func (fs *families) join(f *Family) {
	f.members++
	if f.members > 1 {
		return
	}
	if fs.byHash == nil {
		fs.byHash = map[uint64][]*Family{}
	}
	fs.byHash[f.Hash()] = append(fs.byHash[f.Hash()], f)
}

func (fs *families) leave(f *Family) {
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
