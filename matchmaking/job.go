package matchmaking

import (
	"cmp"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/classads-go/classads/classad"
)

// The values of JobStatus and JobUniverse that matter here.
const (
	statusIdle    = 1
	statusRunning = 2

	universeScheduler = 7
	universeGrid      = 9
	universeParallel  = 11
	universeLocal     = 12
)

// ErrDuplicate is wrapped by the error for a slot name or job id that is taken.
var ErrDuplicate = errors.New("duplicate")

type job struct {
	ad            *classad.Ad
	cluster, proc int64  // -1 if absent
	name          string // the id, if it is not cluster.proc
	priority      int64
	submitter     *submitter

	// In a cycle:
	position int // in the input
	claim    *claim
	settled  bool // not to be tried again
	fault    error
}

// JobID returns the id by which results name a job: ClusterId.ProcId, or failing
// that its GlobalJobId or its Name. It is "" if the ad has none of them.
func JobID(job *classad.Ad) string {
	cluster, proc, name := identify(func(name classad.Name) classad.Value { return literal(job, name) })
	return cmp.Or(name, formatJobID(cluster, proc))
}

func identify(value func(classad.Name) classad.Value) (cluster, proc int64, name string) {
	if cluster, ok := value(nameClusterID).Int(); ok && cluster >= 0 {
		proc, _ := value(nameProcID).Int()
		return cluster, proc, ""
	}
	global, _ := value(nameGlobalJobID).Text()
	name, _ = value(nameName).Text()
	return -1, -1, cmp.Or(global, name)
}

func formatJobID(cluster, proc int64) string {
	if cluster < 0 {
		return ""
	}
	var buf [41]byte
	return string(strconv.AppendInt(append(strconv.AppendInt(buf[:0], cluster, 10), '.'), proc, 10))
}

func (j *job) id() string {
	if j.name != "" {
		return j.name
	}
	return formatJobID(j.cluster, j.proc)
}

// readJob returns the job, and the name of its submitter.
func (m *matcher) readJob(fields *record) (job, string) {
	j := job{ad: fields.ad, priority: fields.integer(nameJobPrio, 0)}
	j.cluster, j.proc, j.name = identify(fields.value)

	user, group := fields.text(nameUser, nameOwner), fields.text(nameAccountingGroup)
	if group == "" {
		return j, m.qualify(user, "")
	}
	return j, m.qualify(group, user)
}

// qualify gives name the domain of user, or the policy's, unless it has one.
func (m *matcher) qualify(name, user string) string {
	if strings.Contains(name, "@") {
		return name
	}
	domain := m.policy.Shares.Domain
	if at := strings.LastIndexByte(user, '@'); at >= 0 {
		domain = user[at+1:]
	}
	if domain == "" {
		return name
	}
	return name + "@" + domain
}

// A request is one attempt to find a slot for a job.
type request struct {
	job      *job
	standing standing
	added    []classad.Attr // the standing as attributes, once asked for
	dressed  *classad.Ad    // the job with them, once asked for
	kind     *kind
	fault    error
	debt     int64
}

// A standing is what the matchmaker tells a job about its submitter. The zero
// standing tells it nothing, as when a schedd or a startd evaluates it.
type standing struct {
	submitter   *submitter
	priority    float64
	usage       float64
	grouped     bool
	groupUsage  float64
	groupQuota  float64
	negotiating *group
}

// newRequest starts an attempt during the turn of the given group.
func (m *matcher) newRequest(j *job, negotiating *group) request {
	m.moment[onRequest]++
	s := j.submitter
	return request{job: j, standing: standing{
		submitter:   s,
		priority:    s.priority(),
		usage:       s.usage.float,
		grouped:     m.ledger.hasGroups(),
		groupUsage:  s.group.usage.float,
		groupQuota:  s.group.quota,
		negotiating: negotiating,
	}}
}

func (r *request) standingAttrs() []classad.Attr {
	s := &r.standing
	if r.added != nil || s.submitter == nil {
		return r.added
	}
	r.added = append(make([]classad.Attr, 0, 9),
		attr(nameSubmitterName, text(s.submitter.name)),
		attr(nameSubmitterPrio, float(s.priority)),
		attr(nameSubmittorPrio, float(s.priority)),
		attr(nameSubmitterInUse, float(s.usage)),
		attr(nameSubmitterNegotiating, text(s.negotiating.Name)),
		attr(nameSubmitterAutoregroup, boolean(s.negotiating.parent == nil && s.negotiating.Autoregroup)),
	)
	if s.grouped {
		r.added = append(r.added,
			attr(nameSubmitterGroup, text(s.submitter.group.Name)),
			attr(nameSubmitterGroupInUse, float(s.groupUsage)),
			attr(nameSubmitterGroupQuota, float(s.groupQuota)),
		)
	}
	return r.added
}

func (r *request) adWithStanding() *classad.Ad {
	if r.dressed == nil {
		r.dressed = r.job.ad.With(r.standingAttrs()...)
	}
	return r.dressed
}

// get returns a job attribute as evaluation would find it, before any rewrite.
func (r *request) get(name classad.Name, maybeStanding bool) (classad.Expr, bool) {
	if maybeStanding {
		for _, a := range r.standingAttrs() {
			if a.Name.Equal(name) {
				return a.Expr, true
			}
		}
	}
	return r.job.ad.Get(name)
}

func outOfRange(what string, f float64) error {
	return fmt.Errorf("%s is %v; it must be from 0 to %v", what, f, float64(MaxAmount))
}
