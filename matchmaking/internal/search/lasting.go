package search

import "github.com/classads-go/classads/matchmaking/internal/ads"

// Drifts reports whether any answer has rested on the clock or on a submitter's priority, which
// change while nothing happens.
func (ix *Index) Drifts() bool {
	names := ix.jobs.names
	return ix.jobs.readsClock || ads.Contains(names, ads.SubmitterUserPrio) || ads.Contains(names, ads.SubmittorPrio)
}
