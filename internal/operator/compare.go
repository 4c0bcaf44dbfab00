package operator

import (
	"cmp"

	"github.com/classads-go/classads/classad"
)

// Compare applies ==, !=, <, <=, >, >=, =?= or =!=. For all but the last two,
// strings compare without regard to ASCII case.
func Compare(op classad.Op, a, b classad.Value) Truth {
	switch op {
	case classad.OpIs:
		return identical(a, b)
	case classad.OpIsnt:
		return identical(a, b).Not()
	}
	switch a.Kind() {
	case classad.StringKind:
		s, _ := a.Text()
		if t, ok := b.Text(); ok {
			return compareStrings(op, s, t)
		}
	case classad.BoolKind, classad.IntKind, classad.RealKind:
		if k := b.Kind(); a.Kind() != classad.RealKind && (k == classad.IntKind || k == classad.BoolKind) {
			return holds(op, integer(a), integer(b))
		}
		f, _ := a.Number()
		if g, ok := b.Number(); ok {
			return holds(op, f, g)
		}
	case classad.AbsTimeKind:
		m, _, _ := a.AbsTime()
		if n, _, ok := b.AbsTime(); ok {
			return holds(op, m, n)
		}
	case classad.RelTimeKind:
		f, _ := a.RelTime()
		if g, ok := b.RelTime(); ok {
			return holds(op, f, g)
		}
	}
	return Mismatch(a, b)
}

func holds[T int | int64 | float64](op classad.Op, a, b T) Truth {
	switch op {
	case classad.OpEq:
		return truth(a == b)
	case classad.OpNe:
		return truth(a != b)
	case classad.OpLt:
		return truth(a < b)
	case classad.OpLe:
		return truth(a <= b)
	case classad.OpGt:
		return truth(a > b)
	}
	return truth(a >= b)
}

func compareStrings(op classad.Op, s, t string) Truth {
	if op == classad.OpEq || op == classad.OpNe {
		equal := len(s) == len(t) && (s == t || CompareFolded(s, t) == 0)
		return truth(equal == (op == classad.OpEq))
	}
	return holds(op, CompareFolded(s, t), 0)
}

// CompareFolded orders two strings as bytes, with ASCII letters in lower case.
// It returns -1, 0 or +1.
func CompareFolded(s, t string) int {
	for i := range min(len(s), len(t)) {
		if s[i] == t[i] {
			continue
		}
		if c, d := Lower(s[i]), Lower(t[i]); c != d {
			return cmp.Compare(c, d)
		}
	}
	return cmp.Compare(len(s), len(t))
}

// Lower returns an ASCII letter in lower case, and any other byte as it is.
func Lower(c byte) byte {
	if 'A' <= c && c <= 'Z' {
		return c + 'a' - 'A'
	}
	return c
}

// identical applies =?=, which converts nothing and minds case.
func identical(a, b classad.Value) Truth {
	if a.Kind() != b.Kind() {
		return False
	}
	switch a.Kind() {
	case classad.UndefinedKind, classad.ErrorKind:
		return True
	case classad.StringKind:
		s, _ := a.Text()
		t, _ := b.Text()
		return truth(s == t)
	case classad.AbsTimeKind:
		return truth(a.Equal(b))
	}
	// Two lists or two ads give error, as in HTCondor.
	return Compare(classad.OpEq, a, b)
}
