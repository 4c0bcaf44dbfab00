package main

import (
	"bufio"
	"fmt"
	"io"
	"time"

	"github.com/spf13/cobra"

	"github.com/classads-go/classads/internal/terminal"
)

// An app is what every subcommand shares.
type app struct {
	stdin  io.Reader
	stdout *bufio.Writer
	page   *terminal.Page   // stdout, for people
	stderr *terminal.Status // messages, and the progress of long work
}

func newApp(stdin io.Reader, stdout, stderr io.Writer) *app {
	status := terminal.NewStatus(stderr, terminal.ScreenOf(stderr))
	out := bufio.NewWriterSize(afterProgress{stdout, status}, 64<<10)
	return &app{stdin: stdin, stdout: out, page: terminal.NewPage(out, terminal.ScreenOf(stdout)), stderr: status}
}

// afterProgress takes the line of progress away before results are written.
type afterProgress struct {
	out    io.Writer
	status *terminal.Status
}

func (w afterProgress) Write(p []byte) (int, error) {
	w.status.Done()
	return w.out.Write(p)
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
