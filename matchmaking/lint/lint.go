package lint

import (
	"context"
	"errors"
	"slices"
	"sync"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/eval"
	"github.com/classads-go/classads/funcs"
	"github.com/classads-go/classads/matchmaking/config"
	"github.com/classads-go/classads/matchmaking/startd"
)

// Input is what to check, and what is known of the pool. Any field may be empty.
type Input struct {
	// Configs and AdFiles are checked. Each configuration stands alone, but a
	// macro that only another one defines or uses is no mistake. The ads are
	// taken to run under each of them.
	Configs []*config.Config
	AdFiles []*AdFile

	// Slots and Jobs are not checked. With the ads of AdFiles, they are all that
	// the pool has.
	Slots, Jobs []*classad.Ad

	// Machines are those that the configurations must fit.
	Machines []startd.Machine

	// Env has the functions that exist, the clock and the budget of an evaluation.
	Env eval.Env
}

// MaxPerExpression is the most findings that one expression gives.
const MaxPerExpression = 20

// Check returns the mistakes in the input, in order of file and line. The error
// is the context's, or says that the input passed a limit or names a command.
func Check(ctx context.Context, in Input) ([]Finding, error) {
	l := newLinter(ctx, in)
	sites := make([]*site, len(in.Configs))
	for i, cfg := range in.Configs {
		sites[i] = l.newSite(cfg)
	}
	for _, file := range in.AdFiles {
		l.checkAdFile(file)
	}
	l.noticePool()
	for _, s := range sites {
		s.check()
	}
	if len(sites) == 0 {
		l.newSite(config.Default()).checkMatchmaking()
	}
	if l.stopped() {
		return nil, l.err
	}
	return l.sorted(), nil
}

// FromError returns the finding for an error that says that a file does not
// parse. It reports false for any other, such as a missing file or a limit.
func FromError(err error) (f Finding, ok bool) {
	f = Finding{Rule: Syntax, Fix: "correct the line, which keeps the rest of the file from being checked", Count: 1}
	if isRefusal(err) {
		return Finding{}, false
	}
	if e, ok := errors.AsType[*config.Error](err); ok && e.Position.Line > 0 {
		f.Position = e.Position
		f.Cause, f.Fix = splitAdvice(e.Err.Error(), f.Fix)
		return f, true
	}
	if e, ok := errors.AsType[*classad.SyntaxError](err); ok {
		f.Position, f.Cause = e.Position, e.Message
		return f, true
	}
	return Finding{}, false
}

// A linter is the state of one [Check].
type linter struct {
	report
	ctx       context.Context
	err       error // what ended the check
	in        Input
	functions *funcs.Table
	evaluator *eval.Evaluator
	reads     eval.Reads

	slots, jobs *census
	names       *vocabulary
	knobs       knobUse
	features    features             // of the ads
	waiting     func() []*classad.Ad // see waitingSizes
}

func newLinter(ctx context.Context, in Input) *linter {
	l := &linter{report: report{index: map[Finding]int{}}, ctx: ctx, in: in, functions: in.Env.Funcs, evaluator: in.Env.NewEvaluator()}
	if l.functions == nil {
		l.functions = funcs.Standard()
	}
	l.evaluator.Watch(&l.reads)
	ads := map[side][]*classad.Ad{slotSide: slices.Clone(in.Slots), jobSide: slices.Clone(in.Jobs)}
	for _, file := range in.AdFiles {
		for _, ad := range file.ads {
			ads[ad.side] = append(ads[ad.side], ad.Ad)
		}
	}
	l.slots, l.jobs = newCensus(ads[slotSide]), newCensus(ads[jobSide])
	l.names = newVocabulary()
	for _, c := range []*census{l.slots, l.jobs, newCensus(ads[anySide])} {
		l.names.learnFrom(c)
	}
	l.knobs, l.waiting = newKnobUse(in.Configs), sync.OnceValue(l.waitingSizes)
	return l
}

// stopped reports whether the check is over, for a limit or by its context.
func (l *linter) stopped() bool {
	if l.err == nil {
		l.err = l.ctx.Err()
	}
	return l.err != nil
}

// census returns the ads of one side of a match, or none for [anySide].
func (l *linter) census(of side) *census {
	switch of {
	case slotSide:
		return l.slots
	case jobSide:
		return l.jobs
	}
	return nil
}

// eval evaluates x, and leaves what that read in l.reads.
func (l *linter) eval(x classad.Expr, my, target *classad.Ad) (classad.Value, error) {
	l.reads.Reset()
	return l.evaluator.Eval(x, my, target)
}

// value is eval for callers to whom an evaluation cut short is one more error.
func (l *linter) value(x classad.Expr, my, target *classad.Ad) classad.Value {
	v, _ := l.eval(x, my, target)
	return v
}
