package main

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/spf13/cobra"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/internal/terminal"
	"github.com/classads-go/classads/matchmaking/config"
	"github.com/classads-go/classads/matchmaking/lint"
	"github.com/classads-go/classads/matchmaking/startd"
)

func (a *app) lintCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "lint FILE...",
		Short: "Find mistakes in configurations and ad files",
		Long: `Print each mistake with its file and line, its cause and its fix. The exit
status is 1 if there are any.

A FILE is a configuration or holds ads, as its name or else its content shows.
With --slots and --jobs, lint also knows which attributes and values exist.`,
		Example: `  classad lint /etc/condor/condor_config
  classad lint site.conf --machine cpus=24,memory=128G,gpus=2
  condor_q -long | classad lint - --slots slots.ads`,
	}
	flags := cmd.Flags()
	slots := flags.StringArray("slots", nil, "read the pool's slot ads from `FILE`")
	jobs := flags.StringArray("jobs", nil, "read the pool's job ads from `FILE`")
	kind := flags.String("as", "", "take every file as a `KIND`: config or ads")
	asJSON := flags.Bool("json", false, "print JSON")
	machines, now := machineFlag(cmd), nowFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, paths []string) (err error) {
		if len(paths) == 0 {
			return usageError(cmd, errors.New("lint takes one or more files"))
		}
		if *kind != "" && *kind != "config" && *kind != "ads" {
			return usageError(cmd, fmt.Errorf("--as takes config or ads, not %q", *kind))
		}
		run := lintRun{app: a, kind: *kind}
		run.Env.Now, run.Env.Rand = now, repeatableRand()
		if run.Machines, err = parseSpecs("--machine", *machines, startd.ParseMachine); err != nil {
			return err
		}
		if run.Slots, err = run.readPool(*slots); err != nil {
			return err
		}
		if run.Jobs, err = run.readPool(*jobs); err != nil {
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
	kind     string
	findings []lint.Finding
}

func (r *lintRun) readPool(paths []string) (all []*classad.Ad, err error) {
	for _, path := range paths {
		ads, err := r.readAds(path)
		if err != nil {
			return nil, err
		}
		all = append(all, ads...)
	}
	return all, nil
}

func (r *lintRun) check(ctx context.Context, paths []string) error {
	for _, path := range paths {
		r.stderr.Progress("reading %s", path)
		err := r.read(ctx, path)
		if f, ok := lint.FromError(err); ok {
			r.findings = append(r.findings, f)
		} else if err != nil {
			return err
		}
	}
	r.stderr.Progress("checking")
	findings, err := lint.Check(ctx, r.Input)
	r.findings = append(r.findings, findings...)
	return err
}

func (r *lintRun) read(ctx context.Context, path string) error {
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
	if r.kind == "ads" || r.kind == "" && !lint.IsConfig(name, head) {
		file, err := lint.ReadAdFile(ctx, classad.NewReader(buffered, name))
		if err == nil {
			r.AdFiles = append(r.AdFiles, file)
		}
		return err
	}
	cfg, err := config.Read(name, buffered, config.Options{LookupEnv: os.LookupEnv, Env: r.Env})
	if err == nil {
		r.Configs = append(r.Configs, cfg)
	}
	return err
}

func (r *lintRun) print(asJSON bool) error {
	if asJSON {
		if err := r.printJSON(map[string]any{"findings": neverNil(r.findings)}); err != nil {
			return err
		}
	} else {
		for _, f := range r.findings {
			r.printFinding(f)
		}
	}
	if len(r.findings) > 0 {
		return errNo
	}
	return nil
}

// printFinding prints a paragraph for a person, and otherwise one line, as
// editors and grep expect.
func (r *lintRun) printFinding(f lint.Finding) {
	repeats := ""
	if f.Count > 1 {
		repeats = " (in " + terminal.Count(f.Count, "ad") + ")"
	}
	if !r.page.Terminal {
		r.page.Verbatim(terminal.Plain, "%v%s", f, repeats)
		return
	}
	r.page.Heading("%v: %s%s", f.Position, f.Rule, repeats)
	r.page.Item(terminal.Plain, "  ", "%s", f.Cause)
	r.page.Item(terminal.Green, "  fix: ", "%s", f.Fix)
}
