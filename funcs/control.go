package funcs

import (
	"math"
	"slices"
	"strings"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/internal/ascii"
	"github.com/classads-go/classads/internal/host"
	"github.com/classads-go/classads/internal/operator"
)

func controlFuncs(p *patterns) []Func {
	return []Func{
		defineLazy("ifThenElse", 3, 3, ifThenElse),
		defineOne("debug", func(_ Context, v value) value { return v }),
		defineOne("eval", evalText),
		defineLazy("unparse", 1, 1, unparse),
		defineLazy("unresolved", 1, 2, p.unresolved),
		defineLazy("evalInEachContext", 2, 2, evalInEachContext),
		defineLazy("countMatches", 2, 2, countMatches),
	}
}

func ifThenElse(ctx Context, call classad.Expr) value {
	evaluation := host.Of(ctx)
	switch truth := operator.TruthOf(evaluation.Shallow(call.Arg(0))); truth {
	case operator.True:
		return evaluation.Shallow(call.Arg(1))
	case operator.False:
		return evaluation.Shallow(call.Arg(2))
	default:
		return truth.Value()
	}
}

func evalText(ctx Context, v value) value {
	const setUpSteps, stepsPerByte, treeBytesPerByte = 8, 3, 32
	text, ok := toText(ctx, v)
	size := min(len(text), math.MaxInt/treeBytesPerByte)
	if !ok || !ctx.Charge(setUpSteps+size*stepsPerByte, size*treeBytesPerByte) {
		return classad.Error()
	}
	x, ok := host.Of(ctx).Parse(text)
	if !ok {
		return classad.Error()
	}
	return host.Of(ctx).Follow(x)
}

// isReference reports whether x is name, .name or base.name. As in HTCondor's
// classad/fnCall.cpp, parentheses make it an expression like any other.
func isReference(x classad.Expr) bool {
	op := x.Op()
	return x.Parens() == 0 && (op == classad.OpRef || op == classad.OpRootRef || op == classad.OpSelect)
}

// unparse finds only a plain name, and only in the innermost ad, as in
// HTCondor's classad/fnCall.cpp.
func unparse(ctx Context, call classad.Expr) value {
	ref := call.Arg(0)
	if !isReference(ref) {
		return classad.Error()
	}
	if ref.Op() != classad.OpRef {
		return classad.String("")
	}
	x, ok := host.Of(ctx).Own(ref.Name())
	if !ok {
		return classad.String("")
	}
	text, ok := printed(ctx, classad.Printer{HTCondor: true, Indent: true}, x)
	if !ok {
		return classad.Error()
	}
	return classad.String(text)
}

// unresolved lists the outside names that an attribute uses or, given a
// pattern, reports whether one of them matches.
func (p *patterns) unresolved(ctx Context, call classad.Expr) value {
	if !isReference(call.Arg(0)) {
		return classad.Error()
	}
	x, ok := host.Of(ctx).Definition(call.Arg(0))
	if !ok {
		return classad.Undefined()
	}
	names := unresolvedNames(ctx, x)
	if call.Len() == 1 {
		return classad.String(strings.Join(names, ","))
	}
	re, err := p.compile(ctx, host.Of(ctx).Shallow(call.Arg(1)), "i")
	if err != nil {
		return classad.Error()
	}
	for _, name := range names {
		for spans, err := range re.All(ctx, name) {
			if err != nil {
				return classad.Error()
			}
			if spans[0] < spans[1] { // an empty match does not count
				return classad.Bool(true)
			}
		}
	}
	return classad.Bool(false)
}

func unresolvedNames(ctx Context, x classad.Expr) []string {
	const target, setUpSteps = "target.", 10
	ctx.Charge(setUpSteps, 0)
	names := slices.Clone(host.Of(ctx).Unresolved(x))
	for _, name := range names {
		if !payToWrite(ctx, bytesPerElement+len(name)) {
			return nil
		}
	}
	slices.SortStableFunc(names, operator.CompareFolded)
	names = slices.CompactFunc(names, ascii.EqualFold)
	for i, name := range names {
		if hasFoldedPrefix(name, target) {
			names[i] = name[len(target):]
		}
	}
	return names
}

func evalInEachContext(ctx Context, call classad.Expr) value {
	ads := host.Of(ctx).Shallow(call.Arg(1))
	if !isList(ads) {
		return rejected(ads)
	}
	x := definitionOrSelf(ctx, call.Arg(0))
	return collect(ctx, func(yield func(value) bool) {
		for ad := range elements(ctx, ads) {
			v := evalIn(ctx, ad, x)
			if v.Kind() == classad.RelTimeKind {
				// HTCondor's lists cannot hold a length of time: see classad/literals.cpp.
				v = convertToReal(ctx, v)
			}
			if !yield(v) {
				return
			}
		}
	})
}

func countMatches(ctx Context, call classad.Expr) value {
	ads := host.Of(ctx).Shallow(call.Arg(1))
	switch {
	case isUndefined(ads):
		return classad.Int(0)
	case !isList(ads):
		return classad.Error()
	}
	x, count := definitionOrSelf(ctx, call.Arg(0)), 0
	for ad := range elements(ctx, ads) {
		if evalIn(ctx, ad, x).IsTrue() {
			count++
		}
	}
	return asInt(count)
}

// definitionOrSelf lets a job name its condition: a reference that the caller
// can resolve stands for that attribute's expression.
func definitionOrSelf(ctx Context, x classad.Expr) classad.Expr {
	if isReference(x) {
		if definition, ok := host.Of(ctx).Definition(x); ok {
			return definition
		}
	}
	return x
}

func evalIn(ctx Context, ad value, x classad.Expr) value {
	if ad.Kind() != classad.AdKind {
		return rejected(ad)
	}
	return host.Of(ctx).FollowIn(ad, x)
}
