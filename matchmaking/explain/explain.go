package explain

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/matchmaking"
	"github.com/classads-go/classads/matchmaking/internal/exprs"
)

// A Question asks about one job of a pool.
type Question struct {
	Policy matchmaking.Policy
	State  matchmaking.State

	// Job is an id, as [matchmaking.JobID] gives it, or a GlobalJobId. A cluster's
	// number alone stands for its first idle job.
	Job string

	// Slot, if set, names a slot to show in full.
	Slot string

	// Cycles is how many negotiation cycles the job has to start in; zero means 1.
	Cycles int

	// Trials is how often those cycles may be run again in search of a change, and
	// how many more may be run to see the job start. Zero means from 100 for a small
	// pool to 10 for a large one, and a negative number means none.
	Trials int

	// Progress, unless nil, is told of each trial, counting from 1.
	Progress func(trial int)
}

// By default, trials together negotiate about trialAds ads.
const (
	trialAds    = 250_000
	leastTrials = 10
	mostTrials  = 100
)

// Job explains what becomes of a job. It changes no ad. The error wraps
// [ErrUnknownJob] or [matchmaking.ErrUnknownSlot], or is that of a cycle.
func Job(ctx context.Context, q Question) (*Report, error) {
	position, id, err := findJob(q.State.Jobs, q.Job)
	if err != nil {
		return nil, err
	}
	in := inquiry{
		ctx: ctx, question: q, Report: &Report{Job: id},
		world: &world{policy: q.Policy, state: q.State, cycles: max(q.Cycles, 1), id: id, position: position},
	}
	if q.Slot != "" {
		if in.slot, err = findSlot(q.State.Slots, q.Slot); err != nil {
			return nil, err
		}
	}
	if err := in.answer(); err != nil {
		return nil, err
	}
	return in.Report, nil
}

// An inquiry fills in a report.
type inquiry struct {
	ctx      context.Context
	question Question
	slot     *classad.Ad
	*world
	*Report
}

func (in *inquiry) answer() error {
	in.Hints = in.jobHints()
	switch statusOf(in.job()) {
	case statusIdle, statusRunning:
		return in.negotiate()
	case statusHeld:
		return in.answerHeld()
	}
	return in.answerIgnored()
}

func (in *inquiry) answerIgnored() error {
	in.Status, in.Answer = Ignored, fmt.Sprintf("Job %s takes no part in negotiation: %s.", in.id, in.whyIgnored())
	return nil
}

func (in *inquiry) answerHeld() error {
	reason := ""
	if s, ok := exprs.Literal(in.job(), "HoldReason").Text(); ok {
		reason = " (" + strings.TrimSuffix(clip(s), ".") + ")"
	}
	in.setJob(in.job().With(classad.NewAttr("JobStatus", statusIdle)))
	err := in.negotiate()
	rest := strings.TrimPrefix(in.Answer, "Job "+in.id+" ")
	in.Status, in.Answer = Held, fmt.Sprintf("Job %s is held%s; once released, it %s", in.id, reason, rest)
	return err
}

func (in *inquiry) negotiate() error {
	o := new(outcome)
	if err := in.step(in.ctx, o); err != nil {
		return err
	}
	afterFirst := *o
	if err := in.runUntil(in.ctx, o, in.cycles); err != nil {
		return err
	}
	in.Problems = o.problems
	if p := o.preemptor; p != nil {
		in.note(fmt.Sprintf("Job %s of %s preempts it in cycle %d.", p.Job, p.Submitter, p.Cycle))
		// It is idle only from the next cycle on.
		in.cycles = max(in.cycles, p.Cycle+1)
		if err := in.runUntil(in.ctx, o, in.cycles); err != nil {
			return err
		}
	}
	var err error
	if in.Limits, err = in.limits(in.ctx, o); err != nil {
		return err
	}
	in.Notes = append(in.Notes, in.mistakes(o, in.Limits)...)
	switch {
	case o.start != nil:
		return in.answerStarts(o, &afterFirst)
	case o.preemptor == nil && statusOf(in.job()) == statusRunning:
		in.Status, in.Answer = Running, fmt.Sprintf("Job %s is running%s, and nothing preempts it.", in.id, in.host())
		in.After = o.cycles
		return in.showPair(o.last)
	}
	return in.answerIdle(o)
}

func (in *inquiry) answerStarts(o, afterFirst *outcome) error {
	start := o.start
	in.Status, in.Start, in.Submitter = Starts, start, start.Submitter
	in.Answer = fmt.Sprintf("Job %s starts on %s in cycle %d", in.id, start.Slot, start.Cycle)
	if len(start.Preempted) > 0 {
		in.Answer += ", by preempting " + list(start.Preempted)
	}
	if start.Cycle > 1 && o.preemptor == nil {
		in.cycles = 1
		f, err := in.find(in.ctx, afterFirst)
		if err != nil {
			return err
		}
		if f != nil && f.survey != nil {
			in.Answer += ", and waits until then because " + f.because(in.world) + "."
			return in.pursue(f, afterFirst, o)
		}
	}
	in.Answer += ", with " + quantities(start.Resources) + "."
	given, err := in.asGiven(in.ctx)
	if err != nil {
		return err
	}
	s, err := in.takeSurvey(in.ctx, given, in.job())
	if err != nil {
		return err
	}
	in.Hints = append(in.Hints, s.matchHints(start.Slot)...)
	return in.show(s)
}

func (in *inquiry) answerIdle(o *outcome) error {
	f, err := in.find(in.ctx, o)
	switch {
	case err != nil:
		return err
	case f == nil:
		return in.answerIgnored()
	case f.cause == matchmaking.BadJob:
		in.Status, in.Cause, in.Submitter = Refused, f.cause, f.submitter
		in.Answer = fmt.Sprintf("Job %s is refused: %v.", in.id, f.refusal.Err)
		return nil
	}
	in.Status, in.Answer = Idle, fmt.Sprintf("Job %s is idle: %s.", in.id, f.because(in.world))
	if o.preemptor != nil {
		in.Answer = strings.Replace(in.Answer, " is idle: ", " is preempted, and is then idle: ", 1)
	}
	return in.pursue(f, o, new(*o))
}

// pursue reports a finding and what to do about it. It may run later on.
func (in *inquiry) pursue(f *finding, o, later *outcome) error {
	in.Cause, in.Submitter, in.After = f.cause, f.submitter, o.cycles
	if err := in.show(f.survey); err != nil {
		return err
	}
	in.note(f.stranding(in.Shortages))

	s := search{ctx: in.ctx, base: in.world, progress: in.question.Progress}
	s.budget = cmp.Or(in.question.Trials, min(max(trialAds/in.size()/o.cycles, leastTrials), mostTrials))
	if s.budget < 0 {
		return nil
	}
	var err error
	if in.Changes, err = s.changes(f, o); err != nil {
		return err
	}
	if in.Trials, in.OutOfTrials = s.trials, s.ranOut; !passes(f.cause) {
		return nil
	}
	note, err := in.pace(in.ctx, later, s.budget)
	if in.Start == nil && later.start != nil {
		in.Start = later.start
		in.note(fmt.Sprintf("Left alone, it starts on %s in cycle %d.", in.Start.Slot, in.Start.Cycle))
	}
	in.note(note)
	return err
}

// show copies a survey into the report.
func (in *inquiry) show(s *survey) error {
	in.Slots, in.Takers = len(s.verdicts), s.takers()
	in.Clauses, in.Shortages, in.Obstacles = s.clauses(), s.shortages(in.job()), s.obstacles()
	if s.skipped > 0 {
		in.note(fmt.Sprintf("The clauses are too costly to evaluate on every slot, so the counts leave out %d.", s.skipped))
	}
	return in.showPair(s.result)
}

func (in *inquiry) showPair(result *matchmaking.Result) (err error) {
	if in.slot != nil {
		in.Pair, err = in.pair(in.ctx, result, in.slot)
	}
	return err
}

func (in *inquiry) note(sentence string) {
	if sentence != "" {
		in.Notes = append(in.Notes, sentence)
	}
}
