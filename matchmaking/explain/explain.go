package explain

import (
	"context"
	"fmt"
	"strings"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/internal/words"
	"github.com/classads-go/classads/matchmaking"
	"github.com/classads-go/classads/matchmaking/config"
	"github.com/classads-go/classads/matchmaking/forecast"
	"github.com/classads-go/classads/matchmaking/internal/ads"
	"github.com/classads-go/classads/matchmaking/internal/exprs"
	"github.com/classads-go/classads/matchmaking/internal/faults"
)

// A Question asks about one job of a pool.
type Question struct {
	Policy matchmaking.Policy
	State  matchmaking.State

	// Config, unless nil, is the configuration that the policy and the slots came
	// from. It tells what is not followed, and perhaps why the slots lack an attribute.
	Config *config.Config

	// Job is an id, as [matchmaking.State.JobIDs] gives it, or a GlobalJobId. A cluster's
	// number alone stands for its first idle job. The schedd's name may be left out if
	// only one schedd has such a job.
	Job string

	// Slot, if set, names a slot to show in full.
	Slot string

	// All diagnoses every clause in full, and not only the commonest.
	All bool

	// Cycles is how many negotiation cycles the job has to start in; zero means 1.
	Cycles int

	// Trials is how many changes may be tried, and how many more cycles may be run to
	// see what becomes of a job that waits its turn. Zero means as many as a fixed
	// amount of work allows, which is none on a very large pool. A negative number
	// means none.
	Trials int

	// Progress, unless nil, is told of each trial, counting from 1.
	Progress func(trial int)
}

// Job explains what becomes of a job. It changes no ad. The error wraps
// [ErrUnknownJob], [ErrAmbiguousJob] or [matchmaking.ErrUnknownSlot], or is that of a cycle.
func Job(ctx context.Context, q Question) (*Report, error) {
	ids := q.State.JobIDs()
	position, err := findJob(q.State.Jobs, ids, q.Job)
	if err != nil {
		return nil, err
	}
	in := inquiry{
		ctx:      ctx,
		question: q,
		world:    world{policy: q.Policy, state: q.State, id: ids[position], position: position, ids: ids},
		report:   &Report{Job: ids[position]},
	}
	if q.Config != nil {
		in.report.Caveats = forecast.CaveatsOf(q.Config, q.State)
	}
	if q.Slot != "" {
		in.slot, err = findSlot(q.State.Slots, q.Slot)
		if err != nil {
			return nil, err
		}
	}
	if err := in.answer(); err != nil {
		return nil, err
	}
	return in.report, nil
}

// An inquiry fills in the report for a question.
type inquiry struct {
	ctx      context.Context
	question Question
	slot     *classad.Ad // the one that the question names, or nil
	world

	course *course
	first  *matchmaking.Result // of the course
	report *Report

	spent int64 // the work of the cycles run beyond those asked for
}

func (in *inquiry) answer() error {
	in.report.Hints = in.jobHints()
	status := statusOf(in.job())
	if status != ads.StatusIdle && status != ads.StatusRunning && status != ads.StatusHeld {
		in.conclude(Ignored, "takes no part in negotiation: "+in.whyIgnored())
		return nil
	}
	if status == ads.StatusHeld {
		in.world = in.withJob(in.job().With(classad.NewAttr("JobStatus", ads.StatusIdle)))
	}
	if err := in.negotiate(); err != nil {
		return err
	}
	switch c := in.course; {
	case c.start != nil:
		return in.answerStarts()
	case c.hold != nil:
		return in.answerHold()
	case c.preemptor == nil && status == ads.StatusRunning:
		in.conclude(Running, "is running"+in.host()+", and nothing preempts it")
		in.report.After = c.Cycles()
		return in.showPair(c.Last)
	}
	return in.answerIdle()
}

// conclude sets the status, and the answer from what follows "Job 1.0".
func (in *inquiry) conclude(status Status, predicate string) {
	if given := in.question.State.Jobs[in.position]; statusOf(given) == ads.StatusHeld {
		reason := ""
		if text, ok := exprs.Literal(given, "HoldReason").Text(); ok {
			reason = " (" + strings.TrimSuffix(words.Clip(text), ".") + ")"
		}
		status, predicate = Held, "is held"+reason+"; once released, it "+predicate
	}
	subject := "Job "
	if ignored := in.report.Ignored(); ignored != "" {
		subject = "Leaving aside " + ignored + ", job "
	}
	in.report.Status, in.report.Answer = status, subject+in.id+" "+predicate+"."
}

// negotiate runs the cycles that were asked for.
func (in *inquiry) negotiate() error {
	c := in.newCourse()
	in.course = c
	// The first cycle is a run of its own, so that its result stays good.
	if err := c.Run(in.ctx, 1); err != nil {
		return err
	}
	in.first = c.Last
	if err := c.Run(in.ctx, in.question.Cycles); err != nil {
		return err
	}
	if p := c.preemptor; p != nil {
		in.note("Job %s of %s preempts it in cycle %d.", p.Job, p.Submitter, p.Cycle)
		// It is idle only from the next cycle on.
		if err := c.Run(in.ctx, p.Cycle+1); err != nil {
			return err
		}
	}
	in.report.Problems = c.Problems
	return nil
}

func (in *inquiry) answerStarts() error {
	c := in.course
	start := c.start
	in.report.Start, in.report.Submitter = start, start.Submitter
	predicate := fmt.Sprintf("starts on %s in cycle %d", start.Slot, start.Cycle)
	if len(start.Preempted) > 0 {
		predicate += ", by preempting " + words.List(start.Preempted)
	}
	if err := in.showCycles(); err != nil {
		return err
	}
	if start.Cycle > 1 && c.preemptor == nil {
		why, err := in.whyIdle(in.first)
		if err != nil {
			return err
		}
		if why != nil && why.Refusal.Cause != matchmaking.BadJob {
			if err := in.lookAhead(); err != nil {
				return err
			}
			return in.answerWait(Starts, predicate+", and waits until then because ", moment{in.first, 1}, why)
		}
	}
	in.conclude(Starts, predicate+", with "+quantities(start.Resources))
	given, err := in.policy.Negotiate(in.ctx, matchmaking.State{Slots: in.state.Slots, Submitters: in.state.Submitters})
	if err != nil {
		return err
	}
	s, err := in.takeSurvey(given, in.job())
	if err != nil {
		return err
	}
	in.report.Hints = append(in.report.Hints, s.matchHints(start.Slot)...)
	return in.show(s)
}

// answerHold is for a job that the schedd holds as soon as it is matched.
func (in *inquiry) answerHold() error {
	hold := in.course.hold
	in.report.Cause, in.report.After = matchmaking.Held, in.course.Cycles()
	in.conclude(Idle, fmt.Sprintf("does not start: it is matched to %s, and then held for %s, which that slot lacks",
		hold.Slot, hold.Refusal.Name))
	in.note("To cure that, %s.", faults.Of(faults.MissingSubstitution).Fix())
	return in.showPair(in.course.Last)
}

// A moment is the pool as some cycle left it.
type moment struct {
	result *matchmaking.Result
	cycle  int
}

func (in *inquiry) answerIdle() error {
	c := in.course
	now := moment{c.Last, c.Cycles()}
	why, err := in.whyIdle(now.result)
	switch {
	case err != nil:
		return err
	case why == nil:
		in.conclude(Ignored, "takes no part in negotiation: "+in.whyIgnored())
		return nil
	case why.Refusal.Cause == matchmaking.BadJob:
		in.report.Cause, in.report.Submitter = matchmaking.BadJob, why.Submitter
		in.conclude(Refused, fmt.Sprintf("is refused: %v", why.Refusal.Err))
		return nil
	}
	lead := "is idle: "
	if c.preemptor != nil {
		lead = "is preempted, and is then idle: "
	}
	if err := in.showCycles(); err != nil {
		return err
	}
	if !endsWithCycle(why.Refusal.Cause) {
		return in.answerWait(Idle, lead, now, why)
	}

	// The job waits for its turn, but the jobs ahead may use up what it needs.
	if err := in.lookAhead(); err != nil {
		return err
	}
	if c.start != nil {
		return in.answerWait(Idle, lead, now, why)
	}
	later, err := in.whyIdle(c.Last)
	if err != nil {
		return err
	}
	if later == nil || endsWithCycle(later.Refusal.Cause) {
		return in.answerWait(Idle, lead, now, why)
	}
	if err := in.showCycles(); err != nil {
		return err
	}
	return in.answerWait(Idle, "is idle, and stays so once the jobs ahead of it have started: ",
		moment{c.Last, c.Cycles()}, later)
}

// whyIdle returns the matcher's reason, or nil if the job took no part in the cycle.
func (in *inquiry) whyIdle(result *matchmaking.Result) (*matchmaking.Idle, error) {
	idle, err := result.Idle(in.ctx, in.id)
	if err != nil || len(idle) == 0 {
		return nil, err
	}
	return &idle[0], nil
}

// answerWait reports why the job has no slot at some moment, and what would help.
func (in *inquiry) answerWait(status Status, lead string, at moment, why *matchmaking.Idle) error {
	s, err := in.takeSurvey(at.result, in.job())
	if err != nil {
		return err
	}
	f := s.find(why)
	in.conclude(status, lead+f.because())
	r := in.report
	r.Cause, r.Submitter, r.After = f.cause, why.Submitter, at.cycle
	if err := in.show(s); err != nil {
		return err
	}
	in.noteWait(f)
	return in.advise(f)
}

// show copies a survey into the report.
func (in *inquiry) show(s *survey) error {
	r := in.report
	r.Slots, r.Takers, r.OnceFree = len(s.verdicts), s.takers(), s.onceFree()
	r.Clauses, r.Shortages, r.Obstacles = s.clauses(), s.shortages(), s.obstacles()
	if s.skipped > 0 {
		in.note("The clauses are too costly to evaluate on every slot, so the counts leave out %d.", s.skipped)
	}
	return in.showPair(s.result)
}

func (in *inquiry) showPair(result *matchmaking.Result) (err error) {
	if in.slot != nil {
		in.report.Pair, err = in.pair(result)
	}
	return err
}
