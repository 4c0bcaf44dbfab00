package judge

import (
	"fmt"
	"strings"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/matchmaking/internal/account"
	"github.com/classads-go/classads/matchmaking/internal/ads"
	"github.com/classads-go/classads/matchmaking/internal/exprs"
	"github.com/classads-go/classads/matchmaking/internal/queue"
	"github.com/classads-go/classads/matchmaking/model"
)

// A Request is one attempt to find a slot for a job. It may be copied.
type Request struct {
	Job *queue.Job

	// Serial tells attempts apart. Later ones have higher numbers.
	Serial int64

	// IdleOnly keeps the job from preempting.
	IdleOnly bool

	// Limits are the job's concurrency limits, if they are the same on every slot.
	Limits     account.Limits
	limitsVary bool

	// Custom are the job's requests for resources other than the standard ones.
	Custom []classad.Name

	// Fault is set once the job's ad has proved unusable.
	Fault error

	ad           *classad.Ad
	standing     standing
	withStanding *classad.Ad // ad with the standing, once asked for
}

// A standing is what the matchmaker tells a job about its submitter. The zero
// standing tells it nothing, as when a schedd or a startd evaluates it.
type standing struct {
	submitter   *account.Submitter
	negotiating *account.Group
	grouped     bool

	priority, usage        float64
	groupUsage, groupQuota float64
}

// standingNames are the attributes that show a standing.
var standingNames = [...]classad.Name{
	ads.SubmitterName, ads.SubmitterUserPrio, ads.SubmittorPrio, ads.SubmitterUserResourcesInUse,
	ads.SubmitterNegotiatingGroup, ads.SubmitterAutoregroup,
	ads.SubmitterGroup, ads.SubmitterGroupResourcesInUse, ads.SubmitterGroupQuota,
}

// MayBeStanding reports whether a job attribute may be one that the matchmaker adds.
// It is asked of every name that is read, so most are ruled out by their hashes.
func MayBeStanding(name classad.Name) bool {
	return standingBits&bitOf(name) != 0 && strings.HasPrefix(name.Lower(), "submitt")
}

var standingBits = func() (bits uint64) {
	for _, name := range standingNames {
		bits |= bitOf(name)
	}
	return bits
}()

func bitOf(name classad.Name) uint64 { return 1 << (name.Hash() % 64) }

func (s *standing) value(name classad.Name) (classad.Value, bool) {
	if s.submitter == nil {
		return classad.Value{}, false
	}
	switch name.Key() {
	case ads.SubmitterName.Key():
		return classad.String(s.submitter.Name), true
	case ads.SubmitterUserPrio.Key(), ads.SubmittorPrio.Key():
		return classad.Real(s.priority), true
	case ads.SubmitterUserResourcesInUse.Key():
		return classad.Real(s.usage), true
	case ads.SubmitterNegotiatingGroup.Key():
		return classad.String(s.negotiating.Name), true
	case ads.SubmitterAutoregroup.Key():
		return classad.Bool(s.negotiating.Regroups()), true
	case ads.SubmitterGroup.Key():
		return classad.String(s.submitter.Group.Name), s.grouped
	case ads.SubmitterGroupResourcesInUse.Key():
		return classad.Real(s.groupUsage), s.grouped
	case ads.SubmitterGroupQuota.Key():
		return classad.Real(s.groupQuota), s.grouped
	}
	return classad.Value{}, false
}

// Request starts an attempt during the turn of the given group. ad is the job's, or as
// much of it as the matchmaker is to see.
func (j *Judge) Request(r *Request, job *queue.Job, ad *classad.Ad, negotiating *account.Group) {
	j.BareRequest(r, job)
	s := job.Submitter
	r.ad = ad
	r.standing = standing{
		submitter: s, negotiating: negotiating, grouped: j.ledger.HasGroups(),
		priority: s.Priority(), usage: s.Usage(), groupUsage: s.Group.Usage(), groupQuota: s.Group.OwnQuota(),
	}
	if !j.rules.TrustsRequirements {
		r.Custom = j.customRequests(ad)
	}
	if r.Fault == nil {
		j.checkRequests(r)
	}
}

// customRequests returns the names of a job's requests for resources that are not standard.
func (j *Judge) customRequests(job *classad.Ad) []classad.Name {
	if !job.SameNames(j.lastJob) {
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
func (j *Judge) BareRequest(r *Request, job *queue.Job) {
	j.requests++
	*r = Request{Job: job, Serial: j.requests, ad: job.Ad}
	x, given := job.Ad.Get(ads.ConcurrencyLimits)
	r.limitsVary = !x.IsConstant()
	if !given || r.limitsVary || exprs.IsUndefined(x) {
		return
	}
	if list, ok := exprs.Text(x); ok {
		r.Limits, r.Fault = account.ParseLimits(list)
	} else {
		r.Fault = fmt.Errorf("ConcurrencyLimits is %s, not a string", exprs.Show(x))
	}
}

// checkRequests finds a fault in a job that asks for an amount that there cannot be.
func (j *Judge) checkRequests(r *Request) {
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
func (j *Judge) Admit(r *Request) *model.Refusal {
	if r.Fault != nil {
		return &model.Refusal{Cause: model.BadJob, Err: r.Fault}
	}
	return j.ledger.CheckLimits(r.Limits)
}

// Get returns a job attribute as evaluation would find it, before any slot's policy
// has replaced a request.
func (r *Request) Get(name classad.Name) (classad.Expr, bool) {
	if MayBeStanding(name) {
		if v, ok := r.standing.value(name); ok {
			return v.Expr(), true
		}
	}
	return r.ad.Get(name)
}

// Ad returns the job's ad with its standing.
func (r *Request) Ad() *classad.Ad {
	if r.withStanding != nil {
		return r.withStanding
	}
	attrs := make([]classad.Attr, 0, len(standingNames))
	for _, name := range standingNames {
		if v, ok := r.standing.value(name); ok {
			attrs = append(attrs, ads.Attr(name, v.Expr()))
		}
	}
	r.withStanding = r.ad
	if len(attrs) > 0 {
		r.withStanding = r.ad.With(attrs...)
	}
	return r.withStanding
}

// ReadsStanding reports whether any evaluation so far has read a job's standing.
func (j *Judge) ReadsStanding() bool { return j.readsStanding }

// Clauses returns the operands of && in the job's Requirements.
func (j *Judge) Clauses(r *Request) []classad.Expr {
	if x, _ := r.ad.Get(ads.Requirements); !x.Identical(j.requirements) {
		j.requirements, j.clauses = x, exprs.AppendTerms(j.clauses[:0], x, classad.OpAnd)
	}
	return j.clauses
}
