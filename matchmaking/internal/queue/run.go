package queue

import "slices"

// A Kind is the jobs that matching cannot tell apart.
type Kind struct {
	// Number counts the kinds of a queue from 0.
	Number int

	// Limits are their concurrency limits in lower case, if those are a plain string.
	Limits string

	// Indirect says that some expression may reach an attribute without naming it, and so
	// tell the jobs apart after all. IndirectItself says that one of the jobs' own may.
	Indirect, IndirectItself bool

	// RejectedIn is for the dealer, to note when it last found the kind no slot.
	RejectedIn int
}

// A Run is consecutive jobs of a line that are of one kind.
type Run struct {
	Line *Line
	Kind *Kind // nil if the queue does not sort jobs into kinds

	// Excluded is that of all its jobs.
	Excluded bool

	// Sample is the first job that the run had. It may have left since.
	Sample *Job

	index int  // in Line.Runs
	low   *Job // comes after every job of the earlier runs, and before or among this one's

	// The jobs before next have left.
	jobs []*Job
	next int

	// before is what Jobs gave when the turn takenIn began.
	before  []*Job
	takenIn int
}

// newRun returns an empty run for jobs like the given one.
func newRun(job *Job, kind *Kind) *Run {
	return &Run{Line: job.Line, Kind: kind, Excluded: job.Excluded, Sample: job, low: job}
}

// Jobs returns the jobs that wait, in order.
func (r *Run) Jobs() []*Job { return r.jobs[r.next:] }

// IsEmpty reports whether all the jobs have left.
func (r *Run) IsEmpty() bool { return r.next == len(r.jobs) }

// JobsAt returns the jobs that waited when the present turn began.
func (r *Run) JobsAt(turn int) []*Job {
	if r.takenIn == turn {
		return r.before
	}
	return r.Jobs()
}

// Take settles the first job during a turn, or outside any if turn is 0, and returns it.
func (r *Run) Take(turn int) *Job {
	if r.takenIn != turn {
		r.takenIn, r.before = turn, r.Jobs()
	}
	job := r.jobs[r.next]
	r.next++
	r.Line.idle--
	job.Settled = true
	return job
}

// PutBack makes a job of the run's kind wait in it. No turn may be under way.
func (r *Run) PutBack(job *Job) {
	at, _ := slices.BinarySearchFunc(r.Jobs(), job, Compare)
	if r.next > 0 && at <= len(r.Jobs())/2 {
		copy(r.jobs[r.next-1:], r.Jobs()[:at])
		r.next--
		r.jobs[r.next+at] = job
	} else {
		r.jobs = slices.Insert(r.jobs, r.next+at, job)
	}
	if Compare(job, r.low) < 0 {
		r.low = job
	}
	job.Settled = false
	r.Line.idle++
	r.Line.first = min(r.Line.first, r.index)
}

// remove takes out a job that waits in the run.
func (r *Run) remove(job *Job) {
	at, _ := slices.BinarySearchFunc(r.Jobs(), job, Compare)
	if at <= len(r.Jobs())/2 {
		copy(r.jobs[r.next+1:], r.Jobs()[:at])
		r.next++
	} else {
		r.jobs = slices.Delete(r.jobs, r.next+at, r.next+at+1)
	}
	job.Settled = true
	r.Line.idle--
}

// DropSettled takes out jobs that were settled where they stood, given how many there are.
func (r *Run) DropSettled(count int) {
	r.Line.idle -= count
	for count > 0 && r.jobs[r.next].Settled {
		r.next++
		count--
	}
	if count > 0 {
		r.jobs, r.next = slices.DeleteFunc(r.Jobs(), func(j *Job) bool { return j.Settled }), 0
	}
}
