package simulate

import (
	"math"
	"slices"
	"strings"

	"github.com/classads-go/classads/matchmaking/internal/account"
	"github.com/classads-go/classads/matchmaking/internal/ads"
	"github.com/classads-go/classads/matchmaking/internal/cycle"
	"github.com/classads-go/classads/matchmaking/internal/inventory"
	"github.com/classads-go/classads/matchmaking/internal/queue"
	"github.com/classads-go/classads/matchmaking/internal/share"
	"github.com/classads-go/classads/matchmaking/model"
	"github.com/classads-go/classads/matchmaking/simulate/internal/gauge"
)

// figures follow every change of a job's status, in memory that does not grow with time.
type figures struct {
	table     *cycle.Lasting
	firstStep int64
	records   []Job

	resources           []*resourceGauge
	running, idle, held gauge.Gauge

	accounts  map[*account.Submitter]*submitterGauges
	cohorts   map[cohortKey]*cohort
	lastStart int64 // of any job; -1 if none has started
}

type resourceGauge struct {
	name  string
	total float64
	used  gauge.Gauge
}

// submitterGauges have the weight of a submitter's claims, and of its idle jobs.
type submitterGauges struct{ usage, unmet gauge.Gauge }

// A cohort is the jobs of one submitter that are of one size.
type cohort struct {
	cohortKey
	gauges *submitterGauges

	// Of its Tally, only Work, Lost and Evictions are kept up on the way.
	Tally
	waits     []int64
	lastStart int64
}

type cohortKey struct {
	submitter  *account.Submitter
	cpus, gpus int
}

// newFigures returns those for a simulation that lasts until the end, if that is not negative.
func newFigures(t *cycle.Lasting, end int64) *figures {
	step := max((end+MaxSteps-1)/MaxSteps, 1)
	f := &figures{
		table: t, firstStep: step, lastStart: -1,
		running: gauge.New(step), idle: gauge.New(step), held: gauge.New(step),
		accounts: map[*account.Submitter]*submitterGauges{}, cohorts: map[cohortKey]*cohort{},
	}
	for _, r := range [...]*ads.Resource{ads.Cpus, ads.Memory, ads.Disk} {
		f.resource(r.Name.String())
	}
	for _, s := range t.Inventory.Slots() {
		if s.Host() == nil && s.Fault() == nil && !isBackfill(s) {
			f.addSlot(s)
		}
	}
	return f
}

// addSlot counts what a slot has, and what its dynamic slots hold if their ads were not given.
func (f *figures) addSlot(s *inventory.Slot) {
	use := s.Use()
	for name, total := range use.Total.All() {
		r := f.resource(name)
		r.total += total.Float64()
		if s.Unseen() == 0 {
			continue
		}
		unseen := total.Sub(use.Free.Get(name))
		for _, c := range s.Children() {
			unseen = unseen.Sub(c.Resources().Get(name))
		}
		r.used.Add(0, unseen.Float64())
	}
}

func (f *figures) resource(name string) *resourceGauge {
	at := slices.IndexFunc(f.resources, func(r *resourceGauge) bool { return r.name == name })
	if at < 0 {
		at = slices.IndexFunc(f.resources, func(r *resourceGauge) bool { return strings.EqualFold(r.name, name) })
	}
	if at < 0 {
		at = len(f.resources)
		f.resources = append(f.resources, &resourceGauge{name: name, used: gauge.New(f.firstStep)})
	}
	return f.resources[at]
}

func (f *figures) gaugesOf(s *account.Submitter) *submitterGauges {
	if f.accounts[s] == nil {
		f.accounts[s] = &submitterGauges{gauge.New(f.firstStep), gauge.New(f.firstStep)}
	}
	return f.accounts[s]
}

func (f *figures) cohortOf(entry *queue.Job) *cohort {
	fields := f.table.Evaluator.Fields(entry.Ad)
	count := func(r *ads.Resource) int {
		return int(min(max(math.Ceil(ads.NumberOrZero(fields.Value(r.Request))), 0), math.MaxInt32))
	}
	key := cohortKey{entry.Submitter, max(count(ads.Cpus), 1), count(ads.GPUs)}
	if f.cohorts[key] == nil {
		f.cohorts[key] = &cohort{cohortKey: key, gauges: f.gaugesOf(entry.Submitter)}
	}
	return f.cohorts[key]
}

// cpus returns what a running job holds.
func (j *job) cpus() float64 {
	if j.claim == nil {
		return float64(j.cohort.cpus)
	}
	return j.claim.Resources().Get(ads.Cpus.Name.String()).Float64()
}

func (f *figures) noteStart(j *job, now int64) { f.lastStart, j.cohort.lastStart = now, now }

// enter counts a job in its present status.
func (f *figures) enter(j *job, now int64) {
	if j.Status == Idle {
		j.weight = share.ExpectedWeight(f.table.Policy, f.table.Evaluator, j.base)
	}
	f.count(j, now, 1)
}

// leave undoes enter, and adds up what the job did in that status.
func (f *figures) leave(j *job, now int64) {
	f.count(j, now, -1)
	switch seconds := now - j.since; {
	case j.Status == Idle:
		j.Wait += seconds
	case j.Status == Held:
		j.Held += seconds
	case j.Status == Running && j.cohort != nil:
		work := j.cpus() * float64(seconds)
		j.cohort.Work += work
		if outcome := j.lastRun().Outcome; outcome == Preempted || outcome == Held {
			j.cohort.Lost += work
			j.cohort.Evictions++
		}
	}
}

func (f *figures) count(j *job, now int64, sign float64) {
	switch j.Status {
	case Idle:
		f.idle.Add(now, sign)
		j.cohort.gauges.unmet.Add(now, sign*j.weight)
	case Held:
		f.held.Add(now, sign)
	case Running:
		f.running.Add(now, sign)
		if c := j.claim; c != nil {
			f.gaugesOf(c.Submitter).usage.Add(now, sign*c.Weight.Float64())
			f.use(c.Resources(), now, sign)
		}
	}
}

func (f *figures) use(resources model.Resources, now int64, sign float64) {
	for name, amount := range resources.All() {
		if amount.Float64() != 0 {
			f.resource(name).used.Add(now, sign*amount.Float64())
		}
	}
}
