package fuzz

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"iter"
	"time"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/eval"
	"github.com/classads-go/classads/eval/oracle"
)

// A Runner compares this module's evaluator with another.
type Runner struct {
	// Env gives our answers. A nil Zone means UTC.
	Env  eval.Env
	Peer Peer
	// Excuse, if set, returns why the two may differ as they do, or "". Pass
	// [KnownDifference] when the peer is HTCondor. A case is excused only if it
	// shrinks to no disagreement that lacks an excuse.
	Excuse func(eval.Env, Disagreement) string
}

// A Disagreement is a case with two answers, or one on which either evaluator
// crashed or panicked.
type Disagreement struct {
	Case         Case
	Ours, Theirs oracle.Reply
	// Original is the case before it was shrunk, and Index its place among the
	// cases, from 0.
	Original Case
	Index    int
	// Excuse is what [Runner.Excuse] said of the shrunk case.
	Excuse string
}

// These sizes trade the peer's start-up against wasted answers.
const (
	casesPerBatch  = 2000
	shrunkTogether = 200
)

// Run yields each case on which the evaluators differ, shrunk and in order. An
// error, from the peer or from ctx, ends the sequence.
func (r Runner) Run(ctx context.Context, cases iter.Seq[Case]) iter.Seq2[Disagreement, error] {
	r.Env.Zone = cmp.Or(r.Env.Zone, time.UTC)
	return func(yield func(Disagreement, error) bool) {
		err := r.run(ctx, cases, func(d Disagreement) bool { return yield(d, nil) })
		if err != nil && !errors.Is(err, errStopped) {
			yield(Disagreement{}, err)
		}
	}
}

func (r Runner) run(ctx context.Context, cases iter.Seq[Case], yield func(Disagreement) bool) error {
	if err := r.greet(ctx); err != nil {
		return err
	}
	// Cases with an excuse are many and seldom news, so they wait to be shrunk together.
	var waiting []Disagreement
	report := func() error {
		shrunk, err := r.shrink(ctx, waiting)
		waiting = nil
		for _, d := range shrunk {
			if !yield(d) {
				return errStopped
			}
		}
		return err
	}
	first := 0
	for batch := range batches(cases, casesPerBatch) {
		err := r.ask(ctx, batch, func(i int, theirs oracle.Reply) error {
			d, differ := r.compare(batch[i], theirs)
			if !differ {
				return nil
			}
			d.Original, d.Index = batch[i], first+i
			waiting = append(waiting, d)
			if d.Excuse != "" && len(waiting) < shrunkTogether {
				return nil
			}
			return report()
		})
		if err != nil {
			return err
		}
		first += len(batch)
	}
	return report()
}

// greet saves blaming every case for a peer that does not work at all.
func (r Runner) greet(ctx context.Context) error {
	if r.Peer == nil {
		return errors.New("the runner has no peer")
	}
	return r.ask(ctx, []Case{{Expr: classad.Int(1).Expr()}}, func(_ int, theirs oracle.Reply) error {
		if theirs.Type == oracle.Crash {
			return fmt.Errorf("the peer cannot evaluate 1: %s", theirs.Message)
		}
		return nil
	})
}

// ask passes the peer's reply to each case to use, until that returns an error.
func (r Runner) ask(ctx context.Context, cases []Case, use func(i int, theirs oracle.Reply) error) error {
	requests := make([]oracle.Request, len(cases))
	for i, c := range cases {
		requests[i] = c.Request()
	}
	i := 0
	for theirs, err := range attempt(r.Peer.recovering).peer(ctx, requests) {
		if err := cmp.Or(err, ctx.Err()); err != nil {
			return err
		}
		if i == len(cases) {
			return fmt.Errorf("the peer gave more replies than the %d requests", len(cases))
		}
		if err := use(i, theirs); err != nil {
			return err
		}
		i++
	}
	if i < len(cases) {
		return fmt.Errorf("the peer gave %d replies to %d requests", i, len(cases))
	}
	return nil
}

// compare sets our answer beside the peer's. Two crashes are no agreement.
func (r Runner) compare(c Case, theirs oracle.Reply) (d Disagreement, differ bool) {
	d = Disagreement{Case: c, Original: c, Ours: oracle.Answer(r.Env, c.Request()), Theirs: theirs}
	if d.Ours.Equal(theirs) && theirs.Type != oracle.Crash {
		return d, false
	}
	if r.Excuse != nil {
		d.Excuse = r.Excuse(r.Env, d)
	}
	return d, true
}

func batches(cases iter.Seq[Case], size int) iter.Seq[[]Case] {
	return func(yield func([]Case) bool) {
		var batch []Case
		for c := range cases {
			batch = append(batch, c)
			if len(batch) < size {
				continue
			}
			if !yield(batch) {
				return
			}
			batch = nil
		}
		if len(batch) > 0 {
			yield(batch)
		}
	}
}
