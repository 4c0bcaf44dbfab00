package search

import (
	"github.com/classads-go/classads/matchmaking/internal/ads"
	"github.com/classads-go/classads/matchmaking/internal/queue"
)

// This file is for an index, and lists of jobs, that last while time passes.

// Len returns the number of jobs in the list.
func (l *JobList) Len() int { return len(l.samples) }

// Append adds a job at the end.
func (l *JobList) Append(job *queue.Job) {
	l.samples = append(l.samples, job)
	for p, values := range l.measures {
		l.measures[p] = append(values, unmeasured)
	}
}

// ForgetTimed drops the measures, if they may have read the clock, for use at a later moment.
func (l *JobList) ForgetTimed() {
	if l.ix.jobs.readsClock {
		clear(l.measures)
	}
}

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
