package explain

import (
	"fmt"
	"slices"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/eval"
	"github.com/classads-go/classads/internal/words"
	"github.com/classads-go/classads/matchmaking/internal/exprs"
)

func isError(t *eval.Trace) bool { return isErrorValue(t.Value) }

func isErrorValue(v classad.Value) bool { return v.Kind() == classad.ErrorKind }

// explainError gives a hint for the part of t in which its error arose, unless a
// trap there has one.
func (d *diagnoser) explainError(t *eval.Trace) {
	if !isError(t) {
		return
	}
	if at := slices.IndexFunc(t.Parts, isError); at >= 0 {
		d.explainError(t.Parts[at])
		return
	}
	x := t.Expr
	values, known := valuesOfOperands(t)
	isDivision := x.Op() == classad.OpDiv || x.Op() == classad.OpMod
	switch {
	case t.Truncated, x.IsConstant(), exprs.IsReference(x), slices.ContainsFunc(values, isErrorValue):
	case slices.ContainsFunc(d.Hints, func(h Hint) bool { return h.part.Equal(x) }):
	case x.Op() == classad.OpCond && len(values) > 0:
		d.hint(Hint{Kind: BadOperands, Text: "a condition cannot be " + describe(values[:1])})
	case !known:
	case isDivision && values[1].Equal(classad.Int(0)):
		d.hint(Hint{Kind: BadOperands, Text: exprs.Show(x) + " divides by zero"})
	default:
		d.hint(Hint{Kind: BadOperands, Text: fmt.Sprintf("%s cannot be applied to %s", operation(x), describe(values))})
	}
}

func operation(x classad.Expr) string {
	switch x.Op() {
	case classad.OpCall:
		return words.Clip(x.Name().String())
	case classad.OpSelect:
		return "." + words.Clip(x.Name().String())
	}
	return x.Op().String()
}

func describe(values []classad.Value) string {
	const shown = 4
	var texts []string
	for _, v := range values[:min(len(values), shown)] {
		if isUndefined(v) {
			texts = append(texts, "undefined")
		} else {
			texts = append(texts, fmt.Sprintf("the %v %s", v.Kind(), showValue(v)))
		}
	}
	if len(values) > shown {
		texts = append(texts, words.Count(len(values)-shown, "other"))
	}
	return words.List(texts)
}
