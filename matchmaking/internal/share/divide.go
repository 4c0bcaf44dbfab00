package share

import (
	"math"
	"slices"

	"github.com/classads-go/classads/matchmaking/internal/account"
	"github.com/classads-go/classads/matchmaking/internal/ads"
	"github.com/classads-go/classads/matchmaking/model"
)

// Rules are the ways in which divisions may differ. The zero Rules are strict, and each
// field is one thing that HTCondor does otherwise (matchmaker.cpp and GroupEntry.cpp).
type Rules struct {
	// LeavesRemainder stops when a spin hands out no weight, though idle slots may remain
	// that are too light or too heavy to be in anyone's share.
	LeavesRemainder bool

	// LeaversStayOut gives no later round to a party that has left one of its group's.
	LeaversStayOut bool

	// WholePies drops the fraction of a group's pie.
	WholePies bool

	// FloorsIgnoreUsage lets a submitter take its whole floor, whatever it has already.
	FloorsIgnoreUsage bool

	// LooseQuotas lets the groups below a parent pass its quota together.
	LooseQuotas bool

	// CountsPassesTwice takes what a group got in earlier passes of round robin from its
	// quota twice, so that it stops near half way (strict_enforce_quota).
	CountsPassesTwice bool

	// NoGapNoPie gives no pie to a group below its quota when every group has what it was
	// allocated. Its part of the widest gap is then 0/0.
	NoGapNoPie bool
}

// A Division is the sharing out of a pool in one cycle.
type Division struct {
	Rules     Rules
	Policy    *model.Policy
	Ledger    *account.Ledger
	Evaluator *ads.Evaluator
	Dealer    Dealer

	// PoolSize returns the weight that there is to share.
	PoolSize func() float64

	groups   []groupState // as the ledger lists them
	accounts map[*account.Submitter]*submitterState
}

type submitterState struct {
	heldBack bool    // its last turn ended for want of share
	share    float64 // in its first full spin
	shared   bool
	counted  *pieCut // the last cut to have counted it
}

// Divide gives the parties their turns.
func (d *Division) Divide(parties []*Party) {
	d.accounts = make(map[*account.Submitter]*submitterState, len(parties))
	for _, p := range parties {
		d.accounts[p.Submitter] = &submitterState{}
	}
	d.groups = make([]groupState, len(d.Ledger.Groups()))
	if d.Ledger.HasGroups() {
		d.divideByGroup(parties)
	} else {
		d.dividePie(parties, d.Ledger.Root(), math.Inf(1))
	}
}

// WasHeldBack reports whether a submitter's last turn ended for want of share.
func (d *Division) WasHeldBack(s *account.Submitter) bool {
	state := d.accounts[s]
	return state != nil && state.heldBack
}

// ShareOf returns the weight to which a submitter's priority entitled it.
func (d *Division) ShareOf(s *account.Submitter) float64 {
	if state := d.accounts[s]; state != nil {
		return state.share
	}
	return 0
}

// LastBounds returns those of the last round in which a submitter could have had a slot.
func (d *Division) LastBounds(s *account.Submitter, whileIdle bool) account.Bounds {
	last := Round{Group: s.Group, pie: math.Inf(1), ForSurplus: whileIdle && !d.Rules.LeavesRemainder}
	if d.Ledger.HasGroups() && !s.Group.Autoregroup {
		last.pie = d.groups[s.Group.Index].pie
	}
	return last.Bounds(s)
}

func (d *Division) halted() bool { return d.Evaluator.Halted() != nil }

// dividePie runs a group's rounds, and returns the parties that want more.
func (d *Division) dividePie(parties []*Party, g *account.Group, pie float64) []*Party {
	var belowFloor []*Party
	for _, p := range parties {
		if p.Submitter.Usage() < p.Submitter.Floor() {
			belowFloor = append(belowFloor, p)
		}
	}
	d.runRound(belowFloor, &Round{Group: g, pie: pie, forFloors: true})
	return d.runRound(slices.Clone(parties), &Round{Group: g, pie: pie})
}

func (d *Division) runRound(parties []*Party, r *Round) []*Party {
	if d.Policy.Preemption.Off {
		parties = slices.DeleteFunc(parties, func(p *Party) bool { return !p.HasJobs })
	}
	stuck := false
	for number := 1; len(parties) > 0 && !d.halted() && !d.isSpent(r, number); number++ {
		var moved bool
		parties, moved = d.spin(parties, r, number, stuck)
		if r.forFloors || !moved && (stuck || d.Rules.LeavesRemainder) {
			break
		}
		stuck = !moved
	}
	return parties
}

// isSpent reports whether the group has had its pie. The first spin goes on regardless,
// for the sake of preemption.
func (d *Division) isSpent(r *Round, spin int) bool {
	return (spin > 1 || d.Policy.Preemption.Off) && r.Group.Usage() >= r.pie
}

// spin gives each party a turn or, if beyondShares is set, one idle slot whatever its
// share. It returns those that want another, and whether anything was handed out or
// anyone left.
func (d *Division) spin(parties []*Party, r *Round, number int, beyondShares bool) (stayed []*Party, moved bool) {
	cut := d.cutPie(parties, r)
	pieLeft := 0.0
	for _, p := range parties {
		limit, _ := cut.limits(p.Submitter)
		pieLeft += limit
	}
	if d.Rules.LeavesRemainder && d.Policy.Preemption.Off && pieLeft <= 0 {
		return parties, false
	}
	if number == 1 {
		slices.SortStableFunc(parties, cut.compare)
	}
	for i, p := range parties {
		if d.halted() || d.isSpent(r, number) {
			return append(stayed, parties[i:]...), moved
		}
		t := Turn{Round: r, Party: p, Spin: number, PieLeft: pieLeft}
		t.All.Limit, t.Idle.Limit = cut.limits(p.Submitter)
		t.All.Limit = min(t.All.Limit, pieLeft)
		if r.forFloors {
			t.All.Limit = min(t.All.Limit, d.floorLimit(p.Submitter))
		}
		if beyondShares {
			t.All.Limit, t.Idle.Limit = 0, math.SmallestNonzeroFloat64
		}
		stays := p.HasJobs && d.Dealer.Serve(&t)
		if stays {
			stayed = append(stayed, p)
		}
		if p.HasJobs {
			d.accounts[p.Submitter].heldBack = stays
		}
		pieLeft -= t.All.Used
		moved = moved || !stays || t.All.Used > 0 || t.matches > 0 && !d.Rules.LeavesRemainder
	}
	return stayed, moved
}

// floorLimit is what a submitter may take in the round for floors.
func (d *Division) floorLimit(s *account.Submitter) float64 {
	if d.Rules.FloorsIgnoreUsage {
		return s.Floor()
	}
	return s.Floor() - s.Usage()
}
