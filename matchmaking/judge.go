package matchmaking

import (
	"slices"

	"github.com/classads-go/classads/classad"
)

// A mode is how a job would come by a slot. Between slots that rank alike, the
// lower mode wins.
type mode uint8

const (
	whileIdle  mode = iota
	byRank          // the slot prefers the job to the one it runs
	byPriority      // the policy prefers the job's submitter
	barred          // in no way
)

// An offer is a slot that would take a job, and on what terms.
type offer struct {
	slot    *slot
	place   place
	mode    mode
	cut     cut // empty if the slot is taken whole
	cost    Amount
	limits  limitList
	victims []*claim // dynamic slots to evict first
	emptied *slot    // the slot as it would be without them
}

// A cut is the part of a partitionable slot that a job gets.
type cut struct {
	sizes   []Amount   // by family resource
	devices [][]device // likewise; nil if the slot names none
}

// judge decides whether s would take the job as things stand, share and quotas
// aside. If not, m.refusal says why, and any job that agrees with this one on
// m.reads would be refused as well.
func (m *matcher) judge(r *request, s *slot, o *offer) bool {
	*o = offer{slot: s, cost: s.weight}
	var ok bool
	if m.splits(s.family) {
		ok = m.judgeSplit(r, s, o)
	} else {
		m.reads.clear()
		p := m.pair(r, s, nil)
		ok = (s.holder == nil || m.mayPreempt(&p, o)) && m.matches(&p)
	}
	return m.conclude(r, o, ok && m.hasWhatIsRequested(r, s) && m.withinSlotLimits(r, o))
}

// hasWhatIsRequested checks the requests that no size was checked for: all of
// them on a slot that is taken whole, and those for resources that a partitionable
// slot lacks. HTCondor leaves both to the Requirements that condor_submit writes.
func (m *matcher) hasWhatIsRequested(r *request, s *slot) bool {
	if m.predicting {
		return true
	}
	for i, resource := range m.families.allResources() {
		at := s.family.position(resource, i)
		// A slot that does not state its cpus, memory or disk has enough.
		if at >= 0 && s.partitionable || at < 0 && resource.axis != noAxis && resource.axis != gpusAxis {
			continue
		}
		if _, asked := r.job.ad.Get(resource.request); !asked {
			continue
		}
		var have Amount
		if at >= 0 {
			have = s.free[at]
		}
		m.reads.clear()
		p := m.pair(r, s, nil)
		need := amountOf(min(max(numberOrZero(m.evalAttr(&p, jobSide, resource.request)), 0), MaxAmount))
		if need.Cmp(have) > 0 {
			return m.refuse(Refusal{Cause: ShortOfResource, Name: resource.name.String(), Need: need, Have: have})
		}
	}
	return true
}

// conclude puts a fault in either ad ahead of any other outcome.
func (m *matcher) conclude(r *request, o *offer, ok bool) bool {
	switch {
	case r.fault != nil:
		return m.refuse(Refusal{Cause: BadJob, Err: r.fault})
	case o.slot.fault != nil:
		return m.refuse(Refusal{Cause: BadSlot, Err: o.slot.fault})
	}
	return ok
}

// matches reports whether each side's Requirements accept the other. What was
// read before does not bear on a failure, so it is forgotten.
func (m *matcher) matches(p *pairing) bool {
	m.reads.clear()
	if !m.requires(p, jobSide, JobRequirements) {
		return false
	}
	m.reads.clear()
	return m.requires(p, slotSide, SlotRequirements)
}

func (m *matcher) judgeSplit(r *request, s *slot, o *offer) bool {
	z := m.sizingOn(r, s)
	m.reads.clear()
	first := slices.IndexFunc(z.plans, func(pl plan) bool { return m.fits(s, &pl) })
	if first < 0 {
		m.reads.addSizing(z, m.refusal.Name)
		return false
	}
	pl := &z.plans[first]

	// A consumption policy replaces the requests for both sides. Rounding comes
	// after the match, and is for the slot alone.
	var seen []classad.Attr
	if s.family.style == byConsumption {
		seen = pl.rewrites
	}
	p := m.pair(r, s, seen)
	if !m.matches(&p) {
		m.reads.addRewritten(z)
		return false
	}
	if m.predicting {
		return m.lend(s, pl, o)
	}

	m.reads.clear()
	if s.family.style == byRounding {
		if pl = m.acceptedPlan(r, s, z.plans[first:]); pl == nil {
			m.reads.addSizing(z, "")
			return false
		}
		p = m.pair(r, s, pl.rewrites)
	}
	o.cut.sizes = pl.sizes
	return m.carve(p, z, o)
}

// acceptedPlan returns the first plan that fits and that the slot accepts, given
// that it accepts the job as submitted.
func (m *matcher) acceptedPlan(r *request, s *slot, plans []plan) *plan {
	for i := range plans {
		if pl := &plans[i]; m.fits(s, pl) {
			// Should a later plan fail, it also matters that this one did.
			if p := m.pair(r, s, pl.rewrites); len(pl.rewrites) == 0 || m.requires(&p, slotSide, SlotRequirements) {
				return pl
			}
		}
	}
	return nil
}

// fits reports whether the slot has what the plan takes.
func (m *matcher) fits(s *slot, pl *plan) bool {
	if pl.invalid != nil {
		return m.refuse(*pl.invalid)
	}
	for i, size := range pl.sizes {
		if size.Cmp(s.free[i]) > 0 {
			return m.refuseShort(s, i, size, s.free[i])
		}
	}
	return true
}

func (m *matcher) refuseShort(s *slot, i int, need, have Amount) bool {
	return m.refuse(Refusal{Cause: ShortOfResource, Name: s.family.resources[i].name.String(), Need: need, Have: have})
}

// carve chooses devices for o.cut, and asks the dynamic slot that it would make
// whether it will have the job. z, if not nil, is where the sizes came from.
func (m *matcher) carve(p pairing, z *sizing, o *offer) bool {
	s := p.slot
	if !m.chooseDevices(&p, &o.cut) {
		m.reads.addSizing(z, "")
		return false
	}
	p = p.withCut(&o.cut)
	start := m.reads.bookmark()
	if !m.requires(&p, slotSide, NewSlotRequirements) {
		// A cap on TotalSlots fails whatever the size, and so for most other jobs.
		if m.reads.touchesSize(s.family, start) {
			m.reads.addSizing(z, "")
		} else {
			m.reads.job = append(m.reads.job[:0], m.reads.job[start.job:]...)
		}
		return false
	}
	cost, err := m.weigh(p, o.cut.sizes)
	if o.cost = cost; err != nil {
		m.reads.addSizing(z, "")
		return m.refuse(Refusal{Cause: BadSlot, Err: err})
	}
	return true
}

// addSizing notes that a failure hangs on the size of the named resource, or of
// any resource if name is "".
func (r *reads) addSizing(z *sizing, name string) {
	if z == nil {
		return
	}
	r.depends |= z.depends
	for i, resource := range z.family.resources {
		if name == "" || len(z.plans) > 1 || resource.name.String() == name {
			r.job = append(r.job, z.inputs[i]...)
		}
	}
}

// addRewritten notes what lies behind the replaced requests that were read.
func (r *reads) addRewritten(z *sizing) {
	if z.family.style != byConsumption {
		return
	}
	for _, name := range r.job {
		if i := z.family.requestedAs(name); i >= 0 {
			r.job = append(r.job, z.inputs[i]...)
			r.depends |= z.depends
		}
	}
}

// touchesSize reports whether anything read since start varies with a job's size.
func (r *reads) touchesSize(f *family, start bookmark) bool {
	slotNames := r.slot[start.slot:]
	return slotTraitsOf(slotNames)&unsketched != 0 || slices.ContainsFunc(slotNames, f.hands) ||
		slices.ContainsFunc(r.job[start.job:], func(name classad.Name) bool { return f.requestedAs(name) >= 0 })
}

// requestedAs returns the position of the resource that name requests, or -1.
func (f *family) requestedAs(name classad.Name) int {
	return slices.IndexFunc(f.resources, func(r *resource) bool { return r.request.Equal(name) || r.original.Equal(name) })
}
