package queue

import (
	"fmt"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/matchmaking/internal/account"
	"github.com/classads-go/classads/matchmaking/internal/ads"
	"github.com/classads-go/classads/matchmaking/internal/exprs"
)

// A Request is one attempt to find a slot for a job. It may be copied.
type Request struct {
	Job *Job

	// Serial tells attempts apart. Later ones have higher numbers.
	Serial int64

	// IdleOnly keeps the job from preempting.
	IdleOnly bool

	// Limits are the job's concurrency limits, if they are the same on every slot.
	Limits     account.Limits
	LimitsVary bool

	// Custom are the job's requests for resources other than the standard ones.
	Custom []classad.Name

	// Fault is set once the job's ad has proved unusable.
	Fault error

	// Visible is the job's ad, or as much of it as the matchmaker is to see.
	Visible *classad.Ad

	standing     standing
	withStanding *classad.Ad // Visible with the standing, once asked for
}

// Start makes r an attempt in which the job knows nothing of its submitter.
func (r *Request) Start(job *Job, serial int64) {
	*r = Request{Job: job, Serial: serial, Visible: job.Ad}
	x, given := job.Ad.Get(ads.ConcurrencyLimits)
	r.LimitsVary = !x.IsConstant()
	if !given || r.LimitsVary || exprs.IsUndefined(x) {
		return
	}
	if list, ok := exprs.Text(x); ok {
		r.Limits, r.Fault = account.ParseLimits(list)
	} else {
		r.Fault = fmt.Errorf("ConcurrencyLimits is %s, not a string", exprs.Show(x))
	}
}

// TellStanding tells the job how its submitter stands during the turn of the given group.
func (r *Request) TellStanding(ledger *account.Ledger, negotiating *account.Group) {
	s := r.Job.Submitter
	r.standing = standing{
		submitter: s, negotiating: negotiating, grouped: ledger.HasGroups(),
		priority: s.Priority(), usage: s.Usage(), groupUsage: s.Group.Usage(), groupQuota: s.Group.OwnQuota(),
	}
}

// HasStanding reports whether the job has been told its standing.
func (r *Request) HasStanding() bool { return r.standing.submitter != nil }

// Get returns a job attribute as evaluation would find it, before any slot's policy
// has replaced a request.
func (r *Request) Get(name classad.Name) (classad.Expr, bool) {
	if MayBeStanding(name) {
		if v, ok := r.standing.value(name); ok {
			return v.Expr(), true
		}
	}
	return r.Visible.Get(name)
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
	r.withStanding = r.Visible
	if len(attrs) > 0 {
		r.withStanding = r.Visible.With(attrs...)
	}
	return r.withStanding
}
