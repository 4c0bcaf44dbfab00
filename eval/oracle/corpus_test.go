package oracle_test

import (
	"compress/gzip"
	"encoding/json"
	"errors"
	"io"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/classads-go/classads/eval"
	"github.com/classads-go/classads/eval/oracle"
)

// A recording is a request with the reply of libclassad 25.7.2.
type recording struct {
	Request oracle.Request `json:"-"`
	Want    oracle.Reply
	Here    *oracle.Reply // our reply, where it differs on purpose
}

var utc = eval.Env{Zone: time.UTC}

func readRecordings(t *testing.T, path string) []recording {
	t.Helper()
	f, err := os.Open(path)
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = f.Close() }()
	var r io.Reader = f
	if strings.HasSuffix(path, ".gz") {
		r, err = gzip.NewReader(f)
		if err != nil {
			t.Fatal(err)
		}
	}
	var all []recording
	for lines := json.NewDecoder(r); lines.More(); {
		var line json.RawMessage
		var c recording
		err := errors.Join(lines.Decode(&line), json.Unmarshal(line, &c), json.Unmarshal(line, &c.Request))
		if err != nil {
			t.Fatalf("%s: case %d: %v", path, len(all)+1, err)
		}
		all = append(all, c)
	}
	return all
}

func TestAgreesWithHTCondor(t *testing.T) {
	paths, _ := filepath.Glob("testdata/agree/*.jsonl.gz")
	if len(paths) == 0 {
		t.Fatal("no recordings")
	}
	for _, path := range paths {
		t.Run(strings.TrimSuffix(filepath.Base(path), ".jsonl.gz"), func(t *testing.T) {
			for _, c := range readRecordings(t, path) {
				got := throughJSON(t, oracle.Answer(utc, c.Request))
				if !got.Equal(c.Want) && !nearPower(c, got) {
					t.Errorf("%+v = %v, want %v", c.Request, got, c.Want)
				}
			}
		})
	}
}

// TestQuirks pins both the quirks that are kept and those that docs/differences.md lists.
func TestQuirks(t *testing.T) {
	for _, c := range readRecordings(t, "testdata/quirks.jsonl") {
		want := c.Want
		if c.Here != nil {
			want = *c.Here
			if want.Equal(c.Want) {
				t.Errorf("%+v is listed as a difference, but is none", c.Request)
			}
		}
		if got := oracle.Answer(utc, c.Request); !got.Equal(want) {
			t.Errorf("%+v = %v, want %v (HTCondor gives %v)", c.Request, got, want, c.Want)
		}
	}
}

func throughJSON(t *testing.T, reply oracle.Reply) (back oracle.Reply) {
	t.Helper()
	data, err := json.Marshal(reply)
	if err == nil {
		err = json.Unmarshal(data, &back)
	}
	if err != nil {
		t.Fatalf("%v: %v", reply, err)
	}
	return back
}

// nearPower allows two units in the last place, by which math libraries differ.
func nearPower(c recording, got oracle.Reply) bool {
	want, isNumber := c.Want.Value.Number()
	have, _ := got.Value.Number()
	ulp := math.Nextafter(math.Abs(want), math.Inf(1)) - math.Abs(want)
	callsPow := strings.Contains(strings.ToLower(c.Request.Expr), "pow(")
	return callsPow && isNumber && got.Type == c.Want.Type && math.Abs(want-have) <= 2*ulp
}
