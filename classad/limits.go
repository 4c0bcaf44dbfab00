package classad

import (
	"cmp"
	"errors"
	"fmt"
)

// Limits bound what parsing and reading accept. A field left at zero has the
// default in its comment.
type Limits struct {
	Attributes   int // in one ad: 1,048,576
	AdBytes      int // the text of one ad in a file: 64 MiB
	LineBytes    int // one line of the long format, or one string: 16 MiB
	ListElements int // in one list or call: 1,048,576
	Nesting      int // brackets, prefix operators and conditionals inside one another: 1,000
	Height       int // levels of an expression's tree, such as the terms of an || chain: 200,000
	Tokens       int // names, literals and symbols in one expression: 5,000,000
	AdTokens     int // in all the values of one ad in a file: 5,000,000, or Tokens if that is more

	// Names is the most names in one expression, or in all of one ad in a file:
	// 1,048,576, or Attributes if that is more. An attribute of a nested ad counts as four.
	Names int
}

// ErrLimit is wrapped by every error that reports a limit.
var ErrLimit = errors.New("limit exceeded")

func (l Limits) withDefaults() Limits {
	const defaultTokens, defaultAttributes = 5_000_000, 1 << 20
	return Limits{
		Attributes:   cmp.Or(l.Attributes, defaultAttributes),
		AdBytes:      cmp.Or(l.AdBytes, 64<<20),
		LineBytes:    cmp.Or(l.LineBytes, 16<<20),
		ListElements: cmp.Or(l.ListElements, 1<<20),
		Nesting:      cmp.Or(l.Nesting, 1000),
		Height:       min(cmp.Or(l.Height, 200_000), maxHeight-1),
		Tokens:       cmp.Or(l.Tokens, defaultTokens),
		AdTokens:     cmp.Or(l.AdTokens, max(l.Tokens, defaultTokens)),
		Names:        cmp.Or(l.Names, max(l.Attributes, defaultAttributes)),
	}
}

// limitFault reports input at offset that is past a limit on what.
func limitFault(offset, limit int, what string) *fault {
	return &fault{offset: offset, message: fmt.Sprintf("over the limit of %d %s", limit, what), cause: ErrLimit}
}

// A tally counts the parts of a value or an ad. Names are limited apart from other
// tokens, because a new one takes twenty times the memory.
type tally struct{ tokens, names int }

const (
	namesLimited = "names in an ad or expression"

	// A nested ad may need a shape of its own for each attribute, and so each counts for more.
	namesPerNestedAttribute = 4
)
