package share

import "github.com/classads-go/classads/matchmaking/internal/account"

// Entitlements divides the weight that is in use between submitters, given what each would use
// if it could: between groups by quota, and within a group in inverse proportion to priority
// factors. What one does not want goes to the others.
func Entitlements(l *account.Ledger, inUse float64, submitters []*account.Submitter, wants []float64) []float64 {
	e := entitlement{members: make([][]*taker, len(l.Groups())), wants: make([]float64, len(l.Groups()))}
	takers := make([]taker, len(submitters))
	for i, s := range submitters {
		takers[i] = taker{weight: 1 / s.Factor(), wants: wants[i]}
		e.members[s.Group.Index] = append(e.members[s.Group.Index], &takers[i])
	}
	e.addWants(l.Root())
	e.handDown(l.Root(), inUse)
	due := make([]float64, len(takers))
	for i := range takers {
		due[i] = takers[i].gets
	}
	return due
}

// An entitlement is one call of Entitlements. Its lists go by group.
type entitlement struct {
	members [][]*taker
	wants   []float64 // of the group and those below it
}

func (e *entitlement) ownWants(g *account.Group) float64 {
	wants := 0.0
	for _, member := range e.members[g.Index] {
		wants += member.wants
	}
	return wants
}

func (e *entitlement) addWants(g *account.Group) float64 {
	wants := e.ownWants(g)
	for _, child := range g.Children {
		wants += e.addWants(child)
	}
	if !g.AcceptSurplus && !g.Autoregroup {
		wants = min(wants, g.HardQuota())
	}
	e.wants[g.Index] = wants
	return wants
}

func (e *entitlement) handDown(g *account.Group, amount float64) {
	own := &taker{weight: g.TreeQuota(), wants: e.ownWants(g)}
	takers := []*taker{own}
	for _, child := range g.Children {
		own.weight = max(own.weight-child.TreeQuota(), 0)
		takers = append(takers, &taker{group: child, weight: child.TreeQuota(), wants: e.wants[child.Index]})
	}
	fillAll(takers, amount)
	fill(e.members[g.Index], own.gets)
	for _, t := range takers[1:] {
		e.handDown(t.group, t.gets)
	}
}
