package eval_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/eval"
)

func BenchmarkEval(b *testing.B) {
	slot := ad(`[Cpus = 8; Memory = 16384; Site = "Madison";
		Fits = TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory]`)
	job := ad(`[RequestCpus = 2; RequestMemory = 3000; Owner = "alice"]`)
	for _, test := range [][2]string{
		{"quantize", `quantize(RequestCpus, ceiling(real(RequestMemory) / 128905 * 24))`},
		{"policy", `Fits && Owner != "bob" && (isUndefined(Sites) || stringListMember(Site, Sites))`},
	} {
		x, e := expr(test[1]), eval.Env{}.NewEvaluator()
		b.Run(test[0], func(b *testing.B) {
			for b.Loop() {
				_, _ = e.Eval(x, slot, job)
			}
		})
		b.Run(test[0]+"/watched", func(b *testing.B) {
			var reads eval.Reads
			e.Watch(&reads)
			for b.Loop() {
				reads.Reset()
				_, _ = e.Eval(x, slot, job)
			}
		})
	}
}

func BenchmarkGoValues(b *testing.B) {
	type job struct {
		Owner       string
		MemoryUsage int
		Wall        time.Duration
		Stats       struct{ Bytes int64 }
	}
	for _, others := range []int{0, 10_000} {
		attrs := make([]classad.Attr, others)
		for i := range attrs {
			attrs[i] = classad.NewAttr(fmt.Sprint("Other", i), expr("Owner"))
		}
		history := finished.With(attrs...)
		b.Run(fmt.Sprint("Unmarshal/", others), func(b *testing.B) {
			for b.Loop() {
				_ = eval.Env{}.Unmarshal(history, new(job))
			}
		})
		b.Run(fmt.Sprint("Get/", others), func(b *testing.B) {
			for b.Loop() {
				_, _ = eval.Get[int](eval.Env{}, history, "MemoryUsage")
			}
		})
	}
	for _, clauses := range []int{1, 10_000} {
		x := expr(strings.Repeat(`Owner == "ann" && member("a", Tags) || `, clauses) + "Urgent")
		b.Run(fmt.Sprint("Compile/", clauses), func(b *testing.B) {
			for b.Loop() {
				_, _ = eval.Compile[task](eval.Env{}, x)
			}
		})
	}
}
