package simulate

import (
	"cmp"
	"context"
	"maps"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/classads-go/classads/matchmaking"
	"github.com/classads-go/classads/matchmaking/config"
	"github.com/classads-go/classads/matchmaking/internal/ads"
	"github.com/classads-go/classads/matchmaking/internal/cycle"
	"github.com/classads-go/classads/matchmaking/internal/inventory"
	"github.com/classads-go/classads/matchmaking/internal/slotname"
	"github.com/classads-go/classads/matchmaking/model"
	"github.com/classads-go/classads/matchmaking/simulate/internal/lull"
)

// newEngine returns a simulation as it stands at its start.
func (s Simulation) newEngine(
	ctx context.Context, cfg *config.Config, p matchmaking.Policy, state matchmaking.State,
) (*engine, error) {
	e := &engine{
		origin: s.Trial.Now.Unix(), end: -1,
		tenants: map[*inventory.Claim]*job{}, backfilled: map[*inventory.Machine]bool{},
	}
	if s.For > 0 {
		e.end = int64((s.For-1)/time.Second) + 1
	}
	p.Env.Now, p.Env.Rand = e.clock, e.draw
	e.random = rand.New(rand.NewPCG(s.Seed, 0))
	var err error
	e.pool, err = cycle.NewLasting(ctx, model.Policy(p), cycle.Ads(state))
	if err != nil {
		return nil, err
	}
	if s.isReplay() {
		e.cleared = e.pool.Inventory.Clear()
		e.pool.Ledger.CloseBooks()
	}
	schedds := map[string]bool{}
	for i := range e.pool.Queue.Idle {
		schedds[e.pool.Queue.Idle[i].Schedd.Name] = true
	}
	e.settings, err = readSettings(cfg, slices.Sorted(maps.Keys(schedds)), state.Slots)
	if err != nil {
		return nil, err
	}
	e.timer = timer{period: e.settings.period, soonest: e.settings.soonest}
	e.defragger = newDefragger(e.settings.defrag)
	e.jobAnalyst = lull.Analyst{Evaluator: e.pool.Evaluator}
	e.slotAnalyst = lull.Analyst{Evaluator: e.pool.Evaluator, Rate: e.rateInSlot}
	e.figures = newFigures(e.pool, e.end)

	// The workload has random numbers of its own, so that it is the same under any configuration.
	matching := e.random
	e.random = rand.New(rand.NewPCG(s.Seed, 1))
	e.byPosition = make([]*job, len(state.Jobs))
	if err := e.readJobs(newWorkload(e, s.Runtime)); err != nil {
		return nil, err
	}
	e.random = matching
	e.resumeRuns()
	return e, nil
}

func (e *engine) readJobs(w *workload) error {
	entries := e.pool.Queue.Idle
	e.jobs, e.figures.records = make([]job, len(entries)), make([]Job, len(entries))
	for i := range entries {
		entry, j := &entries[i], &e.jobs[i]
		record := &e.figures.records[i]
		*record = Job{ID: entry.ID(), Submitter: entry.Submitter.Name, Status: Future, Runs: []Run{}, Ad: entry.Ad}
		*j = job{
			Job: record, entry: entry, order: int32(i), fate: Completed,
			schedd: e.settings.schedds[entry.Schedd.Name], cohort: e.figures.cohortOf(entry),
		}
		j.hasPolicies = hasPolicies(j.Ad, j.schedd)
		e.byPosition[entry.Position] = j
		// A job that is unusable anyway has been named already.
		if err := w.plan(j); err != nil && !entry.IsRefused() {
			return err
		}
		e.longest = max(e.longest, cmp.Or(j.patience, j.runtime))
		e.pool.Evaluator.Spend(ads.StepsPerAd)
		if e.pool.Halted() {
			return e.pool.Evaluator.Halted()
		}
	}
	return nil
}

// resumeRuns joins the jobs that run at the start to their claims, and lines up the others' arrivals.
func (e *engine) resumeRuns() {
	var claims []*inventory.Claim
	bySlot, byJob := map[string]*inventory.Claim{}, map[string]*inventory.Claim{}
	for _, s := range e.pool.Inventory.Slots() {
		if s.IsPartitionable() && s.Fault() == nil && s.Unavailable() == nil {
			e.partitionable = append(e.partitionable, s)
		}
		if isBackfill(s) {
			e.backfilled[s.Machine()] = true
		}
		e.kept += s.Unseen()
		if c := s.Holder(); c != nil {
			claims, bySlot[s.Name()], byJob[c.JobID()] = append(claims, c), c, c
			if c.Successor() != nil {
				e.pool.Inventory.CancelSuccessor(c) // its job is idle, and is matched afresh
			}
		}
	}
	for i := range e.jobs {
		j := &e.jobs[i]
		if firstStatus(j.Ad) != Running || j.entry.IsRefused() {
			e.arrivals = append(e.arrivals, j)
			continue
		}
		host, _ := ads.Literal(j.Ad, ads.RemoteHost).Text()
		if c := cmp.Or(bySlot[host], byJob[j.ID]); e.tenants[c] == nil {
			j.claim = c
		}
		j.base = j.Ad
		j.entry.CountRunning()
		e.resumeRun(j, host)
	}
	slices.SortStableFunc(e.arrivals, func(a, b *job) int { return cmp.Compare(a.Arrival, b.Arrival) })
	for i, c := range claims {
		if e.tenants[c] == nil {
			e.kept++
			e.resumeRun(&job{Job: &Job{}, claim: c, order: int32(len(e.jobs) + i), runtime: lull.Forever}, "")
		}
	}
}

// resumeRun goes on with a run that began before the start, on the named slot.
func (e *engine) resumeRun(j *job, host string) {
	started, claimed := dateOf(j.Ad, jobCurrentStartDate), int64(0)
	if j.claim != nil {
		slot := j.claim.Slot().Base()
		started, claimed = cmp.Or(started, dateOf(slot, ads.JobStart)), dateOf(slot, ads.EnteredCurrentState)
		host = j.claim.Parent().Name()
	} else if parents, _ := slotname.Parents(host); len(parents) > 0 {
		host = parents[0]
	}
	started = cmp.Or(started, dateOf(j.Ad, enteredCurrentStatus), e.origin)
	j.started = min(started-e.origin, 0)
	j.claimed = min(cmp.Or(claimed, started)-e.origin, 0)
	e.run(j, host)
}
