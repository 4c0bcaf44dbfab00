package fuzz

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os/exec"
	"strings"
	"time"

	"github.com/classads-go/classads/eval/oracle"
)

// Command returns a peer that runs a program which speaks the protocol of
// package oracle, with TZ set to UTC. Each batch of requests gets a process of
// its own, so the program need not flush its output.
//
// A request on which the program dies, prints what is no reply, or is silent for
// longer than timeout is answered [oracle.Crash], and the rest go on.
func Command(timeout time.Duration, name string, args ...string) Peer {
	return attempt(program{timeout, name, args}.run).peer
}

type program struct {
	timeout time.Duration
	name    string
	args    []string
}

// run puts the requests to one process.
func (p program) run(ctx context.Context, requests []oracle.Request, yield replyFunc) (answered int, err error) {
	var input bytes.Buffer
	for _, request := range requests {
		if err := json.NewEncoder(&input).Encode(request); err != nil {
			return 0, err
		}
	}
	running, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	var messages firstBytes
	cmd := exec.CommandContext(running, p.name, p.args...)
	cmd.Env = append(cmd.Environ(), "TZ=UTC")
	cmd.Stdin, cmd.Stderr = &input, &messages
	cmd.WaitDelay = time.Second / 10 // for children of the program that keep its pipes open
	output, err := cmd.StdoutPipe()
	if err == nil {
		err = cmd.Start()
	}
	if err != nil {
		return 0, err
	}
	context.AfterFunc(running, func() { _ = output.Close() })
	answered = p.readReplies(output, len(requests), stop, yield)
	lingering := time.AfterFunc(p.timeout, func() { stop(nil) })
	defer lingering.Stop()
	exit := cmd.Wait()
	switch cause := context.Cause(running); {
	case ctx.Err() != nil:
		return answered, ctx.Err()
	case errors.Is(cause, errStopped):
		return answered, cause
	case answered == len(requests):
		return answered, nil
	default:
		err = cmp.Or(cause, exit, errors.New("ended with no reply"))
		return answered, crash{messages.explain(err)}
	}
}

// readReplies passes on up to n replies, and calls stop if the process should
// go no further.
func (p program) readReplies(output io.Reader, n int, stop context.CancelCauseFunc, yield replyFunc) (answered int) {
	watchdog := time.AfterFunc(p.timeout, func() { stop(fmt.Errorf("no reply within %v", p.timeout)) })
	defer watchdog.Stop()
	lines := bufio.NewScanner(output)
	lines.Buffer(nil, oracle.MaxRequestBytes)
	for ; answered < n && lines.Scan(); answered++ {
		watchdog.Stop()
		var reply oracle.Reply
		if err := json.Unmarshal(lines.Bytes(), &reply); err != nil {
			stop(fmt.Errorf("%.80q is no reply: %w", lines.Text(), err))
			return answered
		}
		if !yield(reply) {
			stop(errStopped)
			return answered
		}
		watchdog.Reset(p.timeout)
	}
	if err := lines.Err(); err != nil {
		stop(err)
	}
	return answered
}

// firstBytes keeps the start of what a program says on standard error.
type firstBytes []byte

func (f *firstBytes) Write(p []byte) (int, error) {
	const limit = 400
	*f = append(*f, p[:min(len(p), limit-len(*f))]...)
	return len(p), nil
}

func (f firstBytes) explain(err error) error {
	if said := strings.TrimSpace(string(f)); said != "" {
		return fmt.Errorf("%w: %s", err, said)
	}
	return err
}
