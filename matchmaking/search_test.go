package matchmaking_test

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/classads-go/classads/classad"
	mm "github.com/classads-go/classads/matchmaking"
	"github.com/classads-go/classads/matchmaking/internal/condor"
	"github.com/classads-go/classads/matchmaking/internal/deal"
	"github.com/classads-go/classads/matchmaking/internal/inventory"
	"github.com/classads-go/classads/matchmaking/internal/judge"
	"github.com/classads-go/classads/matchmaking/internal/queue"
	"github.com/classads-go/classads/matchmaking/internal/ranking"
	"github.com/classads-go/classads/matchmaking/internal/search"
	"github.com/classads-go/classads/matchmaking/model"
)

// The model is strict, so these tests check the searches that only a prediction makes,
// against asking the judge about every slot or job.

// A busyTable is a random pool that one cycle has filled, under HTCondor's rules or strict ones.
type busyTable struct {
	*deal.Table
	jobs []*queue.Job
}

func newBusyTable(t *testing.T, d *dice) busyTable {
	t.Helper()
	p, state := d.policy(), mm.State{Slots: d.slots(pick(d, 4, 12, 30)), Submitters: d.submitters()}
	state.Jobs = d.jobs(100, 2*len(state.Slots))
	state = negotiate(t, p, state).State()
	var rules deal.Rules
	if !d.oneIn(4) {
		rules = condor.Rules(d.prediction())
	}
	return layTable(t, p, rules, state, d.jobs(200, 40))
}

func layTable(t *testing.T, p mm.Policy, rules deal.Rules, state mm.State, jobs []*classad.Ad) busyTable {
	t.Helper()
	table, err := deal.NewTable(model.Policy(p), rules)
	if err != nil {
		t.Fatal(err)
	}
	table.Lay()
	for _, ad := range state.Submitters {
		if err := table.Ledger.ReadSubmitter(table.Evaluator.Fields(ad), table.Evaluator.Now()); err != nil {
			t.Fatal(err)
		}
	}
	table.Inventory.Load(state.Slots)
	b := busyTable{Table: table}
	for _, ad := range jobs {
		fields := table.Evaluator.Fields(ad)
		b.jobs = append(b.jobs, queue.Lone(&fields, table.Ledger))
	}
	return b
}

// A listed is one candidate of a whole list.
type listed struct {
	judge.Offer
	ranks ranking.Ranks
}

func describeOffer(o *judge.Offer, ranks ranking.Ranks) string {
	var victims []string
	for _, victim := range o.Victims {
		victims = append(victims, victim.Label())
	}
	return fmt.Sprint(o.Slot.Name(), o.Cut.Sizes, o.Cost, o.Mode, victims, ranks)
}

// wholeList judges and ranks every slot.
func (b busyTable) wholeList(q search.Query) []listed {
	var list []listed
	for _, s := range b.Inventory.Slots() {
		if !s.IsOnOffer() || s.Host() != nil && b.Judge.Evicts() {
			continue
		}
		question := judge.Question{Request: q.Request, Slot: s, RankOnly: q.RankOnly}
		v := b.Judge.Judge(question)
		if !v.Takes && q.Evictions == search.AlsoEvictions && len(s.Children()) > 0 {
			question.Sizing = b.Judge.Size(q.Request, s)
			fewest, _, _ := b.Judge.FewestToFit(question, nil)
			ranks, _ := b.Judge.Ranks(q.Request, b.Judge.Emptied(s, &fewest), fewest.Mode)
			if v := b.Judge.Evict(question, nil); v.Takes {
				list = append(list, listed{v.Offer, ranks})
			}
		} else if v.Takes && (!q.RankOnly || v.Offer.Mode == ranking.ByRank) {
			ranks, _ := b.Judge.Ranks(q.Request, s, v.Offer.Mode)
			list = append(list, listed{v.Offer, ranks})
		}
	}
	list = slices.DeleteFunc(list, func(l listed) bool { return q.Budget != nil && !q.Budget.Allows(&l.Offer) })
	slices.SortStableFunc(list, func(a, b listed) int { return a.ranks.Compare(&b.ranks) })
	return list
}

func (d *dice) budget() *search.Budget {
	b := &search.Budget{MaxIdle: pick(d, 0, 1, 2, 4, math.Inf(1)), MaxPriority: pick(d, 0, 1, 2, 4, math.Inf(1))}
	b.Allows = func(o *judge.Offer) bool {
		most := map[ranking.Mode]float64{
			ranking.WhileIdle: b.MaxIdle, ranking.ByRank: math.Inf(1), ranking.ByPriority: b.MaxPriority,
		}
		return o.Cost.Float64() <= most[o.Mode]
	}
	return b
}

func TestALazyCandidateListEqualsAWholeOne(t *testing.T) {
	eachSeed(t, 40, func(t *testing.T, d *dice) { //nolint:thelper // a test's body
		b := newBusyTable(t, d)
		for i := range 2 * len(b.jobs) {
			job := b.jobs[i/2] // each is asked about in two ways
			b.Inventory.ShowAccounts()
			q := search.Query{Request: b.requestFor(job), RankOnly: d.oneIn(3), AsOf: b.Index.Now()}
			if b.Judge.Evicts() {
				q.Evictions = search.AlsoEvictions
			}
			if d.oneIn(2) {
				q.Budget = d.budget()
			}
			b.checkList(t, d, q)
			if d.oneIn(8) {
				b.Inventory.DropReservations()
				b.Ledger.AddUsage(job.Submitter, model.AmountOf(1))
			}
		}
	})
}

// checkList draws a few candidates. It changes some as it goes, which must not be drawn again.
func (b busyTable) checkList(t *testing.T, d *dice, q search.Query) {
	t.Helper()
	whole := b.wholeList(q)
	for i := range min(len(whole)+1, pick(d, 1, 3, 20)) {
		want, got, found := "none", "none", new(search.Found)
		if i < len(whole) {
			want = describeOffer(&whole[i].Offer, whole[i].ranks)
		}
		if b.Index.Find(q, found) {
			got, q.After = describeOffer(&found.Offer, found.Place.Ranks), &found.Place
		}
		if got != want {
			t.Fatalf("candidate %d of job %s is %s, want %s", i+1, q.Request.Job.ID(), got, want)
		}
		switch {
		case got == "none" || !d.oneIn(6):
		case found.Cut.Sizes != nil && len(found.Victims) == 0:
			b.Inventory.Reserve(found.Slot, found.Cut.Sizes, found.Cost)
		default:
			b.Inventory.Withhold(found.Slot)
		}
	}
}

// The slot will not do with both of its jobs gone, but only one of them can be evicted by rank.
func TestARefusalToEvictDoesNotHoldForEvictingByRankAlone(t *testing.T) {
	p := mm.Policy{Preemption: mm.Preemption{Partitionable: true, Requirements: classad.MustParseExpr("true")}}
	state := mm.State{Slots: machines(1, "Rank = TARGET.Urgency")}
	state.Jobs = cluster(1, 2, "RequestCpus = 4; Urgency = ProcId")
	jobs := cluster(2, 1, `Owner = "bob"; Urgency = 1; Requirements = TARGET.Cpus == 4`)
	b := layTable(t, p, deal.Rules{}, negotiate(t, p, state).State(), jobs)
	for _, rankOnly := range []bool{false, true} {
		q := search.Query{Request: new(queue.Request), Evictions: search.OnlyEvictions, RankOnly: rankOnly}
		b.Judge.Request(q.Request, b.jobs[0], b.jobs[0].Ad, b.Ledger.Root())
		if found := b.Index.Find(q, new(search.Found)); found != rankOnly {
			t.Errorf("with RankOnly = %v, found = %v", rankOnly, found)
		}
	}
}

// A fussyChooser wants the jobs from some position on, but for a few.
type fussyChooser struct {
	jobs                     []*queue.Job
	first, unwanted, untaken int
}

func (c fussyChooser) First() int                         { return c.first }
func (c fussyChooser) KeepsPins(int) bool                 { return true }
func (c fussyChooser) Takes(i int, _ *queue.Request) bool { return i%3 != c.untaken }

func (c fussyChooser) Job(i int) *queue.Job {
	if i < c.first || i%5 == c.unwanted {
		return nil
	}
	return c.jobs[i]
}

func (b busyTable) firstJobFor(s *inventory.Slot, c fussyChooser) int {
	for i, job := range b.jobs {
		var r queue.Request
		b.Judge.BareRequest(&r, job)
		if c.Job(i) != nil && c.Takes(i, &r) && b.Judge.Match(judge.Question{Request: &r, Slot: s}).Takes {
			return i
		}
	}
	return -1
}

func TestAJobListFindsTheFirstJobThatMatches(t *testing.T) {
	eachSeed(t, 30, func(t *testing.T, d *dice) { //nolint:thelper // a test's body
		b := newBusyTable(t, d)
		b.Inventory.ShowAccounts()
		list := b.Index.NewJobList(b.jobs)
		for range 40 {
			s := pick(d, b.Inventory.Slots()...)
			if s.Host() != nil && !b.Judge.IsContestable(s) {
				continue // no match is ever made for it
			}
			c := fussyChooser{b.jobs, pick(d, 0, d.IntN(len(b.jobs))), d.IntN(10), d.IntN(6)}
			if got, want := list.First(s, c), b.firstJobFor(s, c); got != want {
				t.Fatalf("the first job for %s is at %d, want %d", s.Name(), got, want)
			}
			if s.IsPartitionable() && s.HasCpus() && d.oneIn(2) {
				sizes := make([]model.Amount, len(s.Free()))
				sizes[0] = model.AmountOf(1)
				b.Inventory.Reserve(s, sizes, sizes[0])
			}
		}
	})
}

// Jobs that differ only in what is reached without being named are of one kind. The schedd tests
// the next of them for what a claim leaves, and not the first, which has gone elsewhere.
func TestLeftoversGoToTheNextJobOfAKind(t *testing.T) {
	for name, test := range map[string]struct{ start, requirements string }{
		"by the slot": {`TARGET.JobPrio > 0 || TARGET["ProcId"] > 0`, "true"},
		"by a bound":  {`TARGET.JobPrio + eval("TARGET.ProcId") > 0`, "true"},
		"by the job":  {"true", `TARGET.Machine == (eval("ProcId") > 0 ? "large" : "small")`},
	} {
		slots := []*classad.Ad{
			pslot(`Name = "slot1@small"; Machine = "small"; Cpus = 1`),
			pslot(`Name = "slot1@large"; Machine = "large"; Start = ` + test.start),
		}
		jobs := append(
			cluster(1, 1, "JobPrio = 1; RequestCpus = 2; Requirements = TARGET.Cpus >= 2"),
			cluster(2, 3, "JobPrio = 0; Requirements = TARGET.Cpus > 0 && "+test.requirements)...)
		result := negotiate(t, mm.Policy{Predict: &mm.Prediction{}}, mm.State{Slots: slots, Jobs: jobs})
		if len(result.Started) != len(jobs) {
			t.Errorf("%s: only %v start", name, result.Started)
		}
	}
}

// One job needs two victims. The other takes whatever there is, and so needs one.
func TestAnEvictionIsRankedAnewForAJobThatIsSizedOtherwise(t *testing.T) {
	p := mm.Policy{Preemption: mm.Preemption{Partitionable: true}}
	full := mm.State{Slots: machines(1, "Rank = TARGET.Urgency"), Jobs: cluster(1, 2, "RequestCpus = 4; Urgency = 0")}
	const urgent = "Urgency = 1; Requirements = TARGET.Cpus >= max({RequestCpus, 1}); RequestCpus = "
	jobs := slices.Concat(cluster(2, 1, urgent+"8"), cluster(3, 1, urgent+"TARGET.Cpus"), cluster(4, 1, urgent+"8"))
	b := layTable(t, p, condor.Rules(&mm.Prediction{}), negotiate(t, p, full).State(), jobs)
	for _, job := range b.jobs {
		b.checkBestEviction(t, job)
	}
}

func (b busyTable) requestFor(job *queue.Job) *queue.Request {
	r := new(queue.Request)
	b.Judge.Request(r, job, job.Ad, job.Submitter.Group)
	return r
}

func (b busyTable) checkBestEviction(t *testing.T, job *queue.Job) {
	t.Helper()
	q, found := search.Query{Request: b.requestFor(job), Evictions: search.AlsoEvictions}, new(search.Found)
	b.Index.Find(q, found)
	if want := b.wholeList(q)[0].ranks; found.Place.Ranks != want {
		t.Errorf("job %s ranks its slot %v, want %v", job.ID(), found.Place.Ranks, want)
	}
}

func TestAJobListForgetsAJobThatAnotherStandsInFor(t *testing.T) {
	state := mm.State{Slots: machines(1, "Start = TARGET.ProcId < 1")}
	b := layTable(t, mm.Policy{}, deal.Rules{}, state, cluster(1, 3, ""))
	list, s := b.Index.NewJobList([]*queue.Job{b.jobs[1], b.jobs[2]}), b.Inventory.Slots()[0]
	for want, second := range map[int]*queue.Job{-1: b.jobs[2], 1: b.jobs[0]} {
		list.First(s, fussyChooser{jobs: b.jobs[1:], unwanted: -1, untaken: -1})
		c := fussyChooser{jobs: []*queue.Job{b.jobs[1], second}, unwanted: -1, untaken: -1}
		if got := list.First(s, c); got != want {
			t.Errorf("with job %s second, the first to match is at %d, want %d", second.ID(), got, want)
		}
	}
}

// fullTable returns many full machines, which differ in what a job would have to evict.
func (d *dice) fullTable(t *testing.T) busyTable {
	t.Helper()
	p := mm.Policy{
		PreJobRank:  classad.MustParseExpr(pick(d, "Cpus", "-Cpus", "Cpus % 3", "0")),
		PostJobRank: classad.MustParseExpr(pick(d, "Speed", "Speed - Cpus", "Speed * Cpus % 7")),
		Preemption:  mm.Preemption{Partitionable: true},
	}
	var slots []*classad.Ad
	for i := range 50 {
		slots = append(slots, pslot(fmt.Sprintf(`Name = "m%d"; Rank = TARGET.Urgency; Speed = %d`, i, d.IntN(30))))
	}
	pool := newPool(t, p, slots...)
	for i := range slots {
		for free := 8; free > 0; {
			cpus := min(pick(d, 1, 2, 3, 4, 8), free)
			job := cluster(10*i+free, 1, fmt.Sprintf("RequestCpus = %d; Urgency = %d", cpus, d.IntN(3)))[0]
			_, err := pool.Adopt(job, fmt.Sprint("m", i))
			check(t, err)
			free -= cpus
		}
	}
	var jobs []*classad.Ad
	for i := range 60 {
		jobs = append(jobs, cluster(1000+i, 1, fmt.Sprintf(
			"Requirements = TARGET.Cpus >= RequestCpus; RequestCpus = %s; Urgency = %d; Rank = %s",
			pick(d, "1", "2", "3", "5", "8", "TARGET.Cpus"), 1+d.IntN(3), pick(d, "0", "0", "Speed % 2")))...)
	}
	return layTable(t, p, condor.Rules(&mm.Prediction{}), mm.State{Slots: slotAds(pool)}, jobs)
}

func TestSlotsThatAnEvictionWouldRankLowHideNoBetterOne(t *testing.T) {
	eachSeed(t, 10, func(t *testing.T, d *dice) { //nolint:thelper // a test's body
		b := d.fullTable(t)
		for _, job := range b.jobs {
			q := search.Query{Request: b.requestFor(job), Evictions: search.AlsoEvictions}
			for range 2 {
				q.AsOf = b.Index.Now()
				b.checkList(t, d, q)
			}
			b.Inventory.DropReservations()
		}
	})
}

// The first job reads nothing of the machine, and the second ranks by how many slots it has.
func TestAnEmptiedSlotFollowsItsNeighbours(t *testing.T) {
	p := mm.Policy{Preemption: mm.Preemption{Partitionable: true}}
	slots := []*classad.Ad{pslot("Rank = TARGET.Urgency"), pslot(`Name = "slot2@m"; Start = false`)}
	state := negotiate(t, p, mm.State{Slots: slots, Jobs: cluster(1, 1, "RequestCpus = 8; Urgency = 0")}).State()
	jobs := slices.Concat(cluster(2, 1, "Urgency = 1"), cluster(3, 1, "Urgency = 1; Rank = TARGET.TotalSlots"))
	b := layTable(t, p, deal.Rules{}, state, jobs)
	for _, job := range b.jobs {
		b.checkBestEviction(t, job)
		offer := b.Judge.Impose(b.requestFor(job), b.Inventory.Named("slot2@m")).Offer
		b.Inventory.Grant(job, &offer.Deal)
	}
}
