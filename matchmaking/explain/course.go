package explain

import (
	"slices"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/matchmaking"
	"github.com/classads-go/classads/matchmaking/internal/series"
)

// A world is all that decides a job's fate. A trial runs on a changed copy.
type world struct {
	policy matchmaking.Policy
	state  matchmaking.State

	id       string   // as results name the job
	position int      // in state.Jobs
	ids      []string // of all the jobs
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

	start     *Start             // the job's, if it still has that slot
	preemptor *Start             // what last took a slot from it
	hold      *matchmaking.Waste // the match after which the schedd held it
}

func (w world) newCourse() *course {
	c := &course{Series: series.Series{Policy: w.policy, Given: w.state}, job: w.id}
	c.After = c.follow
	return c
}

func (c *course) follow(result *matchmaking.Result) {
	for _, start := range result.Started {
		if start.Job == c.job {
			c.start = &Start{c.Cycles(), start}
		} else if slices.Contains(start.Preempted, c.job) {
			c.start, c.preemptor = nil, &Start{c.Cycles(), start}
		}
	}
	if waste := wasteOf(result, c.job); waste != nil && waste.Refusal.Cause == matchmaking.Held {
		c.hold = waste
	}
}

// spareWork is the steps that an inquiry may spend on cycles beyond those that were
// asked for. They take a fraction of a second.
const spareWork = 20_000_000

// affords reports whether some more cycles may be run, after the given number of tries.
func (in *inquiry) affords(cycles, tries int) bool {
	if in.question.Trials != 0 {
		return tries < in.question.Trials
	}
	perCycle := in.course.Work / int64(in.course.Cycles())
	return in.spent+int64(cycles)*perCycle <= spareWork
}

// extend runs more cycles for as long as they are wanted, and leave enough work for
// the given number of spare ones.
func (in *inquiry) extend(c *course, spare int, isWanted func() bool) error {
	asked, counted := c.Cycles(), c.Work
	charge := func() {
		in.spent += c.Work - counted
		counted = c.Work
	}
	defer charge()
	return c.RunWhile(in.ctx, func() bool {
		charge()
		return isWanted() && c.Cycles() < series.MaxCycles && in.affords(1+spare, c.Cycles()-asked)
	})
}

// endsWithCycle reports whether a cause holds only until the next cycle.
func endsWithCycle(cause matchmaking.Cause) bool {
	switch cause {
	case matchmaking.SplitOnce, matchmaking.NumClaims, matchmaking.NextCycle, matchmaking.FairShare,
		matchmaking.LeftoversTaken:
		return true
	}
	return false
}

// lookAhead runs more cycles, until the job's cluster has started or nothing more
// does, and notes how long the job and its cluster wait.
func (in *inquiry) lookAhead() error {
	c, waiting := in.course, in.idleInCluster()
	all, seen, lastCycle := len(waiting), 0, 0
	stillWaits := func() bool {
		for ; seen < c.Cycles(); seen++ {
			for _, start := range c.Started[seen] {
				if waiting[start.Job] {
					delete(waiting, start.Job)
					lastCycle = seen + 1
				}
			}
		}
		return len(waiting) > 0
	}
	// Enough work is kept back for one trial.
	if err := in.extend(c, c.Cycles(), stillWaits); err != nil {
		return err
	}
	stillWaits()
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
