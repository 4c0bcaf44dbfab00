package matchmaking

import (
	"context"
	"errors"
	"sync"
	"sync/atomic"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/matchmaking/internal/diagnose"
	"github.com/classads-go/classads/matchmaking/internal/inventory"
	"github.com/classads-go/classads/matchmaking/internal/search"
)

// A Pool is a long-lived set of slots for a scheduler to claim and release. It matches
// strictly, and ends no claim unless it is told to. The zero Pool is empty, and has the
// zero [Policy].
//
// A Pool is safe for concurrent use. Each method takes effect whole or not at all.
type Pool struct {
	once    sync.Once
	turn    chan struct{} // has a token in it while a call is using the pool
	waiting atomic.Int32  // how many calls are waiting for the token

	table   diagnose.Examiner
	claims  map[*inventory.Claim]*Claim
	byJob   map[string]*Claim
	allAged int64 // the Unix time to which every priority was last brought

	// These are reused from call to call, to save allocations.
	found     search.Found
	sparePoll atomic.Pointer[diagnose.Poll]

	// publishes is set by the first call that may preempt. Until then no dynamic slot need
	// be in the inventory.
	publishes bool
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

	held *holding
}

// A holding links a [Claim] to the inventory's claim. A change of policy builds a new inventory, and
// then updates the holding, so that the caller's Claim stays good.
type holding struct{ claim *inventory.Claim }

// NewPool returns a pool that starts from the given ads: none, slots, or all
// that [Pool.Ads] returned. Any ad that cannot be used is an error.
func NewPool(policy Policy, ads ...*classad.Ad) (*Pool, error) {
	table, err := newPoolTable(policy)
	if err != nil {
		return nil, err
	}
	if err := restore(table, ads); err != nil {
		return nil, err
	}
	p := &Pool{}
	p.once.Do(func() { p.open(table) })
	return p, nil
}

func (p *Pool) open(table diagnose.Examiner) {
	p.turn, p.table = make(chan struct{}, 1), table
	p.claims, p.byJob = map[*inventory.Claim]*Claim{}, map[string]*Claim{}
	for _, s := range table.Inventory.Slots() {
		if c := s.Holder(); c != nil {
			p.register(c)
		}
	}
	table.Ledger.AgeAll(table.Evaluator.Now())
}

// enter waits for the pool, and starts a call. Unless it fails, the caller must leave.
func (p *Pool) enter(ctx context.Context) error {
	p.once.Do(func() {
		table, _ := newPoolTable(Policy{}) // the zero Policy is valid
		p.open(table)
	})
	if err := p.takeTurn(ctx); err != nil {
		return err
	}
	t := p.table
	t.Evaluator.Begin(ctx)
	if size := t.Inventory.Weight().Float64(); t.Ledger.Root().TreeQuota() != size {
		t.Ledger.AssignQuotas(size)
	}
	return nil
}

func (p *Pool) takeTurn(ctx context.Context) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	select {
	case p.turn <- struct{}{}:
		return nil
	default:
	}
	p.waiting.Add(1)
	defer p.waiting.Add(-1)
	select {
	case p.turn <- struct{}{}:
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}

// enterNow is enter for a call that has no context.
func (p *Pool) enterNow() { _ = p.enter(context.Background()) } // only a context can make it fail

// leave ends a call. It keeps memory in proportion to what the pool holds.
func (p *Pool) leave() {
	t := p.table
	t.Inventory.TakeProblems() // a pool reports an unusable slot in its refusals instead
	t.Inventory.ShowAccounts()
	t.Ledger.Sweep(t.Evaluator.Now())
	<-p.turn
}

// errGaveWay halts a call that has had the pool for a while, and that another is waiting for.
var errGaveWay = errors.New("gave way to another caller")

// giveWay arranges for the present call to be halted after about a millisecond of work, if another
// call is then waiting.
func (p *Pool) giveWay(ctx context.Context) {
	evaluator := p.table.Evaluator
	start := evaluator.Work()
	evaluator.StopWhen(func() error {
		if err := ctx.Err(); err != nil {
			return err
		}
		if evaluator.Work() > start && p.waiting.Load() > 0 {
			return errGaveWay
		}
		return nil
	})
}

func (p *Pool) register(c *inventory.Claim) *Claim {
	claim := &Claim{
		Job: c.JobID(), Submitter: c.Submitter.Name, Slot: c.Parent().Name(),
		Resources: c.Resources(), Cost: c.Weight, Ad: p.table.Inventory.ClaimAd(c), held: &holding{c},
	}
	p.claims[c] = claim
	if claim.Job != "" {
		p.byJob[claim.Job] = claim
	}
	if p.publishes {
		p.publish(c)
	}
	return claim
}

// unregister forgets a claim that has ended, and returns it.
func (p *Pool) unregister(c *inventory.Claim) *Claim {
	claim := p.claims[c]
	if p.byJob[claim.Job] == claim {
		delete(p.byJob, claim.Job)
	}
	delete(p.claims, c)
	return claim
}

// Release gives back exactly what a claim took. It reports false, and changes
// nothing, if the claim has ended already.
func (p *Pool) Release(c *Claim) bool {
	p.enterNow()
	defer p.leave()
	if c == nil || c.held == nil || p.claims[c.held.claim] == nil {
		return false
	}
	p.release(c.held.claim)
	return true
}

func (p *Pool) release(c *inventory.Claim) *Claim {
	p.table.Ledger.Age(c.Submitter, p.table.Evaluator.Now())
	p.table.Inventory.Release(c)
	return p.unregister(c)
}

// ClaimOf returns the claim of the job with the given id, or nil.
func (p *Pool) ClaimOf(job string) *Claim {
	p.enterNow()
	defer p.leave()
	return p.byJob[job]
}

// Claims returns the claims that have not ended, slot by slot.
func (p *Pool) Claims() []*Claim {
	p.enterNow()
	defer p.leave()
	return p.claimsOn(p.table.Inventory.Slots())
}

func (p *Pool) claimsOn(slots []*inventory.Slot) []*Claim {
	claims := []*Claim{}
	for _, s := range slots {
		for _, c := range s.Claims() {
			claims = append(claims, p.claims[c])
		}
	}
	return claims
}
