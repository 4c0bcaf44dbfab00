package simulate_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/matchmaking"
	"github.com/classads-go/classads/matchmaking/config"
	"github.com/classads-go/classads/matchmaking/forecast"
	"github.com/classads-go/classads/matchmaking/simulate"
)

// A recording is what real daemons did: see testdata/timelines/README.md.
type recording struct {
	Now, Seconds int64
	Compare      string
	Tolerance    struct {
		Seconds         float64
		PriorityPercent float64 `json:"priority_percent"`
	}
	Jobs       []recordedJob
	Submitters []struct {
		Name     string
		Priority float64
	}
}

type recordedJob struct {
	Job, Status string
	Runs        []recordedRun
}

type recordedRun struct {
	Slot, Outcome string
	Start         float64
	End           *float64
}

func (r recordedRun) String() string {
	if r.End == nil {
		return fmt.Sprintf("on %s from %v", r.Slot, r.Start)
	}
	return fmt.Sprintf("on %s from %v to %v (%s)", r.Slot, r.Start, *r.End, r.Outcome)
}

func (r recordedRun) isLike(other recordedRun, seconds float64) bool {
	return r.Slot == other.Slot && r.Outcome == other.Outcome && math.Abs(r.Start-other.Start) <= seconds &&
		(r.End == nil || math.Abs(*r.End-*other.End) <= seconds)
}

func TestTimelines(t *testing.T) {
	paths, _ := filepath.Glob("testdata/timelines/*/expected.json")
	if len(paths) == 0 {
		t.Fatal("no timelines")
	}
	for _, path := range paths {
		dir := filepath.Dir(path)
		t.Run(filepath.Base(dir), func(t *testing.T) {
			var want, got recording
			text, err := os.ReadFile(path)
			check(t, err)
			check(t, json.Unmarshal(text, &want))
			cfg, err := config.Load(filepath.Join(dir, "condor_config"), config.Options{})
			check(t, err)
			state := matchmaking.State{
				Slots:      readAds(t, dir, "slots.ads"),
				Jobs:       readAds(t, dir, "jobs.ads"),
				Submitters: readAds(t, dir, "priorities.ads"),
			}
			result, err := simulate.Simulation{
				Trial: forecast.Trial{State: state, Now: time.Unix(want.Now, 0)},
				For:   time.Duration(want.Seconds) * time.Second,
			}.Run(t.Context(), cfg)
			check(t, err)
			text, err = json.Marshal(result)
			check(t, err)
			check(t, json.Unmarshal(text, &got))
			compareJobs(t, &want, got.Jobs)
			comparePriorities(t, &want, result.Submitters)
		})
	}
}

func check(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}

func readAds(t *testing.T, dir, name string) []*classad.Ad {
	t.Helper()
	text, err := os.ReadFile(filepath.Join(dir, name))
	if !errors.Is(err, fs.ErrNotExist) {
		check(t, err)
	}
	return parseAds(t, string(text))
}

func parseAds(tb testing.TB, text string) []*classad.Ad {
	tb.Helper()
	var ads []*classad.Ad
	for ad, err := range classad.NewReader(strings.NewReader(text), "ads").All() {
		check(tb, err)
		ads = append(ads, ad)
	}
	return ads
}

// group returns the runs and the count of each last status, by job or by cluster.
func group(jobs []recordedJob, byCluster bool) (map[string][]recordedRun, map[string]int) {
	runs, statuses := map[string][]recordedRun{}, map[string]int{}
	for _, job := range jobs {
		name := job.Job
		if byCluster {
			name = name[:strings.LastIndexByte(name, '.')]
		}
		statuses[name+" "+job.Status]++
		for _, run := range job.Runs {
			if byCluster {
				_, run.Slot, _ = strings.Cut(run.Slot, "@")
			}
			runs[name] = append(runs[name], run)
		}
	}
	return runs, statuses
}

func compareJobs(t *testing.T, want *recording, got []recordedJob) {
	t.Helper()
	wantRuns, wantStatuses := group(want.Jobs, want.Compare == "clusters")
	gotRuns, gotStatuses := group(got, want.Compare == "clusters")
	if diff := cmp.Diff(wantStatuses, gotStatuses); diff != "" {
		t.Errorf("last statuses (-want +got):\n%s", diff)
	}
	for name, runs := range wantRuns {
		for _, run := range runs {
			isLike := func(r recordedRun) bool { return r.isLike(run, want.Tolerance.Seconds) }
			at := slices.IndexFunc(gotRuns[name], isLike)
			if at < 0 {
				t.Errorf("%s lacks a run %v", name, run)
				continue
			}
			gotRuns[name] = slices.Delete(gotRuns[name], at, at+1)
		}
	}
	for name, runs := range gotRuns {
		for _, run := range runs {
			t.Errorf("%s has an extra run %v", name, run)
		}
	}
}

func comparePriorities(t *testing.T, want *recording, got []simulate.Submitter) {
	t.Helper()
	priorities := map[string]float64{}
	for _, s := range got {
		priorities[s.Name] = s.Priority
	}
	for _, s := range want.Submitters {
		if math.Abs(priorities[s.Name]-s.Priority) > s.Priority*want.Tolerance.PriorityPercent/100 {
			t.Errorf("%s has the priority %v, want %v", s.Name, priorities[s.Name], s.Priority)
		}
	}
}
