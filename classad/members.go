package classad

import "bytes"

// Ads in one file are much alike, and a Reader is fast by not parsing what it
// has seen. It expects the attribute that followed last time, with the same
// text; failing that, it looks the name and the value up; only then does it decode.

// fields are the names that a Reader has met. They are known by number, so that
// reading a repeated attribute stores no pointer.
type fields struct {
	all        []*field // all[0] stands before an ad's first attribute
	bySpelling map[string]int32
	longBytes  int // of the members that were too long to remember, whose values the fields hold
}

const (
	maxFields     = 8192
	maxFieldBytes = 4 << 10
	maxLongBytes  = 32 << 20
)

// A field is one spelling of a name, and its latest member.
type field struct {
	text   []byte // the whole member, or empty
	extent extent
	lead   int32  // line breaks before the name
	head   int32  // bytes before the value
	next   int32  // the field that followed
	tally  tally  // of the value
	misses uint32 // how many values running have been new
	closes bool
	hash   uint32

	storedIn int    // the serial number of the store's run that has value, or 0
	place    uint16 // in that run

	name     Name
	value    Expr
	spelling string
}

func (f *field) set(value Expr, parts tally) {
	f.value.set(value)
	f.tally = parts
}

func newFields() fields { return fields{all: []*field{{}}, bySpelling: map[string]int32{}} }

// full reports whether the fields may hold too much, and should be forgotten.
func (fs *fields) full() bool { return len(fs.all) > maxFields || fs.longBytes > maxLongBytes }

// readMembers reads the rest of an ad into the draft.
func (r *Reader) readMembers() error {
	w, d, limits := &r.window, &r.draft, &r.parser.limits
	for previous := r.fields.all[0]; d.open; {
		line, id := w.line, previous.next
		f := r.fields.all[id]
		closes := f.closes
		if len(f.text) == 0 || !bytes.HasPrefix(w.text(), f.text) {
			var err error
			id, closes, err = r.readMember(id)
			if err != nil {
				return err
			}
			if id == 0 {
				d.open = !closes
				continue
			}
			f, previous.next = r.fields.all[id], id
		}
		w.consume(f.extent)
		d.add(id, f, line)
		previous, d.open = f, !closes
		switch {
		case len(d.lines) > limits.Attributes:
			return r.pastLimit(limits.Attributes, "attributes in an ad")
		case w.consumed-d.offset > int64(limits.AdBytes):
			return r.pastLimit(limits.AdBytes, "bytes in an ad")
		case d.tally.tokens > limits.AdTokens:
			return r.pastLimit(limits.AdTokens, "tokens in an ad")
		case d.tally.names > limits.Names:
			return r.pastLimit(limits.Names, namesLimited)
		case r.fields.full():
			d.detach(&r.fields)
			r.fields = newFields()
			previous = r.fields.all[0]
		}
	}
	return nil
}

// pastLimit refuses the draft for its latest attribute.
func (r *Reader) pastLimit(limit int, what string) error {
	return limitFault(0, limit, what).at(Position{File: r.file, Line: r.draft.lines[len(r.draft.lines)-1]})
}

// readMember reads a member that is not the expected one. It leaves an attribute
// unconsumed in the field that it returns; for anything else the field is 0.
func (r *Reader) readMember(expected int32) (id int32, closes bool, err error) {
	if r.Format == Long {
		if id, line, value := r.knownLine(expected); id != 0 {
			f := r.fields.all[id]
			if id != expected && bytes.Equal(f.text, line) {
				return id, false, nil
			}
			f.extent = extent{bytes: len(line), lines: 1}
			return id, false, r.update(f, line, value)
		}
	}
	var m member
	if err := r.scan(func(c *cursor) { m = r.syntax.member(c, len(r.draft.lines)) }); err != nil {
		return 0, false, err
	}
	text := r.cursor.text[:r.cursor.at]
	if m.name == (span{}) {
		r.window.consume(measure(text))
		return 0, m.closes, nil
	}
	id = expected
	if r.fields.all[id].spelling != string(m.name.of(text)) {
		id, err = r.field(m.name)
		if err != nil {
			return 0, false, err
		}
	}
	f := r.fields.all[id]
	if bytes.Equal(f.text, text) {
		return id, m.closes, nil
	}
	f.extent, f.closes = measure(text), m.closes
	f.lead, f.head = int32(measure(text[:m.name.from]).lines), int32(m.value.from)
	err = r.update(f, text, m.value)
	if r.cursor.short {
		f.text = f.text[:0] // it ends only because the file does
	}
	return id, m.closes, err
}

// update gives a field a new member.
func (r *Reader) update(f *field, text []byte, value span) error {
	f.text, f.storedIn = f.text[:0], 0
	if err := r.setValue(f, value); err != nil {
		return err
	}
	if len(text) <= maxFieldBytes {
		f.text = append(f.text, text...)
	} else {
		r.fields.longBytes += len(text)
	}
	return nil
}

// field returns the field for the name at s.
func (r *Reader) field(s span) (int32, error) {
	fs, text := &r.fields, s.of(r.window.text())
	if id, ok := fs.bySpelling[string(text)]; ok {
		return id, nil
	}
	spelling := string(text)
	r.parser.reset(0)
	name, fault := r.syntax.name(&r.parser, spelling)
	if fault == nil && name.String() == "" {
		fault = faultf(0, emptyName)
	}
	if fault != nil {
		return 0, r.refuse(fault, s.from)
	}
	id := int32(len(fs.all))
	fs.all = append(fs.all, &field{name: name, hash: name.Hash(), spelling: spelling})
	fs.bySpelling[spelling] = id
	return id, nil
}
