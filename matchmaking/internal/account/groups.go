package account

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/classads-go/classads/matchmaking/model"
)

const rootGroupName = "<none>"

// A Group is an accounting group and its place in the tree.
type Group struct {
	model.Group
	Parent   *Group
	Children []*Group
	Index    int // in [Ledger.Groups]

	ShownUsage, ShownQuota Gauge

	byName map[string]*Group // children, by the lower-case last part of their names

	// usage and ownQuota are for its own submitters, and treeUsage and treeQuota for
	// those and every group below it.
	usage, treeUsage    model.Amount
	ownQuota, treeQuota float64
}

// Usage returns what the group's own submitters use.
func (g *Group) Usage() float64 { return g.usage.Float64() }

// TreeUsage returns what the group and those below it use.
func (g *Group) TreeUsage() model.Amount { return g.treeUsage }

// OwnQuota returns the weight that is meant for the group's own submitters.
func (g *Group) OwnQuota() float64 { return g.ownQuota }

// TreeQuota returns the weight that the group's parent gives it.
func (g *Group) TreeQuota() float64 { return g.treeQuota }

// HardQuota returns the most that the group and those below it may use without surplus.
func (g *Group) HardQuota() float64 {
	if g.Dynamic {
		return g.treeQuota
	}
	return g.Quota
}

// Regroups reports whether this is the root, and some group's submitters also
// compete in it for what is left at the end.
func (g *Group) Regroups() bool { return g.Parent == nil && g.Autoregroup }

// Groups returns the root and then the groups, parents before children.
func (l *Ledger) Groups() []*Group { return l.groups }

// HasGroups reports whether there is any group but the root.
func (l *Ledger) HasGroups() bool { return len(l.groups) > 1 }

// Root returns the group of the submitters that are in no other.
func (l *Ledger) Root() *Group { return l.groups[0] }

func buildGroups(specs []model.Group) ([]*Group, error) {
	root := &Group{Group: model.Group{Name: rootGroupName, AcceptSurplus: true}}
	groups := []*Group{root}
	byDepth := func(a, b model.Group) int {
		return cmp.Or(
			cmp.Compare(strings.Count(a.Name, "."), strings.Count(b.Name, ".")),
			strings.Compare(strings.ToLower(a.Name), strings.ToLower(b.Name)),
		)
	}
	for _, spec := range slices.SortedFunc(slices.Values(specs), byDepth) {
		parent, rest := root.descend(spec.Name)
		if rest == "" || strings.Contains(rest, ".") {
			const problem = "is listed twice, or its parent is not listed"
			return nil, fmt.Errorf("%w: group %q %s", model.ErrPolicy, spec.Name, problem)
		}
		g := &Group{Group: spec, Parent: parent, Index: len(groups)}
		if parent.byName == nil {
			parent.byName = map[string]*Group{}
		}
		parent.byName[rest] = g
		parent.Children = append(parent.Children, g)
		root.Autoregroup = root.Autoregroup || g.Autoregroup
		groups = append(groups, g)
	}
	return groups, nil
}

// descend follows a dotted name as far as groups exist, and returns the rest of it.
func (g *Group) descend(name string) (deepest *Group, rest string) {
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
func (l *Ledger) groupOf(submitter string) *Group {
	if at := strings.LastIndexByte(submitter, '@'); at >= 0 {
		submitter = submitter[:at]
	}
	g, _ := l.Root().descend(submitter[:max(strings.LastIndexByte(submitter, '.'), 0)])
	return g
}

// AssignQuotas hands the weight of the pool down the tree of groups.
func (l *Ledger) AssignQuotas(poolSize float64) { l.assign(l.Root(), poolSize) }

// SetOwnQuota replaces what AssignQuotas gave a group's own submitters.
func (l *Ledger) SetOwnQuota(g *Group, quota float64) {
	g.ownQuota = quota
	l.move(&g.ShownQuota, quota)
}

// assign gives out fixed quotas first. Dynamic ones share what those leave.
func (l *Ledger) assign(g *Group, total float64) {
	var fixed, fractions float64
	for _, child := range g.Children {
		if child.Dynamic {
			fractions += child.Quota
		} else {
			fixed += child.Quota
		}
	}
	fixedScale := 1.0
	if fixed > total && (l.shares.ScaleQuotas || total <= 0) {
		fixedScale = max(total, 0) / fixed
	}
	perFraction := max(total-fixed, 0) / max(fractions, 1)

	given := 0.0
	for _, child := range g.Children {
		share := child.Quota * fixedScale
		if child.Dynamic {
			share = child.Quota * perFraction
		}
		l.assign(child, share)
		given += share
	}
	g.treeQuota = total
	if l.shares.ScaleQuotas || g.Parent == nil {
		l.SetOwnQuota(g, max(total-given, 0))
	} else {
		// An inner group also keeps what it hands down (GroupEntry.cpp).
		l.SetOwnQuota(g, total)
	}
}

// GroupUses describes every group but the root, parents before children.
func (l *Ledger) GroupUses() []model.GroupUse {
	var uses []model.GroupUse
	for _, g := range l.groups[1:] {
		uses = append(uses, model.GroupUse{Name: g.Name, Quota: g.treeQuota, Usage: g.treeUsage})
	}
	return uses
}
