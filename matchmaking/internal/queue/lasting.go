package queue

import "github.com/classads-go/classads/classad"

// This file is for a queue that is [Rules.Lasting]. Its functions are called between cycles.

// Offer puts a job in line with the ad that it has by now, unless its schedd withholds it. It
// returns the job that then stands for it: runs and claims may still hold the old one.
func (q *Queue) Offer(job *Job, ad *classad.Ad) *Job {
	if ad != job.Ad {
		job = new(*job)
		job.Ad = ad
	}
	fields := q.evaluator.Fields(ad)
	job.Excluded = !fields.Eval(q.policy.JobConstraint, nil).IsTrue()
	job.Withheld = job.Schedd.withholds(&fields, q.evaluator)
	if job.Withheld == nil {
		q.enter(job)
	}
	return job
}

// Withdraw takes a job out of its line, if it is there.
func (q *Queue) Withdraw(job *Job) {
	if l := job.Line; !job.Settled {
		l.Runs[l.runAt(job)].remove(job)
	}
}

// CountRunning notes that a job has a claim, and takes up room on its schedd.
func (j *Job) CountRunning() {
	j.Schedd.Running++
	j.Line.running++
}

// CountStopped undoes [Job.CountRunning].
func (j *Job) CountStopped() {
	j.Schedd.Running--
	j.Line.running--
}
