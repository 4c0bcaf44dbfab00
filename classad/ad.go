package classad

import (
	"iter"
	"math"
	"slices"

	"github.com/classads-go/classads/internal/ascii"
)

// An Ad is a set of named expressions, in the order they were given. Ads never
// change, and are safe to share between goroutines. A nil *Ad is an empty ad.
type Ad struct {
	// Package internal/rawad knows this layout, and nameBit.
	shape  *shape
	values []Expr
	places []uint16 // where each of the shape's names has its value; nil if they are in order

	// indexed has the nameBit of every name that the shape's index alone can answer for.
	indexed uint64

	// edits overlay the attributes above, so that a changed copy of a large ad
	// costs only its changes. Each name appears at most once.
	edits []edit

	// self is the address at which this package made the ad. Anyone may hold that
	// address, so the ad there is never overwritten: see fill.
	self *Ad
}

// made returns an ad, at an address of its own.
func made(ad Ad) *Ad {
	ad.self = &ad
	if ad.shape != nil && ad.shape.large == nil && len(ad.edits) == 0 {
		ad.indexed = math.MaxUint64
	}
	return &ad
}

// An Attr is an attribute: a name and its expression.
type Attr struct {
	Name Name
	Expr Expr
}

// An edit sets an attribute or, if its expression is tombstone, removes it.
type edit Attr

var tombstone = Expr{c: cell{head: tombstoneHead}}

func (e *edit) removed() bool { return e.Expr.c.head == tombstoneHead }

func (e *edit) found() (x Expr, ok bool) {
	if e.removed() {
		return Expr{}, false
	}
	return e.Expr, true
}

// maxEdits bounds the scan in Get; past it, the edits are folded in.
const maxEdits = 48

func nameBit(hash uint32) uint64 { return 1 << (hash % 64) }

// NewAd returns an ad of the given attributes. Where a name repeats, the last
// expression wins.
func NewAd(attrs ...Attr) *Ad {
	ad := made(Ad{shape: newShape(len(attrs)), values: make([]Expr, 0, len(attrs))})
	for _, attr := range attrs {
		if i, added := ad.shape.add(attr.Name); added {
			ad.values = append(ad.values, attr.Expr)
		} else {
			ad.values[i] = attr.Expr
		}
	}
	return ad
}

// Lookup returns the named attribute's expression, ignoring case. To look one
// name up many times, [Ad.Get] is faster.
func (a *Ad) Lookup(name string) (x Expr, ok bool) {
	if a == nil {
		return Expr{}, false
	}
	var buf [foldBufferSize]byte
	folded := ascii.AppendLower(buf[:0], name)
	for _, e := range a.edits {
		if e.Name.Lower() == string(folded) {
			return e.found()
		}
	}
	if a.shape == nil {
		return Expr{}, false
	}
	return a.valueAt(a.shape.findFolded(folded))
}

// Get returns the named attribute's expression.
func (a *Ad) Get(name Name) (x Expr, ok bool) {
	// A third of all evaluation is spent here, so the usual case makes no call.
	if a == nil || name.data == nil || a.indexed&nameBit(name.data.hash) == 0 {
		return a.getAny(name)
	}
	s, hash := a.shape, name.data.hash
	entry := s.index[scaleHash(hash, len(s.index))]
	if entry == 0 {
		return Expr{}, false
	}
	if position := int(entry&s.mask) - 1; s.names[position].Key() == name.data.key {
		return *a.base(position), true
	}
	return a.valueAt(s.positionIn(s.probe(hash, name.data.key)))
}

func (a *Ad) getAny(name Name) (x Expr, ok bool) {
	if a == nil {
		return Expr{}, false
	}
	if e := a.findEdit(name.Hash(), name.Key()); e != nil {
		return e.found()
	}
	return a.valueAt(a.findBase(name))
}

func (a *Ad) valueAt(i int) (Expr, bool) {
	if i < 0 {
		return Expr{}, false
	}
	return *a.base(i), true
}

// base returns the value at a position of the shape, whatever the edits say.
func (a *Ad) base(position int) *Expr {
	if a.places != nil {
		position = int(a.places[position])
	}
	return &a.values[position]
}

func (a *Ad) baseNames() []Name {
	if a.shape == nil {
		return nil
	}
	return a.shape.names
}

func (a *Ad) findBase(name Name) int {
	if a.shape == nil {
		return -1
	}
	return a.shape.find(name)
}

func (a *Ad) findEdit(hash uint32, key NameKey) *edit {
	if a.indexed&nameBit(hash) == 0 {
		for i := range a.edits {
			if e := &a.edits[i]; e.Name.Key() == key {
				return e
			}
		}
	}
	return nil
}

// Len returns the number of attributes.
func (a *Ad) Len() int {
	if a == nil {
		return 0
	}
	n := len(a.baseNames())
	for _, e := range a.edits {
		inBase := a.findBase(e.Name) >= 0
		switch {
		case inBase && e.removed():
			n--
		case !inBase && !e.removed():
			n++
		}
	}
	return n
}

// All returns the attributes, in order.
func (a *Ad) All() iter.Seq2[Name, Expr] {
	return func(yield func(Name, Expr) bool) {
		if a == nil {
			return
		}
		for i, name := range a.baseNames() {
			x, present := *a.base(i), true
			if len(a.edits) > 0 {
				if later := a.findEdit(name.Hash(), name.Key()); later != nil {
					x, present = later.found()
				}
			}
			if present && !yield(name, x) {
				return
			}
		}
		for _, e := range a.edits {
			if !e.removed() && a.findBase(e.Name) < 0 && !yield(e.Name, e.Expr) {
				return
			}
		}
	}
}

// With returns a copy of the ad in which the given attributes are set. An
// attribute that is there already keeps its place and its spelling.
func (a *Ad) With(attrs ...Attr) *Ad {
	if len(attrs) > maxEdits {
		return NewAd(append(a.attrs(), attrs...)...)
	}
	b := a.editable(len(attrs))
	for _, attr := range attrs {
		b.apply(edit(attr))
	}
	return b
}

// Without returns a copy of the ad that lacks the named attributes.
func (a *Ad) Without(names ...Name) *Ad {
	if len(names) > maxEdits {
		gone := newShape(len(names))
		for _, name := range names {
			gone.add(name)
		}
		return NewAd(slices.DeleteFunc(a.attrs(), func(attr Attr) bool { return gone.find(attr.Name) >= 0 })...)
	}
	b := a.editable(len(names))
	for _, name := range names {
		if _, ok := b.Get(name); ok {
			b.apply(edit{name, tombstone})
		}
	}
	return b
}

// editable returns a private copy of the ad with room for n more edits.
func (a *Ad) editable(n int) *Ad {
	if a == nil {
		return made(Ad{})
	}
	if len(a.edits) > maxEdits {
		return NewAd(a.attrs()...)
	}
	b := made(*a)
	b.edits = append(make([]edit, 0, len(a.edits)+n), a.edits...)
	return b
}

func (a *Ad) apply(e edit) {
	if earlier := a.findEdit(e.Name.Hash(), e.Name.Key()); earlier != nil {
		earlier.Expr = e.Expr
		return
	}
	a.edits = append(a.edits, e)
	a.indexed &^= nameBit(e.Name.Hash())
}

func (a *Ad) attrs() []Attr {
	attrs := make([]Attr, 0, a.Len())
	for name, x := range a.All() {
		attrs = append(attrs, Attr{name, x})
	}
	return attrs
}

// Equal reports whether two ads have the same names, in any order and case,
// with equal expressions.
func (a *Ad) Equal(b *Ad) bool {
	if a == b {
		return true
	}
	if a.Len() != b.Len() {
		return false
	}
	for name, x := range a.All() {
		if y, ok := b.Get(name); !ok || !x.Equal(y) {
			return false
		}
	}
	return true
}
