// Package pcre matches bytes against patterns in PCRE2's syntax, as HTCondor
// does.
//
// A pattern is parsed into a tree and compiled into a program, which a
// backtracking matcher follows. All work is counted and charged to a [Meter], so
// the same search always costs the same. No library for Go counts its steps.
//
// The matcher remembers the choices that failed, so a pattern such as ^(a+)+$
// takes time in proportion to its subject. Only a reference to a group, or a
// loop inside a lookaround or an atomic group, can make a search run away.
package pcre

import (
	"errors"
	"strings"

	"github.com/classads-go/classads/internal/byteset"
)

// Flags change the meaning of a pattern.
type Flags uint8

// The flags, in the order of flagLetters.
const (
	Caseless Flags = 1 << iota
	Multiline
	DotAll
	Extended
	noAutoCapture
	Ungreedy
)

const flagLetters = "imsxnU"

// ParseFlags reads the letters i, m, s and x, and ignores any others.
func ParseFlags(letters string) (flags Flags) {
	for i := range len(letters) {
		if bit := strings.IndexByte(flagLetters[:4], letters[i]); bit >= 0 {
			flags |= 1 << bit
		}
	}
	return flags
}

// A Meter pays for work in advance, and reports false once it cannot.
type Meter interface {
	Charge(steps, bytes int) bool
}

var (
	// ErrMalformed means that PCRE would refuse the pattern too.
	ErrMalformed = errors.New("malformed pattern")
	// ErrUnsupported means that a pattern is beyond this package, whether or not
	// PCRE could read it.
	ErrUnsupported = errors.New("unsupported pattern")
	// ErrBudget means that the Meter refused a charge.
	ErrBudget = errors.New("budget spent")
)

// maxSize bounds a pattern's bytes, and its nodes with repeats written out.
// PCRE2 refuses patterns from about a quarter of this.
const maxSize = 1 << 17

// A Regexp is a compiled pattern. It is safe to share between goroutines.
type Regexp struct {
	program []instruction
	size    int // in nodes
	groups  int
	slots   int // positions to keep: two for the match, two for each group, then others
	rows    int // of the memo

	first    byteset.Set // the bytes that a match can start with, unless it is empty
	shortest int
	anchored bool
}

// Compile compiles a pattern that comes from settings, where no budget applies.
func Compile(pattern string, flags Flags) (*Regexp, error) {
	if len(pattern) > maxSize {
		return nil, ErrUnsupported
	}
	re, err := compile(pattern, flags)
	if err != nil {
		return nil, err
	}
	return re, nil
}
