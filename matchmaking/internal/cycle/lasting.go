package cycle

import (
	"context"

	"github.com/classads-go/classads/matchmaking/internal/autocluster"
	"github.com/classads-go/classads/matchmaking/internal/deal"
	"github.com/classads-go/classads/matchmaking/internal/judge"
	"github.com/classads-go/classads/matchmaking/internal/queue"
	"github.com/classads-go/classads/matchmaking/internal/search"
	"github.com/classads-go/classads/matchmaking/model"
)

// A Lasting is a pool whose jobs come and go while time passes. It is for one goroutine.
type Lasting struct {
	*deal.Table
	Queue  *queue.Queue // it is [queue.Rules.Lasting]
	Dealer deal.Dealer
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
	return &Lasting{Table: c.table, Queue: c.queue, Dealer: c.dealer}, nil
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

// IsAtRest reports whether no cycle can make a match until a job or a slot changes, however the
// clock and the priorities move. It leaves random numbers aside.
func (l *Lasting) IsAtRest() bool {
	var r judge.Request
	var found search.Found
	asked := false
	for _, line := range l.Queue.Lines() {
		if line.Schedd.IsFull() {
			continue
		}
		tried := map[*queue.Kind]bool{}
		for _, run := range line.Runs[line.First():] {
			if run.IsEmpty() || run.Sample.Excluded || tried[run.Kind] {
				continue
			}
			tried[run.Kind] = true
			l.Dealer.Request(&r, run.Jobs()[0])
			if l.Judge.Admit(&r) != nil {
				continue
			}
			asked = true
			if matches, _ := l.Seek(search.Query{Request: &r}, &found); matches || l.Index.Drifts() {
				return false
			}
		}
	}
	// The terms of preemption can read the priority of the holder, too.
	return !asked || l.Policy.Preemption.Requirements.IsConstant() || !l.HasPreemptible()
}
