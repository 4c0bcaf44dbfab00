package funcs

import (
	"errors"
	"strings"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/internal/pcre"
)

// patterns is the state that the functions on regular expressions share.
type patterns struct{ cache pcre.Cache }

func (p *patterns) funcs() []Func {
	return []Func{
		define("regexp", 2, 3, p.regexp),
		define("regexpMember", 2, 3, p.regexpMember),
		define("stringList_regexpMember", 2, 4, p.stringListRegexpMember),
		define("regexps", 3, 4, p.substitution("")),
		define("replace", 3, 4, p.substitution("f")),
		define("replaceAll", 3, 4, p.substitution("fg")),
	}
}

func (p *patterns) compile(ctx Context, pattern value, options string) (*pcre.Regexp, error) {
	text, ok := pattern.Text()
	if !ok {
		return nil, pcre.ErrUnsupported
	}
	return p.cache.Compile(ctx, text, pcre.ParseFlags(options))
}

func match(ctx Context, re *pcre.Regexp, s string) value {
	matched, err := re.Match(ctx, s)
	if err != nil {
		return classad.Error()
	}
	return classad.Bool(matched)
}

func (p *patterns) regexp(ctx Context, args []value) value {
	if v, ok := propagated(args); ok {
		return v
	}
	subject, isText := args[1].Text()
	options, hasOptions := textArg(ctx, args, 2, "")
	re, err := p.compile(ctx, args[0], options)
	if err != nil || !isText || !hasOptions {
		return classad.Error()
	}
	return match(ctx, re, subject)
}

func (p *patterns) regexpMember(ctx Context, args []value) value {
	if v, ok := propagated(args); ok {
		return v
	}
	options, hasOptions := textArg(ctx, args, 2, "")
	re, err := p.compile(ctx, args[0], options)
	malformed := errors.Is(err, pcre.ErrMalformed) // here it matches nothing, as in classad/fnCall.cpp
	if err != nil && !malformed || !isList(args[1]) || !hasOptions {
		return classad.Error()
	}
	otherwise := classad.Bool(false)
	for element := range elements(ctx, args[1]) {
		s, isText := element.Text()
		if isText && malformed {
			continue
		}
		result := rejected(element)
		if isText {
			result = match(ctx, re, s)
		}
		switch {
		case result.IsTrue() || isError(result):
			return result
		case isUndefined(result):
			otherwise = result
		}
	}
	return otherwise
}

func (p *patterns) stringListRegexpMember(ctx Context, args []value) value {
	list, isList := stringListArgs(ctx, args[1:])
	options, hasOptions := textArg(ctx, args, 3, "")
	re, err := p.compile(ctx, args[0], lowerCase(options)) // only here may options be capitals
	if err != nil || !isList || !hasOptions {
		return classad.Error()
	}
	result := classad.Undefined()
	for item := range list.items {
		result = match(ctx, re, item)
		if result.IsTrue() || isError(result) {
			break
		}
	}
	return result
}

// substitution makes a function that fills in a template from a match. The
// option f keeps the rest of the subject, and g goes on to every match.
func (p *patterns) substitution(implied string) body {
	return func(ctx Context, args []value) value {
		if v, ok := propagated(args); ok {
			return v
		}
		subject, isText := args[1].Text()
		template, hasTemplate := args[2].Text()
		options, hasOptions := textArg(ctx, args, 3, "")
		re, err := p.compile(ctx, args[0], options)
		if err != nil || !isText || !hasTemplate || !hasOptions {
			return classad.Error()
		}
		return substitute(ctx, re, subject, template, options+implied)
	}
}

func substitute(ctx Context, re *pcre.Regexp, subject, template, options string) value {
	full, global := strings.Contains(options, "f"), strings.Contains(options, "g")
	out, copied := builder{ctx: ctx}, 0
	for spans, err := range re.All(ctx, subject) {
		if err != nil {
			return classad.Error()
		}
		if full {
			out.add(subject[copied:spans[0]])
		}
		copied = spans[1]
		expand(&out, template, subject, spans)
		if out.failed || !global {
			break
		}
	}
	if full {
		out.add(subject[copied:])
	}
	return out.value()
}

// expand adds the template, with \0 to \9 replaced by the groups. As in
// HTCondor's classad/fnCall.cpp, naming a group beyond the last one that matched
// is an error.
func expand(out *builder, template, subject string, spans []int) {
	spans = withoutUnsetTail(spans)
	for !out.failed {
		before, after, found := strings.Cut(template, `\`)
		out.add(before)
		if !found {
			return
		}
		template = after
		if after == "" || !digits.Has(after[0]) {
			out.add(`\`)
			continue
		}
		template = after[1:]
		switch i := 2 * int(after[0]-'0'); {
		case i >= len(spans):
			out.failed = true
		case spans[i] >= 0:
			out.add(subject[spans[i]:spans[i+1]])
		}
	}
}

// withoutUnsetTail drops the groups after the last one that matched.
func withoutUnsetTail(spans []int) []int {
	for spans[len(spans)-1] < 0 {
		spans = spans[:len(spans)-2]
	}
	return spans
}
