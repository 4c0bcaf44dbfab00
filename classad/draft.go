package classad

import (
	"fmt"
	"slices"
)

// A draft is the ad that a Reader is reading, or has just read. Its values are
// in its fields.
type draft struct {
	line   int
	column int // of the mark that opens it, from 0
	offset int64
	open   bool // its end has yet to be consumed

	detached []Attr  // its first attributes, if their fields have been forgotten
	fields   []int32 // the rest
	lines    []int   // of them all
	tally    tally
	hash     uint64 // of the names
	shape    *shape // once the ad is whole; lines are then in its order

	loneName Name // the previous ad's name, if it had only one
}

func (d *draft) begin(line int, offset int64) {
	d.line, d.offset, d.open = line, offset, true
	d.detached, d.fields, d.lines = nil, d.fields[:0], d.lines[:0]
	d.tally, d.hash = tally{}, 0
}

// add appends the field with the given number, whose member begins on line.
func (d *draft) add(id int32, f *field, line int) {
	d.fields = append(d.fields, id)
	d.lines = append(d.lines, line+int(f.lead))
	d.tally.tokens += f.tally.tokens
	d.tally.names += 1 + f.tally.names
	d.hash = d.hash*31 + uint64(f.hash)
}

// detach copies the draft's attributes out of their fields.
func (d *draft) detach(fs *fields) {
	for _, id := range d.fields {
		d.detached = append(d.detached, Attr{fs.all[id].name, fs.all[id].value})
	}
	d.fields = d.fields[:0]
}

// lineOf returns the line of the named attribute, else the ad's.
func (d *draft) lineOf(name Name) int {
	if d.shape != nil {
		if i := d.shape.find(name); i >= 0 && i < len(d.lines) {
			return d.lines[i]
		}
	}
	return d.line
}

const maxShapeBytes = 8 << 20

// finish turns the draft into an ad.
func (r *Reader) finish() (*Ad, error) {
	r.checkSpacing()
	d := &r.draft
	d.shape = r.draftShape()
	switch {
	case d.shape == nil:
		return r.finishAlone()
	case r.keepsAll && len(d.fields) <= maxStored:
		return r.finishInStore(), nil
	}
	values := make([]Expr, len(d.fields))
	for i, id := range d.fields {
		values[i].set(r.fields.all[id].value)
	}
	return made(Ad{shape: d.shape, values: values}), nil
}

// finishInStore makes an ad that keeps its values with those of its neighbours.
func (r *Reader) finishInStore() *Ad {
	d := &r.draft
	r.store.reserve(len(d.fields), d.offset)
	places := make([]uint16, len(d.fields))
	for i, id := range d.fields {
		f := r.fields.all[id]
		if f.storedIn != r.store.serial {
			f.storedIn, f.place = r.store.serial, r.store.place(f.value)
		}
		places[i] = f.place
	}
	return made(Ad{shape: d.shape, values: r.store.values, places: places})
}

// draftShape returns the draft's shape, which is a recent ad's if that had the
// same names, or nil if a name repeats or has been detached.
func (r *Reader) draftShape() *shape {
	d, all := &r.draft, r.fields.all
	if d.detached != nil {
		return nil
	}
	s := r.shapes.entries[d.hash]
	sameName := func(n Name, id int32) bool { return n.data == all[id].name.data }
	if s != nil && slices.EqualFunc(s.names, d.fields, sameName) {
		return s
	}
	s = newShape(len(d.fields))
	for _, id := range d.fields {
		if _, added := s.add(all[id].name); !added {
			return nil
		}
	}
	r.shapes.put(d.hash, s, int(r.window.consumed-d.offset), maxShapeBytes)
	return s
}

// A repeat is an attribute that was set again.
type repeat struct {
	name          Name
	line, earlier int
}

// finishAlone makes an ad that shares no shape. Where a name repeats, the last value wins.
func (r *Reader) finishAlone() (*Ad, error) {
	d := &r.draft
	d.detach(&r.fields)
	attrs := d.detached
	d.detached = nil
	ad := made(Ad{shape: newShape(len(attrs)), values: make([]Expr, len(attrs))})
	var repeats []repeat
	for from, attr := range attrs {
		to, added := ad.shape.add(attr.Name)
		if !added {
			repeats = append(repeats, repeat{attr.Name, d.lines[from], d.lines[to]})
		}
		ad.values[to], d.lines[to] = attr.Expr, d.lines[from]
	}
	ad.values, d.shape = ad.values[:len(ad.shape.names)], ad.shape
	if r.Format == Long && len(repeats) > 1 && slices.ContainsFunc(repeats, repeat.isIdentity) {
		return nil, &SyntaxError{Position: Position{File: r.file, Line: repeats[0].line}, Message: fmt.Sprintf(
			"two ads have run together: %s and %d more attributes come again; put a blank line between the ads",
			excerpt(repeats[0].name.String()), len(repeats)-1)}
	}
	for _, again := range repeats {
		r.warn(Position{File: r.file, Line: again.line}, "attribute %s is repeated, and replaces the one on line %d",
			excerpt(again.name.String()), again.earlier)
	}
	return ad, nil
}

// isIdentity reports whether the attribute says which slot or job an ad is about.
func (again repeat) isIdentity() bool {
	return slices.Contains([]string{"name", "globaljobid", "procid"}, again.name.Lower())
}

// checkSpacing notices a file that has gained a blank line after every line.
func (r *Reader) checkSpacing() {
	d := &r.draft
	var lone Name
	if r.Format == Long && len(d.fields) == 1 && d.detached == nil {
		lone = r.fields.all[d.fields[0]].name
	}
	if lone.data != nil && d.loneName.data != nil && !lone.Equal(d.loneName) {
		r.warn(r.Position(), "this attribute and the one before are each a whole ad: a blank line ends an ad")
	}
	d.loneName = lone
}
