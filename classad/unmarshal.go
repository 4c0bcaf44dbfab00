package classad

import (
	"encoding"
	"errors"
	"fmt"
	"math"
	"reflect"
	"strconv"
	"time"

	"github.com/classads-go/classads/internal/gotype"
)

// Unmarshal stores an ad in the struct or map that target points to: the reverse
// of [Marshal]. Names match in any case, and attributes with no field are left out.
// A missing attribute leaves its field alone, and undefined makes it zero.
//
// Nothing is evaluated and nothing is rounded: an expression fits only an [Expr],
// an interface or an [Unmarshaler], and a real fits an integer only if it is whole.
// To evaluate, use the Unmarshal of an eval.Env. An interface gets nil, bool,
// int64, float64, string, time.Time, time.Duration, []any, map[string]any or Expr.
// Any error is a [*ConversionError].
func Unmarshal(ad *Ad, target any) error {
	return decodeInto(target, func(c *converter, into reflect.Value, t *goType) *ConversionError {
		if t.Form == gotype.Struct && !t.Unmarshals {
			return c.decodeStruct(ad, into, t) // which spares Nested a pass over every attribute
		}
		return c.decode(Nested(ad).Expr(), into, t)
	})
}

// An Unmarshaler is a type that reads itself from an expression.
type Unmarshaler interface {
	UnmarshalClassAd(Expr) error
}

// Decode stores the value in what target points to, by the rules of [Unmarshal].
func (v Value) Decode(target any) error {
	return decodeInto(target, func(c *converter, into reflect.Value, t *goType) *ConversionError {
		return c.decode(v.Expr(), into, t)
	})
}

func decodeInto(target any, decode func(*converter, reflect.Value, *goType) *ConversionError) error {
	pointer := reflect.ValueOf(target)
	if pointer.Kind() != reflect.Pointer || pointer.IsNil() {
		return conversionErrorf("the target must be a pointer and not nil, and is %T", target)
	}
	c := converters.Get().(*converter)
	defer converters.Put(c)
	if err := decode(c, pointer.Elem(), c.types.Of(pointer.Type().Elem())); err != nil {
		return err
	}
	return nil
}

// The types that take an expression, a value or an ad as it is.
var (
	exprType  = reflect.TypeFor[Expr]()
	valueType = reflect.TypeFor[Value]()
	adType    = reflect.TypeFor[Ad]()
)

func (c *converter) decode(x Expr, into reflect.Value, t *goType) *ConversionError {
	v, isValue := x.Value()
	switch {
	case t.Go == exprType:
		into.Set(reflect.ValueOf(x))
	case t.Unmarshals:
		return decodeByMethod(x, into)
	case t.Go == adType && v.Kind() == AdKind:
		return asConversionError(into.Addr().Interface().(*Ad).fill(v.c.ad()))
	case t.Go == adType && isValue && v.Kind() == UndefinedKind:
		return asConversionError(into.Addr().Interface().(*Ad).fill(new(Ad)))
	case isValue && v.Kind() == UndefinedKind:
		into.SetZero()
	case t.Form == gotype.Interface && t.Go.NumMethod() == 0:
		into.Set(reflect.ValueOf(natural(x)))
	case t.Form == gotype.Pointer && t.Elem.Go == adType && v.Kind() == AdKind:
		into.Set(reflect.ValueOf(v.c.ad())) // never write through it: the old ad may be shared
	case t.Form == gotype.Pointer:
		if into.IsNil() {
			into.Set(reflect.New(t.Elem.Go))
		}
		return c.decode(x, into.Elem(), t.Elem)
	case !isValue:
		return conversionErrorf("%s is an expression, not a value: use eval.Env.Unmarshal, or a classad.Expr",
			excerpt(x.String()))
	case t.Go == valueType:
		into.Set(reflect.ValueOf(v))
	default:
		return c.decodeValue(v, into, t)
	}
	return nil
}

func asConversionError(err error) *ConversionError {
	if err == nil {
		return nil
	}
	return &ConversionError{Err: err}
}

func decodeByMethod(x Expr, into reflect.Value) *ConversionError {
	u, ok := reflect.TypeAssert[Unmarshaler](into.Addr())
	if !ok {
		return conversionErrorf("the UnmarshalClassAd of %v is not that of a classad.Unmarshaler", into.Type())
	}
	return asConversionError(u.UnmarshalClassAd(x))
}

func (c *converter) decodeValue(v Value, into reflect.Value, t *goType) *ConversionError {
	text, isText := v.Text()
	if t.Form == gotype.Decimal && !isText {
		text, isText = numberText(v)
	}
	// A type that only writes itself is read by its kind.
	switch kind := into.Kind(); {
	case t.ParsesText && isText && t.Go != adType:
		return asConversionError(into.Addr().Interface().(encoding.TextUnmarshaler).UnmarshalText([]byte(text)))
	case v.Kind() == ListKind && (kind == reflect.Slice || kind == reflect.Array && into.Len() == v.Expr().Len()):
		return c.decodeList(v.Expr(), into)
	case v.Kind() == AdKind && kind == reflect.Map && t.Go.Key().Kind() == reflect.String:
		return c.decodeMap(v.c.ad(), into)
	case v.Kind() == AdKind && (t.Form == gotype.Struct || t.Fields != nil && !t.ParsesText):
		return c.decodeStruct(v.c.ad(), into, t)
	case decodeScalar(v, into, t):
		return nil
	case v.Kind() == ErrorKind:
		return conversionErrorf("cannot store the error value in %v", t.Go)
	}
	return conversionErrorf("cannot store the %v %s in %v", v.Kind(), excerpt(v.String()), t.Go)
}

// numberText returns the fewest digits that mean an integer or a real.
func numberText(v Value) (text string, ok bool) {
	if n, ok := v.Int(); ok {
		return strconv.FormatInt(n, 10), true
	}
	f, ok := v.Real()
	return strconv.FormatFloat(f, 'g', -1, 64), ok
}

// decodeScalar reports whether v fitted. If not, it stores nothing.
func decodeScalar(v Value, into reflect.Value, t *goType) bool {
	text, isText := v.Text()
	n, isWhole := wholeNumber(v)
	f, isNumber := v.Number()
	switch {
	case t.Form == gotype.Time:
		when, ok := timeOf(v)
		if ok {
			into.Set(reflect.ValueOf(when))
		}
		return ok
	case t.Form == gotype.Duration:
		d, ok := durationOf(v)
		if ok {
			into.SetInt(int64(d))
		}
		return ok
	case into.Kind() == reflect.Bool && v.Kind() == BoolKind:
		into.SetBool(v.IsTrue())
	case into.Kind() == reflect.String && isText:
		into.SetString(text)
	case t.Form == gotype.Bytes && isText:
		into.SetBytes([]byte(text))
	case t.Go == reflect.TypeFor[error]() && isText:
		into.Set(reflect.ValueOf(errors.New(text)))
	case into.CanInt() && isWhole && !into.OverflowInt(n):
		into.SetInt(n)
	case into.CanUint() && isWhole && n >= 0 && !into.OverflowUint(uint64(n)):
		into.SetUint(uint64(n))
	case into.CanFloat() && isNumber && v.Kind() != BoolKind && !into.OverflowFloat(f):
		into.SetFloat(f)
	default:
		return false
	}
	return true
}

func wholeNumber(v Value) (n int64, ok bool) {
	if f, isReal := v.Real(); isReal && f == math.Trunc(f) && math.Abs(f) < 1<<63 {
		return int64(f), true
	}
	return v.Int()
}

// timeOf accepts an absolute time, or seconds since 1970.
func timeOf(v Value) (t time.Time, ok bool) {
	if unix, offset, ok := v.AbsTime(); ok {
		return time.Unix(unix, 0).In(time.FixedZone("", int(offset))), true
	}
	if unix, ok := wholeNumber(v); ok {
		return time.Unix(unix, 0), true
	}
	return time.Time{}, false
}

// durationOf accepts a length of time, or a number of seconds.
func durationOf(v Value) (d time.Duration, ok bool) {
	seconds, ok := v.RelTime()
	if v.Kind() == IntKind || v.Kind() == RealKind {
		seconds, ok = v.Number()
	}
	if !ok || !(math.Abs(seconds) < float64(math.MaxInt64/time.Second)) {
		return 0, false
	}
	whole, fraction := math.Modf(seconds)
	return time.Duration(whole)*time.Second + time.Duration(math.Round(fraction*1e9)), true
}

func (c *converter) decodeList(list Expr, into reflect.Value) *ConversionError {
	if into.Kind() == reflect.Slice {
		into.Set(reflect.MakeSlice(into.Type(), list.Len(), list.Len()))
	}
	elementType := c.types.Of(into.Type().Elem())
	for i, element := range list.args() {
		if err := c.decode(element, into.Index(i), elementType); err != nil {
			return err.within(fmt.Sprintf("[%d]", i))
		}
	}
	return nil
}

func (c *converter) decodeMap(ad *Ad, into reflect.Value) *ConversionError {
	t := into.Type()
	if into.IsNil() {
		into.Set(reflect.MakeMapWithSize(t, ad.Len()))
	}
	elementType := c.types.Of(t.Elem())
	key, element := reflect.New(t.Key()).Elem(), reflect.New(t.Elem()).Elem()
	for name, x := range ad.All() {
		element.SetZero()
		if err := c.decode(x, element, elementType); err != nil {
			return err.within(name.String())
		}
		key.SetString(name.String())
		into.SetMapIndex(key, element)
	}
	return nil
}

func (c *converter) decodeStruct(ad *Ad, into reflect.Value, t *goType) *ConversionError {
	for i := range t.Fields {
		f := &t.Fields[i]
		x, ok := ad.Get(f.Name)
		if !ok {
			continue
		}
		field, err := reach(into, f.Index)
		if err == nil {
			err = c.decode(x, field, f.Type)
		}
		if err != nil {
			return err.within(f.Name.String())
		}
	}
	return nil
}

// reach returns a field, and makes any embedded structs on the way to it.
func reach(v reflect.Value, index []int) (reflect.Value, *ConversionError) {
	for _, i := range index {
		if v.Kind() == reflect.Pointer && v.IsNil() {
			if !v.CanSet() {
				return v, conversionErrorf("cannot make the unexported embedded %v", v.Type())
			}
			v.Set(reflect.New(v.Type().Elem()))
		}
		v = reflect.Indirect(v).Field(i)
	}
	return v, nil
}

// natural returns x as an interface holds it.
func natural(x Expr) any {
	v, ok := x.Value()
	if !ok {
		return x
	}
	switch v.Kind() {
	case UndefinedKind:
		return nil
	case BoolKind:
		return v.IsTrue()
	case IntKind:
		return int64(v.c.bits)
	case RealKind:
		return math.Float64frombits(v.c.bits)
	case StringKind:
		return v.c.text()
	case AbsTimeKind:
		t, _ := timeOf(v)
		return t
	case RelTimeKind:
		if d, ok := durationOf(v); ok {
			return d
		}
	case ListKind:
		list := make([]any, x.Len())
		for i, element := range x.args() {
			list[i] = natural(element)
		}
		return list
	case AdKind:
		attrs := make(map[string]any, v.c.ad().Len())
		for name, value := range v.c.ad().All() {
			attrs[name.String()] = natural(value)
		}
		return attrs
	}
	return x
}
