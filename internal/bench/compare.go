//go:build unix

package main

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

// A row is one line of the comparison. Its files are in the shared pools
// directory if they start with "@", and else in the directory of generated ones.
type row struct{ workload, input, files string }

var rows = []row{
	{"parse-expr", "244 real expressions", "@expressions.txt"},
	{"read-ads", "real slots", "real.ads"},
	{"read-ads", "campus slots", "c10k/slots.ads"},
	{"read-ads", "campus jobs", "c10k/jobs.ads"},
	{"write-ads", "real slots", "real.ads"},
	{"eval-small", "40 jobs", "@ospool-jobs.ads"},
	{"eval-start", "real slots x 40 jobs", "real.ads @ospool-jobs.ads"},
	{"query", "2,000 OSPool-style slots", "os2k/slots.ads"},
	{"match-one", "those x 40 jobs", "os2k/slots.ads @ospool-jobs.ads"},
	{"match-one", "1,000 such slots x 40 jobs", "os1k/slots.ads @ospool-jobs.ads"},
	{"cycle", "10,000 slots x 20,000 jobs", "c10k"},
	{"cycle", "1,000 x 1,000, no two jobs alike", "distinct"},
	{"cycle", "100,000 x 1,000,000, no cap on TotalSlots", "c100k"},
}

// isNamed reports whether one of the names is the row's workload, its pool, or
// both as workload:pool.
func (r row) isNamed(names []string) bool {
	first, _, _ := strings.Cut(r.files, " ")
	pool, _, _ := strings.Cut(first, "/")
	return slices.ContainsFunc(names, func(name string) bool {
		return name == r.workload || name == pool || name == r.workload+":"+pool
	})
}

const tableHeading = "| Workload | Input | libclassad | classads | Ratio | Memory |\n|---|---|--:|--:|--:|--:|"

// compare runs libclassad's benchmark and this one in turn on each row, or on
// those that are named, and prints a Markdown table.
func compare(out io.Writer, shared string, seed int, only []string) error {
	for _, name := range only {
		if !slices.ContainsFunc(rows, func(r row) bool { return r.isNamed([]string{name}) }) {
			return fmt.Errorf("no row has the workload or pool %q", name)
		}
	}
	cache, err := os.UserCacheDir()
	if err != nil {
		return err
	}
	self, err := os.Executable()
	if err != nil {
		return err
	}
	if _, err := output(filepath.Join(shared, "reference", "install")); err != nil {
		return err
	}
	installed := cmp.Or(os.Getenv("CLASSAD_REFERENCE"), filepath.Join(cache, "classad-reference"))
	reference := filepath.Join(installed, "bin", "bench")
	data := inputs{
		shared:    filepath.Join(shared, "pools"),
		generated: filepath.Join(cache, "classads-bench", fmt.Sprint("seed", seed)),
		seed:      seed,
	}

	if _, err := fmt.Fprintln(out, tableHeading); err != nil {
		return err
	}
	for _, r := range rows {
		if len(only) > 0 && !r.isNamed(only) {
			continue
		}
		args, err := data.paths(r)
		if err != nil {
			return err
		}
		var theirs, ours report
		if err := cmp.Or(bench(&theirs, reference, args), bench(&ours, self, args)); err != nil {
			return err
		}
		line, err := r.format(theirs, ours)
		if err != nil {
			return err
		}
		if _, err := fmt.Fprintln(out, line); err != nil {
			return err
		}
	}
	return nil
}

func (r row) format(theirs, ours report) (string, error) {
	input, memory := r.input, ""
	switch {
	case r.workload == "cycle":
		// The two share a pool out differently, so their counts are only near.
		input += fmt.Sprintf(" (%d and %d matches)", theirs.Checksum, ours.Checksum)
		memory = fmt.Sprintf("%.0f and %.0f MB", theirs.PeakRSSMB, ours.PeakRSSMB)
	case theirs.Checksum != ours.Checksum:
		return "", fmt.Errorf("%s: checksum %d, but libclassad's is %d", r.workload, ours.Checksum, theirs.Checksum)
	case ours.BytesPerAd > 0:
		memory = fmt.Sprintf("%.1f and %.1f KB an ad", float64(theirs.BytesPerAd)/1000, float64(ours.BytesPerAd)/1000)
	}
	return fmt.Sprintf("| `%s` | %s | %s | %s | %.1fx | %s |",
		r.workload, input, duration(theirs.NsPerOp), duration(ours.NsPerOp), theirs.NsPerOp/ours.NsPerOp, memory), nil
}

// duration keeps three digits.
func duration(ns float64) time.Duration {
	unit := time.Duration(1)
	for time.Duration(ns)/unit >= 1000 {
		unit *= 10
	}
	return time.Duration(ns).Round(unit)
}

func bench(into *report, program string, args []string) error {
	line, err := output(program, args...)
	if err != nil {
		return err
	}
	return json.Unmarshal(line, into)
}

func output(program string, args ...string) ([]byte, error) {
	cmd := exec.Command(program, args...)
	cmd.Stderr = os.Stderr
	out, err := cmd.Output()
	if err != nil {
		return nil, fmt.Errorf("%s: %w", program, err)
	}
	return out, nil
}
