package main

import (
	"cmp"
	"errors"
	"os"

	"github.com/spf13/cobra"

	"github.com/classads-go/classads/matchmaking/submit"
)

// submitFlags give jobs that no schedd has seen yet.
type submitFlags struct {
	files, specs, owners []string
}

// newSubmitFlags adds --submit, --job and --owner to cmd.
func newSubmitFlags(cmd *cobra.Command) *submitFlags {
	f, flags := new(submitFlags), cmd.Flags()
	flags.StringArrayVar(&f.files, "submit", nil, "add the jobs of the submit file `FILE`")
	flags.StringArrayVar(&f.specs, "job", nil, "add jobs like `SPEC`: cpus=2,memory=4G,count=50,owner=alice")
	flags.StringArrayVar(&f.owners, "owner", nil, "submit as `NAME`; give it once, or once for each --submit")
	return f
}

func (f *submitFlags) isEmpty() bool { return len(f.files)+len(f.specs) == 0 }

// commonOwner returns the --owner of every submission, if there is just one.
func (f *submitFlags) commonOwner() string {
	if len(f.owners) == 1 {
		return f.owners[0]
	}
	return ""
}

// readSubmissions returns the submit files, and then the descriptions.
func (a *app) readSubmissions(f *submitFlags) ([]submit.Job, error) {
	if len(f.owners) > 1 && len(f.owners) != len(f.files) {
		return nil, errors.New("give --owner once, or once for each --submit")
	}
	var jobs []submit.Job
	for i, path := range f.files {
		file, err := a.readSubmitFile(path)
		if err != nil {
			return nil, err
		}
		job := submit.Job{File: file, Owner: f.commonOwner()}
		if len(f.owners) > 1 {
			job.Owner = f.owners[i]
		}
		jobs = append(jobs, job)
	}
	described, err := parseSpecs("--job", f.specs, submit.ParseJob)
	for _, job := range described {
		job.Owner = cmp.Or(job.Owner, f.commonOwner())
		jobs = append(jobs, job)
	}
	return jobs, err
}

func (a *app) readSubmitFile(path string) (*submit.File, error) {
	source, name, err := a.open(path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = source.Close() }()
	return submit.Read(name, source, submit.FileOptions{LookupEnv: os.LookupEnv})
}
