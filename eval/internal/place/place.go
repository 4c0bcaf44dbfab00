// Package place reads the parts of a Go value where they lie, for compiled rules.
//
// It goes by addresses, which is twice as fast as package reflect and allocates
// nothing. Every address is used as the type that reflect reported for it, and
// nothing is written through one.
package place

import (
	"math"
	"reflect"
	"time"
	"unsafe"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/internal/gotype"
)

// A Type describes a Go type.
type Type = gotype.Type[classad.Name]

// A Field is a field of a struct.
type Field = gotype.Field[classad.Name]

// A Place is a Go value. The zero Place is nowhere.
type Place struct {
	address unsafe.Pointer
	typ     *Type
	unix    bool // its times are seconds since 1970
}

// Of returns the place that v points to, which t must describe.
func Of[T any](v *T, t *Type) Place {
	if v == nil {
		return Place{}
	}
	return Place{address: unsafe.Pointer(v), typ: t}
}

// copyOf returns a place for a value that has no address.
func copyOf(v reflect.Value, t *Type, unix bool) Place {
	pointer := reflect.New(t.Go)
	pointer.Elem().Set(v)
	return Place{pointer.UnsafePointer(), t, unix}
}

// Exists reports whether p is somewhere.
func (p Place) Exists() bool { return p.typ != nil }

// Type returns the type of what is at a place that exists.
func (p Place) Type() *Type { return p.typ }

// Source returns what is at a place that exists, for classad.ExprOf.
func (p Place) Source() gotype.Source { return gotype.Source{Value: p.value(), Unix: p.unix} }

func (p Place) value() reflect.Value { return reflect.NewAt(p.typ.Go, p.address).Elem() }

func as[T any](p Place) T { return *(*T)(p.address) }

// isNil is for a pointer, an interface, a slice or a map: the first word of each is
// nil only if it is.
func (p Place) isNil() bool { return as[unsafe.Pointer](p) == nil }

func (p Place) is(form gotype.Form) bool { return p.typ != nil && p.typ.Form == form }

// IsMap reports whether p holds a map that is not nil.
func (p Place) IsMap() bool { return p.is(gotype.Map) && !p.isNil() }

// IsRecord reports whether p stands for an ad.
func (p Place) IsRecord() bool { return p.is(gotype.Struct) && p.typ.Err == nil || p.IsMap() }

// IsList reports whether p holds an array, or a slice that is not nil.
func (p Place) IsList() bool { return p.is(gotype.List) && (p.typ.Kind == reflect.Array || !p.isNil()) }

// IsIndirect reports whether p holds a pointer or an interface that is not nil.
func (p Place) IsIndirect() bool {
	return (p.is(gotype.Pointer) || p.is(gotype.Interface)) && !p.isNil()
}

// A sliceHeader is how every slice starts.
type sliceHeader struct {
	first  unsafe.Pointer
	length int
}

// Len returns the length of a list or a map.
func (p Place) Len() int {
	if p.typ.Kind == reflect.Slice {
		return as[sliceHeader](p).length
	}
	return p.value().Len()
}

// Element returns an element of a list, or nowhere.
func (p Place) Element(i int64) Place {
	if i < 0 || i >= int64(p.Len()) {
		return Place{}
	}
	first := p.address
	if p.typ.Kind == reflect.Slice {
		first = as[sliceHeader](p).first
	}
	return Place{unsafe.Add(first, uintptr(i)*p.typ.Elem.Size), p.typ.Elem, p.unix}
}

// Strings returns a slice of strings, if that is what p holds.
func (p Place) Strings() (texts []string, ok bool) {
	if !p.IsList() || p.typ.Kind != reflect.Slice || p.typ.Elem.Form != gotype.String {
		return nil, false
	}
	return as[[]string](p), true
}

// Field returns a field of a struct, or nowhere. It searches them in order.
func (p Place) Field(name classad.Name) Place {
	key, fields := name.Key(), p.typ.Fields
	for i := range fields {
		switch f := &fields[i]; {
		case f.Name.Key() != key:
		case f.IsFixed:
			return Place{unsafe.Add(p.address, f.Offset), f.Type, f.Unix}
		default:
			return p.optionalField(f)
		}
	}
	return Place{}
}

func (p Place) optionalField(f *Field) Place {
	if v, ok := f.Read(p.value()); ok {
		return Place{v.Addr().UnsafePointer(), f.Type, f.Unix}
	}
	return Place{}
}

// Scalar returns the value at a place, if it can be read without allocating. All
// others are left to Marshal, with which a test of rules compares these.
func (p Place) Scalar() (v classad.Value, ok bool) {
	if p.typ == nil {
		return v, false
	}
	switch p.typ.Form {
	case gotype.String:
		return classad.String(as[string](p)), true
	case gotype.Bool:
		return classad.Bool(as[bool](p)), true
	case gotype.Int:
		if p.typ.Size == unsafe.Sizeof(int64(0)) {
			return classad.Int(as[int64](p)), true
		}
	case gotype.Float:
		if p.typ.Size == unsafe.Sizeof(float64(0)) {
			return classad.Real(as[float64](p)), true
		}
	}
	return p.rarerScalar()
}

func (p Place) rarerScalar() (v classad.Value, ok bool) {
	switch p.typ.Form {
	case gotype.Int:
		return classad.Int(p.value().Int()), true
	case gotype.Uint:
		n := p.value().Uint()
		return classad.Int(int64(n)), n <= math.MaxInt64
	case gotype.Float:
		return classad.Real(p.value().Float()), true
	case gotype.Duration:
		d := as[time.Duration](p)
		if d%time.Second != 0 {
			return classad.Real(d.Seconds()), true
		}
		return classad.Int(int64(d / time.Second)), true
	case gotype.Time:
		t := as[time.Time](p)
		if p.unix {
			return classad.Int(t.Unix()), true
		}
		_, offset := t.Zone()
		return classad.AbsTime(t.Unix(), int32(offset)), true
	case gotype.Pointer, gotype.Interface:
		return classad.Undefined(), p.isNil()
	}
	return v, false
}
