package share

import "github.com/classads-go/classads/matchmaking/internal/account"

// allocate meets demand from quota, in a group and below it, and returns the surplus
// that nobody there would take.
func (d *Division) allocate(g *account.Group) (surplus float64) {
	state := &d.groups[g.Index]
	state.allocated = min(state.demand, g.OwnQuota())
	state.unmet, surplus = state.demand-state.allocated, g.OwnQuota()-state.allocated
	for _, child := range g.Children {
		surplus += d.allocate(child)
		if child.AcceptSurplus {
			state.unmet += d.groups[child.Index].unmet
		}
	}
	return d.spread(g, surplus)
}

// spread shares surplus between the group's own submitters and the children that accept
// it, by quota and then equally, and returns what is left.
func (d *Division) spread(g *account.Group, surplus float64) float64 {
	state := &d.groups[g.Index]
	own := &taker{weight: g.OwnQuota(), wants: state.demand - state.allocated}
	takers := []*taker{own}
	for _, child := range g.Children {
		if child.AcceptSurplus {
			takers = append(takers, &taker{group: child, weight: child.TreeQuota(), wants: d.groups[child.Index].unmet})
		}
	}
	left := fillAll(takers, surplus)

	state.allocated += own.gets
	state.unmet -= surplus - left
	for _, t := range takers[1:] {
		if t.gets > 0 {
			d.spread(t.group, t.gets)
		}
	}
	return left
}

type taker struct {
	group               *account.Group
	weight, wants, gets float64
}

// fillAll is fill, after which those that have no weight share the rest equally.
func fillAll(takers []*taker, amount float64) float64 {
	left := fill(takers, amount)
	for _, t := range takers {
		t.weight = 1
	}
	return fill(takers, left)
}

// fill shares amount in proportion to weight, giving nobody more than they
// want, and returns what is left.
func fill(takers []*taker, amount float64) float64 {
	for amount > 0 {
		total := 0.0
		for _, t := range takers {
			if t.gets < t.wants {
				total += t.weight
			}
		}
		if total == 0 {
			return amount
		}
		given, sated := 0.0, false
		for _, t := range takers {
			if t.gets >= t.wants {
				continue
			}
			share := amount * (t.weight / total)
			if share >= t.wants-t.gets {
				given, t.gets, sated = given+t.wants-t.gets, t.wants, true
			} else {
				given, t.gets = given+share, t.gets+share
			}
		}
		if !sated {
			break
		}
		amount -= given
	}
	return 0
}
