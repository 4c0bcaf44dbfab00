package pcre

import (
	"io"
	"iter"
	"math"
	"strings"
	"sync"
	"time"
	"unicode/utf8"

	"github.com/dlclark/regexp2/v2"
)

const (
	// visitsPerStep is how many pairs of a node and a byte one step buys from
	// Go's regexp.
	visitsPerStep = 16
	// regexp2 counts no steps, so its time is charged instead. The timeout is
	// worth five million steps.
	timePerStep = 200 * time.Nanosecond
	timeout     = time.Second
	// maxBacktrackStack is in words.
	maxBacktrackStack = 1 << 20
)

// Match reports whether the pattern occurs in s.
func (re *Regexp) Match(m Meter, s string) (bool, error) {
	switch {
	case !re.isLinearFor(s):
		text, err := runesOf(m, s)
		if err != nil {
			return false, err
		}
		spans, err := backtrack(m, re.exact, text, 0)
		return spans != nil, err
	case !m.Charge(1+product(re.size, len(s))/visitsPerStep, 0):
		return false, ErrBudget
	case isASCII(s):
		return re.linear.MatchString(s), nil
	}
	r := readers.Get().(*reader)
	*r = reader{rest: s}
	matched := re.linear.MatchReader(r)
	*r = reader{}
	readers.Put(r)
	return matched, nil
}

func (re *Regexp) isLinearFor(s string) bool {
	return re.linear != nil && (!re.mindsNewline || !strings.HasSuffix(s, "\n"))
}

func isASCII(s string) bool {
	for i := range len(s) {
		if s[i] >= utf8.RuneSelf {
			return false
		}
	}
	return true
}

// All returns the matches in s as Perl's /g finds them. Each is the start and
// end of the match and then of each group, with -1 for a group that is unset.
// An error ends the sequence.
func (re *Regexp) All(m Meter, s string) iter.Seq2[[]int, error] {
	return func(yield func([]int, error) bool) {
		search := search{re: re, meter: m, subject: s}
		for at, afterEmpty := 0, false; at <= len(s); {
			spans, err := search.from(at, afterEmpty)
			switch {
			case err != nil:
				yield(nil, err)
				return
			case spans == nil && afterEmpty:
				at, afterEmpty = at+1, false
			case spans == nil || !yield(spans, nil):
				return
			default:
				at, afterEmpty = spans[1], spans[0] == spans[1]
			}
		}
	}
}

// A search finds successive matches in one subject.
type search struct {
	re      *Regexp
	meter   Meter
	subject string
	runes   []rune // made when regexp2 first needs them
}

// from returns the first match at or after the given position, or nil. After an
// empty match, only a longer one in the same place will do.
func (s *search) from(at int, afterEmpty bool) (spans []int, err error) {
	if !afterEmpty && !s.re.repeatsEmpty && s.re.isLinearFor(s.subject) {
		return s.linearFrom(at)
	}
	if s.runes == nil {
		if s.runes, err = runesOf(s.meter, s.subject); err != nil {
			return nil, err
		}
	}
	return backtrack(s.meter, choose(afterEmpty, s.re.nonEmpty, s.re.exact), s.runes, at)
}

// linearFrom feeds the engine a byte at a time, since a search may read far
// past its match, and many such searches would take quadratic time unpaid.
func (s *search) linearFrom(at int) (spans []int, err error) {
	const bytesPerGroup = 16 // in each of the engine's threads
	engine, skipped := s.re.linear, 0
	if at == 0 {
		if !s.meter.Charge(0, product(s.re.size, s.re.groups*bytesPerGroup)) {
			return nil, ErrBudget
		}
	} else {
		if engine, err = s.re.resumed(); err != nil {
			return nil, ErrUnsupported
		}
		skipped = at - 1
	}
	r := reader{rest: s.subject[skipped:], meter: s.meter, visits: product(s.re.size, 1+s.re.groups/8)}
	spans = engine.FindReaderSubmatchIndex(&r)
	if !r.settle() {
		return nil, ErrBudget
	}
	if at > 0 && spans != nil {
		spans = spans[2:]
	}
	for i, position := range spans {
		if position >= 0 {
			spans[i] += skipped
		}
	}
	return spans, nil
}

// A reader presents each byte as a rune of width 1, and charges as it goes.
type reader struct {
	rest   string
	meter  Meter
	visits int // the price of a byte; 0 if paid already
	unpaid int
}

var readers = sync.Pool{New: func() any { return new(reader) }}

func (r *reader) ReadRune() (c rune, size int, err error) {
	const maxUnpaid = 64 * visitsPerStep
	if r.unpaid += r.visits; r.rest == "" || r.unpaid > maxUnpaid && !r.settle() {
		return 0, 0, io.EOF
	}
	c, r.rest = runeOf(r.rest[0]), r.rest[1:]
	return c, 1, nil
}

func (r *reader) settle() bool {
	steps := 1 + r.unpaid/visitsPerStep
	r.unpaid = 0
	return r.meter.Charge(steps, 0)
}

func runesOf(m Meter, s string) ([]rune, error) {
	if !m.Charge(1+len(s)/visitsPerStep, product(len(s), 4)) {
		return nil, ErrBudget
	}
	runes := make([]rune, len(s))
	for i := range runes {
		runes[i] = runeOf(s[i])
	}
	return runes, nil
}

func compileBacktracking(pattern string) func() (*regexp2.Regexp, error) {
	return sync.OnceValues(func() (*regexp2.Regexp, error) {
		engine, err := regexp2.Compile(pattern, regexp2.OptionMaxBacktrackingStackSize(maxBacktrackStack))
		if err == nil {
			engine.MatchTimeout = timeout
		}
		return engine, err
	})
}

// backtrack returns the first match at or after the given position, or nil.
func backtrack(m Meter, compiled func() (*regexp2.Regexp, error), text []rune, at int) (spans []int, err error) {
	engine, err := compiled()
	if err != nil {
		return nil, ErrUnsupported
	}
	start := time.Now()
	err = engine.FindRunesMatches(text, at, func(match regexp2.MatchView) bool {
		spans = make([]int, 0, 2*match.GroupCount())
		for group := range match.GroupCount() {
			if index, length, ok := match.GroupRange(group); ok {
				spans = append(spans, index, index+length)
			} else {
				spans = append(spans, -1, -1)
			}
		}
		return false
	})
	// A search that ran out of time or of stack has spent the whole budget.
	steps := choose(err == nil, 1+int(time.Since(start)/timePerStep), math.MaxInt)
	if !m.Charge(steps, 0) || err != nil {
		return nil, ErrBudget
	}
	return spans, nil
}
