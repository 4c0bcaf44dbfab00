package classad

import (
	"fmt"
	"slices"
)

// A draft is the ad that a Reader is reading, or has just read. Its values are
// in its fields.
type draft struct {
	line   int
	offset int64

	fields []int32
	lines  []int
	hash   uint64 // of the names
	shape  *shape // once the ad is whole; lines are then in its order

	loneName Name // the previous ad's name, if it had only one
}

func (d *draft) reset(line int, offset int64) {
	d.line, d.offset, d.hash = line, offset, 0
	d.fields = d.fields[:0]
	d.lines = d.lines[:0]
}

func (d *draft) add(field int32, hash uint32, line int) {
	d.fields = append(d.fields, field)
	d.lines = append(d.lines, line)
	d.hash = d.hash*31 + uint64(hash)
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

// A model is a recent ad, for later ads with the same names to be built on.
type model struct {
	shape  *shape
	values []Expr
}

const (
	maxModelBytes = 8 << 20
	// maxModelEdits keeps lookups in an ad that is built on a model fast.
	maxModelEdits = 8
)

// finish turns the draft into an ad.
func (r *Reader) finish() (*Ad, error) {
	d, all := &r.draft, r.fields.all
	r.checkSpacing()
	m := r.models.entries[d.hash]
	if m != nil && slices.EqualFunc(m.shape.names, d.fields, func(n Name, id int32) bool { return n.data == all[id].name.data }) {
		d.shape = m.shape
		return r.adLike(m), nil
	}
	d.shape = newShape(len(d.fields))
	for _, id := range d.fields {
		if _, added := d.shape.add(all[id].name); !added {
			return r.finishRepeats()
		}
	}
	m = &model{d.shape, r.draftValues()}
	r.models.put(d.hash, m, int(r.window.consumed-d.offset), maxModelBytes)
	return &Ad{shape: m.shape, values: m.values}, nil
}

func (r *Reader) draftValues() []Expr {
	values := make([]Expr, len(r.draft.fields))
	for i, id := range r.draft.fields {
		values[i].set(r.fields.all[id].value)
	}
	return values
}

// adLike returns the draft, which has the model's names. The jobs of one cluster
// differ in little, so such an ad is only its differences from the model.
func (r *Reader) adLike(m *model) *Ad {
	ids, all := r.draft.fields, r.fields.all
	var buf [maxModelEdits]int32
	changed := buf[:0]
	for i, id := range ids {
		if all[id].value.c == m.values[i].c {
			continue
		}
		if len(changed) == min(maxModelEdits, len(ids)/2) {
			m.values = r.draftValues()
			return &Ad{shape: m.shape, values: m.values}
		}
		changed = append(changed, id)
	}
	ad := &Ad{shape: m.shape, values: m.values, edits: make([]edit, len(changed))}
	for i, id := range changed {
		ad.edits[i].Attr = Attr{all[id].name, all[id].value}
		ad.edited |= editBit(all[id].name)
	}
	return ad
}

// A repeat is an attribute that was set again.
type repeat struct {
	name          Name
	line, earlier int
}

// finishRepeats is finish for a draft in which a name repeats: the last value wins.
func (r *Reader) finishRepeats() (*Ad, error) {
	d := &r.draft
	ad := &Ad{shape: newShape(len(d.fields)), values: make([]Expr, len(d.fields))}
	var repeats []repeat
	for from, id := range d.fields {
		f := r.fields.all[id]
		to, added := ad.shape.add(f.name)
		if !added {
			repeats = append(repeats, repeat{f.name, d.lines[from], d.lines[to]})
		}
		ad.values[to], d.lines[to] = f.value, d.lines[from]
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
	if r.Format == Long && len(d.fields) == 1 {
		lone = r.fields.all[d.fields[0]].name
	}
	if lone.data != nil && d.loneName.data != nil && !lone.Equal(d.loneName) {
		r.warn(r.Position(), "this attribute and the one before are each a whole ad: a blank line ends an ad")
	}
	d.loneName = lone
}
