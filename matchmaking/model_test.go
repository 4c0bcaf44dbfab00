package matchmaking_test

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/classads-go/classads/classad"
	mm "github.com/classads-go/classads/matchmaking"
)

func describeStarts(result *mm.Result) []string {
	var starts []string
	for _, s := range result.Started {
		starts = append(starts, describeStart(s.Job, s.Slot, s.Resources, s.Cost, s.Preempted))
	}
	return starts
}

// difference shows where two lists first part, or is "". All that follows a wrong match differs too.
func difference(want, got []string) string {
	at := 0
	for at < min(len(want), len(got)) && want[at] == got[at] {
		at++
	}
	if at == max(len(want), len(got)) {
		return ""
	}
	return fmt.Sprintf("- %q\n+ %q", want[at:min(at+2, len(want))], got[at:min(at+2, len(got))])
}

// unmodelled are the attributes that the model does not keep.
var unmodelled = regexp.MustCompile(`^(Pool|EnteredCurrent|slot\d_\d)`)

// checkAds compares slot ads with the model's.
func (m *plainPool) checkAds(t *testing.T, slots []*classad.Ad) {
	t.Helper()
	wanted := m.ads()
	if len(slots) != len(wanted) {
		t.Fatalf("there are %d slots, want %d", len(slots), len(wanted))
	}
	for _, got := range slots {
		want := wanted[textOf(got, "Name")]
		if !has(got, "TotalSlots") && !has(got, "DynamicSlot") {
			want = without(want, "TotalSlots")
		}
		for _, ad := range []*classad.Ad{got, want} {
			for name := range ad.All() {
				x, _ := got.Get(name)
				y, _ := want.Get(name)
				if strings.HasPrefix(name.String(), "Child") {
					x, y = sortedList(x), sortedList(y)
				}
				if !x.Equal(y) && !unmodelled.MatchString(name.String()) {
					t.Fatalf("%s has %v = %v, want %v", textOf(got, "Name"), name, x, y)
				}
			}
		}
	}
}

func sortedList(x classad.Expr) classad.Expr {
	byText := func(a, b classad.Expr) int { return strings.Compare(a.String(), b.String()) }
	return classad.ListOf(slices.SortedFunc(x.Args(), byText)...)
}

// checkCycles runs cycles that each bring new jobs, and compares them with the model's.
func checkCycles(t *testing.T, p mm.Policy, state mm.State, arrivals ...[]*classad.Ad) {
	t.Helper()
	m := newPlainPool(p, state.Slots, state.Submitters)
	var submitted []*classad.Ad
	for cycle, jobs := range arrivals {
		state.Jobs, submitted = append(state.Jobs, jobs...), append(submitted, jobs...)
		result := negotiate(t, p, state)
		if len(result.Problems) > 0 {
			t.Skip("the model leaves no ad out: ", result.Problems)
		}
		want := m.negotiate(submitted, false)
		if m.cutShort {
			t.Skip("an evaluation was cut short")
		}
		if diff := difference(want, describeStarts(result)); diff != "" {
			t.Fatalf("cycle %d (-model +matcher):\n%s", cycle+1, diff)
		}
		state = result.State()
		m.checkAds(t, state.Slots)
	}
}

func TestCyclesEqualTheModel(t *testing.T) {
	eachSeed(t, 24, func(t *testing.T, d *dice) { //nolint:thelper // a test's body
		state := mm.State{Slots: d.slots(pick(d, 3, 6, 16)), Submitters: d.submitters()}
		n := len(state.Slots) + 10
		checkCycles(t, d.policy(), state, d.jobs(100, 2*n), d.jobs(200, n), d.jobs(300, n))
	})
}

// Cycles goes on with all that it has learnt, where Negotiate starts from ads.
func TestCyclesEqualNegotiatingOnEachState(t *testing.T) {
	eachSeed(t, 40, func(t *testing.T, d *dice) { //nolint:thelper // a test's body
		p, state := d.policy(), mm.State{Slots: d.slots(pick(d, 2, 8)), Submitters: d.submitters()}
		if !d.oneIn(3) {
			p.Predict = d.prediction()
		}
		if d.oneIn(2) {
			state.Jobs = d.jobs(100, 10)
			state = negotiate(t, p, state).State()
		}
		state.Jobs = append(state.Jobs, d.jobs(200, 40)...)
		cycle := 0
		for got, err := range p.Cycles(t.Context(), state) {
			cycle++
			want := negotiate(t, p, state)
			if diff := difference(describeResult(t, want), describeResult(t, got)); diff != "" || err != nil {
				t.Fatalf("cycle %d: %v (-Negotiate +Cycles):\n%s", cycle, err, diff)
			}
			if got.Settled || cycle == 6 {
				break
			}
			state = want.State()
		}
	})
}

func describeResult(t *testing.T, result *mm.Result) []string {
	t.Helper()
	lines := describeStarts(result)
	for _, waste := range result.Wasted {
		lines = append(lines, fmt.Sprint("wasted ", waste.Job, waste.Slot))
	}
	for _, overrun := range result.Overruns {
		lines = append(lines, fmt.Sprint("overrun ", overrun.Jobs, overrun.Cure))
	}
	idle, err := result.Idle(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	for _, job := range idle {
		lines = append(lines, fmt.Sprint("idle ", job.Job, " ", job.Refusal.Cause))
	}
	return append(lines, fmt.Sprint(result.Settled, result.Submitters(), result.Groups()))
}

// modelledEdits are the attributes that FuzzCycle may set, and still compare with the model.
var modelledEdits = strings.Fields(`start speed site vague local wants short urgency runtime x y my target
	consumptioncpus consumptionmemory consumptiongpus requestcpus requestmemory requestgpus requiregpus`)

// isModelled reports whether the model knows what some edits mean, and what they could read.
func isModelled(edits *classad.Ad, more ...string) bool {
	unknown := regexp.MustCompile(`(?i)random|entered|floor|eval|size\(|unparse|\[|\{|slot\d`)
	for name, x := range edits.All() {
		known := slices.Contains(modelledEdits, name.Lower()) || slices.Contains(more, name.Lower())
		if !known || unknown.MatchString(x.String()) {
			return false
		}
	}
	return true
}

func FuzzCycle(f *testing.F) {
	for seed := range 4 {
		f.Add(seed, `Cpus = 3; Start = TotalSlots < 4`, `Rank = -Cpus; ConcurrencyLimits = "solver:2"`, seed%2 == 0)
		f.Add(seed, `Start = Name != "slot1_2@m0" && X < Cpus; ConsumptionCpus = 0.3`,
			`X = 1; Requirements = State == "Claimed" || Speed > X; RequestGPUs = 1`, false)
	}
	f.Fuzz(func(t *testing.T, seed int, slotText, jobText string, predict bool) {
		slotEdits, slotErr := classad.Parse("[" + slotText + "]")
		jobEdits, jobErr := classad.Parse("[" + jobText + "]")
		if slotErr != nil || jobErr != nil {
			return
		}
		d := newDice(seed)
		p := d.policy()
		p.Env.MaxSteps = 10_000
		if predict {
			p.Predict = d.prediction()
		}
		state := mm.State{Slots: d.edit(d.slots(4), slotEdits), Submitters: d.submitters()}
		arrivals := [][]*classad.Ad{d.edit(d.jobs(100, 8), jobEdits), d.edit(d.jobs(200, 8), jobEdits)}
		checkNothingIsOverdrawn(t, p, state, arrivals, func(slots []*classad.Ad) { d.edit(slots, slotEdits) })
		if !predict && isModelled(slotEdits) && isModelled(jobEdits, "requirements", "rank") {
			checkCycles(t, p, state, arrivals...)
		}
	})
}

// edit gives about half of the ads each of some attributes, in place.
func (d *dice) edit(ads []*classad.Ad, edits *classad.Ad) []*classad.Ad {
	for i := range ads {
		for name, x := range edits.All() {
			if d.oneIn(2) {
				ads[i] = ads[i].With(classad.Attr{Name: name, Expr: x})
			}
		}
	}
	return ads
}

func checkNothingIsOverdrawn(
	t *testing.T, p mm.Policy, state mm.State, arrivals [][]*classad.Ad, spoil func(slots []*classad.Ad),
) {
	t.Helper()
	for _, jobs := range arrivals {
		state.Jobs = append(state.Jobs, jobs...)
		result := negotiate(t, p, state)
		for _, slot := range result.Slots() {
			for name, free := range slot.Free.All() {
				if free.Float64() < 0 {
					t.Fatalf("%s has %v %s", slot.Name, free, name)
				}
			}
		}
		if _, err := result.Idle(t.Context()); err != nil {
			t.Fatal(err)
		}
		if _, err := result.Candidates(t.Context(), jobs[0]); err != nil {
			t.Fatal(err)
		}
		state = result.State()
		spoil(state.Slots)
	}
}
