package queue

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/matchmaking/internal/account"
	"github.com/classads-go/classads/matchmaking/internal/ads"
	"github.com/classads-go/classads/matchmaking/model"
)

// Rules are the ways in which queues may differ.
type Rules struct {
	// MaxRunning is the cap of a schedd that the policy gives none, or 0 for no cap.
	MaxRunning int

	// PlainIDs keeps the schedd's name out of ids, even where there are several.
	PlainIDs bool

	// RunsByPrio ends a run where JobPrio changes, so that it can be offered by itself.
	RunsByPrio bool

	// Lasting is for a queue whose jobs come and go. It reads every job, whatever its status,
	// and puts none in line until [Queue.Offer]. Holding jobs is left to the caller.
	Lasting bool
}

// A Queue is the jobs of all schedds.
type Queue struct {
	// Idle are the jobs that want a slot, in the order of the input.
	Idle []Job

	// Problems name the jobs that were refused.
	Problems []model.Problem

	rules     Rules
	policy    *model.Policy
	ledger    *account.Ledger
	evaluator *ads.Evaluator

	schedds    map[string]*Schedd
	lastSchedd *Schedd

	lines    map[*account.Submitter][]*Line // by schedd
	lastLine *Line
	linedUp  bool
	kindOf   func(job *classad.Ad) *Kind
}

// Read reads job ads, idle and running. It ends early if the evaluator is halted.
func Read(jobs []*classad.Ad, policy *model.Policy, rules Rules, l *account.Ledger, e *ads.Evaluator) *Queue {
	q := &Queue{
		Idle:  make([]Job, 0, len(jobs)),
		rules: rules, policy: policy, ledger: l, evaluator: e,
		schedds: map[string]*Schedd{}, lines: map[*account.Submitter][]*Line{},
		linedUp: rules.Lasting, kindOf: func(*classad.Ad) *Kind { return nil },
	}
	var faults []error
	for position, ad := range jobs {
		e.Spend(ads.StepsPerAd)
		if e.Halted() != nil {
			return q
		}
		if err := q.add(ad, position); err != nil {
			faults = append(faults, make([]error, len(q.Idle)-len(faults))...)
			faults[len(q.Idle)-1] = err
		}
	}
	// A job cannot be named until all the schedds are known.
	for name, s := range q.schedds {
		if q.NamesSchedds() {
			s.prefix = QualifiedID(name, "")
		}
	}
	for i, err := range faults {
		if err != nil {
			q.Refuse(&q.Idle[i], err)
		}
	}
	q.refuseDuplicates()
	return q
}

// NamesSchedds reports whether ids start with the name of a schedd.
func (q *Queue) NamesSchedds() bool { return len(q.schedds) > 1 && !q.rules.PlainIDs }

// IDs returns the id that a cycle gives each of the jobs, whatever its status.
func IDs(jobs []*classad.Ad) []string {
	schedds := make([]string, len(jobs))
	several := false
	for i, ad := range jobs {
		global, _ := ads.Literal(ad, ads.GlobalJobID).Text()
		schedds[i] = ScheddOf(global)
		several = several || schedds[i] != schedds[0]
	}
	ids := make([]string, len(jobs))
	for i, ad := range jobs {
		ids[i] = PlainID(ad)
		_, numbered := ads.Literal(ad, ads.ClusterID).Int()
		switch {
		case ids[i] == "":
			ids[i] = positionID(i)
		case several && numbered:
			ids[i] = QualifiedID(schedds[i], ids[i])
		}
	}
	return ids
}

// positionID names a job that has no id.
func positionID(position int) string { return "#" + strconv.Itoa(position+1) }

// add enters a job. An error says what is wrong with the last of q.Idle.
func (q *Queue) add(ad *classad.Ad, position int) error {
	fields := q.evaluator.Fields(ad)
	schedd := q.scheddNamed(ScheddOf(fields.Text(ads.GlobalJobID)))
	status := fields.Int(ads.JobStatus, ads.StatusIdle)
	if q.rules.Lasting {
		status = ads.StatusIdle
	}
	if status != ads.StatusIdle && status != ads.StatusRunning && fields.Err == nil {
		return nil
	}
	submitter := q.ledger.Submitter(submitterOf(&fields, q.ledger, schedd.Domain))
	universe := fields.Int(ads.JobUniverse, 0)
	needsSlot := universe != ads.UniverseScheduler && universe != ads.UniverseGrid && universe != ads.UniverseLocal
	if status == ads.StatusRunning {
		q.lineOf(submitter, schedd).running++
		if needsSlot {
			schedd.Running++
		}
		return nil
	}

	j := Job{Ad: ad, Submitter: submitter, Schedd: schedd, Position: position, priority: readPriority(&fields)}
	j.cluster, j.proc, j.name = identify(fields.Value)
	if j.cluster < 0 && j.name == "" {
		j.name = positionID(position)
	}
	j.Line = q.lineOf(submitter, schedd)
	j.Excluded = !fields.Eval(q.policy.JobConstraint, nil).IsTrue()
	if !q.rules.Lasting {
		j.Withheld = schedd.holds(&fields)
		if j.Withheld == nil {
			j.Withheld = schedd.withholds(&fields, q.evaluator)
		}
	}
	j.Settled = j.Withheld != nil || q.rules.Lasting

	var err error
	switch kind := fields.Text(ads.MyType); {
	case fields.Err != nil:
		err = fields.Err
	case kind != "" && !strings.EqualFold(kind, "Job"):
		err = fmt.Errorf("its MyType is %q, not \"Job\"", kind)
	case !needsSlot, universe == ads.UniverseParallel && j.Excluded:
		return nil
	case universe == ads.UniverseParallel:
		err = errors.New("parallel universe jobs are placed by the dedicated scheduler, which is not modelled")
	}
	q.Idle = append(q.Idle, j)
	return err
}

func (q *Queue) scheddNamed(name string) *Schedd {
	if q.lastSchedd != nil && q.lastSchedd.Name == name {
		return q.lastSchedd
	}
	s := q.schedds[name]
	if s == nil {
		s = &Schedd{Name: name}
		if q.policy.Schedd != nil {
			s.Schedd = q.policy.Schedd(name)
		}
		if s.MaxRunning == nil && q.rules.MaxRunning > 0 {
			s.MaxRunning = &q.rules.MaxRunning
		}
		q.schedds[name] = s
	}
	q.lastSchedd = s
	return s
}

// Refuse ends work on a job that cannot be used, and names it.
func (q *Queue) Refuse(j *Job, err error) {
	j.Settled, j.Excluded = true, false
	j.Withheld = &model.Refusal{Cause: model.BadJob, Err: err}
	q.Problems = append(q.Problems, model.Problem{Job: j.ID(), Err: err})
}

// refuseDuplicates refuses all but the first job with an id. A later one that has a
// GlobalJobId of its own goes by that instead.
func (q *Queue) refuseDuplicates() {
	if q.idsAscend() {
		return
	}
	first := make(map[string]*Job, len(q.Idle))
	for i := range q.Idle {
		j := &q.Idle[i]
		id := j.ID()
		if other := first[id]; other != nil {
			id, _ = ads.Literal(j.Ad, ads.GlobalJobID).Text()
			if q.rules.PlainIDs || id == "" || ads.SameAttr(j.Ad, other.Ad, ads.GlobalJobID) || first[id] != nil {
				q.Refuse(j, fmt.Errorf("%w id; the first is used", model.ErrDuplicate))
				continue
			}
			j.name = id
		}
		first[id] = j
	}
}

// idsAscend reports whether the jobs are in the order in which condor_q lists them,
// which rules out duplicates.
func (q *Queue) idsAscend() bool {
	for i := 1; i < len(q.Idle); i++ {
		a, b := &q.Idle[i-1], &q.Idle[i]
		if a.cluster < 0 || a.cluster > b.cluster || a.cluster == b.cluster && a.proc >= b.proc {
			return false
		}
	}
	return true
}
