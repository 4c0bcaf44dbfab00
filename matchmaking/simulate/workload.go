package simulate

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/matchmaking/internal/ads"
	"github.com/classads-go/classads/matchmaking/internal/exprs"
	"github.com/classads-go/classads/matchmaking/internal/queue"
	"github.com/classads-go/classads/matchmaking/simulate/internal/lull"
)

// Start returns the time at which the simulation starts. That is the Now of its Trial or, if
// that is zero, the first QDate where all the jobs have finished, and else the present.
func (s Simulation) Start() time.Time {
	if !s.Trial.Now.IsZero() {
		return s.Trial.Now.Truncate(time.Second)
	}
	start := time.Now().Unix()
	if s.isReplay() {
		for _, ad := range s.Trial.State.Jobs {
			start = min(start, cmp.Or(dateOf(ad, qDate), start))
		}
	}
	return time.Unix(start, 0)
}

// isReplay reports whether the jobs that were given as ads are a history.
func (s Simulation) isReplay() bool {
	jobs := s.Trial.State.Jobs
	return len(jobs) > 0 && !slices.ContainsFunc(jobs, func(ad *classad.Ad) bool { return !hasFinished(ad) })
}

// dateOf returns an attribute that is a time or a count, or 0.
func dateOf(ad *classad.Ad, name classad.Name) int64 {
	return int64(min(max(ads.NumberOrZero(ads.Literal(ad, name)), 0), maxSeconds))
}

func statusOf(ad *classad.Ad) int64 { return dateOf(ad, ads.JobStatus) }

func hasFinished(ad *classad.Ad) bool {
	status := statusOf(ad)
	return status == ads.StatusCompleted || status == ads.StatusRemoved || dateOf(ad, completionDate) > 0
}

// firstStatus returns the status with which a job joins the simulation.
func firstStatus(ad *classad.Ad) Status {
	switch status := statusOf(ad); {
	case hasFinished(ad):
		return Idle
	case status == ads.StatusHeld:
		return Held
	case status == ads.StatusRunning, status == statusTransferringOutput, status == statusSuspended:
		return Running
	}
	return Idle
}

// A workload works out when each job arrives and how long it runs.
type workload struct {
	*engine
	runtime classad.Expr

	// overrides says that runtime mentions SimulatedRuntime, and so comes before it.
	overrides bool

	// arrived has the time of the last arrival of each cluster that has a rate.
	arrived map[cluster]float64
}

type cluster struct {
	schedd *queue.Schedd
	id     int64
}

func newWorkload(e *engine, runtime classad.Expr) *workload {
	overrides := exprs.Mentions(runtime, simulatedRuntime.Lower())
	return &workload{engine: e, runtime: runtime, overrides: overrides, arrived: map[cluster]float64{}}
}

func (w *workload) plan(j *job) error {
	fields := w.pool.Evaluator.Fields(j.Ad)
	if firstStatus(j.Ad) != Running {
		if err := w.planArrival(j, &fields); err != nil {
			return err
		}
	}
	given, source := fields.Value(simulatedRuntime), simulatedRuntime.String()
	if w.overrides || given.Kind() == classad.UndefinedKind {
		given, source = fields.Eval(w.runtime, nil), exprs.Show(w.runtime)
	}
	switch seconds, ok := secondsIn(given); {
	case ok:
		j.runtime = seconds
		return nil
	case given.Kind() == classad.UndefinedKind && hasFinished(j.Ad) && replay(j):
		return nil
	case given.Kind() == classad.UndefinedKind && w.runtime.IsZero():
		return fmt.Errorf("job %s %w", j.ID, ErrNoRuntime)
	}
	return fmt.Errorf("job %s %w: %s", j.ID, ErrNoRuntime, notSeconds(source, given))
}

func secondsIn(v classad.Value) (int64, bool) {
	seconds, _ := v.Number()
	return int64(math.Round(seconds)), exprs.IsNumber(v) && 0 <= seconds && seconds <= maxSeconds
}

func notSeconds(source string, v classad.Value) string {
	return fmt.Sprintf("%s is %s, not a number of seconds from 0 up", source, exprs.Show(v.Expr()))
}

// planArrival has a job arrive at its QDate, after its delay and, if its cluster has a rate, a
// random time after the last of that.
func (w *workload) planArrival(j *job, fields *ads.Fields) error {
	j.Arrival = max(dateOf(j.Ad, qDate)-w.origin, 0)
	if delay := fields.Value(simulatedDelay); delay.Kind() != classad.UndefinedKind {
		seconds, ok := secondsIn(delay)
		if !ok {
			return fmt.Errorf("job %s: %s", j.ID, notSeconds(simulatedDelay.String(), delay))
		}
		j.Arrival, j.postponed = j.Arrival+seconds, true
	}
	if !exprs.Has(j.Ad, simulatedArrivalRate) {
		return nil
	}
	rate := fields.Number(simulatedArrivalRate, 0)
	if !(rate > 0) {
		shown := exprs.Show(fields.Value(simulatedArrivalRate).Expr())
		return fmt.Errorf("job %s: %s is %s, not a number of jobs an hour above 0", j.ID, simulatedArrivalRate, shown)
	}
	key := cluster{j.entry.Schedd, fields.Int(ads.ClusterID, -1)}
	at := max(w.arrived[key], float64(j.Arrival)) + w.random.ExpFloat64()*hour/rate
	w.arrived[key] = at
	j.Arrival, j.postponed = int64(min(at, maxSeconds)), true
	return nil
}

// replay has a finished job do as it did, and reports whether its ad says how.
func replay(j *job) bool {
	ad := j.Ad
	removed := statusOf(ad) == ads.StatusRemoved
	before := dateOf(ad, lastJobStatus)
	started, ended := dateOf(ad, jobCurrentStartDate), dateOf(ad, completionDate)
	if ended == 0 && (!removed || before == ads.StatusRunning) {
		ended = dateOf(ad, enteredCurrentStatus)
	}
	if removed {
		j.fate = Removed
	}
	if started > 0 && ended >= started {
		j.runtime = ended - started
		return true
	}
	for _, name := range [...]classad.Name{lastRemoteWallClockTime, committedTime} {
		if seconds := dateOf(ad, name); seconds > 0 {
			j.runtime = seconds
			return true
		}
	}
	j.runtime = dateOf(ad, remoteWallClockTime) / max(dateOf(ad, ads.NumJobStarts), 1)
	if removed && j.runtime == 0 && before != ads.StatusHeld {
		// Its owner gave up waiting. Nobody knows how long it would have run.
		j.runtime = lull.Forever
		j.patience = max(dateOf(ad, enteredCurrentStatus)-dateOf(ad, qDate), 1)
	}
	return removed || exprs.Has(ad, remoteWallClockTime)
}

// traces are the attributes that running leaves in a job, and zeroed those of them that a new
// job has too.
var (
	traces = names(`CompletionDate ExitCode ExitSignal ExitStatus HoldReason HoldReasonCode HoldReasonSubCode
		JobCurrentStartDate JobCurrentStartExecutingDate JobLastStartDate JobRunCount JobStartDate LastJobStatus
		LastHoldReasonCode LastMatchTime LastRemoteHost LastRemoteWallClockTime MachineAttrMachine0 MemoryUsage
		NumHolds NumHoldsByReason NumJobMatches NumShadowStarts RemoteHost ResidentSetSize ShadowBday`)
	zeroed = names(`CommittedTime CumulativeSlotTime NumJobCompletions NumJobStarts NumRestarts NumSystemHolds
		RemoteSysCpu RemoteUserCpu RemoteWallClockTime`)
)

func names(list string) []classad.Name {
	var names []classad.Name
	for name := range strings.FieldsSeq(list) {
		names = append(names, classad.NewName(name))
	}
	return names
}

// submitted returns the ad with which a job arrives at a Unix time.
func (j *job) submitted(now int64) *classad.Ad {
	ad := j.Ad
	var attrs []classad.Attr
	if hasFinished(ad) {
		ad = ad.Without(traces...)
		for _, name := range zeroed {
			if exprs.Has(ad, name) {
				attrs = append(attrs, ads.Int(name, 0))
			}
		}
		attrs = append(attrs, ads.Int(ads.JobStatus, ads.StatusIdle), ads.Int(enteredCurrentStatus, now))
	}
	if j.postponed {
		attrs = append(attrs, ads.Int(qDate, now), ads.Int(enteredCurrentStatus, now))
	}
	if len(attrs) == 0 {
		return ad
	}
	return ad.With(attrs...)
}
