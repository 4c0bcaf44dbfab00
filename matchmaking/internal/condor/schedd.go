package condor

import (
	"cmp"
	"iter"
	"math"
	"slices"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/matchmaking/internal/deal"
	"github.com/classads-go/classads/matchmaking/internal/inventory"
	"github.com/classads-go/classads/matchmaking/internal/judge"
	"github.com/classads-go/classads/matchmaking/internal/queue"
	"github.com/classads-go/classads/matchmaking/internal/search"
	"github.com/classads-go/classads/matchmaking/internal/share"
	"github.com/classads-go/classads/matchmaking/model"
)

// schedds is the queues' side of a cycle (schedd_negotiate.cpp and qmgmt.cpp).
type schedds struct {
	table        *deal.Table
	queue        *queue.Queue
	significance significance
	lines        []*line

	log     *deal.Log
	bands   []band  // by party
	matched []match // in the order in which their claims reach the startds

	// visible is the ad that was last sent to the negotiator, for the job in sent.
	sent    *queue.Job
	visible *classad.Ad

	finder jobFinder
}

// A line is one submitter's jobs on one schedd, cut into runs.
type line struct {
	*queue.Line
	runs  []*run
	first int // the runs before it are empty

	// unlimited counts the runs that may have no concurrency limits.
	unlimited int
	list      *search.JobList // of each run's first job; nil until needed
}

// A run is consecutive jobs of one autocluster. Those from next on have no match.
type run struct {
	line    *line
	index   int
	cluster *autocluster
	sample  *queue.Job // the first that it had
	limits  string     // its plain concurrency limits
	jobs    []*queue.Job
	next    int

	// nextAtTurn is what next was when the turn matchedIn began.
	matchedIn, nextAtTurn int
}

func (r *run) isEmpty() bool { return r.next == len(r.jobs) }

// A band is the runs of a line whose JobPrio is in some range.
type band struct {
	line            *line
	lowest, highest int64
}

// A match is a slot on which a schedd means to run a job.
type match struct {
	job     *queue.Job
	run     *run
	slot    *inventory.Slot
	victims []*inventory.Claim

	// leftover says that the schedd made it by itself.
	leftover bool
}

func (ss *schedds) init(t *deal.Table, q *queue.Queue) {
	ss.table, ss.queue = t, q
	ss.significance.init(t)
	for _, l := range q.Lines() {
		ss.lines = append(ss.lines, ss.newLine(l))
	}
}

func (ss *schedds) newLine(jobs *queue.Line) *line {
	l := &line{Line: jobs}
	var last *run
	for i, job := range jobs.Jobs {
		cluster := ss.significance.autoclusterOf(job.Ad)
		if last != nil && last.cluster == cluster && ss.mayShareRun(last.sample, job) {
			last.jobs = last.jobs[:len(last.jobs)+1]
			continue
		}
		last = &run{line: l, index: len(l.runs), cluster: cluster, sample: job, limits: plainLimits(job)}
		last.jobs = jobs.Jobs[i : i+1]
		l.runs = append(l.runs, last)
		if last.limits == "" {
			l.unlimited++
		}
	}
	return l
}

func (ss *schedds) mayShareRun(a, b *queue.Job) bool {
	return a.Excluded == b.Excluded && (!ss.table.Policy.Predict.GlobalJobPrios || a.Prio() == b.Prio())
}

// begin starts a cycle. Each line is a party, as it has a submitter ad of its own.
func (ss *schedds) begin(log *deal.Log) []*share.Party {
	ss.log, ss.matched, ss.bands = log, ss.matched[:0], ss.bands[:0]
	for rest := ss.lines; len(rest) > 0; {
		n := 1
		for n < len(rest) && rest[n].Submitter == rest[0].Submitter {
			n++
		}
		ss.bands = append(ss.bands, ss.bandsOf(rest[:n])...)
		rest = rest[n:]
	}
	parties := make([]*share.Party, len(ss.bands))
	for i, b := range ss.bands {
		parties[i] = &share.Party{Submitter: b.line.Submitter, Index: i}
		for r := range b.runs() {
			parties[i].Jobs = append(parties[i].Jobs, r.jobs[r.next:]...)
		}
	}
	return parties
}

// bandsOf returns a band for each of one submitter's lines. With global job priorities, it
// cuts them so that the highest priorities come first, whichever schedd has them.
func (ss *schedds) bandsOf(lines []*line) []band {
	var whole, cut []band
	for _, l := range lines {
		whole = append(whole, band{l, math.MinInt64, math.MaxInt64})
	}
	if !ss.table.Policy.Predict.GlobalJobPrios || len(lines) == 1 {
		return whole
	}
	for _, b := range whole {
		for r := range b.runs() {
			cut = append(cut, band{b.line, r.sample.Prio(), r.sample.Prio()})
		}
	}
	if len(cut) == 0 {
		return whole
	}
	slices.SortStableFunc(cut, func(a, b band) int { return cmp.Compare(b.highest, a.highest) })
	merged := cut[:1]
	for _, b := range cut[1:] {
		if last := &merged[len(merged)-1]; last.line == b.line {
			last.lowest = b.lowest
		} else {
			merged = append(merged, b)
		}
	}
	return merged
}

// runs returns the band's runs that are offered to the negotiator, but for some that are empty.
func (b band) runs() iter.Seq[*run] {
	return func(yield func(*run) bool) {
		for _, r := range b.line.runs[b.line.firstOpen():] {
			job := r.sample
			if !job.Excluded && b.lowest <= job.Prio() && job.Prio() <= b.highest && !yield(r) {
				return
			}
		}
	}
}

func (l *line) firstOpen() int {
	for l.first < len(l.runs) && l.runs[l.first].isEmpty() {
		l.first++
	}
	return l.first
}

// A resourceRequest is how a schedd asks for slots for a run.
type resourceRequest struct {
	*run
	named *queue.Job
	count int
}

// requests returns a party's requests as they stood at the start of the given turn.
func (ss *schedds) requests(p *share.Party, turn int) iter.Seq[resourceRequest] {
	return func(yield func(resourceRequest) bool) {
		for r := range ss.bands[p.Index].runs() {
			next := r.next
			if r.matchedIn == turn {
				next = r.nextAtTurn
			}
			if next < len(r.jobs) && !yield(resourceRequest{r, r.jobs[next], len(r.jobs) - next}) {
				return
			}
		}
	}
}

// visibleAd returns the job ad that goes with a request.
func (ss *schedds) visibleAd(ask resourceRequest) *classad.Ad {
	if !ask.cluster.indirect {
		return ask.named.Ad
	}
	if ss.sent != ask.named {
		ss.sent, ss.visible = ask.named, ss.significance.visible(ask.named.Ad)
	}
	return ss.visible
}

// deliver puts a job on a match. The job that the request named takes the first unchecked.
// A later one goes to any job that matches the slot ad as it was sent.
func (ss *schedds) deliver(ask resourceRequest, o *judge.Offer, turn int) {
	r := ask.run
	if ask.named.Settled {
		r = ss.runFor(ask.line, cmp.Or(o.Emptied, o.Slot), o.Limits.Text)
	}
	if r == nil {
		ss.waste(ask.named, o.Slot, nil)
		return
	}
	if r.matchedIn != turn {
		r.matchedIn, r.nextAtTurn = turn, r.next
	}
	ss.assign(match{run: r, slot: o.Slot, victims: o.Victims})
}

// assign gives a match the next job of its run.
func (ss *schedds) assign(m match) {
	m.job = m.run.jobs[m.run.next]
	m.run.next++
	m.job.Settled = true
	m.job.Schedd.Running++
	ss.matched = append(ss.matched, m)
}

// requeue makes the job of a refused claim idle again.
func (ss *schedds) requeue(m *match) {
	r := m.run
	r.line.first = min(r.line.first, r.index)
	m.job.Settled = false
	r.next--
	i := r.next
	for ; i+1 < len(r.jobs) && queue.Compare(r.jobs[i+1], m.job) < 0; i++ {
		r.jobs[i] = r.jobs[i+1]
	}
	r.jobs[i] = m.job
}

// refuseRun names the jobs of a run that cannot be evaluated.
func (ss *schedds) refuseRun(r *run, err error) {
	for _, job := range r.jobs[r.next:] {
		ss.queue.Refuse(job, err)
	}
	r.jobs = r.jobs[:r.next]
}

func (ss *schedds) waste(job *queue.Job, s *inventory.Slot, refusal *model.Refusal) {
	ss.log.Wasted = append(ss.log.Wasted, model.Waste{Job: job.ID(), Slot: s.Name(), Ad: job.Ad, Refusal: refusal})
}
