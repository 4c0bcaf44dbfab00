package slotad

import (
	"slices"
	"strings"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/matchmaking/internal/ads"
)

// claimNames are the attributes that a claim brings to a slot, and that go with it.
var claimNames = [...]classad.Name{
	ads.RemoteUser, ads.RemoteOwner, ads.AccountingGroup, ads.ConcurrencyLimits, ads.JobID, ads.GlobalJobID,
	ads.JobStart, ads.TotalJobRunTime,
	ads.PreemptingUser, ads.PreemptingAccountingGroup, ads.PreemptingJobID, ads.PreemptingConcurrencyLimits,
}

// stateNames are the attributes that a slot has anyway, and that a claim changes.
var stateNames = [...]classad.Name{
	ads.State, ads.Activity, ads.CurrentRank, ads.RetirementTimeRemaining,
	ads.EnteredCurrentState, ads.EnteredCurrentActivity,
}

// HolderNames returns all the attributes that show a claim. Here and below, jobAttrs are those that
// a slot copies from its job.
func HolderNames(jobAttrs []classad.Name) []classad.Name {
	return slices.Concat(claimNames[:], stateNames[:], jobAttrs)
}

// IsClaimed reports whether a slot's ad shows a claim.
func IsClaimed(slot *ads.Fields) bool {
	state := slot.Text(ads.State)
	return strings.EqualFold(state, "Claimed") || strings.EqualFold(state, "Preempting") ||
		state == "" && slot.Text(ads.RemoteUser) != ""
}

// Unclaimed takes a claim out of the ad that showed it.
func Unclaimed(ad *classad.Ad, jobAttrs []classad.Name) *classad.Ad {
	return ad.Without(slices.Concat(claimNames[:], jobAttrs)...).With(
		ads.Text(ads.State, "Unclaimed"),
		ads.Text(ads.Activity, "Idle"),
		ads.Real(ads.CurrentRank, 0),
		ads.Int(ads.RetirementTimeRemaining, 0),
	)
}

// WithClaimOf copies the claim that another ad shows.
func WithClaimOf(ad, claimed *classad.Ad, jobAttrs []classad.Name) *classad.Ad {
	return ad.With(ads.AppendAttrs(nil, claimed, HolderNames(jobAttrs))...)
}
