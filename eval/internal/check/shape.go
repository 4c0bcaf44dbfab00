package check

import (
	"reflect"
	"strings"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/internal/gotype"
)

// kinds is a set of kinds of value. It leaves out undefined and error, which any
// part may give.
type kinds uint16

const (
	none       kinds = 0
	booleans   kinds = 1 << classad.BoolKind
	numbers          = booleans | 1<<classad.IntKind | 1<<classad.RealKind
	texts      kinds = 1 << classad.StringKind
	lists      kinds = 1 << classad.ListKind
	ads        kinds = 1 << classad.AdKind
	everything       = numbers | texts | 1<<classad.AbsTimeKind | 1<<classad.RelTimeKind | lists | ads

	// undefined is only ever among the outcomes of a trial.
	undefined kinds = 1 << classad.UndefinedKind
)

func kindsOf(k classad.Kind) kinds { return 1 << k & everything }

// String returns words such as "a string or a list".
func (k kinds) String() string {
	if k == everything {
		return "any value"
	}
	var names []string
	if k&numbers&^booleans == numbers&^booleans {
		names, k = []string{"a number"}, k&^numbers
	}
	for kind, name := range [...]string{
		classad.BoolKind: "a boolean", classad.IntKind: "an integer", classad.RealKind: "a real",
		classad.StringKind: "a string", classad.AbsTimeKind: "a time", classad.RelTimeKind: "a length of time",
		classad.ListKind: "a list", classad.AdKind: "an ad",
	} {
		if k&kindsOf(classad.Kind(kind)) != none {
			names = append(names, name)
		}
	}
	return strings.Join(names, " or ")
}

// A shape is what is known of a value.
type shape struct {
	holder *shape // the struct, map or list that the value is in, if that is known

	kinds   kinds
	typ     *goType     // if it comes from a Go value
	unix    bool        // that value's times are seconds since 1970
	written *classad.Ad // if it is an ad that is written in the expression
}

var anything = shape{kinds: everything}

func (s shape) either(other shape) kinds { return s.kinds | other.kinds }

func shapeOf(t *goType, unix bool) shape {
	const maxPointers = 8 // a pointer type can lead back to itself
	for i := 0; t.Form == gotype.Pointer && i < maxPointers; i++ {
		t = t.Elem
	}
	s := shape{kinds: everything, typ: t, unix: unix}
	switch t.Form {
	case gotype.Bool:
		s.kinds = booleans
	case gotype.Int, gotype.Uint:
		s.kinds = kindsOf(classad.IntKind)
	case gotype.Float:
		s.kinds = kindsOf(classad.RealKind)
	case gotype.Duration, gotype.Decimal:
		s.kinds = numbers &^ booleans
	case gotype.Time:
		s.kinds = kindsOf(classad.AbsTimeKind)
		if unix {
			s.kinds = kindsOf(classad.IntKind)
		}
	case gotype.String, gotype.Bytes, gotype.Error:
		s.kinds = texts
	case gotype.Text:
		// Expr, Value and Ad have this form too, and can hold anything.
		if t.Go.PkgPath() != reflect.TypeFor[classad.Expr]().PkgPath() {
			s.kinds = texts
		}
	case gotype.List:
		s.kinds = lists
	case gotype.Map, gotype.Struct:
		s.kinds = ads
	}
	return s
}

// element returns the shape of what a list or a map holds.
func (s shape) element() shape {
	if s.typ == nil || s.typ.Form != gotype.List && s.typ.Form != gotype.Map {
		return anything
	}
	return shapeOf(s.typ.Elem, s.unix).heldBy(s)
}

func (s shape) heldBy(holder shape) shape {
	s.holder = &holder
	return s
}

// isOpen reports whether the names in an ad of this shape are unknown.
func (s shape) isOpen() bool {
	return s.written == nil && (s.typ == nil || s.typ.Form != gotype.Struct)
}

// member returns the shape of an attribute, if an ad of this shape may have it.
func (s shape) member(name classad.Name) (member shape, ok bool) {
	switch {
	case s.isOpen():
		return s.element(), true
	case s.written != nil:
		_, ok = s.written.Get(name)
		return anything, ok
	}
	for _, f := range s.typ.Fields {
		if f.Name.Equal(name) {
			return shapeOf(f.Type, f.Unix).heldBy(s), true
		}
	}
	return anything, false
}

// names yields those of the attributes that are known.
func (s shape) names(yield func(string) bool) {
	for name := range s.written.All() {
		if !yield(name.String()) {
			return
		}
	}
	for i := 0; s.typ != nil && i < len(s.typ.Fields); i++ {
		if !yield(s.typ.Fields[i].Name.String()) {
			return
		}
	}
}
