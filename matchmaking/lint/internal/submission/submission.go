// Package submission has lint's rules for submit files. It submits a file as a
// schedd would take it, and looks at the commands and the job that come of that.
package submission

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/internal/suggest"
	"github.com/classads-go/classads/internal/words"
	"github.com/classads-go/classads/matchmaking/config"
	"github.com/classads-go/classads/matchmaking/lint/internal/expression"
	"github.com/classads-go/classads/matchmaking/lint/internal/report"
	"github.com/classads-go/classads/matchmaking/lint/internal/trial"
	"github.com/classads-go/classads/matchmaking/submit"
	"github.com/classads-go/classads/matchmaking/submit/rules"
)

// A submission is the state of one [Check].
type submission struct {
	*submit.Result
	report *report.Report
	pool   *trial.Pool
	job    *classad.Ad // the first
}

// Check reports the mistakes in a file that is submitted under a configuration.
func Check(ctx context.Context, r *report.Report, pool *trial.Pool, cfg *config.Config, file *submit.File) {
	var now time.Time
	if pool.Env.Now != nil {
		now = pool.Env.Now()
	}
	result, err := submit.Schedd{Config: cfg, Now: now}.Submit(ctx, submit.Job{File: file})
	s := submission{Result: result, report: r, pool: pool}
	s.checkWarnings(cfg)
	s.checkMacros()
	s.checkUnits()
	s.checkError(err, file)
	if len(s.Jobs) > 0 {
		s.job = s.Jobs[0]
	}
	if s.job != nil {
		s.checkAttributes()
		s.checkRequests()
	} else if err == nil {
		r.Skip(classad.Position{File: file.Name()}, "the values of its commands, since it queues no job here")
	}
}

// checkWarnings reports what condor_submit would pass over. The warnings that are
// of the configuration are left to its own check.
func (s *submission) checkWarnings(cfg *config.Config) {
	var ofConfig []config.Warning
	if schedd, err := rules.Read(cfg); err == nil {
		ofConfig = schedd.Warnings
	}
	for _, w := range s.Warnings {
		isUnused := slices.ContainsFunc(s.Commands, func(c submit.Command) bool {
			return !c.Used && c.Position == w.Position
		})
		switch {
		case slices.Contains(ofConfig, w), s.report.HasFindingAt(w.Position):
		case w.Kind.LeavesOut():
			s.report.Skip(w.Position, "%s", w.Message)
		case w.Kind == config.Misread:
			s.report.Add(w.Position, report.MisreadLine, w.Cause, cmp.Or(w.Fix, "rewrite the line"))
		case w.Kind == config.Ignored && isUnused:
			s.report.Add(w.Position, report.UnknownCommand, w.Cause, w.Fix)
		case w.Kind == config.Ignored:
			s.report.Add(w.Position, report.IgnoredSetting, w.Cause, cmp.Or(w.Fix, "correct the line, or remove it"))
		}
	}
}

// checkError reports why the file was turned down, if it was.
func (s *submission) checkError(err error, file *submit.File) {
	if refusal, ok := errors.AsType[*submit.Refusal](err); ok {
		effect, _ := refusal.Outcome.Refusal()
		s.job = refusal.Job
		s.report.Add(refusal.Position, report.Refused,
			fmt.Sprintf("the schedd refuses the job by %s (%v): %s", effect.Knob, effect.Position, effect.Reason),
			"change the job to meet that rule")
		return
	}
	e, isPlaced := errors.AsType[*config.Error](err)
	switch {
	case err == nil:
	case errors.Is(err, classad.ErrLimit), !isPlaced:
		s.report.Stop(err)
	case report.IsRefusal(err), errors.Is(err, config.ErrMissingFact): // it needs a file, a program or a host
		s.report.Skip(e.Position, "the rest of %s: %v", file.Name(), e.Err)
	case s.outsideMacroAt(e.Position) != "":
		s.report.Skip(e.Position, "the rest of %s, which needs $(%s) from a DAG or a command line: %v",
			file.Name(), s.outsideMacroAt(e.Position), e.Err)
	default:
		s.report.Add(cmp.Or(e.Position, classad.Position{File: file.Name(), Line: 1}), report.Syntax, e.Err.Error(),
			cmp.Or(e.Fix, "correct the line")+"; until then, the rest of the file is not checked")
	}
}

// ownMacros are the macros that condor_submit defines for each job, and that are
// easily misspelt.
var ownMacros = []string{"Cluster", "ClusterId", "Process", "ProcId", "ItemIndex"}

// undefinedMacros returns those in a command that no line of the file defines. A
// queue statement, a DAG or the command line still may.
func (s *submission) undefinedMacros(c submit.Command, defined *suggest.Lexicon) []string {
	var names []string
	for m := range (config.Definition{Text: c.Text}).References() {
		if m.Name != "" && !m.HasDefault && !defined.Has(m.Name) {
			names = append(names, m.Name)
		}
	}
	return names
}

func (s *submission) definedMacros() *suggest.Lexicon {
	defined := &suggest.Lexicon{}
	defined.Accept(ownMacros...)
	for _, c := range s.Commands {
		defined.Accept(c.Name)
	}
	return defined
}

// outsideMacroAt returns a macro of the given line that the file lacks, or "".
func (s *submission) outsideMacroAt(at classad.Position) string {
	for _, c := range s.Commands {
		if c.Position != at {
			continue
		}
		if names := s.undefinedMacros(c, s.definedMacros()); len(names) > 0 {
			return words.Clip(names[0])
		}
	}
	return ""
}

// checkMacros finds a slip for $(Process), which gives every job the same files.
func (s *submission) checkMacros() {
	defined := s.definedMacros()
	for _, c := range s.Commands {
		for _, name := range s.undefinedMacros(c, defined) {
			// A plural may well be the variable of a queue statement.
			if meant, ok := suggest.Slip(name, ownMacros); ok && !strings.EqualFold(name, meant+"s") {
				s.report.Add(c.Position, report.UndefinedMacro,
					fmt.Sprintf("$(%s) is not defined, so it is left out of %s", name, words.Clip(c.Name)),
					"write $("+meant+")")
			}
		}
	}
}

// check applies the rules for expressions to one of the job's attributes.
func (s *submission) check(at classad.Position, label string, subject expression.Subject) {
	if s.report.HasFindingAt(at) || s.report.Stopped() {
		return
	}
	notes := s.pool.Check(subject)
	for _, n := range notes {
		s.report.Add(at, n.Rule, words.Clip(label)+": "+n.Cause, n.Fix)
	}
	if len(notes) == expression.MaxNotes {
		s.report.Skip(at, "%s, past its first %d mistakes", words.Clip(label), len(notes))
	}
}
