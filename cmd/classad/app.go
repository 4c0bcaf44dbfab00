package main

import (
	"bufio"
	"fmt"
	"io"
	"sync/atomic"
	"time"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/internal/terminal"
)

// An app is what every subcommand shares.
type app struct {
	stdin  io.Reader
	stdout *bufio.Writer
	page   *terminal.Page   // stdout, for people
	stderr *terminal.Status // messages, and the progress of long work

	now        func() time.Time // the subcommand's --now, if it has one
	stdinTaken atomic.Bool
	told       map[classad.Warning]bool // see warnOnce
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

// warnOnce is warn for what both a trial and its result may tell of.
func (a *app) warnOnce(w classad.Warning) {
	if a.told == nil {
		a.told = map[classad.Warning]bool{}
	}
	if !a.told[w] {
		a.told[w] = true
		a.warn(w)
	}
}

// printJSON prints v on one line.
func (a *app) printJSON(v any) error {
	text, err := terminal.JSON(v)
	if err == nil {
		a.stdout.Write(append(text, '\n'))
	}
	return err
}
