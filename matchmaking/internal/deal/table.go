// Package deal is what the dealers of slots have in common: the table that they work
// at, and the log of events that they return.
package deal

import (
	"math"

	"github.com/classads-go/classads/matchmaking/internal/account"
	"github.com/classads-go/classads/matchmaking/internal/ads"
	"github.com/classads-go/classads/matchmaking/internal/inventory"
	"github.com/classads-go/classads/matchmaking/internal/judge"
	"github.com/classads-go/classads/matchmaking/internal/queue"
	"github.com/classads-go/classads/matchmaking/internal/search"
	"github.com/classads-go/classads/matchmaking/internal/share"
	"github.com/classads-go/classads/matchmaking/model"
)

// Rules gather the rules of every layer. The zero Rules are strict.
type Rules struct {
	Queue     queue.Rules
	Inventory inventory.Rules
	Judge     judge.Rules
	Share     share.Rules

	// FixedPoolSize shares out the weight that the pool had when the cycle began, though
	// splitting a slot can change it.
	FixedPoolSize bool
}

// A Table is the layers of one matcher. It is for one goroutine.
type Table struct {
	Rules     Rules
	Policy    *model.Policy
	Evaluator *ads.Evaluator
	Ledger    *account.Ledger

	// These are set by [Table.Lay].
	Inventory *inventory.Inventory
	Judge     *judge.Judge
	Index     *search.Index

	budgets int64
	refunds []*account.Charge
}

// NewTable returns a table with empty accounts, or an error that wraps [model.ErrPolicy].
func NewTable(policy model.Policy, rules Rules) (*Table, error) {
	t := &Table{Rules: rules, Policy: ads.WithDefaults(policy)}
	t.Evaluator = ads.NewEvaluator(t.Policy.Env)
	var err error
	t.Ledger, err = account.NewLedger(t.Policy)
	return t, err
}

// Lay gives the table an empty inventory, and the layers above that.
func (t *Table) Lay() {
	t.Inventory = inventory.New(t.Policy, t.Rules.Inventory, t.Ledger, t.Evaluator)
	t.Judge = judge.New(t.Policy, t.Rules.Judge, t.Inventory, t.Ledger, t.Evaluator)
	t.Index = search.New(t.Judge, t.Inventory, t.Ledger, t.Evaluator)
}

// Halted reports whether the present call should stop.
func (t *Table) Halted() bool { return t.Evaluator.Halted() != nil }

// Seek finds the best slot for a job as the pool stands. It evicts dynamic slots only if
// no slot will do as it is. held reports that the budget ruled out a better one.
func (t *Table) Seek(q search.Query, best *search.Found) (found, held bool) {
	t.Inventory.ShowAccounts()
	found, held = t.Index.Best(q, best)
	if found || !t.Judge.Evicts() || q.Request.IdleOnly {
		return found, held
	}
	q.Evictions = search.OnlyEvictions
	found, heldToo := t.Index.Best(q, best)
	return found, held || heldToo
}

// NextBudget returns a number for [Table.Budget] that is higher than any before it.
func (t *Table) NextBudget() int64 {
	t.budgets++
	return t.budgets
}

// Budget returns a budget that allows the offers that stay within some bounds, or nil if
// there are none. Budgets may share a serial for as long as the bounds only get tighter.
func (t *Table) Budget(bounds account.Bounds, serial int64) *search.Budget {
	if len(bounds) == 0 {
		return nil
	}
	allows := func(o *judge.Offer) bool { return bounds.Allow(o.Cost, t.refundsOf(o)) }
	return &search.Budget{Allows: allows, MaxIdle: bounds.Least(math.Inf(1)), MaxPriority: math.Inf(1), Serial: serial}
}

// CheckBounds returns nil if an offer stays within some bounds.
func (t *Table) CheckBounds(bounds account.Bounds, o *judge.Offer) *model.Refusal {
	if len(bounds) == 0 {
		return nil
	}
	return bounds.Check(o.Cost, t.refundsOf(o))
}

// refundsOf returns the charges that an offer would end at once. A job that lingers keeps its share
// for now. The next call reuses the slice.
func (t *Table) refundsOf(o *judge.Offer) []*account.Charge {
	t.refunds = t.refunds[:0]
	if c := o.Slot.Holder(); c != nil && t.Inventory.Lingers(c) {
		return t.refunds
	}
	for _, c := range o.Ending() {
		t.refunds = append(t.refunds, &c.Charge)
	}
	return t.refunds
}

// Advertise shows a granted claim to later cycles. A dynamic slot that no job can take need not
// have an ad.
func (t *Table) Advertise(c *inventory.Claim) {
	if c.Slot() != nil || t.Judge.MayBeContested(c) {
		t.Inventory.Publish(c)
	}
}

// HasPreemptible reports whether any job could now be preempted.
func (t *Table) HasPreemptible() bool {
	if t.Policy.Preemption.Off || !t.Index.HasContested() {
		return false
	}
	for id := range int32(t.Inventory.IDs()) {
		switch s := t.Inventory.Slot(id); {
		case s == nil || !s.IsOnOffer():
		case s.Holder() != nil:
			if t.Judge.IsContestable(s) && !t.Judge.IsRetiring(s.Holder()) {
				return true
			}
		case t.Judge.Evicts() && len(s.Children()) > 0:
			return true
		}
	}
	return false
}
