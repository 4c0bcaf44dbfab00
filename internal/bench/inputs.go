//go:build unix

package main

import (
	"compress/gzip"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
)

// A pool says how to make one.
type pool struct {
	arguments string // of make-pool
	// uncapped takes the cap on TotalSlots out of START. The reference cycle never
	// counts the slots that it makes, so under the cap it would do more work than we do.
	uncapped bool
}

// pools are known by the directory that they fill.
var pools = map[string]pool{
	"os1k":     {arguments: "--style ospool --slots 1000 --jobs 1000"},
	"os2k":     {arguments: "--style ospool --slots 2000 --jobs 2000"},
	"c10k":     {arguments: "--style campus --slots 10000 --jobs 20000"},
	"distinct": {arguments: "--style campus --slots 1000 --jobs 1000 --shapes all"},
	"c100k":    {arguments: "--style campus --slots 100000 --jobs 1000000 --lean", uncapped: true},
}

// inputs says where the rows' files are.
type inputs struct {
	shared, generated string
	seed              int
}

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
	if err := os.MkdirAll(in.generated, 0o755); err != nil {
		return err
	}
	if err := in.write(name, path+".part"); err != nil {
		return err
	}
	return os.Rename(path+".part", path)
}

func (in inputs) write(name, path string) error {
	p, isPool := pools[name]
	if !isPool {
		return gunzip(filepath.Join(in.shared, "ospool-slots.ads.gz"), path)
	}
	arguments := append(strings.Fields(p.arguments), "--seed", strconv.Itoa(in.seed), "--out", path)
	if _, err := output(filepath.Join(in.shared, "make-pool"), arguments...); err != nil || !p.uncapped {
		return err
	}
	slots := filepath.Join(path, "slots.ads")
	text, err := os.ReadFile(slots)
	if err != nil {
		return err
	}
	return os.WriteFile(slots, regexp.MustCompile(`TotalSlots <= \d+`).ReplaceAll(text, []byte("true")), 0o644)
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
