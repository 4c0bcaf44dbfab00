//go:build unix

package main

import (
	"cmp"
	"errors"
	"math"
	"os"
	"runtime"
	"runtime/pprof"
	"strconv"
	"syscall"
)

// A job is a workload, ready to run.
type job struct {
	ops  int
	pass func() (checksum int64, err error)

	bytesPerAd int64
}

// A report is the line that both benchmarks print.
type report struct {
	Workload   string  `json:"workload"`
	NsPerOp    float64 `json:"ns_per_op"`
	Ops        int     `json:"ops"`
	Checksum   int64   `json:"checksum"`
	PeakRSSMB  float64 `json:"peak_rss_mb"`
	Cache      bool    `json:"cache"` // a Reader always shares equal expressions
	BytesPerAd int64   `json:"bytes_per_ad,omitempty"`
}

// samples is how many times a job is timed. Each sample repeats passes for its
// part of the budget, so that the fastest one still pays for garbage collection.
const samples = 4

func measure(name string, j job) (report, error) {
	budget, err := strconv.ParseFloat(cmp.Or(os.Getenv("BENCH_SECONDS"), "1"), 64)
	if err != nil {
		return report{}, err
	}
	stop, err := profile(os.Getenv("BENCH_PROFILE"))
	if err != nil {
		return report{}, err
	}
	defer stop()

	r := report{Workload: name, Ops: j.ops, NsPerOp: math.Inf(1), Cache: true, BytesPerAd: j.bytesPerAd}
	for sample := range samples {
		runtime.GC() // each sample starts as a first call would
		start, passes, took := cpuSeconds(), 0, 0.0
		for batch := 1; passes == 0 || took < budget/samples; batch = max(passes/4, 1) {
			for range batch {
				checksum, err := j.pass()
				if err != nil {
					return r, err
				}
				if sample+passes > 0 && checksum != r.Checksum {
					return r, errors.New("the checksum changed between passes")
				}
				r.Checksum, passes = checksum, passes+1
			}
			took = cpuSeconds() - start
		}
		r.NsPerOp = min(r.NsPerOp, math.Round(took*1e10/float64(passes*j.ops))/10)
	}
	r.PeakRSSMB = math.Round(peakMegabytes()*10) / 10
	return r, nil
}

func profile(path string) (stop func(), err error) {
	if path == "" {
		return func() {}, nil
	}
	f, err := os.Create(path)
	if err != nil {
		return nil, err
	}
	return func() {
		pprof.StopCPUProfile()
		_ = f.Close()
	}, pprof.StartCPUProfile(f)
}

func usage() *syscall.Rusage {
	var u syscall.Rusage
	_ = syscall.Getrusage(syscall.RUSAGE_SELF, &u) // fails only for a bad first argument
	return &u
}

func cpuSeconds() float64 {
	u := usage()
	return float64(u.Utime.Nano()+u.Stime.Nano()) / 1e9
}

func peakMegabytes() float64 {
	if runtime.GOOS == "darwin" {
		return float64(usage().Maxrss) / (1 << 20)
	}
	return float64(usage().Maxrss) / (1 << 10)
}

func liveBytes() int64 {
	runtime.GC()
	runtime.GC() // the first leaves pooled buffers behind
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	return int64(stats.HeapAlloc)
}
