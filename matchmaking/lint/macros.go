package lint

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/matchmaking/config"
	"github.com/classads-go/classads/matchmaking/internal/exprs"
)

var knobParser = classad.Parser{OldSyntax: true}

// A line is a definition that goes into a knob's value.
type line struct {
	config.Definition
	knob    string
	macros  []config.Reference
	earlier *line // what a reference to the knob itself stands for

	// skeleton is the text as an expression, with an attribute for each macro.
	skeleton classad.Expr
	parses   bool
	words    string // its text, in lower case

	checked   bool
	undefined bool // it was reported for a macro with no value
	regrouped bool // or for one that does not stay together
}

// macroPrefix starts the attribute that stands for a macro, before its index.
const macroPrefix = "_macro_"

// isWritten reports whether the site wrote the line, and not HTCondor.
func (ln *line) isWritten() bool { return ln.Position.Line > 0 && ln.Template == "" }

func (ln *line) isSelf(m config.Reference) bool {
	daemon, name, _ := strings.Cut(m.Name, ".")
	return strings.EqualFold(m.Name, ln.knob) || daemonNames[strings.ToLower(daemon)] && strings.EqualFold(name, ln.knob)
}

// macroAt returns the macro that a part of the skeleton stands for.
func (ln *line) macroAt(x classad.Expr) (m config.Reference, ok bool) {
	index, ok := strings.CutPrefix(x.Name().String(), macroPrefix)
	i, err := strconv.Atoi(index)
	if !ok || x.Op() != classad.OpRef || err != nil || i >= len(ln.macros) {
		return m, false
	}
	return ln.macros[i], ln.macros[i].Name != ""
}

func (ln *line) parse() {
	var text strings.Builder
	at := 0
	for i, m := range ln.macros {
		fmt.Fprint(&text, ln.Text[at:m.Start], macroPrefix, i)
		at = m.End
	}
	text.WriteString(ln.Text[at:])
	var err error
	ln.skeleton, err = knobParser.ParseExpr(text.String())
	ln.parses, ln.words = err == nil, strings.ToLower(text.String())
}

// A view is a configuration as one daemon reads it.
type view struct {
	*site
	cfg   *config.Config
	lines map[string]*line // the last of each knob, by lower-case name
}

// line returns the last definition of a knob, or nil if it has no value.
func (v *view) line(name string) *line {
	key := strings.ToLower(name)
	last, known := v.lines[key]
	if known {
		return last
	}
	for _, d := range v.cfg.Definitions(name) {
		ln := &line{Definition: d, knob: name, macros: slices.Collect(d.References())}
		if slices.ContainsFunc(ln.macros, ln.isSelf) {
			ln.earlier = last
		}
		if last = ln; d.Text == "" {
			last = nil
		}
	}
	for ln := last; ln != nil; ln = ln.earlier {
		ln.parse()
	}
	v.lines[key] = last
	return last
}

// source returns the definition that a macro in ln stands for, or nil.
func (v *view) source(ln *line, m config.Reference) *line {
	if ln.isSelf(m) {
		return ln.earlier
	}
	return v.line(m.Name)
}

// linesOf returns the definitions that go into a knob, its own last one first.
func (v *view) linesOf(name string) []*line {
	var all []*line
	seen := map[*line]bool{nil: true}
	visit := func(ln *line) {
		if !seen[ln] {
			seen[ln], all = true, append(all, ln)
		}
	}
	visit(v.line(name))
	for done := 0; done != len(all); done++ {
		for _, m := range all[done].macros {
			visit(v.source(all[done], m))
		}
	}
	v.spend(v.cfg.Start(), len(all))
	return all
}

// checkMacros looks at how the lines of an expression use their macros. It
// reports whether all of those have values.
func (v *view) checkMacros(knob config.Knob, lines []*line) (complete bool) {
	lacking := map[string]bool{}
	for _, use := range knob.Uses {
		lacking[strings.ToLower(use.Name)] = !use.Defined
	}
	for _, fact := range knob.Missing {
		lacking[strings.ToLower(fact)] = false
	}
	complete = true
	for _, ln := range lines {
		if !ln.checked && ln.Position.Line > 0 && ln.parses {
			ln.checked = true
			v.checkLine(ln, knob, lacking)
		}
		complete = complete && !ln.undefined
	}
	return complete
}

func (v *view) checkLine(ln *line, knob config.Knob, lacking map[string]bool) {
	before := len(v.findings)
	for x, parent := range parts(ln.skeleton) {
		if len(v.findings) >= before+MaxPerExpression {
			return
		}
		if x.Op() == classad.OpOr && parent.Op() != classad.OpOr && ln.isWritten() {
			v.checkTrueAlternative(ln, exprs.Terms(x, classad.OpOr))
		}
		for i := range x.Len() {
			if m, ok := ln.macroAt(x.Arg(i)); ok && x.Arg(i).Parens() == 0 {
				v.checkGrouping(ln, m, x, i)
			}
		}
		m, ok := ln.macroAt(x)
		if !ok || !ln.isWritten() || m.HasDefault || v.source(ln, m) != nil {
			continue
		}
		// A knob that is set to nothing switches off a knob that is no more than it.
		isOff := isUndefined(parent) && v.knobs.set.names[strings.ToLower(m.Name)]
		if (ln.isSelf(m) || lacking[strings.ToLower(m.Name)]) && !isOff {
			ln.undefined = true
			v.noteUndefined(ln, m, fmt.Sprintf("%s expands to %s", knob.Name, quote(knob.Value)))
		}
	}
}

func (v *view) noteUndefined(ln *line, m config.Reference, effect string) {
	reported := v.broken[ln.Position]
	if v.broken[ln.Position] = true; reported || v.isSetElsewhere(m.Name) {
		return
	}
	name := clip(m.Name)
	fix := fmt.Sprintf("define it, or give a default as in $(%s:value)", name)
	if near := v.knobs.macros.correct(m.Name); near != "" && !ln.isSelf(m) {
		fix = "write $(" + near + ")"
	}
	v.add(ln.Position, UndefinedMacro, fmt.Sprintf("$(%s) is not defined, so %s", name, effect), fix)
}

// isSetElsewhere reports whether another of the configurations sets a knob.
func (s *site) isSetElsewhere(name string) bool {
	return slices.ContainsFunc(s.in.Configs, func(other *config.Config) bool {
		return other != s.given && lastDefinition(other, name).Position.Line > 0
	})
}

// resolve returns the line that gives a macro its shape, past any that only name
// another.
func (v *view) resolve(ln *line, m config.Reference) *line {
	const mostAliases = 20
	for range mostAliases {
		if ln = v.source(ln, m); ln == nil || !ln.parses {
			return nil
		}
		var isAlias bool
		if m, isAlias = ln.macroAt(ln.skeleton); !isAlias || ln.skeleton.Parens() > 0 {
			return ln
		}
	}
	return nil
}

// checkGrouping finds a macro, operand i of x, whose text will not stay together.
func (v *view) checkGrouping(ln *line, m config.Reference, x classad.Expr, i int) {
	source := v.resolve(ln, m)
	if source == nil || source.skeleton.Parens() > 0 || !ln.isWritten() && !source.isWritten() {
		return
	}
	inner, outer := source.skeleton.Op(), x.Op()
	if !inner.IsBinary() && inner != classad.OpCond || !outer.IsBinary() && !outer.IsUnary() && outer != classad.OpCond || regroups(outer, inner) {
		return
	}
	// The printer adds parentheses just where the grammar needs them.
	stub := func(x classad.Expr) []classad.Expr { return slices.Repeat([]classad.Expr{{}}, x.Len()) }
	args := stub(x)
	args[i] = source.skeleton.WithArgs(stub(source.skeleton)...)
	if !strings.Contains(x.WithArgs(args...).WithParens(0).String(), "(") {
		return
	}
	if ln.regrouped = true; !ln.isWritten() {
		v.add(source.Position, Precedence, fmt.Sprintf("%s has a bare %s, and use %s puts it next to an operator that takes only part of it",
			clip(source.knob), symbol(inner), ln.Template), "put parentheses around the whole value")
		return
	}
	macro := clip(ln.Text[m.Start:m.End])
	cause := fmt.Sprintf("%s: %s is %s, with a bare %s, so the %s next to it takes only part of that", clip(ln.knob), macro, clip(source.Text), symbol(inner), symbol(outer))
	if inner == classad.OpOr && outer == classad.OpAnd {
		cause += ": a || b && c reads a || (b && c)"
	}
	v.add(ln.Position, Precedence, cause, "write ("+macro+")")
}

// regroups reports whether a outer (b inner c) is the same without parentheses.
func regroups(outer, inner classad.Op) bool {
	switch outer {
	case classad.OpAnd, classad.OpOr, classad.OpElvis:
		return inner == outer
	case classad.OpAdd:
		return inner == classad.OpAdd || inner == classad.OpSub
	case classad.OpMul, classad.OpNeg:
		return inner == classad.OpMul || inner == classad.OpDiv
	}
	return false
}

func symbol(op classad.Op) string {
	if op == classad.OpCond {
		return "? :"
	}
	return op.String()
}

// checkTrueAlternative finds true || x, where the true is written on the line
// or is the knob's default. One that a macro brings in is a switch.
func (v *view) checkTrueAlternative(ln *line, alternatives []classad.Expr) {
	first, cause, fix := alternatives[0], "the first alternative is true", "remove it, or join the clauses with &&"
	if m, ok := ln.macroAt(first); ok && ln.isSelf(m) && ln.earlier != nil && ln.earlier.Position.Line == 0 && !v.isSetElsewhere(m.Name) {
		first, cause = ln.earlier.skeleton, fmt.Sprintf("$(%s) is %s by default", m.Name, ln.earlier.Text)
		fix = "join the clauses with &&, or leave out $(" + m.Name + ") ||"
	}
	// With && after it, the rules for expressions show the grouping.
	if value, _ := literal(first); value.IsTrue() && !isBare(alternatives[len(alternatives)-1], classad.OpAnd) {
		v.add(ln.Position, AlwaysTrue, fmt.Sprintf("%s: %s, so the clauses after || can never matter", clip(ln.knob), cause), fix)
	}
}

// locate returns the line that holds most of the culprit's names and strings:
// of equals, the nearest to the knob itself.
func locate(lines []*line, culprit classad.Expr) *line {
	const mostWords = 8
	var words []string
	for x := range culprit.Walk() {
		word, isString := text(x)
		if !isString {
			word = x.Name().String()
		}
		if word != "" {
			words = append(words, strings.ToLower(word))
		}
		if len(words) == mostWords {
			break
		}
	}
	best, most := lines[0], 0
	for _, ln := range lines {
		count := 0
		for _, word := range words {
			if strings.Contains(ln.words, word) {
				count++
			}
		}
		if count > most {
			best, most = ln, count
		}
	}
	return best
}
