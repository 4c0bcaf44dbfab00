package main

import (
	"regexp"
	"strings"

	"github.com/classads-go/classads/classad"
)

// autoformatLetters is the hidden flag that carries the letters of --af:LETTERS.
const autoformatLetters = "af-letters"

// queryWords are query's options, with the shortest form that HTCondor's tools
// take after one dash: see status.cpp and history.cpp.
var queryWords = []struct{ word, shortest string }{
	{"af", "af"}, {"autoformat", "autof"}, {"constraint", "con"}, {"attributes", "at"},
	{"format", "f"}, {"printf", "printf"}, {"sort", "so"}, {"limit", "li"}, {"match", "match"},
	{"long", "l"}, {"json", "js"}, {"jsonl", "jsonl"}, {"xml", "x"},
	{"ads", "ad"}, {"jobads", "jobads"}, {"file", "file"}, {"now", "now"}, {"skip-bad", "skip-bad"},
}

// A queryOption is an argument such as -af:h or --limit=3, taken apart.
type queryOption struct {
	word    string // in full, or empty if the argument is none of queryWords
	letters string // after a colon
	value   []string
	oneDash bool
}

func parseQueryOption(arg string) (o queryOption) {
	name, isOption := strings.CutPrefix(arg, "-")
	name, twoDashes := strings.CutPrefix(name, "-")
	name, value, hasValue := strings.Cut(name, "=")
	name, letters, _ := strings.Cut(name, ":")
	for _, w := range queryWords {
		if isOption && strings.HasPrefix(w.word, name) && strings.HasPrefix(name, w.shortest) {
			o = queryOption{word: w.word, letters: letters, oneDash: !twoDashes}
			if hasValue {
				o.value = []string{value}
			}
			break
		}
	}
	return o
}

// plainQueryArgs rewrites the options that query shares with HTCondor's tools as
// ordinary flags of one value each. It leaves other commands' arguments alone.
func plainQueryArgs(args []string) []string {
	if len(args) == 0 || args[0] != "query" {
		return args
	}
	plain, rest := []string{"query"}, args[1:]
	for len(rest) > 0 && rest[0] != "--" {
		o := parseQueryOption(rest[0])
		if o.word == "" {
			plain, rest = append(plain, rest[0]), rest[1:]
			continue
		}
		rest = append(o.value, rest[1:]...)
		flags, used := o.rewrite(rest)
		plain, rest = append(plain, flags...), rest[used:]
	}
	return append(plain, rest...)
}

// rewrite returns the option as flags, and how many of the words after it belong to it.
func (o queryOption) rewrite(words []string) (flags []string, used int) {
	switch o.word {
	case "af", "autoformat":
		flags = []string{"--" + autoformatLetters + "=" + o.letters}
		used = len(o.value)
		for used < len(words) && !o.endsList(words[used]) {
			used++
		}
		if used == 0 {
			return []string{"--af="}, 0
		}
		return append(flags, flagForEach("af", words[:used])...), used
	case "long":
		if o.letters != "" {
			return []string{"--format=" + o.letters}, 0
		}
		return []string{"--format=long"}, 0
	case "json", "jsonl", "xml":
		return []string{"--format=" + o.word}, 0
	case "ads", "jobads", "file":
		return nil, 0 // the next word is a FILE anyway
	case "skip-bad":
		return append([]string{"--skip-bad"}, flagForEach("skip-bad", o.value)...), len(o.value)
	}
	flag := o.word
	switch {
	case len(words) == 0:
		return []string{"--" + flag}, 0 // which is then reported as lacking its value
	case flag == "printf", flag == "format" && o.isPrintf(words[0]):
		used = min(2, len(words))
		return flagForEach("printf", words[:used]), used
	case flag == "match":
		flag = "limit"
	}
	return flagForEach(flag, words[:1]), 1
}

func flagForEach(flag string, values []string) (flags []string) {
	for _, value := range values {
		flags = append(flags, "--"+flag+"="+value)
	}
	return flags
}

// isPrintf tells HTCondor's -format FMT EXPR from our --format json.
func (o queryOption) isPrintf(word string) bool {
	_, err := classad.ParseFormat(word)
	return err != nil && (o.oneDash || strings.ContainsAny(word, `%\`))
}

var oneDashWord = regexp.MustCompile(`^-[a-z][a-z-]*(:.*)?$`)

// endsList reports whether arg is an option or standard input, and not one more
// expression for --af, such as -Rank. After HTCondor's own -af, a word such as
// -wide is taken for an option that we lack, and not printed as a column.
func (o queryOption) endsList(arg string) bool {
	return strings.HasPrefix(arg, "--") || arg == "-" || arg == "-h" || parseQueryOption(arg).word != "" ||
		o.oneDash && oneDashWord.MatchString(arg)
}
