// Package share divides a pool between groups and submitters. It decides whose turn it
// is and how much the turn may take, and leaves the handing out of slots to a [Dealer].
package share

import (
	"iter"
	"math"

	"github.com/classads-go/classads/matchmaking/internal/account"
	"github.com/classads-go/classads/matchmaking/internal/queue"
)

// A Party is some idle jobs of one submitter, which get their turns together. A
// submitter with several parties has one share between them.
type Party struct {
	Submitter *account.Submitter

	// Runs have its jobs, and HasJobs says that there were any when the cycle began.
	Runs    iter.Seq[*queue.Run]
	HasJobs bool

	// Index is for the dealer, to find what it keeps about the party.
	Index int
}

// NewParty returns the party that has some runs.
func NewParty(s *account.Submitter, runs iter.Seq[*queue.Run], index int) *Party {
	p := &Party{Submitter: s, Runs: runs, Index: index}
	for r := range runs {
		if !r.IsEmpty() {
			p.HasJobs = true
			break
		}
	}
	return p
}

// A Dealer hands out slots.
type Dealer interface {
	// Serve gives a party its turn, and reports whether it wants another.
	Serve(t *Turn) bool
}

// A Round divides a pie, which is the pool or a group's part of it, between parties.
// It goes in spins: each gives every party that is still there a turn.
type Round struct {
	Group *account.Group

	// ForSurplus makes it a last round, for the idle slots that no group's pie covered.
	ForSurplus bool

	pie       float64 // +Inf when the round is for the whole pool
	forFloors bool    // the single early spin of the submitters below their floors
}

// Bounds returns what a submitter may not exceed in the round.
func (r *Round) Bounds(s *account.Submitter) account.Bounds {
	switch {
	case r.ForSurplus:
		return account.StandingBounds(s)
	case math.IsInf(r.pie, 1):
		return account.BoundsOn(s, false)
	}
	return account.BoundsOn(s, true).WithPie(r.Group, r.pie)
}

// A Turn is one party's part of a spin.
type Turn struct {
	*Round
	*Party
	Spin int // counting from 1

	// All is the weight that the turn may take, and Idle how much of that may be idle slots.
	All, Idle Allowance

	PieLeft float64 // at the start of the turn
	matches int
}

// Take counts a match.
func (t *Turn) Take(cost float64, whileIdle bool) {
	t.All.Used += cost
	if whileIdle {
		t.Idle.Used += cost
	}
	t.matches++
}

// MayGoOnByRank reports whether the turn goes on past its limit, for slots that prefer
// its jobs to those that they run.
func (t *Turn) MayGoOnByRank() bool { return t.Spin == 1 && !t.ForSurplus }

// An Allowance is a limit on weight, and how much of it is used.
type Allowance struct{ Limit, Used float64 }

// Permits applies the limit. The first match may exceed it, or a small share could
// never be given anything (SubmitterLimitPermits in matchmaker.cpp).
func (a Allowance) Permits(cost float64) bool { return a.Used+cost <= a.Limit || a.isUntouched() }

// Most returns a cost above which Permits is false. It has room for rounding.
func (a Allowance) Most() float64 {
	if a.isUntouched() {
		return math.Inf(1)
	}
	return a.Limit - a.Used + 1e-6
}

// IsSpent reports whether the limit has been reached.
func (a Allowance) IsSpent() bool { return a.Used >= a.Limit }

func (a Allowance) isUntouched() bool { return a.Used <= 0 && a.Limit > 0 }
