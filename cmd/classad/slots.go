package main

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/matchmaking/config"
	"github.com/classads-go/classads/matchmaking/startd"
)

func (a *app) slotsCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "slots [--config FILE] --machine SPEC...",
		Short: "Print the slot ads that a configuration makes of some machines",
		Long: `Print the ads of the idle slots that a startd would advertise on each machine.

A SPEC needs cpus and memory. It may also have disk, gpus, gpu.PROPERTY, count,
name, the amount of a custom resource, and +Attribute=expression.`,
		Example: `  classad slots --config site.conf --machine cpus=24,memory=128G,gpus=2
  classad slots --machine cpus=8,memory=16G,count=3 | classad query - --af Name`,
		Args: cobra.NoArgs,
	}
	flags, machines := newConfigFlags(cmd), machineFlag(cmd)
	nowFlag(cmd)
	formatName := cmd.Flags().String("format", "long", "print ads in `FORMAT`: long, new, json, jsonl or xml")
	cmd.RunE = func(*cobra.Command, []string) error {
		format, err := classad.ParseFormat(*formatName)
		if err != nil {
			return err
		}
		if len(*machines) == 0 {
			return errors.New("slots needs a machine, as in --machine cpus=8,memory=16G")
		}
		cfg, err := a.configOf(flags, nil)
		if err != nil {
			return err
		}
		ads, err := a.advertise(cfg, *machines)
		if err != nil {
			return err
		}
		return a.writeAds(ads, format)
	}
	return cmd
}

func (a *app) writeAds(ads []*classad.Ad, format classad.Format) error {
	w := classad.NewWriter(a.stdout, format)
	for _, ad := range ads {
		if err := w.Write(ad); err != nil {
			return err
		}
	}
	return w.Close()
}

// machineFlag adds --machine to cmd.
func machineFlag(cmd *cobra.Command) *[]string {
	return cmd.Flags().StringArray("machine", nil, "add machines like `SPEC`: cpus=8,memory=16G,count=3")
}

// advertise returns the slots that cfg makes of the values of --machine, and
// prints its warnings. They have cfg's policy already.
func (a *app) advertise(cfg *config.Config, specs []string) ([]*classad.Ad, error) {
	machines, err := parseSpecs("--machine", specs, startd.ParseMachine)
	if err != nil {
		return nil, err
	}
	ads, faults, err := startd.Advertise(cfg, machines...)
	for _, fault := range faults {
		a.warn(fault)
	}
	return ads, err
}

func parseSpecs[T any](flag string, specs []string, parse func(string) (T, error)) ([]T, error) {
	parsed := make([]T, len(specs))
	for i, spec := range specs {
		one, err := parse(spec)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", flag, err)
		}
		parsed[i] = one
	}
	return parsed, nil
}
