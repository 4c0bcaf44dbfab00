package matchmaking

import (
	"fmt"
	"slices"
	"strings"
)

const rootGroupName = "<none>"

// A group is an accounting group and its place in the tree.
type group struct {
	Group
	gauge            // of its own submitters
	treeUsage Amount // of those and of every group below it
	parent    *group
	children  []*group
	byName    map[string]*group // children, by the lower-case last part of their names

	// treeQuota is what its parent gives it, and quota what its own submitters get.
	treeQuota, quota float64

	// In a cycle:
	submitters []*submitter
	demand     float64
	allocated  float64
	unmet      float64 // demand here and below that would take surplus
	pie        float64 // what its submitters last shared
}

func (l *ledger) hasGroups() bool { return len(l.groups) > 1 }

func (l *ledger) root() *group { return l.groups[0] }

// buildGroups returns the root and then the groups, parents before children.
func buildGroups(specs []Group) ([]*group, error) {
	root := &group{Group: Group{Name: rootGroupName, AcceptSurplus: true}}
	groups := []*group{root}
	byDepth := func(a, b Group) int {
		if d := strings.Count(a.Name, ".") - strings.Count(b.Name, "."); d != 0 {
			return d
		}
		return strings.Compare(strings.ToLower(a.Name), strings.ToLower(b.Name))
	}
	for _, spec := range slices.SortedFunc(slices.Values(specs), byDepth) {
		parent, rest := root.descend(spec.Name)
		if rest == "" || strings.Contains(rest, ".") {
			return nil, fmt.Errorf("%w: group %q is listed twice, or its parent is not listed", ErrPolicy, spec.Name)
		}
		g := &group{Group: spec, parent: parent}
		if parent.byName == nil {
			parent.byName = map[string]*group{}
		}
		parent.children, parent.byName[rest] = append(parent.children, g), g
		root.Autoregroup = root.Autoregroup || g.Autoregroup
		groups = append(groups, g)
	}
	return groups, nil
}

// descend follows a dotted name as far as groups exist, and returns the rest of it.
func (g *group) descend(name string) (deepest *group, rest string) {
	for rest = strings.ToLower(name); rest != ""; {
		part, after, _ := strings.Cut(rest, ".")
		child := g.byName[part]
		if child == nil {
			break
		}
		g, rest = child, after
	}
	return g, rest
}

// groupOf returns the group that a submitter's name, up to its last dot, leads to.
func (l *ledger) groupOf(submitter string) *group {
	if at := strings.LastIndexByte(submitter, '@'); at >= 0 {
		submitter = submitter[:at]
	}
	g, _ := l.root().descend(submitter[:max(strings.LastIndexByte(submitter, '.'), 0)])
	return g
}

func (g *group) contains(s *submitter) bool {
	for member := s.group; member != nil; member = member.parent {
		if member == g {
			return true
		}
	}
	return false
}

// hardQuota is the most that the group and those below it may use without surplus.
func (g *group) hardQuota() float64 {
	if g.Dynamic {
		return g.treeQuota
	}
	return g.Quota
}

// assignQuotas hands total down the tree. Fixed quotas come first, and dynamic
// ones share what they leave.
func (g *group) assignQuotas(total float64, scale bool) {
	var fixed, fractions float64
	for _, child := range g.children {
		if child.Dynamic {
			fractions += child.Quota
		} else {
			fixed += child.Quota
		}
	}
	fixedScale := 1.0
	if fixed > total && (scale || total <= 0) {
		fixedScale = max(total, 0) / fixed
	}
	perFraction := max(total-fixed, 0) / max(fractions, 1)

	given := 0.0
	for _, child := range g.children {
		share := child.Quota * fixedScale
		if child.Dynamic {
			share = child.Quota * perFraction
		}
		child.assignQuotas(share, scale)
		given += share
	}
	// Unless quotas are scaled, an inner group also keeps what it hands down.
	if g.treeQuota, g.quota = total, total; scale || g.parent == nil {
		g.quota = max(total-given, 0)
	}
}

// allocate meets demand from quota, here and below, and returns the surplus
// that nobody below would take.
func (g *group) allocate() (surplus float64) {
	g.allocated = min(g.demand, g.quota)
	g.unmet, surplus = g.demand-g.allocated, g.quota-g.allocated
	for _, child := range g.children {
		surplus += child.allocate()
		if child.AcceptSurplus {
			g.unmet += child.unmet
		}
	}
	return g.spread(surplus)
}

// spread shares surplus between the group's own submitters and the children that
// accept it, by quota and then equally, and returns what is left.
func (g *group) spread(surplus float64) float64 {
	own := &taker{weight: g.quota, wants: g.demand - g.allocated}
	takers := []*taker{own}
	for _, child := range g.children {
		if child.AcceptSurplus {
			takers = append(takers, &taker{group: child, weight: child.treeQuota, wants: child.unmet})
		}
	}
	left := fill(takers, surplus)
	for _, t := range takers {
		t.weight = 1
	}
	left = fill(takers, left)

	g.allocated += own.gets
	g.unmet -= surplus - left
	for _, t := range takers[1:] {
		if t.gets > 0 {
			t.group.spread(t.gets)
		}
	}
	return left
}

type taker struct {
	group               *group
	weight, wants, gets float64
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
