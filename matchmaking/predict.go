package matchmaking

import (
	"math"
	"slices"

	"github.com/classads-go/classads/classad"
)

// The files named predict*.go exist only to imitate HTCondor, where three
// parties decide in turn and each sees different ads. The negotiator (this file)
// makes matches on its own copy of the slots. The schedd puts a job on each
// match. The startd accepts or refuses the claim, and only then splits the slot.

// A prediction is the dealer that does as HTCondor would.
type prediction struct {
	*cycle
	Prediction
	schedd

	lightest float64 // the least weight of any slot
	list     *candidateList
	undo     []func()           // takes back the negotiator's guesses
	overruns map[overrunKey]int // positions in the result's list

	// makeList is newCandidateList, except in tests.
	makeList func(r request, t *turn, cluster *autocluster, rankOnly bool) *candidateList
}

func newPrediction(c *cycle) *prediction {
	p := &prediction{cycle: c, Prediction: *c.policy.Predict, lightest: math.Inf(1), overruns: map[overrunKey]int{}}
	for _, s := range c.slots {
		p.lightest = min(p.lightest, s.weight.float)
	}
	p.makeList = p.newCandidateList
	p.formAutoclusters()
	return p
}

func (p *prediction) serve(t *turn) bool {
	s, headroom := t.submitter, math.Inf(1)
	if s.ceiling >= 0 {
		headroom = max(math.Trunc(s.ceiling)-math.Trunc(s.usage.float), 0)
	}
	switch {
	case t.spin > 1 && (t.limit < p.lightest || t.pieLeft < p.lightest):
		return true
	case headroom == 0 || headroom < p.lightest:
		return false
	}
	p.list = nil
	p.turns++

	lostToShare := false
	isOver := func() bool {
		return t.used >= t.limit && !p.mayPreemptByRank(t) || t.used >= headroom || p.halted != nil
	}
	for _, ask := range p.requestsOf(s) {
		for offered := 0; offered < ask.count && ask.cluster.rejectedIn != p.turns; {
			if isOver() {
				return true
			}
			o, limited := p.negotiate(t, ask)
			if o == nil {
				ask.cluster.rejectedIn, lostToShare = p.turns, lostToShare || limited
				break
			}
			offered += p.jobsServedBy(o, ask.named)
		}
	}
	return isOver() || t.used >= t.limit || lostToShare
}

// negotiate makes one match for a request. If there is none, limited says
// whether the submitter's share was in the way.
func (p *prediction) negotiate(t *turn, ask resourceRequest) (o *offer, limited bool) {
	p.spend(stepsPerAd)
	r, rankOnly := p.newRequest(ask.named, t.group), t.used >= t.limit
	cached := p.list != nil && p.list.cluster == ask.cluster && p.list.rankOnly == rankOnly && !p.NoCache
	if cached {
		r.kind = p.list.request.kind
	} else {
		p.classify(&r)
	}
	if p.admits(&r) {
		if !cached {
			p.list = p.makeList(r, t, ask.cluster, rankOnly)
		}
		o, limited = p.nextCandidate(t, !cached)
		if r.fault == nil {
			r.fault = p.list.request.fault
		}
	}
	if r.fault != nil {
		p.refuseRun(ask.run, r.fault)
		p.list = nil
		return nil, false
	}
	if o != nil {
		o.limits = inheritLimits(r.job, o.slot, o.limits)
		p.deliver(ask, o)
		p.account(&r, t, o)
	}
	return o, limited
}

// nextCandidate passes over slots that have run out of claims, as the negotiator
// only finds out when it tries one.
func (p *prediction) nextCandidate(t *turn, fresh bool) (o *offer, limited bool) {
	for ; ; fresh = p.NoCache {
		if o = p.pop(t, fresh); o == nil {
			return nil, p.list.lostToShare
		}
		if o.slot.matches < claimsOf(o.slot) {
			return o, false
		}
		p.withdraw(o.slot)
	}
}

// claimsOf returns how many matches the slot can give in a cycle.
func claimsOf(s *slot) int {
	if s.family.style != byConsumption {
		return 1
	}
	for _, name := range []classad.Name{nameNumClaims, standardResources[cpusAxis].total} {
		if n, ok := literal(s.base, name).Number(); ok && inRange(n) {
			return int(min(n, math.MaxInt32))
		}
	}
	return math.MaxInt32
}

// account enters a match in the negotiator's own books and its copy of the slot.
func (p *prediction) account(r *request, t *turn, o *offer) {
	s := o.slot
	t.take(o)
	guess := &claim{submitter: t.submitter, weight: o.cost, limits: o.limits}
	p.ledger.charge(guess)
	p.undo = append(p.undo, func() { p.ledger.refund(guess) })
	if victim := s.holder; victim != nil {
		p.ledger.addUsage(victim.submitter, Amount{}.Sub(victim.weight))
		p.undo = append(p.undo, func() { p.ledger.addUsage(victim.submitter, victim.weight) })
	}
	if s.matches++; s.matches == 1 {
		free, weight := s.free, s.weight
		p.undo = append(p.undo, func() {
			s.free, s.weight, s.lent = free, weight, false
			s.measure()
			p.offer(s)
		})
	}
	if s.family.style != byConsumption || o.emptied != nil {
		p.withdraw(s)
		return
	}
	// Only the resources are deducted, so TotalSlots stays stale all cycle.
	s.deduct(o.cut.sizes)
	s.weight = s.weight.Sub(o.cost)
	p.index.touch(s)
	if again := new(offer); !p.NoCache && p.judge(r, s, again) {
		p.rank(r, s, again)
		p.putBack(again)
	}
}

func (s *slot) deduct(sizes []Amount) {
	s.free, s.lent = slices.Clone(s.free), true
	for i, size := range sizes {
		s.free[i] = s.free[i].Sub(size)
	}
	s.measure()
}

// lend completes an offer under a consumption policy as the negotiator does:
// the cost is the drop in the slot's weight, and no dynamic slot is asked.
func (m *matcher) lend(s *slot, pl *plan, o *offer) bool {
	o.cut.sizes = pl.sizes
	switch {
	case m.policy.CountSlots:
	case s.family.weighedBy >= 0:
		o.cost = pl.sizes[s.family.weighedBy]
	default:
		after := *s
		after.id = detached
		after.deduct(pl.sizes)
		weight, _ := m.weigh(m.pair(nil, &after, nil), after.free)
		o.cost = s.weight.Sub(weight)
	}
	return true
}

// jobsServedBy returns how many of a request's jobs a match uses up.
func (p *prediction) jobsServedBy(o *offer, j *job) int {
	if !p.DepthFirst {
		return 1
	}
	slotAd, job := p.export(o.slot), p.record(j.ad)
	slot := p.record(slotAd)
	served := math.Inf(1)
	for _, resource := range standardResources[:memoryAxis+1] {
		x, _ := j.ad.Get(resource.request)
		each := max(math.Trunc(numberOrZero(job.eval(x, slotAd))), 1)
		served = min(served, math.Floor(slot.number(resource.name, 1)/each))
	}
	return int(min(served, math.MaxInt32))
}

func (p *prediction) finish() {
	for _, undo := range slices.Backward(p.undo) {
		undo()
	}
	p.undo, p.list = nil, nil
	p.claimAll()
}

// narrowed passes a rank through a 32-bit float as the negotiator does, which
// makes ties of large ranks.
func narrowed(rank float64) float64 { return float64(float32(rank)) }
