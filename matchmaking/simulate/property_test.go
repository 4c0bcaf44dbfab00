package simulate_test

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/matchmaking/simulate"
)

// randomPolicies are lines of configuration that can be combined at will. WRAP(x) is a policy
// that is tested periodically.
var randomPolicies = []string{
	"CLAIM_WORKLIFE = 0",
	"CLAIM_WORKLIFE = -1",
	"CLAIM_PARTITIONABLE_LEFTOVERS = False",
	"CONSUMPTION_POLICY = True",
	"NEGOTIATOR_INTERVAL = 37",
	"SCHEDD_SEND_RESCHEDULE = False",
	"PRIORITY_HALFLIFE = 900",
	"MAX_JOBS_RUNNING = 3",
	"USE_GLOBAL_JOB_PRIOS = True",
	"DB_LIMIT = 2",
	"RANK = TARGET.JobPrio",
	"START = TotalSlots <= 4",
	"START = CurrentTime < 1800057600 + 2000 || TARGET.SimulatedRuntime - time() < 0 - 1800057600 - 5000",
	"START = time() >= 1800057600 + 400 * TotalCpus",
	"START = TARGET.Owner != \"cy\" || time() - TARGET.QDate > 700",
	"START = time() + TARGET.SimulatedRuntime < 1800057600 + 1000 * TotalCpus",
	"START = (TARGET.SubmitterUserResourcesInUse ?: 0) < 4",
	"START = (TARGET.SubmitterUserPrio ?: 0) < 1500",
	"PRIORITY_HALFLIFE = 900\nPREEMPTION_REQUIREMENTS = RemoteUserPrio > SubmitterUserPrio * 1.2",
	"PREEMPTION_REQUIREMENTS = time() - EnteredCurrentState > 600",
	"ALLOW_PSLOT_PREEMPTION = True",
	"MAXJOBRETIREMENTTIME = 500\nMachineMaxVacateTime = 10",
	"MAXJOBRETIREMENTTIME = 500\nMachineMaxVacateTime = 10\nNEGOTIATOR_CONSIDER_EARLY_PREEMPTION = True",
	"PREEMPT = WRAP((time() - JobStart) / 60 >= 20)",
	"PREEMPT = WRAP(TotalJobRunTime > 300 * Cpus)\nWANT_HOLD = TARGET.JobPrio == 1",
	"SYSTEM_PERIODIC_HOLD = WRAP(JobStatus == 1 && time() - EnteredCurrentStatus > 900)",
	"SYSTEM_PERIODIC_HOLD = WRAP(JobStatus == 2 && time() % 1000 < 70)",
	"SYSTEM_PERIODIC_RELEASE = WRAP(NumHolds < 3 && time() - EnteredCurrentStatus > 200 * NumHolds)",
	"SYSTEM_PERIODIC_REMOVE = WRAP(time() - QDate > 5000)",
	"NUM_SLOTS_TYPE_1 = 2\nSLOT_TYPE_1 = 50%\nSLOT_TYPE_1_PARTITIONABLE = False",
	"GROUP_NAMES = a, b\nGROUP_QUOTA_a = 3\nGROUP_QUOTA_DYNAMIC_b = 0.5",
	"GROUP_ACCEPT_SURPLUS = True",
	"DAEMON_LIST = MASTER DEFRAG\nDEFRAG_INTERVAL = 450\nDEFRAG_DRAINING_MACHINES_PER_HOUR = 9",
	"DAEMON_LIST = MASTER DEFRAG\nDEFRAG_DRAINING_MACHINES_PER_HOUR = 2\nDEFRAG_MAX_WHOLE_MACHINES = 1",
}

// randomPool returns a small pool in which much happens. In a restless one, every job and policy
// reads the clock in a way that changes nothing, but that keeps any time from being skipped.
func randomPool(seed uint64, restless bool) pool {
	r := rand.New(rand.NewPCG(seed, 0))
	p := pool{strict: seed%3 == 0, seconds: 12_000}
	for range 1 + r.IntN(3) {
		p.cpus = append(p.cpus, 2<<r.IntN(3))
	}
	for range r.IntN(8) {
		p.config += randomPolicies[r.IntN(len(randomPolicies))] + "\n"
	}
	wrapper := "("
	if restless {
		wrapper = "ifThenElse(size(string(time())) == 0, false, "
	}
	p.config = strings.ReplaceAll(p.config+"START = WRAP($(START))\n", "WRAP(", wrapper)
	for i := range 5 + r.IntN(40) {
		user := r.IntN(3)
		p.jobs += fmt.Sprintf(`Owner = %q; AccountingGroup = %q; GlobalJobId = "s%d#%d.0#1"; `,
			[]string{"ann", "bob", "cy"}[user], []string{"a.ann", "b.bob", "b.cy"}[user], r.IntN(2), i+1)
		p.jobs += fmt.Sprintf("QDate = T + %d; SimulatedRuntime = %d; JobPrio = %d; ",
			r.IntN(2)*r.IntN(6000), r.IntN(2500), r.IntN(3)/2)
		p.jobs += fmt.Sprintf("RequestCpus = %d; RequestMemory = %d; ", 1<<r.IntN(5)/4+1, 512<<r.IntN(4))
		if r.IntN(4) == 0 {
			p.jobs += `ConcurrencyLimits = "db"; `
		}
		p.jobs += "Requirements = " + wrapper + "TARGET.Cpus >= RequestCpus && TARGET.Memory >= RequestMemory)\n"
	}
	return p
}

func eachSeed(t *testing.T, test func(t *testing.T, seed uint64)) {
	t.Helper()
	for seed := range *seeds {
		t.Run(strconv.FormatUint(seed, 10), func(t *testing.T) { test(t, seed) })
	}
}

var seeds = flag.Uint64("seeds", 60, "how many random pools each property is tried on")

func number(ad *classad.Ad, name string) float64 {
	x, _ := ad.Lookup(name)
	v, _ := x.Value()
	f, _ := v.Number()
	return f
}

func endOf(run simulate.Run, r *simulate.Result) int64 {
	if run.End == nil {
		return r.Seconds
	}
	return *run.End
}

// inUse returns the most that the runs on a machine, or on all if that is "", have at once.
func inUse(r *simulate.Result, machine string, amount func(simulate.Job) float64) (most float64) {
	changes := map[int64]float64{}
	var times []int64
	for _, job := range r.Jobs {
		for _, run := range job.Runs {
			if strings.Contains(run.Slot+".", "@"+machine) {
				changes[run.Start] += amount(job)
				changes[endOf(run, r)] -= amount(job)
				times = append(times, run.Start, endOf(run, r))
			}
		}
	}
	slices.Sort(times)
	level := 0.0
	for _, time := range slices.Compact(times) {
		level += changes[time]
		most = max(most, level)
	}
	return most
}

func TestNothingIsOverdrawn(t *testing.T) {
	eachSeed(t, func(t *testing.T, seed uint64) { //nolint:thelper // a test's body
		p := randomPool(seed, false)
		r := p.run(t)
		for i, cpus := range p.cpus {
			for name, has := range map[string]int{"RequestCpus": cpus, "RequestMemory": cpus * 2048} {
				request := func(job simulate.Job) float64 { return number(job.Ad, name) }
				if most := inUse(r, fmt.Sprint("m", i+1), request); most > float64(has) {
					t.Errorf("m%d has %d, but gave out %v of %s under\n%s", i+1, has, most, name, p.config)
				}
			}
		}
		for _, resource := range r.Resources {
			if most := slices.Max(resource.Used); most > resource.Total+1e-6 {
				t.Errorf("%v of %v %s were used", most, resource.Total, resource.Name)
			}
		}
		limited := func(job simulate.Job) float64 {
			if _, ok := job.Ad.Lookup("ConcurrencyLimits"); ok {
				return 1
			}
			return 0
		}
		if most := inUse(r, "", limited); most > 2 && strings.Contains(p.config, "DB_LIMIT") {
			t.Errorf("%v jobs had a limit of 2 under\n%s", most, p.config)
		}
	})
}

func TestAllTimeIsAccountedFor(t *testing.T) {
	eachSeed(t, func(t *testing.T, seed uint64) { //nolint:thelper // a test's body
		r := randomPool(seed, false).run(t)
		var idle, held, running int64
		for _, job := range r.Jobs {
			ran := checkRuns(t, job, r)
			idle, held, running = idle+job.Wait, held+job.Held, running+ran
			left := r.Seconds
			if n := len(job.Runs); n > 0 && job.Runs[n-1].Outcome == job.Status && job.Status != simulate.Held {
				left = endOf(job.Runs[n-1], r)
			}
			// Nothing tells when a job was removed if it was not running.
			if unexplained := left - job.Arrival - job.Wait - job.Held - ran; unexplained < 0 ||
				unexplained > 0 && (job.Status != simulate.Removed || left < r.Seconds) {
				t.Errorf("%d seconds of %+v are not accounted for", unexplained, job)
			}
		}
		sum := func(s simulate.Series) (total float64) {
			for _, mean := range s {
				total += mean * float64(r.Step)
			}
			return total
		}
		var used, entitled float64
		for _, s := range r.Submitters {
			used, entitled = used+sum(s.Usage), entitled+sum(s.Entitlement)
		}
		want := []float64{float64(idle), float64(held), float64(running), r.Total.Work, r.Total.Work}
		got := []float64{sum(r.Idle), sum(r.Held), sum(r.Running), sum(r.Resources[0].Used), used}
		if diff := cmp.Diff(want, got, cmpopts.EquateApprox(1e-9, 1e-6)); diff != "" || entitled > used+1e-3 {
			t.Errorf("%v is due of %v; the series differ from the jobs:\n%s", entitled, used, diff)
		}
	})
}

// checkRuns returns how long a job ran.
func checkRuns(t *testing.T, job simulate.Job, r *simulate.Result) (ran int64) {
	t.Helper()
	free, needs := job.Arrival, int64(number(job.Ad, "SimulatedRuntime"))
	for i, run := range job.Runs {
		length := endOf(run, r) - run.Start
		isLast := run.Outcome == simulate.Completed || run.Outcome == simulate.Removed || run.End == nil
		if run.Start < free || length < 0 || length > needs || run.Outcome == simulate.Completed && length != needs ||
			isLast && (i < len(job.Runs)-1 || run.Outcome != job.Status) {
			t.Errorf("run %d of %+v cannot be", i, job)
		}
		free, ran = endOf(run, r), ran+length
	}
	return ran
}

func TestSkippingTimeChangesNothing(t *testing.T) {
	eachSeed(t, func(t *testing.T, seed uint64) { //nolint:thelper // a test's body
		p := randomPool(seed, false)
		got, want := p.run(t), randomPool(seed, true).run(t)
		if diff := cmp.Diff(strings.Split(courses(want), "; "), strings.Split(courses(got), "; ")); diff != "" {
			t.Fatalf("under\n%s(-restless +skipping):\n%s", p.config, diff)
		}
		for i, s := range got.Submitters {
			if other := want.Submitters[i]; s.Priority != other.Priority || got.Cycles != want.Cycles {
				t.Errorf("%s ends at %v after %d cycles, want %v after %d",
					s.Name, s.Priority, got.Cycles, other.Priority, want.Cycles)
			}
		}
	})
}

// The matcher that lasts, with all that it remembers, must do what a fresh one would.
func TestFirstCycleIsTheForecast(t *testing.T) {
	eachSeed(t, func(t *testing.T, seed uint64) { //nolint:thelper // a test's body
		p := randomPool(seed, false)
		p.seconds = 1
		s, cfg := p.simulation(t)
		isLate := func(job *classad.Ad) bool { return number(job, "QDate") > start }
		s.Trial.State.Jobs = slices.DeleteFunc(s.Trial.State.Jobs, isLate)
		s.Runtime = classad.MustParseExpr("SimulatedRuntime + 1")
		r, err := s.Run(t.Context(), cfg)
		check(t, err)
		policy, state, err := s.Trial.Prepare(cfg)
		check(t, err)
		cycle, err := policy.Negotiate(t.Context(), state)
		check(t, err)
		want, got := map[string]string{}, map[string]string{}
		for _, started := range cycle.Started {
			want[started.Job] = started.Slot
		}
		for _, job := range r.Jobs {
			if len(job.Runs) > 0 {
				got[job.ID] = job.Runs[0].Slot
			}
		}
		if diff := cmp.Diff(want, got); diff != "" {
			t.Errorf("under\n%s(-cycle +simulation):\n%s", p.config, diff)
		}
	})
}
