package judge

import (
	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/internal/rawad"
	"github.com/classads-go/classads/matchmaking/internal/account"
	"github.com/classads-go/classads/matchmaking/internal/ads"
	"github.com/classads-go/classads/matchmaking/internal/exprs"
	"github.com/classads-go/classads/matchmaking/internal/queue"
	"github.com/classads-go/classads/matchmaking/model"
)

// Request starts an attempt during the turn of the given group. ad is the job's, or as
// much of it as the matchmaker is to see.
func (j *Judge) Request(r *queue.Request, job *queue.Job, ad *classad.Ad, negotiating *account.Group) {
	j.BareRequest(r, job)
	r.Visible = ad
	r.TellStanding(j.ledger, negotiating)
	if !j.rules.TrustsRequirements {
		r.Custom = j.customRequests(ad)
	}
	if r.Fault == nil {
		j.checkRequests(r)
	}
}

// customRequests returns the names of a job's requests for resources that are not standard.
func (j *Judge) customRequests(job *classad.Ad) []classad.Name {
	if !rawad.SharesNames(job, j.lastJob) {
		j.custom = nil
		for name := range job.All() {
			if ads.CustomResource(name) != "" {
				j.custom = append(j.custom, name)
			}
		}
	}
	j.lastJob = job
	return j.custom
}

// BareRequest starts an attempt in which the job knows nothing of its submitter.
func (j *Judge) BareRequest(r *queue.Request, job *queue.Job) {
	j.requests++
	r.Start(job, j.requests)
}

// checkRequests finds a fault in a job that asks for an amount that there cannot be.
func (j *Judge) checkRequests(r *queue.Request) {
	p := &j.measuring
	p.openAlone(j, r, noSlot)
	p.blames = true
	for _, resource := range ads.StandardResources {
		if amount, ok := p.Attr(JobSide, resource.Request).Number(); ok && !ads.InRange(amount) {
			r.Fault = ads.OutOfRange(resource.Request.String(), amount)
			return
		}
	}
}

// Admit returns nil if the job may look for a slot at all.
func (j *Judge) Admit(r *queue.Request) *model.Refusal {
	if r.Fault != nil {
		return &model.Refusal{Cause: model.BadJob, Err: r.Fault}
	}
	return j.ledger.CheckLimits(r.Limits)
}

// ReadsStanding reports whether any evaluation so far has read a job's standing.
func (j *Judge) ReadsStanding() bool { return j.readsStanding }

// Clauses returns the operands of && in the job's Requirements.
func (j *Judge) Clauses(r *queue.Request) []classad.Expr {
	if x, _ := r.Visible.Get(ads.Requirements); !x.Identical(j.requirements) {
		j.requirements, j.clauses = x, exprs.AppendTerms(j.clauses[:0], x, classad.OpAnd)
	}
	return j.clauses
}
