package rules

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/internal/pcre"
	"github.com/classads-go/classads/matchmaking/config"
	"github.com/classads-go/classads/matchmaking/internal/macro"
)

// runTransform applies a transform to the job, if its requirements are true.
func (r *run) runTransform(t *Transform) error {
	r.transform = t
	v, err := r.evalInJob(t.Requirements)
	switch {
	case err != nil:
	case !v.IsTrue():
		r.note(Effect{Knob: t.knob.Name, Position: t.Position, Kind: NotApplied})
	case t.bracketed != nil:
		for i := 0; i < len(t.Statements) && err == nil; i++ {
			err = r.execute(t.Statements[i])
		}
	default:
		err = r.reader().ReadValue(t.knob.Raw, t.knob.LinePosition)
	}
	r.volatile = r.volatile || r.macros != nil && r.macros.Drew
	placed, failed := errors.AsType[*config.Error](macro.At(t.Position, err))
	if !failed {
		return nil
	}
	if errors.Is(err, classad.ErrLimit) || errors.Is(err, config.ErrCommand) || errors.Is(err, config.ErrMissingFact) {
		return placed
	}
	reason := macro.WithFix(placed.Err.Error(), placed.Fix)
	r.note(Effect{Knob: t.knob.Name, Position: placed.Position, Kind: Refused, Reason: reason})
	return nil
}

// reader returns the reader of the transforms. A macro that one of them defines
// lasts for the others, until the next job.
func (r *run) reader() *macro.Reader {
	if r.macros == nil {
		r.macros = &macro.Reader{
			Settings:  macro.DefaultSettings(r.env, r.rules.config.Release()),
			Files:     r.rules.files,
			Scope:     r.findMacro,
			Statement: r.executeLine,
		}
		r.macros.Seed = uint64(r.jobs)
	}
	return r.macros
}

// findMacro looks in the transforms' own macros, then in the job for MY.Name, and
// then in the configuration.
func (r *run) findMacro(key string) (*macro.Entry, bool) {
	if e := r.macros.Get(key); e != nil {
		return e, false
	}
	if strings.HasPrefix(key, "MY.") {
		return r.attrMacro(key), false
	}
	e, known := r.knobs[key]
	if !known {
		e = r.configured(key)
		r.knobs[key] = e
	}
	return e, e == nil && config.IsFact(key)
}

// A printedAttr is an attribute of a job, as a macro.
type printedAttr struct {
	classad.Attr
	entry *macro.Entry
}

func (r *run) attrMacro(key string) *macro.Entry {
	p := r.printed[key]
	if p == nil {
		p = &printedAttr{Attr: classad.Attr{Name: classad.NewName(key[len("MY."):])}}
		r.printed[key] = p
	}
	x, has := r.get(p.Name)
	if !has {
		return nil
	}
	if p.entry == nil || !p.Expr.Identical(x) {
		p.Expr, p.entry = x, &macro.Entry{Name: key, Raw: macroText(x)}
	}
	return p.entry
}

func (r *run) configured(key string) *macro.Entry {
	switch key {
	case "ISCLUSTERAD", "ITERATING", "LATEMATERIALIZATION":
		return &macro.Entry{Name: key, Raw: "0"}
	}
	if knob, _ := r.rules.config.Lookup(key); knob.Raw != "" {
		return &macro.Entry{Name: knob.Name, Raw: knob.Raw}
	}
	return nil
}

// macroText returns an expression as a macro has it: a string loses its quotes.
func macroText(x classad.Expr) string {
	v, _ := x.Value()
	if text, isString := v.Text(); isString {
		return text
	}
	return macro.ExprText(x)
}

func (r *run) executeLine(line string, position classad.Position, _ *macro.Scanner) error {
	s, known := r.transform.byLine[line]
	if !known {
		parsed, err := parseStatement(line)
		if err != nil {
			return err
		}
		s = parsed
	}
	s.Position = position
	if s.Attr == "" {
		return nil // The headings were followed when the transform was read.
	}
	text, complete, err := r.macros.ExpandNow(s.Text, position)
	switch {
	case err != nil:
		return err
	case !complete:
		return fmt.Errorf("%s %w", macro.Quote(s.Text), config.ErrMissingFact)
	}
	s.Text = macro.Trim(text)
	if err := r.spend(len(text)); err != nil {
		return err
	}
	return r.execute(s)
}

// execute runs a statement whose macros have been expanded.
func (r *run) execute(s Statement) error {
	cause := Effect{Knob: r.transform.knob.Name, Position: s.Position}
	switch {
	case s.Verb == Requirements:
		return nil
	case s.IsPattern:
		return r.moveMatching(cause, s)
	case s.Verb == Copy || s.Verb == Rename || s.Verb == Delete:
		r.move(cause, s.Verb, classad.NewName(s.Attr), s.Text)
		return nil
	case s.Verb != EvalMacro && !macro.IsAttrName(s.Attr):
		return fmt.Errorf("%s is not an attribute's name, and macros are not expanded in one", macro.Quote(s.Attr))
	}
	name := classad.NewName(s.Attr)
	if _, has := r.get(name); has && s.Verb == Default {
		return nil
	}
	x, err := r.valueOf(s)
	_, unreadable := errors.AsType[*classad.SyntaxError](err)
	switch {
	case unreadable && !errors.Is(err, classad.ErrLimit):
		r.skip(cause, fmt.Sprintf("%s %s: %v", s.Verb, s.Attr, err))
	case err != nil:
		return err
	case s.Verb == EvalMacro:
		return r.macros.Define(s.Attr, macro.Definition{Position: s.Position, Text: macroText(x)})
	default:
		r.set(cause, name, x)
	}
	return nil
}

func (r *run) skip(cause Effect, reason string) {
	cause.Kind, cause.Reason = Skipped, reason
	r.note(cause)
}

// valueOf returns a statement's expression or, if its verb evaluates, the value.
func (r *run) valueOf(s Statement) (x classad.Expr, err error) {
	evaluates := s.Verb == EvalSet || s.Verb == EvalMacro
	x = s.expr
	if r.transform.bracketed == nil {
		x, err = r.exprs.Parse(s.Text)
	}
	// For these verbs a schedd reads no further than an expression goes (xform_utils.cpp).
	if end := strings.LastIndexAny(s.Text, "#;"); err != nil && evaluates && end > 0 {
		x, err = r.exprs.Parse(s.Text[:end])
	}
	// The value of a list or an ad is its expressions, as they are written.
	if _, isValue := x.Value(); err != nil || !evaluates || isValue {
		return x, err
	}
	v, err := r.evalInJob(x)
	return v.Expr(), err
}

// evalInJob evaluates with the job as MY. In a transform in brackets the job is
// TARGET too, and the transform's own attributes come before the job's.
func (r *run) evalInJob(x classad.Expr) (classad.Value, error) {
	if r.transform.bracketed == nil {
		return r.eval(x, r.job, nil)
	}
	my := r.job
	for name, own := range r.transform.bracketed.All() {
		my = my.With(classad.Attr{Name: name, Expr: own})
	}
	return r.eval(x, my, r.job)
}

// move copies, renames or deletes one attribute, if the job has it.
func (r *run) move(cause Effect, verb Verb, name classad.Name, newName string) {
	if verb != Delete && !macro.IsAttrName(newName) {
		r.skip(cause, fmt.Sprintf("%s %v: %s is not an attribute's name", verb, name, macro.Quote(newName)))
		return
	}
	x, has := r.get(name)
	if has && verb != Copy {
		r.remove(cause, name)
	}
	if has && verb != Delete {
		r.set(cause, classad.NewName(newName), x)
	}
}

// patternSteps is the budget for matching one pattern against a job's names.
const patternSteps = 1 << 22

type meter struct{ steps int }

func (m *meter) Charge(steps, _ int) bool {
	m.steps += steps
	return m.steps <= patternSteps
}

// moveMatching is move for each attribute whose name a pattern matches.
func (r *run) moveMatching(cause Effect, s Statement) error {
	r.listedNames = true
	budget := new(meter)
	pattern, err := r.patterns.Compile(budget, s.Attr, pcre.Caseless)
	if errors.Is(err, pcre.ErrMalformed) {
		r.skip(cause, fmt.Sprintf("%s /%s/: %v", s.Verb, s.Attr, err))
		return nil
	}
	var moves [][2]string
	for name := range r.job.All() {
		if err != nil {
			break
		}
		for groups, matchErr := range pattern.All(budget, name.String()) {
			err = matchErr
			moves = append(moves, [2]string{name.String(), substitute(s.Text, name.String(), groups)})
			break
		}
	}
	if err != nil {
		return fmt.Errorf("%w: /%s/: %w", classad.ErrLimit, s.Attr, err)
	}
	slices.SortFunc(moves, func(a, b [2]string) int { return strings.Compare(a[0], b[0]) })
	for _, m := range moves {
		r.move(cause, s.Verb, classad.NewName(m[0]), m[1])
	}
	return nil
}

// substitute replaces \0 to \9 in a template by the groups of a match.
func substitute(template, subject string, groups []int) string {
	var out strings.Builder
	for i := 0; i < len(template); i++ {
		group := len(groups)
		if template[i] == '\\' && i+1 < len(template) && '0' <= template[i+1] && template[i+1] <= '9' {
			group = 2 * int(template[i+1]-'0')
		}
		if group >= len(groups) {
			out.WriteByte(template[i])
			continue
		}
		if start, end := groups[group], groups[group+1]; start >= 0 {
			out.WriteString(subject[start:end])
		}
		i++
	}
	return out.String()
}
