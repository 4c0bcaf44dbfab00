package funcs

import (
	"slices"
	"strings"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/internal/byteset"
	"github.com/classads-go/classads/internal/host"
	"github.com/classads-go/classads/internal/operator"
)

func stringFuncs() []Func {
	return []Func{
		defineLazy("strcat", 0, Variadic, strcat),
		define("join", 0, Variadic, join),
		define("substr", 2, 3, substr),
		caseChange("toUpper", 'a'),
		caseChange("toLower", 'A'),
		ordering("strcmp", strings.Compare, asInt),
		ordering("stricmp", operator.CompareFolded, asInt),
		define("split", 1, 2, split),
		defineOne("splitUserName", splitUserName),
		defineOne("splitSlotName", splitSlotName),
	}
}

func strcat(ctx Context, call classad.Expr) value {
	parts := make([]string, 0, 8)
	for i := range call.Len() {
		v := host.Of(ctx).Shallow(call.Arg(i))
		s, ok := toText(ctx, v)
		if !ok || !payToWrite(ctx, len(s)) {
			return rejected(v)
		}
		parts = append(parts, s)
	}
	return classad.String(strings.Join(parts, ""))
}

// join takes a separator and items, a separator and a list, or a list alone. It
// skips undefined, and is undefined if that leaves nothing.
func join(ctx Context, args []value) value {
	j := joiner{ctx: ctx}
	switch n := len(args); {
	case n == 1 && isList(args[0]):
		elements(ctx, args[0])(j.add)
	case n == 2 && isList(args[1]):
		j.separator, _ = j.text(args[0])
		elements(ctx, args[1])(j.add)
	case n > 0:
		j.separator, _ = j.text(args[0])
		slices.Values(args[1:])(j.add)
	}
	switch {
	case j.failed:
		return classad.Error()
	case j.skipped && len(j.parts) == 0:
		return classad.Undefined()
	}
	return classad.String(strings.Join(j.parts, j.separator))
}

type joiner struct {
	ctx             Context
	separator       string
	parts           []string
	skipped, failed bool
}

func (j *joiner) text(v value) (s string, ok bool) {
	s, ok = toText(j.ctx, v)
	j.skipped = j.skipped || isUndefined(v)
	j.failed = j.failed || !ok && !isUndefined(v)
	return s, ok
}

func (j *joiner) add(v value) (more bool) {
	const partHeader = 16
	if s, ok := j.text(v); ok && payToWrite(j.ctx, partHeader+len(j.separator)+len(s)) {
		j.parts = append(j.parts, s)
	} else if ok {
		j.failed = true
	}
	return !j.failed
}

// substr counts a negative offset or length from the end, as Perl does.
func substr(_ Context, args []value) value {
	if slices.ContainsFunc(args, isUndefined) {
		return classad.Undefined()
	}
	s, isText := args[0].Text()
	offset, hasOffset := args[1].Int()
	length, hasLength := int64(len(s)), true
	if len(args) > 2 {
		length, hasLength = args[2].Int()
	}
	if !isText || !hasOffset || !hasLength {
		return classad.Error()
	}
	s = s[position(s, offset):]
	return classad.String(s[:position(s, length)])
}

func position(s string, n int64) int64 {
	if n < 0 {
		return max(int64(len(s))+n, 0)
	}
	return min(n, int64(len(s)))
}

func caseChange(name string, from byte) Func {
	return defineOne(name, func(ctx Context, v value) value {
		s, ok := toText(ctx, v)
		if !ok || !payToWrite(ctx, len(s)) {
			return rejected(v)
		}
		return classad.String(flipCase(s, from))
	})
}

// flipCase changes the case of the 26 ASCII letters that start at from.
func flipCase(s string, from byte) string {
	var flipped []byte
	for i := range len(s) {
		if s[i]-from < 26 {
			if flipped == nil {
				flipped = []byte(s)
			}
			flipped[i] ^= 'a' - 'A'
		}
	}
	if flipped == nil {
		return s
	}
	return string(flipped)
}

func lowerCase(s string) string { return flipCase(s, 'A') }

// ordering makes a function that compares two values as strings.
func ordering(name string, compare func(s, t string) int, result func(order int) value) Func {
	return define(name, 2, 2, func(ctx Context, args []value) value {
		if slices.ContainsFunc(args, isUndefined) {
			return classad.Undefined()
		}
		order, ok := compareAsText(ctx, compare, args[0], args[1])
		if !ok {
			return classad.Error()
		}
		return result(order)
	})
}

func compareAsText(ctx Context, compare func(s, t string) int, a, b value) (order int, ok bool) {
	s, aOK := toText(ctx, a)
	t, bOK := toText(ctx, b)
	if !aOK || !bOK || !payToRead(ctx, len(s)+len(t)) {
		return 0, false
	}
	return compare(s, t), true
}

func asInt(n int) value { return classad.Int(int64(n)) }

// split cuts a string at any of the separators. As in HTCondor's
// condor_utils/compat_classad.cpp, an empty piece is kept only between
// two of the same separator that is not white space.
func split(ctx Context, args []value) value {
	s, isText := readText(ctx, args[0])
	separators, hasSeparators := textArg(ctx, args, 1, ", \t")
	if !isText || !hasSeparators {
		return classad.Error()
	}
	cuts := byteset.Of(separators)
	return collect(ctx, func(yield func(value) bool) {
		start, lastCut := 0, -1
		for i := range len(s) {
			if !cuts.Has(s[i]) {
				continue
			}
			if (i > start || int(s[i]) == lastCut) && !yield(classad.String(s[start:i])) {
				return
			}
			start = i + 1
			if !spaces.Has(s[i]) {
				lastCut = int(s[i])
			}
		}
		if start < len(s) {
			yield(classad.String(s[start:]))
		}
	})
}

func splitUserName(ctx Context, v value) value {
	s, ok := readText(ctx, v)
	if !ok {
		return classad.Error()
	}
	user, domain, _ := strings.Cut(s, "@")
	return listOfStrings(ctx, user, domain)
}

func splitSlotName(ctx Context, v value) value {
	if s, ok := readText(ctx, v); ok && !strings.Contains(s, "@") {
		return listOfStrings(ctx, "", s)
	}
	return splitUserName(ctx, v)
}

func listOfStrings(ctx Context, items ...string) value {
	return collect(ctx, func(yield func(value) bool) {
		for _, s := range items {
			if !yield(classad.String(s)) {
				return
			}
		}
	})
}
