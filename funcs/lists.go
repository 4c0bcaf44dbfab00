package funcs

import (
	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/internal/operator"
)

func listFuncs() []Func {
	return []Func{
		defineOne("size", size),
		defineTwo("member", member),
		defineTwo("identicalMember", identicalMember),
		defineOne("sum", sum),
		defineOne("avg", avg),
		extreme("min", classad.OpLt),
		extreme("max", classad.OpGt),
		listComparison("anyCompare", true),
		listComparison("allCompare", false),
	}
}

func size(_ Context, v value) value {
	switch v.Kind() {
	case classad.StringKind:
		s, _ := v.Text()
		return classad.Int(int64(len(s)))
	case classad.ListKind:
		return classad.Int(int64(v.Expr().Len()))
	case classad.AdKind:
		ad, _ := v.Ad()
		return classad.Int(int64(ad.Len()))
	default:
		return rejected(v)
	}
}

func member(ctx Context, item, list value) value {
	switch {
	case isUndefined(item) || isUndefined(list):
		return classad.Undefined()
	case isError(item):
		return item
	}
	return contains(ctx, list, classad.OpEq, item)
}

func identicalMember(ctx Context, item, list value) value {
	return contains(ctx, list, classad.OpIs, item)
}

func contains(ctx Context, list value, op classad.Op, item value) value {
	if !isList(list) || isList(item) || item.Kind() == classad.AdKind {
		return rejected(list)
	}
	for element := range elements(ctx, list) {
		if operator.Compare(op, element, item) == operator.True {
			return classad.Bool(true)
		}
	}
	return classad.Bool(false)
}

// A combiner takes in one more number.
type combiner func(result, next value) value

// fold combines the numbers in a list and counts them, skipping undefined.
// With no numbers the result is empty.
func fold(ctx Context, list, empty value, combine combiner) (result value, count int) {
	if !isList(list) {
		return rejected(list), 0
	}
	result = empty
	for element := range elements(ctx, list) {
		if isUndefined(element) {
			continue
		}
		if _, ok := element.Number(); !ok {
			return classad.Error(), 0
		}
		count++
		if count > 1 {
			element = combine(result, element)
		}
		result = element
	}
	return result, count
}

func add(a, b value) value { return operator.Binary(classad.OpAdd, a, b) }

func sum(ctx Context, list value) value {
	total, _ := fold(ctx, list, classad.Int(0), add)
	return total
}

// avg of no numbers is the integer 0, as in HTCondor's classad/fnCall.cpp.
func avg(ctx Context, list value) value {
	total, count := fold(ctx, list, classad.Int(0), add)
	if count == 0 {
		return total
	}
	return operator.Binary(classad.OpDiv, total, classad.Real(float64(count)))
}

func extreme(name string, beats classad.Op) Func {
	pick := picker(beats)
	return defineOne(name, func(ctx Context, v value) value {
		best, _ := fold(ctx, v, classad.Undefined(), pick)
		return best
	})
}

// picker makes a function that returns the better of two numbers: as a real if
// either is one, and otherwise as an integer.
func picker(beats classad.Op) combiner {
	return func(best, next value) value {
		anyReal := best.Kind() == classad.RealKind || next.Kind() == classad.RealKind
		if operator.Compare(beats, next, best) == operator.True {
			best = next
		}
		if f, _ := best.Number(); anyReal {
			return classad.Real(f)
		}
		return add(best, classad.Int(0))
	}
}

var comparisons = map[string]classad.Op{
	"<": classad.OpLt, "<=": classad.OpLe, "==": classad.OpEq, "!=": classad.OpNe,
	">": classad.OpGt, ">=": classad.OpGe, "is": classad.OpIs, "isnt": classad.OpIsnt,
}

// listComparison makes a function that compares each element with a value
// until one comparison comes out as decisive. Undefined counts as false.
func listComparison(name string, decisive bool) Func {
	return define(name, 3, 3, func(ctx Context, args []value) value {
		symbol, _ := readText(ctx, args[0])
		op, ok := comparisons[symbol]
		switch {
		case !ok:
			return rejected(args[0])
		case !isList(args[1]):
			return rejected(args[1])
		}
		for element := range elements(ctx, args[1]) {
			switch outcome := operator.Binary(op, element, args[2]); {
			case isError(outcome):
				return outcome
			case outcome.IsTrue() == decisive:
				return classad.Bool(decisive)
			}
		}
		return classad.Bool(!decisive)
	})
}
