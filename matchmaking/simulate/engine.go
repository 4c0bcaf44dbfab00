package simulate

import (
	"context"
	"fmt"
	"math/rand/v2"
	"time"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/eval"
	"github.com/classads-go/classads/matchmaking/internal/account"
	"github.com/classads-go/classads/matchmaking/internal/cycle"
	"github.com/classads-go/classads/matchmaking/internal/inventory"
	"github.com/classads-go/classads/matchmaking/simulate/internal/lull"
)

const (
	hour = 60 * 60
	day  = 24 * hour

	// maxSeconds is past any time or length of time that matters.
	maxSeconds = 1 << 40

	// A simulation with no end set has stalled when no job has arrived or ended for stallTime
	// more than the longest run time, or for stallRuns runs.
	stallTime = 8 * day
	stallRuns = 1_000_000
)

// MaxRuns is the most runs that a simulation may come to, since its result lists them all.
const MaxRuns = 20_000_000

// An engine is a simulation under way. Its times are seconds after the start.
type engine struct {
	pool     *cycle.Lasting
	settings *settings

	origin int64 // the Unix time of the start
	now    int64
	moment moment
	end    int64 // negative if none is set

	jobs       []job
	byPosition []*job // in the input
	arrivals   []*job // those to come, in order
	tenants    map[*inventory.Claim]*job
	agenda     agenda
	timer      timer

	backfilled    map[*inventory.Machine]bool // those that have backfill slots
	partitionable []*inventory.Slot
	defragger     defragger
	defragDrifts  bool // its choice has rested on the clock

	jobAnalyst, slotAnalyst lull.Analyst
	reads                   eval.Reads

	random *rand.Rand
	draws  int64 // counts what expressions have taken from random

	figures *figures
	tallies

	// calm, if not nil, is how things stood at a cycle that did nothing. Nothing has changed since.
	calm *snapshot

	// restlessUntil is when to look again whether cycles can be skipped in the present calm.
	restlessUntil int64
}

// tallies count what has happened.
type tallies struct {
	changes             int64
	runs, ended, drains int
	kept, cleared       int

	// A job last arrived or ended at progressAt, after progressRuns runs. None has a longer run
	// time than longest.
	progressAt, longest int64
	progressRuns        int
}

// A snapshot is what changes even while nothing happens.
type snapshot struct {
	at, cycles int64
	priorities map[*account.Submitter]float64
}

func (e *engine) snapshot() *snapshot {
	s := &snapshot{at: e.now, cycles: e.timer.cycles, priorities: map[*account.Submitter]float64{}}
	for _, submitter := range e.pool.Ledger.Submitters() {
		s.priorities[submitter] = submitter.Priority()
	}
	return s
}

func (e *engine) clock() time.Time { return time.Unix(e.origin+e.now, 0) }

func (e *engine) draw() uint64 {
	e.draws++
	return e.random.Uint64()
}

func (e *engine) jobOf(c *inventory.Claim) *job { return e.byPosition[c.Job().Position] }

// noteChange wakes the daemons that had nothing to do.
func (e *engine) noteChange() {
	e.changes++
	e.calm = nil
	e.timer.wake(e.moment)
	e.defragger.wake(e.moment)
}

func (e *engine) noteProgress() { e.progressAt, e.progressRuns = e.now, e.runs }

var never = moment{at: lull.Forever}

// nextBesidesCycles returns the next moment at which anything else is to happen.
func (e *engine) nextBesidesCycles() moment {
	next := never
	if ev := e.agenda.first(); ev != nil {
		next = ev.moment
	}
	if len(e.arrivals) > 0 && e.arrivals[0].Arrival <= next.at {
		next = moment{e.arrivals[0].Arrival, arriving}
	}
	if poll := (moment{e.defragger.next, defragging}); !e.defragger.isAsleep() && poll.before(next) {
		next = poll
	}
	return next
}

func (e *engine) next() moment {
	next := e.nextBesidesCycles()
	if cycle := e.timer.due(); cycle.before(next) {
		return cycle
	}
	return next
}

// play goes from each thing that happens to the next, and returns why it ended.
func (e *engine) play(ctx context.Context, progress *reporter) (Ending, error) {
	for {
		next := e.next()
		if ending := e.endingBefore(next); ending != "" {
			return ending, nil
		}
		e.moment = next
		if next.at != e.now {
			e.now = next.at
			e.pool.Evaluator.Begin(ctx)
			progress.update(e)
		}
		e.act(next.phase)
		if e.pool.Halted() {
			return "", e.pool.Evaluator.Halted()
		}
		if e.runs > MaxRuns {
			const advice = "simulate a shorter time"
			return "", fmt.Errorf("%w: jobs have started more than %d times; %s", classad.ErrLimit, MaxRuns, advice)
		}
	}
}

// endingBefore returns why the simulation ends before a moment, or "".
func (e *engine) endingBefore(next moment) Ending {
	switch {
	case e.end >= 0 && next.at >= e.end:
		return TimeUp
	case e.end >= 0:
		return ""
	case e.ended == len(e.jobs):
		return AllEnded
	case next == never:
		return Stuck
	case len(e.arrivals) > 0:
		return ""
	case next.at > e.progressAt+e.longest+stallTime, e.runs > e.progressRuns+len(e.jobs)+stallRuns:
		return Stalled
	}
	return ""
}

func (e *engine) act(p phase) {
	switch p {
	case arriving:
		e.arrive(e.arrivals[0])
		e.arrivals = e.arrivals[1:]
	case defragging:
		e.defragment()
	case negotiating:
		e.negotiate()
	case givingUp:
		e.apply(e.agenda.take().job, ruling{status: Removed})
	case testingIdle, testingRun:
		e.testPolicies(e.agenda.take().job)
	case retrying:
		e.offer(e.agenda.take().job)
	case finishing:
		e.finish(e.agenda.take().job)
	case evicting:
		e.evictIfDue(e.agenda.take().job)
	case testingClaim:
		e.poll(e.agenda.take().job)
	}
}

// stopAt ends the simulation, and returns how things stand. A calm in which it ran out is left off.
func (e *engine) stopAt(ctx context.Context, ending Ending) *snapshot {
	if e.calm != nil && (ending == Stuck || ending == Stalled) {
		return e.calm
	}
	if ending == TimeUp && e.timer.asleep {
		e.timer.skipTo(e.end - 1)
	}
	e.pool.Ledger.AgeByBooks(time.Unix(e.origin+e.timer.last, 0)) // the last cycles may have been skipped
	if ending == TimeUp {
		e.now = e.end
		e.pool.Evaluator.Begin(ctx)
		e.moment = moment{e.end, arriving} // no cycle of this second is counted
		e.finishLastRuns()
	}
	return e.snapshot()
}

// finishLastRuns ends the runs whose time is up just as the simulation's is.
func (e *engine) finishLastRuns() {
	for ev := e.agenda.first(); ev != nil && ev.at == e.end; ev = e.agenda.first() {
		if due := e.agenda.take(); due.phase == finishing {
			e.finish(due.job)
		}
	}
}

// A reporter calls [Simulation.Progress] whenever there is a little more to tell.
type reporter struct {
	report func(Progress)
	done   float64
	calls  int
}

func (r *reporter) update(e *engine) {
	if r.report == nil {
		return
	}
	done := float64(e.ended) / float64(max(len(e.jobs), 1))
	if e.end > 0 {
		done = float64(e.now) / float64(e.end)
	}
	const leastGain, mostSilence = 0.002, 1 << 10
	r.calls++
	if done >= r.done+leastGain || r.calls%mostSilence == 0 {
		r.tell(e, e.now, done)
	}
}

func (r *reporter) tell(e *engine, now int64, done float64) {
	if r.report != nil {
		const longest = 1 << 33 // seconds that fit in a Duration
		r.done = done
		elapsed := time.Duration(min(now, longest)) * time.Second
		r.report(Progress{Elapsed: elapsed, Ended: e.ended, Jobs: len(e.jobs), Done: done})
	}
}
