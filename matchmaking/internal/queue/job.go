// Package queue reads job ads: who owns each job, which schedd has it, whether it
// is offered for matching, and in what order.
package queue

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/matchmaking/internal/account"
	"github.com/classads-go/classads/matchmaking/internal/ads"
	"github.com/classads-go/classads/matchmaking/model"
)

// A Job is a job that wants a slot.
type Job struct {
	Ad        *classad.Ad
	Submitter *account.Submitter
	Schedd    *Schedd // nil for a job that is in no queue
	Line      *Line   // likewise
	Position  int     // among the ads that were given

	// Withheld, if set, is why the job is not matched at all.
	Withheld *model.Refusal

	// Excluded says that the policy's JobConstraint leaves it out.
	Excluded bool

	// Settled says that it waits in no line: it has a slot, or is withheld.
	Settled bool

	// PassedIn is for the dealer, to note the last cycle that gave the job up.
	PassedIn int32

	cluster, proc int64  // -1 if absent
	name          string // the id, if it is not cluster.proc
	priority      priority
}

// A priority is PreJobPrio1, PreJobPrio2, JobPrio, PostJobPrio1 and PostJobPrio2.
type priority [5]int64

const jobPrioIndex = 2

// Lone reads a job that is in no queue.
func Lone(fields *ads.Fields, ledger *account.Ledger) *Job {
	j := &Job{Ad: fields.Ad, Submitter: ledger.Submitter(submitterOf(fields, ledger, ""))}
	j.cluster, j.proc, j.name = identify(fields.Value)
	return j
}

// PlainID returns ClusterId.ProcId, or failing that the GlobalJobId or the Name,
// where the ad has them written out.
func PlainID(job *classad.Ad) string {
	var j Job
	j.cluster, j.proc, j.name = identify(func(name classad.Name) classad.Value { return ads.Literal(job, name) })
	return j.ID()
}

func identify(value func(classad.Name) classad.Value) (cluster, proc int64, name string) {
	if cluster, ok := value(ads.ClusterID).Int(); ok && cluster >= 0 {
		proc, _ := value(ads.ProcID).Int()
		return cluster, proc, ""
	}
	global, _ := value(ads.GlobalJobID).Text()
	name, _ = value(ads.Name).Text()
	return -1, -1, cmp.Or(global, name)
}

// ID returns the name by which results know the job. Where a queue has several
// schedds, it starts with the schedd's.
func (j *Job) ID() string {
	if j.name == "" && j.Schedd != nil {
		return j.Schedd.prefix + j.LocalID()
	}
	return j.LocalID()
}

// LocalID returns the name by which the job's own schedd knows it.
func (j *Job) LocalID() string {
	if j.name != "" || j.cluster < 0 {
		return j.name
	}
	var buf [41]byte
	id := strconv.AppendInt(buf[:0], j.cluster, 10)
	id = append(id, '.')
	return string(strconv.AppendInt(id, j.proc, 10))
}

// HasID reports whether the job's ad gives it an id.
func (j *Job) HasID() bool { return j.name == "" || j.name != positionID(j.Position) }

// IsRefused reports whether the job's ad has proved unusable.
func (j *Job) IsRefused() bool { return j.Withheld != nil && j.Withheld.Cause == model.BadJob }

// Prio returns the job's JobPrio.
func (j *Job) Prio() int64 { return j.priority[jobPrioIndex] }

// Compare orders the jobs of one submitter: the highest priorities first, and then by id.
func Compare(a, b *Job) int {
	switch {
	case a.priority != b.priority:
		return slices.Compare(b.priority[:], a.priority[:])
	case a.cluster != b.cluster:
		return cmp.Compare(a.cluster, b.cluster)
	case a.proc != b.proc:
		return cmp.Compare(a.proc, b.proc)
	}
	return cmp.Compare(a.Position, b.Position)
}

func readPriority(fields *ads.Fields) priority {
	return priority{
		fields.Int(ads.PreJobPrio1, 0), fields.Int(ads.PreJobPrio2, 0), fields.Int(ads.JobPrio, 0),
		fields.Int(ads.PostJobPrio1, 0), fields.Int(ads.PostJobPrio2, 0),
	}
}

// submitterOf returns the name of the job's submitter. A domain that is not ""
// replaces its own.
func submitterOf(fields *ads.Fields, ledger *account.Ledger, domain string) string {
	user := fields.Text(ads.User, ads.Owner)
	name := cmp.Or(fields.Text(ads.AccountingGroup), user)
	if domain == "" {
		return ledger.Qualify(name, user)
	}
	if at := strings.LastIndexByte(name, '@'); at >= 0 {
		name = name[:at]
	}
	return name + "@" + domain
}

// ScheddOf returns the schedd that a GlobalJobId such as "ap1#12.0#1783286400"
// names, or "".
func ScheddOf(globalJobID string) string {
	schedd, _, ok := strings.Cut(globalJobID, "#")
	if !ok {
		return ""
	}
	return schedd
}

// QualifiedID returns the id of a job among those of several schedds.
func QualifiedID(schedd, localID string) string {
	if schedd == "" {
		return localID
	}
	return schedd + "#" + localID
}
