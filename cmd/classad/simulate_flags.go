package main

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/cmd/classad/internal/report"
	"github.com/classads-go/classads/internal/duration"
)

// timeFlags are those of the subcommands that let time pass.
type timeFlags struct {
	length  lengthFlag
	runtime runtimeFlag
	seed    uint64
	page    pageFlag

	// given reports whether any of them is.
	given func() bool
}

func newTimeFlags(cmd *cobra.Command) *timeFlags {
	f, flags := new(timeFlags), cmd.Flags()
	flags.Var(&f.length, "for", "simulate for `DURATION`, such as 12h or 7d")
	flags.Var(&f.runtime, "runtime", "run each job for `EXPR` seconds, or for a duration")
	flags.Uint64Var(&f.seed, "seed", 0, "draw other random arrivals and run times, by `N`")
	flags.Var(&f.page, "html", "also write a page of charts to `FILE`")
	f.given = func() bool { return slices.ContainsFunc([]string{"for", "runtime", "seed", "html"}, flags.Changed) }
	return f
}

// A lengthFlag is the value of --for.
type lengthFlag struct {
	value time.Duration
	text  string
}

func (f *lengthFlag) String() string { return f.text }
func (f *lengthFlag) Type() string   { return "DURATION" }

func (f *lengthFlag) Set(text string) error {
	value, err := duration.Parse(text)
	if err == nil && value < time.Second {
		return errors.New("it must be at least 1s")
	}
	f.value, f.text = value, text
	return err
}

// A runtimeFlag is the value of --runtime.
type runtimeFlag struct {
	expr classad.Expr
	text string
}

func (f *runtimeFlag) String() string { return f.text }
func (f *runtimeFlag) Type() string   { return "EXPR" }

func (f *runtimeFlag) Set(text string) (err error) {
	f.text = text
	if length, notDuration := duration.Parse(text); notDuration == nil {
		f.expr = classad.Real(length.Seconds()).Expr()
	} else {
		f.expr, err = parseOption(text)
	}
	return err
}

// A pageFlag is the value of --html.
type pageFlag string

func (f *pageFlag) String() string { return string(*f) }
func (f *pageFlag) Type() string   { return "FILE" }

// Set finds the usual faults in a path before a long simulation, and not after it. It also keeps
// a slip, such as --html jobs.ads, from replacing an input.
func (f *pageFlag) Set(path string) error {
	extension := strings.ToLower(filepath.Ext(path))
	file, fileErr := os.Stat(path)
	directory, directoryErr := os.Stat(filepath.Dir(path))
	switch {
	case path == "" || path[0] == '-':
		return errors.New("it takes the name of a file, such as report.html")
	case directoryErr != nil || !directory.IsDir():
		return fmt.Errorf("there is no directory %s", filepath.Dir(path))
	case fileErr == nil && file.IsDir():
		return errors.New("that is a directory")
	case fileErr == nil && file.Size() > 0 && extension != ".html" && extension != ".htm":
		return errors.New("that file exists, and only one that ends in .html is replaced")
	}
	*f = pageFlag(path)
	return nil
}

// write writes the page, if one was asked for.
func (f *pageFlag) write(r report.Report) error {
	if *f == "" {
		return nil
	}
	var page bytes.Buffer
	if err := r.WriteHTML(&page); err != nil {
		return err
	}
	return os.WriteFile(string(*f), page.Bytes(), 0o666)
}
