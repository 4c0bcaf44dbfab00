package matchmaking

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/classads-go/classads/classad"
)

// A Pool is a long-lived set of slots for a scheduler that has no batch cycle.
// It places one job at a time, strictly, and never preempts. Whose job comes
// next is for the caller to say; [Pool.Priority] gives the fair order.
//
// A Pool is safe for concurrent use. Each method takes effect whole or not at all.
type Pool struct {
	mu sync.Mutex
	m  *matcher

	claims  map[*claim]*Claim
	byJob   map[string]*Claim
	removed int // holes in m.slots
	sweepAt int // the number of submitters at which idle ones are next forgotten
}

// A Claim is a job's hold on a slot of a [Pool].
type Claim struct {
	// Job is the job's id: see [JobID].
	Job       string
	Submitter string

	// Slot is the static slot, or the partitionable parent of the dynamic one.
	Slot      string
	Resources Resources
	Cost      Amount

	// Ad is the claimed slot's ad as it was at first, with its AssignedGPUs and the like.
	Ad *classad.Ad

	held *claim
}

// NewPool returns a pool that starts from the given ads: none, slots, or all
// that [Pool.Ads] returned. Any ad that cannot be used is an error.
func NewPool(policy Policy, ads ...*classad.Ad) (*Pool, error) {
	m, err := newMatcher(policy)
	if err != nil {
		return nil, err
	}
	m.live = true
	m.begin(context.Background())

	var slots []*classad.Ad
	for _, ad := range ads {
		if kind, _ := literal(ad, nameMyType).Text(); kind != accountingType {
			slots = append(slots, ad)
		} else if err := m.readSubmitter(ad); err != nil {
			return nil, err
		}
	}
	if m.load(slots); len(m.problems) > 0 {
		return nil, m.problems[0]
	}
	p := &Pool{m: m, claims: map[*claim]*Claim{}, byJob: map[string]*Claim{}}
	for _, s := range m.slots {
		if s.holder != nil {
			if s.holder.submitter.aged.IsZero() {
				s.holder.submitter.aged = m.now
			}
			p.register(s.holder)
		}
	}
	return p, nil
}

// enter starts a call that holds the lock.
func (p *Pool) enter(ctx context.Context) *matcher {
	m := p.m
	m.begin(ctx)
	if root := m.ledger.root(); root.treeQuota != m.weight.float {
		root.assignQuotas(m.weight.float, m.policy.Shares.ScaleQuotas)
	}
	return m
}

// Candidates returns each slot's answer to a job: first the slots that would
// take it, best first, then the others with their reasons. If slots are named,
// only those are asked; an empty list asks them all. The error is the context's.
func (p *Pool) Candidates(ctx context.Context, job *classad.Ad, slots ...string) ([]Candidate, error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	m := p.enter(ctx)
	return m.candidates(job, slots)
}

// Claim gives a job the best slot that takes it.
//
// If there is none the error is a [*Refusal], whose cause is NoSlots unless the
// job, a limit, a quota or a ceiling is in the way; Candidates has each slot's
// reason. A job whose id holds a claim already gets [ErrDuplicate].
func (p *Pool) Claim(ctx context.Context, job *classad.Ad) (*Claim, error) {
	return p.claim(ctx, job, func(m *matcher, r *request, bounds []bound, o *offer) error {
		if !m.admits(r) {
			return m.refusalBy(nil)
		}
		switch found, held := m.seek(r, m.boundedTerms(bounds), o); {
		case found:
			return nil
		case r.fault != nil:
			return &Refusal{Cause: BadJob, Err: r.fault}
		case held:
			m.seek(r, openTerms(), o)
			m.within(bounds, o.cost, nil)
			return m.refusalBy(nil)
		}
		return &Refusal{Cause: NoSlots}
	})
}

// ClaimSlot gives a job the named slot, or part of it, if that still takes it.
// Of two callers that race for the same leftovers, one gets a [*Refusal] and
// nothing changes for it. Other errors are as for [Pool.Claim], or wrap
// [ErrUnknownSlot].
func (p *Pool) ClaimSlot(ctx context.Context, job *classad.Ad, slot string) (*Claim, error) {
	return p.claim(ctx, job, func(m *matcher, r *request, bounds []bound, o *offer) error {
		s := m.byName[slot]
		if s == nil {
			return fmt.Errorf("%w: %s", ErrUnknownSlot, slot)
		}
		if !m.wouldStart(r, s, bounds, o) {
			return m.refusalBy(s)
		}
		return nil
	})
}

// Adopt records a job that runs on the named slot already, as when a scheduler
// rebuilds its state. The job takes what the slot's policy gives it, whatever
// Requirements, limits and quotas say, and even if the slot has too little left.
// Where the policy gives it no size, it takes its request. Adopt fails only as
// [Pool.ClaimSlot] does for a bad job, a duplicate, an unknown slot or a static
// slot that is claimed.
func (p *Pool) Adopt(job *classad.Ad, slot string) (*Claim, error) {
	return p.claim(context.Background(), job, func(m *matcher, r *request, _ []bound, o *offer) error {
		s := m.byName[slot]
		if s == nil {
			return fmt.Errorf("%w: %s", ErrUnknownSlot, slot)
		}
		ok := m.impose(r, s, o)
		switch {
		case r.fault != nil:
			return &Refusal{Cause: BadJob, Slot: slot, Err: r.fault}
		case !ok:
			return m.refusalBy(s)
		}
		return nil
	})
}

func (p *Pool) claim(ctx context.Context, job *classad.Ad, choose func(*matcher, *request, []bound, *offer) error) (*Claim, error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	m := p.enter(ctx)
	r := m.requestFor(job)
	if id := r.job.id(); p.byJob[id] != nil {
		return nil, fmt.Errorf("%w claim for job %s", ErrDuplicate, id)
	}
	var o offer
	err := choose(m, &r, standingBounds(r.job.submitter), &o)
	if m.halted != nil {
		return nil, m.halted
	}
	if err != nil {
		return nil, err
	}
	m.resume(context.Background()) // from here on, nothing may be left half done
	m.ledger.keep(r.job.submitter)
	c, _ := m.grant(r.job, &o)
	return p.register(c), nil
}

func (p *Pool) register(c *claim) *Claim {
	claim := &Claim{
		Job: c.id(), Submitter: c.submitter.name, Slot: c.parent().name,
		Resources: Resources{c.family.resources, c.cut.sizes}, Cost: c.weight,
		Ad: p.m.exportClaim(c), held: c,
	}
	p.claims[c] = claim
	if claim.Job != "" {
		p.byJob[claim.Job] = claim
	}
	return claim
}

// Release gives back exactly what a claim took. It reports false, and changes
// nothing, if the claim has ended already.
func (p *Pool) Release(c *Claim) bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.enter(context.Background())
	if c == nil || p.claims[c.held] == nil {
		return false
	}
	p.release(c.held)
	p.tidy()
	return true
}

func (p *Pool) release(c *claim) {
	if id := c.id(); p.byJob[id] == p.claims[c] {
		delete(p.byJob, id)
	}
	delete(p.claims, c)
	if c.slot != nil && c.host != nil {
		p.removed++
	}
	c.submitter.age(p.m.now, p.m.policy.Shares.HalfLife)
	p.m.release(c)
}

// ClaimOf returns the claim of the job with the given id, or nil.
func (p *Pool) ClaimOf(job string) *Claim {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.byJob[job]
}

// Claims returns the claims that have not ended, slot by slot.
func (p *Pool) Claims() []*Claim {
	p.mu.Lock()
	defer p.mu.Unlock()
	claims := make([]*Claim, 0, len(p.claims))
	for _, s := range p.m.slots {
		if s != nil {
			for _, c := range s.claims() {
				claims = append(claims, p.claims[c])
			}
		}
	}
	return claims
}

// Slots returns how full each static and partitionable slot is.
func (p *Pool) Slots() []SlotUse {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.m.uses()
}

// Ads returns the pool's whole state: its slots as a collector would list them,
// dynamic ones included, and an ad for each submitter that it remembers. From
// them, [NewPool] makes a pool that decides as this one does.
func (p *Pool) Ads() []*classad.Ad {
	p.mu.Lock()
	defer p.mu.Unlock()
	m := p.enter(context.Background())
	ads := m.exportSlots()
	for _, name := range slices.Sorted(maps.Keys(m.ledger.submitters)) {
		if s := m.ledger.submitters[name]; !p.isForgettable(s) {
			ads = append(ads, s.ad())
		}
	}
	return ads
}

// SetSubmitter gives a submitter the Priority, PriorityFactor, Ceiling or Floor
// in an ad, as in [State]. What the ad leaves out stays as it is. A Name with no
// domain stands for that user in every domain.
func (p *Pool) SetSubmitter(ad *classad.Ad) error {
	p.mu.Lock()
	defer p.mu.Unlock()
	m := p.enter(context.Background())
	defer p.tidy()
	name, ok := literal(ad, nameName).Text()
	if !ok {
		return m.readSubmitter(ad)
	}
	names := []string{m.ledger.submitter(m.qualify(name, "")).name}
	if !strings.Contains(name, "@") {
		for other := range m.ledger.submitters {
			if strings.HasPrefix(other, name+"@") {
				names = append(names, other)
			}
		}
	}
	for _, name := range names {
		m.ledger.submitter(name).age(m.now, m.policy.Shares.HalfLife)
		if err := m.readSubmitter(ad.With(attr(nameName, text(name)))); err != nil {
			return err
		}
	}
	return nil
}

// Priority returns a submitter's effective priority: its usage, averaged over
// the policy's half-life, times its factor. Serve the lowest first.
func (p *Pool) Priority(submitter string) float64 {
	p.mu.Lock()
	defer p.mu.Unlock()
	m := p.enter(context.Background())
	name := m.qualify(submitter, "")
	s := m.ledger.submitters[name]
	if s == nil {
		s = m.ledger.newSubmitter(name)
	}
	return s.realAt(m.now, m.policy.Shares.HalfLife) * s.factor
}

// isForgettable reports whether the submitter is as a new one would be.
func (p *Pool) isForgettable(s *submitter) bool {
	return s.claims == 0 && !s.configured && s.realAt(p.m.now, p.m.policy.Shares.HalfLife) <= minRealPriority
}

// tidy keeps memory in proportion to what the pool holds, at a constant cost per call.
func (p *Pool) tidy() {
	const slack = 64
	m := p.m
	m.publish()
	if len(m.ledger.submitters) > p.sweepAt {
		maps.DeleteFunc(m.ledger.submitters, func(_ string, s *submitter) bool { return p.isForgettable(s) })
		m.ledger.last, p.sweepAt = nil, 2*len(m.ledger.submitters)+slack
	}
	if p.removed > len(m.byName)+slack {
		m.compact()
		p.removed = 0
	}
}
