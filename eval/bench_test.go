package eval_test

import (
	"testing"

	"github.com/classads-go/classads/eval"
)

func BenchmarkEval(b *testing.B) {
	slot := ad(`[Cpus = 8; Memory = 16384; Site = "Madison"; Fits = TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory]`)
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
