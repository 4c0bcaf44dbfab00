package matchmaking

import (
	"slices"

	"github.com/classads-go/classads/classad"
)

// What a result can hang on besides the two ads. Each has a counter in a moment.
const (
	onClock   = iota // the time, in seconds
	onCall           // this cycle, or this call on a Pool
	onRelease        // no claim having ended
	onRequest        // this one attempt: not to be used again
	counters
)

type (
	dependence uint8 // a bit for each of the above
	moment     [counters]int64
)

// A premise is what some piece of knowledge assumes about a job: the attributes
// that were read to get it. Hashes find premises; only comparison decides.
type premise struct {
	bindings []binding
	depends  dependence
	at       moment
}

type binding struct {
	name     classad.Name
	expr     classad.Expr
	present  bool
	standing bool
}

// maxBindings bounds a premise. One that needs more is not used again.
const maxBindings = 200

func (p *premise) holds(r *request, now *moment) bool {
	for i := range counters {
		if p.depends&(1<<i) != 0 && p.at[i] != now[i] {
			return false
		}
	}
	for i := range p.bindings {
		b := &p.bindings[i]
		if x, present := r.get(b.name, b.standing); present != b.present || !x.Equal(b.expr) {
			return false
		}
	}
	return true
}

// add narrows the premise to jobs that agree with r on the given names.
func (p *premise) add(r *request, names []classad.Name, depends dependence, now *moment) {
	for _, name := range names {
		if !p.bind(r, name) {
			depends |= 1 << onRequest
			break
		}
	}
	for i := range counters {
		if depends&^p.depends&(1<<i) != 0 {
			p.at[i] = now[i]
		}
	}
	p.depends |= depends
}

// bind reports false if the premise is full.
func (p *premise) bind(r *request, name classad.Name) bool {
	key := name.Key()
	for i := range p.bindings {
		if p.bindings[i].name.Key() == key {
			return true
		}
	}
	if len(p.bindings) == maxBindings {
		return false
	}
	b := binding{name: name, standing: isStanding(name)}
	b.expr, b.present = r.get(name, b.standing)
	p.bindings = append(p.bindings, b)
	return true
}

// include narrows the premise by another that holds for r.
func (p *premise) include(r *request, other *premise, now *moment) {
	depends := other.depends
	for i := range other.bindings {
		if !p.bind(r, other.bindings[i].name) {
			depends |= 1 << onRequest
		}
	}
	p.add(r, nil, depends, now)
}

// A kind is the jobs that agree on everything read from them so far, and what
// is known about where they fit. Its premise narrows as more is read.
type kind struct {
	premise
	clauseList // of its Requirements

	limits     limitList
	limitsVary bool
	sizings    []*sizing // by family bit
	fault      error

	// marks tell how far into one view searches have found nothing, by stage.
	viewSerial int64
	marks      [stages][]mark
	inVain     quest
}

// A condition describes jobs that a slot refuses. Slots share conditions, so a
// search tests each one once, however many slots have it.
type condition struct {
	premise
	stage stage

	// clause, if hasClause, is a clause that the job's Requirements must include.
	clause    classad.Expr
	hasClause bool

	// The last test's outcome.
	testedOn *premise
	met      bool
}

const (
	maxKinds        = 1 << 12
	maxKindsPerHash = 4
	maxConditions   = 1 << 14
	maxSlotRefusals = 16
)

// A memo is the kinds and conditions met so far. It starts afresh when it is full.
type memo struct {
	last       *kind
	kinds      map[uint64][]*kind
	conditions map[uint64]*condition
	hasFaults  bool

	scratch clauseList
	draft   condition
}

func (mm *memo) forgetKinds() { mm.last, mm.kinds, mm.hasFaults = nil, nil, false }

// forgetFaults gives refused jobs another try, once a slot that had a part in
// the fault may be gone.
func (mm *memo) forgetFaults() {
	if mm.hasFaults {
		mm.forgetKinds()
	}
}

// classify sets r.kind, and r.fault if jobs of that kind are refused.
func (m *matcher) classify(r *request) {
	mm := &m.memo
	if mm.last == nil || !mm.last.holds(r, &m.moment) {
		mm.last = m.findKind(r)
	}
	r.kind, r.fault = mm.last, mm.last.fault
}

func (m *matcher) findKind(r *request) *kind {
	mm, ad := &m.memo, r.job.ad
	var hash uint64
	for _, name := range kindNames {
		x, _ := ad.Get(name)
		hash = mixHash(hash, x.Hash())
	}
	alike := mm.kinds[hash]
	if i := slices.IndexFunc(alike, func(k *kind) bool { return k.holds(r, &m.moment) }); i >= 0 {
		return alike[i]
	}
	if mm.kinds == nil || len(mm.kinds) >= maxKinds {
		mm.kinds = map[uint64][]*kind{}
	}
	k := m.newKind(r)
	mm.kinds[hash] = slices.Insert(alike[:min(len(alike), maxKindsPerHash-1)], 0, k)
	return k
}

// kindNames are read from every job.
var kindNames = []classad.Name{
	standardResources[diskAxis].request, standardResources[memoryAxis].request,
	standardResources[cpusAxis].request, standardResources[gpusAxis].request,
	nameRequirements, nameRank, nameConcurrencyLimits,
}

func (m *matcher) newKind(r *request) *kind {
	k, ad := &kind{}, r.job.ad
	k.bindings = make([]binding, 0, 2*len(kindNames))
	requirements, _ := ad.Get(nameRequirements)
	k.clauseList.add(requirements, ad, 0)
	k.premise.add(r, kindNames, 0, &m.moment)
	k.premise.add(r, k.followed, 0, &m.moment)
	if k.fault = k.readLimits(ad); k.fault != nil {
		return k
	}

	m.reads.clear()
	p := pairing{request: r, job: ad, slot: blankSlot(nil), correct: unsketched}
	r.kind = k
	for _, resource := range standardResources {
		if f, ok := m.evalAttr(&p, jobSide, resource.request).Number(); ok && !inRange(f) {
			m.refuseJob(r, outOfRange(resource.request.String(), f))
		}
	}
	k.premise.add(r, m.reads.job, m.reads.depends, &m.moment)
	return k
}

// meets reports whether the job meets a condition. If so, it narrows a premise
// that holds for the job until it implies the condition.
func (m *matcher) meets(r *request, c *condition, p *premise) bool {
	if c.testedOn != p {
		c.testedOn = p
		c.met = (!c.hasClause || slices.ContainsFunc(r.kind.clauses, c.clause.Equal)) && c.holds(r, &m.moment)
		if c.met {
			p.include(r, &c.premise, &m.moment)
		}
	}
	return c.met
}

// learn remembers why s has just refused the job.
func (m *matcher) learn(r *request, s *slot, stage stage) {
	draft := &m.memo.draft
	*draft = condition{premise: premise{bindings: draft.bindings[:0]}, stage: stage}
	if m.refusal.Cause == JobRequirements {
		draft.clause, draft.hasClause = m.refusal.Clause, true
	}
	depends := m.reads.depends
	if depends&(1<<onCall) != 0 {
		depends |= 1 << onRequest // each job gets its own random numbers
	}
	draft.add(r, m.reads.job, depends, &m.moment)
	if draft.depends&(1<<onRequest) != 0 {
		r.kind.include(r, &draft.premise, &m.moment)
		return
	}
	c := m.intern(r, draft)
	if p := &r.kind.premise; c.testedOn != p || !c.met {
		c.testedOn, c.met = p, true
		p.include(r, &c.premise, &m.moment)
	}
	if len(s.refusals) == maxSlotRefusals {
		s.refusals = slices.Delete(s.refusals, 0, 1)
	}
	s.refusals = append(s.refusals, c)
	if len(c.bindings) == 0 && c.depends == 0 && !c.hasClause && !m.evicts() {
		m.index.stamps[s.id] = unlisted
	}
}

// intern returns the shared condition that equals draft, which holds for r.
func (m *matcher) intern(r *request, draft *condition) *condition {
	hash := mixHash(uint64(draft.stage)<<8|uint64(draft.depends), draft.clause.Hash())
	for i := range draft.bindings {
		hash = mixHash(mixHash(hash, draft.bindings[i].name.Hash()), draft.bindings[i].expr.Hash())
	}
	mm := &m.memo
	if c := mm.conditions[hash]; c != nil && c.stage == draft.stage && c.depends == draft.depends &&
		c.hasClause == draft.hasClause && c.clause.Equal(draft.clause) && c.holds(r, &m.moment) &&
		slices.EqualFunc(c.bindings, draft.bindings, func(a, b binding) bool { return a.name.Equal(b.name) }) {
		return c
	}
	if mm.conditions == nil || len(mm.conditions) >= maxConditions {
		mm.conditions = map[uint64]*condition{}
	}
	c := new(*draft)
	c.bindings = slices.Clone(draft.bindings)
	mm.conditions[hash] = c
	return c
}
