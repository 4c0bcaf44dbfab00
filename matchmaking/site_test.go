package matchmaking_test

import (
	"errors"
	"slices"
	"testing"

	"github.com/classads-go/classads/classad"
	mm "github.com/classads-go/classads/matchmaking"
)

func TestBackfillSlotsShareAMachineWithoutOverdrawingIt(t *testing.T) {
	primary := pslot("Start = !TARGET.Filler")
	backfill := pslot(`Name = "slot2@m"; BackfillSlot = true; Start = TARGET.Filler`)
	pool := newPool(t, mm.Policy{}, primary, backfill)
	work, fillers := cluster(1, 2, "Filler = false; RequestCpus = 3"), cluster(2, 2, "Filler = true; RequestCpus = 4")
	isShort := func(pool *mm.Pool, job *classad.Ad) {
		t.Helper()
		if _, err := pool.Claim(t.Context(), job); !errors.Is(err, mm.NoSlots) {
			t.Errorf("job %s: %v; want no room", mm.JobID(job), err)
		}
	}
	mustClaim(t, pool, work[0])
	mustClaim(t, pool, fillers[0])
	for _, pool := range []*mm.Pool{restart(t, mm.Policy{}, pool), pool} {
		if free := pool.Slots()[1].Free.Get("Cpus"); free.Float64() != 1 {
			t.Errorf("the backfill slot offers %v cpus, want 1", free)
		}
		isShort(pool, work[1])
		isShort(pool, fillers[1])
		pool.Release(pool.ClaimOf("1.0"))
		mustClaim(t, pool, fillers[1])
		isShort(pool, work[1])
		pool.Release(pool.ClaimOf("2.0"))
		mustClaim(t, pool, work[1])
	}

	state := mm.State{Slots: []*classad.Ad{primary, backfill}, Jobs: slices.Concat(work[:1], fillers)}
	if started, _ := cycles(t, 2, mm.Policy{}, state); started != 2 {
		t.Errorf("cycles start %d jobs, want 2", started)
	}
}

func TestSlotAttrsShowASlotItsNeighbours(t *testing.T) {
	// The second slot is for the whole machine, so each stays idle while the other is claimed.
	slots := []*classad.Ad{
		pslot(`PartitionableSlot = false; State = "Unclaimed"; Start = slot2_State =!= "Claimed"`),
		pslot(`PartitionableSlot = false; State = "Unclaimed"; Start = slot1_State =!= "Claimed"; Name = "slot2@m"`),
	}
	for want, p := range map[int]mm.Policy{1: {SlotAttrs: []string{"State"}}, 2: {}} {
		if inCycle, inPool := admitted(t, p, "", slots...); inCycle != want || inPool != want {
			t.Errorf("with %v, %d jobs start in a cycle and %d in a pool, want %d", p.SlotAttrs, inCycle, inPool, want)
		}
	}
}

func TestJobAttrsShowASlotItsJob(t *testing.T) {
	p := mm.Policy{JobAttrs: []string{"Project"}, SlotAttrs: []string{"Project"}}
	pool := newPool(t, p, pslot("Start = DynamicSlot =?= true || slot1_1_Project =!= TARGET.Project"))
	first, same := mustClaim(t, pool, idleJob(`Project = "a"; Secret = 1`)), cluster(2, 1, `Project = "a"`)[0]
	if textOf(first.Ad, "Project") != "a" || has(first.Ad, "Secret") {
		t.Errorf("the job's slot is %v", first.Ad)
	}
	for _, pool := range []*mm.Pool{restart(t, p, pool), pool} {
		if _, err := pool.Claim(t.Context(), same); !errors.Is(err, mm.SlotRequirements) {
			t.Errorf("beside a job of the same project: %v", err)
		}
		mustClaim(t, pool, cluster(3, 1, `Project = "b"`)[0])
		pool.Release(pool.ClaimOf(first.Job))
		mustClaim(t, pool, same)
	}
}

func TestStrictCyclesKeepEachScheddsRules(t *testing.T) {
	jobs := slices.Concat(
		cluster(1, 1, `GlobalJobId = "a#1.0#0"; JobStatus = 2`),
		cluster(2, 3, `GlobalJobId = "a#2.0#0"`),
		cluster(3, 2, `GlobalJobId = "b#3.0#0"`),
	)
	for name, test := range map[string]struct {
		a       mm.Schedd
		started int
		cause   mm.Cause
	}{
		"a cap that counts running jobs": {mm.Schedd{MaxRunning: new(3)}, 4, mm.ScheddFull},
		"a cap of none":                  {mm.Schedd{MaxRunning: new(0)}, 2, mm.ScheddFull},
		"a start expression": {
			mm.Schedd{Start: classad.MustParseExpr("JOB.ProcId == 0")}, 3, mm.NotOffered,
		},
		"a hold": {mm.Schedd{Holds: attrsOf("SYSTEM_PERIODIC_HOLD = ProcId == 1")}, 4, mm.Held},
	} {
		p := mm.Policy{Schedd: func(name string) mm.Schedd { return map[string]mm.Schedd{"a": test.a}[name] }}
		started, last := cycles(t, 2, p, mm.State{Slots: machines(1, ""), Jobs: jobs})
		idle, err := last.Idle(t.Context())
		if err != nil || started != test.started || len(idle) == 0 || idle[0].Refusal.Cause != test.cause {
			t.Errorf("%s: %d jobs start, and these wait: %+v, %v", name, started, idle, err)
		}
	}
}
