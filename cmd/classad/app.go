package main

import (
	"bufio"
	"fmt"
	"io"
	"os"
	"time"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/classads-go/classads/internal/terminal"
)

// An app is what every subcommand shares.
type app struct {
	stdin      io.Reader
	stdout     *bufio.Writer
	stderr     io.Writer
	toTerminal bool // whether stdout is one
}

func isTerminal(w io.Writer) bool {
	f, ok := w.(*os.File)
	return ok && term.IsTerminal(int(f.Fd()))
}

// say prints a line on standard error.
func (a *app) say(format string, args ...any) {
	_, _ = fmt.Fprintln(a.stderr, "classad:", terminal.Escape(fmt.Sprintf(format, args...)))
}

// warn prints a doubt that does not stop the command.
func (a *app) warn(doubt any) { a.say("warning: %v", doubt) }

// nowFlag adds --now to cmd. The clock that it returns stands still, so that a
// whole run sees one moment.
func nowFlag(cmd *cobra.Command) func() time.Time {
	started := time.Now()
	unix := cmd.Flags().Int64("now", 0, "evaluate at this `UNIXTIME` (default: the present)")
	return func() time.Time {
		if cmd.Flags().Changed("now") {
			return time.Unix(*unix, 0)
		}
		return started
	}
}
