package simulate

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/classads-go/classads/matchmaking/internal/account"
	"github.com/classads-go/classads/matchmaking/internal/share"
	"github.com/classads-go/classads/matchmaking/simulate/internal/gauge"
)

// result sums up a simulation that has stopped.
func (e *engine) result(ending Ending, last *snapshot) *Result {
	f, end := e.figures, last.at
	r := &Result{
		Start: time.Unix(e.origin, 0).UTC(), Seconds: end, Ending: ending, Cycles: last.cycles, Drains: e.drains,
		Step: gauge.StepFor(f.firstStep, end), Kept: e.kept, Cleared: e.cleared, Jobs: f.records,
		Problems: slices.Concat(e.pool.Inventory.TakeProblems(), e.pool.Queue.Problems),
	}
	r.Starved = e.starved(end, ending)
	for i := range e.jobs {
		f.close(&e.jobs[i], end)
	}
	r.Running, r.Idle, r.Held = f.running.Means(end), f.idle.Means(end), f.held.Means(end)
	r.Resources = []Resource{}
	for _, resource := range f.resources {
		if resource.total > 0 {
			used := resource.used.Means(end)
			r.Resources = append(r.Resources, Resource{resource.name, resource.total, r.mean(used), used})
		}
	}

	cohorts := slices.SortedFunc(maps.Values(f.cohorts), func(a, b *cohort) int {
		return cmp.Or(strings.Compare(a.submitter.Name, b.submitter.Name), a.compareSize(b))
	})
	r.Total = sum(cohorts)
	f.addSubmitters(r, cohorts, last)
	r.Sizes = sizes(cohorts)
	return r
}

func (r *Result) mean(s Series) float64 { return gauge.Mean(s, r.Step, r.Seconds) }

func (c *cohort) compareSize(other *cohort) int {
	return cmp.Or(cmp.Compare(c.gpus, other.gpus), cmp.Compare(c.cpus, other.cpus))
}

// close counts a job as it is at the end.
func (f *figures) close(j *job, end int64) {
	f.leave(j, end)
	c := j.cohort
	switch j.Status {
	case Future:
		return
	case Completed:
		c.Completed++
	case Removed:
		c.Removed++
	case Running:
		c.Running++
	case Held:
		c.Held++
	default:
		c.Idle++
	}
	c.Jobs++
	if j.Wait > 0 || j.starts > 0 || j.Status == Idle {
		c.waits = append(c.waits, j.Wait)
	}
}

func sum(cohorts []*cohort) Tally {
	var t Tally
	var waits []int64
	for _, c := range cohorts {
		t.Jobs += c.Jobs
		t.Completed += c.Completed
		t.Removed += c.Removed
		t.Running += c.Running
		t.Idle += c.Idle
		t.Held += c.Held
		t.Work += c.Work
		t.Lost += c.Lost
		t.Evictions += c.Evictions
		waits = append(waits, c.waits...)
	}
	if len(waits) > 0 {
		slices.Sort(waits)
		percentile := func(p int) int64 { return waits[(int64(len(waits))*int64(p)+99)/100-1] }
		t.Wait = Waits{Median: percentile(50), P95: percentile(95), Worst: percentile(100)}
	}
	return t
}

func sizes(cohorts []*cohort) []Size {
	sizes := []Size{}
	for rest := slices.SortedStableFunc(slices.Values(cohorts), (*cohort).compareSize); len(rest) > 0; {
		n := 1
		for n < len(rest) && rest[n].compareSize(rest[0]) == 0 {
			n++
		}
		if tally := sum(rest[:n]); tally.Jobs > 0 {
			sizes = append(sizes, Size{rest[0].cpus, rest[0].gpus, tally})
		}
		rest = rest[n:]
	}
	return sizes
}

// addSubmitters describes the submitters that had jobs or claims, and the groups.
func (f *figures) addSubmitters(r *Result, cohorts []*cohort, last *snapshot) {
	ledger := f.table.Ledger
	tookNoPart := func(s *account.Submitter) bool { return f.accounts[s] == nil }
	submitters := slices.DeleteFunc(ledger.Submitters(), tookNoPart)
	shares := f.shares(r, submitters)
	own, ofGroup := map[*account.Submitter][]*cohort{}, map[*account.Group][]*cohort{}
	for _, c := range cohorts {
		own[c.submitter] = append(own[c.submitter], c)
		for g := c.submitter.Group; g.Parent != nil; g = g.Parent {
			ofGroup[g] = append(ofGroup[g], c)
		}
	}
	for _, g := range ledger.Groups()[1:] {
		share := Share{Usage: make(Series, len(r.Running)), Entitlement: make(Series, len(r.Running))}
		r.Groups = append(r.Groups, Group{g.Name, g.TreeQuota(), sum(ofGroup[g]), share})
	}
	r.Submitters = make([]Submitter, len(submitters))
	for i, s := range submitters {
		r.Submitters[i] = Submitter{s.Name, s.Use().Group, last.priorities[s], sum(own[s]), shares[i]}
		for g := s.Group; g.Parent != nil; g = g.Parent {
			r.Groups[g.Index-1].add(shares[i]) // the root is not listed
		}
	}
	slices.SortFunc(r.Groups, func(a, b Group) int { return strings.Compare(a.Name, b.Name) })
}

func (s *Share) add(other Share) {
	s.Used += other.Used
	s.Entitled += other.Entitled
	for i := range s.Usage {
		s.Usage[i] += other.Usage[i]
		s.Entitlement[i] += other.Entitlement[i]
	}
}

func (f *figures) shares(r *Result, submitters []*account.Submitter) []Share {
	ledger := f.table.Ledger
	ledger.AssignQuotas(f.table.PoolSize())
	shares := make([]Share, len(submitters))
	for i, s := range submitters {
		// Each entitlement starts as what went unmet, and is replaced step by step.
		g := f.accounts[s]
		shares[i] = Share{Usage: g.usage.Means(r.Seconds), Entitlement: g.unmet.Means(r.Seconds)}
	}
	wants := make([]float64, len(submitters))
	for step := range r.Running {
		inUse := 0.0
		for i := range shares {
			inUse += shares[i].Usage[step]
			wants[i] = shares[i].Usage[step] + shares[i].Entitlement[step]
		}
		for i, due := range share.Entitlements(ledger, inUse, submitters, wants) {
			shares[i].Entitlement[step] = due
		}
	}
	for i := range shares {
		shares[i].Used, shares[i].Entitled = r.mean(shares[i].Usage), r.mean(shares[i].Entitlement)
	}
	return shares
}

func (e *engine) starved(end int64, ending Ending) []Starved {
	var starved []Starved
	var cohorts []*cohort
	positions := map[*cohort]int{}
	for i := range e.jobs {
		j := &e.jobs[i]
		if j.Status != Idle {
			continue
		}
		c := j.cohort
		at, known := positions[c]
		if !known {
			at, positions[c], cohorts = len(starved), len(starved), append(cohorts, c)
			starved = append(starved, Starved{Submitter: c.submitter.Name, Cpus: c.cpus, GPUs: c.gpus, Wait: -1})
		}
		s := &starved[at]
		s.Jobs++
		if wait := end - j.since; wait > s.Wait {
			s.Job, s.Wait = j.ID, wait
		}
	}
	kept := starved[:0]
	for i, s := range starved {
		since := max(end-s.Wait, cohorts[i].lastStart)
		wasPassedOver := e.figures.lastStart > since && end-since >= min(hour, end/2)
		if wasPassedOver || ending == Stuck || ending == Stalled && e.calm != nil {
			kept = append(kept, s)
		}
	}
	slices.SortStableFunc(kept, func(a, b Starved) int { return cmp.Compare(b.Wait, a.Wait) })
	return kept
}
