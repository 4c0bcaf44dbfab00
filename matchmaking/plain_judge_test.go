package matchmaking_test

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/classads-go/classads/classad"
	mm "github.com/classads-go/classads/matchmaking"
	"github.com/classads-go/classads/matchmaking/internal/ads"
	"github.com/classads-go/classads/matchmaking/internal/exprs"
	"github.com/classads-go/classads/matchmaking/model"
)

// How a job comes by a slot. The lower wins a tie.
const (
	whileIdle = iota
	byRank
	byPriority
)

// A plainOffer is the claim that a job could have.
type plainOffer struct {
	*plainClaim
	cost    mm.Amount
	mode    int
	victims []*plainClaim
	// takesOver says that the job gets its one victim's slot as it is.
	takesOver bool
	// ranks order offers, highest first.
	ranks []float64
}

// A plainQuestion is a job with its standing, and the ways in which it may get a slot.
type plainQuestion struct {
	submitted, job     *classad.Ad
	idleOnly, rankOnly bool
}

func (m *plainPool) evicts() bool {
	return m.policy.Preemption.Partitionable && !m.policy.Preemption.Off
}

// offers returns what each slot offers as it is, best first.
func (m *plainPool) offers(q plainQuestion) []*plainOffer {
	var offers []*plainOffer
	for _, s := range m.slots {
		if !q.rankOnly {
			offers = append(offers, m.idleOffer(q, s))
		}
		for _, c := range s.claims {
			if !q.idleOnly && (c.number == 0 || !m.evicts()) {
				offers = append(offers, m.takeOver(q, c))
			}
		}
	}
	return bestFirst(offers)
}

// evictions returns what each partitionable slot offers with some jobs evicted, best first.
func (m *plainPool) evictions(q plainQuestion) []*plainOffer {
	var offers []*plainOffer
	for _, s := range m.slots {
		offers = append(offers, m.eviction(q, s))
	}
	return bestFirst(offers)
}

func bestFirst(offers []*plainOffer) []*plainOffer {
	offers = slices.DeleteFunc(offers, func(o *plainOffer) bool { return o == nil })
	slices.SortStableFunc(offers, func(a, b *plainOffer) int { return slices.Compare(b.ranks, a.ranks) })
	return offers
}

func (m *plainPool) ranks(job, slot *classad.Ad, mode int) []float64 {
	policyRank := func(x classad.Expr) float64 {
		if rank, ok := m.eval(x, slot, job).Number(); ok && !math.IsNaN(rank) {
			return rank
		}
		return math.Inf(-1)
	}
	ranks := []float64{
		policyRank(m.policy.PreJobRank), numberOrZero(m.value("Rank", job, slot)), policyRank(m.policy.PostJobRank),
		-float64(mode),
	}
	if mode != whileIdle {
		ranks = append(ranks, policyRank(m.policy.Preemption.Rank))
	}
	return ranks
}

func numberOrZero(v classad.Value) float64 {
	if number, ok := v.Number(); ok && !math.IsNaN(number) {
		return number
	}
	return 0
}

func (m *plainPool) accepts(my, target *classad.Ad) bool {
	return m.value("Requirements", my, target).IsTrue()
}

// idleOffer returns what a slot offers without preempting, or nil.
func (m *plainPool) idleOffer(q plainQuestion, s *plainSlot) *plainOffer {
	if m.draining[s.machine()] || !s.isPartitionable() && len(s.claims) > 0 {
		return nil
	}
	slot := m.remainder(s)
	c := &plainClaim{job: q.submitted, slot: s, origin: s.ad, cut: s.free()}
	if s.isPartitionable() && !m.split(c, q.job, slot) || !s.isPartitionable() && !m.takesWhole(q.job, slot) {
		return nil
	}
	return m.offer(q, c, slot, whileIdle)
}

// offer completes the terms of a claim, or returns nil if a concurrency limit forbids it.
func (m *plainPool) offer(q plainQuestion, c *plainClaim, slot *classad.Ad, mode int) *plainOffer {
	list, _ := m.value("ConcurrencyLimits", q.job, slot).Text()
	c.limits = strings.ToLower(list)
	inUse := m.limitsInUse()
	for name, weight := range limitsIn(c.limits) {
		most, capped := m.policy.Limits[name]
		if prefix, _, dotted := strings.Cut(name, "."); !capped && dotted {
			most, capped = m.policy.Limits[prefix+".*"]
		}
		if capped && inUse[name].Add(weight).Cmp(model.AmountOf(most)) > 0 {
			return nil
		}
	}
	return &plainOffer{plainClaim: c, cost: m.weigh(m.vacant(c)), mode: mode, ranks: m.ranks(q.job, slot, mode)}
}

func (m *plainPool) weigh(slot *classad.Ad) mm.Amount {
	if m.policy.CountSlots {
		return model.AmountOf(1)
	}
	return model.AmountOf(max(numberOrZero(m.value("SlotWeight", slot, nil)), 0))
}

func (m *plainPool) takesWhole(job, slot *classad.Ad) bool {
	for _, name := range plainResources {
		need := model.AmountOf(numberOrZero(m.value("Request"+name, job, slot)))
		if need.Cmp(model.AmountOf(exprs.Float(exprs.Literal(slot, name)))) > 0 {
			return false
		}
	}
	require, _ := job.Lookup("RequireGPUs")
	if has(slot, "AvailableGPUs") && !exprs.IsUndefined(require) && m.eval(tooFewGPUs, job, slot).IsTrue() {
		return false
	}
	return m.accepts(job, slot) && m.accepts(slot, job)
}

var tooFewGPUs = classad.MustParseExpr("countMatches(MY.RequireGPUs, TARGET.AvailableGPUs) < MY.RequestGPUs")

// mayPreempt returns the mode in which a job may displace a claim's, if there is one.
func (m *plainPool) mayPreempt(q plainQuestion, c *plainClaim) (mode int, ok bool) {
	preemption := m.policy.Preemption
	retiring := m.retirementLeft(c) > 0 && (!preemption.Early || c.number > 0 && m.evicts())
	if preemption.Off || c.fresh || c.successor != nil || retiring || m.draining[c.slot.machine()] {
		return 0, false
	}
	slot := m.contested(c)
	rank := numberOrZero(m.value("Rank", slot, q.job))
	if rank > c.rank {
		return byRank, true
	}
	if rank < c.rank || q.rankOnly || submitterOf(q.job) == submitterOf(c.job) {
		return 0, false
	}
	return byPriority, m.eval(preemption.Requirements, slot, q.job).IsTrue()
}

// takeOver returns the offer of a claimed slot as it is, or nil.
func (m *plainPool) takeOver(q plainQuestion, held *plainClaim) *plainOffer {
	mode, ok := m.mayPreempt(q, held)
	if !ok {
		return nil
	}
	slot := m.contested(held)
	if !m.takesWhole(q.job, slot) {
		return nil
	}
	c := &plainClaim{job: q.submitted, slot: held.slot, origin: held.origin, number: held.number, cut: held.cut}
	if c.number == 0 {
		c.cut = c.slot.free()
	}
	o := m.offer(q, c, slot, mode)
	if o != nil {
		o.victims, o.takesOver = []*plainClaim{held}, true
	}
	return o
}

// eviction returns the offer of a partitionable slot without the fewest of its jobs, those
// that it ranks lowest first. The slot must also take the job without all that could go.
func (m *plainPool) eviction(q plainQuestion, s *plainSlot) *plainOffer {
	if !m.evicts() || q.idleOnly || !s.isPartitionable() {
		return nil
	}
	var eligible []*plainClaim
	var modes []int
	lowestFirst := func(a, b *plainClaim) int { return cmp.Compare(a.rank, b.rank) }
	for _, c := range slices.SortedStableFunc(slices.Values(s.claims), lowestFirst) {
		if mode, ok := m.mayPreempt(q, c); ok {
			eligible, modes = append(eligible, c), append(modes, mode)
		}
	}
	if len(eligible) == 0 || m.offerWithout(q, s, eligible) == nil {
		return nil
	}
	for n := 1; ; n++ {
		if o := m.offerWithout(q, s, eligible[:n]); o != nil {
			o.victims, o.mode = eligible[:n], slices.Max(modes[:n])
			o.ranks = m.ranks(q.job, m.remainder(s), whileIdle)
			return o
		}
	}
}

// offerWithout asks a slot as if some of its claims were gone. Their limits still count.
func (m *plainPool) offerWithout(q plainQuestion, s *plainSlot, gone []*plainClaim) *plainOffer {
	all := s.claims
	s.claims = slices.DeleteFunc(slices.Clone(all), func(c *plainClaim) bool { return slices.Contains(gone, c) })
	m.evicting = gone
	defer func() { s.claims, m.evicting = all, nil }()
	return m.idleOffer(q, s)
}

// split makes a claim for all that a slot has free into one for a job's part of it, and
// reports whether the slot and then the new dynamic slot take the job.
func (m *plainPool) split(c *plainClaim, job, slot *classad.Ad) bool {
	free := c.cut
	var sizes map[string]mm.Amount
	if slices.ContainsFunc(plainResources, func(name string) bool { return has(slot, "Consumption"+name) }) {
		sizes, job = m.consume(job, slot)
		if !fits(sizes, free) || !m.accepts(job, slot) || !m.accepts(slot, job) {
			return false
		}
	} else {
		if !m.accepts(job, slot) || !m.accepts(slot, job) {
			return false
		}
		submitted := job
		job = m.round(job, slot)
		sizes = m.requested(job, slot)
		if !fits(sizes, free) || !m.accepts(slot, job) {
			job, sizes = submitted, m.requested(submitted, slot)
			unchanged := m.round(job, slot).Equal(job)
			if m.policy.Rounding.Required && !unchanged || !fits(sizes, free) {
				return false
			}
		}
	}
	c.cut, c.number = plainCut{sizes: sizes}, 1
	if n := len(c.slot.claims); n > 0 {
		c.number = c.slot.claims[n-1].number + 1
	}
	return m.chooseGPUs(&c.cut, free, job, slot) && m.accepts(m.vacant(c), job)
}

// fits reports whether sizes are amounts, are not all zero, and are free.
func fits(sizes map[string]mm.Amount, free plainCut) bool {
	takesAny := false
	for _, name := range plainResources {
		size, ok := sizes[name]
		if !ok || size.Cmp(free.sizes[name]) > 0 {
			return false
		}
		takesAny = takesAny || size.Float64() > 0
	}
	return takesAny
}

func setSize(sizes map[string]mm.Amount, name string, v classad.Value) {
	if size, ok := v.Number(); ok && size >= 0 && size <= mm.MaxAmount {
		sizes[name] = model.AmountOf(size)
	}
}

var plainConsumption = classad.MustParse(`[
	ConsumptionCpus = quantize(TARGET.RequestCpus, {1}); ConsumptionMemory = quantize(TARGET.RequestMemory, {128});
	ConsumptionDisk = quantize(TARGET.RequestDisk, {1024});
	ConsumptionGPUs = TARGET.RequestGPUs; ConsumptionTokens = TARGET.RequestTokens]`)

// consume returns what a job takes under a consumption policy, and the job as it is then seen.
func (m *plainPool) consume(job, slot *classad.Ad) (map[string]mm.Amount, *classad.Ad) {
	complete, seen, sizes := job, job, map[string]mm.Amount{}
	for _, name := range plainResources {
		if !has(job, "Request"+name) {
			complete = complete.With(classad.NewAttr("Request"+name, 0))
		}
	}
	for _, name := range plainResources {
		rule, ok := slot.Lookup("Consumption" + name)
		if !ok {
			rule, _ = plainConsumption.Lookup("Consumption" + name)
		}
		setSize(sizes, name, m.eval(rule, slot, complete))
		if request, ok := job.Lookup("Request" + name); ok {
			seen = seen.With(attr("_cp_orig_Request"+name, request), attr("Request"+name, sizes[name].Expr()))
		}
	}
	return sizes, seen
}

func (m *plainPool) round(job, slot *classad.Ad) *classad.Ad {
	rounding, _ := ads.RoundingOf(m.policy, slot)
	rules := []classad.Expr{rounding.Cpus, rounding.Disk, rounding.Memory}
	for i, request := range []string{"RequestCpus", "RequestDisk", "RequestMemory"} {
		before, had := m.value(request, job, slot).Number()
		if rounded, ok := m.eval(rules[i], job, slot).Number(); ok && (!had || rounded != before) {
			job = job.With(attr(request, model.AmountOf(rounded).Expr()))
		}
	}
	return job
}

func (m *plainPool) requested(job, slot *classad.Ad) map[string]mm.Amount {
	sizes := map[string]mm.Amount{}
	for _, name := range plainResources {
		request, _ := job.Lookup("Request" + name)
		switch v := m.eval(request, job, slot); {
		case v.Kind() != classad.UndefinedKind:
			setSize(sizes, name, v)
		case name == "Cpus":
			sizes[name] = model.AmountOf(1)
		case name != "Memory" && name != "Disk", request.IsConstant():
			sizes[name] = mm.Amount{}
		}
	}
	return sizes
}

var suitableGPUs = classad.MustParseExpr("evalInEachContext(MY.RequireGPUs, TARGET.AvailableGPUs)")

// chooseGPUs gives the cut the first free GPUs that suit the job, and reports whether there were enough.
func (m *plainPool) chooseGPUs(cut *plainCut, free plainCut, job, slot *classad.Ad) bool {
	wanted := int(math.Ceil(cut.sizes["GPUs"].Float64()))
	if wanted == 0 || !has(slot, "AvailableGPUs") {
		return true
	}
	suits, _ := m.eval(suitableGPUs, job, slot).List()
	require, _ := job.Lookup("RequireGPUs")
	for i, gpu := range free.gpus {
		if len(cut.gpus) < wanted && (exprs.IsUndefined(require) || i < len(suits) && suits[i].IsTrue()) {
			cut.gpus = append(cut.gpus, gpu)
		}
	}
	cut.sizes["GPUs"] = model.AmountOf(float64(wanted))
	return len(cut.gpus) == wanted && fits(cut.sizes, free)
}
