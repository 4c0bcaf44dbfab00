package matchmaking

import (
	"math"

	"github.com/classads-go/classads/classad"
)

// A place is where a slot stands in one job's order of preference.
type place struct {
	pre, job, post, preemption float64
	stamp                      int64 // the slot's, when the place was worked out
	id                         int32
	mode                       mode
}

// lastPlace comes after every slot.
var lastPlace = place{
	pre: math.Inf(-1), job: math.Inf(-1), post: math.Inf(-1), preemption: math.Inf(-1),
	id: math.MaxInt32, mode: barred,
}

// before reports whether p is the better place.
func (p *place) before(q *place) bool {
	if order := p.compareRanks(q); order != 0 {
		return order < 0
	}
	return p.id < q.id || p.id == q.id && p.stamp < q.stamp
}

// compare is before, in the form that sorting wants. No two places are equal.
func (p *place) compare(q *place) int {
	if p.before(q) {
		return -1
	}
	return 1
}

// compareRanks is negative if p outranks q, and 0 if they tie.
func (p *place) compareRanks(q *place) int {
	higherFirst := func(a, b float64) int {
		if a > b {
			return -1
		}
		return 1
	}
	switch {
	case p.pre != q.pre:
		return higherFirst(p.pre, q.pre)
	case p.job != q.job:
		return higherFirst(p.job, q.job)
	case p.post != q.post:
		return higherFirst(p.post, q.post)
	case p.mode != q.mode:
		return int(p.mode) - int(q.mode)
	case p.preemption != q.preemption:
		return higherFirst(p.preemption, q.preemption)
	}
	return 0
}

// poolRanks are the parts of a place that the policy and the slot decide.
type poolRanks struct {
	pre, post, preemption float64
	mode                  mode
}

func (m *matcher) poolRanksOf(p pairing) poolRanks {
	mode := whileIdle
	if c := p.slot.holder; c != nil {
		mode = m.modeFor(&p, c)
	}
	return m.poolRanksIn(&p, mode)
}

func (m *matcher) poolRanksIn(p *pairing, mode mode) poolRanks {
	ranks := poolRanks{mode: mode}
	if mode == barred {
		return ranks
	}
	ranks.pre, ranks.post = m.policyRank(p, m.policy.PreJobRank), m.policyRank(p, m.policy.PostJobRank)
	if mode != whileIdle {
		ranks.preemption = m.policyRank(p, m.policy.Preemption.Rank)
	}
	return ranks
}

// policyRank puts a slot last if the rank is no number.
func (m *matcher) policyRank(p *pairing, x classad.Expr) float64 {
	rank, ok := m.eval(p, slotSide, x).Number()
	switch {
	case !ok || math.IsNaN(rank):
		return math.Inf(-1)
	case m.predicting:
		return narrowed(rank)
	}
	return rank
}

func (m *matcher) jobRankOf(p pairing) float64 {
	return numberOrZero(m.evalAttr(&p, jobSide, nameRank))
}

func newPlace(id int32, stamp int64, pool poolRanks, job float64) place {
	return place{pre: pool.pre, job: job, post: pool.post, preemption: pool.preemption, stamp: stamp, id: id, mode: pool.mode}
}

// rank works out o.place afresh, for the slot as s shows it.
func (m *matcher) rank(r *request, s *slot, o *offer) {
	m.reads.clear()
	p := m.pair(r, s, nil)
	o.place = newPlace(o.slot.id, 0, m.poolRanksIn(&p, o.mode), m.jobRankOf(p))
}
