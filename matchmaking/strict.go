package matchmaking

import "math"

// A strictDealer gives each job the best slot as the pool stands, and splits it
// at once. Fair share decides whose turn it is; ceilings, quotas and limits are
// never exceeded.
type strictDealer struct {
	*cycle

	// seek stands in for matcher.seek in tests.
	seek func(r *request, t terms, o *offer) (found, held bool)

	// These are reused, or each job would allocate them.
	request request
	offer   offer
}

func (d *strictDealer) finish() {}

// serve tries the submitter's jobs in order. The turn ends at the first job
// that would exceed its share, which is first in line for the next spin.
func (d *strictDealer) serve(t *turn) bool {
	s, modes := t.submitter, everyMode
	if t.forSurplus {
		modes = 1 << whileIdle
	}
	for ; s.next < len(s.queue) && d.halted == nil; s.next++ {
		j := s.queue[s.next]
		if j.settled {
			continue
		}
		if !permits(t.used, 0, t.limit) && !permits(t.usedIdle, 0, t.idleLimit) || !d.place(t, j, modes) {
			d.preemptByRank(t)
			return true
		}
	}
	return false
}

func (d *strictDealer) preemptByRank(t *turn) {
	if s := t.submitter; d.mayPreemptByRank(t) {
		for _, j := range s.queue[s.next:] {
			if !j.settled && d.halted == nil {
				d.place(t, j, 1<<byRank)
			}
		}
	}
}

// place starts the job on the best slot that it can have in one of the modes.
// It reports false if that slot is more than the turn's share.
func (d *strictDealer) place(t *turn, j *job, modes modeSet) bool {
	d.spend(stepsPerAd)
	r, o := &d.request, &d.offer
	*r = d.newRequest(j, t.group)
	d.classify(r)

	found, held := false, false
	if d.admits(r) {
		terms := d.boundedTerms(t.bounds(j.submitter))
		terms.modes, terms.payer = modes, payer{j.submitter, t.round}
		found, held = d.seek(r, terms, o)
	}
	switch {
	case r.fault != nil:
		d.drop(j, r.fault)
	case !found:
		// A job is tried again if a quota held it back, or if its group regroups.
		j.settled = !held && modes == everyMode && (t.group.parent == nil || !t.group.Autoregroup)
	case !t.permitsOffer(o):
		return false
	default:
		t.take(o)
		d.start(j, o, nil)
	}
	return true
}

func (t *turn) permitsOffer(o *offer) bool {
	switch o.mode {
	case byRank:
		return true
	case byPriority:
		return permits(t.used, o.cost.float, t.limit)
	}
	return permits(t.usedIdle, o.cost.float, t.idleLimit) && (t.limit == 0 || permits(t.used, o.cost.float, t.limit))
}

// bounds returns what the submitter may not exceed in this round.
func (r *round) bounds(s *submitter) []bound {
	if r.forSurplus {
		return standingBounds(s)
	}
	bounds := boundsOn(s, r.isCapped())
	if g := r.group; r.isCapped() {
		bounds = append(bounds, bound{GroupQuota, g.Name, amountOf(r.pie).Sub(g.usage),
			func(other *submitter) bool { return other.group == g }})
	}
	return bounds
}

// boundedTerms accepts the offers that stay within the bounds.
func (m *matcher) boundedTerms(bounds []bound) terms {
	t := openTerms()
	if len(bounds) > 0 {
		t.affords = func(o *offer) bool { return m.within(bounds, o.cost, o.ending()) }
	}
	for _, b := range bounds {
		t.maxIdleCost = math.Min(t.maxIdleCost, b.left.float)
	}
	return t
}

// seek finds the best slot for a classified job, as the pool stands. It evicts
// dynamic slots only if no slot will do as it is.
func (m *matcher) seek(r *request, t terms, o *offer) (found, held bool) {
	m.publish()
	v := m.viewFor(r)
	if found, held = m.best(r, v, t, o); found || !m.evicts() || t.modes == 1<<whileIdle {
		return found, held
	}
	found, heldToo := m.best(r, v, t.evicting(), o)
	return found, held || heldToo
}

// evicting returns the same terms for the stage that evicts. The places that it
// looks at are those of partitionable slots, which count as idle.
func (t terms) evicting() terms {
	if t.stage = withEvictions; t.modes != everyMode {
		t.stage, t.modes = withRankEvictions, everyMode
	}
	return t
}
