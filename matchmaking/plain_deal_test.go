package matchmaking_test

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/classads-go/classads/classad"
	mm "github.com/classads-go/classads/matchmaking"
	"github.com/classads-go/classads/matchmaking/internal/account"
	"github.com/classads-go/classads/matchmaking/internal/ads"
	"github.com/classads-go/classads/matchmaking/internal/exprs"
	"github.com/classads-go/classads/matchmaking/internal/queue"
	"github.com/classads-go/classads/matchmaking/internal/share"
)

// claims returns every claim, with those that wait for a slot.
func (m *plainPool) claims() []*plainClaim {
	claims := slices.Clone(m.evicting)
	for _, s := range m.slots {
		for _, c := range s.claims {
			claims = append(claims, c)
			if c.successor != nil {
				claims = append(claims, c.successor)
			}
		}
	}
	return claims
}

func (m *plainPool) claimOf(id string) *plainClaim {
	for _, c := range m.claims() {
		if c.id() == id {
			return c
		}
	}
	return nil
}

func (m *plainPool) limitsInUse() map[string]mm.Amount {
	inUse := map[string]mm.Amount{}
	for _, c := range m.claims() {
		for name, weight := range limitsIn(c.limits) {
			inUse[name] = inUse[name].Add(weight)
		}
	}
	return inUse
}

func (m *plainPool) weight() float64 {
	var weight mm.Amount
	for _, s := range m.slots {
		weight = weight.Add(m.weigh(m.remainder(s)))
		for _, c := range s.claims {
			if c.number > 0 {
				weight = weight.Add(m.weigh(m.vacant(c)))
			}
		}
	}
	return weight.Float64()
}

func (m *plainPool) chargeFor(c *plainClaim) *account.Charge {
	return &account.Charge{Submitter: m.books.Submitter(submitterOf(c.job)), Weight: m.weigh(m.vacant(c))}
}

// openBooks starts a call, by adding up the claims.
func (m *plainPool) openBooks() {
	m.books, _ = account.NewLedger(m.policy)
	evaluator := ads.NewEvaluator(m.policy.Env)
	for _, ad := range m.submitters {
		_ = m.books.ReadSubmitter(evaluator.Fields(ad), evaluator.Now()) // the matcher would report a bad one
	}
	for _, c := range m.claims() {
		c.fresh = false
		m.books.Add(m.chargeFor(c))
	}
	m.books.AssignQuotas(m.weight())
}

// lingers reports whether an offer is only to succeed a job that is retiring.
func (m *plainPool) lingers(o *plainOffer) bool {
	const vacateTime = 600
	return o.takesOver && m.retirementLeft(o.victims[0]) > vacateTime
}

func (m *plainPool) isWithin(bounds account.Bounds, o *plainOffer) bool {
	var refunds []*account.Charge
	for _, victim := range o.victims {
		if !m.lingers(o) {
			refunds = append(refunds, m.chargeFor(victim))
		}
	}
	return bounds.Allow(o.cost, refunds)
}

// best returns the best offer within some bounds, or nil. It evicts only if no slot will do
// as it is. held reports that the bounds ruled one out.
func (m *plainPool) best(q plainQuestion, bounds account.Bounds) (best *plainOffer, held bool) {
	for _, offersFor := range []func(plainQuestion) []*plainOffer{m.offers, m.evictions} {
		for _, o := range offersFor(q) {
			if m.isWithin(bounds, o) {
				return o, held
			}
			held = true
		}
	}
	return nil, held
}

func (m *plainPool) grant(o *plainOffer) {
	c, slot := o.plainClaim, m.vacant(o.plainClaim)
	c.since, c.fresh = m.now(), true
	c.rank = numberOrZero(m.value("Rank", slot, c.job))
	c.retirement = numberOrZero(m.value("MaxJobRetirementTime", slot, c.job))
	m.books.Add(m.chargeFor(c))
	if m.lingers(o) {
		o.victims[0].successor = c
		return
	}
	for _, victim := range o.victims {
		m.release(victim)
	}
	c.slot.claims = append(c.slot.claims, c)
	slices.SortFunc(c.slot.claims, func(a, b *plainClaim) int { return cmp.Compare(a.number, b.number) })
}

func (m *plainPool) release(c *plainClaim) {
	m.books.Refund(m.chargeFor(c))
	c.slot.claims = slices.DeleteFunc(slices.Clone(c.slot.claims), func(other *plainClaim) bool { return other == c })
}

// describeStart puts what the matcher and the model must agree on in one line.
func describeStart(job, slot string, resources fmt.Stringer, cost mm.Amount, victims []string) string {
	return fmt.Sprintf("%s on %s with %v at %v, preempting %v", job, slot, resources, cost, victims)
}

func (o *plainOffer) String() string {
	if o == nil {
		return "none"
	}
	return describeStart(o.id(), o.slot.name(), o.cut, o.cost, o.victimIDs())
}

func (o *plainOffer) victimIDs() []string {
	var ids []string
	for _, victim := range o.victims {
		ids = append(ids, victim.id())
	}
	return ids
}

// A plainDealer serves the turns that package share gives.
type plainDealer struct {
	*plainPool
	idleOnly bool
	jobs     map[string][]*classad.Ad // by submitter, in the order in which they are tried
	settled  map[*classad.Ad]bool
	tried    map[plainTurn]int // how many of its jobs a party has got through in a round
	started  []string
}

type plainTurn struct {
	round *share.Round
	party *share.Party
}

// negotiate runs a cycle for those of the jobs that have no claim, and describes its starts.
func (m *plainPool) negotiate(jobs []*classad.Ad, idleOnly bool) []string {
	m.openBooks()
	claimed := map[string]bool{}
	for _, c := range m.claims() {
		claimed[c.id()] = true
	}
	jobs = slices.DeleteFunc(slices.Clone(jobs), func(job *classad.Ad) bool { return claimed[mm.JobID(job)] })
	evaluator := ads.NewEvaluator(m.policy.Env)
	var parties []*share.Party
	for _, line := range queue.Read(jobs, m.policy, queue.Rules{}, m.books, evaluator).Lines() {
		parties = append(parties, share.NewParty(line.Submitter, slices.Values(line.Runs), len(parties)))
	}
	d := &plainDealer{
		plainPool: m, idleOnly: idleOnly,
		jobs: map[string][]*classad.Ad{}, settled: map[*classad.Ad]bool{}, tried: map[plainTurn]int{},
	}
	for _, job := range slices.SortedFunc(slices.Values(jobs), byJobOrder) {
		d.jobs[submitterOf(job)] = append(d.jobs[submitterOf(job)], job)
	}
	division := share.Division{Policy: m.policy, Ledger: m.books, Evaluator: evaluator, Dealer: d, PoolSize: m.weight}
	division.Divide(parties)
	return d.started
}

func byJobOrder(a, b *classad.Ad) int {
	by := func(name string) int {
		return cmp.Compare(exprs.Float(exprs.Literal(a, name)), exprs.Float(exprs.Literal(b, name)))
	}
	return cmp.Or(-by("JobPrio"), by("ClusterId"), by("ProcId"))
}

func (d *plainDealer) Serve(t *share.Turn) bool {
	turn, jobs := plainTurn{t.Round, t.Party}, d.jobs[t.Submitter.Name]
	for ; d.tried[turn] < len(jobs); d.tried[turn]++ {
		job := jobs[d.tried[turn]]
		if d.settled[job] || (t.All.Permits(0) || t.Idle.Permits(0)) && d.place(t, job, false) {
			continue
		}
		// The turn has had its share, but slots that prefer its jobs may still take them.
		for _, job := range jobs[d.tried[turn]:] {
			if t.MayGoOnByRank() && !d.settled[job] {
				d.place(t, job, true)
			}
		}
		return true
	}
	return false
}

// place reports false if the job's best slot is more than the turn's share.
func (d *plainDealer) place(t *share.Turn, job *classad.Ad, rankOnly bool) bool {
	q := plainQuestion{job, d.withStanding(job, t.Group), d.idleOnly || t.ForSurplus, rankOnly}
	o, held := d.best(q, t.Bounds(t.Submitter))
	if o == nil {
		regroups := t.Group.Parent != nil && t.Group.Autoregroup
		d.settled[job] = !held && !rankOnly && !t.ForSurplus && !regroups
		return true
	}
	cost := o.cost.Float64()
	if o.mode == byPriority && !t.All.Permits(cost) ||
		o.mode == whileIdle && (!t.Idle.Permits(cost) || t.All.Limit != 0 && !t.All.Permits(cost)) {
		return false
	}
	t.Take(cost, o.mode == whileIdle)
	if !d.lingers(o) {
		d.started = append(d.started, o.String())
	}
	d.grant(o)
	d.settled[job] = true
	return true
}
