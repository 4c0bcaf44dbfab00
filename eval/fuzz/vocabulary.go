package fuzz

import (
	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/eval/fuzz/internal/operand"
	"github.com/classads-go/classads/eval/fuzz/internal/shape"
)

// A word is an attribute name and its type. An attribute refers only to the words
// before its own, in whichever ad, which rules out cycles.
type word struct {
	name string
	sort operand.Sort
}

var standardVocabulary = []word{
	{"Cpus", operand.Int}, {"Load", operand.Real}, {"Owner", operand.String}, {"Busy", operand.Bool},
	{"Memory", operand.Int}, {"Since", operand.AbsTime}, {"Age", operand.RelTime}, {"Sizes", operand.Numbers},
	{"Gpu", operand.Ad}, {"Site", operand.String}, {"Sites", operand.Strings}, {"Gpus", operand.Ads},
	{"Disk", operand.Int}, {"Rank", operand.Real}, {"Start", operand.Bool}, {"Node", operand.Ad},
}

// learnWords takes the names in the options, or else the standard ones. It notes
// the value that each has in Attrs, and what each is set against in Samples.
func (g *Generator) learnWords(options Options) {
	g.hints = map[classad.NameKey][]classad.Value{}
	// Every ad has Requirements, and nothing refers to it.
	seen := map[classad.NameKey]bool{requirementsName.Key(): true}
	add := func(name classad.Name, sort operand.Sort, hint classad.Value) {
		if operand.SortOf(hint) != operand.Any {
			g.hints[name.Key()] = append(g.hints[name.Key()], hint)
		}
		if sort == operand.Any { // Most are conditions that lack their other party.
			sort = operand.Bool
		}
		if !seen[name.Key()] {
			g.vocabulary = append(g.vocabulary, word{name.String(), sort})
		}
		seen[name.Key()] = true
	}
	for name, x := range options.Attrs.All() {
		v, _ := g.evaluator.Eval(x, options.Attrs, nil)
		add(name, operand.SortOf(v), v)
	}
	for _, sample := range options.Samples {
		for x := range sample.Walk() {
			for i := range x.Len() {
				if !shape.IsAttribute(x.Arg(i)) {
					continue
				}
				other, _ := g.evaluator.Eval(x.Arg(max(1-i, 0)), options.Attrs, nil)
				sorts := append(operand.Expected(x, i, other), operand.Int)
				add(x.Arg(i).Name(), sorts[0].Type(), other)
			}
		}
	}
	if g.vocabulary == nil {
		g.vocabulary = standardVocabulary
	}
}

// hinted returns a value for a word that is near one in the options, if it has any.
func (g *Generator) hinted(w word) (v classad.Value, ok bool) {
	if len(g.hints) == 0 || w.sort == operand.Ad || w.sort == operand.Ads {
		return v, false
	}
	hints := g.hints[classad.NewName(w.name).Key()]
	if hints == nil || g.oneIn(3) {
		return v, false
	}
	return g.source.Related(operand.Of(pick(g, hints...)), w.sort)
}
