package matchmaking

import (
	"math"
	"slices"

	"github.com/classads-go/classads/classad"
)

// A plan is one way to size a job on a slot.
type plan struct {
	sizes    []Amount       // by family resource
	rewrites []classad.Attr // the job's requests, as the slot will see them
	invalid  *Refusal
}

// A sizing is what a job would take from a slot, or from any slot of a family.
type sizing struct {
	family *family
	plans  []plan // in order of preference

	// inputs are the job attributes behind each resource's size.
	inputs  [][]classad.Name
	depends dependence

	// shared says that the plans hold for the whole family. Whether they do or
	// not, no member with less than need, or at less than cost, takes the job.
	shared bool
	need   room
	cost   float64
}

// unsized rules nothing out.
var unsized = sizing{need: anyRoom}

var anyRoom = room{math.Inf(-1), math.Inf(-1), math.Inf(-1), math.Inf(-1)}

// splits reports whether the matcher itself divides the family's slots.
// HTCondor's negotiator does so only under a consumption policy.
func (m *matcher) splits(f *family) bool {
	return f.style == byConsumption || f.style == byRounding && !m.predicting
}

// familySizing returns what the job's kind needs from the slots of a family.
func (m *matcher) familySizing(r *request, f *family) *sizing {
	k := r.kind
	if f.bit < len(k.sizings) && k.sizings[f.bit] != nil && k.sizings[f.bit].family == f {
		return k.sizings[f.bit]
	}
	if f.bit == overflowBit {
		return &unsized
	}
	z := &sizing{family: f}
	m.reads.clear()
	if m.splits(f) {
		m.size(r, f.sample, z)
	} else {
		z.need = m.statedNeed(r, k.clauses, f)
	}
	k.premise.add(r, m.reads.job, m.reads.depends, &m.moment)
	if f.bit >= len(k.sizings) {
		k.sizings = append(k.sizings, make([]*sizing, f.bit+1-len(k.sizings))...)
	}
	k.sizings[f.bit] = z
	return z
}

// sizingOn returns what the job would take from a slot that the matcher splits.
func (m *matcher) sizingOn(r *request, s *slot) *sizing {
	if z := m.familySizing(r, s.family); z.shared {
		return z
	}
	z := &sizing{family: s.family}
	m.reads.clear()
	m.size(r, s, z)
	r.kind.premise.add(r, m.reads.job, m.reads.depends, &m.moment) // its cost bears on kind.inVain
	return z
}

// size fills in z for s, which may be its family's sample.
func (m *matcher) size(r *request, s *slot, z *sizing) {
	f := s.family
	z.inputs = make([][]classad.Name, len(f.resources))
	alike := make([]bool, len(f.resources))
	note := func(i int, from bookmark) {
		z.inputs[i] = append(slices.Clone(m.reads.job[from.job:]), f.resources[i].request)
		alike[i] = s == f.sample && m.agrees(f, m.reads.slot[from.slot:]) && m.reads.depends&(1<<onRequest|1<<onCall) == 0
	}
	if f.style == byConsumption {
		z.plans = []plan{m.consume(r, s, nil, note)}
	} else {
		start := m.reads.bookmark()
		z.plans = m.roundedPlans(r, s)
		for i := range f.resources {
			note(i, start)
		}
	}
	z.depends, z.shared = m.reads.depends, !slices.Contains(alike, false)

	for i, resource := range f.resources {
		m.reads.job = append(m.reads.job, resource.request)
		if !alike[i] {
			continue
		}
		least := math.Inf(1)
		for _, p := range z.plans {
			least = min(least, p.sizes[i].float)
		}
		if resource.axis != noAxis {
			z.need[resource.axis] = least
		}
		if i == f.weighedBy && !m.policy.CountSlots {
			z.cost = least
		}
	}
}

// consume applies the slot's consumption policy to the job with the given
// requests replaced. After each resource it calls note, if that is not nil.
func (m *matcher) consume(r *request, s *slot, rounded []classad.Attr, note func(int, bookmark)) plan {
	f := s.family
	result := plan{sizes: make([]Amount, len(f.resources))}
	submitted := r.job.ad.With(rounded...)
	requests := slices.Clone(rounded)
	for _, resource := range f.resources {
		if _, ok := submitted.Get(resource.request); !ok {
			requests = append(requests, attr(resource.request, integer(0)))
		}
	}
	p := m.pair(r, s, requests)
	result.rewrites = append(make([]classad.Attr, 0, 2*len(f.resources)), rounded...)
	for i, resource := range f.resources {
		start := m.reads.bookmark()
		result.measure(&p, slotSide, i, f.consumption[i], m.eval(&p, slotSide, f.consumption[i]))
		if original, ok := submitted.Get(resource.request); ok {
			result.rewrites = append(result.rewrites,
				attr(resource.original, original), attr(resource.request, result.sizes[i].expr()))
		}
		if note != nil {
			note(i, start)
		}
	}
	result.refuseNothing()
	return result
}

// roundedPlans returns the job rounded up, and then, if that differs and is
// allowed, as submitted.
func (m *matcher) roundedPlans(r *request, s *slot) []plan {
	rewrites := m.round(r, s)
	plans := []plan{m.requested(r, s, rewrites)}
	if len(rewrites) > 0 && !s.family.rounding.Required {
		plans = append(plans, m.requested(r, s, nil))
	}
	return plans
}

// round returns the requests that the slot's rounding changes.
func (m *matcher) round(r *request, s *slot) []classad.Attr {
	rounding := &s.family.rounding
	steps := [...]struct {
		axis int
		rule classad.Expr
	}{{cpusAxis, rounding.Cpus}, {diskAxis, rounding.Disk}, {memoryAxis, rounding.Memory}}

	var rewrites []classad.Attr
	for _, step := range steps {
		p := m.pair(r, s, rewrites)
		request := standardResources[step.axis].request
		rounded, ok := m.eval(&p, jobSide, step.rule).Number()
		if m.predicting {
			rounded = math.Trunc(rounded)
		}
		if before, had := m.evalAttr(&p, jobSide, request).Number(); !ok || had && before == rounded {
			continue
		}
		x := float(rounded)
		if inRange(rounded) {
			x = amountOf(rounded).expr()
		}
		rewrites = append(rewrites, attr(request, x))
	}
	return rewrites
}

// requested sizes a job by its requests. One that it lacks counts as 0, or as 1
// for cpus.
func (m *matcher) requested(r *request, s *slot, rewrites []classad.Attr) plan {
	resources := s.family.resources
	result := plan{sizes: make([]Amount, len(resources)), rewrites: rewrites}
	p := m.pair(r, s, rewrites)
	for i, resource := range resources {
		x := m.lookUp(&p, jobSide, resource.request)
		v := m.eval(&p, jobSide, x)
		if v.Kind() == classad.UndefinedKind {
			switch resource.axis {
			case cpusAxis:
				v = classad.Int(1)
			case memoryAxis, diskAxis:
				if !x.IsConstant() {
					break // asked for, but came to nothing
				}
				fallthrough
			default:
				v = classad.Int(0)
			}
		}
		result.measure(&p, jobSide, i, classad.Ref(resource.request), v)
	}
	result.refuseNothing()
	return result
}

// measure sets the size of resource i to v, the value of x.
func (pl *plan) measure(p *pairing, from side, i int, x classad.Expr, v classad.Value) {
	if f, ok := v.Number(); ok && inRange(f) {
		pl.sizes[i] = amountOf(f)
	} else if pl.invalid == nil {
		my, target := p.ads(from)
		pl.invalid = &Refusal{
			Cause: BadSize, Name: p.slot.family.resources[i].name.String(),
			Clause: x, Value: v, My: my, Target: target,
		}
	}
}

// refuseNothing stops a job that would fit any number of times.
func (pl *plan) refuseNothing() {
	if pl.invalid == nil && !slices.ContainsFunc(pl.sizes, func(a Amount) bool { return a.float > 0 }) {
		pl.invalid = &Refusal{Cause: BadSize}
	}
}

// statedNeed reads what a job needs of a slot that is taken whole from clauses
// such as TARGET.Memory >= RequestMemory, which condor_submit adds.
func (m *matcher) statedNeed(r *request, clauses []classad.Expr, f *family) room {
	need := anyRoom
	p := m.pair(r, f.sample, nil)
	for _, clause := range clauses {
		name, ok := scoped(clause.Arg(0), nameTarget)
		if !ok || clause.Op() != classad.OpGe {
			continue
		}
		axis := slices.IndexFunc(standardResources[:], func(r *resource) bool { return r.name.Equal(name) })
		if axis < 0 {
			continue
		}
		start := m.reads.bookmark()
		least, ok := m.eval(&p, jobSide, clause.Arg(1)).Number()
		if ok && inRange(least) && m.agrees(f, m.reads.slot[start.slot:]) && m.reads.depends&(1<<onRequest|1<<onCall) == 0 {
			need[axis] = max(need[axis], min(least, amountOf(least).float)) // a slot's amounts are rounded down too
		}
	}
	return need
}
