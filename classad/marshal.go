package classad

import (
	"encoding"
	"fmt"
	"math"
	"reflect"
	"slices"
	"strings"
	"time"
)

// Marshal returns the ad for a struct, a map with string keys, or a pointer to one.
//
// Booleans, numbers and strings become literals, slices and arrays become lists,
// structs and maps become ads, and nil becomes undefined. An [Expr], a [Value] or
// an [*Ad] is taken as it is. A [time.Time] becomes an absolute time, a
// [time.Duration] a number of seconds, and a []byte or an
// [encoding.TextMarshaler] a string.
//
// Struct tags work as in encoding/json: `classad:"Name,omitempty"`, omitzero and
// "-". The option unix writes a time as seconds since 1970, as HTCondor's own
// attributes are. Any error is a [*ConversionError].
func Marshal(v any) (*Ad, error) {
	x, err := ExprOf(v)
	if err != nil {
		return nil, err
	}
	if x.Op() != OpAd {
		return nil, conversionErrorf("%T is not a struct or a map, or is nil", v)
	}
	return x.c.ad(), nil
}

// ExprOf returns the expression for any Go value, by the rules of [Marshal].
func ExprOf(v any) (Expr, error) {
	c := converters.Get().(*converter)
	defer converters.Put(c)
	c.depth = 0
	x, err := c.encode(reflect.ValueOf(v), false)
	if err != nil {
		return Expr{}, err
	}
	return x, nil
}

func conversionErrorf(format string, args ...any) *ConversionError {
	return &ConversionError{Err: fmt.Errorf(format, args...)}
}

// maxGoDepth stops a Go value that contains itself.
const maxGoDepth = 1000

func (c *converter) encode(v reflect.Value, unix bool) (Expr, *ConversionError) {
	if c.depth >= maxGoDepth {
		return Expr{}, conversionErrorf("the value contains itself, or is nested over %d deep: %w", maxGoDepth, ErrLimit)
	}
	c.depth++
	defer func() { c.depth-- }()
	switch v.Kind() {
	case reflect.Invalid:
		return Undefined().Expr(), nil
	case reflect.Pointer, reflect.Interface:
		return c.encode(v.Elem(), unix)
	}
	if x, ok := encodeOwnType(v, unix); ok {
		return x, nil
	}
	if v.CanAddr() && v.Addr().Type().NumMethod() > 0 {
		if m, ok := reflect.TypeAssert[encoding.TextMarshaler](v.Addr()); ok {
			return encodeText(m)
		}
	} else if m, ok := reflect.TypeAssert[encoding.TextMarshaler](v); ok {
		return encodeText(m)
	}
	return c.encodeKind(v, unix)
}

func encodeOwnType(v reflect.Value, unix bool) (x Expr, ok bool) {
	switch v.Type() {
	case exprType:
		return v.Interface().(Expr), true
	case valueType:
		return v.Interface().(Value).Expr(), true
	case adType:
		return Nested(new(v.Interface().(Ad))).Expr(), true
	case timeType:
		t := v.Interface().(time.Time)
		if unix {
			return Int(t.Unix()).Expr(), true
		}
		_, offset := t.Zone()
		return AbsTime(t.Unix(), int32(offset)).Expr(), true
	case durationType:
		d := time.Duration(v.Int())
		if d%time.Second == 0 {
			return Int(int64(d / time.Second)).Expr(), true
		}
		return Real(d.Seconds()).Expr(), true
	}
	return Expr{}, false
}

func encodeText(m encoding.TextMarshaler) (Expr, *ConversionError) {
	text, err := m.MarshalText()
	if err != nil {
		return Expr{}, &ConversionError{Err: err}
	}
	return String(string(text)).Expr(), nil
}

func (c *converter) encodeKind(v reflect.Value, unix bool) (Expr, *ConversionError) {
	switch kind := v.Kind(); {
	case kind == reflect.Bool:
		return Bool(v.Bool()).Expr(), nil
	case kind == reflect.String:
		return String(v.String()).Expr(), nil
	case v.CanInt():
		return Int(v.Int()).Expr(), nil
	case v.CanUint() && v.Uint() > math.MaxInt64:
		return Expr{}, conversionErrorf("%d is too large for a ClassAd integer", v.Uint())
	case v.CanUint():
		return Int(int64(v.Uint())).Expr(), nil
	case v.CanFloat():
		return Real(v.Float()).Expr(), nil
	case (kind == reflect.Slice || kind == reflect.Map) && v.IsNil():
		return Undefined().Expr(), nil
	case isBytes(v.Type()):
		return String(string(v.Bytes())).Expr(), nil
	case kind == reflect.Slice || kind == reflect.Array:
		return c.encodeList(v, unix)
	case kind == reflect.Map && v.Type().Key().Kind() == reflect.String:
		return c.encodeMap(v, unix)
	case kind == reflect.Struct:
		return c.encodeStruct(v)
	}
	return Expr{}, conversionErrorf("%v has no ClassAd form", v.Type())
}

func isBytes(t reflect.Type) bool {
	return t.Kind() == reflect.Slice && t.Elem() == reflect.TypeFor[byte]()
}

func (c *converter) encodeList(v reflect.Value, unix bool) (_ Expr, err *ConversionError) {
	elements := make([]Expr, v.Len())
	for i := range elements {
		if elements[i], err = c.encode(v.Index(i), unix); err != nil {
			return Expr{}, err.within(fmt.Sprintf("[%d]", i))
		}
	}
	return compose(OpList, elements), nil
}

func (c *converter) encodeMap(v reflect.Value, unix bool) (Expr, *ConversionError) {
	keys := v.MapKeys()
	slices.SortFunc(keys, func(a, b reflect.Value) int { return strings.Compare(a.String(), b.String()) })
	attrs := make([]Attr, len(keys))
	for i, key := range keys {
		x, err := c.encode(v.MapIndex(key), unix)
		if err != nil {
			return Expr{}, err.within(key.String())
		}
		attrs[i] = Attr{NewName(key.String()), x}
	}
	return distinctAd(attrs)
}

func (c *converter) encodeStruct(v reflect.Value) (Expr, *ConversionError) {
	fields := c.fieldsOf(v.Type())
	attrs := make([]Attr, 0, len(fields))
	for _, f := range fields {
		value, behindNil := v.FieldByIndexErr(f.index)
		if behindNil != nil || f.omitEmpty && isEmpty(value) || f.omitZero && isZero(value) {
			continue
		}
		x, err := c.encode(value, f.unix)
		if err != nil {
			return Expr{}, err.within(f.name.String())
		}
		attrs = append(attrs, Attr{f.name, x})
	}
	return distinctAd(attrs)
}

// distinctAd refuses to let one attribute replace another.
func distinctAd(attrs []Attr) (Expr, *ConversionError) {
	ad := NewAd(attrs...)
	for i := 0; ad.Len() < len(attrs); i++ {
		if name := attrs[i].Name; ad.shape.find(name) != i {
			return Expr{}, conversionErrorf("two attributes have this name, in which case does not count").within(name.String())
		}
	}
	return Nested(ad).Expr(), nil
}

func isEmpty(v reflect.Value) bool {
	if kind := v.Kind(); kind == reflect.Slice || kind == reflect.Map {
		return v.Len() == 0
	}
	return v.IsZero()
}

func isZero(v reflect.Value) bool {
	if v.IsZero() {
		return true
	}
	z, ok := reflect.TypeAssert[interface{ IsZero() bool }](v)
	return ok && z.IsZero()
}
