package explain

import (
	"errors"
	"fmt"
	"strings"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/internal/words"
	"github.com/classads-go/classads/matchmaking/internal/ads"
	"github.com/classads-go/classads/matchmaking/internal/exprs"
	"github.com/classads-go/classads/matchmaking/internal/queue"
)

// The error for a job that cannot be found wraps one of these.
var (
	ErrUnknownJob   = errors.New("no such job")
	ErrAmbiguousJob = errors.New("several schedds have that job")
)

func statusOf(job *classad.Ad) int64 {
	if status, ok := ads.Literal(job, ads.JobStatus).Int(); ok {
		return status
	}
	return ads.StatusIdle
}

func globalID(job *classad.Ad) string {
	id, _ := ads.Literal(job, ads.GlobalJobID).Text()
	return id
}

// scheddOf returns the name of the schedd that a job is queued on, or "".
func scheddOf(job *classad.Ad) string { return queue.ScheddOf(globalID(job)) }

// findJob returns the position of the job that a name stands for.
func findJob(jobs []*classad.Ad, ids []string, name string) (int, error) {
	var choices []int // one for each schedd
	choiceOf := map[string]int{}
	isOrStarts := func(id string) bool {
		rest, ok := strings.CutPrefix(id, name)
		return ok && (rest == "" || rest[0] == '.')
	}
	for i, id := range ids {
		if id == name || name != "" && globalID(jobs[i]) == name {
			return i, nil
		}
		mark := strings.LastIndexByte(id, '#')
		schedd, local := id[:mark+1], id[mark+1:]
		namesSchedd := len(name) > len(schedd) && isOrStarts(id)
		// A job with no id is named for its position, as in #3, and has no cluster.
		if schedd == "#" || !isOrStarts(local) && !namesSchedd {
			continue
		}
		at, known := choiceOf[schedd]
		if !known {
			choiceOf[schedd] = len(choices)
			choices = append(choices, i)
		} else if statusOf(jobs[i]) == ads.StatusIdle && statusOf(jobs[choices[at]]) != ads.StatusIdle {
			choices[at] = i
		}
	}
	switch {
	case len(choices) == 1:
		return choices[0], nil
	case len(choices) > 1:
		var names []string
		for _, i := range choices {
			names = append(names, ids[i])
		}
		return 0, fmt.Errorf("%w: %s; name one of %s", ErrAmbiguousJob, name, words.List(names))
	case len(jobs) == 0:
		return 0, fmt.Errorf("%w: %s; the queue is empty", ErrUnknownJob, name)
	case len(jobs) == 1:
		return 0, fmt.Errorf("%w: %s; the only job is %s", ErrUnknownJob, name, ids[0])
	}
	return 0, fmt.Errorf("%w: %s; the queue has %d, from %s to %s",
		ErrUnknownJob, name, len(jobs), ids[0], ids[len(ids)-1])
}

func inOneCluster(a, b *classad.Ad) bool {
	cluster := ads.Literal(a, ads.ClusterID)
	return !isUndefined(cluster) && ads.Literal(b, ads.ClusterID).Equal(cluster) && scheddOf(a) == scheddOf(b)
}

// idleInCluster returns the ids of the job and of the idle jobs in its cluster.
func (w world) idleInCluster() map[string]bool {
	idle := map[string]bool{w.id: true}
	for i, job := range w.state.Jobs {
		if inOneCluster(w.job(), job) && statusOf(job) == ads.StatusIdle {
			idle[w.ids[i]] = true
		}
	}
	return idle
}

// host returns " on SLOT" for a running job, if the ads say which.
func (w world) host() string {
	if host, ok := exprs.Literal(w.job(), "RemoteHost").Text(); ok {
		return " on " + host
	}
	for _, slot := range w.state.Slots {
		id, _ := exprs.Literal(slot, "JobId").Text()
		if global := globalID(slot); id == w.id || global != "" && global == globalID(w.job()) {
			return " on " + slotName(slot)
		}
	}
	return ""
}

// whyIgnored words why a job takes no part in a cycle.
func (w world) whyIgnored() string {
	const transferring, suspended = 6, 7
	states := map[int64]string{
		ads.StatusRemoved:   "it has been removed",
		ads.StatusCompleted: "it has completed",
		transferring:        "it has run, and is transferring its output",
		suspended:           "it has a slot, and is suspended",
	}
	universes := map[int64]string{
		ads.UniverseScheduler: "scheduler", ads.UniverseGrid: "grid", ads.UniverseLocal: "local",
	}
	universe, _ := ads.Literal(w.job(), ads.JobUniverse).Int()
	switch status := statusOf(w.job()); {
	case states[status] != "":
		return states[status]
	case status != ads.StatusIdle:
		return fmt.Sprintf("its JobStatus is %d", status)
	case universes[universe] != "":
		return "a " + universes[universe] + " universe job needs no slot"
	}
	return fmt.Sprintf("it does not satisfy NEGOTIATOR_JOB_CONSTRAINT, %s", quoted(w.policy.JobConstraint))
}
