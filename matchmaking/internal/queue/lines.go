package queue

import (
	"iter"
	"slices"
	"sort"
	"strings"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/matchmaking/internal/account"
	"github.com/classads-go/classads/matchmaking/internal/ads"
	"github.com/classads-go/classads/matchmaking/model"
)

// A Line is the idle jobs that one submitter has on one schedd, in the order in which they
// are tried, cut into runs. It lasts from cycle to cycle, so that a cycle's cost follows the
// runs and not the jobs.
type Line struct {
	Submitter *account.Submitter
	Schedd    *Schedd

	// Runs may be empty. Edition changes whenever one of them changes its position.
	Runs    []*Run
	Edition int

	first         int // the runs before it are empty
	idle, running int
}

// First returns the position of the first run that has jobs, or the number of runs.
func (l *Line) First() int {
	for l.first < len(l.Runs) && l.Runs[l.first].IsEmpty() {
		l.first++
	}
	return l.first
}

// lineOf returns a submitter's line on a schedd, opening it if need be.
func (q *Queue) lineOf(submitter *account.Submitter, schedd *Schedd) *Line {
	if l := q.lastLine; l != nil && l.Submitter == submitter && l.Schedd == schedd {
		return l
	}
	lines := q.lines[submitter]
	byName := func(l *Line, name string) int { return strings.Compare(l.Schedd.Name, name) }
	at, found := slices.BinarySearchFunc(lines, schedd.Name, byName)
	if !found {
		lines = slices.Insert(lines, at, &Line{Submitter: submitter, Schedd: schedd})
		q.lines[submitter] = lines
	}
	q.lastLine = lines[at]
	return q.lastLine
}

// SortBy has the queue sort jobs into kinds. It must be called before any job is in line.
func (q *Queue) SortBy(kindOf func(job *classad.Ad) *Kind) { q.kindOf = kindOf }

// Lines returns a line for each submitter and schedd that have jobs or claims, by name.
// Jobs that are settled by the first call are left out.
func (q *Queue) Lines() []*Line {
	if !q.linedUp {
		q.lineUp()
	}
	var lines []*Line
	for _, s := range q.ledger.Submitters() {
		listed := len(lines)
		for _, l := range q.lines[s] {
			if l.idle > 0 || l.running > 0 {
				l.dropEmptyRuns()
				lines = append(lines, l)
			}
		}
		if s.HasClaims() && len(lines) == listed {
			lines = append(lines, &Line{Submitter: s, Schedd: &Schedd{}})
		}
	}
	return slices.DeleteFunc(lines, q.leavesOut)
}

// BySubmitter cuts what [Queue.Lines] returns into the lines of each submitter.
func BySubmitter(lines []*Line) iter.Seq[[]*Line] {
	return func(yield func([]*Line) bool) {
		for start, end := 0, 0; start < len(lines); start = end {
			for end < len(lines) && lines[end].Submitter == lines[start].Submitter {
				end++
			}
			if !yield(lines[start:end]) {
				return
			}
		}
	}
}

// lineUp puts the jobs that were read into their lines, all at once.
func (q *Queue) lineUp() {
	q.linedUp = true
	waiting := map[*Line][]*Job{}
	var lines []*Line
	for start, end := 0, 0; start < len(q.Idle); start = end {
		line := q.Idle[start].Line
		jobs, known := waiting[line]
		for end = start; end < len(q.Idle) && q.Idle[end].Line == line; end++ {
			if !q.Idle[end].Settled {
				jobs = append(jobs, &q.Idle[end])
			}
		}
		waiting[line] = jobs
		if !known {
			lines = append(lines, line)
		}
	}
	for _, line := range lines {
		jobs := waiting[line]
		slices.SortFunc(jobs, Compare)
		line.idle = len(jobs)
		var run *Run
		start := 0
		for i, job := range jobs {
			if kind := q.kindOf(job.Ad); !q.fits(run, job, kind) {
				run, start = newRun(job, kind), i
				run.index = len(line.Runs)
				line.Runs = append(line.Runs, run)
			}
			run.jobs = jobs[start : i+1 : i+1]
		}
	}
}

// fits reports whether a job of some kind may join a run, which may be nil.
func (q *Queue) fits(r *Run, job *Job, kind *Kind) bool {
	if r == nil || r.Kind != kind || r.Excluded != job.Excluded {
		return false
	}
	return !q.rules.RunsByPrio || r.Sample.Prio() == job.Prio()
}

// runAt returns the position of the last run that starts at or before a job, or -1.
func (l *Line) runAt(job *Job) int {
	return sort.Search(len(l.Runs), func(i int) bool { return Compare(l.Runs[i].low, job) > 0 }) - 1
}

// enter puts one job in its line.
func (q *Queue) enter(job *Job) {
	l, kind := job.Line, q.kindOf(job.Ad)
	at := l.runAt(job)
	if at >= 0 {
		if q.fits(l.Runs[at], job, kind) {
			l.Runs[at].PutBack(job)
			return
		}
		l.split(l.Runs[at], job)
	}
	at++
	if at == len(l.Runs) || !q.fits(l.Runs[at], job, kind) {
		l.insert(at, newRun(job, kind))
	}
	l.Runs[at].PutBack(job)
}

// split gives the jobs of a run that come after a job a run of their own.
func (l *Line) split(r *Run, job *Job) {
	at, _ := slices.BinarySearchFunc(r.Jobs(), job, Compare)
	if tail := r.Jobs()[at:]; len(tail) > 0 {
		r.jobs = slices.Clip(r.jobs[:r.next+at])
		rest := newRun(tail[0], r.Kind)
		rest.jobs = tail
		l.insert(r.index+1, rest)
	}
}

func (l *Line) insert(at int, r *Run) {
	l.Runs = slices.Insert(l.Runs, at, r)
	l.first = min(l.first, at)
	l.renumber(at)
	if at < len(l.Runs)-1 {
		l.Edition++
	}
}

func (l *Line) renumber(from int) {
	for i := from; i < len(l.Runs); i++ {
		l.Runs[i].index = i
	}
}

// dropEmptyRuns does so once they are so many that it pays.
func (l *Line) dropEmptyRuns() {
	const slack = 8
	empty := l.First()
	for _, r := range l.Runs[empty:] {
		if r.IsEmpty() {
			empty++
		}
	}
	if empty > len(l.Runs)/4+slack {
		l.Runs, l.first = slices.DeleteFunc(l.Runs, (*Run).IsEmpty), 0
		l.renumber(0)
		l.Edition++
	}
}

// leavesOut reports whether the policy gives a line no turn. Unless the queue is lasting, its
// jobs are then withheld.
func (q *Queue) leavesOut(line *Line) bool {
	constraint := q.policy.Shares.SubmitterConstraint
	var submitterAd *classad.Ad
	if !constraint.IsConstant() {
		submitterAd = classad.NewAd(
			ads.Text(ads.MyType, "Submitter"),
			ads.Text(ads.Name, line.Submitter.Name),
			ads.Text(ads.ScheddName, line.Schedd.Name),
			ads.Int(ads.IdleJobs, line.idle),
		)
	}
	if fields := q.evaluator.Fields(submitterAd); fields.Eval(constraint, nil).IsTrue() {
		return false
	}
	why := &model.Refusal{Cause: model.NotOffered, Name: "NEGOTIATOR_SUBMITTER_CONSTRAINT"}
	for _, r := range line.Runs {
		for !r.IsEmpty() && !q.rules.Lasting {
			r.Take(0).Withheld = why
		}
	}
	return true
}
