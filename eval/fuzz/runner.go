package fuzz

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"iter"
	"slices"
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
	// [KnownDifference] when the peer is HTCondor.
	Excuse func(eval.Env, Disagreement) string
}

// A Disagreement is a case with two answers.
type Disagreement struct {
	Case         Case
	Ours, Theirs oracle.Reply
	// Original is the case before it was shrunk, and Index its place among the
	// cases, from 0.
	Original Case
	Index    int
	// Excuse is what [Runner.Excuse] said. A case with an excuse is not shrunk.
	Excuse string
}

// The sizes of batches, which trade the peer's start-up against wasted answers.
const (
	casesPerBatch = 2000
	cutsPerBatch  = 100
)

// Run yields each case on which the evaluators differ. An error, from the peer
// or from ctx, ends the sequence.
func (r Runner) Run(ctx context.Context, cases iter.Seq[Case]) iter.Seq2[Disagreement, error] {
	r.Env.Zone = cmp.Or(r.Env.Zone, time.UTC)
	return func(yield func(Disagreement, error) bool) {
		if err := r.greet(ctx); err != nil {
			yield(Disagreement{}, err)
			return
		}
		for d, err := range r.compare(ctx, cases, casesPerBatch) {
			if err == nil && d.Excuse == "" {
				d, err = r.shrink(ctx, d)
			}
			if !yield(d, err) || err != nil {
				return
			}
		}
	}
}

// greet saves blaming every case for a peer that does not work at all.
func (r Runner) greet(ctx context.Context) error {
	simplest := Case{Expr: classad.Int(1).Expr()}
	for d, err := range r.compare(ctx, slices.Values([]Case{simplest}), 1) {
		if err == nil && d.Theirs.Type == oracle.Crash {
			err = fmt.Errorf("the peer cannot evaluate 1: %s", d.Theirs.Message)
		}
		return err
	}
	return nil
}

// shrink is [Shrink], with the cuts put to the peer in batches. It never slips
// from a wrong answer to a crash, or to a case with an excuse.
func (r Runner) shrink(ctx context.Context, d Disagreement) (Disagreement, error) {
	for shrunk := true; shrunk; {
		shrunk = false
		for smaller, err := range r.compare(ctx, d.Case.smaller, cutsPerBatch) {
			if err != nil {
				return d, err
			}
			if shrunk = smaller.Excuse == "" && smaller.symptom() == d.symptom(); shrunk {
				d.Case, d.Ours, d.Theirs = smaller.Case, smaller.Ours, smaller.Theirs
				break
			}
		}
	}
	return d, nil
}

// symptom is the sort of failure, or "" for an answer that merely differs.
func (d Disagreement) symptom() oracle.Type {
	for _, t := range [...]oracle.Type{d.Ours.Type, d.Theirs.Type} {
		if t == oracle.Crash || t == oracle.Syntax || t == oracle.Unencodable || t == oracle.BadRequest {
			return t
		}
	}
	return ""
}

// compare yields the disagreements as they are, unshrunk.
func (r Runner) compare(ctx context.Context, cases iter.Seq[Case], batchSize int) iter.Seq2[Disagreement, error] {
	return func(yield func(Disagreement, error) bool) {
		first := 0
		for batch := range batches(cases, batchSize) {
			err := r.compareBatch(ctx, batch, func(d Disagreement) bool {
				d.Index += first
				return yield(d, nil)
			})
			if err != nil {
				if !errors.Is(err, errStopped) {
					yield(Disagreement{}, err)
				}
				return
			}
			first += len(batch)
		}
	}
}

func (r Runner) compareBatch(ctx context.Context, batch []Case, yield func(Disagreement) bool) error {
	requests := make([]oracle.Request, len(batch))
	for i, c := range batch {
		requests[i] = c.Request()
	}
	i := 0
	for theirs, err := range r.Peer(ctx, requests) {
		if err := cmp.Or(err, ctx.Err()); err != nil {
			return err
		}
		if i == len(batch) {
			return fmt.Errorf("the peer gave more replies than the %d requests", len(batch))
		}
		if ours := oracle.Answer(r.Env, requests[i]); !ours.Equal(theirs) {
			d := Disagreement{Case: batch[i], Ours: ours, Theirs: theirs, Original: batch[i], Index: i}
			if r.Excuse != nil {
				d.Excuse = r.Excuse(r.Env, d)
			}
			if !yield(d) {
				return errStopped
			}
		}
		i++
	}
	if i < len(batch) {
		return fmt.Errorf("the peer gave %d replies to %d requests", i, len(batch))
	}
	return nil
}

func batches(cases iter.Seq[Case], size int) iter.Seq[[]Case] {
	return func(yield func([]Case) bool) {
		var batch []Case
		for c := range cases {
			if batch = append(batch, c); len(batch) == size {
				if !yield(batch) {
					return
				}
				batch = nil
			}
		}
		if len(batch) > 0 {
			yield(batch)
		}
	}
}
