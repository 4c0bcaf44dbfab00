package pcre

import (
	"iter"
	"slices"
	"strings"
	"sync"
)

// Match reports whether the pattern occurs in s.
func (re *Regexp) Match(meter Meter, s string) (bool, error) {
	m := re.newMatcher(meter, s)
	found, err := m.search(0, false)
	m.release()
	return found, err
}

// All returns the matches in s as Perl's /g finds them. Each is the start and
// end of the match and then of each group, with -1 for a group that is unset,
// and lasts until the next. An error ends the sequence.
func (re *Regexp) All(meter Meter, s string) iter.Seq2[[]int, error] {
	return func(yield func([]int, error) bool) {
		m := re.newMatcher(meter, s)
		defer m.release()
		spans := m.slots[:2*(re.groups+1)]
		for at, afterEmpty := 0, false; at <= len(s); {
			found, err := m.search(at, afterEmpty)
			switch {
			case err != nil:
				yield(nil, err)
				return
			case !found && afterEmpty:
				at, afterEmpty = at+1, false
			case !found || !yield(spans, nil):
				return
			default:
				at, afterEmpty = spans[1], spans[0] == spans[1]
			}
		}
	}
}

// The matcher counts work in units of one instruction or one retreat.
const (
	workPerStep  = 3
	bytesPerWork = 4   // in scanning or comparing text
	searchWork   = 8   // to set a search up
	maxUnpaid    = 256 // the work that is done between charges
	freeBytes    = 16 << 10
	frameBytes   = 48 // with room for the stack to grow
)

// A matcher searches one subject.
type matcher struct {
	*Regexp
	meter   Meter
	subject string

	origin     int  // where the search started
	afterEmpty bool // the match must start at origin, and must not end there
	slots      []int
	stack      []frame

	// memo has a bit for each choice at each position, set once the matcher has
	// been there. To be there again means that it failed, so no choice is tried
	// twice. Most searches end before it is worth clearing, and leave it empty.
	memo []uint64

	unpaid, searched int // work: since the last charge, and before it in this search
	paidBytes        int
	spent            bool // the meter refused a charge
}

// A frame is what to do on retreating to it: go on at address from each position
// in turn, from pos to last. If address is negative, it instead puts pos back
// into slot ^address.
type frame struct {
	address   int32
	pos, last int
}

var matchers = sync.Pool{New: func() any { return new(matcher) }}

func (re *Regexp) newMatcher(meter Meter, s string) *matcher {
	m := matchers.Get().(*matcher)
	m.Regexp, m.meter, m.subject = re, meter, s
	m.slots = slices.Grow(m.slots[:0], re.slots)[:re.slots]
	m.paidBytes, m.spent = freeBytes, false
	return m
}

func (m *matcher) release() {
	m.Regexp, m.meter, m.subject = nil, nil, ""
	if m.paidBytes == freeBytes { // a large stack or memo is left to the collector
		matchers.Put(m)
	}
}

// search looks for the first match from origin on, and leaves it in the slots.
func (m *matcher) search(origin int, afterEmpty bool) (found bool, err error) {
	m.origin, m.afterEmpty = origin, afterEmpty
	m.stack, m.memo = m.stack[:0], m.memo[:0]
	m.unpaid, m.searched = searchWork+len(m.slots)/bytesPerWork, 0
	for i := range m.slots {
		m.slots[i] = none
	}
	last := len(m.subject) - m.shortest
	if m.anchored || afterEmpty {
		last = min(last, origin)
	}
	for start := origin; !found && !m.spent; start++ {
		start = m.nextStart(start, last)
		if start > last {
			break
		}
		m.slots[0] = start
		m.slots[1], found = m.run(0, start)
	}
	if !m.pay(0) {
		return false, ErrBudget
	}
	return found, nil
}

// nextStart passes over the bytes that no match starts with.
func (m *matcher) nextStart(from, last int) int {
	if m.shortest == 0 {
		return from
	}
	at, first, s := from, &m.first, m.subject
	if in := &m.program[0]; in.action == doText && !in.caseless && from <= last {
		skipped := strings.IndexByte(s[from:last+1], in.text[0])
		at = choose(skipped < 0, last+1, from+skipped)
	}
	for at <= last && !first.Has(s[at]) {
		at++
	}
	m.unpaid += (at - from) / bytesPerWork
	return at
}

// pay charges for the work done so far, and for memory past the most yet held.
func (m *matcher) pay(memoWords int) bool {
	held := len(m.stack)*frameBytes + memoWords*8
	grown := max(held-m.paidBytes, 0)
	m.paidBytes += grown
	m.spent = m.spent || !m.meter.Charge((m.unpaid+workPerStep-1)/workPerStep, grown)
	m.searched, m.unpaid = sum(m.searched, m.unpaid), 0
	return !m.spent
}

// checkpoint pays, and starts the memo once that costs less than the search has.
func (m *matcher) checkpoint() bool {
	bits := product(m.rows, min(len(m.subject), unbounded)+1)
	words := (bits + 63) / 64
	if len(m.memo) > 0 || bits == unbounded || m.searched+m.unpaid < words {
		return m.pay(len(m.memo))
	}
	if m.pay(words) {
		m.memo = slices.Grow(m.memo, words)[:words]
		clear(m.memo)
	}
	return !m.spent
}

// remembers reports whether the memo applies to a choice at a position. It does
// not in a round that has matched nothing yet, which would end its loop.
func (m *matcher) remembers(in *instruction, pos int) bool {
	return len(m.memo) > 0 && in.row != none && (in.round == none || m.slots[in.round] < pos)
}

// visit marks a choice in the memo, and reports whether it is new.
func (m *matcher) visit(in *instruction, pos int) bool {
	i := uint(in.row)*uint(len(m.subject)+1) + uint(pos)
	word, bit := &m.memo[i/64], uint64(1)<<(i%64)
	isNew := *word&bit == 0
	*word |= bit
	return isNew
}
