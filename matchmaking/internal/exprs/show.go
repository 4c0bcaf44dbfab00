package exprs

import (
	"slices"
	"strings"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/internal/words"
)

// longestShown is about how many bytes of a sentence one piece of input may take.
const longestShown = 120

const omitted = "..."

// Show returns the text of x for a sentence, without outer parentheses, and with
// "..." for the operands that make it too long.
func Show(x classad.Expr) string {
	x = x.WithParens(0)
	if text, ok := textWithin(x, longestShown); ok {
		return text
	}
	if s, ok := Text(x); ok {
		return Quote(s)
	}
	args := slices.Collect(x.Args())
	for i, arg := range args {
		if _, ok := textWithin(arg, max(longestShown/len(args), 1)); !ok {
			args[i] = classad.Ref(classad.NewName(omitted)).WithParens(arg.Parens())
		}
	}
	if text, ok := textWithin(x.WithArgs(args...), 2*longestShown); ok {
		return strings.ReplaceAll(text, "'"+omitted+"'", omitted)
	}
	return omitted
}

func textWithin(x classad.Expr, limit int) (string, bool) {
	if x.Height() >= limit {
		return "", false
	}
	text, err := classad.Printer{MaxBytes: limit}.Append(nil, x)
	return string(text), err == nil
}

// Quote returns s as a ClassAd string, shortened for a sentence.
func Quote(s string) string { return classad.String(words.Clip(s)).String() }
