package lint

import (
	"strings"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/matchmaking/config"
	"github.com/classads-go/classads/matchmaking/internal/exprs"
)

// checkOtherKnobs checks the spelling and the macros of all knobs, and the values
// of those that no daemon evaluates against ads.
func (v *view) checkOtherKnobs() {
	reached := map[string]bool{}
	expand := func(name string) {
		knob, _ := v.lookup(name)
		for _, use := range knob.Uses {
			reached[strings.ToLower(use.Name)] = true
		}
	}
	var macros []string
	for name := range v.cfg.Names() {
		if v.stopped() {
			return
		}
		all := v.cfg.Definitions(name)
		v.checkSpelling(name, all[len(all)-1])
		v.checkValue(name, all[len(all)-1])
		if v.knobs.isMacro(name) {
			macros = append(macros, name)
		} else {
			expand(name)
		}
	}
	// What no other knob leads to is in a cycle.
	for _, name := range macros {
		if !reached[strings.ToLower(name)] && !v.stopped() {
			expand(name)
		}
	}
	for name := range v.cfg.Names() {
		v.checkMacroSpelling(name)
	}
}

func (v *view) checkValue(name string, d config.Definition) {
	bare := bareKnob(name)
	kind := knobTypes()[bare]
	switch {
	case slotCounts.MatchString(bare):
		kind = "number"
	case strings.HasSuffix(bare, "_PARTITIONABLE"):
		kind = "boolean"
	}
	switch {
	case expressionKnobOf(bare) != nil:
	case v.knobs.advertised[strings.ToLower(bare)] && kind == "":
		if slotPrefix.MatchString(strings.ToUpper(name)) { // one slot's own value
			v.view("STARTD").checkExpression(name, slotSide, noRole, NotAdvertised)
		}
	case kind != "":
		v.checkConstant(name, kind)
	case !isBuiltInKnob(bare) && !v.knobs.isMacro(name) && strings.ContainsAny(d.Text, "<>=&|") && !namedKnobs().MatchString(bare):
		// Part of a policy, for a file that is not at hand.
		if ln := v.line(name); ln.parses && (isLogic(ln.skeleton.Op()) || exprs.IsComparison(ln.skeleton.Op()) || ln.skeleton.Op() == classad.OpCond) {
			v.checkExpression(name, anySide, noRole, Syntax)
		}
	}
}

var slotCounts = anyOf(`NUM_SLOTS_TYPE_\d+`)

// checkConstant checks a knob that must be a boolean or a number.
func (v *view) checkConstant(name, kind string) {
	knob, ok := v.lookup(name)
	if !ok || v.broken[knob.Position] || !v.checkMacros(knob, v.linesOf(name)) || !knob.Defined() || strings.EqualFold(knob.Value, "undefined") {
		return
	}
	if kind == "boolean" {
		_, err := knob.Bool()
		v.fail(err, BadValue, "write True or False")
		return
	}
	_, err := knob.Number()
	v.fail(err, BadValue, "write a number, without a unit")
}

// checkMacroSpelling finds a macro with no value that is nearly one with a value.
// Outside expressions, any other is taken for an optional part.
func (v *view) checkMacroSpelling(name string) {
	all := v.cfg.Definitions(name)
	d := all[len(all)-1]
	if d.Template != "" || v.broken[d.Position] || strings.Contains(d.Text, "\n") || v.stopped() {
		return
	}
	for m := range d.References() {
		if m.Name == "" || m.HasDefault || len(v.cfg.Definitions(m.Name)) > 0 || isBuiltInKnob(m.Name) || v.knobs.set.names[strings.ToLower(m.Name)] {
			continue
		}
		if v.knobs.macros.correct(m.Name) != "" {
			v.noteUndefined(&line{Definition: d, knob: name}, m, "it is left out of "+clip(name))
		}
	}
}
