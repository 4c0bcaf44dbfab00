package matchmaking

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"testing"

	gocmp "github.com/google/go-cmp/cmp"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/matchmaking/internal/slotname"
)

// seekPlainly is the definition of matcher.seek: the job tries every slot, and
// nothing is remembered or sketched.
func (m *matcher) seekPlainly(r *request, t terms, best *offer) (found, held bool) {
	m.publish()
	m.reads.everStanding = true
	for _, evicting := range []bool{false, true} {
		for _, s := range m.slots {
			if s != nil {
				s.family.bit, s.sketchedFor = overflowBit, s.machine.dynamic
				s.sketch, s.correct, s.watchesUsage = m.withHolderStanding(s, m.export(s)), unsketched, true
			}
		}
		var takers []offer
		for _, s := range m.slots {
			var o offer
			switch {
			case s == nil || !s.offered:
			case !evicting && m.judge(r, s, &o) && t.modes&(1<<o.mode) != 0:
				m.rank(r, s, &o)
				takers = append(takers, o)
			case evicting && m.evicts() && t.modes != 1<<whileIdle && m.judgeEviction(r, s, t.modes != everyMode, &o):
				asItIs := offer{slot: s}
				m.rank(r, s, &asItIs)
				o.place = asItIs.place
				takers = append(takers, o)
			}
		}
		slices.SortFunc(takers, func(a, b offer) int { return a.place.compare(&b.place) })
		for _, *best = range takers {
			if t.affords == nil || t.affords(best) {
				return true, held
			}
			held = true
		}
	}
	return false, held
}

func negotiatePlainly(t *testing.T, p Policy, state State) *Result {
	t.Helper()
	c, err := p.newCycle(t.Context(), state)
	if err != nil {
		t.Fatal(err)
	}
	c.dealer.(*strictDealer).seek = c.seekPlainly
	result, err := c.run()
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func negotiate(t *testing.T, p Policy, state State) *Result {
	t.Helper()
	result, err := p.Negotiate(t.Context(), state)
	if err != nil {
		t.Fatal(err)
	}
	return result
}

// eachRandomCycle calls test for three cycles of many pools, with new jobs each time.
func eachRandomCycle(t *testing.T, test func(p Policy, state State) *Result) {
	t.Helper()
	started, preempted := 0, 0
	for seed := range seeds {
		d := newDice(seed)
		p, state := d.policy(), State{Slots: d.slots(pick(d, 3, 12, 40)), Submitters: d.submitters()}
		for cycle := range 3 {
			state.Jobs = append(state.Jobs, d.jobs(1000*cycle, len(state.Slots)/(cycle+1)+10)...)
			result := test(p, state)
			if len(result.Problems) > 0 {
				t.Error(result.Problems)
			}
			if t.Failed() {
				t.Fatalf("seed %d, cycle %d", seed, cycle)
			}
			for _, start := range result.Started {
				started, preempted = started+1, preempted+len(start.Preempted)
			}
			state = result.State()
		}
	}
	if started < 10*seeds || preempted < seeds/2 {
		t.Errorf("only %d starts and %d preemptions: the pools test too little", started, preempted)
	}
}

const seeds = 80

func TestStrictEqualsThePlainModel(t *testing.T) {
	eachRandomCycle(t, func(p Policy, state State) *Result {
		fast := negotiate(t, p, state)
		if diff := gocmp.Diff(negotiatePlainly(t, p, state).Started, fast.Started); diff != "" {
			t.Errorf("starts (-plain +fast):\n%s", diff)
		}
		return fast
	})
}

// HTCondor tries every slot to make its list of candidates. A prediction draws the
// list from a view as it goes, and must come to the same.
func TestPredictionEqualsListingEveryCandidate(t *testing.T) {
	d := newDice(0)
	eachRandomCycle(t, func(policy Policy, state State) *Result {
		policy.Predict = &Prediction{NoLeftovers: d.oneIn(2), NoCache: d.oneIn(4), DepthFirst: d.oneIn(5)}
		c, err := policy.newCycle(t.Context(), state)
		if err != nil {
			t.Fatal(err)
		}
		p := c.dealer.(*prediction)
		p.makeList = func(r request, turn *turn, cluster *autocluster, rankOnly bool) *candidateList {
			l := p.newCandidateList(r, turn, cluster, rankOnly)
			l.head, l.drained = nil, true
			for _, s := range p.slots {
				switch o := new(offer); {
				case s == nil || !s.offered || !p.judge(&l.request, s, o) || l.terms.modes&(1<<o.mode) == 0:
				case l.terms.affords(o):
					p.rank(&l.request, s, o)
					l.evictions = append(l.evictions, o)
				default:
					l.lostToShare = true
				}
			}
			slices.SortFunc(l.evictions, func(a, b *offer) int { return b.place.compare(&a.place) })
			return l
		}
		plain, err := c.run()
		if err != nil {
			t.Fatal(err)
		}
		fast := negotiate(t, policy, state)
		if diff := gocmp.Diff(plain.Started, fast.Started); diff != "" {
			t.Errorf("starts (-plain +fast):\n%s", diff)
		}
		return fast
	})
}

// A tally is what some slot ads say is in use, worked out from the ads alone.
type tally map[string]Amount

func tallyOf(slots []*classad.Ad) tally {
	used := tally{}
	add := func(key string, amount Amount) { used[key] = used[key].Add(amount) }
	for _, ad := range slots {
		value := func(name string) classad.Value {
			v, _ := testEnv().Attr(name, ad, nil)
			return v
		}
		amount := func(name string) Amount { return amountOf(numberOrZero(value(name))) }
		name, _ := value("Name").Text()
		if value("DynamicSlot").IsTrue() {
			parents, _ := slotname.Parents(name)
			name = parents[0]
		}
		for _, resource := range []string{"Cpus", "Memory", "Disk", "GPUs", "Tokens"} {
			add("resource "+resource+" of "+name, amount(resource))
			if amount(resource).float < 0 {
				add("overdrawn", amountOf(1))
			}
		}
		devices, _ := ad.Lookup("AvailableGPUs")
		for device := range devices.Args() {
			add("resource "+device.String()+" of "+name, amountOf(1))
		}
		if state, _ := value("State").Text(); state != "Claimed" {
			continue
		}
		group, _ := value("AccountingGroup").Text()
		user, _ := value("RemoteUser").Text()
		for account := cmp.Or(group, user); account != ""; account = account[:max(strings.LastIndexByte(account, '.'), 0)] {
			add("usage "+account, amount("SlotWeight"))
		}
		list, _ := value("ConcurrencyLimits").Text()
		limits, _ := parseLimits(list)
		for _, use := range limits.uses {
			add("limit "+use.name, use.weight)
		}
	}
	return used
}

func checkResourcesAreConserved(t *testing.T, before, after tally) {
	t.Helper()
	for key, amount := range after {
		if key == "overdrawn" || strings.HasPrefix(key, "resource") && !amount.Equal(before[key]) {
			t.Errorf("%s is %v, was %v", key, amount, before[key])
		}
	}
}

func TestStrictNeverOverdraws(t *testing.T) {
	eachRandomCycle(t, func(p Policy, state State) *Result {
		result := negotiate(t, p, state)
		before, after := tallyOf(state.Slots), tallyOf(result.State().Slots)
		checkResourcesAreConserved(t, before, after)

		caps := map[string]float64{"limit solver": 5, "limit db.x": 2.5, "limit site_a": 4}
		for _, ad := range state.Submitters {
			name, _ := literal(ad, nameName).Text()
			if ceiling, _ := literal(ad, nameCeiling).Number(); ceiling >= 0 {
				caps["usage "+name] = ceiling
			}
		}
		for _, g := range p.Shares.Groups {
			if !g.Dynamic && !g.AcceptSurplus && !g.Autoregroup {
				caps["usage "+g.Name] = g.Quota
			}
		}
		for key, limit := range caps {
			if after[key].float > limit {
				t.Errorf("%s is %v, above %v", key, after[key], limit)
			}
		}
		return result
	})
}

func TestPredictionNeverOverdrawsASlot(t *testing.T) {
	d := newDice(0)
	eachRandomCycle(t, func(p Policy, state State) *Result {
		p.Predict = &Prediction{NoLeftovers: d.oneIn(2), NoCache: d.oneIn(3), DepthFirst: d.oneIn(5)}
		result := negotiate(t, p, state)
		checkResourcesAreConserved(t, tallyOf(state.Slots), tallyOf(result.State().Slots))
		if _, err := result.Idle(t.Context()); err != nil {
			t.Error(err)
		}
		return result
	})
}

// With one submitter and no shared machines, a cycle is no more than Split,
// applied to the best slot for each job in turn. This model shares no state with
// the matcher: each step starts from whole ads.
func TestStrictEqualsSplittingOneJobAtATime(t *testing.T) {
	for seed := range seeds / 2 {
		d := newDice(seed)
		p := Policy{Env: testEnv(), PreJobRank: classad.MustParseExpr("-Cpus"), PostJobRank: classad.MustParseExpr("Speed"), Rounding: d.policy().Rounding}
		isPlain := func(ad *classad.Ad) bool { return !strings.Contains(ad.String(), "Submitter") }
		slots := slices.DeleteFunc(d.slots(14), func(ad *classad.Ad) bool {
			return !isPlain(ad) || !literal(ad, namePartitionable).IsTrue() || !literal(ad, nameTotalSlots).Equal(classad.Int(1))
		})
		var jobs []*classad.Ad
		for _, ad := range d.jobs(1, 30) {
			if isPlain(ad) {
				jobs = append(jobs, ad.Without(nameAccountingGroup, nameJobPrio, nameOwner, nameConcurrencyLimits))
			}
		}
		var got, want []string
		for _, start := range negotiate(t, p, State{Slots: slots, Jobs: jobs}).Started {
			got = append(got, fmt.Sprint(start.Job, start.Slot, start.Resources))
		}
		slots = slices.Clone(slots)
		for _, job := range jobs {
			best, bestRanks, bestSplit := -1, []float64(nil), Division{}
			for i, slot := range slots {
				pre, _ := p.Env.Eval(p.PreJobRank, slot, job)
				own, _ := p.Env.Attr("Rank", job, slot)
				post, _ := p.Env.Eval(p.PostJobRank, slot, job)
				ranks := []float64{numberOrZero(pre), numberOrZero(own), numberOrZero(post)}
				if split, err := p.Split(slot, job); err == nil && slices.Compare(ranks, bestRanks) > 0 {
					best, bestRanks, bestSplit = i, ranks, split
				}
			}
			if best >= 0 {
				name, _ := literal(slots[best], nameName).Text()
				want, slots[best] = append(want, fmt.Sprint(JobID(job), name, bestSplit.Taken)), bestSplit.Remainder
			}
		}
		if diff := gocmp.Diff(want, got); diff != "" {
			t.Fatalf("seed %d (-one at a time +cycle):\n%s", seed, diff)
		}
	}
}

// Slots that keep moving to the front of a view make its tree lopsided.
func TestALopsidedTreeKeepsItsOrder(t *testing.T) {
	p := Policy{PreJobRank: classad.MustParseExpr("Age")}
	pool := newPool(t, p, machines(2000, "Age = -1")...)
	job := idleJob("")
	for age, ad := range machines(2000, "") {
		if err := pool.Update(ad.With(classad.NewAttr("Age", age))); err != nil {
			t.Fatal(err)
		}
		c := mustClaim(t, pool, job)
		if want := fmt.Sprint("slot1@m", age); c.Slot != want {
			t.Fatalf("claimed %s, want %s", c.Slot, want)
		}
		pool.Release(c)
	}
}
