package fuzz

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"iter"
	"time"

	"github.com/classads-go/classads/eval"
	"github.com/classads-go/classads/eval/oracle"
)

// A Peer is another evaluator. It yields one reply for each request, in order,
// and may be stopped early. An error means that it cannot go on. If it panics, a
// [Runner] finds the request at fault and takes the reply for [oracle.Crash].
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

// An attempt puts requests to an evaluator until they end, yield returns false
// (errStopped) or the evaluator fails (a crash).
type attempt func(ctx context.Context, requests []oracle.Request, yield replyFunc) (answered int, err error)

type replyFunc = func(oracle.Reply) bool

var errStopped = errors.New("no more replies are wanted")

// A crash is why an attempt gave too few replies.
type crash struct{ error }

// peer is a [Peer] that outlives crashes.
func (try attempt) peer(ctx context.Context, requests []oracle.Request) iter.Seq2[oracle.Reply, error] {
	return func(yield func(oracle.Reply, error) bool) {
		err := try.isolate(ctx, requests, func(reply oracle.Reply) bool { return yield(reply, nil) })
		if err != nil && !errors.Is(err, errStopped) {
			yield(oracle.Reply{}, err)
		}
	}
}

// isolate blames a request only when it fails alone. The first one unanswered is
// the likely cause, unless the evaluator held earlier replies back.
func (try attempt) isolate(ctx context.Context, requests []oracle.Request, yield replyFunc) error {
	if len(requests) == 0 {
		return nil
	}
	answered, err := try(ctx, requests, yield)
	if _, crashed := errors.AsType[crash](err); !crashed || answered >= len(requests) {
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
		if err := try.isolate(ctx, part, yield); err != nil {
			return err
		}
	}
	return nil
}

// recovering is an attempt in which the peer's panic is a crash.
func (p Peer) recovering(ctx context.Context, requests []oracle.Request, yield replyFunc) (answered int, err error) {
	inCaller := false // A panic in yield is the caller's own, and passes through.
	defer func() {
		if inCaller {
			return
		}
		if cause := recover(); cause != nil && !errors.Is(err, errStopped) {
			err = crash{fmt.Errorf("panic: %v", cause)}
		}
	}()
	for reply, failure := range p(ctx, requests) {
		if failure != nil {
			return answered, failure
		}
		inCaller = true
		wanted := yield(reply)
		inCaller = false
		if !wanted {
			return answered, errStopped
		}
		answered++
	}
	return answered, nil
}
