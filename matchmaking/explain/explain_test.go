package explain_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/eval"
	"github.com/classads-go/classads/matchmaking"
	"github.com/classads-go/classads/matchmaking/explain"
)

// slots returns a partitionable slot for each text of extra attributes.
func slots(extras ...string) []*classad.Ad {
	var ads []*classad.Ad
	for i, extra := range extras {
		ads = append(ads, classad.MustParse(fmt.Sprintf(`[Name = "slot1@n%d"; PartitionableSlot = true;
			Cpus = 4; Memory = 4096; Disk = 1048576; Start = true; Requirements = Start; %s]`, i, extra)))
	}
	return ads
}

func jobs(extras ...string) []*classad.Ad {
	var ads []*classad.Ad
	for i, extra := range extras {
		ads = append(ads, classad.MustParse(fmt.Sprintf(`[ClusterId = 1; ProcId = %d; Owner = "ann";
			RequestCpus = 1; RequestMemory = 1024; RequestDisk = 1024; Requirements = true; %s]`, i, extra)))
	}
	return ads
}

func ask(slots, jobs []*classad.Ad) explain.Question {
	return explain.Question{State: matchmaking.State{Slots: slots, Jobs: jobs}, Job: matchmaking.JobID(jobs[len(jobs)-1])}
}

func firstChange(r *explain.Report) string {
	var texts []string
	for _, change := range r.Changes[:min(len(r.Changes), 1)] {
		for _, e := range change.Edits {
			texts = append(texts, e.Text)
		}
	}
	return strings.Join(texts, "; ")
}

func TestStatuses(t *testing.T) {
	for _, test := range []struct {
		job    string
		status explain.Status
		answer string
	}{
		{"", explain.Starts, "starts on slot1@n0 in cycle 1, with 1 Cpu, 1024 MB of Memory and 1024 KB of Disk."},
		{`JobStatus = 2; RemoteHost = "slot2@x"`, explain.Running, "is running on slot2@x"},
		{`JobStatus = 5; HoldReason = "No proxy."`, explain.Held, "is held (No proxy); once released, it starts on slot1@n0"},
		{"JobStatus = 5; RequestCpus = 6", explain.Held, "once released, it is idle: it needs 6 Cpus"},
		{"JobStatus = 4", explain.Ignored, "it has completed"},
		{"JobUniverse = 7", explain.Ignored, "a scheduler universe job needs no slot"},
		{"Skip = true", explain.Ignored, "NEGOTIATOR_JOB_CONSTRAINT, `Skip =!= true`"},
		{"Requirements = Requirements", explain.Refused, "a reference cycle"},
		{"ConcurrencyLimits = 3", explain.Refused, "not a string"},
		{"RequestMemory = 2 * Usage", explain.Idle, "no amount of Memory"},
	} {
		q := ask(slots(""), jobs(test.job))
		q.Policy.JobConstraint, q.Slot = classad.MustParseExpr("Skip =!= true"), "n0"
		if r := must(explain.Job(t.Context(), q)); r.Status != test.status || !strings.Contains(r.Answer, test.answer) {
			t.Errorf("%s: %s: %s", test.job, r.Status, r.Answer)
		}
	}
}

func TestSmallestChange(t *testing.T) {
	for _, test := range []struct {
		slots     []string
		job, want string
	}{
		{[]string{"", "Memory = 6000"}, "RequestMemory = 9000", "set RequestMemory = 6000 in the job, down from 9000"},
		{[]string{"Speed = 3", "Speed = 7", "Speed = 5"}, "Requirements = Speed >= 10", "change `Speed >= 10` to `Speed >= 7` in the job's Requirements"},
		{[]string{"Load = 2.5", "Load = 9"}, "Requirements = 1 > Load", "change `1 > Load` to `3 > Load` in the job's Requirements"},
		{[]string{`OS = "Debian"`, `OS = "Ubuntu"`}, `Requirements = OS == "Ubunto"`, "change `OS == \"Ubunto\"` to `OS == \"Ubuntu\"` in the job's Requirements"},
		{[]string{"", "HasTape = true"}, "Wants = Cpus > 0 && HasTap; Requirements = Wants", "change `HasTap` to `HasTape` in the job's Wants"},
		{[]string{"Start = false", ""}, "Requirements = Moon && RequestCpus > 0", "drop `Moon` from the job's Requirements"},
		{[]string{"Max = 60; Start = TARGET.Minutes < Max"}, "Minutes = 90", "set Minutes = 59 in the job"},
		{[]string{`Site = "a"; Start = stringListMember(Site, TARGET.Sites)`}, `Sites = "b,c"`, `set Sites = "a" in the job`},
		{[]string{`Start = Cpus > 0 && regexp("^b", TARGET.Owner)`}, "", "drop `regexp(\"^b\", TARGET.Owner)` from the slots' Start"},
		{[]string{"Start = TARGET.Paid"}, "RequestCpus = 5", "set Paid = true in the job; set RequestCpus = 4 in the job, down from 5"},
		{[]string{"Memory = 5000; TotalSlotMemory = 6000"}, "RequestMemory = 9000", "set RequestMemory = 5000 in the job, down from 9000"},
		{[]string{"Memory = 1000; TotalSlotMemory = 6000"}, "RequestMemory = 9000", "set RequestMemory = 6000 in the job, down from 9000; add 1 empty slot like slot1@n0"},
		{[]string{"Memory = 5000; TotalSlotMemory = 6000"}, "RequestMemory = 9000; RequestCpus = 5",
			"set RequestMemory = 5000 in the job, down from 9000; set RequestCpus = 4 in the job, down from 5"},
		{[]string{"Gen = 6.1", "Gen = 7.5", "Gen = 7.0"}, "Requirements = Gen >= 8.0", "change `Gen >= 8.0` to `Gen >= 7.5` in the job's Requirements"},
		{[]string{""}, `Requirements = Name != "slot1@n0" && Name != "SLOT1@n0"`,
			"drop `Name != \"slot1@n0\"` from the job's Requirements; drop `Name != \"SLOT1@n0\"` from the job's Requirements"},
		{[]string{""}, `Requirements = Memory > "2G"`, "change `Memory > \"2G\"` to `Memory > 2048` in the job's Requirements"},
		{[]string{""}, `RequestMemory = "2GB"; Requirements = Memory >= RequestMemory`, "set RequestMemory = 2048 in the job"},
		{[]string{""}, "Requirements = MY.Memory > 9", "change `MY.Memory` to `TARGET.Memory` in the job's Requirements"},
		{[]string{""}, `Requirements = regex("n", Name)`, "change `regex(\"n\", Name)` to `regexp(\"n\", Name)` in the job's Requirements"},
		{[]string{""}, "RequestMemory = 2 * Usage", "set RequestMemory = 1 in the job"},
	} {
		r := must(explain.Job(t.Context(), ask(slots(test.slots...), jobs(test.job))))
		if got := firstChange(r); got != test.want {
			t.Errorf("%s\n got: %s\nwant: %s", r.Answer, got, test.want)
		}
	}
}

func TestKnobsAreRaisedNoFurtherThanNeeded(t *testing.T) {
	q := ask(slots("", ""), jobs(slices.Repeat([]string{`ConcurrencyLimits = "db:2"`}, 7)...))
	q.Policy.Limits = map[string]float64{"DB": 4}
	if got, want := firstChange(must(explain.Job(t.Context(), q))), "configure DB_LIMIT = 14, up from 4"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	if q.Policy.Limits["DB"] != 4 || len(q.Policy.Limits) != 1 {
		t.Errorf("the policy was changed: %v", q.Policy.Limits)
	}
}

func TestEveryReasonIsCounted(t *testing.T) {
	const start = `Start = Open && (TARGET.Owner == "bob" || Shared); `
	r := must(explain.Job(t.Context(), ask(slots(
		start+"Open = true; Shared = false; Gen = 1",
		start+"Open = false; Shared = false; Gen = 2; Memory = 512",
		start+"Open = true; Shared = true; Gen = 2",
		"Gen = 3; Memory = 768",
	), jobs("Requirements = Gen > 2 && Memory >= RequestMemory"))))
	var got []string
	for _, c := range r.Clauses {
		got = append(got, fmt.Sprintf("%s %s %s: %d of %d, only %d %s", c.Side, c.In, c.Expr, c.Refuses, c.Slots, c.Only, c.Resource))
	}
	for _, s := range r.Shortages {
		got = append(got, fmt.Sprintf("%v: %d, only %d", s, s.Slots, s.Only))
	}
	got = append(got, r.Clauses[0].Diagnosis.Faults[0].Seen[0].Spread)
	want := []string{
		"job Requirements Gen > 2: 3 of 4, only 1 ",
		"job Requirements Memory >= RequestMemory: 2 of 4, only 1 Memory",
		"slot Requirements Start: 0 of 1, only 0 ",
		"slot Start Open: 1 of 3, only 0 ",
		`slot Start TARGET.Owner == "bob" || Shared: 2 of 3, only 0 `,
		"needs 1024 MB of Memory; the best of them has 768 MB: 2, only 1",
		"2 (2), 1 (1)",
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestFaultsFollowReferences(t *testing.T) {
	slot := classad.MustParse(`[Start = true && Policy; Policy = ifThenElse(Night, Long, Short || !Busy); Night = false;
		Short = TARGET.Hours < Limit; Limit = 2 * 2; Busy = Load > 1 || false; Load = 3]`)
	var got []string
	for _, f := range explain.Expr(eval.Env{}, classad.MustParseExpr("Start"), slot, classad.MustParse("[Hours = 9]")).Faults {
		line := fmt.Sprint(f.Via, " ", f.Expr, " is ", f.Value)
		for _, seen := range f.Seen {
			line += fmt.Sprintf(", %s %s = %s", seen.Side, seen.Name, seen.Value)
		}
		got = append(got, line)
	}
	want := []string{
		"[Start Policy Short] TARGET.Hours < Limit is false, target Hours = 9, my Limit = 4",
		"[Start Policy Busy] Load > 1 is true, my Load = 3",
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestErrorsAreTracedToTheirSource(t *testing.T) {
	my := classad.MustParse(`[Zero = 0; Ratio = 1 + 4 / Zero; Text = "a"; Size = "9"]`)
	for expr, want := range map[string]string{
		"Ratio > 1 || true":   "[4 / Zero divides by zero]",
		"2 * (Text + 1)":      `[+ cannot be applied to the string "a" and the integer 1]`,
		"Text < 1":            `[< cannot be applied to the string "a" and the integer 1]`,
		"Size < 1":            `[Size < 1 compares the string "9" with the integer 1; write both with quotes, or both without]`,
		`regexp("(", Text)`:   `[regexp cannot be applied to the string "(" and the string "a"]`,
		"toUper(Text)":        "[there is no function toUper; the nearest name is toUpper]",
		"size(Text, 2)":       "[size takes 1 argument, not 2]",
		"isError(Ratio) && 0": "[]",
		"error + 1":           "[]",
	} {
		if got := fmt.Sprint(explain.Expr(eval.Env{}, classad.MustParseExpr(expr), my, nil).Hints); got != want {
			t.Errorf("%s\n got: %s\nwant: %s", expr, got, want)
		}
	}
}

func TestAnswers(t *testing.T) {
	for _, test := range []struct {
		slots     []string
		job, want string
	}{
		{nil, "", "the pool has no slots"},
		{[]string{""}, "RequestMemory = 5000", "it needs 5000 MB of Memory, and"},
		{[]string{"ConsumptionCpus = 4 * TARGET.RequestCpus; ConsumptionMemory = 1; ConsumptionDisk = 1"}, "RequestCpus = 2", "it needs 8 Cpus for its request of 2,"},
		{[]string{"Gen = 1", "Gen = 1"}, "Requirements = Gen > 5", "where the slot's Gen is 1"},
		{[]string{"Gen = 1", "Gen = 2"}, "Requirements = Gen > 5", "where the nearest slot's Gen is"},
		{[]string{""}, "Requirements = TARGET.GPUs > 0", "as no slot has GPUs."},
		{[]string{"Start = (TARGET.RequestGPUs ?: 0) > 0"}, "", "where the job's RequestGPUs is missing."},
		{[]string{""}, "RequestDisk = 10 * 1024 * 1024 * 1024", "it needs 10 TB of Disk"},
		{[]string{`Site = "a"; Start = TARGET.Site == "b"`}, "", "as the job has no Site."},
	} {
		if r := must(explain.Job(t.Context(), ask(slots(test.slots...), jobs(test.job)))); !strings.Contains(r.Answer, test.want) {
			t.Errorf("no %q in: %s", test.want, r.Answer)
		}
	}
}

func TestTrialsKeepToTheirBudget(t *testing.T) {
	q := ask(slots("", ""), jobs(slices.Repeat([]string{`ConcurrencyLimits = "db"`}, 7)...))
	q.Policy.Limits = map[string]float64{"DB": 1}
	for trials, wantMore := range map[int]bool{1: true, 2: true, 50: false} {
		q.Trials = trials
		if r := must(explain.Job(t.Context(), q)); r.Trials > trials || r.OutOfTrials != wantMore || len(r.Changes) == 0 {
			t.Errorf("%d allowed: %d run, out of trials %v, %d changes", trials, r.Trials, r.OutOfTrials, len(r.Changes))
		}
	}
}

func TestFit(t *testing.T) {
	q := ask(slots("Cpus = 40; Memory = 9000; TotalSlotCpus = 64; TotalSlotMemory = 20000"), jobs("RequestMemory = 200"))
	q.Slot = "SLOT1@n0"
	p := must(explain.Job(t.Context(), q)).Pair
	got := fmt.Sprint(p.Takes, p.Fit.Jobs, " ", p.Fit.RunsOut, " ", p.FitEmpty.Jobs, " ", p.FitEmpty.RunsOut)
	if want := "true 35 Memory 64 Cpus"; got != want { // 200 MB is rounded up to 256
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestJobsAreFoundByAnyName(t *testing.T) {
	q := ask(slots(""), jobs("JobStatus = 2", `GlobalJobId = "a#1.1"`, `ProcId = 1; GlobalJobId = "b#1.1"`))
	for name, want := range map[string]string{"1": "1.1", "1.0": "1.0", "a#1.1": "1.1", "b#1.1": "b#1.1"} {
		q.Job = name
		if r := must(explain.Job(t.Context(), q)); r.Job != want || r.Status == explain.Ignored {
			t.Errorf("%s: %s", name, r.Answer)
		}
	}
	q.Job = "2"
	if _, err := explain.Job(t.Context(), q); !errors.Is(err, explain.ErrUnknownJob) {
		t.Error(err)
	}
}

func TestHugeExpressions(t *testing.T) {
	var doubling, doublingAnd strings.Builder
	for i := range 200 {
		fmt.Fprintf(&doubling, "D%d = D%d + D%[2]d; ", i, i+1)
		fmt.Fprintf(&doublingAnd, "A%d = A%d && A%[2]d; ", i, i+1)
	}
	for name, test := range map[string]struct{ attrs, want string }{
		"&& chain":            {strings.Repeat("Cpus > 0 && ", eval.MaxTraceParts+1) + "Cpus > 7", "Cpus > 7"},
		"|| chain":            {strings.Repeat("Cpus == 0 || ", eval.MaxTraceParts+1) + "false", "is idle"},
		"sum":                 {strings.Repeat("Cpus + ", 10_000) + "1 < 0", "is idle"},
		"nesting":             {strings.Repeat("!(", 400) + "Cpus > 7" + strings.Repeat(")", 400), "is idle"},
		"doubling":            {"D0 > 0; D200 = 1; " + doubling.String(), ""},
		"doubling, unreached": {"Cpus > 7 && D0 > 0; D200 = 1; " + doubling.String(), "Cpus > 7"},
		"doubling &&":         {"Cpus > 7 && A0; A200 = true; " + doublingAnd.String(), "Cpus > 7"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			attrs := "Requirements = " + test.attrs
			for _, q := range []explain.Question{ask(slots("", "", ""), jobs(attrs)), ask(slots(attrs), jobs(""))} {
				q.Slot, q.Policy.Env.MaxSteps = "n0", 100_000
				r := must(explain.Job(t.Context(), q))
				if size := len(must(json.Marshal(r))); len(r.Answer) > 500 || size > 1<<20 || !strings.Contains(r.Answer, test.want) {
					t.Errorf("%d bytes: %.500s", size, r.Answer)
				}
			}
		})
	}
}

func TestCancellation(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	q := ask(slots(""), jobs("RequestCpus = 9"))
	q.Progress = func(int) { cancel() }
	if _, err := explain.Job(ctx, q); !errors.Is(err, context.Canceled) {
		t.Error(err)
	}
}

// The first clause fails, so only an explanation reaches the costly clause.
func TestCostlyClausesAreNotPaidOnEverySlot(t *testing.T) {
	var costly strings.Builder
	for i := range 40 {
		fmt.Fprintf(&costly, "D%d = D%d + D%[2]d + Cpus; ", i, i+1)
	}
	q := ask(slots(make([]string, 200)...), jobs(costly.String()+"Requirements = Cpus > 7 && D0 > 0"))
	q.Trials = -1
	r := must(explain.Job(t.Context(), q))
	if !strings.Contains(r.Answer, "`Cpus > 7`") || !strings.Contains(fmt.Sprint(r.Notes), "too costly") {
		t.Error(r.Answer, r.Notes)
	}
}

func TestPreemptedJob(t *testing.T) {
	q := ask(slots(`PartitionableSlot = false; State = "Claimed"; RemoteUser = "ann"; JobId = "1.1"; CurrentRank = 0; Rank = TARGET.Owner == "bob"`),
		jobs(`Owner = "bob"`, "JobStatus = 2"))
	r := must(explain.Job(t.Context(), q))
	got := fmt.Sprint(r.Status, " ", r.Notes, " ", firstChange(r), " ", r.Changes[0].Start)
	if want := "idle [Job 1.0 of bob preempts it in cycle 1.] configure NEGOTIATOR_CONSIDER_PREEMPTION = False <nil>"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

// HTCondor prefers the fullest slots, and matches them even though their startds refuse.
func TestWastedMatchesAreTheCause(t *testing.T) {
	for _, capped := range []int{1, 40} {
		extras := slices.Repeat([]string{"Cpus = 1; TotalSlots = 3; Start = TotalSlots <= 3"}, capped)
		q := ask(slots(append(extras, "TotalSlots = 1")...), jobs(""))
		q.Policy.Predict = &matchmaking.Prediction{}
		r := must(explain.Job(t.Context(), q))
		want := "change `TotalSlots` to `TotalSlots + (PartitionableSlot =?= true)` in the slots' Start"
		if r.Cause != matchmaking.NewSlotRequirements || r.Takers != 1 || firstChange(r) != want {
			t.Errorf("%s\n%s", r.Answer, firstChange(r))
		}
	}
}

func TestAnswerNamesTheSlotThatWastesTheMatch(t *testing.T) {
	q := ask(slots("TotalSlots = 3; Start = TotalSlots <= 3", "Cpus = 1; TotalSlots = 5; Start = TotalSlots <= 5"), jobs(""))
	q.Policy.Predict, q.Policy.PreJobRank = &matchmaking.Prediction{}, classad.MustParseExpr("-Cpus")
	if r := must(explain.Job(t.Context(), q)); !strings.Contains(r.Answer, "slot1@n1") || !strings.Contains(fmt.Sprint(r.Notes), "slot1@n1") {
		t.Error(r.Answer, r.Notes)
	}
}

// A slot's name must not decide whether its dynamic slots are known as its own.
func TestDynamicSlotsOfAnyParent(t *testing.T) {
	report := func(name string) string {
		slot := classad.MustParse(`[PartitionableSlot = true; Cpus = 4; Memory = 4096; Disk = 4096; Requirements = true]`)
		job := classad.MustParse(`[ClusterId = 1; ProcId = 0; Owner = "ann"; RequestCpus = 3; RequestMemory = 128; Requirements = true]`)
		pool := must(matchmaking.NewPool(matchmaking.Policy{}, slot.With(classad.NewAttr("Name", name))))
		claim := must(pool.Claim(t.Context(), job.With(classad.NewAttr("ClusterId", 2))))
		q := explain.Question{State: matchmaking.State{Slots: pool.Ads(), Jobs: []*classad.Ad{job}}, Job: "1.0"}
		q.Slot, _ = must(eval.Env{}.Attr("Name", pool.Ads()[1], nil)).Text()
		r := must(explain.Job(t.Context(), q))
		return strings.ReplaceAll(fmt.Sprintln(r.Answer, firstChange(r), r.Pair.FitEmpty), claim.Slot, "PARENT")
	}
	want := report("slot1@node")
	for _, name := range []string{"node", "slot@node", "my_node"} {
		if got := report(name); got != want {
			t.Errorf("with a slot named %s:\n got %swant %s", name, got, want)
		}
	}
}
