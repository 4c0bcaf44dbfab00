package funcs

import (
	"maps"
	"slices"
	"strings"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/internal/byteset"
)

// A job's arguments and environment each have two syntaxes. Version 1 has no
// quoting; version 2 puts white space and doubled quotes inside single quotes.
func argumentFuncs() []Func {
	return []Func{
		define("argsToList", 1, 2, argsToList),
		define("listToArgs", 1, 2, listToArgs),
		defineOne("envV1ToV2", envV1ToV2),
		define("mergeEnvironment", 0, Variadic, mergeEnvironment),
	}
}

const wordBreaks = " \t\n\r"

// syntaxArg reads the optional version, and reports whether it has quoting.
func syntaxArg(args []value) (quoting, ok bool) {
	if len(args) < 2 {
		return true, true
	}
	version, _ := args[1].Int()
	return version == 2, version == 1 || version == 2
}

func argsToList(ctx Context, args []value) value {
	quoting, hasSyntax := syntaxArg(args)
	words, ok := splitWords(ctx, args[0], quoting)
	if !ok || !hasSyntax {
		return classad.Error()
	}
	return listOfStrings(ctx, words...)
}

// splitWords fails if v is no string or leaves a quote open.
func splitWords(ctx Context, v value, quoting bool) (words []string, ok bool) {
	s, ok := v.Text()
	if !ok || !payToWrite(ctx, len(s)) {
		return nil, false
	}
	breaks, quoted := byteset.Of(wordBreaks), false
	for i := skip(s, 0, &breaks); i < len(s); i = skip(s, i, &breaks) {
		var word []byte
		for ; i < len(s) && (quoted || !breaks.Has(s[i])); i++ {
			switch {
			case !quoting || s[i] != '\'':
				word = append(word, s[i])
			case quoted && strings.HasPrefix(s[i:], "''"):
				word = append(word, '\'')
				i++
			default:
				quoted = !quoted
			}
		}
		const stepsPerWord = 5
		if !ctx.Charge(stepsPerWord, bytesPerElement) {
			return nil, false
		}
		words = append(words, string(word))
	}
	return words, !quoted
}

func listToArgs(ctx Context, args []value) value {
	quoting, hasSyntax := syntaxArg(args)
	if !hasSyntax || !isList(args[0]) {
		return classad.Error()
	}
	out := builder{ctx: ctx}
	for element := range elements(ctx, args[0]) {
		word, ok := element.Text()
		if !ok || !quoting && strings.ContainsAny(word, wordBreaks) {
			return classad.Error()
		}
		addWord(&out, word, quoting)
	}
	return out.value()
}

// addWord quotes each run of special characters by itself, as HTCondor's
// condor_utils/condor_arglist.cpp does.
func addWord(out *builder, word string, quoting bool) {
	if len(out.text) > 0 {
		out.add(" ")
	}
	switch {
	case !quoting:
		out.add(word)
		return
	case word == "":
		out.add("''")
	}
	special := byteset.Of(wordBreaks + "'")
	plain := special.Complement()
	for word != "" && !out.failed {
		start := skip(word, 0, &plain)
		end := skip(word, start, &special)
		out.add(word[:start])
		if end > start {
			out.add("'" + strings.ReplaceAll(word[start:end], "'", "''") + "'")
		}
		word = word[end:]
	}
}

// An environment holds each NAME=value by its name.
type environment map[string]string

// set reports whether the entry is well formed. An unexpanded $$() needs no "=".
func (e environment) set(ctx Context, entry string) bool {
	const stepsPerEntry = 20 // to store it and, later, to sort it
	name, _, found := strings.Cut(entry, "=")
	if name == "" || !found && !strings.Contains(entry, "$$") || !ctx.Charge(stepsPerEntry, bytesPerElement) {
		return false
	}
	e[name] = entry
	return true
}

func (e environment) value(ctx Context) value {
	out := builder{ctx: ctx}
	for _, name := range slices.Sorted(maps.Keys(e)) {
		addWord(&out, e[name], true)
	}
	return out.value()
}

func envV1ToV2(ctx Context, v value) value {
	const delimiterChoices = "!#$%&*+,-/:;<>?@^`|~\x1f" // when one of them comes first
	s, ok := readText(ctx, v)
	if !ok {
		return rejected(v)
	}
	delimiter := ";"
	if s != "" && strings.Contains(delimiterChoices, s[:1]) {
		delimiter = s[:1]
	}
	env := environment{}
	for entry := range (stringList{text: s, delimiters: byteset.Of(delimiter + "\n")}).items {
		entry = strings.TrimLeft(entry, wordBreaks)
		if entry != "" && !env.set(ctx, entry) {
			return classad.Error()
		}
	}
	return env.value(ctx)
}

func mergeEnvironment(ctx Context, args []value) value {
	env := environment{}
	for _, arg := range args {
		entries, ok := splitWords(ctx, arg, true)
		if !ok && !isUndefined(arg) {
			return classad.Error()
		}
		for _, entry := range entries {
			if !env.set(ctx, entry) {
				return classad.Error()
			}
		}
	}
	return env.value(ctx)
}
