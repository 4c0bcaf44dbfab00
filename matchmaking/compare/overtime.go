package compare

import (
	"context"
	"slices"
	"sync"

	"github.com/classads-go/classads/matchmaking/config"
	"github.com/classads-go/classads/matchmaking/forecast"
	"github.com/classads-go/classads/matchmaking/policy"
	"github.com/classads-go/classads/matchmaking/simulate"
)

// Timelines are what two configurations make of one workload, as time passes.
type Timelines struct {
	Old, New *simulate.Result

	// Changed are the ids of the jobs whose course differs: their last status, or the times,
	// slots or outcomes of their runs. So does a job that only one side's schedd accepts.
	Changed []string

	// NotFollowed are the knobs that differ, and whose effect the results do not show.
	NotFollowed []policy.Difference
}

// OverTime plays a simulation under both configurations, side by side. Both start at the
// same moment, with the same arrivals and run times. Knobs and warnings are treated as by
// [Configs]. The simulation's Progress hears of the side that is behind.
func OverTime(ctx context.Context, s simulate.Simulation, before, after *config.Config) (*Timelines, error) {
	s.Trial.Now = s.Start()
	behind := slowest{tell: s.Progress}
	results, _, err := runBoth(s.Trial, before, after,
		func(side int, trial forecast.Trial, cfg *config.Config) (*simulate.Result, error) {
			own := s
			own.Trial, own.Progress = trial, func(p simulate.Progress) { behind.hear(side, p) }
			return own.Run(ctx, cfg)
		})
	if err != nil {
		return nil, err
	}
	return &Timelines{
		Old:         results[0],
		New:         results[1],
		Changed:     changedCourses(results[0].Jobs, results[1].Jobs),
		NotFollowed: policy.Differences(before, after, s.Trial.State, policy.OverTime),
	}, nil
}

// slowest passes on the progress of whichever side has done less.
type slowest struct {
	tell func(simulate.Progress)

	mu    sync.Mutex
	sides [2]simulate.Progress
}

func (s *slowest) hear(side int, p simulate.Progress) {
	if s.tell == nil {
		return
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.sides[side] = p
	if other := s.sides[1-side]; other.Done < p.Done {
		p = other
	}
	s.tell(p)
}

func changedCourses(before, after []simulate.Job) (ids []string) {
	unpaired := make(map[string]*simulate.Job, len(after))
	for i, job := range after {
		unpaired[job.ID] = &after[i]
	}
	for _, job := range before {
		other := unpaired[job.ID]
		if other == nil || job.Status != other.Status || !slices.EqualFunc(job.Runs, other.Runs, sameRun) {
			ids = append(ids, job.ID)
		}
		delete(unpaired, job.ID)
	}
	for _, job := range after {
		if unpaired[job.ID] != nil {
			ids = append(ids, job.ID)
		}
	}
	return ids
}

func sameRun(a, b simulate.Run) bool {
	sameEnd := a.End == b.End || a.End != nil && b.End != nil && *a.End == *b.End
	return a.Slot == b.Slot && a.Start == b.Start && sameEnd && a.Outcome == b.Outcome
}

// SameOutcome reports whether the two results agree: in every job's course, in the resources
// that were claimed, and in the submitters and their last priorities.
func (t *Timelines) SameOutcome() bool {
	sameUse := func(a, b simulate.Resource) bool { return a.Name == b.Name && a.Total == b.Total && a.Mean == b.Mean }
	samePriority := func(a, b simulate.Submitter) bool { return a.Name == b.Name && a.Priority == b.Priority }
	return len(t.Changed) == 0 && slices.EqualFunc(t.Old.Resources, t.New.Resources, sameUse) &&
		slices.EqualFunc(t.Old.Submitters, t.New.Submitters, samePriority)
}

// Same reports whether the change is known to make no difference to this workload, on the
// terms of [Comparison.Same].
func (t *Timelines) Same() bool {
	return t.SameOutcome() && len(t.NotFollowed)+len(t.Old.NotRead)+len(t.New.NotRead) == 0
}
