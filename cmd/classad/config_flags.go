package main

import (
	"errors"
	"fmt"
	"io"
	"os"
	"slices"

	"github.com/spf13/cobra"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/eval"
	"github.com/classads-go/classads/matchmaking/config"
	"github.com/classads-go/classads/matchmaking/release"
)

// configFlags say which configuration to read, and how.
type configFlags struct {
	paths, roots, settings []string
	release                string
}

// newConfigFlags adds --config, --root, --set and --htcondor to cmd.
func newConfigFlags(cmd *cobra.Command) *configFlags {
	f := newReadingFlags(cmd)
	cmd.Flags().StringArrayVar(&f.paths, "config", nil, "read the configuration from `FILE` or a directory; may repeat")
	return f
}

// newReadingFlags adds all of those but --config, for a subcommand that takes
// configurations as arguments.
func newReadingFlags(cmd *cobra.Command) *configFlags {
	f, flags := new(configFlags), cmd.Flags()
	flags.StringArrayVar(&f.roots, "root", nil, "start the configuration's absolute paths at `DIR`")
	flags.StringArrayVar(&f.settings, "set", nil, "override the files with `KNOB=VALUE`, as _CONDOR_KNOB does")
	flags.StringVar(&f.release, "htcondor", "", fmt.Sprintf(
		"follow HTCondor `VERSION` (default: that of the slots, or else %v)", release.Default()))
	return f
}

// configOptions returns the options that the flags ask for. The slots, if there
// are any, tell the release.
func (a *app) configOptions(f *configFlags, slots []*classad.Ad) (config.Options, error) {
	options := config.Options{
		Settings:  f.settings,
		Release:   release.OfSlots(slots),
		LookupEnv: os.LookupEnv,
		Env:       eval.Env{Now: a.now, Rand: repeatableRand()},
	}
	if len(f.roots) > 1 {
		return options, errors.New("--root is given more than once for one configuration")
	}
	if len(f.roots) == 1 {
		options.Root = f.roots[0]
		if info, err := os.Stat(options.Root); err != nil || !info.IsDir() {
			return options, fmt.Errorf("--root: %q is not a directory", options.Root)
		}
	}
	if f.release != "" {
		version, err := release.Parse(f.release)
		if err != nil {
			return options, fmt.Errorf("--htcondor: %w", err)
		}
		options.Release = version
	}
	return options, nil
}

// configOf reads the configuration that the flags name, and prints its warnings.
// With no --config it has HTCondor's defaults.
func (a *app) configOf(f *configFlags, slots []*classad.Ad) (*config.Config, error) {
	options, err := a.configOptions(f, slots)
	if err != nil {
		return nil, err
	}
	cfg, err := a.readConfig(f.paths, options)
	if err == nil {
		a.warnOfConfig(cfg)
	}
	return cfg, err
}

// configPair is configOf for the two sides of a comparison. If --root is given
// twice, each side has its own.
func (a *app) configPair(f *configFlags, oldPath, newPath string, slots []*classad.Ad) (
	before, after *config.Config, err error,
) {
	oldFlags, newFlags := *f, *f
	oldFlags.paths, newFlags.paths = []string{oldPath}, []string{newPath}
	if len(f.roots) == 2 {
		oldFlags.roots, newFlags.roots = f.roots[:1], f.roots[1:]
	}
	before, err = a.configOf(&oldFlags, slots)
	if err != nil {
		return nil, nil, err
	}
	after, err = a.configOf(&newFlags, slots)
	return before, after, err
}

// readConfig is [config.LoadAll], with the path - for standard input.
func (a *app) readConfig(paths []string, options config.Options) (*config.Config, error) {
	if len(paths) == 0 && options.Root != "" {
		return nil, errors.New("--root only says where absolute paths start; name the main file with --config")
	}
	paths = slices.Clone(paths)
	for i, path := range paths {
		switch path {
		case "":
			return nil, errors.New("the name of a configuration is empty")
		case "-":
			source, name, err := a.open(path)
			if err != nil {
				return nil, err
			}
			paths[i], options.Streams = name, map[string]io.Reader{name: source}
		}
	}
	return config.LoadAll(paths, options)
}

func (a *app) warnOfConfig(cfg *config.Config) {
	for _, w := range cfg.Warnings() {
		a.warn(w)
	}
}
