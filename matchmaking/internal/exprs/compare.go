package exprs

import (
	"math"

	"github.com/classads-go/classads/classad"
)

// ExactNumber returns a number if comparing it as a float gives the language's answer.
func ExactNumber(v classad.Value) (float64, bool) {
	number, ok := v.Number()
	return number, ok && math.Abs(number) < 1<<53
}

// Mirror returns the comparison that gives the same answer with its operands swapped.
func Mirror(op classad.Op) classad.Op {
	switch op {
	case classad.OpLt:
		return classad.OpGt
	case classad.OpLe:
		return classad.OpGe
	case classad.OpGt:
		return classad.OpLt
	}
	return classad.OpLe
}

// Opposite returns the comparison that is true of two numbers just when op is false.
func Opposite(op classad.Op) classad.Op {
	switch op {
	case classad.OpLt:
		return classad.OpGe
	case classad.OpLe:
		return classad.OpGt
	case classad.OpGt:
		return classad.OpLe
	}
	return classad.OpLt
}
