package lint

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/eval"
	"github.com/classads-go/classads/matchmaking/config"
	"github.com/classads-go/classads/matchmaking/internal/known"
	"github.com/classads-go/classads/matchmaking/lint/internal/expression"
	"github.com/classads-go/classads/matchmaking/lint/internal/knobs"
	"github.com/classads-go/classads/matchmaking/lint/internal/report"
	"github.com/classads-go/classads/matchmaking/lint/internal/submission"
	"github.com/classads-go/classads/matchmaking/lint/internal/trial"
	"github.com/classads-go/classads/matchmaking/startd"
	"github.com/classads-go/classads/matchmaking/submit"
)

// Input is what to check, and what is known of the pool. Any field may be empty.
type Input struct {
	// These are checked. Each configuration stands alone, but a knob that only
	// another one defines or uses is no mistake. The ads are taken to run under each
	// of them, and the submit files to be submitted under each.
	Configs     []*config.Config
	AdFiles     []*AdFile
	SubmitFiles []*submit.File

	// Slots and Jobs are not checked. With the ads of AdFiles, they are all that
	// the pool has.
	Slots, Jobs []*classad.Ad

	// Machines are those that the configurations must fit.
	Machines []startd.Machine

	// Env has the functions that exist, the clock and the budget of an evaluation.
	Env eval.Env

	// Warn, unless nil, is told of each part of the input that could not be checked.
	Warn func(classad.Warning)
}

// A Finding is one mistake.
type Finding struct {
	classad.Position
	Rule  Rule   `json:"rule"`
	Cause string `json:"cause"`
	Fix   string `json:"fix"`

	// Count is how many ads of the file have the mistake; Position is in the
	// first. It is 1 for a configuration.
	Count int `json:"count"`
}

// A Rule is the stable name of a kind of mistake, such as "misspelt-knob".
type Rule string

// String returns the position, the cause, the fix and the rule, on one line.
func (f Finding) String() string {
	return classad.Warning{Position: f.Position, Message: f.Cause + "; " + f.Fix + " [" + string(f.Rule) + "]"}.String()
}

// Check returns the mistakes in the input, in order of file and line. The error
// is the context's, or says that the input passed a limit or names a command.
func Check(ctx context.Context, in Input) ([]Finding, error) {
	in.AdFiles = slices.DeleteFunc(slices.Clone(in.AdFiles), func(file *AdFile) bool { return file == nil })
	r := report.New(ctx, in.Warn)
	pool := in.pool()
	set := knobs.NewSet(r, pool.Checker, in.Configs, in.Machines)
	for _, file := range in.AdFiles {
		file.check(r, pool)
	}
	pool.Features.NoticeAds(in.Env, known.JobSide, in.Jobs)
	pool.Features.NoticeAds(in.Env, known.SlotSide, in.Slots)

	for _, site := range set.Sites {
		site.Check()
		if !r.Stopped() {
			site.Fail(trial.Run(ctx, r, pool, site.ForTrial()), report.BadValue, "correct the value")
		}
	}
	if len(set.Sites) == 0 {
		r.Stop(trial.Run(ctx, r, pool, trial.Site{Given: config.Default(), Config: config.Default(), IsAssumed: true}))
	}
	configs := in.Configs
	if len(configs) == 0 {
		configs = []*config.Config{config.Default()}
	}
	for _, file := range in.SubmitFiles {
		for _, cfg := range configs {
			submission.Check(ctx, r, pool, cfg, cmp.Or(file, &submit.File{}))
		}
	}
	if !pool.SpeltAll() || !set.SpeltAll() {
		r.Skip(classad.Position{}, "some unknown names against the site's own, of which there are too many")
	}

	found, err := r.Findings()
	var findings []Finding
	for _, f := range found {
		findings = append(findings, Finding{f.Position, Rule(f.Rule), f.Cause, f.Fix, f.Count})
	}
	return findings, err
}

// pool gathers all the ads of the input.
func (in *Input) pool() *trial.Pool {
	ads := map[known.Side][]*classad.Ad{known.SlotSide: slices.Clone(in.Slots), known.JobSide: slices.Clone(in.Jobs)}
	slots := map[*classad.Ad]placedAd{}
	for _, file := range in.AdFiles {
		for _, ad := range file.ads {
			ads[ad.side] = append(ads[ad.side], ad.Ad)
			if ad.side == known.SlotSide {
				slots[ad.Ad] = ad
			}
		}
	}
	return &trial.Pool{
		Checker: expression.NewChecker(in.Env, ads), Machines: in.Machines,
		PositionOf: func(slot *classad.Ad, name classad.Name) classad.Position { return slots[slot].positionOf(name) },
	}
}

// FromError returns the finding for an error that says that a file does not
// parse. It reports false for any other, such as a missing file or a limit.
func FromError(err error) (f Finding, ok bool) {
	const fix = "correct the line, which keeps the rest of the file from being checked"
	if report.IsRefusal(err) {
		return f, false
	}
	if e, ok := errors.AsType[*config.Error](err); ok && e.Position.Line > 0 {
		f = Finding{e.Position, Rule(report.Syntax), e.Err.Error(), fix, 1}
		if e.Fix != "" {
			f.Fix = e.Fix + "; until then, the rest of the file is not checked"
		}
		return f, true
	}
	if e, ok := errors.AsType[*classad.SyntaxError](err); ok {
		return Finding{e.Position, Rule(report.Syntax), e.Message, fix, 1}, true
	}
	return f, false
}
