package funcs

import (
	"math"
	"strings"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/internal/ascii"
	"github.com/classads-go/classads/internal/byteset"
)

func stringListFuncs() []Func {
	return []Func{
		define("stringListSize", 1, 2, stringListSize),
		define("stringListSum", 1, 2, stringListSum),
		define("stringListAvg", 1, 2, stringListAvg),
		stringListExtreme("stringListMin", classad.OpLt),
		stringListExtreme("stringListMax", classad.OpGt),
		stringListTest("stringListMember", hasItem),
		stringListTest("stringListIMember", hasItemFolded),
		stringListTest("stringListSubsetMatch", hasAll(unchanged)),
		stringListTest("stringListISubsetMatch", hasAll(lowerCase)),
		define("stringListsIntersect", 2, 3, stringListsIntersect),
	}
}

// A stringList is a string of items between delimiters. No item is empty.
type stringList struct {
	text       string
	delimiters byteset.Set
	padding    byteset.Set // trimmed from each item
}

func newStringList(text, delimiters string) stringList {
	return stringList{text, byteset.Of(delimiters), spaces}
}

// stringListArgs reads a list and, if they follow it, its delimiters.
func stringListArgs(ctx Context, args []value) (list stringList, ok bool) {
	text, isText := readText(ctx, args[0])
	delimiters, hasDelimiters := textArg(ctx, args, 1, ", ")
	return newStringList(text, delimiters), isText && hasDelimiters
}

// next removes and returns the first item, or "" if there is none.
func (l *stringList) next() string {
	s, start := l.text, 0
	for start < len(s) && (l.delimiters.Has(s[start]) || l.padding.Has(s[start])) {
		start++
	}
	end := start
	for end < len(s) && !l.delimiters.Has(s[end]) {
		end++
	}
	l.text = s[end:]
	for end > start && l.padding.Has(s[end-1]) {
		end--
	}
	return s[start:end]
}

func (l stringList) items(yield func(string) bool) {
	for item := l.next(); item != "" && yield(item); {
		item = l.next()
	}
}

func stringListSize(ctx Context, args []value) value {
	list, ok := stringListArgs(ctx, args)
	if !ok {
		return classad.Error()
	}
	count := 0
	for range list.items {
		count++
	}
	return asInt(count)
}

// foldStringList combines the numbers in a string list, and counts them. The
// result is an integer only if every item is written with digits and signs alone,
// and is then exact or error.
func foldStringList(ctx Context, args []value, empty value, combine combiner) (result value, count int) {
	list, ok := stringListArgs(ctx, args)
	if !ok {
		return classad.Error(), 0
	}
	plain, whole := digits.Union(signs), true
	for item := range list.items {
		whole = whole && skip(item, 0, &plain) == len(item)
	}
	result, exact := empty, true
	for item := range list.items {
		number := readNumber(ctx, item)
		if isError(number) {
			return classad.Error(), 0
		}
		if whole && !number.IsTrue() {
			number = classad.Int(0) // -0 is read as a real, which would make reals of the rest
		}
		count++
		if count > 1 {
			number = combine(result, number)
		}
		result = number
		rounded, _ := result.Real()
		exact = exact && math.Abs(rounded) < 1<<53
	}
	f, _ := result.Number()
	switch {
	case !whole:
		return classad.Real(f), count
	case !exact:
		return classad.Error(), 0
	case count > 0 && result.Kind() == classad.RealKind:
		return intOrError(f), count
	}
	return result, count
}

// addWithoutWrapping adds integers exactly for as long as the sum fits.
func addWithoutWrapping(a, b value) value {
	m, aIsInt := a.Int()
	n, bIsInt := b.Int()
	if aIsInt && bIsInt && (m+n > m) == (n > 0) {
		return classad.Int(m + n)
	}
	x, _ := a.Number()
	y, _ := b.Number()
	return classad.Real(x + y)
}

func sumStringList(ctx Context, args []value) (total value, count int) {
	total, count = foldStringList(ctx, args, classad.Real(0), addWithoutWrapping)
	if f, ok := total.Real(); ok && f == 0 {
		total = classad.Real(0) // a sum starts from 0, so is never -0
	}
	return total, count
}

func stringListSum(ctx Context, args []value) value {
	total, _ := sumStringList(ctx, args)
	return total
}

// stringListAvg of integers drops the fraction, as in HTCondor's condor_utils/compat_classad.cpp.
func stringListAvg(ctx Context, args []value) value {
	total, count := sumStringList(ctx, args)
	if n, ok := total.Int(); ok {
		return classad.Int(n / int64(count))
	}
	if f, ok := total.Real(); ok && count > 0 {
		return classad.Real(f / float64(count))
	}
	return total
}

func stringListExtreme(name string, beats classad.Op) Func {
	pick := picker(beats)
	return define(name, 1, 2, func(ctx Context, args []value) value {
		best, _ := foldStringList(ctx, args, classad.Undefined(), pick)
		return best
	})
}

// stringListTest makes a function of a string, a list and optional delimiters.
// As in HTCondor's condor_utils/compat_classad.cpp, either of the first two may be undefined,
// and is then empty. The test pays to read the list.
func stringListTest(name string, test func(ctx Context, s string, list stringList) bool) Func {
	usual := byteset.Of(", \t\r\n")
	return define(name, 2, 3, func(ctx Context, args []value) value {
		for _, arg := range args {
			if arg.Kind() != classad.StringKind && !isUndefined(arg) {
				return classad.Error()
			}
		}
		if isUndefined(args[0]) && isUndefined(args[1]) {
			return classad.Undefined()
		}
		s, _ := readText(ctx, args[0])
		list := stringList{delimiters: usual, padding: spaces}
		list.text, _ = args[1].Text()
		if len(args) > 2 && !isUndefined(args[2]) {
			delimiters, _ := readText(ctx, args[2])
			list.delimiters = byteset.Of(delimiters)
		}
		return classad.Bool(test(ctx, s, list))
	})
}

// hasItem looks only at the items in which s occurs, which is far faster than
// cutting the whole list up.
func hasItem(ctx Context, s string, list stringList) bool {
	const searchedPerStep, stepsPerItem = 32, 2
	if s == "" || !ctx.Charge(len(list.text)/searchedPerStep, 0) {
		return false
	}
	for {
		start := strings.Index(list.text, s)
		if start < 0 {
			return false
		}
		for start > 0 && !list.delimiters.Has(list.text[start-1]) {
			start--
		}
		list.text = list.text[start:]
		before := len(list.text)
		if list.next() == s {
			return true
		}
		if !ctx.Charge(stepsPerItem+(before-len(list.text)+len(s))/bytesPerStep, 0) {
			return false
		}
	}
}

func hasItemFolded(ctx Context, s string, list stringList) bool {
	if !payToRead(ctx, len(list.text)) {
		return false
	}
	for item := range list.items {
		if ascii.EqualFold(item, s) {
			return true
		}
	}
	return false
}

// hasAll makes a test that is true of an empty s but, as in HTCondor's
// condor_utils/compat_classad.cpp, false of mere delimiters.
func hasAll(key func(string) string) func(Context, string, stringList) bool {
	return func(ctx Context, s string, list stringList) bool {
		if s == "" || !payToRead(ctx, len(list.text)) {
			return true
		}
		found, missing := overlap(ctx, s, list, key)
		return found && !missing
	}
}

// overlap reports whether the list has any of the items of s, and lacks any.
func overlap(ctx Context, s string, list stringList, key func(string) string) (found, missing bool) {
	const stepsToStore, stepsToSeek = 8, 2
	wanted, sought := list, make(map[string]bool, 8)
	wanted.text = s
	for item := range wanted.items {
		if !ctx.Charge(stepsToStore, bytesPerElement+len(item)) {
			return false, true
		}
		sought[key(item)] = true
	}
	for item := range list.items {
		if len(sought) == 0 || !ctx.Charge(stepsToSeek, 0) {
			break
		}
		if k := key(item); sought[k] {
			found = true
			delete(sought, k)
		}
	}
	return found, len(sought) > 0
}

func unchanged(s string) string { return s }

// stringListsIntersect, unlike its kin, trims nothing and passes on undefined.
func stringListsIntersect(ctx Context, args []value) value {
	if v, ok := propagated(args); ok {
		return v
	}
	s, isText := readText(ctx, args[0])
	list, isList := stringListArgs(ctx, args[1:])
	if !isText || !isList {
		return classad.Error()
	}
	list.padding = byteset.Set{}
	if list.delimiters == (byteset.Set{}) {
		list.delimiters = byteset.Of(", ")
	}
	found, _ := overlap(ctx, s, list, unchanged)
	return classad.Bool(found)
}
