package diagnose

import (
	"cmp"
	"iter"
	"slices"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/matchmaking/internal/ads"
	"github.com/classads-go/classads/matchmaking/internal/inventory"
	"github.com/classads-go/classads/matchmaking/internal/queue"
	"github.com/classads-go/classads/matchmaking/model"
)

const (
	// sampleSize is the most slots that are asked for their reasons. The asking stops sooner
	// once one reason is ahead by decisiveLead.
	sampleSize   = 32
	decisiveLead = 6

	// maxLooks bounds the search for slots that have room for a job.
	maxLooks = 2048
)

// A Sample is slots to ask why they refuse a job. It lasts until any slot changes.
type Sample struct {
	withCpus []*inventory.Slot // idle, in the order of the input
	roomiest []*inventory.Slot // idle, with the most cpus first
	claimed  []*inventory.Slot // static
	others   []*inventory.Slot
}

// NewSample sorts some slots by how near they are to taking a job.
func (x Examiner) NewSample(slots []*inventory.Slot) *Sample {
	sample := &Sample{}
	for _, s := range slots {
		isClosed := ads.Literal(s.Base(), ads.Requirements).Equal(classad.Bool(false))
		switch {
		case !x.IsListed(s):
		case s.IsOnOffer() && s.Holder() == nil && !isClosed:
			sample.roomiest = append(sample.roomiest, s)
			if s.HasCpus() && len(sample.withCpus) < maxLooks {
				sample.withCpus = append(sample.withCpus, s)
			}
		default:
			if s.Holder() != nil && s.Host() == nil && len(sample.claimed) < sampleSize {
				sample.claimed = append(sample.claimed, s)
			}
			if len(sample.others) < sampleSize {
				sample.others = append(sample.others, s)
			}
		}
	}
	slices.SortStableFunc(sample.roomiest, func(a, b *inventory.Slot) int { return cmp.Compare(cpusOf(b), cpusOf(a)) })
	sample.roomiest = sample.roomiest[:min(len(sample.roomiest), sampleSize)]
	return sample
}

func cpusOf(s *inventory.Slot) float64 {
	if i := s.Family().Cpus; i >= 0 {
		return s.Free()[i].Float64()
	}
	return model.MaxAmount
}

// Commonest returns the commonest refusal among the slots that come nearest to taking a
// job: those that it names, or else claimed ones that match it, or else idle ones with
// room for it, or else any other idle ones, or else the rest. It is nil if there are none.
func (x Examiner) Commonest(sample *Sample, r *queue.Request) *model.Refusal {
	for _, slots := range [...]iter.Seq[*inventory.Slot]{
		slices.Values(x.Index.Pinned(r)),
		x.suitable(sample, r),
		x.roomy(sample, r),
		slices.Values(sample.roomiest),
		slices.Values(sample.others),
	} {
		if refusal := x.tally(r, slots); refusal != nil {
			return refusal
		}
	}
	return nil
}

// suitable returns the claimed slots that would take the job if they were free. The job
// is waiting for those, so their reason matters more than that of idle slots.
func (x Examiner) suitable(sample *Sample, r *queue.Request) iter.Seq[*inventory.Slot] {
	return func(yield func(*inventory.Slot) bool) {
		for _, s := range sample.claimed {
			if x.Halted() || !x.hasRoom(r, s) {
				continue
			}
			matches, reads := x.Judge.Matches(r, s)
			x.Index.Rely(reads)
			if matches && !yield(s) {
				return
			}
		}
	}
}

// roomy returns the idle slots that have room for the job.
func (x Examiner) roomy(sample *Sample, r *queue.Request) iter.Seq[*inventory.Slot] {
	return func(yield func(*inventory.Slot) bool) {
		if len(sample.withCpus) == 0 {
			return
		}
		top := sample.roomiest[0]
		if i := top.Family().Cpus; i >= 0 && x.Index.Size(r, top).ShortOf(top.Free()) == i {
			return
		}
		for _, s := range sample.withCpus {
			if x.hasRoom(r, s) && !yield(s) {
				return
			}
		}
	}
}

func (x Examiner) hasRoom(r *queue.Request, s *inventory.Slot) bool {
	return s.Fault() == nil && x.Index.Size(r, s).ShortOf(s.Free()) < 0
}

// A vote is the slots that gave one reason.
type vote struct {
	example *model.Refusal
	count   int
}

func isSameReason(a, b *model.Refusal) bool {
	return a.Cause == b.Cause && (a.Name == b.Name || a.Cause == model.SlotClaimed) && a.Clause.Equal(b.Clause)
}

// tally returns the commonest refusal among some slots, or nil if none refuses.
func (x Examiner) tally(r *queue.Request, slots iter.Seq[*inventory.Slot]) *model.Refusal {
	var votes []vote // the leader comes first
	asked := 0
	for s := range slots {
		asked++
		if refusal := x.reasonOf(r, s); refusal != nil {
			votes = count(votes, refusal)
		}
		if asked == sampleSize || lead(votes) >= decisiveLead || x.Halted() {
			break
		}
	}
	if len(votes) == 0 {
		return nil
	}
	return votes[0].example
}

// count adds a refusal to the votes, and keeps them in order of size.
func count(votes []vote, refusal *model.Refusal) []vote {
	at := slices.IndexFunc(votes, func(v vote) bool { return isSameReason(v.example, refusal) })
	if at < 0 {
		return append(votes, vote{refusal, 1})
	}
	votes[at].count++
	if refusal.Have.Cmp(votes[at].example.Have) > 0 {
		votes[at].example = refusal // its slot comes nearest to having enough
	}
	for ; at > 0 && votes[at].count > votes[at-1].count; at-- {
		votes[at], votes[at-1] = votes[at-1], votes[at]
	}
	return votes
}

func lead(votes []vote) int {
	switch len(votes) {
	case 0:
		return 0
	case 1:
		return votes[0].count
	}
	return votes[0].count - votes[1].count
}

// reasonOf returns why a slot refuses a job, or nil. For a slot that is too full, it names
// the resource that is short, which says more than the clause of Requirements that would fail.
func (x Examiner) reasonOf(r *queue.Request, s *inventory.Slot) *model.Refusal {
	if s.IsPartitionable() && s.IsOnOffer() && !x.hasRoom(r, s) {
		// A resource that the slot lacks altogether comes first, since waiting will not bring it.
		v := x.Judge.HasResources(r, s)
		x.Index.Rely(v.Reads)
		if !v.Takes {
			return v.Why()
		}
		plans := x.Index.Size(r, s).Plans
		refusal := plans[len(plans)-1].Misfit(s.Family(), s.Free())
		refusal.Slot = s.Name()
		return &refusal
	}
	_, refusal := x.Offer(r, s, nil)
	return refusal
}

// NoSlots returns the refusal of a job that no slot takes, given their commonest reason or nil.
func NoSlots(commonest *model.Refusal) *model.Refusal {
	if commonest == nil {
		return &model.Refusal{Cause: model.NoSlots}
	}
	return &model.Refusal{Cause: model.NoSlots, Err: commonest}
}

// Summarize returns one refusal for a job that none of the candidates has taken.
func Summarize(candidates []model.Candidate) *model.Refusal {
	var votes []vote
	for _, c := range candidates {
		if c.Refusal == nil {
			continue
		}
		switch c.Refusal.Cause {
		case model.BadJob, model.Ceiling, model.GroupQuota:
			return c.Refusal // it is not the slot that stands in the way
		}
		if len(votes) < sampleSize {
			votes = count(votes, c.Refusal)
		}
	}
	if len(votes) == 0 {
		return NoSlots(nil)
	}
	return NoSlots(votes[0].example)
}
