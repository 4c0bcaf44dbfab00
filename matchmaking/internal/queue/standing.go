package queue

import (
	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/matchmaking/internal/account"
	"github.com/classads-go/classads/matchmaking/internal/ads"
)

// A standing is what the matchmaker tells a job about its submitter. The zero
// standing tells it nothing, as when a schedd or a startd evaluates it.
type standing struct {
	submitter   *account.Submitter
	negotiating *account.Group
	grouped     bool

	priority, usage        float64
	groupUsage, groupQuota float64
}

// standingNames are the attributes that show a standing.
var standingNames = [...]classad.Name{
	ads.SubmitterName, ads.SubmitterUserPrio, ads.SubmittorPrio, ads.SubmitterUserResourcesInUse,
	ads.SubmitterNegotiatingGroup, ads.SubmitterAutoregroup,
	ads.SubmitterGroup, ads.SubmitterGroupResourcesInUse, ads.SubmitterGroupQuota,
}

// MayBeStanding reports whether a job attribute may be one that the matchmaker adds.
// It is asked of every name that is read, so most are ruled out by their hashes.
func MayBeStanding(name classad.Name) bool {
	return standingBits&bitOf(name) != 0 && ads.Contains(standingNames[:], name)
}

var standingBits = func() (bits uint64) {
	for _, name := range standingNames {
		bits |= bitOf(name)
	}
	return bits
}()

func bitOf(name classad.Name) uint64 { return 1 << (name.Hash() % 64) }

func (s *standing) value(name classad.Name) (classad.Value, bool) {
	if s.submitter == nil {
		return classad.Value{}, false
	}
	switch name.Key() {
	case ads.SubmitterName.Key():
		return classad.String(s.submitter.Name), true
	case ads.SubmitterUserPrio.Key(), ads.SubmittorPrio.Key():
		return classad.Real(s.priority), true
	case ads.SubmitterUserResourcesInUse.Key():
		return classad.Real(s.usage), true
	case ads.SubmitterNegotiatingGroup.Key():
		return classad.String(s.negotiating.Name), true
	case ads.SubmitterAutoregroup.Key():
		return classad.Bool(s.negotiating.Regroups()), true
	case ads.SubmitterGroup.Key():
		return classad.String(s.submitter.Group.Name), s.grouped
	case ads.SubmitterGroupResourcesInUse.Key():
		return classad.Real(s.groupUsage), s.grouped
	case ads.SubmitterGroupQuota.Key():
		return classad.Real(s.groupQuota), s.grouped
	}
	return classad.Value{}, false
}
