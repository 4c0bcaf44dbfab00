package cycle

import (
	"context"
	"math"

	"github.com/classads-go/classads/matchmaking/internal/autocluster"
	"github.com/classads-go/classads/matchmaking/internal/deal"
	"github.com/classads-go/classads/matchmaking/internal/queue"
	"github.com/classads-go/classads/matchmaking/internal/search"
	"github.com/classads-go/classads/matchmaking/model"
)

// A Lasting is a pool whose jobs come and go while time passes. It is for one goroutine.
type Lasting struct {
	*deal.Table
	Queue  *queue.Queue // it is [queue.Rules.Lasting]
	Dealer deal.Dealer

	sieve *search.Sieve
}

// NewLasting reads a pool as [New] does, but puts no job in line.
func NewLasting(ctx context.Context, policy model.Policy, input Ads) (*Lasting, error) {
	c, err := read(ctx, policy, input, true)
	if err != nil {
		return nil, err
	}
	if policy.Predict == nil {
		// Sorting costs a look at every slot, which one cycle would not repay.
		c.queue.SortBy(autocluster.New(c.table).KindOf)
	}
	c.table.Ledger.CloseBooks()
	return &Lasting{Table: c.table, Queue: c.queue, Dealer: c.dealer, sieve: c.table.Index.NewSieve()}, nil
}

// Negotiate ages the priorities, runs a cycle, and advertises the claims that it made.
func (l *Lasting) Negotiate() *deal.Log {
	l.Ledger.AgeByBooks(l.Evaluator.Now())
	_, log := Deal(l.Table, l.Dealer)
	for _, grant := range log.Grants {
		l.Advertise(grant.Claim)
	}
	return log
}

// PoolSize returns the weight that is shared out.
func (l *Lasting) PoolSize() float64 { return poolSize(l.Table)() }

// Rest returns the seconds before which no cycle can make a match unless a job or a slot changes,
// however the priorities move. They may be infinite. It leaves random numbers aside.
func (l *Lasting) Rest() float64 {
	// The terms of preemption can read the priority of the holder.
	mayPreempt := !l.Policy.Preemption.Requirements.IsConstant() && l.HasPreemptible()
	rest := math.Inf(1)
	for _, line := range l.Queue.Lines() {
		tried := map[*queue.Kind]bool{}
		for _, run := range line.Runs[line.First():] {
			if run.IsEmpty() || run.Excluded || tried[run.Kind] || line.Schedd.IsFull() {
				continue
			}
			tried[run.Kind] = true
			rest = min(rest, l.restOf(run))
			if rest == 0 || mayPreempt {
				return 0
			}
		}
	}
	return rest
}

func (l *Lasting) restOf(run *queue.Run) float64 {
	var r queue.Request
	var found search.Found
	prepare := func(r *queue.Request) { l.Dealer.Request(r, run.Jobs()[0]) }
	// A job with limits may be waiting for those, which the sieve does not know.
	if run.Kind.Limits == "" && l.sieve.Stops(run.Kind, false, prepare) && l.sieve.Lasts() > 0 {
		return l.sieve.Lasts()
	}
	prepare(&r)
	if l.Judge.Admit(&r) != nil {
		return math.Inf(1)
	}
	switch matches, _ := l.Seek(search.Query{Request: &r}, &found); {
	case matches:
		return 0
	case !l.Index.Drifts():
		return math.Inf(1)
	case l.sieve.Stops(run.Kind, false, prepare):
		return l.sieve.Lasts()
	}
	return 0
}
