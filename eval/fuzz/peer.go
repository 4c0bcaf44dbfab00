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
	"iter"
	"os/exec"
	"strings"
	"time"

	"github.com/classads-go/classads/eval"
	"github.com/classads-go/classads/eval/oracle"
)

// A Peer is another evaluator. It yields one reply for each request, in order,
// and may be stopped early. An error means that it cannot go on.
type Peer func(ctx context.Context, requests []oracle.Request) iter.Seq2[oracle.Reply, error]

// Local returns a peer that answers with env, such as one with other functions.
// A nil Zone means UTC.
func Local(env eval.Env) Peer {
	env.Zone = cmp.Or(env.Zone, time.UTC)
	return func(_ context.Context, requests []oracle.Request) iter.Seq2[oracle.Reply, error] {
		return func(yield func(oracle.Reply, error) bool) {
			for _, request := range requests {
				if !yield(oracle.Answer(env, request), nil) {
					return
				}
			}
		}
	}
}

// Command returns a peer that runs a program which speaks the protocol of
// package oracle, with TZ set to UTC. Each batch of requests gets a process of
// its own, so the program need not flush its output.
//
// A request on which the program dies, prints what is no reply, or is silent for
// longer than timeout is answered [oracle.Crash], and the rest go on.
func Command(timeout time.Duration, name string, args ...string) Peer {
	p := program{timeout, name, args}
	return func(ctx context.Context, requests []oracle.Request) iter.Seq2[oracle.Reply, error] {
		return func(yield func(oracle.Reply, error) bool) {
			err := p.ask(ctx, requests, func(reply oracle.Reply) bool { return yield(reply, nil) })
			if err != nil && !errors.Is(err, errStopped) {
				yield(oracle.Reply{}, err)
			}
		}
	}
}

type program struct {
	timeout time.Duration
	name    string
	args    []string
}

var errStopped = errors.New("no more replies are wanted")

// A crash is why a process gave too few replies.
type crash struct{ error }

// ask blames a request only when it fails alone. The first one unanswered is the
// likely cause, unless earlier replies were lost in the program's buffer.
func (p program) ask(ctx context.Context, requests []oracle.Request, yield func(oracle.Reply) bool) error {
	if len(requests) == 0 {
		return nil
	}
	answered, err := p.run(ctx, requests, yield)
	if _, crashed := errors.AsType[crash](err); !crashed {
		return err
	}
	if len(requests) == 1 {
		if !yield(oracle.Reply{Type: oracle.Crash, Message: err.Error()}) {
			return errStopped
		}
		return nil
	}
	rest := requests[answered:]
	middle := (len(rest) + 1) / 2
	for _, part := range [...][]oracle.Request{rest[:1], rest[1:middle], rest[middle:]} {
		if err := p.ask(ctx, part, yield); err != nil {
			return err
		}
	}
	return nil
}

// run puts the requests to one process.
func (p program) run(ctx context.Context, requests []oracle.Request, yield func(oracle.Reply) bool) (answered int, err error) {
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
func (p program) readReplies(output io.Reader, n int, stop context.CancelCauseFunc, yield func(oracle.Reply) bool) (answered int) {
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
