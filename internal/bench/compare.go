//go:build unix

package main

import (
	"cmp"
	"compress/gzip"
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

// pools are the arguments of make-pool, by the directory that they fill.
var pools = map[string]string{
	"os2k":     "--style ospool --slots 2000 --jobs 2000",
	"c10k":     "--style campus --slots 10000 --jobs 20000",
	"distinct": "--style campus --slots 1000 --jobs 1000 --shapes all",
	"c100k":    "--style campus --slots 100000 --jobs 1000000 --lean",
}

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
	{"cycle", "10,000 slots x 20,000 jobs", "c10k"},
	{"cycle", "1,000 x 1,000, no two jobs alike", "distinct"},
	{"cycle", "100,000 x 1,000,000", "c100k"},
}

// compare runs libclassad's benchmark and this one in turn on each row, or on
// those whose workload or files are named, and prints a Markdown table.
func compare(out io.Writer, shared string, only []string) error {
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
	reference := filepath.Join(cmp.Or(os.Getenv("CLASSAD_REFERENCE"), filepath.Join(cache, "classad-reference")), "bin", "bench")
	data := inputs{shared: filepath.Join(shared, "pools"), generated: filepath.Join(cache, "classads-bench")}

	if _, err := fmt.Fprintln(out, "| Workload | Input | libclassad | classads | Ratio | Memory |\n|---|---|--:|--:|--:|--:|"); err != nil {
		return err
	}
	for _, r := range rows {
		if len(only) > 0 && !slices.Contains(only, r.workload) && !slices.Contains(only, r.files) {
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

type inputs struct{ shared, generated string }

// paths returns the row's arguments, making any file that is not there yet.
func (in inputs) paths(r row) ([]string, error) {
	args := []string{r.workload}
	for file := range strings.FieldsSeq(r.files) {
		if name, ok := strings.CutPrefix(file, "@"); ok {
			args = append(args, filepath.Join(in.shared, name))
			continue
		}
		name, _, _ := strings.Cut(file, "/")
		if err := in.generate(name); err != nil {
			return nil, err
		}
		args = append(args, filepath.Join(in.generated, file))
	}
	return args, nil
}

// generate works under another name, so that an interrupted run leaves no half file.
func (in inputs) generate(name string) error {
	path := filepath.Join(in.generated, name)
	if _, err := os.Stat(path); err == nil {
		return nil
	}
	err := os.MkdirAll(in.generated, 0o755)
	if arguments, isPool := pools[name]; err == nil && isPool {
		_, err = output(filepath.Join(in.shared, "make-pool"), append(strings.Fields(arguments), "--seed", "1", "--out", path+".part")...)
	} else if err == nil {
		err = gunzip(filepath.Join(in.shared, "ospool-slots.ads.gz"), path+".part")
	}
	if err != nil {
		return err
	}
	return os.Rename(path+".part", path)
}

func gunzip(from, to string) error {
	packed, err := os.Open(from)
	if err != nil {
		return err
	}
	defer func() { _ = packed.Close() }()
	r, err := gzip.NewReader(packed)
	if err != nil {
		return err
	}
	text, err := io.ReadAll(r)
	if err != nil {
		return err
	}
	return os.WriteFile(to, text, 0o644)
}
