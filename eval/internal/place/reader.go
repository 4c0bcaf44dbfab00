package place

import (
	"reflect"
	"unsafe"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/internal/ascii"
	"github.com/classads-go/classads/internal/gotype"
)

// A Reader reaches what has no address of its own: the entries of maps, and what
// interfaces hold. It keeps a copy of the latest, so the place of a scalar or an
// interface lasts only until its next call. It is for one goroutine.
type Reader struct {
	types *gotype.Catalog[classad.Name]

	text  string
	whole int
	wide  int64
	real  float64
	truth bool
	held  any

	textType, wholeType, realType, truthType *Type
}

// NewReader returns a Reader that describes the types it meets with a catalog.
func NewReader(types *gotype.Catalog[classad.Name]) *Reader {
	return &Reader{
		types:    types,
		textType: types.Of(reflect.TypeFor[string]()), wholeType: types.Of(reflect.TypeFor[int]()),
		realType: types.Of(reflect.TypeFor[float64]()), truthType: types.Of(reflect.TypeFor[bool]()),
	}
}

// Follow returns where a place that IsIndirect leads.
func (r *Reader) Follow(p Place) Place {
	if p.typ.Form == gotype.Pointer {
		return Place{as[unsafe.Pointer](p), p.typ.Elem, p.unix}
	}
	var held any
	if p.typ.Go.NumMethod() == 0 {
		held = as[any](p)
	} else {
		held = p.value().Interface()
	}
	switch held := held.(type) {
	case string:
		return keep(&r.text, held, r.textType, p)
	case int:
		return keep(&r.whole, held, r.wholeType, p)
	case float64:
		return keep(&r.real, held, r.realType, p)
	case bool:
		return keep(&r.truth, held, r.truthType, p)
	}
	v := reflect.ValueOf(held)
	t := r.types.Of(v.Type())
	switch {
	case t.Form == gotype.Pointer && !v.IsNil():
		return Place{v.UnsafePointer(), t.Elem, p.unix}
	case t.Kind == reflect.Int64:
		return keep(&r.wide, v.Int(), t, p)
	}
	return copyOf(v, t, p.unix)
}

func keep[T any](room *T, v T, t *Type, within Place) Place {
	*room = v
	return Place{unsafe.Pointer(room), t, within.unix}
}

// Entry returns the entry of a map under the very key, or nowhere.
func (r *Reader) Entry(m Place, key string) Place {
	switch element := m.typ.Elem; {
	case element.Kind == reflect.String:
		return entry(m, key, &r.text)
	case element.Kind == reflect.Int:
		return entry(m, key, &r.whole)
	case element.Kind == reflect.Int64:
		return entry(m, key, &r.wide)
	case element.Kind == reflect.Float64:
		return entry(m, key, &r.real)
	case element.Kind == reflect.Bool:
		return entry(m, key, &r.truth)
	case element.Go == reflect.TypeFor[any]():
		return entry(m, key, &r.held)
	}
	if v := m.value().MapIndex(reflect.ValueOf(key).Convert(m.typ.Go.Key())); v.IsValid() {
		return copyOf(v, m.typ.Elem, m.unix)
	}
	return Place{}
}

// entry reads a map whose keys and elements are strings and Ts under any name.
func entry[T any](m Place, key string, room *T) Place {
	if v, ok := as[map[string]T](m)[key]; ok {
		return keep(room, v, m.typ.Elem, m)
	}
	return Place{}
}

// Spellings counts the keys of a map that are name in some case, and returns one.
func (r *Reader) Spellings(m Place, name string) (key string, count int) {
	try := func(candidate string) {
		if ascii.EqualFold(candidate, name) {
			key = candidate
			count++
		}
	}
	if m.typ.Elem.Kind == reflect.String { // labels, which are twice as fast this way
		for candidate := range as[map[string]string](m) {
			try(candidate)
		}
		return key, count
	}
	candidate := reflect.NewAt(m.typ.Go.Key(), unsafe.Pointer(&r.text)).Elem()
	for entries := m.value().MapRange(); entries.Next(); {
		candidate.SetIterKey(entries)
		try(r.text)
	}
	return key, count
}
