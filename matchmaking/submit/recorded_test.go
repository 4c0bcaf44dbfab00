package submit_test

import (
	"bytes"
	"encoding/json"
	"errors"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/matchmaking/config"
	"github.com/classads-go/classads/matchmaking/submit"
)

// A recording is a model-written submission with HTCondor's answer. Those in
// cases.jsonl went through a schedd, and those in dry-runs.jsonl through
// condor_submit -dry-run.
type recording struct {
	Name, Submit, Config, Owner string
	Files                       map[string]string

	Jobs    []map[string]string
	Absent  []string
	Refused bool
	Match   string
}

func recordings(tb testing.TB) []recording {
	tb.Helper()
	var all []recording
	for _, file := range []string{"testdata/cases.jsonl", "testdata/dry-runs.jsonl"} {
		data, err := os.ReadFile(file)
		if err != nil {
			tb.Fatal(err)
		}
		for line := range bytes.Lines(data) {
			r := recording{Owner: "alice"}
			if err := json.Unmarshal(line, &r); err != nil {
				tb.Fatal(err)
			}
			all = append(all, r)
		}
	}
	return all
}

func (r recording) submit(tb testing.TB) (*submit.Result, error) {
	tb.Helper()
	fsys := make(fstest.MapFS)
	for name, text := range r.Files {
		fsys[name] = &fstest.MapFile{Data: []byte(text)}
	}
	cfg, err := config.LoadAll(strings.Fields(r.Config), config.Options{FS: fsys})
	if err != nil {
		return new(submit.Result), err
	}
	file, err := submit.Load(r.Submit, submit.FileOptions{FS: fsys})
	if err != nil {
		tb.Fatal(err)
	}
	schedd := submit.Schedd{Config: cfg, Now: time.Unix(1800000000, 0)}
	return schedd.Submit(tb.Context(), submit.Job{File: file, Owner: r.Owner})
}

// meaning returns an expression's text without regard to case, to parentheses or
// to the order of its clauses.
func meaning(x classad.Expr) string {
	var parts []string
	var gather func(classad.Expr)
	gather = func(arg classad.Expr) {
		if arg.Op() == x.Op() && (x.Op() == classad.OpAnd || x.Op() == classad.OpOr) {
			gather(arg.Arg(0))
			gather(arg.Arg(1))
		} else {
			parts = append(parts, "("+meaning(arg)+")")
		}
	}
	switch _, isValue := x.Value(); {
	case x.Op() == classad.OpAnd || x.Op() == classad.OpOr:
		gather(x)
		slices.Sort(parts)
		return strings.Join(parts, x.Op().String())
	case isValue && x.Len() == 0:
		return x.WithParens(0).String()
	case x.Op().IsBinary():
		return "(" + meaning(x.Arg(0)) + ")" + x.Op().String() + "(" + meaning(x.Arg(1)) + ")"
	}
	return strings.ToLower(x.WithParens(0).String())
}

func TestRecordings(t *testing.T) {
	for _, r := range recordings(t) {
		result, err := r.submit(t)
		if r.Refused {
			_, isFault := errors.AsType[*config.Error](err)
			_, isRefusal := errors.AsType[*submit.Refusal](err)
			if !isFault && !isRefusal || !regexp.MustCompile(`^[\w.]+:\d+: .*`+r.Match).MatchString(err.Error()) {
				t.Errorf("%s: got %v, want a refusal with a line and %q", r.Name, err, r.Match)
			}
			continue
		}
		if err != nil || len(result.Jobs) != len(r.Jobs) {
			t.Errorf("%s: got %d jobs and %v, want %d", r.Name, len(result.Jobs), err, len(r.Jobs))
			continue
		}
		for i, want := range r.Jobs {
			for _, name := range r.Absent {
				want[name] = "undefined"
			}
			for name, text := range want {
				if got, _ := result.Jobs[i].Lookup(name); meaning(got) != meaning(classad.MustParseExpr(text)) {
					t.Errorf("%s: job %d: %s = %v, want %s", r.Name, i, name, got, text)
				}
			}
		}
	}
}

func FuzzSubmit(f *testing.F) {
	for _, r := range recordings(f) {
		f.Add(r.Files[r.Submit], r.Files[r.Config])
	}
	f.Fuzz(func(t *testing.T, text, knobs string) {
		files := map[string]string{"s": text, "c": "MAX_JOBS_PER_SUBMISSION = 50\n" + knobs, "items": "a b\nc"}
		if strings.Contains(strings.ToLower(text), "max_") {
			t.Skip("late materialization lifts the limit that keeps a run short")
		}
		result, err := recording{Submit: "s", Config: "c", Files: files}.submit(t)
		_, isFault := errors.AsType[*config.Error](err)
		_, isRefusal := errors.AsType[*submit.Refusal](err)
		if err != nil && (!isFault && !isRefusal || len(result.Jobs) > 0) {
			t.Fatalf("%d jobs, and no position in %v", len(result.Jobs), err)
		}
	})
}

func mustSubmit(tb testing.TB, r recording) *submit.Result {
	tb.Helper()
	result, err := r.submit(tb)
	if err != nil {
		tb.Fatal(err)
	}
	return result
}
