package submit

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"
	"time"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/matchmaking/config"
	"github.com/classads-go/classads/matchmaking/internal/macro"
	"github.com/classads-go/classads/matchmaking/submit/rules"
)

// MaxJobs is the most jobs that one call of [Schedd.Submit] makes.
const MaxJobs = 1_000_000

// A Schedd is where jobs are submitted. The zero Schedd has HTCondor's defaults
// and an empty queue.
type Schedd struct {
	// Config serves both condor_submit and the schedd. Where it has no facts, their
	// host is an X86_64 LINUX machine named "example".
	Config *config.Config
	// Now is the time of submission; the zero Time means the present.
	Now time.Time
	// Queued are the jobs that are there already. New clusters are numbered after
	// theirs, and the rules are not applied to them again.
	Queued []*classad.Ad
	// Submitters are ads from condor_userprio. Unless Config sets UID_DOMAIN, an
	// owner has the domain that these or the queued jobs give to that name.
	Submitters []*classad.Ad
	// Slots, if there are any, are the pool's. A description that asks for a
	// resource that none of them has gets a warning.
	Slots []*classad.Ad
	// Refused, unless nil, is told of each submission that the schedd turns down, with
	// the ids that its jobs would have had. Submit then goes on without those jobs, and
	// the later ones keep their ids.
	Refused func(jobs []string, why error)
}

// A Result is what came of some submissions.
type Result struct {
	// Jobs are the ads as the schedd would queue them, in order.
	Jobs []*classad.Ad
	// Outcomes say what the schedd's rules did with each of the Jobs.
	Outcomes []*rules.Outcome
	// Warnings are of the submit files, and of the rules.
	Warnings []config.Warning

	// Commands are the definitions in the submit files, in the order they were read.
	Commands []Command
	// Origins tells which line of a submit file first gave each attribute, for
	// those that a line gave.
	Origins map[classad.NameKey]classad.Position
}

// A Command is one NAME = value in a submit file.
type Command struct {
	Position classad.Position
	// Name is spelt as written, but +Attr is MY.Attr.
	Name string
	// Text is the value as written. Value has its macros expanded, as for the first
	// job that took it as a command, and is empty if none did.
	Text, Value string
	// Used reports whether condor_submit knows the name, or a macro referred to it.
	Used bool
}

// A Refusal is the error for a submission that the schedd would turn down. One
// job that fails refuses them all.
type Refusal struct {
	// Position is that of the queue statement, if a submit file made the job.
	Position classad.Position
	// Job is the first that failed, as the transforms had left it.
	Job *classad.Ad
	// Outcome ends with the effect that refused it.
	Outcome *rules.Outcome
}

// Error names the job, the rule and the reason.
func (r *Refusal) Error() string {
	message := "the schedd refuses the submission"
	if r.Outcome != nil {
		e, _ := r.Outcome.Refusal()
		message = fmt.Sprintf("the schedd refuses job %s by %s (%v): %s", jobID(r.Job), e.Knob, e.Position, e.Reason)
	}
	return classad.Warning{Position: r.Position, Message: message}.String()
}

// Queue returns the ads of the jobs that a schedd with an empty queue makes of
// the submissions. It is [Schedd.Submit] for a caller that wants only those.
func Queue(cfg *config.Config, now time.Time, jobs ...Job) ([]*classad.Ad, error) {
	result, err := Schedd{Config: cfg, Now: now}.Submit(context.Background(), jobs...)
	if err != nil {
		return nil, err
	}
	return result.Jobs, nil
}

// Submit returns the idle or held jobs that the submissions would add to the
// queue. A fault in a file is a [*config.Error], and a schedd's refusal a
// [*Refusal]. With an error, the Result has what was found up to then, and only
// the jobs of the earlier submissions.
func (s Schedd) Submit(ctx context.Context, jobs ...Job) (*Result, error) {
	q := &queue{
		Schedd: s,
		ctx:    ctx,
		result: &Result{Origins: make(map[classad.NameKey]classad.Position)},
	}
	if len(jobs) == 0 {
		return q.result, nil
	}
	err := q.open()
	for i := 0; i < len(jobs) && err == nil; i++ {
		before := len(q.result.Jobs)
		q.refusal = nil
		err = q.submit(jobs[i])
		if err == nil && q.refusal != nil {
			s.Refused(jobIDs(q.result.Jobs[before:]), q.refusal)
		}
		if err != nil || q.refusal != nil {
			q.result.Jobs, q.result.Outcomes = q.result.Jobs[:before], q.result.Outcomes[:before]
		}
	}
	q.result.Warnings = q.warnings.List
	return q.result, err
}

// A queue is a Schedd at work on one call of Submit.
type queue struct {
	Schedd
	ctx      context.Context
	site     *site
	applier  *rules.Applier
	result   *Result
	warnings macro.Warnings

	lastCluster int64
	work        int64 // see spend
	refusal     error // of the submission at hand; see refuse
}

var (
	attrClusterID = classad.NewName("ClusterId")
	attrProcID    = classad.NewName("ProcId")
	attrOwner     = classad.NewName("Owner")
)

func (q *queue) open() (err error) {
	q.Now = cmp.Or(q.Now, time.Now())
	q.site, err = newSite(q.Config)
	if err != nil {
		return err
	}
	schedd, err := rules.Read(q.site.schedd)
	if err != nil {
		return err
	}
	for _, w := range schedd.Warnings {
		q.warnings.Add(w)
	}
	q.applier = schedd.NewApplier(q.Now)
	for _, job := range q.Queued {
		id, _ := q.site.env.Eval(classad.Ref(attrClusterID), job, nil)
		n, _ := id.Int()
		q.lastCluster = max(q.lastCluster, n)
	}
	return nil
}

func (q *queue) submit(job Job) error {
	owner, err := q.ownerOf(job)
	switch {
	case err != nil:
		return err
	case len(job.DryRun) > 0:
		return q.submitDryRun(job.DryRun, owner)
	}
	q.checkResources(job)
	return newSubmission(q, job, owner).run()
}

// checkResources warns of a key that was taken for a resource, and may be a slip.
func (q *queue) checkResources(job Job) {
	for _, resource := range job.resources {
		hasIt := func(slot *classad.Ad) bool {
			_, ok := slot.Lookup(resource)
			return ok
		}
		if len(q.Slots) > 0 && !slices.ContainsFunc(q.Slots, hasIt) {
			q.warnings.Warn(config.Misread, classad.Position{},
				fmt.Sprintf("the key %s requests a custom resource, which no slot has", resource),
				fmt.Sprintf("to give the jobs an attribute, write +%s", resource))
		}
	}
}

func (q *queue) newCluster() (int64, error) {
	if q.lastCluster == math.MaxInt64 {
		return 0, fmt.Errorf("no ClusterId is left after %d", q.lastCluster)
	}
	q.lastCluster++
	return q.lastCluster, nil
}

// reserve makes room for further jobs, unless they would pass the limit.
func (q *queue) reserve(count int64) error {
	if count < 0 || count > int64(MaxJobs-len(q.result.Jobs)) {
		return macro.LimitError("a queue holds from 0 to %d jobs", MaxJobs)
	}
	q.result.Jobs = slices.Grow(q.result.Jobs, int(count))
	q.result.Outcomes = slices.Grow(q.result.Outcomes, int(count))
	return nil
}

// spend counts bytes of macro expansion, or work that takes as long. The limit
// grows with the jobs, so that only a few huge jobs or many large ones pass it.
func (q *queue) spend(bytes int64) error {
	const base, perJob = 256 << 20, 1 << 10
	q.work += bytes
	if q.work > base+perJob*int64(len(q.result.Jobs)) {
		return fmt.Errorf("%w: making the jobs takes more than %d bytes, and %d for each job",
			classad.ErrLimit, base, perJob)
	}
	return nil
}

// add passes a job through the schedd's rules, and queues it.
func (q *queue) add(job *classad.Ad, position classad.Position) error {
	const jobsPerCheck = 256
	if len(q.result.Jobs)%jobsPerCheck == 0 && q.ctx.Err() != nil {
		return q.ctx.Err()
	}
	job, outcome, err := q.applier.Apply(job)
	if err != nil {
		return err
	}
	q.warnOfEffects(outcome)
	if _, refused := outcome.Refusal(); refused {
		if err := q.refuse(&Refusal{Position: position, Job: job, Outcome: outcome}); err != nil {
			return err
		}
	}
	q.result.Jobs, q.result.Outcomes = append(q.result.Jobs, job), append(q.result.Outcomes, outcome)
	return nil
}

// refuse returns why, to end the submission at hand. If Refused is set it keeps the
// first reason instead, so that the rest of the jobs are made and can be named.
func (q *queue) refuse(why error) error {
	if q.Refused == nil {
		return why
	}
	q.refusal = cmp.Or(q.refusal, why)
	return nil
}

func (q *queue) warnOfEffects(outcome *rules.Outcome) {
	for i := range outcome.Effects {
		switch e := &outcome.Effects[i]; e.Kind {
		case rules.Skipped:
			q.warnings.Warn(config.Ignored, e.Position, e.Knob+" passes over "+e.Reason, "")
		case rules.Warned:
			q.warnings.Warn(config.Remark, e.Position, e.Knob+": "+e.Reason, "")
		}
	}
}

func jobIDs(jobs []*classad.Ad) []string {
	ids := make([]string, len(jobs))
	for i, job := range jobs {
		ids[i] = jobID(job)
	}
	return ids
}

func jobID(job *classad.Ad) string {
	cluster, _ := job.Get(attrClusterID)
	proc, _ := job.Get(attrProcID)
	return cluster.String() + "." + proc.String()
}
