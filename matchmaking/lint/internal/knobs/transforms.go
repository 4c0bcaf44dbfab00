package knobs

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/internal/words"
	"github.com/classads-go/classads/matchmaking/config"
	"github.com/classads-go/classads/matchmaking/internal/census"
	"github.com/classads-go/classads/matchmaking/internal/exprs"
	"github.com/classads-go/classads/matchmaking/internal/known"
	"github.com/classads-go/classads/matchmaking/lint/internal/expression"
	"github.com/classads-go/classads/matchmaking/lint/internal/report"
	"github.com/classads-go/classads/matchmaking/submit/rules"
)

// learnTransforms reads the schedd's rules, and the attributes that they give to jobs.
func (s *Site) learnTransforms() {
	schedd, err := rules.Read(s.cfg)
	if s.Fail(err, report.BadValue, "correct the value") {
		schedd = &rules.Rules{}
	}
	s.rules = schedd
	for _, t := range s.rules.Transforms {
		for _, statement := range t.Statements {
			name := attributeSetBy(statement)
			if name != "" && s.checker.MeantSetting(classad.NewName(name)) == "" {
				s.checker.LearnConfigured(name)
				s.listed[listItem{"SUBMIT", strings.ToUpper(name)}] = true
			}
		}
	}
}

// attributeSetBy returns the attribute that a statement gives to the job, or "".
func attributeSetBy(statement rules.Statement) string {
	switch {
	case statement.IsPattern:
		return ""
	case statement.Verb == rules.Set, statement.Verb == rules.Default, statement.Verb == rules.EvalSet:
		return statement.Attr
	case statement.Verb == rules.Copy, statement.Verb == rules.Rename:
		return statement.Text
	}
	return ""
}

// checkTransforms checks the statements of the transforms, and reports the rules
// and user maps that the schedd passes over.
func (s *Site) checkTransforms() {
	for _, w := range s.rules.Warnings {
		switch {
		case w.Kind.LeavesOut():
			s.report.Skip(w.Position, "%s", w.Message)
		case strings.HasSuffix(strings.ToUpper(w.Knob), "_NAMES"): // checkList knows of the other files
		case w.Kind.IsMistake() && !s.failed[w.Position] && !s.report.HasFindingAt(w.Position):
			s.add(w.Position, report.IgnoredSetting, w.Cause, cmp.Or(w.Fix, "correct it"))
		}
	}
	for _, t := range s.rules.Transforms {
		knob := "JOB_TRANSFORM_" + t.Name
		if !isOwn(knob, lastDefinition(s.view("SCHEDD").cfg, knob)) {
			continue
		}
		for _, statement := range t.Statements {
			if !s.report.Stopped() && !s.failed[statement.Position] {
				s.checkStatement(words.Clip(knob), statement)
			}
		}
	}
}

func (s *Site) checkStatement(knob string, statement rules.Statement) {
	name := classad.NewName(statement.Attr)
	subject := expression.Subject{
		Name: words.Clip(statement.Attr), Side: known.JobSide, Ad: s.ads[known.JobSide], IsKnob: true,
	}
	switch statement.Verb {
	case rules.Set, rules.Default:
		subject.Role = expression.RoleOf(name, known.JobSide)
	case rules.EvalSet, rules.EvalMacro:
		subject.Role = expression.JobFormula
	case rules.Requirements:
		subject.Role = expression.Constraint
	default:
		return
	}
	ln, ok := s.parseStatement(knob, statement)
	if !ok {
		return
	}
	subject.Expr = ln.skeleton
	notes := s.statementNotes(statement, ln)
	if _, isOnlyMacro := ln.macroAt(ln.skeleton); len(notes) == 0 && !isOnlyMacro {
		notes = s.checker.Check(subject)
	}
	for _, n := range notes {
		if n.Rule == report.NeverTrue && ln.withMacros(n.Cause) != n.Cause {
			continue // a macro can stand for anything
		}
		s.report.Add(statement.Position, n.Rule, knob+": "+ln.withMacros(n.Cause), ln.withMacros(n.Fix))
	}
}

// parseStatement returns a statement's expression as a line, if it is one.
func (s *Site) parseStatement(knob string, statement rules.Statement) (*line, bool) {
	d := config.Definition{Position: statement.Position, Text: statement.Text}
	ln := &line{Definition: d, macros: slices.Collect(d.References())}
	ln.parse()
	if ln.parses {
		return ln, true
	}
	// A transform in brackets has the other syntax for strings.
	x, err := classad.ParseExpr(statement.Text)
	e, isSyntax := errors.AsType[*classad.SyntaxError](err)
	switch {
	case err == nil:
		ln.skeleton, ln.macros = x, nil
	case strings.Contains(statement.Text, "$") || !isSyntax || report.IsRefusal(err):
		s.report.Skip(statement.Position,
			"a statement of %s, which is no expression until its macros are expanded", knob)
	default:
		s.add(statement.Position, report.Syntax,
			fmt.Sprintf("%s: %s is not an expression (%s), so the schedd passes over the statement",
				knob, words.Clip(statement.Text), e.Message), "correct it; text goes in double quotes")
	}
	return ln, err == nil
}

// statementNotes returns the mistakes that only a transform can make.
func (s *Site) statementNotes(statement rules.Statement, ln *line) []expression.Note {
	var notes []expression.Note
	note := func(rule report.Rule, cause, fix string) {
		notes = append(notes, expression.Note{Rule: rule, Cause: cause, Fix: fix})
	}
	attr := classad.NewName(attributeSetBy(statement))
	if meant := s.checker.MeantSetting(attr); meant != "" {
		note(report.MisspeltAttribute, "HTCondor does not read "+attr.String(), "write "+meant)
	}
	for ref := range exprs.References(ln.skeleton) {
		m, _ := ln.macroAt(ref)
		ofJob, isOfJob := strings.CutPrefix(strings.ToUpper(m.Name), "MY.")
		switch {
		case statement.Verb == rules.Set && ref.Name().Equal(attr) && exprs.ScopeOf(ref) != exprs.Target:
			fix := fmt.Sprintf("write ($(MY.%s)) for its old expression", attr)
			if expression.RoleOf(attr, known.JobSide) != expression.Requirement {
				fix = "write EVALSET for SET, to compute it from its old value"
			}
			note(report.BadValue, fmt.Sprintf("SET makes %s refer to itself, so it has no value", attr), fix)
		case isOfJob && census.Standard(classad.NewName(ofJob)).HasKind(classad.StringKind):
			note(report.UnquotedString,
				fmt.Sprintf("$(%s) gives the text without its quotes, so it names an attribute", m.Name),
				fmt.Sprintf(`write "$(%s)"`, m.Name))
		case ofJob == "REQUIREMENTS" && isBypassed(ref, ln.skeleton):
			note(report.Precedence,
				"&& binds tighter than ||, so the job's own Requirements apply to one alternative only",
				"put the alternatives in parentheses")
		}
	}
	return notes
}

// isBypassed reports whether a part is joined by a bare && to one alternative of x.
func isBypassed(part, x classad.Expr) bool {
	return x.Op() == classad.OpOr && slices.ContainsFunc(exprs.Terms(x, classad.OpOr), func(alt classad.Expr) bool {
		return alt.Op() == classad.OpAnd && alt.Parens() == 0 &&
			slices.ContainsFunc(exprs.Terms(alt, classad.OpAnd), part.Equal)
	})
}
