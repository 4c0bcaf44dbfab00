// Package rawad reaches into ads for the matcher, in ways that are not safe enough for package
// classad's API.
package rawad

import (
	"slices"
	"unsafe"

	"github.com/classads-go/classads/classad"
)

// A layout is an Ad as classad/ad.go lays it out.
type layout struct {
	shape   unsafe.Pointer
	values  []classad.Expr
	places  []uint16
	indexed uint64
	edits   []classad.Attr
	self    *classad.Ad
}

func layoutOf(ad *classad.Ad) *layout { return (*layout)(unsafe.Pointer(ad)) }

// maxEdits bounds the edits that a lookup has to go through.
const maxEdits = 48

// An Overlay has the memory for one changed copy of an ad at a time. The matcher tries several for
// each job and keeps almost none, so this makes a cycle a tenth faster. The copy is overwritten by
// the next, and so must go through [Keep] before it can reach a user. The zero Overlay is ready for use.
type Overlay struct{ ad classad.Ad }

// overlaid is never read. Its address marks the ad of an Overlay.
var overlaid classad.Ad

// With is base.With, but the result lasts only until the next call. If the Overlay is nil, it is
// an ad like any other.
func (o *Overlay) With(base *classad.Ad, attrs []classad.Attr) *classad.Ad {
	if o == nil || base == nil || len(layoutOf(base).edits)+len(attrs) > maxEdits {
		return base.With(attrs...)
	}
	ad := layoutOf(&o.ad)
	edits := ad.edits[:0]
	*ad = *layoutOf(base)
	edits = append(edits, ad.edits...)
	for _, attr := range attrs {
		at, bit := -1, uint64(1)<<(attr.Name.Hash()%64)
		if ad.indexed&bit == 0 {
			at = slices.IndexFunc(edits, func(e classad.Attr) bool { return e.Name.Equal(attr.Name) })
		}
		if at >= 0 {
			edits[at].Expr = attr.Expr
		} else {
			edits = append(edits, attr)
		}
		ad.indexed &^= bit
	}
	ad.edits, ad.self = edits, &overlaid
	return &o.ad
}

// Keep returns an ad that is equal to the given one and never changes: a copy, if that is an
// Overlay's.
func Keep(ad *classad.Ad) *classad.Ad {
	if ad == nil || layoutOf(ad).self != &overlaid {
		return ad
	}
	return ad.With()
}

// SharesNames reports whether two ads can be seen at once to have the same names, spelt alike. Most
// ads that one Reader has read can.
func SharesNames(a, b *classad.Ad) bool {
	if a == nil || b == nil || layoutOf(a).shape != layoutOf(b).shape {
		return false
	}
	return slices.EqualFunc(layoutOf(a).edits, layoutOf(b).edits, func(x, y classad.Attr) bool {
		_, inA := a.Get(x.Name) // an edit may be a removal
		_, inB := b.Get(x.Name)
		return inA == inB && x.Name.String() == y.Name.String()
	})
}
