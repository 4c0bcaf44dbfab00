// Package account keeps the pool-wide accounts: which submitters and groups use
// how much slot weight, and how much of each concurrency limit is in use. It knows
// nothing of slots or jobs.
package account

import (
	"fmt"
	"strings"

	"github.com/classads-go/classads/matchmaking/internal/ads"
	"github.com/classads-go/classads/matchmaking/model"
)

// A Ledger holds the accounts. They are exact Amounts, so a charge and its refund cancel.
type Ledger struct {
	shares *model.Shares

	maxima map[string]model.Amount
	counts map[string]model.Amount

	submitters map[string]*Submitter
	sorted     []*Submitter // nil until needed
	last       *Submitter   // jobs come in runs
	sweepAt    int          // the number of submitters at which idle ones are next forgotten
	groups     []*Group     // parents before children; the first is the root

	refunds int64
	moved   []*Gauge
}

// NewLedger returns empty accounts, or an error that wraps [model.ErrPolicy].
func NewLedger(policy *model.Policy) (*Ledger, error) {
	if err := validate(&policy.Shares); err != nil {
		return nil, err
	}
	maxima, err := limitMaxima(policy.Limits)
	if err != nil {
		return nil, err
	}
	groups, err := buildGroups(policy.Shares.Groups)
	if err != nil {
		return nil, err
	}
	return &Ledger{
		shares: &policy.Shares, maxima: maxima, groups: groups,
		counts: map[string]model.Amount{}, submitters: map[string]*Submitter{},
	}, nil
}

func validate(s *model.Shares) error {
	factorsInRange := ads.InRange(s.DefaultFactor) && ads.InRange(s.NiceUserFactor)
	if !factorsInRange || s.HalfLife < 0 || s.Rounds < 0 || !ads.InRange(s.RoundRobinRate) {
		return fmt.Errorf("%w: a factor, half-life, rate or number of rounds is out of range", model.ErrPolicy)
	}
	for _, g := range s.Groups {
		switch {
		case g.Name == "" || strings.EqualFold(g.Name, rootGroupName):
			return fmt.Errorf("%w: a group cannot be named %q", model.ErrPolicy, g.Name)
		case !ads.InRange(g.Quota) || g.Dynamic && g.Quota > 1:
			return fmt.Errorf("%w: group %q has the quota %v", model.ErrPolicy, g.Name, g.Quota)
		case !ads.InRange(g.Factor):
			return fmt.Errorf("%w: group %q has the factor %v", model.ErrPolicy, g.Name, g.Factor)
		}
	}
	return nil
}

// A Charge is what one claim counts for.
type Charge struct {
	Submitter *Submitter
	Weight    model.Amount
	Limits    Limits
}

// Add enters a charge.
func (l *Ledger) Add(c *Charge) {
	l.AddUsage(c.Submitter, c.Weight)
	l.count(c.Limits, model.Amount.Add)
	c.Submitter.claims++
}

// Refund undoes Add.
func (l *Ledger) Refund(c *Charge) {
	l.AddUsage(c.Submitter, model.Amount{}.Sub(c.Weight))
	l.count(c.Limits, model.Amount.Sub)
	c.Submitter.claims--
	l.refunds++
}

// Refunds counts the refunds so far. While it stays the same, no limit gains room.
func (l *Ledger) Refunds() int64 { return l.refunds }

// AddUsage changes the usage of a submitter and of its groups.
func (l *Ledger) AddUsage(s *Submitter, change model.Amount) {
	s.usage = s.usage.Add(change)
	l.move(&s.ShownUsage, s.usage.Float64())

	s.Group.usage = s.Group.usage.Add(change)
	l.move(&s.Group.ShownUsage, s.Group.usage.Float64())
	for g := s.Group; g != nil; g = g.Parent {
		g.treeUsage = g.treeUsage.Add(change)
	}
}

// A Gauge is a figure that claimed slots show to policies, such as their holder's
// usage. It follows the accounts only when the ledger is published.
type Gauge struct {
	shown, actual float64
	moved         bool
}

// Value returns the figure as it was last published.
func (g *Gauge) Value() float64 { return g.shown }

func (l *Ledger) move(g *Gauge, to float64) {
	g.actual = to
	if !g.moved && g.shown != to {
		g.moved = true
		l.moved = append(l.moved, g)
	}
}

// Publish brings every gauge up to date, and calls changed for each that changes.
func (l *Ledger) Publish(changed func(*Gauge)) {
	for _, g := range l.moved {
		g.moved = false
		if g.shown != g.actual {
			g.shown = g.actual
			changed(g)
		}
	}
	clear(l.moved)
	l.moved = l.moved[:0]
}
