package account

import (
	"github.com/classads-go/classads/matchmaking/internal/ads"
	"github.com/classads-go/classads/matchmaking/model"
)

// Bounds are the ceiling and the quotas that a new claim would count against.
type Bounds []bound

type bound struct {
	left model.Amount

	// A bound is on one submitter, or on a group's own submitters and, if subtree is
	// set, on those below it.
	submitter *Submitter
	group     *Group
	subtree   bool
}

// BoundsOn returns the submitter's ceiling and, if withQuotas is set, the quotas
// of its group and the groups above it, where they accept no surplus.
func BoundsOn(s *Submitter, withQuotas bool) Bounds {
	var bounds Bounds
	if s.ceiling >= 0 {
		bounds = append(bounds, bound{left: model.AmountOf(s.ceiling).Sub(s.usage), submitter: s})
	}
	for g := s.Group; withQuotas && g != nil; g = g.Parent {
		if !g.AcceptSurplus {
			left := model.AmountOf(g.HardQuota()).Sub(g.treeUsage)
			bounds = append(bounds, bound{left: left, group: g, subtree: true})
		}
	}
	return bounds
}

// StandingBounds are those that apply outside any round of a cycle. A group that
// regroups has no hard quota.
func StandingBounds(s *Submitter) Bounds { return BoundsOn(s, !s.Group.Autoregroup) }

// WithPie adds a bound on what the group's own submitters may use.
func (bs Bounds) WithPie(g *Group, pie float64) Bounds {
	return append(bs, bound{left: model.AmountOf(pie).Sub(g.usage), group: g})
}

// Least returns the smallest amount that any bound has left, or most if that is less.
func (bs Bounds) Least(most float64) float64 {
	for i := range bs {
		most = min(most, bs[i].left.Float64())
	}
	return most
}

// Check returns nil if a claim of the given cost stays within the bounds, once the
// given charges are refunded.
func (bs Bounds) Check(cost model.Amount, refunded []*Charge) *model.Refusal {
	b, left := bs.firstExceeded(cost, refunded)
	switch {
	case b == nil:
		return nil
	case b.submitter != nil:
		return &model.Refusal{Cause: model.Ceiling, Name: b.submitter.Name, Need: cost, Have: ads.NonNegative(left)}
	}
	return &model.Refusal{Cause: model.GroupQuota, Name: b.group.Name, Need: cost, Have: ads.NonNegative(left)}
}

// Allow reports whether Check would return nil.
func (bs Bounds) Allow(cost model.Amount, refunded []*Charge) bool {
	b, _ := bs.firstExceeded(cost, refunded)
	return b == nil
}

func (bs Bounds) firstExceeded(cost model.Amount, refunded []*Charge) (*bound, model.Amount) {
	for i := range bs {
		b := &bs[i]
		left := b.left
		for _, c := range refunded {
			if b.covers(c.Submitter) {
				left = left.Add(c.Weight)
			}
		}
		if cost.Cmp(left) > 0 {
			return b, left
		}
	}
	return nil, model.Amount{}
}

func (b *bound) covers(s *Submitter) bool {
	if !b.subtree {
		return s == b.submitter || s.Group == b.group
	}
	for g := s.Group; g != nil; g = g.Parent {
		if g == b.group {
			return true
		}
	}
	return false
}
