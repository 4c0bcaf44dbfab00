package strict

import (
	"github.com/classads-go/classads/matchmaking/internal/queue"
	"github.com/classads-go/classads/matchmaking/internal/share"
)

// A cursor is how far a party has got through its lines in a round.
type cursor struct {
	lines  []*queue.Line
	round  *share.Round
	places []place
}

// A place is a job in a line. No job leaves its run until the cycle is over.
type place struct {
	line     *queue.Line
	run, job int
}

// runs yields the runs that are offered.
func (c *cursor) runs(yield func(*queue.Run) bool) {
	for _, l := range c.lines {
		for _, r := range l.Runs[l.First():] {
			if !r.Excluded && !yield(r) {
				return
			}
		}
	}
}

func (c *cursor) restart(round *share.Round) {
	c.round, c.places = round, c.places[:0]
	for _, l := range c.lines {
		c.places = append(c.places, place{line: l, run: l.First()})
	}
}

func (p *place) current() (*queue.Run, *queue.Job) {
	run := p.line.Runs[p.run]
	return run, run.Jobs()[p.job]
}

// next returns the place of the first job that is worth trying in any of the lines, or nil.
func (d *Dealer) next(c *cursor) *place {
	var first *place
	var firstJob *queue.Job
	for i := range c.places {
		if job := d.advance(&c.places[i]); job != nil && (first == nil || queue.Compare(job, firstJob) < 0) {
			first, firstJob = &c.places[i], job
		}
	}
	return first
}

// advance moves a place on until it is at a job that is worth trying, and returns that or nil.
func (d *Dealer) advance(p *place) *queue.Job {
	for ; p.run < len(p.line.Runs); p.run, p.job = p.run+1, 0 {
		run := p.line.Runs[p.run]
		if run.Kind != nil && run.Kind.RejectedIn == d.epoch || run.Excluded {
			continue
		}
		for jobs := run.Jobs(); p.job < len(jobs); p.job++ {
			if job := jobs[p.job]; !job.Settled && job.PassedIn != d.cycle {
				return job
			}
		}
	}
	return nil
}
