package explain

import (
	"errors"
	"fmt"
	"strings"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/matchmaking"
	"github.com/classads-go/classads/matchmaking/internal/exprs"
)

// ErrUnknownJob is wrapped by the error for a job that is not in the queue.
var ErrUnknownJob = errors.New("no such job")

// The values of JobStatus.
const (
	statusIdle = iota + 1
	statusRunning
	statusRemoved
	statusCompleted
	statusHeld
	statusTransferring
	statusSuspended
)

func statusOf(job *classad.Ad) int64 {
	if status, ok := exprs.Literal(job, "JobStatus").Int(); ok {
		return status
	}
	return statusIdle
}

func globalID(job *classad.Ad) string {
	id, _ := exprs.Literal(job, "GlobalJobId").Text()
	return id
}

// findJob returns a job's position in the queue, and the id that results give it.
func findJob(jobs []*classad.Ad, name string) (position int, id string, err error) {
	ids := matchmaking.State{Jobs: jobs}.JobIDs()
	idAt := func(i int) string { return ids[i] }
	inCluster := -1
	for i, job := range jobs {
		switch id := idAt(i); {
		case id == name:
			return i, id, nil
		case name != "" && globalID(job) == name:
			return i, id, nil
		case strings.HasPrefix(id, name+".") && (inCluster < 0 || statusOf(job) == statusIdle && statusOf(jobs[inCluster]) != statusIdle):
			inCluster = i
		}
	}
	switch {
	case inCluster >= 0:
		return inCluster, idAt(inCluster), nil
	case len(jobs) == 0:
		return 0, "", fmt.Errorf("%w: %s; the queue is empty", ErrUnknownJob, name)
	case len(jobs) == 1:
		return 0, "", fmt.Errorf("%w: %s; the only job is %s", ErrUnknownJob, name, idAt(0))
	}
	return 0, "", fmt.Errorf("%w: %s; the queue has %d, from %s to %s", ErrUnknownJob, name, len(jobs), idAt(0), idAt(len(jobs)-1))
}

func inOneCluster(a, b *classad.Ad) bool {
	cluster := exprs.Literal(a, "ClusterId")
	return !isUndefined(cluster) && exprs.Literal(b, "ClusterId").Equal(cluster)
}

// idleInCluster returns the ids of the job and of the idle jobs in its cluster.
func (w world) idleInCluster() map[string]bool {
	ids := map[string]bool{w.id: true}
	for _, job := range w.state.Jobs {
		if inOneCluster(w.job(), job) && statusOf(job) == statusIdle {
			ids[matchmaking.JobID(job)] = true
		}
	}
	return ids
}

// host returns " on SLOT" for a running job, if the ads say which.
func (w world) host() string {
	if host, ok := exprs.Literal(w.job(), "RemoteHost").Text(); ok {
		return " on " + host
	}
	for _, slot := range w.state.Slots {
		if id, _ := exprs.Literal(slot, "JobId").Text(); id == w.id {
			return " on " + slotName(slot)
		}
	}
	return ""
}

// whyIgnored words why a job takes no part in a cycle.
func (w world) whyIgnored() string {
	states := map[int64]string{
		statusRemoved: "it has been removed", statusCompleted: "it has completed",
		statusTransferring: "it has run, and is transferring its output", statusSuspended: "it has a slot, and is suspended",
	}
	universes := map[int64]string{7: "scheduler", 9: "grid", 12: "local"}
	universe, _ := exprs.Literal(w.job(), "JobUniverse").Int()
	switch status := statusOf(w.job()); {
	case states[status] != "":
		return states[status]
	case status != statusIdle:
		return fmt.Sprintf("its JobStatus is %d", status)
	case universes[universe] != "":
		return "a " + universes[universe] + " universe job needs no slot"
	}
	return fmt.Sprintf("it does not satisfy NEGOTIATOR_JOB_CONSTRAINT, %s", quoted(w.policy.JobConstraint))
}
