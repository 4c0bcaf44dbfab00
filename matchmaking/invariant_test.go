package matchmaking_test

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"
	"testing"

	"github.com/classads-go/classads/classad"
	mm "github.com/classads-go/classads/matchmaking"
	"github.com/classads-go/classads/matchmaking/internal/exprs"
	"github.com/classads-go/classads/matchmaking/internal/slotname"
	"github.com/classads-go/classads/matchmaking/model"
)

func negotiate(t *testing.T, p mm.Policy, state mm.State) *mm.Result {
	t.Helper()
	result, err := p.Negotiate(t.Context(), state)
	if err != nil {
		t.Fatal(err)
	}
	return result
}

// eachRandomCycle calls test for three cycles of many pools, with new jobs each time.
func eachRandomCycle(t *testing.T, test func(p mm.Policy, state mm.State) *mm.Result) {
	t.Helper()
	started, preempted := 0, 0
	for seed := range seeds {
		d := newDice(seed)
		p, state := d.policy(), mm.State{Slots: d.slots(pick(d, 3, 12, 24)), Submitters: d.submitters()}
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

const seeds = 30

// A tally is what some slot ads say is in use, worked out from the ads alone.
type tally map[string]mm.Amount

func tallyOf(slots []*classad.Ad) tally {
	used := tally{}
	add := func(key string, amount mm.Amount) { used[key] = used[key].Add(amount) }
	for _, ad := range slots {
		value := func(name string) classad.Value {
			v, _ := testEnv().Attr(name, ad, nil)
			return v
		}
		amount := func(name string) mm.Amount { return model.AmountOf(exprs.Float(value(name))) }
		name, _ := value("Name").Text()
		if value("DynamicSlot").IsTrue() {
			parents, _ := slotname.Parents(name)
			name = parents[0]
		}
		for _, resource := range []string{"Cpus", "Memory", "Disk", "GPUs", "Tokens"} {
			add("resource "+resource+" of "+name, amount(resource))
			if amount(resource).Float64() < 0 {
				add("overdrawn", model.AmountOf(1))
			}
		}
		devices, _ := ad.Lookup("AvailableGPUs")
		for device := range devices.Args() {
			add("resource "+device.String()+" of "+name, model.AmountOf(1))
		}
		if state, _ := value("State").Text(); state != "Claimed" {
			continue
		}
		group, _ := value("AccountingGroup").Text()
		user, _ := value("RemoteUser").Text()
		for account := cmp.Or(group, user); account != ""; {
			add("usage "+account, amount("SlotWeight"))
			account = account[:max(strings.LastIndexByte(account, '.'), 0)]
		}
		list, _ := value("ConcurrencyLimits").Text()
		for name, weight := range limitsIn(list) {
			add("limit "+name, weight)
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
	eachRandomCycle(t, func(p mm.Policy, state mm.State) *mm.Result {
		p.CountSlots = false
		result := negotiate(t, p, state)
		before, after := tallyOf(state.Slots), tallyOf(result.State().Slots)
		checkResourcesAreConserved(t, before, after)

		caps := map[string]float64{"limit solver": 5, "limit db.x": 2.5, "limit site_a": 4}
		for _, ad := range state.Submitters {
			name, _ := exprs.Literal(ad, "Name").Text()
			if ceiling, _ := exprs.Literal(ad, "Ceiling").Number(); ceiling >= 0 {
				caps["usage "+name] = ceiling
			}
		}
		for _, g := range p.Shares.Groups {
			if !g.Dynamic && !g.AcceptSurplus && !g.Autoregroup {
				caps["usage "+g.Name] = g.Quota
			}
		}
		for key, limit := range caps {
			if after[key].Float64() > limit {
				t.Errorf("%s is %v, above %v", key, after[key], limit)
			}
		}
		return result
	})
}

func TestPredictionNeverOverdrawsASlot(t *testing.T) {
	d := newDice(0)
	eachRandomCycle(t, func(p mm.Policy, state mm.State) *mm.Result {
		p.Predict = d.prediction()
		result := negotiate(t, p, state)
		checkResourcesAreConserved(t, tallyOf(state.Slots), tallyOf(result.State().Slots))
		if _, err := result.Idle(t.Context()); err != nil {
			t.Error(err)
		}
		return result
	})
}

// Slots that keep moving to the front of a view make its tree lopsided.
func TestALopsidedTreeKeepsItsOrder(t *testing.T) {
	p := mm.Policy{PreJobRank: classad.MustParseExpr("Age")}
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

// limitsIn reads a list of concurrency limits.
func limitsIn(list string) map[string]mm.Amount {
	limits := map[string]mm.Amount{}
	for _, item := range strings.FieldsFunc(strings.ToLower(list), func(r rune) bool { return r == ',' || r == ' ' }) {
		name, number, _ := strings.Cut(item, ":")
		weight, _ := strconv.ParseFloat(number, 64)
		limits[name] = limits[name].Add(model.AmountOf(cmp.Or(weight, 1)))
	}
	return limits
}
