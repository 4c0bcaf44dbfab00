package matchmaking

import (
	"context"
	"iter"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/matchmaking/internal/cycle"
	"github.com/classads-go/classads/matchmaking/internal/queue"
	"github.com/classads-go/classads/matchmaking/model"
)

// A State is a pool at one moment, as HTCondor's tools print it.
type State struct {
	// Slots are static, partitionable and dynamic slots (condor_status -long).
	// Usage and concurrency limits are counted from the claimed ones.
	Slots []*classad.Ad

	// Jobs are the queues of one or more schedds (condor_q -global -long). Those whose
	// JobStatus is 1 or absent are idle.
	Jobs []*classad.Ad

	// Submitters give a Name its Priority, PriorityFactor, Ceiling and Floor
	// (condor_userprio -long -modular). Others have the best priority there is.
	Submitters []*classad.Ad
}

// JobIDs returns the id by which results name each of the jobs. That is its [JobID], but
// where the jobs' GlobalJobIds name more than one schedd, it starts with the schedd's name,
// as in "ap1.example#12.0". A job with no id is named for its position, as in "#3".
func (s State) JobIDs() []string { return queue.IDs(s.Jobs) }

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
	c, err := cycle.New(ctx, model.Policy(*p), cycle.Ads(state))
	if err != nil {
		return nil, err
	}
	return negotiate(ctx, c)
}

// Cycles runs cycle after cycle, in which no time passes, for as long as the caller goes on
// or until an error. It gives what [Policy.Negotiate] would on each result's State, at a
// fraction of the cost. The methods of a result are good only until the next is asked for.
func (p *Policy) Cycles(ctx context.Context, state State) iter.Seq2[*Result, error] {
	return func(yield func(*Result, error) bool) {
		c, err := cycle.New(ctx, model.Policy(*p), cycle.Ads(state))
		for err == nil {
			var result *Result
			result, err = negotiate(ctx, c)
			if err != nil {
				break
			}
			if !yield(result, nil) {
				return
			}
			c, err = c.Next(ctx)
		}
		yield(nil, err)
	}
}

func negotiate(ctx context.Context, c *cycle.Cycle) (*Result, error) {
	o, err := c.Negotiate(ctx)
	if err != nil {
		return nil, err
	}
	return &Result{
		Started: o.Started, Problems: o.Problems, Wasted: o.Wasted, Overruns: o.Overruns, Settled: o.Settled,
		handle: cycle.NewHandle(c),
	}, nil
}
