package matchmaking

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/classads-go/classads/classad"
)

// A State is a pool at one moment, as HTCondor's tools print it.
type State struct {
	// Slots are static, partitionable and dynamic slots (condor_status -long).
	// Usage and concurrency limits are counted from the claimed ones.
	Slots []*classad.Ad

	// Jobs are the queue (condor_q -long). Those whose JobStatus is 1 or absent
	// are idle.
	Jobs []*classad.Ad

	// Submitters give a Name its Priority, PriorityFactor, Ceiling and Floor
	// (condor_userprio -long -modular). Others have the best priority there is.
	Submitters []*classad.Ad
}

// Negotiate runs one cycle under the zero [Policy].
func Negotiate(ctx context.Context, state State) (*Result, error) {
	return new(Policy).Negotiate(ctx, state)
}

// Negotiate runs one negotiation cycle: submitters take turns by priority and
// group, and each of their idle jobs is offered the slots in order of rank. It
// changes no ad; [Result.State] is the pool afterwards, ready for the next cycle.
//
// An ad that cannot be used is left out and named in [Result.Problems]. The
// error is for an invalid policy or submitter ad, or is the context's.
func (p *Policy) Negotiate(ctx context.Context, state State) (*Result, error) {
	c, err := p.newCycle(ctx, state)
	if err != nil {
		return nil, err
	}
	return c.run()
}

// A cycle is one negotiation in progress.
type cycle struct {
	*matcher
	input    State
	leftOut  []*classad.Ad // slot ads that take no part
	jobs     []job         // the idle ones
	active   []*submitter
	dealer   dealer
	poolSize float64 // the weight of all slots at the start

	preemptible bool // whether any claimed slot is on offer
	result      *Result

	// For explaining idle jobs afterwards: see mostRoom.
	roomiest map[*family]*room
	busy     int
}

// A dealer hands out slots: strictly, or as HTCondor would.
type dealer interface {
	// serve gives a submitter its turn, and reports whether it wants another.
	serve(t *turn) bool
	// finish ends the cycle.
	finish()
}

func (p *Policy) newCycle(ctx context.Context, state State) (*cycle, error) {
	m, err := newMatcher(*p)
	if err != nil {
		return nil, err
	}
	m.predicting = p.Predict != nil
	m.begin(ctx)
	c := &cycle{matcher: m, input: state}
	c.result = &Result{cycle: c}
	for _, ad := range state.Submitters {
		if err := m.readSubmitter(ad); err != nil {
			return nil, err
		}
	}
	c.leftOut = m.load(state.Slots)
	c.readQueue()
	if m.halted != nil {
		return nil, m.halted
	}
	c.poolSize = m.weight.float
	c.preemptible = slices.ContainsFunc(m.slots, func(s *slot) bool {
		return s.offered && (s.holder != nil || m.evicts() && len(s.children) > 0)
	})
	if c.dealer = (&strictDealer{cycle: c, seek: m.seek}); m.predicting {
		c.dealer = newPrediction(c)
	}
	return c, nil
}

func (c *cycle) run() (*Result, error) {
	c.divideByGroup()
	c.dealer.finish()
	if err := c.ctx.Err(); err != nil {
		return nil, err
	}
	c.result.Problems = slices.Clip(c.problems)
	return c.result, nil
}

// readQueue gives each submitter its idle jobs, in order.
func (c *cycle) readQueue() {
	c.jobs = make([]job, 0, len(c.input.Jobs))
	for position, ad := range c.input.Jobs {
		if c.spend(stepsPerAd); c.halted != nil {
			return
		}
		fields := c.record(ad)
		status := fields.integer(nameJobStatus, statusIdle)
		if status != statusIdle && status != statusRunning && fields.err == nil {
			continue
		}
		j, name := c.readJob(&fields)
		j.position, j.submitter = position, c.ledger.submitter(name)
		if j.cluster < 0 && j.name == "" {
			j.name = "#" + strconv.Itoa(position+1)
		}
		if status == statusRunning {
			j.submitter.running = true
		} else if wanted, err := c.takesPart(&fields); wanted {
			c.jobs = append(c.jobs, j)
			if err != nil {
				c.drop(&c.jobs[len(c.jobs)-1], err)
			}
		}
	}
	c.dropDuplicates()
	c.holdWaitingJobs()

	for i := range c.jobs {
		if j := &c.jobs[i]; !j.settled {
			j.submitter.queue = append(j.submitter.queue, j)
		}
	}
	for _, s := range c.ledger.submitters {
		if len(s.queue) > 0 || s.running || s.claims > 0 {
			slices.SortStableFunc(s.queue, jobOrder)
			c.active = append(c.active, s)
		}
	}
	slices.SortFunc(c.active, func(a, b *submitter) int { return strings.Compare(a.name, b.name) })
}

func jobOrder(a, b *job) int {
	switch {
	case a.priority != b.priority:
		return cmp.Compare(b.priority, a.priority)
	case a.cluster != b.cluster:
		return cmp.Compare(a.cluster, b.cluster)
	}
	return cmp.Compare(a.proc, b.proc)
}

// takesPart reports whether an idle job wants a slot from this cycle, and what
// is wrong with it if it cannot have one.
func (c *cycle) takesPart(fields *record) (bool, error) {
	universe, kind := fields.integer(nameJobUniverse, 0), fields.text(nameMyType)
	wanted := fields.eval(c.policy.JobConstraint, nil).IsTrue()
	switch {
	case fields.err != nil:
		return true, fields.err
	case kind != "" && !strings.EqualFold(kind, "Job"):
		return true, fmt.Errorf("its MyType is %q, not \"Job\"", kind)
	case universe == universeParallel && wanted:
		return true, errors.New("parallel universe jobs are placed by the dedicated scheduler, which is not modelled")
	}
	return wanted && universe != universeScheduler && universe != universeGrid && universe != universeLocal, nil
}

// drop refuses a job and names it.
func (c *cycle) drop(j *job, err error) {
	j.settled, j.fault = true, err
	c.problems = append(c.problems, Problem{Job: j.id(), Err: err})
}

// dropDuplicates refuses all but the first job with an id. Jobs of different
// schedds may share one, and then go by their GlobalJobId.
func (c *cycle) dropDuplicates() {
	ascending := true
	for i := 1; i < len(c.jobs) && ascending; i++ {
		a, b := &c.jobs[i-1], &c.jobs[i]
		ascending = a.cluster >= 0 && (a.cluster < b.cluster || a.cluster == b.cluster && a.proc < b.proc)
	}
	if ascending {
		return
	}
	first := make(map[string]*job, len(c.jobs))
	for i := range c.jobs {
		j := &c.jobs[i]
		if other := first[j.id()]; other != nil {
			global, _ := literal(j.ad, nameGlobalJobID).Text()
			if global == "" || sameAttr(j.ad, other.ad, nameGlobalJobID) || first[global] != nil {
				c.drop(j, fmt.Errorf("%w id; the first is used", ErrDuplicate))
				continue
			}
			j.name = global
		}
		first[j.id()] = j
	}
}

// holdWaitingJobs keeps out the jobs that an earlier cycle gave a retiring slot.
func (c *cycle) holdWaitingJobs() {
	waiting := map[string]*claim{}
	for _, s := range c.slots {
		if s.holder != nil && s.holder.successor != nil {
			waiting[s.holder.successor.jobID] = s.holder.successor
		}
	}
	for i := 0; i < len(c.jobs) && len(waiting) > 0; i++ {
		if j := &c.jobs[i]; waiting[j.id()] != nil {
			j.claim, j.settled = waiting[j.id()], true
		}
	}
}

// start grants an offer and records the outcome, with any claims that were
// evicted for it beforehand.
func (c *cycle) start(j *job, o *offer, evicted []*claim) {
	granted, ended := c.grant(j, o)
	j.claim, j.settled = granted, true
	if granted.isWaiting() {
		return
	}
	if len(c.result.Started) == cap(c.result.Started) {
		// append grows a long slice by only a quarter, and these are large.
		c.result.Started = slices.Grow(c.result.Started, min(len(c.result.Started)+16, len(c.jobs)-len(c.result.Started)))
	}
	start := Start{
		Job: j.id(), Submitter: j.submitter.name, Ad: j.ad, Slot: granted.parent().name,
		Resources: o.slot.resources(granted.cut.sizes), Cost: granted.weight,
	}
	for _, victim := range slices.Concat(evicted, ended) {
		start.Preempted = append(start.Preempted, cmp.Or(victim.id(), victim.slot.name))
		c.result.ended = append(c.result.ended, victim)
	}
	c.result.Started = append(c.result.Started, start)
}

// isWaiting reports whether the claim is for a slot whose job is still retiring.
func (c *claim) isWaiting() bool { return c.slot != nil && c.slot.holder != c }
