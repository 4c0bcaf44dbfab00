//go:build unix

// Command bench times this library on the workloads that HTCondor's own library
// is timed on, through the public API and on one core.
//
//	bench WORKLOAD FILES...    prints one line of JSON
//	bench compare SHARED       runs both libraries on every workload, and prints a table
//
// BENCH_SECONDS is the CPU time to spend on a workload (default 1), and
// BENCH_PROFILE a file to write a CPU profile to.
package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"os"
	"runtime"
	"slices"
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
		return compare(os.Stdout, args[1], args[2:])
	}
	if len(args) == 0 || workloads[args[0]].prepare == nil {
		return errors.New("usage: bench compare SHARED [WORKLOAD...] | bench WORKLOAD FILES...\nworkloads: " +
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
