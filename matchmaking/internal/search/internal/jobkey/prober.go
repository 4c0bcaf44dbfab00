// Package jobkey describes sets of jobs, so that what is learnt from one job can serve the rest. It
// is the half of the search that is about jobs, and nothing in it goes stale when a slot changes.
//
// A [Key] is a set of jobs, such as those that a slot refuses. Its terms are put to a job by
// probes. A class is the jobs that no probe or verdict has told apart, and what is worked out for
// one job is kept for its class.
package jobkey

import (
	"math"

	"github.com/classads-go/classads/matchmaking/internal/account"
	"github.com/classads-go/classads/matchmaking/internal/ads"
	"github.com/classads-go/classads/matchmaking/internal/basis"
	"github.com/classads-go/classads/matchmaking/internal/judge"
	"github.com/classads-go/classads/matchmaking/internal/queue"
)

// A Prober puts probes to one job after another. It is for one goroutine.
type Prober struct {
	judge     *judge.Judge
	ledger    *account.Ledger
	evaluator *ads.Evaluator

	request *queue.Request // the present job
	classes jobClasses
	probes  probeTable
	sizers  sizerTable
}

// NewProber returns a prober that has seen no job.
func NewProber(j *judge.Judge, l *account.Ledger, e *ads.Evaluator) *Prober {
	pr := &Prober{judge: j, ledger: l, evaluator: e}
	for i := range pr.probes.lead {
		pr.probes.lead[i] = probe{kind: leadProbe, value: math.NaN()}
	}
	return pr
}

// Begin makes a job the present one.
func (pr *Prober) Begin(r *queue.Request) {
	pr.request = r
	if !pr.IsPresent(r) {
		pr.classes.classify(r, pr.evaluator.Now().Unix())
	}
}

// IsPresent reports whether a request is the present one, or a copy of it.
func (pr *Prober) IsPresent(r *queue.Request) bool { return r.Serial == pr.classes.request }

// Class returns the number of the present job's class. No number is used twice.
func (pr *Prober) Class() int64 { return pr.classes.serial }

// Note makes later classes agree on what was read of the present job to reach an answer.
func (pr *Prober) Note(reads *basis.Reads) { pr.classes.note(reads) }

// CloseClass lets no later job join the present class.
func (pr *Prober) CloseClass() { pr.classes.closeClass() }

// Drifts reports whether any answer has rested on the clock or on a submitter's priority.
func (pr *Prober) Drifts() bool {
	names := pr.classes.names
	return pr.classes.readsClock || ads.Contains(names, ads.SubmitterUserPrio) || ads.Contains(names, ads.SubmittorPrio)
}
