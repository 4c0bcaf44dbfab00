package classad

import "math"

// A Kind is the type of a [Value].
type Kind uint8

// The kinds of value.
const (
	UndefinedKind Kind = iota
	ErrorKind
	BoolKind
	IntKind
	RealKind
	StringKind
	AbsTimeKind
	RelTimeKind
	ListKind
	AdKind
)

// String returns the kind's name in the language, such as "integer".
func (k Kind) String() string {
	names := [...]string{
		"undefined", "error", "boolean", "integer", "real",
		"string", "abstime", "reltime", "list", "classad",
	}
	if int(k) >= len(names) {
		return "invalid"
	}
	return names[k]
}

// A Value is the result of an expression. The zero Value is undefined. Values
// never change, and are safe to share between goroutines.
//
// Each accessor reports whether the value has that kind; none panics.
type Value struct {
	_ [0]func() // == would compare strings by address; use Equal
	c cell
}

// Undefined returns the value undefined.
func Undefined() Value { return Value{} }

// Error returns the value error.
func Error() Value { return Value{c: cell{head: kindHead(ErrorKind)}} }

// Bool returns a boolean value.
func Bool(b bool) Value {
	var bits uint64
	if b {
		bits = 1
	}
	return Value{c: cell{head: kindHead(BoolKind), bits: bits}}
}

// Int returns an integer value.
func Int(n int64) Value { return Value{c: cell{head: kindHead(IntKind), bits: uint64(n)}} }

// Real returns a real value.
func Real(f float64) Value {
	return Value{c: cell{head: kindHead(RealKind), bits: math.Float64bits(f)}}
}

// String returns a string value. ClassAd strings are bytes, in no set encoding.
func String(s string) Value { return Value{c: stringCell(s)} }

// AbsTime returns an absolute time: seconds since 1970, in a zone that is
// offset seconds east of UTC.
func AbsTime(unix int64, offset int32) Value {
	return Value{c: cell{head: kindHead(AbsTimeKind) | uint64(uint32(offset))<<offsetShift, bits: uint64(unix)}}
}

// RelTime returns a length of time, in seconds.
func RelTime(seconds float64) Value {
	return Value{c: cell{head: kindHead(RelTimeKind), bits: math.Float64bits(seconds)}}
}

// List returns a list of the given values.
func List(items ...Value) Value {
	elements := make([]Expr, len(items))
	for i, item := range items {
		elements[i] = item.Expr()
	}
	return Value{c: compose(OpList, elements).c}
}

// Nested returns a value that holds ad.
func Nested(ad *Ad) Value {
	if ad == nil {
		ad = made(Ad{})
	}
	var summary summary
	for name, x := range ad.All() {
		summary.addUnordered(name, x)
	}
	return Value{c: adCell(summary.head(OpAd), summary.hash(OpAd), ad)}
}

// Kind returns the value's type.
func (v Value) Kind() Kind { return v.c.kind() }

// Bool returns the value of a boolean.
func (v Value) Bool() (b, ok bool) {
	ok = v.Kind() == BoolKind
	return ok && v.c.bits != 0, ok
}

// Int returns the value of an integer.
func (v Value) Int() (n int64, ok bool) {
	if v.Kind() != IntKind {
		return 0, false
	}
	return int64(v.c.bits), true
}

// Real returns the value of a real.
func (v Value) Real() (f float64, ok bool) {
	if v.Kind() != RealKind {
		return 0, false
	}
	return math.Float64frombits(v.c.bits), true
}

// Number returns an integer, a real or a boolean (0 or 1) as a float.
func (v Value) Number() (f float64, ok bool) {
	if k := v.Kind(); k == IntKind || k == BoolKind {
		return float64(int64(v.c.bits)), true
	}
	return v.Real()
}

// IsTrue reports whether the value satisfies a requirement: it is true, or a
// number other than zero.
func (v Value) IsTrue() bool {
	if v.Kind() == RealKind {
		return math.Float64frombits(v.c.bits) != 0
	}
	return (v.Kind() == BoolKind || v.Kind() == IntKind) && v.c.bits != 0
}

// Text returns the value of a string.
func (v Value) Text() (s string, ok bool) {
	if v.Kind() != StringKind {
		return "", false
	}
	return v.c.text(), true
}

// AbsTime returns an absolute time's seconds since 1970 and its zone's seconds
// east of UTC.
func (v Value) AbsTime() (unix int64, offset int32, ok bool) {
	if v.Kind() != AbsTimeKind {
		return 0, 0, false
	}
	return int64(v.c.bits), int32(v.c.head >> offsetShift), true
}

// RelTime returns a length of time, in seconds.
func (v Value) RelTime() (seconds float64, ok bool) {
	if v.Kind() != RelTimeKind {
		return 0, false
	}
	return math.Float64frombits(v.c.bits), true
}

// List returns the elements of a list in a new slice. It reports false for a
// list with an element that has yet to be evaluated; package eval returns none.
func (v Value) List() (items []Value, ok bool) {
	if v.Kind() != ListKind {
		return nil, false
	}
	items = make([]Value, v.Expr().Len())
	for i, element := range v.c.operands() {
		items[i], ok = element.Value()
		if !ok {
			return nil, false
		}
	}
	return items, true
}

// Ad returns the ad that the value holds.
func (v Value) Ad() (ad *Ad, ok bool) {
	if v.Kind() != AdKind {
		return nil, false
	}
	return v.c.ad(), true
}

// Expr returns the expression that spells the value: a literal, a list or an ad.
// It is never the zero Expr.
func (v Value) Expr() Expr { return Expr{c: v.c.nonZero()} }

// IsZero reports whether x is the zero Expr, which stands for no expression at
// all: a field that was never set, or an attribute that an ad lacks. It is false
// for an undefined that was written. In all else the two are alike.
func (x Expr) IsZero() bool { return x.c == cell{} }

// Equal reports whether two values have the same kind and content. It is not
// the language's ==: case matters in strings, 1 is not 1.0, and NaN equals NaN.
func (v Value) Equal(other Value) bool { return v.Expr().Equal(other.Expr()) }
