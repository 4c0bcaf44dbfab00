package main

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"

	"github.com/spf13/cobra"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/internal/terminal"
	"github.com/classads-go/classads/internal/words"
	"github.com/classads-go/classads/matchmaking/config"
	"github.com/classads-go/classads/matchmaking/lint"
	"github.com/classads-go/classads/matchmaking/startd"
	"github.com/classads-go/classads/matchmaking/submit"
)

func (a *app) lintCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "lint FILE...",
		Short: "Find mistakes in configurations, submit files and ad files",
		Long: `Print each mistake with its file and line, its cause and its fix. The exit
status is 1 if there are any, or if a LOCAL_CONFIG_DIR is missing. What cannot
be checked is named in a warning.

A FILE is a configuration, a submit file or ads, as its name or content shows.
A directory is one configuration, and so are all the --config files together.
With --slots and --jobs, lint also knows which attributes and values exist.`,
		Example: `  classad lint /etc/condor/condor_config
  classad lint site.conf --machine cpus=24,memory=128G,gpus=2
  classad lint job.sub --config /etc/condor/condor_config
  condor_q -long | classad lint - --slots slots.ads`,
	}
	run, flags := &lintRun{app: a, configs: newConfigFlags(cmd)}, cmd.Flags()
	slots := flags.StringArray("slots", nil, "read the pool's slot ads from `FILE`")
	jobs := flags.StringArray("jobs", nil, "read the pool's job ads from `FILE`")
	flags.StringVar(&run.kind, "as", "", "take every file as a `KIND`: config, submit or ads")
	asJSON := flags.Bool("json", false, "print JSON")
	machines, now := machineFlag(cmd), nowFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, paths []string) (err error) {
		if len(paths)+len(run.configs.paths) == 0 {
			return usageError(cmd, errors.New("lint takes one or more files"))
		}
		if !slices.Contains([]string{"", "config", "submit", "ads"}, run.kind) {
			return usageError(cmd, fmt.Errorf("--as takes config, submit or ads, not %q", run.kind))
		}
		run.Env.Now, run.Env.Rand = now, repeatableRand()
		if err := run.readPool(*machines, *slots, *jobs); err != nil {
			return err
		}
		if err := run.check(cmd.Context(), paths); err != nil {
			return err
		}
		return run.print(*asJSON)
	}
	return cmd
}

// A lintRun gathers the input of one lint command, and then its findings.
type lintRun struct {
	*app
	lint.Input
	kind    string
	configs *configFlags
	options config.Options

	findings  []lint.Finding
	unchecked []classad.Warning
}

func (r *lintRun) readPool(machines, slots, jobs []string) (err error) {
	r.Machines, err = parseSpecs("--machine", machines, startd.ParseMachine)
	if err != nil {
		return err
	}
	r.Slots, err = r.readAll(slots)
	if err != nil {
		return err
	}
	r.Jobs, err = r.readAll(jobs)
	return err
}

func (r *lintRun) readAll(paths []string) (all []*classad.Ad, err error) {
	for _, path := range paths {
		ads, err := r.readAds(path)
		if err != nil {
			return nil, err
		}
		all = append(all, ads...)
	}
	return all, nil
}

func (r *lintRun) check(ctx context.Context, paths []string) (err error) {
	r.options, err = r.configOptions(r.configs, r.Slots)
	if err != nil {
		return err
	}
	r.options.SkipCommands, r.options.Env = true, r.Env
	if len(r.configs.paths) > 0 {
		if err := r.addConfig(r.readConfig(r.configs.paths, r.options)); err != nil {
			return err
		}
	}
	for _, path := range paths {
		r.stderr.Progress("reading %s", path)
		if err := r.read(ctx, path); err != nil {
			return err
		}
	}
	r.stderr.Progress("checking")
	r.Warn = func(w classad.Warning) {
		r.unchecked = append(r.unchecked, w)
		r.warn(w)
	}
	findings, err := lint.Check(ctx, r.Input)
	r.findings = append(r.findings, findings...)
	return err
}

func (r *lintRun) read(ctx context.Context, path string) error {
	if info, err := os.Stat(path); err == nil && info.IsDir() && (r.kind == "" || r.kind == "config") {
		return r.addConfig(config.LoadAll([]string{path}, r.options))
	}
	source, name, err := r.open(path)
	if err != nil {
		return err
	}
	defer func() { _ = source.Close() }()
	buffered := bufio.NewReaderSize(source, 1<<20)
	head, err := buffered.Peek(buffered.Size())
	if err != nil && !errors.Is(err, io.EOF) {
		return err
	}
	if r.kind == "submit" || r.kind == "" && lint.IsSubmitFile(name, head) {
		file, err := submit.Read(name, buffered, submit.FileOptions{LookupEnv: os.LookupEnv})
		r.SubmitFiles = append(r.SubmitFiles, file)
		return err
	}
	if r.kind == "config" || r.kind == "" && lint.IsConfig(name, head) {
		return r.addConfig(config.Read(name, buffered, r.options))
	}
	file, err := lint.ReadAdFile(ctx, classad.NewReader(buffered, name))
	r.AdFiles = append(r.AdFiles, file)
	return err
}

// addConfig takes a configuration, or the error in it that is a finding.
func (r *lintRun) addConfig(cfg *config.Config, err error) error {
	if f, ok := lint.FromError(err); ok {
		r.findings = append(r.findings, f)
		return nil
	}
	r.Configs = append(r.Configs, cfg)
	return err
}

func (r *lintRun) print(asJSON bool) error {
	if asJSON {
		err := r.printJSON(struct {
			Findings  []lint.Finding    `json:"findings"`
			Unchecked []classad.Warning `json:"unchecked,omitempty"`
		}{neverNil(r.findings), r.unchecked})
		if err != nil {
			return err
		}
	} else {
		for _, f := range r.findings {
			r.printFinding(f)
		}
	}
	if len(r.findings) > 0 || slices.ContainsFunc(r.Configs, lacksDirectory) {
		return errNo
	}
	return nil
}

// lacksDirectory reports whether a LOCAL_CONFIG_DIR is missing. Most of a site's policy is
// there, so a check without it must not pass.
func lacksDirectory(cfg *config.Config) bool {
	return slices.ContainsFunc(cfg.Warnings(), func(w config.Warning) bool {
		return w.Kind == config.MissingFile && w.Knob == "LOCAL_CONFIG_DIR"
	})
}

// printFinding prints a paragraph for a person, and otherwise one line, as
// editors and grep expect.
func (r *lintRun) printFinding(f lint.Finding) {
	repeats := ""
	if f.Count > 1 {
		repeats = " (in " + words.Count(f.Count, "ad") + ")"
	}
	if !r.page.Terminal {
		r.page.Verbatim(terminal.Plain, "%v%s", f, repeats)
		return
	}
	r.page.Heading("%v: %s%s", f.Position, f.Rule, repeats)
	r.page.Item(terminal.Plain, "  ", "%s", f.Cause)
	r.page.Item(terminal.Green, "  fix: ", "%s", f.Fix)
}
