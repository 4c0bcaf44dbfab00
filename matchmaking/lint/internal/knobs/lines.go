package knobs

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/matchmaking/config"
	"github.com/classads-go/classads/matchmaking/internal/exprs"
	"github.com/classads-go/classads/matchmaking/internal/known"
	"github.com/classads-go/classads/matchmaking/lint/internal/report"
)

var knobParser = classad.Parser{OldSyntax: true}

// A view is a configuration as one daemon reads it.
type view struct {
	*Site
	cfg   *config.Config
	lines map[string]*line // the last of each knob, by lower-case name

	listings map[string]map[string]classad.Position // see lineListing
}

// lookup expands a knob, and reports whether it could.
func (v *view) lookup(name string) (config.Knob, bool) {
	const bytesPerUse = 64
	knob, err := v.cfg.Lookup(name)
	v.spend(knob.Where(), len(knob.Value)+bytesPerUse*len(knob.Uses))
	return knob, !v.Fail(err, report.BadValue, "correct the macros in the value") && !v.report.Stopped()
}

// A line is a definition that goes into a knob's value.
type line struct {
	config.Definition
	knob    string
	isOwn   bool // see [isOwn]
	macros  []config.Reference
	earlier *line // what a reference to the knob itself stands for

	// skeleton is the text as an expression, with an attribute for each macro.
	skeleton classad.Expr
	parses   bool
	words    string // its text, in lower case

	isChecked   bool
	lacksMacro  bool // it has a macro with no value
	isRegrouped bool // it was reported for a macro that does not stay together
}

// macroPrefix starts the attribute that stands for a macro, before its index.
const macroPrefix = "_macro_"

// isSelf reports whether a macro in a knob's value names that same knob.
func isSelf(m config.Reference, knob string) bool {
	daemon, name, _ := strings.Cut(m.Name, ".")
	return strings.EqualFold(m.Name, knob) || known.IsDaemon(daemon) && strings.EqualFold(name, knob)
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

// withMacros puts the macros back into text that quotes the skeleton.
func (ln *line) withMacros(text string) string {
	for i, m := range slices.Backward(ln.macros) {
		text = strings.ReplaceAll(text, fmt.Sprint(macroPrefix, i), ln.Text[m.Start:m.End])
	}
	return text
}

// line returns the last definition of a knob, or nil if it has no value.
func (v *view) line(name string) *line {
	key := strings.ToLower(name)
	last, isKnown := v.lines[key]
	if isKnown {
		return last
	}
	for _, d := range v.cfg.Definitions(name) {
		if d.Text == "" {
			last = nil
			continue
		}
		ln := &line{Definition: d, knob: name, isOwn: isOwn(name, d), macros: slices.Collect(d.References())}
		if slices.ContainsFunc(ln.macros, func(m config.Reference) bool { return isSelf(m, name) }) {
			ln.earlier = last
		}
		last = ln
	}
	for ln := last; ln != nil; ln = ln.earlier {
		ln.parse()
	}
	v.lines[key] = last
	return last
}

// source returns the definition that a macro in ln stands for, or nil.
func (v *view) source(ln *line, m config.Reference) *line {
	if isSelf(m, ln.knob) {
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

// locate returns the line that has most of the culprit's names and strings: of
// equals, the nearest to the knob itself.
func locate(lines []*line, culprit classad.Expr) *line {
	const mostWords = 8
	var words []string
	for x := range culprit.Walk() {
		word, isText := exprs.Text(x)
		if !isText {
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
