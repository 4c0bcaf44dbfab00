package forecast

import (
	"slices"
	"strings"

	"github.com/classads-go/classads/matchmaking"
)

// Submitters describes those that have claims or idle jobs after the last cycle, by
// name. Started counts all cycles. Share is that of the first, as a later cycle
// gives none to a submitter whose jobs have all started.
func (f *Forecast) Submitters() []matchmaking.SubmitterUse {
	if len(f.Cycles) == 1 {
		return slices.Clone(f.firstShares)
	}
	shares, started := map[string]float64{}, map[string]int{}
	for _, s := range f.firstShares {
		shares[s.Name] = s.Share
	}
	for _, cycle := range f.Cycles {
		for _, start := range cycle.Started {
			started[start.Submitter]++
		}
	}
	submitters := f.series.Last.Submitters()
	for i, s := range submitters {
		submitters[i].Share, submitters[i].Started = shares[s.Name], started[s.Name]
	}
	return submitters
}

// Groups describes the accounting groups after the last cycle, parents before
// children. Each counts the groups below it, and Started counts all cycles.
func (f *Forecast) Groups() []matchmaking.GroupUse {
	started := map[string]int{}
	for _, s := range f.Submitters() {
		// The group a.b is below a.
		for name := strings.ToLower(s.Group); name != ""; name = name[:max(strings.LastIndexByte(name, '.'), 0)] {
			started[name] += s.Started
		}
	}
	groups := f.series.Last.Groups()
	for i, g := range groups {
		groups[i].Started = started[strings.ToLower(g.Name)]
	}
	return groups
}
