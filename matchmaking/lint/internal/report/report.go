// Package report gathers what lint finds, and what it passes over.
package report

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"slices"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/matchmaking/config"
)

// A Finding is one mistake, made Count times.
type Finding struct {
	classad.Position
	Rule       Rule
	Cause, Fix string
	Count      int
}

// A Report is the outcome of one check, so far.
type Report struct {
	ctx context.Context
	err error // what ended the check

	findings []Finding
	index    map[Finding]int
	lines    map[classad.Position]bool

	warn    func(classad.Warning)
	skipped map[classad.Warning]bool
}

// New returns an empty report. Unless warn is nil, it is told what is passed over.
func New(ctx context.Context, warn func(classad.Warning)) *Report {
	return &Report{
		ctx: ctx, warn: warn,
		index: map[Finding]int{}, lines: map[classad.Position]bool{}, skipped: map[classad.Warning]bool{},
	}
}

// Add records a finding, unless it is there already.
func (r *Report) Add(at classad.Position, rule Rule, cause, fix string) {
	f := Finding{Position: at, Rule: rule, Cause: cause, Fix: fix}
	r.entry(f, f).Count = 1
}

// Tally records a finding in one more ad of a file.
func (r *Report) Tally(at classad.Position, rule Rule, cause, fix string) {
	f := Finding{Position: at, Rule: rule, Cause: cause, Fix: fix}
	key := f
	key.Position = classad.Position{File: at.File}
	r.entry(key, f).Count++
}

func (r *Report) entry(key, f Finding) *Finding {
	i, seen := r.index[key]
	if !seen {
		i = len(r.findings)
		r.index[key], r.findings = i, append(r.findings, f)
		r.lines[f.Position] = true
	}
	return &r.findings[i]
}

// HasFindingAt reports whether a line has a finding.
func (r *Report) HasFindingAt(at classad.Position) bool { return r.lines[at] }

// Skip says, once, that some of the input was not checked.
func (r *Report) Skip(at classad.Position, format string, args ...any) {
	w := classad.Warning{Position: at, Message: "not checked: " + fmt.Sprintf(format, args...)}
	if r.warn != nil && !r.skipped[w] {
		r.skipped[w] = true
		r.warn(w)
	}
}

// Stop ends the check with an error, unless it has ended already.
func (r *Report) Stop(err error) { r.err = cmp.Or(r.err, err) }

// Stopped reports whether the check has ended, by [Report.Stop] or by its context.
func (r *Report) Stopped() bool {
	r.Stop(r.ctx.Err())
	return r.err != nil
}

// Findings returns them in order of file and line, or else what ended the check.
func (r *Report) Findings() ([]Finding, error) {
	if r.Stopped() {
		return nil, r.err
	}
	slices.SortStableFunc(r.findings, func(a, b Finding) int {
		return cmp.Or(cmp.Compare(a.File, b.File), cmp.Compare(a.Line, b.Line))
	})
	return r.findings, nil
}

// IsRefusal reports whether an error leaves open whether the input is right.
func IsRefusal(err error) bool {
	_, unreadable := errors.AsType[*fs.PathError](err)
	return unreadable || errors.Is(err, classad.ErrLimit) || errors.Is(err, config.ErrCommand)
}
