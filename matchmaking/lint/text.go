package lint

import (
	"errors"
	"io/fs"
	"slices"
	"strings"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/matchmaking/config"
)

const longestShown = 120

// show returns the text of x for a message, with "..." for operands that make
// it too long.
func show(x classad.Expr) string {
	x = x.WithParens(0)
	if text, ok := short(x, longestShown); ok {
		return text
	}
	if s, ok := text(x); ok {
		return quote(s)
	}
	const omitted = "..."
	args := slices.Collect(x.Args())
	for i, arg := range args {
		if _, ok := short(arg, longestShown/len(args)); !ok {
			args[i] = classad.Ref(classad.NewName(omitted)).WithParens(arg.Parens())
		}
	}
	if text, ok := short(x.WithArgs(args...), 2*longestShown); ok {
		return strings.ReplaceAll(text, "'"+omitted+"'", omitted)
	}
	return omitted
}

func short(x classad.Expr, limit int) (string, bool) {
	if x.Height() >= limit {
		return "", false
	}
	text, err := classad.Printer{MaxBytes: limit}.Append(nil, x)
	return string(text), err == nil
}

// clip shortens text from the input for a message.
func clip(s string) string {
	if len(s) <= longestShown {
		return s
	}
	return strings.ToValidUTF8(s[:longestShown], "") + "..."
}

// quote returns s as a ClassAd string.
func quote(s string) string { return classad.String(clip(s)).String() }

// splitAdvice parts another package's message into the cause and the fix, which
// follows its last semicolon if it has one.
func splitAdvice(message, fallback string) (cause, fix string) {
	i := strings.LastIndex(message, "; ")
	if i < 0 || strings.Count(message[i:], `"`)%2 == 1 {
		return message, fallback
	}
	return message[:i], message[i+2:]
}

// isRefusal reports whether err leaves open whether the input is right.
func isRefusal(err error) bool {
	_, unreadable := errors.AsType[*fs.PathError](err)
	return unreadable || errors.Is(err, classad.ErrLimit) || errors.Is(err, config.ErrCommand)
}

// isWordRune reports whether r can be part of a name.
func isWordRune(r rune) bool {
	return 'a' <= r && r <= 'z' || 'A' <= r && r <= 'Z' || '0' <= r && r <= '9' || r == '_'
}

// wordSet returns the words of a list, in lower case.
func wordSet(list string) map[string]bool {
	set := map[string]bool{}
	for word := range strings.FieldsSeq(strings.ToLower(list)) {
		set[word] = true
	}
	return set
}
