package inventory

import (
	"fmt"
	"slices"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/matchmaking/internal/ads"
	"github.com/classads-go/classads/matchmaking/internal/exprs"
	"github.com/classads-go/classads/matchmaking/internal/supply"
	"github.com/classads-go/classads/matchmaking/model"
)

// A Slot is a slot ad that was given, and what has happened to it since.
type Slot struct {
	// What every evaluation needs comes first, so that it is fetched from memory together.
	family  *supply.Family
	holder  *Claim // has the whole slot
	machine *Machine
	base    *classad.Ad
	fault   error
	id      int32

	partitionable, dynamic, backfill bool

	// Reservations are described in reserve.go.
	reserved, withheld bool

	watching Part
	partial  Partial

	// Amounts go by the family's resources. given is what base shows, own is what the
	// slot's claims leave of that, and free is what it offers. None is ever modified.
	free, own, given []model.Amount

	weight       model.Amount
	name         string
	order        int64
	vacant       *classad.Ad // base before a claim was written into it, if known
	requirements classad.Expr
	unavailable  error // why the ad says that the slot is not to be matched

	// givenSlots is the ad's TotalSlots, or -1 if it has none. givenDynamic is how
	// many of the machine's dynamic slots that counts.
	givenSlots, givenDynamic int64

	// original is the real slot, if this one is only a trial copy of it.
	original *Slot

	// These are for a partitionable slot.
	children    []*Claim
	carved      int            // children that base does not reflect
	departed    []*Claim       // children that base reflects, but that have ended
	unseen      int            // children that base counts, but whose ads were not given
	highest     int            // the highest number that a child has; -1 until needed
	floorNumber int            // the highest among children that have no claim here
	devices     *deviceLists   // nil until needed
	primaryUse  []model.Amount // what primary slots held when a backfill slot's base was made
}

// ID returns the slot's place in [Inventory.Slot].
func (s *Slot) ID() int32 { return s.id }

// Order returns a number that rises with the slot's place in the input.
func (s *Slot) Order() int64 { return s.order }

// Name returns the slot's name.
func (s *Slot) Name() string { return s.name }

// Base returns the slot's ad without the attributes that the inventory derives.
func (s *Slot) Base() *classad.Ad { return s.base }

// Requirements returns what the slot asks of a job. It includes the slot's Start.
func (s *Slot) Requirements() classad.Expr { return s.requirements }

// Family returns the slot's rules for sizing and weighing.
func (s *Slot) Family() *supply.Family { return s.family }

// Machine returns the machine that the slot is on.
func (s *Slot) Machine() *Machine { return s.machine }

// Free returns what a partitionable slot has left, or all that another slot holds.
func (s *Slot) Free() []model.Amount { return s.free }

// Weight returns the weight of what Free returns.
func (s *Slot) Weight() model.Amount { return s.weight }

// IsPartitionable reports whether the slot can be split.
func (s *Slot) IsPartitionable() bool { return s.partitionable }

// Holder returns the claim that has the whole slot, or nil.
func (s *Slot) Holder() *Claim { return s.holder }

// Children returns the claims on parts of the slot, by number.
func (s *Slot) Children() []*Claim { return s.children }

// Claims returns the claims on a static or partitionable slot.
func (s *Slot) Claims() []*Claim {
	if s.holder != nil && s.holder.host == nil {
		return []*Claim{s.holder}
	}
	return s.children
}

// Host returns the parent of a claimed dynamic slot, or nil.
func (s *Slot) Host() *Slot {
	if s.holder == nil {
		return nil
	}
	return s.holder.host
}

// Fault returns why the slot was set aside, or nil.
func (s *Slot) Fault() error { return s.fault }

// Unavailable returns why the slot's ad keeps it from being matched, or nil.
func (s *Slot) Unavailable() error { return s.unavailable }

// IsOnOffer reports whether the slot may be put to jobs, claimed or not.
func (s *Slot) IsOnOffer() bool {
	return s.fault == nil && s.unavailable == nil && !s.withheld && !s.machine.draining
}

// HasCpus reports whether any cpu is free, or the slot does not count them.
func (s *Slot) HasCpus() bool { return s.family.Cpus < 0 || s.free[s.family.Cpus].Float64() > 0 }

// Resources names amounts of the slot's resources.
func (s *Slot) Resources(amounts []model.Amount) model.Resources { return s.family.Named(amounts) }

// Use returns how full a static or partitionable slot is.
func (s *Slot) Use() model.SlotUse {
	use := model.SlotUse{
		Name: s.name, Machine: s.machine.name, Partitionable: s.partitionable,
		Total: s.Resources(s.totals()), Free: s.Resources(s.free),
	}
	if s.holder != nil {
		use.Free = s.Resources(make([]model.Amount, len(s.free)))
	}
	return use
}

// totals returns what the slot has, counting its children, seen or not.
func (s *Slot) totals() []model.Amount {
	if !s.partitionable {
		return s.free
	}
	totals := slices.Clone(s.own)
	for _, c := range s.children {
		c.AddTo(totals, s.family)
	}
	for i, r := range s.family.Resources {
		total, ok := ads.Literal(s.base, r.Total).Number()
		if ok && ads.InRange(total) && total > totals[i].Float64() {
			totals[i] = model.AmountOf(total)
		}
	}
	return totals
}

// hasOwnChildren reports whether children have come or gone since base was made.
func (s *Slot) hasOwnChildren() bool { return s.carved > 0 || len(s.departed) > 0 }

// hasOwnAmounts reports whether what the slot offers may differ from what base shows.
func (s *Slot) hasOwnAmounts() bool {
	return s.hasOwnChildren() || !slices.EqualFunc(s.free, s.given, model.Amount.Equal)
}

// refresh works out what a slot offers, after a change to its claims or its machine.
func (inv *Inventory) refresh(s *Slot) {
	inv.changed(s)
	if !s.partitionable || s.reserved {
		return
	}
	s.free = s.lessPrimaryUse(s.own)
	weight, err := inv.weigh(s)
	inv.weight = inv.weight.Add(weight.Sub(s.weight))
	s.weight = weight
	if err != nil && s.fault == nil {
		inv.SetAside(s, err)
	}
}

func (inv *Inventory) weigh(s *Slot) (model.Amount, error) {
	if weight, ok := inv.plainWeight(s.family, s.free); ok {
		return weight, nil
	}
	return inv.Weigh(inv.Partial(s))
}

// plainWeight returns a weight that needs no evaluation.
func (inv *Inventory) plainWeight(f *supply.Family, amounts []model.Amount) (model.Amount, bool) {
	switch {
	case inv.policy.CountSlots:
		return model.AmountOf(1), true
	case f.WeighedBy >= 0:
		return ads.NonNegative(amounts[f.WeighedBy]), true
	}
	return model.Amount{}, false
}

// Weigh returns the weight of the slot, or the cut, that an ad shows.
func (inv *Inventory) Weigh(p *Partial) (model.Amount, error) {
	family, amounts := p.slot.family, p.amounts()
	if weight, ok := inv.plainWeight(family, amounts); ok {
		return weight, nil
	}
	weight := 1.0
	for _, x := range [...]classad.Expr{family.Weight, inv.policy.SlotWeight} {
		v, err := inv.evalIn(p, x, nil)
		if err != nil {
			return model.Amount{}, fmt.Errorf("%s: %w", exprs.Show(x), err)
		}
		if number, ok := v.Number(); ok {
			weight = number
			break
		}
	}
	if weight < 0 && slices.ContainsFunc(amounts, func(a model.Amount) bool { return a.Float64() < 0 }) {
		weight = 0
	}
	if !ads.InRange(weight) {
		return model.Amount{}, ads.OutOfRange(fmt.Sprintf("SlotWeight (%s)", exprs.Show(family.Weight)), weight)
	}
	return model.AmountOf(weight), nil
}
