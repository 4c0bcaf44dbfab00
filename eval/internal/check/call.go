package check

import (
	"errors"
	"slices"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/funcs"
	"github.com/classads-go/classads/internal/calls"
	"github.com/classads-go/classads/internal/pcre"
	"github.com/classads-go/classads/internal/words"
)

func (c *checker) checkCall(x classad.Expr) shape {
	f := c.table.Lookup(x.Name())
	switch {
	case f == nil:
		return c.refuse(x, "there is no such function%s", hint(calls.NearestFunction(c.table, x.Name().String())))
	case !calls.Takes(f, x):
		return c.refuse(x, "%s takes %s", f.Name, calls.Arguments(f))
	case f != funcs.Standard().Lookup(x.Name()):
		c.checkOperands(x)
		return anything
	}
	switch f.Name {
	case "ifThenElse":
		return c.checkConditional(x)
	case "evalInEachContext", "countMatches":
		list := c.check(x.Arg(1))
		c.checkWithin(list.element(), x.Arg(0))
		return shape{kinds: c.try(x, []kinds{booleans, list.kinds})}
	case "unparse", "unresolved", "eval", "userMap", "userHome", "random":
		// Samples would not show what these give.
		c.checkOperands(x)
		return anything
	case "regexp", "regexpMember", "regexps", "replace", "replaceAll", "stringList_regexpMember":
		c.checkPattern(x, x.Len() > f.MinArgs)
	}
	result := c.try(x, c.checkOperands(x))
	switch {
	case f.Name == "quantize" && result != none:
		return anything // it can give any element of a list
	case result&numbers&^booleans != none:
		result |= numbers // which of them may depend on the operands' values
	}
	return shape{kinds: result}
}

// checkPattern refuses a literal pattern that cannot be compiled. Options might
// make a comment of the fault.
func (c *checker) checkPattern(call classad.Expr, hasOptions bool) {
	v, _ := call.Arg(0).Value()
	pattern, ok := v.Text()
	if !ok {
		return
	}
	_, err := pcre.Compile(pattern, 0)
	if err != nil && hasOptions {
		_, err = pcre.Compile(pattern, pcre.Extended)
	}
	switch {
	case errors.Is(err, pcre.ErrMalformed):
		c.refuse(call.Arg(0), "this pattern is malformed")
	case err != nil:
		c.refuse(call.Arg(0), "this pattern is malformed, or uses syntax that is not supported")
	}
}

// samples are values of every kind. Among the strings is one for each function
// that is particular about what a string says.
var samples = []classad.Value{
	classad.Bool(true), classad.Int(1), classad.Real(1.5), classad.AbsTime(0, 0), classad.RelTime(1),
	classad.String("1"), classad.String("true"), classad.String("=="), classad.String("a=1"),
	classad.String("2001-01-01"),
	classad.List(), classad.List(classad.Int(1)), classad.Nested(nil),
}

const maxTriedOperands = 4

// A trial is an operator or a function, and the kinds of its operands.
type trial struct {
	op       classad.Op
	name     classad.NameKey
	operands [maxTriedOperands]kinds
}

// try returns the kinds that an operator or a standard function makes of operands
// of the given kinds, and refuses x if it only ever makes error of them.
func (c *checker) try(x classad.Expr, operands []kinds) kinds {
	if len(operands) > maxTriedOperands || slices.Contains(operands, none) {
		return everything
	}
	t := trial{op: x.Op(), name: x.Name().Key()}
	copy(t.operands[:], operands)
	result, ok := c.tried[t]
	if !ok {
		result = c.outcomes(x, operands, nil)
		c.tried[t] = result
	}
	if result == none {
		described := make([]string, len(operands))
		for i, k := range operands {
			described[i] = k.String()
		}
		name := x.Op().String()
		if x.Op() == classad.OpCall {
			name = x.Name().String()
		}
		c.refuse(x, "%s cannot take %s", name, words.List(described))
	}
	if result&^undefined == none {
		return everything
	}
	return result &^ undefined
}

// outcomes tries every choice of samples for the operands that come after chosen.
func (c *checker) outcomes(x classad.Expr, operands []kinds, chosen []classad.Expr) (result kinds) {
	if len(chosen) == len(operands) {
		v := c.evaluate(x.WithArgs(chosen...))
		if v.Kind() == classad.UndefinedKind {
			return undefined
		}
		return kindsOf(v.Kind())
	}
	for _, sample := range samples {
		if operands[len(chosen)]&kindsOf(sample.Kind()) != none {
			result |= c.outcomes(x, operands, append(chosen, sample.Expr()))
		}
	}
	return result
}
