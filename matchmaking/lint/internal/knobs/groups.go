package knobs

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/internal/words"
	"github.com/classads-go/classads/matchmaking/lint/internal/report"
)

// shares are the dynamic quotas of the groups under one parent.
type shares struct {
	sum  float64
	last classad.Position
}

// checkGroups finds the groups and quotas that the negotiator does not take as they
// are written (GroupEntry.cpp).
func (s *Site) checkGroups() {
	v := s.view(groupList.daemon)
	byParent := map[string]shares{}
	seen := map[string]bool{}
	for _, group := range s.itemsOf(groupList.daemon, groupList.knob) {
		upper := strings.ToUpper(group)
		if seen[upper] || s.report.Stopped() {
			continue
		}
		seen[upper] = true
		parent := group[:max(strings.LastIndexByte(group, '.'), 0)]
		if parent != "" && !s.listed[listItem{groupList.knob, strings.ToUpper(parent)}] {
			s.report.Add(v.lineListing(groupList.knob, group), report.IgnoredSetting,
				"GROUP_NAMES lacks the parent of "+words.Clip(group)+", so HTCondor ignores that group",
				"list the parent too")
			continue
		}
		if share, at := v.checkQuota(group); share > 0 {
			key := strings.ToLower(parent)
			byParent[key] = shares{byParent[key].sum + share, at}
		}
	}
	// Sites round their shares, as in three of 0.34, and lose nothing by it.
	const tolerated = 1.025
	for _, parent := range slices.Sorted(maps.Keys(byParent)) {
		whose := "the top-level groups"
		if parent != "" {
			whose = "the groups under " + words.Clip(parent)
		}
		if under := byParent[parent]; under.sum > tolerated {
			s.report.Add(under.last, report.BadQuota,
				fmt.Sprintf("the dynamic quotas of %s add up to %.4g, so the negotiator scales them down and no group "+
					"gets the share that its line says", whose, under.sum), "make them add up to 1 or less")
		}
	}
}

// checkQuota checks one group's quota, and returns it and its line if it is dynamic.
func (v *view) checkQuota(group string) (share float64, at classad.Position) {
	// A knob that is no number is reported when the policy is read.
	static, _ := v.lookup("GROUP_QUOTA_" + group)
	dynamic, _ := v.lookup("GROUP_QUOTA_DYNAMIC_" + group)
	if !static.Defined() {
		if share, err := dynamic.Number(); err == nil && share <= 1 {
			return share, dynamic.Where()
		}
		return 0, at
	}
	if quota, _ := static.Number(); 0 < quota && quota < 1 {
		v.add(static.Where(), report.BadQuota,
			fmt.Sprintf("%s is a number of slots, and %v is less than one", words.Clip(static.Name), quota),
			"for a share of the pool, write GROUP_QUOTA_DYNAMIC_"+words.Clip(group))
	} else if dynamic.Defined() {
		v.add(dynamic.Where(), report.IgnoredSetting,
			fmt.Sprintf("%s is ignored, because %s is set too", words.Clip(dynamic.Name), words.Clip(static.Name)),
			"remove the one that is not meant")
	}
	return 0, at
}
