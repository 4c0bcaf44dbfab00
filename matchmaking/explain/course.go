package explain

import (
	"context"
	"slices"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/matchmaking"
	"github.com/classads-go/classads/matchmaking/internal/series"
)

// A world is all that decides a job's fate. A trial runs on a changed copy.
type world struct {
	policy matchmaking.Policy
	state  matchmaking.State

	id       string // as results name the job
	position int    // in state.Jobs
}

func (w world) job() *classad.Ad { return w.state.Jobs[w.position] }

func (w world) withJob(ad *classad.Ad) world {
	w.state.Jobs = slices.Clone(w.state.Jobs)
	w.state.Jobs[w.position] = ad
	return w
}

// A course is a series of cycles, and what they did to one job.
type course struct {
	series.Series
	job string

	first     *matchmaking.Result
	start     *Start // the job's, if it still has that slot
	preemptor *Start // what last took a slot from it
}

func (w world) newCourse() *course {
	return &course{Series: series.Series{Policy: w.policy, Given: w.state}, job: w.id}
}

// run goes on until the pool settles, or the given number of cycles has run in all.
func (c *course) run(ctx context.Context, cycles int) error {
	for !c.IsOver(cycles) {
		if err := c.Step(ctx); err != nil {
			return err
		}
		if c.first == nil {
			c.first = c.Last
		}
		for _, start := range c.Last.Started {
			if start.Job == c.job {
				c.start = &Start{c.Cycles(), start}
			} else if slices.Contains(start.Preempted, c.job) {
				c.start, c.preemptor = nil, &Start{c.Cycles(), start}
			}
		}
	}
	return nil
}

// spareWork is what an inquiry may spend on cycles beyond those that were asked for.
const spareWork = 20_000_000

// affords reports whether some more cycles may be run, after the given number of tries.
func (in *inquiry) affords(cycles, tries int) bool {
	if in.question.Trials != 0 {
		return tries < in.question.Trials
	}
	perCycle := in.course.Work / in.course.Cycles()
	return in.spent+cycles*perCycle <= spareWork
}

// mayExtend reports whether a course may run one more cycle beyond those that were
// asked for, and still leave enough work for the given number of spare ones.
func (in *inquiry) mayExtend(c *course, asked, spare int) bool {
	return !c.IsOver(series.MaxCycles) && in.affords(1+spare, c.Cycles()-asked)
}

// extend runs one more cycle, on the inquiry's account.
func (in *inquiry) extend(c *course) error {
	before := c.Work
	err := c.run(in.ctx, c.Cycles()+1)
	in.spent += c.Work - before
	return err
}

// endsWithCycle reports whether a cause holds only until the next cycle.
func endsWithCycle(cause matchmaking.Cause) bool {
	switch cause {
	case matchmaking.SplitOnce, matchmaking.NumClaims, matchmaking.NextCycle, matchmaking.FairShare:
		return true
	}
	return false
}

// lookAhead runs more cycles, until the job's cluster has started or nothing more
// does, and notes how long the job and its cluster wait.
func (in *inquiry) lookAhead() error {
	c, asked := in.course, in.course.Cycles()
	waiting := in.idleInCluster()
	all, lastCycle := len(waiting), 0
	for cycle := 1; cycle <= c.Cycles(); cycle++ {
		for _, start := range c.Started[cycle-1] {
			if waiting[start.Job] {
				delete(waiting, start.Job)
				lastCycle = cycle
			}
		}
		// Enough work is kept back for one trial.
		if cycle == c.Cycles() && len(waiting) > 0 && in.mayExtend(c, asked, asked) {
			if err := in.extend(c); err != nil {
				return err
			}
		}
	}
	if c.start == nil {
		return nil
	}
	if in.report.Start == nil {
		in.report.Start = c.start
		in.note("Left alone, it starts on %s in cycle %d.", c.start.Slot, c.start.Cycle)
	}
	switch {
	case all == 1 || lastCycle < 2:
	case len(waiting) > 0:
		in.note("Starting %d of its cluster's %d jobs takes %d cycles.", all-len(waiting), all, lastCycle)
	default:
		in.note("Starting its cluster's %d jobs takes %d cycles.", all, lastCycle)
	}
	return nil
}
