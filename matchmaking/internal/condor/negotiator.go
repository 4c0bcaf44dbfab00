package condor

import (
	"math"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/matchmaking/internal/account"
	"github.com/classads-go/classads/matchmaking/internal/ads"
	"github.com/classads-go/classads/matchmaking/internal/deal"
	"github.com/classads-go/classads/matchmaking/internal/inventory"
	"github.com/classads-go/classads/matchmaking/internal/judge"
	"github.com/classads-go/classads/matchmaking/internal/queue"
	"github.com/classads-go/classads/matchmaking/internal/ranking"
	"github.com/classads-go/classads/matchmaking/internal/search"
	"github.com/classads-go/classads/matchmaking/internal/share"
	"github.com/classads-go/classads/matchmaking/internal/supply"
	"github.com/classads-go/classads/matchmaking/model"
)

// A negotiator makes matches (matchmaker.cpp). It only guesses what they will come to, so
// all that it changes in the slots and the accounts is taken back when it finishes.
type negotiator struct {
	table    *deal.Table
	settings *model.Prediction
	schedds  *schedds

	lightest    float64 // the least weight of any slot
	preemptible bool
	turns       int
	list        *candidateList
	request     queue.Request
	sieve       *search.Sieve

	matches []int32           // by slot id: how often it has been matched
	guesses []account.Charge  // entered in the accounts
	victims []*account.Charge // whose usage was dropped from the accounts
}

func (n *negotiator) begin() {
	inv := n.table.Inventory
	n.lightest, n.preemptible = math.Inf(1), n.table.HasPreemptible()
	n.matches = make([]int32, inv.IDs())
	for id := range int32(inv.IDs()) {
		s := inv.Slot(id)
		if n.lightest == 0 {
			break
		}
		if s == nil {
			continue
		}
		n.lightest = min(n.lightest, s.Weight().Float64())
		for _, c := range s.Children() {
			n.lightest = min(n.lightest, c.Weight.Float64())
		}
	}
}

func (n *negotiator) finish() {
	ledger := n.table.Ledger
	ledger.CloseBooks() // the guesses stay on them until the next cycle
	for i := range n.guesses {
		ledger.Refund(&n.guesses[i])
	}
	for _, victim := range n.victims {
		ledger.AddUsage(victim.Submitter, victim.Weight)
	}
	n.table.Inventory.DropReservations()
	n.guesses, n.victims, n.list = n.guesses[:0], n.victims[:0], nil
}

func (n *negotiator) matchesOf(s *inventory.Slot) int {
	if int(s.ID()) >= len(n.matches) {
		return 0
	}
	return int(n.matches[s.ID()])
}

// serve goes through a party's requests, and reports whether it wants another turn.
func (n *negotiator) serve(t *share.Turn) bool {
	headroom := math.Inf(1)
	if s := t.Submitter; s.Ceiling() >= 0 {
		headroom = max(math.Trunc(s.Ceiling())-math.Trunc(s.Usage()), 0)
	}
	switch {
	case t.Spin > 1 && (t.All.Limit < n.lightest || t.PieLeft < n.lightest):
		return true
	case headroom == 0 || headroom < n.lightest:
		return false
	}
	n.list = nil
	n.turns++

	goesOnByRank := n.preemptible && t.MayGoOnByRank()
	isOver := func() bool { return t.All.IsSpent() && !goesOnByRank || t.All.Used >= headroom || n.table.Halted() }
	lostToShare := false
	for ask := range n.schedds.requests(t, n.turns) {
		for offered := 0; offered < ask.count && ask.Kind.RejectedIn != n.turns; {
			if isOver() {
				return true
			}
			if n.isHopeless(t, ask) {
				ask.Kind.RejectedIn = n.turns
				break
			}
			found, limited := n.negotiate(t, ask)
			if found == nil {
				ask.Kind.RejectedIn, lostToShare = n.turns, lostToShare || limited
				break
			}
			offered += n.jobsServedBy(found.Slot, ask.named)
		}
	}
	return isOver() || t.All.IsSpent() || lostToShare
}

// isHopeless reports whether a request that has been rejected before is sure to be again. While
// candidates are cached for another, it is tried regardless, since that discards them.
func (n *negotiator) isHopeless(t *share.Turn, ask resourceRequest) bool {
	if ask.Kind.RejectedIn == 0 || n.list != nil && n.list.cluster.RejectedIn != n.turns {
		return false
	}
	n.table.Evaluator.Spend(1)
	n.table.Inventory.ShowAccounts()
	return n.sieve.Stops(ask.Kind, t.All.IsSpent(), func(r *queue.Request) { n.prepare(r, t, ask) })
}

func (n *negotiator) prepare(r *queue.Request, t *share.Turn, ask resourceRequest) {
	n.table.Judge.Request(r, ask.named, n.schedds.sorter.VisibleOfKind(ask.named.Ad, ask.Kind), t.Group)
}

// negotiate makes one match for a request. If there is none, limited says whether the
// submitter's share was in the way.
func (n *negotiator) negotiate(t *share.Turn, ask resourceRequest) (found *search.Found, limited bool) {
	table, r := n.table, &n.request
	table.Evaluator.Spend(ads.StepsPerAd)
	n.prepare(r, t, ask)
	if table.Judge.Admit(r) == nil {
		cached := n.isCached(t, ask.Kind)
		if !cached {
			n.list = newCandidateList(table, r, t, ask.Kind)
		}
		found, limited = n.nextCandidate(t, !cached)
		if r.Fault == nil {
			r.Fault = n.list.request.Fault
		}
	}
	if r.Fault != nil {
		n.schedds.refuseRun(ask.Run, r.Fault)
		n.list = nil
		return nil, false
	}
	if found != nil {
		found.Limits = inheritLimits(r.Job, found.Slot, found.Limits)
		n.schedds.deliver(ask, &found.Offer, n.turns)
		n.account(t, found)
	}
	return found, limited
}

// isCached reports whether the list of candidates serves for another job of an autocluster.
func (n *negotiator) isCached(t *share.Turn, cluster *queue.Kind) bool {
	l := n.list
	if l == nil || l.cluster != cluster || l.query.RankOnly != t.All.IsSpent() || n.settings.NoCache {
		return false
	}
	return !n.settings.UnstableRequirements && !n.settings.UnstableRank || n.isStillValid(l.peek())
}

// isStillValid tests the terms of preemption again on the next candidate (cache_still_valid).
func (n *negotiator) isStillValid(next *search.Found) bool {
	switch {
	case next == nil:
		return !n.settings.UnstableRequirements
	case next.Slot.Holder() == nil:
		return true
	}
	j, r := n.table.Judge, &n.request
	if n.settings.UnstableRequirements && next.Mode == ranking.ByPriority {
		if !j.MayPreempt(judge.Question{Request: r, Slot: next.Slot}).Takes {
			return false
		}
	}
	score, _ := j.Score(ranking.PostJob, r, next.Slot)
	return !n.settings.UnstableRank || score.Preemption == next.Place.Preemption
}

// nextCandidate passes over slots that have run out of claims, as the negotiator only
// finds out when it tries one.
func (n *negotiator) nextCandidate(t *share.Turn, fresh bool) (found *search.Found, limited bool) {
	for ; ; fresh = n.settings.NoCache {
		found = n.list.pop(t, fresh)
		if found == nil {
			return nil, n.list.lostToShare
		}
		if n.matchesOf(found.Slot) < claimsOf(found.Slot) {
			return found, false
		}
		n.table.Inventory.Withhold(found.Slot)
	}
}

// claimsOf returns how many matches a slot can give in a cycle.
func claimsOf(s *inventory.Slot) int {
	if s.Family().Style != supply.ByConsumption {
		return 1
	}
	for _, name := range [...]classad.Name{ads.NumClaims, ads.Cpus.Total} {
		if n, ok := ads.Literal(s.Base(), name).Number(); ok && ads.InRange(n) {
			return int(min(n, math.MaxInt32))
		}
	}
	return math.MaxInt32
}

// account enters a match in the negotiator's own books and its copy of the slot.
func (n *negotiator) account(t *share.Turn, found *search.Found) {
	table, s := n.table, found.Slot
	t.Take(found.Cost.Float64(), found.Mode == ranking.WhileIdle)
	n.matches[s.ID()]++
	n.guesses = append(n.guesses, account.Charge{Submitter: t.Submitter, Weight: found.Cost, Limits: found.Limits})
	table.Ledger.Add(&n.guesses[len(n.guesses)-1])
	if victim := s.Holder(); victim != nil {
		table.Ledger.AddUsage(victim.Submitter, model.Amount{}.Sub(victim.Weight))
		n.victims = append(n.victims, &victim.Charge)
	}
	if s.Family().Style != supply.ByConsumption || found.Emptied != nil {
		table.Inventory.Withhold(s)
		return
	}
	// Only the resources are deducted, so TotalSlots stays stale all cycle.
	table.Inventory.Reserve(s, found.Cut.Sizes, found.Cost)
	if n.settings.NoCache {
		return
	}
	if v := table.Index.Judge(&n.request, s); v.Takes {
		n.list.putBack(&search.Found{Offer: v.Offer, Place: table.Index.PlaceOf(&n.request, s, v.Offer.Mode)})
	}
}

// jobsServedBy returns how many of a request's jobs a match uses up.
func (n *negotiator) jobsServedBy(s *inventory.Slot, named *queue.Job) int {
	if !n.settings.DepthFirst {
		return 1
	}
	slotAd := n.table.Inventory.Partial(s).Ad()
	slot, job := n.table.Evaluator.Fields(slotAd), n.table.Evaluator.Fields(named.Ad)
	served := math.Inf(1)
	for _, resource := range [...]*ads.Resource{ads.Cpus, ads.Memory} {
		x, _ := named.Ad.Get(resource.Request)
		each := max(math.Trunc(ads.NumberOrZero(job.Eval(x, slotAd))), 1)
		served = min(served, math.Floor(slot.Number(resource.Name, 1)/each))
	}
	return int(min(served, math.MaxInt32))
}
