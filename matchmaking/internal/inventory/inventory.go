// Package inventory holds a pool's slots and the claims on them, and makes their ads.
//
// It decides nothing: it does what it is told. Only this package can change a slot,
// and it logs every change that could alter what the slot answers to a job. That
// log, read through [Inventory.TakeChanges], is all that a cache needs to follow.
package inventory

import (
	"cmp"
	"slices"

	"github.com/classads-go/classads/matchmaking/internal/account"
	"github.com/classads-go/classads/matchmaking/internal/ads"
	"github.com/classads-go/classads/matchmaking/internal/slotad"
	"github.com/classads-go/classads/matchmaking/internal/supply"
	"github.com/classads-go/classads/matchmaking/model"
)

// Rules are the ways in which inventories may differ. The zero Rules are strict.
type Rules struct {
	// IgnoresPartialConsumption takes a consumption policy that leaves out a resource
	// for none at all (cp_supports_policy in consumption_policy.cpp).
	IgnoresPartialConsumption bool

	// BorrowsJobRank makes a slot with no RANK take the job's own Rank for its
	// CurrentRank (compute_rank in Resource.cpp).
	BorrowsJobRank bool

	// ForgetsHiddenClaims counts no claim whose slot the policy leaves out, and no
	// weight for a job that waits for a retiring slot, as HTCondor's accountant does.
	ForgetsHiddenClaims bool

	// Live takes every slot whatever the SlotConstraint, and lets a slot be overdrawn,
	// as one is when its machine has shrunk under its claims.
	Live bool

	// NamesSchedds starts the id of a slot's job with the name of its schedd.
	NamesSchedds bool
}

// An Inventory is a set of slots. It is for one goroutine.
type Inventory struct {
	rules     Rules
	policy    *model.Policy
	ledger    *account.Ledger
	evaluator *ads.Evaluator

	slots     []*Slot // by id; nil where one was removed
	freeIDs   []int32
	lastOrder int64
	shuffled  bool    // whether ids no longer follow the order of the input
	inOrder   []*Slot // the slots in that order, if they are shuffled; nil until needed
	byName    map[string]*Slot
	machines  map[string]*Machine
	families  supply.Families
	weight    model.Amount

	noMachine    Machine // of the slots that have been read, but not yet added
	requirements slotad.RequirementsReader

	changes  []int32
	logged   []bool // by id
	watchers map[*account.Gauge]map[*Slot]bool

	// accountsShown counts the changes to the accounts that claimed slots show.
	accountsShown int64

	reserved []*Slot
	problems []model.Problem
	printer  printer
}

// New returns an empty inventory, whose claims are charged to the ledger.
func New(policy *model.Policy, rules Rules, ledger *account.Ledger, evaluator *ads.Evaluator) *Inventory {
	inv := &Inventory{
		rules: rules, policy: policy, ledger: ledger, evaluator: evaluator,
		families: supply.Families{Policy: policy, IgnoresPartialConsumption: rules.IgnoresPartialConsumption},
		byName:   map[string]*Slot{}, machines: map[string]*Machine{},
		watchers: map[*account.Gauge]map[*Slot]bool{},
	}
	inv.printer.init(policy)
	return inv
}

// IDs returns a number above the id of every slot.
func (inv *Inventory) IDs() int { return len(inv.slots) }

// Slot returns the slot with an id, or nil. The id of a removed slot is used again.
func (inv *Inventory) Slot(id int32) *Slot { return inv.slots[id] }

// Named returns the slot with a name, or nil.
func (inv *Inventory) Named(name string) *Slot { return inv.byName[name] }

// Slots returns the slots in the order in which they were given. The caller must
// not change the slice, nor keep it past a change.
func (inv *Inventory) Slots() []*Slot {
	if !inv.shuffled {
		return inv.slots
	}
	if inv.inOrder == nil {
		inv.inOrder = slices.DeleteFunc(slices.Clone(inv.slots), func(s *Slot) bool { return s == nil })
		slices.SortFunc(inv.inOrder, byOrder)
	}
	return inv.inOrder
}

func byOrder(a, b *Slot) int { return cmp.Compare(a.order, b.order) }

// Uses returns how full each static and partitionable slot is.
func (inv *Inventory) Uses() []model.SlotUse {
	uses := make([]model.SlotUse, 0, len(inv.machines))
	for _, s := range inv.Slots() {
		if !s.dynamic {
			uses = append(uses, s.Use())
		}
	}
	return uses
}

// Weight returns the weight of all slots, claimed or not.
func (inv *Inventory) Weight() model.Amount { return inv.weight }

// TakeProblems returns the slots that were found unusable since it was last called.
func (inv *Inventory) TakeProblems() []model.Problem {
	problems := inv.problems
	inv.problems = nil
	return problems
}

// SetAside takes an unusable slot off offer. Its claims stand.
func (inv *Inventory) SetAside(s *Slot, err error) {
	s.fault = err
	if s.original != nil {
		s = s.original
		s.fault = err
	}
	if inv.Contains(s) {
		inv.problems = append(inv.problems, model.Problem{Slot: s.name, Err: err})
		inv.changed(s)
	}
}

// Contains reports whether a slot is in the inventory, and has not been replaced.
func (inv *Inventory) Contains(s *Slot) bool {
	return int(s.id) < len(inv.slots) && inv.slots[s.id] == s
}

// orderGap leaves room after each slot for the dynamic slots that are split from it.
const orderGap = 1 << 31

// insert adds a slot that has just been read.
func (inv *Inventory) insert(s *Slot) {
	if n := len(inv.freeIDs); n > 0 {
		s.id, inv.freeIDs = inv.freeIDs[n-1], inv.freeIDs[:n-1]
	} else {
		s.id = int32(len(inv.slots))
		inv.slots, inv.logged = append(inv.slots, nil), append(inv.logged, false)
	}
	if s.order == 0 {
		inv.lastOrder += orderGap
		s.order = inv.lastOrder
	} else {
		inv.shuffled = true
	}
	inv.slots[s.id], inv.byName[s.name], inv.inOrder = s, s, nil
	inv.weight = inv.weight.Add(s.weight)
	inv.families.Join(s.family)
	inv.changed(s)
}

// discard undoes insert.
func (inv *Inventory) discard(s *Slot) {
	inv.changed(s)
	inv.slots[s.id], inv.shuffled, inv.inOrder = nil, true, nil
	inv.freeIDs = append(inv.freeIDs, s.id)
	delete(inv.byName, s.name)
	inv.weight = inv.weight.Sub(s.weight)
	inv.families.Leave(s.family)
}
