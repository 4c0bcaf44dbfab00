package classad

import (
	"encoding"
	"fmt"
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/classads-go/classads/internal/gotype"
)

// Marshal returns the ad for a struct, a map with string keys, or a pointer to one.
//
// Booleans, numbers and strings become literals, slices and arrays become lists,
// structs and maps become ads, and nil becomes undefined. An [Expr], a [Value] or
// an [*Ad] is taken as it is, and a [Marshaler] converts itself. A [time.Time]
// becomes an absolute time, a [time.Duration] a number of seconds, and a
// decimal.Decimal a real. A []byte, an error or an [encoding.TextMarshaler]
// becomes a string.
//
// Struct tags work as in encoding/json: `classad:"Name,omitempty"`, omitzero and
// "-". The option unix writes a time as seconds since 1970, as HTCondor's own
// attributes are. What would be lost is an error: a struct with no exported
// fields, or two fields of one name. Any error is a [*ConversionError].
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

// A Marshaler is a type that chooses its own expression.
type Marshaler interface {
	MarshalClassAd() (Expr, error)
}

// ExprOf returns the expression for any Go value, by the rules of [Marshal].
func ExprOf(v any) (Expr, error) {
	source, isPart := v.(*gotype.Source) // from a rule in package eval
	if !isPart {
		source = &gotype.Source{Value: reflect.ValueOf(v), Limit: math.MaxInt}
	}
	c := converters.Get().(*converter)
	defer converters.Put(c)
	c.depth, c.room = 0, source.Limit
	x, err := c.encodeAny(source.Value, source.Unix)
	source.Count = source.Limit - c.room
	if err != nil {
		return Expr{}, err
	}
	return x, nil
}

// maxGoDepth stops a Go value that contains itself.
const maxGoDepth = 1000

func (c *converter) encodeAny(v reflect.Value, unix bool) (Expr, *ConversionError) {
	if !v.IsValid() {
		return Undefined().Expr(), nil
	}
	return c.encode(v, c.types.Of(v.Type()), unix)
}

func (c *converter) encode(v reflect.Value, t *goType, unix bool) (Expr, *ConversionError) {
	c.room--
	switch {
	case c.depth >= maxGoDepth:
		const cause = "the value contains itself, or is nested over %d deep: %w"
		return Expr{}, conversionErrorf(cause, maxGoDepth, ErrLimit)
	case c.room < 0:
		return Expr{}, &ConversionError{Err: ErrLimit}
	case t.Err != nil:
		return Expr{}, &ConversionError{Err: t.Err}
	case t.Form != gotype.Marshaler && t.Form != gotype.Text && isNil(v):
		return Undefined().Expr(), nil
	}
	c.depth++
	x, err := c.encodeForm(v, t, unix)
	c.depth--
	return x, err
}

func isNil(v reflect.Value) bool {
	switch v.Kind() {
	case reflect.Pointer, reflect.Interface, reflect.Slice, reflect.Map:
		return v.IsNil()
	}
	return false
}

func (c *converter) encodeForm(v reflect.Value, t *goType, unix bool) (Expr, *ConversionError) {
	switch t.Form {
	case gotype.Bool:
		return Bool(v.Bool()).Expr(), nil
	case gotype.Int:
		return Int(v.Int()).Expr(), nil
	case gotype.Uint:
		if v.Uint() > math.MaxInt64 {
			return Expr{}, conversionErrorf("%d is too large for a ClassAd integer", v.Uint())
		}
		return Int(int64(v.Uint())).Expr(), nil
	case gotype.Float:
		return Real(v.Float()).Expr(), nil
	case gotype.String:
		return String(v.String()).Expr(), nil
	case gotype.Bytes:
		return String(string(v.Bytes())).Expr(), nil
	case gotype.Time:
		return encodeTime(v, unix).Expr(), nil
	case gotype.Duration:
		return encodeDuration(time.Duration(v.Int())).Expr(), nil
	case gotype.Pointer:
		return c.encode(v.Elem(), t.Elem, unix)
	case gotype.Interface:
		return c.encodeAny(v.Elem(), unix)
	case gotype.List:
		return c.encodeList(v, t, unix)
	case gotype.Map:
		return c.encodeMap(v, t, unix)
	case gotype.Struct:
		return c.encodeStruct(v, t)
	}
	x, err := encodeByMethod(v, t.Form)
	if err != nil {
		return Expr{}, &ConversionError{Err: err}
	}
	return x, nil
}

func encodeTime(v reflect.Value, unix bool) Value {
	t, _ := reflect.TypeAssert[time.Time](v)
	if unix {
		return Int(t.Unix())
	}
	_, offset := t.Zone()
	return AbsTime(t.Unix(), int32(offset))
}

func encodeDuration(d time.Duration) Value {
	if d%time.Second == 0 {
		return Int(int64(d / time.Second))
	}
	return Real(d.Seconds())
}

// encodeByMethod converts a value whose form is Decimal, Text, Marshaler or Error.
func encodeByMethod(v reflect.Value, form gotype.Form) (Expr, error) {
	self := receiver(v)
	switch self := self.(type) {
	case *Expr:
		return *self, nil
	case *Value:
		return self.Expr(), nil
	case *Ad:
		return Nested(made(*self)).Expr(), nil
	}
	switch form {
	case gotype.Error:
		return String(self.(error).Error()).Expr(), nil
	case gotype.Decimal:
		return encodeDecimal(self.(gotype.DecimalNumber))
	case gotype.Text:
		text, err := self.(encoding.TextMarshaler).MarshalText()
		return String(string(text)).Expr(), err
	}
	m, ok := self.(Marshaler)
	if !ok {
		return Expr{}, fmt.Errorf("the MarshalClassAd of %v is not that of a classad.Marshaler", v.Type())
	}
	return m.MarshalClassAd()
}

// receiver returns a pointer to v or to a copy, since that has all its methods.
func receiver(v reflect.Value) any {
	switch {
	case v.Kind() == reflect.Interface:
		return v.Interface()
	case v.CanAddr():
		return v.Addr().Interface()
	}
	pointer := reflect.New(v.Type())
	pointer.Elem().Set(v)
	return pointer.Interface()
}

// encodeDecimal gives a real even for a whole number, so that dividing it never
// drops a fraction. Only one that a real would round stays an integer.
func encodeDecimal(d gotype.DecimalNumber) (Expr, error) {
	const maxExponent = 1000 // far past the range of a real, and still quick to print
	if exponent := d.Exponent(); exponent < -maxExponent || exponent > maxExponent {
		return Expr{}, fmt.Errorf("a decimal with the exponent %d is out of range", exponent)
	}
	text, err := d.MarshalText()
	if err != nil {
		return Expr{}, err
	}
	f, err := strconv.ParseFloat(string(text), 64)
	if math.Abs(f) >= 1<<53 {
		if n, err := strconv.ParseInt(string(text), 10, 64); err == nil {
			return Int(n).Expr(), nil
		}
	}
	if err != nil {
		return Expr{}, fmt.Errorf("the decimal %s is out of range", excerpt(string(text)))
	}
	return Real(f).Expr(), nil
}

func (c *converter) encodeList(v reflect.Value, t *goType, unix bool) (_ Expr, err *ConversionError) {
	elements := make([]Expr, min(v.Len(), c.room+1))
	for i := range elements {
		elements[i], err = c.encode(v.Index(i), t.Elem, unix)
		if err != nil {
			return Expr{}, err.within(fmt.Sprintf("[%d]", i))
		}
	}
	return compose(OpList, elements), nil
}

func (c *converter) encodeMap(v reflect.Value, t *goType, unix bool) (Expr, *ConversionError) {
	const valuesPerKey = 8 // what it costs to sort a key and make a name of it
	c.room -= valuesPerKey * v.Len()
	if c.room < 0 {
		return Expr{}, &ConversionError{Err: ErrLimit}
	}
	keys := v.MapKeys()
	slices.SortFunc(keys, func(a, b reflect.Value) int { return strings.Compare(a.String(), b.String()) })
	attrs := make([]Attr, len(keys))
	for i, key := range keys {
		if key.String() == "" {
			return Expr{}, conversionErrorf(emptyName)
		}
		x, err := c.encode(v.MapIndex(key), t.Elem, unix)
		if err != nil {
			return Expr{}, err.within(key.String())
		}
		attrs[i] = Attr{NewName(key.String()), x}
	}
	ad := NewAd(attrs...)
	for i := 0; ad.Len() < len(attrs); i++ {
		if name := attrs[i].Name; ad.shape.find(name) != i {
			const cause = "two attributes have this name, in which case does not count"
			return Expr{}, conversionErrorf(cause).within(name.String())
		}
	}
	return Nested(ad).Expr(), nil
}

func (c *converter) encodeStruct(v reflect.Value, t *goType) (Expr, *ConversionError) {
	ad := made(Ad{shape: c.shapeOf(t), values: make([]Expr, len(t.Fields))})
	var omitted []Name
	for i := range t.Fields {
		f := &t.Fields[i]
		field, ok := f.Read(v)
		if !ok {
			omitted = append(omitted, f.Name)
			continue
		}
		x, err := c.encode(field, f.Type, f.Unix)
		if err != nil {
			return Expr{}, err.within(f.Name.String())
		}
		ad.values[i] = x
	}
	if omitted != nil {
		ad = NewAd(ad.Without(omitted...).attrs()...)
	}
	return Nested(ad).Expr(), nil
}

// shapeOf returns the shape that the ads of a struct type share.
func (c *converter) shapeOf(t *goType) *shape {
	s, ok := c.shapes[t]
	if !ok {
		s = newShape(len(t.Fields))
		for _, f := range t.Fields {
			s.add(f.Name)
		}
		c.shapes[t] = s
	}
	return s
}
