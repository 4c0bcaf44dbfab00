package diagnose

import (
	"slices"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/matchmaking/internal/account"
	"github.com/classads-go/classads/matchmaking/internal/ads"
	"github.com/classads-go/classads/matchmaking/internal/inventory"
	"github.com/classads-go/classads/matchmaking/internal/judge"
	"github.com/classads-go/classads/matchmaking/internal/queue"
	"github.com/classads-go/classads/matchmaking/internal/ranking"
	"github.com/classads-go/classads/matchmaking/internal/search"
	"github.com/classads-go/classads/matchmaking/model"
)

// A Poll gathers the answers of slots to one job. It can be taken up again after the pool
// has changed.
type Poll struct {
	names []string          // as they were asked for, or nil for all
	slots []*inventory.Slot // nil for a name that is not there

	// candidates has the answers so far, in the order of slots.
	candidates []model.Candidate
	takers     []taker
	refusals   []model.Refusal // storage that the candidates point into
	fault      error
	offer      judge.Offer // reused for each slot

	// job is the asking job's ad with the given requests replaced.
	job      *classad.Ad
	rewrites []classad.Attr
}

type taker struct {
	place *search.Place
	at    int // in candidates
}

// NewPoll returns a poll of the named slots, or of all.
func (x Examiner) NewPoll(names []string, idleOnly bool) *Poll {
	return x.Repoll(&Poll{}, names, idleOnly)
}

// Repoll is NewPoll, but reuses the memory of a poll that is over.
func (x Examiner) Repoll(p *Poll, names []string, idleOnly bool) *Poll {
	slots := x.appendListed(p.slots[:0], names, idleOnly)
	*p = Poll{
		names: names, slots: slots,
		candidates: slices.Grow(p.candidates[:0], len(slots)), takers: slices.Grow(p.takers[:0], len(slots)),
	}
	return p
}

// Continue asks slots until all have answered or the table is halted, and reports whether all have.
func (x Examiner) Continue(p *Poll, r *queue.Request) bool {
	bounds := account.StandingBounds(r.Job.Submitter)
	p.job = nil
	for first := true; len(p.candidates) < len(p.slots); first = false {
		if x.Halted() && !first {
			return false
		}
		x.Evaluator.Spend(1)
		at := len(p.candidates)
		if s := x.current(p, at); s != nil {
			x.ask(p, r, s, bounds)
		} else {
			name := p.nameAt(at)
			p.refuse(&model.Refusal{Cause: model.BadSlot, Slot: name, Err: model.ErrUnknownSlot})
		}
		if r.Fault != nil {
			p.fault = r.Fault
		}
	}
	return true
}

// current returns the slot that now has the name of one that is to be asked, or nil.
func (x Examiner) current(p *Poll, at int) *inventory.Slot {
	if s := p.slots[at]; s != nil && x.Inventory.Contains(s) {
		return s
	}
	return x.Inventory.Named(p.nameAt(at))
}

func (p *Poll) nameAt(at int) string {
	if len(p.names) > 0 {
		return p.names[at]
	}
	return p.slots[at].Name()
}

func (x Examiner) ask(p *Poll, r *queue.Request, s *inventory.Slot, bounds account.Bounds) {
	if refusal := x.screen(r, s); refusal != nil {
		p.refuse(refusal)
		return
	}
	answer := x.Index.Ask(r, s)
	offer, place := &p.offer, &answer.Place
	*offer = answer.Offer
	if !answer.Takes {
		if !x.evicts(r, s, offer) {
			p.refuse(answer.Refusal)
			p.showJob(p.candidates[len(p.candidates)-1].Refusal, r, answer.Rewrites)
			return
		}
		place = new(x.Index.PlaceOf(r, s, offer.Mode))
	}
	if refusal := x.confirm(r, offer, bounds); refusal != nil {
		p.refuse(refusal)
		return
	}
	p.takers = append(p.takers, taker{place, len(p.candidates)})
	p.candidates = append(p.candidates, CandidateOf(offer, place))
}

// refuse adds a candidate with its own copy of a refusal.
func (p *Poll) refuse(refusal *model.Refusal) {
	if len(p.refusals) == cap(p.refusals) {
		const chunk = 256
		p.refusals = make([]model.Refusal, 0, min(chunk, len(p.slots)-len(p.candidates)))
	}
	p.refusals = append(p.refusals, *refusal)
	own := &p.refusals[len(p.refusals)-1]
	p.candidates = append(p.candidates, model.Candidate{Slot: own.Slot, Refusal: own})
}

// showJob puts the asking job in a refusal that may have been made for another of its class.
func (p *Poll) showJob(refusal *model.Refusal, r *queue.Request, rewrites []classad.Attr) {
	if refusal.My == nil {
		return
	}
	same := func(a, b classad.Attr) bool { return a.Name.Equal(b.Name) && a.Expr.Identical(b.Expr) }
	if p.job == nil || !slices.EqualFunc(p.rewrites, rewrites, same) {
		p.job, p.rewrites = r.Ad().With(rewrites...), rewrites
	}
	isRequest := refusal.Clause.Op() == classad.OpRef && ads.MayBeRewritten(refusal.Clause.Name())
	if refusal.Cause == model.JobRequirements || refusal.Cause == model.BadSize && isRequest {
		refusal.My = p.job
	} else {
		refusal.Target = p.job
	}
}

// CandidateOf describes an offer.
func CandidateOf(o *judge.Offer, place *search.Place) model.Candidate {
	s, ranks := o.Slot, &place.ByLevel
	c := model.Candidate{
		Slot: s.Name(), Resources: s.Resources(s.Free()), Cost: o.Cost,
		PreJobRank: ranks[ranking.PreJob], JobRank: ranks[ranking.JobRank], PostJobRank: ranks[ranking.PostJob],
	}
	if o.Cut.Sizes != nil {
		c.Resources = s.Resources(o.Cut.Sizes)
	}
	for _, victim := range o.Ending() {
		c.Preempts = append(c.Preempts, victim.Label())
	}
	return c
}

// Candidates returns the slots that take the job, best first, and then the others.
func (p *Poll) Candidates() []model.Candidate { return p.AppendCandidates(nil) }

// AppendCandidates appends what [Poll.Candidates] returns.
func (p *Poll) AppendCandidates(dst []model.Candidate) []model.Candidate {
	// A job that one slot showed to be bad is refused by all, as a claim would be.
	if p.fault != nil {
		for _, t := range p.takers {
			slot := p.candidates[t.at].Slot
			refusal := &model.Refusal{Cause: model.BadJob, Slot: slot, Err: p.fault}
			p.candidates[t.at] = model.Candidate{Slot: slot, Refusal: refusal}
		}
		p.takers = nil
	}
	slices.SortFunc(p.takers, func(a, b taker) int {
		if a.place.Before(b.place) {
			return -1
		}
		return 1
	})
	dst = slices.Grow(dst, len(p.candidates))
	for _, t := range p.takers {
		dst = append(dst, p.candidates[t.at])
	}
	for i := range p.candidates {
		if p.candidates[i].Refusal != nil {
			dst = append(dst, p.candidates[i])
		}
	}
	return dst
}
