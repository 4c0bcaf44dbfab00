package fuzz

import (
	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/eval/fuzz/internal/operand"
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

// vocabularyOf returns the names in the options, or else the standard ones.
func (g *Generator) vocabularyOf(options Options) (words []word) {
	// Every ad has Requirements, and nothing refers to it.
	seen := map[classad.NameKey]bool{requirementsName.Key(): true}
	add := func(name classad.Name, sort operand.Sort) {
		if sort == operand.Any { // Most are conditions that lack their other party.
			sort = operand.Bool
		}
		if !seen[name.Key()] {
			words = append(words, word{name.String(), sort})
		}
		seen[name.Key()] = true
	}
	for name, x := range options.Attrs.All() {
		v, _ := g.evaluator.Eval(x, options.Attrs, nil)
		add(name, operand.SortOf(v))
	}
	for _, sample := range options.Samples {
		for x := range sample.Walk() {
			for i := range x.Len() {
				if !namesAttribute(x.Arg(i)) {
					continue
				}
				other, _ := g.evaluator.Eval(x.Arg(max(1-i, 0)), options.Attrs, nil)
				sorts := append(operand.Expected(x, i, other), operand.Int)
				add(x.Arg(i).Name(), sorts[0].Type())
			}
		}
	}
	if words == nil {
		return standardVocabulary
	}
	return words
}

func namesAttribute(x classad.Expr) bool {
	if x.Op() == classad.OpSelect {
		return isScope(x.Arg(0))
	}
	return x.Op() == classad.OpRef && !isScope(x) && x.Name().Lower() != "currenttime"
}
