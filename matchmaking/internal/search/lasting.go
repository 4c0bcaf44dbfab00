package search

import "github.com/classads-go/classads/matchmaking/internal/ads"

// ForgetPins has the jobs listed afresh if any is pinned, for use once slots have come or
// changed their ads.
func (l *JobList) ForgetPins() {
	if len(l.free) < l.filed {
		l.filed, l.free = 0, l.free[:0]
		clear(l.pinned)
	}
}

// Drifts reports whether any answer has rested on the clock or on a submitter's priority, which
// change while nothing happens.
func (ix *Index) Drifts() bool {
	names := ix.jobs.names
	return ix.jobs.readsClock || ads.Contains(names, ads.SubmitterUserPrio) || ads.Contains(names, ads.SubmittorPrio)
}
