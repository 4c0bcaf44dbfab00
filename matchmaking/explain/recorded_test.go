package explain_test

import (
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/matchmaking"
	"github.com/classads-go/classads/matchmaking/config"
	"github.com/classads-go/classads/matchmaking/explain"
	"github.com/classads-go/classads/matchmaking/policy"
)

// A recording is a real pool, and the jobs that it left idle.
type recording struct {
	config string
	state  matchmaking.State
	now    time.Time
	cycles int
	idle   []string

	// configured has the question under each configuration that has been tried.
	configured map[string]explain.Question
}

func readRecording(t *testing.T, dir string) recording {
	t.Helper()
	var expected struct {
		Now     int64
		Compare string
		Cycles  []struct {
			Started   []struct{ Job string }
			Preempted []string
		}
	}
	if err := json.Unmarshal(must(os.ReadFile(filepath.Join(dir, "expected.json"))), &expected); err != nil {
		t.Fatal(err)
	}
	read := func(name string) []*classad.Ad {
		ads, _, err := classad.ReadFile(filepath.Join(dir, name))
		if err != nil && !os.IsNotExist(err) {
			t.Fatal(err)
		}
		return ads
	}
	r := recording{
		config: string(must(os.ReadFile(filepath.Join(dir, "condor_config")))),
		state: matchmaking.State{
			Slots: read("slots.ads"), Jobs: read("jobs.ads"), Submitters: read("priorities.ads"),
		},
		now: time.Unix(expected.Now, 0), cycles: len(expected.Cycles),
		configured: map[string]explain.Question{},
	}
	r.idle = idleAfter(t, matchmaking.Policy{}, r.state, 0)
	for _, cycle := range expected.Cycles {
		r.idle = append(r.idle, cycle.Preempted...)
		for _, start := range cycle.Started {
			r.idle = slices.DeleteFunc(r.idle, func(id string) bool { return id == start.Job })
		}
	}
	if expected.Compare == "counts" { // timing chose which of like jobs started
		q := r.question("")
		r.idle = idleAfter(t, q.Policy, q.State, r.cycles)
	}
	return r
}

func idleAfter(t *testing.T, p matchmaking.Policy, state matchmaking.State, cycles int) []string {
	t.Helper()
	for range cycles {
		state = must(p.Negotiate(t.Context(), state)).State()
	}
	var idle []string
	ids := state.JobIDs()
	for i, job := range state.Jobs {
		if status, _ := job.Lookup("JobStatus"); status.String() == "1" {
			idle = append(idle, ids[i])
		}
	}
	return idle
}

func (r recording) question(job string) explain.Question {
	q, ok := r.configured[r.config]
	if !ok {
		site := must(policy.Apply(must(config.Parse("condor_config", r.config, config.Options{})), r.state.Slots))
		q = explain.Question{Policy: site.Predicting(), State: r.state, Cycles: r.cycles}
		q.Policy.Env.Now, q.State.Slots = func() time.Time { return r.now }, site.Slots
		r.configured[r.config] = q
	}
	q.Job = job
	return q
}

// startsWith makes a change as an admin would, from its text alone, and reports
// whether the job then has a slot after the given cycles.
func (r recording) startsWith(t *testing.T, job string, change explain.Change, cycles int) bool {
	t.Helper()
	for _, e := range change.Edits {
		if e.Place == explain.InConfig {
			r.config += "\n" + e.Name + " = " + e.Value + "\n"
		}
	}
	q := r.question(job)
	q.State.Jobs = slices.Clone(q.State.Jobs)
	at := slices.Index(q.State.JobIDs(), job)
	for _, e := range change.Edits {
		if e.Place == explain.InJob {
			q.State.Jobs[at] = edited(q.State.Jobs[at], e)
		}
	}
	return !slices.Contains(idleAfter(t, q.Policy, q.State, cycles), job)
}

func edited(ad *classad.Ad, e explain.Edit) *classad.Ad {
	value := e.Value
	if old, _ := ad.Lookup(e.Name); e.Part != "" {
		value = strings.ReplaceAll(old.String(), e.Part, e.Value)
	}
	return ad.With(classad.NewAttr(e.Name, classad.MustParseExpr(value)))
}

// Every job that HTCondor left idle gets a cause, and starts with any change that is
// proposed.
func TestRecordedIdleJobs(t *testing.T) {
	dirs := must(filepath.Glob("../testdata/*/*/expected.json"))
	if len(dirs) < 53 {
		t.Fatalf("found only %d recordings", len(dirs))
	}
	for _, path := range dirs {
		t.Run(filepath.Base(filepath.Dir(path)), func(t *testing.T) {
			t.Parallel()
			r := readRecording(t, filepath.Dir(path))
			for _, job := range r.idle {
				report := must(explain.Job(t.Context(), r.question(job)))
				if report.Status == explain.Starts && report.Start.Cycle > r.cycles {
					continue // it was preempted in the last cycle, and had no turn
				}
				if report.Status != explain.Idle || report.Cause == 0 {
					t.Errorf("no cause: %s", report.Answer)
				}
				if strings.Contains(report.Answer, "once free") && report.OnceFree == 0 && !hasClauseAtFault(report) {
					t.Errorf("%s But no slot would.", report.Answer)
				}
				for _, change := range report.Changes {
					if change.Start == nil || !r.startsWith(t, job, change, max(r.cycles, change.Start.Cycle)) {
						t.Errorf("%s But it does not start with %+v", report.Answer, change.Edits)
					}
				}
			}
		})
	}
}

func hasClauseAtFault(r *explain.Report) bool {
	return slices.ContainsFunc(r.Clauses, func(c explain.Clause) bool { return c.AtFault })
}

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}
