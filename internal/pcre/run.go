package pcre

import (
	"slices"

	"github.com/classads-go/classads/internal/ascii"
)

// run follows the program from an address to a doSucceed, and returns where in
// the subject that is. If it fails, the stack and the slots are as they were.
func (m *matcher) run(address int32, pos int) (end int, ok bool) {
	floor, program, s := len(m.stack), m.program, m.subject
	for {
		m.unpaid++
		if m.unpaid > maxUnpaid && !m.checkpoint() {
			return 0, false
		}
		in, ok := &program[address], true
		address++
		switch in.action {
		case doSucceed:
			if !m.afterEmpty || pos > m.origin || int(address) < len(program) {
				return pos, true
			}
			ok = false
		case doFail:
			ok = false
		case doSet:
			ok = pos < len(s) && in.set.Has(s[pos])
			pos++
		case doSpan:
			pos, ok = m.span(in, address, pos)
		case doText:
			pos, ok = m.take(in, in.text, pos)
		case doBackref:
			ok = m.slots[in.slot] != none
			if ok {
				pos, ok = m.take(in, s[m.slots[in.slot]:m.slots[in.slot+1]], pos)
			}
		case doAnchor:
			ok = m.isAt(in.anchor, pos)
		case doJump:
			address = in.target
		case doBranch:
			address, ok = m.branch(in, pos)
		case doSave:
			m.save(in.slot, pos)
		case doClose:
			m.save(in.slot, m.slots[in.target])
			m.save(in.slot+1, pos)
		case doIfStuck:
			address = choose(m.slots[in.slot] == pos, in.target, address)
		case doIfUnset:
			address = choose(m.slots[in.slot] == none, in.target, address)
		case doTry:
			address, pos = m.try(in, address, pos)
			ok = !m.spent
		case doStepBack:
			farthest, nearest := max(pos-int(in.max), 0), pos-int(in.min)
			if farthest < nearest {
				m.stack = append(m.stack, frame{address, farthest + 1, nearest})
			}
			pos, ok = farthest, nearest >= 0
		case doArrive:
			ok = m.slots[in.slot] == pos
		}
		if !ok {
			address, pos, ok = m.retreat(floor)
		}
		if !ok {
			return 0, false
		}
	}
}

// retreat undoes the latest choice above floor, and returns its next way.
func (m *matcher) retreat(floor int) (address int32, pos int, ok bool) {
	for len(m.stack) > floor && !m.spent {
		m.unpaid++
		f := &m.stack[len(m.stack)-1]
		address, pos = f.address, f.pos
		switch {
		case address < 0:
			m.slots[^address] = pos
			m.stack = m.stack[:len(m.stack)-1]
			continue
		case pos > f.last:
			f.pos--
		case pos < f.last:
			f.pos++
		default:
			m.stack = m.stack[:len(m.stack)-1]
		}
		return address, pos, true
	}
	return 0, 0, false
}

func (m *matcher) save(slot int32, pos int) {
	m.stack = append(m.stack, frame{address: ^slot, pos: m.slots[slot]})
	m.slots[slot] = pos
}

// branch returns the first way of a choice, and keeps the others for later.
func (m *matcher) branch(in *instruction, pos int) (address int32, ok bool) {
	if m.remembers(in, pos) && !m.visit(in, pos) {
		return 0, false
	}
	ways := in.ways
	if index := in.index; index != nil {
		const lookupWork = 4
		if pos+index.length > len(m.subject) {
			return 0, false
		}
		m.unpaid += lookupWork + index.length/bytesPerWork
		ways = index.ways[prefixKey(m.subject[pos:pos+index.length])]
	}
	if len(ways) == 0 {
		return 0, false
	}
	m.unpaid += len(ways) / 2
	for _, way := range slices.Backward(ways[1:]) {
		m.stack = append(m.stack, frame{way, pos, pos})
	}
	return ways[0], true
}

// span takes the longest run, and keeps the shorter ones for going on at next.
func (m *matcher) span(in *instruction, next int32, pos int) (end int, ok bool) {
	s, least := m.subject, pos+int(in.min)
	if in.max != unbounded {
		if m.remembers(in, pos) && !m.visit(in, pos) {
			return 0, false
		}
		s = s[:min(len(s), pos+int(in.max))]
	}
	// An endless run has the same ways left wherever it began, so it can stop short
	// of any position that it has reached before.
	marks := in.max == unbounded && m.remembers(in, least)
	for end = pos; ; end++ {
		if marks && end >= least && !m.visit(in, end) {
			end--
			break
		}
		if end == len(s) || !in.set.Has(s[end]) {
			break
		}
	}
	m.unpaid += choose(marks, end-pos+1, 1+(end-pos)/bytesPerWork)
	if end > least {
		m.stack = append(m.stack, frame{next, end - 1, least})
	}
	return end, end >= least
}

func (m *matcher) take(in *instruction, text string, pos int) (end int, ok bool) {
	end = pos + len(text)
	if end > len(m.subject) {
		return 0, false
	}
	// Only the bytes that agree are paid for, so that a long text is cheap to rule out.
	here := m.subject[pos:end]
	for i := range len(here) {
		switch {
		case here[i] == text[i]:
		case in.caseless && ascii.Lower(here[i]) == ascii.Lower(text[i]):
		case in.action == doText && text[i] == anyInText && here[i] != '\n':
		default:
			m.unpaid += i / bytesPerWork
			return 0, false
		}
	}
	m.unpaid += len(text) / bytesPerWork
	return end, true
}

// try runs the body of a lookaround or an atomic group. If that works, its
// captures stand and its other ways are dropped.
func (m *matcher) try(in *instruction, body int32, pos int) (address int32, end int) {
	floor := len(m.stack)
	end, ok := m.run(body, pos)
	if !ok {
		return in.otherwise, pos
	}
	m.unpaid += len(m.stack) - floor
	saves := slices.DeleteFunc(m.stack[floor:], func(f frame) bool { return f.address >= 0 })
	m.stack = m.stack[:floor+len(saves)]
	return in.target, choose(in.consumes, end, pos)
}

func (m *matcher) isAt(a anchor, pos int) bool {
	s := m.subject
	switch a {
	case atStart:
		return pos == 0
	case atEnd:
		return pos == len(s)
	case atLastLineEnd:
		return pos == len(s) || s[pos:] == "\n"
	case atLineStart:
		return pos == 0 || pos < len(s) && s[pos-1] == '\n'
	case atLineEnd:
		return pos == len(s) || s[pos] == '\n'
	case atSearchOrigin:
		return pos == m.origin
	}
	before, after := pos > 0 && wordBytes.Has(s[pos-1]), pos < len(s) && wordBytes.Has(s[pos])
	return (before != after) == (a == atBoundary)
}
