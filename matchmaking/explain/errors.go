package explain

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/eval"
	"github.com/classads-go/classads/funcs"
	"github.com/classads-go/classads/internal/words"
	"github.com/classads-go/classads/matchmaking/internal/exprs"
	"github.com/classads-go/classads/matchmaking/internal/spec"
)

func isError(t *eval.Trace) bool { return t.Value.Kind() == classad.ErrorKind }

// explainError gives a hint for the part of t in which its error arose.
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
	switch {
	case t.Truncated, x.IsConstant(), scopeOf(x) != notAReference, slices.ContainsFunc(values, isErrorValue):
	case x.Op() == classad.OpCall && d.checkCall(x):
	case x.Op() == classad.OpCond && len(values) > 0:
		d.hint(Hint{Kind: BadOperands, Text: "a condition cannot be " + describe(values[:1])})
	case !known:
	case exprs.IsComparison(x.Op()) && d.checkKinds(x, [2]classad.Value(values)):
	case (x.Op() == classad.OpDiv || x.Op() == classad.OpMod) && values[1].Kind() == classad.IntKind && number(values[1]) == 0:
		d.hint(Hint{Kind: BadOperands, Text: brief(x) + " divides by zero"})
	default:
		d.hint(Hint{Kind: BadOperands, Text: fmt.Sprintf("%s cannot be applied to %s", operation(x), describe(values))})
	}
}

func isErrorValue(v classad.Value) bool { return v.Kind() == classad.ErrorKind }

// checkCall reports whether a call is wrong whatever its arguments' values.
func (d *diagnoser) checkCall(call classad.Expr) bool {
	table, name := cmp.Or(d.env.Funcs, funcs.Standard()), clip(call.Name().String())
	switch f := table.Lookup(call.Name()); {
	case f == nil && exprs.IsCall(call, "isdefined"): // the nearest name means the opposite
		opposite := classad.Call(classad.NewName("isUndefined"), slices.Collect(call.Args())...)
		d.hint(Hint{Kind: BadCall, Text: "there is no function " + name, Advice: "write !isUndefined"}.mending(call, classad.Unary(classad.OpNot, opposite)))
	case f == nil:
		h := Hint{Kind: BadCall, Text: "there is no function " + name}
		if nearest, ok := exprs.NearestFunction(table, name); ok {
			h.Nearest, h.Advice = nearest, "the nearest name is "+nearest
			h = h.mending(call, classad.Call(classad.NewName(nearest), slices.Collect(call.Args())...))
		}
		d.hint(h)
	case !exprs.Takes(f, call):
		d.hint(Hint{Kind: BadCall, Text: fmt.Sprintf("%s takes %s, not %d", name, exprs.Arguments(f), call.Len())})
	default:
		return false
	}
	return true
}

func operation(x classad.Expr) string {
	switch x.Op() {
	case classad.OpCall:
		return clip(x.Name().String())
	case classad.OpSelect:
		return "." + clip(x.Name().String())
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
			texts = append(texts, fmt.Sprintf("the %v %s", v.Kind(), valueText(v)))
		}
	}
	if len(values) > shown {
		texts = append(texts, words.Count(len(values)-shown, "other"))
	}
	return list(texts)
}

// checkKinds reports whether a comparison is of a number with one in quotes.
func (d *diagnoser) checkKinds(x classad.Expr, values [2]classad.Value) bool {
	for i, v := range values {
		s, isText := v.Text()
		_, otherIsNumber := values[1-i].Number()
		meant, ok := unquoted(s, x.Arg(0).Name().Lower()+" "+x.Arg(1).Name().Lower())
		if !isText || !otherIsNumber || !ok {
			continue
		}
		h := Hint{
			Kind:   KindsDiffer,
			Text:   fmt.Sprintf("%s compares the string %s with the %v %v", brief(x), valueText(v), values[1-i].Kind(), values[1-i]),
			Advice: "write both with quotes, or both without",
		}
		if !strings.EqualFold(s, meant.String()) {
			h.Advice = fmt.Sprintf("write %v for %s", meant, valueText(v))
		}
		if x.Arg(i).IsConstant() {
			h = h.mending(x, replace(x, x.Arg(i), meant.Expr()))
		}
		d.hint(h)
		return true
	}
	return false
}

// unquoted returns the number or boolean that a string spells. A size such as
// "2GB" is one, if the name of the attribute gives it a unit.
func unquoted(s, name string) (classad.Value, bool) {
	if f, err := strconv.ParseFloat(s, 64); err == nil {
		return spec.Number(f), true
	}
	if isTrue := strings.EqualFold(s, "true"); isTrue || strings.EqualFold(s, "false") {
		return classad.Bool(isTrue), true
	}
	unit := spec.MiB
	if !strings.Contains(name, "memory") {
		if unit = spec.KiB; !strings.Contains(name, "disk") {
			return classad.Undefined(), false
		}
	}
	size, err := spec.Field{Value: s}.Size(unit)
	return classad.Int(size), err == nil
}
