package simulate_test

import (
	"context"
	"errors"
	"fmt"
	"math"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/matchmaking/config"
	"github.com/classads-go/classads/matchmaking/simulate"
	"github.com/classads-go/classads/matchmaking/startd"
)

// start is the Unix time at which these simulations start. It is the turn of a day.
const start = 1_800_057_600

// A pool is a simulation in text. Its jobs are ads without their brackets, one a line, and are
// numbered from 1.0. They are ann's, and ask for one cpu, unless they say otherwise.
type pool struct {
	config, slots, jobs, runtime string

	cpus    []int // of each described machine
	seconds int
	strict  bool
}

func (p pool) simulation(tb testing.TB) (simulate.Simulation, *config.Config) {
	tb.Helper()
	cfg, err := config.Parse("config", p.config, config.Options{})
	check(tb, err)
	s := simulate.Simulation{For: time.Duration(p.seconds) * time.Second}
	s.Trial.Now, s.Trial.Strict, s.Trial.State.Slots = time.Unix(start, 0), p.strict, parseAds(tb, p.slots)
	if p.runtime != "" {
		s.Runtime = classad.MustParseExpr(p.runtime)
	}
	for i, cpus := range p.cpus {
		machine, err := startd.ParseMachine(fmt.Sprintf("name=m%d,cpus=%d,memory=%d", i+1, cpus, cpus*2048))
		check(tb, err)
		s.Trial.Machines = append(s.Trial.Machines, machine)
	}
	for line := range strings.Lines(strings.TrimSpace(p.jobs)) {
		const job = `[ClusterId = %d; ProcId = 0; Owner = "ann"; JobStatus = 1; QDate = %d; NumJobStarts = 0;
			RequestCpus = 1; RequestMemory = 128; RequestDisk = 1024; Requirements = true]`
		ad := classad.MustParse(fmt.Sprintf(job, len(s.Trial.State.Jobs)+1, start))
		own := classad.MustParse("[" + line + "]")
		for name, x := range own.All() {
			if x.Op() == classad.OpAdd && x.Arg(0).String() == "T" { // T + 5 is five seconds after the start
				offset, _ := x.Arg(1).Value()
				seconds, _ := offset.Int()
				x = classad.Int(start + seconds).Expr()
			}
			ad = ad.With(classad.Attr{Name: name, Expr: x})
		}
		s.Trial.State.Jobs = append(s.Trial.State.Jobs, ad)
	}
	return s, cfg
}

func (p pool) run(tb testing.TB) *simulate.Result {
	tb.Helper()
	s, cfg := p.simulation(tb)
	result, err := s.Run(tb.Context(), cfg)
	check(tb, err)
	return result
}

// courses tells what happened to each job, as in "0-60 preempted, 120- running; idle".
func courses(r *simulate.Result) string {
	var jobs []string
	for _, job := range r.Jobs {
		var runs []string
		last := simulate.Status("")
		for _, run := range job.Runs {
			end := ""
			if run.End != nil {
				end = fmt.Sprint(*run.End)
			}
			runs, last = append(runs, fmt.Sprintf("%d-%s %s", run.Start, end, run.Outcome)), run.Outcome
		}
		if last != job.Status {
			runs = append(runs, string(job.Status))
		}
		jobs = append(jobs, strings.Join(runs, ", "))
	}
	return strings.Join(jobs, "; ")
}

// busySlot is a machine of two cpus, of which bob's job 9.0 has had one for 100 seconds.
const busySlot = `
	[Name = "slot1@m"; PartitionableSlot = true; Cpus = 1; Memory = 1024; Disk = 9000; TotalSlotCpus = 2;
	 NumDynamicSlots = 1; Requirements = TARGET.RequestCpus <= Cpus; Rank = 0.0]
	[Name = "slot1_1@m"; DynamicSlot = true; Cpus = 1; Memory = 1024; Disk = 9000; State = "Claimed"; JobId = "9.0";
	 RemoteUser = "bob"; JobStart = 1800057500; EnteredCurrentState = 1800057500;
	 Requirements = TARGET.RequestCpus <= Cpus; Rank = 0.0]`

const (
	runningJob = `ClusterId = 9; Owner = "bob"; JobStatus = 2; RemoteHost = "slot1_1@m"; ` +
		`JobCurrentStartDate = 1800057500`
	defrag   = "DAEMON_LIST = MASTER DEFRAG\nDEFRAG_INTERVAL = 600\nDEFRAG_MAX_WHOLE_MACHINES = 1\n"
	backfill = `
		SLOT_TYPE_1 = 100%
		SLOT_TYPE_1_PARTITIONABLE = True
		NUM_SLOTS_TYPE_1 = 1
		SLOT_TYPE_1_START = TARGET.Owner == "ann"
		SLOT_TYPE_2 = 100%
		SLOT_TYPE_2_PARTITIONABLE = True
		SLOT_TYPE_2_BACKFILL = True
		NUM_SLOTS_TYPE_2 = 1
		SLOT_TYPE_2_START = TARGET.Owner == "bob"
		SLOT_TYPE_2_PREEMPT = size(ResourceConflict ?: "") > 0`
)

func TestRules(t *testing.T) {
	one := []int{1}
	for _, c := range []struct {
		name string
		pool
		want string
	}{
		{
			"a submission asks for a cycle, which waits out the delay and restarts the interval",
			pool{cpus: []int{2}, config: "CLAIM_WORKLIFE = 0", runtime: "30",
				jobs: "A = 1\nQDate = T + 5\nQDate = T + 6"},
			"0-30 completed; 20-50 completed; 80-110 completed",
		}, {
			"a sleeping negotiator keeps its beat",
			pool{cpus: one, config: "SCHEDD_SEND_RESCHEDULE = False", runtime: "30", jobs: "A = 1\nQDate = T + 100000"},
			"0-30 completed; 100020-100050 completed",
		}, {
			"a claim is reused until its work life is up",
			pool{cpus: one, runtime: "610", jobs: "A = 1\nA = 1\nA = 1"},
			"0-610 completed; 610-1220 completed; 1260-1870 completed",
		}, {
			"strict matching reuses no claim",
			pool{cpus: one, strict: true, runtime: "10", jobs: "A = 1\nA = 1"},
			"0-10 completed; 60-70 completed",
		}, {
			"a claim goes only to a job with its limits",
			pool{cpus: one, runtime: "10", jobs: "ConcurrencyLimits = \"db\"\nA = 1\nConcurrencyLimits = \"DB\""},
			"0-10 completed; 60-70 completed; 10-20 completed",
		}, {
			"a job that arrives later with a higher priority goes first",
			pool{cpus: one, runtime: "100", jobs: "A = 1\nA = 1\nQDate = T + 50; JobPrio = 1; RequestMemory = 100"},
			"0-100 completed; 200-300 completed; 100-200 completed",
		}, {
			"a schedd at its cap starts a job when another ends",
			pool{cpus: []int{2}, config: "MAX_JOBS_RUNNING = 1", runtime: "100", jobs: "A = 1\nOwner = \"bob\""},
			"0-100 completed; 120-220 completed",
		}, {
			"a run that ends with the simulation is complete, and none follows it",
			pool{cpus: one, seconds: 100, runtime: "100", jobs: "A = 1\nA = 1\nQDate = T + 100"},
			"0-100 completed; idle; future",
		}, {
			"a job that needs no time takes none",
			pool{cpus: one, runtime: "0", jobs: "A = 1\nA = 1"},
			"0-0 completed; 0-0 completed",
		}, {
			"a job's own run time comes first",
			pool{cpus: []int{2}, runtime: "10", jobs: "SimulatedRuntime = 20\nSimulatedDelay = 30"},
			"0-20 completed; 30-40 completed",
		}, {
			"but not before an expression that reads it",
			pool{cpus: one, runtime: "SimulatedRuntime * 2", jobs: "SimulatedRuntime = 20"},
			"0-40 completed",
		}, {
			"a job that is held at the start is released, unless its user held it",
			pool{cpus: []int{2}, runtime: "10", config: "SYSTEM_PERIODIC_RELEASE = time() - EnteredCurrentStatus > 100",
				jobs: `
				JobStatus = 5; HoldReasonCode = 13; EnteredCurrentStatus = T + 0
				JobStatus = 5; HoldReasonCode = 1; EnteredCurrentStatus = T + 0`},
			"120-130 completed; held",
		}, {
			"an idle job whose hold is true never starts",
			pool{cpus: one, runtime: "10", jobs: "PeriodicHold = NumJobStarts == 0"},
			"held",
		}, {
			"a policy is tested once more at exit",
			pool{cpus: one, runtime: "30", jobs: "PeriodicHold = JobStatus == 2 && time() - JobCurrentStartDate > 20"},
			"0-30 held",
		}, {
			"holds are counted",
			pool{cpus: one, runtime: "100",
				jobs: "AllowedJobDuration = 5; PeriodicRelease = NumHolds < 2 && HoldReasonCode == 46"},
			"0-8 held, 60-68 held",
		}, {
			"a job waits out its cool-down",
			pool{cpus: one, runtime: "10", jobs: "JobCoolDownExpiration = T + 500"},
			"540-550 completed",
		}, {
			"a schedd offers a job once START_VANILLA_UNIVERSE allows",
			pool{cpus: one, runtime: "10", config: "START_VANILLA_UNIVERSE = time() - JOB.QDate > 200", jobs: "A = 1"},
			"240-250 completed",
		}, {
			"a job that lacks what it substitutes is held",
			pool{cpus: one, runtime: "10", jobs: `Args = "$$(NoSuchThing)"`},
			"held",
		}, {
			"a slot is freed when the job that waited for it is removed",
			pool{cpus: one, runtime: "2000", config: `
				RANK = TARGET.JobPrio
				MAXJOBRETIREMENTTIME = 1000
				NEGOTIATOR_CONSIDER_EARLY_PREEMPTION = True`,
				jobs: "A = 1\nJobPrio = 1; QDate = T + 60; PeriodicRemove = time() - QDate > 100"},
			"0-2000 completed; removed",
		}, {
			"PREEMPT can read how long the job has run",
			pool{cpus: one, seconds: 1300, runtime: "2000", config: "PREEMPT = TotalJobRunTime > 1001", jobs: "A = 1"},
			"0-1005 preempted, 1020- running",
		}, {
			"a primary job evicts as few backfill jobs as make room",
			pool{cpus: []int{2}, seconds: 200, runtime: "900", config: backfill, jobs: `
				Owner = "bob"
				Owner = "bob"
				QDate = T + 100`},
			"0-105 preempted, idle; 0- running; 100- running",
		}, {
			"a job that runs at the start ends in its time, and its claim is reused",
			pool{slots: busySlot, runtime: "130", jobs: runningJob + "\nA = 1\nOwner = \"bob\"; QDate = T + 10"},
			"0-30 completed; 0-130 completed; 30-160 completed",
		}, {
			"one whose time is up ends at once",
			pool{slots: busySlot, runtime: "10", jobs: runningJob + "\nRequestCpus = 2"},
			"0-0 completed; 60-70 completed",
		}, {
			"a job whose ad is not given keeps its slot",
			pool{slots: busySlot, runtime: "10", jobs: "RequestCpus = 2"},
			"idle",
		}, {
			"until it is evicted",
			pool{slots: busySlot, runtime: "10", config: "PREEMPT = time() - JobStart > 200", jobs: "RequestCpus = 2"},
			"120-130 completed",
		}, {
			"a history has the whole pool",
			pool{slots: busySlot, jobs: "JobStatus = 4; RemoteWallClockTime = 10; RequestCpus = 2"},
			"0-10 completed",
		}, {
			"even if the dump lacks the dynamic slots",
			pool{slots: busySlot[:strings.Index(busySlot, "]")+1],
				jobs: "JobStatus = 4; CommittedTime = 10; RequestCpus = 2"},
			"0-10 completed",
		}, {
			"defrag drains the machine that loses least",
			pool{cpus: []int{2, 2}, seconds: 900, runtime: "9000",
				config: defrag + "DEFRAG_DRAINING_MACHINES_PER_HOUR = 6",
				jobs: `
				RequestCpus = 2
				QDate = T + 100`},
			"0- running; 100-599 preempted, 640- running",
		}, {
			"defrag makes up a low rate at the turn of the hour",
			pool{cpus: one, seconds: 7000, runtime: "9000", config: defrag + "DEFRAG_DRAINING_MACHINES_PER_HOUR = 1",
				jobs: "A = 1"},
			"0-4199 preempted, 4200- running",
		}, {
			"a history replays as it was",
			pool{cpus: []int{4}, jobs: `
				JobStatus = 4; QDate = T + 100; JobCurrentStartDate = T + 900; CompletionDate = T + 950
				JobStatus = 4; RemoteWallClockTime = 70.0; NumJobStarts = 1; Requirements = NumJobStarts == 0
				JobStatus = 3; LastJobStatus = 2; JobCurrentStartDate = T + 10; EnteredCurrentStatus = T + 50
				JobStatus = 3; LastJobStatus = 1; EnteredCurrentStatus = T + 500; Requirements = false
				JobStatus = 3; LastJobStatus = 5; EnteredCurrentStatus = T + 9000; LastRemoteWallClockTime = 25.0`},
			"100-150 completed; 0-70 completed; 0-40 removed; removed; 0-25 removed",
		},
	} {
		t.Run(c.name, func(t *testing.T) {
			if got := courses(c.run(t)); got != c.want {
				t.Errorf("got  %s\nwant %s", got, c.want)
			}
		})
	}
}

func TestEndings(t *testing.T) {
	one := []int{1}
	for _, c := range []struct {
		pool
		want string
	}{
		{pool{}, "all-ended after 0s and 0 cycles"},
		{pool{cpus: one, runtime: "100", jobs: "A = 1"}, "all-ended after 100s and 2 cycles"},
		{pool{cpus: one, runtime: "100", jobs: "A = 1", seconds: 6e8}, "time-up after 600000000s and 10000000 cycles"},
		{pool{cpus: one, runtime: "100", jobs: "A = 1\nRequestCpus = 2"}, "stuck after 120s and 3 cycles"},
		{pool{cpus: one, runtime: "100", jobs: "Requirements = time() < 0"}, "stuck after 0s and 1 cycles"},
		{pool{cpus: one, runtime: "100", jobs: `Requirements = string(time()) == ""`}, "stalled after 0s and 1 cycles"},
		{
			pool{cpus: one, runtime: "1", jobs: "Requirements = time() > QDate + 86400"},
			"all-ended after 86461s and 1442 cycles",
		},
		{
			pool{cpus: one, runtime: "100", jobs: "A = 1", config: "PREEMPT = true"},
			"stalled after 691265s and 11522 cycles",
		},
	} {
		r := c.run(t)
		if got := fmt.Sprintf("%s after %ds and %d cycles", r.Ending, r.Seconds, r.Cycles); got != c.want {
			t.Errorf("%+v:\ngot  %s\nwant %s", c.pool, got, c.want)
		}
	}
}

func TestPrioritiesDriftWhileNothingHappens(t *testing.T) {
	r := pool{cpus: []int{4}, runtime: "1e6", seconds: 86401, jobs: "RequestCpus = 4"}.run(t)
	if got, want := r.Submitters[0].Priority, (0.5+4)/2*1000; math.Abs(got-want) > 1e-6 {
		t.Errorf("after one half-life the priority is %v, want %v", got, want)
	}
}

func TestBadWorkloads(t *testing.T) {
	for _, c := range []struct {
		pool
		want string
	}{
		{pool{jobs: "A = 1"}, "job 1.0 has no run time"},
		{
			pool{jobs: "A = 1", runtime: "Hours * 3600"},
			"job 1.0 has no run time: Hours * 3600 is undefined, not a number",
		},
		{pool{jobs: "SimulatedRuntime = -1"}, "SimulatedRuntime is -1, not a number"},
		{pool{jobs: "JobStatus = 4"}, "job 1.0 has no run time"},
		{pool{jobs: `SimulatedDelay = "1h"`, runtime: "1"}, `job 1.0: SimulatedDelay is "1h"`},
		{pool{jobs: "SimulatedArrivalRate = 0", runtime: "1"}, "job 1.0: SimulatedArrivalRate is 0"},
		{pool{config: "NEGOTIATOR_INTERVAL = soon"}, "NEGOTIATOR_INTERVAL"},
		{pool{seconds: -1}, "cannot last"},
	} {
		s, cfg := c.simulation(t)
		_, err := s.Run(t.Context(), cfg)
		if err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%+v gives the error %v, want %q", c.pool, err, c.want)
		} else if errors.Is(err, simulate.ErrNoRuntime) != strings.Contains(err.Error(), "no run time") {
			t.Errorf("%v is misclassed", err)
		}
	}
}

func TestUnusableJobIsNamedAndWaits(t *testing.T) {
	r := pool{cpus: []int{2}, runtime: "10", jobs: "JobUniverse = 11\nRequestCpus = -1\nJobUniverse = 7\nA = 1"}.run(t)
	if got := courses(r); got != "idle; idle; 0-10 completed" || len(r.Problems) != 2 {
		t.Errorf("got %s, with the problems %v", got, r.Problems)
	}
}

func TestHistoryStartsAtItsFirstJob(t *testing.T) {
	s, _ := pool{jobs: "JobStatus = 4; QDate = 2000\nJobStatus = 3; QDate = 1000"}.simulation(t)
	s.Trial.Now = time.Time{}
	if got := s.Start().Unix(); got != 1000 {
		t.Errorf("it starts at %d", got)
	}
}

func TestArrivalsFollowTheSeedAlone(t *testing.T) {
	const jobs, perHour = 2000, 100
	var text strings.Builder
	for i := range jobs {
		fmt.Fprintf(&text, "ClusterId = 1; ProcId = %d; SimulatedArrivalRate = %d\n", i, perHour)
	}
	arrivals := func(seed uint64, config string) (times []int64) {
		s, cfg := pool{cpus: []int{8}, config: config, runtime: "random(100)", jobs: text.String()}.simulation(t)
		s.Seed = seed
		r, err := s.Run(t.Context(), cfg)
		check(t, err)
		for _, job := range r.Jobs {
			times = append(times, *job.Runs[0].End-job.Runs[0].Start, job.Arrival)
		}
		return times
	}
	first := arrivals(1, "")
	if hours := float64(first[len(first)-1]) / 3600; math.Abs(hours*perHour/jobs-1) > 0.1 {
		t.Errorf("the jobs took %v hours to arrive", hours)
	}
	if !cmp.Equal(first, arrivals(1, "NEGOTIATOR_POST_JOB_RANK = random(10)")) || cmp.Equal(first, arrivals(2, "")) {
		t.Error("the workload must change with the seed, and with nothing else")
	}
}

func TestFigures(t *testing.T) {
	r := pool{cpus: []int{4}, seconds: 7200, runtime: "Seconds", config: `
		GROUP_NAMES = a, b
		GROUP_QUOTA_a = 2
		GROUP_QUOTA_b = 2
		GROUP_ACCEPT_SURPLUS = True
		PREEMPT = TARGET.Seconds == 9999 && time() - JobStart >= 1800
		WANT_HOLD = True`, jobs: `
		AccountingGroup = "a.ann"; Seconds = 9000; RequestCpus = 2
		AccountingGroup = "a.ann"; Seconds = 9999
		AccountingGroup = "b.bob"; Seconds = 10; RequestCpus = 4; QDate = T + 600
		AccountingGroup = "a.ann"; Seconds = 3600; QDate = T + 3600`}.run(t)

	total := simulate.Tally{
		Jobs: 4, Completed: 1, Running: 1, Idle: 1, Held: 1, Wait: simulate.Waits{P95: 6600, Worst: 6600},
		Work: 2*7200 + 1800 + 3600, Lost: 1800, Evictions: 1,
	}
	got := []any{r.Total, r.Starved, r.Step, r.Resources[0].Mean, r.Resources[0].Used[60], r.Sizes[2].Wait.Median}
	want := []any{total, []simulate.Starved{{Submitter: "b.bob", Cpus: 4, Jobs: 1, Job: "3.0", Wait: 6600}},
		int64(30), 2.75, 2.0, int64(6600)}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
	// Once bob has a job, half of what is in use is due to his group.
	b := r.Groups[1]
	if b.Name != "b" || b.Used != 0 || b.Entitlement[0] != 0 || b.Entitlement[30] != 1.5 || b.Idle != 1 {
		t.Errorf("group b is %+v", b)
	}
}

func TestProgressAndCancelling(t *testing.T) {
	s, cfg := pool{cpus: []int{1}, runtime: "100", jobs: strings.Repeat("A = 1\n", 50)}.simulation(t)
	var last simulate.Progress
	s.Progress = func(p simulate.Progress) {
		if p.Done < last.Done || p.Elapsed < last.Elapsed {
			t.Errorf("%+v follows %+v", p, last)
		}
		last = p
	}
	_, err := s.Run(t.Context(), cfg)
	check(t, err)
	if last.Done != 1 || last.Ended != 50 {
		t.Errorf("the last report is %+v", last)
	}
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	s.Progress = func(simulate.Progress) { cancel() }
	if _, err := s.Run(ctx, cfg); !errors.Is(err, context.Canceled) {
		t.Errorf("a cancelled run gives %v", err)
	}
}

func TestWhatIsFollowedIsNotWarnedOf(t *testing.T) {
	s, cfg := pool{config: "PREEMPT = time() - JobStart > 9\nCLAIM_WORKLIFE = 0\nSUSPEND = true"}.simulation(t)
	s.Trial.Warn = func(w classad.Warning) { t.Errorf("it warns that %v", w) }
	r, err := s.Run(t.Context(), cfg)
	check(t, err)
	if len(r.NotFollowed) != 1 || r.NotFollowed[0].Name != "SUSPEND" {
		t.Errorf("these are not followed: %v", r.NotFollowed)
	}
}

func TestZeroSimulation(t *testing.T) {
	if r, err := (simulate.Simulation{}).Run(t.Context(), nil); err != nil || r.Ending != simulate.AllEnded {
		t.Errorf("got %+v, %v", r, err)
	}
}
