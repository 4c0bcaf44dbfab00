package queue

import (
	"math"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/matchmaking/internal/ads"
	"github.com/classads-go/classads/matchmaking/model"
)

// A Schedd is one of the queues that jobs come from.
type Schedd struct {
	Name string
	model.Schedd

	// Running counts the jobs that have a claim, or that the present cycle has matched.
	Running int

	prefix string // of its jobs' ids
}

var nameJob = classad.NewName("JOB")

// ScopeOfStart returns the ad in which the schedd's Start is evaluated for a job.
func (s *Schedd) ScopeOfStart(job *classad.Ad) *classad.Ad {
	return classad.NewAd(ads.Attr(nameJob, classad.Nested(job).Expr()))
}

// CheckRoom returns nil if the schedd may run one more job.
func (s *Schedd) CheckRoom() *model.Refusal {
	if !s.IsFull() {
		return nil
	}
	return &model.Refusal{Cause: model.ScheddFull, Name: s.Name, Have: model.AmountOf(float64(*s.MaxRunning))}
}

// Room returns how many more jobs the schedd may run.
func (s *Schedd) Room() int {
	if s.MaxRunning == nil {
		return math.MaxInt
	}
	return max(*s.MaxRunning-s.Running, 0)
}

// IsFull reports whether the schedd runs as many jobs as it may.
func (s *Schedd) IsFull() bool { return s.Room() == 0 }

// holds returns why the schedd holds or removes an idle job, or nil.
func (s *Schedd) holds(job *ads.Fields) *model.Refusal {
	for _, name := range [...]classad.Name{ads.PeriodicHold, ads.PeriodicRemove} {
		if job.Flag(name) {
			return &model.Refusal{Cause: model.Held, Name: name.String()}
		}
	}
	for _, hold := range s.Holds {
		if job.Eval(hold.Expr, nil).IsTrue() {
			return &model.Refusal{Cause: model.Held, Name: hold.Name.String()}
		}
	}
	return nil
}

// withholds returns why the schedd does not offer an idle job, or nil if it does.
func (s *Schedd) withholds(job *ads.Fields, evaluator *ads.Evaluator) *model.Refusal {
	if job.Int(ads.JobCoolDownExpiration, 0) > max(evaluator.Now().Unix(), 0) {
		return &model.Refusal{Cause: model.NotOffered, Name: ads.JobCoolDownExpiration.String()}
	}
	if !s.Start.IsZero() && job.Int(ads.JobUniverse, ads.UniverseVanilla) == ads.UniverseVanilla {
		// It is undefined where it needs a slot, and the job is then offered.
		scope := evaluator.Fields(s.ScopeOfStart(job.Ad))
		if start, ok := scope.Eval(s.Start, nil).Number(); ok && start == 0 {
			return &model.Refusal{Cause: model.NotOffered, Name: "START_VANILLA_UNIVERSE"}
		}
	}
	return nil
}
