package lint

import (
	"slices"
	"strings"

	"github.com/classads-go/classads/classad"
)

// An operand is one side of a comparison, and what it could be.
type operand struct {
	classad.Expr
	values   *valueSet
	standard *valueSet
}

func (s *subject) operand(x classad.Expr) operand {
	if r, ok := asReference(x); ok {
		return operand{x, s.valuesOf(r), standardValuesOf(r)}
	}
	return operand{x, setOf(x), noValues}
}

func (s *subject) checkComparison(x classad.Expr) {
	first, second := x.Arg(0), x.Arg(1)
	if first.IsConstant() {
		first, second = second, first
	}
	if isUndefined(second) && !isIdentity(x.Op()) {
		fix := classad.OpIsnt
		if x.Op() == classad.OpEq {
			fix = classad.OpIs
		}
		s.note(NeverTrue, x, "write "+show(classad.Binary(fix, first, second)), "%s is always undefined, as only =?= and =!= can test for undefined", show(x))
		return
	}
	if _, ok := asReference(first); !ok || isUndefined(second) {
		return
	}
	a, b := s.operand(first), s.operand(second)
	if x.Op() <= classad.OpIsnt {
		s.checkStrings(x, a, b)
	}
	if v, ok := literal(second); ok && !isIdentity(x.Op()) {
		s.checkKinds(x, a, v)
	}
}

// checkStrings finds strings that are unequal only by case, quotes or a slip.
func (s *subject) checkStrings(x classad.Expr, a, b operand) {
	if len(b.values.strings) > 1 {
		a, b = b, a
	}
	if len(b.values.strings) != 1 {
		return
	}
	for lower, spellings := range b.values.strings {
		str := spellings[0]
		differs := func(other string) bool { return other != str && !s.hasString(other) }
		spelt := slices.Concat(a.values.strings[lower], a.standard.strings[lower])
		if i := slices.IndexFunc(spelt, differs); i >= 0 && isIdentity(x.Op()) {
			s.note(CaseSensitive, x, "write "+quote(spelt[i])+", or use == or !=, which ignore case",
				"%s is %s and is compared with %s: these differ only in case, and %v compares case", show(a.Expr), quote(spelt[i]), quote(str), x.Op())
		}
		twice := slices.Concat(a.values.strings[`"`+lower+`"`], a.values.strings["'"+lower+"'"])
		if inner, ok := unquoted(lower); ok {
			twice = a.values.strings[inner]
		}
		if i := slices.IndexFunc(twice, differs); i >= 0 {
			s.note(QuotedTwice, x, "store and compare the string without quote marks of its own",
				"%s is %s and is compared with %s: one value itself contains quote marks, so they are not equal", show(a.Expr), quote(twice[i]), quote(str))
		}
		if len(spelt) > 0 || len(a.standard.strings) < 2 {
			return
		}
		if near := misspelling(str, a.standard.spellings()); near != "" {
			s.note(NeverTrue, x, "write "+quote(near), "%s is never %s", show(a.Expr), quote(str))
		}
	}
}

// unquoted returns what is inside a string that was quoted twice.
func unquoted(s string) (inner string, ok bool) {
	if len(s) < 2 || s[0] != s[len(s)-1] || s[0] != '"' && s[0] != '\'' {
		return "", false
	}
	inner = s[1 : len(s)-1]
	return inner, !strings.Contains(inner, s[:1])
}

// checkKinds finds a comparison of a string with a number.
func (s *subject) checkKinds(x classad.Expr, a operand, constant classad.Value) {
	samples := slices.DeleteFunc(a.values.samples(), func(v classad.Value) bool { return v.Kind() <= classad.ErrorKind })
	compares := func(v classad.Value) bool {
		return s.value(classad.Binary(x.Op(), v.Expr(), constant.Expr()), nil, nil).Kind() != classad.ErrorKind
	}
	if len(samples) > 0 && !a.values.isOpen && !slices.ContainsFunc(samples, compares) {
		s.note(NeverTrue, x, "compare it with "+article(samples[0].Kind()), "%s is error, as %s is %s and %s is %s",
			show(x), show(a.Expr), article(samples[0].Kind()), show(constant.Expr()), article(constant.Kind()))
	}
}

func article(kind classad.Kind) string {
	if kind == classad.IntKind || kind == classad.RealKind {
		return "a number"
	}
	return "a " + kind.String()
}
