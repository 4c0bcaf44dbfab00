package forecast

import (
	"cmp"
	"context"
	"slices"

	"github.com/classads-go/classads/matchmaking"
	"github.com/classads-go/classads/matchmaking/internal/triage"
)

// Idle returns the jobs that the last cycle did not start, each with its reason.
// A job that the last cycle itself preempted has had no turn, and is not listed.
func (f *Forecast) Idle(ctx context.Context) ([]matchmaking.Idle, error) {
	f.mu.Lock()
	defer f.mu.Unlock()
	var err error
	if f.idle == nil {
		f.idle, err = f.series.Last.Idle(ctx)
	}
	return f.idle, err
}

// A Wait is the jobs that are idle for one reason: the same cause, with the same
// clause, resource, limit, group or submitter.
type Wait struct {
	Jobs []string

	// Refusal is that of the first job. The amounts may differ for the others.
	Refusal *matchmaking.Refusal
}

// Waits groups [Forecast.Idle] by reason, the commonest first.
func (f *Forecast) Waits(ctx context.Context) ([]Wait, error) {
	idle, err := f.Idle(ctx)
	if err != nil {
		return nil, err
	}
	var waits groups[reason, Wait]
	reasons := map[*matchmaking.Refusal]reason{}
	for _, job := range idle {
		why, known := reasons[job.Refusal]
		if !known {
			why = reasonOf(job.Refusal)
			reasons[job.Refusal] = why
		}
		wait := waits.at(why)
		wait.Jobs = append(wait.Jobs, job.Job)
		wait.Refusal = cmp.Or(wait.Refusal, job.Refusal)
	}
	slices.SortStableFunc(waits.list, func(a, b Wait) int { return len(b.Jobs) - len(a.Jobs) })
	return waits.list, nil
}

// A reason is a refusal without its slot and amounts.
type reason struct {
	cause  matchmaking.Cause
	detail string
}

func reasonOf(r *matchmaking.Refusal) reason {
	switch {
	case r.Cause == matchmaking.SlotClaimed: // by whomever
		return reason{cause: r.Cause}
	case r.Name != "":
		return reason{r.Cause, r.Name}
	case triage.IsClause(r) || r.Err != nil:
		return reason{r.Cause, r.Error()}
	}
	return reason{cause: r.Cause}
}

// groups holds a value for each key, in the order in which the keys first came.
type groups[K comparable, V any] struct {
	index map[K]int
	list  []V
}

// at returns the key's value, which stays in place until the next call.
func (g *groups[K, V]) at(key K) *V {
	i, ok := g.index[key]
	if !ok {
		if g.index == nil {
			g.index = map[K]int{}
		}
		i = len(g.list)
		g.index[key] = i
		g.list = append(g.list, *new(V))
	}
	return &g.list[i]
}
