package main

import (
	"errors"
	"time"

	"github.com/spf13/cobra"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/matchmaking"
	"github.com/classads-go/classads/matchmaking/config"
	"github.com/classads-go/classads/matchmaking/policy"
)

// poolFlags are the inputs of the subcommands that negotiate.
type poolFlags struct {
	slots, jobs, priorities *[]string
	machines, jobSpecs      *[]string
	strict                  *bool
	now                     func() time.Time
}

func newPoolFlags(cmd *cobra.Command) *poolFlags {
	flags := cmd.Flags()
	return &poolFlags{
		slots:      flags.StringArray("slots", nil, "read slot ads from `FILE` (condor_status -long)"),
		jobs:       flags.StringArray("jobs", nil, "read job ads from `FILE` (condor_q -long)"),
		priorities: flags.StringArray("priorities", nil, "read priorities from `FILE` (condor_userprio -long -modular)"),
		machines:   machineFlag(cmd),
		jobSpecs:   jobFlag(cmd),
		strict:     flags.Bool("strict", false, "match strictly, in place of predicting HTCondor"),
		now:        nowFlag(cmd),
	}
}

// readPool reads the files that the flags name.
func (a *app) readPool(f *poolFlags) (state matchmaking.State, err error) {
	switch {
	case len(*f.slots)+len(*f.machines) == 0:
		return state, errors.New("no slots: give --slots FILE or --machine cpus=8,memory=16G")
	case len(*f.jobs)+len(*f.jobSpecs) == 0:
		return state, errors.New("no jobs: give --jobs FILE or --job cpus=1,memory=2G,count=10")
	}
	inputs := []struct {
		paths []string
		ads   *[]*classad.Ad
	}{{*f.slots, &state.Slots}, {*f.jobs, &state.Jobs}, {*f.priorities, &state.Submitters}}
	for _, input := range inputs {
		for _, path := range input.paths {
			ads, err := a.readAds(path)
			if err != nil {
				return state, err
			}
			*input.ads = append(*input.ads, ads...)
		}
	}
	return state, nil
}

// underConfig returns the policy of cfg, and the pool as it would be under it:
// the ads that were read, and those of --machine and --job.
func (a *app) underConfig(cfg *config.Config, f *poolFlags, read matchmaking.State) (matchmaking.Policy, matchmaking.State, error) {
	machines, err := a.advertise(cfg, *f.machines)
	if err != nil {
		return matchmaking.Policy{}, read, err
	}
	jobs, err := a.submit(cfg, *f.jobSpecs, f.now())
	if err != nil {
		return matchmaking.Policy{}, read, err
	}
	site, err := policy.Apply(cfg, read.Slots)
	if err != nil {
		return matchmaking.Policy{}, read, err
	}
	for _, warning := range site.Warnings {
		a.warn(warning)
	}
	state := matchmaking.State{
		Slots:      append(site.Slots[:len(site.Slots):len(site.Slots)], machines...),
		Jobs:       append(read.Jobs[:len(read.Jobs):len(read.Jobs)], jobs...),
		Submitters: read.Submitters,
	}
	p := site.Predicting()
	if *f.strict {
		p = site.Policy
	}
	p.Env.Now = f.now
	return p, state, nil
}
