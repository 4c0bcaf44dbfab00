package operator

import (
	"cmp"
	"math"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/internal/ascii"
)

// Compare applies ==, !=, <, <=, >, >=, =?= or =!=. For all but the last two,
// strings compare without regard to ASCII case.
func Compare(op classad.Op, a, b classad.Value) Truth {
	j, k := a.Kind(), b.Kind()
	if j == classad.IntKind && k == classad.IntKind {
		m, _ := a.Int()
		n, _ := b.Int()
		return accepts(op, orderOf(m, n))
	}
	if op == classad.OpIs || op == classad.OpIsnt {
		switch {
		case j != k:
			return accepts(op, unordered)
		case j == classad.UndefinedKind || j == classad.ErrorKind:
			return accepts(op, same)
		case j == classad.AbsTimeKind && !a.Equal(b): // the zones count too
			return accepts(op, unordered)
		}
	}
	return compareOthers(op, a, b)
}

// compareOthers gives error for two lists or two ads even under =?=, as HTCondor's
// classad/operators.cpp does.
func compareOthers(op classad.Op, a, b classad.Value) Truth {
	switch a.Kind() {
	case classad.StringKind:
		s, _ := a.Text()
		if t, ok := b.Text(); ok {
			return CompareStrings(op, s, t)
		}
	case classad.BoolKind, classad.IntKind, classad.RealKind:
		// Against a boolean, an integer keeps its order when it is rounded.
		f, _ := a.Number()
		if g, ok := b.Number(); ok {
			return accepts(op, orderOf(f, g))
		}
	case classad.AbsTimeKind:
		m, _, _ := a.AbsTime()
		if n, _, ok := b.AbsTime(); ok {
			return accepts(op, orderOf(m, n))
		}
	case classad.RelTimeKind:
		f, _ := a.RelTime()
		if g, ok := b.RelTime(); ok {
			return accepts(op, orderOf(f, g))
		}
	}
	return Mismatch(a, b)
}

// An order is how one value stands to another, or a set of such.
type order uint8

const (
	less order = 1 << iota
	same
	greater
	unordered // such as NaN to anything
)

func orderOf[T int | int64 | float64](a, b T) order {
	switch {
	case a < b:
		return less
	case a == b:
		return same
	case a > b:
		return greater
	}
	return unordered
}

// accepted holds the orders for which each comparison is true.
var accepted = [math.MaxUint8 + 1]order{
	classad.OpEq: same, classad.OpNe: ^same, classad.OpIs: same, classad.OpIsnt: ^same,
	classad.OpLt: less, classad.OpLe: less | same, classad.OpGt: greater, classad.OpGe: greater | same,
}

func accepts(op classad.Op, o order) Truth { return truth(accepted[op]&o != 0) }

// CompareStrings is [Compare] for two strings.
func CompareStrings(op classad.Op, s, t string) Truth {
	switch {
	case s == t:
		return accepts(op, same)
	case op == classad.OpIs || op == classad.OpIsnt, len(s) != len(t) && (op == classad.OpEq || op == classad.OpNe):
		return accepts(op, unordered)
	}
	return accepts(op, orderOf(CompareFolded(s, t), 0))
}

// CompareFolded orders two strings as bytes, with ASCII letters in lower case.
// It returns -1, 0 or +1.
func CompareFolded(s, t string) int {
	for i := range min(len(s), len(t)) {
		if s[i] == t[i] {
			continue
		}
		if c, d := ascii.Lower(s[i]), ascii.Lower(t[i]); c != d {
			return cmp.Compare(c, d)
		}
	}
	return cmp.Compare(len(s), len(t))
}
