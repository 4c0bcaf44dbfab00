package classad

import (
	"encoding"
	"fmt"
	"math"
	"reflect"
	"time"
)

// Unmarshal stores an ad in the struct or map that target points to: the reverse
// of [Marshal]. Names match in any case, and attributes with no field are left out.
// A missing attribute leaves its field alone, and undefined makes it zero.
//
// Nothing is evaluated and nothing is rounded: an expression fits only an [Expr]
// or an interface, and a real fits an integer only if it is whole. An interface
// gets nil, bool, int64, float64, string, time.Time, time.Duration, []any,
// map[string]any or Expr. Any error is a [*ConversionError].
func Unmarshal(ad *Ad, target any) error { return Nested(ad).Decode(target) }

// Decode stores the value in what target points to, by the rules of [Unmarshal].
func (v Value) Decode(target any) error {
	pointer := reflect.ValueOf(target)
	if pointer.Kind() != reflect.Pointer || pointer.IsNil() {
		return conversionErrorf("the target must be a pointer and not nil, and is %T", target)
	}
	c := converters.Get().(*converter)
	defer converters.Put(c)
	if err := c.decode(v.Expr(), pointer.Elem()); err != nil {
		return err
	}
	return nil
}

func (c *converter) decode(x Expr, into reflect.Value) *ConversionError {
	v, isValue := x.Value()
	switch t := into.Type(); {
	case t == exprType:
		into.Set(reflect.ValueOf(x))
	case isValue && v.Kind() == UndefinedKind:
		into.SetZero()
	case t.Kind() == reflect.Interface && t.NumMethod() == 0:
		into.Set(reflect.ValueOf(natural(x)))
	case t == reflect.PointerTo(adType) && v.Kind() == AdKind:
		into.Set(reflect.ValueOf(v.c.ad())) // never write through it: the old ad may be shared
	case t.Kind() == reflect.Pointer:
		if into.IsNil() {
			into.Set(reflect.New(t.Elem()))
		}
		return c.decode(x, into.Elem())
	case !isValue:
		return conversionErrorf("%s is an expression, not a value: evaluate it first, or store it in a classad.Expr",
			excerpt(x.String()))
	case t == valueType:
		into.Set(reflect.ValueOf(v))
	default:
		return c.decodeValue(v, into)
	}
	return nil
}

func (c *converter) decodeValue(v Value, into reflect.Value) *ConversionError {
	t := into.Type()
	text, isText := v.Text()
	u, takesText := reflect.TypeAssert[encoding.TextUnmarshaler](into.Addr())
	switch kind := t.Kind(); {
	case t == adType && v.Kind() == AdKind:
		into.Set(reflect.ValueOf(*v.c.ad()))
	case takesText && isText && t != adType:
		if err := u.UnmarshalText([]byte(text)); err != nil {
			return &ConversionError{Err: err}
		}
	case v.Kind() == ListKind && (kind == reflect.Slice || kind == reflect.Array && into.Len() == v.Expr().Len()):
		return c.decodeList(v.Expr(), into)
	case v.Kind() == AdKind && kind == reflect.Map && t.Key().Kind() == reflect.String:
		return c.decodeMap(v.c.ad(), into)
	case v.Kind() == AdKind && kind == reflect.Struct && !takesText:
		return c.decodeStruct(v.c.ad(), into)
	case !decodeScalar(v, into):
		return conversionErrorf("cannot store the %v %s in %v", v.Kind(), excerpt(v.String()), t)
	}
	return nil
}

// decodeScalar reports whether v fitted.
func decodeScalar(v Value, into reflect.Value) bool {
	text, isText := v.Text()
	n, isWhole := wholeNumber(v)
	switch t := into.Type(); {
	case t == timeType:
		when, ok := timeOf(v)
		into.Set(reflect.ValueOf(when))
		return ok
	case t == durationType:
		d, ok := durationOf(v)
		into.SetInt(int64(d))
		return ok
	case t.Kind() == reflect.Bool && v.Kind() == BoolKind:
		into.SetBool(v.IsTrue())
	case t.Kind() == reflect.String && isText:
		into.SetString(text)
	case isBytes(t) && isText:
		into.SetBytes([]byte(text))
	case into.CanInt() && isWhole && !into.OverflowInt(n):
		into.SetInt(n)
	case into.CanUint() && isWhole && n >= 0 && !into.OverflowUint(uint64(n)):
		into.SetUint(uint64(n))
	case into.CanFloat() && (v.Kind() == IntKind || v.Kind() == RealKind):
		f, _ := v.Number()
		into.SetFloat(f)
		return !into.OverflowFloat(f)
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
	for i, element := range list.args() {
		if err := c.decode(element, into.Index(i)); err != nil {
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
	key, element := reflect.New(t.Key()).Elem(), reflect.New(t.Elem()).Elem()
	for name, x := range ad.All() {
		element.SetZero()
		if err := c.decode(x, element); err != nil {
			return err.within(name.String())
		}
		key.SetString(name.String())
		into.SetMapIndex(key, element)
	}
	return nil
}

func (c *converter) decodeStruct(ad *Ad, into reflect.Value) *ConversionError {
	for _, f := range c.fieldsOf(into.Type()) {
		x, ok := ad.Get(f.name)
		if !ok {
			continue
		}
		field, err := reach(into, f.index)
		if err == nil {
			err = c.decode(x, field)
		}
		if err != nil {
			return err.within(f.name.String())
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
