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
	last := jobs[len(jobs)-1]
	return explain.Question{State: matchmaking.State{Slots: slots, Jobs: jobs}, Job: matchmaking.JobID(last)}
}

// advice returns the changes that a report proposes, each with its condition.
func advice(r *explain.Report) string {
	var texts []string
	for _, change := range r.Changes {
		if change.If != "" {
			texts = append(texts, "if "+change.If)
		}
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
		{"", explain.Starts, "starts on slot1@n0 in cycle 1, with 1 Cpu, 1024 MB of Memory and 1 MB of Disk."},
		{`JobStatus = 2; RemoteHost = "slot2@x"`, explain.Running, "is running on slot2@x"},
		{`JobStatus = 5; HoldReason = "No proxy."`, explain.Held,
			"is held (No proxy); once released, it starts on slot1@n0"},
		{"JobStatus = 5; RequestCpus = 6", explain.Held, "once released, it is idle: it needs 6 Cpus"},
		{"JobStatus = 4", explain.Ignored, "it has completed"},
		{"JobUniverse = 7", explain.Ignored, "a scheduler universe job needs no slot"},
		{"Skip = true", explain.Ignored, "NEGOTIATOR_JOB_CONSTRAINT, `Skip =!= true`"},
		{"Requirements = Requirements", explain.Refused, "a reference cycle"},
		{"ConcurrencyLimits = 3", explain.Refused, "not a string"},
		{"PeriodicHold = true", explain.Idle, "because of PeriodicHold"},
		{"RequestMemory = 2 * Usage", explain.Idle, "no amount of Memory"},
	} {
		q := ask(slots(""), jobs(test.job))
		q.Policy.JobConstraint, q.Slot = classad.MustParseExpr("Skip =!= true"), "n0"
		if r := must(explain.Job(t.Context(), q)); r.Status != test.status || !strings.Contains(r.Answer, test.answer) {
			t.Errorf("%s: %s: %s", test.job, r.Status, r.Answer)
		}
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
		got = append(got, fmt.Sprintf("%s %s %s: %d of %d, only %d %s", c.Side, c.In, c.Expr, c.Refuses, c.Slots,
			c.Only, c.Resource))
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
		"needs 1024 MB of Memory, has at most 768 MB: 2, only 1",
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
	for _, f := range explain.Expr(eval.Env{}, classad.MustParseExpr("Start"), slot,
		classad.MustParse("[Hours = 9]")).Faults {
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
		"Size < 1":            `[Size < 1 is error, as 1 is a number and Size is a string; set Size to 9, and not "9"]`,
		"toUper(Text)":        "[there is no function toUper, so the call is error; write toUpper]",
		"pow(Text, 2)":        `[pow cannot be applied to the string "a" and the integer 2]`,
		"isError(Ratio) && 0": "[]",
		"error + 1":           "[]",
	} {
		if got := fmt.Sprint(explain.Expr(eval.Env{}, classad.MustParseExpr(expr), my, nil).Hints); got != want {
			t.Errorf("%s\n got: %s\nwant: %s", expr, got, want)
		}
	}
}

func TestFit(t *testing.T) {
	q := ask(slots("Cpus = 40; Memory = 9000; TotalSlotCpus = 64; TotalSlotMemory = 20000"),
		jobs("RequestMemory = 200"))
	q.Slot = "SLOT1@n0"
	p := must(explain.Job(t.Context(), q)).Pair
	got := fmt.Sprint(p.Takes, p.Fit.Jobs, " ", p.Fit.RunsOut, " ", p.FitEmpty.Jobs, " ", p.FitEmpty.RunsOut)
	if want := "true 35 Memory 64 Cpus"; got != want { // 200 MB is rounded up to 256
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestJobsAreFoundByAnyName(t *testing.T) {
	q := ask(slots(""), jobs(
		`GlobalJobId = "a.org#1.0#9"; JobStatus = 2`, `GlobalJobId = "a.org#1.1#9"`,
		`GlobalJobId = "b.org#1.1#9"; ProcId = 1`, `GlobalJobId = "b.org#12.3#9"; ClusterId = 12`,
	))
	for name, want := range map[string]string{
		"1.0": "a.org#1.0", "a.org#1": "a.org#1.1", "b.org#1.1": "b.org#1.1", "b.org#1.1#9": "b.org#1.1",
		"12": "b.org#12.3",
	} {
		q.Job = name
		if r := must(explain.Job(t.Context(), q)); r.Job != want || r.Status == explain.Ignored {
			t.Errorf("%s: %s", name, r.Answer)
		}
	}
	for name, want := range map[string]error{
		"2": explain.ErrUnknownJob, "a": explain.ErrUnknownJob, "": explain.ErrUnknownJob,
		"1": explain.ErrAmbiguousJob, "1.1": explain.ErrAmbiguousJob,
	} {
		q.Job = name
		if _, err := explain.Job(t.Context(), q); !errors.Is(err, want) {
			t.Errorf("%s: %v", name, err)
		}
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
				if size := len(must(json.Marshal(r))); len(r.Answer) > 500 || size > 1<<20 ||
					!strings.Contains(r.Answer, test.want) {
					t.Errorf("%d bytes: %.500s", size, r.Answer)
				}
			}
		})
	}
}

func TestCancellation(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	q := ask(slots(""), jobs("RequestCpus = 5"))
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
	const claimed = `PartitionableSlot = false; State = "Claimed"; RemoteUser = "ann"; JobId = "1.1";
		CurrentRank = 0; Rank = TARGET.Owner == "bob"`
	r := must(explain.Job(t.Context(), ask(slots(claimed), jobs(`Owner = "bob"`, "JobStatus = 2"))))
	got := fmt.Sprint(r.Status, " ", r.Notes, " ", r.OnceFree, " ", r.Changes)
	if want := "idle [Job 1.0 of bob preempts it in cycle 1.] 1 []"; got != want {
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
		const cure = "write (TotalSlots + (PartitionableSlot =?= true)) in place of TotalSlots"
		if r.Cause != matchmaking.NewSlotRequirements || r.Takers != 1 || !strings.Contains(fmt.Sprint(r.Notes), cure) {
			t.Error(r.Answer, r.Notes)
		}
	}
}

func TestAnswerNamesTheSlotThatWastesTheMatch(t *testing.T) {
	pool := slots("TotalSlots = 3; Start = TotalSlots <= 3", "Cpus = 1; TotalSlots = 5; Start = TotalSlots <= 5")
	q := ask(pool, jobs(""))
	q.Policy.Predict, q.Policy.PreJobRank = &matchmaking.Prediction{}, classad.MustParseExpr("-Cpus")
	r := must(explain.Job(t.Context(), q))
	if !strings.Contains(r.Answer, "slot1@n1") || !strings.Contains(fmt.Sprint(r.Notes), "slot1@n1") {
		t.Error(r.Answer, r.Notes)
	}
}

func TestJobsThatTheScheddHasNoRoomToOffer(t *testing.T) {
	q := readRecording(t, "../testdata/sites/running-cap-unmatched-first").question("2.0")
	if r := must(explain.Job(t.Context(), q)); !strings.Contains(r.Answer, "MAX_JOBS_RUNNING leaves room") {
		t.Error(r.Answer)
	}
}

// A slot's name must not decide whether its dynamic slots are known as its own.
func TestDynamicSlotsOfAnyParent(t *testing.T) {
	report := func(name string) string {
		slot := classad.MustParse(`[PartitionableSlot = true; Cpus = 4; Memory = 4096; Disk = 4096;
			Requirements = true]`)
		job := classad.MustParse(`[ClusterId = 1; ProcId = 0; Owner = "ann"; RequestCpus = 3;
			RequestMemory = 128; Requirements = true]`)
		pool := must(matchmaking.NewPool(matchmaking.Policy{}, slot.With(classad.NewAttr("Name", name))))
		claim := must(pool.Claim(t.Context(), job.With(classad.NewAttr("ClusterId", 2))))
		q := explain.Question{State: matchmaking.State{Slots: pool.Ads(), Jobs: []*classad.Ad{job}}, Job: "1.0"}
		q.Slot, _ = must(eval.Env{}.Attr("Name", pool.Ads()[1], nil)).Text()
		r := must(explain.Job(t.Context(), q))
		return strings.ReplaceAll(fmt.Sprintln(r.Answer, advice(r), r.Pair.FitEmpty), claim.Slot, "PARENT")
	}
	want := report("slot1@node")
	for _, name := range []string{"node", "slot@node", "my_node"} {
		if got := report(name); got != want {
			t.Errorf("with a slot named %s:\n got %swant %s", name, got, want)
		}
	}
}
