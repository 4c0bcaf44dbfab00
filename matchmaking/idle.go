package matchmaking

import (
	"context"
	"math"
	"slices"

	"github.com/classads-go/classads/classad"
)

// An Idle is a job that is still waiting after a cycle.
type Idle struct {
	Job       string
	Submitter string
	Ad        *classad.Ad

	// Refusal is the main reason. Jobs that are alike share one.
	Refusal *Refusal
}

// Idle returns the jobs that the cycle did not start, in the order of the input,
// each with the reason that holds now. If ids are given, it returns only those.
//
// When no slot takes a job, the reason is the commonest in a sample of the slots
// that come nearest to it. For every slot's answer, see [Result.Candidates].
func (r *Result) Idle(ctx context.Context, ids ...string) ([]Idle, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	c := r.cycle
	c.resume(ctx)

	type alike struct {
		kind      *kind
		submitter *submitter
	}
	known := map[alike]*Refusal{}
	nowhere := map[*kind]*Refusal{}
	var idle []Idle
	for i := range c.jobs {
		j := &c.jobs[i]
		var why *Refusal
		switch {
		case len(ids) > 0 && !slices.Contains(ids, j.id()):
			continue
		case j.fault != nil:
			why = &Refusal{Cause: BadJob, Err: j.fault}
		case j.claim == nil:
			request := c.newRequest(j, j.submitter.group)
			c.classify(&request)
			key := alike{request.kind, j.submitter}
			if why = known[key]; why == nil {
				why = c.whyIdle(&request, nowhere)
				known[key] = why
			}
		case j.claim.isWaiting():
			why = &Refusal{Cause: Retiring, Slot: j.claim.slot.name, Need: amountOf(j.claim.slot.holder.retirement)}
		default:
			continue
		}
		if c.spend(stepsPerAd); c.halted != nil {
			return nil, c.halted
		}
		idle = append(idle, Idle{Job: j.id(), Submitter: j.submitter.name, Ad: j.ad, Refusal: why})
	}
	return idle, nil
}

// whyIdle diagnoses a job. nowhere remembers the kinds that no slot takes.
func (c *cycle) whyIdle(r *request, nowhere map[*kind]*Refusal) *Refusal {
	c.reads.narrows = r // the answer is given to its whole kind
	defer func() { c.reads.narrows = nil }()
	if !c.admits(r) {
		return c.refusalBy(nil)
	}
	// The best slot that the negotiator accepts may be one that its startd refuses.
	var o offer
	var byStartd *Refusal
	terms := openTerms()
	for range startdTries {
		if found, _ := c.seek(r, terms, &o); !found {
			break
		}
		terms.after = new(o.place)
		if cost := o.cost; c.startdAgrees(r, &o) {
			return c.whyNotTaken(r, &o, cost)
		}
		if byStartd == nil {
			byStartd = c.refusalBy(o.slot)
		}
	}
	switch {
	case r.fault != nil:
		return &Refusal{Cause: BadJob, Err: r.fault}
	case byStartd != nil:
		return byStartd
	case nowhere[r.kind] == nil:
		nowhere[r.kind] = c.commonestRefusal(r)
	}
	return nowhere[r.kind]
}

// whyNotTaken explains a job for which there is an offer, which the negotiator
// would count at the given cost.
func (c *cycle) whyNotTaken(r *request, o *offer, cost Amount) *Refusal {
	s, submitter := o.slot, r.job.submitter
	last := round{group: submitter.group, pie: math.Inf(1), forSurplus: !c.predicting && o.mode == whileIdle}
	if c.ledger.hasGroups() && !submitter.group.Autoregroup {
		last.pie = submitter.group.pie
	}
	switch {
	case !c.within(last.bounds(submitter), o.cost, o.ending()):
		return c.refusalBy(nil)
	case c.predicting && s.matches >= claimsOf(s) && s.family.style == byConsumption:
		return &Refusal{Cause: NumClaims, Slot: s.name, Have: amountOf(float64(s.matches))}
	case c.predicting && s.matches >= claimsOf(s):
		return &Refusal{Cause: SplitOnce, Slot: s.name}
	case submitter.heldBack:
		return &Refusal{Cause: FairShare, Name: submitter.name}
	case !c.within(last.bounds(submitter), cost, o.ending()):
		return c.refusalBy(nil)
	}
	return &Refusal{Cause: NextCycle, Slot: s.name}
}

// How many slots are asked for their reasons, and how many startds.
const (
	sampleSize  = 32
	startdTries = 4
)

// commonestRefusal asks a sample of the slots that come nearest to taking the
// job: claimed ones that match it, or else idle ones with room for it, or else any
// other idle ones, or else the rest.
func (c *cycle) commonestRefusal(r *request) *Refusal {
	const roomy, idle, other = 0, 1, 2
	var samples [other + 1][]*slot
	sought := idle
	for f, most := range c.mostRoom() {
		if most.holds(&c.familySizing(r, f).need) {
			sought = roomy
		}
	}
	for _, s := range c.slots {
		if len(samples[sought]) == sampleSize && len(samples[other]) >= min(sampleSize, c.busy) {
			break
		}
		if s == nil {
			continue
		}
		nearness := other
		if s.offered && s.holder == nil {
			if nearness = idle; s.room.holds(&c.familySizing(r, s.family).need) {
				nearness = roomy
			}
		}
		if len(samples[nearness]) < sampleSize && s.isClosed() {
			nearness = other
		}
		if len(samples[nearness]) < sampleSize {
			samples[nearness] = append(samples[nearness], s)
		}
	}
	// A job that a claimed slot would take is waiting for that, whatever idle ones say.
	suitable := slices.DeleteFunc(slices.Clone(samples[other]), func(s *slot) bool {
		if s.holder == nil || s.holder.host != nil || !s.room.holds(&c.familySizing(r, s.family).need) {
			return true
		}
		p := c.pair(r, s, nil)
		return !c.matches(&p)
	})
	if len(suitable) > 0 {
		return c.tally(r, suitable)
	}
	for _, sample := range samples {
		if len(sample) > 0 {
			return c.tally(r, sample)
		}
	}
	return &Refusal{Cause: NoSlots}
}

// mostRoom returns the most that any idle slot of each family has, and counts
// the other slots. Neither changes once the cycle is over.
func (c *cycle) mostRoom() map[*family]*room {
	if c.roomiest != nil {
		return c.roomiest
	}
	c.roomiest = map[*family]*room{}
	for _, s := range c.slots {
		switch {
		case s == nil:
		case !s.offered || s.holder != nil:
			c.busy++
		case c.roomiest[s.family] == nil:
			c.roomiest[s.family] = new(s.room)
		default:
			c.roomiest[s.family].widen(&s.room)
		}
	}
	return c.roomiest
}

// isClosed reports whether the slot takes no job at all, as when it is draining.
func (s *slot) isClosed() bool { return literal(s.base, nameRequirements).Equal(classad.Bool(false)) }

func (c *cycle) tally(r *request, sample []*slot) *Refusal {
	type reason struct {
		cause  Cause
		name   string
		clause uint32
	}
	counts, examples := map[reason]int{}, map[reason]*Refusal{}
	best, most := &Refusal{Cause: NextCycle}, 0
	for _, s := range sample {
		if c.wouldStart(r, s, nil, new(offer)) {
			continue
		}
		refusal := c.asShortage(r, s)
		key := reason{refusal.Cause, refusal.Name, refusal.Clause.Hash()}
		if refusal.Cause == SlotClaimed {
			key.name = ""
		}
		if old := examples[key]; old == nil || refusal.Have.Cmp(old.Have) > 0 {
			examples[key] = refusal
		}
		if counts[key]++; counts[key] > most || counts[key] == most && examples[key].Cause == best.Cause && examples[key].Name == best.Name {
			best, most = examples[key], counts[key]
		}
	}
	return best
}

// asShortage returns the last refusal. HTCondor's negotiator learns that a slot
// is full from some clause; to name the resource says more.
func (c *cycle) asShortage(r *request, s *slot) *Refusal {
	refusal := c.refusalBy(s)
	if s.partitionable && !c.splits(s.family) {
		c.reads.clear()
		if pl := c.requested(r, s, nil); pl.invalid == nil && !c.fits(s, &pl) {
			return c.refusalBy(s)
		}
	}
	return refusal
}
