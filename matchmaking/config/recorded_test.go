package config_test

import (
	"bytes"
	"encoding/json"
	"errors"
	"os"
	"path"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/classads-go/classads/matchmaking/config"
)

// A recording is a model-written configuration with condor_config_val's answers.
type recording struct {
	Name  string
	Files map[string]string
	Want  map[string]string // empty if not defined
	// With Error, asking for the knobs in Ask fails, at the place At if given.
	Error bool
	Ask   []string
	At    string
	// Misread marks a trap.
	Misread bool `json:"or_error"`
}

func recordings(tb testing.TB) []recording {
	tb.Helper()
	var all []recording
	for _, file := range []string{"testdata/cases.jsonl", "testdata/corners.jsonl"} {
		data, err := os.ReadFile(file)
		if err != nil {
			tb.Fatal(err)
		}
		for line := range bytes.Lines(data) {
			var r recording
			if err := json.Unmarshal(line, &r); err != nil {
				tb.Fatal(err)
			}
			all = append(all, r)
		}
	}
	return all
}

func memoryFS(files map[string]string) fstest.MapFS {
	fsys := make(fstest.MapFS)
	for name, text := range files {
		fsys[name] = &fstest.MapFile{Data: []byte(text)}
	}
	return fsys
}

func TestRecordings(t *testing.T) {
	for _, r := range recordings(t) {
		cfg, err := config.Load("condor_config", config.Options{FS: memoryFS(r.Files)})
		for _, name := range r.Ask {
			if err == nil {
				_, err = cfg.Lookup(name)
			}
		}
		if r.Error {
			placed, ok := errors.AsType[*config.Error](err)
			if !ok || placed.Position.Line == 0 || r.At != "" && path.Clean(placed.Position.String()) != r.At {
				t.Errorf("%s: got %v, want an error at %s", r.Name, err, r.At)
			}
			continue
		}
		if err != nil {
			t.Errorf("%s: %v", r.Name, err)
			continue
		}
		for name, want := range r.Want {
			if knob, err := cfg.Lookup(name); err != nil || strings.TrimSpace(knob.Value) != strings.TrimSpace(want) {
				t.Errorf("%s: %s = %q, %v; want %q", r.Name, name, knob.Value, err, want)
			}
		}
		if r.Misread && len(cfg.Warnings()) == 0 {
			t.Errorf("%s: no warning", r.Name)
		}
	}
}

func FuzzLoad(f *testing.F) {
	for _, r := range recordings(f) {
		if !strings.HasPrefix(r.Name, "template/") {
			f.Add(r.Files["condor_config"])
		}
	}
	limits := config.Limits{ValueBytes: 1 << 14, InputBytes: 1 << 18, Files: 50}
	f.Fuzz(func(t *testing.T, text string) {
		fsys := memoryFS(map[string]string{"condor_config": text, "config.d/a": "A = $(A) a\n"})
		cfg, err := config.Load("condor_config", config.Options{FS: fsys, Limits: limits})
		if err != nil {
			if _, placed := errors.AsType[*config.Error](err); !placed {
				t.Fatalf("no position in %v", err)
			}
			return
		}
		view := cfg.For("STARTD").WithFacts(config.Facts{"HOSTNAME": "a"})
		for name := range view.Names() {
			knob, err := view.Lookup(name)
			if len(knob.Value) > limits.ValueBytes || err == nil && !knob.Set {
				t.Fatalf("%s: %+v", name, knob)
			}
			_, _ = knob.Number()
		}
	})
}
