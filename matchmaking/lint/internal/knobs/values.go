package knobs

import (
	"strings"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/internal/words"
	"github.com/classads-go/classads/matchmaking/internal/exprs"
	"github.com/classads-go/classads/matchmaking/internal/known"
	"github.com/classads-go/classads/matchmaking/lint/internal/expression"
	"github.com/classads-go/classads/matchmaking/lint/internal/report"
)

// checkOtherKnobs checks the spelling and the macros of all knobs, and the values
// of those that no daemon evaluates against ads.
func (v *view) checkOtherKnobs() {
	reached := map[string]bool{}
	expand := func(name string) {
		knob, _ := v.lookup(name) // it reports a failure
		for _, use := range knob.Uses {
			reached[strings.ToLower(use.Name)] = true
		}
	}
	var macros []string
	for name := range v.cfg.Names() {
		if v.report.Stopped() {
			return
		}
		if d := lastDefinition(v.cfg, name); d.Template == "" && !v.failed[d.Position] {
			v.checkSpelling(name, d.Position)
		}
		v.checkValue(name)
		if v.isMacro(name) {
			macros = append(macros, name)
		} else {
			expand(name)
		}
	}
	// What no other knob leads to is in a cycle.
	for _, name := range macros {
		if !reached[strings.ToLower(name)] && !v.report.Stopped() {
			expand(name)
		}
	}
	for name := range v.cfg.Names() {
		if !v.report.Stopped() {
			v.checkMacroSpelling(name)
		}
	}
}

var routes = known.AnyOf(`JOB_ROUTER_(ENTRIES|DEFAULTS|ROUTE_NAMES)`)

func (v *view) checkValue(name string) {
	bare := known.BareKnob(name)
	switch {
	case v.familyOf(name) != nil:
	case known.TypeOf(bare) != known.AnyText:
		v.checkConstant(name, known.TypeOf(bare))
	case v.checker.IsConfigured(bare):
		if known.WithoutSlots(name) != name { // one slot's own value of an advertised knob
			v.view("STARTD").checkExpression(name, known.SlotSide, expression.Data)
		}
	case v.isLimit(name):
		v.checkLimit(name)
	case routes.MatchString(bare):
		v.report.Skip(lastDefinition(v.cfg, name).Position, "the job router's routes")
	case !known.IsKnob(bare) && !v.isMacro(name) && v.looksLikePolicy(name) && !known.IsInFamily(bare):
		v.checkExpression(name, known.AnySide, expression.Formula) // for a file that is not at hand
	}
}

func (v *view) looksLikePolicy(name string) bool {
	if !strings.ContainsAny(lastDefinition(v.cfg, name).Text, "<>=&|") {
		return false
	}
	ln := v.line(name)
	op := ln.skeleton.Op()
	return ln.parses && (exprs.IsLogic(op) || exprs.IsComparison(op) || op == classad.OpCond)
}

// checkConstant checks a knob that must be a boolean or a number.
func (v *view) checkConstant(name string, kind known.KnobType) {
	knob, ok := v.lookup(name)
	if !ok || v.failed[knob.Position] || !isOwn(name, lastDefinition(v.cfg, name)) {
		return
	}
	if !v.checkMacros(knob, v.linesOf(name)) || !knob.Defined() || strings.EqualFold(knob.Value, "undefined") {
		return
	}
	if kind == known.Boolean {
		_, err := knob.Bool()
		v.Fail(err, report.BadValue, "write True or False")
		return
	}
	_, err := knob.Number()
	v.Fail(err, report.BadValue, "write a number, without a unit")
}

// isLimit reports whether a knob caps a concurrency limit, and is not one of
// HTCondor's own or a macro that happens to end in _LIMIT.
func (s *Site) isLimit(name string) bool {
	bare := known.BareKnob(name)
	return strings.HasPrefix(bare, "CONCURRENCY_LIMIT_DEFAULT") ||
		strings.HasSuffix(bare, "_LIMIT") && !known.IsKnob(bare) && !s.isMacro(name)
}

func (v *view) checkLimit(name string) {
	knob, ok := v.lookup(name)
	if !ok || v.failed[knob.Position] || !v.checkMacros(knob, v.linesOf(name)) || !knob.Defined() {
		return
	}
	if _, err := knob.Number(); err != nil && len(knob.Missing) == 0 {
		v.add(knob.Position, report.IgnoredSetting,
			words.Clip(name)+" is not a number, so it caps no concurrency limit", "write a number")
	}
}
