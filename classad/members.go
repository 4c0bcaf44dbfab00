package classad

import "bytes"

// Ads in one file are much alike, and a Reader is fast by not parsing what it
// has seen. It expects the attribute that followed last time, with the same
// text; failing that, it looks the name and the value up; only then does it decode.

// memory is what a Reader keeps from the attributes that it has read.
type memory struct {
	first    field // stands before an ad's first attribute
	fields   map[string]*field
	literals table[string, Expr] // apart, so that unique strings do not push out the trees
	trees    table[string, Expr]
}

// Bounds on a memory.
const (
	maxFields         = 8192
	maxFieldBytes     = 4 << 10
	maxLiteralBytes   = 1 << 20
	maxTreeBytes      = 64 << 20
	treeBytesPerInput = 8 // a typical tree's size over its text's
)

// A field is one spelling of a name, and its latest member.
type field struct {
	next *field // what followed that member

	text   []byte // the whole member, or empty
	extent extent
	lead   int // line breaks before the name
	closes bool
	value  Expr

	name     Name
	spelling string
}

// readMembers reads the rest of an ad into the draft.
func (r *Reader) readMembers() error {
	w, limits := &r.window, &r.parser.limits
	for previous, closes := &r.memory.first, false; !closes; {
		line := w.line
		f := previous.next
		if f != nil && len(f.text) > 0 && bytes.HasPrefix(w.text(), f.text) {
			w.consume(f.extent)
			closes = f.closes
		} else {
			var err error
			if f, closes, err = r.readMember(f); err != nil {
				return err
			} else if f == nil {
				continue
			}
			previous.next = f
		}
		previous = f
		r.draft.add(f.name, f.value, line+f.lead)
		switch {
		case len(r.draft.names) > limits.Attributes:
			return limitFault(0, limits.Attributes, "attributes in an ad").at(r.AttrPosition(f.name))
		case w.consumed-r.draft.offset > int64(limits.AdBytes):
			return limitFault(0, limits.AdBytes, "bytes in an ad").at(r.AttrPosition(f.name))
		}
	}
	return nil
}

// readMember reads a member that is not a repeat. If it has an attribute, that
// is left in the field that is returned.
func (r *Reader) readMember(expected *field) (f *field, closes bool, err error) {
	var m member
	if err := r.scan(func(c *cursor) { m = r.syntax.member(c, len(r.draft.names)) }); err != nil {
		return nil, false, err
	}
	text := r.cursor.text[:r.cursor.at]
	if m.name == (span{}) {
		r.window.consume(measure(text))
		return nil, m.closes, nil
	}
	if f = expected; f == nil || f.spelling != string(m.name.of(text)) {
		if f, err = r.field(m.name); err != nil {
			return nil, false, err
		}
	}
	if f.value, err = r.value(m.value); err != nil {
		return nil, false, err
	}
	f.text, f.extent, f.lead, f.closes = f.text[:0], measure(text), measure(text[:m.name.from]).lines, m.closes
	if len(text) <= maxFieldBytes && !r.cursor.short {
		f.text = append(f.text, text...)
	}
	r.window.consume(f.extent)
	return f, m.closes, nil
}

// field returns the field for the name at s.
func (r *Reader) field(s span) (*field, error) {
	m, text := &r.memory, s.of(r.cursor.text)
	if f := m.fields[string(text)]; f != nil {
		return f, nil
	}
	f := &field{spelling: string(text)}
	var fault *fault
	if f.name, fault = r.syntax.name(&r.parser, f.spelling); fault != nil {
		return nil, r.refuse(fault, s.from)
	}
	if f.name.String() == "" {
		return nil, r.refuse(faultf(0, emptyName), s.from)
	}
	if m.fields == nil || len(m.fields) >= maxFields {
		m.fields, m.first.next = map[string]*field{}, nil
	}
	if len(text) <= maxFieldBytes {
		m.fields[f.spelling] = f
	}
	return f, nil
}

// value returns the expression at s.
func (r *Reader) value(s span) (Expr, error) {
	text := s.of(r.cursor.text)
	if n, ok := plainInteger(text); ok && r.Format != XML {
		return Int(n).Expr(), nil
	}
	m := &r.memory
	if x, ok := m.literals.entries[string(text)]; ok {
		return x, nil
	}
	if x, ok := m.trees.entries[string(text)]; ok {
		return x, nil
	}
	key := string(text)
	r.parser.fault, r.parser.doubt = nil, nil
	x, fault := r.syntax.value(&r.parser, key)
	if fault != nil {
		return Expr{}, r.refuse(fault, s.from)
	}
	if doubt := r.parser.doubt; doubt != nil {
		r.warn(r.positionAt(s.from+doubt.offset), "%s", doubt.message)
	}
	if x.Op() == OpLiteral {
		m.literals.put(key, x, len(key), maxLiteralBytes)
	} else {
		m.trees.put(key, x, treeBytesPerInput*len(key), maxTreeBytes)
	}
	return x, nil
}

// plainInteger decodes up to 18 digits with no sign and no needless zero.
func plainInteger(text []byte) (n int64, ok bool) {
	if len(text) == 0 || len(text) > 18 || text[0] == '0' && len(text) > 1 {
		return 0, false
	}
	for _, c := range text {
		if !isDigit(c) {
			return 0, false
		}
		n = n*10 + int64(c-'0')
	}
	return n, true
}
