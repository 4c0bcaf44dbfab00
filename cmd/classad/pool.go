package main

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"slices"
	"sync"
	"time"

	"github.com/spf13/cobra"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/internal/words"
	"github.com/classads-go/classads/matchmaking"
	"github.com/classads-go/classads/matchmaking/forecast"
	"github.com/classads-go/classads/matchmaking/lint"
	"github.com/classads-go/classads/matchmaking/startd"
	"github.com/classads-go/classads/matchmaking/submit"
)

// poolFlags are the inputs of the subcommands that negotiate.
type poolFlags struct {
	slots, jobs, priorities *[]string
	machines                *[]string
	submissions             *submitFlags
	strict                  *bool
	now                     func() time.Time
	nowGiven                func() bool
}

func newPoolFlags(cmd *cobra.Command) *poolFlags {
	flags := cmd.Flags()
	return &poolFlags{
		slots:       flags.StringArray("slots", nil, "read slot ads from `FILE` (condor_status -long)"),
		jobs:        flags.StringArray("jobs", nil, "read job ads from `FILE` (condor_q -long)"),
		priorities:  flags.StringArray("priorities", nil, "read `FILE` from condor_userprio -long -modular"),
		machines:    machineFlag(cmd),
		submissions: newSubmitFlags(cmd),
		strict:      flags.Bool("strict", false, "match strictly, in place of predicting HTCondor"),
		now:         nowFlag(cmd),
		nowGiven:    func() bool { return flags.Changed("now") },
	}
}

// readPool reads the files that the flags name, all at once. Warnings and errors
// come in a fixed order all the same. Jobs from condor_submit -dry-run are apart from
// the state, since no schedd has seen them yet.
func (a *app) readPool(f *poolFlags) (state matchmaking.State, dryRuns []submit.Job, err error) {
	switch {
	case len(*f.slots)+len(*f.machines) == 0:
		return state, nil, errors.New("no slots: give --slots FILE or --machine cpus=8,memory=16G")
	case len(*f.jobs) == 0 && f.submissions.isEmpty():
		return state, nil, errors.New("no jobs: give --jobs FILE, --submit FILE or --job cpus=1,memory=2G,count=10")
	}
	a.stderr.Progress("reading ads")
	files := slices.Concat(adFiles("--slots", *f.slots, &state.Slots), adFiles("--jobs", *f.jobs, &state.Jobs),
		adFiles("--priorities", *f.priorities, &state.Submitters))
	var reading sync.WaitGroup
	for _, file := range files {
		reading.Go(func() { file.err = a.readAdFile(file) })
	}
	reading.Wait()
	for _, file := range files {
		for _, warning := range file.warnings {
			a.warn(warning)
		}
		if err := cmp.Or(file.err, file.checkKind()); err != nil {
			return state, nil, err
		}
		if file.flag == "--jobs" && submit.IsDryRun(file.ads) {
			dryRuns = append(dryRuns, submit.Job{DryRun: file.ads, Owner: f.submissions.commonOwner()})
		} else {
			*file.into = append(*file.into, file.ads...)
		}
	}
	if !f.nowGiven() {
		a.warnIfStale(state.Slots, f.now())
	}
	return state, dryRuns, nil
}

type adFile struct {
	flag, path string
	into       *[]*classad.Ad

	ads      []*classad.Ad
	warnings []classad.Warning
	err      error
}

func adFiles(flag string, paths []string, into *[]*classad.Ad) (files []*adFile) {
	for _, path := range paths {
		files = append(files, &adFile{flag: flag, path: path, into: into})
	}
	return files
}

func (a *app) readAdFile(f *adFile) error {
	source, name, err := a.open(f.path)
	if err != nil {
		return err
	}
	defer func() { _ = source.Close() }()
	buffered := bufio.NewReaderSize(source, 64<<10)
	head, _ := buffered.Peek(buffered.Size())
	head = slices.Clone(head)
	r := classad.NewReader(submit.StripDryRun(buffered), name)
	r.Warn = func(w classad.Warning) { f.warnings = append(f.warnings, w) }
	f.ads, err = r.ReadAll()
	if err != nil && lint.IsSubmitFile(name, head) {
		return fmt.Errorf("%s %s: it is a submit file, and holds no ads; give it as --submit", f.flag, f.path)
	}
	if err == nil && len(f.ads) == 0 {
		r.Warn(classad.Warning{Position: classad.Position{File: name}, Message: "the file has no ads"})
	}
	return err
}

// checkKind catches a file that was given to the wrong flag.
func (f *adFile) checkKind() error {
	for _, other := range []struct{ flag, myType string }{{"--slots", "Machine"}, {"--jobs", "Job"}} {
		isNot := func(ad *classad.Ad) bool {
			x, _ := ad.Lookup("MyType")
			return !x.Equal(classad.String(other.myType).Expr())
		}
		if other.flag != f.flag && len(f.ads) > 0 && !slices.ContainsFunc(f.ads, isNot) {
			return fmt.Errorf("%s %s: its ads have MyType %q, so it belongs with %s",
				f.flag, f.path, other.myType, other.flag)
		}
	}
	return nil
}

// readTrial reads the pool, for a trial of at most the given cycles.
func (a *app) readTrial(f *poolFlags, cycles int) (forecast.Trial, error) {
	if cycles < 1 {
		return forecast.Trial{}, errors.New("--cycles must be at least 1")
	}
	state, dryRuns, err := a.readPool(f)
	if err != nil {
		return forecast.Trial{}, err
	}
	machines, machinesErr := parseSpecs("--machine", *f.machines, startd.ParseMachine)
	submissions, submissionsErr := a.readSubmissions(f.submissions)
	return forecast.Trial{
		State:       state,
		Machines:    machines,
		Submissions: slices.Concat(dryRuns, submissions),
		Cycles:      cycles,
		Strict:      *f.strict,
		Now:         f.now(),
		Warn:        a.warnOnce,
		Progress:    func(cycle int) { a.stderr.Progress("negotiating, cycle %d", cycle) },
	}, cmp.Or(machinesErr, submissionsErr)
}

// warnOfProblems names the first few ads that a cycle refused.
func (a *app) warnOfProblems(problems []matchmaking.Problem) {
	const most = 20
	for _, problem := range problems[:min(len(problems), most)] {
		a.warn(problem)
	}
	if more := len(problems) - most; more > 0 {
		a.warn(words.Count(more, "more ad") + " refused; classad negotiate --json names them all")
	}
}
