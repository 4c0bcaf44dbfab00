package matchmaking

import (
	"math"
	"math/bits"
	"slices"
)

// A search walks a view, best place first, until a slot takes the job. All that
// it skips by, it has learnt from refusals: only judge ever says yes.
type search struct {
	m     *matcher
	r     *request
	marks []mark
	terms
	found *offer
}

// A stage is a way of judging slots. What is learnt in one says nothing of another.
type stage uint8

const (
	asTheyAre stage = iota
	withEvictions
	withRankEvictions
	stages
)

// terms narrow a search.
type terms struct {
	stage stage
	modes modeSet

	// affords, if not nil, must accept the offer. It never accepts an idle slot
	// at more than maxIdleCost, nor at a higher cost what it refuses at a lower.
	affords     func(*offer) bool
	maxIdleCost float64

	// payer, if set, is whose bounds affords applies.
	payer payer

	// after, if not nil, resumes a walk. Slots that have changed since asOf are skipped.
	after *place
	asOf  int64
}

type payer struct {
	submitter *submitter
	round     *round
}

// A quest is a search that only a payer's bounds kept from finding a slot.
type quest struct {
	payer       payer
	modes       modeSet
	view, clock int64
}

func openTerms() terms {
	return terms{modes: everyMode, maxIdleCost: math.Inf(1), asOf: math.MaxInt64}
}

func (t *terms) isOpen() bool {
	return t.modes == everyMode && t.affords == nil && t.after == nil && t.asOf == math.MaxInt64
}

// A mark says that every slot before a place refused a kind of job, unless it
// has changed since.
type mark struct {
	before place
	clock  int64
}

const maxMarks = 4

// best finds the best slot on the given terms. held reports that a better one
// would have taken the job, but for terms.affords.
func (m *matcher) best(r *request, v *view, t terms, o *offer) (found, held bool) {
	// To learn that none is affordable can take a look at every slot, so like jobs
	// are spared it until something changes.
	this := quest{t.payer, t.modes, v.serial, m.index.clock}
	repeatable := t.payer != payer{} && t.stage == asTheyAre
	if repeatable && r.kind.inVain == this {
		return false, true
	}
	// An open search leaves a mark for the next job, and its answer is mostly affordable.
	open := t
	open.affords, open.maxIdleCost = nil, math.Inf(1)
	if found = m.find(r, v, open, o); !found || t.affords == nil || t.affords(o) {
		return found, false
	}
	t.after = new(o.place)
	if found = m.find(r, v, t, o); repeatable && !found {
		r.kind.inVain = this
	}
	return found, true
}

// find is best in one walk.
func (m *matcher) find(r *request, v *view, t terms, o *offer) bool {
	if m.abandoned(r) {
		return false
	}
	k := r.kind
	if k.viewSerial != v.serial {
		k.viewSerial, k.marks = v.serial, [stages][]mark{}
	}
	q := search{m: m, r: r, marks: k.marks[t.stage], terms: t, found: o}
	found := q.walk(v.root, &lastPlace)
	if m.abandoned(r) {
		return false
	}
	if t.isOpen() {
		reached := mark{lastPlace, v.synced}
		if found {
			reached.before = o.place
		}
		marks := slices.DeleteFunc(q.marks, func(old mark) bool { return !reached.before.before(&old.before) })
		k.marks[t.stage] = append(marks[:min(len(marks), maxMarks-1)], reached)
	}
	return found
}

// walk searches below n, whose places all come before end. It reports whether
// the search is over.
func (q *search) walk(n *node, end *place) bool {
	if q.after != nil && !q.after.before(end) || q.isMarked(end, n.newest) || !q.mayOffer(&n.summary) {
		return false
	}
	if n.left == nil && !n.sorted {
		if len(n.places) <= 4*leafSize {
			q.m.tidy(n)
		}
		if len(n.places) > leafSize {
			n.divide()
		}
	}
	if n.left != nil {
		over := q.walk(n.left, &n.pivot) || q.walk(n.right, end)
		n.tighten()
		return over
	}
	outdated := false
	for i := range n.places {
		at := &n.places[i]
		if q.m.isCurrent(at) && q.try(at) || q.m.abandoned(q.r) {
			return true
		}
		outdated = outdated || !q.m.isCurrent(at)
	}
	if outdated {
		q.m.tidy(n)
	}
	return false
}

// isMarked reports whether places before end that are no newer than stamp are
// known to refuse.
func (q *search) isMarked(end *place, stamp int64) bool {
	for i := range q.marks {
		if mark := &q.marks[i]; stamp <= mark.clock && !mark.before.before(end) {
			return true
		}
	}
	return false
}

// mayOffer reports false if no slot within the summary can do.
func (q *search) mayOffer(s *summary) bool {
	modes := s.modes & q.modes
	if modes == 0 || q.stage != asTheyAre || s.families&(1<<overflowBit) != 0 {
		return modes != 0
	}
	for rest := s.families; rest != 0; rest &= rest - 1 {
		f := q.m.families.byBit[bits.TrailingZeros64(rest)]
		if f == nil {
			continue
		}
		z := q.m.familySizing(q.r, f)
		if s.most.holds(&z.need) && (modes != 1<<whileIdle || q.m.leastCost(f, z, s.lightest) <= q.maxIdleCost) {
			return true
		}
	}
	return false
}

func (m *matcher) leastCost(f *family, z *sizing, weight float64) float64 {
	if m.splits(f) {
		return z.cost
	}
	return weight
}

// try reports whether the slot at a place takes the job on the search's terms.
func (q *search) try(at *place) bool {
	m, r, s, o := q.m, q.r, q.m.slots[at.id], q.found
	if q.isMarkedPlace(at) || !q.mayTake(at, s) {
		return false
	}
	for _, c := range s.refusals {
		if c.stage == q.stage && m.meets(r, c, &r.kind.premise) {
			return false
		}
	}
	var ok bool
	if q.stage == asTheyAre {
		ok = m.judge(r, s, o)
	} else {
		ok = m.judgeEviction(r, s, q.stage == withRankEvictions, o)
	}
	if !ok {
		if !m.abandoned(r) && s.fault == nil {
			m.learn(r, s, q.stage)
		}
		return false
	}
	o.place = *at
	return q.affords == nil || q.affords(o)
}

// mayTake applies every test that needs no evaluation.
func (q *search) mayTake(at *place, s *slot) bool {
	if q.modes&(1<<at.mode) == 0 || at.stamp > q.asOf || q.after != nil && !q.after.before(at) {
		return false
	}
	if q.stage != asTheyAre {
		return len(s.children) > 0
	}
	z := q.m.familySizing(q.r, s.family)
	if !s.room.holds(&z.need) {
		return false
	}
	if q.affords == nil {
		return true
	}
	*q.found = offer{slot: s, mode: at.mode, cost: amountOf(q.m.leastCost(s.family, z, s.weight.float))}
	return q.affords(q.found)
}

func (q *search) isMarkedPlace(at *place) bool {
	for i := range q.marks {
		if mark := &q.marks[i]; at.stamp <= mark.clock && at.before(&mark.before) {
			return true
		}
	}
	return false
}
