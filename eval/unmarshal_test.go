package eval_test

import (
	"errors"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/eval"
)

var finished = ad(`[
	Owner = "ann"; ResidentSetSize = 250000; MemoryUsage = (ResidentSetSize + 1023) / 1024; Wall = 60 * 2;
	Requirements = TARGET.Memory > MemoryUsage; Loop = Loop + 1; Half = 1 / 2.0; Bad = 1 / 0; Unknown = Missing + 1;
	Stats = [Files = 2; Bytes = Files * ResidentSetSize; Loop = Loop]; Gpus = {[Memory = Wall; Loop = Loop]};
	Counts = [a = Wall]; Written = Counts; Tags = {Owner, "x"}]`)

func TestUnmarshalEvaluatesJustTheFields(t *testing.T) {
	type record struct {
		Owner        string
		MemoryUsage  int
		Wall         time.Duration
		Unknown      *int
		Missing      string
		Requirements classad.Expr
		Stats        *struct{ Bytes int64 }
		Gpus         []struct{ Memory int }
		Counts       map[string]int
		Written      *classad.Ad
		Tags         any
	}
	got := record{Unknown: new(1), Missing: "kept"}
	if err := (eval.Env{}).Unmarshal(finished, &got); err != nil {
		t.Fatal(err)
	}
	want := record{
		Owner: "ann", MemoryUsage: 245, Wall: 2 * time.Minute, Missing: "kept",
		Requirements: expr("TARGET.Memory > MemoryUsage"), Stats: &struct{ Bytes int64 }{500000},
		Gpus: []struct{ Memory int }{{120}}, Counts: map[string]int{"a": 120}, Tags: []any{"ann", "x"},
		Written: ad(`[a = Wall]`),
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func TestUnmarshalNamesTheAttributeAtFault(t *testing.T) {
	for want, target := range map[string]any{
		"Loop: evaluation too deep":     new(struct{ Wall, Loop, Half float64 }),
		`"Half": cannot store the real`: new(struct{ Half int }),
		`"Bad": cannot store the error`: new(struct{ Bad int }),
		"Loop: evaluation":              new(map[string]any),
		"must be a pointer":             struct{}{},
		"and not nil":                   (*struct{ Wall int })(nil),
	} {
		if err := (eval.Env{}).Unmarshal(finished, target); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%T: got %v, want %s", target, err, want)
		}
	}
}

func TestGet(t *testing.T) {
	var env eval.Env
	if n, err := eval.Get[int](env, finished, "memoryusage"); n != 245 || err != nil {
		t.Errorf("an int: %v, %v", n, err)
	}
	if tags, err := eval.Get[[]string](env, finished, "Tags"); !cmp.Equal(tags, []string{"ann", "x"}) || err != nil {
		t.Errorf("a list: %v, %v", tags, err)
	}
	if x, err := eval.Get[classad.Expr](env, finished, "Loop"); !x.Equal(expr("Loop + 1")) || err != nil {
		t.Errorf("an expression: %v, %v", x, err)
	}
	if p, err := eval.Get[*int](env, finished, "Unknown"); p != nil || err != nil {
		t.Errorf("a pointer: %v, %v", p, err)
	}
	for name, want := range map[string]error{
		"Unknown": eval.ErrUndefined, "Missing": eval.ErrUndefined, "Loop": eval.ErrDepth,
	} {
		_, err := eval.Get[int](env, finished, name)
		if !errors.Is(err, want) || !strings.HasPrefix(err.Error(), name) {
			t.Errorf("%s: got %v, want %v", name, err, want)
		}
	}
	if _, err := eval.Get[int](env, finished, "Owner"); err == nil {
		t.Error("a string became an int")
	}
}
