package main

import (
	"context"
	"errors"
	"io"
	"runtime/debug"

	"github.com/spf13/cobra"
)

// Exit statuses, as in grep and diff.
const (
	exitYes   = 0
	exitNo    = 1
	exitError = 2

	exitInterrupted = 130 // as a shell reports Ctrl-C
)

// errNo ends a command whose answer is "no": findings, a difference, an
// undefined knob. The command has printed all there is to say.
var errNo = errors.New("no")

// run is the whole command, with the process's surroundings injected.
func run(ctx context.Context, args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	a := newApp(stdin, stdout, stderr)
	defer a.stderr.Done()
	root := a.rootCommand()
	root.SetArgs(plainQueryArgs(args))
	err := root.ExecuteContext(ctx)

	// The buffer keeps the first failed write, so no command need check its own.
	if flushErr := a.stdout.Flush(); flushErr != nil && (err == nil || errors.Is(err, errNo)) {
		err = flushErr
	}
	switch {
	case err == nil:
		return exitYes
	case errors.Is(err, errNo):
		return exitNo
	case errors.Is(err, context.Canceled):
		return exitInterrupted
	}
	a.say("%v", err)
	return exitError
}

func (a *app) rootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:   "classad",
		Short: "Evaluate ClassAds and predict what an HTCondor policy will do",
		Example: `  classad eval 'quantize(3000, 5371)'
  classad negotiate --machine cpus=8,memory=16G --job cpus=2,memory=3G,count=6`,
		Version:       version(),
		SilenceErrors: true,
		SilenceUsage:  true,

		PersistentPreRun: func(cmd *cobra.Command, _ []string) { a.now = clockOf(cmd) },
	}
	root.SetIn(a.stdin)
	root.SetOut(a.stdout)
	root.SetErr(a.stderr)
	root.AddCommand(
		a.evalCommand(),
		a.queryCommand(),
		a.negotiateCommand(),
		a.explainCommand(),
		a.compareCommand(),
		a.simulateCommand(),
		a.lintCommand(),
		a.configCommand(),
		a.slotsCommand(),
		a.jobsCommand(),
		a.fuzzCommand(),
	)
	addManners(root)
	return root
}

func version() string {
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return info.Main.Version
	}
	return "(devel)"
}
