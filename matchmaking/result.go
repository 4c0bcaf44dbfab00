package matchmaking

import (
	"slices"
	"sync"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/matchmaking/internal/slotname"
)

// A Result is the outcome of a cycle. Its methods work out the costlier parts on
// demand, and are safe to call from several goroutines.
type Result struct {
	// Started are the jobs that got a slot, in the order in which they did.
	Started []Start

	// Problems are the ads that were left out.
	Problems []Problem

	// Wasted and Overruns are HTCondor's mistakes. Only a prediction has any.
	Wasted   []Waste
	Overruns []Overrun

	mu    sync.Mutex
	cycle *cycle
	ended []*claim
}

// A Start is a job that got a slot.
type Start struct {
	Job       string `json:"job"`
	Submitter string `json:"submitter"`

	// Ad is the job's, as it was given.
	Ad *classad.Ad `json:"-"`

	// Slot is the static slot, or the partitionable parent of the dynamic one.
	Slot string `json:"slot"`

	// Resources are what the job's slot holds, which can be more than it asked for.
	Resources Resources `json:"resources"`
	Cost      Amount    `json:"cost"`

	// Preempted are the jobs that it displaced, which are idle again.
	Preempted []string `json:"preempted,omitempty"`

	// Leftover is set, in a prediction, if the schedd claimed what was left of a
	// slot by itself. The negotiator never counted such a start against anything.
	Leftover bool `json:"leftover,omitempty"`
}

// A SlotUse is how full a static or partitionable slot is.
type SlotUse struct {
	Name          string    `json:"name"`
	Machine       string    `json:"machine"`
	Partitionable bool      `json:"partitionable"`
	Total         Resources `json:"total"`
	Free          Resources `json:"free"`
}

// Slots returns how full each slot is after the cycle. A dynamic slot counts
// towards its parent, and is not listed.
func (r *Result) Slots() []SlotUse {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.cycle.uses()
}

func (m *matcher) uses() []SlotUse {
	uses := make([]SlotUse, 0, len(m.slots))
	for _, s := range m.slots {
		if s == nil || s.dynamic {
			continue
		}
		use := SlotUse{Name: s.name, Machine: s.machine.name, Partitionable: s.partitionable}
		use.Total, use.Free = s.resources(s.totals()), s.resources(s.free)
		if s.holder != nil {
			use.Free = s.resources(make([]Amount, len(s.free)))
		}
		uses = append(uses, use)
	}
	return uses
}

// totals returns what the slot has, counting its children, seen or not.
func (s *slot) totals() []Amount {
	if !s.partitionable {
		return s.free
	}
	totals := slices.Clone(s.free)
	for _, c := range s.children {
		for i, r := range c.family.resources {
			if at := s.family.position(r, i); at >= 0 {
				totals[at] = totals[at].Add(c.cut.sizes[i])
			}
		}
	}
	for i, r := range s.family.resources {
		if total, ok := literal(s.base, r.total).Number(); ok && inRange(total) && total > totals[i].float {
			totals[i] = amountOf(total)
		}
	}
	return totals
}

// State returns the pool after the cycle: slots split and claimed, started jobs
// running, and preempted ones idle. Ads that did not change are those of the input.
func (r *Result) State() State {
	r.mu.Lock()
	defer r.mu.Unlock()
	c := r.cycle
	state := State{
		Slots:      append(c.exportSlots(), c.leftOut...),
		Jobs:       slices.Clone(c.input.Jobs),
		Submitters: c.input.Submitters,
	}
	r.requeuePreempted(state.Jobs)
	for i := range c.jobs {
		if j := &c.jobs[i]; j.claim != nil && !j.claim.isWaiting() {
			state.Jobs[j.position] = j.ad.With(
				attr(nameJobStatus, integer(statusRunning)), attr(nameRemoteHost, text(j.claim.slotName())))
		}
	}
	return state
}

// requeuePreempted finds a preempted job by the slot that it runs on or, if its
// ad does not say, by its id.
func (r *Result) requeuePreempted(jobs []*classad.Ad) {
	if len(r.ended) == 0 {
		return
	}
	slots, ids := map[string]bool{}, map[string]bool{}
	for _, c := range r.ended {
		slots[c.slot.name], ids[c.id()] = true, true
	}
	for i, ad := range jobs {
		if status, _ := literal(ad, nameJobStatus).Int(); status != statusRunning {
			continue
		}
		if host, ok := literal(ad, nameRemoteHost).Text(); slots[host] || !ok && ids[JobID(ad)] {
			jobs[i] = ad.Without(nameRemoteHost).With(attr(nameJobStatus, integer(statusIdle)))
		}
	}
}

// exportSlots returns every slot's ad, each new dynamic slot after its parent.
func (m *matcher) exportSlots() []*classad.Ad {
	ads := make([]*classad.Ad, 0, len(m.slots))
	for _, s := range m.slots {
		if s == nil {
			continue
		}
		children := m.exportChildren(s)
		ads = append(ads, m.exportWith(s, children))
		for i, ad := range children {
			if s.children[i].slot == nil {
				ads = append(ads, ad)
			}
		}
	}
	return ads
}

func (c *claim) slotName() string {
	if c.slot != nil {
		return c.slot.name
	}
	return slotname.Dynamic(c.host.name, c.number)
}
