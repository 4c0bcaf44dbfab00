package main

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/internal/terminal"
	"github.com/classads-go/classads/matchmaking/config"
	"github.com/classads-go/classads/matchmaking/startd"
)

func (a *app) configCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "config [--config FILE] [KNOB...]",
		Short: "Print configuration values, as condor_config_val does",
		Long: `Print each knob's value on a line, with its macros expanded. With no knob, print
NAME = value for all that the files set. The exit status is 1 if a knob is not
defined.`,
		Example: `  classad config --config /etc/condor/condor_config START SLOT_TYPE_1
  classad config -v --config site.conf --subsystem STARTD START`,
	}
	flags := newConfigFlags(cmd)
	nowFlag(cmd)
	verbose := cmd.Flags().BoolP("verbose", "v", false, "say where each value came from")
	subsystem := cmd.Flags().String("subsystem", "TOOL", "read the files as this `DAEMON` does")
	localName := cmd.Flags().String("local-name", "", "read them as the daemon with this local `NAME` does")
	spec := cmd.Flags().String("machine", "", "read them on a machine like `SPEC`: cpus=8,memory=16G,name=n1")
	cmd.RunE = func(_ *cobra.Command, names []string) error {
		options, err := a.configOptions(flags, nil)
		if err != nil {
			return err
		}
		if *spec != "" {
			machine, err := startd.ParseMachine(*spec)
			if err != nil {
				return fmt.Errorf("--machine: %w", err)
			}
			options.Facts = machine.Facts()
		}
		cfg, err := a.readConfig(flags.paths, options)
		if err != nil {
			return err
		}
		cfg = cfg.For(*subsystem).Named(*localName)
		a.warnOfConfig(cfg)
		if err := cfg.Err(); err != nil {
			return err
		}
		return a.printKnobs(cfg, names, *verbose)
	}
	return cmd
}

// printKnobs prints nothing unless every knob expands.
func (a *app) printKnobs(cfg *config.Config, names []string, verbose bool) error {
	all := len(names) == 0
	if all {
		names = slices.Collect(cfg.Names())
	}
	var out strings.Builder
	var answer error
	for _, name := range names {
		knob, err := cfg.Lookup(name)
		switch {
		case all && errors.Is(err, config.ErrMissingFact):
			a.warn(err)
			continue
		case err != nil:
			return err
		case len(knob.Missing) > 0:
			a.warn(classad.Warning{Position: knob.Where(), Message: fmt.Sprintf(
				"%s needs $(%s), which depends on the machine; set it or use --machine",
				knob.Name, strings.Join(knob.Missing, "), $("))})
		}
		if !knob.Defined() && !all {
			a.say("%s is not defined", name)
			answer = errNo
		}
		switch {
		case verbose && (knob.Defined() || knob.Set):
			describeKnob(&out, knob)
		case all:
			fmt.Fprintf(&out, "%s = %s\n", knob.Name, knob.Value)
		case knob.Defined():
			fmt.Fprintln(&out, knob.Value)
		}
	}
	text := out.String()
	if a.page.Terminal {
		text = terminal.Escape(text)
	}
	a.stdout.WriteString(text)
	return answer
}

func describeKnob(out *strings.Builder, knob config.Knob) {
	fmt.Fprintf(out, "%s = %s\n", knob.Name, knob.Value)
	comment := func(place, text string) {
		fmt.Fprintf(out, "  # %s: %s\n", place, strings.ReplaceAll(text, "\n", "\n  #   "))
	}
	if !knob.Set {
		comment("built in", knob.Raw)
	}
	for _, d := range knob.Definitions {
		place := d.Position.String()
		if d.Template != "" {
			place += " (use " + d.Template + ")"
		}
		comment(place, d.Text)
	}
	for _, use := range knob.Uses {
		if !use.Defined && !use.HasDefault {
			comment("not defined", "$("+use.Name+") in "+use.In)
		}
	}
}
