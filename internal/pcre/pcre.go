// Package pcre matches bytes against patterns in PCRE2's syntax, as HTCondor
// does.
//
// A pattern is parsed once and respelt for Go's regexp, which runs in linear
// time. Only what that cannot do goes to regexp2, which backtracks against a
// timer. What neither can do is refused. All work is charged to a [Meter].
package pcre

import (
	"errors"
	"regexp"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/dlclark/regexp2/v2"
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
	ungreedy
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
	// ErrUnsupported means that a pattern is beyond both engines, whether or not
	// PCRE could read it.
	ErrUnsupported = errors.New("unsupported pattern")
	// ErrBudget means that the Meter refused a charge.
	ErrBudget = errors.New("budget spent")
)

const (
	// maxSize bounds a pattern's bytes, and its nodes with repeats written out.
	// PCRE2 refuses patterns from about a quarter of this.
	maxSize = 1 << 17
	// stepsPerNode is the price of compiling.
	stepsPerNode = 4
	// maxCacheSize bounds the total weight of a Cache, to some tens of megabytes.
	maxCacheSize = 1 << 18
	entryWeight  = 16
)

// A Regexp is a compiled pattern. It is safe to share between goroutines.
type Regexp struct {
	size, groups int
	mindsNewline bool // linear is wrong if the subject ends in a newline
	repeatsEmpty bool // linear may be wrong about positions

	// linear is nil if Go's regexp cannot compile the pattern. The others are
	// compiled on first use.
	linear *regexp.Regexp
	// resumed skips one byte, which anchors may look back at, and then searches.
	resumed func() (*regexp.Regexp, error)
	exact   func() (*regexp2.Regexp, error)
	// nonEmpty matches at least one byte, just where the search starts.
	nonEmpty func() (*regexp2.Regexp, error)
}

func compile(pattern string, flags Flags) (*Regexp, error) {
	tree, groups, err := parse(pattern, flags)
	if err != nil {
		return nil, err
	}
	linear, exact := spell(tree, false), spell(tree, true)
	re := &Regexp{
		size:         tree.size,
		groups:       groups,
		mindsNewline: tree.has(mindsFinalNewline),
		repeatsEmpty: tree.has(repeatsEmpty),
		resumed: sync.OnceValues(func() (*regexp.Regexp, error) {
			return regexp.Compile(`\A(?s:..*?)(` + linear + `)`)
		}),
		exact:    compileBacktracking(exact),
		nonEmpty: compileBacktracking(`\G` + exact + `(?!\G)`),
	}
	if !tree.has(needsBacktracking) {
		re.linear, _ = regexp.Compile(linear) // a count over 1,000 is left to regexp2
	}
	return re, nil
}

// A Cache compiles patterns and remembers them, until it is full and starts
// afresh. The zero Cache is ready, and safe to share between goroutines.
type Cache struct {
	entries sync.Map // cacheKey to *Regexp or error
	weight  atomic.Int64
}

type cacheKey struct {
	pattern string
	flags   Flags
}

// Compile returns the compiled pattern. The charge is the same whether or not
// it was remembered, so that no result depends on what ran before.
func (c *Cache) Compile(m Meter, pattern string, flags Flags) (*Regexp, error) {
	if len(pattern) > maxSize {
		return nil, ErrUnsupported
	}
	if !m.Charge(stepsPerNode*len(pattern), 0) {
		return nil, ErrBudget
	}
	entry, ok := c.entries.Load(cacheKey{pattern, flags})
	if !ok {
		entry = c.add(strings.Clone(pattern), flags)
	}
	re, ok := entry.(*Regexp)
	switch {
	case !ok:
		return nil, entry.(error)
	case re.size > len(pattern) && !m.Charge(stepsPerNode*(re.size-len(pattern)), 0):
		return nil, ErrBudget
	}
	return re, nil
}

func (c *Cache) add(pattern string, flags Flags) (entry any) {
	weight := int64(entryWeight + len(pattern))
	if re, err := compile(pattern, flags); err != nil {
		entry = err
	} else {
		entry, weight = re, max(weight, int64(entryWeight+re.size))
	}
	if c.weight.Add(weight) > maxCacheSize {
		c.entries.Clear()
		c.weight.Store(weight)
	}
	c.entries.Store(cacheKey{pattern, flags}, entry)
	return entry
}
