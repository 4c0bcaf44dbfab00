// Package gotype says what each Go type stands for in the ClassAd language, and
// reads struct tags. Marshal, Unmarshal and compiled rules all go by it.
//
// Package classad imports it, so it cannot name classad.Name. That is the type
// parameter N.
package gotype

import (
	"encoding"
	"iter"
	"maps"
	"reflect"
	"time"
)

// A Form is how the values of a type are converted.
type Form uint8

// The forms.
const (
	Refused Form = iota // Type.Err says why
	Bool
	Int
	Uint
	Float
	String
	Bytes
	Time
	Duration
	Decimal   // see DecimalNumber
	Text      // by MarshalText; Expr, Value and Ad have this form too
	Marshaler // by MarshalClassAd
	Error     // by its message
	Pointer
	Interface
	List
	Map
	Struct
)

// A Type describes a Go type.
type Type[N any] struct {
	Go     reflect.Type
	Kind   reflect.Kind // as of Go, but without a call
	Size   uintptr      // likewise
	Form   Form
	Elem   *Type[N]   // of a Pointer, a List or a Map
	Fields []Field[N] // of any struct
	Err    error      // why it is Refused, or why a Struct cannot become an ad

	// Unmarshals is set if a pointer to the type has a method UnmarshalClassAd, and
	// ParsesText if it has UnmarshalText.
	Unmarshals, ParsesText bool
}

// A DecimalNumber is shopspring's Decimal. It is known by its methods, so that a
// program that has no use for that module does not depend on it.
type DecimalNumber interface {
	encoding.TextMarshaler
	Exponent() int32
	InexactFloat64() float64
}

// A Catalog describes types, and remembers them. It is for one goroutine.
type Catalog[N any] struct {
	NewName func(string) N
	types   map[reflect.Type]*Type[N]
}

// Of describes t.
func (c *Catalog[N]) Of(t reflect.Type) *Type[N] {
	if known, ok := c.types[t]; ok {
		return known
	}
	if c.types == nil {
		c.types = map[reflect.Type]*Type[N]{}
	}
	described := &Type[N]{
		Go: t, Kind: t.Kind(), Size: t.Size(), Form: formOf(t),
		Unmarshals: has(t, unmarshals), ParsesText: has(t, parsesText),
	}
	c.types[t] = described // before its parts, which may lead back to it
	switch form := described.Form; {
	case form == Pointer || form == List || form == Map:
		described.Elem = c.Of(t.Elem())
	case form == Struct:
		described.Fields, described.Err = c.fieldsOf(t)
	case form == Refused:
		described.Err = refusal(t)
	case t.Kind() == reflect.Struct:
		described.Fields, _ = c.fieldsOf(t) // it writes itself, but may be read field by field
	}
	return described
}

// All returns the types that the catalog has described.
func (c *Catalog[N]) All() iter.Seq[*Type[N]] { return maps.Values(c.types) }

// A method tests whether a type has some method.
type method func(reflect.Type) bool

// These name each method in a constant, or the linker would keep every method of
// every type in the program.
func marshals(t reflect.Type) bool {
	_, ok := t.MethodByName("MarshalClassAd")
	return ok
}

func unmarshals(t reflect.Type) bool {
	_, ok := t.MethodByName("UnmarshalClassAd")
	return ok
}

func isDecimal(t reflect.Type) bool  { return t.Implements(reflect.TypeFor[DecimalNumber]()) }
func printsText(t reflect.Type) bool { return t.Implements(reflect.TypeFor[encoding.TextMarshaler]()) }
func parsesText(t reflect.Type) bool {
	return t.Implements(reflect.TypeFor[encoding.TextUnmarshaler]())
}
func isError(t reflect.Type) bool { return t.Implements(reflect.TypeFor[error]()) }

// has reports whether a pointer to t has a method that speaks for all of t. One
// that comes from an embedded field would leave the other fields out.
func has(t reflect.Type, m method) bool {
	if !m(reflect.PointerTo(t)) {
		return false
	}
	if t.Kind() != reflect.Struct {
		return true
	}
	embedded, others := 0, 0
	for f := range t.Fields() {
		switch {
		case f.Anonymous && (m(f.Type) || m(reflect.PointerTo(f.Type))):
			embedded++
		case f.IsExported() || f.Anonymous:
			others++
		}
	}
	return embedded == 0 || embedded+others == 1
}

func formOf(t reflect.Type) Form {
	switch {
	case t == reflect.TypeFor[time.Time]():
		return Time
	case t == reflect.TypeFor[time.Duration]():
		return Duration
	case has(t, marshals):
		return Marshaler
	case has(t, isDecimal):
		return Decimal
	case has(t, printsText):
		return Text
	case t == reflect.TypeFor[error](), t.Kind() == reflect.Struct && isOpaque(t) && has(t, isError):
		return Error
	}
	return formOfKind(t)
}

func formOfKind(t reflect.Type) Form {
	switch t.Kind() {
	case reflect.Bool:
		return Bool
	case reflect.Int, reflect.Int8, reflect.Int16, reflect.Int32, reflect.Int64:
		return Int
	case reflect.Uint, reflect.Uint8, reflect.Uint16, reflect.Uint32, reflect.Uint64, reflect.Uintptr:
		return Uint
	case reflect.Float32, reflect.Float64:
		return Float
	case reflect.String:
		return String
	case reflect.Pointer:
		return Pointer
	case reflect.Interface:
		return Interface
	case reflect.Array:
		return List
	case reflect.Slice:
		if t.Elem() == reflect.TypeFor[byte]() {
			return Bytes
		}
		return List
	case reflect.Map:
		if t.Key().Kind() == reflect.String {
			return Map
		}
	case reflect.Struct:
		if !isOpaque(t) {
			return Struct
		}
	}
	return Refused
}

// A Source asks classad.ExprOf to convert a part of some larger value.
type Source struct {
	Value reflect.Value
	Unix  bool // write times as seconds since 1970

	// Limit is how many values may be converted, and Count how many were.
	Limit, Count int
}
