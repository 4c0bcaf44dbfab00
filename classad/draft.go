package classad

import (
	"fmt"
	"slices"
)

// A draft is the ad that a Reader is reading, or has just read.
type draft struct {
	line   int
	offset int64

	names  []Name
	values []Expr
	lines  []int
	hash   uint64 // of names
	shape  *shape // once the ad is whole, unless a name repeats

	models   table[uint64, *model]
	loneName Name // the previous ad's, if it had only one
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

func (d *draft) reset(line int, offset int64) {
	d.line, d.offset, d.hash, d.shape = line, offset, 0, nil
	d.names, d.values, d.lines = d.names[:0], d.values[:0], d.lines[:0]
}

func (d *draft) add(name Name, value Expr, line int) {
	d.names, d.values, d.lines = append(d.names, name), append(d.values, value), append(d.lines, line)
	d.hash = d.hash*31 + uint64(name.Hash())
}

// lineOf returns the line of the last attribute with the name, else the ad's.
func (d *draft) lineOf(name Name) int {
	if d.shape != nil {
		if i := d.shape.find(name); i >= 0 {
			return d.lines[i]
		}
		return d.line
	}
	for i, other := range slices.Backward(d.names) {
		if other.Equal(name) {
			return d.lines[i]
		}
	}
	return d.line
}

// finish turns the draft into an ad.
func (r *Reader) finish() (*Ad, error) {
	d := &r.draft
	r.checkSpacing()
	m := d.models.entries[d.hash]
	if m != nil && slices.EqualFunc(m.shape.names, d.names, func(a, b Name) bool { return a.data == b.data }) {
		d.shape = m.shape
		return m.adOf(d.values), nil
	}
	s, err := r.shapeDraft()
	if err != nil {
		return nil, err
	}
	d.shape = s
	ad := &Ad{shape: s, values: slices.Clone(d.values)}
	if len(s.names) == len(d.names) {
		d.models.put(d.hash, &model{s, ad.values}, int(r.window.consumed-d.offset), maxModelBytes)
	}
	return ad, nil
}

// adOf returns an ad with the model's names and a copy of values. The jobs of
// one cluster differ in little, so such an ad is only the changes.
func (m *model) adOf(values []Expr) *Ad {
	var buf [maxModelEdits]int
	changed := buf[:0]
	for i := range values {
		if values[i].c == m.values[i].c {
			continue
		}
		if len(changed) == min(maxModelEdits, len(values)/2) {
			m.values = slices.Clone(values)
			return &Ad{shape: m.shape, values: m.values}
		}
		changed = append(changed, i)
	}
	ad := &Ad{shape: m.shape, values: m.values, edits: make([]edit, len(changed))}
	for j, i := range changed {
		ad.edits[j].Attr = Attr{m.shape.names[i], values[i]}
		ad.edited |= editBit(m.shape.names[i])
	}
	return ad
}

// A repeat is an attribute that was set again.
type repeat struct {
	name          Name
	line, earlier int
}

// shapeDraft returns the draft's shape, and leaves the draft's values and lines
// in step with it. Where a name repeats, the last value wins.
func (r *Reader) shapeDraft() (*shape, error) {
	d := &r.draft
	s := newShape(len(d.names))
	var repeats []repeat
	identityChanged := false
	for from, name := range d.names {
		to, added := s.add(name)
		if !added {
			repeats = append(repeats, repeat{name, d.lines[from], d.lines[to]})
			identityChanged = identityChanged || isIdentity(name) && !d.values[to].Equal(d.values[from])
		}
		d.values[to], d.lines[to] = d.values[from], d.lines[from]
	}
	d.values, d.lines = d.values[:len(s.names)], d.lines[:len(s.names)]
	if r.Format == Long && identityChanged && len(repeats) > 1 {
		return nil, &SyntaxError{Position: Position{File: r.file, Line: repeats[0].line}, Message: fmt.Sprintf(
			"two ads have run together: %s and %d more attributes come again; put a blank line between the ads",
			excerpt(repeats[0].name.String()), len(repeats)-1)}
	}
	for _, again := range repeats {
		r.warn(Position{File: r.file, Line: again.line}, "attribute %s is repeated, and replaces the one on line %d",
			excerpt(again.name.String()), again.earlier)
	}
	return s, nil
}

// isIdentity reports whether an attribute says which slot or job an ad is about.
func isIdentity(name Name) bool {
	return slices.Contains([]string{"name", "globaljobid", "clusterid", "procid"}, name.Lower())
}

// checkSpacing notices a file that has gained a blank line after every line.
func (r *Reader) checkSpacing() {
	d := &r.draft
	var lone Name
	if r.Format == Long && len(d.names) == 1 {
		lone = d.names[0]
	}
	if lone.data != nil && d.loneName.data != nil && !lone.Equal(d.loneName) {
		r.warn(r.Position(), "this attribute and the one before are each a whole ad: a blank line ends an ad")
	}
	d.loneName = lone
}
