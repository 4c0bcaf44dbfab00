//go:build unix

// Command bench times this library on the workloads that HTCondor's own library
// is timed on, through the public API and on one core.
//
//	bench WORKLOAD FILES...         prints one line of JSON
//	bench compare SHARED [ROW...]   runs both libraries, and prints a table
//
// A ROW is a workload (cycle), a pool (c10k) or both (cycle:c10k); with none, every
// row is run. BENCH_SEED is the seed of the pools that compare makes (default 1).
// BENCH_SECONDS is the CPU time to spend on a workload (default 1), and
// BENCH_PROFILE a file to write a CPU profile to.
package main

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"os"
	"runtime"
	"slices"
	"strconv"
	"strings"
)

func main() {
	runtime.GOMAXPROCS(1)
	if err := run(os.Args[1:]); err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(2)
	}
}

func run(args []string) error {
	if len(args) >= 2 && args[0] == "compare" {
		seed, err := strconv.Atoi(cmp.Or(os.Getenv("BENCH_SEED"), "1"))
		if err != nil {
			return fmt.Errorf("BENCH_SEED: %w", err)
		}
		return compare(os.Stdout, args[1], seed, args[2:])
	}
	if len(args) == 0 || workloads[args[0]].prepare == nil {
		return errors.New("usage: bench compare SHARED [ROW...] | bench WORKLOAD FILES...\nworkloads: " +
			strings.Join(slices.Sorted(maps.Keys(workloads)), " "))
	}
	name, files := args[0], args[1:]
	w := workloads[name]
	if want := strings.Fields(w.files); len(files) != len(want) {
		return fmt.Errorf("usage: bench %s %s", name, w.files)
	}
	job, err := w.prepare(files)
	if err != nil {
		return err
	}
	report, err := measure(name, job)
	if err != nil {
		return err
	}
	return json.NewEncoder(os.Stdout).Encode(report)
}
